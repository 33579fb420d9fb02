package grammars

import (
	"slices"
	"strconv"
	"strings"
)

// rsVisibility returns the visibility of an item, and the index of the child after it.
func rsVisibility(l *lowerer, s *syntax) (visibility string, next int) {
	if !s.kid(0).is("visibility_modifier") {
		return "", 0
	}
	return strings.Replace(l.compact(s.kid(0)), "(in", "(", 1), 1
}

// rsVariable lowers a let, a constant, a static or a field.
func rsVariable(l *lowerer, s *syntax) *Node {
	modifiers, first := rsVisibility(l, s)
	var target, value, typ, otherwise *Node
	for i := first; i < len(s.kids()); i++ {
		switch part, before := s.kid(i), l.gap(s, i); {
		case part.is("mutable_specifier"):
			modifiers += " mut"
		case strings.HasPrefix(before, ":"):
			typ = l.lower(part)
		case strings.HasPrefix(before, "="):
			value = l.lower(part)
		case before == "else":
			otherwise = l.node(If, part, l.named(Other, part, "let_else"), l.block(part))
		case s.is("let_declaration") && !part.is("identifier"):
			target = rsTarget(l, l.lower(part))
		default:
			target = l.lower(part)
		}
	}
	n := l.named(Assign, s, "=", target, value, typ).with(Declares).marked(modifiers).marked(l.gap(s, first))
	if otherwise != nil {
		return l.several(s, n, otherwise)
	}
	return n
}

func rsAlias(l *lowerer, s *syntax) *Node {
	visibility, name := rsVisibility(l, s)
	n := l.named(Assign, s, "=", l.lower(s.kid(name))).with(Declares).marked("type " + visibility)
	for i := name + 1; i < len(s.kids()); i++ {
		if l.gap(s, i) == "=" {
			l.setKid(n, TypeAt, l.lower(s.kid(i)))
		} else {
			n.markedBy(l.lower(s.kid(i)))
		}
	}
	return n
}

func rsUndocumented(l *lowerer, s *syntax) *Node { return rsType(l, s, false) }

// rsType lowers a struct, union, enum or trait.
func rsType(l *lowerer, s *syntax, documented bool) *Node {
	visibility, next := rsVisibility(l, s)
	bases, body := l.node(List, s), l.node(Block, s)
	n := l.node(Class, s, bases, body).marked(visibility).marked(l.gap(s, next))
	for _, part := range s.from(next) {
		switch part.kind() {
		case "type_identifier":
			n.Text = rsNameOf(l, part)
		case "trait_bounds":
			bases.Kids = l.all(part.kids())
		case "declaration_list":
			body.Kids = rsMembers(l, part)
		case "field_declaration_list", "ordered_field_declaration_list":
			body.Kids = rsFields(l, part, documented)
		case "enum_variant_list":
			body.Kids = rsEach(l, part.kids(), documented, func(l *lowerer, s *syntax) *Node { return rsVariant(l, s, documented) })
		default:
			n.markedBy(l.lower(part))
		}
	}
	return n.with(Declares | flagIf(s.is("enum_item"), Enum) | flagIf(s.is("trait_item"), Abstract))
}

// rsFields lowers named fields, or those of a tuple struct under their numbers.
func rsFields(l *lowerer, s *syntax, documented bool) []*Node {
	if s.is("field_declaration_list") {
		return rsEach(l, s.kids(), documented, (*lowerer).apply)
	}
	var parts []*syntax
	visibility := map[*syntax]string{}
	for i, part := range s.kids() {
		if part.is("visibility_modifier") {
			visibility[s.kid(i+1)] = l.compact(part)
		} else {
			parts = append(parts, part)
		}
	}
	count := -1
	return rsEach(l, parts, false, func(l *lowerer, typ *syntax) *Node {
		count++
		return l.named(Assign, typ, "=", l.named(Name, typ, strconv.Itoa(count)), nil, l.lower(typ)).with(Declares).marked(visibility[typ])
	})
}

// rsVariant gives a member whose type, if it has fields, is a Class of them.
func rsVariant(l *lowerer, s *syntax, documented bool) *Node {
	var value, typ *Node
	for _, part := range s.from(1) {
		if strings.HasSuffix(part.kind(), "field_declaration_list") {
			typ = l.node(Class, part, l.node(List, part), l.holding(Block, part, rsFields(l, part, documented)))
		} else {
			value = l.lower(part)
		}
	}
	return l.named(Assign, s, "=", l.lower(s.kid(0)), value, typ).with(Declares | Static)
}

func rsMembers(l *lowerer, s *syntax) []*Node {
	members := rsItems(l, s).Kids
	for _, member := range members {
		member.with(flagIf(member.Is(Assign) || member.Is(Function) && !member.Kid(ParamsAt).Kid(0).Has(Receiver), Static))
	}
	return members
}

