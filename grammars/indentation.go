package grammars

import "strings"

// reindented rewrites the lines of a String or Template. While it does, each
// expression stands in the text as one byte that UTF-8 never uses.
func (l *lowerer) reindented(s *syntax, n *Node, rewrite func(lines []string) []string) *Node {
	const hole = "\xff"
	parts := n.Kids
	if n.Kind == String {
		parts = []*Node{n}
	}
	var text strings.Builder
	var expressions []*Node
	for _, part := range parts {
		if part.Is(String) {
			text.WriteString(strings.ToValidUTF8(part.Text, "\ufffd"))
		} else {
			text.WriteString(hole)
			expressions = append(expressions, part)
		}
	}
	pieces := strings.Split(strings.Join(rewrite(strings.Split(text.String(), "\n")), "\n"), hole)
	if len(pieces) != len(expressions)+1 {
		return n
	}
	parts = nil
	for i, piece := range pieces {
		if parts = append(parts, l.at(n, String, piece)); i < len(expressions) {
			parts = append(parts, expressions[i])
		}
	}
	return l.template(s, parts)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

func isBlank(line string) bool { return indentOf(line) == len(line) }

// outdented removes up to width bytes of indentation from each line.
func outdented(lines []string, width int) []string {
	for i, line := range lines {
		lines[i] = line[min(width, indentOf(line)):]
	}
	return lines
}

// commonIndent returns the least indentation of the lines that are not blank.
func commonIndent(lines []string) int {
	width := -1
	for _, line := range lines {
		if !isBlank(line) && (width < 0 || indentOf(line) < width) {
			width = indentOf(line)
		}
	}
	return max(width, 0)
}

// commentsBefore returns the comments and layout that stand in front of an offset.
func (l *lowerer) commentsBefore(offset int32) string {
	start := offset
	for start > 0 && l.code[start-1] <= ' ' {
		start--
	}
	return unixLines(l.source[start:offset])
}
