package corpus

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/grammars/embedded"
	"github.com/ambit/ambit/grammars/ir"
)

type texts map[string]string

func read(t *testing.T, files texts) *Corpus {
	t.Helper()
	fsys := fstest.MapFS{}
	for path, text := range files {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	listing, err := tree.Walk(fsys, tree.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c := Open(fsys, listing, Options{Nesting: 100})
	c.Index()
	return c
}

// inGroup visits the one group that the files make.
func inGroup(t *testing.T, files texts, visit func(*Group)) {
	t.Helper()
	c := read(t, files)
	groups := c.Groups()
	if len(groups) != 1 {
		t.Fatal(len(groups), "groups")
	}
	c.Analyse(groups, func(int) { visit(groups[0]) })
}

func show(files []*ir.File, all bool) string {
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	if !all {
		paths = append(paths, "...")
	}
	return strings.Join(paths, " ")
}

func TestSearchesDecideOnSyntax(t *testing.T) {
	inGroup(t, texts{
		"base.ts":    "export class Base { run() {} }\nexport const shelf = { items: [] };",
		"comment.ts": "// class A extends Base { run() {} } x.run() shelf.items.push(1) export * from 'x'",
		"derives.ts": "import { Base } from './base';\nclass A extends /* ; { */ Base<1> { run /**/ () {} }",
		"holds.ts":   "import { Base } from './base';\nclass A extends Other { part = new Base(); }",
		"local.ts":   "function f(Base, shelf) { function run() {} run(); return Base * 2; }",
		"uses.ts":    "export * from './base';\nx. // one\n// two\nrun;\nshelf /**/ . items /**/ . push(1);",
	}, func(g *Group) {
		for _, c := range [][2]string{
			{show(g.Deriving("base.ts", "Base", ""), true), "derives.ts"},
			{show(g.Defining("uses.ts", "run", 2)), "base.ts derives.ts"},
			{show(g.Defining("uses.ts", "run", 1)), "..."},
			{show(g.Accessing("base.ts", "run", 2)), "base.ts uses.ts"},
			{show(g.Accessing("base.ts", "run", 1)), "base.ts ..."},
			{show(g.Mentioning("base.ts", "Base", 3)), "base.ts derives.ts holds.ts"},
			{show(g.Mentioning("base.ts", "Base", 2)), "..."},
			{show(g.Mentioning("base.ts", "Base", 0)), "..."},
			{show(g.Mentioning("base.ts", "base", NoLimit)), "derives.ts holds.ts uses.ts"},
			{show(g.Writing("base.ts", "shelf"), true), "uses.ts"},
			{show(g.Extending("base.ts", "shelf", "items"), true), "uses.ts"},
			{fmt.Sprint(g.HasWildcard("uses.ts"), g.HasWildcard("comment.ts")), "true false"},
		} {
			if c[0] != c[1] {
				t.Errorf("got %q, want %q", c[0], c[1])
			}
		}
	})
}

func TestASearchParsesOnlyFilesWithTheWord(t *testing.T) {
	inGroup(t, texts{"a.py": "def run(): pass", "b.py": "x.run()", "c.py": "x.running()"}, func(g *Group) {
		// So many searches build the index of all words, which must give the same answer.
		for range 50 {
			if got := show(g.Accessing("a.py", "run", NoLimit)); got != "a.py b.py" || g.Source("c.py").Consulted {
				t.Fatalf("got %q", got)
			}
		}
		if g.finderNear("a.py", true).index == nil {
			t.Error("no index was built")
		}
	})
}

func TestWordsAgreeWithRegularExpressions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := append(strings.Fields("t T o O oo l L tool _ . a.b a"), " ", "\n", strings.Repeat("x", 250))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		source := &Source{Code: embedded.Code{Text: text.String()}, searched: text.String(), words: indexWords(text.String())}
		if source.SaysTool() != strings.Contains(strings.ToLower(source.Text), "tool") {
			t.Errorf("SaysTool is wrong for %q", source.Text)
		}
		for word, whole := range wholeWords {
			if source.Has(NewWord(word)) != whole.MatchString(source.Text) {
				t.Errorf("Has(%q) is wrong for %q", word, source.Text)
			}
		}
	}
}

