package tree

import (
	"path"
	"slices"
	"strings"
	"sync"
)

// repository answers what git knows of a path. The zero value tracks and ignores nothing.
type repository struct {
	tracked []string
	// ignored may be nil. err is set if it was called and failed.
	ignored    func() map[string]bool
	err        error
	submodules map[string]string
}

func newRepository(git *Git) *repository {
	if git == nil {
		return &repository{}
	}
	r := &repository{tracked: git.Tracked, submodules: git.Submodules}
	if !slices.IsSorted(r.tracked) {
		r.tracked = slices.Sorted(slices.Values(r.tracked))
	}
	if git.Ignored != nil {
		r.ignored = sync.OnceValue(func() map[string]bool {
			var names []string
			names, r.err = git.Ignored()
			ignored := make(map[string]bool, len(names))
			for _, name := range names {
				ignored[strings.TrimSuffix(name, "/")] = true
			}
			return ignored
		})
	}
	return r
}

// ignores asks git only about what is untracked, since git walks the whole tree to answer.
func (r *repository) ignores(name string) bool {
	if r.ignored == nil || r.tracks(name) {
		return false
	}
	for name != "." && !r.ignored()[name] {
		name = path.Dir(name)
	}
	return name != "."
}

// tracks reports whether git tracks the path or anything below it.
func (r *repository) tracks(name string) bool {
	return contains(r.tracked, name) || anyBelow(r.tracked, name)
}

func anyBelow(sorted []string, dir string) bool {
	i, _ := slices.BinarySearch(sorted, dir+"/")
	return i < len(sorted) && within(sorted[i], dir)
}
