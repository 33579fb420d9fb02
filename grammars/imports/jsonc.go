package imports

import (
	"bytes"
	"iter"

	"github.com/tailscale/hujson"
)

// jsonValue is JSON that may have comments. Manifests give most members several
// shapes, and their order matters; a member of the wrong shape reads as empty.
type jsonValue struct{ raw hujson.ValueTrimmed }

func parseJSON(text string) jsonValue {
	// The parser wants a line end after a closing comment.
	parsed, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return jsonValue{}
	}
	return jsonValue{parsed.Value}
}

func (v jsonValue) exists() bool { return v.raw != nil }

func (v jsonValue) text() string {
	literal, ok := v.raw.(hujson.Literal)
	switch {
	case !ok || literal.Kind() != '"':
		return ""
	case bytes.IndexByte(literal, '\\') < 0:
		return string(literal[1 : len(literal)-1]) // Far quicker than decoding.
	}
	return literal.String()
}

func (v jsonValue) members() iter.Seq2[string, jsonValue] {
	return func(yield func(string, jsonValue) bool) {
		if object, ok := v.raw.(*hujson.Object); ok {
			for _, member := range object.Members {
				if !yield(jsonValue{member.Name.Value}.text(), jsonValue{member.Value.Value}) {
					return
				}
			}
		}
	}
}

func (v jsonValue) get(name string) jsonValue {
	var last jsonValue
	for key, value := range v.members() {
		if key == name {
			last = value
		}
	}
	return last
}

// leaves returns every string value, in order.
func (v jsonValue) leaves() []string {
	if text := v.text(); text != "" {
		return []string{text}
	}
	var all []string
	for _, value := range v.members() {
		all = append(all, value.leaves()...)
	}
	if array, ok := v.raw.(*hujson.Array); ok {
		for _, element := range array.Elements {
			all = append(all, jsonValue{element.Value}.leaves()...)
		}
	}
	return all
}
