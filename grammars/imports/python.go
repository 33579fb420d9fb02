package imports

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
)

type python struct {
	*Project
	fileModules
	// holders maps a module's or package's name to the folders that hold one, sorted.
	holders lazy[map[string][]string]
	// holding maps a dotted name to the folders that hold all of it.
	holding      memo[string, []string]
	scriptFolder memo[string, bool]
	editsPath    memo[string, bool]
	located      memo[[2]string, Module]
}

const packageFile = "__init__.py"

func (p *python) own(file string) Module {
	if path.Base(file) == packageFile {
		return Module{Family: pythonFamily, File: file, Dir: dirOf(file)}
	}
	return Module{Family: pythonFamily, File: file}
}

func (p *python) isPackage(dir string) bool { return p.isSource(inside(dir, packageFile)) }

func (p *python) child(m Module, name string) (Module, bool) {
	if m.Dir == "" {
		return Module{}, false
	}
	return p.locate(m.Dir, name)
}

// locate finds a dotted name in a folder: a package, a file, or a namespace package.
func (p *python) locate(root, dotted string) (Module, bool) {
	m := p.located.get([2]string{root, dotted}, func() Module {
		m, _ := p.lookUp(root, dotted)
		return m
	})
	return m, m != Module{}
}

func (p *python) lookUp(root, dotted string) (Module, bool) {
	target := path.Join(root, strings.ReplaceAll(dotted, ".", "/"))
	switch {
	case p.isPackage(target):
		return p.own(inside(target, packageFile)), true
	case dotted != "" && p.isSource(target+".py"):
		return p.own(target + ".py"), true
	case dotted != "" && p.isSource(target+".pyw"):
		return p.own(target + ".pyw"), true
	case slices.ContainsFunc(p.sourcesBelow(target), func(file string) bool { return p.familyOf(file) == pythonFamily }):
		return Module{Family: pythonFamily, Dir: target}, true
	}
	return Module{}, false
}

func (p *python) resolve(from, spec string) (Module, bool) {
	dotted := strings.TrimLeft(spec, ".")
	if dots := len(spec) - len(dotted); dots > 0 {
		return p.locate(path.Join(dirOf(from), strings.Repeat("../", dots-1)), dotted)
	}
	// Most imports are of libraries, and no file or folder has their name.
	top, _, _ := strings.Cut(spec, ".")
	if len(p.holders.get(p.indexHolders)[top]) == 0 && !p.rootIsPackage() {
		return Module{}, false
	}
	m := p.absolute(from, top, spec)
	return m, m != Module{}
}

// holds reports whether a folder has a module or package of the name.
func (p *python) holds(dir, name string) bool {
	_, found := slices.BinarySearch(p.holders.get(p.indexHolders)[name], dir)
	return found
}

func (p *python) rootIsPackage() bool { return p.isSource(packageFile) }

func (p *python) absolute(from, top, spec string) Module {
	if top == "" {
		return Module{}
	}
	if isStandard(top) {
		// Only a script at the top of a project can shadow the standard library.
		dir := dirOf(from)
		m, _ := p.locate(dir, spec)
		if m.File != "" && m.File != from && !p.isPackage(dir) && p.packageDir(pythonFamily, dir) == dir {
			return m
		}
		return Module{}
	}
	for _, rule := range []func(from, top, spec string) Module{p.inEnclosingRoot, p.inEnclosingPackage, p.inOtherRoot} {
		if m := rule(from, top, spec); m != (Module{}) {
			return m
		}
	}
	return Module{}
}

// inEnclosingRoot tries each folder above the file that is not a package, nearest first.
func (p *python) inEnclosingRoot(from, top, spec string) Module {
	var namespace Module
	for dir := range upFrom(dirOf(from)) {
		for _, root := range []string{dir, inside(dir, "src")} {
			if !p.holds(root, top) || root == dir && p.isPackage(dir) {
				continue
			}
			m, found := p.locate(root, spec)
			if !found || m.File == from && m.Dir == "" {
				continue
			}
			if p.isInstalled(from, top) && !p.shadows(root, top, spec) {
				continue
			}
			if m.File != "" {
				return m
			}
			if namespace.Dir == "" {
				namespace = m
			}
		}
	}
	return namespace
}

// shadows reports whether root's module is meant rather than an installed one of
// the same name. A namespace package never is. Below the top of a project it is
// uncertain what is on the search path, so the match must not look like chance.
func (p *python) shadows(root, top, spec string) bool {
	if m, _ := p.locate(root, top); m.File == "" {
		return false
	}
	if owner := p.nearestManifest(pythonFamily, root); owner != nil && dependencyKey(owner.Name) == dependencyKey(top) {
		return true
	}
	return root == p.packageDir(pythonFamily, root) || spec != top && !isWellKnown(top)
}

