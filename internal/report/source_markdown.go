package report

import (
	"cmp"
	"slices"
)

// unfoldedRows is the longest table that is shown without a click.
const unfoldedRows = 20

func (s Source) writeMarkdown(m *markdown) {
	t := tallyOf(s.Assessment)
	m.paragraph(s.markdownTitle())
	m.paragraph("**" + prose(t.headline(s.Only)) + "** " + t.concerns())

	if len(s.Forbidden) > 0 {
		m.table([]string{forbiddenTitle, "Where"}, len(s.Forbidden), func(i int) []string {
			return []string{prose(s.Forbidden[i].Message), codeAt(s.Forbidden[i].Location)}
		})
	}
	if findings := slices.Concat(groupByRule(s.Findings)...); len(findings) > 0 {
		m.table([]string{"Severity", "Finding", "In", "Members"}, len(findings), func(i int) []string {
			f := &findings[i]
			subject := code(f.Scope)
			if f.Tool != "" {
				subject = code(f.Tool) + " in " + subject
			}
			return []string{severityCell(f.Severity), prose(f.Title) + " (" + code(f.Rule) + ")", subject, membersCell(f)}
		})
	}
	for _, list := range blindSpotLists(s.Inventory) {
		m.details(list.title, len(list.spots) <= unfoldedRows, func() {
			m.table([]string{"Where", "What", "Code"}, len(list.spots), func(i int) []string {
				spot := list.spots[i]
				return []string{codeAt(spot.Location), prose(cmp.Or(spot.detail, spot.reason)), code(spot.expression)}
			})
		})
	}
	if actions := tightestFirst(s.Actions); len(actions) > 0 {
		m.details(Census(actions), len(actions) <= unfoldedRows, func() {
			m.table([]string{"Decision", "Action", "Scope", "Defined at", "Can"}, len(actions), func(i int) []string {
				a := actions[i]
				return []string{
					decisions[a.Classification.Decision].word,
					code(label(a.Action)),
					code(a.Scope),
					codeAt(a.Location),
					prose(abilities(a)),
				}
			})
		})
	}
	if controls := s.Inventory.Controls; len(controls) > 0 {
		m.details(count(len(controls), "control"), false, func() { m.controls(controls) })
	}
	m.paragraph(prose(coverage(s.Inventory)))
}
