package grammars

import (
	"slices"
	"testing"
)

// checkSnippets compares the outline of a text with and without what other texts left behind.
func checkSnippets(t *testing.T, used *workspace, path, text string) {
	t.Helper()
	table := tableOf(path, LanguageOf(path))
	tree, parsed, err := parseRepairing(path, []byte(text), table)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	want := new(workspace).outline(tree.RootNode(), parsed, table, depthInTests)
	if got := used.outline(tree.RootNode(), parsed, table, depthInTests); !slices.Equal(got, want) {
		t.Errorf("%s %.300q: remembered snippets change the outline", path, text)
	}
}

func TestSnippetsNeverChangeAnOutline(t *testing.T) {
	used := &workspace{snippets: new(snippets)}
	for _, s := range append(loweringSamples(t),
		// One text and one type, from two rules.
		sample{path: "a.py", text: "for (a, b) in c: d\n"},
		sample{path: "a.py", text: "match c:\n case (a, b): d\n"},
		sample{path: "a.rs", text: "macro_rules! a { () => { (($b)) } }\na!{ (($b)) }\n"},
		// One text, as a block that holds one statement and as a block that holds two.
		sample{path: "a.py", text: "if a:\n if b:\n  c\n"},
		sample{path: "a.py", text: "if a:\n  if b:\n  c\n"},
	) {
		checkSnippets(t, used, s.path, s.text)
		checkSnippets(t, used, s.path, "\n\n"+s.text)
	}
}
