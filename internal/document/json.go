package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text as UTF-8 without a byte order mark.
func Decode(data []byte) []byte {
	// The decoders replace what is invalid, so there is no error to handle.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}

// JSON parses one JSON value.
func JSON(text []byte) (*Node, error) { return jsonValue(text, refused) }

func jsonValue(text []byte, duplicates policy) (*Node, error) {
	values, err := jsonValues(text, 2, duplicates)
	if len(values) > 1 {
		return nil, values[1].Errorf("a second JSON value follows the first; a file holds one")
	}
	if err != nil {
		return nil, err
	}
	return values[0], nil
}

// JSONValues parses one or more JSON values in a row.
func JSONValues(text []byte) ([]*Node, error) { return jsonValues(text, len(text)+1, refused) }

func jsonValues(text []byte, most int, duplicates policy) (values []*Node, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	p := jsonParser{lineCounter{text: text, line: 1}, decoder, duplicates}
	for err == nil && len(values) < most {
		var value *Node
		if value, err = p.value(0); err == nil {
			values = append(values, value)
		}
	}
	if len(values) > 0 && (err == nil || errors.Is(err, io.EOF)) {
		return values, nil
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, &Error{p.lineAt(syntax.ByteOffset), "not valid JSON: " + syntax.Err.Error()}
	}
	if errors.Is(err, io.EOF) {
		return nil, &Error{1, "the file is empty"}
	}
	return nil, err
}

// JSONC parses JSON that may have comments and trailing commas.
func JSONC(text []byte) (*Node, error) { return jsoncValue(text, refused) }

// LooseJSON is JSONC as most programs read it: of two members with one key, the later counts.
func LooseJSON(text []byte) (*Node, error) { return jsoncValue(text, lastCounts) }

func jsoncValue(text []byte, duplicates policy) (*Node, error) {
	root, err := jsonValue(text, duplicates)
	if err == nil {
		return root, nil
	}
	// hujson recurses without a limit, and wants a line end after a last comment.
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > 100_000 {
		return nil, err
	}
	standard, err := hujson.Standardize(append(bytes.Clone(text), '\n'))
	if err != nil {
		// Its message can quote a value, which may be a secret.
		fault := &Error{Line: 1, Message: "not valid JSON"}
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &fault.Line)
		return nil, fault
	}
	return jsonValue(standard, duplicates)
}

// lineCounter gives the lines of offsets that only grow.
type lineCounter struct {
	text []byte
	// line is the line that holds the byte at offset.
	line, offset int
}

func (c *lineCounter) lineAt(offset int64) int {
	if end := min(int(offset), len(c.text)); end > c.offset {
		c.line += bytes.Count(c.text[c.offset:end], []byte("\n"))
		c.offset = end
	}
	return c.line
}

type jsonParser struct {
	lineCounter
	decoder    *jsontext.Decoder
	duplicates policy
}

func (p *jsonParser) value(depth int) (*Node, error) {
	token, err := p.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	node := &Node{Line: p.lineAt(p.decoder.InputOffset())}
	switch token.Kind() {
	case 't', 'f':
		node.Kind, node.Text = Bool, token.String()
	case '0':
		node.Kind, node.Text = Number, numberText(token.String())
	case '"':
		node.Kind, node.Text = String, token.String()
	case '[':
		node.Kind = List
		err = p.items(node, ']', depth)
	case '{':
		node.Kind = Object
		if err = p.items(node, '}', depth); err == nil {
			err = node.sortMembers(p.duplicates)
		}
	}
	return node, err
}

func (p *jsonParser) items(parent *Node, end jsontext.Kind, depth int) error {
	if depth >= maxDepth {
		return parent.tooDeep()
	}
	for p.decoder.PeekKind() != end {
		key, line := "", 0
		if parent.Kind == Object {
			token, err := p.decoder.ReadToken()
			if err != nil {
				return err
			}
			key, line = token.String(), p.lineAt(p.decoder.InputOffset())
		}
		item, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		if parent.Kind == Object {
			item.Key, item.Line = key, line
		}
		parent.Items = append(parent.Items, item)
	}
	_, err := p.decoder.ReadToken()
	return err
}
