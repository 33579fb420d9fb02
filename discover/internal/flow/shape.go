package flow

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
)

// shaper replaces the taints of a call's inputs by numbered ones, and spells the shape that is left.
// Origins that stand in all the same places get one number, since a callee cannot tell them apart.
type shaper struct {
	*Analysis
	origins []*origin
	// places names where each origin stands, and inputs the places that have a number.
	places, inputs []int
	lastPlace      int
	shape          []byte
}

// newShaper spells the inputs of one call.
func (a *Analysis) newShaper(inputs []*value) *shaper {
	s := &shaper{Analysis: a, shape: make([]byte, 0, 256)}
	for _, input := range inputs {
		s.place(input)
	}
	for _, input := range inputs {
		s.spell(input)
	}
	return s
}

// place tells apart the origins that a value holds from those that it lacks, or holds elsewhere.
func (s *shaper) place(v *value) {
	if !v.tainted {
		return
	}
	v.eachPart(s.place)
	type move struct {
		from int
		to   position
	}
	var moves []move
	for i := range v.taints {
		at := s.indexOf(&v.taints[i].origin)
		m := move{s.places[at], v.taints[i].position}
		if !slices.Contains(moves, m) {
			moves = append(moves, m)
		}
		s.places[at] = s.lastPlace + 1 + slices.Index(moves, m)
	}
	s.lastPlace += len(moves)
}

func (s *shaper) text(text string) {
	s.shape = append(binary.AppendUvarint(s.shape, uint64(len(text))), text...)
}

func (s *shaper) numbers(numbers ...int) {
	for _, number := range numbers {
		s.shape = binary.AppendUvarint(s.shape, uint64(number))
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// identity numbers the functions and references that shapes name.
func (s *shaper) identity(key reference) int {
	if s.identities[key] == 0 {
		s.identities[key] = len(s.identities) + 1
	}
	return s.identities[key]
}

type reference struct {
	function
	kind eval.Kind
	name string
}

func referenceOf(v *eval.Value) reference {
	switch {
	case v == nil:
		return reference{}
	case v.Kind == eval.Instance:
		return reference{function: function{node: v.Of.Node}, kind: v.Kind}
	case v.Kind == eval.External:
		return reference{kind: v.Kind, name: qualified(v)}
	}
	return reference{function: function{v.Node, v.Frame}, kind: v.Kind}
}

// spell adds the shape of a value.
func (s *shaper) spell(v *value) {
	if v == absent {
		s.numbers(0)
		return
	}
	s.numbers(1, bit(v.null), bit(v.open), bit(v.many), len(v.lists), len(v.closures), len(v.fields))
	s.numbers(s.identity(referenceOf(v.ref)))
	s.text(v.text)
	s.text(v.label)
	for _, list := range v.lists {
		s.numbers(len(list))
	}
	for _, f := range v.fields {
		s.text(f.name)
	}
	for _, c := range v.closures {
		s.numbers(s.identity(reference{function: c.function}))
	}
	v.eachPart(s.spell)
	for _, t := range s.numbered(v.taints, make([]taint, 0, 4)) {
		s.numbers(1+t.input, bit(t.followed), bit(t.derived))
		s.text(t.before)
	}
	s.numbers(0)
}

// numbered appends the taints as a callee sees them.
func (s *shaper) numbered(taints, seen []taint) []taint {
	for i := range taints {
		place := s.places[s.indexOf(&taints[i].origin)]
		if !slices.Contains(s.inputs, place) {
			s.inputs = append(s.inputs, place)
		}
		t := taint{origin{source: source{input: slices.Index(s.inputs, place)}}, taints[i].position}
		isSame := func(known taint) bool { return known.input == t.input && known.position == t.position }
		if !slices.ContainsFunc(seen, isSame) {
			seen = append(seen, t)
		}
	}
	return seen
}

// behind yields the index of each origin that a number stands for.
func (s *shaper) behind(input int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, place := range s.places {
			if place == s.inputs[input] && !yield(i) {
				return
			}
		}
	}
}

func (s *shaper) indexOf(o *origin) int {
	for i, known := range s.origins {
		if known.input == o.input && known.owner == o.owner && known.path == o.path &&
			(same(known.checks, o.checks) || slices.EqualFunc(known.checks, o.checks, fact.equal)) {
			return i
		}
	}
	s.origins, s.places = append(s.origins, o), append(s.places, 0)
	return len(s.origins) - 1
}

// abstract returns a value that was spelled, as a callee sees it.
func (s *shaper) abstract(v *value) *value {
	if v == absent || v.size <= 1 && len(v.tests) == 0 {
		return v
	}
	copied := v.withParts(s.abstract)
	copied.tests, copied.taints = nil, s.numbered(v.taints, nil)
	return copied.done()
}

// widened keeps of a value only what takes few forms: its inputs, and whether text stands before them.
func widened(v *value) *value {
	if !v.tainted && len(v.closures) == 0 {
		return unknown
	}
	wide := v.withParts(widened)
	wide.fields = slices.DeleteFunc(wide.fields, func(f field) bool { return f.value == unknown })
	wide.text, wide.open, wide.label, wide.lists, wide.taints = hole, true, "", nil, nil
	for _, t := range v.pruned(0).taints {
		if t.before != "" {
			t.before = hole
		}
		wide.taints = addTaint(wide.taints, t)
	}
	switch {
	case len(v.lists) == 0:
		return wide.done()
	case v.at(0).tainted:
		return listOf(wide.done())
	}
	// What follows a fixed first word is not a program's name.
	return listOf(unknown, wide.done())
}
