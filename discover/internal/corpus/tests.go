package corpus

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/parallel"
)

// importsByPath reports whether production code of the file's language can import it though it is a test.
func importsByPath(source *Source) bool {
	return source.Language.FileModules || source.Language == ir.Go && !strings.HasSuffix(source.Path, "_test.go")
}

// includeReachedTests includes the test files that other code imports, loads by
// scanning a folder, or names as an entry point, and those that they lead to.
func (c *Corpus) includeReachedTests(included []*Source, entryPoints []string) {
	tests := map[string][]*Source{}
	for _, source := range c.Sources {
		if !source.Included {
			tests[source.Language.Family] = append(tests[source.Language.Family], source)
		}
	}
	markers := map[string][]*marker{}
	for family, sources := range tests {
		markers[family] = markersOf(sources)
	}
	reached := parallel.Map(included, func(source *Source) (paths []string) {
		family := source.Language.Family
		if slices.ContainsFunc(markers[family], source.hasMarker) {
			paths = c.importedBy(source)
		}
		return append(paths, c.scannedBy(source, tests[family])...)
	})
	for _, source := range tests[ir.Python.Family] {
		if c.isMisnamed(source) {
			reached = append(reached, []string{source.Path})
		}
	}
	for paths := append(slices.Concat(reached...), entryPoints...); len(paths) > 0; {
		var added []*Source
		for _, path := range paths {
			if source := c.byPath[path]; source != nil && !source.Included {
				source.Included, added = true, append(added, source)
			}
		}
		paths = slices.Concat(parallel.Map(added, c.importedBy)...)
	}
}

var testWords = []string{"def test", "pytest", "unittest", "assert", "__main__"}

// isMisnamed reports whether only its name makes a Python module a test, as with a tool in write_test.py.
func (c *Corpus) isMisnamed(source *Source) bool {
	if !strings.HasSuffix(source.Path, "_test.py") || testFolderOf(source.Path) != "" {
		return false
	}
	text := c.Text(source.Path)
	return strings.Contains(text, "\nclass ") &&
		!slices.ContainsFunc(testWords, func(word string) bool { return strings.Contains(text, word) })
}

// marker is the part of a path that makes it a test's, which an import of it has to spell.
type marker struct {
	word Word
	// names are those of the files, such as "cart.test" for the word "test". Nil stands for a folder.
	names []Word
}

func (s *Source) hasMarker(m *marker) bool {
	return s.Has(m.word) && (m.names == nil || slices.ContainsFunc(m.names, s.Has))
}

func markersOf(tests []*Source) (markers []*marker) {
	known := map[string]*marker{}
	find := func(key, word string) *marker {
		if known[key] == nil {
			known[key] = &marker{word: NewWord(word)}
			markers = append(markers, known[key])
		}
		return known[key]
	}
	folder := "/"
	for _, test := range tests {
		if !importsByPath(test) || strings.HasPrefix(test.Path, folder) {
			continue
		}
		if dir := testFolderOf(test.Path); dir != "" {
			folder = dir + "/"
			find(path.Base(dir)+"/", path.Base(dir))
			continue
		}
		name := strings.TrimSuffix(path.Base(test.Path), path.Ext(test.Path))
		word := name[strings.LastIndexByte(name, '.')+1:]
		m := find(word, word)
		m.names = append(m.names, NewWord(name))
	}
	return markers
}

// testFolderOf returns the outermost folder that makes a file a test, or "".
func testFolderOf(file string) string {
	for i := range len(file) {
		if file[i] == '/' && tree.IsTest(file[:i]+"/x"+path.Ext(file)) {
			return file[:i]
		}
	}
	return ""
}

// importedBy returns the files that a source imports.
func (c *Corpus) importedBy(source *Source) (paths []string) {
	file := c.consult(source)
	if file == nil {
		return nil
	}
	file.Root.Walk(func(n *ir.Node) bool {
		if n.Kind != ir.Import {
			return true
		}
		module, ok := c.Project.Resolve(file.Path, n.Text)
		for member := n.Parent; ok; member = member.Parent {
			if paths = append(paths, module.File); file.Language == ir.Go {
				paths = append(paths, c.Project.Files(module)...)
			}
			if ok = member.Kind == ir.Member; ok {
				module, ok = c.Project.Child(module, member.Text)
			}
		}
		return true
	})
	return paths
}

func wordsOf(texts string) (words []Word) {
	for text := range strings.FieldsSeq(texts) {
		words = append(words, NewWord(text))
	}
	return words
}

// These are the functions that list a folder, list all below it, and load a module that is named at run time.
var (
	listsFolder = wordsOf("iter_modules listdir iterdir glob readdirSync readdir")
	listsTree   = wordsOf("walk_packages rglob FileSystemProvider import.meta.glob")
	loadsModule = wordsOf("import_module __import__ spec_from_file_location FileSystemProvider import.meta.glob")
)

// scannedBy returns the test-named files in the folders that a source lists and loads:
// its own, and those whose name it spells.
func (c *Corpus) scannedBy(source *Source, tests []*Source) (paths []string) {
	deep := slices.ContainsFunc(listsTree, source.Has)
	// A loader that speaks of test files is one that skips them, or one that runs them.
	if !deep && !slices.ContainsFunc(listsFolder, source.Has) || strings.Contains(source.Text, ".test.") {
		return nil
	}
	home := c.HomeOf(source).Dir
	var listed []*Source
	for _, test := range tests {
		if home != "." && !strings.HasPrefix(test.Path, home+"/") {
			continue
		}
		for dir := path.Dir(test.Path); dir != home && dir != "."; dir = path.Dir(dir) {
			named := dir == path.Dir(source.Path) || source.Has(NewWord(path.Base(dir)))
			if named && !tree.IsTest(dir+"/x"+path.Ext(test.Path)) {
				listed = append(listed, test)
			}
			if !deep {
				break
			}
		}
	}
	if listed == nil || !slices.ContainsFunc(loadsModule, source.Has) && !c.holds(source, isComputedImport) {
		return nil
	}
	for _, test := range listed {
		if !c.holds(test, needsRunner) {
			paths = append(paths, test.Path)
		}
	}
	return paths
}

// holds reports whether a source has a node that fits.
func (c *Corpus) holds(source *Source, fits func(*ir.Node) bool) (found bool) {
	if file := c.consult(source); file != nil {
		file.Root.Walk(func(n *ir.Node) bool {
			found = found || fits(n)
			return !found
		})
	}
	return found
}

// isComputedImport relies on the lowering, which makes an Import of these calls when they are given a string.
func isComputedImport(n *ir.Node) bool {
	return n.Kind == ir.Call && (n.Kid(0).Text == "import" || n.Kid(0).Text == "require")
}

// needsRunner reports whether a node keeps its file from being loaded outside a test runner.
func needsRunner(n *ir.Node) bool {
	return n.Kind == ir.Import && (n.Text == "vitest" || n.Text == "bun:test" || n.Text == "@jest/globals") ||
		n.Kind == ir.Call && n.Kid(0).Text == "describe" && n.Parent.Kind == ir.Module
}
