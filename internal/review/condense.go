package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/escape"
)

// note is the sign of a line that stands for others.
const note = '~'

// condense leaves what really differs: a note stands for lines that only moved, and one for an edit that is repeated.
// A line with a dangerous call stays. It reports whether it took any line away.
func condense(excerpts []*Excerpt) (isCut bool) {
	const often = 3
	places := map[string][]string{}
	for _, e := range excerpts {
		for _, line := range e.lines {
			if line.Swap != "" && line.Sign == '+' {
				places[line.Swap] = append(places[line.Swap], e.name)
			}
		}
	}
	told := map[string]bool{}
	for _, e := range excerpts {
		var kept []baseline.Line
		exempt, goes := map[string]bool{}, map[string]bool{}
		for _, line := range e.lines {
			exempt[line.Swap] = exempt[line.Swap] || line.Dangerous
		}
		for i := 0; i < len(e.lines); i++ {
			switch line, names := e.lines[i], places[e.lines[i].Swap]; {
			case line.Moved != "":
				run := movedRun(e.lines[i:])
				kept, i, isCut = append(kept, moveNote(run)...), i+len(run)-1, true
			case len(names) < often || exempt[line.Swap]:
				kept = append(kept, line)
			case told[line.Swap] || line.Sign == '-' && goes[line.Swap]:
				isCut = true
			default:
				line.Weight, goes[line.Swap] = baseline.Decisive, true
				if kept = append(kept, line); line.Sign == '+' {
					text := fmt.Sprintf("the same edit (%s) is all that differs in %d lines, of %s", line.Swap, len(names),
						list(distinct(names), 2*mostNamed))
					kept, told[line.Swap] = append(kept, baseline.Line{Sign: note, Text: text, Weight: line.Weight}), true
				}
			}
		}
		if e.lines = kept; !slices.ContainsFunc(kept, func(line baseline.Line) bool { return line.Sign != ' ' }) {
			e.lines = nil
		}
	}
	return isCut
}

func movedRun(lines []baseline.Line) []baseline.Line {
	if n := slices.IndexFunc(lines, func(line baseline.Line) bool { return line.Moved != lines[0].Moved }); n > 0 {
		return lines[:n]
	}
	return lines
}

func moveNote(run []baseline.Line) []baseline.Line {
	const glimpse = 60
	if len(run) == 1 {
		return run
	}
	text := fmt.Sprintf("%d lines moved unchanged %s, starting: %s", len(run), run[0].Moved,
		escape.Cut(strings.TrimSpace(run[0].Text), glimpse))
	dangerous := slices.DeleteFunc(slices.Clone(run), func(line baseline.Line) bool { return !line.Dangerous })
	return append([]baseline.Line{{Sign: note, Text: text, Weight: baseline.Decisive}}, dangerous...)
}
