package grammars

import (
	"fmt"
	"slices"
	"strings"
)

// The grammar gives the inside of a macro or an attribute as a tree of tokens.
// It is cut into runs, and a run that is an expression is parsed again as one.
// Any other stays as tokens.

// Each level of nested macros parses its text again, so the levels are bounded.
const deepestMacro, deepestFragment = 8, 100

// mostFailedFragments bounds the parses of one file that end in the parser's
// slow error recovery.
const mostFailedFragments = 5000

// rsRun returns the tokens of s between two offsets.
func rsRun(l *lowerer, s *syntax, start, end int32) *syntax {
	start = min(start, s.end)
	for start < end && isLayout(l.code[start]) {
		start++
	}
	for start < end && isLayout(l.code[end-1]) {
		end--
	}
	from := func(offset int32) int {
		at, _ := slices.BinarySearchFunc(s.children, offset, func(kid *syntax, offset int32) int { return int(kid.start - offset) })
		return at
	}
	end = max(start, end)
	return &syntax{typ: s.typ, start: start, end: end, children: s.children[from(start):from(end)]}
}

// rsRuns cuts the inside of a token tree at its commas.
func rsRuns(l *lowerer, tree *syntax) []*syntax {
	runs := rsSplit(l, rsRun(l, tree, tree.start+1, tree.end-1), ",")
	if last := runs[len(runs)-1]; last.start == last.end {
		return runs[:len(runs)-1]
	}
	return runs
}

// rsSplit cuts a run at a separator, but not inside a path's "::", a turbofish
// or the parameters of a closure.
func rsSplit(l *lowerer, s *syntax, separator string) []*syntax {
	var runs []*syntax
	start, next, angles, inParameters := s.start, 0, 0, false
	for at := s.start; at < s.end; {
		if kid := s.kid(next); kid != nil && kid.start <= at {
			at, next = max(at, kid.end), next+1
			continue
		}
		step := 1
		switch text := l.code[at:s.end]; {
		case text[0] == '<' && (angles > 0 || strings.HasSuffix(strings.TrimRight(l.code[start:at], " \t\r\n"), "::")):
			angles++
		case strings.HasPrefix(text, "::") || strings.HasPrefix(text, "->"):
			step = 2
		case angles > 0 && text[0] == '>':
			angles--
		case text[0] == '|':
			before := strings.TrimRight(l.code[start:at], " \t\r\n")
			inParameters = !inParameters && (before == "" || strings.HasSuffix(before, "move"))
		case angles == 0 && !inParameters && strings.HasPrefix(text, separator):
			runs, step = append(runs, rsRun(l, s, start, at)), len(separator)
			start = at + int32(step)
		}
		at += int32(step)
	}
	return append(runs, rsRun(l, s, start, s.end))
}

// rsOnly returns the one token or tree that is the whole run, or nil.
func rsOnly(run *syntax) *syntax {
	if only := run.kid(0); only != nil && only.start == run.start && only.end == run.end {
		return only
	}
	return nil
}

// rsParsed lowers the text of s as an expression, or returns nil if it is none.
func rsParsed(l *lowerer, s *syntax) *Node {
	if l.macroDepth >= deepestMacro || s.start >= s.end || l.failure != nil {
		return nil
	}
	code := []byte("(" + l.code[s.start:s.end] + ");")
	tree, parsed, err := parseRepairing(l.path, code, l.table)
	if err != nil {
		l.failure = err
		return nil
	}
	var root *syntax
	if !tree.RootNode().HasError() {
		root, _, _ = (&workspace{code: code}).readTree(tree, parsed, l.table, deepestFragment)
	}
	tree.Close()
	group := root.kid(0).kid(0)
	if !group.is("parenthesized_expression") || len(root.kids()) != 1 {
		if l.failedFragments++; l.failedFragments > mostFailedFragments {
			l.failure = fmt.Errorf("more than %d macro arguments are not expressions: %w", mostFailedFragments, ErrTooDeep)
		}
		return nil
	}
	group.shift(s.start - 1)
	group.start, group.end = s.start, s.end
	l.table.keywords.insert(l.code, group)
	l.macroDepth++
	defer func() { l.macroDepth-- }()
	return l.lower(group.kid(0))
}

func (s *syntax) shift(distance int32) {
	s.start, s.end = s.start+distance, s.end+distance
	for _, kid := range s.children {
		kid.shift(distance)
	}
}

// rsExpression lowers a run as an expression if it is one, and else as tokens.
func rsExpression(l *lowerer, run *syntax) *Node {
	if only := rsOnly(run); only != nil && only.typ.leaf {
		return l.lower(only)
	}
	if sides := rsSplit(l, run, "=>"); len(sides) > 1 {
		return l.named(Other, run, "=>", l.each(sides, rsExpression)...)
	}
	if n := rsParsed(l, run); n != nil {
		return n
	}
	if text := l.code[run.start:run.end]; text != "" && rsWord(text) == text {
		return l.leaf(Name, run)
	}
	return other(l, run)
}

// rsWord returns the name or keyword that text starts with.
func rsWord(text string) string {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[:end]
}

func rsTokenTree(l *lowerer, s *syntax) *Node {
	if l.macroDepth >= deepestMacro {
		return other(l, s)
	}
	l.macroDepth++
	defer func() { l.macroDepth-- }()
	return l.named(Other, s, s.kind()+l.span(s.start, min(s.start+1, s.end)), rsArguments(l, s)...)
}

// rsArguments lowers the inside of a macro: statements in braces, or a list.
func rsArguments(l *lowerer, tree *syntax) []*Node {
	if strings.HasPrefix(l.code[tree.start:], "{") && len(rsSplit(l, tree, "=>")) == 1 {
		if n := rsParsed(l, tree); n != nil {
			return []*Node{n}
		}
	}
	return l.each(rsRuns(l, tree), func(l *lowerer, run *syntax) *Node {
		n := rsExpression(l, run)
		if key := n.Kid(TargetAt); n.Is(Assign) && n.Text == "=" && key.Is(Name) {
			n.Kind, n.Text, key.Kind = Pair, "", String
		}
		return n
	})
}
