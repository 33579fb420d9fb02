package sites

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// WordTest tells which forms a file could use. It asks only whether a word occurs,
// wherever it stands, and is safe for concurrent use.
type WordTest struct {
	families map[string][]frameworkWords
}

type frameworkWords struct {
	framework *knowledge.Framework
	modules   []corpus.Word
	forms     []formWords
}

// formWords are the spellings of a form, of which a file must hold one.
type formWords struct {
	form      *knowledge.Form
	spellings []spelling
}

// spelling is the words of one API, of which a file must hold all.
type spelling struct {
	words []corpus.Word
	// stem is the beginning of a last name that is open-ended.
	stem *corpus.Word
}

// Candidate is a file with the words of some forms, or of an SDK's modules.
type Candidate struct {
	Source *corpus.Source
	Forms  []*knowledge.Form
	// Names are the frameworks of which it spells a module.
	Names []*knowledge.Framework
}

// NewWordTest prepares the words of all forms.
func NewWordTest(catalogues knowledge.Catalogues) *WordTest {
	t := &WordTest{families: map[string][]frameworkWords{}}
	for family, catalogue := range catalogues {
		for _, framework := range catalogue.Frameworks {
			words := frameworkWords{framework: framework}
			for _, module := range framework.Modules {
				words.modules = append(words.modules, corpus.NewWord(module))
			}
			for i := range framework.Forms {
				words.forms = append(words.forms, formWords{&framework.Forms[i], spellingsOf(&framework.Forms[i])})
			}
			t.families[family] = append(t.families[family], words)
		}
	}
	return t
}

func spellingsOf(form *knowledge.Form) (spellings []spelling) {
	if form.Kind == knowledge.Literal {
		return []spelling{{words: []corpus.Word{corpus.NewWord(string(form.When))}}}
	}
	for _, api := range form.API {
		var s spelling
		if last, open := strings.CutSuffix(knowledge.Last(api), "*"); open {
			s.stem = new(corpus.NewWord(last))
		} else {
			s.words = append(s.words, corpus.NewWord(last))
		}
		if first := knowledge.First(api); first != api && !form.IsMethod() {
			s.words = append(s.words, corpus.NewWord(first))
		}
		spellings = append(spellings, s)
	}
	return spellings
}

func (s spelling) occursIn(source *corpus.Source) bool {
	for _, word := range s.words {
		if !source.MayHave(word) {
			return false
		}
	}
	return s.stem == nil || source.Spells(*s.stem)
}

// Test returns what a file could use, by its words.
func (t *WordTest) Test(source *corpus.Source) Candidate {
	candidate := Candidate{Source: source}
	for _, words := range t.families[source.Language.Family] {
		if slices.ContainsFunc(words.modules, func(module corpus.Word) bool { return spellsModule(source, module) }) {
			candidate.Names = append(candidate.Names, words.framework)
		}
		for _, f := range words.forms {
			spelled := slices.ContainsFunc(f.spellings, func(s spelling) bool { return s.occursIn(source) })
			if spelled && (f.form.Kind != knowledge.Literal || hasTag(source, f.form.Is)) {
				candidate.Forms = append(candidate.Forms, f.form)
			}
		}
	}
	return candidate
}

// Everything is the oracle of Test: every file may use every form.
func (t *WordTest) Everything(source *corpus.Source) Candidate {
	candidate := Candidate{Source: source}
	for _, words := range t.families[source.Language.Family] {
		candidate.Names = append(candidate.Names, words.framework)
		for _, f := range words.forms {
			candidate.Forms = append(candidate.Forms, f.form)
		}
	}
	return candidate
}

// https starts the address of a module on a CDN.
var https = corpus.NewWord("https")

// spellsModule looks for each word of a module's path. Where modules are strings, the quote is part of the word.
func spellsModule(source *corpus.Source, module corpus.Word) bool {
	if !source.MayHave(module) {
		return false
	}
	openings := []string{`"`, "'", "`", "npm:"}
	if source.MayHave(https) {
		openings = append(openings, "/")
	}
	return !source.Language.Exports || slices.ContainsFunc(openings, func(opening string) bool {
		return strings.Contains(source.Text, opening+module.Text)
	})
}

// hasTag looks for one of the strings that tag a literal, if it has any.
func hasTag(source *corpus.Source, tags knowledge.Names) bool {
	return tags == nil || slices.ContainsFunc(tags, func(tag string) bool {
		return slices.ContainsFunc([]string{`"`, "'", "`"}, func(quote string) bool {
			return strings.Contains(source.Text, quote+tag+quote)
		})
	})
}

