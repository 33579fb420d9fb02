package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/review"
)

const (
	unexplainedTitle = "Critical findings that the lock accepts without a reason"
	unwatchedTitle   = "Unwatched edits, which need no acceptance"
	withoutReason    = "Accepted without a reason."
	linesLeftOut     = "No dangerous call is left out, nor a new call, changed condition or changed constant " +
		"in existing code. --all-lines shows the rest."
)

// reviews returns that of the changes that need one, and that of what the lock newly accepts.
func (d Diff) reviews() (pending, accepted *review.Review) {
	options := review.Options{Head: d.Head, Others: d.Result.BelowThreshold, AllLines: d.AllLines}
	options.Unwatched = d.Unwatched
	if pending = review.New(d.Result.Changes, options); len(pending.Entries) > 0 {
		options.Unwatched = nil
	}
	return pending, review.New(d.accepted(), options)
}

func (d Diff) accepted() []baseline.Change {
	if d.FirstLock != nil {
		return d.FirstLock.Changes
	}
	return d.Result.Accepted
}

func (f *FirstLock) sentence() string {
	return fmt.Sprintf(`%s has no lock. This adds one, with %s; "ambit source" shows what it approves.`,
		f.Base, count(f.Tools, "tool"))
}

func (d Diff) writeText(p *page) {
	pending, accepted := d.reviews()
	if len(pending.Entries) > 0 {
		p.line(p.bold(p.Red(d.verdict()+".")), " ", p.bold(pending.Verdict))
		p.summary(pending)
	}
	for _, entry := range pending.Entries {
		p.entry(entry)
		if command := alert.AcceptCommand(entry.Kind, entry.Accept, d.Refresh); command != "" {
			p.line("  ", p.dim("accept: "), command)
		} else if entry.Kind.IsRefusal() {
			p.paragraph("  ", entry.Kind.Info().Remedy)
		}
	}
	if d.FirstLock != nil {
		p.gap()
		p.line(safe(d.FirstLock.sentence()))
	}
	if len(accepted.Entries) > 0 {
		p.heading("Newly accepted in the lock: " + count(len(d.accepted()), "change") + ". " + accepted.Verdict)
		p.summary(accepted)
	}
	for _, entry := range accepted.Entries {
		p.entry(entry)
		p.reasons(entry)
	}
	if e := cmp.Or(pending.Unwatched, accepted.Unwatched); e != nil && len(e.Excerpts) > 0 {
		p.heading(unwatchedTitle)
		p.excerpts(e)
	}
	if len(d.Result.BelowThreshold) > 0 {
		p.heading("Below the threshold")
		for _, change := range d.Result.BelowThreshold {
			p.headline("  ", &review.Entry{Change: change}, change.Message)
		}
	}

	if len(d.Unexplained) > 0 {
		p.heading(unexplainedTitle)
		for _, f := range d.Unexplained {
			p.line("  ", safe(describeFinding(f)))
			p.line("    ", p.dim("give one: "), safe(d.explainCommand(f)))
		}
	}

	p.gap()
	if pending.IsCut || accepted.IsCut {
		p.line(p.dim(linesLeftOut))
	}
	if d.Result.RequiresReview {
		p.line(safe(d.context()))
	} else {
		p.line(p.bold(p.green(d.verdict()+".")), " ", safe(d.context()))
	}
	if command := d.acceptAll(pending); command != "" {
		p.line("Once they are reviewed, accept them all and commit the lock: ", command)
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
	return fmt.Sprintf("Compared %s in %s with %s.", t.census(), count(t.Scopes, "scope"), d.Against)
}

// acceptAll is the command that refreshes the lock, if that would accept more than one entry.
func (d Diff) acceptAll(r *review.Review) string {
	acceptable := slices.DeleteFunc(slices.Clone(r.Entries), func(e *review.Entry) bool { return e.Kind.IsRefusal() })
	if d.Refresh == nil || len(acceptable) < 2 {
		return ""
	}
	return escape.ShellLine(d.Refresh...) + alert.ReasonFlag
}

func describeFinding(f composition.Finding) string {
	return fmt.Sprintf(`%s: "%s" [%s]`, strings.TrimSuffix(f.Title, "."), cmp.Or(f.Tool, f.Scope), f.Rule)
}

// explainCommand gives an accepted finding its reason.
func (d Diff) explainCommand(f composition.Finding) string {
	name := f.Rule
	if f.Tool != "" {
		name += ":" + f.Tool
	}
	return alert.AcceptCommand(baseline.NewFinding, []string{name + "@" + f.Scope}, d.Refresh)
}

// WriteAccepted lists what a refresh of the lock took in.
func WriteAccepted(w io.Writer, changes []baseline.Change, head *composition.Assessment, style Style) {
	p := &page{w: w, Style: style}
	for _, entry := range review.New(changes, review.Options{Head: head}).Entries {
		p.entry(entry)
		p.reasons(entry)
	}
	p.gap()
}

func (p *page) summary(r *review.Review) {
	label := ""
	p.table("  ", each(r.Summary, func(point review.Point) []cell {
		row := []cell{{text: point.Label + ":", paint: p.bold}, {text: safe(point.Text)}}
		if point.Label == label {
			row[0].text = ""
		}
		label = point.Label
		return row
	}))
}

func (p *page) headline(indent string, e *review.Entry, sentence string) {
	where := ""
	if e.File != "" {
		where = p.bold(escape.Terminal(safe(position(e.Location))+":")) + " "
	}
	p.line(indent, where, p.severity(e.Severity), ": ", safe(sentence), " ", p.dim("["+safe(e.Rule())+"]"))
}

func (p *page) entry(e *review.Entry) {
	const indent = "  "
	p.gap()
	p.headline("", e, e.Sentences[0])
	for _, sentence := range e.Sentences[1:] {
		p.line(indent, safe(sentence))
	}
	if text := reachAndWay(e); text != "" {
		p.line(indent, p.dim(safe(text)))
	}
	if e.Kind == baseline.NewFinding && e.Finding != nil {
		p.members(indent, e.Finding)
	}
	p.excerpts(e)
}

func (p *page) excerpts(e *review.Entry) {
	for _, line := range excerptLines(e) {
		switch line[0] {
		case '-':
			line = p.Red(line)
		case '+':
			line = p.green(line)
		case '@':
			line = p.bold(line)
		}
		p.line("  ", line)
	}
}

func (p *page) reasons(e *review.Entry) {
	for _, reason := range e.Reasons {
		p.paragraph("  ", "reason: "+reason)
	}
	if e.LacksReason() {
		p.line("  ", p.Red(withoutReason))
	}
}

func reachAndWay(e *review.Entry) string {
	switch {
	case e.Way == "":
		return e.Reach
	case e.Reach == "":
		return "way: " + e.Way
	}
	return e.Reach + "; way: " + e.Way
}

// excerptLines are escaped.
func excerptLines(e *review.Entry) []string { return each(e.Diff(), safe) }

// firstOf ends a list that it cuts with a count of the rest.
func firstOf(list []string, n int) []string {
	if len(list) <= n {
		return list
	}
	return append(list[:n:n], fmt.Sprintf("and %d more", len(list)-n))
}
