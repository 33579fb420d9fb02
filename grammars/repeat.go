package grammars

// largestRepeat bounds a copy, in nodes. Without it, a type that is shared by
// two fields at every level of nesting would double with each level.
const largestRepeat = 48

// repeated returns a copy of a node that the source writes once and means in
// several places, such as the type in "a, b int". A large one is only referred to.
func (l *lowerer) repeated(n *Node) *Node {
	if n == nil {
		return nil
	}
	if budget := largestRepeat; !fits(n, &budget) {
		return l.at(n, Other, "repeated")
	}
	return l.copied(n)
}

func fits(n *Node, budget *int) bool {
	if *budget--; n != nil {
		for _, kid := range n.Kids {
			if *budget < 0 || !fits(kid, budget) {
				return false
			}
		}
	}
	return *budget >= 0
}

func (l *lowerer) copied(n *Node) *Node {
	if n == nil {
		return nil
	}
	twin := l.at(n, n.Kind, n.Text, n.Kids...)
	twin.Flags, twin.Mark = n.Flags, n.Mark
	for i, kid := range twin.Kids {
		twin.Kids[i] = l.copied(kid)
	}
	return twin
}

// shared returns n for its first use and a copy for every later one.
func (l *lowerer) shared(n *Node, use int) *Node {
	if use == 0 {
		return n
	}
	return l.repeated(n)
}

// at makes a node that spans another, which may be nil.
func (l *lowerer) at(place *Node, kind Kind, text string, kids ...*Node) *Node {
	n := l.named(kind, nil, text, kids...)
	if place != nil {
		n.Start, n.End = place.Start, place.End
	}
	return n
}
