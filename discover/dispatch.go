package discover

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	g "github.com/ambit/ambit/grammars"
)

const (
	// dispatchDepth is how many calls deep a dispatcher's branches are looked for.
	dispatchDepth = 5
	// maxDispatchers is the most functions that are searched for them.
	maxDispatchers = 60
	// dispatchFiles is the most files that are searched for the handler of a raw schema.
	dispatchFiles = 6
)

// branch is the code that runs for one name.
type branch struct {
	part
	name string
	// group is the switch, chain of ifs or table that holds it; claim is what it takes out of that.
	group, claim *g.Node
	// within is the function around it.
	within *eval.Value
}

// joinBranches gives each tool that is only a schema the code that runs it.
func (s *scanner) joinBranches() {
	for _, server := range s.scopeOrder {
		if len(server.dispatchers) > 0 {
			s.eval.Budget(s.options.Limits.Steps)
			s.dispatch(server)
		}
	}
	users := map[*g.Node]int{}
	for _, d := range s.definitions {
		s.eval.Budget(s.options.Limits.Steps)
		for _, fn := range s.wrapped(d.handler.value, 0) {
			users[fn.Node]++
		}
	}
	indexed := map[*g.File]map[string][]branch{}
	for _, d := range s.definitions {
		if form := d.usage.form; d.branches != nil || form.Can != nil || form.Name == "" || form.Reaches != "" || !s.borrows(d, users) {
			continue
		}
		s.eval.Budget(s.options.Limits.Steps)
		chain := s.wrapped(d.handler.value, 0)
		own := part{}
		if at := slices.IndexFunc(chain, func(fn *eval.Value) bool { return users[fn.Node] == 1 }); at >= 0 {
			own = part{value: chain[at], node: chain[at].Node}
		} else if own = s.neighbour(d, d.origin, 0); own.value == nil {
			own = s.methodBeside(d)
		}
		if own.value == nil {
			own = s.joinByName(d, indexed)
		}
		if own.value != nil || d.branches != nil {
			d.runs(own)
		}
	}
}

// wrapped returns a handler and the functions that it calls through the variables that it closes over.
func (s *scanner) wrapped(handler *eval.Value, depth int) []*eval.Value {
	if handler == nil || !handler.Is(eval.Func) {
		return nil
	}
	fn := handler.First(eval.Func)
	chain := []*eval.Value{fn}
	if fn.Frame == nil || depth > dispatchDepth {
		return chain
	}
	base := s.eval.Open(fn.Node, fn.Frame)
	fn.Node.Kid(g.BodyAt).Walk(func(n *g.Node) bool {
		root := n.Kid(0)
		for root.Is(g.Member) || root.Is(g.Wrap) || root.Is(g.Index) {
			root = root.Kid(0)
		}
		if n.Kind != g.Call || root.Var == nil || root.Var.Scope.Kind == g.Module || fn.Node.Contains(root.Var.Scope) || !s.isBound(root.Var, fn.Frame) {
			return true
		}
		if callee := s.eval.Callee(n, s.eval.FrameAt(n, base)); callee.Kind == eval.Func && len(chain) < 8 {
			chain = append(chain, s.wrapped(callee, depth+1)...)
		}
		return true
	})
	return chain
}

// isBound reports whether a variable belongs to one call or one turn of a loop, as a wrapper's do.
func (s *scanner) isBound(v *g.Variable, from *eval.Frame) bool {
	f := s.eval.FrameAt(v.Defs[0], from)
	return f != nil && (f.Item != nil || f.Args != nil) && !v.Defs[0].Parent.Has(g.Receiver)
}

// joinByName looks for a tool's code under its name: a branch, an entry of a table, or a function.
func (s *scanner) joinByName(d *definition, indexed map[*g.File]map[string][]branch) (own part) {
	for _, file := range s.dispatchFiles(d) {
		if indexed[file] == nil {
			indexed[file] = byName(s.branchesIn(file.Root, nil))
		}
		s.join(d, indexed[file][d.declared])
		if fn := file.Globals[d.declared]; fn != nil && len(fn.Defs) > 0 && fn.Defs[0].Kind == g.Function && fn.Defs[0].Kid(g.BodyAt) != nil && !fn.Defs[0].Contains(d.origin) {
			own = part{value: s.eval.Eval(fn.Defs[0], nil), node: fn.Defs[0]}
		}
	}
	return own
}

