package reach

import (
	"github.com/ambit/ambit/discover/internal/digest"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// walker notes what one symbol calls and reads, and what each of its references means.
type walker struct {
	graph   *Graph
	eval    *eval.Evaluator
	symbol  *symbol
	reading digest.Reading
	// piece is the one being walked.
	piece *ir.Node
	// schema is true where the fields of a class count. inType is true inside a written type.
	schema, inType bool
	// texts are its strings, which may name files.
	texts []*ir.Node
}

func (g *Graph) newWalker(s *symbol, schema bool) *walker {
	g.reading = g.reading.Emptied()
	return &walker{graph: g, eval: g.eval, symbol: s, schema: schema, reading: g.reading}
}

func (w *walker) walkPieces() {
	for _, piece := range w.symbol.pieces {
		if !piece.Shared {
			piece.Node.Walk(w.noteLocal)
		}
	}
	for _, piece := range w.symbol.pieces {
		n := piece.Node
		if n == nil || n.File == nil {
			continue
		}
		if piece.Frame == nil {
			piece.Frame = w.eval.FrameAt(n, nil)
		}
		if w.piece = n; !piece.Shared {
			w.walk(n, piece.Frame)
			continue
		}
		shared := w.graph.symbolOf(isFragment, n, piece.Frame)
		shared.Constant = true
		w.symbol.refer(&shared.Symbol, w.symbol.Line, false)
		w.mean(n, digest.Meaning{Links: []*inventory.Symbol{&shared.Symbol}})
	}
	w.watchFiles()
}

func (w *walker) noteLocal(n *ir.Node) bool {
	if n != w.symbol.node && w.graph.standsApart(n) {
		return false
	}
	if v := n.Var; v != nil && v.Defs[0] == n && (n.Kind != ir.Name || !isImport(ir.Binding(n))) {
		w.reading.Locals[v] = true
	}
	return true
}

func isImport(binding *ir.Node) bool {
	value := binding.Kid(ir.ValueAt).Unwrapped()
	return binding.Has(ir.Imported) || binding.Is(ir.Assign) && value.Is(ir.Import) && value.Text != ""
}

func (w *walker) code() inventory.Code {
	pieces := make([]digest.Piece, len(w.symbol.pieces))
	for i, piece := range w.symbol.pieces {
		pieces[i] = digest.Piece{Node: piece.Node, Text: piece.Text}
	}
	return digest.Canonical(pieces, w.reading)
}

func (w *walker) mean(n *ir.Node, meaning digest.Meaning) { w.reading.Meanings[n] = meaning }

// replace puts some parts in the place of a node, and walks them.
func (w *walker) replace(n *ir.Node, meaning digest.Meaning, f *eval.Frame) {
	w.mean(n, meaning)
	for _, part := range meaning.Parts {
		w.walk(part, w.eval.FrameAt(part, f))
	}
}

func (w *walker) link(to *symbol, at *ir.Node) { w.symbol.refer(&to.Symbol, w.lineOf(at), w.inType) }

// lineOf is the line of a node, which a symbol made of several files gives only in its own.
func (w *walker) lineOf(n *ir.Node) int {
	if n.File.Path != w.symbol.File {
		return w.symbol.Line
	}
	line, _ := n.File.Line(n.Start)
	return line
}

func (w *walker) walk(n *ir.Node, f *eval.Frame) {
	if n == nil || w.graph.unfollowed[n] {
		return
	}
	if claim, claimed := w.graph.claims[n]; claimed && n != w.piece {
		w.claimed(n, claim, f)
		return
	}
	switch n.Kind {
	case ir.String, ir.Template:
		w.noteURL(n)
		w.texts = append(w.texts, n)
	case ir.Name, ir.Member, ir.Import:
		w.reference(n, f)
		return
	case ir.Index:
		if w.index(n, f) {
			return
		}
	case ir.Call:
		w.call(n, f)
		return
	case ir.Decorator:
		w.decorator(n, f)
		return
	case ir.Block, ir.Switch:
		w.statements(n, f)
		return
	case ir.Function:
		if n != w.piece && w.graph.standsApart(n) {
			w.mean(n, digest.Meaning{Omit: true})
			return
		}
	case ir.Return:
		w.watchReturned(n.Kid(0).Unwrapped(), f)
	case ir.Throw:
		if text := n.Kid(0); text.Is(ir.String) && len(n.Kids) == 1 {
			w.mean(text, digest.Meaning{Text: "text"})
			return
		}
	case ir.Pair:
		if w.graph.isLeftOut(n.Kid(ir.ValueAt)) {
			w.mean(n, digest.Meaning{Omit: true})
			return
		}
	case ir.Assign, ir.Wrap, ir.TypeArguments, ir.Class:
		if w.onlyTypes(n, f) {
			return
		}
	}
	w.children(n, f)
}

// onlyTypes walks what is left of a node that is mostly for the compiler, and reports whether it is one.
func (w *walker) onlyTypes(n *ir.Node, f *eval.Frame) bool {
	switch {
	case n.Kind == ir.Assign && isImport(n):
		w.mean(n, digest.Meaning{Omit: true})
	case n.Kind == ir.Wrap && digest.IsErased(n):
		w.walk(n.Kid(0), f)
	case n.Kind == ir.TypeArguments && n.File.Language.TypesErased, n.Kind == ir.Class && digest.IsType(n):
	default:
		return false
	}
	return true
}

func (w *walker) children(n *ir.Node, f *eval.Frame) {
	opens := n.Kind == ir.Function || n.Kind == ir.Loop || n.Kind == ir.Class
	for i, kid := range n.Kids {
		if kid == nil || !digest.Counts(n, i) {
			continue
		}
		frame, inType := f, w.inType
		if opens {
			frame = w.eval.FrameAt(kid, f)
		}
		declares := n.Kind == ir.Assign || n.Kind == ir.Param
		w.inType = inType || declares && i == ir.TypeAt || n.Kind == ir.Function && i == ir.ResultAt ||
			n.Kind == ir.Wrap && i == 1
		w.walk(kid, frame)
		w.inType = inType
	}
}

// claimed notes what stands in the place of code that belongs to a root.
func (w *walker) claimed(n *ir.Node, claim Claim, f *eval.Frame) {
	meaning := digest.Meaning{Omit: true}
	if claim.Placed && claim.Root != &w.symbol.Symbol {
		meaning.Links = []*inventory.Symbol{claim.Root}
		w.symbol.refer(claim.Root, w.lineOf(n), true)
	}
	if claim.Keep != nil {
		meaning.Parts = []*ir.Node{claim.Keep}
	}
	w.replace(n, meaning, f)
}

// statements walks a block or a switch. Of a run of tools' branches only the place counts,
// so that one more changes nothing, but one that moves in front of a check does.
func (w *walker) statements(n *ir.Node, f *eval.Frame) {
	inRun := false
	for _, statement := range n.Kids {
		switch rest, isBranch := w.afterBranches(statement); {
		case isBranch:
			meaning := digest.Meaning{Omit: true, Parts: rest}
			if !inRun {
				meaning.Text = "branches"
			}
			w.replace(statement, meaning, f)
			inRun = rest == nil
		case n.Kind == ir.Block && statement != nil && w.graph.isVoid(statement, f):
			w.mean(statement, digest.Meaning{Omit: true})
			w.noteLog(statement.Unwrapped())
		default:
			w.walk(statement, f)
			inRun = false
		}
	}
}

// noteLog records a void statement if it is a log line.
func (w *walker) noteLog(n *ir.Node) {
	if n.Is(ir.Call) && n.File.Path == w.symbol.File && !w.graph.isLeftOut(n) && !w.graph.addsOnlyTools(n) {
		w.symbol.Logs = append(w.symbol.Logs, w.lineOf(n))
	}
}

// afterBranches reports whether a statement starts with a tool's branch, and returns what runs if none is taken.
func (w *walker) afterBranches(n *ir.Node) (rest []*ir.Node, isBranch bool) {
	claims := w.graph.claims
	if n.Is(ir.Case) {
		return nil, claims[n].Branch
	}
	for n.Is(ir.If) && claims[n.Kid(1)].Branch {
		isBranch, n = true, n.Kid(2)
		if n.Is(ir.Block) && len(n.Kids) == 1 && n.Kid(0).Is(ir.If) {
			n = n.Kid(0)
		}
	}
	if isBranch && n != nil {
		rest = []*ir.Node{n}
	}
	return rest, isBranch
}

// decorator follows one that wraps its function as a call, and any other as a mention.
func (w *walker) decorator(n *ir.Node, f *eval.Frame) {
	if digest.IsHarmless(n) {
		return
	}
	inType := w.inType
	w.inType = inType || !n.File.Language.DecoratorsRun
	w.walk(n.Kid(0), w.eval.FrameAt(n, f))
	w.inType = inType
}
