package eval

import (
	"slices"
	"strconv"

	"github.com/ambit/ambit/grammars/ir"
)

type certainty uint8

const (
	never certainty = iota
	maybe
	always
)

// reaches says whether a statement that yields value runs before use, or
// before the end of its function if use is nil.
func (e *Evaluator) reaches(statement, use *ir.Node, f *Frame, value *Value) certainty {
	result := always
	for n, parent := statement, statement.Parent; parent != nil && parent.Kind != ir.Function; n, parent = parent,
		parent.Parent {
		if parent.Contains(use) {
			if parent.Kind == ir.If && n != parent.Kid(0) && !parent.Kid(0).Contains(use) {
				return never
			}
			break
		}
		switch parent.Kind {
		case ir.If, ir.Switch:
			result = min(result, e.takes(parent, n, e.FrameAt(parent, f), value))
		case ir.Loop, ir.While, ir.Try, ir.Catch, ir.With, ir.Other, ir.Operator:
			result = min(result, maybe)
		}
	}
	return result
}

// takes says whether a conditional runs one of its branches. A tool is never
// dropped for a condition on a value, which configuration may change: those
// only choose between names. Tests of type choose between anything.
func (e *Evaluator) takes(conditional, branch *ir.Node, f *Frame, value *Value) certainty {
	condition := conditional.Kid(0)
	if branch == condition {
		return always
	}
	if f != nil && f.path != nil && conditional.Kind == ir.If {
		return e.truth(decided(e.decides(condition, f) == (branch == conditional.Kid(1))))
	}
	if !e.deep || condition == nil || !testsType(condition) && !value.scalar() {
		return maybe
	}
	if conditional.Kind == ir.Switch {
		return e.matches(e.Eval(condition, f), branch, f)
	}
	truth := e.truth(e.Eval(condition, f))
	if branch == conditional.Kid(1) {
		return truth
	}
	return always - truth
}

func (e *Evaluator) matches(subject *Value, branch *ir.Node, f *Frame) certainty {
	labels := e.evalAll(branch.KidsOf(0), f)
	if subject.Kind != String || len(labels) == 0 ||
		slices.ContainsFunc(labels, func(v *Value) bool { return v.Kind != String }) {
		return maybe
	}
	if slices.ContainsFunc(labels, func(label *Value) bool { return label.Text == subject.Text }) {
		return always
	}
	return never
}

func testsType(n *ir.Node) bool {
	switch {
	case n.Is(ir.Call):
		return standard().TypeTests[n.Kid(0).Text]
	case n.Is(ir.Name):
		// So does comparing the element that a loop is at.
		return n.Parent.Kind != ir.If && n.Parent.Text != "!" && n.Var != nil && len(n.Var.Defs) == 1 &&
			ir.Binding(n.Var.Defs[0]).Is(ir.Loop)
	case n.Is(ir.Operator) && slices.Contains([]string{"!", "==", "!="}, n.Text):
		return testsType(n.Kid(0))
	}
	return n.Is(ir.Operator) && standard().TypeTests[n.Text]
}

func (e *Evaluator) truth(v *Value) certainty {
	switch {
	case v.Kind == Null, v.Kind == String && v.Text == "", v.Kind == Bool && v.Node == nil && v.Text == "false":
		return never
	case v.Kind == String, v.Kind == Func, v.Kind == Class, v.Kind == Bool && v.Node == nil:
		return always
	}
	return maybe
}

func fromCertainty(c certainty, n *ir.Node, f *Frame) *Value {
	if c == maybe {
		return unknown(n, f)
	}
	return decided(c == always)
}

// branches evaluates a conditional that is used as an expression.
func (e *Evaluator) branches(n *ir.Node, f *Frame) *Value {
	var values []*Value
	for _, branch := range n.Kids[1:] {
		body := branch
		if branch.Is(ir.Case) {
			body = branch.Kid(ir.BodyAt)
		}
		if branch == nil || testsType(n.Kid(0)) && e.takes(n, branch, f, nothing) == never {
			continue
		}
		value := e.Eval(body, f)
		switch e.takes(n, branch, f, value) {
		case always:
			return value
		case maybe:
			values = append(values, value)
		}
	}
	return Join(values...)
}

