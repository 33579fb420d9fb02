package controls

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// startup gathers the code that builds, wraps and starts one server.
type startup struct {
	finder *finder
	scope  string
	// units are the outermost functions and the top levels that hold it.
	units []*ir.Node
	seen  map[*ir.Node]bool
}

// addStartup follows each server to the code that uses it, and reads the places that SDKs mark.
func (f *finder) addStartup() {
	r := f.reader
	servers := map[string]*startup{}
	var order []*startup
	serverOf := func(scope string) *startup {
		if servers[scope] == nil {
			servers[scope] = &startup{finder: f, scope: scope, seen: map[*ir.Node]bool{}}
			order = append(order, servers[scope])
		}
		return servers[scope]
	}
	for _, creation := range f.found.Creations {
		u := creation.Usage
		if r.Begin(); r.IsSDK(u.Node.File.Path) || u.Node.Kind != ir.Call {
			continue
		}
		if u.Form.Agent {
			f.addChanges(creation)
			continue
		}
		r.Eval.Follow(usage.LastLink(u.Node), serverOf(creation.Key).addUse)
	}
	for _, mark := range f.found.Marks {
		r.Begin()
		switch home := r.Home(mark.Node); {
		case mark.Form.Decides != inventory.Startup:
			f.addMarked(mark)
		case f.homes[home] != nil && !slices.ContainsFunc(order, func(s *startup) bool { return s.seen[unitOf(mark.Node)] }):
			serverOf(tools.InPackage(r, mark.Node, mark.Form.Framework.Name)).addUnit(mark.Node)
		}
	}
	for _, s := range order {
		s.finish()
	}
	f.addOtherCommands()
}

// addChanges watches the functions that set something on an agent after it is made.
func (f *finder) addChanges(creation tools.Creation) {
	if holder := creation.Usage.Node.Parent; holder.Is(ir.Assign) && f.found.HasScope(creation.Key) {
		if v := holder.Kid(ir.TargetAt).Var; v != nil && v.Scope.Kind == ir.Module {
			f.result.Handed[creation.Key] = append(f.result.Handed[creation.Key], holder)
		}
	}
}

// addMarked makes a control of the annotation, class or function that a form marks.
func (f *finder) addMarked(mark tools.Mark) {
	n := mark.Node
	c := Control{Kind: mark.Form.Decides, Name: n.Text, At: n}
	switch decorator := n.Enclosing(ir.Decorator); {
	case mark.Form.Decides != inventory.Instructions && f.homes[f.reader.Home(n)] == nil:
		return
	case decorator != nil:
		c.Code = f.codeOf(decorator)
		c.Watched = []*ir.Node{decorator.Parent.Parent}
	case n.Kind == ir.Member && n.Parent.Is(ir.Call) && n.Parent.Kid(0) == n:
		// Of a call in a chain, only the arguments are its own.
		for _, argument := range n.Parent.Kids[1:] {
			c.At, c.Code = argument, f.codeOf(argument)
			f.add(c)
		}
		return
	case f.reader.Eval.Subclass(n) != nil:
		c.Watched = []*ir.Node{n.Enclosing(ir.Class)}
	default:
		c.Watched = []*ir.Node{unitOf(n)}
	}
	if unit := c.Watched[0]; c.Code.Node != nil || !f.seen[scopedNode{c.Name, unit}] {
		f.seen[scopedNode{c.Name, unit}] = true
		f.add(c)
	}
}

// codeOf returns a node as a control's own expression, without evaluating it.
func (f *finder) codeOf(n *ir.Node) usage.Part {
	return usage.Part{Node: n, Frame: f.reader.Eval.FrameAt(n, nil)}
}

// unitOf returns the outermost function around a node or, if it is at the top level, its file's root.
func unitOf(n *ir.Node) *ir.Node {
	unit := n.File.Root
	for fn := n.Enclosing(ir.Function); fn != nil; fn = fn.Enclosing(ir.Function) {
		unit = fn
	}
	if class := n.Enclosing(ir.Class); class != nil && unit.Kind == ir.Module {
		return cmp.Or(n.Enclosing(ir.Assign), class)
	}
	return unit
}

// addUse notes a place that holds the server.
func (s *startup) addUse(n *ir.Node) {
	s.addUnit(n)
	method := n.Parent
	if !method.Is(ir.Member) || !method.Parent.Is(ir.Call) || !knowledge.Controls().Starts[method.Text] {
		return
	}
	s.addCall(method.Parent, inventory.Transport)
	// The library call that is given the starting function is the route to the server.
	if fn := method.Enclosing(ir.Function); fn != nil && fn.Parent.Is(ir.Call) && fn.Parent.Kid(0).Is(ir.Member) {
		if route := fn.Parent; route.Kid(1).Is(ir.String) && s.isLibraryCall(route) {
			s.addCall(route, inventory.Middleware)
		}
	}
}

// addUnit watches the function around a node, and the code that leads to it.
func (s *startup) addUnit(n *ir.Node) {
	unit := unitOf(n)
	s.finder.places[unit] = append(s.finder.places[unit], n)
	if s.seen[unit] || s.finder.reader.IsSDK(n.File.Path) || n.Parent.Has(ir.Imported) {
		return
	}
	s.seen[unit], s.units = true, append(s.units, unit)
}

func (s *startup) finish() {
	r := s.finder.reader
	for i := 0; i < len(s.units); i++ { //nolint:intrange // The list grows as it is read.
		if r.Begin(); s.units[i].Kind == ir.Function {
			for _, call := range r.Eval.Callers(s.units[i]) {
				if r.Shallow.Callee(call, r.Eval.FrameAt(call, nil)).Kind != eval.Unknown {
					s.addUnit(call)
				}
			}
		}
	}
	for _, unit := range s.units {
		r.Begin()
		unit.Walk(func(n *ir.Node) bool {
			if n.Kind == ir.Call {
				s.classify(n)
			}
			// A top level does not run the functions that it declares, and a tool is not part of its server.
			isOther := n != unit && (unit.Kind == ir.Module && n.Parent == unit && n.Kind >= ir.Function || s.isTool(n))
			return !isOther
		})
	}
	if s.units != nil {
		s.finder.add(Control{Scope: s.scope, Kind: inventory.Startup, At: s.units[0], Watched: s.units})
	}
}

func (s *startup) isTool(n *ir.Node) bool {
	sites := s.finder.found.Sites
	return n.Kind == ir.Function &&
		(sites[n.Parent] || slices.ContainsFunc(n.Decorators(), func(d *ir.Node) bool { return sites[d] }))
}

func (s *startup) classify(call *ir.Node) {
	callee := call.Kid(0)
	names := []string{callee.Text}
	if callee.Is(ir.Member) {
		names = append(names, callee.Kid(0).Text+"."+callee.Text)
	}
	if kind := knowledge.Controls().Calls.Of(names...); kind != "" && s.isLibraryCall(call) {
		s.addCall(call, kind)
	}
}

func (s *startup) isLibraryCall(call *ir.Node) bool {
	r := s.finder.reader
	callee := r.Shallow.Callee(call, r.Eval.FrameAt(call, nil))
	return !callee.Is(eval.Func) && !callee.Is(eval.Class)
}

func (s *startup) addCall(call *ir.Node, kind inventory.ControlKind) {
	if f := s.finder; !f.seen[scopedNode{node: call}] {
		f.add(Control{Scope: s.scope, Kind: kind, Name: call.Kid(0).Text, Code: f.codeOf(call)})
	}
}
