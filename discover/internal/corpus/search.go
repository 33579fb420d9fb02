package corpus

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

// NoLimit lets a search return any number of files.
const NoLimit = math.MaxInt

// role is the set of ways in which a file uses a name.
type role uint8

const (
	// spelled is anything but a local variable: a name, a declaration, a key or a string.
	spelled role = 1 << iota
	accessed
	inherited
	declaredAsMethod
)

// lowered is a parsed file, which is nil if it cannot be parsed, and the roles of its names.
type lowered struct {
	file    *ir.File
	roles   map[string]role
	imports []string
	// wildcard is true if it imports or passes on all the names of a module.
	wildcard bool
	// closed remembers the answer of isClosed.
	closed *bool
}

func (l *lowered) role(name string) role {
	if l.roles == nil && l.file != nil {
		l.roles = map[string]role{}
		l.file.Root.Walk(func(n *ir.Node) bool {
			switch {
			case n.Kind == ir.Import:
				l.imports = append(l.imports, n.Text)
			case n.Kind == ir.Spread && !slices.Contains([]ir.Kind{ir.List, ir.Map, ir.Call}, n.Parent.Kind):
				l.wildcard = true
			case n.Text != "":
				if role := roleOf(n); role != 0 {
					l.roles[n.Text] |= role
				}
			}
			return true
		})
	}
	return l.roles[name]
}

// moduleObjects are the ways in and out of a CommonJS module.
var moduleObjects = []string{"require", "module", "exports"}

// isClosed reports whether a script is one call that imports and exports nothing, as a bundle for a browser is.
func (l *lowered) isClosed() bool {
	if l.closed == nil {
		isOther := func(n *ir.Node) bool { return n.Kind != ir.String && (n.Kind != ir.Call || !n.Kid(0).Is(ir.Function)) }
		closed := l.file != nil && l.file.Language.Exports && !slices.ContainsFunc(l.file.Root.Kids, isOther)
		if closed {
			l.file.Root.Walk(func(n *ir.Node) bool {
				isShared := n.Kind == ir.Name && n.Var == nil && slices.Contains(moduleObjects, n.Text)
				closed = closed && n.Kind != ir.Import && n.Kind != ir.Export && !isShared
				return closed
			})
		}
		l.closed = &closed
	}
	return *l.closed
}

// IsClosed reports whether a file can neither use what another declares nor offer it anything.
func (c *Group) IsClosed(path string) bool { return c.lowered(c.byPath[path]).isClosed() }

func roleOf(n *ir.Node) role {
	switch n.Kind {
	case ir.Member:
		return spelled | accessed | roleAsBase(n)
	case ir.Name:
		switch {
		case n.Var != nil && n.Var.Scope.Kind != ir.Module:
			return roleAsBase(n)
		case n.Var == nil && n.File.Language.ImplicitThis && n.Parent.Is(ir.Call) && n.Parent.Kid(0) == n:
			return spelled | accessed | roleAsBase(n)
		}
		return spelled | roleAsBase(n)
	case ir.Function:
		if n.Kid(ir.BodyAt) != nil && (n.Var == nil || n.Kid(ir.ParamsAt).Kid(0).Has(ir.Receiver)) {
			return spelled | declaredAsMethod
		}
		return spelled
	case ir.Class, ir.String, ir.Export:
		return spelled
	}
	return 0
}

func roleAsBase(n *ir.Node) role {
	for (n.Parent.Is(ir.Index) || n.Parent.Is(ir.Call)) && n.Parent.Kid(0) == n {
		n = n.Parent
	}
	if class := n.Parent.Parent; class.Is(ir.Class) && class.Kid(ir.BasesAt) == n.Parent {
		return inherited
	}
	return 0
}

// lookAhead is how many files a search has parsed beyond the one that it reads.
const lookAhead = 8

// InTurn yields some sources, and has an idle core parse those that come next.
func (c *Corpus) InTurn(sources []*Source) iter.Seq[*Source] {
	return func(yield func(*Source) bool) {
		asked := 1
		for i, source := range sources {
			for ; asked < min(len(sources), i+lookAhead); asked++ {
				c.prefetch(sources[asked])
			}
			if !yield(source) {
				return
			}
		}
	}
}

