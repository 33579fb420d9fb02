package syntax

import (
	"sync"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/ambit/ambit/internal/slab"
)

// Workspace is the memory of copied trees. It is used again, since it would be
// a third of a scan's garbage. The zero value works too, and remembers no shapes.
type Workspace struct {
	nodes  slab.Slab[Node]
	lists  slab.Slab[*Node]
	shapes shapes
}

var workspaces = sync.Pool{New: func() any { return &Workspace{shapes: shapes{}} }}

// NewWorkspace returns an empty workspace.
func NewWorkspace() *Workspace { return workspaces.Get().(*Workspace) }

// Release ends the use of w and of every Node that was copied with it.
func (w *Workspace) Release() {
	w.nodes, w.lists = w.nodes.Emptied(), w.lists.Emptied()
	workspaces.Put(w)
}

// Copy takes the tree into Go, and blanks its comments in code, which holds the
// text. The nodes that the query finds are Captured. Each of its patterns matches one node.
func (t *Tree) Copy(w *Workspace, code []byte, query *Query) (*Node, error) {
	node := t.tree.RootNode()
	c := copier{Tree: t, Workspace: w, code: code, query: query, cursor: sitter.NewTreeCursor(node)}
	defer release(c.cursor)
	top := newChild(node, t.grammar.typeOf(node), "")
	root := c.copy(top, nil, t.maxDepth)
	if c.tooDeep {
		return nil, ErrTooDeep
	}
	root.Children = append(root.Children, c.strays...)
	return root, nil
}

type copier struct {
	*Tree
	*Workspace
	code   []byte
	query  *Query
	cursor *sitter.TreeCursor
	// fetched and open hold the children of the nodes being copied, before and after.
	fetched []child
	open    []*Node
	// strays are ERROR nodes on their way up to a block.
	strays  []*Node
	key     []byte
	tooDeep bool
}

// child is what is asked of the parser about a node before it is copied.
type child struct {
	node       *sitter.Node
	typ        *Type
	role       string
	start, end int32
}

func newChild(node *sitter.Node, typ *Type, role string) child {
	return child{node, typ, role, int32(node.StartByte()), int32(node.EndByte())}
}

func (c *copier) copy(from child, parent *Type, depthLeft int) *Node {
	s := &c.nodes.Take(1)[0]
	s.Type, s.Role, s.Start, s.End = from.typ, from.role, from.start, from.end
	if c.tooDeep = c.tooDeep || depthLeft < 0; c.tooDeep || s.Type.Leaf {
		return s
	}
	s.Captured = c.query.captures(from.node, from.typ)
	firstFetched, firstOpen := len(c.fetched), len(c.open)
	c.fetchChildren(from, parent)
	children := c.fetched[firstFetched:]
	for _, one := range children {
		c.copyChild(one, s.Type, depthLeft-1)
	}
	s.Children = c.lists.Clone(c.open[firstOpen:])
	if c.grammar.Indents && len(s.Children) > 0 && (s.Type.block || children[len(children)-1].end == s.End) {
		// The parser counts the comments behind a block as a part of it.
		s.End = s.Last().End
	}
	c.fetched, c.open = c.fetched[:firstFetched], c.open[:firstOpen]
	regroup(s)
	return s
}

func (c *copier) copyChild(from child, parent *Type, depthLeft int) {
	earlier := len(c.strays)
	switch {
	case from.typ.comment:
		Blank(c.code[from.start:from.end])
	case from.typ == c.grammar.errorType():
		stray := c.copy(from, parent, depthLeft)
		stray.Role, c.strays = "", append(c.strays, stray)
	default:
		s := c.copy(from, parent, depthLeft)
		c.open = append(c.open, s)
	}
	if parent.block {
		c.open = append(c.open, c.strays[earlier:]...)
		c.strays = c.strays[:earlier]
	}
}

// regroup turns tight(loose(..., operand), ...) into loose(..., tight(operand, ...)).
func regroup(s *Node) {
	for s.Type.tight && len(s.Kid(0).Kids()) > 0 && s.Kid(0).Type.loose {
		inner := s.Kid(0)
		operand := inner.Last()
		outerRole, innerRole, operandRole := s.Role, inner.Role, operand.Role
		*s, *inner = *inner, *s
		s.Role, inner.Role, operand.Role = outerRole, operandRole, innerRole
		inner.Children[0], inner.Start = operand, operand.Start
		s.Children[len(s.Children)-1], s.End = inner, inner.End
		s = inner
	}
}
