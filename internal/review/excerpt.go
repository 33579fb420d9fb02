package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/secrets"
)

// Excerpt is the changed lines of one function, or a value before and after.
type Excerpt struct {
	// Title says where they are, or is "".
	Title string
	// Lines start with "+", "-" or, for one that stays, a space.
	Lines []string
	// Rest says what is left out, or is "".
	Rest string

	name  string
	lines []baseline.Line
	rank  rank
	// least is the weight of the lightest line that is shown.
	least baseline.Weight
}

// Diff writes the excerpts of an entry as lines that read like a unified diff.
func (e *Entry) Diff() (lines []string) {
	for _, excerpt := range e.Excerpts {
		switch {
		case excerpt.Lines == nil && excerpt.Rest == "":
		case excerpt.Title != "" && excerpt.Lines == nil:
			rest := strings.Replace(strings.TrimPrefix(excerpt.Rest, "… "), " more", "", 1)
			lines = append(lines, "@ "+excerpt.Title+": "+rest)
			continue
		case excerpt.Title != "":
			lines = append(lines, "@ "+excerpt.Title)
		}
		if lines = append(lines, excerpt.Lines...); excerpt.Rest != "" {
			lines = append(lines, "  "+excerpt.Rest)
		}
	}
	return lines
}

// excerpts shows each hunk of some changes once, and one for all that make the same edit.
func (w *wording) excerpts(changes []baseline.Change) []*Excerpt {
	var all []*Excerpt
	tools, seen, same := &Excerpt{rank: described}, map[*baseline.Hunk]bool{}, map[string]*Excerpt{}
	inputs := &Excerpt{Title: "their parameters", name: "the parameters' descriptions", rank: declared}
	others := map[*Excerpt][]string{}
	add := func(e *Excerpt) {
		var text strings.Builder
		for _, line := range e.lines {
			if line.Sign != ' ' {
				fmt.Fprintln(&text, line.Sign, strings.TrimSpace(line.Text))
			}
		}
		if first := same[text.String()]; first != nil {
			others[first] = append(others[first], e.name)
		} else if len(e.lines) > 0 {
			all, same[text.String()] = append(all, e), e
		}
	}
	for _, change := range changes {
		switch {
		case change.Kind == baseline.NewAction:
			for _, a := range w.arrivalsOf(change) {
				tools.lines = append(tools.lines, declaration(a, !isRenameWithout(change, baseline.DescriptionChanged))...)
				inputs.lines = append(inputs.lines, parameters(a)...)
			}
		case change.Echo, change.Kind == baseline.NewFinding, change.Kind == baseline.ActionRemoved:
		case change.Kind == baseline.EntryRemoved && strings.Contains(change.Message, change.Before):
		case len(change.Hunks) > 0 && !slices.Contains(saidByValues, change.Kind):
		case len(changes) > 1:
			title := valueTitle(change)
			add(&Excerpt{Title: title, name: title, lines: contrast(change.Before, change.After)})
		default:
			add(&Excerpt{lines: contrast(change.Before, change.After)})
		}
		for _, hunk := range change.Hunks {
			if !seen[hunk] {
				add(&Excerpt{Title: heading(hunk), name: hunk.Title(), lines: hunk.Lines, rank: rankOf(hunk, change)})
			}
			seen[hunk] = true
		}
	}
	for e, names := range others {
		if len(names) > 0 {
			e.Title += ", and the same in " + list(distinct(names), mostNamed)
		}
	}
	slices.SortStableFunc(all, func(a, b *Excerpt) int { return b.urgency() - a.urgency() })
	return slices.DeleteFunc(append([]*Excerpt{tools, inputs}, all...), func(e *Excerpt) bool { return e.lines == nil })
}

func heading(hunk *baseline.Hunk) string {
	text := hunk.File
	if hunk.Line > 0 {
		text += fmt.Sprintf(":%d", hunk.Line)
	}
	if text = strings.TrimSpace(text + " " + hunk.Name); hunk.Note != "" {
		text += " (" + hunk.Note + ")"
	}
	return text
}

// saidByValues are the kinds whose lines do not say all that their values do.
var saidByValues = []baseline.Kind{baseline.ApprovalChanged, baseline.AgentConfigChanged}

func valueTitle(c baseline.Change) string {
	what := strings.TrimSuffix(string(c.Kind), "-changed")
	switch {
	case len(c.Controls) > 0 && (c.Kind == baseline.SetupChanged || c.Kind == baseline.ControlChanged):
		return strings.Replace(c.Controls[0], ":", " ", 1)
	case slices.Contains(told, c.Kind) && len(c.Actions) > 0:
		return what + " of " + list(c.Actions, mostNamed)
	}
	return cmp.Or(c.File, what)
}

// arrivalsOf returns the actions that a change adds.
func (w *wording) arrivalsOf(change baseline.Change) (actions []*inventory.Action) {
	for _, e := range change.Effects {
		for _, name := range e.Names {
			i := slices.IndexFunc(w.actions[name], func(a *composition.Action) bool {
				return change.Scope == "" || a.Scope == change.Scope
			})
			if e.Kind == baseline.NewAction && !isRenameWithout(change, told...) && i >= 0 &&
				!slices.Contains(actions, w.actions[name][i].Action) {
				actions = append(actions, w.actions[name][i].Action)
			}
		}
	}
	return actions
}

// contrast lists the lines in which two values differ, so that a sentence slipped into a long text is what is seen.
func contrast(before, after string) (lines []baseline.Line) {
	was, is := significant(before), significant(after)
	for _, d := range lcs.DiffLines(was, is) {
		for _, text := range was[d.Start:d.End] {
			lines = append(lines, baseline.Line{Sign: '-', Text: text, Weight: baseline.Telling})
		}
		for _, text := range is[d.ReplStart:d.ReplEnd] {
			lines = append(lines, baseline.Line{Sign: '+', Text: text, Weight: baseline.Decisive})
		}
	}
	return lines
}

// significant drops blank lines and runs of spaces, which could push text out of sight.
func significant(text string) (lines []string) {
	for line := range strings.Lines(secrets.Mask(text)) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// urgency puts first what reaches outside, then what takes a condition away, and then the heaviest.
func (e *Excerpt) urgency() (most int) {
	for _, line := range e.lines {
		switch weight := int(line.Weight); {
		case line.IsGrave():
			return int(baseline.Decisive) + 2
		case line.Sign == '-' && line.Condition:
			most = max(most, weight+1)
		default:
			most = max(most, weight)
		}
	}
	return most
}

// size counts the lines of a weight or more.
func (e *Excerpt) size(least baseline.Weight) (n int) {
	for _, line := range e.lines {
		if line.Weight >= least {
			n++
		}
	}
	return n
}
