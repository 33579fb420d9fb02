package flow_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/discover/inventory"
)

func scan(t *testing.T, files map[string]string, options discover.Options) *inventory.Inventory {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	inv, err := discover.Scan(folder, options)
	if err != nil {
		t.Fatal(err)
	}
	return inv
}

// spelled lists the flows as a fixture's comments do, each after its file and line.
func spelled(inv *inventory.Inventory) []string {
	var flows []string
	for _, a := range inv.Actions {
		for _, f := range a.Flows {
			text := fmt.Sprintf("%s:%d: %s %s %s", f.File, f.Line, a.Name, f.Parameter, f.Kind)
			if f.Whole {
				text += " whole"
			}
			for _, c := range f.Checks {
				name, _, _ := strings.Cut(c.ID, ":")
				text += " +" + name
			}
			flows = append(flows, text)
		}
	}
	return flows
}

var wantComment = regexp.MustCompile(`(?:#|//) want (.*)`)

func TestFixtures(t *testing.T) {
	archives, _ := filepath.Glob("../../../testdata/flows/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no fixtures")
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files, wanted := map[string]string{}, map[string]bool{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
				for i, line := range strings.Split(files[file.Name], "\n") {
					if comment := wantComment.FindStringSubmatch(line); comment != nil {
						for flow := range strings.SplitSeq(comment[1], "; ") {
							wanted[fmt.Sprintf("%s:%d: %s", file.Name, i+1, flow)] = true
						}
					}
				}
			}
			for _, flow := range spelled(scan(t, files, discover.Options{})) {
				if !wanted[flow] {
					t.Errorf("unexpected %s", flow)
				}
				delete(wanted, flow)
			}
			for _, flow := range slices.Sorted(maps.Keys(wanted)) {
				t.Errorf("missed %s", flow)
			}
		})
	}
}

const server = "import os, re\nfrom mcp.server.fastmcp import FastMCP\nmcp = FastMCP('s')\n"

func flowsOf(t *testing.T, code string, options discover.Options) []inventory.Flow {
	t.Helper()
	inv := scan(t, map[string]string{"s.py": server + code}, options)
	if len(inv.Actions) != 1 || len(inv.Unresolved) > 0 {
		t.Fatalf("got %d actions and the unresolved entries %v", len(inv.Actions), inv.Unresolved)
	}
	return inv.Actions[0].Flows
}

func TestCheckKeepsItsIdentity(t *testing.T) {
	check := func(code string) inventory.Check {
		flows := flowsOf(t, "NOTES = '/notes/'\n"+code+"\n    open(path)\n", discover.Options{})
		if len(flows) != 1 || len(flows[0].Checks) != 1 {
			t.Fatalf("got %v for\n%s", flows, code)
		}
		return flows[0].Checks[0]
	}
	const tool = "@mcp.tool()\ndef read(path: str):\n"
	first := check(tool + "    if not path.startswith(NOTES): raise ValueError")
	if first.Text != "kept inside NOTES" {
		t.Errorf("the check reads %q", first.Text)
	}
	for code, same := range map[string]bool{
		"def ok(p): return p.startswith(NOTES)\n" + tool + "    if not ok(path): return":       true,
		"def guard(q):\n    assert q.startswith(NOTES)\n" + tool + "    guard(path)":           true,
		"ROOT = '/notes/'\n" + tool + "    other = path\n    assert other.startswith(ROOT)":    true,
		tool + "    if path.startswith(NOTES): raise ValueError":                               false,
		tool + "    if not path.startswith('/'): raise ValueError":                             false,
		"def ok(p): return not p.startswith(NOTES)\n" + tool + "    if not ok(path): return 1": false,
	} {
		if got := check(code); (got.ID == first.ID) != same {
			t.Errorf("%s against %s for\n%s", got.ID, first.ID, code)
		}
	}
}

func TestCheckShowsNoSecret(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3dE6gH9", 4)
	code := "@mcp.tool()\ndef run(x: str):\n    assert x.startswith('" + token + "')\n    os.system(x)\n"
	flows := flowsOf(t, code, discover.Options{})
	if len(flows[0].Checks) != 1 || strings.Contains(fmt.Sprint(flows), token) {
		t.Errorf("got %v", flows)
	}
}

