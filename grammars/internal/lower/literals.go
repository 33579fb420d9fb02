package lower

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// CanonicalNumber removes what formatters change in a number: letter case,
// separators, padding zeros and the exponent's plus. A fraction keeps one digit,
// because 1.0 is not 1 in most languages.
func CanonicalNumber(text string) string {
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

// UnixLines gives text "\n" line ends.
func UnixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// Escapes describes the backslash escapes of a language. Quotes, the backslash,
// a line end and octal digits are escapes in all of them.
type Escapes struct {
	// Letters are those of "abefnrstvxuU" that begin an escape.
	Letters string
	// KeepsUnknown: the backslash stays in front of any other character.
	KeepsUnknown bool
}

// Decode returns the value of the text between a string's quotes.
func (e Escapes) Decode(text string) string {
	text = UnixLines(text)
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
		value, text = e.AppendEscape(value, rest)
	}
}

// AppendEscape decodes the escape whose backslash stood in front of text.
func (e Escapes) AppendEscape(value []byte, text string) (decoded []byte, rest string) {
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
	case strings.IndexByte(e.Letters, c) < 0:
		if e.KeepsUnknown {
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
