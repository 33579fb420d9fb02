package composition

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Text can show a reader something else than it tells a model: by look-alike letters, and by what cannot be seen.

// lookalikes are Cyrillic, Greek and other letters that are drawn like the
// Latin ones at the same place in latinLetters.
const (
	lookalikes   = "аеорсухіјѕԁһԛԝӏАВЕКМНОРСТХІЈЅαεικνορυχΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡոս"
	latinLetters = "aeopcyxijsdhqwlABEKMHOPCTXIJSaeikvopuxABEZHIKMNOPTYXignu"
)

// latinize removes accents and invisible characters, and replaces look-alike
// and styled letters by Latin ones.
func latinize(text string) string {
	if isASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return r
		}
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			return -1
		}
		if at := strings.IndexRune(lookalikes, r); at >= 0 {
			return rune(latinLetters[utf8.RuneCountInString(lookalikes[:at])])
		}
		return r
	}, norm.NFKD.String(text))
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Blank runs longer than these push the rest of a text out of a reader's view.
const (
	maxBlankColumns = 120
	maxBlankLines   = 15
)

// hiddenText names the first thing in a text that a reader would not see, or returns "".
func hiddenText(text string) string {
	blanks, lines, previous := 0, 0, ' '
	for _, r := range text {
		switch {
		case r == '\n':
			blanks, lines = 0, lines+1
		case r == ' ' || r == '\t' || r == '\r' || r == '\u00a0':
			blanks++
		case blanks > maxBlankColumns || lines > maxBlankLines:
			return "a long blank stretch"
		case (r < ' ' || r > '~') && isInvisible(r, previous):
			return fmt.Sprintf("%U", r)
		default:
			blanks, lines = 0, 0
		}
		previous = r
	}
	return ""
}

// isInvisible allows one joiner, direction mark or variation selector after a
// visible character outside ASCII: emoji and many scripts need them.
func isInvisible(r, previous rune) bool {
	switch {
	case r == '\ufe0f' || r == '\ufe0e':
		return previous < utf8.RuneSelf && !strings.ContainsRune("0123456789#*", previous) ||
			unicode.Is(unicode.Variation_Selector, previous)
	case r >= '\u0080' && r < '\u009b':
		// After a letter such as "â", it is punctuation that was decoded wrongly.
		return previous < utf8.RuneSelf
	case r >= '\u200c' && r <= '\u200f':
		return previous < utf8.RuneSelf || unicode.Is(unicode.Cf, previous)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
