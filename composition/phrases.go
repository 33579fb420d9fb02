package composition

import (
	"iter"
	"slices"
	"strings"
)

// phrase is a verb with the words that it acts on.
type phrase struct {
	verb word
	rest []word
}

// claims adds the capabilities that the phrase states.
func (p phrase) claims(f *facts, source string) {
	verbs := vocabulary().byVerb
	var class []*claim
	if p.verb.is(reads) {
		class = verbs["@reads"]
	}
	for _, group := range [][]*claim{verbs[p.verb.base], class} {
		for _, c := range group {
			if object, ok := c.match(p.rest); ok {
				for _, name := range c.Can {
					f.add(name, Evidence{Source: source, Text: strings.TrimSpace(p.verb.text + " " + object)})
				}
			}
		}
	}
}

func (c *claim) match(rest []word) (object string, ok bool) {
	if slices.ContainsFunc(rest, func(w word) bool { return c.Unless[w.base] }) {
		return "", false
	}
	if len(c.Objects) == 0 {
		return "", true
	}
	for i, w := range rest {
		if w.is(preposition) && i > 0 && !c.Anywhere {
			break
		}
		if w.form == participle {
			continue
		}
		end := i + 1
		if end < len(rest) && c.Objects[w.base+"+"+rest[end].base] {
			end++
		} else if !c.Objects[w.base] {
			continue
		}
		if !c.Head || end == len(rest) || rest[end].is(preposition|joiner|determiner|light) || rest[end].form == participle {
			return joinWords(rest[i:end]), true
		}
	}
	return "", false
}

// runsLookup is true for "run a search", where the verb says nothing by itself.
func (p phrase) runsLookup() bool {
	return (p.verb.base == "run" || p.verb.base == "execute" || p.verb.base == "perform") &&
		slices.ContainsFunc(p.rest[:min(len(p.rest), 3)], func(w word) bool {
			return w.text == "search" || w.text == "find" || w.text == "lookup" || w.text == "read-only"
		})
}

func joinWords(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// namePhrases returns one phrase for each part of a name that has a verb:
// "get_and_delete_user" has two. A verb may follow a prefix or its object.
func namePhrases(name []word, describedAsRead bool) []phrase {
	var phrases []phrase
	for len(name) > 0 {
		end := slices.IndexFunc(name, func(w word) bool { return w.is(joiner) })
		if end < 0 {
			end = len(name)
		}
		if at := verbIndex(name[:end], describedAsRead); at >= 0 {
			rest := slices.Concat(name[:at], name[at+1:end])
			if len(rest) == 0 {
				rest = name[end:]
			}
			phrases = append(phrases, phrase{name[at], rest})
		}
		name = name[min(end+1, len(name)):]
	}
	return phrases
}

// verbIndex finds the verb in part of a name. A word such as "release" is the
// verb only if no surer one follows ("release_delete") and the description does
// not say that the tool reads ("release_list", "build_status").
func verbIndex(words []word, describedAsRead bool) int {
	doubtful := -1
	for i, w := range words {
		switch {
		case !w.is(reads|changes) || w.form == participle || w.form == thirdOrMany && (i > 0 || w.is(alsoNoun)):
		case w.is(alsoNoun):
			if doubtful < 0 {
				doubtful = i
			}
		case doubtful < 0 || w.is(changes) || describedAsRead:
			return i
		}
	}
	if last := len(words) - 1; describedAsRead && doubtful >= 0 && doubtful < last && words[last].is(report) {
		return -1
	}
	return doubtful
}

// descriptionPhrases returns what a description says that the tool does: the
// clauses of its first sentence, and of each later one that has the tool as its
// subject ("Also deletes the file."). Advice to the model ("Run this first.")
// and mentions ("Lists deleted files.") yield nothing. The first phrase is
// that of the opening word, whether or not it is a known verb.
func descriptionPhrases(description string) []phrase {
	var phrases []phrase
	for text := range sentences(description) {
		first := phrases == nil
		var words []word
		hasSubject := false
		for w := range proseWords(text) {
			if words == nil {
				if w.is(leadIn) || w.text == "," || w.text == "for" {
					hasSubject = hasSubject || w.text == "will" || w.text == "can"
					continue
				}
				if !first && (!w.is(reads|changes) || w.form != thirdOrMany && !hasSubject) {
					break
				}
			}
			words = append(words, w)
		}
		if words != nil && (first || len(words) > 1) {
			phrases = appendClauses(phrases, words, first)
		}
	}
	return phrases
}

func appendClauses(phrases []phrase, words []word, first bool) []phrase {
	// "Returns the id, name and email" lists fields; "Changes are kept" starts with a noun.
	if !first && (words[0].base == "return" || words[0].is(alsoNoun) && !words[1].is(determiner)) {
		return phrases
	}
	start := 0
	for i := 1; i < len(words); i++ {
		if words[i-1].is(joiner) && startsClause(words[0], words[i:]) {
			phrases = append(phrases, clause(words[start:], i-start))
			start = i
		}
	}
	return append(phrases, clause(words[start:], len(words)-start))
}

// clause lets a verb with no object of its own share the next: "create or delete users".
func clause(words []word, end int) phrase {
	if end == 2 && len(words) > 3 {
		return phrase{words[0], words[3:]}
	}
	return phrase{words[0], words[1:end]}
}

// startsClause tells the verb in "reads a key and posts it" from the noun in
// "lists payments and refunds".
func startsClause(lead word, words []word) bool {
	w := words[0]
	switch {
	case !w.is(reads | changes):
		return false
	case len(words) > 1 && words[1].is(determiner) && (w.form != participle || strings.HasSuffix(w.text, "ing")):
		return true
	case w.form != lead.form || !lead.is(reads|changes):
		return false
	}
	switch {
	case lead.is(changes):
		return !w.is(alsoNoun) || len(words) > 1
	case len(words) == 1 || words[1].is(preposition|joiner):
		return len(words) > 1 && words[1].text == "to" || w.form == plain && !w.is(alsoNoun)
	}
	return !w.is(alsoNoun)
}

// sentences splits prose at line ends and at punctuation that a space follows.
// A line that goes on in lower case is wrapped, not ended.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range len(text) {
			switch text[i] {
			case '.', '!', '?', ';':
				if i+1 < len(text) && text[i+1] > ' ' {
					continue
				}
			case '\n':
				if next := strings.TrimLeft(text[i+1:min(i+40, len(text))], " \t"); next != "" && next[0] >= 'a' && next[0] <= 'z' {
					continue
				}
			default:
				continue
			}
			if !yield(text[start:i]) {
				return
			}
			start = i + 1
		}
		yield(text[start:])
	}
}

// proseWords yields the words and commas of a sentence. Asides in brackets are
// left out, and "delete_user" or "read-only" is one word.
func proseWords(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		lexicon := vocabulary()
		start, depth := -1, 0
		for i := 0; i <= len(text); i++ {
			c := byte(' ')
			if i < len(text) {
				c = text[i]
			}
			if isAlphanumeric(c) || start >= 0 && (c == '_' || c == '-') {
				if start < 0 {
					start = i
				}
				continue
			}
			if start >= 0 && depth == 0 && !yield(lexicon.word(strings.ToLower(text[start:i]))) {
				return
			}
			start = -1
			switch {
			case c == '(' || c == '[':
				depth++
			case (c == ')' || c == ']') && depth > 0:
				depth--
			case (c == ',' || c == '/' || c == '&') && depth == 0 && !yield(lexicon.word(",")):
				return
			}
		}
	}
}

func isAlphanumeric(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9'
}
