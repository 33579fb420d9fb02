package eval

import (
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

// Arguments are those of one call, with spreads expanded.
type Arguments struct {
	// Node and Frame are the call, if the source has one.
	Node       *ir.Node
	Frame      *Frame
	Positional []*Item
	Keywords   []*Item
	Types      []*Item
	// Rest is set where there may be more arguments than are known.
	Rest *Value
}

var noArguments = &Arguments{}

// UnknownArguments are those of a call about which nothing is known.
var UnknownArguments = &Arguments{Rest: &Value{}}

// At returns the i-th positional argument, or nil.
func (a *Arguments) At(i int) *Item {
	if i < 0 || i >= len(a.Positional) {
		return nil
	}
	return a.Positional[i]
}

// Named returns the argument of a name, or nil.
func (a *Arguments) Named(name string) *Item {
	for _, item := range slices.Backward(a.Keywords) {
		if item.Key.Text == name {
			return item
		}
	}
	return nil
}

func (e *Evaluator) at(a *Arguments, i int) *Value {
	if item := a.At(i); item != nil {
		return e.Force(item)
	}
	return null
}

// Arguments returns the arguments of a call, or the declaration that a decorator is applied to.
func (e *Evaluator) Arguments(call *ir.Node, f *Frame) *Arguments {
	if args := e.memoryOf(f).arguments[call]; args != nil {
		return args
	}
	args := &Arguments{Node: call, Frame: f}
	e.memoryOf(f).arguments[call] = args
	if call.Kind == ir.Decorator {
		args.Positional = []*Item{{Node: call.Parent.Parent, Frame: f}}
		return args
	}
	items := make([]Item, len(call.Kids)-1)
	for i, n := range call.Kids[1:] {
		switch {
		case n.Kind == ir.Pair:
			items[i] = Item{Key: text(n.Kid(0).Text), Node: n.Kid(1), Frame: f}
			args.Keywords = append(slices.Grow(args.Keywords, len(items)-i), &items[i])
		case n.Kind == ir.TypeArguments:
			for _, written := range n.Kids {
				args.Types = append(args.Types, &Item{Node: written, Frame: f})
			}
		case n.Kind != ir.Spread:
			items[i] = Item{Node: n, Frame: f}
			args.Positional = append(slices.Grow(args.Positional, len(items)-i), &items[i])
		case passedOn(n.Kid(0), f) != nil:
			own := passedOn(n.Kid(0), f)
			args.Positional, args.Rest = append(args.Positional, own.Positional...), own.Rest
		case n.Has(ir.Keyword) || call.Has(ir.New) && call.File.Language.StructUpdate:
			for _, entry := range e.Entries(e.Eval(n.Kid(0), f)) {
				if entry.Rest || entry.Key.Kind != String {
					args.Rest = unknown(n, f, e.Force(entry))
				} else {
					args.Keywords = append(args.Keywords, entry)
				}
			}
		default:
			for _, element := range e.Elements(e.Eval(n.Kid(0), f)) {
				if args.Positional = append(args.Positional, element); element.Rest {
					args.Rest = unknown(n, f, e.Force(element))
				}
			}
		}
	}
	return args
}

// only returns the arguments of a call that passes one item.
func (e *Evaluator) only(item *Item) *Arguments {
	if e.single[item] == nil {
		e.single[item] = &Arguments{Positional: []*Item{item}, Rest: &Value{Node: item.Node}}
	}
	return e.single[item]
}

// Bind returns the frame of one call of a function.
func (e *Evaluator) Bind(fn *Value, args *Arguments) *Frame {
	return e.intern(Frame{Scope: fn.Node, Parent: fn.Frame, Args: fn.Receives(args), This: fn.Of})
}

// Receives returns all the arguments that a function gets from a call, with those that were bound to it.
func (v *Value) Receives(args *Arguments) *Arguments {
	if v.Bound == nil {
		return args
	}
	return &Arguments{
		Node: args.Node, Frame: args.Frame, Rest: args.Rest,
		Positional: slices.Concat(v.Bound.Positional, args.Positional),
		Keywords:   slices.Concat(v.Bound.Keywords, args.Keywords),
	}
}

// After returns the arguments that follow the i-th.
func (a *Arguments) After(i int) *Arguments {
	rest := *a
	rest.Positional = a.Positional[min(i+1, len(a.Positional)):]
	return &rest
}

// argument returns the value of a parameter.
func (e *Evaluator) argument(param *ir.Node, from *Frame) *Value {
	f := e.FrameAt(param, from)
	if !param.Parent.Parent.Is(ir.Function) {
		// It belongs to a type.
		return unknown(param, f)
	}
	return remember(e, e.memoryOf(f).bindings, param, param, func() *Value {
		if param.Has(ir.Receiver) {
			if f.This != nil {
				return e.orTyped(f.This, param.Kid(ir.TypeAt), f)
			}
			if f.Parent != nil && f.Parent.Scope.Kind == ir.Class && !f.Scope.Has(ir.Static) ||
				f.Scope.File.Language.AssignmentDeclares && f.Parent != nil {
				return e.receiverOf(f)
			}
		}
		var v *Value
		if call := f.Scope.Parent; f.Args == nil && call.Is(ir.Call) && call.Kid(0).Text == "then" &&
			call.Kid(0).Kind == ir.Member &&
			call.Kid(1) == f.Scope {
			v = e.Eval(call.Kid(0).Kid(0), f.Parent)
		} else if f.Args == nil {
			v = &Value{Node: param, Frame: f, Awaits: f}
		} else {
			v = e.passed(param, f)
		}
		return e.orTyped(e.orDefault(v, param.Kid(ir.ValueAt), f), param.Kid(ir.TypeAt), f)
	})
}

func (e *Evaluator) receiverOf(f *Frame) *Value {
	switch this := f.Parent.This; {
	case this == nil:
		return unknown(f.Scope, f)
	case f.Scope.Has(ir.Static) && this.Exact:
		return this.Of
	default:
		return this
	}
}

func (e *Evaluator) passed(param *ir.Node, f *Frame) *Value {
	args, at := f.Args, 0
	for _, other := range param.Parent.Kids {
		if other == param {
			break
		}
		if !other.Has(ir.Receiver) && other.Has(ir.TypeParameter) == param.Has(ir.TypeParameter) {
			at++
		}
	}
	switch {
	case param.Has(ir.TypeParameter):
		if at < len(args.Types) {
			return e.Force(args.Types[at])
		}
		return unknown(param, f)
	case param.Has(ir.Keyword):
		return otherKeywords(param, args)
	case param.Has(ir.Rest):
		return &Value{Kind: List, Node: param, Frame: f, items: args.Positional[min(at, len(args.Positional)):]}
	}
	item := args.Named(param.Kid(ir.TargetAt).Text)
	if item == nil {
		item = args.At(at)
	}
	last := args.At(len(args.Positional) - 1)
	if param.File.Language.ImplicitReceivers && last != nil && last.Node.Is(ir.Function) &&
		args.Named(param.Kid(ir.TargetAt).Text) == nil {
		// A trailing lambda goes to the last parameter.
		if next := param.Parent.Kid(slices.Index(param.Parent.Kids, param) + 1); next == nil || next.Has(ir.TypeParameter) {
			item = last
		} else if item == last {
			item = nil
		}
	}
	switch {
	case item != nil:
		return e.Force(item).enteredAt(item.Node)
	case args.Rest != nil:
		return &Value{Node: param, Frame: f, Awaits: args.Rest.Awaits}
	}
	return null
}

func otherKeywords(param *ir.Node, args *Arguments) *Value {
	v := &Value{Kind: Map, Node: param}
	if args.Rest != nil {
		v.items = append(v.items, restOf(args.Rest))
	}
	for _, item := range args.Keywords {
		takes := func(other *ir.Node) bool { return other.Kid(ir.TargetAt).Text == item.Key.Text }
		if !slices.ContainsFunc(param.Parent.Kids, takes) {
			v.items = append(v.items, item)
		}
	}
	return v
}

// passedOn returns what JavaScript's "arguments" holds, which a compiled constructor spreads into its base's, or nil.
func passedOn(n *ir.Node, f *Frame) *Arguments {
	if !n.Is(ir.Name) || n.Text != "arguments" || n.Var != nil || !n.File.Language.Prototypes {
		return nil
	}
	if own := f.find(n.Enclosing(ir.Function)); own != nil {
		return own.Args
	}
	return nil
}
