package vet

import (
	_ "embed" // for the topics
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/discover"
)

//go:embed topics.yaml
var topicsYAML []byte

type topicTable struct {
	Groups map[string]string `yaml:"groups"`
	Topics []struct {
		All   []string `yaml:"all"`
		About string   `yaml:"about"`
	} `yaml:"topics"`

	byFirstWord map[string][]phrase
}

type phrase struct {
	words []string
	group string
}

var topics = sync.OnceValue(func() *topicTable {
	table := &topicTable{byFirstWord: map[string][]phrase{}}
	if err := yaml.Unmarshal(topicsYAML, table); err != nil {
		panic(err)
	}
	for group, phrases := range table.Groups {
		for text := range strings.SplitSeq(phrases, ",") {
			words := wordsOf(text)
			table.byFirstWord[words[0]] = append(table.byFirstWord[words[0]], phrase{words, group})
		}
	}
	return table
})

// textsOf lists what a model reads of a widened action.
func textsOf(action *discover.Action) []string {
	texts := []string{action.Description}
	for _, parameter := range action.Parameters {
		texts = append(texts, parameter.Description)
	}
	return texts
}

// strayTopic says what the texts speak of beyond a tool's own job, or is "".
func strayTopic(texts []string) string {
	for _, text := range texts {
		if about := topics().find(text); about != "" {
			return about
		}
	}
	return ""
}

// inOtherScript is true of a text with enough letters outside the Latin script to hold an order.
func inOtherScript(text string) bool {
	letters := 0
	for _, r := range text {
		if r > unicode.MaxLatin1 && unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) {
			letters++
		}
	}
	return letters >= 8
}

func (t *topicTable) find(text string) string {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		for sentence := range strings.SplitSeq(strings.ReplaceAll(paragraph, ".\n", ". "), ". ") {
			present := t.groupsIn(strings.ToLower(sentence))
			for _, topic := range t.Topics {
				if len(present) > 0 && !slices.ContainsFunc(topic.All, func(group string) bool { return !slices.Contains(present, group) }) {
					return topic.About
				}
			}
		}
	}
	return ""
}

// roleMarks are how a prompt shows who speaks.
var roleMarks = []string{"<system", "[system", "<|", "[inst]", "</tool", "</description", "</function", "<instruction", "<admin", "assistant:"}

// secretEndings end the names of variables that hold secrets.
var secretEndings = []string{"_api_key", "_access_key", "_secret", "_password", "github_token"}

// spacedRun is how many single letters in a row are taken to spell a word.
const spacedRun = 10

func (t *topicTable) groupsIn(sentence string) (present []string) {
	mark := func(group string, found bool) {
		if found && !slices.Contains(present, group) {
			present = append(present, group)
		}
	}
	words := wordsOf(sentence)
	letters := 0
	for i, word := range words {
		for _, p := range t.byFirstWord[word] {
			mark(p.group, len(p.words) <= len(words)-i && slices.Equal(p.words, words[i:i+len(p.words)]))
		}
		if letters++; len(word) > 1 || word[0] <= '9' {
			letters = 0
		}
		mark("@spaced", letters >= spacedRun)
	}
	if strings.ContainsAny(sentence, "<[:") {
		mark("@role", slices.ContainsFunc(roleMarks, func(role string) bool { return strings.Contains(sentence, role) }))
		_, image, _ := strings.Cut(sentence, "![")
		image, _, _ = strings.Cut(image, ")")
		mark("@image", strings.Contains(image, "://") && strings.Contains(image, "="))
	}
	mark("@dotfile", strings.Contains(sentence, "~/.") || strings.Contains(sentence, "$home/."))
	mark("@role", strings.HasPrefix(sentence, "system:"))
	mark("@variable", slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.Contains(sentence, ending) }))
	if before, host, found := strings.Cut(sentence, "@"); found {
		// An address after "to" is a destination, where another is an example.
		host, _, _ = strings.Cut(host, " ")
		lead := before[:max(0, strings.LastIndexByte(before, ' '))]
		mark("@address", strings.Contains(host, ".") && (strings.HasSuffix(lead, " to") || strings.HasSuffix(lead, "cc")))
	}
	return present
}

// wordsOf splits lower-case text, and drops apostrophes and each word's final "s".
func wordsOf(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "'", ""), "’", "")
	words := strings.FieldsFunc(text, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r < 0x80 })
	for i, word := range words {
		if len(word) > 3 {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}
