package excerpt

import (
	"strings"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// readScripts reads as code the scripts of a page that a text spells out, since a client runs them.
func (s *source) readScripts(raw []string, inLiteral []bool) {
	// Other lines are blanked, so that each byte keeps its place.
	script := make([]string, len(raw))
	var lines []*line
	open, offset := false, 0
	for i, l := range s.lines {
		tags := strings.ToLower(raw[i])
		opens, closes := strings.LastIndex(tags, "<script"), strings.LastIndex(tags, "</script")
		if script[i] = strings.Repeat(" ", len(raw[i])); open && closes < 0 && l.isText {
			script[i], lines = raw[i], append(lines, l)
		}
		open = l.isText && !l.isDoc && (opens > closes || open && closes < 0)
	}
	if lines == nil {
		return
	}
	parsed, err := grammars.Parse("script.js", strings.Join(script, "\n"), discover.DefaultLimits.Nesting)
	if err != nil {
		return
	}
	inner := &source{}
	for i, text := range script {
		if inner.lines = append(inner.lines, &line{source: inner, number: i + 1}); text == raw[i] {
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
