package grammars

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

func TestParseRefusesAnUnknownLanguage(t *testing.T) {
	if _, err := Parse("a.rb", "puts 1", depthInTests); err == nil || !strings.Contains(err.Error(), "a.rb") {
		t.Errorf("got %v, want an error that names the file", err)
	}
}

func TestTheExtensionPicksTheGrammarInAnyCase(t *testing.T) {
	if cast := parseSound(t, "a.TS", "<T>a").Root.Kid(0); !cast.Is(ir.Wrap) {
		t.Errorf("got %s, want a cast", cast)
	}
	if element := parseSound(t, "a.TSX", "<T>a</T>").Root.Kid(0); !element.Is(ir.Other) {
		t.Errorf("got %s, want an element", element)
	}
}

func TestSyntaxErrorsAreListedAndTheRestIsLowered(t *testing.T) {
	for _, test := range []struct{ path, text string }{
		{"a.ts", "before()\nf(a b, inner())\nafter()\n"},
		{"a.ts", "before()\nif (inner() { a }\nafter()\n"},
		{"a.js", "before();\nx = { a: inner() ) };\nafter();\n"},
		{"a.py", "before()\nf(inner(), $)\nafter()\n"},
		{"A.java", "class A { void f() { before();\ninner()\n} void g() { after(); } }"},
		{"a.go", "func f() { before()\ng(inner(), $)\nafter() }"},
		{"A.cs", "before();\nF(inner(), `);\nafter();"},
		{"a.kt", "fun f() { before()\ng(inner(), #)\nafter() }"},
		{"a.rs", "fn f() { before();\ng(inner(), `);\nafter(); }"},
	} {
		file, err := Parse(test.path, test.text, depthInTests)
		if err != nil || len(file.Errors) == 0 {
			t.Fatalf("%q: got %v and no syntax error", test.text, err)
		}
		for _, span := range file.Errors {
			if line, _ := file.Line(span.Start); line != 2 {
				t.Errorf("%q: an error on line %d, want 2", test.text, line)
			}
		}
		for _, call := range []string{"(Call before)", "(Call inner)", "(Call after)"} {
			if dump := file.Root.String(); !strings.Contains(dump, call) {
				t.Errorf("%q: %s is not in %s", test.text, call, dump)
			}
		}
	}
}

func TestDeepSyntaxIsRefused(t *testing.T) {
	const times = 20_000
	nested := strings.Repeat("f(", times) + strings.Repeat(")", times)
	joined, chained := "x = "+strings.Repeat(`"a" + `, times)+"b", "a"+strings.Repeat(".b()", times)
	angles := "x = " + strings.Repeat("a<", times)
	for _, test := range []struct{ path, text string }{
		{"a.ts", nested}, {"a.ts", joined}, {"a.js", chained}, {"a.ts", angles},
		{"a.ts", "a" + strings.Repeat(".b", times)},
		{"a.py", nested}, {"a.py", joined}, {"a.py", chained},
		{"a.py", "if a: b\n" + strings.Repeat("elif a: b\n", times)},
		{"a.py", "[a " + strings.Repeat("for a in b ", times) + "]"},
		{"A.java", nested + ";"}, {"A.java", joined + ";"}, {"A.java", angles},
		{"A.java", "int" + strings.Repeat("[]", times) + " a;"},
		{"a.go", "var x = " + nested}, {"a.go", "var " + joined},
		{"A.cs", nested + ";"}, {"A.cs", joined + ";"}, {"A.cs", angles},
		{"a.kt", "val x = " + nested}, {"a.kt", "val " + joined}, {"a.kt", "val x: a" + strings.Repeat(".b", times)},
		{"a.rs", nested + ";"}, {"a.rs", "m!(" + nested + ");"}, {"a.rs", chained + ";"},
		{"a.rs", "m!(" + strings.Repeat("%a, ", lower.MostFailedFragments+1) + ");"},
	} {
		if _, err := Parse(test.path, test.text, depthInTests); !errors.Is(err, ErrTooDeep) {
			t.Errorf("%s %.30q: got %v, want ErrTooDeep", test.path, test.text, err)
		}
	}
}

