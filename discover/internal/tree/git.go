package tree

import (
	"slices"
	"strings"
)

// repository answers what git knows of a path. The zero value tracks and ignores nothing.
type repository struct {
	tracked    []string
	ignored    map[string]bool
	submodules map[string]string
}

func newRepository(git *Git) repository {
	if git == nil {
		return repository{}
	}
	r := repository{tracked: git.Tracked, ignored: make(map[string]bool, len(git.Ignored)), submodules: git.Submodules}
	if !slices.IsSorted(r.tracked) {
		r.tracked = slices.Sorted(slices.Values(r.tracked))
	}
	for _, name := range git.Ignored {
		r.ignored[strings.TrimSuffix(name, "/")] = true
	}
	return r
}

// tracks reports whether git tracks the path or anything below it.
func (r repository) tracks(name string) bool {
	return contains(r.tracked, name) || anyBelow(r.tracked, name)
}

func anyBelow(sorted []string, dir string) bool {
	i, _ := slices.BinarySearch(sorted, dir+"/")
	return i < len(sorted) && within(sorted[i], dir)
}
