package sites

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// readReference reads a name that spells the API of some forms, by what is done with it.
func (f *finder) readReference(n *ir.Node, forms []*knowledge.Form) {
	if forms = f.readMarks(n, forms); len(forms) == 0 {
		return
	}
	callee := n
	for (callee.Parent.Is(ir.Wrap) || callee.Parent.Is(ir.Index)) && callee.Parent.Kid(0) == callee {
		callee = callee.Parent
	}
	parent := callee.Parent
	// Python passes on what it imports, which matters where that has a new name.
	renamed := n.File.Language.AssignmentDeclares && parent.Kid(ir.TargetAt).Text != n.Text
	switch {
	case f.eval.Subclass(callee) != nil:
		f.readSubclasses(f.eval.Subclass(callee))
	case (parent.Is(ir.Call) || parent.Is(ir.Decorator)) && parent.Kid(0) == callee:
		f.readCall(parent, forms)
	case parent.Is(ir.Call) && parent.Parent.Is(ir.Decorator) && parent.Kid(0).Text == "derive":
		f.readDerived(n, parent.Parent.Parent.Parent)
	case parent.Is(ir.Assign) && isType(callee) || parent.Is(ir.Wrap) && parent.Kid(1) == callee:
		f.readTyped(parent, forms)
	case parent.Is(ir.Member) && parent.Text != "bind" && !knowledge.Standard().Invokers[parent.Text] || isType(callee):
	case parent.Has(ir.Imported) && !parent.Has(ir.Exported) && !renamed:
		// The uses of an import are references themselves.
	default:
		f.readKept(n, forms)
	}
}

// readMarks notes a reference that marks a control, and returns the other forms.
func (f *finder) readMarks(n *ir.Node, forms []*knowledge.Form) []*knowledge.Form {
	return slices.DeleteFunc(forms, func(form *knowledge.Form) bool {
		if form.Kind != knowledge.Control {
			return false
		}
		u := f.reader.First(f.reader.Shallow.Eval(n, f.eval.FrameAt(n, nil)), knowledge.Control)
		if u != nil && u.Form == form && !n.Parent.Has(ir.Imported) && !f.reader.IsSDK(n.File.Path) {
			f.fired[form], f.found.Marks = true, append(f.found.Marks, tools.Mark{Form: form, Node: n})
		}
		return true
	})
}

// readIndexed reads a call such as sdk["tool"](…), whose string spells some forms.
func (f *finder) readIndexed(call *ir.Node, spelled, possible []*knowledge.Form) {
	forms := slices.DeleteFunc(slices.Clone(spelled), func(form *knowledge.Form) bool {
		return len(form.On) > 0 || !slices.Contains(possible, form)
	})
	if len(forms) > 0 {
		f.readCall(call, forms)
	}
}

// readDerived reads a Rust type that derives a form. The attribute of the same name in lower case holds
// the arguments, and the method that is named after the type runs.
func (f *finder) readDerived(n, declaration *ir.Node) {
	f.solve(n, func(frame *eval.Frame, d *draft) {
		found := f.reader.First(f.eval.Eval(n, frame), knowledge.Tool)
		if found == nil {
			return
		}
		u := *found
		u.Target = &eval.Item{Node: declaration, Frame: frame}
		class := f.eval.ClassOf(declaration)
		if methods := f.eval.MethodsOf(class, u.Form.Derive.Apply(declaration.Text)); len(methods) > 0 {
			u.Target = &eval.Item{Node: methods[0].Node, Frame: f.eval.FrameAt(methods[0].Node, nil)}
		}
		for _, attribute := range declaration.Decorators() {
			if call := attribute.Kid(0); call.Is(ir.Call) && call.Kid(0).Text == strings.ToLower(u.Name) {
				u.Node, u.Args = call, f.eval.Arguments(call, frame)
			}
		}
		d.readUsage(&u)
	})
}

func isType(n *ir.Node) bool {
	parent := n.Parent
	declared := (parent.Is(ir.Assign) || parent.Is(ir.Param)) && parent.Kid(ir.TypeAt) == n
	return declared || parent.Is(ir.Function) || parent.Is(ir.TypeArguments)
}

// readCall reads one call in each context that tells its tools apart.
func (f *finder) readCall(call *ir.Node, forms []*knowledge.Form) {
	if slices.ContainsFunc(forms, func(form *knowledge.Form) bool { return form.Builder }) {
		call = usage.LastLink(call)
	}
	if f.found.Sites[call] {
		return
	}
	f.found.Sites[call] = true
	if applications := f.applications(call, forms); applications != nil {
		for _, application := range applications {
			f.readCall(application, forms)
		}
		return
	}
	f.solve(call, func(frame *eval.Frame, d *draft) {
		for _, u := range f.usagesAt(call, frame, forms, d) {
			d.readUsage(u)
		}
	})
}

// solve reads a site until nothing more can be learnt from its callers, and keeps each result.
func (f *finder) solve(site *ir.Node, read func(*eval.Frame, *draft)) {
	f.reader.Begin()
	f.met = map[tools.Identity]bool{}
	var latest *draft
	f.eval.Solve(site, nil, func(attempt eval.Attempt) []*eval.Value {
		latest = f.newDraft(attempt.Frame)
		// An SDK passes on the tools of its users, who see it as a library.
		if !f.reader.IsSDK(site.File.Path) {
			latest.attempt = attempt
		}
		read(attempt.Frame, latest)
		return latest.wanted
	}, func(c eval.Context) {
		if latest == nil || latest.frame != c.Frame || latest.wanted != nil {
			latest = f.newDraft(c.Frame)
			read(c.Frame, latest)
		}
		latest.keep(c.Via)
	})
	if f.eval.Exhausted() {
		f.reportLimit(site)
	}
}

