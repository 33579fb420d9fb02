package flow

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

// step is one place that a taint passed.
type step struct {
	at   *ir.Node
	note string
}

// shownSteps is how many steps are shown at each end of a trace.
const shownSteps = 6

// trace is the way that a taint took: one step, or two traces in a row. Few are
// ever shown, so joining two copies nothing. It is never changed.
type trace struct {
	halves [2]*trace
	last   *step
	length int
}

func traceOf(at *ir.Node, note string) *trace { return &trace{last: &step{at, note}, length: 1} }

func (t *trace) then(next *trace) *trace {
	if t == nil || next == nil {
		return cmp.Or(t, next)
	}
	// A call graph can double a path at every level.
	return &trace{[2]*trace{t, next}, next.last, min(t.length+next.length, 1<<28)}
}

// shown returns the steps without the middle of a long way, and how many that leaves out.
func (t *trace) shown() (steps []step, omitted int) {
	steps = t.end(0, shownSteps, nil)
	tail := t.end(1, min(t.length-len(steps), shownSteps), nil)
	slices.Reverse(tail)
	return append(steps, tail...), t.length - len(steps) - len(tail)
}

// end appends steps from the start (0) or the finish (1) inwards, until there are so many.
func (t *trace) end(side, count int, steps []step) []step {
	switch {
	case len(steps) >= count:
		return steps
	case t.length == 1:
		return append(steps, *t.last)
	}
	return t.halves[1-side].end(side, count, t.halves[side].end(side, count, steps))
}
