// Package discover finds the tools that source code hands to an AI agent, and
// the code that each of them reaches. It runs none of the code that it reads.
package discover

import (
	"cmp"
	"fmt"
	"io/fs"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/forms"
	"github.com/ambit/ambit/discover/internal/tree"
	g "github.com/ambit/ambit/grammars"
)

// Framework describes how one SDK hands tools to a model, in the format of
// docs/adding-a-framework.md.
type Framework = forms.Framework

// Form is one API of a Framework.
type Form = forms.Form

// scanner holds one scan: the files, the evaluators, and what was found so far.
type scanner struct {
	options Options
	corpus  *corpus.Corpus
	// others are the files that are not source.
	others     []string
	catalogues map[string]*forms.Catalogue
	// group are the sources that are being analysed.
	group []*corpus.Source
	// eval finds tools; shallow resolves the calls that their handlers make.
	eval, shallow *eval.Evaluator
	// active are the frameworks that some file imports.
	active map[*Framework]bool
	// agentic are the files that import one.
	agentic map[*corpus.Source]bool
	// sdks are the frameworks whose own source is in the tree.
	sdks       map[*Framework]bool
	sdkFolders map[string]bool
	usages     map[*eval.Value][]*usage
	// parseAll turns the byte-level tests off, for the test that they change nothing.
	parseAll bool

	findings
}

// Scan reads a folder and returns what it holds.
func Scan(fsys fs.FS, o Options) (*Inventory, error) { return scan(fsys, o, false) }

func scan(fsys fs.FS, o Options, parseAll bool) (inventory *Inventory, err error) {
	for i := range o.Frameworks {
		if err := o.Frameworks[i].Validate(); err != nil {
			return nil, err
		}
	}
	o.Limits = Limits{
		FileBytes: cmp.Or(o.Limits.FileBytes, DefaultLimits.FileBytes), Files: cmp.Or(o.Limits.Files, DefaultLimits.Files),
		Nesting: cmp.Or(o.Limits.Nesting, DefaultLimits.Nesting), Steps: cmp.Or(o.Limits.Steps, DefaultLimits.Steps),
	}
	listing, err := tree.Walk(fsys, tree.Options{
		Include: o.Include, Exclude: o.Exclude, Git: (*tree.Git)(o.Git),
		FileBytes: o.Limits.FileBytes, Files: o.Limits.Files, Nesting: o.Limits.Nesting,
	})
	if err != nil {
		return nil, err
	}
	s := &scanner{
		options: o, others: listing.Others, parseAll: parseAll,
		sdks: map[*Framework]bool{}, sdkFolders: map[string]bool{}, active: map[*Framework]bool{}, agentic: map[*corpus.Source]bool{},
	}
	var loading sync.WaitGroup
	loading.Go(func() { s.catalogues = cataloguesFor(listing.Sources, o.Frameworks) })
	s.corpus = corpus.Read(fsys, listing, corpus.Options{Tests: o.Tests, FileBytes: o.Limits.FileBytes, Nesting: o.Limits.Nesting, Progress: o.Progress})
	defer s.corpus.Close()
	defer func() {
		// A fault in the analysis must end the run as an error, never as a result.
		if fault := recover(); fault != nil {
			inventory, err = nil, fmt.Errorf("internal error near %s: %v\n%s", s.corpus.Latest, fault, debug.Stack())
		}
	}()
	loading.Wait()

	seeds := s.seeds()
	inventory = &Inventory{}
	for _, group := range s.corpus.Groups() {
		s.analyse(group, seeds, inventory)
	}
	s.addCoverage(inventory, listing)
	inventory.sort()
	return inventory, s.corpus.Err()
}

// analyse adds what one group of sources holds to an inventory.
func (s *scanner) analyse(group []*corpus.Source, seeds map[*corpus.Source]*seed, inv *Inventory) {
	s.corpus.Focus(group)
	s.group, s.findings, s.usages = group, newFindings(), map[*eval.Value][]*usage{}
	s.eval = eval.New(s.corpus, s)
	s.shallow = s.eval.Shallow()
	var starts []*seed
	for _, source := range group {
		if start := seeds[source]; start != nil {
			starts = append(starts, start)
			s.corpus.Prefetch(start.Path)
		}
	}
	for _, start := range starts {
		if file := s.corpus.File(start.Path); file != nil {
			if start.forms != nil {
				s.relied[file] = true
			}
			s.readSites(file, start.forms)
			s.reportDisguised(file, start.disguised)
		}
	}
	s.nameByKeys()
	s.reportBlank()
	s.findShapes()
	s.joinBranches()
	s.assemble(inv)
	s.addSyntaxErrors(inv)
}

func cataloguesFor(sources []tree.Source, own []Framework) map[string]*forms.Catalogue {
	catalogues := map[string]*forms.Catalogue{}
	for _, source := range sources {
		if family := source.Language.Family; catalogues[family] == nil {
			catalogues[family] = forms.NewCatalogue(family, own)
		}
	}
	return catalogues
}

func (s *scanner) catalogue(n *g.Node) *forms.Catalogue { return s.catalogues[n.File.Language.Family] }

func (inv *Inventory) sort() {
	slices.SortStableFunc(inv.Files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortStableFunc(inv.Scopes, func(a, b Scope) int { return cmp.Compare(a.Key, b.Key) })
	// Two languages in one package share its unattached scope.
	inv.Scopes = slices.CompactFunc(inv.Scopes, func(a, b Scope) bool { return a.Key == b.Key })
	slices.SortStableFunc(inv.Actions, func(a, b Action) int {
		return cmp.Or(cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Name, b.Name), a.compare(b.Location))
	})
	slices.SortStableFunc(inv.Unresolved, func(a, b Unresolved) int { return cmp.Or(a.compare(b.Location), cmp.Compare(a.Reason, b.Reason)) })
	slices.SortStableFunc(inv.Gaps, func(a, b Gap) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	slices.SortStableFunc(inv.LeftOut, func(a, b LeftOut) int { return cmp.Compare(a.Reason, b.Reason) })
}

func (l Location) compare(other Location) int {
	return cmp.Or(cmp.Compare(l.File, other.File), cmp.Compare(l.Line, other.Line), cmp.Compare(l.Column, other.Column))
}
