package eval

import (
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

// assumption is a set of choices and the frames that follow from them.
type assumption struct {
	e       *Evaluator
	base    *Frame
	choices []choice
	// bound holds the frame of each scope, which is nil while it is being bound.
	bound []binding
	// open are the frames that a further choice could bind, and opened all that were left unbound.
	open, opened []*Frame
	// wanted are values that a choice rests on and that are not yet known.
	wanted []*Value
	items  []*Item
	dead   bool
}

type binding struct {
	scope *ir.Node
	frame *Frame
}

func (a *assumption) frameFor(scope *ir.Node) (frame *Frame, ok bool) {
	for _, b := range a.bound {
		if b.scope == scope {
			return b.frame, true
		}
	}
	return nil, false
}

func (a *assumption) isOpen(f *Frame) bool { return slices.Contains(a.open, f) }

func (a *assumption) setOpen(f *Frame, open bool) {
	if a.open = slices.DeleteFunc(a.open, func(other *Frame) bool { return other == f }); open {
		a.open = append(a.open, f)
	}
}

func (a *assumption) chosen(scope *ir.Node) choice {
	for _, c := range slices.Backward(a.choices) {
		if c.scope == scope {
			return c
		}
	}
	return choice{}
}

func (a *assumption) context(frame *Frame) Context {
	c := Context{Frame: frame}
	for _, chosen := range a.choices {
		if chosen.call != nil {
			c.Via = append(c.Via, chosen.call)
		}
	}
	for _, item := range a.items {
		if c.Via = append(c.Via, item.Via...); item.Node != nil {
			c.Via = append(c.Via, item.Node)
		}
	}
	return c
}

func (a *assumption) firstOpen(values []*Value) *Frame {
	for _, v := range values {
		if a.isOpen(v.Awaits) {
			return v.Awaits
		}
		for _, option := range v.Alts {
			if a.isOpen(option.Awaits) {
				return option.Awaits
			}
		}
	}
	return nil
}

// innermost prefers an open function that the awaited one returns: its call binds both.
func (a *assumption) innermost(awaited *Frame) *Frame {
	for _, f := range a.opened {
		if f.Parent == awaited && a.isOpen(f) && f.Scope.Kind == ir.Function && isReturned(f.Scope) {
			return f
		}
	}
	return awaited
}

func isReturned(fn *ir.Node) bool {
	return fn.Parent.Is(ir.Return) ||
		fn.Var != nil && slices.ContainsFunc(fn.Var.Uses, func(use *ir.Node) bool { return use.Parent.Is(ir.Return) })
}

// options lists the ways to bind an open frame or, if they depend on another, that one.
func (a *assumption) options(open *Frame) (*Frame, []choice) {
	e, scope := a.e, open.Scope
	var options []choice
	elements := func(items []*Item, call *ir.Node) *Frame {
		for i, item := range items {
			if item.Rest {
				if outer := a.firstOpen([]*Value{e.Force(item)}); outer != nil && outer != open {
					return outer
				}
			}
			options = append(options, choice{scope: scope, call: call, element: i + 1})
		}
		return nil
	}
	switch chosen := a.chosen(scope); {
	case scope.Kind == ir.Loop:
		if outer := elements(e.loopItems(scope, open.Parent), nil); outer != nil {
			a.setOpen(open, false)
			return a.options(outer)
		}
	case scope.Kind == ir.Function:
		for _, call := range e.Calls(scope) {
			if !iterates(call, scope) {
				options = append(options, choice{scope: scope, call: call})
			} else if outer := elements(a.iterated(call), call); outer != nil {
				a.setOpen(open, false)
				return a.options(outer)
			}
		}
		if len(options) > 0 && e.Escape(scope) != nil {
			options = append(options, choice{scope: scope, spent: true})
		}
	case chosen.class == nil:
		class := open.This.Of
		for _, candidate := range append([]*Value{class}, e.Subclasses(class)...) {
			if e.Concrete(candidate) {
				options = append(options, choice{scope: scope, class: candidate})
			}
		}
	default:
		for _, call := range e.Constructions(chosen.class) {
			options = append(options, choice{scope: scope, class: chosen.class, call: call})
		}
	}
	return open, options
}

// Constructions lists the calls that make an object of a class whatever their context.
func (e *Evaluator) Constructions(class *Value) []*ir.Node {
	info := e.info(class)
	if info.constructions == nil {
		info.constructions = slices.DeleteFunc(append([]*ir.Node{}, e.Calls(class.Node)...), func(call *ir.Node) bool {
			return !e.Callee(call, e.FrameAt(call, nil)).isFrom(class.Node)
		})
	}
	return info.constructions
}

// Concrete reports whether a class is likely to be instantiated, not only derived from.
func (e *Evaluator) Concrete(class *Value) bool {
	if class.Node.Has(ir.Abstract) {
		return false
	}
	return len(e.Subclasses(class)) == 0 ||
		slices.ContainsFunc(e.Constructions(class), func(call *ir.Node) bool { return e.Subclass(call.Kid(0)) == nil })
}

func iterates(call, fn *ir.Node) bool {
	callee := call.Kid(0)
	return call.Kind == ir.Call && callee.Kind == ir.Member && standard().Iterators[callee.Text] && callee.Text != fn.Text
}

func (a *assumption) iterated(call *ir.Node) []*Item {
	f := a.frameOf(scopeOf(call))
	items, ok := a.e.turns[place{call, f}]
	if !ok {
		collection := a.e.Eval(call.Kid(0).Kid(0), f)
		if items = a.e.Elements(collection); collection.Is(Map) && !call.File.Language.Prototypes {
			items = a.e.pairs(collection)
		}
		a.e.turns[place{call, f}] = items
	}
	return items
}

func (a *assumption) frameOf(scope *ir.Node) *Frame {
	if scope == nil {
		return nil
	}
	if frame, ok := a.frameFor(scope); ok {
		// A scope that is needed to bind itself is a recursion, which adds no context.
		a.dead = a.dead || frame == nil
		return frame
	}
	if frame := a.base.find(scope); frame != nil {
		return frame
	}
	at := len(a.bound)
	a.bound = append(a.bound, binding{scope: scope})
	frame := a.bind(scope, a.chosen(scope))
	a.bound[at].frame = frame
	return frame
}

func (a *assumption) bind(scope *ir.Node, c choice) *Frame {
	if c.call != nil && scope.Kind == ir.Function {
		return a.bindCall(scope, c)
	}
	parent := a.frameOf(scopeOf(scope))
	if a.dead {
		return nil
	}
	switch {
	case c.element > 0:
		if item := a.element(a.e.loopItems(scope, parent), c); item != nil {
			return a.e.intern(Frame{Scope: scope, Parent: parent, Item: item})
		}
		return nil
	case c.class != nil:
		return a.bindObject(scope, parent, c)
	}
	frame := a.e.Open(scope, parent)
	a.setOpen(frame, !c.spent && !scope.Has(ir.Constructor))
	a.opened = append(a.opened, frame)
	return frame
}

func (a *assumption) element(items []*Item, c choice) *Item {
	if a.dead = a.dead || c.element > len(items); a.dead {
		return nil
	}
	a.items = append(a.items, items[c.element-1])
	return items[c.element-1]
}

func (a *assumption) bindObject(scope *ir.Node, parent *Frame, c choice) *Frame {
	e := a.e
	if c.call == nil {
		// The frame is its own awaits, so that a constructor's argument leads to the constructions.
		frame := e.intern(Frame{Scope: scope, Parent: parent, Item: e.turnFor(c.class)})
		if frame.This == nil {
			frame.This = &Value{Kind: Instance, Of: c.class, Exact: true, Node: c.class.Node, Awaits: frame}
		}
		a.setOpen(frame, !c.spent && len(e.Constructions(c.class)) > 0)
		return frame
	}
	f := a.frameOf(scopeOf(c.call))
	if !a.dead {
		for _, object := range e.Eval(c.call, f).Options() {
			if object.Kind == Instance && object.Of.Node == c.class.Node {
				return e.intern(Frame{Scope: scope, Parent: parent, This: object})
			}
		}
	}
	a.dead = true
	return nil
}

// turnFor is a token that tells the frames of a class's subclasses apart.
func (e *Evaluator) turnFor(class *Value) *Item {
	info := e.info(class)
	if info.token == nil {
		info.token = itemOf(class)
	}
	return info.token
}

func (a *assumption) bindCall(fn *ir.Node, c choice) *Frame {
	e := a.e
	f := a.frameOf(scopeOf(c.call))
	if a.dead {
		return nil
	}
	if a.dead = e.reaches(c.call, nil, f, &Value{Kind: List}) == never; a.dead {
		return nil
	}
	args := e.Arguments(c.call, f)
	callee := e.Callee(c.call, f)
	if c.element > 0 {
		item := a.element(a.iterated(c.call), c)
		if item == nil {
			return nil
		}
		callee, args = e.at(args, 0), e.callbackArguments(fn, item)
	} else if callee.Kind == External {
		if passed := e.library.Callback(e.Eval(c.call, f)); passed != nil {
			callee, args = e.anyOf(slices.Concat(args.Positional, args.Keywords)), e.only(itemOf(passed))
		}
	}
	callee = e.Overloads(callee, args)
	for _, option := range callee.Options() {
		if option.Kind == Func && option.Node == fn && a.agrees(option.Frame) {
			return a.adopt(e.Bind(option, args))
		}
	}
	// A method called on an object that is not known may be this one.
	if unsure := callee.First(Unknown); unsure != nil || abstractOf(callee, fn) {
		if unsure != nil && a.isOpen(unsure.Awaits) {
			a.wanted = append(a.wanted, unsure)
		}
		named := c.call.Kid(0)
		if a.wanted != nil || named.Kind == ir.Member && named.Text == FunctionName(fn) && fits(fn, args) {
			return e.intern(Frame{Scope: fn, Parent: a.frameOf(scopeOf(fn)), Args: args})
		}
	}
	a.dead = true
	return nil
}

// abstractOf reports whether callee is a declaration without a body that fn may implement.
func abstractOf(callee *Value, fn *ir.Node) bool {
	declared := callee.First(Func)
	return declared != nil && declared.Node.Kid(ir.BodyAt) == nil && declared.Node.Text == fn.Text
}

func (e *Evaluator) callbackArguments(fn *ir.Node, item *Item) *Arguments {
	if v := e.Force(item); fn.File.Language.Accessors && len(fn.KidsOf(ir.ParamsAt)) == 2 && v.Kind == List {
		if e.single[item] == nil {
			e.single[item] = &Arguments{Positional: v.Items()}
		}
	}
	return e.only(item)
}

// adopt lets the assumption bind the open frames that a closure brings along. A
// method that was called on an object known only by its type gets the assumption's own object.
func (a *assumption) adopt(frame *Frame) *Frame {
	parent := frame.Parent
	if parent == nil || parent.Scope.Kind != ir.Class || parent.This.Exact || parent.This.Kind != Instance ||
		a.isOpen(parent.This.Awaits) {
		return frame
	}
	return a.e.intern(Frame{Scope: frame.Scope, Parent: a.frameOf(parent.Scope), Args: frame.Args, This: frame.This})
}

// agrees reports whether a closure can belong to the same objects and calls as the base.
func (a *assumption) agrees(closure *Frame) bool {
	for f := closure; f != nil; f = f.Parent {
		other := a.base.find(f.Scope)
		switch {
		case other == nil || other == f:
		case f.Scope.Kind == ir.Class:
			if x, y := f.This, other.This; x.Args != nil && y.Args != nil && x.Node != y.Node {
				return false
			}
		case f.Args != nil && other.Args != nil && f.Args.Node != other.Args.Node:
			return false
		}
	}
	return true
}
