package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/authority"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
	"github.com/ambit/ambit/internal/vet"
)

// Explanation is all that is known under one name: the actions and the rule
// that have it, and the findings that concern them.
type Explanation struct {
	actions  []composition.Action
	rules    []composition.Rule
	findings []composition.Finding
	// controls have the name, or stand around one of the actions.
	controls []inventory.Control
	// terms have the name, and holders are the actions that one of them describes.
	terms   []term
	holders []composition.Action
}

// ExplainFormats are the formats of an Explanation. The first is the default.
var ExplainFormats = []Format{Text, JSON}

// Explain looks a name up in a scan. A rule's id may be in any letter case.
func Explain(name string, a *composition.Assessment) Explanation {
	var e Explanation
	// A table shows "file_system_write" as "file system write".
	word := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(name))
	e.terms = slices.DeleteFunc(everyTerm(), func(t term) bool { return t.Name != word })
	for _, action := range a.Actions {
		if len(e.terms) > 0 && isDescribedBy(action, word) {
			e.holders = append(e.holders, action)
		}
		if action.Name == name || action.DeclaredName == name {
			e.actions = append(e.actions, action)
		}
	}
	for _, c := range a.Inventory.Controls {
		if c.Name == name || string(c.Kind) == word || controlLabel(c) == name ||
			slices.ContainsFunc(e.actions, func(a composition.Action) bool { return a.Scope == c.Scope }) {
			e.controls = append(e.controls, c)
		}
	}
	for _, rule := range everyRule(a) {
		if strings.EqualFold(rule.ID, name) {
			e.rules = append(e.rules, rule)
		}
	}
	for _, f := range a.Findings {
		takesPart := func(m composition.Member) bool {
			return slices.ContainsFunc(
				e.actions,
				func(a composition.Action) bool { return a.Name == m.Action && a.Scope == m.Scope },
			)
		}
		if strings.EqualFold(f.Rule, name) || slices.ContainsFunc(f.Members, takesPart) {
			e.findings = append(e.findings, f)
		}
	}
	return e
}

// Found reports whether anything has the name.
func (e Explanation) Found() bool {
	return len(e.actions)+len(e.controls)+len(e.rules)+len(e.terms) > 0
}

// IsRule reports whether a rule has the name.
func (e Explanation) IsRule() bool { return len(e.rules) > 0 }

// ExplainableNames lists the names that Explain finds in a scan.
func ExplainableNames(a *composition.Assessment) []string {
	return slices.Concat(
		each(a.Actions, func(a composition.Action) string { return a.Name }),
		each(a.Inventory.Controls, func(c inventory.Control) string { return c.Name }),
		each(everyTerm(), func(t term) string { return t.Name }),
		each(everyRule(a), func(r composition.Rule) string { return r.ID }))
}

// everyRule lists all that has a rule id in some report.
func everyRule(a *composition.Assessment) []composition.Rule {
	return slices.Concat(a.Rules, each(baseline.Kinds(), alert.RuleOf), vet.Rules(), authority.Rules(),
		[]composition.Rule{alert.UnresolvedRule, alert.AgentConfigurationRule, alert.GapRule})
}

type explanationRecord struct {
	Actions  []actionRecord  `json:"actions"`
	Controls []controlRecord `json:"controls"`
	Rules    []ruleRecord    `json:"rules"`
	Findings []findingRecord `json:"composition_findings"`
	Terms    []term          `json:"terms,omitempty"`
}

type ruleRecord struct {
	ID           string               `json:"id"`
	Title        string               `json:"title"`
	Severity     composition.Severity `json:"severity"`
	Description  string               `json:"description"`
	Remedy       string               `json:"remedy"`
	DoesNotProve string               `json:"does_not_prove,omitzero"`
}

// Write renders the explanation, as Source.Write does.
func (e Explanation) Write(w io.Writer, format Format, style Style) error {
	if format == JSON {
		return escape.WriteJSON(w, explanationRecord{
			Actions:  each(e.actions, func(a composition.Action) actionRecord { return newActionRecord(a, parserVersion()) }),
			Controls: each(e.controls, newControlRecord),
			Findings: each(e.findings, newFindingRecord), Terms: e.terms,
			Rules: each(e.rules, func(r composition.Rule) ruleRecord {
				return ruleRecord{r.ID, r.Title, r.Severity, r.Description, r.Remedy, r.DoesNotProve}
			}),
		})
	}
	p := &page{w: w, Style: style}
	for _, t := range e.terms {
		p.heading(t.Name + ": " + t.Sort)
		p.paragraph("  ", t.Meaning)
	}
	if len(e.holders) > 0 {
		p.section("It holds for")
		p.table("    ", each(e.holders, func(a composition.Action) []cell {
			return []cell{{text: safe(label(a.Action))}, {text: safe(a.Scope)}, {safe(position(a.Location)), p.dim}}
		}))
	}
	for _, action := range e.actions {
		p.action(action)
	}
	if len(e.controls) > 0 {
		p.heading(controlsTitle)
		p.controls(e.controls)
	}
	for _, c := range e.controls {
		if len(e.actions) == 0 && c.Text != "" {
			p.section(safe(controlLabel(c)) + " at " + safe(position(c.Location)))
			for line := range strings.Lines(secrets.Mask(c.Text)) {
				p.paragraph("    ", line)
			}
		}
	}
	for _, rule := range e.rules {
		p.rule(rule)
	}
	if len(e.findings) > 0 {
		p.heading("Findings")
		p.findings(e.findings)
	}
	return nil
}

