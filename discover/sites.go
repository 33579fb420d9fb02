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
		switch {
		case n.Kind == g.Map:
			s.readLiteral(n, literals)
		case n.Kind == g.Member || n.Kind == g.Name:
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

// readTyped reads a map that a declaration or a cast gives a form's type.
func (s *scanner) readTyped(holder *g.Node, candidates []*Form) {
	written := holder.Kid(g.ValueAt)
	if holder.Kind == g.Wrap {
		written = holder.Kid(0)
	}
	for _, form := range candidates {
		if form.When == "$typed" && unwrapped(written).Is(g.Map) {
			s.solve(written, func(f *eval.Frame, h *harvest) {
				u := viewOf(s.eval.Eval(written, f))
				u.form, u.typed = form, true
				s.readUsage(u, h)
			})
		}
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

// looseUsages matches a method by its shape, where its receiver does not resolve.
func (s *scanner) looseUsages(call *g.Node, f *eval.Frame, candidates []*Form, h *harvest) []*usage {
	first, target := call, (*eval.Item)(nil)
	if call.Kind == g.Decorator || call.Kid(0).Kind == g.Call {
		target, first = s.eval.Arguments(call, f).At(0), call.Kid(0)
	}
	named, args := first, noArguments
	if first.Kind == g.Call {
		named, args = first.Kid(0), s.eval.Arguments(first, f)
	}
	for named.Is(g.Wrap) {
		named = named.Kid(0)
	}
	var receiver *eval.Value
	switch {
	case named.Kind == g.Member:
		receiver = s.eval.Eval(named.Kid(0), f)
	case named.Kind == g.Name && named.File.Language == g.Kotlin:
		if receiver = s.eval.ImplicitMember(named, f); receiver.Kind == eval.External {
			receiver = receiver.Of
		}
	default:
		return nil
	}
	if call := receiver.First(eval.External); call != nil && call.Step == eval.StepCall && call.Args.At(0) != nil && s.scopeIn(s.eval.Force(call.Args.At(0))) != nil {
		// A library function that is given a server is taken to return it.
		receiver = s.eval.Force(call.Args.At(0))
	}
	if !slices.ContainsFunc(receiver.Options(), mayBeAnything) && s.scopeIn(receiver) == nil && named.Kind == g.Member {
		return nil
	}
	for _, form := range candidates {
		u := &usage{form: form, node: first, frame: f, receiver: receiver, args: args, target: target, last: true, loose: s.scopeIn(receiver) == nil}
		if len(form.On) > 0 && s.applies(u) {
			h.want(receiver)
			if form.Loose && s.fitsShape(u) {
				return []*usage{u}
			}
		}
	}
	return nil
}

// mayBeAnything reports whether nothing says what a receiver is, or only that it has to do with MCP.
func mayBeAnything(v *eval.Value) bool {
	switch v.Kind {
	case eval.External:
		module, names := v.Path()
		made := slices.ContainsFunc(v.Chain(), func(step *eval.Value) bool { return step.Step == eval.StepCall || step.Step == eval.StepTyped })
		path := strings.ToLower(module + strings.Join(names, "."))
		return !made && (len(names) > 0 || strings.HasPrefix(module, ".")) || strings.Contains(path, "mcp") && !strings.Contains(path, "client")
	case eval.Instance:
		return v.Of.Node.Has(g.Abstract)
	case eval.Map:
		return v.Blame != nil
	}
	return v.Kind == eval.Unknown || v.Absent()
}

func (s *scanner) fitsShape(u *usage) bool {
	switch arguments := len(u.args.Positional) + len(u.args.Keywords); {
	case u.form.Kind == forms.Tool:
		handler := s.handlerOf(u).value
		return handler != nil && (u.target != nil || arguments > 1 && (handler.Is(eval.Func) || s.active[u.form.Framework]))
	case u.form.Kind == forms.Attach:
		return arguments+len(u.args.Types) > 0 && s.active[u.form.Framework]
	}
	return u.form.When != "" || s.active[u.form.Framework]
}

// readLiteral reads a map that has the keys of a raw tool schema.
func (s *scanner) readLiteral(n *g.Node, candidates []*Form) {
	for _, form := range candidates {
		marked := slices.ContainsFunc(n.Kids, func(pair *g.Node) bool {
			return pair.Is(g.Pair) && pair.Kid(0).Text == string(form.When) && (form.Is == nil || slices.Contains(form.Is, unwrapped(pair.Kid(1)).Text))
		})
		if marked && g.Binding(n) == nil && !isType(n) && !s.sites[n] && !n.Enclosing(g.Class).Has(g.Abstract) {
			s.sites[n] = true
			s.solve(n, func(f *eval.Frame, h *harvest) {
				if u := s.literalUsage(s.eval.Held(n, f), n); u != nil {
					s.readUsage(u, h)
				}
			})
		}
	}
}

func unwrapped(n *g.Node) *g.Node {
	for n.Is(g.Wrap) {
		n = n.Kid(0)
	}
	return n
}

// literalUsage returns the raw schema that a map is, or nil. A record of a
// call to a tool, or a choice of one, has the same tag but describes nothing.
func (s *scanner) literalUsage(v *eval.Value, at *g.Node) *usage {
	for _, form := range s.catalogue(at).Literals {
		u := viewOf(v)
		if u.form = form; v.Kind != eval.Map || !slices.ContainsFunc(v.Items(), func(item *eval.Item) bool { return item.Key != nil && item.Key.Text == string(form.When) }) || !s.applies(u) {
			continue
		}
		named := s.pick(u, form.Name, mayBeText).value != nil || selects(form.Name, "$function") && s.handlerOf(u).value != nil
		if form.Tools != "" || named && s.pick(u, form.Schema+" "+form.Description, anything).value != nil {
			return u
		}
	}
	return nil
}

// readHeirs reads a class that derives from a library class, and those that derive from it.
func (s *scanner) readHeirs(class *eval.Value) {
	s.eval.Budget(s.options.Limits.Steps)
	if s.baseUsage(s.eval.Bare(class)) == nil {
		// A subclass of a server or an agent is created where it is instantiated.
		for _, base := range s.eval.ForeignBases(class) {
			if s.firstUsage(base, forms.Scope) != nil {
				s.readConstructions(class)
			}
		}
		return
	}
	for _, heir := range append([]*eval.Value{class}, s.eval.Heirs(class)...) {
		if s.sites[heir.Node] || heir.Node.Has(g.Abstract) {
			continue
		}
		s.sites[heir.Node] = true
		s.eval.Budget(s.options.Limits.Steps)
		u := s.baseUsage(s.eval.Bare(heir))
		name := s.called(s.pick(u, u.form.Name, anything)).value
		if name != nil && (name.Kind == eval.String && name.Text != "" || name.Kind == eval.List) || !s.readConstructions(heir) && len(s.eval.Heirs(heir)) == 0 {
			h := &harvest{scanner: s}
			s.readUsage(u, h)
			h.keep(nil)
		}
	}
}

// readConstructions reads the places where a class is instantiated, and reports whether there are any.
func (s *scanner) readConstructions(class *eval.Value) (found bool) {
	for _, call := range s.eval.Calls(class.Node) {
		s.solve(call, func(f *eval.Frame, h *harvest) {
			object := s.eval.Held(call, f).First(eval.Instance)
			if object == nil || object.Of.Node != class.Node {
				return
			}
			found = true
			for _, base := range s.eval.AsForeign(object) {
				if u := s.firstUsage(base, forms.Base, forms.Scope); u != nil {
					s.readUsage(u, h)
				}
			}
		})
	}
	return found
}

func (s *scanner) baseUsage(object *eval.Value) *usage {
	for _, base := range s.eval.AsForeign(object) {
		if u := s.firstUsage(base, forms.Base); u != nil {
			return u
		}
	}
	return nil
}

// readUsage does what a form says.
func (s *scanner) readUsage(u *usage, h *harvest) {
	form := u.form
	if form.Kind != forms.Foreign && form.Kind != forms.Prebuilt && form.Kind != forms.Group {
		if target := s.targetOf(u); target != nil {
			h.want(target)
		}
	}
	to := handover{usage: u, scopes: func() []*scope { return s.receivers(u) }}
	switch form.Kind {
	case forms.Tool, forms.Base, forms.Literal:
		h.fromUsage(u, to)
	case forms.Group:
		if form.Handler != "" {
			h.fromUsage(u, to)
		}
	case forms.Scope:
		h.fromScope(u)
	case forms.Attach, forms.Mount:
		h.fromParts(u, to)
	case forms.List:
		h.fromListing(u, to)
	case forms.Call:
		if dispatcher := s.handlerOf(u).value; dispatcher != nil {
			h.later(func([]*g.Node) {
				for _, server := range s.lowLevelServers(u) {
					server.dispatchers = append(server.dispatchers, dispatcher)
				}
			})
		}
	case forms.Foreign:
		if u.args != noArguments || u.target != nil {
			h.foreign(u.node, u.frame, u, handover{usage: u})
		}
	}
}

// lowLevelServers are the receivers of a handler or, where it is given to the constructor, the server itself.
func (s *scanner) lowLevelServers(u *usage) []*scope {
	if len(u.form.On) > 0 {
		return s.receivers(u)
	}
	if server := s.scopeIn(s.eval.Eval(u.node, u.frame)); server != nil {
		return []*scope{server}
	}
	return []*scope{s.published(u.form, u.node)}
}