func TestWideSyntaxIsRead(t *testing.T) {
	const times = 20_000
	for _, test := range []struct {
		path, text string
		statements int
	}{
		{"a.ts", strings.Repeat("// note\n", times) + "f()", 1},
		{"a.ts", strings.Repeat("f(a < b);\n", times), times},
		{"a.ts", "// " + strings.Repeat("<", times), 0},
		{"a.py", "x = (" + strings.Repeat("'a' ", times) + ")", 1},
		{"A.java", "@A(1) int " + strings.Repeat("a, ", times-1) + "b;", times},
		{"a.go", "var " + strings.Repeat("a, ", times-1) + "b []int", times},
		{"A.cs", strings.Repeat("static ", times) + "int " + strings.Repeat("a, ", times-1) + "b;", times},
		{"A.cs", "F(" + strings.Repeat("this, ", times) + "a);", 1},
		{"a.kt", "val a = \"" + strings.Repeat("$b ", times) + "\"", 1},
		{"a.rs", "use a::{" + strings.Repeat("b, ", times) + "};", times},
		{"a.rs", "m!(" + strings.Repeat("a + ", times) + "b);", 1},
	} {
		if got := len(parseSound(t, test.path, test.text).Root.Kids); got != test.statements {
			t.Errorf("%s %.30q: got %d statements, want %d", test.path, test.text, got, test.statements)
		}
	}
}

func TestCommentsInLongBodiesAreLeftOut(t *testing.T) {
	const manyChildren = 200
	for _, test := range []struct{ path, head, member, comment, tail string }{
		{"a.ts", "interface A {\n", "  a: B;\n", "  // note\n", "}"},
		{"a.py", "def f():\n", "  a()\n", "  # note\n", "  b()"},
	} {
		plain := parseSound(t, test.path, test.head+strings.Repeat(test.member, manyChildren)+test.tail)
		noted := parseSound(t, test.path, test.head+strings.Repeat(test.member+test.comment, manyChildren)+test.tail)
		if got, want := noted.Root.String(), plain.Root.String(); got != want {
			t.Errorf("%s: got %s, want %s", test.path, fromDifference(got, want), fromDifference(want, got))
		}
	}
}

func TestParseIsSafeForConcurrentUse(t *testing.T) {
	for _, s := range loweringSamples(t) {
		dumps := make([]string, 4)
		var group sync.WaitGroup
		for i := range dumps {
			group.Go(func() {
				if file, err := Parse(s.path, s.text, depthInTests); err == nil {
					dumps[i] = file.Root.String()
				}
			})
		}
		group.Wait()
		if dumps = slices.Compact(dumps); len(dumps) != 1 || dumps[0] == "" {
			t.Errorf("%s: got %q", s.path, dumps)
		}
	}
}

// scrambled cuts a few stretches out of a text and puts others from it in their place.
func scrambled(text string, random *rand.Rand) string {
	for range 1 + random.IntN(6) {
		at, from := random.IntN(len(text)+1), random.IntN(len(text)+1)
		text = text[:at] + text[from:min(from+random.IntN(12), len(text))] + text[min(at+random.IntN(12), len(text)):]
	}
	return strings.ToValidUTF8(text, "?")
}

func withoutWants(text string) string {
	isWant := func(line string) bool { return strings.Contains(line, " want ") }
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), isWant), "\n")
}

func TestBrokenCodeLowersToWellFormedTrees(t *testing.T) {
	for _, s := range loweringSamples(t) {
		text := withoutWants(s.text)
		for seed := range uint64(100) {
			file, err := Parse(s.path, scrambled(text, rand.New(rand.NewPCG(seed, 0))), depthInTests)
			if err != nil {
				t.Fatal(err)
			}
			checkWellFormed(t, file)
		}
	}
}

