// Package lower turns copied syntax into the neutral form. It holds what the
// languages share; the folder of each language holds its rules.
package lower

import (
	"strings"

	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

// A Rule lowers one type of syntax node. It returns nil to drop the node, and
// the result of Several to put more than one node in its place.
type Rule func(l *Lowerer, s *syntax.Node) *ir.Node

// Language is all that is needed to read the files of one grammar.
type Language struct {
	syntax.Grammar
	// Rules lower the node types that their keys list. A type without a rule becomes Other.
	Rules map[string]Rule
	// Sites is the source of the query that finds File.Sites.
	Sites string
	// Outline is the source of the query for a file's imports and top-level names.
	Outline string
	// Finish, if set, settles what only the whole bound file shows.
	Finish func(*ir.File)

	// rules is indexed by type.
	rules          []Rule
	sites, outline *syntax.Query
}

// Prepared returns the language, ready for use.
func Prepared(language *Language) *Language {
	language.Prepare()
	byName := map[string]Rule{"ERROR": Spliced}
	for names, rule := range language.Rules {
		for name := range strings.FieldsSeq(names) {
			byName[name] = rule
		}
	}
	for _, t := range language.Types() {
		language.rules = append(language.rules, byName[t.Name])
	}
	language.sites, language.outline = language.Query(language.Sites), language.Query(language.Outline)
	return language
}

// ReadOutline parses one file for its outline.
func (language *Language) ReadOutline(path, text string, maxDepth int) (ir.Outline, error) {
	return language.Grammar.Outline(language.outline, path, text, maxDepth)
}

// Read parses, lowers and binds one file.
func (language *Language) Read(path, text string, maxDepth int) (*ir.File, error) {
	l := &Lowerer{Source: text, language: language, path: path, workspace: syntax.NewWorkspace()}
	defer l.workspace.Release()
	tree, err := language.Parse(path, text, maxDepth)
	if err != nil {
		return nil, err
	}
	code := []byte(text)
	root, err := tree.Copy(l.workspace, code, language.sites)
	if tree.Close(); err != nil {
		return nil, err
	}
	l.Code = string(code)
	file := &ir.File{Path: path, Language: ir.Detect(path, text), Text: text, Root: l.module(root), Errors: tree.Errors}
	if l.failure != nil {
		return nil, l.failure
	}
	if !ir.Bind(file, syntax.LevelsPerNode*maxDepth) {
		return nil, syntax.ErrTooDeep
	}
	if language.Finish != nil {
		language.Finish(file)
	}
	collectSites(file)
	return file, nil
}

func (l *Lowerer) module(root *syntax.Node) *ir.Node {
	statements := root.Kids()
	if l.language.rules[root.Type.Index] != nil {
		statements = []*syntax.Node{root}
	}
	n := l.List(ir.Module, root, statements)
	n.Start, n.End = 0, int32(len(l.Source))
	return n
}
