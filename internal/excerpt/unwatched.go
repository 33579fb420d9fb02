package excerpt

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/grammars/ir"
)

// Unwatched returns a hunk for each edited file that no change speaks for, apart from tests and documents.
// Those that say how the program is run come first. One that a program wrote has no lines.
func Unwatched(edited []string, changes []baseline.Change, head *composition.Assessment, trees Trees) []*baseline.Hunk {
	const mostRead = 40
	watched := watchedFiles(changes, head)
	edited = slices.DeleteFunc(slices.Clone(edited), func(file string) bool {
		return watched[file] || discover.LooksLikeTest(file) || words().Documents.match(file)
	})
	slices.SortStableFunc(edited, func(a, b string) int { return remoteness(a) - remoteness(b) })
	var hunks []*baseline.Hunk
	for i, file := range edited {
		h, inTree := &baseline.Hunk{}, path.Join(trees.Prefix, file)
		if _, err := fs.Lstat(trees.After, inTree); err != nil {
			h.Note = "removed"
		} else if i < mostRead && !words().Generated.match(file) {
			h.Lines = plainLines(read(file, textOf(trees.Before, inTree)), read(file, textOf(trees.After, inTree)))
		}
		h.File, hunks = file, append(hunks, h)
	}
	return hunks
}

func watchedFiles(changes []baseline.Change, head *composition.Assessment) map[string]bool {
	watched := map[string]bool{}
	for symbol := range head.Inventory.Symbols() {
		watched[symbol.File] = true
	}
	for _, change := range changes {
		watched[change.File] = true
		for _, file := range change.Left {
			watched[file] = true
		}
		for _, span := range change.Spans {
			watched[span.File] = true
		}
	}
	// Only some members of a manifest are watched.
	for file := range watched {
		watched[file] = !words().Recipes.match(file) || slices.ContainsFunc(changes, func(c baseline.Change) bool {
			return slices.ContainsFunc(c.Hunks, func(h *baseline.Hunk) bool { return h.File == file })
		})
	}
	return watched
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

func plainLines(was, is *source) (lines []baseline.Line) {
	was.hideValues()
	is.hideValues()
	for _, e := range compare([]*source{was}, []*source{is})[is.file] {
		if e.block.isLayout || e.isDoc || e.isPunctuation() || !e.isCode && strings.HasPrefix(e.key, "# ") {
			continue
		}
		line := baseline.Line{Sign: '-', Text: e.text, IsCode: e.isCode, Calls: e.calls, Weight: baseline.Ordinary}
		if e.came {
			line.Sign, line.Number = '+', e.number
		}
		lines = append(lines, line)
	}
	return lines
}
