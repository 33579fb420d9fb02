// Package reach builds the graph of the first-party code that tools and controls depend on.
// What it cannot follow, it covers more widely: with what a call could mean, with what
// supplies a variable, or by naming the place as a lead that it lost.
package reach

import (
	"github.com/ambit/ambit/discover/internal/digest"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Graph is built in two steps: declare the claims and the roots, then Close it.
type Graph struct {
	reader *usage.Reader
	// eval is the shallow evaluator.
	eval  *eval.Evaluator
	files *Files

	claims    map[*ir.Node]Claim
	symbols   map[symbolKey]*symbol
	dataFiles map[string]*symbol
	// all is every symbol in the order of finding. Those from next on are still to be read.
	all  []*symbol
	next int
	// guesses stand for all that a call of one name could mean, and classes are those that watched code names.
	guesses map[guessKey]*symbol
	common  []guessKey
	classes []*eval.Value
	// toolClasses are those whose fields a root accounts for.
	toolClasses map[*ir.Node]bool
	// dispatchers are the functions that hold the branches of tools.
	dispatchers map[*ir.Node]bool
	// changed says of a parameter whether its function changes what it holds.
	changed map[*ir.Node]bool
	// unfollowed are the blocks that count only as they are written.
	unfollowed map[*ir.Node]bool
	effects    map[*ir.Node]effect
	// wildcards are the libraries that each file imports whole.
	wildcards map[*ir.File][]string
	lost      []Lost
	// reading is that of the latest symbol.
	reading digest.Reading
}

// Claim says that a node belongs to a root, so that the code around it does not count it.
type Claim struct {
	// Root, if set, is what a call of the node reaches.
	Root *inventory.Symbol
	// Label, if set, stands for the node where a variable that holds it is read.
	Label string
	// Placed is true where the node's place counts: Root then stands there.
	Placed bool
	// Control marks the code of a control, which may also supply a tool.
	Control bool
	// Branch marks a part of a dispatcher. Only where a run of them stands counts.
	Branch bool
	// Keep is the part of the node that is not claimed, such as the receiver of a registration.
	Keep *ir.Node
}

// Piece is code of a root, in the frame in which it is looked at, or a text in its place.
type Piece struct {
	Node  *ir.Node
	Frame *eval.Frame
	Text  string
	// Shared is true for code that other roots may have too. It is then a symbol of its own.
	Shared bool
}

// Root is code that is watched for its own sake.
type Root struct {
	Key, Name string
	At        *ir.Node
	Pieces    []Piece
	// Schema is true where the fields of the classes that it names count.
	Schema bool
	// Wrappers run before it.
	Wrappers []*eval.Value
	// Watched is other code that bears on it: functions, classes and the top levels of files.
	Watched []*ir.Node
	// Classes are those that it is part of, and Holders the variables whose changes are changes to it.
	Classes, Holders []*ir.Node
	// Files are data files that bear on it.
	Files []string
}

// Lost is a place from which the code that runs could not be told.
type Lost struct {
	Node   *ir.Node
	Reason string
}

// Result is what a closed graph knows besides its symbols.
type Result struct {
	Lost []Lost
	// Files are those that hold watched code.
	Files map[*ir.File]bool
	// Watched are the nodes that a symbol covers, with all below them.
	Watched map[*ir.Node]bool
}

// New returns an empty graph.
func New(r *usage.Reader, files *Files) *Graph {
	return &Graph{
		reader: r, eval: r.Shallow, files: files, claims: map[*ir.Node]Claim{}, symbols: map[symbolKey]*symbol{},
		guesses: map[guessKey]*symbol{}, effects: map[*ir.Node]effect{}, toolClasses: map[*ir.Node]bool{},
		changed: map[*ir.Node]bool{}, dispatchers: map[*ir.Node]bool{}, unfollowed: map[*ir.Node]bool{},
		wildcards: map[*ir.File][]string{}, dataFiles: map[string]*symbol{},
	}
}

// Claim takes a node out of the code around it. An earlier claim keeps what it set.
func (g *Graph) Claim(n *ir.Node, claim Claim) {
	known := g.claims[n]
	if known.Root == nil {
		known.Root, known.Placed, known.Control = claim.Root, claim.Placed, claim.Control
	}
	if known.Label == "" {
		known.Label = claim.Label
	}
	if known.Keep == nil {
		known.Keep = claim.Keep
	}
	known.Branch = known.Branch || claim.Branch
	if g.claims[n] = known; claim.Branch && n.Enclosing(ir.Function) != nil {
		g.dispatchers[n.Enclosing(ir.Function)] = true
	}
}

// standsApart reports whether a node declares a function in a dispatcher. It runs only for the tools that call it.
func (g *Graph) standsApart(n *ir.Node) bool {
	return n.Kind == ir.Function && n.Var != nil && n.Parent.Is(ir.Block) && g.dispatchers[n.Parent.Parent] &&
		len(n.Decorators()) == 0
}

// Unfollow says that a block never runs in a process that has tools, so that what it calls is not watched for it.
func (g *Graph) Unfollow(block *ir.Node) { g.unfollowed[block] = true }

// IsClaimed reports whether a node, or one around it, belongs to a root.
func (g *Graph) IsClaimed(n *ir.Node) bool {
	_, claimed := g.claimAround(n)
	return claimed
}

func (g *Graph) claimAround(n *ir.Node) (Claim, bool) {
	for inner := n; n != nil; inner, n = n, n.Parent {
		if claim, ok := g.claims[n]; ok && (claim.Keep == nil || !claim.Keep.Contains(inner) && !inner.Contains(claim.Keep)) {
			return claim, true
		}
	}
	return Claim{}, false
}

// Add returns the symbol of a root, which Close fills in.
func (g *Graph) Add(root Root) *inventory.Symbol {
	s := g.newSymbol(root.At, root.Key, root.Name)
	s.root, s.role = &root, isRoot
	for _, class := range root.Classes {
		g.toolClasses[class] = true
	}
	return &s.Symbol
}

// Close reads every root and all that it leads to, and then gives each symbol its digest.
func (g *Graph) Close() Result {
	for g.next < len(g.all) {
		for ; g.next < len(g.all); g.next++ {
			g.reader.Begin()
			s := g.all[g.next]
			if g.read(s); g.eval.Exhausted() && s.node != nil {
				g.lose(s.node, "the evaluation reached its limit of steps here")
			}
		}
		g.guessAmongClasses()
	}
	result := Result{Lost: g.lost, Files: map[*ir.File]bool{}, Watched: map[*ir.Node]bool{}}
	for _, s := range g.all {
		for _, piece := range s.pieces {
			if piece.Node != nil && piece.Node.File != nil {
				result.Files[piece.Node.File], result.Watched[piece.Node] = true, true
			}
		}
	}
	g.dropCovered(result.Watched)
	sums := summer{symbols: map[*inventory.Symbol]bool{}}
	for _, s := range g.all {
		sums.settle(&s.Symbol)
	}
	for _, s := range g.all {
		// A pointer to the Symbol keeps the rest in memory too, and with it every parsed file of the group.
		*s = symbol{Symbol: s.Symbol}
	}
	return result
}

func (g *Graph) lose(n *ir.Node, reason string) { g.lost = append(g.lost, Lost{n, reason}) }

// dropCovered takes the code from each symbol that lies inside another, unless something that counts links to it.
func (g *Graph) dropCovered(watched map[*ir.Node]bool) {
	needed := map[*inventory.Symbol]bool{}
	var pending []*inventory.Symbol
	need := func(s *inventory.Symbol) {
		if !needed[s] {
			needed[s], pending = true, append(pending, s)
		}
	}
	for _, s := range g.all {
		if !g.isCovered(s, watched) {
			need(&s.Symbol)
		}
		if s.role == isRoot {
			for _, ref := range s.Refs {
				need(ref.To)
			}
		}
	}
	var needLinks func(inventory.Code)
	needLinks = func(code inventory.Code) {
		if code.Link != nil {
			need(code.Link)
		}
		for _, part := range code.Parts {
			needLinks(part)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		needLinks(pending[0].Code)
	}
	for _, s := range g.all {
		if !needed[&s.Symbol] {
			s.Code, s.Constant = inventory.Code{}, false
		}
	}
}

func (g *Graph) isCovered(s *symbol, watched map[*ir.Node]bool) bool {
	if s.role != isFragment && s.role != isWriter && s.role != isDeclaration {
		return false
	}
	for n := s.node; n.Parent != nil; n = n.Parent {
		if _, claimed := g.claims[n]; claimed {
			return false
		}
		if watched[n.Parent] {
			return true
		}
	}
	return false
}

// summer gives symbols their digests, a constant before the code that reads it.
type summer struct {
	// symbols holds false for a symbol that is being settled, and true once it is.
	symbols map[*inventory.Symbol]bool
}

func (m summer) settle(s *inventory.Symbol) {
	if _, begun := m.symbols[s]; begun {
		return
	}
	m.symbols[s] = false
	s.Digest = s.Code.Sum(func(link *inventory.Symbol) inventory.Sum {
		if link.Constant {
			m.settle(link)
			// A constant that holds itself has no value to count by.
			link.Constant = link.Constant && m.symbols[link]
		}
		return inventory.Identity(link)
	})
	m.symbols[s] = true
}

// Shape returns a symbol for one node alone, in which no reference has a name. It is no part of the graph.
func (g *Graph) Shape(n *ir.Node, name string) *inventory.Symbol {
	s := &inventory.Symbol{Key: n.File.Path + "#" + name, Name: name, Location: Locate(n)}
	s.EndLine, _ = n.File.Line(n.End)
	reading := digest.Reading{Locals: map[*ir.Variable]bool{}}
	n.Walk(func(inner *ir.Node) bool {
		if v := inner.Var; v != nil && !v.Defs[0].Parent.Has(ir.Imported) {
			reading.Locals[v] = true
		}
		return true
	})
	s.Code = digest.Canonical([]digest.Piece{{Node: n}}, reading)
	s.Digest = s.Code.Sum(inventory.Identity)
	return s
}
