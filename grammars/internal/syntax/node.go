// Package syntax runs tree-sitter: it parses a text within limits, runs queries
// on the tree and copies the tree into Go. Only this package calls the parser.
package syntax

import "slices"

// Node is a named node of the parser's tree, copied into Go. Comments are left
// out. Keywords and punctuation are not nodes: they are read from the text
// between the children. Every method accepts a nil receiver.
type Node struct {
	Type *Type
	// Role is the name of the parent's field that holds the node, or "".
	Role string
	// Start and End are 0-based byte offsets.
	Start, End int32
	Children   []*Node
	// Captured is true if the query that was given to Copy captured the node.
	Captured bool
}

// Kind returns the grammar's name for the type of the node.
func (s *Node) Kind() string {
	if s == nil {
		return ""
	}
	return s.Type.Name
}

// Is reports whether s exists and is of one of the kinds.
func (s *Node) Is(kinds ...string) bool { return s != nil && slices.Contains(kinds, s.Type.Name) }

// Kids returns the children.
func (s *Node) Kids() []*Node {
	if s == nil {
		return nil
	}
	return s.Children
}

// Field returns the first child in a field with one of the names, or nil.
func (s *Node) Field(names ...string) *Node {
	for _, kid := range s.Kids() {
		if slices.Contains(names, kid.Role) {
			return kid
		}
	}
	return nil
}

// Fields returns the children in the field with the name. With "" they are those in no field.
func (s *Node) Fields(name string) []*Node {
	return s.where(func(kid *Node) bool { return kid.Role == name })
}

// Find returns the first child of one of the kinds, or nil.
func (s *Node) Find(kinds ...string) *Node {
	for _, kid := range s.Kids() {
		if kid.Is(kinds...) {
			return kid
		}
	}
	return nil
}

// FindAll returns the children of the kinds.
func (s *Node) FindAll(kinds ...string) []*Node {
	return s.where(func(kid *Node) bool { return kid.Is(kinds...) })
}

// Except returns the children that are of none of the kinds.
func (s *Node) Except(kinds ...string) []*Node {
	return s.where(func(kid *Node) bool { return !kid.Is(kinds...) })
}

// where allocates only if the chosen children do not stand together.
func (s *Node) where(choose func(*Node) bool) (chosen []*Node) {
	first := 0
	for i, kid := range s.Kids() {
		switch {
		case !choose(kid):
		case chosen == nil:
			first, chosen = i, s.Children[i:i+1:i+1]
		case first+len(chosen) == i:
			chosen = s.Children[first : i+1 : i+1]
		default:
			chosen = append(chosen, kid)
		}
	}
	return chosen
}

// Kid returns the i-th child, or nil. It is for the types whose children have no fields.
func (s *Node) Kid(i int) *Node {
	if s == nil || i < 0 || i >= len(s.Children) {
		return nil
	}
	return s.Children[i]
}

// Last returns the last child, or nil.
func (s *Node) Last() *Node { return s.Kid(len(s.Kids()) - 1) }

// From returns the children from the i-th on.
func (s *Node) From(i int) []*Node { return s.Kids()[min(max(i, 0), len(s.Kids())):] }

// ButLast returns all children but the last.
func (s *Node) ButLast() []*Node { return s.Kids()[:max(len(s.Kids())-1, 0)] }

// Unwrapped looks through the nodes of the kinds that hold one child.
func (s *Node) Unwrapped(kinds ...string) *Node {
	for len(s.Kids()) == 1 && s.Is(kinds...) {
		s = s.Kid(0)
	}
	return s
}

// Part returns a node like s for a part of it that the grammar gives no node.
func (s *Node) Part(start, end int32, children []*Node) *Node {
	return &Node{Type: s.Type, Start: start, End: end, Children: children, Captured: s.Captured}
}

// Walk visits s and all below it.
func (s *Node) Walk(visit func(*Node)) {
	visit(s)
	for _, kid := range s.Children {
		kid.Walk(visit)
	}
}

// Leading splits a list after the nodes of the kinds that it starts with.
func Leading(list []*Node, kinds ...string) (front, rest []*Node) {
	count := 0
	for count < len(list) && list[count].Is(kinds...) {
		count++
	}
	return list[:count:count], list[count:]
}
