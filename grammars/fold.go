package grammars

import "strings"

// The parser costs about a microsecond a token, and most tokens stand in plain
// expressions such as a.b(c, "d"). So those are read from the text first, and
// the parser gets one name in the place of each: a fold. The parser has the last
// word. Unless it finds no error and takes every fold for what it is, the file
// is parsed again as written. A search for folds may therefore guess.

// A fold is syntax that was read without the parser.
type fold struct {
	syntax *syntax
	// start and end are those of its stand-in, in workspace.folded.
	start, end int32
}

// folder makes the shorter text that the parser gets.
type folder struct {
	plainReader
	// copied is the offset in the source up to which folded is complete.
	copied int32
	path   string
	// unended are the statements around this place, in a language that indents.
	unended []pyStatement
	// failed is set once it is known that the text must be parsed as written.
	failed bool
}

// foldText finds the folds of a text and blanks the comments in them. It reports whether they may be of use.
func (r *reader) foldText(path, text string) bool {
	f := &folder{plainReader: plainReader{reader: r, plainForms: r.table.plain, text: text}, path: path}
	if f.blockComments {
		f.lastBlockEnd = int32(strings.LastIndex(text, "*/"))
	}
	f.search(f)
	f.copyUpTo(int32(len(text)))
	r.origins, r.unmet = append(r.origins, f.copied), r.folds
	for _, comment := range f.comments {
		blank(r.code[comment.Start:comment.End])
	}
	return !f.failed
}

func (f *folder) fold(s *syntax, standIn string) {
	f.copyUpTo(s.start)
	start := int32(len(f.folded))
	f.folded, f.copied, f.at = append(f.folded, standIn...), s.end, s.end
	for range len(standIn) {
		f.origins = append(f.origins, s.start)
	}
	f.folds = append(f.folds, fold{s, start, int32(len(f.folded))})
}

// foldComment folds the comment that starts here, and reports whether one does.
func (f *folder) foldComment() bool {
	end := f.commentEnd()
	if end == f.at {
		return false
	}
	standIn := "/**/"
	if f.sees(f.lineComment) {
		standIn, end = f.lineComment, f.lastCommentEnd()
	} else if strings.Contains(f.text[f.at:end], "\n") {
		standIn = "/*\n*/"
	}
	f.fold(f.make(&anyComment, f.at, end), standIn)
	return true
}

// lastCommentEnd returns the end of the line comments that follow one another
// from here, with one indentation.
func (f *folder) lastCommentEnd() int32 {
	ahead, lineStart := f.plainReader, f.lineStart()
	for {
		end := ahead.commentEnd()
		if ahead.at = end; lineStart == "" || !ahead.sees(lineStart) {
			return end
		}
		if ahead.at += int32(len(lineStart)); !ahead.sees(f.lineComment) {
			return end
		}
	}
}

// lineStart returns the line end and indentation in front of p.at, or "" if code stands between.
func (p *plainReader) lineStart() string {
	before := strings.TrimRight(p.text[:p.at], " \t")
	switch {
	case p.at == 0:
		return "\n"
	case strings.HasSuffix(before, "\n"):
		return p.text[len(before)-1 : p.at]
	}
	return ""
}

// foldIf folds what read finds here, if it is more than a word and one of the
// bytes that may follow it does. It reports whether it did.
func (f *folder) foldIf(read func(*plainReader) *syntax, mayFollow func(byte) bool) bool {
	start, comments := f.at, len(f.comments)
	if s := read(&f.plainReader); s != nil && (len(s.children) > 0 || s.typ == f.string) && mayFollow(f.skipLayout()) {
		f.comments = f.comments[:f.commentsBefore(s.end)]
		if s.typ == f.parameters {
			f.fold(s, "()")
		} else {
			f.fold(s, "_")
		}
		return true
	}
	f.at, f.comments = start, f.comments[:comments]
	return false
}

// origin returns the offset in the source for one that the parser gave.
func (r *reader) origin(offset uint32) int32 {
	if len(r.origins) == 0 {
		return int32(offset)
	}
	return r.origins[offset]
}

// unfold returns the syntax that a node of the parser's stands in for, or nil.
func (r *reader) unfold(typ *nodeType, start, end uint32) *syntax {
	if len(r.unmet) == 0 {
		return nil
	}
	next := r.unmet[0]
	switch {
	case next.start != int32(start):
	case next.syntax.typ.comment:
		// The comment may go on past a carriage return, so it is read like any other.
		if typ.comment && next.end <= int32(end) {
			r.unmet = r.unmet[1:]
		}
	case next.end == int32(end) && r.standsFor(typ, next.syntax.typ):
		r.unmet = r.unmet[1:]
		return next.syntax
	}
	return nil
}

// standsFor reports whether the parser gave a stand-in a type that suits what was folded.
func (r *reader) standsFor(parsed, folded *nodeType) bool {
	switch folded {
	case &run:
		return parsed == r.table.plain.statement
	case r.table.plain.parameters:
		return parsed == folded
	}
	return parsed.standsIn
}

// isNamedByFold reports whether one of the folds in s stands where only a name can.
func isNamedByFold(s *syntax, folds []fold) bool {
	return len(folds) > 0 && (s.typ.namesFirst && folds[0].syntax == s.kid(0) || s.typ.namesLast && folds[len(folds)-1].syntax == s.last())
}
