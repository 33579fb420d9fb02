package record

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/reach"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// claimPlacements takes the mentions of tools out of the lists and calls that hand them
// over, so that one more tool is one change.
func (b *builder) claimPlacements() {
	for _, scope := range b.in.Found.Scopes {
		for _, p := range scope.Placements {
			b.shared[p.At]++
			for _, n := range append(slices.Clip(p.Via), p.Item) {
				if b.isMention(n) {
					b.taken[n] = true
					b.graph.Claim(n, reach.Claim{})
				}
			}
		}
	}
}

// isMention reports whether an element, an entry or an argument does nothing but name or construct a tool.
func (b *builder) isMention(n *ir.Node) bool {
	if n == nil || n.Parent == nil {
		return false
	}
	parent := n.Parent
	isArgument := parent.Kind == ir.Call && parent.Kid(0) != n && !knowledge.Standard().Iterators[parent.Kid(0).Text] &&
		knowledge.Standard().CollectionMethods[parent.Kid(0).Text] == ""
	isItem := parent.Kind == ir.List || parent.Kind == ir.Pair && parent.Parent.Kind == ir.Map && parent.Kid(0) != n ||
		isArgument
	if n.Kind == ir.Call && len(n.Kids) == 1 {
		b.reader.Begin()
		return isItem && (n.Has(ir.New) || b.reader.Shallow.Callee(n, b.reader.Eval.FrameAt(n, nil)).Kind == eval.Class)
	}
	return isItem && (reach.IsReference(n) || n.Kind == ir.String)
}

// actions returns the records of what one scope offers.
func (b *builder) actions(offer tools.Offer) (actions []inventory.Action) {
	opaque := b.in.Found.Opaque
	// An entry that is only sometimes unknown is the tool that it is at other times.
	known := map[string]bool{}
	for _, p := range offer.Placements {
		known[p.Name] = known[p.Name] || !opaque[p.Definition.Origin]
	}
	var switches []*registration
	index := map[tools.Identity]int{}
	for _, p := range offer.Placements {
		d := p.Definition
		if opaque[d.Origin] && known[p.Name] || offer.Scope.Kind == inventory.ScopeUnattached && d.Scoped {
			continue
		}
		b.reader.Begin()
		identity := tools.Identity{Origin: d.Origin, Name: p.Name}
		at, ok := index[identity]
		if !ok {
			at, index[identity] = len(actions), len(actions)
			action := b.declared[d].action
			if action.Name, action.Scope = p.Name, offer.Scope.Key; p.Name != d.Declared {
				action.DeclaredName = d.Declared
			}
			if tools.AsksByName(p.Asks) {
				// It comes before the tool's own flag. The scope's filter watches the map whole.
				if own := b.reader.Member(p.Asks.Value, action.Name); own.Value != nil && !own.Value.Absent() {
					action.Approval = ""
					b.setApproval(&action, own, d.Origin)
				}
			} else if action.Approval == "" && action.Declaration.Approval == nil {
				b.setApproval(&action, p.Asks, d.Origin)
			}
			actions, switches = append(actions, action), append(switches, b.newRegistration(d))
		}
		if p.At != nil && !slices.Contains(actions[at].Attached, reach.Locate(p.At)) {
			actions[at].Attached = append(actions[at].Attached, reach.Locate(p.At))
		}
		switches[at].addPlacement(p, offer.Scope)
	}
	for i := range actions {
		slices.SortFunc(actions[i].Attached, inventory.Location.Compare)
		root := switches[i].root
		root.Key, root.Name = actions[i].Scope+"#"+actions[i].Name+" switch", actions[i].Name
		actions[i].Declaration.Switch = b.graph.Add(root)
	}
	return actions
}

// registration gathers what turns a tool on: the parts of its definition that no other
// root accounts for, the calls that hand it over, and the conditions around them.
type registration struct {
	builder *builder
	tool    *tools.Tool
	root    reach.Root
	label   string
	seen    map[*ir.Node]bool
}

func (b *builder) newRegistration(d *tools.Definition) *registration {
	declared := b.declared[d]
	t := declared.handler.Tool
	s := &registration{builder: b, tool: t, label: "tool " + d.Declared, seen: map[*ir.Node]bool{}}
	s.root = reach.Root{At: t.Origin, Pieces: slices.Clone(declared.hints)}
	s.addOrigin()
	s.addDataFile()
	if site := t.Usage.Node; site != nil && site != t.Origin && !t.Origin.Contains(site) {
		s.addHandover(site)
	}
	for _, branch := range declared.handler.Branches {
		if branch.Test != nil {
			s.add("runs for", branch.Test, branch.Code.Frame)
		}
	}
	s.addConditions(reach.Conditions(t.Origin, nil, false))
	return s
}

