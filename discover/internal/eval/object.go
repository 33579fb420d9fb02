package eval

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

func classOf(v *Value) *Value {
	if v.Kind == Instance {
		return v.Of
	}
	return v
}

// Declares reports whether a first-party class or its object has a member of the name.
func (e *Evaluator) Declares(object *Value, name string) bool {
	return (object.Kind == Instance || object.Kind == Class) &&
		slices.ContainsFunc(e.Ancestry(classOf(object)), func(class *Value) bool {
			return e.info(class).members[name] != nil
		})
}

func (e *Evaluator) objectMember(object *Value, name string, n *ir.Node, f *Frame) *Value {
	class := classOf(object)
	vague := object.Kind == Instance && !object.Exact
	if vague && e.deep && e.overridden(class, name) {
		return &Value{Node: n, Frame: f, Awaits: object.Awaits, Of: object}
	}
	// A class's own name is not the "name" that it gives its objects.
	own := object.Kind == Class && object.Of == nil && name == "name" && class.Node.File.Language.Prototypes &&
		!slices.ContainsFunc(e.DeclaredIn(object, name), func(member *ir.Node) bool { return member.Has(ir.Static) })
	if own {
		return &Value{Kind: String, Text: class.Text, Node: class.Node, At: class.Node}
	}
	if found := e.declaredMember(object, name); found != nil {
		return found
	}
	switch {
	case standard().OwnClasses[name]:
		if vague {
			return object
		}
		return class
	case standard().OwnNames[name] && (object.Kind == Class || name == "__name__"):
		return &Value{Kind: String, Text: class.Text, Node: class.Node, At: class.Node}
	case name == "entries" && IsEnum(class.Node):
		return &Value{Kind: List, Node: n, Frame: f, items: e.Elements(class)}
	case name == "__doc__":
		return e.Eval(class.Node.Kid(ir.DocAt), nil)
	case name == "name" && class.Node.Has(ir.Enum) && object.Node.Parent.Is(ir.Assign):
		return text(object.Node.Parent.Kid(ir.TargetAt).Text)
	}
	var inherited []*Value
	for _, base := range e.AsForeign(object) {
		if !standard().MarkerBases[base.Name()] {
			inherited = append(inherited, e.foreignMember(base, name, n, f))
		}
	}
	if inherited != nil {
		return Join(inherited...)
	}
	return &Value{Node: n, Frame: f, Awaits: object.Awaits, Of: object}
}

// overridden reports whether a subclass could give a member another value.
func (e *Evaluator) overridden(class *Value, name string) bool {
	own := name == "__name__" || standard().OwnClasses[name]
	return slices.ContainsFunc(e.Subclasses(class), func(subclass *Value) bool {
		return own || e.info(subclass).members[name] != nil ||
			slices.ContainsFunc(e.fieldUses(subclass)[name], (*ir.Node).IsAssigned)
	})
}

// declaredMember finds a member in the first-party classes of an object, or returns nil.
func (e *Evaluator) declaredMember(object *Value, name string) *Value {
	this := object
	if object.Kind == Class && object.Of != nil {
		this = object.Of
	}
	ancestry := e.Ancestry(classOf(object))
	given := e.givenField(object, name)
	if given != nil && !mutable(given) {
		return given
	}
	values, typeOnly := []*Value(nil), (*Value)(nil)
	if given != nil {
		values = append(values, given)
	}
	for _, class := range ancestry {
		frame := e.objectFrame(class, this)
		for _, member := range e.info(class).members[name] {
			v, concrete := e.memberValue(member, frame)
			if concrete {
				values = append(values, v)
			} else if typeOnly == nil {
				typeOnly = v
			}
		}
		if len(values) > 0 && values[0].Kind == Func {
			return Join(values...)
		}
		values = append(values, e.assignedInMethods(class, name, frame, values)...)
		if object.Kind == Class {
			values = append(values, e.compiledStatics(class, name)...)
		}
		for _, method := range e.methodsBeside(class, name) {
			values = append(values, &Value{Kind: Func, Node: method, Of: this})
		}
		if len(values) > 0 {
			break
		}
	}
	v := Join(values...)
	if typeOnly != nil && (v.Absent() || v.Is(Unknown)) {
		v = e.retyped(v, typeOnly, object.Awaits)
	} else if values == nil {
		return nil
	}
	for _, class := range ancestry {
		if uses := e.fieldUses(class)[name]; mutable(v) &&
			slices.ContainsFunc(uses, func(use *ir.Node) bool { return writes(use) && mayChange(v.Options()[0], use) }) {
			v = e.mutated(v, func() []*ir.Node { return uses }, e.objectFrame(class, this))
		}
	}
	return v
}

// givenField is a field that the construction itself sets: a struct literal, a data class.
func (e *Evaluator) givenField(object *Value, name string) *Value {
	if object.Kind != Instance || object.Args == nil {
		return nil
	}
	args := e.argumentsUpTo(object, nil)
	ancestry := e.Ancestry(object.Of)
	hasConstructor := slices.ContainsFunc(ancestry, func(class *Value) bool { return e.info(class).constructors != nil })
	if hasConstructor && object.Node.File.Language.Initialisers {
		args = object.Args
	} else if hasConstructor && args == object.Args {
		return nil
	}
	item := args.Named(name)
	if item == nil && !hasConstructor {
		at := slices.IndexFunc(e.info(object.Of).order, func(n *ir.Node) bool { return n.Kid(ir.TargetAt).Text == name })
		item = args.At(at)
	}
	if item == nil {
		return nil
	}
	v := e.Force(item)
	if declared := e.info(object.Of).members[name]; declared != nil && declared[0].Kind == ir.Assign {
		v = e.orTyped(v, declared[0].Kid(ir.TypeAt), e.objectFrame(object.Of, object))
	}
	if namesRecord(name) {
		return v.enteredAt(item.Node)
	}
	return v
}

