package composition

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ambit/ambit/discover/inventory"
)

// markNameClashes finds the names in a scope that are equal or look equal.
// Unattached definitions meet in no registry, so theirs do not clash.
func markNameClashes(s *scope) {
	if s.kind == inventory.ScopeUnattached || len(s.tools) < 2 {
		return
	}
	first := make(map[string]*tool, len(s.tools))
	alike := make(map[string]*tool, len(s.tools))
	for _, t := range s.tools {
		if other := first[t.Name]; other != nil && areTwins(t.Action.Action, other.Action.Action) {
			continue
		} else if other != nil {
			evidence := Evidence{Source: fromName, Text: t.Name}
			t.facts.add(duplicateName, evidence)
			other.facts.add(duplicateName, evidence)
			continue
		}
		first[t.Name] = t
		shape := skeleton(t.Name)
		if other := alike[shape]; other != nil {
			t.facts.add(confusableName, Evidence{Source: fromName, Text: other.Name})
			other.facts.add(confusableName, Evidence{Source: fromName, Text: t.Name})
		}
		alike[shape] = t
	}
}

// moduleFormats are the extensions and folders by which a package keeps apart its builds of one source.
var moduleFormats = regexp.MustCompile(`\.[cm]?js$|\b(cjs|commonjs|esm|es|mjs)/`)

// areTwins reports whether two actions are one tool, built once for each module system. Only one of them is loaded.
func areTwins(a, b *inventory.Action) bool {
	return a.File != b.File && moduleFormats.ReplaceAllString(a.File, "") == moduleFormats.ReplaceAllString(b.File, "") &&
		a.Description == b.Description && slices.Equal(a.Parameters, b.Parameters)
}

// skeleton is equal for two names that a reader would take for the same.
func skeleton(name string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); r {
		case '_', '-', '.', ' ':
			return -1
		case '0':
			return 'o'
		case '1', 'i':
			return 'l'
		}
		return r
	}, latinize(name))
}

// addDeclaredTraits adds the traits that need no reading of words.
func (t *tool) addDeclaredTraits() {
	if at := strings.IndexFunc(t.Name, func(r rune) bool { return r >= utf8.RuneSelf }); at >= 0 {
		r, _ := utf8.DecodeRuneInString(t.Name[at:])
		t.facts.add(nonASCIIName, Evidence{Source: fromName, Text: fmt.Sprintf("%U", r)})
	}
	if t.Approval != "" && t.Approval != inventory.ApprovalNever {
		t.facts.add(asksApproval, Evidence{Source: fromHint, Text: "an approval flag"})
	}
}
