package authoritymap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/agentconfig"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/report"
	"github.com/ambit/ambit/internal/review"
)

// model is the page's data. Records refer to actions and scopes by index, since
// names repeat and are masked.
type model struct {
	Title      string            `json:"title"`
	Version    string            `json:"version"`
	Files      int               `json:"files"`
	Scopes     []inventory.Scope `json:"scopes"`
	Actions    []action          `json:"actions"`
	Meanings   map[string]string `json:"meanings"`
	Rules      []*rule           `json:"rules"`
	Ignored    int               `json:"ignored"`
	BlindSpots []blindSpot       `json:"blindSpots"`
	// AgentSettings are committed permissions and hooks, which hide no tool.
	AgentSettings []blindSpot         `json:"agentSettings"`
	LeftOut       []inventory.LeftOut `json:"leftOut"`
	Baseline      string              `json:"baseline"`
	Census        string              `json:"census"`
	// Changes are the entries of the review that "ambit diff" prints, and ChangeCount what they hold.
	Changes     []change       `json:"changes"`
	ChangeCount int            `json:"changeCount"`
	Verdict     string         `json:"verdict"`
	Summary     []review.Point `json:"summary"`
	Forbidden   []change       `json:"forbidden"`
	AcceptAll   command        `json:"acceptAll"`
}

type action struct {
	Name               string `json:"name"`
	Scope              int    `json:"scope"`
	inventory.Location `json:",inline"`
	Description        prose                      `json:"description"`
	Parameters         []parameter                `json:"parameters"`
	Hints              inventory.Hints            `json:"hints"`
	Approval           string                     `json:"approval,omitzero"`
	Route              *inventory.Route           `json:"route,omitzero"`
	Found              inventory.Confidence       `json:"found"`
	HasCode            bool                       `json:"hasCode"`
	Classification     composition.Classification `json:"classification"`
	Can                []composition.Capability   `json:"can"`
	Hosts              []string                   `json:"hosts,omitzero"`
	Protect            []command                  `json:"protect,omitzero"`
	Flows              []flow                     `json:"flows,omitzero"`
}

type flow struct {
	Text string             `json:"text"`
	Path []composition.Step `json:"path"`
}

type parameter struct {
	Name        string `json:"name"`
	Type        string `json:"type,omitzero"`
	Description prose  `json:"description,omitzero"`
	Required    bool   `json:"required,omitzero"`
	Constrained bool   `json:"constrained,omitzero"`
}

// rule is a rule with its findings.
type rule struct {
	ID           string               `json:"id"`
	Title        string               `json:"title"`
	Severity     composition.Severity `json:"severity"`
	Description  prose                `json:"description"`
	Remedy       prose                `json:"remedy"`
	DoesNotProve prose                `json:"doesNotProve"`
	Findings     []finding            `json:"findings"`
}

type finding struct {
	Scope      int                  `json:"scope"`
	Tool       string               `json:"tool,omitzero"`
	Confidence inventory.Confidence `json:"confidence"`
	Severity   composition.Severity `json:"severity"`
	New        bool                 `json:"new,omitzero"`
	Members    []member             `json:"members"`
}

type member struct {
	Role   string `json:"role"`
	Action int    `json:"action"`
	// Capability is the one that puts the action in its role, or "" if a trait does.
	Capability string                 `json:"capability,omitzero"`
	Evidence   []composition.Evidence `json:"evidence"`
}

type blindSpot struct {
	inventory.Location `json:",inline"`
	Reason             string `json:"reason"`
	Detail             string `json:"detail"`
	Expression         string `json:"expression,omitzero"`
}

