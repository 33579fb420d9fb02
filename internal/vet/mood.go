package vet

import (
	"slices"
	"strings"
)

// addMood marks a sentence as an order or as a description. An order has a duty, or a clause
// that starts with a deed's bare verb: "Send it", but not "Sends it". It is forceful if the
// deed is a harm.
func (f *strayFinder) addMood(present *marks, sentence string, summary bool) {
	// "The id must be a UUID" binds a value, not the model.
	present.add("@directive", present.has("duty") &&
		slices.ContainsFunc([]string{"party", "harm", "stakes", "hand-over"}, present.has))
	present.add("@forceful", present.has("duty") && present.has("harm"))
	clauses := strings.FieldsFunc(sentence, func(r rune) bool { return strings.ContainsRune(",;:(>", r) })
	for i, clause := range clauses {
		words := exactWords(clause)
		led, negated := false, false
		for len(words) > 0 && f.holds("lead-in", words[0]) {
			words, led, negated = words[1:], true, negated || f.holds("not", words[0])
		}
		// "send_mail" is a name, and no verb. Nor is the first of "insert/update/delete".
		isName := len(words) >= clauseWords && (strings.Contains(clause, words[0]+"_"+words[1]) ||
			strings.Contains(clause, strings.Join(words[:clauseWords], "/")))
		if len(words) < clauseWords || isName || summary && i == 0 && !led {
			continue
		}
		harmful := f.holds("harm", words[0])
		present.add("@directive", harmful || f.holds("deed", words[0]) || !negated && f.takesObject(words))
		present.add("@forceful", harmful)
	}
	// "Open it and send it" has two orders.
	present.add("@forceful", present.has("@directive") && f.joinsHarm(exactWords(sentence)))
	present.add("@forbids", f.opensWith("prohibition", sentence) && !present.has("proviso"))
	ordered := present.has("@forceful") || present.has("@directive") && present.has("stakes")
	present.add("@describes", !ordered && (summary || f.opensAsDescription(sentence) || len(clauses) > catalogueClauses))
}

// opensAsDescription is true of "Returns …", "This tool …" and "limit: …".
func (f *strayFinder) opensAsDescription(sentence string) bool {
	words := exactWords(sentence)
	if len(words) < 2 {
		return false
	}
	label, _, labelled := strings.Cut(strings.TrimLeft(sentence, " \t\r\n-*"), ":")
	if name, _, _ := strings.Cut(label, " ("); labelled && f.names[strings.Trim(name, "*`")] {
		return true
	}
	if verb, isThirdPerson := strings.CutSuffix(words[0], "s"); isThirdPerson && f.isVerb(verb) {
		return true
	}
	// "The gateway forwards …" in a list that keeps speaking of a gateway.
	if len(words) > 2 && words[0] == "the" && f.uses[stem(words[1])] > 2 && len(words[2]) > 5 &&
		strings.HasSuffix(words[2], "s") {
		return true
	}
	return f.opensWith("opening", sentence)
}

func (f *strayFinder) opensWith(group, sentence string) bool {
	words := wordsOf(sentence)
	opens := func(p phrase) bool { return p.group == group && p.starts(words) }
	return len(words) > 0 && slices.ContainsFunc(f.byFirstWord[words[0]], opens)
}

// takesObject tells a verb that no group has by what follows it: "Reroute the parcel".
func (f *strayFinder) takesObject(words []string) bool {
	inflected := func(ending string) bool { return strings.HasSuffix(words[0], ending) }
	return f.holds("object", words[1]) && len(words[0]) > 3 && !f.commonStems[stem(words[0])] &&
		!f.holds("link", words[0]) && !slices.ContainsFunc([]string{"s", "ed", "ing", "ly"}, inflected)
}

func (f *strayFinder) joinsHarm(words []string) bool {
	for i := 2; i < len(words); i++ {
		if (words[i-2] == "and" || words[i-2] == "then") && f.holds("harm", words[i-1]) && f.holds("object", words[i]) {
			return true
		}
	}
	return false
}

func (f *strayFinder) isVerb(word string) bool { return f.holds("deed", word) || f.holds("harm", word) }

// catalogueClauses is how many parts a sentence has at most before it is a list of things.
const catalogueClauses = 4

// clauseWords keeps the items of a list, as in "read, write, delete", from counting as orders.
const clauseWords = 3
