package lower

import (
	"unicode"

	"github.com/ambit/ambit/grammars/ir"
)

// BindInOrder resolves the names of a bound file again, for a language in which
// a local is seen only after its declaration. In Go's "server := server.New()"
// and Rust's "let x = x.trim()" the right side means an earlier variable.
func BindInOrder(file *ir.File) {
	b := orderedBinder{redeclares: file.Language == ir.Rust}
	b.early, b.visible = map[*ir.Node][]*ir.Variable{}, map[string][]*ir.Variable{}
	WalkAll(file.Root, func(n *ir.Node) {
		if v := n.Var; v != nil && len(v.Defs)+len(v.Uses) > 0 {
			if len(v.Defs) > 0 && b.isSeenEarly(v) {
				b.early[v.Scope] = append(b.early[v.Scope], v)
			}
			v.Defs, v.Uses = nil, nil
		}
	})
	b.visit(file.Root)
}

type orderedBinder struct {
	// redeclares: declaring a name again in one scope makes a new variable.
	redeclares bool
	// early holds, by scope, the variables that the whole scope sees.
	early map[*ir.Node][]*ir.Variable
	// visible holds the variables of each name, innermost last, and shown those
	// names in the order in which they came into view.
	visible map[string][]*ir.Variable
	shown   []string
}

func (b *orderedBinder) isSeenEarly(v *ir.Variable) bool {
	first := v.Defs[0]
	isItem := b.redeclares && v.Name != "" && unicode.IsUpper(rune(v.Name[0]))
	return v.Scope.Kind == ir.Module || first.Kind != ir.Name || isItem ||
		ir.Binding(first).Has(ir.Imported|ir.TypeParameter)
}

func (b *orderedBinder) show(v *ir.Variable) {
	b.visible[v.Name], b.shown = append(b.visible[v.Name], v), append(b.shown, v.Name)
}

func (b *orderedBinder) visit(n *ir.Node) {
	if n == nil {
		return
	}
	if n.Kind == ir.Name {
		b.resolve(n)
		b.visit(n.Aside)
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
	case n.Kind == ir.Function:
		b.visitFunction(n)
	case n.Kind == ir.Loop:
		b.visit(n.Kid(ir.ValueAt))
		b.visit(n.Kid(ir.TargetAt))
		b.visit(n.Kid(2))
	case n.Kind == ir.Assign && len(n.Kids) > 0:
		b.visitAll(n.Kids[1:])
		b.visit(n.Kid(ir.TargetAt))
	default:
		b.visitAll(n.Kids)
	}
	b.visit(n.Aside)
	if n.Kind == ir.Function || n.Kind == ir.Loop || n.Kind == ir.Block {
		for _, name := range b.shown[outer:] {
			b.visible[name] = b.visible[name][:len(b.visible[name])-1]
		}
		b.shown = b.shown[:outer]
	}
}

func (b *orderedBinder) visitAll(nodes []*ir.Node) {
	for _, n := range nodes {
		b.visit(n)
	}
}

// visitFunction reads the signature's types before its parameters come into view.
func (b *orderedBinder) visitFunction(n *ir.Node) {
	b.visitAll(n.Kids[min(ir.DecoratorsAt, len(n.Kids)):])
	for _, parameter := range n.KidsOf(ir.ParamsAt) {
		b.visitAll(parameter.Kids[min(1, len(parameter.Kids)):])
	}
	for _, parameter := range n.KidsOf(ir.ParamsAt) {
		b.visit(parameter.Kid(ir.TargetAt))
	}
	b.visit(n.Kid(ir.BodyAt))
}

func (b *orderedBinder) resolve(n *ir.Node) {
	binding, visible := ir.Binding(n), b.visible[n.Text]
	if binding.Is(ir.Param) || binding.Has(ir.Declares) {
		b.declare(n, visible)
		return
	}
	// The first name of a Rust path is never a local variable.
	for n.Parent.Kind == ir.Member && n.Parent.HasMark("::") && len(visible) > 0 && b.isLocal(visible[len(visible)-1]) {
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

func (b *orderedBinder) isLocal(v *ir.Variable) bool {
	return b.redeclares && len(v.Defs) > 0 && !b.isSeenEarly(v)
}

func (b *orderedBinder) declare(n *ir.Node, visible []*ir.Variable) {
	if n.Var == nil {
		return
	}
	if b.isLocal(n.Var) {
		n.Var = &ir.Variable{Name: n.Text, Scope: n.Var.Scope}
	}
	if len(visible) == 0 || visible[len(visible)-1] != n.Var {
		b.show(n.Var)
	}
	n.Var.Defs = append(n.Var.Defs, n)
}
