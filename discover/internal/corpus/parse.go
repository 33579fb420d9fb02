package corpus

import (
	"sync"

	"github.com/ambit/ambit/grammars"
)

const (
	// maxDeclarations is the size from which a file of types is generated, and not worth parsing.
	maxDeclarations = 64 << 10
	// maxGuess is the size of the largest file that is parsed only because it may be needed.
	maxGuess = 200 << 10
)

type parseState uint8

const (
	idle parseState = iota
	guessed
	wanted
	parsing
	parsed
)

// queue holds the files to parse ahead of the analysis: first those that it
// is about to ask for, then, if a core is free, those that they import.
type queue struct {
	mutex           sync.Mutex
	changed         sync.Cond
	wanted, guessed []*Source
	running         int
	closed          bool
}

// next takes a file to parse, or returns nil. The mutex is held.
func (q *queue) next(guessing bool) *Source {
	for _, list := range []*[]*Source{&q.wanted, &q.guessed} {
		for len(*list) > 0 && (guessing || list == &q.wanted) {
			source := (*list)[0]
			if *list = (*list)[1:]; source.state < parsing {
				return source
			}
		}
	}
	return nil
}

func (c *Corpus) work() {
	q := &c.ahead
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for !q.closed {
		if source := q.next(true); source != nil {
			c.parse(source)
		} else {
			q.changed.Wait()
		}
	}
}

// Close stops parsing ahead.
func (c *Corpus) Close() {
	c.ahead.mutex.Lock()
	defer c.ahead.mutex.Unlock()
	c.ahead.closed = true
	c.ahead.changed.Broadcast()
	for c.ahead.running > 0 {
		c.ahead.changed.Wait()
	}
}

// parse is called with the mutex held, and releases it while it works.
func (c *Corpus) parse(source *Source) {
	q := &c.ahead
	counted := source.state == wanted
	source.state, q.running = parsing, q.running+1
	q.mutex.Unlock()
	var imported []*Source
	if c.read(source); source.Gap == nil && (!source.declaresOnly() || len(source.Text) < maxDeclarations) {
		if source.file, source.Err = grammars.Parse(source.Path, source.Text, c.options.Nesting); source.file != nil {
			imported = c.importsOf(source.file)
		}
	}
	if counted {
		c.advance()
	}
	q.mutex.Lock()
	source.state, q.running = parsed, q.running-1
	for _, next := range imported {
		if next.state == idle {
			next.state, q.guessed = guessed, append(q.guessed, next)
		}
	}
	q.changed.Broadcast()
}

// importsOf returns the files of its own package that a file imports at its top.
func (c *Corpus) importsOf(file *grammars.File) (imported []*Source) {
	for _, statement := range file.Root.Kids {
		member := statement.Kid(grammars.ValueAt)
		if !statement.Has(grammars.Imported) || !member.Kid(0).Is(grammars.Import) || !file.Language.FileModules {
			continue
		}
		if m, ok := c.Project.Resolve(file.Path, member.Kid(0).Text); ok {
			if child, ok := c.Project.Child(m, member.Text); ok {
				m = child
			}
			source := c.byPath[m.File]
			if source != nil && !source.Test && len(source.Text) < maxGuess && c.Project.PackageOf(m.File) == c.Project.PackageOf(file.Path) {
				imported = append(imported, source)
			}
		}
	}
	return imported
}

// Prefetch has a file parsed in the background. It changes no result.
func (c *Corpus) Prefetch(path string) {
	q := &c.ahead
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if source := c.byPath[path]; source != nil && source.state < wanted {
		c.total.Add(1)
		source.state, q.wanted = wanted, append(q.wanted, source)
		q.changed.Broadcast()
	}
}

// File returns a parsed source file, or nil if there is none or it cannot be parsed.
func (c *Corpus) File(path string) *grammars.File {
	source := c.byPath[path]
	if source == nil {
		return nil
	}
	if c.Latest = path; source.Consulted && source.file != nil {
		return source.file
	}
	q := &c.ahead
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for source.state != parsed {
		if source.state != parsing {
			c.parse(source)
		} else if other := q.next(false); other != nil {
			c.parse(other)
		} else {
			q.changed.Wait()
		}
	}
	source.Consulted = true
	return source.file
}

// Files parses several files at once and returns those that could be parsed.
func (c *Corpus) Files(sources []*Source) []*grammars.File {
	for _, source := range sources {
		if !source.Consulted && len(sources) > 1 {
			c.Prefetch(source.Path)
		}
	}
	var files []*grammars.File
	for _, source := range sources {
		if file := c.File(source.Path); file != nil {
			files = append(files, file)
		}
	}
	return files
}
