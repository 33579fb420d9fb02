package eval

import (
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

// ReferencesIn returns the places in some files that refer to a declaration of another, under its name.
func (e *Evaluator) ReferencesIn(files []*ir.File, declaration *ir.Node, name string) []*ir.Node {
	var references []*ir.Node
	for _, file := range files {
		for _, n := range e.mentions(file, name) {
			if n.Kind != ir.Member && (n.Kind != ir.Name || n.Var != nil) {
				continue
			}
			if !slices.Contains(e.Declarations(n, e.FrameAt(n, nil)), declaration) {
				continue
			}
			if imported := n.Parent.Kid(ir.TargetAt); n.Parent.Has(ir.Imported) && imported.Var != nil {
				references = append(references, imported.Var.Uses...)
			} else {
				references = append(references, n)
			}
		}
	}
	return references
}

// FieldUses returns the places where the methods of a class and of its ancestors name a field or a method.
func (e *Evaluator) FieldUses(class *Value, name string) []*ir.Node {
	var uses []*ir.Node
	for _, ancestor := range e.Ancestry(class) {
		uses = append(uses, e.fieldUses(ancestor)[name]...)
	}
	return uses
}

// IsPrivateHelper reports whether a class calls one of its methods itself, and no ancestor knows of it.
func (e *Evaluator) IsPrivateHelper(class *Value, method *ir.Node) bool {
	overrides := slices.ContainsFunc(e.Ancestry(class)[1:], func(ancestor *Value) bool {
		return e.info(ancestor).members[method.Text] != nil
	})
	return !overrides && slices.ContainsFunc(e.fieldUses(class)[method.Text], func(use *ir.Node) bool {
		return !method.Contains(use)
	})
}

// MethodsOf returns the methods of a name that an object of exactly this class has.
func (e *Evaluator) MethodsOf(class *Value, name string) []*Value {
	members := slices.Clone(e.Member(e.Bare(class), name, class.Node, class.Frame).Options())
	return slices.DeleteFunc(members, func(v *Value) bool { return v.Kind != Func || v.Node.Kid(ir.BodyAt) == nil })
}

// Parameters lists those of a function that a call's arguments fill. Any other node has none.
func Parameters(fn *ir.Node) []*ir.Node {
	if !fn.Is(ir.Function) {
		return nil
	}
	params := fn.KidsOf(ir.ParamsAt)
	if len(params) > 0 && params[0].Has(ir.Receiver) {
		params = params[1:]
	}
	for len(params) > 0 && params[len(params)-1].Has(ir.TypeParameter) {
		params = params[:len(params)-1]
	}
	return params
}

// ParameterFor returns the parameter of a function that receives an argument of a call, or nil.
func ParameterFor(fn, argument *ir.Node) *ir.Node {
	for at, param := range Parameters(fn) {
		named := argument.Kind == ir.Pair && param.Kid(ir.TargetAt).Text == argument.Kid(0).Text
		if named || argument.Kind != ir.Pair && argument.Parent.Kid(at+1) == argument {
			return param
		}
	}
	return nil
}

// AllMembers lists the declarations of a class and of its ancestors, with the methods that stand beside them.
func (e *Evaluator) AllMembers(class *Value) []*ir.Node {
	var members []*ir.Node
	for _, ancestor := range e.Ancestry(class) {
		members = append(members, e.Members(ancestor)...)
		if !ancestor.Node.File.Language.Structural {
			continue
		}
		project := e.corpus.Project
		for _, path := range project.Files(project.Own(ancestor.Node.File.Path)) {
			if !e.corpus.Mentions(path, ancestor.Text) || e.corpus.File(path) == nil {
				continue
			}
			for _, n := range e.corpus.File(path).Root.Kids {
				receiver := n.Kid(ir.ParamsAt).Kid(0)
				if n.Kind == ir.Function && receiver.Has(ir.Receiver) && TypeName(receiver.Kid(ir.TypeAt)) == ancestor.Text {
					members = append(members, n)
				}
			}
		}
	}
	return members
}

// baseCalls returns the places where a class passes arguments to its base's constructor.
func (e *Evaluator) baseCalls(class *Value) (calls []*ir.Node) {
	for _, constructor := range append(slices.Clip(e.info(class).constructors), nil) {
		if call := baseCall(class.Node, constructor); call != nil && !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	return calls
}

// Callers returns the calls that may run a function.
func (e *Evaluator) Callers(fn *ir.Node) []*ir.Node {
	if class := fn.Enclosing(ir.Class); fn.Has(ir.Constructor) && class != nil {
		return e.Makers(class)
	}
	mayBe := func(v *Value) bool {
		return v.Kind == Unknown || v.Node == fn || v.Kind == Func && v.Node.Kid(ir.BodyAt) == nil
	}
	return slices.DeleteFunc(slices.Clone(e.Calls(fn)), func(call *ir.Node) bool {
		return call.Kind != ir.Call ||
			!call.Contains(fn) && !slices.ContainsFunc(e.Shallow().Callee(call, e.FrameAt(call, nil)).Options(), mayBe)
	})
}

// Makers returns the calls that make an object of a class, and those by which its subclasses pass arguments up.
func (e *Evaluator) Makers(n *ir.Node) []*ir.Node {
	class := e.ClassOf(n)
	calls := slices.Clone(e.Constructions(class))
	for _, subclass := range e.Subclasses(class) {
		if up := e.baseCalls(subclass); up != nil {
			calls = append(calls, up...)
		} else {
			calls = append(calls, e.Constructions(subclass)...)
		}
	}
	return calls
}
