package grammars

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/ir"
)

const depthInTests = 1000

// sample is a file of testdata/lower. A "want" comment follows each top-level
// statement with its dump.
type sample struct{ path, text string }

func loweringSamples(tb testing.TB) []sample {
	tb.Helper()
	paths, err := filepath.Glob("testdata/lower/*")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no samples: %v", err)
	}
	var samples []sample
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		samples = append(samples, sample{path, string(text)})
	}
	return samples
}

func parseSound(tb testing.TB, path, text string) *ir.File {
	tb.Helper()
	file, err := Parse(path, text, depthInTests)
	if err != nil {
		tb.Fatal(err)
	}
	for _, span := range file.Errors {
		tb.Fatalf("%s: syntax error at %d: %q", path, span.Start, text[span.Start:span.End])
	}
	return file
}

// checkWellFormed asserts what the evaluator relies on in any tree.
func checkWellFormed(tb testing.TB, file *ir.File) {
	tb.Helper()
	seen := map[*ir.Node]bool{}
	lower.WalkAll(file.Root, func(n *ir.Node) {
		isPlaced := n.File == file && n.Start >= 0 && n.Start <= n.End && int(n.End) <= len(file.Text)
		words := strings.Fields(n.Mark)
		isCanonical := slices.IsSorted(words) && strings.Join(words, " ") == n.Mark && n.Flags < ir.FallsThrough<<1
		if seen[n] || n.Kind > ir.Module || !isPlaced || !isCanonical || n.Kind == ir.Other && n.Text != "" {
			tb.Fatalf("%s: malformed node of kind %d at %d-%d in %q", file.Path, n.Kind, n.Start, n.End, file.Text)
		}
		seen[n] = true
	})
}

