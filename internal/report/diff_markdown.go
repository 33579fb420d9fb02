package report

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
)

// maxAcceptCommands is the most commands that are worth listing one by one.
const maxAcceptCommands = 5

func (d Diff) writeMarkdown(m *markdown) {
	result := d.Result
	title := d.markdownTitle() + ": " + strings.ToLower(d.verdict())
	if len(result.Accepted) > 0 {
		title += ", " + count(len(result.Accepted), "change") + " newly accepted"
	}
	m.paragraph(title)
	if len(result.Changes) > 0 {
		m.changes(result.Changes)
		m.changeDetails(result.Changes)
		d.writeRemedy(m)
	}
	if len(result.Accepted) > 0 {
		m.paragraph("### Newly accepted in the lock")
		m.paragraph("Approving this pull request approves these.")
		m.changes(result.Accepted)
		m.changeDetails(result.Accepted)
	}
	if len(result.BelowThreshold) > 0 {
		m.details(count(len(result.BelowThreshold), "change")+" below the threshold", false, func() { m.changes(result.BelowThreshold) })
	}
	m.paragraph(prose(d.context()))
}

func (m *markdown) changes(changes []baseline.Change) {
	m.table([]string{"Severity", "Change", "Where"}, len(changes), func(i int) []string {
		c := changes[i]
		what := prose(c.Message)
		if c.Finding != nil {
			what += "<br>" + membersCell(c.Finding)
		}
		if c.Reason != "" {
			what += "<br>Reason: " + prose(c.Reason)
		}
		return []string{severityCell(c.Severity), what, codeAt(c.Location)}
	})
}

func (d Diff) writeRemedy(m *markdown) {
	var commands []string
	for _, change := range d.Result.Changes {
		if change.Kind == baseline.SelfApproval {
			m.paragraph(change.Kind.Info().Remedy)
		}
		command := alert.AcceptCommand(change, d.Refresh)
		if command != "" && len(commands) <= maxAcceptCommands && !slices.Contains(commands, command) {
			commands = append(commands, command)
		}
	}
	if len(commands) == 0 {
		return
	}
	refresh := escape.ShellLine(d.Refresh...)
	if len(commands) > maxAcceptCommands || slices.Contains(commands, refresh) || len(strings.Join(commands, "")) > 4*maxCellBytes {
		commands = []string{refresh}
	}
	m.paragraph("If this is intended, accept it and commit the lock for a code owner to review:")
	m.paragraph(codeBlock("sh", commands))
}

// changeDetails shows the old and new values and the call paths.
func (m *markdown) changeDetails(changes []baseline.Change) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c baseline.Change) bool {
		return (c.Before == c.After || c.Finding != nil) && len(c.Path) == 0
	})
	if len(changes) == 0 {
		return
	}
	m.details("Before and after", len(changes) <= 5, func() {
		m.list(len(changes), func(i int) string {
			c := changes[i]
			lines := beforeAndAfter(c)
			for _, step := range c.Path {
				lines = append(lines, "  calls "+safe(step.Name)+" at "+safe(position(step.Location)))
			}
			return "\n" + prose(c.Message) + "\n\n" + codeBlock("diff", lines) + "\n"
		})
	})
}
