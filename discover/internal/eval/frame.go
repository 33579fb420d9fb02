package eval

import (
	"github.com/ambit/ambit/grammars/ir"
)

// Frame is one activation of a function, one object of a class or one turn of
// a loop; the top level is the nil frame. Equal frames are one pointer, so a
// value depends only on its node and frame. A frame is open while it has no
// arguments, exact object or element.
type Frame struct {
	Scope  *ir.Node
	Parent *Frame
	Args   *Arguments
	// This is a class frame's object, or the receiver of an extension function.
	This *Value
	Item *Item
	// path is set in a copy of a frame that takes one way through its conditions.
	path *way
	// memory is kept with the frame, where it is small and near, for the deep evaluator and the shallow one.
	memory *[2]memory
}

// memory is what was worked out in one frame.
type memory struct {
	values, bindings map[*ir.Node]*Value
	arguments        map[*ir.Node]*Arguments
}

func (e *Evaluator) memoryOf(f *Frame) *memory {
	m := &e.topLevel
	if f != nil && e.deep {
		m = &f.memory[0]
	} else if f != nil {
		m = &f.memory[1]
	}
	if m.values == nil {
		*m = memory{values: map[*ir.Node]*Value{}, bindings: map[*ir.Node]*Value{}, arguments: map[*ir.Node]*Arguments{}}
	}
	return m
}

// scopeOf returns the function, class or loop in whose frame n is evaluated.
func scopeOf(n *ir.Node) *ir.Node {
	for parent := n.Parent; parent != nil; n, parent = parent, parent.Parent {
		switch parent.Kind {
		case ir.Function:
			if n != parent.Kid(ir.DecoratorsAt) {
				return parent
			}
		case ir.Class:
			if n == parent.Kid(ir.BodyAt) {
				return parent
			}
		case ir.Loop:
			if n != parent.Kid(ir.ValueAt) {
				return parent
			}
		}
	}
	return nil
}

func (f *Frame) find(scope *ir.Node) *Frame {
	for f != nil && f.Scope != scope {
		f = f.Parent
	}
	return f
}

// Object returns the nearest object that f runs in, or nil.
func (f *Frame) Object() *Value {
	for ; f != nil; f = f.Parent {
		if f.This != nil {
			return f.This
		}
	}
	return nil
}

func (e *Evaluator) intern(f Frame) *Frame {
	frame := e.frames[f]
	if frame == nil {
		frame = new(f)
		frame.memory = new([2]memory)
		e.frames[f] = frame
	}
	return frame
}

// FrameAt returns the frame for n that shares what it can with from, and is open beyond that.
func (e *Evaluator) FrameAt(n *ir.Node, from *Frame) *Frame {
	scope := scopeOf(n)
	if scope == nil {
		return nil
	}
	if frame := from.find(scope); frame != nil {
		return frame
	}
	return e.Open(scope, e.FrameAt(scope, from))
}

// Open returns the frame of a function, class or loop about which nothing is assumed.
func (e *Evaluator) Open(scope *ir.Node, parent *Frame) *Frame {
	if scope.Has(ir.Constructor) && parent != nil && parent.Scope.Kind == ir.Class {
		return e.constructorFrame(scope, parent)
	}
	frame := e.intern(Frame{Scope: scope, Parent: parent})
	if scope.Kind == ir.Class && frame.This == nil {
		class := e.classValue(scope, parent)
		if scope.Has(ir.Extension) {
			class = e.ClassOf(scope)
		}
		frame.This = &Value{Kind: Instance, Of: class, Node: scope, Awaits: frame}
	}
	return frame
}

// objectFrame is the frame in which the members of class run for one object.
func (e *Evaluator) objectFrame(class, this *Value) *Frame {
	if open := this.Awaits; open != nil && open.This == this && open.Scope == class.Node {
		return open
	}
	return e.intern(Frame{Scope: class.Node, Parent: class.Frame, This: this})
}

// Helper is a declaration that needs no caller to be understood, so any evaluator can look at it.
type Helper struct {
	Node *ir.Node
	// owner is the class that declares a method, and class the one that it runs in.
	owner, class *ir.Node
}

// HelperOf returns a function as a Helper, unless it is a closure.
func HelperOf(fn *Value) (helper Helper, ok bool) {
	if parent := fn.Frame; parent != nil && parent.Scope.Kind == ir.Class {
		return Helper{fn.Node, parent.Scope, classOf(parent.This).Node}, true
	}
	return Helper{Node: fn.Node}, fn.Frame == nil
}

// FrameOf returns the frame in which a helper is looked at for all of its
// users: a method keeps the class that it runs in, but not the object.
func (e *Evaluator) FrameOf(h Helper) *Frame {
	class := func(n *ir.Node) *Value { return e.classValue(n, e.FrameAt(n, nil)) }
	switch {
	case h.owner != nil:
		return e.Open(h.Node, e.objectFrame(class(h.owner), e.Bare(class(h.class))))
	case h.Node.Kind == ir.Function:
		return e.Open(h.Node, nil)
	}
	return e.FrameAt(h.Node, nil)
}

// General returns the frame in which a function is looked at for all of its callers.
func (e *Evaluator) General(fn *Value) *Frame {
	if helper, ok := HelperOf(fn); ok {
		return e.FrameOf(helper)
	}
	return e.Open(fn.Node, fn.Frame)
}

// Constructors returns the functions that run when a class is instantiated.
func (e *Evaluator) Constructors(class *Value) []*Value {
	var constructors []*Value
	for _, ancestor := range e.Ancestry(class) {
		for _, constructor := range e.info(ancestor).constructors {
			constructors = append(constructors, e.Eval(constructor, e.objectFrame(ancestor, e.Bare(class))))
		}
	}
	return constructors
}

// Inside returns the frame in which the members that a class itself declares run for an object.
func (e *Evaluator) Inside(class, object *Value) *Frame { return e.objectFrame(class, object) }

// maxCallers bounds a chain of calls; a longer one counts as a recursion.
const maxCallers = 40

// recursion counts how often a call's function is among its own callers.
func (f *Frame) recursion() (count int) {
	caller := f
	for range maxCallers {
		for caller != nil && (caller.Args == nil || caller.Args.Frame == nil) {
			caller = caller.Parent
		}
		if caller == nil {
			return count
		}
		if caller = caller.Args.Frame; caller.find(f.Scope) != nil {
			count++
		}
	}
	return maxRecursion
}

// callers counts the calls that a frame is bound to.
func (f *Frame) callers() (count int) {
	for f != nil && count < maxCallers {
		if f.Args == nil {
			f = f.Parent
		} else {
			f, count = f.Args.Frame, count+1
		}
	}
	return count
}

// isBound reports whether a frame, or one around it, belongs to one call or one turn.
func (f *Frame) isBound() bool {
	return f != nil && (f.Args != nil || f.Item != nil || f.Parent.isBound())
}
