package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

const (
	// maxMembers bounds the members that are followed into an input.
	maxMembers = 6
	// maxPositions bounds the places that one input is kept at in one text.
	maxPositions = 3
	// maxTaints bounds the inputs in one text, which recursion over a tree could grow without end.
	maxTaints = 64
	// separator stands before each name in a path.
	separator = "\x01"
)

// source is a part of one input of the function that is being summarised.
type source struct {
	input int
	// path is the chain of members that leads to it.
	path string
}

// within reports whether s is other or a part of it.
func (s source) within(other source) bool {
	return s.input == other.input && strings.HasPrefix(s.path, other.path) &&
		(len(s.path) == len(other.path) || s.path[len(other.path)] == separator[0])
}

func (s source) extended(path string) source {
	if path != "" && strings.Count(s.path, separator)+strings.Count(path, separator) <= maxMembers {
		s.path += path
	}
	return s
}

// origin says where a taint comes from and what it has passed.
type origin struct {
	source
	// owner is the code of the one tool that it went through, or nil in code that all share.
	owner *ir.Node
	// checks are facts about the source or its parts.
	checks []fact
	trace  *trace
}

// position says where a taint stands in a text.
type position struct {
	// before is the text in front of it, and followed is true where more comes after it.
	before   string
	followed bool
	// derived is true once it is no longer the input itself, whose members can be read.
	derived bool
}

// taint is the presence of an input in a value.
type taint struct {
	origin
	position
}

func (t taint) member(name string) taint {
	// A walk over a tree would make a path of every order of its members.
	if !t.derived && !strings.Contains(t.path+separator, separator+name+separator) {
		t.source = t.extended(separator + name)
		t.checks = factsWithin(t.checks, t.source)
	}
	return t
}

// through returns the origin of what a callee made of o, as its summary says.
func (o origin) through(inner origin) origin {
	input := o.source
	o.source, o.owner, o.trace = o.extended(inner.path), cmp.Or(inner.owner, o.owner), o.trace.then(inner.trace)
	o.checks = factsWithin(o.checks, o.source)
	o.checks = slices.Clip(o.checks)
	for i, f := range inner.checks {
		if f.source = input.extended(f.path); o.lacks(&f) {
			o.checks = append(slices.Grow(o.checks, len(inner.checks)-i), f)
		}
	}
	return o
}

// merged joins two ways from one source. One that only has fewer checks is the way to
// show. Where each has a check of its own, as with an escape for each platform, both count.
func (o origin) merged(other origin) origin {
	switch {
	case covers(other.checks, o.checks):
		return o
	case covers(o.checks, other.checks):
		return other
	}
	// A test that one way passes and the other fails only tells them apart.
	opposed := func(f fact) bool {
		return slices.ContainsFunc(other.checks, func(g fact) bool { return f.about(g) && !f.equal(g) })
	}
	if at := slices.IndexFunc(o.checks, opposed); at >= 0 {
		test := o.checks[at]
		o.checks = slices.DeleteFunc(slices.Clone(o.checks), test.about)
		other.checks = slices.DeleteFunc(slices.Clone(other.checks), test.about)
		return o.merged(other)
	}
	o.checks = joinFacts(o.checks, other.checks)
	return o
}

// placeOf returns the index of the taint that another is merged with, or -1.
func placeOf(taints []taint, t *taint) int {
	positions := 0
	for i := range taints {
		known := &taints[i]
		if known.input != t.input || known.owner != t.owner || known.path != t.path {
			continue
		}
		if positions++; known.position == t.position || positions == maxPositions {
			return i
		}
	}
	return -1
}

// addTaint adds to a list that the caller owns.
func addTaint(taints []taint, t taint) []taint {
	if at := placeOf(taints, &t); at >= 0 {
		taints[at].origin = taints[at].merged(t.origin)
	} else if len(taints) < maxTaints {
		return append(taints, t)
	}
	return taints
}

// joinTaints returns a itself if b adds nothing, as is usual.
func joinTaints(a, b []taint) []taint {
	if len(a) == 0 {
		return b
	}
	if same(a, b) {
		return a
	}
	for i := range b {
		at := placeOf(a, &b[i])
		if at < 0 && len(a) >= maxTaints || at >= 0 && covers(b[i].checks, a[at].checks) {
			continue
		}
		room := len(b) - i
		a = append(make([]taint, 0, min(len(a)+room, max(len(a), maxTaints))), a...)
		for _, t := range b[i:] {
			a = addTaint(a, t)
		}
		break
	}
	return a
}

// same reports whether two lists are one.
func same[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
