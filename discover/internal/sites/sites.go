// Package sites finds where the forms of the known SDKs are used. The queries of each
// language propose candidates, and the evaluator resolves each to a tool, to something
// that is provably no tool, or to an unresolved entry.
package sites

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// Result is what the sites of one group of packages yield.
type Result struct {
	Found *tools.Set
	// Agentic tells whether a file imports a known SDK.
	Agentic func(*corpus.Source) bool
	// Doubtful are the files whose syntax errors may hide a site.
	Doubtful []*ir.File
	// Fired are the forms that were used.
	Fired map[*knowledge.Form]bool
}

// finder holds what is known while the sites are read.
type finder struct {
	reader *usage.Reader
	eval   *eval.Evaluator
	found  *tools.Set
	sdks   *sdkUse
	fired  map[*knowledge.Form]bool
	// met are the tools that the current site has shown, kept or not.
	met map[tools.Identity]bool
	// nameless are the tools that wait for a key to name them, and keyed the calls of those that got one.
	nameless []*tools.Tool
	keyed    map[*ir.Node]bool
	// named are the calls that gave a tool a name in some context, and blank the tools that got none in one.
	named map[*ir.Node]bool
	blank []*tools.Tool
	// contributing are the calls that register a manifest's tools under a name that is not known.
	contributing []*usage.Usage
	// collected are the expressions that were read as tools.
	collected map[*ir.Node]bool
	// answers are the functions that read a low-level server's resources and fill its prompts.
	answers map[offering]usage.Part
}

// Find reads the sites of the candidate files.
func Find(r *usage.Reader, candidates []Candidate) Result {
	f := &finder{
		reader: r, eval: r.Eval, found: tools.NewSet(), sdks: newSDKUse(r.Corpus, candidates),
		fired: map[*knowledge.Form]bool{}, met: map[tools.Identity]bool{},
		keyed: map[*ir.Node]bool{}, named: map[*ir.Node]bool{}, answers: map[offering]usage.Part{},
		collected: map[*ir.Node]bool{},
	}
	naming := map[*corpus.Source][]*knowledge.Framework{}
	var seeds []Candidate
	for _, c := range candidates {
		naming[c.Source] = c.Names
		c.Forms = slices.DeleteFunc(slices.Clone(c.Forms), func(form *knowledge.Form) bool { return !f.sdks.mayUse(c, form) })
		if len(c.Forms) > 0 || c.Source.MayBeDisguised() || c.mayEquip() || c.mayLoad() {
			seeds = append(seeds, c)
			r.Corpus.Prefetch(c.Source.Path)
		}
	}
	result := Result{Found: f.found, Fired: f.fired, Agentic: func(source *corpus.Source) bool {
		return slices.ContainsFunc(naming[source], func(framework *knowledge.Framework) bool {
			return framework.HasTools() && referencesTo(r.Corpus.File(source.Path), framework) != nil
		})
	}}
	for _, seed := range seeds {
		file := r.Corpus.File(seed.Source.Path)
		if file == nil {
			continue
		}
		if f.readFile(file, seed.Forms); seed.mayLoad() {
			f.readLoaders(file, seed.Names)
		}
		if len(file.Errors) > 0 && errorsMayHide(file, seed.Forms) {
			result.Doubtful = append(result.Doubtful, file)
		}
	}
	f.nameByKeys()
	f.nameByManifests()
	for _, seed := range seeds {
		if file := r.Corpus.File(seed.Source.Path); file != nil && seed.mayEquip() {
			f.readUnknownCalls(file, seed.Names)
		}
	}
	f.reportBlank()
	f.giveAnswers()
	return result
}

// errorsMayHide reports whether the lines that do not parse spell a form.
func errorsMayHide(file *ir.File, forms []*knowledge.Form) bool {
	return slices.ContainsFunc(file.Errors, func(span ir.Span) bool {
		_, start := file.Line(span.Start)
		rest, _, _ := strings.Cut(file.Text[span.End:], "\n")
		words := strings.FieldsFunc(file.Text[start:int(span.End)+len(rest)], func(r rune) bool { return !isWordRune(r) })
		return slices.ContainsFunc(forms, func(form *knowledge.Form) bool {
			isKey := form.Kind == knowledge.Literal && form.Is == nil && slices.Contains(words, string(form.When))
			return isKey || slices.ContainsFunc(words, form.Spells)
		})
	})
}

func isWordRune(r rune) bool {
	return r == '_' || r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'
}

