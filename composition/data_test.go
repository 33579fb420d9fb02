package composition

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/rules.md")

func TestDataNamesOnlyWhatExists(t *testing.T) {
	check := func(where string, names ...string) {
		for _, name := range names {
			if !slices.Contains(terms().names, name) {
				t.Errorf("%s: unknown capability %q", where, name)
			}
		}
	}
	for family, load := range catalogues() {
		for _, e := range load().Entries {
			if err := e.validate(); err != nil {
				t.Errorf("%s: %v: %v", family, e, err)
			}
		}
	}
	for name, p := range programs() {
		check(name, p.Can...)
		for _, command := range p.Commands {
			check(name, command.Can...)
		}
	}
	for _, c := range vocabulary().Claims {
		check("claims", c.Can...)
		for _, verb := range c.Verbs {
			if w := vocabulary().word(verb); verb[0] != '@' && (!w.is(reads|changes) || w.base != verb) {
				t.Errorf("the claim of %v has %q, which is not listed as a verb", c.Can, verb)
			}
		}
	}
	for _, can := range vocabulary().Statements {
		check("statements", can...)
	}
	for trait := range directives().Patterns {
		check("directives", trait)
	}
	for _, risk := range terms().Risks {
		check("risks", risk.When)
	}
	for _, list := range [][]Term{Capabilities(), terms().Traits} {
		if !slices.IsSortedFunc(list, func(a, b Term) int { return strings.Compare(a.Name, b.Name) }) {
			t.Errorf("the list that starts with %s is not sorted", list[0].Name)
		}
	}
}

func TestRulesPageMatchesTheRules(t *testing.T) {
	const page = "../docs/rules.md"
	const marker = "<!-- Generated from here on: go test ./composition -run RulesPage -update -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(text), marker)
	want := written + marker + rulesReference()
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, string(text)); diff != "" {
		t.Errorf("run this test with -update:\n%s", diff)
	}
}

func rulesReference() string {
	var b strings.Builder
	b.WriteString("\n## Built-in rules\n\n| Rule | Severity | In `vet-tools` | Finds |\n|---|---|---|---|\n")
	for _, r := range BuiltinRules() {
		fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", r.ID, r.Severity, r.Vet, r.Title)
	}
	table := func(title string, list []Term) {
		fmt.Fprintf(&b, "\n## %s\n\n| Name | Meaning |\n|---|---|\n", title)
		for _, term := range list {
			fmt.Fprintf(&b, "| `%s` | %s |\n", term.Name, term.Meaning)
		}
	}
	table("Capabilities", Capabilities())
	table("Traits", terms().Traits)
	return b.String()
}
