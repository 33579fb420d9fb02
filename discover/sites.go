package discover

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/forms"
	g "github.com/ambit/ambit/grammars"
)

// readSites finds the uses of a file's forms and reads each.
func (s *scanner) readSites(file *g.File, candidates []*Form) {
	catalogue := s.catalogue(file.Root)
	byName := map[string][]*Form{}
	for _, form := range candidates {
		for _, api := range form.API {
			// The first letters find a name that is only the beginning of an API's.
			if key := initial(forms.Last(api)); !slices.Contains(byName[key], form) {
				byName[key] = append(byName[key], form)
			}
		}
	}
	spelled := func(n *g.Node) (found []*Form) {
		name := importedName(n)
		for _, form := range byName[initial(name)] {
			if form.Spells(name) && (isMethod(form) && (n.Kind == g.Member || n.File.Language == g.Kotlin || n.Var != nil && n.Var.Defs[0].Parent.Is(g.Pair)) || len(form.On) == 0 && form.Fits(spelling(n))) {
				found = append(found, form)
			}
		}
		return found
	}
	literals := slices.DeleteFunc(slices.Clone(catalogue.Literals), func(form *Form) bool { return !slices.Contains(candidates, form) })
	serves := slices.ContainsFunc(candidates, func(form *Form) bool { return !form.Agent && (form.Kind == forms.Scope || len(form.On) > 0) })
	file.Root.Walk(func(n *g.Node) bool {
		if serves && (n.Kind == g.Index || n.Kind == g.Call || n.Kind == g.Member) {
			s.readComputed(n)
		}
		switch n.Kind {
		case g.Map:
			s.readLiteral(n, literals)
		case g.Member, g.Name:
			if found := spelled(n); found != nil && g.Binding(n) == nil {
				s.eval.Budget(s.options.Limits.Steps)
				s.readReference(n, found)
			}
		}
		return true
	})
}

func initial(name string) string { return name[:min(len(name), 3)] }

// spelling returns the names of a qualified reference.
func spelling(n *g.Node) []string {
	if n.Kind == g.Member {
		return append(spelling(n.Kid(0)), n.Text)
	}
	if n.Kind == g.Index || n.Kind == g.Call || n.Kind == g.Wrap {
		return spelling(n.Kid(0))
	}
	return []string{importedName(n)}
}

// importedName returns the name that a reference has in the module that it comes from.
func importedName(n *g.Node) string {
	if n.Kind == g.Name && n.Var != nil {
		at := slices.IndexFunc(n.Var.Defs[:min(len(n.Var.Defs), 4)], func(def *g.Node) bool { return def.Parent.Is(g.Pair) || def.Parent.Has(g.Imported) })
		if at < 0 {
			return ""
		}
		switch def := n.Var.Defs[at]; {
		case def.Parent.Is(g.Pair):
			return def.Parent.Kid(0).Text
		case def.Parent.Kid(g.ValueAt).Is(g.Member) && def.Parent.Kid(g.ValueAt).Text != "default":
			return def.Parent.Kid(g.ValueAt).Text
		}
	}
	return n.Text
}

func (s *scanner) readReference(n *g.Node, candidates []*Form) {
	callee := n
	for (callee.Parent.Is(g.Wrap) || callee.Parent.Is(g.Index)) && callee.Parent.Kid(0) == callee {
		callee = callee.Parent
	}
	switch parent := callee.Parent; {
	case s.eval.Heir(callee) != nil:
		s.readHeirs(s.eval.Heir(callee))
	case (parent.Is(g.Call) || parent.Is(g.Decorator)) && parent.Kid(0) == callee:
		s.readCall(parent, candidates)
	case parent.Is(g.Assign) && isType(callee) || parent.Is(g.Wrap) && parent.Kid(1) == callee:
		s.readTyped(parent, candidates)
	case parent.Is(g.Member) && !slices.Contains([]string{"bind", "call", "apply", "__call__"}, parent.Text) || isType(callee):
	case parent.Has(g.Imported) && !parent.Has(g.Exported) && (n.File.Language != g.Python || parent.Kid(g.TargetAt).Text == n.Text):
		// The uses of an import are references themselves.
	default:
		s.readKept(n, candidates)
	}
}

