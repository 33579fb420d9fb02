package eval

import (
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

// maxRecursion is how often a function may be among its own callers.
const maxRecursion = 2

// shallowCallers is how many calls deep the shallow evaluator tells a function's callers apart. Below
// that, all share one result, in which a parameter is unknown and so is watched more widely.
const shallowCallers = 4

// result joins what one call of a function returns.
func (e *Evaluator) result(f *Frame) *Value {
	fn := f.Scope
	declared := fn.Kid(ir.ResultAt)
	if !e.deep && declared != nil {
		// The written type is cheaper than the body, unless it is an interface that the body makes concrete.
		typed := e.Typed(declared, f, nil)
		if typed.Kind == External || typed.Kind == Instance && !typed.Of.Node.Has(ir.Abstract) {
			return typed
		}
	}
	if !e.deep && f.callers() > shallowCallers {
		f = e.Open(fn, f.Parent)
	}
	if f.recursion() >= maxRecursion || fn.Kid(ir.BodyAt) == nil {
		return e.Typed(declared, f, f.Parent.Object().awaitsOrNil())
	}
	return remember(e, e.results, f, fn, func() *Value {
		v := e.orTyped(e.returns(f), declared, f)
		if namesRecord(fn.Text) && fn.Var == nil && len(Parameters(fn)) == 0 {
			return v.enteredAt(fn.Kid(ir.BodyAt))
		}
		return v
	})
}

func (v *Value) awaitsOrNil() *Frame {
	if v == nil {
		return nil
	}
	return v.Awaits
}

func (e *Evaluator) returns(f *Frame) *Value {
	var values []*Value
	var yielded []*Item
	done := false
	f.Scope.Kid(ir.BodyAt).Walk(func(n *ir.Node) bool {
		if done || n.Kind != ir.Return {
			return !done && n.Kind != ir.Function && n.Kind != ir.Class
		}
		if n.Has(ir.Yields) {
			yielded = append(yielded, e.produced(n, f, List)...)
			return false
		}
		if e.reaches(n, nil, f, &Value{Kind: List}) == never {
			return false
		}
		value := Join(e.eachTurn(n.Kid(0), f)...)
		if n.Kid(0) == nil && n.File.Language.MultipleResults {
			// The result is a named variable.
			value = unknown(n, f)
		}
		reach := e.reaches(n, nil, f, value)
		if reach != never {
			values = append(values, value)
		}
		done = reach == always
		return true
	})
	if yielded != nil && slices.ContainsFunc(f.Scope.Decorators(), func(d *ir.Node) bool {
		return standard().ContextManagers[d.Kid(0).Text]
	}) {
		return e.anyOf(yielded)
	}
	if yielded != nil {
		return &Value{Kind: List, Node: f.Scope, Frame: f, items: yielded}
	}
	if values == nil {
		return unknown(f.Scope, f, &Value{Awaits: f.Parent.Object().awaitsOrNil()})
	}
	return Join(values...)
}

// eachTurn evaluates an expression in every turn of the loops between it and f.
func (e *Evaluator) eachTurn(n *ir.Node, f *Frame) []*Value {
	if n == nil || scopeOf(n) == f.Scope {
		return []*Value{e.Eval(n, f)}
	}
	var values []*Value
	e.turnsOf(n, f, func(turn *Frame) { values = append(values, e.Eval(n, turn)) })
	return values
}

// turnsOf visits the frame of n for every turn of the loops between it and f.
func (e *Evaluator) turnsOf(n *ir.Node, f *Frame, visit func(*Frame)) {
	loop := scopeOf(n)
	if !e.deep || !loop.Is(ir.Loop) || f.find(loop) != nil {
		visit(e.FrameAt(n, f))
		return
	}
	e.turnsOf(loop, f, func(outer *Frame) {
		for _, item := range e.loopItems(loop, outer) {
			if e.steps--; e.Exhausted() {
				return
			}
			visit(e.intern(Frame{Scope: loop, Parent: outer, Item: item}))
		}
	})
}
