package syntax

import "strings"

// IsLayout includes the backslash, which between tokens only joins lines.
func IsLayout(c byte) bool { return c <= ' ' || c == '\\' }

// IsWordByte reports whether c can be part of a name or keyword.
func IsWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

// Word returns the name or keyword that text starts with, or "".
func Word[Text string | []byte](text Text) Text {
	end := 0
	for end < len(text) && IsWordByte(text[end]) {
		end++
	}
	return text[:end]
}

// HasWord reports whether the keyword stands in text as a whole word.
func HasWord(text, word string) bool {
	for at := 0; ; {
		found := strings.Index(text[at:], word)
		if found < 0 {
			return false
		}
		start := at + found
		at = start + len(word)
		if (start == 0 || !IsWordByte(text[start-1])) && (at == len(text) || !IsWordByte(text[at])) {
			return true
		}
	}
}

// WithoutLayout returns text without its blanks and line ends.
func WithoutLayout(text string) string {
	return strings.Map(func(r rune) rune {
		if r < 0x80 && IsLayout(byte(r)) {
			return -1
		}
		return r
	}, text)
}

// Inside returns a literal without some bytes at each end.
func Inside(literal string, opening, closing int) string {
	if opening+closing > len(literal) {
		return ""
	}
	return literal[opening : len(literal)-closing]
}
