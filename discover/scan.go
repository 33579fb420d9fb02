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

	"github.com/ambit/ambit/discover/agentconfig"
	"github.com/ambit/ambit/discover/internal/controls"
	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/coverage"
	"github.com/ambit/ambit/discover/internal/dispatch"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/reach"
	"github.com/ambit/ambit/discover/internal/record"
	"github.com/ambit/ambit/discover/internal/rows"
	"github.com/ambit/ambit/discover/internal/schema"
	"github.com/ambit/ambit/discover/internal/shapes"
	"github.com/ambit/ambit/discover/internal/sites"
	"github.com/ambit/ambit/discover/internal/spelled"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/internal/parallel"
)

// Framework describes how one SDK hands tools to a model, in the format of
// docs/adding-a-framework.md.
type Framework = knowledge.Framework

// Form is one API of a Framework.
type Form = knowledge.Form

// scan is what holds for the whole tree. It does not change while the groups are analysed.
type scan struct {
	options Options
	// words makes the catalogues too.
	words      func() *sites.WordTest
	catalogues knowledge.Catalogues
	candidates map[*corpus.Source]sites.Candidate
	files      *reach.Files
	data       *rows.Files
	// everything tries every form in every file. With fired, which is told of the forms that were used, it is for tests.
	everything bool
	fired      func(map[*Form]bool)
}

// Scan reads a folder and returns what it holds.
func Scan(fsys fs.FS, o Options) (*Inventory, error) { return (&scan{options: o}).run(fsys) }

func (s *scan) run(fsys fs.FS) (*Inventory, error) {
	o := &s.options
	for i := range o.Frameworks {
		if err := o.Frameworks[i].Validate(); err != nil {
			return nil, err
		}
	}
	o.Limits = o.Limits.orDefaults()
	listing, err := tree.Walk(fsys, tree.Options{
		Include: o.Include, Exclude: o.Exclude, Git: (*tree.Git)(o.Git), Tests: o.Tests,
		IsConfig: agentconfig.IsProjectFile, IsConfigFolder: agentconfig.IsProjectFolder,
		FileBytes: o.Limits.FileBytes, Files: o.Limits.Files, Nesting: o.Limits.Nesting,
	})
	if err != nil {
		return nil, err
	}
	s.words = sync.OnceValue(func() *sites.WordTest {
		s.catalogues = cataloguesFor(listing.Sources, o.Frameworks)
		return sites.NewWordTest(s.catalogues)
	})
	whole := corpus.Open(fsys, listing, corpus.Options{
		Tests: o.Tests, FileBytes: o.Limits.FileBytes, Nesting: o.Limits.Nesting, Cache: o.Cache, Progress: o.Progress,
	})
	inv, err := corpus.Remembered(whole, questionOf(*o, listing), func() (*Inventory, error) {
		return s.inventory(whole, listing)
	})
	if err != nil {
		return nil, err
	}
	if o.Only != "" {
		inv.Keep(o.Only)
	}
	if o.Around != nil {
		if err := followOutside(inv, *o); err != nil {
			return nil, err
		}
	}
	inv.Sort()
	return inv, nil
}

// question is all that an inventory depends on, apart from the build and the content of files.
type question struct {
	Options Options
	Listing *tree.Listing
}

func questionOf(o Options, listing *tree.Listing) *question {
	// Git has made the listing, and the others do not bear on the analysis.
	o.Git, o.Only, o.Around, o.Cache, o.Progress = nil, "", nil, nil, nil
	return &question{o, listing}
}

