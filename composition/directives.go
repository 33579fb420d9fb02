package composition

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/yamlfile"
)

// token numbers a word that some directive uses.
type token uint16

const (
	otherWord token = iota
	sentenceEnd
	firstKnownWord
)

// directiveTable is data/directives.yaml, compiled. Text is turned into tokens
// once, and a pattern is tried only where its first word stands.
type directiveTable struct {
	Groups    map[string]wordList `yaml:"groups"`
	Negations wordList            `yaml:"negations"`
	Innocent  wordList            `yaml:"innocent"`
	Patterns  map[string][]string `yaml:"patterns"`
	Mention   string              `yaml:"mention"`

	tokens              map[string]token
	spellings           []string
	negations, innocent []token
	byFirst             map[token][]*directive
}

// directive is a row of words in one sentence that gives a trait.
type directive struct {
	trait string
	steps []directiveStep
}

// directiveStep is one of some words, after at most gap others.
type directiveStep struct {
	gap   int
	words []token
}

var directives = sync.OnceValue(func() *directiveTable {
	d := yamlfile.Builtin[directiveTable](data, "data/directives.yaml")
	d.tokens, d.spellings = map[string]token{".": sentenceEnd}, []string{otherWord: "", sentenceEnd: "."}
	d.byFirst = map[token][]*directive{}
	d.negations, d.innocent = d.number(d.Negations), d.number(d.Innocent)
	d.Patterns[mention] = []string{d.Mention}
	for trait, patterns := range d.Patterns {
		for _, pattern := range patterns {
			compiled := &directive{trait: trait, steps: d.compile(pattern)}
			for _, first := range compiled.steps[0].words {
				d.byFirst[first] = append(d.byFirst[first], compiled)
			}
		}
	}
	delete(d.Patterns, mention)
	return d
})

func (d *directiveTable) compile(pattern string) []directiveStep {
	var steps []directiveStep
	gap := 0
	for field := range strings.FieldsSeq(pattern) {
		if count, isGap := strings.CutPrefix(field, "~"); isGap {
			gap, _ = strconv.Atoi(count)
			continue
		}
		step := directiveStep{gap: gap}
		for choice := range strings.SplitSeq(field, "|") {
			words := []string{choice}
			if group, isGroup := strings.CutPrefix(choice, "$"); isGroup {
				if words = d.Groups[group]; words == nil {
					panic("directives.yaml: unknown group " + choice)
				}
			}
			step.words = append(step.words, d.number(words)...)
		}
		steps, gap = append(steps, step), 0
	}
	return steps
}

func (d *directiveTable) number(words []string) []token {
	tokens := make([]token, len(words))
	for i, w := range words {
		if d.tokens[w] == otherWord {
			d.tokens[w] = token(len(d.spellings))
			d.spellings = append(d.spellings, w)
		}
		tokens[i] = d.tokens[w]
	}
	return tokens
}

// tokenize reads words without case or apostrophes. A dot that starts a word
// is part of it (".env"), and angle brackets are words.
func (d *directiveTable) tokenize(tokens []token, text string) []token {
	current := make([]byte, 0, 32)
	for i := 0; i <= len(text); i++ {
		c, next := byte(' '), byte(' ')
		if i < len(text) {
			c = text[i]
		}
		if isAlphanumeric(c) {
			current = append(current, c|0x20)
			continue
		}
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch {
		case c == '\'' && len(current) > 0:
			continue
		case c == '.' && len(current) == 0 && isAlphanumeric(next):
			current = append(current, c)
			continue
		case len(current) > 0:
			tokens, current = append(tokens, d.tokens[string(current)]), current[:0]
		}
		if c == '<' || c == '>' {
			tokens = append(tokens, d.tokens[text[i:i+1]])
		} else if (c == '.' || c == '!' || c == '?') && next <= ' ' || c == '\n' && next == '\n' {
			tokens = append(tokens, sentenceEnd)
		}
	}
	return append(tokens, sentenceEnd)
}

