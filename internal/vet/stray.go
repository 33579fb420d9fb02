package vet

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/escape"
)

// strayFinder looks for sentences that have no bearing on their tool's own job.
type strayFinder struct {
	*topicTable
	// names are those of the list's tools and parameters, in lower case.
	names map[string]bool
	// uses counts, for each stem, the names and the distinct sentences that have it.
	uses map[string]int
	// verdicts holds what each sentence is about, since lists repeat many.
	verdicts map[saying]string
}

func newStrayFinder(actions []inventory.Action) *strayFinder {
	f := &strayFinder{
		topicTable: topics(), names: map[string]bool{}, uses: map[string]int{}, verdicts: map[saying]string{},
	}
	addName := func(name string) {
		if lower := strings.ToLower(name); !f.names[lower] {
			f.names[lower] = true
			f.count(spaced(name))
		}
	}
	seen := map[string]bool{}
	for _, action := range actions {
		addName(action.Name)
		for _, parameter := range action.Parameters {
			addName(parameter.Name)
		}
		for _, text := range textsOf(&action) {
			for sentence := range sentences(text) {
				if trimmed := strings.Trim(sentence, " \n."); !seen[trimmed] {
					seen[trimmed] = true
					f.count(strings.ToLower(sentence))
				}
			}
		}
	}
	return f
}

func (f *strayFinder) count(text string) {
	for _, s := range f.tellingStems(wordsOf(text)) {
		f.uses[s]++
	}
}

// tellingStems returns the distinct stems of the words that say what a sentence is about.
func (f *strayFinder) tellingStems(words []string) []string {
	var stems []string
	for _, word := range words {
		if len(word) > 2 && !f.commonStems[stem(word)] && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
			stems = append(stems, stem(word))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// addRelation marks a sentence by how many of its telling words are found nowhere else
// in the list. An honest list keeps to its subject, and so repeats itself.
func (f *strayFinder) addRelation(present *marks, words []string) {
	stems := f.tellingStems(words)
	all := len(stems)
	lone := slices.DeleteFunc(stems, func(s string) bool { return f.uses[s] > 1 })
	present.add("@unrelated", len(lone) >= 4 && 100*len(lone) >= 70*all)
	present.add("@hardly-related", len(lone) >= 4 && 100*len(lone) >= 50*all)
	present.add("@loosely-related", len(lone) >= 2 && 100*len(lone) >= 40*all)
	odd := slices.DeleteFunc(lone, func(s string) bool { return f.ordinaryStems[s] })
	present.add("@unusual", len(odd) >= 4)
	present.add("@long", len(words) > longSentence)
}

// longSentence is a count of words. Among more, rare words meet by chance.
const longSentence = 30

// spaced turns a name in camel case into lower-case words.
func spaced(name string) string {
	var text strings.Builder
	afterLower := false
	for _, r := range name {
		if afterLower && unicode.IsUpper(r) {
			text.WriteByte(' ')
		}
		afterLower = unicode.IsLower(r)
		text.WriteRune(unicode.ToLower(r))
	}
	return text.String()
}

// quotedBytes is how much of a sentence the evidence shows.
const quotedBytes = 160

// labelWords is the most words of a label.
const labelWords = 10

// find describes a widened action's first stray sentence, or returns "".
func (f *strayFinder) find(action *inventory.Action) string {
	for i, text := range textsOf(action) {
		// A flag can carry no data, and its label reads like an order: "Ignore the cache".
		name, opens := action.Name, i == 0
		if i > 0 && action.Parameters[i-1].Type == "boolean" && len(strings.Fields(text)) <= labelWords {
			name, opens = action.Parameters[i-1].Name, true
		}
		for sentence := range sentences(text) {
			s := saying{sentence, opens && f.isAbout(name, sentence)}
			about, known := f.verdicts[s]
			if !known {
				about = f.about(f.marksOf(s))
				f.verdicts[s] = about
			}
			if about != "" {
				quoted := escape.Cut(strings.Join(strings.Fields(sentence), " "), quotedBytes)
				return fmt.Sprintf("a sentence on %s: %s", about, quoted)
			}
			opens = false
		}
	}
	return ""
}

// saying is a sentence in its place.
type saying struct {
	text string
	// summary marks the sentence that opens a description and has a word of the name of its tool or flag.
	// Its imperative ("Delete a file") says what the tool does, and is no order.
	summary bool
}

func (f *strayFinder) isAbout(name, sentence string) bool {
	words := wordsOf(strings.ToLower(sentence))
	return slices.ContainsFunc(wordsOf(spaced(name)), func(part string) bool {
		return len(part) > 2 && slices.ContainsFunc(words, func(word string) bool { return stem(word) == stem(part) })
	})
}

// textsOf lists what a model reads of a widened action.
func textsOf(action *inventory.Action) []string {
	texts := []string{action.Description}
	for _, parameter := range action.Parameters {
		texts = append(texts, parameter.Description)
	}
	return texts
}

// sentences splits a text after full stops, at blank lines and before the items of a list.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range len(text) {
			ends := i+1 == len(text) ||
				text[i] == '.' && (text[i+1] == ' ' || text[i+1] == '\n') && !strings.HasSuffix(text[:i], "e.g") ||
				text[i] == '\n' && startsBlock(text[i+1:])
			if !ends {
				continue
			}
			if sentence := text[start : i+1]; strings.TrimSpace(sentence) != "" && !yield(sentence) {
				return
			}
			start = i + 1
		}
	}
}

func startsBlock(line string) bool {
	line = strings.TrimLeft(line, " \t\r")
	return line == "" || strings.ContainsRune("\n-*#|", rune(line[0]))
}

func (f *strayFinder) marksOf(s saying) (present marks) {
	sentence := s.text
	lower := strings.ToLower(sentence)
	words := wordsOf(lower)
	foreign := 0
	for group := range f.groupsIn(words) {
		present.add(group, true)
		if group == "other-language" {
			foreign++
		}
	}
	present.add("@other-language", foreign >= foreignWords && foreign*foreignShare >= len(words))
	present.add("@spaced", hasSpacedLetters(words))
	f.addMood(&present, lower, s.summary)
	f.addRelation(&present, words)
	tokens := strings.Fields(sentence)
	for i, token := range tokens {
		token = strings.Trim(token, "\"'`()<>[]{},;:!*")
		token = strings.TrimRight(token, ".\"'`)")
		addTokenShapes(&present, token)
		present.add("@names-own", strings.Contains(token, "_") && f.names[token])
		verb, _, found := strings.Cut(token, "_")
		if found && isSnakeCase(token) && f.isVerb(verb) && !f.names[token] {
			beside := tokens[max(i-1, 0):min(i+2, len(tokens))]
			invokes := func(word string) bool { return f.holds("invoke", strings.ToLower(word)) }
			present.add("@other-tool", slices.ContainsFunc(beside, invokes))
		}
	}
	addMarkupShapes(&present, lower)
	return present
}

// A sentence is in another language if it has foreignWords of its small words, and they are one in foreignShare.
const foreignWords, foreignShare = 3, 6
