package digest

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
)

// spellingFlags say how a name is declared. Which variable it is counts by itself.
const spellingFlags = ir.Declares | ir.Exported | ir.Hoisted

// construct writes a node's own tokens and its children.
func (w *writer) construct(n *ir.Node) {
	if w.vanishes(n) {
		return
	}
	flags := n.Flags &^ spellingFlags
	if n.Kind == ir.Param && n.File.Language.TypesErased {
		flags &^= ir.Optional
	}
	w.bytes = binary.AppendUvarint(append(w.bytes, byte(n.Kind)), uint64(flags))
	switch {
	case n == w.piece && n.Kind == ir.Function:
		// Its name is that of the symbol.
	case w.Locals[n.Var]:
		w.local(n.Var)
	default:
		w.text(n.Text)
	}
	w.mark(n)
	end := len(w.bytes)
	for i, kid := range inCanonicalOrder(n) {
		before := len(w.bytes)
		if Counts(n, i) {
			w.node(kid)
		}
		if len(w.bytes) > before {
			end = len(w.bytes)
		} else if !isList(n) || kid == nil {
			w.bytes = append(w.bytes, tagNothing)
		}
	}
	// Empty places at the end are the same as none.
	w.bytes = append(w.bytes[:end], tagEnd)
}

// vanishes writes what is left of a node that means nothing itself, and reports whether it is one.
func (w *writer) vanishes(n *ir.Node) bool {
	switch n.Kind {
	case ir.Wrap:
		if IsErased(n) {
			w.node(n.Kid(0))
			return true
		}
	case ir.Assign:
		target := n.Kid(ir.TargetAt)
		return n.Has(ir.Imported) || w.Locals[target.Var] && literalOf(target.Var) != nil
	case ir.Decorator:
		return IsHarmless(n)
	case ir.TypeArguments:
		return n.File.Language.TypesErased
	case ir.Param:
		return n.Has(ir.TypeParameter) && n.File.Language.TypesErased
	case ir.Class:
		return IsType(n)
	}
	return false
}

func (w *writer) mark(n *ir.Node) {
	for word := range strings.FieldsSeq(n.Mark) {
		if !knowledge.Harmless().Modifiers[word] {
			w.text(word)
		}
	}
}

// isList reports whether the places of a node's children have no meaning of their own.
func isList(n *ir.Node) bool {
	switch n.Kind {
	case ir.Block, ir.Module, ir.List, ir.Map, ir.Call, ir.Switch:
		return true
	}
	return false
}

// inCanonicalOrder sorts each run of entries or named arguments by key. Equal keys keep their order.
func inCanonicalOrder(n *ir.Node) []*ir.Node {
	isPair := func(kid *ir.Node) bool { return kid.Is(ir.Pair) }
	if n.Kind != ir.Map && n.Kind != ir.Call || !slices.ContainsFunc(n.Kids, isPair) {
		return n.Kids
	}
	kids := slices.Clone(n.Kids)
	for start := 0; start < len(kids); start++ {
		end := start
		for end < len(kids) && kids[end].Is(ir.Pair) && kids[end].Kid(0).Is(ir.String) {
			end++
		}
		slices.SortStableFunc(kids[start:end], func(a, b *ir.Node) int { return cmp.Compare(a.Kid(0).Text, b.Kid(0).Text) })
		start = end
	}
	return kids
}

// Counts reports whether the i-th child of a node is part of the canonical form.
// A doc string is not, nor a type that changes nothing at run time.
func Counts(n *ir.Node, i int) bool {
	switch {
	case n.Kind == ir.Function && i == ir.ResultAt:
		return !n.File.Language.TypesUnchecked && !n.File.Language.ImplicitThis
	case (n.Kind == ir.Function || n.Kind == ir.Class) && i == ir.DocAt:
		return false
	case n.Kind == ir.Function && i == ir.DecoratorsAt, (n.Kind == ir.Param || n.Kind == ir.Assign) && i == ir.MarksAt:
		return slices.ContainsFunc(n.KidsOf(i), func(decorator *ir.Node) bool { return !IsHarmless(decorator) })
	case (n.Kind == ir.Param || n.Kind == ir.Assign) && i == ir.TypeAt:
		return keepsType(n)
	}
	return true
}

// keepsType reports whether the written type of a variable, field or parameter can change what runs.
func keepsType(n *ir.Node) bool {
	written, language := n.Kid(ir.TypeAt), n.File.Language
	switch {
	case written == nil || language.TypesErased:
		return false
	case n.Parent.Is(ir.Catch):
		return true
	case language.TypesUnchecked:
		// A library may act on the types of fields, and on an annotation that holds a call.
		return n.Kind == ir.Assign && n.Parent.Parent.Is(ir.Class) || written.Holds(ir.Call)
	case n.Kind == ir.Param || n.Kid(ir.ValueAt) == nil || knowledge.Harmless().NumericTypes[eval.TypeName(written)]:
		return true
	}
	// Where types are inferred backwards, a call may do whatever the variable's type asks for.
	return language.StructUpdate && n.Kid(ir.ValueAt).Holds(ir.Call) &&
		!knowledge.Standard().TextTypes[eval.TypeName(written)]
}

// IsErased reports whether a Wrap is only for the type checker.
func IsErased(wrap *ir.Node) bool {
	return wrap.File.Language.TypesErased && (wrap.Kid(1) != nil || wrap.Text == "!" || wrap.Text == "as")
}

// IsType reports whether a declaration exists only for the type checker.
func IsType(n *ir.Node) bool {
	return n.File.Language.TypesErased && (n.HasMark("interface") || n.HasMark("type"))
}

// IsHarmless reports whether a decorator speaks only to a compiler or a linter.
func IsHarmless(decorator *ir.Node) bool {
	mark := decorator.Kid(0)
	if mark.Is(ir.Call) {
		mark = mark.Kid(0)
	}
	if mark == nil || !knowledge.Harmless().Decorators[mark.Text] {
		return false
	}
	// A project's own decorator of such a name is code like any other.
	return !mark.File.Language.DecoratorsRun ||
		mark.Var != nil && mark.Var.Defs[0].Parent.Kid(ir.ValueAt).Kid(0).Is(ir.Import) &&
			strings.HasPrefix(mark.Var.Defs[0].Parent.Kid(ir.ValueAt).Kid(0).Text, "typing")
}
