package eval_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/grammars/ir"
)

const steps = 100_000

type noSDKs struct{}

func (noSDKs) Owns(_, _, _ string) bool         { return false }
func (noSDKs) IsSDK(string) bool                { return false }
func (noSDKs) Data(*eval.Value) *ir.Node        { return nil }
func (noSDKs) Inlined(*ir.Node) *eval.Value     { return nil }
func (noSDKs) Callback(*eval.Value) *eval.Value { return nil }

type files map[string]string

// ask gives a test a new evaluator, and the argument of each call of "probe" in the order of the files.
func ask(t *testing.T, texts files, test func(e *eval.Evaluator, probes []*ir.Node)) {
	t.Helper()
	fsys := fstest.MapFS{}
	for path, text := range texts {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	listing, err := tree.Walk(fsys, tree.Options{FileBytes: 1 << 20, Files: 100, Nesting: 100})
	if err != nil {
		t.Fatal(err)
	}
	whole := corpus.Open(fsys, listing, corpus.Options{FileBytes: 1 << 20, Nesting: 100})
	whole.Index()
	groups := whole.Groups()
	whole.Analyse(groups, func(i int) {
		var probes []*ir.Node
		for _, file := range groups[i].Files(groups[i].Members) {
			file.Root.Walk(func(n *ir.Node) bool {
				if n.Kind == ir.Call && n.Kid(0).Text == "probe" {
					probes = append(probes, n.Kid(1))
				}
				return true
			})
		}
		test(eval.New(groups[i], noSDKs{}), probes)
	})
}

// answer spells all that an expression may be, in every context.
func answer(e *eval.Evaluator, n *ir.Node) string {
	e.Budget(steps)
	var texts []string
	want := func(a eval.Attempt) []*eval.Value { return []*eval.Value{e.Eval(n, a.Frame)} }
	e.Solve(n, nil, want, func(c eval.Context) {
		for _, v := range e.Eval(n, c.Frame).Options() {
			texts = append(texts, spell(v))
		}
	})
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), " ")
}

func spell(v *eval.Value) string {
	switch v.Kind {
	case eval.String, eval.Number, eval.Bool:
		return v.Text
	case eval.External:
		module, names := v.Path()
		return "<" + strings.Join(append([]string{module}, names...), ".") + ">"
	}
	return "?"
}

var programs = []struct {
	name  string
	files files
	// want has the answer to each probe.
	want []string
}{
	{"constants across files", files{
		"a.ts": "import { prefix } from './b.js'; probe(`${prefix}_x`); probe(on ? prefix : 'other');",
		"b.ts": "export * from './c.js';", "c.ts": "export const prefix = 'p'.toUpperCase();",
	}, []string{"P_x", "P other"}},
	{"callers", files{
		"a.py": "def add(name, kind='k'):\n    probe(name + kind)\nadd('a')\nadd('b', kind='l')\n",
	}, []string{"ak bl"}},
	{"a table that another file fills", files{
		"a.js": "export const rows = [{ name: 'a' }]; for (const { name } of rows) probe(name);",
		"b.js": "import { rows } from './a.js'; rows.push({ name: 'b' });",
	}, []string{"a b"}},
	{"subclasses", files{
		"A.java": `abstract class A { abstract String name(); void add() { probe(name()); } }
			class B extends A { String name() { return "b"; } } class C extends A { String name() { return "c"; } }`,
	}, []string{"b c"}},
	{"a wrapped library function", files{
		"a.js": "import { exec } from 'node:child_process'; import { promisify } from 'util'; probe(promisify(exec));",
	}, []string{"<child_process.exec>"}},
	{"several results", files{
		"a.go": "package a\nfunc name() (string, error) { return \"n\", nil }\nfunc f() { n, _ := name(); probe(n) }\n",
	}, []string{"n"}},
	{"what is not known stays so", files{
		"a.py": "def add(name):\n    probe(name)\nadd('a')\nadd(input()[0] + 'x')\n",
	}, []string{"? a"}},
	{"functions that call each other", files{
		"a.js": `function f(n) { return n ? g(n) : 'f'; } function g(n) { return n ? f(n) : 'g'; }
			probe(f(x)); probe(g(x));`,
	}, []string{"? f g", "? f g"}},
	{"variables that hold each other", files{
		"a.js": "let a = 'a', b = 'b'; function f() { a = b; } function g() { b = a; } probe(a); probe(b);",
	}, []string{"a b", "a b"}},
}

func TestAnswersInAnyOrder(t *testing.T) {
	for _, program := range programs {
		t.Run(program.name, func(t *testing.T) {
			for seed := range uint64(6) {
				got := make([]string, len(program.want))
				ask(t, program.files, func(e *eval.Evaluator, probes []*ir.Node) {
					for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(probes)) {
						got[i] = answer(e, probes[i])
					}
				})
				if !slices.Equal(got, program.want) {
					t.Fatalf("seed %d: got %q, want %q", seed, got, program.want)
				}
			}
		})
	}
}

func TestAnExhaustedAnswerIsNotRemembered(t *testing.T) {
	ask(
		t,
		files{"a.js": "const a = 'a' + 'b', b = a + 'c', c = b + 'd'; probe(c);"},
		func(e *eval.Evaluator, probes []*ir.Node) {
			e.Budget(3)
			if v := e.Eval(probes[0], nil); v.Kind == eval.String || !e.Exhausted() {
				t.Errorf("three steps gave %q", spell(v))
			}
			if got := answer(e, probes[0]); got != "abcd" {
				t.Errorf("then the answer is %q", got)
			}
		},
	)
}

// A selector reads the members of an object that no expression names.
func TestAMemberIsReadAtNoNode(t *testing.T) {
	ask(t, files{"a.py": "from kit import Card\nprobe(Card(title='x'))\n"}, func(e *eval.Evaluator, probes []*ir.Node) {
		e.Budget(steps)
		if got := spell(e.Member(e.Eval(probes[0], nil), "title", nil, nil)); got != "x" {
			t.Errorf("got %s, want x", got)
		}
	})
}
