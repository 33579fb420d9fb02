package corpus

import "github.com/ambit/ambit/grammars/ir"

// maxDeclarations is the size from which a file of types is generated, and not worth parsing.
const maxDeclarations = 64 << 10

type parseState uint8

const (
	idle parseState = iota
	wanted
	parsing
	parsed
)

// release frees the parsed file. The queue's mutex is held.
func (s *Source) release() {
	if s.state != parsing {
		s.state, s.file = idle, nil
	}
}

// parse is called with the mutex held, and releases it while it works.
func (c *Corpus) parse(source *Source) {
	q := &c.ahead
	counted := source.state == wanted
	source.state = parsing
	q.mutex.Unlock()
	var file *ir.File
	var err error
	if c.read(source); source.Gap == nil && (!source.Inert || len(source.Text) < maxDeclarations) {
		file, err = c.lower(source)
	}
	if counted {
		c.advance()
	}
	q.mutex.Lock()
	source.state, source.file, source.Err = parsed, file, err
	q.changed.Broadcast()
}

// Prefetch has a file parsed in the background. It changes no result.
func (c *Corpus) Prefetch(path string) { c.prefetch(c.byPath[path]) }

func (c *Corpus) prefetch(source *Source) {
	q := &c.ahead
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if source != nil && source.state < wanted {
		c.total.Add(1)
		source.state, q.wanted = wanted, append(q.wanted, source)
		q.changed.Broadcast()
	}
}

// File returns a parsed source file, or nil if there is none or it cannot be parsed.
func (c *Group) File(path string) *ir.File {
	source := c.byPath[path]
	if source == nil {
		return nil
	}
	return c.lowered(source).file
}

func (c *Group) lowered(source *Source) *lowered {
	c.latest = source.Path
	if c.files[source] == nil {
		c.files[source] = &lowered{file: c.consult(source)}
	}
	return c.files[source]
}

// Latest returns the file that was last asked for.
func (c *Group) Latest() string { return c.latest }

// consult waits for a file, and meanwhile parses others that are wanted.
func (c *Corpus) consult(source *Source) *ir.File {
	q := &c.ahead
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for source.state != parsed {
		if source.state != parsing {
			c.parse(source)
		} else if other := q.next(); other != nil {
			c.parse(other)
		} else {
			q.changed.Wait()
		}
	}
	source.Consulted = true
	return source.file
}

// Files parses several files at once and returns those that could be parsed.
func (c *Group) Files(sources []*Source) []*ir.File {
	for _, source := range sources {
		if len(sources) > 1 {
			c.Prefetch(source.Path)
		}
	}
	var files []*ir.File
	for _, source := range sources {
		if file := c.File(source.Path); file != nil {
			files = append(files, file)
		}
	}
	return files
}
