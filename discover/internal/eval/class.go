package eval

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

// classInfo is what one class declares.
type classInfo struct {
	value *Value
	// members are its fields, methods, nested classes and field parameters.
	members map[string][]*ir.Node
	// order lists the fields as declared.
	order []*ir.Node
	// uses are the places in its methods that name a field of the object.
	uses          map[string][]*ir.Node
	constructors  []*ir.Node
	parts         []*ir.Node
	ancestry      []*Value
	foreign       []*Value
	constructions []*ir.Node
	token         *Item
}

func (e *Evaluator) classValue(n *ir.Node, f *Frame) *Value { return e.classAt(n, f).value }

func (e *Evaluator) classAt(n *ir.Node, f *Frame) *classInfo {
	info := e.classes[place{n, f}]
	if info == nil {
		info = &classInfo{value: &Value{Kind: Class, Text: n.Text, Node: n, Frame: f}}
		e.classes[place{n, f}] = info
	}
	return info
}

func (e *Evaluator) info(class *Value) *classInfo {
	info := e.classAt(class.Node, class.Frame)
	if info.members != nil {
		return info
	}
	info.members = map[string][]*ir.Node{}
	info.parts = []*ir.Node{class.Node}
	if !class.Node.Has(ir.Extension) || class.Node.Has(ir.Declares) {
		for _, part := range e.extensions(class.Node, class.Node.Text) {
			if part.Kind == ir.Class && part != class.Node {
				info.parts = append(info.parts, part)
			}
		}
	}
	for _, part := range info.parts {
		for _, member := range part.KidsOf(ir.BodyAt) {
			info.add(member)
		}
	}
	return info
}

func (info *classInfo) add(member *ir.Node) {
	switch {
	case member.Has(ir.Constructor):
		info.constructors = append(info.constructors, member)
		for _, param := range member.KidsOf(ir.ParamsAt) {
			if param.Has(ir.Field) {
				info.add(param)
			}
		}
	case member.Kind == ir.Function || member.Kind == ir.Class:
		info.members[member.Text] = append(info.members[member.Text], member)
	case member.Kind == ir.Assign || member.Kind == ir.Param:
		name := member.Kid(ir.TargetAt).Text
		info.members[name] = append(info.members[name], member)
		info.order = append(info.order, member)
	}
}

// extensions finds the methods or blocks of a name that are declared beside a type, not in it.
func (e *Evaluator) extensions(class *ir.Node, name string) []*ir.Node {
	found := e.fileIndex(class.File).extensions[name]
	if beside := class.File.Language.Structural; !beside && !class.Has(ir.Extension) || beside && name == class.Text {
		return found
	}
	project := e.corpus.Project
	for _, path := range project.Declaring(project.Own(class.File.Path), name) {
		if file := e.corpus.File(path); file != nil && file != class.File {
			found = append(slices.Clip(found), e.fileIndex(file).extensions[name]...)
		}
	}
	return found
}

const ancestrySteps = 1000

// Ancestry lists a class and its first-party ancestors, nearest first.
func (e *Evaluator) Ancestry(class *Value) []*Value {
	info := e.info(class)
	if info.ancestry != nil {
		return info.ancestry
	}
	info.ancestry = []*Value{info.value}
	// Every later question about the class rests on this answer, so it has steps of its own.
	defer func(left int) { e.steps = min(e.steps, left) }(e.steps)
	e.steps = max(e.steps, ancestrySteps)
	for _, part := range info.parts {
		for _, written := range part.KidsOf(ir.BasesAt) {
			if written.Kind == ir.Pair {
				continue
			}
			for _, base := range e.baseOf(written, class.Frame).Options() {
				switch base.Kind {
				case Class:
					for _, ancestor := range e.Ancestry(base) {
						// A shared ancestor comes after all of its subclasses.
						if ancestor != info.value {
							info.ancestry = append(slices.DeleteFunc(info.ancestry, func(v *Value) bool { return v == ancestor }), ancestor)
						}
					}
					for _, foreign := range e.info(base).foreign {
						if !slices.Contains(info.foreign, foreign) {
							info.foreign = append(info.foreign, foreign)
						}
					}
				case External:
					info.foreign = append(info.foreign, base)
				}
			}
		}
	}
	return info.ancestry
}

func (e *Evaluator) baseOf(written *ir.Node, f *Frame) *Value {
	for written.Is(ir.Index) || written.Is(ir.Wrap) || written.Is(ir.Call) && written.File.Language.ImplicitThis {
		written = written.Kid(0)
	}
	return e.Eval(written, f)
}

// ForeignBases lists the library classes that a class derives from.
func (e *Evaluator) ForeignBases(class *Value) []*Value {
	e.Ancestry(class)
	return e.info(class).foreign
}

// Inherits reports whether class is ancestor or derives from it.
func (e *Evaluator) Inherits(class *Value, ancestor *ir.Node) bool {
	return slices.ContainsFunc(e.Ancestry(class), func(v *Value) bool { return v.Node == ancestor })
}

// Members lists the declarations in the body of a class, without inherited ones.
func (e *Evaluator) Members(class *Value) []*ir.Node {
	var members []*ir.Node
	for _, part := range e.info(class).parts {
		members = append(members, part.KidsOf(ir.BodyAt)...)
	}
	return members
}