// inEnclosingPackage covers a package whose files are run as scripts, and a
// scanned folder that is itself a package of unknown name.
func (p *python) inEnclosingPackage(from, top, spec string) Module {
	if p.isInstalled(from, top) {
		return Module{}
	}
	for dir := range upFrom(dirOf(from)) {
		if m, found := p.locate(dir, spec); found && m.File != from && p.holdsScript(dir) {
			return m
		}
	}
	if p.rootIsPackage() {
		if _, inner, dotted := strings.Cut(spec, "."); dotted {
			if m, _ := p.locate(".", inner); m.File != from {
				return m
			}
		}
	}
	return Module{}
}

func (p *python) holdsScript(dir string) bool {
	return p.scriptFolder.get(dir, func() bool {
		return p.manifestIn(pythonFamily, dir) != nil || slices.ContainsFunc(p.sourcesIn(dir), func(file string) bool {
			name := path.Base(file)
			return name == "main.py" || name == "app.py" ||
				p.familyOf(file) == pythonFamily && strings.Contains(p.read(file), "__main__")
		})
	})
}

// inOtherRoot finds a package of the same workspace, or any module for a file
// that edits the search path.
func (p *python) inOtherRoot(from, top, spec string) Module {
	if isWellKnown(top) {
		return Module{}
	}
	holding := p.holding.get(spec, func() []string {
		return slices.DeleteFunc(slices.Clone(p.holders.get(p.indexHolders)[top]), func(root string) bool {
			_, found := p.lookUp(root, spec)
			return !found
		})
	})
	var roots []string
	for _, root := range holding {
		if m, _ := p.locate(root, spec); m.File != from && p.isOnPath(root, from, top) {
			roots = append(roots, root)
		}
	}
	if len(roots) == 0 {
		return Module{}
	}
	m, _ := p.locate(slices.MinFunc(roots, nearerTo(from)), spec)
	return m
}

func (p *python) isOnPath(root, from, top string) bool {
	owner := p.nearestManifest(pythonFamily, root)
	atTop := owner != nil && (root == owner.Dir || dirOf(root) == owner.Dir) && !p.isPackage(root)
	if atTop {
		if _, required := p.constraint(pythonFamily, dirOf(from), owner.Name); required {
			return true
		}
	}
	if p.isInstalled(from, top) {
		return false
	}
	if atTop && p.isPackage(path.Join(root, top)) {
		// Another project's package counts only if the project is named after it.
		if owner.Dir == p.packageDir(pythonFamily, dirOf(from)) ||
			strings.HasPrefix(dependencyKey(owner.Name)+"-", dependencyKey(top)+"-") {
			return true
		}
	}
	return p.editsPath.get(from, func() bool { return strings.Contains(p.read(from), "sys.path") })
}

func (p *python) indexHolders() map[string][]string {
	holders, seen := map[string][]string{}, map[string]bool{}
	for _, file := range ofFamily(pythonFamily, p.sources) {
		holders[stemOf(file)] = append(holders[stemOf(file)], dirOf(file))
		for dir := dirOf(file); dir != "." && !seen[dir]; dir = dirOf(dir) {
			seen[dir] = true
			holders[path.Base(dir)] = append(holders[path.Base(dir)], dirOf(dir))
		}
	}
	for _, dirs := range holders {
		slices.Sort(dirs)
	}
	return holders
}

func (p *python) isInstalled(from, top string) bool {
	return p.isRequired(from, top) || isWellKnown(top)
}

// isRequired reports whether a manifest takes the module from a registry.
func (p *python) isRequired(from, top string) bool {
	distribution := cmp.Or(distributions[top], top)
	if _, required := p.constraint(pythonFamily, dirOf(from), distribution); !required {
		return false
	}
	return isWellKnown(top) || len(p.packagesNamed(pythonFamily, distribution)) == 0
}

func (p *python) dependencies(dir string) dependencies {
	return p.importedPackages(pythonFamily, dir, wordsNearImport)
}

// wordsNearImport yields the dotted names of each line that holds the word "import".
func wordsNearImport(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if strings.Contains(text, "\\\n") || strings.Contains(text, "\\\r") {
			text = joinLines.Replace(text)
		}
		for line := range strings.Lines(text) {
			if !strings.Contains(line, "import") {
				continue
			}
			for word := range strings.FieldsFuncSeq(line, endsName) {
				if !yield(word) {
					return
				}
			}
		}
	}
}

func endsName(r rune) bool { return r <= ' ' || strings.ContainsRune(",;:#", r) }

var joinLines = strings.NewReplacer("\\\n", " ", "\\\r\n", " ")
