package syntax

import (
	"strconv"
	"strings"
)

// Sketched describes a language that has a query and no lowering.
type Sketched struct {
	Grammar
	// Query is its sketch.scm.
	Query string
	// Unquote returns what a string literal holds. Each interpolated expression has been replaced by
	// Hole, and a Ruby heredoc's body follows its opening.
	Unquote func(literal string) string
}

// Hole stands for a part of a string that is known only at run time. No source text holds it.
const Hole = "\x00"

// Unescape reads the backslash escapes that most languages share. A backslash
// before a line end joins the lines, and before any other sign stands for that sign.
func Unescape(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if plain.WriteString(before); !found || after == "" {
			return plain.String()
		}
		if digits, _, closed := strings.Cut(after[:min(len(after), len("u{10FFFF}"))], "}"); closed {
			if code, err := strconv.ParseInt(strings.TrimPrefix(digits, "u{"), 16, 32); err == nil && digits[0] == 'u' {
				plain.WriteRune(rune(code))
				text = after[len(digits)+1:]
				continue
			}
		}
		letter, _, rest, err := strconv.UnquoteChar(text[len(before):], 0)
		switch {
		case err == nil:
			plain.WriteRune(letter)
			text = rest
		case after[0] == '\n':
			text = after[1:]
		default:
			plain.WriteByte(after[0])
			text = after[1:]
		}
	}
}

// InsideLines returns the lines between a literal's first and last, without the indentation of the last.
func InsideLines(literal string) string {
	lines := strings.Split(literal, "\n")
	last := lines[len(lines)-1]
	indent := last[:len(last)-len(strings.TrimLeft(last, " \t"))]
	lines = lines[1:max(1, len(lines)-1)]
	for i := range lines {
		lines[i] = strings.TrimPrefix(lines[i], indent)
	}
	return strings.Join(lines, "\n")
}
