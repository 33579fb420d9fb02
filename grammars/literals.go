package grammars

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// canonicalNumber removes what formatters change in a number: letter case,
// separators, padding zeros and the exponent's plus. A fraction keeps one digit,
// because 1.0 is not 1 in most languages.
func canonicalNumber(text string) string {
	if strings.Trim(text, "0123456789") == "" {
		return text
	}
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	whole, rest := cutDigits(text)
	if rest == "" || rest[0] != '.' && rest[0] != 'e' {
		return text
	}
	fraction, rest := cutDigits(strings.TrimPrefix(rest, "."))
	exponent := ""
	if signed, found := strings.CutPrefix(rest, "e"); found {
		var digits string
		digits, rest = cutDigits(strings.TrimLeft(signed, "+-"))
		if digits = strings.TrimLeft(digits, "0"); digits != "" && signed[0] == '-' {
			exponent = "e-" + digits
		} else if digits != "" {
			exponent = "e" + digits
		}
	}
	if whole == "" {
		whole = "0"
	}
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" && exponent == "" {
		fraction = "0"
	}
	if fraction != "" {
		fraction = "." + fraction
	}
	return whole + fraction + exponent + rest
}

func cutDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	return text[:len(text)-len(rest)], rest
}

// unixLines gives text "\n" line ends.
func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// inside returns text without the given number of bytes at each end.
func inside(text string, opening, closing int) string {
	if opening+closing > len(text) {
		return ""
	}
	return text[opening : len(text)-closing]
}

// escapes describes the backslash escapes of a language. Quotes, the backslash,
// a line end and octal digits are escapes in all of them.
type escapes struct {
	// letters are those of "abefnrstvxuU" that begin an escape.
	letters string
	// keepsUnknown: the backslash stays in front of any other character.
	keepsUnknown bool
}

// decode returns the value of the text between a string's quotes.
func (e escapes) decode(text string) string {
	text = unixLines(text)
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	value := make([]byte, 0, len(text))
	for {
		plain, rest, found := strings.Cut(text, `\`)
		value = append(value, plain...)
		if !found {
			return string(value)
		}
		value, text = e.appendEscape(value, rest)
	}
}

// appendEscape decodes the escape whose backslash stood in front of text.
func (e escapes) appendEscape(value []byte, text string) (decoded []byte, rest string) {
	const controlLetters, controls = "abefnrstv", "\a\b\x1b\f\n\r \t\v"
	if text == "" {
		return append(value, '\\'), ""
	}
	switch c := text[0]; {
	case c == '\n':
		return value, text[1:]
	case c == '\\' || c == '"' || c == '\'':
		return append(value, c), text[1:]
	case c >= '0' && c <= '7':
		digits := text[:min(3, len(text))]
		digits = digits[:len(digits)-len(strings.TrimLeft(digits, "01234567"))]
		code, _ := strconv.ParseUint(digits, 8, 16)
		return utf8.AppendRune(value, rune(code)), text[len(digits):]
	case strings.IndexByte(e.letters, c) < 0:
		if e.keepsUnknown {
			return append(value, '\\'), text
		}
		return value, text
	case strings.IndexByte(controlLetters, c) >= 0:
		return append(value, controls[strings.IndexByte(controlLetters, c)]), text[1:]
	}
	code, rest := cutCodePoint(text)
	if utf16.IsSurrogate(code) && strings.HasPrefix(rest, `\u`) {
		low, after := cutCodePoint(rest[1:])
		if pair := utf16.DecodeRune(code, low); pair != utf8.RuneError {
			code, rest = pair, after
		}
	}
	if !utf8.ValidRune(code) {
		// What names no character stays as written, so that the value is UTF-8.
		return append(value, '\\'), text
	}
	return utf8.AppendRune(value, code), rest
}

// cutCodePoint reads xHH, uHHHH, u{H...} or UHHHHHHHH. The code is -1 if the digits are wrong.
func cutCodePoint(text string) (code rune, rest string) {
	start, end, next := 1, 3, 3
	switch {
	case strings.HasPrefix(text, "u{"):
		end = strings.IndexByte(text[:min(len(text), 16)], '}')
		start, next = 2, end+1
	case text[0] == 'u':
		end, next = 5, 5
	case text[0] == 'U':
		end, next = 9, 9
	}
	if end < start || end > len(text) {
		return -1, text
	}
	parsed, err := strconv.ParseUint(text[start:end], 16, 31)
	if err != nil {
		return -1, text
	}
	return rune(parsed), text[next:]
}

// textPart makes the String for the literal text between two offsets.
func (l *lowerer) textPart(start, end int32, decode func(string) string) *Node {
	end = max(start, end)
	n := l.named(String, nil, decode(l.source[start:end]))
	n.Start, n.End = start, end
	return n
}

// template joins the parts of an interpolated or concatenated string. Adjacent
// Strings become one, and if nothing else is left the result is a String.
func (l *lowerer) template(s *syntax, parts []*Node) *Node {
	first := len(l.open)
	for i := 0; i < len(parts); {
		part, next := parts[i], i+1
		for part.Is(String) && next < len(parts) && parts[next].Is(String) {
			next++
		}
		if next > i+1 {
			var joined strings.Builder
			for _, piece := range parts[i:next] {
				joined.WriteString(piece.Text)
			}
			part.Text, part.End = joined.String(), parts[next-1].End
		}
		if !part.Is(String) || part.Text != "" {
			l.push(part)
		}
		i = next
	}
	switch kids := l.popFrom(first); {
	case len(kids) == 0:
		return l.node(String, s)
	case len(kids) == 1 && kids[0].Kind == String:
		return l.named(String, s, kids[0].Text)
	default:
		return l.holding(Template, s, kids)
	}
}
