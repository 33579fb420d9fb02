package eval

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/grammars/ir"
)

func (e *Evaluator) name(n *ir.Node, f *Frame) *Value {
	// In Java a method and a variable can share a name.
	if n.Var == nil || n.Var.Scope.Kind == ir.Module ||
		n.File.Language.MethodsApart && n.Parent.Is(ir.Call) && n.Parent.Kid(0) == n {
		if this := e.implicitOwner(n, f); this != nil {
			return e.Member(this, n.Text, n, f)
		}
	}
	if n.Var != nil {
		return e.narrowed(e.variable(n.Var, n, f), n)
	}
	if slot := e.global(n); slot != nil {
		return e.slotValue(slot)
	}
	return &Value{Kind: External, Step: StepGlobal, Text: n.Text, Node: n, Frame: f}
}

// narrowed drops the options of a variable that fail the test under which it is read: that
// it is set, or that it starts with some text.
func (e *Evaluator) narrowed(v *Value, use *ir.Node) *Value {
	for n := use; (v.Kind == Union || v.Kind == String) && n.Parent != nil && n.Kind != ir.Function; n = n.Parent {
		if n.Parent.Kind != ir.If || n.Parent.Kid(1) != n {
			continue
		}
		test := n.Parent.Kid(0)
		isSet := test.Var == use.Var && v.Kind == Union && len(use.Var.Defs) == 1
		prefix := prefixTested(test, use.Var)
		if !isSet && (prefix == "" || slices.ContainsFunc(use.Var.Defs, n.Contains)) {
			continue
		}
		v = each(v, func(option *Value) *Value {
			if e.truth(option) == never || option.Kind == String && !strings.HasPrefix(option.Text, prefix) {
				return nothing
			}
			return option
		})
	}
	return v
}

// prefixTested returns the text that a condition asks a variable to start with, or "".
func prefixTested(test *ir.Node, v *ir.Variable) string {
	callee := test.Kid(0)
	if test.Is(ir.Call) && len(test.Kids) == 2 && test.Kid(1).Is(ir.String) && callee.Is(ir.Member) &&
		callee.Kid(0).Var == v && strings.EqualFold(callee.Text, "startswith") {
		return test.Kid(1).Text
	}
	return ""
}

// implicitOwner returns the enclosing object of which a bare name is a member, or nil.
func (e *Evaluator) implicitOwner(n *ir.Node, f *Frame) *Value {
	if !n.File.Language.ImplicitThis {
		// A Python class body sees the fields above it.
		if f == nil || f.Scope.Kind != ir.Class || !n.File.Language.AssignmentDeclares {
			return nil
		}
		if own := e.info(e.classValue(f.Scope, f.Parent)).members[n.Text]; len(own) == 0 || own[0].End > n.Start {
			return nil
		}
	}
	for ; f != nil; f = f.Parent {
		this := f.This
		if this == nil && f.Scope.Kind == ir.Function {
			this = e.receiver(f)
		}
		if this != nil && e.Declares(this, n.Text) {
			return this
		}
	}
	return nil
}

// receiver returns the receiver of an extension function, or nil.
func (e *Evaluator) receiver(f *Frame) *Value {
	if first := f.Scope.Kid(ir.ParamsAt).Kid(0); first.Has(ir.Receiver) {
		return e.argument(first, f)
	}
	return nil
}

// implicitReceiver is "this" outside a class: in an extension or a scope function.
func (e *Evaluator) implicitReceiver(n *ir.Node, from *Frame) *Value {
	for f := from; f != nil; f = f.Parent {
		if f.Scope.Kind != ir.Function {
			continue
		}
		if this := e.receiver(f); this != nil {
			return this
		}
		// A constructor's trailing lambda configures the new object.
		if call := f.Scope.Parent; call.Is(ir.Call) && len(call.Kids) > 2 && call.Kid(0).Kind == ir.Name &&
			unicode.IsUpper(rune((call.Kid(0).Text + " ")[0])) {
			return e.Eval(call, f.Parent)
		}
		if call := f.Scope.Parent; call.Is(ir.Call) && standard().ScopeFunctions[call.Kid(0).Text] {
			if call.Kid(0).Kind == ir.Member {
				return e.Eval(call.Kid(0).Kid(0), f.Parent)
			}
			if call.Kid(1) != f.Scope {
				return e.Eval(call.Kid(1), f.Parent)
			}
		}
	}
	return unknown(n, from)
}

