// Package layout_test holds the rules for which package may import which.
package layout_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/ambit/ambit/"

// layers orders the packages. One may import only those of an earlier layer, and those below its own folder.
// A package belongs to the longest entry that its path starts with.
var layers = [][]string{
	{"internal/slab", "internal/parallel", "internal/escape", "internal/suggest", "internal/glob", "internal/osfs"},
	{"internal/yamlfile"},
	{"internal/document", "internal/secrets", "internal/safefile", "internal/git", "internal/owners", "internal/archive"},
	{"grammars/ir", "discover/inventory"},
	{"grammars"},
	{"discover/agentconfig", "discover/declared", "discover/internal/knowledge", "discover/internal/cache"},
	{"discover/internal/tree", "discover/internal/docstring"},
	{"discover/internal/corpus"},
	{"discover/internal/eval", "discover/internal/coverage"},
	{"discover/internal/usage", "discover/internal/digest", "discover/internal/flow"},
	{"discover/internal/tools"},
	{"discover/internal/dispatch"},
	{"discover/internal"},
	{"discover/internal/record"},
	{"discover"},
	{"composition"},
	{"baseline"},
	{"internal/alert"},
	{"sarif"},
	{"internal"},
	{"cmd"},
}

// place returns the layer of a package, and the entry that puts it there.
func place(path string) (layer int, entry string) {
	layer = -1
	for i, entries := range layers {
		for _, candidate := range entries {
			if (path == candidate || strings.HasPrefix(path, candidate+"/")) && len(candidate) > len(entry) {
				layer, entry = i, candidate
			}
		}
	}
	return layer, entry
}

func packages(t *testing.T) map[string]*build.Package {
	t.Helper()
	t.Chdir(filepath.Join("..", ".."))
	found := map[string]*build.Package{}
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "." {
			return err
		}
		if entry.Name() == "testdata" || entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if p, _ := build.ImportDir(dir, 0); len(p.GoFiles) > 0 {
			found[filepath.ToSlash(dir)] = p
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestDataFlowsOneWay(t *testing.T) {
	for path, p := range packages(t) {
		layer, entry := place(path)
		if layer < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range p.Imports {
			own, isOwn := strings.CutPrefix(imported, module)
			// The phases of a scan do not know each other.
			isSibling := func(other string) bool { return other == entry && entry != "discover/internal" }
			if below, other := place(own); isOwn && below >= layer && !isSibling(other) {
				t.Errorf("%s imports %s", path, own)
			}
		}
		if len(p.GoFiles) > 30 {
			t.Errorf("%s has %d source files", path, len(p.GoFiles))
		}
	}
}

func TestWhatAPackageCannotReach(t *testing.T) {
	all := packages(t)
	var reaches func(path, target string, seen map[string]bool) bool
	reaches = func(path, target string, seen map[string]bool) bool {
		seen[path] = true
		return slices.ContainsFunc(all[path].Imports, func(imported string) bool {
			own, isOwn := strings.CutPrefix(imported, module)
			return imported == target || isOwn && !seen[own] && reaches(own, target, seen)
		})
	}
	const parser = "github.com/smacker/go-tree-sitter"
	for path, targets := range map[string][]string{
		"baseline": {parser}, "composition": {parser}, "sarif": {parser}, "cmd/ambit-gate": {parser},
		"discover": {"net/http", "os/exec"},
	} {
		for _, target := range targets {
			if reaches(path, target, map[string]bool{}) {
				t.Errorf("%s depends on %s", path, target)
			}
		}
	}
	for path, p := range all {
		if slices.Contains(p.Imports, parser) && !strings.HasPrefix(path, "grammars") {
			t.Errorf("%s sees tree-sitter", path)
		}
	}
}
