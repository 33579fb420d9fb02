package flow

import (
	"cmp"
	"math"
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

const (
	// maxRounds bounds the passes over a recursion.
	maxRounds = 3
	// settled is what a summary rests on that holds for every caller.
	settled = math.MaxInt
)

// detail says how much of their inputs the calls below a pass keep. Each level
// has a stack of its own, so a summary does not depend on how its level was entered.
type detail uint8

const (
	full detail = iota
	// recursive is below a function's call of itself.
	recursive
	// late is after a start has taken many steps.
	late
	details
)

// coarsened widens the inputs of a recursion or of a late call, which could make shapes without end.
func (r *run) coarsened(fn *ir.Node, inputs []*value) (detail, []*value) {
	next, levels := r.detail, 2
	switch {
	case r.steps > r.allowance()/10:
		if next = late; r.detail != late {
			// Another start may come here earlier, and see more.
			r.restsOn = 0
		}
	case r.detail == late:
		// A dispatcher has given a tool steps of its own.
		next = full
	case r.detail == recursive:
		levels = 1
	}
	active := r.active[next][fn]
	if len(active) > 0 {
		r.restsOn, next = min(r.restsOn, active[0]), max(next, recursive)
	} else if next != late {
		return next, inputs
	}
	return next, mapped(inputs, func(input *value) *value { return widened(input.pruned(max(0, levels-len(active)))) })
}

// recursion is the state of the passes that are under way. The start's has depth 0.
type recursion struct {
	depth int
	// active holds the depths at which each function is being read.
	active [details]map[*ir.Node][]int
	// provisional are the summaries of this round that rest on an unfinished pass, and earlier those of the last.
	provisional, earlier map[context]*summary
	// unsettled lists the provisional ones in the order in which they were made.
	unsettled []context
	// grew is true where a summary came out larger than a recursion assumed.
	grew bool
}

// summarise returns the summary of a function. Where it is the entrance to a recursion,
// it is read again while that finds more than was assumed of it.
func (a *Analysis) summarise(c context, inputs func() []*value) *summary {
	if s := a.provisional[c]; s != nil {
		s.needed = true
		return s
	}
	// What a recursion gives depends on where it was entered.
	isActive := func(fn *ir.Node) bool { return len(a.active[c.detail][fn]) > 0 }
	if s := a.summaries[c]; s != nil && !slices.ContainsFunc(s.ring, isActive) {
		return s
	}
	if a.steps > a.allowance() {
		a.stopped = true
		return &summary{result: unknown}
	}
	first, grew := len(a.unsettled), a.grew
	var ring []context
	for round := 1; ; round++ {
		a.grew = false
		s := a.round(c, inputs())
		if s.restsOn < a.depth {
			a.grew = a.grew || grew
			return s
		}
		for _, inner := range a.unsettled[first:] {
			a.earlier[inner] = a.provisional[inner]
			delete(a.provisional, inner)
		}
		ring, a.unsettled = append(ring, a.unsettled[first:]...), a.unsettled[:first]
		if !a.grew || round == maxRounds || a.stopped {
			a.grew = grew
			return a.settle(c, s, ring)
		}
	}
}

// round reads a function once. Where it calls itself, the summary of the round before stands in for it.
func (a *Analysis) round(c context, inputs []*value) *summary {
	assumed := *cmp.Or(a.earlier[c], &summary{result: null})
	assumed.needed, assumed.restsOn = false, a.depth
	outer := a.active[c.detail][c.node]
	a.provisional[c], a.active[c.detail][c.node] = &assumed, append(outer, a.depth)
	a.depth++
	s := a.pass(c, inputs)
	a.depth--
	a.grew = a.grew || assumed.needed && s.weight() > assumed.weight()
	a.provisional[c], a.active[c.detail][c.node], a.unsettled = s, outer, append(a.unsettled, c)
	return s
}

// settle keeps a summary for every later caller, and forgets those that rested on it.
func (a *Analysis) settle(c context, s *summary, ring []context) *summary {
	for _, inner := range ring {
		if delete(a.earlier, inner); inner.node != c.node && !slices.Contains(s.ring, inner.node) {
			s.ring = append(s.ring, inner.node)
		}
	}
	s.restsOn, a.summaries[c] = settled, s
	return s
}
