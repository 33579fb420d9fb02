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

// recursion is the state of the passes that are under way. The start's has depth 0.
type recursion struct {
	depth int
	// active holds the depths at which each function is being read.
	active map[*ir.Node][]int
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
	if s := a.summaries[c]; s != nil && !slices.ContainsFunc(s.ring, a.isActive) {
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

func (a *Analysis) isActive(fn *ir.Node) bool { return len(a.active[fn]) > 0 }

// round reads a function once. Where it calls itself, the summary of the round before stands in for it.
func (a *Analysis) round(c context, inputs []*value) *summary {
	assumed := *cmp.Or(a.earlier[c], &summary{result: null})
	assumed.needed, assumed.restsOn = false, a.depth
	outer := a.active[c.node]
	a.provisional[c], a.active[c.node] = &assumed, append(outer, a.depth)
	a.depth++
	s := a.pass(c.function, inputs)
	a.depth--
	a.grew = a.grew || assumed.needed && s.weight() > assumed.weight()
	a.provisional[c], a.active[c.node], a.unsettled = s, outer, append(a.unsettled, c)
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
