package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/internal/alert"
)

func (s Source) writeText(p *page) {
	for _, group := range groupByScope(s.Assessment) {
		if len(group.actions) > 0 || len(group.Reaches) > 0 {
			p.scope(group)
		}
	}
	if len(s.Findings) > 0 {
		p.heading("Findings")
		p.findings(s.Findings)
	}
	if len(s.Inventory.Unresolved) > 0 {
		p.heading("Unresolved: these may register tools that are not listed above")
		for _, u := range s.Inventory.Unresolved {
			p.blindSpot(u.Location, u.Reason, u.Detail)
			if u.Expression != "" {
				p.line("      ", p.Dim(safe(u.Expression)))
			}
		}
	}
	if len(s.Inventory.Gaps) > 0 {
		p.heading("Coverage gaps: these were not analysed")
		for _, gap := range s.Inventory.Gaps {
			p.blindSpot(discover.Location{File: gap.File, Line: gap.Line}, gap.Reason, gap.Detail)
		}
	}

	t := tallyOf(s.Assessment)
	p.heading(t.headline())
	if t.Actions+t.Unresolved+t.Gaps > 0 {
		p.line(t.concerns())
	}
	if len(s.Ignored) > 0 {
		p.line(count(len(s.Ignored), "finding"), " silenced by ignore entries.")
	}
	if t.Actions+len(s.Inventory.LeftOut) > 0 {
		p.line(p.Dim(safe(coverage(s.Inventory))))
	}
	if t.Actions > 0 {
		p.line(p.Dim(`"ambit explain NAME" shows the evidence for an action, or what a rule means.`))
	}
}

func (p *page) scope(group scopeGroup) {
	p.gap()
	p.line(p.Bold(safe(group.Key)), "  ", safe(group.about()), "  ", p.Dim(safe(position(group.Location))))
	if len(group.Reaches) > 0 {
		p.paragraph("  ", "hands work to: "+strings.Join(group.Reaches, ", "))
	}
	if len(group.actions) == 0 {
		return
	}
	rows := [][]cell{{{"DECISION", p.Dim}, {"ACTION", p.Dim}, {"DEFINED AT", p.Dim}, {"CAN", p.Dim}}}
	for _, a := range tightestFirst(group.actions) {
		rows = append(rows, []cell{
			p.decision(a.Classification.Decision), {text: safe(a.Name)}, {safe(position(a.Location)), p.Dim}, {text: safe(abilities(a))},
		})
	}
	p.table("  ", rows)
}

func tightestFirst(actions []composition.Action) []composition.Action {
	return slices.SortedStableFunc(slices.Values(actions), func(a, b composition.Action) int {
		return cmp.Or(decisions[b.Classification.Decision].rank-decisions[a.Classification.Decision].rank, strings.Compare(a.Name, b.Name))
	})
}

// findings groups the findings by rule, so that what a rule means is said once.
func (p *page) findings(findings []composition.Finding) {
	for i, group := range groupByRule(findings) {
		if i > 0 {
			p.gap()
		}
		first := group[0]
		p.line("  ", p.severity(first.Severity), "  ", p.Bold(safe(first.Title)), "  ", p.Dim("["+safe(first.Rule)+"]"))
		for _, f := range group {
			p.findingSubject("    ", f)
			p.members("      ", f)
		}
		p.paragraph("    ", first.Reason+" "+first.DoesNotProve)
	}
}

// groupByRule puts the most severe rules first.
func groupByRule(findings []composition.Finding) [][]*composition.Finding {
	var groups [][]*composition.Finding
	for i := range findings {
		f := &findings[i]
		j := slices.IndexFunc(groups, func(g []*composition.Finding) bool { return g[0].Rule == f.Rule && g[0].Severity == f.Severity })
		if j < 0 {
			j, groups = len(groups), append(groups, nil)
		}
		groups[j] = append(groups[j], f)
	}
	slices.SortStableFunc(groups, func(a, b []*composition.Finding) int { return b[0].Severity.Rank() - a[0].Severity.Rank() })
	return groups
}

func (p *page) findingSubject(indent string, f *composition.Finding) {
	subject := "in " + safe(f.Scope)
	if f.Tool != "" && len(f.Members) > 0 {
		subject = safe(f.Tool) + " " + subject + "  " + p.Dim(safe(position(f.Members[0].Location)))
	}
	if f.Confidence != "" && f.Confidence != discover.High {
		subject += p.Dim(fmt.Sprintf("  (%s confidence)", f.Confidence))
	}
	p.line(indent, subject)
}

// members names who plays each role, or for a finding within one tool, why it does.
func (p *page) members(indent string, f *composition.Finding) {
	p.table(indent, each(rolesOf(f), func(r role) []cell {
		players := r.names(safe)
		if f.Tool != "" {
			players = safe(grounds(r.members))
		}
		return []cell{{text: safe(r.name) + ":"}, {text: players}}
	}))
}

// grounds gives the strongest evidence of each member: a call if there is one, else a word.
func grounds(members []composition.Member) string {
	return strings.Join(each(members, func(m composition.Member) string {
		if len(m.Evidence) == 0 {
			return position(m.Location)
		}
		i := slices.IndexFunc(m.Evidence, func(e composition.Evidence) bool { return len(e.Path) > 0 })
		return describeEvidence(m.Evidence[max(i, 0)])
	}), ", ")
}

func describeEvidence(e composition.Evidence) string {
	if len(e.Path) > 0 {
		return e.Text + " at " + position(e.Path[len(e.Path)-1].Location)
	}
	return e.String()
}

func (p *page) blindSpot(at discover.Location, reason, detail string) {
	p.line("  ", safe(position(at)), "  ", p.Dim("["+safe(reason)+"]"))
	p.paragraph("    ", cmp.Or(detail, alert.Words(reason)))
}
