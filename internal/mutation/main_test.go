package main

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/grammars/ir"
)

func desks(t *testing.T) fs.FS {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/desks.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return files
}

func allMutants(t *testing.T) []mutant {
	t.Helper()
	folder, err := load(desks(t))
	if err != nil {
		t.Fatal(err)
	}
	inv, err := discover.Scan(folder, discover.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g, err := newGraph(folder.texts)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range g.sources {
		for _, f := range s.functions {
			for _, c := range slices.Concat(renameLocal(g, f), renameHelper(g, f)) {
				if name := s.at(c[0].Span); strings.Contains(name, "kept") {
					t.Errorf("%s: %s is renamed", s.path, name)
				}
			}
		}
	}
	mutants, _ := g.sample(inv.Actions, 100, 1)
	return mutants
}

func TestEveryKindIsMadeInEveryLanguage(t *testing.T) {
	mutants := allMutants(t)
	for _, language := range ir.Languages {
		for _, k := range kinds {
			if !slices.ContainsFunc(mutants, func(m mutant) bool {
				return m.kind.name == k.name && m.change[0].file.language == language
			}) {
				t.Errorf("no %s in %s", k.name, language.Name)
			}
		}
	}
	depthOf := map[string]int{"loadNote": 1, "checkTsName": 2, "py_read": 0, "check_name": 2, "neverCalled": -1}
	for _, m := range mutants {
		f := m.change[0].file.owner(m.change[0].Span)
		if want, known := depthOf[f.name]; known && m.depth != want {
			t.Errorf("%s in %s has depth %d, want %d", m.kind.name, f.name, m.depth, want)
		}
	}
}

func TestAPatchReplaysItsMutant(t *testing.T) {
	for _, m := range allMutants(t) {
		if m.tool != "py_read" && m.tool != "ts_read" {
			continue
		}
		dir := t.TempDir()
		if err := os.CopyFS(filepath.Join(dir, "root"), desks(t)); err != nil {
			t.Fatal(err)
		}
		apply := exec.Command("git", "-C", dir, "-c", "core.autocrlf=false", "apply")
		apply.Stdin = strings.NewReader(m.patch("root"))
		if output, err := apply.CombinedOutput(); err != nil {
			t.Fatalf("%s\n%s", output, m.patch("root"))
		}
		for file, want := range m.apply() {
			if got, _ := os.ReadFile(filepath.Join(dir, "root", file)); string(got) != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
	}
}

func TestCountsWhatTheGateDoes(t *testing.T) {
	python, _ := fs.Sub(desks(t), "py")
	results, err := options{count: 1}.measure(target{}, python, discover.Options{}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	writeTable(&table, append(results, result{&kinds[0], ir.Python, 3, "passes"}))
	if want := "| shell-call | python | 1/1 | 1/1 | 1/1 | 0/1 | 3/4 | 75.0% |"; !strings.Contains(table.String(), want) {
		t.Errorf("got\n%s\nwant the row %s", &table, want)
	}
}
