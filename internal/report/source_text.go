package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/review"
	"github.com/ambit/ambit/internal/secrets"
)

const forbiddenTitle = "Forbidden by policy"

func (s Source) writeText(p *page) {
	for _, group := range groupByScope(s.Assessment) {
		if len(group.actions) > 0 || len(group.Reaches) > 0 {
			p.scope(group)
		}
	}
	if len(s.Inventory.Controls) > 0 {
		p.heading(controlsTitle)
		p.controls(s.Inventory.Controls)
	}
	if len(s.Findings) > 0 {
		p.heading("Findings")
		p.findings(s.Findings)
	}
	if len(s.Forbidden) > 0 {
		p.heading(forbiddenTitle)
		for _, change := range s.Forbidden {
			p.headline("  ", &review.Entry{Change: change}, change.Message)
		}
	}
	p.unknownLibraries(s.Actions)
	for _, list := range blindSpotLists(s.Inventory) {
		p.heading(list.title)
		p.blindSpots(list)
	}

	t := tallyOf(s.Assessment)
	p.heading(safe(t.headline(s.Only)))
	if len(s.Actions)+t.Unresolved+t.AgentSettings+t.Gaps > 0 {
		p.line(t.concerns())
	}
	if len(s.Forbidden) > 0 {
		p.line(p.Red(count(len(s.Forbidden), "violation")), ` of the policy, on which "ambit diff" fails.`)
	}
	if len(s.Ignored) > 0 {
		p.line(count(len(s.Ignored), "finding"), " silenced by ignore entries.")
	}
	if t.Actions+len(s.Inventory.LeftOut) > 0 {
		p.line(p.dim(safe(coverage(s.Inventory))))
	}
	if t.Actions > 0 {
		p.line(p.dim(`"ambit explain NAME" shows the evidence for an action, or what a rule or a term means.`))
	} else if slices.ContainsFunc(s.Inventory.LeftOut, func(l inventory.LeftOut) bool { return l.Reason == "test" }) {
		p.line(p.dim("--tests looks in test files too."))
	}
}

func (p *page) scope(group scopeGroup) {
	p.gap()
	p.line(p.bold(safe(group.Key)), "  ", safe(group.about()), "  ", p.dim(safe(position(group.Location))))
	if len(group.Reaches) > 0 {
		p.paragraph("  ", "hands work to: "+strings.Join(group.Reaches, ", "))
	}
	if len(group.actions) == 0 {
		return
	}
	rows := [][]cell{{{"DECISION", p.dim}, {"ACTION", p.dim}, {"DEFINED AT", p.dim}, {"CAN", p.dim}}}
	for _, a := range tightestFirst(group.actions) {
		rows = append(rows, []cell{
			p.decision(
				a.Classification.Decision,
			),
			{text: safe(label(a.Action))},
			{safe(position(a.Location)), p.dim},
			{text: safe(abilities(a))},
		})
	}
	p.table("  ", rows)
}

// unknownLibraries names each library once, with one of its calls.
func (p *page) unknownLibraries(actions []composition.Action) {
	var calls []composition.Capability
	for _, a := range actions {
		calls = append(calls, a.Unknown...)
	}
	if calls == nil {
		return
	}
	slices.SortStableFunc(calls, func(a, b composition.Capability) int { return strings.Compare(a.Name, b.Name) })
	p.heading("Unknown libraries: the actions that call these do not pass")
	libraries := groupBy(calls, func(c composition.Capability) string { return c.Name })
	p.table("  ", each(libraries, func(uses []composition.Capability) []cell {
		example := safe(describeEvidence(uses[0].Evidence[0]))
		return []cell{{text: safe(uses[0].Name)}, {text: count(len(uses), "action")}, {example, p.dim}}
	}))
	p.line("  ", p.dim(`"libraries" in ambit.yaml says what they do.`))
}

func tightestFirst(actions []composition.Action) []composition.Action {
	return slices.SortedStableFunc(slices.Values(actions), func(a, b composition.Action) int {
		return cmp.Or(
			decisions[b.Classification.Decision].rank-decisions[a.Classification.Decision].rank,
			strings.Compare(a.Name, b.Name),
		)
	})
}

// findings groups the findings by rule, so that what a rule means is said once.
func (p *page) findings(findings []composition.Finding) {
	for i, group := range groupByRule(findings) {
		if i > 0 {
			p.gap()
		}
		first := group[0]
		p.line("  ", p.severity(first.Severity), "  ", p.bold(safe(first.Title)), "  ", p.dim("["+safe(first.Rule)+"]"))
		for _, inScope := range groupBy(group, func(f composition.Finding) string { return f.Scope }) {
			if first.Tool != "" {
				p.line("    in ", safe(inScope[0].Scope))
				p.table("      ", each(inScope, p.toolFinding))
				continue
			}
			for _, f := range inScope {
				p.line("    in ", safe(f.Scope), " ", p.dim(doubt(f)))
				p.members("      ", &f)
			}
		}
		p.paragraph("    ", alert.Sentence(first.Reason)+" "+first.DoesNotProve)
	}
}

// groupByRule puts the most severe rules first.
func groupByRule(findings []composition.Finding) [][]composition.Finding {
	groups := groupBy(findings, func(f composition.Finding) string { return f.Rule + " " + string(f.Severity) })
	slices.SortStableFunc(
		groups,
		func(a, b []composition.Finding) int { return b[0].Severity.Rank() - a[0].Severity.Rank() },
	)
	return groups
}

// toolFinding is one row for a finding within a tool: the tool and its evidence.
func (p *page) toolFinding(f composition.Finding) []cell {
	return []cell{{text: safe(f.Tool)}, {text: safe(strings.TrimSpace(grounds(f.Members) + " " + doubt(f)))}}
}

func doubt(f composition.Finding) string {
	if f.Confidence == "" || f.Confidence == inventory.High {
		return ""
	}
	return "(" + string(f.Confidence) + " confidence)"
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
	return strings.Join(slices.Compact(each(members, func(m composition.Member) string {
		if len(m.Evidence) == 0 {
			return position(m.Location)
		}
		i := slices.IndexFunc(m.Evidence, func(e composition.Evidence) bool { return len(e.Path) > 0 })
		return describeEvidence(m.Evidence[max(i, 0)])
	})), "; ")
}

func describeEvidence(e composition.Evidence) string {
	if len(e.Path) > 0 {
		return e.Text + " at " + position(e.Path[len(e.Path)-1].Location)
	}
	return e.String()
}

// blindSpots says each detail once, above the places that it holds for.
func (p *page) blindSpots(list blindSpotList) {
	for _, c := range list.causes() {
		p.paragraph("  ", c.text)
		p.table("    ", each(c.spots[:c.shown], func(s blindSpot) []cell {
			return []cell{
				{text: safe(position(s.Location))},
				{escape.Terminal(escape.Cut(secrets.Mask(s.expression), proseWidth)), p.dim},
			}
		}))
		if rest := len(c.spots) - c.shown; rest > 0 {
			p.line("    ", p.dim("and "+count(rest, "other place")+", which --json lists"))
		}
	}
}
