package report

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/review"
)

func (d Diff) writeMarkdown(m *markdown) {
	result := d.Result
	pending, accepted := d.reviews()
	title := d.markdownTitle() + ": " + strings.ToLower(d.verdict())
	if d.FirstLock != nil {
		title += ", first lock"
	}
	if len(d.accepted()) > 0 {
		title += ", " + count(len(d.accepted()), "change") + " newly accepted"
	}
	m.paragraph(title)
	m.review(pending, d.Refresh)
	if command := d.acceptAll(pending); command != "" {
		m.paragraph("Once they are reviewed, accept them all and commit the lock for a code owner to approve:")
		m.paragraph(codeBlock("sh", []string{command}))
	}
	if d.FirstLock != nil {
		m.paragraph(prose(d.FirstLock.sentence()))
	}
	if len(d.accepted()) > 0 {
		m.paragraph("### Newly accepted in the lock")
		m.paragraph("Approving this pull request approves these.")
		m.review(accepted, nil)
	}
	if below := result.BelowThreshold; len(below) > 0 {
		m.details(count(len(below), "change")+" below the threshold", false, func() {
			m.table([]string{"Severity", "Change", "Where"}, len(below), func(i int) []string {
				return []string{severityCell(below[i].Severity), prose(below[i].Message), codeAt(below[i].Location)}
			})
		})
	}
	if len(d.Unexplained) > 0 {
		m.paragraph("### " + unexplainedTitle + "\n")
		m.list(len(d.Unexplained), func(i int) string { return "- " + prose(describeFinding(d.Unexplained[i])) + "\n" })
	}
	if pending.IsCut || accepted.IsCut {
		m.paragraph(prose(linesLeftOut))
	}
	m.paragraph(prose(d.context()))
}

// review writes the summary, and a paragraph for each entry with its facts and its lines below it.
func (m *markdown) review(r *review.Review, refresh []string) {
	if len(r.Entries) == 0 {
		return
	}
	m.paragraph("**" + r.Verdict + "**\n")
	for _, point := range r.Summary {
		m.write("- **" + point.Label + ":** " + prose(point.Text) + "\n")
	}
	m.list(len(r.Entries), func(i int) string { return "\n" + markdownEntry(r.Entries[i], refresh) + "\n" })
	if r.Unwatched != nil && len(r.Unwatched.Excerpts) > 0 {
		m.paragraph(unwatchedTitle + ":\n\n" + excerptBlock(r.Unwatched))
	}
}

// mostBytes is the most of an entry's lines that a page takes.
const mostBytes = 10_000

func excerptBlock(e *review.Entry) string {
	lines, size := excerptLines(e), 0
	if len(lines) == 0 {
		return ""
	}
	if fit := slices.IndexFunc(lines, func(line string) bool { size += len(line); return size > mostBytes }); fit > 0 {
		lines = firstOf(lines, fit)
		lines[fit] += " lines, which the job's log shows"
	}
	return codeBlock("diff", lines)
}

func markdownEntry(e *review.Entry, refresh []string) string {
	const mostFacts = 12
	blocks := []string{severityCell(e.Severity) + " " + strings.TrimSpace(codeAt(e.Location)+" "+prose(e.Sentences[0]))}
	facts := each(firstOf(e.Sentences[1:], mostFacts), prose)
	if e.Kind == baseline.NewFinding && e.Finding != nil {
		facts = append(facts, membersCell(e.Finding))
	}
	if text := reachAndWay(e); text != "" {
		facts = append(facts, prose(text))
	}
	for _, reason := range e.Reasons[:min(len(e.Reasons), mostFacts)] {
		facts = append(facts, "Reason: "+prose(reason))
	}
	if e.LacksReason() {
		facts = append(facts, "**"+withoutReason+"**")
	}
	if e.Kind.IsRefusal() {
		facts = append(facts, e.Kind.Info().Remedy)
	}
	if len(facts) > 0 {
		blocks = append(blocks, "- "+strings.Join(facts, "\n- "))
	}
	if block := excerptBlock(e); block != "" {
		blocks = append(blocks, block)
	}
	if command := alert.AcceptCommand(e.Kind, e.Accept, refresh); command != "" && len(command) < mostBytes/5 {
		blocks = append(blocks, codeBlock("sh", []string{command}))
	}
	return strings.Join(blocks, "\n\n")
}
