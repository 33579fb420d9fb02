package corpus

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars"
)

// Select returns the included sources of a family that pass a test.
func (c *Corpus) Select(family string, test func(*Source) bool) []*Source {
	var selected []*Source
	for _, source := range c.families[family] {
		if source.Included && source.Gap == nil && test(source) {
			selected = append(selected, source)
		}
	}
	return selected
}

// users returns the sources that could refer to something declared in a file, and hold its name.
// It stops at the first one past limit.
func (c *Corpus) users(declarer, name string, limit int, fits func(source *Source, before, after string) bool) []*Source {
	word := NewWord(name)
	var users []*Source
	for _, source := range c.Near(declarer, true) {
		if source.MayHave(word) && source.Has(word, func(before, after string) bool { return fits(source, before, after) && !inComment(before) }) {
			if users = append(users, source); len(users) > limit {
				break
			}
		}
	}
	return users
}

type neighbourhood struct {
	family, root string
	users        bool
}

// Near returns the included sources that could import a file or, without users, that it could import.
func (c *Corpus) Near(path string, users bool) []*Source {
	source := c.byPath[path]
	if source == nil {
		return nil
	}
	key := neighbourhood{source.Language.Family, c.Project.PackageOf(path).Dir, users}
	near, ok := c.near[key]
	if !ok {
		near = c.Select(key.family, func(other *Source) bool {
			return users && c.Project.MaySee(other.Path, path) || !users && c.Project.MaySee(path, other.Path)
		})
		c.near[key] = near
	}
	return near
}

// inComment is true only where the line plainly is a comment.
func inComment(before string) bool {
	line := strings.TrimLeft(LineBefore(before), " \t")
	return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "* ") && !strings.Contains(line, "*/")
}

// Mentions reports whether a source file holds a word.
func (c *Corpus) Mentions(path, name string) bool {
	source := c.byPath[path]
	if source == nil {
		return false
	}
	c.read(source)
	return source.Has(NewWord(name), nil)
}

// HasWildcard reports whether a source file may pass on all the names of another module.
func (c *Corpus) HasWildcard(path string) bool {
	text := c.Text(path)
	return strings.Contains(text, "export *") || strings.Contains(text, "export*") || strings.Contains(text, "import *") || strings.Contains(text, "::*")
}

// Mentioning returns the files that may use a name that a file declares.
func (c *Corpus) Mentioning(declarer, name string) []*grammars.File {
	return c.Files(c.users(declarer, name, len(c.Sources), func(*Source, string, string) bool { return true }))
}

// Accessing returns the files that may use a member of the name; if there are
// more than limit, only the declaring file.
func (c *Corpus) Accessing(declarer, name string, limit int) []*grammars.File {
	sources := c.users(declarer, name, limit, func(source *Source, before, after string) bool {
		return IsMember(before, after) || source.Path == declarer || source.Language.ImplicitThis && strings.HasPrefix(after, "(")
	})
	if len(sources) > limit {
		sources = []*Source{c.byPath[declarer]}
	}
	return c.Files(sources)
}

// Writing returns the other files that may change a collection that a file declares.
func (c *Corpus) Writing(declarer, name string, mutators []string) []*grammars.File {
	return c.Files(c.users(declarer, name, len(c.Sources), func(source *Source, before, after string) bool {
		if source.Path == declarer {
			return false
		}
		after = strings.TrimLeft(after[:min(len(after), 200)], " \t\r\n")
		line, _, _ := strings.Cut(after, "\n")
		method, _, _ := strings.Cut(strings.TrimPrefix(line, "."), "(")
		assigns := (strings.HasPrefix(line, "[") || strings.HasPrefix(line, ".")) && strings.Contains(line, "=") && !strings.Contains(line[:strings.IndexByte(line, '=')], ",")
		return assigns || slices.Contains(mutators, method) || strings.HasSuffix(before, "assign(")
	}))
}

// Deriving returns the files that may derive a class from one that a file declares.
func (c *Corpus) Deriving(declarer, name string) []*grammars.File {
	return c.Files(c.users(declarer, name, len(c.Sources), func(_ *Source, before, after string) bool { return InBases(before, after) }))
}

var classKeywords = []string{"class ", "extends", "implements", "impl ", "impl<", "object ", "object:", "interface ", "record ", "struct "}

// InBases reports whether a word may stand among the bases of a class.
func InBases(before, _ string) bool {
	before = before[max(0, len(before)-600):]
	header := before[max(strings.LastIndexAny(before, "{};"), strings.LastIndex(before, ":\n"), strings.LastIndex(before, ":\r"))+1:]
	if slices.Contains(classKeywords, header[max(0, len(header)-6):]) {
		return false
	}
	return slices.ContainsFunc(classKeywords, func(keyword string) bool { return strings.Contains(header, keyword) })
}

// Defining returns the files near a user that may declare a method of the name; none if there are more than limit.
func (c *Corpus) Defining(user, name string, limit int) []*grammars.File {
	word := NewWord(name)
	var sources []*Source
	for _, source := range c.Near(user, false) {
		if source.Has(word, declaresMethod) {
			if sources = append(sources, source); len(sources) > limit {
				return nil
			}
		}
	}
	return c.Files(sources)
}

func declaresMethod(before, after string) bool {
	if !strings.HasPrefix(after, "(") && !strings.HasPrefix(after, "<") {
		return false
	}
	switch words := strings.Fields(LineBefore(before)); {
	case len(words) == 0:
		line, _, _ := strings.Cut(after[:min(len(after), 400)], "\n")
		return strings.HasSuffix(strings.TrimSpace(line), "{") && !strings.Contains(line, "=>")
	default:
		return slices.Contains([]string{"def", "async", "public", "private", "protected", "fun", "fn", "func", "override", "pub"}, words[0]) &&
			strings.HasSuffix(before, " ") && !slices.Contains(words, "=")
	}
}

// Spelling returns the files near a path that hold a word; none if there are more than limit.
func (c *Corpus) Spelling(path, name string, limit int) []*grammars.File {
	sources := c.users(path, name, limit, func(*Source, string, string) bool { return true })
	if len(sources) > limit {
		return nil
	}
	return c.Files(sources)
}
