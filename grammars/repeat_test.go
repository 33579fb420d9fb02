package grammars

import (
	"strings"
	"testing"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/ir"
)

// Each text nests a construct that is copied or read twice.
func TestNestingNeverMultipliesTheForm(t *testing.T) {
	const levels = 60
	nested := func(opening, middle, closing string) string {
		return strings.Repeat(opening, levels) + middle + strings.Repeat(closing, levels)
	}
	for _, test := range []struct{ path, text string }{
		{"a.go", "type T " + nested("struct{ a, b ", "int", "}")},
		{"a.go", "var a = " + strings.Repeat("[]", levels) + "T" + nested("{{}, ", "{}", "}")},
		{"A.cs", "F(" + nested("(", "a", " is B c)") + ");"},
		{"a.rs", nested("match ", "a", " { B(c) => d, E(f) => g }")},
		{"a.rs", nested(`format!("{0}{0}", `, `"text"`, ")") + ";"},
		{"a.rs", nested("m! { a => ", "b", "}")},
		{"a.rs", nested("fn f<T: A<{ ", "", "}>>() {}")},
	} {
		size := 0
		parseSound(t, test.path, test.text).Root.Walk(func(n *ir.Node) bool {
			size += 1 + len(n.Text)
			return true
		})
		if size > lower.LargestRepeat*len(test.text) {
			t.Errorf("%.40q: %d bytes became a form of size %d", test.text, len(test.text), size)
		}
	}
}
