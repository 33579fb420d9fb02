// Package spelled finds the tools that are spelled out in the languages that are read by queries
// alone. It follows no call, so it watches all that a name could mean, and its packages stay open.
package spelled

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/coverage"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/sketch"
	"github.com/ambit/ambit/internal/parallel"
)

// Options are the settings of a search.
type Options struct {
	// Tests is true if test files count.
	Tests   bool
	Nesting int
	// Files returns the files of a base name.
	Files func(name string) []string
}

// Result is what the sketched languages hold.
type Result struct {
	inventory.Inventory
	// Unread are the files in other languages.
	Unread []string
}

// source is one file.
type source struct {
	path, text string
	content    tree.Content
	language   *sketch.Language
	usesSDK    bool
	// sign says why it may hold a tool, or is "".
	sign func() string
	// file is nil if it was not parsed; err may say why.
	file  *sketch.File
	err   error
	tools []*tool
	// isBase is true if it holds a class that tools derive from, and namesTool if it may hand one over.
	isBase, namesTool bool
	// symbol stands for all of it but its tools, once that is watched.
	symbol *inventory.Symbol
}

// search is the files of one language.
type search struct {
	*knowledge.SpelledLanguage
	options Options
	whole   *corpus.Corpus
	byPath  map[string]*source
	// data are the watched files that are not in the language.
	data    map[string]*inventory.Symbol
	sources []*source
	// packages are the folders that hold a manifest.
	packages map[string]bool
	// classes, derived and declaring are keyed by the last part of a name.
	classes, derived map[string][]declaration
	declaring        map[string][]*source
	toolClasses      knowledge.Set
	pending          []reference
	found            *inventory.Inventory
}

// Find reads the files of a listing that have no lowering.
func Find(whole *corpus.Corpus, listing *tree.Listing, o Options) (Result, error) {
	var result Result
	byLanguage := map[*sketch.Language][]*source{}
	for _, s := range parallel.Map(listing.Unread, func(file string) *source { return load(whole, file, o) }) {
		if s.language == nil {
			result.Unread = append(result.Unread, s.path)
		} else {
			byLanguage[s.language] = append(byLanguage[s.language], s)
		}
	}
	for _, language := range sketch.Languages {
		if byLanguage[language] == nil {
			continue
		}
		s := &search{
			SpelledLanguage: (*knowledge.Spelled())[language.Name], whole: whole, sources: byLanguage[language],
			options: o, packages: map[string]bool{}, found: &result.Inventory,
		}
		for _, file := range slices.Concat(listing.Others, listing.Unread) {
			if s.Manifests[path.Base(file)] {
				s.packages[path.Dir(file)] = true
			}
		}
		if err := s.run(); err != nil {
			return Result{}, err
		}
	}
	return result, nil
}

func load(whole *corpus.Corpus, file string, o Options) *source {
	s := &source{path: file}
	if tree.IsTest(file) && !o.Tests || path.Ext(file) != "" && sketch.Detect(file, "") == nil {
		return s
	}
	s.text, s.content = whole.Load(file)
	if s.language = sketch.Detect(file, s.text); s.language != nil {
		s.usesSDK = s.spells((*knowledge.Spelled())[s.language.Name].SDKs)
		s.sign = sync.OnceValue(func() string { return coverage.SignOfTool(file, s.text) })
	}
	return s
}

func (s *source) spells(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s.text, word) })
}

func (s *search) parse(src *source) {
	if src.content.Gap == nil && src.file == nil {
		src.file, src.err = src.language.Read(src.path, src.text, s.options.Nesting)
	}
}

// run parses all files only if one uses an SDK or describes a tool.
func (s *search) run() error {
	if slices.ContainsFunc(s.sources, func(src *source) bool { return src.usesSDK }) ||
		slices.Contains(parallel.Map(s.sources, s.describesTool), true) {
		parallel.Each(s.sources, s.parse)
		s.index()
		for _, src := range s.sources {
			if src.err != nil && !errors.Is(src.err, grammars.ErrTooDeep) {
				return src.err
			}
			s.findTools(src)
		}
		s.record()
	}
	for _, gap := range parallel.Map(s.sources, s.gapOf) {
		if gap != nil {
			s.found.Gaps = append(s.found.Gaps, *gap)
		}
	}
	for _, src := range s.sources {
		if c := src.content; c.SHA256 != "" {
			s.found.Files = append(s.found.Files, inventory.File{Path: src.path, Bytes: c.Bytes, SHA256: c.SHA256})
		}
	}
	return nil
}

// gapOf returns the gap of a file that may hold more than was found, or nil.
func (s *search) gapOf(src *source) *inventory.Gap {
	gap := func(line int, reason, detail string) *inventory.Gap {
		return &inventory.Gap{File: src.path, Line: line, Reason: reason, Detail: detail, Digest: s.whole.Digest(src.path)}
	}
	switch {
	case src.content.Gap != nil:
		return src.content.Gap
	case src.err != nil:
		return gap(0, "too_deep", coverage.TooDeep)
	case src.symbol != nil && len(src.file.Source.Errors) > 0:
		line, _ := src.file.Source.Line(src.file.Source.Errors[0].Start)
		return gap(line, "syntax_error", coverage.DoesNotParse)
	case src.tools != nil || src.isBase || src.namesTool:
		return nil
	}
	if sign := src.sign(); sign != "" {
		return gap(0, "unread_language", sign+", and no tool in it is spelled out in a form that is read")
	}
	return nil
}

func (s *search) packageOf(src *source) string {
	dir := path.Dir(src.path)
	for dir != "." && !s.packages[dir] {
		dir = path.Dir(dir)
	}
	return dir
}

// lastName drops the namespaces of a name, and its type arguments.
func lastName(name string) string {
	name, _, _ = strings.Cut(name, "<")
	return cmp.Or(name[strings.LastIndexAny(name, `:\.$`)+1:], name)
}