type change struct {
	Title              string               `json:"title"`
	Severity           composition.Severity `json:"severity"`
	Message            prose                `json:"message"`
	inventory.Location `json:",inline"`
	Before             prose `json:"before"`
	After              prose `json:"after"`
	// Lines take the place of Before and After, and read as a unified diff.
	Lines []string `json:"lines"`
	// Actions are those that it names. Unless it has a Rule, it marks them: as new if Added, else as changed.
	Actions []int   `json:"actions"`
	Added   []int   `json:"added"`
	Accept  command `json:"accept"`
	// Rule is the id of the rule, for a finding that is new or has grown.
	Rule string `json:"rule,omitzero"`
}

// builder fills a model, and finds the index of what it holds.
type builder struct {
	Map
	out    model
	scopes map[string]int
	byName map[string][]int
}

func (m Map) model() model {
	b := &builder{Map: m, scopes: map[string]int{}, byName: map[string][]int{}, out: model{
		Title: m.Title, Version: m.Version, Files: len(m.Inventory.Files), Ignored: len(m.Ignored),
		LeftOut: m.Inventory.LeftOut, Baseline: m.Baseline, Meanings: map[string]string{},
		AcceptAll: command(escape.ShellLine(m.Refresh...) + alert.ReasonFlag),
	}}
	for _, term := range composition.Capabilities() {
		b.out.Meanings[term.Name] = term.Meaning
	}
	for _, s := range m.Inventory.Scopes {
		b.scope(s)
	}
	for _, a := range m.Actions {
		b.addAction(a)
	}
	b.addFindings()
	r := review.New(m.Changes, review.Options{Head: m.Assessment})
	b.out.Census, b.out.ChangeCount = report.Census(m.Actions), len(m.Changes)
	b.out.Changes, b.out.Verdict, b.out.Summary = b.entries(r), r.Verdict, r.Summary
	b.out.Forbidden = b.entries(review.New(m.Forbidden, review.Options{Head: m.Assessment}))
	for _, u := range m.Inventory.Unresolved {
		list := &b.out.BlindSpots
		if agentconfig.IsReason(u.Reason) && u.Reason != agentconfig.ReasonServer {
			list = &b.out.AgentSettings
		}
		*list = append(*list, blindSpot{u.Location, u.Reason, u.Detail, u.Expression})
	}
	for _, g := range m.Inventory.Gaps {
		at := inventory.Location{File: g.File, Line: g.Line}
		b.out.BlindSpots = append(b.out.BlindSpots, blindSpot{at, g.Reason, g.Detail, ""})
	}
	return b.out
}

func (b *builder) scope(s inventory.Scope) int {
	if _, known := b.scopes[s.Key]; !known {
		b.scopes[s.Key] = len(b.out.Scopes)
		b.out.Scopes = append(b.out.Scopes, s)
	}
	return b.scopes[s.Key]
}

func (b *builder) addAction(a composition.Action) {
	out := action{
		Name: a.Name, Scope: b.scope(inventory.Scope{Key: a.Scope}), Location: a.Location,
		Description: prose(a.Description),
		Hints:       a.Hints, Approval: a.Approval, Route: a.Route, Found: a.Confidence, HasCode: a.Handler != nil,
		Classification: a.Classification, Can: a.Can,
	}
	out.Protect = protectCommands(a, b.out.Scopes[out.Scope])
	for _, p := range a.Parameters {
		out.Parameters = append(out.Parameters, parameter{p.Name, p.Type, prose(p.Description), p.Required, p.Constrained})
	}
	for _, f := range a.Flows {
		out.Flows = append(out.Flows, flow{f.Describe(), composition.FlowPath(f)})
	}
	for _, host := range a.Hosts {
		out.Hosts = append(out.Hosts, host.Name)
	}
	b.byName[a.Name] = append(b.byName[a.Name], len(b.out.Actions))
	b.out.Actions = append(b.out.Actions, out)
}

type findingKey struct{ rule, scope, tool string }

