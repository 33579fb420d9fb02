package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/escape"
)

const (
	// reviewLines is the most lines up to which a review adds others to the decisive ones,
	// and shortReview the most up to which it adds context and leaves each line as it is.
	reviewLines, shortReview = 100, 50
	// wholeReview is the most lines up to which only what is aside is left out, since a gap costs more than it saves.
	wholeReview = 160
	// longLine is the length from which a line is clipped around what changed, of which context is kept on each side.
	longLine, context = 140, 40
	// lineBytes is the most that is shown of a line that stays, and editBytes of one that came or went.
	lineBytes, editBytes = 240, 2000
)

// rank orders excerpts by how much a verdict depends on them.
type rank int

const (
	// grave is a value, or code that widens or reaches outside.
	grave rank = iota
	// edited is existing code.
	edited
	// described is a new tool's description, and declared its parameters.
	described
	declared
	// handler is its own code, or new code that leads outside or changes state.
	handler
	// added is other new code that existing tools run.
	added
	// aside is data, code that is gone, and the rest of the new code.
	aside
)

// assured is how many lines each rank may add, however long the review is.
var assured = []int{grave: 70, edited: 45, declared: 15, handler: 35, added: 20, aside: 0}

func rankOf(hunk *baseline.Hunk, change baseline.Change) rank {
	has := func(test func(baseline.Line) bool) bool { return slices.ContainsFunc(hunk.Lines, test) }
	switch {
	case has(baseline.Line.IsGrave), change.Direction == baseline.Widens && !hunk.OfNewTool && hunk.Note != "removed":
		return grave
	case hunk.Note == "removed", !has(func(line baseline.Line) bool { return line.IsCode }) && hunk.Name == "":
		return aside
	case hunk.Note != "new" && !hunk.OfNewTool, has(func(line baseline.Line) bool { return line.Sign == '-' }):
		return edited
	case hunk.Note == "handler",
		has(func(line baseline.Line) bool { return line.Outward || slices.ContainsFunc(line.Calls, changesState) }):
		return handler
	case !hunk.OfNewTool && has(func(line baseline.Line) bool { return len(line.Calls) > 0 || line.Condition }):
		return added
	}
	return aside
}

// fit chooses the lines of each excerpt, and reports whether any is left out.
func fit(entries []*Entry, showAll bool) (isCut bool) {
	all := excerptsOf(entries)
	if !showAll && total(all) > shortReview {
		isCut = condense(all)
	}
	used := 0
	for _, e := range all {
		// A long description takes no room from the code.
		if e.least = baseline.Decisive; e.rank != described {
			used += e.size(baseline.Decisive)
		}
	}
	// An edit that is seen whole leaves no doubt, so as many as fit are, and the rest share what room is left.
	slices.SortStableFunc(all, func(a, b *Excerpt) int { return a.cost() - b.cost() })
	fitsWhole := needed(all) <= wholeReview
	for r := grave; r <= aside; r++ {
		limit := max(reviewLines, used+assured[r])
		if r < aside && fitsWhole {
			limit = wholeReview
		}
		if r == declared || r == aside {
			limit = min(limit, used+shortReview)
		}
		for _, least := range []baseline.Weight{baseline.Ordinary, baseline.Telling} {
			for _, e := range all {
				more := e.size(least) - e.size(e.least)
				// A note on what is left out takes a line too.
				isCheap := least == baseline.Ordinary && more <= 2 && e.size(e.least) > 0
				if e.rank == r && least < e.least && (showAll || isCheap || used+more <= limit) {
					e.least, used = least, used+more
				}
			}
		}
	}
	for _, least := range []baseline.Weight{baseline.Context, baseline.Surroundings} {
		for _, e := range all {
			if more := e.size(least) - e.size(e.least); e.least == least+1 && used+more <= shortReview {
				e.least, used = least, used+more
			}
		}
	}
	for _, entry := range entries {
		var unseen []*Excerpt
		seen := map[string]bool{}
		entry.Excerpts = slices.DeleteFunc(entry.Excerpts, func(e *Excerpt) bool { return e.lines == nil })
		for _, e := range entry.Excerpts {
			if e.rank >= handler && e.least > baseline.Ordinary && e.repeats(seen) {
				e.least = baseline.Decisive + 1
			}
			e.write(showAll)
			if isCut = isCut || e.Rest != ""; e.Lines == nil {
				unseen = append(unseen, e)
			}
		}
		if len(unseen) > 1 {
			entry.Excerpts = slices.DeleteFunc(entry.Excerpts, func(e *Excerpt) bool { return e.Lines == nil })
			entry.Excerpts = append(entry.Excerpts, together(unseen))
		}
	}
	return isCut
}

func excerptsOf(entries []*Entry) (all []*Excerpt) {
	for _, entry := range entries {
		all = append(all, entry.Excerpts...)
	}
	return all
}

// needed counts the lines that a verdict may depend on.
func needed(excerpts []*Excerpt) int {
	return total(slices.DeleteFunc(slices.Clone(excerpts), func(e *Excerpt) bool {
		return e.rank == described || e.rank == aside
	}))
}

func total(excerpts []*Excerpt) (lines int) {
	for _, e := range excerpts {
		lines += e.size(baseline.Ordinary)
	}
	return lines
}