// memberValue evaluates one declaration in a class. One that only states a type is not concrete.
func (e *Evaluator) memberValue(member *ir.Node, object *Frame) (v *Value, concrete bool) {
	if part := member.Enclosing(ir.Class); part != object.Scope {
		object = e.intern(Frame{Scope: part, Parent: object.Parent, This: object.This})
	}
	switch member.Kind {
	case ir.Class:
		return e.classValue(member, e.FrameAt(member, nil)), true
	case ir.Param:
		return e.argument(member, e.constructorFrame(member.Parent.Parent, object)), true
	case ir.Function:
		v = e.Eval(member, object)
		if member.Has(ir.Getter) {
			v = e.Invoke(v, noArguments).enteredAt(member)
		}
		return v, member.Kid(ir.BodyAt) != nil
	}
	value := member.Kid(ir.ValueAt)
	if v = e.assigned(member, object); namesRecord(member.Kid(ir.TargetAt).Text) {
		v = v.enteredAt(member)
	}
	if IsEnum(object.Scope) && value.Is(ir.Call) && value.Kid(0).Text == "auto" {
		return text(strings.ToLower(member.Kid(ir.TargetAt).Text)), true
	}
	if value == nil && object.Scope.Has(ir.Enum) && member.Has(ir.Static) {
		return text(member.Kid(ir.TargetAt).Text), true
	}
	return v, value != nil && (value.Kind != ir.Null || member.Kid(ir.TypeAt) == nil || e.deep)
}

// compiledStatics returns what the statements beside a class assign to it, as a compiler writes static fields.
func (e *Evaluator) compiledStatics(class *Value, name string) (values []*Value) {
	variable := class.Node.Var
	if holder := class.Node.Parent; holder.Is(ir.Assign) {
		variable = holder.Kid(ir.TargetAt).Var
	}
	if variable == nil || !class.Node.File.Language.Prototypes {
		return nil
	}
	for _, use := range variable.Uses {
		if field := use.Parent; field.Is(ir.Member) && field.Text == name && field.IsAssigned() &&
			use.Enclosing(ir.Function) == class.Node.Enclosing(ir.Function) {
			v := e.assigned(field.Parent, class.Frame)
			if namesRecord(name) {
				v = v.enteredAt(class.Node)
			}
			values = append(values, v)
		}
	}
	return values
}

// assignedInMethods returns what the methods of a class assign to a field.
func (e *Evaluator) assignedInMethods(class *Value, name string, object *Frame, declared []*Value) []*Value {
	var values []*Value
	for _, use := range e.fieldUses(class)[name] {
		if !use.IsAssigned() || use.Parent.Text != "=" {
			continue
		}
		assign, method := use.Parent, use.Enclosing(ir.Function)
		if method.Has(ir.Constructor) && object.This.Args != nil &&
			method != e.overload(e.info(class).constructors, e.argumentsUpTo(object.This, class.Node)) {
			continue
		}
		e.Solve(assign, object, func(at Attempt) []*Value { return []*Value{e.assigned(assign, at.Frame)} }, func(c Context) {
			v := e.assigned(assign, c.Frame)
			if namesRecord(name) {
				v = v.enteredAt(assign)
			}
			values = append(values, v)
		})
	}
	// What the constructor sets replaces an empty default.
	if len(values) > 0 && len(declared) == 1 && declared[0].Kind == String && declared[0].Text == "" {
		declared[0] = nothing
	}
	return values
}

// methodsBeside finds Go's methods, which stand outside their type.
func (e *Evaluator) methodsBeside(class *Value, name string) []*ir.Node {
	if !class.Node.File.Language.Structural {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.extensions(class.Node, name)), func(method *ir.Node) bool {
		return method.Kind != ir.Function || TypeName(method.Kid(ir.ParamsAt).Kid(0).Kid(ir.TypeAt)) != class.Text
	})
}

// fieldUses indexes the places where a class's methods name the object's fields.
func (e *Evaluator) fieldUses(class *Value) map[string][]*ir.Node {
	info := e.info(class)
	if info.uses != nil {
		return info.uses
	}
	info.uses = map[string][]*ir.Node{}
	for _, part := range info.parts {
		part.Kid(ir.BodyAt).Walk(func(n *ir.Node) bool {
			bare := n.Kind == ir.Name && n.Var == nil && n.File.Language.ImplicitThis && info.members[n.Text] != nil &&
				n.Parent.Parent != part.Kid(ir.BodyAt)
			if bare || n.Kind == ir.Member && namesObject(n.Kid(0), class.Node) {
				info.uses[n.Text] = append(info.uses[n.Text], n)
			}
			return true
		})
	}
	return info.uses
}

// namesObject reports whether n is this, self, cls or the class's own name.
func namesObject(n, class *ir.Node) bool {
	return n.Kind == ir.This ||
		n.Kind == ir.Name &&
			(n.Text == class.Text || n.Var != nil && len(n.Var.Defs) > 0 && n.Var.Defs[0].Parent.Has(ir.Receiver))
}
