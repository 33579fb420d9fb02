// Package imports resolves a project's own modules as each language does,
// from file names, manifests and the outlines of source files.
package imports

import (
	"path"

	"github.com/ambit/ambit/grammars/ir"
)

// Module is something that can be imported. It is comparable.
type Module struct {
	// Family is that of ir.Language.
	Family string
	// Name is a Java or Kotlin package or a C# namespace; "" is the global one.
	// A library can add to the same namespace, and a namespace may hold nothing
	// but other namespaces, so a name that no file declares is a library's.
	Name string
	// File is the source of a JavaScript, Python or Rust module.
	File string
	// Dir is the folder of a Go or Python package. With Name, it is the place
	// from which the namespace is seen, since unrelated projects may share one.
	Dir string
}

// Project is one scanned folder. It reads files only when asked something that
// depends on them, remembers its answers, and is safe for concurrent use.
// Callers must not change the slices that it returns.
type Project struct {
	*layout
	reader    Reader
	families  map[string]family
	manifests memo[place, *manifest]
	nearest   memo[place, *manifest]
	named     memo[string, map[string][]*manifest]
	direct    memo[place, dependencies]
	visible   memo[place, dependencies]
	spanned   memo[place, []string]
}

// place is a folder as one family of languages sees it.
type place struct{ family, dir string }

// family holds the rules of the languages that can import each other.
type family interface {
	resolve(from, spec string) (Module, bool)
	own(file string) Module
	child(m Module, name string) (Module, bool)
	ambient(file string) []Module
	files(m Module) []string
	declaring(m Module, name string) []string
	// isManifest reports whether a file of this name makes its folder a package.
	isManifest(name string) bool
	// manifest reads the manifests of one folder.
	manifest(dir string, files []string) *manifest
	// dependencies finds what a package uses besides those it requires by name.
	dependencies(dir string) dependencies
}

// Reader gives a Project the contents of its files. It is called from many goroutines.
type Reader interface {
	// Text returns the text of any file, or "".
	Text(path string) string
	// Language returns the language of a source file, or nil.
	Language(path string) *ir.Language
	// Outline parses a source file, unless it has done so before.
	Outline(path string) ir.Outline
	// Opening parses only so many bytes at the start of a source file.
	Opening(path string, length int) ir.Outline
	// Finder returns a function that lists those of the source files that hold a word, without parsing any.
	Finder(paths []string) func(word string) []string
}

// NewProject takes the source files and every other file.
func NewProject(sources, others []string, reader Reader) *Project {
	p := &Project{layout: newLayout(sources, others, reader), reader: reader}
	p.families = map[string]family{
		jsFamily:     &javascript{Project: p},
		pythonFamily: &python{Project: p},
		jvmFamily:    newJVM(p),
		goFamily:     &golang{Project: p},
		dotnetFamily: newDotnet(p),
		rustFamily:   &rust{Project: p},
	}
	return p
}

const (
	jsFamily     = "js"
	pythonFamily = "python"
	jvmFamily    = "jvm"
	goFamily     = "go"
	dotnetFamily = "dotnet"
	rustFamily   = "rust"
)

// familyOf also knows the files whose extension does not tell.
func (l *layout) familyOf(file string) string {
	if language := l.language(file); language != nil {
		return language.Family
	}
	return familyOf(file)
}

func familyOf(file string) string {
	if language := ir.LanguageOf(file); language != nil {
		return language.Family
	}
	return ""
}

// Resolve returns the project's own module that an import's text means in a file.
func (p *Project) Resolve(from, spec string) (Module, bool) {
	if rules := p.families[p.familyOf(from)]; rules != nil {
		return rules.resolve(from, spec)
	}
	return Module{}, false
}

// DataFile returns the file that a relative import names, if it is not source:
// a JSON table or a prompt.
func (p *Project) DataFile(from, spec string) (string, bool) {
	file := path.Join(path.Dir(from), spec)
	if isRelative(spec) && p.isOther(file) {
		return file, true
	}
	return "", false
}

// Own returns the module that a file belongs to.
func (p *Project) Own(file string) Module {
	if rules := p.families[p.familyOf(file)]; rules != nil {
		return rules.own(file)
	}
	return Module{}
}

// Child returns a submodule or a nested namespace.
func (p *Project) Child(m Module, name string) (Module, bool) {
	if rules := p.families[m.Family]; rules != nil && name != "" {
		return rules.child(m, name)
	}
	return Module{}, false
}

// Ambient returns the modules whose names a file sees without an import, innermost first.
func (p *Project) Ambient(file string) []Module {
	if rules := p.families[p.familyOf(file)]; rules != nil {
		return rules.ambient(file)
	}
	return nil
}

// GlobalImports returns the namespaces that a C# file's project imports into every file.
func (p *Project) GlobalImports(file string) []string {
	if rules, ok := p.families[p.familyOf(file)].(*dotnet); ok {
		return rules.globalImports(file)
	}
	return nil
}

// Files returns the source files of a module, without those of its children.
func (p *Project) Files(m Module) []string {
	if rules := p.families[m.Family]; rules != nil {
		return rules.files(m)
	}
	return nil
}

// Declaring returns the files of a module that may declare a name at the top
// level, best first. Go's methods and C#'s extension methods count.
func (p *Project) Declaring(m Module, name string) []string {
	if rules := p.families[m.Family]; rules != nil {
		return rules.declaring(m, name)
	}
	return nil
}

// fileModules holds the rules shared by languages in which a module is one file.
type fileModules struct{}

func (fileModules) ambient(string) []Module { return nil }

func (fileModules) files(m Module) []string {
	if m.File == "" {
		return nil
	}
	return []string{m.File}
}

func (f fileModules) declaring(m Module, _ string) []string { return f.files(m) }
