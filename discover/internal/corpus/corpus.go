// Package corpus holds the source files of one scan. Every file is read and its
// words are indexed, but it is parsed only when something asks for it.
package corpus

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/discover/internal/cache"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/embedded"
	"github.com/ambit/ambit/grammars/imports"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/parallel"
)

// Options are the settings of a Corpus.
type Options struct {
	// Tests makes test files part of the corpus even if nothing imports them.
	Tests     bool
	FileBytes int64
	Nesting   int
	// Cache and Progress may be nil.
	Cache    *Cache
	Progress func(done, total int)
}

// Source is one source file.
type Source struct {
	tree.Source
	// Code is the whole text, unless the file is a page, component or notebook.
	embedded.Code
	Bytes  int64
	SHA256 string
	// Gap is set if the file could not be read as text.
	Gap *inventory.Gap
	// Inert is true for a file that holds no code: only TypeScript's types, or only markup.
	Inert bool
	// Included is false for a test file that nothing else leads to.
	Included bool
	// Consulted is true once the analysis has used the parsed file.
	Consulted bool
	// Err is why it could not be parsed.
	Err error

	// rank is its place among the sources.
	rank int
	// searched is where words are looked for: Text, then a copy without disguises if it has any.
	searched    string
	words       wordSet
	loaded      bool
	readOnce    sync.Once
	home        Home
	homeOnce    sync.Once
	outline     ir.Outline
	outlineOnce sync.Once
	// The queue's mutex guards these.
	state parseState
	file  *ir.File
}

// Corpus is safe for concurrent use.
type Corpus struct {
	Project *imports.Project
	// Sources are sorted by path.
	Sources []*Source

	fsys    fs.FS
	options Options
	// store keeps parsed files, and results whole results. Either may be nil.
	store, results *cache.Store
	// readings is the set of what was read after Open.
	readings sync.Map
	byPath   map[string]*Source
	readers  sync.Pool
	ahead    queue
	done     atomic.Int64
	total    atomic.Int64
}

// Project returns the packages of a listing. It reads a file only when a question needs it.
func Project(fsys fs.FS, listing *tree.Listing, o Options) *imports.Project {
	return open(fsys, listing, o).Project
}

func open(fsys fs.FS, listing *tree.Listing, o Options) *Corpus {
	c := &Corpus{fsys: fsys, options: o, byPath: make(map[string]*Source, len(listing.Sources))}
	if o.Cache != nil && o.Cache.Dir != "" {
		c.store, c.results = cache.Open(o.Cache.Dir, cache.Parsed), cache.Open(o.Cache.Dir, cache.Results)
	}
	c.readers.New = func() any { return tree.NewReader(fsys, o.FileBytes) }
	importable := make([]string, 0, len(listing.Sources))
	sources, others := make([]Source, len(listing.Sources)), slices.Concat(listing.Others, listing.Unread)
	for i, listed := range listing.Sources {
		source := &sources[i]
		source.Source, source.rank, source.Included = listed, i, o.Tests || !listed.Test
		c.Sources, c.byPath[listed.Path] = append(c.Sources, source), source
		switch {
		case isImportedAsData(source):
			others = append(others, listed.Path)
		case source.Included || importsByPath(source):
			importable = append(importable, listed.Path)
		}
	}
	c.Project = imports.NewProject(importable, others, projectReader{c})
	return c
}

// Open reads the files of a listing that are no tests. Only Remembered may be asked before Index.
func Open(fsys fs.FS, listing *tree.Listing, o Options) *Corpus {
	c := open(fsys, listing, o)
	parallel.Each(c.Included(), func(source *Source) {
		c.withContent(source.Path, func(content tree.Content) { source.take(string(content.Text), content) })
	})
	return c
}

// Included returns a new list of the sources that are included.
func (c *Corpus) Included() []*Source {
	return slices.DeleteFunc(slices.Clone(c.Sources), func(source *Source) bool { return !source.Included })
}

// Index finds the words of each source, and includes the tests that other code leads to.
func (c *Corpus) Index() {
	included := c.Included()
	var entryPoints []string
	var manifests sync.WaitGroup
	manifests.Go(func() { entryPoints = c.Project.EntryPoints(tree.IsTest) })
	c.total.Add(int64(len(included)))
	parallel.Each(included, func(source *Source) {
		c.read(source)
		c.HomeOf(source)
		c.advance()
	})
	manifests.Wait()
	c.ahead.changed.L = &c.ahead.mutex
	c.includeReachedTests(included, entryPoints)
}

func (c *Corpus) advance() {
	if done := c.done.Add(1); c.options.Progress != nil {
		c.options.Progress(int(done), int(c.total.Load()))
	}
}

// Load reads any file of the folder; the text is "" if there is a gap.
func (c *Corpus) Load(path string) (text string, content tree.Content) {
	c.withContent(path, func(read tree.Content) { text, content = string(read.Text), read })
	content.Text = nil
	c.note(path, content)
	return text, content
}

// withContent is the one way to a file. The text is valid only during the call.
func (c *Corpus) withContent(path string, use func(tree.Content)) {
	reader := c.readers.Get().(*tree.Reader)
	defer c.readers.Put(reader)
	use(reader.Read(path))
}

func (s *Source) take(text string, content tree.Content) {
	s.loaded, s.Text, s.Bytes, s.SHA256, s.Gap = true, text, content.Bytes, content.SHA256, content.Gap
}

func (c *Corpus) read(source *Source) {
	source.readOnce.Do(func() {
		if !source.loaded {
			source.take(c.Load(source.Path))
		}
		text := source.Text
		source.Code = embedded.Extract(source.Path, text)
		if source.Inert = declaresOnly(source.Path) || source.Text == "" && text != ""; !source.Inert {
			source.searched = withPlainCopy(source.Text, source.Language)
		}
		source.words = indexWords(source.searched)
	})
}

// isImportedAsData is true for pages and notebooks, which are no modules, as components are.
func isImportedAsData(source *Source) bool {
	return ir.HostedIn(source.Path) != nil && source.Language != ir.TypeScript
}

func declaresOnly(path string) bool {
	return strings.HasSuffix(path, ".d.ts") || strings.HasSuffix(path, ".d.mts") || strings.HasSuffix(path, ".d.cts")
}

// Text returns the text of any file of the folder, or "". Any goroutine may call it.
func (c *Corpus) Text(path string) string {
	if source := c.byPath[path]; source != nil && !isImportedAsData(source) {
		c.read(source)
		return source.Text
	}
	text, _ := c.Load(path)
	return text
}

// Source returns the source file at a path, or nil.
func (c *Corpus) Source(path string) *Source { return c.byPath[path] }

// Err returns the failure of a parser on a file that the analysis needed, or nil.
func (c *Corpus) Err() error {
	for _, source := range c.Sources {
		if source.Consulted && source.Err != nil && !errors.Is(source.Err, grammars.ErrTooDeep) {
			return source.Err
		}
	}
	return nil
}

// Digest covers the content of any file of the folder, apart from its encoding and line ends.
func (c *Corpus) Digest(path string) (digest string) {
	c.withContent(path, func(content tree.Content) {
		c.note(path, content)
		digest = content.Digest()
	})
	return digest
}
