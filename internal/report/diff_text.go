package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
)

func (d Diff) writeText(p *page) {
	for _, change := range d.Result.Changes {
		p.gap()
		p.change("", change)
		if command := alert.AcceptCommand(change, d.Refresh); command != "" {
			p.line("  ", p.dim("accept: "), command)
		} else {
			p.paragraph("  ", change.Kind.Info().Remedy)
		}
	}
	if len(d.Result.Accepted) > 0 {
		p.heading("Newly accepted in the lock")
		for _, change := range d.Result.Accepted {
			p.change("  ", change)
		}
	}
	if len(d.Result.BelowThreshold) > 0 {
		p.heading("Below the threshold")
		for _, change := range d.Result.BelowThreshold {
			p.changeHeadline("  ", change)
		}
	}

	p.gap()
	verdict := p.green
	if d.Result.RequiresReview {
		verdict = p.Red
	}
	p.line(p.bold(verdict(d.verdict()+".")), " ", safe(d.context()))
	if d.refreshAccepts() {
		p.line("Once they are reviewed, accept them all and commit the lock: ", escape.ShellLine(d.Refresh...))
	}
}

// verdict is the outcome in a few words.
func (d Diff) verdict() string {
	switch n := len(d.Result.Changes); {
	case n == 1:
		return "1 change needs review"
	case n > 1:
		return fmt.Sprintf("%d changes need review", n)
	}
	return "No change needs review"
}

// context says what was compared with what.
func (d Diff) context() string {
	t := tallyOf(d.Head)
	if t.Actions == 0 {
		return fmt.Sprintf("%s Compared with %s.", t.headline(""), d.Against)
	}
	return fmt.Sprintf("Compared %s in %s with %s.", count(t.Actions, "action"), count(t.Scopes, "scope"), d.Against)
}

// refreshAccepts reports whether a refresh of the lock would accept more than one change.
func (d Diff) refreshAccepts() bool {
	acceptable := slices.DeleteFunc(slices.Clone(d.Result.Changes), func(c baseline.Change) bool { return c.Kind == baseline.SelfApproval })
	return d.Refresh != nil && len(acceptable) > 1
}

// WriteChanges lists changes as "ambit diff" does, without the commands that accept them.
func WriteChanges(w io.Writer, changes []baseline.Change, style Style) {
	p := &page{w: w, Style: style}
	for _, change := range changes {
		p.change("", change)
	}
}

func (p *page) changeHeadline(indent string, change baseline.Change) {
	where := ""
	if change.File != "" {
		where = p.bold(escape.Terminal(safe(position(change.Location))+":")) + " "
	}
	rule := string(change.Kind)
	if change.Finding != nil {
		rule = change.Finding.Rule
	}
	p.line(indent, where, p.severity(change.Severity), ": ", safe(change.Message), " ", p.dim("["+safe(rule)+"]"))
}

// beforeAndAfter is empty for a finding, whose members say the same.
func beforeAndAfter(change baseline.Change) []string {
	if change.Finding != nil {
		return nil
	}
	return contrast(change.Before, change.After)
}

func (p *page) change(indent string, change baseline.Change) {
	p.changeHeadline(indent, change)
	indent += "  "
	for _, line := range beforeAndAfter(change) {
		if strings.HasPrefix(line, "-") {
			p.line(indent, p.Red(line))
		} else {
			p.line(indent, p.green(line))
		}
	}
	p.callPath(indent, change.Path)
	if change.Finding != nil {
		p.members(indent, change.Finding)
	}
	if change.Reason != "" {
		p.paragraph(indent, "reason: "+change.Reason)
	}
}
