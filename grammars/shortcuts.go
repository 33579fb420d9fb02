package grammars

import (
	"bytes"
	"slices"
)

// A shortcut works out the children of a node from its text, where that leaves
// no doubt, and reports whether it did. Asking the parser for a node costs about
// as much as parsing it. Shortcuts are not taken in a file with errors.
type shortcut func(r *reader, s *syntax) bool

// longestDottedName keeps shortcuts linear, and their depth too small to matter.
const longestDottedName = 96

// dottedName is the shortcut for a member access that is only words and dots.
// Each word becomes an identifier, or "this"; the other keywords rule it out.
func dottedName(keywords ...string) shortcut {
	return func(r *reader, s *syntax) bool {
		text := r.code[s.start:s.end]
		if len(text) > longestDottedName || bytes.IndexByte(text, '.') <= 0 || !isDotted(text, keywords) {
			return false
		}
		var object *syntax
		start := s.start
		for word := range bytes.SplitSeq(text, []byte(".")) {
			typ, end := r.table.identifier, start+int32(len(word))
			if r.table.this != nil && string(word) == "this" {
				typ = r.table.this
			}
			switch name := r.make(typ, start, end); {
			case object == nil:
				object = name
			case end == s.end:
				s.children = r.lists.clone([]*syntax{object, name})
			default:
				object = r.make(s.typ, s.start, end, object, name)
			}
			start = end + 1
		}
		return true
	}
}

func isDotted(text []byte, keywords []string) bool {
	start := 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && text[i] != '.' {
			if !isWordByte(text[i]) || text[i] >= 0x80 {
				return false
			}
			continue
		}
		word := text[start:i]
		if len(word) == 0 || word[0] >= '0' && word[0] <= '9' || slices.Contains(keywords, string(word)) {
			return false
		}
		start = i + 1
	}
	return true
}

// withoutBraces is the shortcut for a string whose children only matter if it
// interpolates, which takes a brace.
func withoutBraces(r *reader, s *syntax) bool {
	text := r.code[s.start:s.end]
	return len(text) > 0 && (text[0] == '"' || text[0] == '\'') || bytes.IndexByte(text, '{') < 0
}

// onlyWordsAndDots is the shortcut for a name that is lowered from its text. Its
// children only matter if a comment is among them.
func onlyWordsAndDots(r *reader, s *syntax) bool { return isDotted(r.code[s.start:s.end], nil) }

// withoutComment is the same for any construct of a language whose comments start with a slash.
func withoutComment(r *reader, s *syntax) bool {
	return bytes.IndexByte(r.code[s.start:s.end], '/') < 0
}
