package rust

import (
	"cmp"
	"strings"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

func nameOf(l *lower.Lowerer, s *syntax.Node) string { return strings.TrimPrefix(l.Text(s), "r#") }

func name(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if written := nameOf(l, s); written != "Self" {
		return l.Named(ir.Name, s, written)
	}
	return l.Node(ir.This, s)
}

func text(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	written := lower.UnixLines(l.Source[s.Start:s.End])
	opening := strings.IndexAny(written, `"'`)
	if opening < 0 {
		return lower.Other(l, s)
	}
	value := syntax.Inside(written, opening+1, len(written)-strings.LastIndexByte(written, written[opening]))
	if !s.Is("raw_string_literal") {
		value = unescape(value)
	}
	n := lower.Marked(l.Named(ir.String, s, value), strings.Trim(written[:opening], "r#"))
	if s.Is("char_literal") {
		lower.Marked(n, "character")
	}
	return n
}

func unescape(text string) string {
	var value []byte
	for {
		plain, rest, found := strings.Cut(text, `\`)
		if !found {
			return string(value) + plain
		}
		switch value = append(value, plain...); {
		case strings.HasPrefix(rest, "\n"):
			text = strings.TrimLeft(rest, " \t\n")
		case strings.HasPrefix(rest, "0"):
			value, text = append(value, 0), rest[1:]
		default:
			value, text = lower.Escapes{Letters: "nrtxu"}.AppendEscape(value, rest)
		}
	}
}

// selection lowers "a.b" and "a::b".
func selection(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if s.Is("field_expression") {
		return l.Named(ir.Member, s, nameOf(l, s.Field("field")), l.Field(s, "value"))
	}
	object := l.Field(s, "path")
	if object == nil {
		return l.Leaf(ir.Import, s.Field("name"))
	}
	if lower.IsName(object, "self") {
		object.Kind = ir.Import
	}
	return l.Member(s, object, "::", nameOf(l, s.Field("name")))
}

// generic lowers a name with type arguments. Lifetimes take no position.
func generic(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	arguments := s.Field("type_arguments")
	n := l.Headed(ir.Index, s, l.Field(s, "type", "function"), arguments.Except("lifetime"))
	return l.Aside(n, l.All(arguments.FindAll("lifetime"))...)
}

func arrayType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Aside(l.ArrayOf(s, l.Field(s, "element")), l.Field(s, "length"))
}

// wrap lowers a form whose operand comes last, after words such as "mut".
func wrap(word string) lower.Rule {
	return func(l *lower.Lowerer, s *syntax.Node) *ir.Node {
		n := l.Named(ir.Wrap, s, word, l.Lower(s.Last()))
		if s.Last() != nil {
			n.Mark = lower.OneWord(strings.TrimPrefix(l.Tokens(s.Start, s.Last().Start), word))
		}
		return n
	}
}

func unary(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := lower.Unary(l, s)
	if n.Text == "*" {
		n.Kind = ir.Wrap
	}
	return n
}

func index(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	switch bounds := s.Kid(1); {
	case !bounds.Is("range_expression") || strings.Contains(l.Gap(bounds, 0)+l.Gap(bounds, 1), "="):
		return l.List(ir.Index, s, s.Kids())
	case l.Opening(bounds) != "":
		return l.Node(ir.Slice, s, l.Lower(s.Kid(0)), nil, l.Lower(bounds.Kid(0)))
	default:
		return l.Node(ir.Slice, s, l.Lower(s.Kid(0)), l.Lower(bounds.Kid(0)), l.Lower(bounds.Kid(1)))
	}
}

func call(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	callee := l.Field(s, "function")
	n := l.Holding(ir.Call, s, append([]*ir.Node{callee}, items(l, s.Field("arguments")).Kids...))
	if s.Field("function").Is("generic_function") {
		n.Kids[0], n.Aside = callee.Kid(0), callee.Aside
		n.Kids = append(n.Kids, l.At(callee, ir.TypeArguments, "", callee.Kids[1:]...))
	}
	return n
}

func list(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if s.Is("tuple_pattern") && len(s.Kids()) == 1 && !strings.Contains(l.Closing(s), ",") {
		return l.Lower(s.Kid(0))
	}
	n := l.Holding(ir.List, s, items(l, s).Kids)
	if s.Field("length") != nil {
		lower.Marked(n, "repeat")
	}
	if strings.HasPrefix(l.Opening(s), "(") {
		lower.Marked(n, "tuple")
	}
	return n
}

// construction lowers a struct literal or pattern.
func construction(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	fields := cmp.Or(s.Field("body"), s).Fields("")
	return lower.With(l.Call(s, l.Field(s, "name", "type"), fields, nil), ir.New)
}

// field lowers "name: value" and "name" in a struct literal or pattern.
func field(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	written := cmp.Or(s.Field("field", "name"), s.Last())
	n := l.Node(ir.Pair, s, l.Named(ir.String, written, nameOf(l, written)), l.Lower(s.Last()))
	lower.Modified(n, l.Opening(s)+" "+l.Text(s.Find("mutable_specifier")), nil)
	return l.Aside(n, l.All(s.FindAll("attribute_item"))...)
}

// block lowers braces in any position. Around one expression they only group.
func block(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := labeled(l, s, l.Holding(ir.Block, s, each(l, s.Except("label"), false, (*lower.Lowerer).Apply)))
	if only := n.Kid(0); len(n.Kids) == 1 && !only.Has(ir.Declares) && n.Text == "" {
		return only
	}
	return n
}

func labeled(l *lower.Lowerer, s *syntax.Node, n *ir.Node) *ir.Node {
	n.Text = l.Compact(s.Find("label"))
	return n
}

// bodyOf lowers the body of a function or closure, which may end in its result.
func bodyOf(l *lower.Lowerer, function *syntax.Node, hasResult bool) *ir.Node {
	s := function.Field("body")
	if s == nil {
		return nil
	}
	tail, body := s, l.Node(ir.Block, s)
	if s.Is("block") && s.Find("label") == nil {
		tail, body.Kids = s.Last(), items(l, s).Kids
	} else {
		body.Kids = l.Flat(l.Apply(s))
	}
	// A formatter adds or drops a semicolon after a loop.
	if !hasResult || tail == nil || strings.HasSuffix(l.Code[:tail.End], ";") ||
		tail.Unwrapped("expression_statement").Is("while_expression", "loop_expression") {
		return body
	}
	return l.EndingInResult(body)
}

// scoped puts a Block around a statement whose condition declares variables.
func scoped(statement lower.Rule) lower.Rule {
	return func(l *lower.Lowerer, s *syntax.Node) *ir.Node {
		if s.Field("condition").Is("let_condition", "let_chain") {
			return l.Node(ir.Block, s, statement(l, s))
		}
		return statement(l, s)
	}
}

func letCondition(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Declaration(s, target(l, l.Field(s, "pattern")), l.Field(s, "value"))
}

func letChain(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := l.Lower(s.Kid(0))
	for _, condition := range s.From(1) {
		n = l.Named(ir.Operator, s, "&&", n, l.Lower(condition))
	}
	return n
}

func forExpression(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := l.Node(ir.Loop, s, target(l, l.Field(s, "pattern")), l.Field(s, "value"), l.Body(s, s.Field("body")))
	return labeled(l, s, lower.With(n, ir.Declares))
}

func loop(l *lower.Lowerer, s *syntax.Node) *ir.Node { return labeled(l, s, lower.While(l, s)) }

func jump(kind ir.Kind) lower.Rule {
	return func(l *lower.Lowerer, s *syntax.Node) *ir.Node {
		return labeled(l, s, l.List(kind, s, s.Except("label")))
	}
}
