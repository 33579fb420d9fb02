package discover_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/ambit/ambit/discover"
)

func TestTheCacheChangesNoResult(t *testing.T) {
	eachFixture(t, func(t *testing.T, fsys fs.FS) {
		want, dir := scanFixture(t, discover.Scan, fsys), t.TempDir()
		for _, state := range []string{"empty", "full", "without results", "damaged"} {
			if state == "damaged" && damage(t, dir) == 0 {
				t.Error("nothing was cached")
			}
			if state == "without results" && os.RemoveAll(filepath.Join(dir, "results")) != nil {
				t.Fatal("the results cannot be removed")
			}
			got, err := discover.Scan(fsys, discover.Options{Cache: &discover.Cache{Dir: dir}})
			if err != nil || !reflect.DeepEqual(want, got) {
				t.Errorf("the cache is %s, and the result differs; the error is %v", state, err)
			}
		}
	})
}

func TestAResultIsKeptOnlyWhileAllThatItReadStays(t *testing.T) {
	fsys := fstest.MapFS{}
	write := func(path, text string) { fsys[path] = &fstest.MapFile{Data: []byte(text)} }
	write("server.py", `from fastmcp import FastMCP
from tests.steps import step
RELEASE = "1.0.0"
mcp = FastMCP("notes")
@mcp.tool
def show(name: str):
    return open("banner.txt").read() + step(name) + RELEASE
`)
	write("banner.txt", "Hello")
	write("notes.md", "Nothing reads this.")
	write("tests/steps.py", "def step(name): return name")
	write("pyproject.toml", "[project]\nname = 'notes'\ndependencies = ['fastmcp==2.10.0']")
	write(".mcp.json", `{"mcpServers": {"a": {"command": "a"}}}`)
	var options discover.Options
	dir := t.TempDir()
	var earlier *discover.Inventory
	for _, step := range []struct {
		name string
		edit func()
		kept bool
	}{
		{"the first scan", func() {}, false},
		{"no edit", func() {}, true},
		{"a file that is not read", func() { write("notes.md", "Nor this.") }, true},
		{"a source", func() { write("server.py", string(fsys["server.py"].Data)+"    pass\n") }, false},
		{"a data file", func() { write("banner.txt", "Hullo") }, false},
		{"an imported test", func() { write("tests/steps.py", "def step(name): return eval(name)") }, false},
		{"a manifest", func() { write("pyproject.toml", "[project]\nname = 'notes'\nversion = '1.0.0'") }, false},
		{"an agent's settings", func() { write(".mcp.json", `{"mcpServers": {"a": {"command": "b"}}}`) }, false},
		{"a new file", func() { write("other.py", "") }, false},
		{"a file that is gone", func() { delete(fsys, "banner.txt") }, false},
		{"an option", func() { options.Exclude = []string{"other.py"} }, false},
		{"a limit", func() { options.Limits.Steps = 5 }, false},
	} {
		step.edit()
		want, err := discover.Scan(fsys, options)
		if err != nil || reflect.DeepEqual(want, earlier) != step.kept {
			t.Fatalf("%s: the edit does not have the effect that the test needs; the error is %v", step.name, err)
		}
		var worked atomic.Bool
		cached := options
		cached.Cache, cached.Progress = &discover.Cache{Dir: dir}, func(int, int) { worked.Store(true) }
		got, err := discover.Scan(fsys, cached)
		if earlier = want; err != nil || !reflect.DeepEqual(want, got) || worked.Load() == step.kept {
			t.Errorf("%s: the result differs, or was wrongly kept or made again; the error is %v", step.name, err)
		}
	}
}

// damage changes one byte in about half of the entries, and returns how many there are.
func damage(t *testing.T, dir string) int {
	entries, _ := filepath.Glob(filepath.Join(dir, "*", "*", "*"))
	random := rand.New(rand.NewPCG(1, uint64(len(entries))))
	for _, entry := range entries {
		data, err := os.ReadFile(entry)
		if err == nil && random.IntN(2) == 0 {
			data[random.IntN(len(data))]++
			err = os.WriteFile(entry, data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return len(entries)
}
