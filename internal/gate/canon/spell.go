package canon

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

const blankBraille = '\u2800'

// Spell writes each character of a line of JSON that a reader could miss as a
// \u escape. Variation selectors, fillers and unusual spaces are among them.
func Spell(text string) string {
	return escape(text, func(r rune) bool {
		return !unicode.IsPrint(r) || r == blankBraille ||
			r > unicode.MaxASCII && unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	})
}

// ASCII escapes all but printable ASCII, which exposes look-alike letters too.
func ASCII(text string) string {
	return escape(text, func(r rune) bool { return r < ' ' || r > '~' })
}

func escape(text string, hidden func(rune) bool) string {
	var out strings.Builder
	for _, r := range text {
		if !hidden(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