// Subclasses lists the first-party classes that derive from a class, at any depth.
func (e *Evaluator) Subclasses(class *Value) []*Value {
	subclasses, ok := e.subclasses[class.Node]
	if ok {
		return subclasses
	}
	if e.subclasses[class.Node] = nil; e.library.IsSDK(class.Node.File.Path) {
		return nil
	}
	seen := map[*Value]bool{}
	outer := ""
	if around := class.Node.Enclosing(ir.Class); around != nil {
		outer = around.Text
	}
	for _, file := range e.corpus.Deriving(class.Node.File.Path, class.Text, outer) {
		for _, mention := range e.mentions(file, class.Text) {
			subclass := e.Subclass(mention)
			if subclass == nil || subclass.Node == class.Node || seen[subclass] || !e.Inherits(subclass, class.Node) {
				continue
			}
			for _, v := range append([]*Value{subclass}, e.Subclasses(subclass)...) {
				if !seen[v] {
					seen[v] = true
					subclasses = append(subclasses, v)
				}
			}
		}
	}
	e.subclasses[class.Node] = subclasses
	e.credit(class.Node.Kid(ir.BodyAt), len(subclasses))
	return subclasses
}

// Subclass returns the class in whose list of bases n stands, or nil.
func (e *Evaluator) Subclass(n *ir.Node) *Value {
	for (n.Parent.Is(ir.Index) || n.Parent.Is(ir.Call)) && n.Parent.Kid(0) == n {
		n = n.Parent
	}
	class := n.Parent.Parent
	if !class.Is(ir.Class) || class.Kid(ir.BasesAt) != n.Parent {
		return nil
	}
	return e.ClassOf(class)
}

// ClassOf returns the class that a declaration makes or adds to.
func (e *Evaluator) ClassOf(class *ir.Node) *Value {
	if v := class.File.Globals[class.Text]; class.Has(ir.Extension) && v != nil && v.Defs[0].Kind == ir.Class {
		class = v.Defs[0]
	}
	return e.classValue(class, e.FrameAt(class, nil))
}

// Bare returns an object of exactly this class whose constructor arguments are not known.
func (e *Evaluator) Bare(class *Value) *Value {
	key := field{class, ""}
	if e.fields[key] == nil {
		e.fields[key] = &Value{Kind: Instance, Of: class, Exact: true, Node: class.Node, Frame: class.Frame}
	}
	return e.fields[key]
}

// constructorFrame binds a constructor to what the object's own construction passes up to it.
func (e *Evaluator) constructorFrame(constructor *ir.Node, object *Frame) *Frame {
	return e.intern(Frame{Scope: constructor, Parent: object, Args: e.argumentsUpTo(object.This, object.Scope)})
}

// argumentsUpTo follows the calls of base constructors from an object's class
// to one of its ancestors or, if that is nil, to its library base.
func (e *Evaluator) argumentsUpTo(this *Value, ancestor *ir.Node) *Arguments {
	args := this.Args
	if args == nil {
		key := place{this.Node, this.Awaits}
		if args = e.arguments[key]; args == nil || args.Node != nil {
			args = &Arguments{Rest: &Value{Node: this.Node, Awaits: this.Awaits}}
			if this.Node.Kind != ir.Call {
				e.arguments[key] = args
			}
		}
	}
	if this.Kind != Instance {
		return args
	}
	for _, class := range e.Ancestry(this.Of) {
		if class.Node == ancestor {
			break
		}
		frame := e.objectFrame(class, this)
		constructor := e.overload(e.info(class).constructors, args)
		if constructor != nil {
			frame = e.intern(Frame{Scope: constructor, Parent: frame, Args: args})
		}
		if call := baseCall(class.Node, constructor); call != nil {
			args = e.Arguments(call, frame)
		}
	}
	return args
}

// baseCall finds where a class passes arguments to its base's constructor.
func baseCall(class, constructor *ir.Node) (found *ir.Node) {
	constructor.Kid(ir.BodyAt).Walk(func(n *ir.Node) bool {
		callee := n.Kid(0)
		if n.Kind == ir.Call && found == nil &&
			(callee.Kind == ir.Super || callee.Kind == ir.Member && callee.Text == "__init__") {
			found = n
		}
		return found == nil && n.Kind != ir.Function
	})
	for _, base := range class.KidsOf(ir.BasesAt) {
		if found == nil && base.Kind == ir.Call && class.File.Language.ImplicitThis {
			found = base
		}
	}
	return found
}

// AsForeign returns an object as the library objects that it also is, by inheritance.
func (e *Evaluator) AsForeign(this *Value) []*Value {
	class := this
	if this.Kind == Instance {
		class = this.Of
	}
	var objects []*Value
	for _, base := range e.ForeignBases(class) {
		if this.Kind == Class {
			objects = append(objects, base)
			continue
		}
		objects = append(objects, &Value{
			Kind: External, Step: StepCall, Of: base, Args: e.argumentsUpTo(this, nil),
			Node: this.Node, Frame: this.Frame, Awaits: this.Awaits, Object: this,
		})
	}
	return objects
}

// super is the object as the next class in its ancestry sees it.
func (e *Evaluator) super(n *ir.Node, f *Frame) *Value {
	for f != nil && f.Scope.Kind != ir.Class {
		f = f.Parent
	}
	if f == nil {
		return unknown(n, f)
	}
	class := e.classValue(f.Scope, f.Parent)
	if ancestry := e.Ancestry(class); len(ancestry) > 1 {
		return &Value{Kind: Class, Text: ancestry[1].Text, Node: ancestry[1].Node, Frame: ancestry[1].Frame, Of: f.This}
	}
	if foreign := e.AsForeign(f.This); len(foreign) > 0 {
		return foreign[0]
	}
	return unknown(n, f)
}

// IsEnum reports whether a class's fields are its only objects.
func IsEnum(class *ir.Node) bool {
	namesEnum := func(base *ir.Node) bool { return strings.HasSuffix(base.Text, "Enum") }
	return class.Has(ir.Enum) || slices.ContainsFunc(class.KidsOf(ir.BasesAt), namesEnum)
}
