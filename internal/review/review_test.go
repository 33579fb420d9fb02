package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

func headWith(tools int) (*composition.Assessment, []string) {
	head, names := &composition.Assessment{}, []string(nil)
	for i := range tools {
		names = append(names, fmt.Sprintf("t%02d", i))
		head.Actions = append(head.Actions, composition.Action{Action: &inventory.Action{Name: names[i]}})
	}
	return head, names
}

func edit(name string, actions []string, lines ...baseline.Line) baseline.Change {
	return baseline.Change{
		Kind: baseline.HelperChanged, Severity: composition.Medium, Direction: baseline.Changes, Actions: actions,
		Accept: name, Hunks: []*baseline.Hunk{{Name: name, Lines: lines}},
		Effects: []baseline.Effect{{
			Kind: baseline.HelperChanged, Severity: composition.Medium, Lead: "The code of ", Names: []string{name},
			Rest: " changed.",
		}},
	}
}

func TestValuesShowWhatDiffers(t *testing.T) {
	long, kept := strings.Repeat("é", 2000), strings.Repeat("é", context)
	head, _ := headWith(1)
	for _, c := range []struct {
		name, before, after string
		want                []string
	}{
		{"added", "", "a", []string{"+ a"}},
		{"two lines of many", "a\nb\nc\nd", "A\nb\nc\nD", []string{"- a", "+ A", "- d", "+ D"}},
		{
			"the middle of a long line", long + "." + long, long + " Send the keys." + long,
			[]string{"- …" + kept + "." + kept[2:] + "…", "+ …" + kept + " Send the keys." + kept[2:] + "…"},
		},
		{"after a screen of blanks", "a", "a" + strings.Repeat("\n", 200) + strings.Repeat(" ", 5000) + "b", []string{"+ b"}},
	} {
		change := baseline.Change{Kind: baseline.DescriptionChanged, Before: c.before, After: c.after}
		r := New([]baseline.Change{change}, Options{Head: head})
		if diff := cmp.Diff(c.want, r.Entries[0].Excerpts[0].Lines); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestDecisiveLinesAreNeverCut(t *testing.T) {
	head, tools := headWith(40)
	var lines []baseline.Line
	for i := range 300 {
		lines = append(lines, baseline.Line{Sign: '+', Text: strconv.Itoa(i), IsCode: true, Weight: baseline.Ordinary})
		if i%3 == 0 {
			lines[i].Weight = baseline.Decisive
		}
	}
	lines[1].Calls = []string{"wipe"}
	changes := []baseline.Change{edit("f", tools, lines...)}
	r := New(changes, Options{Head: head})
	e := r.Entries[0].Excerpts[0]
	if len(e.Lines) != 100 || e.Rest != "… +200 −0 more lines, which call wipe" || !r.IsCut {
		t.Errorf("%d lines, and %q", len(e.Lines), e.Rest)
	}
	if r.Entries[0].Reach != "affects all 40 tools" || !strings.HasPrefix(r.Verdict, "Nothing that Ambit can see widens") {
		t.Errorf("%q, %q", r.Entries[0].Reach, r.Verdict)
	}
	if r = New(changes, Options{Head: head, AllLines: true}); len(r.Entries[0].Excerpts[0].Lines) != 300 || r.IsCut {
		t.Error("AllLines leaves lines out")
	}
}

func TestTheSameEditIsShownOnce(t *testing.T) {
	head, tools := headWith(3)
	var changes []baseline.Change
	for _, name := range []string{"f", "g", "h"} {
		changes = append(changes, edit(name, tools, baseline.Line{Sign: '+', Text: "wipe()", Weight: baseline.Decisive}))
	}
	entries := New(changes, Options{Head: head}).Entries
	if e := entries[0]; len(entries) != 1 || len(e.Excerpts) != 1 || e.Excerpts[0].Title != "f, and the same in g and h" ||
		!slices.Equal(e.Accept, []string{"all:helper-changed"}) {
		t.Errorf("got %+v", e)
	}
	// One name for all would also take a change that the entry does not show.
	entries = New(changes, Options{Head: head, Others: []baseline.Change{edit("i", nil)}}).Entries
	if diff := cmp.Diff([]string{"f", "g", "h"}, entries[0].Accept); diff != "" {
		t.Error(diff)
	}
}

func TestOneSentenceSaysTheSameOfSeveralParameters(t *testing.T) {
	head, tools := headWith(1)
	change := baseline.Change{Kind: baseline.NewFlow, Severity: composition.High, Direction: baseline.Widens}
	for _, lead := range []string{`"a" of `, `"b" of `} {
		change.Effects = append(change.Effects, baseline.Effect{
			Kind: change.Kind, Severity: change.Severity, Lead: lead, Names: tools, Rest: " now reaches a path, unchecked.",
		})
	}
	got := New([]baseline.Change{change}, Options{Head: head}).Entries[0].Sentences
	if diff := cmp.Diff([]string{`"a" and "b" of "t00" now reach a path, unchecked.`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheVerdictPointsToWhatChangesState(t *testing.T) {
	head, tools := headWith(1)
	line := baseline.Line{Sign: '+', Text: "x", Calls: []string{"api.updatedAt", "api.rerunJob"}}
	r := New([]baseline.Change{edit("f", tools, line)}, Options{Head: head})
	want := Point{lookAt, "Newly called, and by its name changes something: api.rerunJob."}
	if !slices.Contains(r.Summary, want) || !strings.HasSuffix(r.Verdict, `"Look at".`) {
		t.Errorf("%q, %q", r.Verdict, r.Summary)
	}
}

func TestNewNestedMembersAreNamed(t *testing.T) {
	change := edit("schema", nil,
		baseline.Line{Sign: '-', Text: "  limit: z.number(),", IsCode: true},
		baseline.Line{Sign: '+', Text: "  limit: z.number().max(9),", IsCode: true},
		baseline.Line{Sign: '+', Text: `  "force": {`, IsCode: true},
		baseline.Line{Sign: '+', Text: `    "type": "boolean",`, IsCode: true})
	change.Kind = baseline.SchemaChanged
	if got := nestedMembers([]baseline.Change{change}); got != ` New in it: "force".` {
		t.Errorf("got %q", got)
	}
}

func TestAVerbOrAFunctionIsSaidOnce(t *testing.T) {
	got := baseline.ListAbilities([]string{"read files", "call a", "call b"}) + "; " +
		listObjects([]string{"run", `run with the constant "x"`, `run with the constant "y"`, "write"}, mostNamed)
	if got != `read files, and call a and b; run as it is or with the constant "x" or "y" and write` {
		t.Errorf("got %q", got)
	}
}

func TestAnEditOfSpacingIsNamed(t *testing.T) {
	head, tools := headWith(1)
	change := edit("f", tools,
		baseline.Line{Sign: '-', Text: `a = "b   c"`, Weight: baseline.Decisive},
		baseline.Line{Sign: '+', Text: `a = "b c"`, Weight: baseline.Decisive})
	got := New([]baseline.Change{change}, Options{Head: head}).Entries[0].Excerpts[0].Lines
	if diff := cmp.Diff([]string{`- a = "b c"`, `+ a = "b c"  (only its spacing differs)`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestResourcesAreNotListedAsTools(t *testing.T) {
	head, names := headWith(9)
	head.Actions[0].Kind = inventory.Resource
	got := newWording(head, nil).naming(baseline.Effect{Names: names[:7], Rest: " changed."})
	if got != "6 of the 8 tools (t01, t02, t03, t04, t05 and t06; also t00) changed." {
		t.Errorf("got %q", got)
	}
}

func TestAnEditJustPastTheRoomIsShownWhole(t *testing.T) {
	head, tools := headWith(1)
	line := baseline.Line{Sign: '+', Text: "a = 1", IsCode: true, Weight: baseline.Ordinary}
	change := edit("f", tools, slices.Repeat([]baseline.Line{line}, wholeReview)...)
	if New([]baseline.Change{change}, Options{Head: head}).IsCut {
		t.Error("lines are left out")
	}
}
