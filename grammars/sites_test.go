package grammars

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit/grammars/ir"
)

var realFiles = flag.String("files", "..", "a folder of source files to check the parser's properties on")

// realSamples returns the samples and every source file in the folder of the flag.
func realSamples(tb testing.TB) (samples []sample) {
	tb.Helper()
	err := filepath.WalkDir(*realFiles, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || ir.LanguageOf(path) == nil {
			return err
		}
		// Most of this project is Go, so a part of it is enough.
		if *realFiles == ".." && ir.LanguageOf(path) == ir.Go && !strings.Contains(path, "grammars") {
			return nil
		}
		text, err := os.ReadFile(path)
		samples = append(samples, sample{path, strings.TrimPrefix(string(text), "\uFEFF")})
		return err
	})
	if err != nil || len(samples) == 0 {
		tb.Fatalf("no files: %v", err)
	}
	return samples
}

// mustBeSite says from the form alone what File.Sites promises.
func mustBeSite(n *ir.Node) bool {
	switch n.Kind {
	case ir.Call, ir.Decorator, ir.Class, ir.Map:
		return true
	case ir.Member:
		root := n
		for root.Is(ir.Member) {
			root = root.Kid(0)
		}
		continues := n.Parent.Kid(0) == n && (n.Parent.Is(ir.Call) || n.Parent.Is(ir.Member))
		// A pattern only compares, and import.meta and new.target are no API.
		isSpelled := n.Enclosing(ir.Case).Kid(0).Contains(n) || root.Is(ir.Name) && root.End == n.End
		return !continues && !isSpelled && !root.Is(ir.Import)
	}
	return false
}

func checkSites(t *testing.T, s sample) {
	t.Helper()
	file, err := Parse(s.path, s.text, depthInTests)
	if err != nil {
		return
	}
	checkWellFormed(t, file)
	listed := map[*ir.Node]bool{}
	for i, site := range file.Sites {
		if listed[site] || i > 0 && file.Sites[i-1].Start > site.Start {
			t.Fatalf("%s: site %d is repeated or out of order", s.path, i)
		}
		listed[site] = true
	}
	file.Root.Walk(func(n *ir.Node) bool {
		if mustBeSite(n) && !listed[n] {
			line, _ := file.Line(n.Start)
			t.Errorf("%s:%d: %.100s is no site", s.path, line, n)
		}
		return true
	})
}

func TestNoSiteIsMissed(t *testing.T) {
	for _, s := range slices.Concat(realSamples(t), repairSamples()) {
		checkSites(t, s)
	}
}

func TestSitesAreWhatMayRegister(t *testing.T) {
	for _, test := range []struct {
		path, text string
		want       []string
	}{
		{"a.ts", "a.b.c(d.e.f, {g: 1}, [h]); let i: j.K", []string{"a.b.c(d.e.f, {g: 1}, [h])", "d.e.f", "{g: 1}", "j.K"}},
		{"a.js", `import {a} from "b"; c + d`, nil},
		{"a.py", "@a.b\nclass C(d.E): pass", []string{"@a.b\nclass C(d.E): pass", "@a.b", "a.b", "d.E"}},
		{"A.java", "a(B::c);", []string{"a(B::c)", "B::c"}},
		{"a.kt", "val a = b + (c add d)", []string{"c add d"}},
		{"a.go", "var a = []b.C{{}}\n", []string{"{}"}},
		{"A.cs", "A(new B<C>(d) { E = 1 });", []string{"A(new B<C>(d) { E = 1 })", "new B<C>(d) { E = 1 }"}},
		{"a.rs", `vec![a(json!({"b": c::D}))];`, []string{`a(json!({"b": c::D}))`, `{"b": c::D}`, "c::D"}},
	} {
		file, err := Parse(test.path, test.text, depthInTests)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, site := range file.Sites {
			got = append(got, site.Source())
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%q: -want +got:\n%s", test.text, diff)
		}
	}
}

// The binding applies no predicate, and a pattern of several nodes can take quadratic time.
func TestQueriesAreShallowAndHaveNoPredicates(t *testing.T) {
	comments, nested := regexp.MustCompile(`;.*`), regexp.MustCompile(`\([^)]*\(`)
	for _, language := range ir.Languages {
		for _, extension := range language.Extensions {
			if _, err := Parse("a"+extension, "", depthInTests); err != nil {
				t.Error(err)
			}
			query := comments.ReplaceAllString(readerOf("a"+extension, "").Sites, "")
			if !strings.Contains(query, "@call") || strings.Contains(query, "#") || nested.MatchString(query) {
				t.Errorf("%s: %s", extension, query)
			}
			if query := comments.ReplaceAllString(readerOf("a"+extension, "").Outline, ""); strings.Contains(query, "#") {
				t.Errorf("%s: %s", extension, query)
			}
		}
	}
}