func rsImpl(l *lowerer, s *syntax) *Node {
	bases, parameters := l.node(List, s), rsTypeParameters(l, s)
	n := l.node(Class, s, bases, l.holding(Block, s, rsMembers(l, s.find("declaration_list"))))
	for i, part := range s.kids() {
		switch n.marked(l.gap(s, i)); {
		case part.is("declaration_list"):
		case part.is("type_parameters") || part.is("where_clause"):
			n.markedBy(l.lower(part))
		case l.gap(s, i+1) == "for":
			bases.Kids = l.all([]*syntax{part})
		default:
			typ := l.lower(part)
			n.markedBy(typ).Text = simpleName(typ)
		}
	}
	for _, parameter := range parameters {
		if bound := parameter.Kid(TypeAt); bound != nil && simpleName(parameter.Kid(TargetAt)) == n.Text {
			n.Text = simpleName(bound)
			break
		}
	}
	return n.with(Extension)
}

// rsTypeParameters returns the type parameters of an item. The type of each is
// its first bound that says something about its members.
func rsTypeParameters(l *lowerer, item *syntax) []*Node {
	var parameters []*Node
	byName := map[string]*Node{}
	for _, s := range slices.Concat(item.find("type_parameters").kids(), item.find("where_clause").kids()) {
		if s.is("optional_type_parameter") {
			s = s.kid(0)
		}
		name := s
		if len(s.kids()) > 0 {
			name = s.kid(0)
		}
		if !name.is("type_identifier") && !s.is("const_parameter") {
			continue
		}
		if !s.is("where_predicate") {
			byName[l.text(name)] = l.node(Param, s, l.lower(name)).with(TypeParameter)
			parameters = append(parameters, byName[l.text(name)])
		}
		for _, bound := range s.find("trait_bounds").kids() {
			if parameter := byName[l.text(name)]; parameter != nil && parameter.Kid(TypeAt) == nil && l.isRsTellingBound(bound) {
				l.setKid(parameter, TypeAt, l.lower(bound))
			}
		}
	}
	return parameters
}

// isRsTellingBound also leaves out bounds with braces: a bound is lowered a
// second time for Mark, and those could nest.
func (l *lowerer) isRsTellingBound(bound *syntax) bool {
	text := l.text(bound)
	return !bound.is("lifetime") && text != "" && !strings.Contains(text, "{") &&
		!hasWord("Send Sync Sized ?Sized Unpin Clone Copy Debug Default", text)
}

func rsFunction(l *lowerer, s *syntax) *Node {
	visibility, next := rsVisibility(l, s)
	modifiers := l.text(s.find("function_modifiers"))
	n := l.named(Function, s, rsNameOf(l, s.find("identifier"))).marked(visibility).marked(strings.Replace(modifiers, `"C"`, "", 1))
	var result *Node
	for i := next; i < len(s.kids()); i++ {
		if part := s.kid(i); l.gap(s, i) == "->" {
			result = l.lower(part)
		} else if part.is("type_parameters") || part.is("where_clause") {
			n.markedBy(l.lower(part))
		}
	}
	parameters := append(rsEach(l, s.find("parameters").kids(), false, rsParameter), rsTypeParameters(l, s)...)
	n.Kids = l.node(Function, s, l.holding(List, s, parameters), rsBody(l, s.find("block"), result != nil), nil, result).Kids
	return n.with(Declares | flagIf(hasWord(modifiers, "async"), Async))
}

func rsParameter(l *lowerer, s *syntax) *Node {
	switch last := len(s.kids()) - 1; s.kind() {
	case "self_parameter":
		n := l.node(Param, s, l.lower(s.last())).with(Receiver)
		n.Mark = hashTokens(l.text(s))
		return n
	case "parameter":
		n := l.node(Param, s, rsTarget(l, l.lower(s.kid(last-1))), nil, l.lower(s.last()))
		return n.with(flagIf(s.kid(last-1).is("self"), Receiver)).marked(l.text(s.find("mutable_specifier")))
	}
	return l.node(Param, s, rsTarget(l, l.lower(s)))
}

func rsClosure(l *lowerer, s *syntax) *Node {
	var result *Node
	if len(s.kids()) > 2 {
		result = l.lower(s.kid(1))
	}
	parameters := l.holding(List, s.kid(0), rsEach(l, s.kid(0).kids(), false, rsParameter))
	n := l.node(Function, s, parameters, rsBody(l, s.last(), true), nil, result).marked(l.gap(s, 0))
	// A repair hides "async" from the parser.
	return n.with(flagIf(strings.HasSuffix(strings.TrimRight(l.code[:s.start], " \t\r\n"), "async"), Async))
}
