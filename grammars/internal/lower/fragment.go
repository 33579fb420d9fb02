package lower

import (
	"errors"
	"fmt"

	"github.com/ambit/ambit/grammars/internal/syntax"
)

const (
	deepestFragment = 100
	// MostFailedFragments bounds the parses of one file that end in the parser's slow error recovery.
	MostFailedFragments = 5000
)

// Fragment parses again, as an expression, text that the grammar left as
// tokens. It returns nil if the text is no expression.
func (l *Lowerer) Fragment(tokens *syntax.Node) *syntax.Node {
	if tokens.Start >= tokens.End || l.failure != nil {
		return nil
	}
	text := "(" + l.Code[tokens.Start:tokens.End] + ");"
	var root *syntax.Node
	tree, err := l.language.Parse(l.path, text, deepestFragment)
	if err == nil {
		if len(tree.Errors) == 0 {
			root, err = tree.Copy(l.workspace, []byte(text), l.language.sites)
		}
		tree.Close()
	}
	if err != nil && !errors.Is(err, syntax.ErrTooDeep) {
		l.failure = err
	}
	group := root.Kid(0).Kid(0)
	if !group.Is("parenthesized_expression") || len(root.Kids()) != 1 {
		if l.failedFragments++; l.failedFragments > MostFailedFragments {
			l.failure = fmt.Errorf("more than %d macro arguments are not expressions: %w",
				MostFailedFragments, syntax.ErrTooDeep)
		}
		return nil
	}
	group.Walk(func(s *syntax.Node) { s.Start, s.End = s.Start+tokens.Start-1, s.End+tokens.Start-1 })
	return group.Kid(0)
}
