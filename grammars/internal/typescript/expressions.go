package typescript

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

var (
	escapes = lower.Escapes{Letters: "bfnrtvxu"}
	// A tag can read the raw text, in which "\d" is not "d".
	taggedEscapes = lower.Escapes{Letters: "bfnrtvxu", KeepsUnknown: true}
)

// identifier also gives back the import("m") that a repair spelled as one word.
func identifier(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	text := l.Text(s)
	if !strings.HasSuffix(text, ")") {
		return l.Named(ir.Name, s, text)
	}
	quoted := strings.Trim(strings.TrimPrefix(text, "import"), "(), \t\r\n")
	return lower.Marked(l.Named(ir.Import, s, escapes.Decode(syntax.Inside(quoted, 1, 1))), "import")
}

func spelledName(l *lower.Lowerer, s *syntax.Node) *ir.Node { return l.Qualified(s, l.Compact(s)) }

func number(l *lower.Lowerer, s *syntax.Node) *ir.Node { return l.Named(ir.Number, s, nameOf(l, s)) }

// nameOf returns the name that an identifier, string or number spells.
func nameOf(l *lower.Lowerer, s *syntax.Node) string {
	switch s.Kind() {
	case "string":
		return escapes.Decode(syntax.Inside(l.Text(s), 1, 1))
	case "number":
		return strings.TrimSuffix(lower.CanonicalNumber(l.Text(s)), ".0")
	}
	return l.Text(s)
}

// key lowers a string or the name of a property to a String, and a computed name to its expression.
func key(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if s.Is("computed_property_name") {
		return l.Lower(s.Kid(0))
	}
	return l.Named(ir.String, s, nameOf(l, s))
}

func template(escapes lower.Escapes) lower.Rule {
	return func(l *lower.Lowerer, s *syntax.Node) *ir.Node {
		var parts []*ir.Node
		at := s.Start + 1
		for _, hole := range s.FindAll("template_substitution", "template_type") {
			parts = append(parts, l.TextPart(min(at, hole.Start), hole.Start, escapes.Decode), l.Lower(hole.Kid(0)))
			at = hole.End
		}
		return l.Template(s, append(parts, l.TextPart(min(at, s.End), s.End-1, escapes.Decode)))
	}
}

func regularExpression(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	text := strings.TrimPrefix(l.Text(s), "/")
	end := strings.LastIndexByte(text, '/')
	if end < 0 {
		return l.Named(ir.Regexp, s, text)
	}
	flags := []rune(text[end+1:])
	slices.Sort(flags)
	return l.Named(ir.Regexp, s, text[:end], l.Named(ir.String, s, string(flags)))
}

// array keeps the places of the elements: a hole is a Null.
func array(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	elements := make([]*ir.Node, 0, 8)
	for i := range len(s.Kids()) + 1 {
		for range strings.Count(l.Gap(s, i), ",") - min(i, 1) {
			elements = append(elements, lower.Marked(l.Node(ir.Null, s), "hole"))
		}
		elements = append(elements, l.Lower(s.Kid(i)))
	}
	return l.Holding(ir.List, s, l.Flat(elements...))
}

func object(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Holding(ir.Map, s, l.Each(s.Kids(), func(l *lower.Lowerer, entry *syntax.Node) *ir.Node {
		if entry.Is("method_definition") {
			return methodPair(l, entry)
		}
		return l.Apply(entry)
	}))
}

func pair(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Node(ir.Pair, s, key(l, s.Field("key")), l.Field(s, "value"))
}

func shorthand(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Node(ir.Pair, s, l.Leaf(ir.String, s), l.Leaf(ir.Name, s))
}

func shorthandWithDefault(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	name := s.Field("left")
	if !name.Is("shorthand_property_identifier_pattern") {
		return lower.Assignment(l, s)
	}
	value := l.Named(ir.Assign, s, "=", l.Leaf(ir.Name, name), l.Field(s, "right"))
	return l.Node(ir.Pair, s, l.Leaf(ir.String, name), value)
}

func subscript(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return lower.Marked(l.Node(ir.Index, s, l.Field(s, "object"), l.Field(s, "index")), optionalChain(l, s, "object"))
}

// optionalChain returns "?." if that follows a field of s. It is a node in some places and a bare token in others.
func optionalChain(l *lower.Lowerer, s *syntax.Node, field string) string {
	if s.Find("optional_chain") != nil || strings.HasPrefix(l.After(s, s.Field(field)), "?.") {
		return "?."
	}
	return ""
}

func call(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	callee, arguments, types := l.Field(s, "function"), s.Field("arguments"), s.Field("type_arguments")
	if arguments.Is("template_string") {
		return lower.Marked(l.Node(ir.Call, s, callee, template(taggedEscapes)(l, arguments), l.Lower(types)), "tagged")
	}
	n := lower.Marked(l.Call(s, callee, arguments.Kids(), types), optionalChain(l, s, "function"))
	if callee.Is(ir.Call) && callee.Kid(0).Text == "createRequire" && n.Kid(1).Is(ir.String) {
		return lower.Marked(l.Named(ir.Import, s, n.Kid(1).Text, callee), "require")
	}
	if n.Kid(1).Is(ir.String) && (lower.IsName(callee, "import") || lower.IsName(callee, "require") && len(n.Kids) == 2) {
		return lower.Marked(l.Named(ir.Import, s, n.Kid(1).Text, n.Kids[2:]...), callee.Text)
	}
	return n
}

func construction(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return lower.With(l.Call(s, l.Field(s, "constructor"), s.Field("arguments").Kids(), s.Field("type_arguments")), ir.New)
}

func yield(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Yield(s, strings.Contains(l.Opening(s), "*"))
}

func binary(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := lower.Binary(l, s)
	switch n.Text {
	case "===", "!==":
		n.Mark, n.Text = n.Text, n.Text[:2]
	case "&&", "||", "??":
		return l.Associative(n)
	}
	return n
}

func unary(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if l.Opening(s) == "delete" {
		return l.List(ir.Delete, s, s.Fields("argument"))
	}
	return lower.Unary(l, s)
}

func sequence(l *lower.Lowerer, s *syntax.Node) *ir.Node { return l.Sequence(s, l.All(s.Kids())...) }

func assignment(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	target, value := l.Field(s, "left"), l.Field(s, "right")
	if l.Opening(s) == "using" {
		return lower.Marked(l.Declaration(s, target, value), "using")
	}
	if name, exports := commonJSExport(target); exports {
		return l.Named(ir.Export, s, name, value)
	}
	return l.Named(ir.Assign, s, "=", target, value)
}
