package imports

import (
	"iter"
	"strings"
)

// token is a word or one sign of a language with braces. A literal is a lone quote.
type token struct {
	text string
	// depth counts the open brackets of any kind; a bracket is outside itself.
	depth      int
	startsLine bool
}

func (t token) isWord() bool { return t.text != "" && isWordByte(t.text[0]) }

func isWordByte(b byte) bool {
	return b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' || b == '_' || b == '$' || b >= 0x80
}

// dialect says how a language writes comments and strings.
type dialect struct {
	nestedComments bool
	// rawBackticks makes `text` a string; otherwise it is a quoted name.
	rawBackticks bool
	// dollarHoles makes "${code}" an interpolation.
	dollarHoles bool
	// prefixes makes @"text" verbatim and $"{code}" an interpolation, and # start a directive.
	prefixes bool
}

// tokens yields the code of a file, without its comments.
func (d dialect) tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		next := token{startsLine: true}
		for at := 0; at < len(text); {
			b := text[at]
			if b <= ' ' {
				next.startsLine = next.startsLine || b == '\n'
				at++
				continue
			}
			if end := d.skipComment(text, at); end > at {
				at = end
				continue
			}
			next.text, at = d.scan(text, at)
			if b == ')' || b == ']' || b == '}' {
				next.depth--
			}
			if !yield(next) {
				return
			}
			if b == '(' || b == '[' || b == '{' {
				next.depth++
			}
			next.startsLine = false
		}
	}
}

func (d dialect) scan(text string, at int) (spelling string, end int) {
	switch b := text[at]; {
	case b == '`':
		end = after(text, at+1, "`")
		if d.rawBackticks {
			return `"`, end
		}
		return strings.Trim(text[at:end], "`"), end
	case b == '"' || b == '\'':
		return `"`, d.skipString(text, at, 0)
	case isWordByte(b):
		for end = at; end < len(text) && isWordByte(text[end]); {
			end++
		}
		return text[at:end], end
	}
	return text[at : at+1], at + 1
}

// after returns the offset that follows the next closer, or the end of the text.
func after(text string, at int, closer string) int {
	if i := strings.Index(text[at:], closer); i >= 0 {
		return at + i + len(closer)
	}
	return len(text)
}

func (d dialect) skipComment(text string, at int) int {
	rest := text[at:]
	switch {
	case strings.HasPrefix(rest, "//"), d.prefixes && rest[0] == '#':
		line, _, _ := strings.Cut(rest, "\n")
		return at + len(line)
	case !strings.HasPrefix(rest, "/*"):
		return at
	case !d.nestedComments:
		return after(text, at+2, "*/")
	}
	for open := 0; at < len(text); {
		switch {
		case strings.HasPrefix(text[at:], "/*"):
			open, at = open+1, at+2
		case strings.HasPrefix(text[at:], "*/"):
			if open, at = open-1, at+2; open == 0 {
				return at
			}
		default:
			at++
		}
	}
	return at
}

// maxHoles bounds strings within interpolations within strings.
const maxHoles = 16

func (d dialect) skipString(text string, at, holes int) int {
	quote := text[at]
	prefix := text[max(at-2, 0):at]
	prefix = prefix[len(strings.TrimRight(prefix, "@$")):]
	verbatim := d.prefixes && strings.Contains(prefix, "@")
	if fence := text[at : len(text)-len(strings.TrimLeft(text[at:], `"`))]; len(fence) >= 3 && !verbatim {
		if !d.prefixes {
			fence = `"""`
		}
		end := after(text, at+len(fence), fence)
		return len(text) - len(strings.TrimLeft(text[end:], `"`))
	}
	for at++; at < len(text); at++ {
		switch b := text[at]; {
		case b == '\\' && !verbatim, verbatim && strings.HasPrefix(text[at:], `""`):
			at++
		case b == quote, b == '\n' && !verbatim:
			return at + 1
		case b != '{' || quote != '"' || holes == maxHoles:
		case d.prefixes && strings.HasPrefix(text[at:], "{{"):
			at++
		case d.dollarHoles && text[at-1] == '$' && text[at-2] != '\\', d.prefixes && strings.Contains(prefix, "$"):
			at = d.skipHole(text, at, holes+1) - 1
		}
	}
	return len(text)
}

func (d dialect) skipHole(text string, at, holes int) int {
	for open := 0; at < len(text); at++ {
		switch text[at] {
		case '"', '\'':
			at = d.skipString(text, at, holes) - 1
		case '{':
			open++
		case '}':
			if open--; open == 0 {
				return at + 1
			}
		}
	}
	return len(text)
}

// topLevelNames returns the words that a language's rule picks. If the brackets
// do not balance, depths mean nothing, and every word may be a declaration.
func (d dialect) topLevelNames(text string, declared func(previous, current token) string) []string {
	var names []string
	var previous token
	for current := range d.tokens(text) {
		if name := declared(previous, current); name != "" {
			names = append(names, name)
		}
		previous = current
	}
	if previous.depth == 0 && previous.text != `"` {
		return names
	}
	return strings.FieldsFunc(text, func(letter rune) bool { return letter < 0x80 && !isWordByte(byte(letter)) })
}

// indexNames maps each name to the files that may declare it, in their given order.
func indexNames(files []string, namesIn func(file string) []string) map[string][]string {
	index := map[string][]string{}
	for _, file := range files {
		for _, name := range namesIn(file) {
			// The clone lets go of the file's text.
			if known := index[name]; len(known) == 0 || known[len(known)-1] != file {
				index[strings.Clone(name)] = append(known, file)
			}
		}
	}
	return index
}