// ImplicitMember is what a bare name means as a member of the implicit receiver.
func (e *Evaluator) ImplicitMember(n *ir.Node, f *Frame) *Value {
	return e.Member(e.implicitReceiver(n, f), n.Text, n, f)
}

// variable joins the definitions that can reach a use, latest first. With no
// use, they are those that hold at the end of the variable's scope.
func (e *Evaluator) variable(v *ir.Variable, use *ir.Node, f *Frame) *Value {
	if len(v.Defs) == 1 {
		return e.definition(v.Defs[0], f)
	}
	var values []*Value
	for _, def := range slices.Backward(v.Defs) {
		statement := def
		if def.Kind == ir.Name {
			statement = ir.Binding(def)
		}
		if def.Kind == ir.Function {
			// Overloads and signatures share a name without replacing each other.
			if def.Kid(ir.BodyAt) != nil {
				values = append(values, e.definition(def, f))
			}
			continue
		}
		if isTypeOnly(statement) && def.File.Language.TypesErased &&
			(!isTypeOnly(ir.Binding(v.Defs[0])) || len(values) > 0 && statement.Enclosing(ir.Function) == nil) {
			continue
		}
		home := statement.Enclosing(ir.Function)
		sameRun := use != nil && home == use.Enclosing(ir.Function)
		if sameRun && statement.End > use.Start &&
			(statement.Kind != ir.Loop || statement.Start > use.Start && !statement.Contains(use) ||
				statement.Kid(ir.ValueAt).Contains(use)) {
			// A counter that a loop steps after the use has any value in the next turn.
			counts := statement.Kind == ir.Assign && statement.Kid(ir.ValueAt).Is(ir.Number) && statement.Text != "="
			if counts && repeating(statement).Contains(use) {
				values = append(values, unknown(statement, f))
			}
			continue
		}
		value := e.everyRun(statement, def, f)
		if !sameRun && home != nil && !home.Contains(v.Scope) {
			values = append(values, value)
			continue
		}
		reach := e.reaches(statement, use, f, value)
		if statement.Kind == ir.Loop && !statement.Contains(use) {
			reach = maybe
		}
		if reach != never {
			values = append(values, value)
		}
		if reach == always && (sameRun || !assignedElsewhere(v)) {
			break
		}
	}
	slices.Reverse(values)
	return Join(values...)
}

// repeating returns the innermost loop of any kind around a node, or nil.
func repeating(n *ir.Node) *ir.Node {
	for n != nil && n.Kind != ir.Loop && n.Kind != ir.While {
		n = n.Parent
	}
	return n
}

// isTypeOnly reports whether a declaration gives no value: a type, which may share a constant's name, or a variable
// set later.
func isTypeOnly(declaration *ir.Node) bool {
	return declaration.Is(ir.Assign) && declaration.Kid(ir.ValueAt) == nil ||
		declaration.Is(ir.Class) && declaration.Has(ir.Abstract)
}

func assignedElsewhere(v *ir.Variable) bool {
	return slices.ContainsFunc(v.Defs, func(def *ir.Node) bool {
		home := def.Enclosing(ir.Function)
		return home != nil && !home.Contains(v.Scope)
	})
}

// everyRun joins a definition's values over the turns and calls that f does not fix.
func (e *Evaluator) everyRun(statement, def *ir.Node, f *Frame) *Value {
	if scope := scopeOf(def); !e.deep || scope == nil || f.find(scope) != nil {
		return e.definition(def, f)
	}
	var values []*Value
	e.Solve(statement, f, func(at Attempt) []*Value { return e.probe(e.definition(def, at.Frame)) }, func(c Context) {
		values = append(values, e.definition(def, c.Frame))
	})
	return Join(values...)
}