// sdkUse says what the files of a group do with each SDK. It parses files only when asked.
type sdkUse struct {
	corpus *corpus.Group
	// naming are the files that spell an SDK's module, and offering those of them whose language can give it a new name.
	naming, offering map[*knowledge.Framework][]*corpus.Source
	// imported and passed remember the answers of isImported and isPassedOn.
	imported, passed map[*knowledge.Framework]bool
}

func newSDKUse(group *corpus.Group, candidates []Candidate) *sdkUse {
	s := &sdkUse{
		corpus: group, naming: map[*knowledge.Framework][]*corpus.Source{},
		offering: map[*knowledge.Framework][]*corpus.Source{},
		imported: map[*knowledge.Framework]bool{}, passed: map[*knowledge.Framework]bool{},
	}
	for _, candidate := range candidates {
		for _, framework := range candidate.Names {
			s.naming[framework] = append(s.naming[framework], candidate.Source)
			if !candidate.Source.Language.OnlyClasses {
				s.offering[framework] = append(s.offering[framework], candidate.Source)
			}
		}
	}
	return s
}

// mayUse reports whether a form can fire in a file that spells it.
func (s *sdkUse) mayUse(candidate Candidate, form *knowledge.Form) bool {
	switch {
	case form.Kind == knowledge.Literal || form.Loose && form.Serves == inventory.Tool:
		return true
	case !s.isImported(form.Framework):
		return false
	}
	return form.IsMethod() || slices.Contains(candidate.Names, form.Framework) || s.isPassedOn(form.Framework)
}

// isImported reports whether any file imports an SDK.
func (s *sdkUse) isImported(framework *knowledge.Framework) bool {
	return s.anyReference(s.imported, framework, s.naming[framework], func(*ir.Node) bool { return true })
}

// isPassedOn reports whether a file can get a name of an SDK from one of the project's own.
func (s *sdkUse) isPassedOn(framework *knowledge.Framework) bool {
	return s.anyReference(s.passed, framework, s.offering[framework], passesOn)
}

func (s *sdkUse) anyReference(
	known map[*knowledge.Framework]bool,
	f *knowledge.Framework,
	sources []*corpus.Source,
	is func(*ir.Node) bool,
) bool {
	found, ok := known[f]
	if !ok {
		for source := range s.corpus.InTurn(sources) {
			if found = slices.ContainsFunc(referencesTo(s.corpus.File(source.Path), f), is); found {
				break
			}
		}
		known[f] = found
	}
	return found
}

// referencesTo returns the imports and the qualified names by which a file, which may be nil, reaches an SDK.
func referencesTo(file *ir.File, framework *knowledge.Framework) (references []*ir.Node) {
	if file == nil {
		return nil
	}
	file.Root.Walk(func(n *ir.Node) bool {
		if n.Kind != ir.Import && (n.Kind != ir.Name || n.Var != nil || !file.Language.DottedNames) {
			return true
		}
		name, whole := ir.BareSpecifier(n.Text), n
		for ; whole.Parent.Is(ir.Member); whole = whole.Parent {
			name += "." + whole.Parent.Text
		}
		if framework.Covers(name) && (n.Kind == ir.Import || whole != n) {
			references = append(references, whole)
		}
		return true
	})
	return references
}

// passesOn reports whether a reference to an SDK is exported, or gets a name that other files can use.
func passesOn(reference *ir.Node) bool {
	language, statement := reference.File.Language, reference.Parent
	if language.FileModules && !language.Exports || isAlias(reference) || language.Initialisers {
		return true
	}
	passed := false
	if statement.Is(ir.Assign) {
		statement.Kid(ir.TargetAt).Walk(func(name *ir.Node) bool {
			passed = passed || name.Var != nil && slices.ContainsFunc(name.Var.Uses, isAlias)
			return !passed
		})
	}
	return passed
}

// isAlias reports whether a reference is, at the top level, all that an export or a shared name holds.
func isAlias(n *ir.Node) bool {
	for n.Parent.Is(ir.Member) || n.Parent.Is(ir.Wrap) || n.Parent.Is(ir.Pair) || n.Parent.Is(ir.Map) {
		n = n.Parent
	}
	holder := n.Parent
	declares := holder.Is(ir.Assign) && !holder.Has(ir.Imported) && !n.File.Language.Exports
	isValue := holder.Kid(ir.ValueAt) == n || holder.Kid(ir.ValueAt) == nil
	return holder.Is(ir.Export) || holder.Has(ir.Exported) && isValue || declares && isValue && holder.Parent.Is(ir.Module)
}
