// Package yamlfile reads YAML into Go types: the data that is built in, and the files that users write.
package yamlfile

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Builtin reads an embedded file, and refuses unknown keys. A fault in one is a fault of the build,
// which the tests show.
func Builtin[T any](files embed.FS, name string) *T {
	value := new(T)
	text, err := files.ReadFile(name)
	if err == nil {
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		err = decoder.Decode(value)
	}
	if err != nil {
		panic(fmt.Sprintf("built-in %s: %v", name, err))
	}
	return value
}

// Report collects the problems in a user's file, so that one run tells them all.
type Report struct {
	// Name is that of the file being read.
	Name     string
	Problems []error
}

// Fail adds a problem on the line of a node.
func (r *Report) Fail(at *yaml.Node, format string, args ...any) {
	r.Problems = append(r.Problems, fmt.Errorf("%s:%d: %s", r.Name, at.Line, fmt.Sprintf(format, args...)))
}

// Messages splits an error of the YAML library. A message may start with "line 3: ".
func Messages(err error) []string {
	if typed, ok := errors.AsType[*yaml.TypeError](err); ok {
		return typed.Errors
	}
	return []string{strings.TrimPrefix(err.Error(), "yaml: ")}
}

// Member returns the value under a key or, so that there is always a line to report, the mapping itself.
func Member(mapping *yaml.Node, key string) *yaml.Node {
	for i := 1; i < len(mapping.Content); i += 2 {
		if mapping.Content[i-1].Value == key {
			return mapping.Content[i]
		}
	}
	return mapping
}

// Item returns an entry of the list under a key, or else what Member returns.
func Item(mapping *yaml.Node, key string, index int) *yaml.Node {
	list := Member(mapping, key)
	if list.Kind == yaml.SequenceNode && index < len(list.Content) {
		return list.Content[index]
	}
	return list
}
