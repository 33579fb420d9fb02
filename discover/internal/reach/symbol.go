package reach

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// role says what a symbol covers of its node.
type role uint8

const (
	isRoot role = iota
	// isFunction covers a function.
	isFunction
	// isDeclaration covers the value of a variable, a field, a parameter or a map's entry.
	isDeclaration
	// isFragment covers an expression, and isWriter a statement with the conditions around it.
	isFragment
	isWriter
	// isClass covers the head of a class, and isFields its data.
	isClass
	isFields
	// isTopLevel covers what a file does when it is loaded, and isModule all that it declares.
	isTopLevel
	isModule
	// isLeaf has no code to read: a data file, or what a call could mean.
	isLeaf
)

// symbol is an inventory.Symbol while it is built.
type symbol struct {
	inventory.Symbol
	role  role
	node  *ir.Node
	frame *eval.Frame
	root  *Root
	// general is the same function as every caller sees it. It has the code, where this one does not.
	general *symbol
	pieces  []Piece
	linked  map[*inventory.Symbol]int
}

type symbolKey struct {
	role  role
	node  *ir.Node
	frame *eval.Frame
}

func (g *Graph) newSymbol(at *ir.Node, key, name string) *symbol {
	s := &symbol{Symbol: inventory.Symbol{Key: key, Name: name}, node: at, role: isLeaf}
	if at != nil {
		s.Location = Locate(at)
		s.EndLine, _ = at.File.Line(at.End)
	}
	g.all = append(g.all, s)
	return s
}

// symbolOf returns the one symbol of a node in a role and a frame.
func (g *Graph) symbolOf(role role, n *ir.Node, f *eval.Frame) *symbol {
	key := symbolKey{role: role, node: n, frame: f}
	s := g.symbols[key]
	if s == nil {
		name := nameOf(role, n)
		s = g.newSymbol(n, n.File.Path+"#"+name, name)
		s.role, s.frame, g.symbols[key] = role, f, s
	}
	return s
}

// declared returns the symbol of a node in the frame that assumes nothing.
func (g *Graph) declared(role role, n *ir.Node) *symbol {
	return g.symbolOf(role, n, g.eval.FrameAt(n, nil))
}

// function returns the symbol of a function in the class or the closure that it runs in.
func (g *Graph) function(fn *eval.Value) *symbol {
	s := g.symbolOf(isFunction, fn.Node, g.eval.General(fn))
	if s.general == nil {
		s.general = g.functionAt(fn.Node)
	}
	return s
}

// functionAt returns the symbol of a function as it is declared.
func (g *Graph) functionAt(n *ir.Node) *symbol {
	s := g.symbolOf(isFunction, n, g.eval.General(g.eval.Eval(n, g.eval.FrameAt(n, nil))))
	s.general = s
	return s
}

// class returns the symbol of a class, which makes it one that a common method may belong to.
func (g *Graph) class(class *eval.Value) *symbol {
	if g.symbols[symbolKey{role: isClass, node: class.Node}] == nil {
		g.classes = append(g.classes, class)
	}
	return g.symbolOf(isClass, class.Node, nil)
}

// watchedAs returns the symbol of a function, a class, a declaration or a file's top level.
func (g *Graph) watchedAs(n *ir.Node) *symbol {
	switch n.Kind {
	case ir.Function:
		return g.functionAt(n)
	case ir.Class:
		return g.symbolOf(isModule, n, nil)
	case ir.Module:
		return g.symbolOf(isTopLevel, n, nil)
	case ir.Assign:
		return g.declared(isDeclaration, n)
	}
	return g.declared(isFragment, n)
}

// dataFile returns the symbol of a file that code reads or runs.
func (g *Graph) dataFile(file string) *symbol {
	if g.dataFiles[file] == nil {
		s := g.newSymbol(nil, file, path.Base(file))
		// Code that lists a folder may go by the names in it.
		if table := g.reader.Table(file); table != nil {
			s.Code.Shape = inventory.SumOf(g.appendUnclaimed([]byte(s.Name+"\n"), table))
		} else {
			s.Code.Shape = inventory.SumOf([]byte(s.Name + "\n" + g.reader.Corpus.Digest(file)))
		}
		s.Location, g.dataFiles[file] = inventory.Location{File: file, Line: 1}, s
	}
	return g.dataFiles[file]
}

