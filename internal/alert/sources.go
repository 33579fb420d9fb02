package alert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/agentconfig"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
)

// The rules of a scan's blind spots.
var (
	UnresolvedRule = composition.Rule{
		ID: "unresolved-registration", Title: "Unresolved registration", Severity: composition.Low,
		Description: "Code that may hand tools to a model could not be understood, so the inventory may lack them.",
		Remedy:      "Make the tool's name a constant, or find out which tools this supplies.",
	}
	AgentConfigurationRule = composition.Rule{
		ID:       "agent-configuration",
		Title:    "Coding agent configuration",
		Severity: composition.Low,
		Description: "A committed file gives servers, permissions or hooks to the coding agent of everyone who opens " +
			"the repository.",
		Remedy: "Check that everyone who works here should grant this.",
	}
	GapRule = composition.Rule{
		ID: "coverage-gap", Title: "Coverage gap", Severity: composition.Low,
		Description: "A file that could hold a registration was not analysed, so the inventory may lack its tools.",
		Remedy:      "Remove the cause, or read the file yourself.",
	}
)

// FromAssessment returns an alert for each finding, unresolved entry and gap.
func FromAssessment(a *composition.Assessment, place Place) []Alert {
	var alerts []Alert
	for i := range a.Findings {
		alerts = append(alerts, fromFinding(&a.Findings[i], a.Rules))
	}
	registrations, agentSettings := SplitUnresolved(a.Inventory)
	for _, u := range registrations {
		alerts = append(alerts, blindSpot(UnresolvedRule, u.Location, u.Reason, u.Detail, u.Expression))
	}
	for _, u := range FoldRules(agentSettings) {
		if agentconfig.MayGrant(u.Reason) {
			alerts = append(alerts, blindSpot(AgentConfigurationRule, u.Location, u.Reason, u.Detail, u.Expression))
		}
	}
	for _, gap := range a.Inventory.Gaps {
		alerts = append(
			alerts,
			blindSpot(GapRule, inventory.Location{File: gap.File, Line: gap.Line}, gap.Reason, gap.Detail, ""),
		)
	}
	return place.settle(alerts)
}

func blindSpot(rule composition.Rule, at inventory.Location, reason, detail, expression string) Alert {
	message, expression := rule.Title+": "+Sentence(secrets.Mask(cmp.Or(detail, Words(reason)))), secrets.Mask(expression)
	if expression != "" {
		message += " (" + expression + ")"
	}
	return Alert{
		Rule: rule, Severity: rule.Severity, Location: at, Message: message, Remedy: rule.Remedy,
		Fingerprint: identity(at.File, reason, expression),
	}
}

func fromFinding(f *composition.Finding, rules []composition.Rule) Alert {
	rule := composition.Rule{ID: f.Rule, Title: f.Title, Severity: f.Severity, Description: f.Title}
	if i := slices.IndexFunc(rules, func(r composition.Rule) bool { return r.ID == f.Rule }); i >= 0 {
		rule = rules[i]
	}
	a := Alert{
		Rule: rule, Severity: f.Severity, Members: f.Members,
		Message:     secrets.Mask(join(fmt.Sprintf(`%s: "%s".`, f.Title, cmp.Or(f.Tool, f.Scope)), Sentence(f.Reason))),
		Remedy:      join(Sentence(rule.Remedy), Sentence(f.DoesNotProve)),
		Fingerprint: identity(f.Scope, f.Tool),
	}
	if len(f.Flows) > 0 {
		return atCall(a, f)
	}
	if len(f.Members) > 0 {
		a.Location = f.Members[0].Location
	}
	for _, member := range f.Members {
		if i := slices.IndexFunc(member.Evidence, func(e composition.Evidence) bool { return len(e.Path) > 0 }); i >= 0 {
			a.Flows = append(a.Flows, flow(member.Action, member.Location, member.Evidence[i].Path))
		}
	}
	return a
}

// atCall moves the alert of a finding about flows to the first dangerous call, with the path of each flow.
func atCall(a Alert, f *composition.Finding) Alert {
	first := f.Flows[0]
	a.Location = first.Location
	a.Message = secrets.Mask(fmt.Sprintf(`In "%s", %s (%s).`, f.Tool, first.Describe(), f.CWE))
	for _, one := range f.Flows {
		a.Flows = append(a.Flows, composition.FlowPath(one))
	}
	return a
}

// flow starts a call path at the action that takes it.
func flow(action string, at inventory.Location, path []composition.Step) []composition.Step {
	return append([]composition.Step{{Name: action, Location: at}}, path...)
}

// FromChanges returns an alert for each change. The rules describe the
// findings among them, and refresh is the command line that rewrites the lock,
// or nil if there is none.
func FromChanges(changes []baseline.Change, rules []composition.Rule, refresh []string, place Place) []Alert {
	alerts := make([]Alert, 0, len(changes))
	for _, change := range changes {
		info := change.Kind.Info()
		a := Alert{
			Rule:        RuleOf(info),
			Remedy:      info.Remedy,
			Fingerprint: identity(change.Scope, change.File, change.Accept, identity(change.Actions...)),
		}
		// A finding keeps its own rule, because GitHub ties severity to the rule.
		if change.Finding != nil {
			a = fromFinding(change.Finding, rules)
		}
		if len(change.Path) > 0 {
			a.Flows = [][]composition.Step{change.Path}
		}
		a.Severity, a.Location, a.Message = change.Severity, change.Location, describe(change)
		if command := AcceptCommand(change.Kind, []string{change.Accept}, refresh); command != "" {
			a.Remedy = join(a.Remedy, "To accept it, run: "+command)
		}
		alerts = append(alerts, a)
	}
	return place.settle(alerts)
}

// describe says all that follows from a change, and whom it affects.
func describe(change baseline.Change) string {
	text := strings.Join(append([]string{Sentence(change.Message)}, change.Details...), " ")
	if change.Kind == baseline.HelperChanged && len(change.Actions)+len(change.Controls) > 0 {
		text += " It is reached by " + strings.Join(slices.Concat(change.Actions, change.Controls), ", ") + "."
	}
	return secrets.Mask(text)
}

// RuleOf describes a kind of change as a rule.
func RuleOf(info baseline.KindInfo) composition.Rule {
	return composition.Rule{
		ID: string(info.Kind), Title: info.Title, Severity: info.Severity, Description: info.Description, Remedy: info.Remedy,
	}
}

// ReasonFlag ends a command that accepts something.
const ReasonFlag = ` --reason "WHY"`

// AcceptCommand returns the shell line that accepts the named changes and no other, or "" if none does.
// The kind is that of the first.
func AcceptCommand(kind baseline.Kind, names, refresh []string) string {
	switch {
	case refresh != nil && kind == baseline.AnalysisChanged:
		return escape.ShellLine(refresh...)
	case refresh == nil || cmp.Or(names...) == "":
		return ""
	}
	words := slices.Clone(refresh)
	for _, name := range names {
		words = append(words, "--accept", name)
	}
	return escape.ShellLine(words...) + ReasonFlag
}

func join(first, second string) string { return strings.TrimSpace(first + " " + second) }
