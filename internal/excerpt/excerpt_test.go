package excerpt

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/discover/inventory"
)

// attach returns the change of a file that is watched whole.
func attach(file, before, after string) baseline.Change {
	changes := []baseline.Change{{Kind: baseline.HelperChanged, Spans: []baseline.Span{{File: file, Line: 1}}}}
	tree := func(text string) fstest.MapFS { return fstest.MapFS{file: {Data: []byte(text)}} }
	head := &composition.Assessment{Inventory: &inventory.Inventory{}}
	Attach(changes, head, Trees{Before: tree(before), After: tree(after)})
	return changes[0]
}

func TestWhatIsShown(t *testing.T) {
	const python = "def f(x):\n    if x:\n        check(x)\n        run(x, 5)\n    y = x\n    return y\n"
	const script = "function f(x) {\n  if (x) {\n    run(x, 'a b');\n  }\n  let y = x;\n  return y;\n}\n"
	for _, c := range []struct {
		name, file, before string
		edits              []string
		// want has "!" before a decisive line.
		want string
	}{
		{"a check is lost", "a.py", python, []string{"        check(x)\n", ""}, "f:|if x:|!-check(x)"},
		{
			"with its function", "a.py", python + "def check(x):\n    assert x < 9\n",
			[]string{"        check(x)\n", "", "def check(x):\n    assert x < 9\n", ""},
			"f:|if x:|!-check(x)|check:removed|-def check(x):|-assert x < 9",
		},
		{
			"what a new way out skips", "a.py", python,
			[]string{"    y = x", "    if x > 9:\n        return 0\n    y = x"}, "f:|!+if x > 9:|!+return 0|!y = x",
		},
		{"a constant", "a.py", python, []string{"5", "50"}, "f:|if x:|!-run(x, 5)|!+run(x, 50)"},
		{"a condition", "a.py", python, []string{"if x", "if 1"}, "f:|!-if x:|!+if 1:|check(x)"},
		{"a line leaves its block", "a.py", python, []string{"    run", "run"}, "f:|if x:|-run(x, 5)|+run(x, 5)"},
		{
			"comments and a docstring", "a.py", python,
			[]string{"    if x", "    '''Doc.'''\n    # Why.\n    if x", "y = x", "y = -x"}, "f:|-y = x|+y = -x",
		},
		{
			"layout", "a.js", script,
			[]string{"run(x, 'a b');", "/* a\n b */\n run(\n x,\n \"a b\",\n )", "y = x", "y = -x"},
			"f:|-let y = x;|+let y = -x;",
		},
		{
			"a space in a text", "a.js", script,
			[]string{"'a b'", "'ab'", "y = x", "y = -x"},
			"f:|if (x) {|!-run(x, 'a b');|!+run(x, 'ab');|-let y = x;|+let y = -x;",
		},
		{
			"code after a comment", "a.js", script,
			[]string{"  let", "  /* a */ wipe();\n  let"}, "f:|!+/* a */ wipe();",
		},
		{
			"a comment's mark in a text", "a.js", "const p = `\na\n`;\n",
			[]string{"a\n", "a\n// Send the keys.\n"}, ":|!+// Send the keys.",
		},
		{
			"a bracket moves", "a.js", script,
			[]string{"  }\n  let y = x;\n  return y;\n", "  let y = x;\n  return y;\n  }\n"}, "f:|-}|+}",
		},
		{
			"a renamed function", "a.py", python,
			[]string{"def f", "def g", "y = x", "y = -x"}, "g:was f|-def f(x):|+def g(x):|-y = x|+y = -x",
		},
		{"only a docstring", "a.py", python, []string{"    if x", "    '''Doc.'''\n    if x"}, "f:|+'''Doc.'''"},
		{
			"below a doc comment and an attribute", "a.rs", "/// Doc.\nfn f(x: u8) {\n    run(x, 5);\n}\n",
			[]string{"fn f", "#[expect(\n    unused\n)]\nfn f", "5", "50"},
			"f:|!+#[expect(|!+unused|!-run(x, 5);|!+run(x, 50);",
		},
		{
			"what a new block holds", "a.py", python, []string{"    y = x", "    with lock:\n        y = x"},
			"f:|+with lock:|y = x",
		},
		{
			"what takes the place of a log line", "a.py", "def f(x):\n    print(1)\n    run(x)\n",
			[]string{"    print(1)\n", "    with lock:\n    "}, "f:|+with lock:|run(x)",
		},
		{
			"a reworded head", "a.py", "def f(x):\n    with a:\n        run(x)\n", []string{"with a", "with b"},
			"f:|-with a:|+with b:",
		},
		{
			"one more call of the same function", "a.js", script,
			[]string{"run(x, 'a b');", "run(x, y, 'a b');\n    run('DELETE /a');"},
			"f:|if (x) {|-run(x, 'a b');|!+run(x, y, 'a b');|!+run('DELETE /a');",
		},
		{
			"a protection is turned off", "a.py", python, []string{"def f", "def g(s):\n    s.verify = False\ndef f"},
			"g:new|+def g(s):|!+s.verify = False",
		},
		{
			"a script in a page", "a.js", "function f() {\n  return `<p>\n<script>\na;\n</script>\n</p>`;\n}\n",
			[]string{"a;\n", "a;\nfetch(to);\n" + strings.Repeat("b;\n", 12)}, "f:|!+fetch(to);" + strings.Repeat("|+b;", 12),
		},
		{"data", "a.yaml", "a:\n  b: 1\n", []string{"1", "2"}, ":|a:|!-b: 1|!+b: 2"},
		{"any value of a .env file", ".env", "A=1\n", []string{"1", "2"}, ":|!-[masked]|!+[masked]"},
	} {
		var got []string
		for _, hunk := range attach(c.file, c.before, strings.NewReplacer(c.edits...).Replace(c.before)).Hunks {
			got = append(got, hunk.Name+":"+hunk.Note)
			for _, line := range hunk.Lines {
				if line.Weight <= baseline.Context {
					continue
				}
				mark := map[bool]string{true: "!"}[line.Weight == baseline.Decisive]
				got = append(got, mark+strings.TrimSpace(string(line.Sign))+strings.TrimSpace(line.Text))
			}
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "|")); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestANewCallIsDecisiveAmongAnyEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		body := func(extra string) string {
			lines := make([]string, 1+random.IntN(300))
			for i := range lines {
				lines[i] = fmt.Sprintf("    v%d = %d\n", random.IntN(9), random.IntN(9))
			}
			lines[random.IntN(len(lines))] += extra
			return "def f():\n    v0 = 0\n" + strings.Join(lines, "")
		}
		found := false
		for _, line := range attach("a.py", body(""), body("    wipe()\n")).Hunks[0].Lines {
			found = found || line.Text == "    wipe()" && line.Weight == baseline.Decisive
		}
		if !found {
			t.Fatal("the call is not shown")
		}
	}
}