func (s *scan) inventory(whole *corpus.Corpus, listing *tree.Listing) (*Inventory, error) {
	o := &s.options
	var beside sync.WaitGroup
	beside.Go(func() { s.words() })
	s.files, s.data = reach.NewFiles(listing, o.Tests), rows.NewFiles(listing, o.Tests)
	whole.Index()
	beside.Go(func() { s.findCandidates(whole) })
	groups := whole.Groups()
	beside.Wait()

	parts, faults := make([]Inventory, len(groups)), make([]error, len(groups))
	var configured Inventory
	beside.Go(func() { configured = coverage.AgentConfiguration(whole, listing, o.Tests) })
	whole.Analyse(groups, func(i int) { parts[i], faults[i] = s.analyse(groups[i]) })
	beside.Wait()
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	sketched, err := spelled.Find(whole, listing, spelled.Options{
		Tests: o.Tests, Nesting: o.Limits.Nesting, Files: s.files.Matching,
	})
	if err != nil {
		return nil, err
	}
	inv := new(coverage.Of(whole, listing, sketched.Unread, o.Tests))
	inv.Files = append(inv.Files, sketched.Files...)
	for _, part := range slices.Concat([]Inventory{configured}, parts, []Inventory{sketched.Inventory}) {
		inv.Add(part)
	}
	if slices.Contains(listing.Others, coverage.Manifest) {
		inv.Unresolved = append(inv.Unresolved, coverage.ServedElsewhere(whole, inv)...)
	}
	return inv, whole.Err()
}

func cataloguesFor(sources []tree.Source, own []Framework) knowledge.Catalogues {
	catalogues := knowledge.Catalogues{}
	for _, source := range sources {
		if family := source.Language.Family; catalogues[family] == nil {
			catalogues[family] = knowledge.NewCatalogue(family, own)
		}
	}
	return catalogues
}

// findCandidates lets words pick the files whose sites are wanted.
func (s *scan) findCandidates(whole *corpus.Corpus) {
	s.candidates = make(map[*corpus.Source]sites.Candidate, len(whole.Sources))
	for _, candidate := range parallel.Map(whole.Included(), s.candidate) {
		s.candidates[candidate.Source] = candidate
	}
}

func (s *scan) candidate(source *corpus.Source) sites.Candidate {
	if s.everything {
		return s.words().Everything(source)
	}
	return s.words().Test(source)
}

// analyse returns what one group of packages holds.
func (s *scan) analyse(group *corpus.Group) (inv Inventory, err error) {
	defer func() {
		// A fault in the analysis must end the run as an error, never as a result.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error near %s: %v\n%s", group.Latest(), fault, debug.Stack())
		}
	}()
	r := usage.NewReader(group, s.catalogues, s.options.Limits.Steps, s.files.Matching)
	candidates := make([]sites.Candidate, len(group.Members))
	for i, source := range group.Members {
		candidates[i] = s.candidates[source]
	}
	read := sites.Find(r, candidates)
	if s.fired != nil {
		s.fired(read.Fired)
	}
	found := read.Found
	addShapes(found, shapes.Find(r, found, shapes.Options{Agentic: read.Agentic, Everything: s.everything}))
	rows.Define(r, found, rows.Options{Files: s.data, Agentic: read.Agentic})
	joined := dispatch.Join(r, found)
	for _, entry := range joined.Unlisted {
		found.Report(entry)
	}
	sent := map[*tools.Definition]schema.Declaration{}
	for _, d := range found.Definitions {
		r.Begin()
		sent[d] = schema.Read(r, joined.Handlers[d].Tool, d.Declared, found.Unresolved)
	}
	flows := s.followArguments(r, found, joined.Handlers, sent)
	offers := found.Settle(r)
	around := controls.Find(r, found, controls.Options{Pin: s.options.Pin, Files: s.files.Matching})
	built := record.Build(r, record.Input{
		Found: found, Offers: offers, Handlers: joined.Handlers, Sent: sent, Flows: flows,
		Controls: around, Files: s.files,
	})
	for _, file := range read.Doubtful {
		built.Relied[file] = true
	}
	built.Gaps = coverage.SyntaxErrors(group.Corpus, built.Relied)
	return built.Inventory, nil
}

func addShapes(found *tools.Set, result shapes.Result) {
	for _, shape := range result.Tools {
		d := found.Define(shape.Tool, shape.Name)
		if feeds := shape.Feeds; feeds != nil && feeds.Scope != nil && !d.Placed {
			feeds.Scope.Place(tools.Placement{Definition: d, Name: shape.Name, At: feeds.Node})
		}
	}
	for _, entry := range result.Unresolved {
		found.Report(entry)
	}
}