func (e *Evaluator) operator(n *ir.Node, f *Frame) *Value {
	switch n.Text {
	case "!":
		return fromCertainty(always-e.truth(e.Eval(n.Kid(0), f)), n, f)
	case "typeof":
		return typeName(e.Eval(n.Kid(0), f), n, f)
	case "||", "??":
		left := e.Eval(n.Kid(0), f)
		if e.truth(left) == always || left.Kind == Instance && left.Args != nil || left.Kind == Map && len(left.items) > 0 {
			return left
		}
		return Join(each(left, func(option *Value) *Value {
			if e.truth(option) == never && option.Kind != Bool {
				return nothing
			}
			return option
		}), e.Eval(n.Kid(1), f))
	case "&&":
		right := e.Eval(n.Kid(1), f)
		if right.Kind == Bool && right.Node == nil {
			return fromCertainty(min(e.truth(e.Eval(n.Kid(0), f)), e.truth(right)), n, f)
		}
		return Join(null, right)
	case "==", "!=":
		equal := equals(e.Eval(n.Kid(0), f), e.Eval(n.Kid(1), f))
		if n.Text == "!=" {
			equal = always - equal
		}
		return fromCertainty(equal, n, f)
	case "instanceof":
		return fromCertainty(e.isInstance(e.Eval(n.Kid(0), f), e.Eval(n.Kid(1), f)), n, f)
	case "+", "|", "%", "-", ">":
		if len(n.Kids) == 1 && n.Kid(0).Kind == ir.Number {
			return &Value{Kind: Number, Text: n.Text + n.Kid(0).Text}
		}
		return e.combine(n, f, n.Text, e.Eval(n.Kid(0), f), e.Eval(n.Kid(1), f))
	}
	return unknown(n, f)
}

// combine applies a binary operator that builds a value.
func (e *Evaluator) combine(n *ir.Node, f *Frame, operator string, left, right *Value) *Value {
	switch {
	case operator == "||" || operator == "??":
		return Join(present(left), right)
	case operator == "+" && (left.Is(List) || right.Is(List)):
		return &Value{Kind: List, Node: n, Frame: f, items: slices.Concat(e.Elements(left), e.Elements(right))}
	case (operator == "|" || operator == "+") && (left.Is(Map) || right.Is(Map)):
		return &Value{Kind: Map, Node: n, Frame: f, items: slices.Concat(e.Entries(left), e.Entries(right))}
	case operator == "+" && (left.Is(String) || right.Is(String) || !right.Is(Number)):
		return e.concatenate(n, f, []*Value{left, right})
	case operator == "%" && left.Kind == String:
		return e.format(n, f, left, &Arguments{Positional: e.Elements(AsList(right))})
	case operator == ">" && left.Kind == Number && right.Kind == Number:
		a, _ := strconv.Atoi(left.Text)
		b, _ := strconv.Atoi(right.Text)
		return decided(a > b)
	}
	return unknown(n, f, left, right)
}

func equals(a, b *Value) certainty {
	switch {
	case a.opaque() || b.opaque() || a.Kind == Union || b.Kind == Union || a.Kind == Bool:
		return maybe
	case a.Kind == Instance && a.Args == nil:
		return maybe
	case a.Kind != b.Kind || a.Kind <= String && a.Text != b.Text:
		return never
	case a.Kind <= String:
		return always
	}
	return maybe
}

func typeName(v *Value, n *ir.Node, f *Frame) *Value {
	return each(v, func(option *Value) *Value {
		switch option.Kind {
		case Func, Class:
			return text("function")
		case String:
			return text("string")
		case Null:
			return text("undefined")
		case List, Map, Module:
			return text("object")
		}
		return unknown(n, f, option)
	})
}

var builtinTypes = map[string]Kind{
	"str":      String,
	"String":   String,
	"dict":     Map,
	"list":     List,
	"tuple":    List,
	"Array":    List,
	"Function": Func,
	"type":     Class,
}

func (e *Evaluator) isInstance(v, class *Value) certainty {
	if v.opaque() || v.Kind == Union || v.Kind == Instance && v.Args == nil {
		return maybe
	}
	if kind, ok := builtinTypes[class.Text]; ok && class.Kind == External {
		return e.truth(decided(v.Kind == kind))
	}
	if class.Kind == Class {
		return e.truth(decided(v.Kind == Instance && e.Inherits(v.Of, class.Node)))
	}
	return maybe
}
