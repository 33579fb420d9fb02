package golang

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

func importSpec(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	quoted := s.Field("path")
	module := l.Named(ir.Import, quoted, syntax.Inside(l.Text(quoted), 1, 1))
	switch alias := s.Field("name"); {
	case alias == nil:
		return l.Importing(s, l.Named(ir.Name, s, packageName(module.Text)), module)
	case alias.Is("dot"):
		return l.Node(ir.Spread, s, module)
	case alias.Is("blank_identifier"):
		return module
	default:
		return l.Importing(s, l.Leaf(ir.Name, alias), module)
	}
}

// packageName returns the name that a package has by convention.
func packageName(importPath string) string {
	if at := strings.LastIndexAny(importPath, "./"); at > 0 {
		digits, found := strings.CutPrefix(importPath[at+1:], "v")
		if found && digits != "" && strings.Trim(digits, "0123456789") == "" {
			importPath = importPath[:at]
		}
	}
	name := strings.TrimPrefix(strings.Replace(path.Base(importPath), "-golang", "_golang", 1), "go-")
	name, _, _ = strings.Cut(name, "-")
	return name
}

func variableGroup(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	isGroup := strings.Contains(l.Opening(s), "(")
	return l.Holding(lower.Splice, s, l.Each(s.Kids(), func(l *lower.Lowerer, spec *syntax.Node) *ir.Node {
		switch {
		case !spec.Is("var_spec"):
			return l.Apply(spec)
		case isGroup:
			return embedding(l, spec, variables(l, spec))
		}
		return embedding(l, s, variables(l, spec))
	}))
}

// embedding decorates a variable with the go:embed comments in front of s, which give it its value.
func embedding(l *lower.Lowerer, s *syntax.Node, variables []*ir.Node) *ir.Node {
	var decorators []*ir.Node
	for line := range strings.Lines(l.CommentsBefore(s)) {
		if patterns, found := strings.CutPrefix(strings.TrimSpace(line), "//go:embed "); found {
			embed := l.Node(ir.Call, s, l.Named(ir.Name, s, "go:embed"), l.Named(ir.String, s, strings.TrimSpace(patterns)))
			decorators = append(decorators, l.Node(ir.Decorator, s, embed))
		}
	}
	n := l.Holding(lower.Splice, s, variables)
	l.Decorated(n.Kid(0), decorators)
	return n
}

// variables lowers "a, b T = x, y".
func variables(l *lower.Lowerer, s *syntax.Node) (declared []*ir.Node) {
	names, typ, values := s.Fields("name"), l.Field(s, "type"), s.Field("value")
	if values != nil && len(values.Kids()) != len(names) {
		return l.Flat(l.Declaration(s, l.List(ir.List, s, names), l.Lower(values), typ))
	}
	for i, name := range names {
		declared = append(declared, l.Declaration(s, l.Lower(name), l.Lower(values.Kid(i)), l.Shared(typ, i)))
	}
	return declared
}

// constants gives a constant without a value the expression and type of the
// one before it. Its place in the block is the value of iota, so it is marked.
func constants(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	var all, previous []*ir.Node
	for place, spec := range s.Kids() {
		current := variables(l, spec)
		for i, n := range current {
			if n.Kid(ir.ValueAt) == nil && i < len(previous) {
				l.SetKid(n, ir.TypeAt, l.Repeated(previous[i].Kid(ir.TypeAt)))
				l.SetKid(n, ir.ValueAt, l.Repeated(previous[i].Kid(ir.ValueAt)))
			}
			if lower.Marked(n, "const"); n.Kid(ir.ValueAt).Any(mayCount) {
				lower.Marked(n, "iota:"+strconv.Itoa(place))
			}
		}
		all, previous = append(all, current...), current
	}
	return l.Holding(lower.Splice, s, all)
}

// mayCount is true for iota, and for what is too large to repeat and so may hide it.
func mayCount(n *ir.Node) bool { return lower.IsName(n, "iota") || n.Kind == ir.Other }