func nameOf(role role, n *ir.Node) string {
	name, own := tools.NameOf(n), ""
	switch {
	case role == isTopLevel:
		own = "(top level)"
	case role == isModule:
		own = "(all)"
	case role == isFields:
		own = "(fields)"
	case (role == isFragment || role == isWriter) && n.Kind != ir.Function:
		own = "(" + firstName(n) + ")"
	case n.Kind == ir.Param || n.Kind == ir.Loop || n.Kind == ir.Assign && n.Kid(ir.TargetAt).Text == "":
		own = firstName(n.Kid(ir.TargetAt))
	case n.Kind == ir.Function && eval.FunctionName(n) == "":
		own = "(function)"
		if call := n.Parent; call.Is(ir.Call) && call.Kid(0) != n {
			own = call.Kid(0).Text + "(" + call.Kid(1).Text + ")"
		}
	}
	return strings.Trim(name+"."+own, ".")
}

// firstName returns the first name in some code, which helps to tell fragments apart.
func firstName(n *ir.Node) (name string) {
	n.Walk(func(inner *ir.Node) bool {
		if name == "" && (inner.Kind == ir.Name || inner.Kind == ir.Member) {
			name = inner.Text
		}
		return name == ""
	})
	return name
}

// refer adds a reference on a line. One that runs replaces one that is only watched.
func (s *symbol) refer(to *inventory.Symbol, line int, watched bool) {
	if to == &s.Symbol {
		return
	}
	if at := s.placeOf(to); at < 0 {
		s.Refs = append(s.Refs, inventory.Ref{To: to, Line: line, Watched: watched})
	} else if s.Refs[at].Watched && !watched {
		s.Refs[at].Watched, s.Refs[at].Line = false, line
	}
}

// fewRefs is how many references are searched one by one.
const fewRefs = 32

// placeOf returns the index of the reference to a symbol, or -1.
func (s *symbol) placeOf(to *inventory.Symbol) int {
	if len(s.Refs) <= fewRefs {
		return slices.IndexFunc(s.Refs, func(ref inventory.Ref) bool { return ref.To == to })
	}
	if s.linked == nil {
		s.linked = map[*inventory.Symbol]int{}
	}
	for at := len(s.linked); at < len(s.Refs); at++ {
		s.linked[s.Refs[at].To] = at
	}
	if at, known := s.linked[to]; known {
		return at
	}
	return -1
}

func (s *symbol) watch(others ...*symbol) {
	for _, other := range others {
		s.refer(&other.Symbol, s.Line, true)
	}
}

// read finds a symbol's code and what that refers to.
func (g *Graph) read(s *symbol) {
	schema := false
	switch s.role {
	case isLeaf:
		return
	case isRoot:
		schema = g.readRoot(s)
	case isFunction:
		g.readFunction(s)
	case isDeclaration:
		g.readDeclaration(s)
	case isFragment:
		s.pieces = []Piece{{Node: s.node, Frame: s.frame}}
	case isWriter:
		s.pieces = append(Conditions(s.node, nil, false), Piece{Node: s.node, Frame: s.frame})
	case isClass:
		g.readClass(s)
	case isFields:
		s.pieces, schema = g.FieldsOf(s.node), true
	case isTopLevel:
		g.readTopLevel(s)
	case isModule:
		g.readModule(s)
	}
	w := g.newWalker(s, schema)
	if w.walkPieces(); s.general == nil || s.general == s {
		s.Code = w.code()
	} else {
		s.watch(s.general)
	}
	s.Constant = s.Constant && (s.Code.Link != nil || s.Code.Shape != inventory.Sum{})
	if s.node != nil && s.bringsTopLevel() {
		s.watch(g.symbolOf(isTopLevel, s.node.File.Root, nil))
	}
}