func isType(n *g.Node) bool {
	parent := n.Parent
	return (parent.Is(g.Assign) || parent.Is(g.Param)) && parent.Kid(g.TypeAt) == n || parent.Is(g.Function) || parent.Is(g.TypeArguments)
}

// readCall reads one call in each context that tells its tools apart.
func (s *scanner) readCall(call *g.Node, candidates []*Form) {
	if slices.ContainsFunc(candidates, func(form *Form) bool { return form.Builder }) {
		for call.Parent.Is(g.Member) && call.Parent.Parent.Is(g.Call) && call.Parent.Parent.Kid(0) == call.Parent && call.Kid(0).Text != "build" {
			call = call.Parent.Parent
		}
	}
	if s.sites[call] {
		return
	}
	s.sites[call] = true
	if applications := s.applications(call, candidates); applications != nil {
		for _, application := range applications {
			s.readCall(application, candidates)
		}
		return
	}
	s.solve(call, func(f *eval.Frame, h *harvest) {
		for _, u := range s.usagesAt(call, f, candidates, h) {
			s.readUsage(u, h)
		}
	})
}

// solve reads a site until nothing more can be learnt from its callers, and keeps each result.
func (s *scanner) solve(site *g.Node, read func(*eval.Frame, *harvest)) {
	s.eval.Budget(s.options.Limits.Steps)
	s.met = map[definitionKey]bool{}
	var latest *harvest
	s.eval.Solve(site, nil, func(attempt eval.Attempt) []*eval.Value {
		latest = &harvest{scanner: s, frame: attempt.Frame}
		// An SDK passes on the tools of its users, who see it as a library.
		if !s.IsSDK(site.File.Path) {
			latest.attempt = attempt
		}
		read(attempt.Frame, latest)
		return latest.wanted
	}, func(c eval.Context) {
		if latest == nil || latest.frame != c.Frame || latest.wanted != nil {
			latest = &harvest{scanner: s, frame: c.Frame}
			read(c.Frame, latest)
		}
		latest.keep(c.Via)
	})
	if s.eval.Exhausted() {
		s.report(open{node: site, reason: reasonLimit, detail: "the evaluation reached its limit of steps, so some tools may be missing"})
	}
}

// applications returns the places where the decorator that a call makes is applied, or nil if it makes none.
func (s *scanner) applications(call *g.Node, candidates []*Form) []*g.Node {
	if call.Parent.Is(g.Decorator) {
		return []*g.Node{call.Parent}
	}
	decorates := slices.ContainsFunc(candidates, func(form *Form) bool {
		return form.Kind == forms.List || form.Kind == forms.Call || form.Kind == forms.Tool && (selects(form.Name, "$function") || form.Handler == "" && strings.ToLower(form.API[0]) == form.API[0])
	})
	if call.Kind == g.Decorator || call.File.Language != g.Python || !decorates || call.Kid(0).Kind == g.Call {
		return nil
	}
	for _, item := range s.eval.Arguments(call, s.eval.FrameAt(call, nil)).Positional {
		if v := s.eval.Force(item); v.Is(eval.Func) || v.Is(eval.Class) {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(s.eval.Calls(call)), func(application *g.Node) bool { return application.Kind == g.Call && len(application.Kids) != 2 })
}

// usagesAt returns the forms that a call uses in one context.
func (s *scanner) usagesAt(call *g.Node, f *eval.Frame, candidates []*Form, h *harvest) []*usage {
	var found []*usage
	callee := s.eval.Callee(call, f)
	if callee.Is(eval.External) {
		for _, v := range s.eval.Held(call, f).Options() {
			var kinds []forms.Kind
			for _, u := range s.usagesOf(v) {
				if (u.last || u.form.Kind == forms.Foreign && u.node == call) && u.form.Kind != forms.Base && !slices.Contains(kinds, u.form.Kind) && s.applies(u) {
					found, kinds = append(found, u), append(kinds, u.form.Kind)
				}
			}
		}
	}
	if found != nil || callee.Is(eval.Func) && callee.First(eval.Func).Node.Kid(g.BodyAt) != nil {
		return found
	}
	return s.looseUsages(call, f, candidates, h)
}
