package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

type field struct {
	object *Value
	name   string
}

// namesRecord reports whether a field, by its name, holds the name of its record.
func namesRecord(key string) bool {
	key = strings.ToLower(key)
	return strings.HasSuffix(key, "name") || key == "id" || key == "method"
}

// Member returns object.name; n and f are where that is asked.
func (e *Evaluator) Member(object *Value, name string, n *ir.Node, f *Frame) *Value {
	if !e.enter() {
		return unknown(n, f)
	}
	defer e.leave()
	e.steps -= len(object.Alts) / fewOptions
	return each(object, func(v *Value) *Value {
		if e.Exhausted() {
			return unknown(n, f)
		}
		if v.Kind == Map {
			return e.lookupEntry(v, name, n, f)
		}
		if set := e.setFields(v, name); set != nil {
			return set
		}
		switch v.Kind {
		case Module:
			return e.moduleMember(v, name, n, f)
		case Instance, Class:
			return remember(e, e.fields, field{v, name}, n, func() *Value { return e.objectMember(v, name, n, f) })
		case External:
			return e.foreignMember(v, name, n, f)
		case Func:
			return e.functionMember(v, name, n, f)
		case String:
			if name == "value" {
				return v
			}
			if name == "length" {
				return &Value{Kind: Number, Text: strconv.Itoa(len(v.Text))}
			}
		case List:
			if at := slices.Index([]string{"key", "value", "Key", "Value", "first", "second"}, name); at >= 0 {
				return e.position(v, at%2, n, f)
			}
		case Null:
			return nothing
		}
		return unknown(n, f, v)
	})
}

// literalHolding returns, for a member of "this" outside any class, the object literal
// that has such a member and in one of whose methods it stands, or nil.
func literalHolding(member *ir.Node) *ir.Node {
	if !member.Kid(0).Is(ir.This) || !member.File.Language.Prototypes || member.Enclosing(ir.Class) != nil {
		return nil
	}
	declares := func(pair *ir.Node) bool { return pair.Is(ir.Pair) && pair.Kid(0).Text == member.Text }
	for fn := member.Enclosing(ir.Function); fn != nil; fn = fn.Enclosing(ir.Function) {
		if literal := fn.Parent.Parent; literal.Is(ir.Map) && slices.ContainsFunc(literal.Kids, declares) {
			return literal
		}
	}
	return nil
}

// setFields joins what was assigned to a field of an object from outside, or returns nil.
func (e *Evaluator) setFields(v *Value, name string) *Value {
	var values []*Value
	for _, item := range v.Items() {
		if item.Key != nil && item.Key.Text == name {
			values = append(values, e.EntryValue(item))
		}
	}
	if values == nil {
		return nil
	}
	return Join(values...)
}

// EntryValue returns the value of a keyed item, noting where a name entered its record.
func (e *Evaluator) EntryValue(item *Item) *Value {
	v := e.Force(item)
	if item.Node.Has(ir.Getter) {
		v = e.Invoke(v, noArguments)
	}
	if namesRecord(item.Key.Text) {
		return v.enteredAt(item.Node)
	}
	return v
}

func (e *Evaluator) lookupEntry(m *Value, key string, n *ir.Node, f *Frame) *Value {
	var values []*Value
	var rest []*Value
	for _, item := range slices.Backward(m.Items()) {
		if item.Rest || item.Key.Kind != String && item.Key.Kind != Number {
			rest = append(rest, e.restEntry(item, key, n, f))
		} else if item.Key.Text == key {
			if values = append(values, e.EntryValue(item)); len(item.Via) == 0 {
				break
			}
		}
	}
	switch {
	case values != nil:
		slices.Reverse(values)
		return Join(values...)
	case rest != nil:
		return Join(rest...)
	}
	return null
}

func (e *Evaluator) restEntry(item *Item, key string, n *ir.Node, f *Frame) *Value {
	if item.Key != nil {
		return unknown(n, f, item.Key)
	}
	return e.Member(e.Force(item), key, n, f)
}

func (e *Evaluator) functionMember(fn *Value, name string, n *ir.Node, f *Frame) *Value {
	switch wrapped := e.wrapped(fn); {
	case wrapped != nil:
		return remember(e, e.fields, field{fn, name}, n, func() *Value { return e.Member(wrapped, name, n, f) })
	case standard().OwnNames[name] && FunctionName(fn.Node) != "" &&
		(name == "__name__" || !fn.Node.File.Language.StructUpdate):
		return &Value{Kind: String, Text: FunctionName(fn.Node), Node: fn.Node, At: fn.Node}
	case name == "__doc__":
		return e.Eval(fn.Node.Kid(ir.DocAt), nil)
	case len(fn.Node.Decorators()) > 0 && e.deep:
		// A decorator may have made the function into an object.
		if made := e.Eval(fn.Node.Decorators()[0], fn.Frame); !made.Is(Func) {
			return e.Member(made, name, n, f)
		}
	}
	return unknown(n, f)
}

// wrapped returns what a function copies its name and docstring from with functools.wraps, or nil.
func (e *Evaluator) wrapped(fn *Value) *Value {
	for _, decorator := range fn.Node.Decorators() {
		if call := decorator.Kid(0); call.Is(ir.Call) && call.Kid(0).Text == "wraps" {
			return e.Eval(call.Kid(1), fn.Frame)
		}
	}
	return nil
}

// Unwrapped returns the innermost function that a wrapper stands in for.
func (e *Evaluator) Unwrapped(fn *Value) *Value {
	for range maxReexports {
		inner := e.wrapped(fn)
		if inner == nil || !inner.Is(Func) {
			break
		}
		fn = inner.First(Func)
	}
	return fn
}

// FunctionName returns a function's own name, or that of the variable or key that holds it.
func FunctionName(fn *ir.Node) string {
	if holder := fn.Parent; fn.Text == "" && (holder.Is(ir.Assign) || holder.Is(ir.Pair)) && holder.Kid(ir.ValueAt) == fn {
		return holder.Kid(ir.TargetAt).Text
	}
	return fn.Text
}

// Field returns an item that sets a field of an object to a value.
func Field(name string, v *Value) *Item {
	item := itemOf(v)
	item.Key = text(name)
	return item
}
