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
	// isMinor says that the entry's sentences say what the code can do, as for a new tool.
	isMinor bool
	// least is the weight of the lightest line that is shown.
	least baseline.Weight
}

// excerpts shows each hunk of some changes once, and one for all that make the same edit.
func (w *wording) excerpts(changes []baseline.Change) []*Excerpt {
	var all []*Excerpt
	tools, seen, same := &Excerpt{}, map[*baseline.Hunk]bool{}, map[string]*Excerpt{}
	others := map[*Excerpt][]string{}
	add := func(title, name string, lines []baseline.Line, isMinor bool) {
		var text strings.Builder
		for _, line := range lines {
			if line.Sign != ' ' {
				fmt.Fprintln(&text, line.Sign, strings.TrimSpace(line.Text))
			}
		}
		if first := same[text.String()]; first != nil {
			others[first] = appendNew(others[first], name)
		} else if len(lines) > 0 {
			all = append(all, &Excerpt{Title: title, name: name, lines: lines, isMinor: isMinor})
			same[text.String()] = all[len(all)-1]
		}
	}
	for _, change := range changes {
		switch {
		case change.Kind == baseline.NewAction:
			tools.lines = append(tools.lines, w.declaration(change)...)
		case change.Kind == baseline.NewFinding, change.Kind == baseline.ActionRemoved:
		case len(change.Hunks) > 0 && !needsValues(change):
		case len(changes) > 1:
			title := valueTitle(change)
			add(title, title, contrast(change.Before, change.After), false)
		default:
			add("", "", contrast(change.Before, change.After), false)
		}
		for _, hunk := range change.Hunks {
			if !seen[hunk] {
				add(heading(hunk), titleOf(hunk), hunk.Lines, hunk.OfNewTool)
			}
			seen[hunk] = true
		}
	}
	for e, names := range others {
		if len(names) > 0 {
			e.Title += ", and the same in " + list(names, mostNamed)
		}
	}
	slices.SortStableFunc(all, func(a, b *Excerpt) int { return int(b.heaviest() - a.heaviest()) })
	if tools.lines != nil {
		all = append([]*Excerpt{tools}, all...)
	}
	return all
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

// needsValues reports whether a change's lines do not say what its values do.
func needsValues(c baseline.Change) bool {
	return c.Kind == baseline.ApprovalChanged || c.Kind == baseline.HintSoftened
}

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

// declaration is what the model is told of a new tool: its name, its parameters and its description.
func (w *wording) declaration(change baseline.Change) (lines []baseline.Line) {
	for _, name := range change.Actions {
		i := slices.IndexFunc(w.actions[name], func(a *composition.Action) bool {
			return change.Scope == "" || a.Scope == change.Scope
		})
		if i < 0 || !slices.ContainsFunc(change.Effects, func(e baseline.Effect) bool {
			return e.Kind == baseline.NewAction && slices.Contains(e.Names, name)
		}) {
			continue
		}
		a := w.actions[name][i]
		described := contrast("", a.Description)
		head := baseline.Line{Sign: '+', Text: signature(a.Action), Weight: baseline.Decisive}
		if len(described) > 0 {
			head.Text, described = head.Text+": "+described[0].Text, described[1:]
		}
		for i := range described {
			described[i].Text, described[i].Weight = "  "+described[i].Text, baseline.Telling
		}
		lines = slices.Concat(lines, []baseline.Line{head}, described)
	}
	return lines
}

func signature(a *inventory.Action) string {
	var names []string
	for _, p := range a.Parameters {
		names = append(names, p.Name)
	}
	text := a.Name + "(" + strings.Join(names, ", ") + ")"
	if a.Approval != "" && a.Approval != inventory.ApprovalNever {
		text += " [asks for approval]"
	}
	return secrets.Mask(text)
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

func (e *Excerpt) heaviest() (weight baseline.Weight) {
	for _, line := range e.lines {
		weight = max(weight, line.Weight)
	}
	return weight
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
