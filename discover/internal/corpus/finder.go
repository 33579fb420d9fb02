package corpus

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// finder tells which of some sources may hold a word. Testing each one's filter is quadratic in a
// project of thousands of tools, so once that has cost as much as an index of all words would, it builds one.
type finder struct {
	sources []*Source
	mutex   sync.Mutex
	// probesLeft is how many more filters it tests.
	probesLeft int
	index      map[probe][]*Source
}

// bytesPerProbe is how many bytes can be indexed in the time that one filter takes to test.
const bytesPerProbe = 1

func newFinder(sources []*Source) *finder {
	f := &finder{sources: sources}
	for _, source := range sources {
		f.probesLeft += len(source.searched) / bytesPerProbe
	}
	return f
}

// find returns a new list, in the order of the sources.
func (f *finder) find(word Word) (found []*Source) {
	if len(word.probes) == 0 {
		return nil
	}
	for _, source := range f.candidates(word) {
		if source.MayHave(word) {
			found = append(found, source)
		}
	}
	return found
}

func (f *finder) candidates(word Word) []*Source {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.probesLeft -= len(f.sources); f.probesLeft >= 0 {
		return f.sources
	}
	if f.index == nil {
		f.index = map[probe][]*Source{}
		for _, source := range f.sources {
			for hash := range wordHashes(source.searched) {
				p := probeFor(hash)
				if holders := f.index[p]; len(holders) == 0 || holders[len(holders)-1] != source {
					f.index[p] = append(holders, source)
				}
			}
		}
	}
	return f.index[slices.MinFunc(word.probes, func(a, b probe) int { return len(f.index[a]) - len(f.index[b]) })]
}

// projectReader is the imports.Reader of a Corpus.
type projectReader struct{ *Corpus }

// hides reports whether a file is a test whose imports say nothing about what the product can see.
func (r projectReader) hides(source *Source) bool {
	return source != nil && source.Test && !r.options.Tests && source.Language.FileModules
}

func (r projectReader) Text(path string) string {
	if r.hides(r.byPath[path]) {
		return ""
	}
	return r.Corpus.Text(path)
}

func (r projectReader) Language(path string) *ir.Language {
	if source := r.byPath[path]; source != nil {
		return source.Language
	}
	return nil
}

func (r projectReader) Outline(path string) ir.Outline {
	if source := r.byPath[path]; source != nil && !r.hides(source) {
		return r.outlineOf(source)
	}
	return ir.Outline{}
}

func (r projectReader) Opening(path string, length int) ir.Outline {
	// A failure leaves the outline partial.
	outline, _ := grammars.Outline(path, r.Text(path)[:length], r.options.Nesting)
	return outline
}

func (r projectReader) Finder(paths []string) func(string) []string {
	var sources []*Source
	for _, path := range paths {
		if source := r.byPath[path]; source != nil {
			r.read(source)
			sources = append(sources, source)
		}
	}
	f := newFinder(sources)
	return func(text string) (holders []string) {
		word := NewWord(text)
		for _, source := range f.find(word) {
			if source.Has(word) {
				holders = append(holders, source.Path)
			}
		}
		return holders
	}
}
