package grammars

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

var foldSamples = []struct{ path, text, folded string }{
	{"a.py", "import a.b\nfrom c import (d,\n  e)\n\n# note\nx: List[int] = f(*a, b=-1, **c)  # note\n", "_  #\n"},
	{"a.py", "def f(a: b.c = g('d' \"e\")):\n  '''Doc.'''\n  if a is not None:\n    return {1: (2, ...), **b}\n  raise E(f'{a.b}{{}}')\n", "_\n"},
	{"a.py", "# one\n# two\nfor a, (b, c) in d.e(): g(f'{a!r}' 'h', i[1:])\n", "#\n_\n"},
	{"a.py", "f({*a}, b. \\\r\nc())\n", "_\n"},
	{"a.py", "def f(a, b=1, c: d): pass\ndef g(*a: b.c):\n  a += 1\n", "_\n"},
	{"a.py", "x = a + \\\nb.c\r\ny = 1  # note\r\n", "_  #\r\n"},
	{"a.py", "@a\n@b.c()\nclass D(E):\n\n    def f(self):  # note\n        try: g()\n        except H as i:\n            # note\n            j; k\n        # note\n        finally:\n            pass\n    l = 1\n", "_\n"},
	{"a.py", "if a:\n\tb()\n# note\nelif c and d or e:\n\twhile f:\n\t\tbreak\n\telse:\n\t\tg = [h\nfor h in i]\n\t\t# note\nelse: pass\nfrom . import j, k\n", "_\n"},
	{"a.py", "match a:\n  case 1 | B(c=1): pass\n  case [d]:\n    e = f if g else h\n", "_\n"},
	{"a.py", "def long():\n        first = " + strings.Repeat("a + ", 40) + "b\n\n        if c: d\n        e()\n", "def x():\n\tx = " + strings.Repeat("a + ", 40) + "b\n\t_\n"},
	{"a.ts", "import { type A, b } from 'm';\nconst c = await d?.e({ f, 'g': [1.5], /* h */ ...i }, `${j}`);\nk.l = new M(!n);", "_;"},
	{"a.ts", "class A { b = c.d; e(f) { return\ng(); } }", "class A { b = _; e(f) { return\n_; } }"},
	{"A.java", "import a.B;\nimport static c.D.e;\nenum F { G(h.i); void j() { k.l = new M(\"n\", -1); return o[1].p(!q); } }",
		"_;\nenum F { G(_); void j() { _; } }"},
	{"A.java", "/** Doc. */ a.B c = d.e(f -> f.g(), h.I.class, j.K.this.l);", "/**/ a.B c = _(f -> f.g(), _.class, _.this.l);"},
	{"a.ts", "class Shop {\n    open(at: Time, type: string): void;\n}", "class x {\nx(x: x, type: string): void;\n}"},
	{"a.js", "var n = 1.e5 + \\u0061bc / /\\dab/gi;", "var n = 1.e5 + \\u0061bc / /\\dab/x;"},
	{"a.ts", "if (a.b !== c) d(); class E { if(f) {} }", "if (_) _; class E { if(f) {} }"},
	{"a.js", "if (a.b) c(); else d(/e.f(/, `g.h ${i.j(k => l.m)}`); // n", "if (_) _; else d(/e.f(/, `g.h ${_(k => _)}`); //"},
}

func TestPlainCodeIsFolded(t *testing.T) {
	for _, s := range foldSamples {
		table := tableOf(s.path, LanguageOf(s.path))
		w := new(workspace).begin(s.text)
		if root, _ := w.readFolded(s.path, s.text, table, depthInTests); root == nil {
			t.Errorf("%q is parsed again", s.text)
		}
		if string(w.folded) != s.folded {
			t.Errorf("%q: the parser gets %q, want %q", s.text, w.folded, s.folded)
		}
	}
}

func TestAFoldOutOfPlaceHasTheFileParsedAgain(t *testing.T) {
	for _, s := range []sample{
		{path: "a.tsx", text: "f(<p>see (a.b) at http://c\n</p>)"},
		{path: "a.ts", text: "interface A { b(); c(); }"},
		{path: "a.py", text: "if a: import b, c.d\n"},
	} {
		if root, _ := new(workspace).begin(s.text).readFolded(s.path, s.text, tableOf(s.path, LanguageOf(s.path)), depthInTests); root != nil {
			t.Errorf("%q: the folds are kept", s.text)
		}
		parseSound(t, s.path, s.text)
	}
}

func TestFoldsDoNotHideDepth(t *testing.T) {
	if _, err := Parse("a.py", "a(b(c(d(e()))))\n", 8); !errors.Is(err, ErrTooDeep) {
		t.Errorf("got %v, want ErrTooDeep", err)
	}
}

func withSpans(file *File) string {
	var spans strings.Builder
	file.Root.Walk(func(n *Node) bool {
		fmt.Fprint(&spans, " ", n.Start, "-", n.End)
		return true
	})
	return file.Root.String() + spans.String()
}

// checkFolds compares the form of sound code with and without folds.
func checkFolds(t *testing.T, path, text string) {
	t.Helper()
	unfolded := *tableOf(path, LanguageOf(path))
	unfolded.plain = nil
	asWritten, err := parseWith(&unfolded, path, text, depthInTests)
	if err != nil || len(asWritten.Errors) > 0 {
		return
	}
	if got, want := withSpans(parseSound(t, path, text)), withSpans(asWritten); got != want {
		t.Errorf("%s %.300q: got %s, want %s", path, text, fromDifference(got, want), fromDifference(want, got))
	}
}

func TestFoldsNeverChangeTheForm(t *testing.T) {
	for _, s := range loweringSamples(t) {
		checkFolds(t, s.path, s.text)
	}
	for _, s := range foldSamples {
		checkFolds(t, s.path, s.text)
		for seed := range uint64(300) {
			checkFolds(t, s.path, scrambled(s.text, rand.New(rand.NewPCG(seed, 0))))
		}
	}
}

// indented returns lines of Python in any order, each at or near the level that the one before calls for.
func indented(random *rand.Rand) string {
	lines := []string{
		"if a.b:", "elif c:", "else:", "try:", "except D as e:", "finally:", "for f in g():", "while h:", "with i as j:", "def k(l):", "class M:", "@n", "match o:", "case [p]:",
		"q()", "r = s if t else u", "v; w", "x = [y\n for y in z]", "return a", "pass", "if a: b()", "else: c()", "'doc'", "# note", "d()  # note", "", "e = \\\n1",
	}
	unit, ending, level := []string{"    ", "  ", "\t"}[random.IntN(3)], []string{"\n", "\r\n"}[random.IntN(2)], 0
	var text strings.Builder
	for range 2 + random.IntN(6) {
		line := lines[random.IntN(len(lines))]
		text.WriteString(strings.Repeat(unit, level) + []string{" ", "\t", ""}[min(random.IntN(40), 2)] + line + ending)
		if strings.HasSuffix(line, ":") {
			level++
		} else {
			level -= random.IntN(level + 1)
		}
	}
	return text.String()
}

func TestRepeatedStatementsKeepTheirBlocks(t *testing.T) {
	for seed := range uint64(3000) {
		checkFolds(t, "a.py", indented(rand.New(rand.NewPCG(seed, 0))))
	}
}

func FuzzFolds(f *testing.F) {
	for i, s := range foldSamples {
		f.Add(uint8(i), s.text)
	}
	f.Fuzz(func(t *testing.T, sample uint8, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		checkFolds(t, foldSamples[int(sample)%len(foldSamples)].path, text)
	})
}