// bringsTopLevel reports whether a symbol is code that its file is loaded for, not only a part of other code.
func (s *symbol) bringsTopLevel() bool {
	switch s.role {
	case isTopLevel, isFragment, isWriter:
		return false
	case isDeclaration:
		return s.node.Enclosing(ir.Function) == nil
	}
	return true
}

func (g *Graph) readRoot(s *symbol) (schema bool) {
	s.pieces = s.root.Pieces
	for _, fn := range s.root.Wrappers {
		if fn.Kind == eval.Func {
			s.refer(&g.function(fn).Symbol, s.Line, false)
		}
	}
	for _, n := range s.root.Watched {
		if n != nil && (n.Kind == ir.Module || !g.IsClaimed(n)) {
			s.watch(g.watchedAs(n))
		}
	}
	for _, class := range s.root.Classes {
		s.watch(g.class(g.eval.ClassOf(class)))
	}
	for _, holder := range s.root.Holders {
		g.watchWriters(s, holder)
	}
	for _, file := range s.root.Files {
		s.watch(g.dataFile(file))
	}
	for _, piece := range s.pieces {
		g.watchOwner(s, piece.Node)
	}
	return s.root.Schema
}

func (g *Graph) readFunction(s *symbol) {
	fn := s.node
	s.pieces = []Piece{{Node: fn, Frame: s.frame}}
	if fn.Kid(ir.BodyAt) == nil {
		implementations := g.guess(fn, fn.Text)
		if s.watch(implementations); len(implementations.Refs) == 0 {
			// A library implements it, and may go by its name.
			s.pieces = append(s.pieces, Piece{Text: fn.Text})
		}
	}
	g.watchOwner(s, fn)
	if fn.Var != nil && fn.Parent.Is(ir.Module) {
		g.watchWriters(s, fn)
	}
}

// watchOwner watches the class of a method or a field.
func (g *Graph) watchOwner(s *symbol, member *ir.Node) {
	if member != nil && member.File != nil && member.Parent.Is(ir.Block) && member.Parent.Parent.Is(ir.Class) {
		s.watch(g.class(g.eval.ClassOf(member.Parent.Parent)))
	}
}

func (g *Graph) readDeclaration(s *symbol) {
	n := s.node
	target, value := n.Kid(ir.TargetAt), n.Kid(ir.ValueAt)
	switch {
	case target == nil:
		s.pieces = []Piece{{Node: n, Frame: s.frame}}
		return
	case n.Kind == ir.Param:
		place := strings.Repeat("'", slices.Index(n.Parent.Kids, n))
		s.pieces = append(s.pieces, Piece{Text: "parameter" + place}, Piece{Node: n, Frame: s.frame})
		g.watchSuppliers(s, n)
	case n.Kind == ir.Loop:
		s.pieces = append(
			s.pieces,
			Piece{Node: target, Frame: s.frame},
			Piece{Node: value, Frame: g.eval.FrameAt(value, nil)},
		)
	case target.Kind == ir.List || target.Kind == ir.Map || len(n.Decorators()) > 0:
		s.pieces = append(s.pieces, Piece{Node: n, Frame: s.frame})
	case value != nil:
		s.pieces = append(s.pieces, Piece{Node: value, Frame: s.frame})
	case target.Var != nil:
		s.pieces = append(s.pieces, Piece{Text: "variable"})
	default:
		// Nothing but its name tells a bare field or an enum's member from the next.
		s.pieces = append(s.pieces, Piece{Text: target.Text})
	}
	if n.Kind == ir.Assign && !n.Parent.Is(ir.Module) && target.Var != nil {
		s.pieces = append(s.pieces, Conditions(n, target.Var.Scope, false)...)
	}
	g.watchOwner(s, n)
	written := g.watchWriters(s, n)
	isShared := target.Var != nil || n.Kind == ir.Pair || n.Has(ir.Static) || n.File.Language.ImplicitThis
	s.Constant = isShared && !written && len(s.pieces) == 1 && s.pieces[0].Node == value && g.isData(value, s.frame)
}