// neighbour returns the function that stands beside a schema in a call, a record or a pair.
func (s *scanner) neighbour(d *definition, n *g.Node, depth int) part {
	for n.Parent.Is(g.Wrap) {
		n = n.Parent
	}
	holder := n.Parent
	if holder.Is(g.Pair) {
		holder = holder.Parent
	}
	switch {
	case depth > 2:
	case holder.Is(g.Assign) && holder.Kid(g.TargetAt).Var != nil:
		for _, use := range holder.Kid(g.TargetAt).Var.Uses {
			if found := s.neighbour(d, use, depth+1); found.value != nil {
				return found
			}
		}
	case holder.Is(g.Member) && holder.Parent.Is(g.Call) && depth == 0:
		return s.neighbour(d, holder.Parent, depth)
	case holder.Is(g.Call) && holder.Kid(0) != n, holder.Is(g.Map), holder.Is(g.List) && len(holder.Kids) <= 3:
		for i, sibling := range slices.Backward(holder.Kids) {
			if sibling.Is(g.Pair) {
				sibling = sibling.Kid(g.ValueAt)
			}
			if sibling == n || i == 0 && holder.Kind == g.Call {
				continue
			}
			f := s.eval.FrameAt(sibling, d.usage.frame)
			if v := s.eval.Eval(sibling, f); v.Is(eval.Func) || v.Kind == eval.External && v.Step == eval.StepCall && v.Args.At(0) != nil && s.eval.Force(v.Args.At(0)).Is(eval.Func) {
				return part{value: v, node: sibling, frame: f}
			}
		}
	}
	return part{}
}

// methodBeside returns, for a schema that an object's method makes, the method that runs that object.
func (s *scanner) methodBeside(d *definition) part {
	method := d.origin.Enclosing(g.Function)
	if method == nil {
		return part{}
	}
	object := s.eval.FrameAt(method, nil).Object()
	if receiver := method.Kid(g.ParamsAt).Kid(0); object == nil && receiver.Has(g.Receiver) {
		object = s.eval.Typed(receiver.Kid(g.TypeAt), nil, nil).First(eval.Instance)
	}
	if object == nil || object.Kind != eval.Instance || s.definedIn[method] > 1 {
		return part{}
	}
	return s.pick(viewOf(s.eval.Bare(object.Of)), recordForm.Handler, func(v *eval.Value) bool { return v.Kind == eval.Func && v.Node.Kid(g.BodyAt) != nil })
}

// dispatchFiles returns the few files that spell a tool's name, or the constant that holds it.
func (s *scanner) dispatchFiles(d *definition) []*g.File {
	spelling := d.declared
	if n := d.name.node; n.Is(g.Name) || n.Is(g.Member) {
		spelling = n.Text
	}
	if files := s.corpus.Mentioning(d.origin.File.Path, spelling, dispatchFiles); files != nil {
		return files
	}
	return []*g.File{d.origin.File}
}

// borrows reports whether a tool's handler is not known, or is one that other tools have too.
func (s *scanner) borrows(d *definition, users map[*g.Node]int) bool {
	if d.handler.value == nil {
		return true
	}
	fn := d.handler.value.First(eval.Func)
	return fn == nil && isOpaque(d.handler.value) || fn != nil && users[fn.Node] > 1 && (!d.origin.Contains(d.handler.node) || s.sharedOrigins[d.origin] > 1)
}

func byName(branches []branch) map[string][]branch {
	named := map[string][]branch{}
	for _, b := range branches {
		named[b.name] = append(named[b.name], b)
	}
	return named
}

func (s *scanner) join(d *definition, branches []branch) {
	for _, b := range branches {
		if !d.origin.Contains(b.node) && !b.node.Contains(d.origin) && !slices.ContainsFunc(d.branches, func(p part) bool { return p.node == b.node }) {
			d.branches = append(d.branches, b.part)
			s.claimed[b.claim] = true
			if b.within != nil && !slices.ContainsFunc(d.shared, func(fn *eval.Value) bool { return fn.Node == b.within.Node }) {
				d.shared = append(slices.Clip(d.shared), b.within)
			}
		}
	}
}

