package grammars

// keywords are expressions that a grammar leaves as bare tokens, such as C#'s
// "this". They are put into the syntax as leaves, so that every operand is a child.
type keywords struct {
	types []nodeType
	// quoted is the type of node whose own text is not code.
	quoted string
}

// keyword describes a token whose node type is its spelling.
func keyword(word string, lower rule) nodeType {
	return nodeType{name: word, rule: lower, named: true, leaf: true}
}

// insert adds the keywords that stand between the children of s and of all below it.
func (k keywords) insert(code string, s *syntax) {
	if len(k.types) == 0 || s.typ.leaf {
		return
	}
	var children []*syntax
	start := s.start
	for i := 0; i <= len(s.children); i++ {
		kid, end := s.kid(i), s.end
		if kid != nil {
			k.insert(code, kid)
			end = kid.start
		}
		if s.typ.name != k.quoted {
			if found := k.find(code, start, end); found != nil && children == nil {
				children = append(append(children, s.children[:i]...), found...)
			} else {
				children = append(children, found...)
			}
		}
		if kid != nil {
			if start = max(start, kid.end); children != nil {
				children = append(children, kid)
			}
		}
	}
	if children != nil {
		s.children = children
	}
}

func (k keywords) find(code string, start, end int32) (found []*syntax) {
	for ; start < end; start++ {
		next := start
		for next < end && isWordByte(code[next]) {
			next++
		}
		for i := range k.types {
			if code[start:next] == k.types[i].name {
				found = append(found, &syntax{typ: &k.types[i], start: start, end: next})
			}
		}
		start = next
	}
	return found
}
