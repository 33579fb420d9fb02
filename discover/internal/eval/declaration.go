package eval

import g "github.com/ambit/ambit/grammars"

// maxReexports bounds a chain of imports that only pass a name on.
const maxReexports = 16

// Declarations returns the first-party code that a Name or Member refers to,
// through imports: Functions, Classes, Assigns, Params and the Pairs of a
// constant map. It is empty for a library value or one that is not known.
func (e *Evaluator) Declarations(n *g.Node, f *Frame) []*g.Node {
	return e.declarations(n, f, 0)
}

func (e *Evaluator) declarations(n *g.Node, f *Frame, depth int) []*g.Node {
	switch {
	case depth > maxReexports:
		return nil
	case n.Kind == g.Member:
		var found []*g.Node
		for _, object := range e.Eval(n.Kid(0), f).Options() {
			found = append(found, e.declaredIn(object, n.Text, depth)...)
		}
		return found
	case n.Kind != g.Name:
		return nil
	}
	if n.Var == nil || n.Var.Scope.Kind == g.Module {
		if this := e.implicitOwner(n, f); this != nil {
			return e.declaredIn(this, n.Text, depth)
		}
	}
	if n.Var != nil {
		return e.slotDeclarations(&Slot{Var: n.Var}, depth)
	}
	return e.slotDeclarations(e.global(n), depth)
}

func (e *Evaluator) declaredIn(object *Value, name string, depth int) []*g.Node {
	switch object.Kind {
	case Module:
		if !e.library.Owns(object.module.Family, object.Text, name) {
			return e.slotDeclarations(e.export(*object.module, name), depth)
		}
	case Instance, Class:
		for _, class := range e.Lineage(classOf(object)) {
			found := e.info(class).members[name]
			if found == nil {
				found = e.methodsBeside(class, name)
			}
			for _, use := range e.fieldUses(class)[name] {
				if isAssigned(use) && use.Enclosing(g.Function).Has(g.Constructor) {
					found = append(found[:len(found):len(found)], use.Parent)
				}
			}
			if found != nil {
				return found
			}
		}
	case Map:
		var found []*g.Node
		for _, item := range object.Items() {
			if item.Key != nil && item.Key.Text == name && item.Node != nil && item.Node.Parent.Is(g.Pair) {
				found = append(found, item.Node.Parent)
			}
		}
		return found
	}
	return nil
}

func (e *Evaluator) slotDeclarations(slot *Slot, depth int) []*g.Node {
	switch {
	case slot == nil || slot.value != nil:
		return nil
	case slot.Node.Is(g.Name) || slot.Node.Is(g.Member):
		return e.declarations(slot.Node, nil, depth+1)
	case slot.Node != nil:
		return []*g.Node{slot.Node}
	}
	var found []*g.Node
	for _, def := range slot.Var.Defs {
		if def.Kind != g.Name {
			found = append(found, def)
			continue
		}
		binding := g.Binding(def)
		value := binding.Kid(g.ValueAt).Unwrapped()
		switch {
		case binding.Kind == g.Assign && value.Is(g.Import) && def.Parent.Is(g.Pair):
			found = append(found, e.declaredIn(e.Eval(value, nil), def.Parent.Kid(0).Text, depth+1)...)
		case binding.Has(g.Imported) || value.Is(g.Import):
			found = append(found, e.declarations(value, nil, depth+1)...)
		default:
			found = append(found, binding)
		}
	}
	return found
}

// ModuleFile returns the path of a one-file Module, or "".
func (v *Value) ModuleFile() string {
	if v.module == nil {
		return ""
	}
	return v.module.File
}

// DeclaredIn returns the declarations of a member of a first-party object.
func (e *Evaluator) DeclaredIn(object *Value, name string) []*g.Node {
	return e.declaredIn(object, name, 0)
}