// search parses the sources that hold a word, and keeps those that fit.
// With more than limit it returns none, and false.
func (c *Group) search(sources []*Source, word Word, limit int, fits func(*lowered) bool) (files []*ir.File, all bool) {
	if limit == 0 {
		return nil, false
	}
	// For a file that is parsed already, its roles are quicker to ask than its text.
	sources = slices.DeleteFunc(sources, func(s *Source) bool { return c.files[s] == nil && !s.Has(word) })
	for source := range c.InTurn(sources) {
		if l := c.lowered(source); l.file != nil && fits(l) {
			if files = append(files, l.file); len(files) > limit {
				return nil, false
			}
		}
	}
	return files, true
}

// users searches the sources that could refer to a name that a file declares.
func (c *Group) users(declarer, name string, limit int, fits func(*lowered) bool) (files []*ir.File, all bool) {
	word := NewWord(name)
	return c.search(c.finderNear(declarer, true).find(word), word, limit, func(l *lowered) bool {
		return (l.file.Path == declarer || !l.isClosed()) && fits(l)
	})
}

// Mentions reports whether a source file may hold a word, without parsing it.
func (c *Corpus) Mentions(path, name string) bool {
	source := c.byPath[path]
	if source == nil {
		return false
	}
	c.read(source)
	return source.Inert || source.Has(NewWord(name))
}

// HasWildcard reports whether a source file imports or passes on all the names of another module.
func (c *Group) HasWildcard(path string) bool {
	source := c.byPath[path]
	if source == nil || !strings.Contains(c.Text(path), "*") {
		return false
	}
	l := c.lowered(source)
	l.role("")
	return l.wildcard
}

// Mentioning returns the files that could import a file, and that have the name in their code or in the
// path of an import. If there are more than limit, it returns none and all is false.
func (c *Group) Mentioning(declarer, name string, limit int) (files []*ir.File, all bool) {
	inPath := func(module string) bool { return indexWhole(module, name, 0) >= 0 }
	return c.users(declarer, name, limit, func(l *lowered) bool {
		return l.role(name)&spelled != 0 || slices.ContainsFunc(l.imports, inPath)
	})
}

// Accessing returns a file, and those that could import it and use a member of the name.
// If there are more than limit, it returns only the first and all is false.
func (c *Group) Accessing(declarer, name string, limit int) (files []*ir.File, all bool) {
	files, all = c.users(declarer, name, limit, func(l *lowered) bool {
		return l.role(name)&accessed != 0 || l.file.Path == declarer
	})
	if !all && limit > 0 {
		files = c.Files([]*Source{c.byPath[declarer]})
	}
	return files, all
}

// Writing returns the other files that refer to a variable of a file, and so may change what it holds.
func (c *Group) Writing(declarer, name string) []*ir.File {
	files, _ := c.users(declarer, name, NoLimit, func(l *lowered) bool {
		return l.file.Path != declarer && l.role(name)&spelled != 0
	})
	return files
}

// Deriving returns the files where the name of a file's class stands among the bases of another.
// Outer is the class that it is nested in, or "".
func (c *Group) Deriving(declarer, name, outer string) []*ir.File {
	return c.usersOfBoth(declarer, name, outer, inherited)
}

// Extending returns the files that name an object of a file and use a member with the name of its field.
func (c *Group) Extending(declarer, object, field string) []*ir.File {
	return c.usersOfBoth(declarer, field, object, accessed)
}

// usersOfBoth returns the files that give a name a role, among those that also hold the word of its owner, if any.
func (c *Group) usersOfBoth(declarer, name, owner string, wanted role) []*ir.File {
	sources := c.finderNear(declarer, true).find(NewWord(name + " " + owner))
	files, _ := c.search(sources, NewWord(name), NoLimit, func(l *lowered) bool { return l.role(name)&wanted != 0 })
	return files
}

// Defining returns the files that a file could import, and that declare a method of the name with a body.
// If there are more than limit, it returns none and all is false.
func (c *Group) Defining(user, name string, limit int) (files []*ir.File, all bool) {
	word := NewWord(name)
	return c.search(c.finderNear(user, false).find(word), word, limit, func(l *lowered) bool {
		return (l.file.Path == user || !l.isClosed()) && l.role(name)&declaredAsMethod != 0
	})
}
