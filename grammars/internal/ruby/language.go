// Package ruby holds the query that sketches Ruby, and reads its string literals.
package ruby

import (
	_ "embed"
	"strings"

	"github.com/smacker/go-tree-sitter/ruby"

	"github.com/ambit/ambit/grammars/internal/lower"
	"github.com/ambit/ambit/grammars/internal/syntax"
)

//go:embed sketch.scm
var query string

// Language describes Ruby.
func Language() *syntax.Sketched {
	return &syntax.Sketched{Grammar: syntax.Grammar{Language: ruby.GetLanguage()}, Query: query, Unquote: unquote}
}

var singleQuoted = strings.NewReplacer(`\\`, `\`, `\'`, `'`)

func unquote(literal string) string {
	switch {
	case strings.HasPrefix(literal, "<<"):
		return heredoc(literal)
	case strings.HasPrefix(literal, ":"):
		return literal[1:]
	case strings.HasPrefix(literal, "'"):
		return singleQuoted.Replace(syntax.Inside(literal, 1, 1))
	case strings.HasPrefix(literal, "%q"):
		return syntax.Inside(literal, 3, 1)
	case strings.HasPrefix(literal, "%Q"):
		return syntax.Unescape(syntax.Inside(literal, 3, 1))
	case strings.HasPrefix(literal, "%"):
		return syntax.Unescape(syntax.Inside(literal, 2, 1))
	}
	return syntax.Unescape(syntax.Inside(literal, 1, 1))
}

func heredoc(literal string) string {
	opening, body, _ := strings.Cut(literal, "\n")
	body = body[:strings.LastIndexByte(body, '\n')+1]
	if strings.HasPrefix(opening, "<<~") {
		lines := strings.Split(body, "\n")
		body = strings.Join(lower.Outdented(lines, lower.CommonIndent(lines)), "\n")
	}
	if strings.Contains(opening, "'") {
		return body
	}
	return syntax.Unescape(body)
}
