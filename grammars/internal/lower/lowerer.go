package lower

import (
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/slab"
)

// Splice is the kind of a node that stands for its children. It never leaves the lowering.
const Splice ir.Kind = 255

// Lowerer turns the syntax of one file into the neutral form. Every method accepts a nil syntax.
type Lowerer struct {
	// Source is the text of the file, and Code is that text with its comments blanked.
	Source, Code string
	// MacroDepth counts the macros around the syntax that is being lowered.
	MacroDepth int

	language  *Language
	path      string
	workspace *syntax.Workspace
	// inSite is true while the rule for a site runs.
	inSite bool
	nodes  slab.Slab[ir.Node]
	lists  slab.Slab[*ir.Node]
	// open holds the elements lowered so far of the lists being built.
	open []*ir.Node
	// referred holds the Mark that stands for each node that is too large to repeat.
	referred        map[*ir.Node]string
	failedFragments int
	failure         error
}

// Apply runs the rule for s. The result may be nil or a Splice.
func (l *Lowerer) Apply(s *syntax.Node) *ir.Node {
	if s == nil {
		return nil
	}
	rule, outer := l.language.rules[s.Type.Index], l.inSite
	if rule == nil {
		rule = Other
	}
	l.inSite = s.Captured
	n := rule(l, s)
	l.inSite = outer
	return n
}

// Lower returns the one node for s, or nil if s is nil or dropped.
func (l *Lowerer) Lower(s *syntax.Node) *ir.Node {
	n := l.Apply(s)
	if n.Is(Splice) {
		if len(n.Kids) <= 1 {
			return n.Kid(0)
		}
		n.Kind = ir.Other
	}
	return n
}

// Field lowers the child of s in a field with one of the names.
func (l *Lowerer) Field(s *syntax.Node, names ...string) *ir.Node { return l.Lower(s.Field(names...)) }

// All lowers a list: dropped nodes are left out and splices are opened.
func (l *Lowerer) All(list []*syntax.Node) []*ir.Node { return l.Each(list, (*Lowerer).Apply) }

// Each is All with one rule for every element.
func (l *Lowerer) Each(list []*syntax.Node, rule Rule) []*ir.Node {
	first := len(l.open)
	for _, s := range list {
		l.push(rule(l, s))
	}
	return l.popFrom(first)
}

func (l *Lowerer) push(n *ir.Node) {
	if n.Is(Splice) {
		l.open = append(l.open, n.Kids...)
	} else if n != nil {
		l.open = append(l.open, n)
	}
}

func (l *Lowerer) popFrom(first int) []*ir.Node {
	nodes := l.lists.Clone(l.open[first:])
	l.open = l.open[:first]
	return nodes
}

// Flat returns the nodes without the nils, and with splices opened.
func (l *Lowerer) Flat(nodes ...*ir.Node) []*ir.Node {
	first := len(l.open)
	for _, n := range nodes {
		l.push(n)
	}
	return l.popFrom(first)
}

// Node makes a node that spans s, with children by position. Trailing nils are dropped.
func (l *Lowerer) Node(kind ir.Kind, s *syntax.Node, kids ...*ir.Node) *ir.Node {
	for len(kids) > 0 && kids[len(kids)-1] == nil {
		kids = kids[:len(kids)-1]
	}
	n := &l.nodes.Take(1)[0]
	n.Kind, n.Kids = kind, l.lists.Clone(kids)
	if s != nil {
		n.Start, n.End = s.Start, s.End
	}
	if l.inSite || s != nil && s.Captured {
		n.Flags = captured
	}
	return n
}

// Named is Node with a Text.
func (l *Lowerer) Named(kind ir.Kind, s *syntax.Node, text string, kids ...*ir.Node) *ir.Node {
	n := l.Node(kind, s, kids...)
	n.Text = text
	return n
}

// At is Named for a node that stands where another does, which may be nil.
func (l *Lowerer) At(place *ir.Node, kind ir.Kind, text string, kids ...*ir.Node) *ir.Node {
	n := l.Named(kind, nil, text, kids...)
	if place != nil {
		n.Start, n.End, n.Flags = place.Start, place.End, n.Flags|place.Flags&captured
	}
	return n
}

// Leaf makes a node whose Text is the text of s, or nil if s is nil.
func (l *Lowerer) Leaf(kind ir.Kind, s *syntax.Node) *ir.Node {
	if s == nil {
		return nil
	}
	return l.Named(kind, s, l.Text(s))
}

// List makes a node that spans s and holds the lowered elements.
func (l *Lowerer) List(kind ir.Kind, s *syntax.Node, elements []*syntax.Node) *ir.Node {
	return l.Holding(kind, s, l.All(elements))
}

// Holding makes a node that spans s and takes over kids.
func (l *Lowerer) Holding(kind ir.Kind, s *syntax.Node, kids []*ir.Node) *ir.Node {
	n := l.Node(kind, s)
	n.Kids = kids
	return n
}

// Headed makes a node whose children are head, which may be nil, and the lowered elements.
func (l *Lowerer) Headed(kind ir.Kind, s *syntax.Node, head *ir.Node, elements []*syntax.Node) *ir.Node {
	first := len(l.open)
	l.open = append(l.open, head)
	for _, element := range elements {
		l.push(l.Apply(element))
	}
	return l.Holding(kind, s, l.popFrom(first))
}

// OptionalList returns a List that spans the nodes, or nil if there are none.
func (l *Lowerer) OptionalList(nodes []*ir.Node) *ir.Node {
	if len(nodes) == 0 {
		return nil
	}
	n := l.Holding(ir.List, nil, nodes)
	n.Start, n.End = nodes[0].Start, max(nodes[0].End, nodes[len(nodes)-1].End)
	return n
}

// Several lets a rule put many nodes in the list that holds s.
func (l *Lowerer) Several(s *syntax.Node, nodes ...*ir.Node) *ir.Node {
	return l.Holding(Splice, s, l.Flat(nodes...))
}

// SetKid puts a child at a position, which may lie past the last.
func (l *Lowerer) SetKid(n *ir.Node, at int, kid *ir.Node) {
	if at >= len(n.Kids) {
		if kid == nil {
			return
		}
		kids := l.lists.Take(at + 1)
		copy(kids, n.Kids)
		n.Kids = kids
	}
	n.Kids[at] = kid
}

// With adds flags to a node, which may be nil.
func With(n *ir.Node, flags ir.Flags) *ir.Node {
	if n != nil {
		n.Flags |= flags
	}
	return n
}

// FlagIf returns the flags if the condition holds.
func FlagIf(condition bool, flags ir.Flags) ir.Flags {
	if condition {
		return flags
	}
	return 0
}
