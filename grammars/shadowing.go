package grammars

import "unicode"

// bindInOrder resolves the names of a bound file again, for a language in which
// a local is seen only after its declaration. In Go's "server := server.New()"
// and Rust's "let x = x.trim()" the right side means an earlier variable.
func bindInOrder(file *File) {
	b := orderedBinder{redeclares: file.Language == Rust, early: map[*Node][]*Variable{}, visible: map[string][]*Variable{}}
	file.Root.Walk(func(n *Node) bool {
		if v := n.Var; v != nil && len(v.Defs)+len(v.Uses) > 0 {
			if len(v.Defs) > 0 && b.isSeenEarly(v) {
				b.early[v.Scope] = append(b.early[v.Scope], v)
			}
			v.Defs, v.Uses = nil, nil
		}
		return true
	})
	b.visit(file.Root)
}

type orderedBinder struct {
	// redeclares: declaring a name again in one scope makes a new variable.
	redeclares bool
	// early holds, by scope, the variables that the whole scope sees.
	early map[*Node][]*Variable
	// visible holds the variables of each name, innermost last, and shown those
	// names in the order in which they came into view.
	visible map[string][]*Variable
	shown   []string
}

func (b *orderedBinder) isSeenEarly(v *Variable) bool {
	first := v.Defs[0]
	isItem := b.redeclares && v.Name != "" && unicode.IsUpper(rune(v.Name[0]))
	return v.Scope.Kind == Module || first.Kind != Name || isItem || Binding(first).Has(Imported|TypeParameter)
}

func (b *orderedBinder) show(v *Variable) {
	b.visible[v.Name], b.shown = append(b.visible[v.Name], v), append(b.shown, v.Name)
}

func (b *orderedBinder) visit(n *Node) {
	if n == nil {
		return
	}
	if n.Kind == Name {
		b.resolve(n)
		return
	}
	if n.Var != nil {
		n.Var.Defs = append(n.Var.Defs, n)
	}
	outer := len(b.shown)
	for _, v := range b.early[n] {
		b.show(v)
	}
	switch {
	case n.Kind == Function:
		b.visitFunction(n)
	case n.Kind == Loop:
		b.visit(n.Kid(ValueAt))
		b.visit(n.Kid(TargetAt))
		b.visit(n.Kid(2))
	case n.Kind == Assign && len(n.Kids) > 0:
		b.visitAll(n.Kids[1:])
		b.visit(n.Kid(TargetAt))
	default:
		b.visitAll(n.Kids)
	}
	if n.Kind == Function || n.Kind == Loop || n.Kind == Block {
		for _, name := range b.shown[outer:] {
			b.visible[name] = b.visible[name][:len(b.visible[name])-1]
		}
		b.shown = b.shown[:outer]
	}
}

func (b *orderedBinder) visitAll(nodes []*Node) {
	for _, n := range nodes {
		b.visit(n)
	}
}

// visitFunction reads the signature's types before its parameters come into view.
func (b *orderedBinder) visitFunction(n *Node) {
	b.visitAll(n.Kids[min(DecoratorsAt, len(n.Kids)):])
	for _, parameter := range n.KidsOf(ParamsAt) {
		b.visitAll(parameter.Kids[min(1, len(parameter.Kids)):])
	}
	for _, parameter := range n.KidsOf(ParamsAt) {
		b.visit(parameter.Kid(TargetAt))
	}
	b.visit(n.Kid(BodyAt))
}

func (b *orderedBinder) resolve(n *Node) {
	binding, visible := Binding(n), b.visible[n.Text]
	if binding.Is(Param) || binding.Has(Declares) {
		b.declare(n, visible)
		return
	}
	// The first name of a Rust path is never a local variable.
	for n.Parent.Kind == Member && n.Parent.Mark != 0 && len(visible) > 0 && b.isLocal(visible[len(visible)-1]) {
		visible = visible[:len(visible)-1]
	}
	if n.Var = nil; len(visible) == 0 {
		return
	}
	if n.Var = visible[len(visible)-1]; binding != nil {
		n.Var.Defs = append(n.Var.Defs, n)
	} else {
		n.Var.Uses = append(n.Var.Uses, n)
	}
}

func (b *orderedBinder) isLocal(v *Variable) bool {
	return b.redeclares && len(v.Defs) > 0 && !b.isSeenEarly(v)
}

func (b *orderedBinder) declare(n *Node, visible []*Variable) {
	if n.Var == nil {
		return
	}
	if b.isLocal(n.Var) {
		n.Var = &Variable{Name: n.Text, Scope: n.Var.Scope}
	}
	if len(visible) == 0 || visible[len(visible)-1] != n.Var {
		b.show(n.Var)
	}
	n.Var.Defs = append(n.Var.Defs, n)
}
