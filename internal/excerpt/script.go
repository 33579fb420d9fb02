package excerpt

import (
	"strings"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// readScripts reads as code the scripts of a page that a text spells out, since a client runs them.
func (s *source) readScripts(raw []string, inLiteral []bool) {
	lines := s.scriptLines(raw)
	if lines == nil {
		return
	}
	// Other lines are blanked, so that each byte keeps its place.
	script, inner := make([]string, len(raw)), &source{}
	for i, text := range raw {
		script[i], inner.lines = strings.Repeat(" ", len(text)), append(inner.lines, &line{source: inner, number: i + 1})
	}
	for _, l := range lines {
		script[l.number-1] = raw[l.number-1]
	}
	parsed, err := grammars.Parse("script.js", strings.Join(script, "\n"), discover.DefaultLimits.Nesting)
	if err != nil {
		return
	}
	offset := 0
	for i, text := range script {
		if text == raw[i] {
			clear(inLiteral[offset : offset+len(text)])
		}
		offset += len(text) + 1
	}
	(&reader{inner, parsed, inLiteral}).node(parsed.Root, "")
	inner.findComments(script, ir.JavaScript)
	for _, l := range lines {
		code := inner.lines[l.number-1]
		l.isText, l.calls, l.host = code.isText, append(l.calls, code.calls...), code.host
		l.isCondition, l.isReturn, l.statement = code.isCondition, code.isReturn, code.statement
		// A comment may hold a value that is put into the page.
		l.isComment = code.isComment && !strings.ContainsAny(raw[l.number-1], "{$%")
	}
}

// scriptLines returns the lines of text that stand between a script's tags.
func (s *source) scriptLines(raw []string) (lines []*line) {
	open := false
	for i, l := range s.lines {
		if !l.isText {
			open = false
			continue
		}
		tags := strings.ToLower(raw[i])
		opens, closes := strings.LastIndex(tags, "<script"), strings.LastIndex(tags, "</script")
		inside := open && closes < 0
		if inside {
			lines = append(lines, l)
		}
		open = !l.isDoc && (opens > closes || inside)
	}
	return lines
}