func (p *page) action(a composition.Action) {
	p.gap()
	p.line(p.bold(safe(label(a.Action))), " in ", safe(a.Scope))
	var facts [][]cell
	fact := func(name, value string) {
		if value != "" {
			facts = append(facts, []cell{{name, p.dim}, {text: safe(value)}})
		}
	}
	class := a.Classification
	facts = append(facts, []cell{{"decision", p.dim}, p.decision(class.Decision)})
	fact("because", class.Reason)
	if a.Before != "" && a.Before != class.Decision {
		fact("without findings", decisions[a.Before].word)
	}
	fact("category", class.Label)
	fact("assurance", class.AssuranceClass)
	fact("material fields", strings.Join(class.RequiredFields, ", "))
	fact("defined at", position(a.Location))
	fact("declared as", a.DeclaredName)
	fact("attached at", strings.Join(each(a.Attached, position), ", "))
	fact("found as", fmt.Sprintf("%s, with %s confidence", strings.TrimSpace(a.Language+" "+a.Framework), a.Confidence))
	if a.Route != nil {
		fact("route", a.Route.Method+" "+a.Route.Path)
	}
	fact("approval", a.Approval)
	fact("hints", a.Hints.Describe())
	if a.Handler == nil {
		fact("handler", "none was found in this code, so only its declaration was judged")
	}
	p.table("  ", facts)

	if a.Description != "" {
		p.section("Description")
		for line := range strings.Lines(a.Description) {
			p.paragraph("    ", line)
		}
	}
	if len(a.Parameters) > 0 {
		p.section("Parameters")
		p.table("    ", each(a.Parameters, p.parameter))
	}
	p.flows(a.Flows)
	shown := map[composition.Step]bool{}
	p.capabilities("Can", a.Can, shown)
	p.capabilities("Dangerous APIs", a.APIs, shown)
	p.capabilities("Outbound hosts", a.Hosts, shown)
	p.capabilities("Libraries that Ambit does not know", a.Unknown, shown)
	if len(a.Denied) > 0 {
		p.section("Cannot, by a correction in the settings")
		p.table("    ", each(a.Denied, func(d composition.Denial) []cell {
			return []cell{{text: safe(d.Name)}, {safe(d.Reason), p.dim}}
		}))
	}
}

func (p *page) flows(flows []inventory.Flow) {
	if len(flows) > 0 {
		p.section("Flows")
	}
	for _, f := range flows {
		p.paragraph("    ", f.Describe())
		p.callPath("      ", composition.FlowPath(f))
		p.table("      ", each(f.Checks, func(c inventory.Check) []cell {
			return []cell{{text: "check: " + safe(c.Text)}, {safe(position(c.Location)), p.dim}}
		}))
	}
}

func (p *page) section(title string) {
	p.gap()
	p.line("  ", p.bold(title))
}

func (p *page) parameter(parameter inventory.Parameter) []cell {
	need := "optional"
	if parameter.Required {
		need = "required"
	}
	return []cell{
		{text: safe(parameter.Name)}, {safe(parameter.Type), p.dim}, {need, p.dim},
		{text: safe(strings.Join(strings.Fields(parameter.Description), " "))},
	}
}

// capabilities spells a call path out once: shown holds the calls that already have theirs.
func (p *page) capabilities(title string, list []composition.Capability, shown map[composition.Step]bool) {
	if len(list) == 0 {
		return
	}
	p.section(title)
	for _, capability := range list {
		if capability.Indirect {
			p.line(
				"    ",
				safe(capability.Name),
				p.dim("  (indirect: in housekeeping or shared code, or on arguments that are not known)"),
			)
		} else {
			p.line("    ", safe(capability.Name))
		}
		for _, evidence := range capability.Evidence {
			if last := len(evidence.Path) - 1; last > 0 && !shown[evidence.Path[last]] {
				shown[evidence.Path[last]] = true
				p.line("      ", safe(evidence.String()))
				p.callPath("        ", evidence.Path)
			} else {
				p.line("      ", safe(describeEvidence(evidence)))
			}
		}
	}
}

func (p *page) rule(rule composition.Rule) {
	p.gap()
	p.line(p.severity(rule.Severity), "  ", p.bold(safe(rule.Title)), "  ", p.dim("["+safe(rule.ID)+"]"))
	p.paragraph("  ", alert.Sentence(rule.Description)+" "+rule.DoesNotProve)
	if roles := rule.AllRoles(); len(roles) > 0 {
		p.section("Matches one " + rule.Within + " with all of")
		for _, role := range roles {
			text := strings.Join(role.Any, " or ")
			if len(role.Unless) > 0 {
				text += ", unless " + strings.Join(role.Unless, " or ")
			}
			if text != role.Name {
				text = role.Name + ": " + text
			}
			p.paragraph("    ", text)
		}
	}
	if rule.Remedy != "" {
		p.section("What to do")
		p.paragraph("    ", rule.Remedy)
	}
	for _, reference := range rule.References {
		p.line("    See ", safe(reference))
	}
}
