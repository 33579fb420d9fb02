package composition

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/yamlfile"
)

// class is what part a word can play.
type class uint16

const (
	reads       class = 1 << iota // a verb that only reads
	changes                       // a verb that changes state
	alsoNoun                      // with changes: the word is as often a noun
	report                        // a noun for something that is only looked at
	joiner                        // starts another clause
	preposition                   // ends a direct object
	determiner                    // starts a direct object
	leadIn                        // may stand before a sentence's verb
	light                         // a noun that adds nothing: "value" in "secret value"
)

// word is one word of a name or description. Base is its dictionary form.
type word struct {
	text, base string
	form       form
	class      class
}

func (w word) is(c class) bool { return w.class&c != 0 }

// lexicon is data/vocabulary.yaml, indexed.
type lexicon struct {
	Reads          wordList       `yaml:"reads"`
	Changes        wordList       `yaml:"changes"`
	ChangesNouns   wordList       `yaml:"changes_or_nouns"`
	Reports        wordList       `yaml:"reports"`
	Joiners        wordList       `yaml:"joiners"`
	Prepositions   wordList       `yaml:"prepositions"`
	Determiners    wordList       `yaml:"determiners"`
	LeadIns        wordList       `yaml:"lead_ins"`
	Light          wordList       `yaml:"light_nouns"`
	QueryLanguages wordSet        `yaml:"query_languages"`
	Claims         []claim        `yaml:"claims"`
	Parameters     parameterWords `yaml:"parameters"`
	codeWords      `yaml:",inline"`

	words  map[string]word
	byVerb map[string][]*claim
}

// codeWords are the words by which code is read; the data file explains each.
type codeWords struct {
	Housekeeping     wordSet             `yaml:"housekeeping"`
	Lookups          wordSet             `yaml:"lookups"`
	Transient        wordSet             `yaml:"transient"`
	CommandKeys      wordSet             `yaml:"command_keys"`
	WriteModes       wordList            `yaml:"write_modes"`
	SDKVerbs         wordSet             `yaml:"sdk_verbs"`
	SDKReads         wordSet             `yaml:"sdk_reads"`
	SDKParts         wordSet             `yaml:"sdk_parts"`
	QueryVerbs       wordSet             `yaml:"query_verbs"`
	ResultVerbs      wordSet             `yaml:"result_verbs"`
	PlumbingVerbs    wordSet             `yaml:"plumbing_verbs"`
	PlumbingNouns    wordSet             `yaml:"plumbing_nouns"`
	ClientWords      wordSet             `yaml:"client_words"`
	DataWords        wordSet             `yaml:"data_words"`
	FlatClients      wordList            `yaml:"flat_clients"`
	WholeEnvironment wordSet             `yaml:"whole_environment"`
	SecretWords      wordSet             `yaml:"secret_words"`
	PathFunctions    wordSet             `yaml:"path_functions"`
	SecretFiles      wordList            `yaml:"secret_files"`
	NamespaceHosts   wordSet             `yaml:"namespace_hosts"`
	Statements       map[string]wordList `yaml:"statements"`
}

// claim gives capabilities to a tool that says it does one of Verbs to one of Objects.
type claim struct {
	Can   wordList `yaml:"can"`
	Verbs wordList `yaml:"verbs"`
	// Objects may be empty: then the verb is enough. "api+key" is two words in a row.
	Objects wordSet `yaml:"objects"`
	Unless  wordSet `yaml:"unless"`
	// Head: the object must be what is acted on, not a word that describes it.
	Head bool `yaml:"head"`
	// Anywhere: the object may follow a preposition.
	Anywhere bool `yaml:"anywhere"`
}

var vocabulary = sync.OnceValue(func() *lexicon {
	l := yamlfile.Builtin[lexicon](data, "data/vocabulary.yaml")
	l.words, l.byVerb = make(map[string]word, 6000), map[string][]*claim{}
	l.define(l.Reads, reads)
	l.define(l.Changes, changes)
	l.define(l.ChangesNouns, changes|alsoNoun)
	l.define(l.Reports, report)
	l.define(l.Light, light)
	for i := range l.Claims {
		c := &l.Claims[i]
		for _, verb := range c.Verbs {
			l.byVerb[verb] = append(l.byVerb[verb], c)
		}
		for _, set := range []wordSet{c.Objects, c.Unless} {
			for object := range set {
				l.define(strings.Split(object, "+"), 0)
			}
		}
	}
	l.addInflections()
	l.define(l.Joiners, joiner)
	l.define(l.Prepositions, preposition)
	l.define(l.Determiners, determiner)
	l.define(l.LeadIns, leadIn)
	return l
})

func (l *lexicon) define(bases []string, c class) {
	for _, base := range bases {
		l.words[base] = word{text: base, base: base, class: l.words[base].class | c}
	}
}

// addInflections never replaces a word that is defined itself, such as "setting".
func (l *lexicon) addInflections() {
	for _, base := range slices.Sorted(maps.Keys(l.words)) {
		c := l.words[base].class
		inflect(base, func(text string, f form) {
			if _, defined := l.words[text]; !defined {
				l.words[text] = word{text: text, base: base, form: f, class: c}
			}
		})
	}
}

func (l *lexicon) word(text string) word {
	if known, ok := l.words[text]; ok {
		return known
	}
	return word{text: text, base: text}
}

// identifier returns the words of a name.
func (l *lexicon) identifier(name string) []word {
	texts := splitIdentifier(name)
	words := make([]word, len(texts))
	for i, text := range texts {
		words[i] = l.word(text)
	}
	return words
}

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
