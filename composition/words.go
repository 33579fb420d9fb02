package composition

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// splitIdentifier returns the lower-case words of a name in any casing style:
// "getHTTPStatus", "get_http_status" and "get-http.status" give the same three.
func splitIdentifier(name string) []string {
	var words []string
	start, previous := -1, ' '
	for i, r := range name {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if start >= 0 && (!inWord || startsWord(previous, r, name[i+utf8.RuneLen(r):])) {
			words = append(words, strings.ToLower(name[start:i]))
			start = -1
		}
		if inWord && start < 0 {
			start = i
		}
		previous = r
	}
	if start >= 0 {
		words = append(words, strings.ToLower(name[start:]))
	}
	return words
}

func startsWord(previous, r rune, rest string) bool {
	if !unicode.IsUpper(r) {
		return false
	}
	// The last capital of "HTTPStatus" starts a word; that of "URLs" does not.
	next, _ := utf8.DecodeRuneInString(rest)
	return !unicode.IsUpper(previous) || unicode.IsLower(next) && rest != "s"
}

// form is how a word is inflected.
type form uint8

const (
	plain       form = iota
	thirdOrMany      // "updates"
	participle       // "updated", "updating"
)

// inflect calls add with each regular inflection of a word. Forms that English
// lacks ("sended") do no harm, since no text holds them.
func inflect(base string, add func(text string, f form)) {
	last := base[len(base)-1:]
	stem := base[:len(base)-1]
	switch {
	case last == "e":
		add(base+"s", thirdOrMany)
		add(base+"d", participle)
		add(stem+"ing", participle)
	case last == "y" && strings.TrimRight(stem, "aeiou") == stem:
		add(stem+"ies", thirdOrMany)
		add(stem+"ied", participle)
		add(base+"ing", participle)
	default:
		if strings.ContainsAny(last, "sxzho") {
			add(base+"es", thirdOrMany)
		}
		add(base+"s", thirdOrMany)
		add(base+"ed", participle)
		add(base+"ing", participle)
		if strings.TrimRight(stem, "aeiou") != stem {
			add(base+last+"ed", participle)
			add(base+last+"ing", participle)
		}
	}
}
