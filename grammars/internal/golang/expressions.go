package golang

import (
	"strconv"
	"strings"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

func text(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	written := l.Text(s)
	if s.Is("raw_string_literal") {
		return l.Named(ir.String, s, strings.ReplaceAll(syntax.Inside(written, 1, 1), "\r", ""))
	}
	value, err := strconv.Unquote(written)
	if err != nil || strings.ToValidUTF8(value, "") != value {
		return lower.Marked(l.Named(ir.String, s, syntax.Inside(written, 1, 1)), "undecoded")
	}
	if s.Is("rune_literal") {
		return lower.Marked(l.Named(ir.String, s, value), "character")
	}
	return l.Named(ir.String, s, value)
}

func expressions(l *lower.Lowerer, s *syntax.Node) *ir.Node { return tuple(l, s, l.All(s.Kids())) }

// tuple makes a List of "a, b". A single element is itself, and none is nil.
func tuple(l *lower.Lowerer, s *syntax.Node, elements []*ir.Node) *ir.Node {
	switch len(elements) {
	case 0:
		return nil
	case 1:
		return elements[0]
	}
	return l.Holding(ir.List, s, elements)
}

func slice(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	operand, end, capacity := s.Field("operand"), l.Field(s, "end"), l.Field(s, "capacity")
	// gofmt -s drops the "len(x)" from "x[i:len(x)]".
	if capacity == nil && end.Is(ir.Call) && lower.IsName(end.Kid(0), "len") && lower.IsName(end.Kid(1), l.Text(operand)) {
		end = nil
	}
	return l.Node(ir.Slice, s, l.Lower(operand), l.Field(s, "start"), end, capacity)
}

func unary(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := lower.Unary(l, s)
	if n.Text == "&" || n.Text == "*" {
		n.Kind = ir.Wrap
	}
	return n
}

func call(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	callee, arguments := l.Field(s, "function"), s.Field("arguments").Kids()
	if lower.IsName(callee, "panic") {
		return l.List(ir.Throw, s, arguments)
	}
	return l.Call(s, callee, arguments, s.Field("type_arguments"))
}

// conversion lowers T(x). The grammar reads the call f[T](x) as one too.
func conversion(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	if callee := s.Field("type"); callee.Is("generic_type") {
		return l.Call(s, l.Field(callee, "type"), s.Fields("operand"), callee.Field("type_arguments"))
	}
	return l.Named(ir.Wrap, s, "convert", l.Field(s, "operand"), l.Field(s, "type"))
}

// settleIndexedCalls turns f[k](x) into a call of f[k] where k is a value. The syntax is that of a type argument.
func settleIndexedCalls(file *ir.File) {
	file.Root.Walk(func(n *ir.Node) bool {
		if n.Kind != ir.Call {
			return true
		}
		last := len(n.Kids) - 1
		if index := n.Kids[last]; index.Is(ir.TypeArguments) && len(index.Kids) == 1 && isValue(index.Kid(0)) {
			index.Kind, index.Kids, index.Start = ir.Index, []*ir.Node{n.Kids[0], index.Kids[0]}, n.Start
			n.Kids[0].Parent = index
			n.Kids[0], n.Kids = index, n.Kids[:last]
		}
		return true
	})
}

func isValue(n *ir.Node) bool {
	for n.Is(ir.Member) || n.Is(ir.Index) || n.Is(ir.Wrap) {
		n = n.Kid(0)
	}
	if !n.Is(ir.Name) || n.Var == nil || len(n.Var.Defs) == 0 {
		return false
	}
	binding := ir.Binding(n.Var.Defs[0])
	if binding.Is(ir.Assign) && binding.Kid(ir.ValueAt) == nil {
		// A named type is declared like a variable without a value.
		return len(n.Var.Defs) > 1
	}
	return binding != nil && !binding.Has(ir.Imported|ir.TypeParameter)
}

func composite(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return literal(l, s, s.Field("body"), l.Field(s, "type"))
}

// literal lowers the braces of a composite literal of the type.
func literal(l *lower.Lowerer, s, braces *syntax.Node, typ *ir.Node) *ir.Node {
	kind := ir.Call
	var keyType, valueType *ir.Node
	if typ.Is(ir.Index) && lower.IsName(typ.Kid(0), "map") {
		kind, keyType, valueType = ir.Map, typ.Kid(1), typ.Kid(2)
	} else if typ.Is(ir.Index) && lower.IsName(typ.Kid(0), "Array") {
		kind, valueType = ir.List, typ.Kid(1)
	}
	elements := l.Each(braces.Kids(), func(l *lower.Lowerer, written *syntax.Node) *ir.Node {
		if !written.Is("keyed_element") {
			return element(l, written, valueType)
		}
		key := element(l, written.Kid(0), keyType)
		if kind == ir.Call && key.Is(ir.Name) {
			key.Kind = ir.String
		}
		return l.Node(ir.Pair, written, key, element(l, written.Kid(1), valueType))
	})
	if kind == ir.Call {
		return lower.With(l.Holding(ir.Call, s, append([]*ir.Node{typ}, elements...)), ir.New)
	}
	return l.Aside(l.Holding(kind, s, elements), typ)
}

// element lowers a key or a value, which may leave out its type.
func element(l *lower.Lowerer, s *syntax.Node, typ *ir.Node) *ir.Node {
	switch value := s.Kid(0); {
	case !value.Is("literal_value"):
		return l.Lower(value)
	case typ == nil:
		return literal(l, value, value, l.Node(ir.Name, value))
	case typ.Is(ir.Class):
		return row(l, value, typ.KidsOf(ir.BodyAt))
	case typ.Is(ir.Wrap):
		return l.Named(ir.Wrap, value, "&", literal(l, value, value, l.Repeated(typ.Kid(0))))
	default:
		return literal(l, value, value, l.Repeated(typ))
	}
}

// row lowers an element of a table of anonymous structs, with its fields named.
func row(l *lower.Lowerer, s *syntax.Node, fields []*ir.Node) *ir.Node {
	n := literal(l, s, s, l.Node(ir.Name, s))
	for i, value := range n.Kids[1:] {
		if len(fields) == len(n.Kids)-1 && !value.Is(ir.Pair) {
			name := l.At(value, ir.String, lower.SimpleName(fields[i].Kid(ir.TargetAt)))
			n.Kids[i+1] = l.At(value, ir.Pair, "", name, value)
		}
	}
	return n
}