// definition returns the value that one definition gives its variable, with
// what is later put into it.
func (e *Evaluator) definition(def *ir.Node, from *Frame) *Value {
	f := e.FrameAt(def, from)
	if e.deep {
		if v := e.library.Inlined(def); v != nil {
			return v
		}
	}
	if def.Kind == ir.Class {
		return e.classValue(def, f)
	}
	return remember(e, e.memoryOf(f).bindings, def, def, func() *Value {
		var v *Value
		if def.Kind == ir.Function {
			v = e.Eval(def, f)
		} else {
			v = e.pattern(def, f)
		}
		if !mayBeWritten(def, v) {
			return v
		}
		return e.mutated(v, func() []*ir.Node { return e.references(def, v) }, f)
	})
}

// pattern returns the part of the bound value that a target receives.
func (e *Evaluator) pattern(target *ir.Node, f *Frame) *Value {
	switch parent := target.Parent; parent.Kind {
	case ir.Param:
		return e.argument(parent, f)
	case ir.Loop:
		return e.turn(parent, f)
	case ir.Pair:
		return e.Member(e.pattern(parent.Parent, f), parent.Kid(0).Text, target, f)
	case ir.Spread:
		return e.pattern(parent.Parent, f)
	case ir.List:
		return e.position(e.pattern(parent, f), slices.Index(parent.Kids, target), target, f)
	default:
		if ir.Binding(parent) != nil {
			return e.orDefault(e.pattern(parent, f), parent.Kid(ir.ValueAt), f)
		}
		return e.assigned(parent, f)
	}
}

func (e *Evaluator) assigned(assign *ir.Node, f *Frame) *Value {
	target, value := assign.Kid(ir.TargetAt), assign.Kid(ir.ValueAt)
	if value == nil {
		if declared := assign.Kid(ir.TypeAt); declared != nil {
			v := e.Typed(declared, f, nil)
			if (v.Kind == List || v.Kind == Map) && target.Var != nil && assign.File.Language.MultipleResults {
				// Go starts a collection empty.
				return &Value{Kind: v.Kind, Node: assign, Frame: f}
			}
			return v
		}
		return null
	}
	v := e.Eval(value, f)
	if assign.Text != "=" && assign.Text != "" && target.Var != nil {
		v = e.combine(assign, f, assign.Text[:len(assign.Text)-1], e.variable(target.Var, target, f), v)
	}
	return e.orTyped(v, assign.Kid(ir.TypeAt), f)
}

// orDefault adds a default to a value that may be missing.
func (e *Evaluator) orDefault(v *Value, fallback *ir.Node, f *Frame) *Value {
	if fallback == nil || !v.Is(Null) && !v.Is(Unknown) {
		return v
	}
	return Join(present(v), e.Eval(fallback, f))
}

// turn returns the element that a loop's frame is at.
func (e *Evaluator) turn(loop *ir.Node, f *Frame) *Value {
	if f.Item != nil {
		return e.Force(f.Item)
	}
	if e.deep {
		return &Value{Node: loop.Kid(ir.TargetAt), Frame: f, Awaits: f}
	}
	return e.anyOf(e.loopItems(loop, f.Parent))
}

// loopItems returns one item for each turn of a loop.
func (e *Evaluator) loopItems(loop *ir.Node, f *Frame) []*Item {
	items, ok := e.turns[place{loop, f}]
	if ok {
		return items
	}
	collection := e.Eval(loop.Kid(ir.ValueAt), f)
	switch {
	case loop.Has(ir.Pairs):
		items = e.pairs(collection)
	case loop.Has(ir.Keys) || collection.Is(Map) && loop.File.Language.MapsYieldKeys:
		items = e.keys(collection)
	case collection.Is(Map):
		items = e.pairs(collection)
	default:
		items = e.Elements(collection)
	}
	if !e.Exhausted() {
		e.turns[place{loop, f}] = items
	}
	return items
}
