package excerpt

import (
	"regexp"
	"slices"
	"strings"
)

// markMoves finds the runs of lines that went from one function and came, unchanged, in another.
func markMoves(hunks []*hunk) {
	const fewest, mostTried = 5, 16
	starts := map[string][][]*weighed{}
	for _, h := range hunks {
		for i, w := range h.edits {
			if w.came && w.isCode && !w.isPunctuation() && len(starts[w.key]) < mostTried {
				starts[w.key] = append(starts[w.key], h.edits[i:])
			}
		}
	}
	for _, h := range hunks {
		for i, w := range h.edits {
			var best []*weighed
			for _, came := range starts[w.key] {
				if n := sameRun(h.edits[i:], came); n > len(best) && came[0].hunk != h {
					best = came[:n]
				}
			}
			if len(slices.DeleteFunc(slices.Clone(best), (*weighed).isPunctuation)) < fewest {
				continue
			}
			for n, came := range best {
				h.edits[i+n].Moved, came.Moved = "to "+came.hunk.Title(), "from "+h.Title()
			}
		}
	}
}

// sameRun counts the lines at the start of went that stand in the same order, and as deep, at the start of came.
func sameRun(went, came []*weighed) (n int) {
	for ; n < min(len(went), len(came)); n++ {
		was, is := went[n], came[n]
		if was.came || !is.came || was.key != is.key || was.Moved+is.Moved != "" ||
			was.block != went[0].block || is.block != came[0].block ||
			was.indents && was.indent-went[0].indent != is.indent-came[0].indent {
			break
		}
	}
	return n
}

// markSwaps pairs the lines that differ only in a few names, and notes which.
func (h *hunk) markSwaps() {
	const reach = 24
	for i, was := range h.edits {
		if was.came || !was.IsCode || was.Moved != "" {
			continue
		}
		for _, is := range h.edits[i:min(i+reach, len(h.edits))] {
			if !is.came || is.block != was.block || is.Swap+is.Moved != "" || is.shape == was.shape {
				continue
			}
			if was.Swap = swapOf(was.text, is.text); was.Swap != "" {
				is.Swap = was.Swap
				break
			}
		}
	}
}

var (
	token   = regexp.MustCompile("\\s*(?:\"[^\"]*\"|'[^']*'|`[^`]*`|\\w+|\\S)")
	literal = regexp.MustCompile("[\"'`]|(?i)\\b(\\d|true\\b|false\\b)")
)

// swapOf words the one small edit that turns a line into another, or is "". No literal is small.
func swapOf(before, after string) string {
	const most = 8
	was, is := token.FindAllString(strings.TrimSpace(before), -1), token.FindAllString(strings.TrimSpace(after), -1)
	kept := 0
	for ; len(was) > 0 && len(is) > 0 && was[0] == is[0]; kept++ {
		was, is = was[1:], is[1:]
	}
	for ; len(was) > 0 && len(is) > 0 && was[len(was)-1] == is[len(is)-1]; kept++ {
		was, is = was[:len(was)-1], is[:len(is)-1]
	}
	// One name may be replaced several times.
	if len(was) > 1 && slices.EqualFunc(was, is, func(a, b string) bool { return a == b || a == was[0] && b == is[0] }) {
		was, is = was[:1], is[:1]
	}
	from, to := strings.TrimSpace(strings.Join(was, "")), strings.TrimSpace(strings.Join(is, ""))
	switch {
	case kept < 3 || max(len(was), len(is)) > most || from == to || literal.MatchString(from+" "+to):
		return ""
	case from == "":
		return "`" + to + "` added"
	case to == "":
		return "`" + from + "` dropped"
	}
	return "`" + from + "` → `" + to + "`"
}
