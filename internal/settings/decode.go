package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/internal/suggest"
	"github.com/ambit/ambit/internal/yamlfile"
)

// file is ambit.yaml's syntax and the problems found in it.
type file struct {
	yamlfile.Report
	root *yaml.Node
}

func decode(name string, text []byte) (*Settings, *file, error) {
	s, f := &Settings{}, &file{Report: yamlfile.Report{Name: name}, root: &yaml.Node{}}
	documents := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		err := documents.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return s, f, errors.Join(f.Problems...)
		case err != nil:
			return nil, nil, f.libraryError(err)
		case document.Content[0].Tag == "!!null":
		case f.root.Kind != 0:
			f.Fail(document.Content[0], "a second document would be ignored; remove the --- line before it")
		default:
			f.root = document.Content[0]
			f.checkShape(f.root, reflect.TypeFor[Settings](), "the file")
			if err := f.root.Decode(s); err != nil && f.Problems == nil {
				return nil, nil, f.libraryError(err)
			}
		}
	}
}

// syntaxHints name the usual cause behind the library's more cryptic messages.
var syntaxHints = []struct{ words, advice string }{
	{"alphabetic or numeric", `a glob that starts with * needs quotes, as in "**/generated"`},
	{"unknown anchor", `a glob that starts with * needs quotes, as in "*_test"`},
	{"cannot start any token", "indent with spaces, not tabs, and quote a value that starts with @ or a backtick"},
	{"expected ':'", "a key needs a colon and a plain space after it"},
	{"UTF-8", "save the file as UTF-8"},
}

// libraryError rewrites the library's "yaml: line 3: ..." as "ambit.yaml:3: ...".
func (f *file) libraryError(err error) error {
	var problems []error
	for _, message := range yamlfile.Messages(err) {
		for _, hint := range syntaxHints {
			if strings.Contains(message, hint.words) {
				message += "; " + hint.advice
			}
		}
		if rest, hasLine := strings.CutPrefix(message, "line "); hasLine {
			problems = append(problems, fmt.Errorf("%s:%s", f.Name, rest))
		} else {
			problems = append(problems, fmt.Errorf("%s: %s", f.Name, message))
		}
	}
	return errors.Join(problems...)
}

// checkShape compares a node with the Go type that it will be decoded into.
// The library can refuse an unknown key too, but does not name the valid ones.
func (f *file) checkShape(node *yaml.Node, want reflect.Type, name string) {
	for want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	switch {
	case node.Kind == yaml.AliasNode:
		// Following aliases would let a small file cost exponential time.
		if node.Alias.Kind == yaml.MappingNode || slices.ContainsFunc(node.Alias.Content, isCollection) {
			f.Fail(node, "an alias can stand only for a value or a plain list; write %s out", name)
		}
	case node.Tag == "!!null" || reflect.PointerTo(want).Implements(reflect.TypeFor[yaml.Unmarshaler]()):
	case want.Kind() == reflect.Struct:
		f.checkMapping(node, want, name)
	case want.Kind() == reflect.Slice && node.Kind != yaml.SequenceNode:
		f.Fail(node, `%s must be a list; start each entry with "- "`, name)
	case want.Kind() == reflect.Slice:
		for _, item := range node.Content {
			if item.Tag == "!!null" {
				f.Fail(item, "an entry of %s is empty", name)
			}
			f.checkShape(item, want.Elem(), "an entry of "+name)
		}
	case want.Kind() == reflect.Map && node.Kind == yaml.MappingNode:
		for i := 1; i < len(node.Content); i += 2 {
			f.checkShape(node.Content[i], want.Elem(), node.Content[i-1].Value)
		}
	case node.Decode(reflect.New(want).Interface()) != nil || node.Tag == "!!float" && reflect.Zero(want).CanInt():
		f.Fail(node, "%s must be %s", name, describe(want))
	}
}

func isCollection(node *yaml.Node) bool { return node.Kind != yaml.ScalarNode }

func (f *file) checkMapping(node *yaml.Node, want reflect.Type, name string) {
	keys, types := keysOf(want)
	if node.Kind != yaml.MappingNode {
		f.Fail(node, `%s must hold "key: value" lines; the keys are %s`, name, strings.Join(keys, ", "))
		return
	}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if at := slices.Index(keys, key.Value); at >= 0 {
			f.checkShape(node.Content[i+1], types[at], key.Value)
		} else {
			f.Fail(key, "%v", suggest.Unknown("key", key.Value, keys))
		}
	}
}

// keysOf lists a struct's YAML keys and their types.
func keysOf(of reflect.Type) (keys []string, types []reflect.Type) {
	for field := range of.Fields() {
		key, flags, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case key == "-" || !field.IsExported():
		case flags == "inline":
			innerKeys, innerTypes := keysOf(field.Type)
			keys, types = append(keys, innerKeys...), append(types, innerTypes...)
		case key == "":
			keys, types = append(keys, strings.ToLower(field.Name)), append(types, field.Type)
		default:
			keys, types = append(keys, key), append(types, field.Type)
		}
	}
	return keys, types
}

func describe(want reflect.Type) string {
	switch want.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Map:
		return `"key: value" lines`
	}
	return "one value, not a list or a mapping"
}
