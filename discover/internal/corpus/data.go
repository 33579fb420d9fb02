package corpus

import "github.com/ambit/ambit/grammars/ir"

// Adopt makes a data file, whose rows are tools, a part of the package of the source that loads it.
// It is no member: no search leads to it.
func (c *Group) Adopt(file *ir.File, sha256, loader string) {
	source := &Source{SHA256: sha256}
	source.Path, source.Language, source.words = file.Path, file.Language, indexWords("")
	source.homeOnce.Do(func() { source.home = c.HomeOf(c.Source(loader)) })
	if c.adopted == nil {
		c.adopted = map[string]*Source{}
	}
	c.adopted[file.Path] = source
}

// Source returns the source file or the adopted file at a path, or nil.
func (c *Group) Source(path string) *Source {
	if source := c.byPath[path]; source != nil {
		return source
	}
	return c.adopted[path]
}