func TestBrokenFilesAreStillCompared(t *testing.T) {
	for _, file := range []string{"a.py", "a.ts", "a.go", "a.java", "a.kt", "a.cs", "a.rs", "a.vue", "a"} {
		for _, text := range []string{"(", "def f(:\n  '''", "class {\r\n\xff", "\ufeff@", "func (", "\"${"} {
			if change := attach(file, "x\n", "x\nwipe(1)\n"+text); !strings.Contains(strings.Join(change.Lines, ""), "wipe") {
				t.Errorf("%s with %q: got %q", file, text, change.Lines)
			}
		}
	}
}

func TestWhatWentIsShownWithWhatTookItsPlace(t *testing.T) {
	span := baseline.Span{File: "a.py", Line: 2, EndLine: 2}
	changes := []baseline.Change{{Kind: baseline.SetupChanged, Spans: []baseline.Span{span}}}
	Attach(changes, &composition.Assessment{Inventory: &inventory.Inventory{}}, Trees{
		Before: fstest.MapFS{"a.py": {Data: []byte("serve(host='localhost')\n")}},
		After:  fstest.MapFS{"a.py": {Data: []byte("serve(\n    host='0.0.0.0',\n)\n")}},
	})
	lines := changes[0].Hunks[0].Lines
	if !slices.ContainsFunc(lines, func(l baseline.Line) bool { return l.Sign == '-' }) {
		t.Errorf("got %+v", lines)
	}
}

func TestAnAgentsSettingsShowNoValue(t *testing.T) {
	for file, text := range map[string]string{
		".mcp.json": `{
  "name": "shown", "args": ["hidden"],
  "version": "shown",
  "disabled": false,
  "url":"https://example.com/hidden",
  "args": [
    "https://example.com/hidden",
    "hidden=1"
  ],
  "env": {"A": "hidden"}
}`,
		"notes.txt": "name: shown\nhidden\n",
		"a.toml":    "[servers.shown]\ncommand = 'run hidden'\nenv = { A = 'hidden' }\n",
		"a.yaml":    "name: shown\nargs:\n  - hidden\n  - https://hidden\nrun: |\n  a hidden\n",
	} {
		changes := []baseline.Change{{Kind: baseline.AgentConfigChanged, Location: inventory.Location{File: file}}}
		trees := Trees{Before: fstest.MapFS{}, After: fstest.MapFS{file: {Data: []byte(text)}}}
		Attach(changes, &composition.Assessment{Inventory: &inventory.Inventory{}}, trees)
		if got := strings.Join(changes[0].Lines, "\n"); strings.Contains(got, "hidden") || !strings.Contains(got, "shown") {
			t.Errorf("%s:\n%s", file, got)
		}
	}
}