func (f *finder) reportLimit(site *ir.Node) {
	const detail = "the evaluation reached its limit of steps, so some tools may be missing"
	f.found.Report(tools.Unresolved{Node: site, Reason: tools.Limit, Detail: detail})
}

// applications returns the places where the decorator that a call makes is applied, or nil if it makes none.
func (f *finder) applications(call *ir.Node, forms []*knowledge.Form) []*ir.Node {
	if call.Parent.Is(ir.Decorator) {
		return []*ir.Node{call.Parent}
	}
	if call.Kind == ir.Decorator || !call.File.Language.Introspective || call.Kid(0).Kind == ir.Call {
		return nil
	}
	if !slices.ContainsFunc(forms, mayDecorate) {
		return nil
	}
	for _, item := range f.eval.Arguments(call, f.eval.FrameAt(call, nil)).Positional {
		if v := f.eval.Force(item); v.Is(eval.Func) || v.Is(eval.Class) {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(f.eval.Calls(call)), func(application *ir.Node) bool {
		return application.Kind == ir.Call && len(application.Kids) != 2
	})
}

func mayDecorate(form *knowledge.Form) bool {
	if form.Kind != knowledge.Tool {
		return form.Kind == knowledge.List || form.Kind == knowledge.Call
	}
	return form.Name.Mentions("$function") || form.Handler == "" && strings.ToLower(form.API[0]) == form.API[0]
}

// usagesAt returns the forms that a call uses in one context, one of each kind.
func (f *finder) usagesAt(call *ir.Node, frame *eval.Frame, forms []*knowledge.Form, d *draft) []*usage.Usage {
	var found []*usage.Usage
	callee := f.eval.Callee(call, frame)
	if callee.Is(eval.External) {
		for _, v := range f.eval.Held(call, frame).Options() {
			kinds := []knowledge.Kind{knowledge.Base, knowledge.Control}
			for _, u := range f.reader.Usages(v) {
				here := u.Last || u.Form.Kind == knowledge.Foreign && u.Node == call
				if here && !slices.Contains(kinds, u.Form.Kind) && f.reader.Applies(u) {
					// One call may install several handlers.
					if found = append(found, u); u.Form.Kind != knowledge.List && u.Form.Kind != knowledge.Call {
						kinds = append(kinds, u.Form.Kind)
					}
				}
			}
		}
	}
	if found != nil || callee.Is(eval.Func) && callee.First(eval.Func).Node.Kid(ir.BodyAt) != nil {
		return found
	}
	return f.looseUsages(call, frame, forms, d)
}

// readSubclasses reads a class that derives from a library class, and those that derive from it.
func (f *finder) readSubclasses(class *eval.Value) {
	f.reader.Begin()
	if f.reader.Base(f.eval.Bare(class)) == nil {
		// A subclass of a server or an agent is created where it is instantiated.
		for _, base := range f.eval.ForeignBases(class) {
			if f.reader.First(base, knowledge.Scope) != nil {
				f.readConstructions(class)
			}
			// One that brings its own tools is often made by its runtime.
			if u := f.reader.First(base, knowledge.Foreign); u != nil && f.reader.First(base, knowledge.Scope) == nil {
				d := f.newDraft(nil)
				d.finder.fired[u.Form] = true
				d.reportElsewhere(usage.Part{Value: base, Node: class.Node}, describe(base), handover{usage: u})
				d.keep(nil)
			}
		}
		return
	}
	for _, subclass := range append([]*eval.Value{class}, f.eval.Subclasses(class)...) {
		if f.found.Sites[subclass.Node] || subclass.Node.Has(ir.Abstract) {
			continue
		}
		f.found.Sites[subclass.Node] = true
		f.reader.Begin()
		u := f.reader.Base(f.eval.Bare(subclass))
		if u == nil {
			f.reportLimit(subclass.Node)
			continue
		}
		name := f.reader.Called(f.reader.Pick(u, u.Form.Name, usage.Anything)).Value
		namesItself := name != nil && (name.Kind == eval.String && name.Text != "" || name.Kind == eval.List)
		if namesItself || !f.readConstructions(subclass) && len(f.eval.Subclasses(subclass)) == 0 {
			d := f.newDraft(nil)
			d.readUsage(u)
			d.keep(nil)
		}
	}
}

// readConstructions reads the places where a class is instantiated, and reports whether there are any.
func (f *finder) readConstructions(class *eval.Value) (found bool) {
	for _, call := range f.eval.Calls(class.Node) {
		f.solve(call, func(frame *eval.Frame, d *draft) {
			object := f.eval.Held(call, frame).First(eval.Instance)
			if object == nil || object.Of.Node != class.Node {
				return
			}
			found = true
			for _, base := range f.eval.AsForeign(object) {
				if u := f.reader.First(base, knowledge.Base, knowledge.Scope); u != nil {
					d.readUsage(u)
				}
			}
		})
	}
	return found
}
