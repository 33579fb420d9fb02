package syntax

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/ambit/ambit/grammars/ir"
)

// ErrTooDeep reports syntax that is nested deeper than the limit.
var ErrTooDeep = errors.New("syntax is nested too deeply")

// OverrunError reports that the parser ran out of time on a file.
type OverrunError struct{ Path string }

func (e *OverrunError) Error() string {
	return fmt.Sprintf("%s: the parser overran its time or memory", e.Path)
}

// Tree is a parsed text, held in C until it is closed. Only one goroutine may use it.
type Tree struct {
	// Errors are the byte ranges that did not parse, in order.
	Errors []ir.Span
	// Parsed is the text that the parser got, with any repairs.
	Parsed []byte

	grammar  *Grammar
	path     string
	tree     *sitter.Tree
	maxDepth int
}

// Close frees the tree.
func (t *Tree) Close() { release(t.tree.BaseTree) }

// release closes an object of the binding and takes its finalizer away. That would keep
// a cursor's tree, with every node that was touched, in memory for one more collection.
func release[T interface{ Close() }](object T) {
	runtime.SetFinalizer(object, nil)
	object.Close()
}

// Parse parses a text and, if it has errors, its repaired spelling too. It
// returns the tree that leaves less unread. The path is for messages.
func (g *Grammar) Parse(path, text string, maxDepth int) (*Tree, error) {
	if opensMoreAnglesThan(text, maxDepth) || opensMoreBracketsThan(text, LevelsPerNode*maxDepth) {
		return nil, ErrTooDeep
	}
	code := []byte(text)
	if g.Respell != nil {
		g.Respell(code)
	}
	first, err := g.parse(path, code, maxDepth)
	if err != nil || len(first.Errors) == 0 {
		return first, err
	}
	repaired := repair(code, first.Errors, g.Repairs)
	if bytes.Equal(repaired, code) {
		return first, nil
	}
	second, err := g.parse(path, repaired, maxDepth)
	if err != nil || second.unread() < first.unread() {
		first.Close()
		return second, err
	}
	second.Close()
	return first, nil
}

// busyMachineFactor widens the parser's own limit, which counts time on the clock.
const busyMachineFactor = 10

func (g *Grammar) parse(path string, code []byte, maxDepth int) (*Tree, error) {
	defer inProgress.end(inProgress.begin(path, len(code)))
	parser := sitter.NewParser()
	defer release(parser)
	parser.SetLanguage(g.Language)
	parser.SetOperationLimit(int((busyMachineFactor * timeLimit(len(code))).Microseconds()))
	// A context that can be cancelled races with the binding's own goroutine.
	tree, err := parser.ParseCtx(context.Background(), nil, code)
	if errors.Is(err, sitter.ErrOperationLimit) {
		return nil, &OverrunError{Path: path}
	} else if err != nil {
		return nil, err
	}
	t := &Tree{grammar: g, path: path, tree: tree, maxDepth: maxDepth, Parsed: code}
	if root := tree.RootNode(); root.HasError() {
		t.Errors = errorSpans(root, nil)
		slices.SortStableFunc(t.Errors, func(a, b ir.Span) int { return cmp.Compare(a.Start, b.Start) })
	}
	return t, nil
}

// unread counts the bytes that did not parse, and one for each missing token.
func (t *Tree) unread() (size int32) {
	for _, span := range t.Errors {
		size += max(span.End-span.Start, 1)
	}
	return size
}

// errorSpans appends the outermost errors at or below a node that has one. An
// error that no child owns is a missing token, which may be a hidden one.
func errorSpans(node *sitter.Node, spans []ir.Span) []ir.Span {
	before := len(spans)
	if !node.IsError() {
		visitChildren(node, func(child *sitter.Node) {
			if child.HasError() {
				spans = errorSpans(child, spans)
			}
		})
	}
	if len(spans) == before {
		spans = append(spans, ir.Span{Start: int32(node.StartByte()), End: int32(node.EndByte())})
	}
	return spans
}

func visitChildren(node *sitter.Node, visit func(*sitter.Node)) {
	cursor := sitter.NewTreeCursor(node)
	defer release(cursor)
	for more := cursor.GoToFirstChild(); more; more = cursor.GoToNextSibling() {
		visit(cursor.CurrentNode())
	}
}
