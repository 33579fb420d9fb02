package schema

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// typed returns the schema of a written type.
func (s *reader) typed(written *ir.Node, f *eval.Frame) node {
	if written == nil {
		return node{}
	}
	if !s.enter(nil, nil) {
		return unknown()
	}
	defer s.leave()
	switch written.Kind {
	case ir.Null:
		return ofType("null")
	case ir.Wrap:
		n := s.typed(written.Kid(0), f)
		if written.Text == "?" || written.Text == "*" && written.Parent.Is(ir.Assign) {
			n.allowNull()
		}
		return n
	case ir.Operator:
		return s.typeUnion(written.Kids, f)
	case ir.List:
		return ofType("array")
	case ir.Class:
		return s.class(s.eval.Eval(written, f))
	case ir.Call:
		return s.read(s.eval.Eval(written, f))
	case ir.String:
		if class := s.eval.Typed(written, f, nil); class.Kind == eval.Instance {
			return s.class(class.Of)
		}
		name, _, _ := strings.Cut(strings.ReplaceAll(written.Text, "[", " "), " ")
		return named(name)
	case ir.Index:
		return s.generic(written, f)
	}
	return s.declared(written, f)
}

// named returns the schema of a library's type.
func named(name string) node {
	for format, names := range types().Formats {
		if names[name] {
			n := ofType("string")
			n.set("format", encode(format))
			return n
		}
	}
	switch kind := string(types().Kinds[name]); {
	case kind == "any":
		return node{}
	case typeName(kind) != "":
		return ofType(kind)
	}
	n := unknown()
	n.hidden = types().Hidden[name]
	return n
}

// declared resolves the name of a type.
func (s *reader) declared(written *ir.Node, f *eval.Frame) node {
	if types().Hidden[written.Text] {
		return named(written.Text)
	}
	if v := s.eval.Eval(written, f); v.Kind == eval.Class {
		return s.class(v)
	}
	for _, alias := range s.eval.Declarations(written, f) {
		if alias.Kind == ir.Name {
			alias = ir.Binding(alias)
		}
		if alias.Is(ir.Assign) && !alias.Has(ir.Imported) {
			meant := alias.Kid(ir.ValueAt)
			if meant == nil {
				meant = alias.Kid(ir.TypeAt)
			}
			return s.typed(meant, s.eval.FrameAt(alias, nil))
		}
	}
	return named(written.Text)
}

func (s *reader) typeUnion(written []*ir.Node, f *eval.Frame) node {
	branches := make([]node, len(written))
	for i, branch := range written {
		branches[i] = s.typed(branch, f)
	}
	return union(branches...)
}

func (s *reader) generic(written *ir.Node, f *eval.Frame) node {
	arguments := written.Kids[1:]
	if len(arguments) == 0 {
		return s.typed(written.Kid(0), f)
	}
	switch kind := types().Kinds[eval.TypeName(written)]; kind {
	case "array":
		return listOf(s.typed(arguments[0], f))
	case "object":
		n := ofType("object")
		n.set("additionalProperties", encode(s.typed(arguments[len(arguments)-1], f).Schema))
		return n
	case "union":
		return s.typeUnion(arguments, f)
	case "literal":
		return s.literals(arguments, f)
	case "annotated":
		n := s.typed(arguments[0], f)
		for _, note := range arguments[1:] {
			s.annotate(&n, s.eval.Eval(note, f))
		}
		return n
	case "same", "omissible", "optional", "static":
		n := s.typed(arguments[0], f)
		if n.hidden = n.hidden || kind == "static"; kind == "optional" {
			n.allowNull()
		}
		n.optional = n.optional || kind == "omissible" || kind == "optional" && !written.File.Language.Introspective
		return n
	}
	return s.typed(written.Kid(0), f)
}

func (s *reader) literals(written []*ir.Node, f *eval.Frame) node {
	var n node
	var values []*eval.Value
	for _, value := range written {
		values = append(values, s.eval.Eval(value, f))
	}
	s.enumerate(&n, values)
	n.enforceAsType()
	if len(n.Enum) == 1 && n.Unknown == nil {
		n.Const, n.Enum = n.Enum[0], nil
	}
	return n
}

// enforceAsType is enforce for a language that tells whole numbers from others.
func (n *node) enforceAsType() {
	n.enforce()
	if slices.Equal(n.Type, inventory.Types{"number"}) && !strings.Contains(string(encode(n.Enum)), ".") {
		n.Type = inventory.Types{"integer"}
	}
}

// annotate applies what Python's Annotated, or a call in the place of a default, says.
func (s *reader) annotate(n *node, note *eval.Value) {
	switch {
	case note.Kind == eval.String:
		n.Description = note.Text
	case note.Kind != eval.External:
	case types().Hidden[note.Name()]:
		n.hidden = true
	case note.Step == eval.StepCall:
		if op, ok := s.libraryOf(note.Root()).operation(note.Name()); ok {
			s.perform(n, op, note.Args)
		}
	}
}
