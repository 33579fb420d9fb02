package syntax

import (
	"cmp"
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/ambit/ambit/grammars/ir"
)

// Outline runs an outline.scm over a text. Each match has one capture that is named after an ir.Role.
// It may also have a @scope, where the entry ends, and an @is.word, which must be that word for it to count.
func (g *Grammar) Outline(q *Query, path, text string, maxDepth int) (ir.Outline, error) {
	tree, err := g.Parse(path, text, maxDepth)
	if err != nil {
		return ir.Outline{Partial: true}, err
	}
	defer tree.Close()
	if tree.IsTooDeep() {
		return ir.Outline{Partial: true}, ErrTooDeep
	}
	outline := ir.Outline{Partial: len(tree.Errors) > 0}
	tree.Match(q, func(captures []Capture) {
		entry := ir.Entry{Span: ir.Span{End: int32(len(text))}}
		for _, capture := range captures {
			start, end := capture.Span()
			switch word, isTest := strings.CutPrefix(capture.Name, "is."); {
			case isTest && text[start:end] != word:
				return
			case capture.Name == "scope":
				entry.End = end
			case !isTest:
				entry.Role, entry.Start = ir.Role(capture.Name), start
				entry.Text = strings.Join(appendTokens(nil, capture.node, text), "")
			}
		}
		outline.Entries = append(outline.Entries, entry)
	})
	slices.SortStableFunc(outline.Entries, func(a, b ir.Entry) int { return cmp.Compare(a.Start, b.Start) })
	return outline, nil
}

// appendTokens leaves out comments, and the quotes of a Kotlin name.
func appendTokens(tokens []string, node *sitter.Node, text string) []string {
	if node.IsExtra() {
		return tokens
	}
	if node.ChildCount() == 0 {
		return append(tokens, strings.Trim(text[node.StartByte():node.EndByte()], "`"))
	}
	visitChildren(node, func(child *sitter.Node) { tokens = appendTokens(tokens, child, text) })
	return tokens
}
