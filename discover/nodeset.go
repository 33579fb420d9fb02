package discover

import g "github.com/ambit/ambit/grammars"

// nodeSet is a set that is asked about every node of a walk. It answers for
// most by their kind alone. The zero value is empty.
type nodeSet struct {
	nodes map[*g.Node]bool
	kinds [g.Module + 1]bool
}

func (s *nodeSet) has(n *g.Node) bool { return n != nil && s.kinds[n.Kind] && s.nodes[n] }

func (s *nodeSet) set(n *g.Node, member bool) {
	if s.nodes == nil {
		s.nodes = map[*g.Node]bool{}
	}
	s.nodes[n], s.kinds[n.Kind] = member, true
}