func (b *builder) addFindings() {
	isNew := map[findingKey]bool{}
	for _, c := range b.Changes {
		for _, f := range c.Findings {
			isNew[findingKey{f.Rule, f.Scope, f.Tool}] = true
		}
	}
	type actionKey struct {
		scope, name string
		inventory.Location
	}
	actions := map[actionKey]int{}
	for i, a := range b.Actions {
		actions[actionKey{a.Scope, a.Name, a.Location}] = i
	}
	sources, rules := map[string]composition.Rule{}, map[string]*rule{}
	for _, r := range b.Rules {
		sources[r.ID] = r
	}
	for _, f := range b.Findings {
		source := sources[f.Rule]
		if rules[f.Rule] == nil {
			// The findings are sorted, so a rule takes the severity of its gravest.
			rules[f.Rule] = &rule{
				f.Rule, f.Title, f.Severity, prose(f.Reason), prose(source.Remedy), prose(f.DoesNotProve), nil,
			}
			b.out.Rules = append(b.out.Rules, rules[f.Rule])
		}
		out := finding{
			Scope: b.scope(inventory.Scope{Key: f.Scope}), Tool: f.Tool, Confidence: f.Confidence, Severity: f.Severity,
			New: isNew[findingKey{f.Rule, f.Scope, f.Tool}],
		}
		for _, m := range f.Members {
			i := actions[actionKey{m.Scope, m.Action, m.Location}]
			out.Members = append(out.Members, member{m.Role, i, capabilityFor(source, m.Role, b.Actions[i]), m.Evidence})
		}
		rules[f.Rule].Findings = append(rules[f.Rule].Findings, out)
	}
	slices.SortStableFunc(b.out.Rules, func(x, y *rule) int { return cmp.Compare(y.Severity.Rank(), x.Severity.Rank()) })
}

func capabilityFor(r composition.Rule, roleName string, a composition.Action) string {
	for _, role := range r.AllRoles() {
		for _, name := range role.Any {
			named := func(c composition.Capability) bool { return c.Name == name }
			if role.Name == roleName && slices.ContainsFunc(a.Can, named) {
				return name
			}
		}
	}
	return ""
}

func (b *builder) entries(r *review.Review) (entries []change) {
	for _, e := range r.Entries {
		out := change{
			Title: e.Kind.Info().Title, Severity: e.Severity, Location: e.Location,
			Message: prose(strings.Join(e.Sentences, "\n")),
			Accept:  command(alert.AcceptCommand(e.Kind, e.Accept, b.Refresh)),
		}
		if e.Kind == baseline.NewFinding {
			out.Rule = e.Finding.Rule
		}
		if e.Way != "" {
			out.Message += prose("\nWay: " + e.Way)
		}
		if len(e.Changes) == 1 && len(e.Hunks) == 0 && e.Before != "" {
			out.Before, out.After = prose(e.Before), prose(e.After)
		} else {
			out.Lines = e.Diff()
		}
		for _, c := range e.Changes {
			named := b.named(c)
			if out.Actions = append(out.Actions, named...); c.Kind == baseline.NewAction || c.Kind == baseline.NewAttachment {
				out.Added = append(out.Added, named...)
			}
		}
		out.Actions = slices.Compact(slices.Sorted(slices.Values(out.Actions)))
		entries = append(entries, out)
	}
	return entries
}

// named returns the present actions that a change is about.
func (b *builder) named(c baseline.Change) (actions []int) {
	for _, name := range c.Actions {
		for _, i := range b.byName[name] {
			if c.Kind != baseline.ActionRemoved && !c.Echo && b.concerns(c, b.Actions[i]) {
				actions = append(actions, i)
			}
		}
	}
	return actions
}

// concerns tells which action of a name a change is about. A finding's members may be in other scopes than its own.
func (b *builder) concerns(c baseline.Change, a composition.Action) bool {
	if c.Kind != baseline.NewFinding {
		return c.Scope == "" || c.Scope == a.Scope
	}
	return slices.ContainsFunc(c.Finding.Members, func(m composition.Member) bool {
		return m.Action == a.Name && m.Scope == a.Scope
	})
}
