package tree

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/inventory"
)

// addLinks makes a gap of each link that may lead to source. It judges by the
// link's text and the sorted listing alone, so the answer does not depend on
// what else is on this machine.
func (w *walker) addLinks() {
	if len(w.links) == 0 {
		return
	}
	// A folder that holds any of these may hold source.
	suspects := append(w.found.sourcePaths(), slices.DeleteFunc(slices.Clone(w.links), isDocument)...)
	for _, gap := range w.found.Gaps {
		suspects = append(suspects, gap.File)
	}
	for submodule := range w.repository.submodules {
		suspects = append(suspects, submodule)
	}
	slices.Sort(suspects)
	configuration := w.addAgentLinks()
	for _, link := range w.links {
		if configuration[link] {
			continue
		}
		if !w.mayIncludeBelow(link) {
			w.found.leaveOut(leftNotIncluded, 1)
			continue
		}
		text, err := fs.ReadLink(w.fsys, link)
		if err != nil {
			w.found.Gaps = append(w.found.Gaps, *unreadable(printable(link), err))
			continue
		}
		text = filepath.ToSlash(text)
		target := linkTarget(link, text)
		if !w.mayLeadToSource(link, target, suspects) {
			w.found.leaveOut(leftLink, 1)
			continue
		}
		if !IsTest(link) {
			w.promote(target)
		}
		w.found.Gaps = append(w.found.Gaps, inventory.Gap{
			File: printable(link), Reason: gapSymlink, Digest: digestOf(text), Detail: linkDetail(target),
		})
	}
}

// linkTarget returns the path in the scanned folder that a link names, or ""
// if it may lie outside.
func linkTarget(link, text string) string {
	steps := text
	for strings.HasPrefix(steps, "../") || strings.HasPrefix(steps, "./") {
		_, steps, _ = strings.Cut(steps, "/")
	}
	target := path.Join(path.Dir(link), text)
	// After a name, ".." leads wherever that name does.
	if path.IsAbs(text) || filepath.IsAbs(text) || strings.Contains(steps+"/", "/../") || within(target, "..") {
		return ""
	}
	return target
}

// linkDetail names no target outside the folder: it may be a path on someone's machine.
func linkDetail(target string) string {
	if target == "" {
		return "a link that may lead out of the scanned folder is not followed"
	}
	return "a link to " + printable(target) + " is not followed"
}

func (w *walker) mayLeadToSource(link, target string, suspects []string) bool {
	switch {
	case isSource(link), target == ".", anyBelow(suspects, target):
		return true
	case isDocument(link):
		return false
	case contains(suspects, target):
		return true
	}
	// Under Include, a folder's source may be missing from the listing.
	return !contains(w.found.Others, target) && (len(w.include) > 0 || !anyBelow(w.found.Others, target))
}

// promote stops treating files as tests when a link gives them a path that is not a test's.
func (w *walker) promote(target string) {
	sources := w.found.Sources
	find := func(name string) (int, bool) {
		return slices.BinarySearchFunc(sources, name, func(s Source, name string) int { return cmp.Compare(s.Path, name) })
	}
	if i, found := find(target); found {
		sources[i].Test = false
	}
	for i, _ := find(target + "/"); target != "." && i < len(sources) && within(sources[i].Path, target); i++ {
		sources[i].Test = sources[i].Test && IsTest(sources[i].Path[len(target)+1:])
	}
}
