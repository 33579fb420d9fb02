package imports

import (
	"slices"
	"strings"
)

// namespaces holds the rules shared by languages in which any file may add to
// a dotted namespace.
type namespaces struct {
	*Project
	family string
	// list calls add for each file and each namespace that it declares.
	list func(add func(namespace, file string))
	// namesIn returns the names that a file may declare.
	namesIn func(file string) []string
	index   lazy[map[string]*namespace]
}

// namespace has no files if it only holds other namespaces.
type namespace struct {
	files []string
	names lazy[map[string][]string]
}

func (n *namespaces) lookUp(name string) *namespace {
	return n.index.get(func() map[string]*namespace {
		index := map[string]*namespace{"": {}}
		n.list(func(name, file string) {
			for outer := name; index[outer] == nil; outer = enclosing(outer) {
				index[outer] = &namespace{}
			}
			index[name].files = append(index[name].files, file)
		})
		return index
	})[name]
}

func enclosing(namespace string) string {
	return namespace[:max(strings.LastIndexByte(namespace, '.'), 0)]
}

func nested(outer, inner string) string { return strings.TrimPrefix(outer+"."+inner, ".") }

func (n *namespaces) seenFrom(dir, name string) (Module, bool) {
	if n.lookUp(name) == nil {
		return Module{}, false
	}
	return Module{Family: n.family, Name: name, Dir: dir}, true
}

// visibleFrom keeps the files of the packages that dir may use, nearest first.
func (n *namespaces) visibleFrom(dir string, files []string) []string {
	visible := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !n.sees(n.family, dir, dirOf(file)) })
	slices.SortFunc(visible, nearerTo(dir))
	return visible
}

func (n *namespaces) child(m Module, name string) (Module, bool) {
	return n.seenFrom(m.Dir, nested(m.Name, name))
}

func (n *namespaces) files(m Module) []string {
	if found := n.lookUp(m.Name); found != nil {
		return n.visibleFrom(m.Dir, found.files)
	}
	return nil
}

func (n *namespaces) declaring(m Module, name string) []string {
	found := n.lookUp(m.Name)
	if found == nil {
		return nil
	}
	files := n.visibleFrom(m.Dir, found.names.get(func() map[string][]string { return indexNames(found.files, n.namesIn) })[name])
	// Among equally near files, the one that bears the name comes first.
	rank := func(file string) int {
		if stemOf(file) == name {
			return 2*sharedDepth(m.Dir, file) + 1
		}
		return 2 * sharedDepth(m.Dir, file)
	}
	slices.SortStableFunc(files, func(a, b string) int { return rank(b) - rank(a) })
	return files
}