func TestLoweringSamples(t *testing.T) {
	wants := regexp.MustCompile(`(?m)^(?://|#) want (.*)$`)
	for _, s := range loweringSamples(t) {
		t.Run(filepath.Base(s.path), func(t *testing.T) {
			file := parseSound(t, s.path, s.text)
			checkWellFormed(t, file)
			var got, want []string
			for _, statement := range file.Root.Kids {
				got = append(got, statement.String())
			}
			for _, match := range wants.FindAllStringSubmatch(s.text, -1) {
				want = append(want, match[1])
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestSpellingsOfOneMeaningLowerAlike(t *testing.T) {
	for _, test := range []struct{ path, a, b string }{
		{"a.ts", `f("it's", {"a": 1, "2": b});`, `f('it\'s', {a: 1, 2: b,},)`},
		{"a.ts", `x = (a) => ((b))`, `x = a => b`},
		{"a.ts", `f(0XFF, 1.0E+05, 1.50, 5., .5)`, `f(0xff, 1e5, 1.5, 5, 0.5)`},
		{"a.ts", `type A = | B | (C)`, `type A = B | C;`},
		{"a.ts", `type A = { a: B, c: D }`, "type A = {\n  a: B\n  c: D\n}"},
		{"a.ts", `new A`, `new A()`},
		{"a.ts", `a && (b && c)`, `a && b && c`},
		{"a.ts", `if (a) b(); else c()`, `if (a) { b() } else { c();; }`},
		{"a.ts", `/a/gi`, `/a/ig`},
		{"a.ts", `await a.b<T>(c)`, `await (a.b<T>(c))`},
		{"a.ts", "f(`a\nb`)", "f(`a\r\nb`)"},
		{"a.tsx", `<p a='"'>one two <b/> three</p>`, "<p a=\"&quot;\">\r\n  one\r\n  two <b></b>{\" \"}\r\n  three\r\n</p>"},
		{"a.py", `f(U'a', F'{b}', Rb'c', 0XFF, 1E5, 1.)`, `f("a", f"{b}", rb"c", 0xFF, 1e5, 1.0,)`},
		{"a.py", "x = 'a' \\\n  'b'", "x = (\n  'ab'\n)"},
		{"a.py", "for (a, b) in (c, d): return (a)", "for a, b in c, d:\r\n\treturn a\r\n"},
		{"a.py", "x: A[B] | C | D", "x: (A[B] | C | D)"},
		{"a.py", "with a as b, c: pass", "with (\n  a as b,\n  c,\n): pass"},
		{"a.py", "class A(): pass", "class A:\n  pass"},
		{"a.py", "def f():\n  ''' A.\n\n  B. '''", "def f():\r\n    \"\"\"A.\r\n\r\n    B.\r\n    \"\"\""},
		{"A.java", `class A { public static final int a = 1; }`, `class A { final static public int a = (1); ; }`},
		{"A.java", `@A() @B({1,}) class C {}`, `@A @B({1}) class C {}`},
		{"A.java", "String a = \"\"\"\n  b\n  \"\"\";", "String a =\r\n    \"\"\"\r\n    b\r\n    \"\"\";"},
		{"A.java", `f("one two", a + "three " + "four");`, `f("one" + " two", a + "three four");`},
		{"A.java", `f((a) -> b);`, `f(a -> b);`},
		{"a.go", "var a = []*T{&T{A: 0XFF}, &T{}}", "var a = []*T{\r\n\t{A: (0xff)},\r\n\t{},\r\n}"},
		{
			"a.go",
			"func f() { for i, _ := range a[1:len(a)] {}; for _ = range b {} }",
			"func f() {\n\tfor i := range a[1:] {\n\t}\n\tfor range b {\n\t}\n}",
		},
		{"a.go", "var a = `b\r\nc`", `var a = "b\nc"`},
		{"a.go", "var ( a = 1; b = 2 )", "var a = 1\nvar b = 2"},
		{
			"A.cs",
			`[A()][B] static public class C { int D => 1; }`,
			`[A, B] public static class C { int D { get { return (1); } } }`,
		},
		{"A.cs", `if (a) B(new C() { D = [], }); else E(f => g);`, `if (a) { B(new C { D = [] }); } else { E((f) => g); }`},
		{"A.cs", "var a = \"\"\"\n  b\n  \"\"\";", "var a =\r\n    \"\"\"\r\n    b\r\n    \"\"\";"},
		{"A.cs", "namespace A { class B {} }", "#nullable enable\nnamespace A;\n#region c\nclass B {}\n#endregion\n"},
		{"A.cs", `F(nameof(A.B), global::C.D);`, `F("B", C.D);`},
		{
			"A.cs",
			`F(a == b?.c, !d?.E(), await f?.G<H>(), (I)j?.k);`,
			`F(a == (b?.c), !(d?.E()), await (f?.G<H>()), (I)(j?.k));`,
		},
		{"a.kt", "fun f(a: A,): Unit { return g() { \"${a}${b.toString()}\" }; }", "fun f(a: A) = g { \"$a$b\" }"},
		{
			"a.kt",
			"class A() {}\nfun f() { if (a) b() else c() }",
			"class A\nfun f() {\n  if (a) {\n    b()\n  } else {\n    c()\n  }\n}",
		},
		{
			"a.kt",
			"final override val a = \"\"\"\n b\n \"\"\".trimIndent()",
			"override final val a =\r\n    \"\"\"\r\n    b\r\n    \"\"\".trimIndent()",
		},
		{"a.kt", "val a = !b && c ?: d<E>(f)", "val a = (!b) && (c ?: (d<E>(f)))"},
		{"a.rs", "#[derive(A)] #[derive(B,)] struct C { d: E, }", "#[derive(A, B)]\nstruct C {\n    d: E\n}"},
		{
			"a.rs",
			"fn f() -> A { match a { | B => { c }, D => return, _ => g(|| { h }), } }",
			"fn f() -> A { match a { B => c, D => { return; } _ => g(|| h) } }",
		},
		{"a.rs", "const A: B = c![d(e,), F { g: g },];", "const A: B = c![\r\n  d(e), // note\r\n  F { g }\r\n];"},
		{"a.rs", "const A: B = \"c\\\n    d\";", `const A: B = r"cd";`},
		{"a.rs", "/// Note.\nfn f() {}\n#[cfg(test)]\nmod tests { fn g() {} }\n#[tokio::test]\nfn h() {}", "fn f() {}"},
	} {
		if a, b := parseSound(t, test.path, test.a).Root.String(), parseSound(t, test.path, test.b).Root.String(); a != b {
			t.Errorf("%q and %q differ:\n%s\n%s", test.a, test.b, a, b)
		}
	}
}

func TestDifferentMeaningsLowerApart(t *testing.T) {
	for _, test := range []struct{ path, a, b string }{
		{"a.ts", `a === b`, `a == b`},
		{"a.ts", `f(null)`, `f(undefined)`},
		{"a.ts", `(a + b) * c`, `a + b * c`},
		{"a.ts", `a - (b - c)`, `a - b - c`},
		{"a.ts", `[a, , b] = c`, `[a, b] = c`},
		{"a.ts", `x = i++`, `x = ++i`},
		{"a.ts", `for (a;;) {}`, `for (;a;) {}`},
		{"a.ts", `for (;a;) {}`, `for (;;a) {}`},
		{"a.ts", `if (a) { b(); c() }`, `if (a) b(); c()`},
		{"a.ts", "raw`\\d`", "raw`d`"},
		{"a.tsx", `<p>a <b/></p>`, "<p>a\n<b/></p>"},
		{"a.ts", `a: for (;;) b: for (;;) break a`, `a: for (;;) b: for (;;) break b`},
		{"a.ts", `while (a) b()`, `do b(); while (a)`},
		{"a.ts", `class A { [b]() {} }`, `class A { [c]() {} }`},
		{"a.py", `a is b`, `a == b`},
		{"a.py", `f(1)`, `f(1.0)`},
		{"a.py", `f((a,))`, `f((a))`},
		{"a.py", `f([a])`, `f({a})`},
		{"a.py", `a[b:]`, `a[:b]`},
		{"a.py", `f(b"a")`, `f("a")`},
		{"a.py", `def f(a, *, b): pass`, `def f(*, a, b): pass`},
		{"a.py", "if a:\n  b()\n  c()", "if a:\n  b()\nc()"},
		{"A.java", `f('a' + 'b');`, `f("ab");`},
		{"A.java", `f('a');`, `f("a");`},
		{"A.java", `if (a); else b();`, `if (a) b();`},
		{"A.java", `for (a();;) {}`, `for (;;a()) {}`},
		{"A.java", `switch (a) { case B: c(); }`, `switch (a) { case B -> { c(); } }`},
		{"a.go", "const (\n\tA = iota\n\tB\n)", "const A = iota\nconst B = iota"},
		{"a.go", "func f() { for a(); ; {} }", "func f() { for ; ; a() {} }"},
		{"a.go", "var a = b[c:]", "var a = b[:c]"},
		{"a.go", "//go:embed a.md\nvar b string", "//go:embed c.md\nvar b string"},
		{"a.go", "var (\n\t//go:embed a.md\n\tb string\n)", "var b string"},
		{"a.go", "var a = 'b'", `var a = "b"`},
		{"A.cs", `F(this);`, `F();`},
		{"A.cs", `for (;a;) {}`, `for (;;a) {}`},
		{"A.cs", "class A {\n#if B\n[C]\n#endif\nvoid D() {} }", "class A {\n#if !B\n[C]\n#endif\nvoid D() {} }"},
		{"A.cs", "#if A\nB();\nC();\n#endif\n", "#if A\nB();\n#endif\nC();\n"},
		{"a.kt", "val a = f(null)", "val a = f()"},
		{"a.kt", "val a = !(b && c)", "val a = !b && c"},
		{"a.kt", `val a = "$b"`, `val a = $$"$b"`},
		{"a.rs", "fn f() -> A { b }", "fn f() -> A { b; }"},
		{"a.rs", "const A: B = [c; 2];", "const A: B = [c, 2];"},
		{"a.rs", "a!(b = %c);", "a!(b = ?c);"},
		{"a.rs", "fn f((a, _): B) {}", "fn f((_, a): B) {}"},
		{"a.rs", "#[cfg(a)] use b::{C, D};", "#[cfg(e)] use b::{C, D};"},
		{"a.rs", "/// One.\n#[tool] fn f() {}", "/// Two.\n#[tool] fn f() {}"},
	} {
		if a := parseSound(t, test.path, test.a).Root.String(); a == parseSound(t, test.path, test.b).Root.String() {
			t.Errorf("%q and %q both lower to %s", test.a, test.b, a)
		}
	}
}

func TestAChangeInALargeSharedTypeShowsInEveryDeclaration(t *testing.T) {
	second := func(last string) string {
		text := "var a, b func(" + strings.Repeat("int, ", lower.LargestRepeat) + last + ")\n"
		return parseSound(t, "a.go", text).Root.Kid(1).String()
	}
	if got := second("bool"); got == second("byte") {
		t.Errorf("both are %s", got)
	}
}

func TestAnAsideIsBoundButDeclaresNothing(t *testing.T) {
	file := parseSound(t, "a.ts", `import {B} from "b"; type A<T extends B> = T`)
	if uses := file.Globals["B"].Uses; len(uses) != 1 || !file.Root.Kid(1).Aside.Contains(uses[0]) {
		t.Errorf("the uses of B are %v", uses)
	}
	if file.Globals["T"] != nil {
		t.Error("a type parameter is a global")
	}
}

// Walk passes an Aside by, so a call in one would never be followed.
func TestNoCodeRunsInAnAside(t *testing.T) {
	for _, s := range []sample{
		{"a.ts", "class A { [run()]() {} }"}, {"a.ts", `import("m", run())`}, {"a.py", "super(run(), a)"},
		{"a.py", "match a:\n case 1 if run(): pass"}, {"A.java", "run().new B();"},
		{"A.java", "class A { A() { run().super(); } }"}, {"A.cs", "try {} catch when (run()) {}"},
		{"A.cs", "var a = new List<B>(capacity: run()) { c };"}, {"a.kt", "class A {\ncompanion object : B(run())\n}"},
		{"a.rs", "fn f() { match a { b if run() => c } }"},
	} {
		found := false
		parseSound(t, s.path, s.text).Root.Walk(func(n *ir.Node) bool {
			found = found || n.Kind == ir.Call && n.Kid(0).Text == "run"
			return true
		})
		if !found {
			t.Errorf("%q: the call is not among the children", s.text)
		}
	}
}

func TestDeclarationsStartAtTheirFirstDecorator(t *testing.T) {
	for path, text := range map[string]string{
		"a.ts":   "@a\nexport class B {}",
		"a.py":   "@a\n@b\ndef c(): pass",
		"A.java": "@A\npublic class B {}",
		"A.cs":   "[A]\npublic class B {}",
		"a.kt":   "@A\n@B(\"c\")\nfun d() {}",
		"a.rs":   "#[a]\n#[b]\npub fn c() {}",
	} {
		if got := parseSound(t, path, "\n"+text+"\n").Root.Kid(0).Source(); got != text {
			t.Errorf("%s: the declaration spans %q", path, got)
		}
	}
}

// Each text has two variables called x. The lines of one hold "1", those of the other "2".
func TestNamesReachTheirVariables(t *testing.T) {
	for _, test := range []struct{ path, text string }{
		{"a.py", "x = 1\ndef f():\n  global x; x += 1\ndef g():\n  x = 2\nuse(x, 1)"},
		{"a.py", "def f():\n  global x; x = 1\ndef g(x=2): pass\nuse(x, 1)"},
		{"a.py", "x = 2\ndef f():\n  x = 1\n  def g():\n    nonlocal x; x = 1\n    def h():\n      nonlocal x; x = 1"},
		{"a.ts", "const x = 1\nfor (let x = 2; ; ) use(x)\nuse(x, 1)"},
		{"a.ts", "const x = 1\ntry {} catch (x) { use(x, 2) }\nuse(x, 1)"},
		{"a.js", "let x = 1\nfunction f() {\nif (a) { var x = 2 }\nfor (var x of b) {}\nuse(x, 2) }"},
		{"a.ts", "const x = 1\nclass A { static { if (a) { var x }\nuse(x, 2) } }\nuse(x, 1)"},
		{"A.java", "import static a1.B.x;\nclass A { void f(T x) {\nx(1);\nx.g(x, 2); } }"},
		{"A.java", "for (T x : a) use(x, 1);\ntry (T x = open()) { use(x, 2); }"},
		{"a.go", "import x \"1\"\nfunc f() {\n\tuse(x, 1)\n\tx :=\n\t\tx.New(1)\n\tuse(x, 2)\n}"},
		{"a.go", "import x \"1\"\nfunc f(x,\n\ty x.T1) {\n\tuse(x, 2)\n}"},
		{"a.rs", "fn f() {\nlet x = 1;\nlet x =\nx + 1;\nuse_(x, 2);\n}"},
		{"a.rs", "fn f(x: T1) {\nif let Some(x) =\nx.get(1) {\ng(x, 2) }\ng(x, 1);\n}"},
		{"a.rs", "use a1::x;\nfn f(x: T) {\nx::g(1);\ng(x, 2);\n}"},
		{"A.cs", "foreach (var x in a) Use(x, 1);\ntry {} catch (E x) { Use(x, 2); }"},
		{"A.cs", "var x = 1;\nusing (var x = Open()) Use(x, 2);\nwhile (F(out var y)) Use(x, 1);"},
		{"A.cs", "var x = 1;\nwhile (a is T x) Use(x, 2);\nUse(x, 1);"},
		{"a.kt", "val x = 1\nval a = try { g() } catch (x: E) { g(x, 2) }\nval b = g(x, 1)"},
		{"a.go", "var x = 1\nfunc f() {\nselect { case x := <-c: use(x, 2)\ndefault: use(x, 1) }\n}"},
		{"a.rs", "fn f(x: T1) {\nwhile let Some(x) = g() { g(x, 2) }\ng(x, 1);\n}"},
		{"a.kt", "val x = 1\nval a = f { x -> g(x, 2) }\nval b = g(x, 1)"},
	} {
		file := parseSound(t, test.path, test.text)
		lines := strings.Split(test.text, "\n")
		variables, names := map[bool]*ir.Variable{}, 0
		file.Root.Walk(func(n *ir.Node) bool {
			if n.Is(ir.Name) && n.Text == "x" {
				line, _ := file.Line(n.Start)
				isFirst := strings.Contains(lines[line-1], "1")
				if known := variables[isFirst]; n.Var == nil || known != nil && known != n.Var {
					t.Fatalf("%q: x on line %d has the wrong variable", test.text, line)
				}
				variables[isFirst] = n.Var
				names++
			}
			return true
		})
		first, second := variables[true], variables[false]
		if first == second || len(first.Defs)+len(first.Uses)+len(second.Defs)+len(second.Uses) != names {
			t.Errorf("%q: the variables do not share out the %d names: %+v, %+v", test.text, names, first, second)
		}
	}
}