func (f *finder) readFile(file *ir.File, forms []*knowledge.Form) {
	catalogue := f.reader.Catalogue(file.Root)
	if f.reader.Corpus.IsClosed(file.Path) {
		// Nothing that an SDK has made can get into it.
		forms = slices.DeleteFunc(slices.Clone(forms), func(form *knowledge.Form) bool {
			return form.IsMethod() && !form.Loose
		})
	}
	literals := slices.DeleteFunc(slices.Clone(forms), func(form *knowledge.Form) bool {
		return form.Kind != knowledge.Literal
	})
	serves := slices.ContainsFunc(forms, func(form *knowledge.Form) bool {
		return !form.Agent && (form.Kind == knowledge.Scope || len(form.On) > 0)
	})
	mayMatter := func(n *ir.Node) bool {
		switch n.Kind {
		case ir.Map:
			return len(literals) > 0
		case ir.Name, ir.Member:
			return serves && n.Kind == ir.Member || catalogue.Named(importedName(n)) != nil
		}
		return n.Kind == ir.Index || serves
	}
	for _, n := range proposals(file, mayMatter) {
		if serves {
			f.readComputed(n)
		}
		switch n.Kind {
		case ir.Map:
			f.readLiteral(n, literals)
		case ir.Index:
			if key, call := n.Kid(1), n.Parent; key.Is(ir.String) && call.Is(ir.Call) && call.Kid(0) == n {
				f.readIndexed(call, catalogue.Named(key.Text), forms)
			}
		case ir.Name, ir.Member:
			spelled := slices.DeleteFunc(slices.Clone(catalogue.Named(importedName(n))), func(form *knowledge.Form) bool {
				return !mayMean(n, form) || !slices.Contains(forms, form)
			})
			if len(spelled) > 0 && ir.Binding(n) == nil && !f.reader.InInlined(n) {
				f.reader.Begin()
				f.readReference(n, spelled)
			}
		}
	}
	if disguised := f.reader.Corpus.Disguised(file); disguised != nil {
		const detail = "a name here is spelled with an escape or a look-alike letter"
		f.found.Report(tools.Unresolved{Node: statementOf(disguised), Reason: tools.Indirect, Detail: detail})
	}
}

// proposals returns, outermost first, the nodes that a file's query found, the names that they call or
// derive from, what the file passes on, and the uses of what it imports.
func proposals(file *ir.File, wanted func(*ir.Node) bool) []*ir.Node {
	seen := map[*ir.Node]bool{}
	var nodes []*ir.Node
	add := func(n *ir.Node) {
		for ; n != nil && !seen[n]; n = n.Kid(0) {
			if wanted(n) {
				seen[n], nodes = true, append(nodes, n)
			}
			if n.Kind != ir.Call && n.Kind != ir.Decorator && n.Kind != ir.Member && n.Kind != ir.Index && n.Kind != ir.Wrap {
				return
			}
		}
	}
	for _, site := range file.Sites {
		add(site)
		if site.Kind == ir.Class {
			for _, base := range site.KidsOf(ir.BasesAt) {
				add(base)
			}
		}
	}
	for _, statement := range file.Root.Kids {
		// Another name for an API leads to its uses in other files.
		if statement.Kind == ir.Export {
			add(statement.Kid(0))
		} else if value := statement.Kid(ir.ValueAt); statement.Kind == ir.Assign && value.Is(ir.Member) {
			add(value)
		}
	}
	for _, v := range file.Globals {
		if importedAs(v) != "" {
			add(v.Defs[0].Parent.Kid(ir.ValueAt))
			for _, use := range v.Uses {
				add(use)
			}
		}
	}
	slices.SortStableFunc(nodes, func(a, b *ir.Node) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End), cmp.Compare(a.Text, b.Text))
	})
	return nodes
}

// mayMean reports whether a reference is spelled as a form's API can be.
func mayMean(n *ir.Node, form *knowledge.Form) bool {
	takenApart := n.Var != nil && n.Var.Defs[0].Parent.Is(ir.Pair)
	if form.IsMethod() && (n.Kind == ir.Member || n.File.Language.ImplicitReceivers || takenApart) {
		return true
	}
	return len(form.On) == 0 && form.Fits(namesOf(n))
}

// namesOf returns the names of a qualified reference.
func namesOf(n *ir.Node) []string {
	switch n.Kind {
	case ir.Member:
		return append(namesOf(n.Kid(0)), n.Text)
	case ir.Index, ir.Call, ir.Wrap:
		return namesOf(n.Kid(0))
	}
	return []string{importedName(n)}
}

// importedName returns the name that a reference has in the module that it comes from, or "" for a plain variable.
func importedName(n *ir.Node) string {
	if n.Kind == ir.Name && n.Var != nil {
		return importedAs(n.Var)
	}
	return n.Text
}

func importedAs(v *ir.Variable) string {
	for _, def := range v.Defs[:min(len(v.Defs), 4)] {
		switch value := def.Parent.Kid(ir.ValueAt); {
		case def.Parent.Is(ir.Pair):
			return def.Parent.Kid(0).Text
		case !def.Parent.Has(ir.Imported):
		case value.Is(ir.Member) && value.Text != "default":
			return value.Text
		default:
			return v.Name
		}
	}
	return ""
}
