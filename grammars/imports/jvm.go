package imports

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/parallel"
)

// jvm holds the rules of Java and Kotlin.
type jvm struct {
	namespaces
	byStem   lazy[map[string][]string]
	clauses  memo[string, string]
	projects memo[string, *pom]
}

func newJVM(p *Project) *jvm {
	j := &jvm{}
	j.Project, j.family = p, jvmFamily
	j.list = j.listPackages
	return j
}

func isKotlin(file string) bool { return ir.LanguageOf(file) == ir.Kotlin }

// listPackages reads one Java file of each folder, and the rest only if that one
// does not lie where its package says.
func (j *jvm) listPackages(add func(namespace, file string)) {
	files, seen := ofFamily(jvmFamily, j.sources), map[string]bool{}
	needed := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		defer func() { seen[dirOf(file)] = true }()
		return seen[dirOf(file)] && !isKotlin(file)
	})
	// This only puts every core to work; the loop below finds the clauses ready.
	parallel.Map(needed, j.clause)
	conventional := map[string]string{}
	for _, file := range files {
		name, known := conventional[dirOf(file)]
		if !known || isKotlin(file) {
			name = j.clause(file)
		}
		if !known && name != "" && sourceRoot(name, file) != dirOf(file) {
			conventional[dirOf(file)] = name
		}
		add(name, file)
	}
}

// sourceRoot returns a file's folder without its package's path.
func sourceRoot(name, file string) string {
	if root, fits := strings.CutSuffix("./"+dirOf(file), "/"+strings.ReplaceAll(name, ".", "/")); fits {
		return strings.TrimPrefix(root, "./")
	}
	return dirOf(file)
}

// clause returns the package that a file declares.
func (j *jvm) clause(file string) string {
	return j.clauses.get(file, func() string {
		outline := ir.Outline{Partial: true}
		if found := wholeClause.FindStringSubmatchIndex(j.reader.Text(file)); found != nil {
			outline = j.reader.Opening(file, max(found[3], found[5]))
		}
		if outline.Partial || outline.Texts(ir.RoleNamespace) == nil {
			outline = j.reader.Outline(file)
		}
		return append(outline.Texts(ir.RoleNamespace), "")[0]
	})
}

// wholeClause finds a place after which nothing can change what the parser makes of the clause: its
// semicolon, or the end of its line where a word follows. Whether it is a clause is for the parser to say.
var wholeClause = regexp.MustCompile(`package [\w.]*\w(?:(;)|(\r?\n)\s*[a-z@])`)

func (j *jvm) own(file string) Module {
	name := j.clause(file)
	return Module{Family: jvmFamily, Name: name, Dir: sourceRoot(name, file)}
}

func (j *jvm) ambient(file string) []Module { return []Module{j.own(file)} }

func (j *jvm) resolve(from, spec string) (Module, bool) {
	return j.seenFrom(j.own(from).Dir, spec)
}

// declaring reads no more than the file that bears the name, unless a nearer one may hide it.
func (j *jvm) declaring(m Module, name string) []string {
	named := slices.DeleteFunc(slices.Clone(j.byStem.get(j.indexStems)[name]), func(file string) bool {
		return j.clause(file) != m.Name
	})
	named = j.visibleFrom(m.Dir, named)
	nearer := len(j.sourcesIn(m.Dir)) + len(j.sourcesIn(path.Join(m.Dir, strings.ReplaceAll(m.Name, ".", "/"))))
	if len(named) > 0 && (nearer == 0 || sourceRoot(m.Name, named[0]) == m.Dir) {
		return named
	}
	files := j.namespaces.declaring(m, name)
	for _, file := range named {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

func (j *jvm) indexStems() map[string][]string {
	index := map[string][]string{}
	for _, file := range j.sources {
		if ir.LanguageOf(file) == ir.Java {
			index[stemOf(file)] = append(index[stemOf(file)], file)
		}
	}
	return index
}