// cost orders excerpts for the room that there is: the small before the large, and edits before additions.
func (e *Excerpt) cost() int {
	if slices.ContainsFunc(e.lines, func(line baseline.Line) bool { return line.Sign == '-' }) {
		return e.size(baseline.Ordinary) / 2
	}
	return e.size(baseline.Ordinary)
}

// repeats reports whether all the lines that are to be shown have been seen already, and adds them to those.
func (e *Excerpt) repeats(seen map[string]bool) bool {
	all := true
	for _, line := range e.lines {
		if text := strings.TrimSpace(line.Text); line.Weight >= e.least {
			all, seen[text] = all && seen[text], true
		}
	}
	return all
}

// together makes one note of excerpts of which no line is shown.
func together(excerpts []*Excerpt) *Excerpt {
	var names []string
	var lines []baseline.Line
	for _, e := range excerpts {
		names, lines = append(names, e.name), append(lines, e.lines...)
	}
	return &Excerpt{Title: "also in " + list(distinct(names), 2*mostNamed), Rest: describe(lines, nil)}
}

func (e *Excerpt) write(showAll bool) {
	var shown, rest []baseline.Line
	for _, line := range clipped(e.lines) {
		if line.Weight >= e.least {
			shown = append(shown, line)
		} else {
			rest = append(rest, line)
		}
	}
	margin, digits := 1<<30, 0
	for _, line := range shown {
		if line.Sign == note {
			continue
		}
		if margin = min(margin, indentOf(line.Text)); line.Number > 0 {
			digits = max(digits, len(strconv.Itoa(line.Number))+1)
		}
	}
	went := map[string]string{}
	for _, line := range shown {
		// Runs of spaces could push text out of sight, but some of the indentation is needed to read code.
		const deepest = 24
		number, text := "", strings.Join(strings.Fields(line.Text), " ")
		if line.Number > 0 {
			number = strconv.Itoa(line.Number)
		}
		limit := lineBytes
		if line.Sign != ' ' {
			limit = editBytes
		}
		if cut := escape.Cut(text, limit); cut != text && !showAll {
			text = fmt.Sprintf("%s (%d more characters)", cut, utf8.RuneCountInString(text)-utf8.RuneCountInString(cut)+1)
		}
		if line.Sign == '+' && went[text] != "" && went[text] != strings.TrimSpace(line.Text) {
			text += "  (only its spacing differs)"
		} else if line.Sign == '-' {
			went[text] = strings.TrimSpace(line.Text)
		}
		indent := strings.Repeat(" ", min(max(indentOf(line.Text)-margin, 0), deepest))
		e.Lines = append(e.Lines, fmt.Sprintf("%c %-*s%s%s", line.Sign, digits, number, indent, text))
	}
	e.Rest = describe(rest, shown)
}

func indentOf(text string) int {
	space := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return len(space) + strings.Count(space, "\t")
}

// describe counts the lines that are left out, and names what they call and the lines shown do not.
func describe(rest, shown []baseline.Line) string {
	signs, seen := map[byte]int{}, map[string]bool{}
	var calls []string
	for i, line := range slices.Concat(shown, rest) {
		for _, call := range line.Calls {
			if line.Sign == '+' && !seen[call] && i >= len(shown) {
				calls = append(calls, strings.TrimPrefix(call, "."))
			}
			seen[call] = seen[call] || line.Sign == '+'
		}
		if i >= len(shown) {
			signs[line.Sign]++
		}
	}
	if signs['+']+signs['-'] == 0 {
		return ""
	}
	text := fmt.Sprintf("… +%d −%d more lines", signs['+'], signs['-'])
	if !slices.ContainsFunc(rest, func(line baseline.Line) bool { return line.IsCode }) {
		return text + " of text"
	} else if calls == nil {
		return text + ", with no other call"
	}
	return text + ", which call " + list(calls, 4*mostNamed)
}

// clipped drops from each long line what it shares, at either end, with the one that it replaces.
func clipped(lines []baseline.Line) []baseline.Line {
	lines = slices.Clone(lines)
	for i := 0; i < len(lines); {
		went, came := run(lines[i:], '-'), 0
		came = run(lines[i+went:], '+')
		for n := range min(went, came) {
			if was, is := &lines[i+n], &lines[i+went+n]; max(len(was.Text), len(is.Text)) > longLine {
				was.Text, is.Text = clip([]rune(was.Text), []rune(is.Text))
			}
		}
		i += max(went+came, 1)
	}
	return lines
}

func run(lines []baseline.Line, sign byte) (n int) {
	for n < len(lines) && lines[n].Sign == sign {
		n++
	}
	return n
}

func clip(a, b []rune) (string, string) {
	start, end, shortest := 0, 0, min(len(a), len(b))
	for start < shortest && a[start] == b[start] {
		start++
	}
	for end < shortest-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	cut := func(line []rune) string {
		text := string(line)
		if end > 2*context {
			line = append(line[:len(line)-end+context:len(line)-end+context], '…')
		}
		if start > 2*context {
			return text[:len(text)-len(strings.TrimLeft(text, " \t"))] + "…" + string(line[start-context:])
		}
		return string(line)
	}
	return cut(a), cut(b)
}
