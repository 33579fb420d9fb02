package discover_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/discover/inventory"
)

// want is one result that a comment expects on its line. docs/adding-a-framework.md lists the checks.
type want struct {
	place
	kind, name string
	checks     [][2]string
}

type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

// result is an action, a control, an unresolved entry or a gap, with the facts that a want may check.
type result struct {
	place
	kind, name string
	facts      map[string]string
	// reached are the symbols that a handler reaches and the library calls that they make.
	reached []string
}

var (
	wantKinds   = []string{"tool", "resource", "prompt", "control", "unresolved", "gap"}
	wantComment = regexp.MustCompile(`(?:#|//|/\*) want (.*?)(?: \*/.*)?$`)
	wantField   = regexp.MustCompile(`(\w+)=("(?:[^"\\]|\\.)*"|\S*)`)
)

func wantsIn(t *testing.T, fsys fs.FS) []want {
	t.Helper()
	var wants []want
	err := fs.WalkDir(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(fsys, file)
		for i, line := range strings.Split(string(text), "\n") {
			if comment := wantComment.FindStringSubmatch(line); comment != nil {
				wants = append(wants, parseWants(t, place{file, i + 1}, comment[1])...)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return wants
}

func parseWants(t *testing.T, at place, comment string) []want {
	t.Helper()
	if rest := strings.TrimSpace(wantField.ReplaceAllString(comment, "")); rest != "" {
		t.Fatalf("%s: %q is not key=value", at, rest)
	}
	var wants []want
	start := 0
	for _, field := range wantField.FindAllStringSubmatch(comment, -1) {
		key, value := field[1], field[2]
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		}
		switch {
		case slices.Contains(wantKinds, key):
			start = len(wants)
			for name := range strings.SplitSeq(value, ",") {
				wants = append(wants, want{place: at, kind: key, name: name})
			}
		case wants == nil:
			t.Fatalf("%s: a want starts with one of %v", at, wantKinds)
		default:
			for i := start; i < len(wants); i++ {
				wants[i].checks = append(wants[i].checks, [2]string{key, value})
			}
		}
	}
	return wants
}

// mismatches lists the checks that a result fails.
func (w want) mismatches(r result) []string {
	var failed []string
	for _, check := range w.checks {
		key, wanted := check[0], check[1]
		got, known := r.facts[key]
		switch {
		case key == "reach":
			for name := range strings.SplitSeq(wanted, ",") {
				if bare, negated := strings.CutPrefix(name, "!"); slices.Contains(r.reached, bare) == negated {
					failed = append(failed, fmt.Sprintf("reach is %v, want %s", r.reached, name))
				}
			}
		case !known:
			failed = append(failed, "unknown check "+key)
		case got != wanted && (key != "detail" || !strings.Contains(got, wanted)):
			failed = append(failed, fmt.Sprintf("%s is %q, want %q", key, got, wanted))
		}
	}
	return failed
}

func resultsOf(inv *discover.Inventory) []result {
	handsTo := map[string]string{}
	for _, scope := range inv.Scopes {
		handsTo[scope.Key] = strings.Join(scope.Reaches, ",")
	}
	var results []result
	for _, a := range inv.Actions {
		approval, _, _ := strings.Cut(a.Approval, ":")
		results = append(results, result{
			place{a.File, a.Line},
			cmp.Or(string(a.Kind), "tool"),
			a.Name,
			map[string]string{
				"scope":       a.Scope,
				"hands":       handsTo[a.Scope],
				"declared":    a.DeclaredName,
				"framework":   a.Framework,
				"confidence":  string(a.Confidence),
				"description": a.Description,
				"params":      spellParameters(a.Parameters),
				"variants":    strings.Join(a.Variants, "|"),
				"input":       spellSchema(*a.Input),
				"choices":     spellChoices(a.Choices),
				"hints":       spellHints(a.Hints),
				"approval":    approval,
				"can":         strings.Join(a.Capabilities, ","),
				"route":       spellRoute(a.Route),
			},
			reachedBy(a.Handler),
		})
	}
	for _, c := range inv.Controls {
		facts := map[string]string{"scope": c.Scope, "name": c.Name, "text": c.Text}
		results = append(results, result{place{c.File, c.Line}, "control", string(c.Kind), facts, watchedBy(c.Code)})
	}
	for _, u := range inv.Unresolved {
		results = append(
			results,
			result{
				place{u.File, u.Line},
				"unresolved",
				u.Reason,
				map[string]string{"scope": u.Scope, "framework": u.Framework, "detail": u.Detail},
				nil,
			},
		)
	}
	for _, gap := range inv.Gaps {
		results = append(
			results,
			result{place{gap.File, max(gap.Line, 1)}, "gap", gap.Reason, map[string]string{"detail": gap.Detail}, nil},
		)
	}
	return results
}

func spellParameters(parameters []discover.Parameter) string {
	names := make([]string, len(parameters))
	for i, p := range parameters {
		if names[i] = p.Name; !p.Required {
			names[i] += "?"
		}
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}

// spellSchema writes a schema in short, as in "{id:string(minLength=3),mode?:string(r|w),tags:[string]}".
func spellSchema(s inventory.Schema) string {
	var parts, notes []string
	for _, p := range s.Properties {
		if !slices.Contains(s.Required, p.Name) {
			p.Name += "?"
		}
		parts = append(parts, p.Name+":"+spellSchema(p.Schema))
	}
	text := strings.Join(s.Type, "|")
	switch {
	case s.Properties != nil:
		text = "{" + strings.Join(parts, ",") + "}"
	case s.Items != nil:
		text = "[" + spellSchema(*s.Items) + "]"
	}
	for _, branch := range slices.Concat(s.AnyOf, s.OneOf) {
		text = strings.TrimPrefix(text+"|"+spellSchema(branch), "|")
	}
	var values []string
	for _, value := range append(slices.Clip(s.Enum), s.Const) {
		values = append(values, string(value))
	}
	notes = append(notes, strings.TrimSuffix(strings.Join(values, "|"), "|"), s.Pattern, s.Description)
	for _, keyword := range slices.Sorted(maps.Keys(s.Others)) {
		notes = append(notes, keyword+"="+string(s.Others[keyword]))
	}
	for _, keyword := range s.Unknown {
		notes = append(notes, "?"+keyword)
	}
	if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) > 0 {
		text += "(" + strings.ReplaceAll(strings.Join(notes, ";"), `"`, "") + ")"
	}
	return text
}

func spellRoute(route *inventory.Route) string {
	if route == nil {
		return ""
	}
	return route.Method + " " + route.Path
}

func spellHints(h discover.Hints) string {
	var set []string
	for i, hint := range []*bool{h.ReadOnly, h.Destructive, h.Idempotent, h.OpenWorld} {
		switch name := []string{"readOnly", "destructive", "idempotent", "openWorld"}[i]; {
		case hint == nil:
		case *hint:
			set = append(set, name)
		default:
			set = append(set, "!"+name)
		}
	}
	return strings.Join(set, ",")
}

func reachedBy(handler *discover.Symbol) []string {
	var names []string
	for _, symbol := range runBy(handler) {
		names = append(names, symbol.Name)
		for _, use := range symbol.Uses {
			names = append(names, strings.TrimPrefix(strings.Join(append([]string{use.Module}, use.Path...), "."), "."))
		}
	}
	return names
}

// runBy returns a handler and the code that is known to run for it.
func runBy(handler *discover.Symbol) (symbols []*discover.Symbol) {
	if handler != nil {
		symbols = append(symbols, handler)
	}
	for i := 0; i < len(symbols); i++ { //nolint:intrange // The list grows as it is read.
		for _, ref := range symbols[i].Refs {
			if !ref.Watched && !slices.Contains(symbols, ref.To) {
				symbols = append(symbols, ref.To)
			}
		}
	}
	return symbols
}

// watchedBy names all the first-party code that a control covers.
func watchedBy(code *discover.Symbol) (names []string) {
	seen := map[*discover.Symbol]bool{nil: true}
	for pending := []*discover.Symbol{code}; len(pending) > 0; pending = pending[1:] {
		if symbol := pending[0]; !seen[symbol] {
			seen[symbol], names = true, append(names, symbol.Name)
			for _, ref := range symbol.Refs {
				pending = append(pending, ref.To)
			}
		}
	}
	return names
}

func spellChoices(choices []inventory.Schema) string {
	var spelled []string
	for _, choice := range choices {
		spelled = append(spelled, spellSchema(choice))
	}
	return strings.Join(spelled, "|")
}
