package grammars

import (
	"html"
	"strings"
)

// jsxElement lowers to Other[tag, attribute..., child...]. The text between the
// children is what would be shown, so that wrapping it anew changes nothing.
func jsxElement(l *lowerer, s *syntax) *Node {
	opening := s.kid(0)
	if opening == nil {
		return other(l, s)
	}
	var children []*Node
	at := opening.end
	for _, kid := range s.from(1) {
		if kid.is("jsx_text") || kid.is("html_character_reference") {
			continue
		}
		// The grammar may count the blanks in front of a tag as part of it.
		for kid.start < kid.end && isLayout(l.source[kid.start]) {
			kid.start++
		}
		children, at = append(children, l.textPart(at, kid.start, jsxText)), kid.end
		if kid.is("jsx_closing_element") {
			break
		}
		if child := l.lower(kid); child != nil {
			children = append(children, child)
		}
	}
	n := jsxTag(l, opening)
	n.End = s.end
	content := l.template(s, children)
	children = content.Kids
	if content.Kind == String && content.Text != "" {
		children = []*Node{content}
	}
	for _, child := range children {
		for child.Kind == String && strings.Contains(child.Text, "  ") {
			child.Text = strings.ReplaceAll(child.Text, "  ", " ")
		}
	}
	n.Kids = append(n.Kids, children...)
	return n
}

func jsxTag(l *lowerer, s *syntax) *Node {
	n := l.list(Other, s, s.kids())
	n.Text = "jsx_element"
	// A tag in lower case names an element of the host, not a variable.
	if tag := n.Kid(0); tag.Is(Name) && tag.Text >= "a" {
		tag.Kind = String
	}
	return n
}

func jsxAttribute(l *lowerer, s *syntax) *Node {
	key := l.named(String, s.kid(0), l.compact(s.kid(0)))
	if value := s.kid(1); value.is("string") {
		return l.node(Pair, s, key, l.named(String, value, html.UnescapeString(unixLines(inside(l.text(value), 1, 1)))))
	}
	return l.node(Pair, s, key, l.lower(s.kid(1)))
}

// jsxText drops the blanks around line ends and joins the lines with one space.
func jsxText(text string) string {
	const blanks = " \t\r"
	var kept []string
	for rest, more := text, true; more; {
		isFirst := len(rest) == len(text)
		var line string
		line, rest, more = strings.Cut(rest, "\n")
		if !isFirst {
			line = strings.TrimLeft(line, blanks)
		}
		if more {
			line = strings.TrimRight(line, blanks)
		}
		if line != "" {
			kept = append(kept, line)
		}
	}
	return html.UnescapeString(strings.ReplaceAll(strings.Join(kept, " "), "\t", " "))
}