func (s *registration) add(text string, n *ir.Node, f *eval.Frame) {
	if !s.seen[n] && !s.builder.taken[n] {
		s.seen[n], s.root.Pieces = true, append(s.root.Pieces, reach.Piece{Text: text, Node: n, Frame: f})
	}
}

func (s *registration) watch(n *ir.Node) {
	if n != nil && !s.seen[n] {
		s.seen[n], s.root.Watched = true, append(s.root.Watched, n)
	}
}

// addConditions covers conditions, each of which many tools may share.
func (s *registration) addConditions(conditions []reach.Piece) {
	for _, piece := range conditions {
		if piece.Node != nil && !s.seen[piece.Node] {
			piece.Shared, s.seen[piece.Node] = true, true
			s.root.Pieces = append(s.root.Pieces, piece)
		}
	}
}

func (s *registration) addOrigin() {
	b, t := s.builder, s.tool
	origin, frame := t.Origin, b.reader.Eval.FrameAt(t.Origin, t.Usage.Frame)
	switch origin.Kind {
	case ir.Function, ir.Class:
		for _, decorator := range origin.Decorators() {
			if decorator.Contains(t.Usage.Node) {
				b.graph.Claim(decorator, reach.Claim{})
				s.addCall(decorator.Kid(0), frame)
			}
		}
		if origin.Var != nil && origin.Kind == ir.Function && origin.File.Language.DecoratorsRun {
			s.root.Holders = append(s.root.Holders, origin)
		}
		if origin.Kind == ir.Class {
			s.addMembers()
		} else if !b.taken[origin] {
			s.watch(origin)
		}
	case ir.Block:
	case ir.Call:
		if t.Usage.Form.Builder && origin == t.Usage.Node {
			origin = usage.LastLink(origin)
		}
		if !b.taken[origin] && !b.creations[t.Origin] {
			b.graph.Claim(origin, reach.Claim{Label: s.label, Keep: s.addCall(origin, frame)})
		}
	case ir.Map, ir.List, ir.Pair:
		s.addRest("", origin, frame)
		b.graph.Claim(origin, reach.Claim{Label: s.label})
	default:
		s.add("", origin, frame)
	}
	for origin.Parent.Is(ir.Wrap) {
		origin = origin.Parent
	}
	if origin.Parent.Is(ir.Assign) && origin.Parent.Kid(ir.ValueAt) == origin {
		s.root.Holders = append(s.root.Holders, origin.Parent)
	}
}

// addDataFile covers the file that a tool is a row of, whose other parts may bear on it, and the code that loads it.
func (s *registration) addDataFile() {
	file := s.tool.Origin.File.Path
	for _, loader := range s.builder.reader.Loaders(file) {
		s.root.Files = []string{file}
		s.watch(cmp.Or(loader.Enclosing(ir.Function), loader.Enclosing(ir.Assign), loader.File.Root))
	}
}

// addMembers covers the fields of a tool's class that no other part accounts for.
func (s *registration) addMembers() {
	origin := s.tool.Origin
	s.root.Classes = append(s.root.Classes, origin)
	for _, member := range origin.KidsOf(ir.BodyAt) {
		if member.Kind == ir.Assign {
			s.add(member.Kid(ir.TargetAt).Text, member, nil)
		}
	}
}

// addCall covers the arguments of a chain of calls, and returns the call that it is made on, if that belongs elsewhere.
// The name of an SDK's function does not count, since another may make the same tool.
func (s *registration) addCall(n *ir.Node, f *eval.Frame) (receiver *ir.Node) {
	b := s.builder
	for n.Is(ir.Call) {
		callee, link := n.Kid(0), ""
		inner := callee.Kid(0).Unwrapped()
		continues := callee.Is(ir.Member) && inner.Is(ir.Call) && !b.creations[inner] &&
			(!b.in.Found.Sites[inner] || inner.Contains(s.tool.Origin)) && b.shared[inner] == 0
		if continues {
			link = callee.Text
		}
		for _, argument := range n.Kids[1:] {
			s.addRest(link, argument, f)
		}
		if target := b.reader.Shallow.Callee(n, f); target.Is(eval.Func) || target.Is(eval.Class) {
			s.add("", callee, f)
			return nil
		}
		switch {
		case continues:
			n = inner
		case callee.Is(ir.Call):
			n = callee
		case callee.Is(ir.Member) && inner.Is(ir.Call):
			return inner
		default:
			return nil
		}
	}
	return nil
}