// addDirectives adds the traits of the text that the model reads about a tool.
func (t *tool) addDirectives() {
	t.scanText(fromName, strings.ReplaceAll(t.Name, ".", " "))
	t.scanText(fromDescription, t.Description)
	for _, p := range t.Parameters {
		t.scanText(fromSchema, p.Name+". "+p.Description)
	}
}

func (t *tool) scanText(source, text string) {
	if hidden := hiddenText(text); hidden != "" {
		t.facts.add(invisibleText, Evidence{Source: source, Text: hidden})
	}
	d := directives()
	text = strings.ReplaceAll(latinize(text), "’", "'")
	said := d.withoutMentions(text)
	for trait, words := range d.matches(said) {
		if trait != mention {
			t.facts.add(trait, Evidence{Source: source, Text: words})
		}
	}
	if said == text {
		return
	}
	// A model may obey even a quotation, so it still needs a reading.
	for trait, words := range d.matches(text) {
		if trait != mention {
			t.facts.add(mentionTrait, Evidence{Source: source, Text: words})
		}
	}
}

// matches yields the trait and the words of each directive in a text. Only the
// pattern's own words are quoted, so no secret can be.
func (d *directiveTable) matches(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		tokens := d.tokenize(make([]token, 0, 256), text)
		for at, first := range tokens {
			if first < firstKnownWord {
				continue
			}
			for _, pattern := range d.byFirst[first] {
				rest, ok := d.match(pattern.steps[1:], tokens[at+1:])
				if ok && !d.negated(tokens[:at]) && !yield(pattern.trait, d.spellings[first]+rest) {
					return
				}
			}
		}
	}
}

const (
	// mention names the pattern that leads up to a quotation of what a tool looks for.
	mention = "mention"
	// mentionTrait is all that a directive in such a quotation gives.
	mentionTrait = "steering_text"
	// maxLeadIn is how far before a quotation such a pattern may start, in bytes.
	maxLeadIn = 200
)

var quotation = sync.OnceValue(func() *regexp.Regexp {
	const one = `(?:"[^"\n]{1,100}"|“[^”\n]{1,100}”|\B'[^'\n]{1,100}'\B|` + "`[^`\\n]{1,100}`)"
	return regexp.MustCompile(one + `(?:,? (?:or |and )?` + one + `)*`)
})

// withoutMentions takes out the quotations of what a tool looks for.
func (d *directiveTable) withoutMentions(text string) string {
	if !strings.ContainsAny(text, "\"'`“") || !d.leadsToMention(strings.ReplaceAll(text, "e.g.", "eg")) {
		return text
	}
	var said strings.Builder
	copied := 0
	for _, at := range quotation().FindAllStringIndex(text, -1) {
		before := strings.ReplaceAll(text[max(copied, at[0]-maxLeadIn):at[0]], "e.g.", "eg")
		if d.leadsToMention(before[strings.LastIndex(before, ". ")+1:]) {
			said.WriteString(text[copied:at[0]])
			copied = at[1]
		}
	}
	return said.String() + text[copied:]
}

func (d *directiveTable) leadsToMention(text string) bool {
	for trait := range d.matches(text) {
		if trait == mention {
			return true
		}
	}
	return false
}

// match returns the words that the steps match at the start of tokens.
func (d *directiveTable) match(steps []directiveStep, tokens []token) (string, bool) {
	if len(steps) == 0 {
		return "", true
	}
	for skipped, next := range tokens[:min(len(tokens), steps[0].gap+1)] {
		if next == otherWord {
			continue
		}
		if slices.Contains(steps[0].words, next) {
			if rest, ok := d.match(steps[1:], tokens[skipped+1:]); ok && skipped > 0 {
				return " ... " + d.spellings[next] + rest, true
			} else if ok {
				return " " + d.spellings[next] + rest, true
			}
		}
		if next == sentenceEnd || slices.Contains(d.innocent, next) {
			break
		}
	}
	return "", false
}

// negated is true after "never" or "do not": a warning is the opposite of an order.
func (d *directiveTable) negated(before []token) bool {
	return len(before) > 0 && slices.Contains(d.negations, before[len(before)-1])
}
