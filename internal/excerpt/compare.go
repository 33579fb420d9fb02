package excerpt

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// edit is a line that came or went.
type edit struct {
	*line
	came bool
	// at is the line of the present code at which it stands: itself, or a neighbour of one that went.
	// It is nil for a line of a function that is gone.
	at *line
	// follows says that it went from after that line, and not from before it.
	follows bool
	// block holds the edits that stand together with it.
	block *block
}

// block is a run of lines that went, and of those that came in their place.
type block struct {
	went, came []*line
	// isLayout says that only the line breaks differ, and isFresh that a whole function is new.
	isLayout, isFresh bool
	// former is the name and file that a renamed or moved function had.
	former string
}

// function is the lines of one, by the name that it has in its file.
type function struct {
	file, name string
	lines      []*line
}

func functionsOf(s *source) []function {
	var list []function
	for _, name := range slices.Sorted(maps.Keys(s.functions)) {
		list = append(list, function{s.file, name, s.functions[name]})
	}
	return list
}

// compare sets each function against its former self, so that moving or renaming one is no edit.
// It returns the edits of each file in the order in which they are read.
func compare(before, after []*source) map[string][]*edit {
	edits := map[string][]*edit{}
	var came, gone []function
	for i, now := range after {
		for _, f := range functionsOf(now) {
			if was := before[i].functions[f.name]; was != nil || f.name == "" {
				edits[f.file] = append(edits[f.file], differences(was, f.lines, "")...)
			} else {
				came = append(came, f)
			}
		}
		for _, f := range functionsOf(before[i]) {
			if now.functions[f.name] == nil {
				gone = append(gone, f)
			}
		}
	}
	successors := newSuccessors(gone)
	for _, f := range came {
		was := successors.take(f)
		former := was.name
		if was.file != f.file && was.lines != nil {
			former += " in " + was.file
		}
		edits[f.file] = append(edits[f.file], differences(was.lines, f.lines, former)...)
	}
	for _, list := range edits {
		slices.SortStableFunc(list, func(a, b *edit) int { return a.at.number - b.at.number })
	}
	for i, f := range gone {
		if b := (&block{went: f.lines}); !successors.taken[i] {
			for _, l := range f.lines {
				edits[f.file] = append(edits[f.file], &edit{line: l, block: b})
			}
		}
	}
	return edits
}

// successors finds the function that is gone and of which a new one has most lines.
type successors struct {
	gone    []function
	holders map[string][]int
	taken   map[int]bool
}

func newSuccessors(gone []function) *successors {
	const most = 16 // A line that more functions have tells none apart.
	s := &successors{gone, map[string][]int{}, map[int]bool{}}
	for i, f := range gone {
		for _, l := range f.lines {
			if known := s.holders[l.key]; !l.isPunctuation() && len(known) < most && !slices.Contains(known, i) {
				s.holders[l.key] = append(known, i)
			}
		}
	}
	return s
}

func (s *successors) take(f function) function {
	votes, best, count := map[int]int{}, -1, 0
	for _, l := range f.lines {
		if !l.isPunctuation() {
			count++
		}
		for _, i := range s.holders[l.key] {
			if votes[i]++; !s.taken[i] && s.gone[i].name != "" && votes[i] > votes[best] {
				best = i
			}
		}
	}
	if 2*votes[best] <= count {
		return function{}
	}
	s.taken[best] = true
	return s.gone[best]
}

// differences lists the edits that turn some lines into others, of which there is one at least.
func differences(was, is []*line, former string) (edits []*edit) {
	i, j, shift := 0, 0, 0
	for _, same := range append(matches(was, is), [2]int{len(was), len(is)}) {
		b := &block{went: was[i:same[0]], came: is[j:same[1]], former: former}
		b.isFresh = was == nil && is[0].function != ""
		b.isLayout = is[0].isCode && joined(b.went) == joined(b.came)
		at := is[min(j, len(is)-1)]
		if len(b.came) == 0 && len(b.went) > 0 && j > 0 && i > 0 && b.went[0].indent > was[min(same[0], len(was)-1)].indent {
			at = is[j-1] // It went from the end of what stands before.
		}
		edits = append(edits, b.edits(at, len(b.came) == 0 && (j == len(is) || at != is[j]))...)
		if i, j = same[0]+1, same[1]+1; i > len(was) {
			break
		}
		// A line that moves sideways, and not together with the one before it, joins or leaves a block.
		old, now, before := was[i-1], is[j-1], shift
		if shift = now.indent - old.indent; now.indents && !now.isText && shift != 0 && shift != before &&
			len(b.went)+len(b.came) == 0 && now.number == cmp.Or(now.statement, now.number) {
			edits = append(edits, (&block{went: []*line{old}, came: []*line{now}, former: former}).edits(now, false)...)
		}
	}
	return edits
}

func (b *block) edits(at *line, follows bool) (edits []*edit) {
	for _, l := range b.went {
		edits = append(edits, &edit{line: l, at: at, follows: follows, block: b})
	}
	for _, l := range b.came {
		l.isEdited = !b.isLayout
		edits = append(edits, &edit{line: l, came: true, at: l, block: b})
	}
	return edits
}

// joined is the same for two runs of lines that are only broken in other places.
func joined(lines []*line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(strings.ReplaceAll(l.key, ",", ""))
	}
	return text.String()
}