func FuzzParse(f *testing.F) {
	paths := []string{"a.ts", "a.tsx", "a.js", "a.py", "a.java", "a.go", "a.cs", "a.kt", "a.rs"}
	for _, s := range loweringSamples(f) {
		at := slices.IndexFunc(paths, func(path string) bool { return strings.HasSuffix(s.path, path[1:]) })
		f.Add(uint8(at), withoutWants(s.text))
	}
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		if file, err := Parse(paths[int(language)%len(paths)], text, depthInTests); err == nil {
			checkWellFormed(t, file)
		}
	})
}

// The fields of a node are remembered by its shape. A workspace that remembers nothing asks the parser each time.
func TestShapesGiveTheParsersFields(t *testing.T) {
	used := syntax.NewWorkspace()
	for _, s := range slices.Concat(realSamples(t), repairSamples()) {
		tree, err := readerOf(s.path, "").Parse(s.path, s.text, depthInTests)
		if err != nil {
			continue
		}
		var copies [2][]string
		for i, workspace := range []*syntax.Workspace{used, {}} {
			if root, err := tree.Copy(workspace, []byte(s.text), sitesQuery(s)); err == nil {
				root.Walk(func(n *syntax.Node) { copies[i] = append(copies[i], n.Role, n.Kind(), s.text[n.Start:n.End]) })
			}
		}
		tree.Close()
		if !slices.Equal(copies[0], copies[1]) {
			t.Errorf("%s: -asked +remembered:\n%.1000s", s.path, cmp.Diff(copies[1], copies[0]))
		}
	}
}

var sitesQueries = map[*lower.Language]*syntax.Query{}

func sitesQuery(s sample) *syntax.Query {
	reader := readerOf(s.path, "")
	if sitesQueries[reader] == nil {
		sitesQueries[reader] = reader.Query(reader.Sites)
	}
	return sitesQueries[reader]
}

// The copy asks the query once for each type of node. Here it is run on every tree.
func TestTypesGiveTheQuerysCaptures(t *testing.T) {
	for _, s := range slices.Concat(realSamples(t), repairSamples()) {
		tree, err := readerOf(s.path, "").Parse(s.path, s.text, depthInTests)
		if err != nil {
			continue
		}
		found := map[string]bool{}
		tree.Match(sitesQuery(s), func(captures []syntax.Capture) { found[captures[0].Kind()] = true })
		if root, err := tree.Copy(new(syntax.Workspace), []byte(s.text), sitesQuery(s)); err == nil {
			root.Walk(func(n *syntax.Node) {
				if !n.Type.Leaf && n.Captured != found[n.Kind()] {
					t.Errorf("%s: a %s at byte %d has Captured %v", s.path, n.Kind(), n.Start, n.Captured)
				}
			})
		}
		tree.Close()
	}
}

// Each step includes those before it. See docs/parsing.md for the flag that names the files.
func BenchmarkParse(b *testing.B) {
	parse := func(s sample, use func(*syntax.Tree)) {
		if tree, err := readerOf(s.path, "").Parse(s.path, s.text, depthInTests); err == nil {
			use(tree)
			tree.Close()
		}
	}
	copyWith := func(s sample, workspace *syntax.Workspace) {
		parse(s, func(tree *syntax.Tree) { _, _ = tree.Copy(workspace, []byte(s.text), sitesQuery(s)) })
	}
	steps := []struct {
		name string
		run  func(sample)
	}{
		{"parse", func(s sample) { parse(s, func(*syntax.Tree) {}) }},
		{"copy", func(s sample) {
			workspace := syntax.NewWorkspace()
			defer workspace.Release()
			copyWith(s, workspace)
		}},
		{"copy-by-cursor", func(s sample) { copyWith(s, new(syntax.Workspace)) }},
		{"lower", func(s sample) { _, _ = Parse(s.path, s.text, depthInTests) }},
	}
	samples, size := realSamples(b), 0
	for _, s := range samples {
		size += len(s.text)
	}
	for _, step := range steps {
		b.Run(step.name, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, s := range samples {
					step.run(s)
				}
			}
		})
	}
}
