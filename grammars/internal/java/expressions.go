package java

import (
	"strings"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

var escapes = lower.Escapes{Letters: "bfnrstu", KeepsUnknown: true}

func text(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	written := l.Text(s)
	if strings.HasPrefix(written, `"""`) {
		return l.Named(ir.String, s, escapes.Decode(textBlock(syntax.Inside(written, 3, 3))))
	}
	return l.Named(ir.String, s, escapes.Decode(syntax.Inside(written, 1, 1)))
}

// textBlock strips the first line end, the shared indentation and trailing
// blanks. The line of the closing quotes counts for the indentation even if blank.
func textBlock(text string) string {
	_, text, _ = strings.Cut(lower.UnixLines(text), "\n")
	lines := strings.Split(text, "\n")
	lower.Outdented(lines, min(lower.CommonIndent(lines), len(lines[len(lines)-1])))
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\f")
	}
	return strings.Join(lines, "\n")
}

// binary joins the literals of a concatenation, which formatters split anew.
func binary(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := lower.Binary(l, s)
	isLiteral := func(n *ir.Node) bool { return n.Is(ir.String) && n.Mark == "" }
	left, right := n.Kid(0), n.Kid(1)
	last := left
	if left.Is(ir.Operator) && left.Text == "+" {
		last = left.Kid(1)
	}
	if n.Text != "+" || !isLiteral(last) || !isLiteral(right) {
		return n
	}
	last.Text, last.End = last.Text+right.Text, right.End
	left.Start, left.End = s.Start, s.End
	return left
}

func newArray(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if value := s.Field("value"); value != nil {
		return l.Aside(l.List(ir.List, s, value.Kids()), l.All(s.Except(value.Kind()))...)
	}
	return lower.Other(l, s)
}

// object lowers what stands in front of a member's name: "a", or "A.super".
func object(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if super := s.Field(""); super.Is("super") {
		return l.Aside(l.Lower(super), l.Field(s, "object"))
	}
	return l.Field(s, "object")
}

func fieldAccess(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if s.Field("field").Is("this") {
		return l.Aside(l.Node(ir.This, s), object(l, s))
	}
	return l.Named(ir.Member, s, l.Text(s.Field("field")), object(l, s))
}

func classLiteral(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Member(s, l.Lower(s.Kid(0)), ".", "class")
}

func methodReference(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	name := "new"
	if l.Closing(s) == "" {
		name = l.Text(s.Last())
	}
	return l.Aside(l.Member(s, l.Lower(s.Kid(0)), "::", name), l.Lower(s.Find("type_arguments")))
}

func call(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	callee := l.Field(s, "name")
	if receiver := object(l, s); receiver != nil && callee != nil {
		callee.Kind, callee.Kids, callee.Start = ir.Member, l.Flat(receiver), s.Start
	}
	return l.Call(s, callee, s.Field("arguments").Kids(), s.Field("type_arguments"))
}

// constructorCall evaluates the outer instance of "outer.super()" first.
func constructorCall(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := l.Call(s, l.Field(s, "constructor"), s.Field("arguments").Kids(), s.Field("type_arguments"))
	return l.Sequence(s, l.Field(s, "object"), n)
}

// construction evaluates the outer instance of "outer.new Inner()" first.
func construction(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := instance(l, s, l.Field(s, "type"), s.Find("class_body"))
	l.Aside(l.Aside(n, annotationsIn(l, s)...), l.Field(s, "type_arguments"))
	if l.Opening(s) == "" {
		return l.Sequence(s, l.Lower(s.Kid(0)), n)
	}
	return n
}

// instance makes the construction of a type, or of a nameless subclass of it if there is a body.
func instance(l *lower.Lowerer, s *syntax.Node, class *ir.Node, body *syntax.Node) *ir.Node {
	n := l.Call(s, class, s.Field("arguments").Kids(), nil)
	if body != nil {
		n = l.Node(ir.Call, s, l.Node(ir.Class, s, l.Node(ir.List, s, n), l.List(ir.Block, body, body.Kids())))
	}
	return lower.With(n, ir.New)
}

func cast(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n, types := l.Named(ir.Wrap, s, "cast", l.Field(s, "value")), l.All(s.Fields("type"))
	if len(types) > 0 {
		l.SetKid(l.Aside(n, types[1:]...), 1, types[0])
	}
	return n
}

// instanceOf has an Assign on its right where the test names a variable.
func instanceOf(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	left, tested := s.Field("left"), l.Field(s, "right", "pattern")
	if name := s.Field("name"); name != nil {
		tested = l.Declaration(name, l.Lower(name), nil, tested)
	}
	n := l.Named(ir.Operator, s, "instanceof", l.Lower(left), tested)
	return lower.Modified(n, strings.TrimPrefix(l.After(s, left), "instanceof"), nil)
}

func scopedType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Aside(l.Named(ir.Member, s, l.Text(s.Last()), l.Lower(s.Kid(0))), annotationsIn(l, s)...)
}

func genericType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Headed(ir.Index, s, l.Lower(s.Kid(0)), s.Find("type_arguments").Kids())
}

func arrayType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return withDimensions(l, s, l.Field(s, "element"))
}

// withDimensions wraps a type once for each pair of brackets in the dimensions of s, if it has any.
func withDimensions(l *lower.Lowerer, s *syntax.Node, element *ir.Node) *ir.Node {
	dimensions := s.Field("dimensions")
	if dimensions == nil || element == nil {
		return element
	}
	for i := range len(dimensions.Kids()) + 1 {
		for range strings.Count(l.Gap(dimensions, i), "[") {
			array := l.ArrayOf(dimensions, element)
			array.Start, element = element.Start, array
		}
	}
	return l.Aside(element, l.All(dimensions.Kids())...)
}

func annotatedType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Aside(l.Lower(s.Last()), annotationsIn(l, s)...)
}

func wildcard(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if len(s.Kids()) == 1 && syntax.HasWord(l.Opening(s), "extends") {
		return l.Named(ir.Wrap, s, "extends", l.Lower(s.Kid(0)))
	}
	return lower.Other(l, s)
}

func catchType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := l.Lower(s.Kid(0))
	for _, alternative := range s.From(1) {
		n = l.Named(ir.Operator, s, "|", n, l.Lower(alternative))
	}
	return n
}
