package excerpt

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/grammars/ir"
)

// Unwatched returns a hunk for each edited file that no change speaks for, apart from tests and documents, and
// one for the functions of a watched file that nothing reaches. Files that say how the program is run come first.
func Unwatched(edited []string, changes []baseline.Change, head *composition.Assessment, trees Trees) []*baseline.Hunk {
	const mostRead = 60
	watched := watchedLines(changes, head)
	edited = slices.DeleteFunc(slices.Clone(edited), func(file string) bool {
		return discover.LooksLikeTest(file) || words().Documents.match(file)
	})
	slices.SortStableFunc(edited, func(a, b string) int { return remoteness(a) - remoteness(b) })
	var hunks []*baseline.Hunk
	for i, file := range edited {
		h, inTree := &baseline.Hunk{}, path.Join(trees.Prefix, file)
		starts, isWatched := watched[file]
		if _, err := fs.Lstat(trees.After, inTree); err != nil {
			h.Note = "removed"
		} else if i < mostRead && !words().Generated.match(file) {
			edits := plainEdits(read(file, textOf(trees.Before, inTree)), read(file, textOf(trees.After, inTree)))
			if isWatched {
				edits, h.Note = slices.DeleteFunc(edits, func(e *edit) bool { return !isApart(e, starts) }), "in part"
			}
			h.Lines = linesOf(edits)
		}
		if h.File = file; !isWatched || h.Lines != nil {
			hunks = append(hunks, h)
		}
	}
	return hunks
}

// watchedLines holds, for each watched file, the lines that start watched code or that a change shows.
func watchedLines(changes []baseline.Change, head *composition.Assessment) map[string][]int {
	watched, shown := map[string][]int{}, map[string]bool{}
	add := func(file string, line int) { watched[file] = append(watched[file], line) }
	for symbol := range head.Inventory.Symbols() {
		add(symbol.File, symbol.Line)
	}
	for _, change := range changes {
		add(change.File, change.Line)
		for _, file := range change.Left {
			add(file, 0)
		}
		for _, span := range change.Spans {
			add(span.File, span.Line)
		}
		for _, h := range change.Hunks {
			shown[h.File] = true
			add(h.File, h.Line)
			for _, line := range h.Lines {
				add(h.File, line.Number)
			}
		}
	}
	// Only some members of a manifest are watched.
	maps.DeleteFunc(watched, func(file string, _ []int) bool { return words().Recipes.match(file) && !shown[file] })
	return watched
}

// isApart reports whether an edit is in a function that holds none of some lines, nor stands in one that does.
func isApart(e *edit, lines []int) bool {
	return e.at != nil && e.at.runs && !slices.ContainsFunc(lines, func(number int) bool {
		if number < 1 || number > len(e.at.lines) {
			return false
		}
		function := e.at.lines[number-1].function
		return function != "" && strings.HasPrefix(e.at.function+".", function+".")
	})
}

// remoteness orders files by how far they are from what runs.
func remoteness(file string) int {
	switch {
	case words().Recipes.match(file):
		return 0
	case words().Workflows.match(file):
		return 3
	case ir.LanguageOf(file) != nil || words().Scripts.match(file):
		return 1
	}
	return 2
}

// plainEdits leaves out layout, documentation and comments.
func plainEdits(was, is *source) []*edit {
	was.hideValues()
	is.hideValues()
	return slices.DeleteFunc(compare([]*source{was}, []*source{is})[is.file], func(e *edit) bool {
		return e.block.isLayout || e.isDoc || e.isPunctuation() || !e.isCode && strings.HasPrefix(e.key, "# ")
	})
}

func linesOf(edits []*edit) (lines []baseline.Line) {
	for _, e := range edits {
		line := baseline.Line{Sign: '-', Text: e.text, IsCode: e.isCode, Calls: e.calls, Weight: baseline.Ordinary}
		if e.came {
			line.Sign, line.Number = '+', e.number
		}
		lines = append(lines, line)
	}
	return lines
}
