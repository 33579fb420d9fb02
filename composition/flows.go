package composition

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/yamlfile"
)

// flowRule ranks the flows of one kind. data/flows.yaml says what its keys mean.
type flowRule struct {
	Rule    `yaml:",inline"`
	Flow    inventory.FlowKind `yaml:"flow"`
	Number  int                `yaml:"cwe"`
	Whole   Severity           `yaml:"whole"`
	Checked Severity           `yaml:"checked"`
	Job     wordSet            `yaml:"job"`
	Part    wordSet            `yaml:"part"`
}

var flowRules = sync.OnceValue(func() map[string]*flowRule {
	rules := map[string]*flowRule{}
	for _, r := range *yamlfile.Builtin[[]*flowRule](data, "data/flows.yaml") {
		r.Within = WithinTool
		r.References = []string{fmt.Sprintf("https://cwe.mitre.org/data/definitions/%d.html", r.Number)}
		rules[r.ID] = r
	}
	return rules
})

// CWE returns the number of the weakness that a rule for flows finds, and 0 for any other rule.
func (r *Rule) CWE() int {
	id, _, _ := strings.Cut(r.ID, "/")
	if rule := flowRules()[id]; rule != nil {
		return rule.Number
	}
	return 0
}

// isJob reports whether a flow's parameter says by its name that it is a command, code or a statement.
func (r *flowRule) isJob(f inventory.Flow) bool {
	words := splitIdentifier(f.Parameter)
	return len(words) > 0 && (r.Job[words[len(words)-1]] || len(words) == 2 && r.Job[words[0]] && f.Whole)
}

// isPart reports whether a flow's parameter says by its name that it is a part of a statement, a path or an address.
func (r *flowRule) isPart(f inventory.Flow) bool {
	return slices.ContainsFunc(splitIdentifier(f.Parameter), func(word string) bool { return r.Part[word] })
}

// rank returns the severity of a flow, or "" if it is no news. Open is true where
// the tool takes any command, statement, path or address anyway.
func (r *flowRule) rank(f inventory.Flow, open bool) Severity {
	switch job := r.isJob(f); {
	case job && f.Whole:
		return ""
	case len(f.Checks) > 0:
		return r.Checked
	case job || r.isPart(f) || open || f.MidName:
		return Medium
	case f.Whole:
		return r.Whole
	}
	return r.Severity
}

// gravest returns the flows of a tool that rank highest under a rule.
func (r *flowRule) gravest(t *tool) (severity Severity, flows []inventory.Flow) {
	open := slices.ContainsFunc(t.Flows, func(f inventory.Flow) bool {
		return f.Kind == r.Flow && (r.isJob(f) || f.Whole && r.Whole == Medium && len(f.Checks) == 0)
	})
	for _, f := range t.Flows {
		switch rank := r.rank(f, open); {
		case f.Kind != r.Flow || rank == "":
		case rank == severity:
			flows = append(flows, f)
		case severity == "" || rank.Rank() > severity.Rank():
			severity, flows = rank, []inventory.Flow{f}
		}
	}
	return severity, flows
}

// matchFlows makes one finding for each tool with flows of the rule's kind.
func (m *matcher) matchFlows(rule *flowRule, scopes []*scope) {
	for _, s := range scopes {
		for _, t := range s.tools {
			severity, flows := rule.gravest(t)
			if flows == nil {
				continue
			}
			role := &Role{Name: "takes the argument"}
			parts := []part{{role, t, &Capability{Evidence: []Evidence{flowEvidence(flows[0])}}}}
			finding := newFinding(&rule.Rule, s, t.Name, parts)
			finding.Severity, finding.CWE, finding.Flows = severity, fmt.Sprint("CWE-", rule.Number), flows
			finding.Confidence = cmp.Or(t.Confidence, inventory.High)
			m.reportInTool(&rule.Rule, finding, parts)
		}
	}
}

func flowEvidence(f inventory.Flow) Evidence {
	return Evidence{Source: fromCode, Text: f.Describe(), Path: FlowPath(f)}
}

// FlowPath returns the path of a flow as steps.
func FlowPath(f inventory.Flow) []Step {
	path := make([]Step, len(f.Path))
	for i, step := range f.Path {
		path[i] = Step{Name: step.Note, Location: step.Location}
	}
	return path
}
