package grammars

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"
)

// Once folded, most Python statements are one of a few texts, such as "if _:\n _".
// Indentation shows where each ends, so the parser gets it by itself, the first
// time that it is met, and then it is a fold too.

// A folded statement is left in its file if it is longer than longestRepeat.
// If it has more levels than tallestRepeat, the file is parsed as written.
const longestRepeat, tallestRepeat = 160, 32

// pyStatement is a statement whose end has not been seen.
type pyStatement struct {
	// lineStart is the line end and indentation in front of it.
	lineStart string
	start     int32
	// foldedAt and foldsAt are the lengths of the parser's text and of the folds in front of it.
	foldedAt, foldsAt int
	// awaitsDefinition is true after a decorator.
	awaitsDefinition bool
}

var pyClauses = []string{"elif", "else", "except", "finally"}

// beginLine notes the statement that a line starts, unless it goes on with one.
func (f *folder) beginLine() {
	lineStart := f.lineStart()
	if last := len(f.unended) - 1; last < 0 || f.unended[last].lineStart != lineStart {
		f.failed = f.failed || slices.Contains(pyClauses, f.word())
		f.copyUpTo(f.at)
		f.unended = append(f.unended, pyStatement{lineStart: lineStart, start: f.at, foldedAt: len(f.folded), foldsAt: len(f.folds)})
	}
	f.unended[len(f.unended)-1].awaitsDefinition = f.peek(0) == '@'
}

// endLine folds the statements that end with the line whose code ends here.
func (f *folder) endLine(opensBlock bool) {
	next := f.plainReader
	next.passLines()
	lineStart, goesOn := next.lineStart(), slices.Contains(pyClauses, next.word())
	if int(next.at) == len(f.text) {
		lineStart = "\n"
	}
	for ; len(f.unended) > 0 && !f.failed; opensBlock = false {
		s := f.unended[len(f.unended)-1]
		switch {
		case lineStart != s.lineStart && strings.HasPrefix(lineStart, s.lineStart):
			return
		case opensBlock || lineStart == "" || !strings.HasPrefix(s.lineStart, lineStart):
			// The parser puts up with an empty block and with mixed tabs and spaces, in ways that depend on what is around.
			f.failed = true
		case lineStart == s.lineStart && (goesOn || s.awaitsDefinition):
			return
		default:
			// A case is no statement by itself.
			if f.unended = f.unended[:len(f.unended)-1]; len(f.unended) < deepestPlain && leadingWord(f.text[s.start:]) != "case" {
				f.foldRepeat(s)
			}
		}
	}
}

func (f *folder) foldRepeat(s pyStatement) {
	resume := f.at
	f.copyUpTo(int32(len(strings.TrimRight(f.text[:f.at], " \t\r"))))
	lineAt := bytes.LastIndexByte(f.folded[:s.foldedAt], '\n') + 1
	if len(f.folded)-lineAt > longestRepeat {
		return
	}
	outline := f.repeated(f.folded[lineAt:])
	if f.failed = outline == nil; f.failed {
		return
	}
	f.entries = appendShifted(f.entries[:0], outline, uint32(lineAt))
	f.origins, f.unmet = append(f.origins, f.copied), f.folds[s.foldsAt:]
	module := f.read(f.entries, tallestRepeat)
	if f.failed = len(f.unmet) > 0; f.failed {
		f.origins = f.origins[:len(f.folded)]
		return
	}
	module.typ, module.start, module.end = &run, s.start, f.copied
	f.folded, f.origins, f.folds, f.copied = f.folded[:s.foldedAt], f.origins[:s.foldedAt], f.folds[:s.foldsAt], s.start
	f.foldRun(module, "_")
	f.at = resume
}

// repeats holds the latest statement for each hash. All goroutines share them.
var repeats [8192]atomic.Pointer[snippet]

// repeated returns the outline of a text that is sound by itself, or nil.
func (f *folder) repeated(text []byte) []entry {
	slot := &repeats[maphash.Bytes(snippetSeed, text)%uint64(len(repeats))]
	if known := slot.Load(); known != nil && bytes.Equal(known.text, text) {
		return known.outline
	}
	tree, err := parseTree(f.path, text, f.table)
	if err != nil {
		return nil
	}
	defer tree.Close()
	module := f.outline(tree.RootNode(), text, f.table, tallestRepeat)
	if tree.RootNode().HasError() || !standsAlone(module, text) {
		return nil
	}
	known := &snippet{text: bytes.Clone(text), outline: slices.Clone(module)}
	slot.Store(known)
	return known.outline
}

// standsAlone reports whether a module is one line or one statement.
func standsAlone(module []entry, text []byte) bool {
	return len(module) > 1 && (int(module[1].size) == len(module)-1 || !bytes.Contains(text, []byte("\n")))
}

// joinsRun adds statements to the fold in front of them, if that is of their block, and reports whether it did.
func (f *folder) joinsRun(s *syntax) bool {
	last := len(f.folds) - 1
	for last >= 0 && f.folds[last].syntax.typ.comment {
		last--
	}
	if last < 0 || f.folds[last].syntax.typ != &run {
		return false
	}
	earlier, between := f.folds[last], f.plainReader
	between.at = earlier.syntax.start
	lineStart := between.lineStart()
	between.at = earlier.syntax.end
	if between.passLines(); between.at != s.start || between.lineStart() != lineStart {
		return false
	}
	earlier.syntax.children, earlier.syntax.end = append(earlier.syntax.children, s.children...), s.end
	f.folded, f.origins, f.folds = f.folded[:earlier.end], f.origins[:earlier.end], f.folds[:last+1]
	f.comments, f.copied, f.at = between.comments, s.end, s.end
	return true
}

// passLines passes blank lines and comments, as in brackets.
func (p *plainReader) passLines() {
	p.depth++
	p.skipLayout()
	p.depth--
}
