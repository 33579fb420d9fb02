package typescript

import (
	"html"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
	"github.com/ambit/ambit/grammars/ir"
)

// element lowers to Other[tag, attribute..., child...]. The text between the
// children is what would be shown, so that wrapping it anew changes nothing.
func element(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	opening := s.Find("jsx_opening_element")
	if opening == nil {
		return lower.Other(l, s)
	}
	var children []*ir.Node
	at := opening.End
	for _, kid := range s.Except("jsx_opening_element", "jsx_text", "html_character_reference") {
		// The grammar may count the blanks in front of a tag as part of it.
		for kid.Start < kid.End && syntax.IsLayout(l.Source[kid.Start]) {
			kid.Start++
		}
		children, at = append(children, l.TextPart(at, kid.Start, shownText)), kid.End
		if kid.Is("jsx_closing_element") {
			break
		}
		if child := l.Lower(kid); child != nil {
			children = append(children, child)
		}
	}
	content := l.Template(s, children)
	if children = content.Kids; content.Kind == ir.String && content.Text != "" {
		children = []*ir.Node{content}
	}
	for _, child := range children {
		for child.Kind == ir.String && strings.Contains(child.Text, "  ") {
			child.Text = strings.ReplaceAll(child.Text, "  ", " ")
		}
	}
	n := tag(l, opening)
	n.Kids, n.End = append(n.Kids, children...), s.End
	return n
}

func tag(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	n := lower.Marked(l.List(ir.Other, s, s.Kids()), "jsx")
	// A tag in lower case names an element of the host, not a variable.
	if name := n.Kid(0); name.Is(ir.Name) && name.Text >= "a" {
		name.Kind = ir.String
	}
	return n
}

func attribute(l *lower.Lowerer, s *syntax.Node) *ir.Node {
	name, value := l.Named(ir.String, s.Kid(0), l.Compact(s.Kid(0))), s.Kid(1)
	if !value.Is("string") {
		return l.Node(ir.Pair, s, name, l.Lower(value))
	}
	text := html.UnescapeString(lower.UnixLines(syntax.Inside(l.Text(value), 1, 1)))
	return l.Node(ir.Pair, s, name, l.Named(ir.String, value, text))
}

// shownText drops the blanks around line ends and joins the lines with one space.
func shownText(text string) string {
	const blanks = " \t\r"
	lines := strings.Split(text, "\n")
	for i := range len(lines) - 1 {
		lines[i], lines[i+1] = strings.TrimRight(lines[i], blanks), strings.TrimLeft(lines[i+1], blanks)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return html.UnescapeString(strings.ReplaceAll(strings.Join(lines, " "), "\t", " "))
}