var wholeWords = map[string]*regexp.Regexp{
	"tool": regexp.MustCompile(`\btool\b`), "a.b": regexp.MustCompile(`\ba\.b\b`), "oo": regexp.MustCompile(`\boo\b`),
}

func TestDisguisedNames(t *testing.T) {
	for _, c := range []struct {
		path, text string
		disguised  bool
	}{
		{"a.ts", `server.t\u006fol("a");`, true},
		{"a.ts", `server /* " */ .t\u{6f}ol ("a");`, true},
		{"a.ts", `f("t\u006fol", /t\u006fol/); // t\u006fol`, false},
		{"a.py", "@mcp.ｔool\ndef f(): pass", true},
		{"a.py", "Agent(𝐭ool=[f])", true},
		{"a.py", "f('ｔool') # ｔool", false},
		{"A.java", `class A { @t\uu006fol void f() {} }`, true},
		{"A.java", "class A { // \\u000a @tool\n void f() {} }", true},
		{"A.java", `class A { String s = "tool\u000a"; }`, false},
		{"a.cs", `class A { [t\U0000006fol] void F() {} }`, true},
	} {
		inGroup(t, texts{c.path: c.text}, func(g *Group) {
			source := g.Source(c.path)
			if !source.Has(NewWord("tool")) || !source.SaysTool() || !source.MayBeDisguised() {
				t.Errorf("%s: the word is not found", c.text)
			}
			if got := g.Disguised(g.File(c.path)) != nil; got != c.disguised {
				t.Errorf("%s: disguised is %v", c.text, got)
			}
		})
	}
}

func TestWhichTestsAreReached(t *testing.T) {
	c := read(t, texts{
		"app.ts": "import {\n a\n} from /* ' */\n'./tests/reached';\n" +
			"// import './tests/named';\nrequire('./reached.test');",
		"reached.test.ts":      "",
		"other.test.ts":        "import './tests/named';",
		"tests/reached.ts":     "export * from './reached_too';",
		"tests/reached_too.ts": "",
		"tests/named.ts":       "",

		"py/app.py":           "x = 1; from tests import (  # noqa\n  reached)\n'''\nimport tests.named\n'''",
		"py/tests/reached.py": "",
		"py/tests/named.py":   "",

		"js/load.js":                 "for (const f of fs.readdirSync('plugins')) require /**/ (f);",
		"js/plugins/reached.spec.js": "",
		"js/plugins/suite.spec.js":   "describe('a', () => {});",
		"js/plugins/bun.spec.js":     "import { test } from 'bun:test';",
		"js/plugins/jest.spec.js":    "import { test } from '@jest/globals';",
		"js/list.js":                 "require('fs').readdirSync('data');",
		"js/data/listed.spec.js":     "",
	})
	for _, source := range slices.DeleteFunc(c.Sources, func(s *Source) bool { return !s.Test }) {
		if source.Included != strings.Contains(source.Path, "reached") {
			t.Errorf("%s: included is %v", source.Path, source.Included)
		}
	}
}

func TestGroupsAreThePackagesThatSeeEachOther(t *testing.T) {
	c := read(t, texts{
		"a/package.json": `{"name": "a"}`, "a/index.js": "import /**/ '../b/index.js';",
		"b/package.json": `{"name": "b"}`, "b/index.js": "",
		"c/package.json": `{"name": "c"}`, "c/index.js": "// import '../b/index.js';",
	})
	var sizes []int
	for _, group := range c.Groups() {
		sizes = append(sizes, len(group.Members))
	}
	if !slices.Equal(sizes, []int{2, 1}) {
		t.Errorf("the groups have %v members", sizes)
	}
}
