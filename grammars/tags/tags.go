// Package tags finds functions, calls and variables with one small query for
// each language. It shares only the parser with the lowering, so that the mutation
// benchmark does not inherit the scanner's blind spots.
package tags

import (
	"cmp"
	"embed"
	"maps"
	"path"
	"slices"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/csharp"
	"github.com/smacker/go-tree-sitter/golang"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/kotlin"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

// Span is a range of bytes. The zero value is nothing.
type Span struct{ Start, End int }

// Holds reports whether inner lies within s.
func (s Span) Holds(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Function is a function, a method, a lambda, or the branch that a string selects.
type Function struct {
	Span
	// Header is where its decorators start, or else Start.
	Header            int
	Name, Label, Body Span
}

// Call is the name that is called, and what stands before its dot.
type Call struct{ Name, Receiver Span }

// Local is a variable's name, the statement that declares it, and the block in which it counts.
type Local struct{ Name, Declaration, Scope Span }

// File is what the query found.
type File struct {
	// Functions are sorted by start, an outer one first.
	Functions []*Function
	Calls     []Call
	Locals    []Local
	// Checks are the conditions of branches that throw or return.
	Checks []Span
	// Keys are the places where a name means more than a variable.
	Keys                                                []Span
	Classes, Statements, Identifiers, Imports, Comments []Span
	HasError                                            bool
}

//go:embed *.scm
var queries embed.FS

// grammar is a language with its query.
type grammar struct {
	syntax.Grammar
	query *syntax.Query
}

func newGrammar(language *sitter.Language, name string) *grammar {
	source, _ := queries.ReadFile(name + ".scm") // An empty query finds nothing, which the tests show.
	g := &grammar{Grammar: syntax.Grammar{Language: language}}
	g.query = g.Query(string(source))
	return g
}

var (
	tsxGrammar = newGrammar(tsx.GetLanguage(), "javascript")
	grammars   = map[*ir.Language]*grammar{
		ir.TypeScript: newGrammar(typescript.GetLanguage(), "javascript"),
		ir.JavaScript: newGrammar(javascript.GetLanguage(), "javascript"),
		ir.Python:     newGrammar(python.GetLanguage(), "python"),
		ir.Java:       newGrammar(java.GetLanguage(), "java"),
		ir.Kotlin:     newGrammar(kotlin.GetLanguage(), "kotlin"),
		ir.Go:         newGrammar(golang.GetLanguage(), "go"),
		ir.CSharp:     newGrammar(csharp.GetLanguage(), "csharp"),
		ir.Rust:       newGrammar(rust.GetLanguage(), "rust"),
	}
)

// maxDepth is far beyond any code that people write.
const maxDepth = 1 << 20

// Read tags a file in a language that is read.
func Read(name, text string) (*File, error) {
	g := grammars[ir.LanguageOf(name)]
	if path.Ext(name) == ".tsx" {
		g = tsxGrammar
	}
	tree, err := g.Parse(name, text, maxDepth)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	file, functions := &File{HasError: len(tree.Errors) > 0}, map[Span]*Function{}
	tree.Match(g.query, func(captures []syntax.Capture) {
		captured := map[string]Span{}
		for _, capture := range captures {
			start, end := capture.Span()
			captured[capture.Name] = Span{int(start), int(end)}
		}
		file.add(captured, functions)
	})
	file.Functions = slices.SortedFunc(maps.Values(functions), func(a, b *Function) int {
		return cmp.Or(a.Start-b.Start, b.End-a.End)
	})
	return file, nil
}

// add takes one match. Several matches may each tell a part of one function.
func (f *File) add(captured map[string]Span, functions map[Span]*Function) {
	for name, span := range captured {
		switch name {
		case "function":
			fn := cmp.Or(functions[span], &Function{Span: span, Header: span.Start})
			functions[span] = fn
			fn.Name, fn.Label = cmp.Or(fn.Name, captured["name"]), cmp.Or(fn.Label, captured["label"])
			fn.Body = cmp.Or(fn.Body, captured["body"])
			for _, before := range []string{"header", "name", "label"} {
				if part, ok := captured[before]; ok {
					fn.Header = min(fn.Header, part.Start)
				}
			}
		case "call":
			f.Calls = append(f.Calls, Call{span, captured["receiver"]})
		case "local":
			f.Locals = append(f.Locals, Local{span, captured["declaration"], captured["scope"]})
		case "check":
			f.Checks = append(f.Checks, span)
		case "key":
			f.Keys = append(f.Keys, span)
		case "class":
			f.Classes = append(f.Classes, span)
		case "statement":
			f.Statements = append(f.Statements, span)
		case "identifier":
			f.Identifiers = append(f.Identifiers, span)
		case "import":
			f.Imports = append(f.Imports, span)
		case "comment":
			f.Comments = append(f.Comments, span)
		}
	}
}
