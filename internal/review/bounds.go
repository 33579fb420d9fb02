package review

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
)

// constants are what a summary can rule out, each with the kinds that would speak against it.
var constants = []struct {
	phrase string
	kinds  []baseline.Kind
}{
	{"tool added or removed", []baseline.Kind{
		baseline.NewAction, baseline.NewAttachment, baseline.DuplicateName, baseline.ActionRemoved,
	}},
	{"description changed", []baseline.Kind{baseline.DescriptionChanged, baseline.InstructionsChanged}},
	{"capability or host gained", []baseline.Kind{baseline.CapabilityGained, baseline.NewAttachment}},
	{"new dangerous call", []baseline.Kind{baseline.DangerousCall, baseline.CapabilityGained}},
	{"new flow", []baseline.Kind{baseline.NewFlow}},
	{"flow's check lost", []baseline.Kind{baseline.CheckLost}},
	{"approval, middleware or transport changed", []baseline.Kind{
		baseline.ApprovalChanged, baseline.ControlChanged, baseline.SetupChanged,
	}},
}

// unsure are the kinds after which nothing can be ruled out.
var unsure = []baseline.Kind{
	baseline.AnalysisChanged, baseline.SourceChanged, baseline.LockMismatch, baseline.SettingsChanged,
	baseline.GapChanged, baseline.UnresolvedChanged, baseline.OpenPackageChanged,
}

// unchanged says what both sides have in common, so that the reader of a long edit need not look for it, or is "".
func (w *wording) unchanged(changes []baseline.Change) string {
	found := map[baseline.Kind]bool{}
	isOld := func(name string) bool { _, isNew := slices.BinarySearch(w.arrivals, name); return !isNew }
	for _, change := range changes {
		for _, e := range effectsOf(change) {
			found[e.Kind] = found[e.Kind] || len(e.Names) == 0 || slices.ContainsFunc(e.Names, isOld)
		}
	}
	// Code may compute a description that is not known in full.
	isComputed := func(name string) bool {
		return slices.ContainsFunc(w.actions[name], func(a *composition.Action) bool {
			return a.Description == "" || strings.Contains(a.Description, "…")
		})
	}
	for _, change := range changes {
		if slices.ContainsFunc(change.Actions, isComputed) {
			found[baseline.DescriptionChanged] = true
		}
		// Code around the tools may do the work of a control.
		found[baseline.ControlChanged] = found[baseline.ControlChanged] || change.MayRun || len(change.Controls) > 0
	}
	isFound := func(kind baseline.Kind) bool { return found[kind] }
	var phrases []string
	for _, c := range constants {
		if !slices.ContainsFunc(c.kinds, isFound) {
			phrases = append(phrases, "no "+c.phrase)
		}
	}
	switch {
	case phrases == nil || slices.ContainsFunc(unsure, isFound):
		return ""
	case w.arrivals != nil:
		return "Apart from the new tools, Ambit finds " + list(phrases, len(phrases)) + "."
	}
	return "Ambit finds " + list(phrases, len(phrases)) + "."
}

// unwatched names the edited files that the verdict does not cover, and shows the small edits among them whole.
func unwatched(hunks []*baseline.Hunk, showAll bool) (sentence string, shown *Entry) {
	room, shown := 30, &Entry{}
	var names []string
	for _, hunk := range hunks {
		e := &Excerpt{Title: heading(hunk), lines: hunk.Lines, least: baseline.Ordinary}
		if names = append(names, heading(hunk)); len(e.lines) == 0 {
			continue
		}
		// Lines that are mostly masks tell nothing.
		masks := slices.DeleteFunc(slices.Clone(e.lines), func(line baseline.Line) bool {
			return !strings.Contains(line.Text, "[masked]")
		})
		if showAll || len(e.lines) <= room && (len(e.lines) <= mostNamed || 2*len(masks) < len(e.lines)) {
			room -= len(e.lines)
		} else {
			e.least = baseline.Decisive
		}
		if e.write(showAll); e.Lines != nil || len(shown.Excerpts) < mostNamed {
			shown.Excerpts = append(shown.Excerpts, e)
		}
	}
	return "Also edited, and outside this verdict: " + list(names, 2*mostNamed) + ".", shown
}
