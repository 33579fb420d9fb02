// Package digest reduces code to its canonical form, in which the edits that are known
// to be harmless vanish: a reference stands for what it means, not for how it is spelled.
package digest

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Meaning is what a node stands for, where that is more than the node shows.
// A node without one counts as it is spelled, so a missing Meaning hides nothing.
type Meaning struct {
	// Omit leaves the node out. Only its Parts stand in its place.
	Omit bool
	// Text, Links and Parts stand in the place of the node, unless all are empty.
	Text  string
	Links []*inventory.Symbol
	Parts []*ir.Node
}

// Reading is what is known of the code of one symbol.
type Reading struct {
	Meanings map[*ir.Node]Meaning
	// Locals are the variables that it declares. They count by the order in which they appear.
	Locals map[*ir.Variable]bool
}

// Emptied returns a Reading that knows nothing. It keeps the memory of a small one.
func (r Reading) Emptied() Reading {
	const small = 200
	if r.Meanings == nil || len(r.Meanings) > small || len(r.Locals) > small {
		return Reading{Meanings: map[*ir.Node]Meaning{}, Locals: map[*ir.Variable]bool{}}
	}
	clear(r.Meanings)
	clear(r.Locals)
	return r
}

// Piece is a node of a symbol's code, or a text in the place of one. Either may be empty.
type Piece struct {
	Node *ir.Node
	Text string
}

// The tags of the encoding, after those of the kinds.
const (
	tagPart byte = 0xf0 + iota
	tagText
	tagLocal
	tagNothing
	tagEnd
)

type writer struct {
	Reading
	numbers map[*ir.Variable]uint64
	// piece is the one being written.
	piece *ir.Node
	// bytes and parts belong to the codes being written, the innermost last.
	bytes []byte
	parts []inventory.Code
}

var writers = sync.Pool{New: func() any { return new(writer) }}

// Canonical returns the canonical form of some pieces, or the zero Code if nothing is left of them.
func Canonical(pieces []Piece, reading Reading) inventory.Code {
	w := writers.Get().(*writer)
	w.Reading, w.numbers = reading, map[*ir.Variable]uint64{}
	defer func() {
		*w = writer{bytes: w.bytes[:0], parts: w.parts[:0]}
		writers.Put(w)
	}()
	for _, piece := range pieces {
		if piece.Text != "" {
			w.text(piece.Text)
		}
		w.piece = piece.Node
		w.node(piece.Node)
	}
	switch {
	case len(w.bytes) == 0:
		return inventory.Code{}
	case len(w.bytes) == 1 && len(w.parts) == 1:
		// A constant and the expression that reads it have the form of its value.
		return w.parts[0]
	}
	return w.close(0, 0)
}

// close makes a code of what was written since the offsets, and takes that away.
func (w *writer) close(bytes, parts int) inventory.Code {
	code := inventory.Code{Shape: inventory.SumOf(w.bytes[bytes:]), Parts: w.parts[parts:]}
	if slices.ContainsFunc(code.Parts, func(part inventory.Code) bool { return part.Link != nil || part.Parts != nil }) {
		code.Parts = slices.Clone(code.Parts)
	} else {
		code = inventory.Code{Shape: code.Sum(nil)}
	}
	w.bytes, w.parts = w.bytes[:bytes], w.parts[:parts]
	return code
}

func (w *writer) part(code inventory.Code) {
	w.bytes, w.parts = append(w.bytes, tagPart), append(w.parts, code)
}

func (w *writer) text(text string) {
	w.bytes = append(binary.AppendUvarint(append(w.bytes, tagText), uint64(len(text))), text...)
}

func (w *writer) nodes(nodes []*ir.Node) {
	for _, n := range nodes {
		w.node(n)
	}
}

// node writes a node, which may be nil.
func (w *writer) node(n *ir.Node) {
	if n == nil {
		return
	}
	if meaning, ok := w.Meanings[n]; ok {
		w.meaning(meaning)
		return
	}
	switch n.Kind {
	case ir.Name:
		w.name(n)
	case ir.String, ir.Number, ir.Bool, ir.Regexp, ir.Template, ir.List, ir.Map, ir.Call:
		// What a constant can hold is a part of its own, so that a link to the constant can stand for it.
		bytes, parts := len(w.bytes), len(w.parts)
		w.construct(n)
		w.part(w.close(bytes, parts))
	default:
		w.construct(n)
	}
}

func (w *writer) meaning(m Meaning) {
	if m.Text != "" {
		w.text(m.Text)
	}
	for _, link := range m.Links {
		w.part(inventory.Code{Link: link})
	}
	if w.nodes(m.Parts); !m.Omit && len(m.Parts) > 0 {
		w.bytes = append(w.bytes, tagEnd)
	}
}

func (w *writer) name(n *ir.Node) {
	if !w.Locals[n.Var] {
		w.text(n.Text)
		return
	}
	if literal := literalOf(n.Var); literal != nil {
		w.node(literal)
		return
	}
	w.local(n.Var)
}

func (w *writer) local(v *ir.Variable) {
	number, ok := w.numbers[v]
	if !ok {
		number = uint64(len(w.numbers))
		w.numbers[v] = number
	}
	w.bytes = binary.AppendUvarint(append(w.bytes, tagLocal), number)
}

// literalOf returns the literal that is all that a variable ever holds, or nil.
func literalOf(v *ir.Variable) *ir.Node {
	if v == nil || len(v.Defs) != 1 {
		return nil
	}
	assign := v.Defs[0].Parent
	if !assign.Is(ir.Assign) || ir.Binding(assign) != nil || keepsType(assign) {
		return nil
	}
	// A variable whose address is taken, or that is passed by reference, can be changed from there.
	byReference := slices.ContainsFunc(v.Uses, func(use *ir.Node) bool {
		return use.Parent.Kind == ir.Wrap && !use.File.Language.TypesUnchecked || use.Mark != "" ||
			use.Parent.Kind == ir.Other
	})
	if value := assign.Kid(ir.ValueAt); !byReference && (value.Is(ir.String) || value.Is(ir.Number) || value.Is(ir.Bool)) {
		return value
	}
	return nil
}
