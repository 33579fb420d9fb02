package schema

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// signature returns the input that an SDK makes of a function's parameters.
func (s *reader) signature(fn *ir.Node) node {
	n := object()
	for _, param := range fn.KidsOf(ir.ParamsAt) {
		if isReceiver(param) || param.Has(ir.TypeParameter|ir.Rest|ir.Keyword) ||
			types().HiddenParameters[param.Kid(ir.TargetAt).Text] {
			continue
		}
		// Go and Rust take one struct whose fields are the parameters.
		member := s.field(param)
		switch isInput := fn.File.Language.StructInputs && len(param.Decorators()) == 0; {
		case member.hidden:
		case !isInput:
			n.put(cmp.Or(member.name, param.Kid(ir.TargetAt).Text), member)
		case member.Properties != nil:
			n.extend(member)
		case member.isUnknown() || member.kind() == "object":
			n.doubt("properties")
		}
	}
	return n
}

// method returns the input of a class's method. Where a base fixes the parameters, an object among them is no
// argument: the application supplies it or, if the class gives it a type of its own, it holds the arguments.
func (s *reader) method(fn *ir.Node, class *eval.Value) node {
	n, own := s.signature(fn), eval.Parameters(fn)
	if fn.File.Language.StructInputs {
		return n
	}
	var holders []node
	for i, fixed := range s.inherited(fn, class) {
		name, written := own[i].Kid(ir.TargetAt).Text, eval.TypeName(own[i].Kid(ir.TypeAt))
		member, listed := n.member(name)
		if !listed || written == "" || !member.isUnknown() && member.kind() != "object" {
			continue
		}
		n.remove(name)
		n.doubt("properties")
		if member.Properties != nil && written != eval.TypeName(fixed.Kid(ir.TypeAt)) {
			holders = append(holders, member)
		}
	}
	if len(holders) == 1 {
		n.extend(holders[0])
	}
	return n
}

// inherited returns a method's parameters as the farthest base declares them under the same names, or nil.
func (s *reader) inherited(fn *ir.Node, class *eval.Value) []*ir.Node {
	isNamesake := func(a, b *ir.Node) bool { return a.Kid(ir.TargetAt).Text == b.Kid(ir.TargetAt).Text }
	for _, base := range slices.Backward(s.eval.Ancestry(class)) {
		for _, member := range s.eval.Members(base) {
			if member != fn && member.Is(ir.Function) && member.Text == fn.Text &&
				slices.EqualFunc(eval.Parameters(member), eval.Parameters(fn), isNamesake) {
				return eval.Parameters(member)
			}
		}
	}
	return nil
}

// request returns the input that a bridge makes of a route's parameters.
// One model alone is the whole body, so its fields stand beside the others.
func (s *reader) request(route *ir.Node) node {
	n := s.signature(route)
	var body []*ir.Node
	for _, param := range route.KidsOf(ir.ParamsAt) {
		if types().Transport[eval.TypeName(param.Kid(ir.TypeAt))] {
			n.remove(param.Kid(ir.TargetAt).Text)
		}
		member, _ := n.member(param.Kid(ir.TargetAt).Text)
		if member.Properties != nil || param.Any(func(n *ir.Node) bool { return n.Text == "Body" }) {
			body = append(body, param)
		}
	}
	isEmbedded := func(n *ir.Node) bool { return n.Is(ir.Pair) && n.Kid(0).Text == "embed" && n.Kid(1).Text == "true" }
	if len(body) != 1 || body[0].Any(isEmbedded) {
		return n
	}
	name := body[0].Kid(ir.TargetAt).Text
	if model, _ := n.member(name); model.Properties != nil {
		n.remove(name)
		n.extend(model)
	}
	return n
}

// isReceiver is false for the first parameter of a Python function that only uses a class as its namespace.
func isReceiver(param *ir.Node) bool {
	name := param.Kid(ir.TargetAt).Text
	return param.Has(ir.Receiver) && (!param.File.Language.Introspective || name == "self" || name == "cls")
}

// class returns the schema of an enum, or of an object with a class's fields.
func (s *reader) class(class *eval.Value) node {
	if class.Kind != eval.Class || slices.Contains(s.classes, class.Node) {
		n := object()
		n.doubt("properties")
		return n
	}
	s.classes = append(s.classes, class.Node)
	defer func() { s.classes = s.classes[:len(s.classes)-1] }()
	var marked node
	s.marks(&marked, class.Node)
	if eval.IsEnum(class.Node) {
		return s.enum(class, marked.casing)
	}
	n := object()
	for _, ancestor := range slices.Backward(s.eval.Ancestry(class)) {
		for _, declaration := range s.fields(ancestor) {
			member := s.field(declaration)
			member.optional = member.optional || marked.optional || isPartial(ancestor.Node)
			if member.flatten {
				n.extend(member)
			} else if !member.hidden {
				n.put(cmp.Or(member.name, recased(declaration.Kid(ir.TargetAt).Text, marked.casing)), member)
			}
		}
	}
	return n
}

// isPartial reports whether a class is a TypedDict with total=False.
func isPartial(class *ir.Node) bool {
	return slices.ContainsFunc(class.KidsOf(ir.BasesAt), func(base *ir.Node) bool {
		return base.Kind == ir.Pair && base.Kid(0).Text == "total" && base.Kid(1).Text == "false"
	})
}

