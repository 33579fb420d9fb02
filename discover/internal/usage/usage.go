package usage

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
)

// Usage is one use of a form: the call, or the object of a subclass, that its selectors read.
type Usage struct {
	Form *knowledge.Form
	// Name is the last name of the API, as this use spells it.
	Name string
	// Node and Frame are the call.
	Node  *ir.Node
	Frame *eval.Frame
	// Receiver is what the form is a method of.
	Receiver *eval.Value
	// Args is NoArguments where the API is only named.
	Args *eval.Arguments
	// Target is the declaration that the call decorates.
	Target *eval.Item
	// Links are the calls chained after a builder, and Fields those set on the result.
	Links  []*eval.Value
	Fields []*eval.Item
	// Object is the map or first-party object whose members are the parts.
	Object *eval.Value
	// Last is true if nothing but links follows the call in its chain.
	Last bool
	// Loose is true if the receiver did not resolve.
	Loose bool
	// Typed is true for a map that is declared to be of the form's type.
	Typed bool
}

// NoArguments are those of a usage that is no call.
var NoArguments = &eval.Arguments{}

// Called reports whether the API is called or applied, not only named.
func (u *Usage) Called() bool { return u.Args != NoArguments || u.Target != nil }

// Usages returns the forms that a library value passes through, the last first.
func (r *Reader) Usages(v *eval.Value) []*Usage {
	found, ok := r.usages[v]
	if ok || v.Kind != eval.External {
		return found
	}
	chain := v.Chain()
	var names []string
	if chain[0].Step == eval.StepImport {
		names = []string{knowledge.Last(chain[0].Text)}
	}
	for i, step := range chain {
		if step.Step != eval.StepMember && step.Step != eval.StepGlobal {
			continue
		}
		names = append(names, step.Text)
		for _, form := range slices.Backward(r.Catalogue(chain[0].Node).Named(step.Text)) {
			if form.Fits(names) && (form.Loose && form.On[0] == "*" || r.ComesFrom(chain[:i+1], form.Framework)) {
				found = append(found, newUsage(form, chain, i))
			}
		}
	}
	slices.Reverse(found)
	r.usages[v] = found
	return found
}

// ComesFrom reports whether a chain starts in one of a framework's modules.
func (r *Reader) ComesFrom(chain []*eval.Value, framework *knowledge.Framework) bool {
	root := chain[0]
	qualified := root.Text
	for _, step := range chain[1:] {
		if step.Step != eval.StepMember {
			break
		}
		qualified += "." + step.Text
	}
	if root.Step == eval.StepImport {
		return framework.Covers(qualified)
	}
	return root.Node.File.Language.DottedNames && framework.Covers(qualified) ||
		slices.ContainsFunc(r.Eval.Wildcards(root.Node.File), framework.Covers)
}

func newUsage(form *knowledge.Form, chain []*eval.Value, at int) *Usage {
	named := chain[at]
	u := &Usage{
		Form: form, Name: named.Text, Node: named.Node, Frame: named.Frame, Receiver: named.Of, Args: NoArguments, Last: true,
	}
	calls := 0
	for _, step := range chain[at+1:] {
		switch {
		case step.Step == eval.StepMember:
			u.Last, calls = form.Builder, 2
		case step.Step != eval.StepCall:
		case calls == 0 && step.Node.Kind != ir.Decorator:
			u.Node, u.Frame, u.Args, u.Object = step.Node, step.Frame, step.Args, step.Object
			calls++
		case calls < 2:
			if u.Target, calls = step.Args.At(0), 2; u.Args == NoArguments {
				u.Node, u.Frame = step.Node, step.Frame
			}
		case form.Builder:
			u.Links = append(u.Links, step)
		}
		for _, field := range step.Items() {
			// What stands for unknown fields has no key.
			if field.Key != nil {
				u.Fields = append(u.Fields, field)
			}
		}
	}
	return u
}

var plainView, builderView = knowledge.Form{}, knowledge.Form{Builder: true}

// View lets selectors read any value: a map, an object, or a library call.
func View(v *eval.Value) *Usage {
	if v.Kind != eval.External {
		return &Usage{Form: &plainView, Node: v.Node, Frame: v.Frame, Args: NoArguments, Object: v}
	}
	chain := v.Chain()
	first := slices.IndexFunc(chain, func(step *eval.Value) bool { return step.Step == eval.StepCall })
	return newUsage(&builderView, chain, max(first-1, 0))
}

// ViewAs is View with the selectors of a form.
func ViewAs(v *eval.Value, form *knowledge.Form) *Usage {
	u := View(v)
	u.Form = form
	return u
}

// Applies tests a form's condition.
func (r *Reader) Applies(u *Usage) bool {
	if r.Pick(u, u.Form.Unless, Anything).Value != nil {
		return false
	}
	if u.Form.When == "" {
		return true
	}
	selected := r.Pick(u, u.Form.When, Anything).Value
	return selected != nil && (u.Form.Is == nil || slices.ContainsFunc(selected.Options(), func(v *eval.Value) bool {
		return slices.Contains(u.Form.Is, v.Name())
	}))
}

// First returns the last form in a chain that is of one of the kinds, or nil.
func (r *Reader) First(v *eval.Value, kinds ...knowledge.Kind) *Usage {
	for _, u := range r.Usages(v) {
		if slices.Contains(kinds, u.Form.Kind) && r.Applies(u) {
			return u
		}
	}
	return nil
}

// Base returns the form of the library class that makes an object a tool, or nil.
func (r *Reader) Base(object *eval.Value) *Usage {
	for _, base := range r.Eval.AsForeign(object) {
		if u := r.First(base, knowledge.Base); u != nil {
			return u
		}
	}
	return nil
}

// LastLink returns the last call of the chain that a call begins, or the one that builds its result.
func LastLink(call *ir.Node) *ir.Node {
	for call.Parent.Is(ir.Member) && call.Parent.Parent.Is(ir.Call) && call.Parent.Parent.Kid(0) == call.Parent {
		if call.Kid(0).Text == "build" {
			break
		}
		call = call.Parent.Parent
	}
	return call
}
