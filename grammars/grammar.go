package grammars

import (
	"math"
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
)

// A rule lowers one type of syntax node. It returns nil to drop the node, and
// lowerer.several to put more than one node in its place.
type rule func(l *lowerer, s *syntax) *Node

// grammar is all that the core needs to know about a language. The strings are
// the node types of its tree-sitter grammar.
type grammar struct {
	language *sitter.Language
	// rules lower node types; a type without a rule becomes Other.
	rules map[string]rule
	// comments are left out of the syntax and blanked in lowerer.code.
	comments []string
	// leaves are read as text. Their children are never fetched, which saves
	// calls into C, so every identifier and plain literal belongs here.
	leaves []string
	// blocks are the lists of statements or members. An ERROR node is moved up
	// to the nearest one, so every other node has the shape the grammar gives it.
	blocks []string
	// indents is true if indentation decides where a block ends.
	indents bool
	// tight are postfix forms (a call, a member) and loose are forms that end in
	// an operand and bind less tightly. Where the parser makes a loose node the
	// first child of a tight one, the tight one is moved to that operand.
	tight, loose []string
	// twoWordTokens are the types with a token that a comment can split.
	twoWordTokens []string
	// plain, if set, describes the expressions that are folded; see fold.go.
	plain func(*table) *plainForms
	// spreads are the types of the plain expressions that stand for many.
	spreads []string
	// namesFirst and namesLast are the types where a name, as that child, is no expression.
	namesFirst, namesLast []string
	// keywords are the expressions that have no node type.
	keywords keywords
	// respell, if set, is a repair that every file gets, for faults that give a
	// wrong tree and no error.
	respell func(code []byte)
	// repairs are tried on a file that does not parse.
	repairs []repair
	// finish, if set, settles what only the whole bound file shows.
	finish func(*File)
}

// table is a grammar indexed by tree-sitter's symbols.
type table struct {
	language *sitter.Language
	types    []nodeType
	// identifier may be nil.
	identifier *nodeType
	indents    bool
	respell    func(code []byte)
	repairs    []repair
	finish     func(*File)
	keywords   keywords
	plain      *plainForms
	// words are those that the grammar spells out. Only a grammar that folds has them.
	words map[string]bool
}

// nodeType is what a grammar says about one type of node.
type nodeType struct {
	name                        string
	rule                        rule
	named, comment, leaf, block bool
	tight, loose, twoWordTokens bool
	// sharesName marks a name that several rules of the grammar give their nodes.
	sharesName bool
	// standsIn marks the names that can stand in for a fold.
	standsIn, spread, namesFirst, namesLast bool
}

const errorSymbol = math.MaxUint16

func newTable(g grammar) *table {
	count := int(g.language.SymbolCount())
	t := &table{language: g.language, types: make([]nodeType, count, count+1), indents: g.indents, keywords: g.keywords, respell: g.respell, repairs: g.repairs, finish: g.finish}
	for i := range t.types {
		if g.language.SymbolType(sitter.Symbol(i)) != sitter.SymbolTypeRegular {
			continue
		}
		name := g.language.SymbolName(sitter.Symbol(i))
		t.types[i] = nodeType{
			name:          name,
			rule:          g.rules[name],
			named:         true,
			comment:       slices.Contains(g.comments, name),
			leaf:          slices.Contains(g.leaves, name),
			block:         slices.Contains(g.blocks, name),
			tight:         slices.Contains(g.tight, name),
			loose:         slices.Contains(g.loose, name),
			twoWordTokens: slices.Contains(g.twoWordTokens, name),
			standsIn:      name == "identifier" || name == "type_identifier",
			spread:        slices.Contains(g.spreads, name),
			namesFirst:    slices.Contains(g.namesFirst, name),
			namesLast:     slices.Contains(g.namesLast, name),
		}
	}
	rules := map[string]int{}
	for _, typ := range t.types {
		rules[typ.name]++
	}
	for i := range t.types {
		t.types[i].sharesName = rules[t.types[i].name] > 1
	}
	t.types = append(t.types, nodeType{name: "ERROR", rule: spliced, named: true, block: true})
	if lower := g.rules["ERROR"]; lower != nil {
		t.types[count].rule = lower
	}
	t.identifier = t.typeNamed("identifier")
	if g.plain != nil {
		t.plain = g.plain(t)
		t.words = t.spelledWords()
	}
	return t
}

func (t *table) spelledWords() map[string]bool {
	words := map[string]bool{}
	for i := range t.language.SymbolCount() {
		for word := range strings.FieldsFuncSeq(t.language.SymbolName(sitter.Symbol(i)), func(r rune) bool { return !isWordByte(byte(r)) }) {
			words[word] = true
		}
	}
	for word := range t.plain.keywords {
		words[word] = true
	}
	return words
}

// typeNamed returns nil if the grammar has no such type.
func (t *table) typeNamed(name string) *nodeType {
	for i := range t.types {
		if t.types[i].name == name {
			return &t.types[i]
		}
	}
	return nil
}

func (t *table) typeOf(symbol sitter.Symbol) *nodeType {
	return &t.types[min(int(symbol), len(t.types)-1)]
}

var anyComment = nodeType{name: "comment", named: true, comment: true}

// typeAtCursor returns the type of a child that a cursor found. A cursor that
// starts at an aliased node gives that alias to the comments and errors in it.
func (t *table) typeAtCursor(child *sitter.Node, parent *nodeType) *nodeType {
	typ := t.typeOf(child.Symbol())
	switch {
	case typ != parent || !child.IsExtra():
		return typ
	case child.HasError():
		return t.typeOf(errorSymbol)
	}
	return &anyComment
}
