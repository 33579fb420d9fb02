package eval

import (
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

// maxChoices bounds how many callers deep a context is followed.
const maxChoices = 14

// Context is one way in which a node comes to run.
type Context struct {
	Frame *Frame
	// Via are the calls that lead to it, innermost first, and the places that
	// decide whether its loops see the element.
	Via []*ir.Node
}

// Attempt is a context that may yet be replaced by better ones.
type Attempt struct {
	Frame      *Frame
	assumption *assumption
}

// Improvable reports whether a value depends on a scope that can still be bound.
func (a Attempt) Improvable(v *Value) bool {
	return a.assumption != nil && len(a.assumption.choices) < maxChoices && a.assumption.firstOpen([]*Value{v}) != nil
}

// choice binds one open scope: a function to a call, a loop or callback to an
// element, a class to a subclass and then to one of its constructions.
type choice struct {
	scope   *ir.Node
	call    *ir.Node
	class   *Value
	element int
	// spent marks a scope that could not be bound.
	spent bool
}

// Solve finds the contexts in which n runs, as far as they matter. It starts
// from base with every other scope open, and asks want for the values that
// should be known there. While one of them depends on an open scope, it tries
// each way to bind that scope. Then it calls done.
func (e *Evaluator) Solve(n *ir.Node, base *Frame, want func(Attempt) []*Value, done func(Context)) {
	if scope := scopeOf(n); !e.deep || scope == nil || base.find(scope) != nil {
		done(Context{Frame: e.FrameAt(n, base)})
		return
	}
	s := solver{e: e, node: n, base: base, want: want, done: done, visited: map[visit]bool{}}
	s.try(nil)
}

type solver struct {
	e       *Evaluator
	node    *ir.Node
	base    *Frame
	want    func(Attempt) []*Value
	done    func(Context)
	visited map[visit]bool
}

type visit struct {
	frame, last *Frame
	choices     int
	latest      choice
}

// try reports whether the choices can hold together.
func (s *solver) try(choices []choice) bool {
	assumed := &assumption{e: s.e, base: s.base, choices: choices, bound: make([]binding, 0, 2*len(choices)+2)}
	frame := assumed.frameOf(scopeOf(s.node))
	if s.e.steps--; assumed.dead {
		return false
	}
	if len(choices) > 0 {
		latest := choices[len(choices)-1]
		last, _ := assumed.frameFor(latest.scope)
		key := visit{frame: frame, last: last, choices: len(choices), latest: latest}
		if s.visited[key] {
			return true
		}
		s.visited[key] = true
	}
	open := assumed.firstOpen(assumed.wanted)
	if open == nil {
		open = assumed.firstOpen(s.want(Attempt{frame, assumed}))
	}
	if open == nil || len(choices) >= maxChoices || s.e.Exhausted() {
		s.done(assumed.context(frame))
		return true
	}
	open, options := assumed.options(assumed.innermost(open))
	kept := slices.DeleteFunc(slices.Clone(choices), func(c choice) bool {
		// A call can change what loops run over, and which object a method runs in.
		binds := open.Scope.Kind != ir.Loop && len(options) > 0 && options[0].element == 0 && !c.spent
		return c.scope == open.Scope ||
			binds && (c.element > 0 || c.class != nil && open.Scope.Kind == ir.Function && open.Parent.find(c.scope) != nil)
	})
	held := false
	for _, option := range options {
		if s.e.Exhausted() {
			// The context as it stands covers the options that are left.
			s.done(assumed.context(frame))
			return true
		}
		held = s.try(slices.Concat(kept, []choice{option})) || held
	}
	if !held && (open.Scope.Kind != ir.Loop || len(options) > 0) {
		last := assumed.chosen(open.Scope)
		last.scope, last.spent = open.Scope, true
		return s.try(append(slices.Clip(choices), last))
	}
	if !held {
		// A loop over nothing may be over something that was filled unseen.
		return s.try(append(slices.Clip(choices), choice{scope: open.Scope, spent: true}))
	}
	return true
}