func (s *scanner) dispatch(server *scope) {
	var all []branch
	seen := map[code]bool{}
	listed := map[string]bool{}
	for _, p := range server.placements {
		listed[p.declared] = true
	}
	pending := server.dispatchers
	for depth := 0; depth <= dispatchDepth && pending != nil; depth++ {
		var next []*eval.Value
		for _, dispatcher := range pending {
			for _, fn := range dispatcher.Options() {
				if fn.Kind == eval.Func && !seen[code{fn.Node, fn.Frame}] && len(seen) < maxDispatchers {
					seen[code{fn.Node, fn.Frame}] = true
					found := s.branchesIn(fn.Node, fn)
					called, tables := s.calledBy(fn, found, listed)
					all, next = slices.Concat(all, found, tables), append(next, called...)
				}
			}
		}
		pending = next
	}
	named := byName(all)
	groups := map[*g.Node]int{}
	for _, p := range server.placements {
		for _, b := range named[p.declared] {
			groups[b.group]++
		}
		s.join(p.definition, named[p.declared])
		for _, dispatcher := range server.dispatchers {
			if !slices.ContainsFunc(p.shared, func(fn *eval.Value) bool { return fn.Node == dispatcher.Node }) {
				p.shared = append(slices.Clip(p.shared), dispatcher.Options()...)
			}
		}
	}
	if slices.ContainsFunc(s.opens, func(o *open) bool { return o.scope == server }) {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if b := named[name][0]; !listed[name] && groups[b.group] > 0 {
			s.claimed[b.claim] = true
			s.report(open{node: b.claim, frame: b.frame, scope: server, framework: server.framework, reason: reasonUnlisted, detail: fmt.Sprintf("the dispatcher runs %q, which the server does not list", name)})
		}
	}
}

// calledBy returns the functions that a dispatcher calls outside the branches
// of listed tools, and the entries of the tables that it reads.
func (s *scanner) calledBy(fn *eval.Value, found []branch, listed map[string]bool) (called []*eval.Value, tables []branch) {
	own := map[*g.Node]bool{}
	for _, b := range found {
		own[b.claim] = own[b.claim] || listed[b.name]
	}
	base := s.eval.Open(fn.Node, fn.Frame)
	fn.Node.Kid(g.BodyAt).Walk(func(n *g.Node) bool {
		table := n.Kid(0)
		if n.Kind == g.Call && table.Is(g.Member) && table.Text == "get" {
			table = table.Kid(0)
		} else if n.Kind != g.Index {
			table = nil
		}
		if n.Kind == g.Call && len(n.Kids) > 1 {
			if callee := s.shallow.Callee(n, s.eval.FrameAt(n, base)); callee.Kind == eval.Func {
				called = append(called, callee)
			}
		}
		if table != nil {
			if m := s.eval.Eval(table, s.eval.FrameAt(n, base)).First(eval.Map); m != nil && m.Node != nil {
				tables = append(tables, s.entriesOf(m)...)
			}
		}
		return !own[n]
	})
	return called, tables
}

// entriesOf returns the functions in a table as branches.
func (s *scanner) entriesOf(table *eval.Value) []branch {
	var branches []branch
	for _, entry := range table.Items() {
		if entry.Key == nil || entry.Key.Kind != eval.String || entry.Node == nil {
			continue
		}
		if p := s.partOf(entry); p.value.Is(eval.Func) {
			claim := entry.Node
			if claim.Parent.Is(g.Pair) {
				claim = claim.Parent
			}
			branches = append(branches, branch{part: p, name: entry.Key.Text, group: table.Node, claim: claim})
		}
	}
	return branches
}

