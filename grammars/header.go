package grammars

// header is what stands in front of a declaration.
type header struct {
	// decorators is a List, or nil if there are none.
	decorators *Node
	modifiers  string
	// next is the index of the first child after the header.
	next int
}

func (h header) has(modifier string) bool { return hasWord(h.modifiers, modifier) }