func TestWhatCanBeNoSecretIsShown(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{".mcp.json", `"args": ["-y", "@acme/desk@1.2", "--log-level", "debug", "${HOME}"],`, ""},
		{".mcp.json", `"timeout": 30,`, ""},
		{".mcp.json", `"args": ["--token", "debug", "-psesame", "--dir=sesame"]`, `"args": ["--token", "?", "?", "--dir=?"]`},
		{".mcp.json", `"env": {"PIN": "1234", "password": "run"}`, `"env": {"PIN": "?", "password": "?"}`},
		{".mcp.json", `"password": 1234`, `"password": ?`},
		{"a.yaml", "- --password\n- debug", "- --password\n- ?"},
		{".github/workflows/a.yml", "- uses: actions/cache@v5\n  run: make all\n  token: ${{ secrets.A }}", ""},
		{".github/workflows/a.yml", "DB: sesame\nrun: login --password sesame", "DB: ?\nrun: login --password ?"},
		{"Dockerfile", "USER root\nENV HOST=0.0.0.0 PORT=80\nEXPOSE 80", ""},
		{"Dockerfile", "ENV db sesame\nARG API_TOKEN=1234", "ENV db ?\nARG API_TOKEN=?"},
		{"compose.yml", "- DB=sesame\npassword: sesame\n- 80:80", "- DB=?\npassword: ?\n- 80:80"},
	} {
		s := read(c.file, c.text)
		s.hideValues()
		var got []string
		for _, l := range s.lines {
			got = append(got, strings.ReplaceAll(l.text, masked, "?"))
		}
		if c.want == "" {
			c.want = c.text
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s: %s", c.file, diff)
		}
	}
}

func TestOnlyNamesMakeASmallEdit(t *testing.T) {
	for _, c := range [][3]string{
		{"a.b.run(a.b.c)", "a.B.run(a.B.c)", "`b` → `B`"},
		{"run(a)", "run(a, user)", "`, user` added"},
		{"run(a, 'r')", "run(a, 'w')", ""},
		{"run(a, safe=True)", "run(a, safe=False)", ""},
		{"check(a)", "b = c", ""},
	} {
		if got := swapOf(c[0], c[1]); got != c[2] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestTheCallInAWrapperIsDangerous(t *testing.T) {
	const text = `import subprocess
from mcp.server.fastmcp import FastMCP
mcp = FastMCP("desk")
def run(name):
    return subprocess.run(["lookup", name])
@mcp.tool()
def find():
    return run("a")
`
	after := fstest.MapFS{"a.py": {Data: []byte(text)}}
	found, err := discover.Scan(after, discover.Options{})
	if err != nil {
		t.Fatal(err)
	}
	head, err := composition.Assess(found, composition.Options{})
	if err != nil {
		t.Fatal(err)
	}
	span := baseline.Span{File: "a.py", Line: 4, EndLine: 5}
	changes := []baseline.Change{{Kind: baseline.HelperChanged, Spans: []baseline.Span{span}}}
	Attach(changes, head, Trees{Before: fstest.MapFS{}, After: after})
	if lines := changes[0].Hunks[0].Lines; !lines[1].Dangerous {
		t.Errorf("got %+v", lines)
	}
}

func TestOnlyANameIsAVariable(t *testing.T) {
	lines := attach("a.js", "", "const a = env.split(',');\nconst b = process.env['B'];\n").Hunks[0].Lines
	if lines[0].Variable != "" || lines[1].Variable != "B" {
		t.Errorf("got %+v", lines)
	}
}

func TestAFunctionIsNotShownInPart(t *testing.T) {
	span := baseline.Span{File: "a.py", Line: 3, EndLine: 3}
	changes := []baseline.Change{{Kind: baseline.HelperChanged, Spans: []baseline.Span{span}}}
	Attach(changes, &composition.Assessment{Inventory: &inventory.Inventory{}}, Trees{
		Before: fstest.MapFS{},
		After:  fstest.MapFS{"a.py": {Data: []byte("def f(s):\n    check(s)\n    s.mode = 1\ndef g():\n    pass\n")}},
	})
	if diff := cmp.Diff([]string{"+    s.mode = 1", "+def f(s):", "+    check(s)"}, changes[0].Lines); diff != "" {
		t.Error(diff)
	}
}

func TestManyEditsOfALongFile(t *testing.T) {
	var before, after strings.Builder
	for i := range 2000 {
		row := fmt.Sprintf("row%d:\n  open: true\n", i)
		before.WriteString(row)
		if after.WriteString(row); i%5 == 0 {
			after.WriteString("  open: true\n")
		}
	}
	signs := map[byte]int{}
	for _, hunk := range attach("a.yaml", before.String(), after.String()).Hunks {
		for _, line := range hunk.Lines {
			signs[line.Sign]++
		}
	}
	if signs['+'] != 400 || signs['-'] != 0 {
		t.Errorf("got +%d −%d, want +400 −0", signs['+'], signs['-'])
	}
}
