package grammars

// syntax is a named node of the parser's tree, copied into Go. Comments are
// left out. Keywords and punctuation are not nodes: they are read from the text
// between the children. Every method accepts a nil receiver.
type syntax struct {
	typ        *nodeType
	start, end int32
	children   []*syntax
}

// kind returns the grammar's name for the type of the node.
func (s *syntax) kind() string {
	if s == nil {
		return ""
	}
	return s.typ.name
}

func (s *syntax) is(kind string) bool { return s != nil && s.typ.name == kind }

func (s *syntax) kids() []*syntax {
	if s == nil {
		return nil
	}
	return s.children
}

func (s *syntax) kid(i int) *syntax {
	if s == nil || i < 0 || i >= len(s.children) {
		return nil
	}
	return s.children[i]
}

func (s *syntax) last() *syntax { return s.kid(len(s.kids()) - 1) }

// from returns the children from the i-th on.
func (s *syntax) from(i int) []*syntax {
	kids := s.kids()
	return kids[min(max(i, 0), len(kids)):]
}

// find returns the first child of the kind, or nil.
func (s *syntax) find(kind string) *syntax {
	for _, kid := range s.kids() {
		if kid.typ.name == kind {
			return kid
		}
	}
	return nil
}
