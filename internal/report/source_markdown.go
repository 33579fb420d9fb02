package report

import (
	"slices"

	"github.com/ambit/ambit/discover"
)

func (s Source) writeMarkdown(m *markdown) {
	t := tallyOf(s.Assessment)
	m.paragraph("## Ambit")
	m.paragraph("**" + t.headline() + "** " + t.concerns())

	if findings := slices.Concat(groupByRule(s.Findings)...); len(findings) > 0 {
		m.table([]string{"Severity", "Finding", "In", "Members"}, len(findings), func(i int) []string {
			f := findings[i]
			subject := code(f.Scope)
			if f.Tool != "" {
				subject = code(f.Tool) + " in " + subject
			}
			return []string{severityCell(f.Severity), prose(f.Title) + " (" + code(f.Rule) + ")", subject, membersCell(f)}
		})
	}
	if unresolved, gaps := s.Inventory.Unresolved, s.Inventory.Gaps; len(unresolved)+len(gaps) > 0 {
		m.details("Not resolved or not analysed", true, func() {
			m.table([]string{"Where", "Reason", "Detail"}, len(unresolved)+len(gaps), func(i int) []string {
				if i < len(unresolved) {
					return []string{codeAt(unresolved[i].Location), code(unresolved[i].Reason), prose(unresolved[i].Detail)}
				}
				gap := gaps[i-len(unresolved)]
				return []string{codeAt(discover.Location{File: gap.File, Line: gap.Line}), code(gap.Reason), prose(gap.Detail)}
			})
		})
	}
	if actions := tightestFirst(s.Actions); len(actions) > 0 {
		m.details(count(len(actions), "action"), len(actions) <= 20, func() {
			m.table([]string{"Decision", "Action", "Scope", "Defined at", "Can"}, len(actions), func(i int) []string {
				a := actions[i]
				return []string{decisions[a.Classification.Decision].word, code(a.Name), code(a.Scope), codeAt(a.Location), prose(abilities(a))}
			})
		})
	}
	m.paragraph(prose(coverage(s.Inventory)))
}
