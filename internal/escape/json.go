package escape

import (
	"bytes"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// WriteJSON writes value as indented JSON with a final newline. It decodes to
// the same strings, yet is safe to print: hidden characters and "##[" are
// written as \u escapes.
func WriteJSON[T any](w io.Writer, value T, options ...json.Options) error {
	encoder := jsontext.NewEncoder(jsonWriter{w}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return json.MarshalEncode(encoder, value, json.Deterministic(true), json.JoinOptions(options...))
}

// jsonWriter relies on the encoder writing whole tokens.
type jsonWriter struct{ io.Writer }

func (w jsonWriter) Write(tokens []byte) (int, error) {
	if _, err := w.Writer.Write(JSON(tokens)); err != nil {
		return 0, err
	}
	return len(tokens), nil
}

// JSON rewrites encoded JSON as WriteJSON would have escaped it.
func JSON(encoded []byte) []byte {
	var out []byte
	copied := 0
	for i, b := range encoded {
		if b < 0x7f && b != '[' {
			continue
		}
		r, size := utf8.DecodeRune(encoded[i:])
		command := b == '[' && (bytes.HasSuffix(encoded[:i], []byte("##")) || bytes.HasSuffix(encoded[:i], []byte("##vso")))
		if !command && !hidden(r) {
			continue
		}
		out = append(out, encoded[copied:i]...)
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
		copied = i + size
	}
	if copied == 0 {
		return encoded
	}
	return append(out, encoded[copied:]...)
}
