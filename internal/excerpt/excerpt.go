// Package excerpt finds the lines behind each change, and weighs them for a reviewer.
// It decides only what is shown: no change depends on it.
package excerpt

import (
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// Trees are a repository before and after an edit. Prefix leads from its root to the scanned folder.
type Trees struct {
	Before, After fs.FS
	Prefix        string
}

// Attach gives each change its lines, and moves it to one that the pull request wrote: GitHub shows an alert on
// no other. head is the scan after the edit.
func Attach(changes []baseline.Change, head *composition.Assessment, trees Trees) {
	if len(changes) == 0 {
		return
	}
	files, isSettings := map[string]bool{}, map[string]bool{}
	for i, change := range changes {
		if len(change.Spans) == 0 && isWholeFile(change) {
			changes[i].Spans = []baseline.Span{{File: change.File, Line: 1, EndLine: math.MaxInt32}}
		}
		for _, span := range changes[i].Spans {
			files[span.File] = true
			isSettings[span.File] = isSettings[span.File] || isWholeFile(change)
		}
	}
	if i := slices.IndexFunc(changes, func(c baseline.Change) bool { return c.Left != nil }); i >= 0 {
		for _, file := range changes[i].Left {
			files[file] = true
		}
	}
	var was, is []*source
	unread := map[string]bool{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		inTree := path.Join(trees.Prefix, file)
		before, after := textOf(trees.Before, inTree), textOf(trees.After, inTree)
		if unread[file] = after == ""; before != after {
			was, is = append(was, read(file, before)), append(is, read(file, after))
			if isSettings[file] {
				was[len(was)-1].hideValues()
				is[len(is)-1].hideValues()
			}
		}
	}
	a := &attacher{edits: compare(was, is), owners: map[*edit]claim{}, hunks: map[hunkKey]*hunk{}, unread: unread}
	a.claim(changes, head)
	a.gather()
	scale := newScale(head, was, a.edits)
	for _, h := range a.order {
		scale.weigh(h)
	}
	markMoves(a.order)
	for i := range changes {
		a.show(&changes[i])
	}
	for _, h := range a.order {
		h.markSwaps()
		h.fill()
	}
}

// isWholeFile spots a change in a file that is not followed as code: an agent's settings or script, or a gap.
func isWholeFile(change baseline.Change) bool {
	return (change.Kind == baseline.AgentConfigChanged || change.Kind == baseline.GapChanged) && change.File != ""
}

// claim is a change's span, with the edits in it.
type claim struct {
	change *baseline.Change
	baseline.Span
	edits []*edit
}

type hunkKey struct {
	file, name, note string
	ofNewTool        bool
	// direction keeps apart the edits of a top level, which may have nothing to do with each other.
	direction baseline.Direction
}

type attacher struct {
	unread map[string]bool
	edits  map[string][]*edit
	claims map[*baseline.Change][]claim
	// owners gives each edit the narrowest claim on it, so that it is shown once.
	owners map[*edit]claim
	hunks  map[hunkKey]*hunk
	order  []*hunk
	hunkOf map[*edit]*weighed
}

// gather puts each edit that a change owns into the hunk of its function, or of its part of a tool.
func (a *attacher) gather() {
	a.hunkOf = map[*edit]*weighed{}
	for _, file := range slices.Sorted(maps.Keys(a.edits)) {
		for _, e := range a.edits[file] {
			c := a.owners[e]
			if c.change == nil {
				continue
			}
			key := hunkKey{file: file, ofNewTool: isArrival(c.change)}
			if key.name, key.note = nameOf(e, c); key.name == "" {
				key.direction = c.change.Direction
			}
			if a.hunks[key] == nil {
				a.hunks[key] = &hunk{Hunk: &baseline.Hunk{Name: key.name, Note: key.note, OfNewTool: key.ofNewTool}}
				a.hunks[key].File, a.order = file, append(a.order, a.hunks[key])
			}
			h := a.hunks[key]
			a.hunkOf[e] = &weighed{edit: e, claim: c, hunk: h}
			h.edits = append(h.edits, a.hunkOf[e])
		}
	}
}

func nameOf(e *edit, c claim) (name, note string) {
	switch {
	case c.Part != "" && isArrival(c.change):
		return c.Name, "handler"
	case c.Part != "":
		return c.Name, c.Part
	case e.at == nil:
		return e.function, "removed"
	case e.block.former != "":
		return e.at.function, "was " + e.block.former
	case e.block.isFresh:
		return e.at.function, "new"
	case e.at.function == "" && c.EndLine-c.Line > short && c.Name != c.File && !strings.HasSuffix(c.File, "/"+c.Name):
		return c.Name, ""
	}
	return e.at.function, ""
}

func isArrival(change *baseline.Change) bool {
	return change.Kind == baseline.NewAction || change.Kind == baseline.DuplicateName
}

// show gives a change the hunks in which it has lines. One whose lines all belong to narrower changes shares theirs.
func (a *attacher) show(change *baseline.Change) {
	var own, shared []*weighed
	seen := map[*edit]bool{}
	for _, c := range a.claims[change] {
		for _, e := range c.edits {
			if w := a.hunkOf[e]; !seen[e] && w.claim.change == change {
				own = append(own, w)
			} else if !seen[e] {
				shared = append(shared, w)
			}
			seen[e] = true
		}
	}
	visible := func(list []*weighed) []*weighed {
		return slices.DeleteFunc(slices.Clone(list), func(w *weighed) bool { return w.Weight == baseline.Harmless })
	}
	if change.Kind == baseline.SchemaChanged && change.Before == change.After {
		// A docstring describes parameters, so its edit may be the cause.
		for _, w := range slices.Concat(own, shared) {
			if w.isDoc && !w.hunk.OfNewTool {
				w.Weight = baseline.Telling
			}
		}
	}
	isSuspect := change.Kind == baseline.OpenPackageChanged
	shown, hasValues := visible(own), change.Before != change.After && !isSuspect
	if len(shown) == 0 && (!hasValues || change.Kind == baseline.ControlChanged || change.Kind == baseline.SetupChanged) {
		if shown = visible(shared); len(shown) > 0 {
			first := shown[0].hunk
			shown = slices.DeleteFunc(shown, func(w *weighed) bool { return w.hunk != first })
		} else if len(own) == 0 && len(shared) > 0 && (change.Direction != baseline.Widens || isSuspect) &&
			!slices.ContainsFunc(shared, func(w *weighed) bool { return !w.hunk.OfNewTool }) {
			change.Echo = true
		} else if !hasValues {
			// Something made the change, so what looked harmless is all that there is to show.
			shown = own
			for _, w := range shown {
				w.Weight = baseline.Ordinary
			}
		}
	}
	for _, w := range shown {
		if change.Lines = append(change.Lines, string(w.Sign)+w.text); !slices.Contains(change.Hunks, w.hunk.Hunk) {
			change.Hunks = append(change.Hunks, w.hunk.Hunk)
		}
	}
	change.Untouched = len(change.Spans) > 0 && len(own)+len(shared) == 0 && a.compared(change)
	anchor(change, slices.Concat(shown, own, shared))
}

// compared reports whether all the files of a change could be read as text.
func (a *attacher) compared(change *baseline.Change) bool {
	return !slices.ContainsFunc(change.Spans, func(span baseline.Span) bool { return a.unread[span.File] })
}

// anchor moves a change to the first of some lines that was written, unless it stands on one already.
func anchor(change *baseline.Change, edits []*weighed) {
	place := func(w *weighed) inventory.Location { return inventory.Location{File: w.at.file, Line: w.at.number} }
	here := inventory.Location{File: change.File, Line: change.Line}
	if slices.ContainsFunc(edits, func(w *weighed) bool { return w.came && place(w) == here }) {
		return
	}
	i := slices.IndexFunc(edits, func(w *weighed) bool { return w.came })
	if i < 0 {
		i = slices.IndexFunc(edits, func(w *weighed) bool { return w.at != nil })
	}
	if i >= 0 {
		change.Location = place(edits[i])
	}
}
