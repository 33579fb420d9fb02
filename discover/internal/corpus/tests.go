package corpus

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/grammars"
)

// importsByPath reports whether production code of the file's language can import it though it is a test.
func importsByPath(source *Source) bool {
	return source.Language.FileModules || source.Language == grammars.Go && !strings.HasSuffix(source.Path, "_test.go")
}

// includeReachedTests includes the test files that other code imports, loads by
// scanning a folder, or names as an entry point, and those that they lead to.
func (c *Corpus) includeReachedTests(included []*Source) {
	markers := c.testMarkers()
	if markers == nil {
		return
	}
	var pending []*Source
	include := func(file string) {
		if source := c.byPath[file]; source != nil && !source.Included {
			c.read(source)
			source.Included, pending = true, append(pending, source)
		}
	}
	for _, file := range c.Project.EntryPoints(tree.IsTest) {
		include(file)
	}
	loaders := newLoaderWords()
	for _, source := range included {
		if slices.ContainsFunc(markers, func(marker Word) bool { return source.Has(marker, inImport) }) {
			pending = append(pending, source)
		}
		c.scannedBy(source, loaders, include)
	}
	for len(pending) > 0 {
		files := c.Files(pending)
		pending = nil
		for _, file := range files {
			c.importedBy(file, include)
		}
	}
}

// testMarkers returns the words that an import has to spell to reach a test file.
func (c *Corpus) testMarkers() []Word {
	var markers []Word
	seen := map[string]bool{}
	for _, source := range c.Sources {
		if source.Included || !importsByPath(source) {
			continue
		}
		// The marker is the first part of the path that makes it a test.
		parts := strings.Split(source.Path, "/")
		marker := strings.TrimSuffix(parts[len(parts)-1], path.Ext(source.Path))
		for i := range len(parts) - 1 {
			if tree.IsTest(strings.Join(parts[:i+1], "/") + "/x" + path.Ext(source.Path)) {
				marker = parts[i]
				break
			}
		}
		if extension := path.Ext(marker); extension != "" {
			marker = extension[1:]
		}
		if !seen[marker] {
			seen[marker], markers = true, append(markers, NewWord(marker))
		}
	}
	return markers
}

func inImport(before, after string) bool {
	line := strings.TrimLeft(LineBefore(before), " \t")
	if inComment(before) {
		return false
	}
	for _, keyword := range []string{"import", "from ", "from\"", "from'", "require(", "use ", "mod "} {
		if strings.Contains(line, keyword) {
			return true
		}
	}
	// A line of a bracketed import holds nothing else.
	rest, _, _ := strings.Cut(after[:min(len(after), 200)], "\n")
	return line == "" && strings.TrimSpace(rest) == "," || strings.ContainsAny(line, `"'`) && strings.HasSuffix(line, "/") && !strings.Contains(line, "(")
}

func (c *Corpus) importedBy(file *grammars.File, include func(string)) {
	file.Root.Walk(func(n *grammars.Node) bool {
		if n.Kind != grammars.Import {
			return true
		}
		module, ok := c.Project.Resolve(file.Path, n.Text)
		for member := n.Parent; ok; member = member.Parent {
			if include(module.File); file.Language == grammars.Go {
				for _, file := range c.Project.Files(module) {
					include(file)
				}
			}
			if ok = member.Kind == grammars.Member; ok {
				module, ok = c.Project.Child(module, member.Text)
			}
		}
		return true
	})
}

type loaderWords struct{ shallow, deep, load []Word }

func newLoaderWords() loaderWords {
	words := func(texts ...string) (words []Word) {
		for _, text := range texts {
			words = append(words, NewWord(text))
		}
		return words
	}
	return loaderWords{
		shallow: words("iter_modules", "listdir", "iterdir", "glob", "readdirSync", "readdir"),
		deep:    words("walk_packages", "rglob", "FileSystemProvider", "import.meta.glob"),
		load:    words("import_module", "__import__", "spec_from_file_location", "FileSystemProvider", "import.meta.glob", "await import", "require"),
	}
}

// scannedBy includes the test-named files in the folders that a source lists and loads:
// its own, and those whose name it spells.
func (c *Corpus) scannedBy(source *Source, words loaderWords, include func(string)) {
	has := func(word Word) bool { return source.Has(word, nil) }
	loads := func(word Word) bool {
		return source.Has(word, func(_, after string) bool {
			return word.text != "require" && word.text != "await import" || len(after) > 1 && after[0] == '(' && after[1] != '"' && after[1] != '\''
		})
	}
	deep := slices.ContainsFunc(words.deep, has)
	// A loader that speaks of test files is one that skips them, or one that runs them.
	if !deep && !slices.ContainsFunc(words.shallow, has) || !slices.ContainsFunc(words.load, loads) || strings.Contains(source.Text, ".test.") {
		return
	}
	home := c.Project.PackageOf(source.Path).Dir
	for _, test := range c.families[source.Language.Family] {
		if test.Included || home != "." && !strings.HasPrefix(test.Path, home+"/") {
			continue
		}
		for dir := path.Dir(test.Path); dir != home && dir != "."; dir = path.Dir(dir) {
			if !tree.IsTest(dir+"/x"+path.Ext(test.Path)) && (dir == path.Dir(source.Path) || has(NewWord(path.Base(dir)))) {
				include(test.Path)
			}
			if !deep {
				break
			}
		}
	}
}