func namedType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	name, n := s.Field("name"), l.Field(s, "type")
	if n.Is(ir.Class) {
		lower.With(n, ir.Declares).Text, n.Start = l.Text(name), s.Start
	} else {
		n = l.Declaration(s, l.Lower(name), nil, n)
	}
	if strings.Contains(l.Before(s, s.Field("type")), "=") {
		lower.Marked(n, "alias")
	}
	return l.Aside(n, l.All(s.Field("type_parameters").Kids())...)
}

func structType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	var bases, fields []*ir.Node
	for _, field := range s.Find("field_declaration_list").Kids() {
		names, typ := field.Fields("name"), l.Field(field, "type")
		var tags *ir.Node
		if tag := field.Field("tag"); tag != nil {
			tags = l.Node(ir.List, tag, l.Node(ir.Decorator, tag, l.Lower(tag)))
		}
		if len(names) == 0 && typ != nil {
			bases = append(bases, l.Aside(lower.Modified(typ, l.Opening(field), nil), tags))
		}
		for i, name := range names {
			fields = append(fields, l.Declaration(field, l.Lower(name), nil, l.Shared(typ, i), l.Shared(tags, i)))
		}
	}
	return l.Node(ir.Class, s, l.Holding(ir.List, s, bases), l.Holding(ir.Block, s, fields))
}

func interfaceType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	bases := l.Holding(ir.List, s, l.Each(s.Except("method_elem"), (*lower.Lowerer).Lower))
	return lower.With(l.Node(ir.Class, s, bases, l.List(ir.Block, s, s.FindAll("method_elem"))), ir.Abstract)
}

// function lowers whatever has a signature.
func function(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	written, receivers := s.Field("parameters"), l.All(s.Field("receiver").Kids())
	for _, receiver := range receivers {
		lower.With(receiver, ir.Receiver)
	}
	all := slices.Concat(receivers, l.All(written.Kids()), l.All(s.Field("type_parameters").Kids()))
	body := l.Field(s, "body")
	result := results(l, s.Field("result"), body)
	n := l.Named(ir.Function, s, l.Text(s.Field("name")), l.Holding(ir.List, written, all), body, nil, result)
	if s.Is("function_type") {
		n.Kind, n.Mark = ir.Other, s.Kind()
	}
	return lower.With(n, lower.FlagIf(s.Is("function_declaration"), ir.Declares))
}

// results returns the result type. Named results become variables of the body, and a bare return returns them.
func results(l *lower.Lowerer, s *syntax.Node, body *ir.Node) *ir.Node {
	if !s.Is("parameter_list") {
		return l.Lower(s)
	}
	var types, names, declared []*ir.Node
	for _, result := range l.All(s.Kids()) {
		name, typ := result.Kid(ir.TargetAt), result.Kid(ir.TypeAt)
		if typ == nil {
			continue
		}
		types, names = append(types, typ), append(names, name)
		if name.Text != "_" && body != nil {
			declared = append(declared, lower.With(l.At(result, ir.Assign, "=", name, nil, l.Repeated(typ)), ir.Declares))
		}
	}
	if len(declared) > 0 {
		returned := tuple(l, s, names)
		body.Walk(func(n *ir.Node) bool {
			if n.Kind == ir.Return && len(n.Kids) == 0 {
				n.Kids = l.Flat(l.Repeated(returned))
			}
			return n.Kind != ir.Function
		})
		body.Kids = append(declared, body.Kids...)
	}
	return tuple(l, s, types)
}

func parameters(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	flags := lower.FlagIf(s.Is("variadic_parameter_declaration"), ir.Rest) |
		lower.FlagIf(s.Is("type_parameter_declaration"), ir.TypeParameter)
	names, typ := l.All(s.Fields("name")), l.Field(s, "type")
	if len(names) == 0 {
		names = l.Flat(l.Named(ir.Name, s, "_"))
	}
	for i, name := range names {
		names[i] = lower.With(l.Node(ir.Param, s, name, nil, l.Shared(typ, i)), flags)
	}
	return l.Holding(lower.Splice, s, names)
}

func arrayType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := l.Aside(l.ArrayOf(s, l.Field(s, "element")), l.Field(s, "length"))
	if s.Is("implicit_length_array_type") {
		lower.Marked(n, "...")
	}
	return n
}

func mapType(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	return l.Node(ir.Index, s, l.Named(ir.Name, s, "map"), l.Field(s, "key"), l.Field(s, "value"))
}
