package grammars

import (
	"bytes"
	"hash/maphash"

	sitter "github.com/smacker/go-tree-sitter"
)

// An entry is a named node in an outline: the parser's tree as a flat list,
// with each node in front of those below it.
type entry struct {
	typ        *nodeType
	start, end uint32
	// size counts the node and all below it.
	size int32
}

// A snippet is a short node. Its type, its text and its parent's type decide all that is below it.
type snippet struct {
	parent  *nodeType
	text    []byte
	outline []entry
}

// snippets holds the latest snippet for each hash.
type snippets [2048]snippet

var snippetSeed = maphash.MakeSeed()

func appendShifted(to, outline []entry, shift uint32) []entry {
	for _, e := range outline {
		to = append(to, entry{e.typ, e.start + shift, e.end + shift, e.size})
	}
	return to
}

const (
	// longestSnippet is the length from which code seldom repeats.
	longestSnippet = 48
	// manyChildren is the count from which a cursor is used: NamedChild is cheaper,
	// but quadratic in a run of comments and inside an ERROR node.
	manyChildren = 200
)

// outliner copies a tree into Go. Asking the parser for a node costs about as
// much as parsing it, so it remembers snippets.
type outliner struct {
	*workspace
	table *table
	// parsed is the text that the parser got.
	parsed            []byte
	hasError, tooDeep bool
}

// outline returns nil for a tree that is too deep.
func (w *workspace) outline(root *sitter.Node, parsed []byte, table *table, maxDepth int) []entry {
	w.entries = w.entries[:0]
	o := outliner{workspace: w, table: table, parsed: parsed, hasError: root.HasError()}
	if o.add(root, table.typeOf(root.Symbol()), nil, maxDepth); o.tooDeep {
		return nil
	}
	return w.entries
}

func (o *outliner) add(node *sitter.Node, typ, parent *nodeType, depthLeft int) {
	if o.tooDeep = o.tooDeep || depthLeft < 0; o.tooDeep {
		return
	}
	first, start, end := len(o.entries), node.StartByte(), node.EndByte()
	if o.entries = append(o.entries, entry{typ, start, end, 1}); typ.leaf || typ.comment {
		return
	}
	text := o.parsed[start:end]
	switch known := o.slotFor(typ, parent, text); {
	case known == nil:
		o.addChildren(node, typ, text, depthLeft)
	case bytes.Equal(known.text, text) && known.outline[0].typ == typ && known.parent == parent:
		o.entries = appendShifted(o.entries, known.outline[1:], start-known.outline[0].start)
	default:
		if o.addChildren(node, typ, text, depthLeft); !o.tooDeep {
			known.parent = parent
			known.text, known.outline = append(known.text[:0], text...), append(known.outline[:0], o.entries[first:]...)
		}
	}
	o.entries[first].size = int32(len(o.entries) - first)
}

// slotFor returns the place for a node among the snippets, or nil if it is none.
func (o *outliner) slotFor(typ, parent *nodeType, text []byte) *snippet {
	// What a block of several lines holds may also depend on the indentation in front of it.
	if len(text) == 0 || len(text) > longestSnippet || o.snippets == nil || o.hasError || parent == nil || typ.sharesName || typ.block && o.table.indents && bytes.Contains(text, []byte("\n")) {
		return nil
	}
	// Nodes that hold each other often have one text.
	return &o.snippets[(maphash.Bytes(snippetSeed, text)+uint64(len(typ.name)+32*len(parent.name)))%uint64(len(o.snippets))]
}

func (o *outliner) addChildren(node *sitter.Node, typ *nodeType, text []byte, depthLeft int) {
	// NamedChild loses a child if a comment or a joined line splits a token such as "not in".
	if count := int(node.NamedChildCount()); count < manyChildren && (!typ.twoWordTokens || !bytes.ContainsAny(text, "#\\")) {
		for i := range count {
			if child := node.NamedChild(i); child != nil {
				o.addNamed(child, o.table.typeOf(child.Symbol()), typ, depthLeft-1)
			}
		}
		return
	}
	eachChild(node, func(child *sitter.Node) { o.addNamed(child, o.table.typeAtCursor(child, typ), typ, depthLeft-1) })
}

func (o *outliner) addNamed(node *sitter.Node, typ, parent *nodeType, depthLeft int) {
	if typ.named {
		o.add(node, typ, parent, depthLeft)
	}
}

// eachChild visits the children of a node, the anonymous ones too.
func eachChild(node *sitter.Node, visit func(*sitter.Node)) {
	cursor := sitter.NewTreeCursor(node)
	defer cursor.Close()
	for more := cursor.GoToFirstChild(); more; more = cursor.GoToNextSibling() {
		visit(cursor.CurrentNode())
	}
}
