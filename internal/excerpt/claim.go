package excerpt

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
)

// claim finds the owner of each edit.
func (a *attacher) claim(changes []baseline.Change, head *composition.Assessment) {
	tools := map[string][]int{}
	for _, action := range head.Actions {
		tools[action.File] = append(tools[action.File], action.Line)
	}
	for _, lines := range tools {
		slices.Sort(lines)
	}
	a.claims = map[*baseline.Change][]claim{}
	var all []claim
	for i := range changes {
		for _, span := range changes[i].Spans {
			// What has no known end lasts until the next tool.
			if next, _ := slices.BinarySearch(tools[span.File], span.Line+1); span.EndLine == 0 {
				if span.EndLine = math.MaxInt32; next < len(tools[span.File]) {
					span.EndLine = tools[span.File][next] - 1
				}
			}
			c := claim{&changes[i], span, within(a.edits[span.File], span)}
			all, a.claims[c.change] = append(all, c), append(a.claims[c.change], c)
		}
	}
	slices.SortStableFunc(all, func(x, y claim) int {
		return cmp.Or((x.EndLine-x.Line)-(y.EndLine-y.Line), partOrder(x.Part)-partOrder(y.Part))
	})
	for _, c := range all {
		a.own(c)
	}
	for _, file := range slices.Sorted(maps.Keys(a.edits)) {
		a.claimReplaced(a.edits[file])
	}
	a.claimDropped()
	// Code also changes through an import or a function that is gone, so the rest of a file is the likely cause.
	for i := range changes {
		change := &changes[i]
		if len(change.Spans) > 0 && change.Before == change.After && change.Kind != baseline.NewFinding &&
			!slices.ContainsFunc(a.claims[change], func(c claim) bool { return len(c.edits) > 0 }) {
			a.claimRest(change)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(a.edits)) {
		a.claimBetween(file)
	}
}

// claimBetween gives the other edits of a function to whoever has some, since a part of them would mislead.
func (a *attacher) claimBetween(file string) {
	heirs := map[string]*baseline.Change{}
	for _, e := range a.edits[file] {
		if c := a.owners[e]; c.change != nil && c.Part == "" && e.at != nil && e.at.function != "" {
			heirs[e.at.function] = cmp.Or(heirs[e.at.function], c.change)
		}
	}
	for _, e := range a.edits[file] {
		if e.at != nil && a.owners[e].change == nil && heirs[e.at.function] != nil {
			c := claim{heirs[e.at.function], baseline.Span{File: file}, []*edit{e}}
			a.claims[c.change], a.owners[e] = append(a.claims[c.change], c), c
		}
	}
}

// claimReplaced gives the lines that went to whoever has those in their place, which may start further down.
func (a *attacher) claimReplaced(edits []*edit) {
	var heir claim
	var place *block
	for _, e := range slices.Backward(edits) {
		switch c := a.owners[e]; {
		case c.change != nil && e.came:
			heir, place = c, e.block
		case c.change == nil && !e.came && e.block == place:
			heir.edits = []*edit{e}
			a.claims[heir.change], a.owners[e] = append(a.claims[heir.change], heir), heir
		}
	}
}

var identifier = regexp.MustCompile(`\w+`)

// claimDropped gives the edits of a function to whoever stopped naming it, since it may have been a check.
func (a *attacher) claimDropped() {
	files, callers := slices.Sorted(maps.Keys(a.edits)), map[string]*baseline.Change{}
	for _, file := range files {
		for _, e := range a.edits[file] {
			if change := a.owners[e].change; !e.came && !e.isText && change != nil && !isArrival(change) {
				for _, name := range identifier.FindAllString(e.text, -1) {
					callers[name] = cmp.Or(callers[name], change)
				}
			}
		}
	}
	for _, file := range files {
		for _, e := range a.edits[file] {
			if change := callers[lastName(e.function)]; change != nil && (e.at == nil || a.owners[e].change == nil) {
				c := claim{change, baseline.Span{File: file}, []*edit{e}}
				a.claims[change], a.owners[e] = append(a.claims[change], c), c
			}
		}
	}
}

// claimRest gives a change what nothing else claims of its own file, or else of one that it no longer reaches.
func (a *attacher) claimRest(change *baseline.Change) {
	for _, file := range append([]string{change.Spans[0].File}, change.Left...) {
		rest := slices.DeleteFunc(slices.Clone(a.edits[file]), func(e *edit) bool { return a.owners[e].change != nil })
		if len(rest) > 0 {
			a.claims[change] = []claim{{change, baseline.Span{File: file}, rest}}
			a.own(a.claims[change][0])
			return
		}
	}
}

// partOrder lets a handler have the lines that it shares with the rest of its tool.
func partOrder(part string) int { return -slices.Index([]string{"registration", "handler"}, part) }

func (a *attacher) own(c claim) {
	for _, e := range c.edits {
		if a.owners[e].change == nil {
			a.owners[e] = c
		}
	}
}

func within(edits []*edit, span baseline.Span) []*edit {
	position := func(e *edit, number int) int {
		if e.at == nil {
			return 1
		}
		return e.at.number - number
	}
	from, _ := slices.BinarySearchFunc(edits, span.Line, position)
	to, _ := slices.BinarySearchFunc(edits, span.EndLine+1, position)
	edits = edits[from:max(from, to)]
	// A word narrows it down to the first edit that took that word away, if one did.
	first := slices.IndexFunc(edits, func(e *edit) bool { return !e.came && strings.Contains(e.text, span.Word) })
	if span.Word == "" || first < 0 {
		return edits
	}
	last := first
	for last < len(edits) && edits[last].block == edits[first].block {
		last++
	}
	return edits[first:last]
}
