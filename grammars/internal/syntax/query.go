package syntax

import (
	"fmt"
	"sync"
	"sync/atomic"

	sitter "github.com/smacker/go-tree-sitter"
)

// Query is a tree-sitter query for one grammar. It is compiled on first use,
// which takes milliseconds, and is safe for concurrent use. Predicates are not
// applied, so a query has none.
type Query struct {
	compiled func() (*sitter.Query, []string)
	// byType holds the answers of captures.
	byType []atomic.Pointer[bool]
}

// Query returns the query with the source. The source is part of the program,
// so one that does not compile panics when it is first run.
func (g *Grammar) Query(source string) *Query {
	return &Query{sync.OnceValues(func() (*sitter.Query, []string) {
		query, err := sitter.NewQuery([]byte(source), g.Language)
		if err != nil {
			panic(fmt.Errorf("a query does not compile: %w", err))
		}
		names := make([]string, query.CaptureCount())
		for i := range names {
			names[i] = query.CaptureNameForId(uint32(i))
		}
		return query, names
	}), make([]atomic.Pointer[bool], len(g.types))}
}

// Capture is a node that a query found.
type Capture struct {
	// Name is the name in the query, without its "@".
	Name string
	node *sitter.Node
}

// Span returns the 0-based byte offsets of the node. It needs the tree to be open.
func (c Capture) Span() (start, end int32) { return int32(c.node.StartByte()), int32(c.node.EndByte()) }

// Kind returns the grammar's name for the type of the node. It needs the tree to be open.
func (c Capture) Kind() string { return c.node.Type() }

// Match calls visit with the captures of each match. The slice is used again.
func (t *Tree) Match(q *Query, visit func([]Capture)) {
	query, names := q.compiled()
	// A query has no time limit of its own, and is slow on a very deep tree.
	defer inProgress.end(inProgress.begin(t.path, len(t.Parsed)))
	cursor := sitter.NewQueryCursor()
	defer release(cursor)
	cursor.Exec(query, t.tree.RootNode())
	var captures []Capture
	for match, more := cursor.NextMatch(); more; match, more = cursor.NextMatch() {
		captures = captures[:0]
		for _, capture := range match.Captures {
			captures = append(captures, Capture{names[capture.Index], capture.Node})
		}
		visit(captures)
	}
}

// captures reports whether a query whose patterns match single nodes finds this one. The
// answer is the same for all of a type, so the parser is asked once, and not in every tree.
func (q *Query) captures(node *sitter.Node, typ *Type) bool {
	answer := &q.byType[typ.Index]
	if answer.Load() == nil {
		query, _ := q.compiled()
		cursor := sitter.NewQueryCursor()
		defer release(cursor)
		cursor.Exec(query, node)
		// The outermost match comes first.
		match, found := cursor.NextMatch()
		answer.Store(new(found && match.Captures[0].Node.Equal(node)))
	}
	return *answer.Load()
}

// IsTooDeep reports whether a query over the tree would be slow and lose matches.
func (t *Tree) IsTooDeep() bool { return isFarDeeperThan(t.tree.RootNode(), t.maxDepth) }

// isFarDeeperThan guards a query, which is slow and loses matches in a very deep tree.
// It visits few nodes, since a short one cannot be deep.
func isFarDeeperThan(node *sitter.Node, depth int) (deeper bool) {
	const short = 2000
	if depth < 0 || node.EndByte()-node.StartByte() < short {
		return depth < 0
	}
	visitChildren(node, func(child *sitter.Node) { deeper = deeper || isFarDeeperThan(child, depth-1) })
	return deeper
}