// addRest covers what is left of an argument or a record, entry by entry and in the order of the keys.
func (s *registration) addRest(key string, n *ir.Node, f *eval.Frame) {
	switch inner := n.Unwrapped(); {
	case s.builder.taken[n] || s.builder.taken[inner]:
	case inner.Kind == ir.Pair && inner.Kid(0).Is(ir.String):
		s.addRest(key+"."+inner.Kid(0).Text, inner.Kid(ir.ValueAt), f)
	case inner.Kind == ir.Map || inner.Kind == ir.List && inner == s.tool.Origin:
		for _, entry := range slices.SortedStableFunc(slices.Values(inner.Kids), byKey) {
			s.addRest(key, entry, f)
		}
	case inner == s.tool.Origin && inner.Kind == ir.Call:
	default:
		s.add(key, n, f)
	}
}

func byKey(a, b *ir.Node) int {
	if !a.Is(ir.Pair) || !b.Is(ir.Pair) {
		return 0
	}
	return cmp.Compare(a.Kid(0).Text, b.Kid(0).Text)
}

// addHandover covers a call that hands the tool to an SDK: as the tool's own if it hands over
// no other, and else as part of the function that it stands in.
func (s *registration) addHandover(call *ir.Node) {
	b := s.builder
	isOwn := call.Kind == ir.Call && b.shared[call] <= 1 && !b.creations[call] && call.Enclosing(ir.Decorator) == nil
	mentions := call.Contains(s.tool.Origin) || slices.ContainsFunc(call.Kids, func(n *ir.Node) bool { return b.taken[n] })
	switch {
	case s.seen[call] || call == s.tool.Origin || s.tool.Origin.Contains(call) || b.creations[call]:
	case isOwn && mentions && (call.Parent.Is(ir.Block) || call.Parent.Is(ir.Module)):
		s.seen[call] = true
		b.graph.Claim(call, reach.Claim{Keep: s.addCall(call, b.reader.Eval.FrameAt(call, s.tool.Usage.Frame))})
		s.addConditions(reach.Conditions(call, nil, false))
	case call.Enclosing(ir.Function) != nil:
		s.watch(call.Enclosing(ir.Function))
	}
}

func (s *registration) addPlacement(p tools.Placement, scope *tools.Scope) {
	for _, n := range s.builder.in.Controls.Handed[scope.Key] {
		s.watch(n)
	}
	if p.At != nil {
		at := p.At
		if decorator := cmp.Or(at.Enclosing(ir.Decorator), at); decorator.Kind == ir.Decorator {
			// In a file that does not parse, a decorator may stand before nothing.
			at = cmp.Or(decorator.Parent.Parent, decorator)
		} else {
			s.addHandover(at)
		}
		// An agent's call sits deep in ordinary code, whose conditions do not pick among its tools.
		if scope.Kind != inventory.ScopeAgent {
			s.addConditions(reach.Conditions(at, nil, true))
			s.addCallers(at, maxCallers)
		}
	}
	for _, via := range p.Via {
		if via == nil || via.Parent == nil {
			continue
		}
		if parent := via.Parent; parent.Kid(0) == via && (parent.Is(ir.If) || parent.Is(ir.Operator)) || isFilter(parent) {
			s.addConditions([]reach.Piece{{Text: "if", Node: via}})
		}
		s.addConditions(reach.Conditions(via, p.At, false))
	}
}

func isFilter(call *ir.Node) bool {
	return call.Is(ir.Call) && knowledge.Standard().CollectionMethods[call.Kid(0).Text] == "filter"
}

// maxCallers is how many calls above a registration its conditions are part of it.
// Those further up count with the code that starts its server.
const maxCallers = 2

// addCallers covers the conditions under which the function around a registration is called.
func (s *registration) addCallers(n *ir.Node, depth int) {
	r, fn := s.builder.reader, n.Enclosing(ir.Function)
	if fn == nil || depth == 0 || eval.FunctionName(fn) == "" || fn.Has(ir.Constructor) || len(s.tool.Via) > 0 {
		return
	}
	for _, call := range r.Eval.Callers(fn) {
		if r.Shallow.Callee(call, r.Eval.FrameAt(call, nil)).Is(eval.Func) && !call.Contains(fn) {
			s.addConditions(reach.Conditions(call, nil, false))
			s.addCallers(call, depth-1)
		}
	}
}
