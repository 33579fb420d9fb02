package excerpt

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
)

// fill writes the lines that are not harmless, with the neighbours that they need to be understood.
func (h *hunk) fill() {
	edits := slices.DeleteFunc(slices.Clone(h.edits), func(w *weighed) bool { return w.Weight == baseline.Harmless })
	neighbours := neighboursOf(edits)
	waiting := slices.SortedFunc(maps.Keys(neighbours), func(a, b *line) int { return a.number - b.number })
	upTo := func(number int) {
		for ; len(waiting) > 0 && waiting[0].number < number; waiting = waiting[1:] {
			l := waiting[0]
			h.Lines = append(h.Lines, baseline.Line{Sign: ' ', Number: l.number, Text: l.text, Weight: neighbours[l]})
		}
	}
	for _, w := range edits {
		if w.at != nil {
			h.Line = cmp.Or(h.Line, w.at.number)
			upTo(w.at.number)
		}
		if w.follows {
			upTo(w.at.number + 1)
		}
		h.Lines = append(h.Lines, w.Line)
	}
	upTo(math.MaxInt)
}

// neighboursOf weighs the lines around some edits.
func neighboursOf(edits []*weighed) map[*line]baseline.Weight {
	found := map[*line]baseline.Weight{}
	add := func(l *line, weight baseline.Weight) {
		if l != nil && !l.isEdited && !l.isPunctuation() && !l.isDoc && (!l.isSignature || weight <= baseline.Context) {
			found[l] = max(found[l], weight)
		}
	}
	for i, w := range edits {
		if w.at == nil {
			continue
		}
		weight, isLast := min(w.Weight, baseline.Telling), i+1 == len(edits) || edits[i+1].block != w.block
		if (i == 0 || edits[i-1].block != w.block) && !w.isText {
			add(parentOf(w), weight)
		}
		switch {
		case !w.came || !isLast:
		case w.Condition, w.opensBlock():
			// What a condition guards, or a new block holds, is part of its meaning.
			add(nextOf(w.line, w.indent+1), weight)
		case w.isReturn && !w.block.isFresh && len(w.block.went) == 0:
			// So is what a new way out skips.
			add(nextOf(w.block.came[len(w.block.came)-1], 0), w.Weight)
		}
		if !w.IsCode || w.at.function == "" || w.hunk.OfNewTool || w.block.isFresh {
			continue
		}
		for weight, reach := range map[baseline.Weight]int{baseline.Context: 3, baseline.Surroundings: 12} {
			for _, l := range around(w, reach) {
				if !l.isLog && !l.isText {
					add(l, weight)
				}
			}
		}
	}
	return found
}

// opensBlock reports whether a line puts a new head above code, and does not only reword one.
func (w *weighed) opensBlock() bool {
	return w.IsCode && !w.isSignature && nextOf(w.line, w.indent+1) != nil &&
		!slices.ContainsFunc(w.block.went, func(l *line) bool { return !l.isLog })
}

// around returns so many lines of an edit's function on each side of it.
func around(w *weighed, reach int) []*line {
	lines := w.at.functions[w.at.function]
	n, _ := slices.BinarySearchFunc(lines, w.at.number, func(l *line, number int) int { return l.number - number })
	lines = lines[max(n-reach, 0):min(n+reach+1, len(lines))]
	// The end of a block would seem to stand under another head.
	for len(lines) > 0 && lines[0].number < w.at.number && lines[0].indent > w.indent {
		lines = lines[1:]
	}
	return lines
}

// nextOf returns the next line of code in the same function, if that is indented so far.
func nextOf(l *line, indent int) *line {
	for _, next := range l.lines[l.number:] {
		if next.key == "" || next.isComment || next.isPunctuation() || next.isLog {
			continue
		}
		if next.function == l.function && next.indent >= indent {
			return next
		}
		break
	}
	return nil
}

// parentOf returns the nearest line above an edit that is indented less.
func parentOf(w *weighed) *line {
	const reach = 200
	above := w.at.lines[max(w.at.number-1-reach, 0) : w.at.number-1]
	if !w.came && w.at.indent < w.indent && len(w.block.came) == 0 && strings.TrimSpace(w.at.text) != "" {
		return nil
	}
	for _, l := range slices.Backward(above) {
		if l.key != "" && !l.isComment && !l.isText && l.indent < w.indent {
			if l.function != w.at.function || strings.HasPrefix(l.key, ")") || strings.HasPrefix(l.key, "try") {
				return nil
			}
			return l
		}
	}
	return nil
}
