package flow

import (
	"encoding/binary"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
)

// shaper replaces the taints of a call's inputs by numbered ones, and spells the shape that is left.
type shaper struct {
	*Analysis
	origins []*origin
	shape   []byte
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
	s.numbers(1, bit(v.null), bit(v.open), bit(v.many), len(v.taints), len(v.lists), len(v.closures), len(v.fields))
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
	for i := range v.taints {
		t := &v.taints[i]
		s.numbers(s.numberOf(&t.origin), bit(t.followed), bit(t.derived))
		s.text(t.before)
	}
}

func (s *shaper) numberOf(o *origin) int {
	for i, known := range s.origins {
		if known.input == o.input && known.owner == o.owner && known.path == o.path &&
			(same(known.checks, o.checks) || slices.EqualFunc(known.checks, o.checks, fact.equal)) {
			return i
		}
	}
	s.origins = append(s.origins, o)
	return len(s.origins) - 1
}

// abstract returns a value that was spelled, as a callee sees it.
func (s *shaper) abstract(v *value) *value {
	if v == absent || v.size <= 1 && len(v.tests) == 0 {
		return v
	}
	copied := v.withParts(s.abstract)
	copied.tests, copied.taints = nil, slices.Clone(v.taints)
	for i := range v.taints {
		copied.taints[i].origin = origin{source: source{input: s.numberOf(&v.taints[i].origin)}}
	}
	return &copied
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