// fields lists the declarations of the fields that a class adds to its input.
func (s *reader) fields(class *eval.Value) (fields []*ir.Node) {
	language := class.Node.File.Language
	for _, member := range s.eval.Members(class) {
		declarations := []*ir.Node{member}
		if member.Has(ir.Constructor) {
			declarations = member.KidsOf(ir.ParamsAt)
		}
		for _, field := range declarations {
			if field.Kind != ir.Assign && !field.Has(ir.Field) || field.Kid(ir.TypeAt) == nil || field.Has(ir.Static) {
				continue
			}
			name := field.Kid(ir.TargetAt).Text
			isPrivate := name == "" || language.Introspective && name[0] == '_' ||
				language.Structural && unicode.IsLower(rune(name[0]))
			if !isPrivate {
				fields = append(fields, field)
			}
		}
	}
	return fields
}

func (s *reader) enum(class *eval.Value, casing string) node {
	var n node
	var values []*eval.Value
	for _, entry := range s.eval.Entries(class) {
		if entry.Rest {
			return unknown()
		}
		var marked node
		s.marks(&marked, entry.Node)
		switch language := class.Node.File.Language; {
		case language.Introspective || language.TypesErased:
			values = append(values, s.eval.Force(entry))
		case entry.Node.Kid(ir.TypeAt).Is(ir.Class):
			// A variant with fields is an object, in one of several layouts.
			return unknown()
		default:
			values = append(values, literal(cmp.Or(marked.name, recased(entry.Key.Text, casing))))
		}
	}
	s.enumerate(&n, values)
	n.enforceAsType()
	return n
}

// recased applies one of serde's rules for names, each of which is spelled in its own style.
func recased(name, casing string) string {
	words := knowledge.Split(name)
	switch casing {
	case "lowercase":
		return strings.ToLower(name)
	case "UPPERCASE":
		return strings.ToUpper(name)
	case "snake_case", "kebab-case":
		return strings.Join(words, casing[5:6])
	case "SCREAMING_SNAKE_CASE", "SCREAMING-KEBAB-CASE":
		return strings.ToUpper(strings.Join(words, casing[9:10]))
	case "camelCase", "PascalCase":
		for i, word := range words {
			if i > 0 || casing == "PascalCase" {
				words[i] = strings.ToUpper(word[:1]) + word[1:]
			}
		}
		return strings.Join(words, "")
	}
	return name
}

// field reads a parameter of a function or a field of a class.
func (s *reader) field(declaration *ir.Node) node {
	f, language := s.eval.FrameAt(declaration, nil), declaration.File.Language
	n := s.typed(declaration.Kid(ir.TypeAt), f)
	// A property of C# may be left out unless it says otherwise.
	isProperty := language.Initialisers && declaration.Kind == ir.Assign && !declaration.HasMark("required")
	n.optional = n.optional || isProperty || declaration.Has(ir.Optional)
	if fallback := declaration.Kid(ir.ValueAt); fallback != nil {
		v := s.eval.Eval(fallback, f)
		if language.Introspective && v.Kind == eval.External && v.Step == eval.StepCall && s.describesField(v) {
			s.annotate(&n, v)
		} else {
			s.setDefault(&n, "default", v)
		}
	}
	s.marks(&n, declaration)
	return n
}

func (s *reader) describesField(call *eval.Value) bool {
	_, known := s.libraryOf(call.Root()).operation(call.Name())
	return known
}

// marks applies the annotations, attributes and tags of a declaration.
func (s *reader) marks(n *node, declaration *ir.Node) {
	for _, decorator := range declaration.Decorators() {
		mark, args := decorator.Kid(0), usage.NoArguments
		if mark.Kind == ir.String {
			s.tags(n, reflect.StructTag(mark.Text))
			continue
		}
		if mark.Kind == ir.Call {
			mark, args = mark.Kid(0), s.eval.Arguments(mark, s.eval.FrameAt(mark, nil))
		}
		n.hidden = n.hidden || types().Hidden[mark.Text]
		s.perform(n, types().Marks[mark.Text], args)
		for _, word := range args.Positional {
			if word.Node.Is(ir.Name) {
				s.perform(n, types().Marks[mark.Text+"."+word.Node.Text], usage.NoArguments)
			}
		}
	}
}

// tags applies the tags of a Go field. Its "jsonschema" is a description, or a list of settings.
func (s *reader) tags(n *node, tags reflect.StructTag) {
	name, options, _ := strings.Cut(tags.Get("json"), ",")
	n.name, n.hidden, n.optional = name, name == "-", strings.Contains(options, "omit")
	n.Description = cmp.Or(tags.Get("jsonschema_description"), tags.Get("description"))
	settings := strings.Split(tags.Get("jsonschema"), ",")
	if key, _, ok := strings.Cut(settings[0], "="); key != "required" && (!ok || strings.Contains(key, " ")) {
		n.Description = cmp.Or(n.Description, tags.Get("jsonschema"))
		return
	}
	for _, setting := range settings {
		switch key, value, _ := strings.Cut(setting, "="); key {
		case "required":
			n.optional = false
		case "enum":
			if n.kind() == "string" {
				n.Enum = append(slices.Clip(n.Enum), encode(value))
			} else {
				n.doubt(key)
			}
		case "description", "pattern", "minimum", "maximum":
			s.effect(n, key, literal(value))
		}
	}
}