// branchesIn finds the cases, comparisons and table entries below root that are chosen by a name.
func (s *scanner) branchesIn(root *g.Node, fn *eval.Value) []branch {
	var branches []branch
	var base *eval.Frame
	if fn != nil {
		base = s.eval.Open(fn.Node, fn.Frame)
	}
	add := func(labels []*g.Node, body, claim, group *g.Node) {
		f := s.eval.FrameAt(body, base)
		within := fn
		if around := body.Enclosing(g.Function); fn == nil && around != nil {
			within = s.eval.Eval(around, s.eval.FrameAt(around, nil))
		}
		for _, label := range labels {
			v := s.shallow.Eval(label, f)
			for _, item := range v.Items() {
				v = eval.Join(v, s.shallow.Force(item))
			}
			for _, name := range v.Options() {
				if name.Kind == eval.String {
					branches = append(branches, branch{part: part{node: body, frame: f}, name: name.Text, group: group, claim: claim, within: within})
				}
			}
		}
	}
	root.Walk(func(n *g.Node) bool {
		switch {
		case n.Kind == g.Switch:
			var labels []*g.Node
			for _, one := range n.Kids[min(1, len(n.Kids)):] {
				if labels = append(labels, one.KidsOf(0)...); one.Is(g.Case) {
					add(labels, one.Kid(g.BodyAt), one, n)
				}
				if !fallsThrough(one) || len(labels) > maxDispatchers {
					labels = nil
				}
			}
		case n.Kind == g.If && n.Kid(1).Is(g.Block):
			group := n
			for group.Parent.Is(g.If) || group.Parent.Is(g.Block) && len(group.Parent.Kids) == 1 && group.Parent.Parent.Is(g.If) && group.Parent.Parent.Kid(2) == group.Parent {
				group = group.Parent
			}
			add(comparedWith(n.Kid(0)), n.Kid(1), n.Kid(1), firstOfRun(group))
		case n.Kind == g.Class && fn == nil && len(n.KidsOf(g.BasesAt)) > 0:
			// An object that bears the name runs the tool.
			object := viewOf(s.eval.Bare(s.eval.ClassOf(n)))
			if name, handler := s.pick(object, "name", isText), s.pick(object, recordForm.Handler, isFunction); name.value != nil && n.Contains(handler.node) {
				branches = append(branches, branch{part: handler, name: name.value.Text, group: n, claim: handler.node})
			}
		case n.Kind == g.Map && fn == nil && g.Binding(n) == nil && !slices.ContainsFunc(n.Kids, func(pair *g.Node) bool { return pair.Kid(1).Is(g.String) || pair.Kid(1).Is(g.Map) }):
			branches = append(branches, s.entriesOf(s.eval.Eval(n, s.eval.FrameAt(n, nil)))...)
		}
		return true
	})
	return branches
}

// fallsThrough reports whether a case runs on into the next.
func fallsThrough(one *g.Node) bool {
	body := one.Kid(g.BodyAt)
	if body == nil || one.File.Language.Family != "js" && (one.File.Language != g.Java || strings.Contains(one.File.Text[one.Start:max(one.Start, body.Start)], "->")) {
		return false
	}
	leaves := false
	body.Walk(func(n *g.Node) bool {
		leaves = leaves || n.Kind == g.Return || n.Kind == g.Throw || n.Kind == g.Other && (strings.HasPrefix(n.Text, "break") || strings.HasPrefix(n.Text, "continue"))
		// What a condition or a loop holds may not run, but a last if with an else is taken to decide.
		return n.Kind != g.Function && n.Kind != g.Loop && (n.Kind != g.If || n.Kid(2) != nil)
	})
	return !leaves
}

// firstOfRun returns the first of the consecutive ifs that test the same thing as n.
func firstOfRun(n *g.Node) *g.Node {
	subject := func(n *g.Node) string {
		if !n.Is(g.If) || n.Kid(0).Kid(0) == nil {
			return ""
		}
		return n.Kid(0).Kid(0).Source()
	}
	if n.Parent.Is(g.Block) {
		for _, sibling := range n.Parent.Kids {
			if subject(sibling) == subject(n) && sibling.Is(g.If) {
				return sibling
			}
		}
	}
	return n
}

// comparedWith returns the constants that a condition tests something for equality with.
func comparedWith(condition *g.Node) []*g.Node {
	switch {
	case condition.Is(g.Operator) && condition.Text == "||":
		return append(comparedWith(condition.Kid(0)), comparedWith(condition.Kid(1))...)
	case condition.Is(g.Operator) && condition.Text == "&&":
		return comparedWith(condition.Kid(0))
	case condition.Is(g.Operator) && (condition.Text == "==" || condition.Text == "in") && condition.Kid(0).Text != "typeof":
		if condition.Text == "in" && !condition.Kid(1).Is(g.List) {
			return nil
		}
		return condition.Kids
	case condition.Is(g.Call) && condition.Kid(0).Text == "equals" && len(condition.Kids) == 2:
		return []*g.Node{condition.Kid(0).Kid(0), condition.Kid(1)}
	}
	return nil
}
