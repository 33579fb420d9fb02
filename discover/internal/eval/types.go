package eval

import (
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

// TypeName returns the unqualified name of a written type.
func TypeName(n *ir.Node) string {
	for n.Is(ir.Wrap) || n.Is(ir.Index) {
		n = n.Kid(0)
	}
	if n.Is(ir.Name) || n.Is(ir.Member) || n.Is(ir.String) {
		return n.Text
	}
	return ""
}

// Typed returns a value that is known only by its written type.
func (e *Evaluator) Typed(n *ir.Node, f *Frame, awaits *Frame) *Value {
	return e.typed(n, f, awaits, 0)
}

func (e *Evaluator) typed(n *ir.Node, f *Frame, awaits *Frame, depth int) *Value {
	vague := &Value{Node: n, Frame: f, Awaits: awaits}
	if n == nil || depth > 8 || !e.enter() {
		return vague
	}
	defer e.leave()
	inner := func(n *ir.Node) *Value { return e.typed(n, f, awaits, depth+1) }
	name := TypeName(n)
	switch {
	case n.Kind == ir.Null:
		return nothing
	case n.Kind == ir.Wrap:
		return inner(n.Kid(0))
	case n.Kind == ir.Operator && n.Text == "typeof":
		return e.Eval(n.Kid(0), f)
	case n.Kind == ir.Operator && (n.Text == "|" || n.Text == "&"), n.Kind == ir.Index && name == "Union":
		var options []*Value
		for _, kid := range n.Kids[len(n.Kids)-min(2, len(n.Kids)):] {
			options = append(options, inner(kid))
		}
		return Join(options...)
	case n.Kind == ir.List && n.File.Language.MultipleResults:
		v := &Value{Kind: List, Node: n, Frame: f}
		for _, kid := range n.Kids {
			v.items = append(v.items, itemOf(inner(kid)))
		}
		return v
	case n.Kind == ir.Map:
		v := &Value{Kind: Map, Node: n, Frame: f, Awaits: awaits, items: []*Item{restOf(vague)}}
		for _, pair := range n.Kids {
			if pair.Kind == ir.Pair {
				v.items = append(v.items, &Item{Key: text(pair.Kid(0).Text), Node: pair, value: inner(pair.Kid(1))})
			}
		}
		return v
	case n.Kind == ir.Index && name == "ReturnType":
		return remember(e, e.memoryOf(f).bindings, n, n, func() *Value { return e.Invoke(inner(n.Kid(1)), UnknownArguments) })
	case n.Kind == ir.Index && standard().TransparentTypes[name]:
		return inner(n.Kid(1))
	case n.Kind == ir.Index && standard().ListTypes[name]:
		return &Value{Kind: List, Node: n, Frame: f, Awaits: awaits, items: []*Item{restOf(inner(n.Kid(1)))}}
	case n.Kind == ir.Index && standard().MapTypes[name]:
		entry := restOf(inner(n.Kids[len(n.Kids)-1]))
		entry.Key = vague
		return &Value{Kind: Map, Node: n, Frame: f, Awaits: awaits, items: []*Item{entry}}
	case name == "" || standard().VagueTypes[name] || standard().ListTypes[name] || standard().MapTypes[name]:
		return vague
	case n.Kind == ir.Index:
		return inner(n.Kid(0))
	}
	return each(e.namedType(n, f), func(class *Value) *Value {
		switch {
		case class.Kind == Class && !e.deep:
			return e.someObject(class)
		case class.Kind == Class:
			return &Value{Kind: Instance, Of: class, Node: n, Frame: f, Awaits: awaits}
		case class.Kind == External && class.Name() == "TypeVar":
		case class.Kind == External && class.Step != StepTyped:
			return &Value{Kind: External, Step: StepTyped, Of: class, Node: n, Frame: f, Awaits: awaits}
		case class.Kind == Instance || class.Kind == External || class.Kind == List || class.Kind == Map:
			// An alias, which was evaluated as a value of its type.
			return e.awaiting(class, awaits)
		}
		return vague
	})
}

// someObject is the one value that stands for every object known only by its class. With one for
// each place that writes the type, two classes that copy each other's fields would never meet a cycle.
func (e *Evaluator) someObject(class *Value) *Value { return e.Open(class.Node, class.Frame).This }

// awaiting returns a typed value that a frame could tell more about.
func (e *Evaluator) awaiting(typed *Value, f *Frame) *Value {
	if !e.deep && typed.Kind == Instance {
		return typed
	}
	copied := *typed
	copied.Awaits = f
	return &copied
}

// namedType evaluates a type's name, which Python may write in quotes.
func (e *Evaluator) namedType(n *ir.Node, f *Frame) *Value {
	if n.Kind != ir.String {
		return e.Eval(n, f)
	}
	name, _, _ := strings.Cut(n.Text, " ")
	if v := n.File.Globals[name]; v != nil && n.File.Language.AssignmentDeclares {
		return e.variable(v, nil, nil)
	}
	return unknown(n, f)
}

// orTyped lets a written type stand in for what is unknown about a value.
func (e *Evaluator) orTyped(v *Value, written *ir.Node, f *Frame) *Value {
	if written == nil || !v.Is(Unknown) && (e.deep || !v.Is(External) && !v.Absent()) {
		return v
	}
	typed := e.Typed(written, f, v.awaited())
	if typed.Is(Unknown) || v.Is(External) && !typed.Is(Instance) && !typed.Is(External) {
		return v
	}
	if !e.deep && !v.Is(Unknown) {
		return Join(v, typed)
	}
	return e.retyped(v, typed, nil)
}

// retyped replaces the unknown options of v by a typed value.
func (e *Evaluator) retyped(v, typed *Value, awaits *Frame) *Value {
	if awaits == nil {
		awaits = v.awaited()
	}
	typed = each(typed, func(option *Value) *Value { return e.awaiting(option, awaits) })
	return Join(each(v, func(option *Value) *Value {
		if option.Kind == Unknown {
			return nothing
		}
		return option
	}), typed)
}