// A helper is read once for arguments that stand in the same places.
func TestArgumentsThatTravelTogetherKeepTheirOwnChecks(t *testing.T) {
	const code = `def first(items): return items[0]
def show(path, other): open(first([path])); os.system(other)
@mcp.tool()
def read(a: str, b: str, c: str):
    assert a.startswith('/notes/')
    show(a or b or c, c)
`
	var got []string
	for _, f := range flowsOf(t, code, discover.Options{}) {
		got = append(got, fmt.Sprint(f.Parameter, " ", f.Kind, " ", len(f.Checks)))
	}
	if want := []string{"a path 1", "b path 0", "c command 0", "c path 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOwnSink(t *testing.T) {
	const code = "from acme import ops\n@mcp.tool()\ndef run(a: str, b: str):\n    ops.run_remote(a, 'ls ' + b)\n"
	sink := inventory.Sink{Family: "python", In: []string{"acme.ops"}, Kind: "command", At: []string{"1"}}
	flows := flowsOf(t, code, discover.Options{Sinks: []inventory.Sink{sink}})
	if len(flows) != 1 || flows[0].Describe() != "`b` is spliced into the command line of acme.ops.run_remote, unchecked" {
		t.Errorf("got %v", flows)
	}
	if flows := flowsOf(t, code, discover.Options{}); flows != nil {
		t.Errorf("without the entry, got %v", flows)
	}
}

// helpers writes a tool that calls h0, and so many helpers with the bodies that a function gives.
func helpers(count int, body func(i int) string) string {
	var code strings.Builder
	code.WriteString("@mcp.tool()\ndef run(x: str):\n    h0(x)\n")
	for i := range count {
		fmt.Fprintf(&code, "def h%d(x):\n    %s\n", i, body(i))
	}
	fmt.Fprintf(&code, "def h%d(x):\n    os.system(x)\n", count)
	return code.String()
}

func TestLongWaysGiveShortReports(t *testing.T) {
	for name, body := range map[string]string{
		"chain":    "h%[1]d(x + 'a')",
		"doubling": "h%[1]d('a' + x); h%[1]d('b' + x)",
		"sinks":    "open(x); h%[1]d(x)",
		"cycle":    "h%[1]d(x); h0([x, x])",
	} {
		t.Run(name, func(t *testing.T) {
			flows := flowsOf(t, helpers(2000, func(i int) string { return fmt.Sprintf(body, i+1) }), discover.Options{})
			if len(flows) == 0 || len(flows) > 70 || flows[0].Kind != inventory.FlowCommand || len(flows[0].Path) > 12 {
				t.Errorf("got %d flows: %.600v", len(flows), fmt.Sprint(flows))
			}
		})
	}
}

func TestLimitIsReported(t *testing.T) {
	code := helpers(2000, func(i int) string { return fmt.Sprintf("h%d(x)", i+1) })
	inv := scan(t, map[string]string{"s.py": server + code}, discover.Options{Limits: discover.Limits{Steps: 200}})
	if len(inv.Unresolved) != 1 {
		t.Errorf("got %v", inv.Unresolved)
	}
}

// In any call graph, the argument reaches the sink if and only if a chain of calls hands it there.
func TestRandomCallGraphs(t *testing.T) {
	const count = 8
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		passes := make([][]int, count+1)
		code := helpers(count, func(i int) string {
			var calls []string
			for range 3 {
				to, argument := random.IntN(count+1), "'fixed'"
				if random.IntN(2) == 0 {
					passes[i], argument = append(passes[i], to), "'a ' + x"
				}
				calls = append(calls, fmt.Sprintf("h%d(%s)", to, argument))
			}
			return strings.Join(calls, "; ")
		})
		reached := []int{0}
		for i := 0; i < len(reached); i++ {
			for _, to := range passes[reached[i]] {
				if !slices.Contains(reached, to) {
					reached = append(reached, to)
				}
			}
		}
		if flows := flowsOf(t, code, discover.Options{}); (len(flows) == 1) != slices.Contains(reached, count) {
			t.Errorf("seed %d: got %v for\n%s", seed, flows, code)
		}
	}
}

// A library that is not known may have a function of any name, which takes any number of arguments.
func TestEveryKnownCallSurvivesAnyArguments(t *testing.T) {
	data, err := os.ReadFile("data/common.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var calls strings.Builder
	for _, entry := range regexp.MustCompile(`calls: (?:>-\s+)?(\w+)`).FindAllStringSubmatch(string(data), -1) {
		for _, arguments := range []string{"", "x", "x, x", "...x", "() => x"} {
			fmt.Fprintf(&calls, "lib.%s(%s); x.%[1]s(%[2]s); %[1]s(%[2]s);\n", entry[1], arguments)
		}
	}
	inv := scan(t, map[string]string{"a.js": `import * as lib from "lib"; import { tool } from "ai";
		export const kit = { t: tool({ inputSchema: {}, execute: ({ x }) => {` + calls.String() + "} }) };",
	}, discover.Options{})
	if len(inv.Actions) != 1 {
		t.Errorf("%d actions, want 1", len(inv.Actions))
	}
}
