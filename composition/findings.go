package composition

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/inventory"
)

// part is a tool in a role, with the fact that put it there.
type part struct {
	role *Role
	tool *tool
	fact *Capability
}

// matcher runs the rules over judged tools and records the outcome.
type matcher struct {
	*Assessment
	ignores []Ignore
	// used holds each ignore entry, without its reason, and whether it silenced anything.
	used map[Ignore]bool
}

func newMatcher(assessment *Assessment, ignores []Ignore) *matcher {
	m := &matcher{Assessment: assessment, ignores: ignores, used: map[Ignore]bool{}}
	for _, ignore := range ignores {
		m.used[Ignore{Rule: ignore.Rule, Tool: ignore.Tool}] = false
	}
	return m
}

func (m *matcher) run(scopes []*scope) {
	groups := joinScopes(scopes)
	for i := range m.Rules {
		switch rule := &m.Rules[i]; {
		case flowRules()[rule.ID] != nil:
			m.matchFlows(flowRules()[rule.ID], scopes)
		case rule.Within == WithinScope:
			m.matchScopes(rule, groups)
		default:
			m.matchTools(rule, scopes)
		}
	}
	sortFindings(m.Findings)
	sortFindings(m.Ignored)
	for _, ignore := range m.ignores {
		if !m.used[Ignore{Rule: ignore.Rule, Tool: ignore.Tool}] {
			m.StaleIgnores = append(m.StaleIgnores, ignore)
		}
	}
}

// matchTools makes one finding for each name: definitions that share a name share it.
func (m *matcher) matchTools(rule *Rule, scopes []*scope) {
	roles := rule.AllRoles()
	for _, s := range scopes {
		var names []string
		byName := map[string][]part{}
		for i, t := range s.tools {
			if parts := cast(roles, s.tools[i:i+1]); parts != nil {
				if byName[t.Name] == nil {
					names = append(names, t.Name)
				}
				byName[t.Name] = append(byName[t.Name], parts...)
			}
		}
		for _, name := range names {
			m.reportInTool(rule, newFinding(rule, s, name, byName[name]), byName[name])
		}
	}
}

// reportInTool reports a finding within one tool, unless it is ignored. Each entry that covers it counts as used.
func (m *matcher) reportInTool(rule *Rule, finding Finding, parts []part) {
	if forAll, forTool := m.ignored(rule, ""), m.ignored(rule, finding.Tool); forAll || forTool {
		m.Ignored = append(m.Ignored, finding)
	} else {
		m.report(finding, parts)
	}
}

// group is a scope with the tools of every scope that it reaches.
type group struct {
	scope *scope
	tools []*tool
	size  int
}

// joinScopes returns the smallest groups first, so that a combination is
// reported where it arises and not again in each agent above it.
func joinScopes(scopes []*scope) []group {
	groups := make([]group, len(scopes))
	for i, s := range scopes {
		groups[i].scope = s
		for _, joined := range s.closure() {
			groups[i].tools = append(groups[i].tools, joined.tools...)
			groups[i].size++
		}
	}
	slices.SortFunc(groups, func(a, b group) int {
		return cmp.Or(a.size-b.size, strings.Compare(a.scope.key, b.scope.key))
	})
	return groups
}

func (m *matcher) matchScopes(rule *Rule, groups []group) {
	roles := rule.AllRoles()
	reported := map[*tool][][]part{}
	for _, g := range groups {
		parts := cast(roles, g.tools)
		if !combines(roles, parts) {
			continue
		}
		slices.SortStableFunc(parts, func(a, b part) int { return strings.Compare(a.tool.Scope, b.tool.Scope) })
		first := parts[0].tool
		if slices.ContainsFunc(reported[first], func(other []part) bool { return slices.Equal(other, parts) }) {
			continue
		}
		reported[first] = append(reported[first], parts)

		// An entry for one tool takes that tool out; the others may still combine.
		var kept []*tool
		for _, t := range g.tools {
			member := slices.ContainsFunc(roles, func(r Role) bool { return r.filledBy(t) != nil })
			if member && !m.ignored(rule, t.Name) {
				kept = append(kept, t)
			}
		}
		if rest := cast(roles, kept); !m.ignored(rule, "") && combines(roles, rest) {
			m.report(newFinding(rule, g.scope, "", rest), rest)
		} else {
			m.Ignored = append(m.Ignored, newFinding(rule, g.scope, "", cast(roles, g.tools)))
		}
	}
}

// combines is false where one tool alone plays several roles: that is for the
// rules within one tool.
func combines(roles []Role, parts []part) bool {
	return slices.ContainsFunc(parts, func(p part) bool { return len(roles) == 1 || p.tool != parts[0].tool })
}

// cast gives each role to every tool that fills it, and returns nil if a role stays empty.
func cast(roles []Role, tools []*tool) []part {
	var parts []part
	for i := range roles {
		before := len(parts)
		for _, t := range tools {
			if fact := roles[i].filledBy(t); fact != nil {
				parts = append(parts, part{&roles[i], t, fact})
			}
		}
		if len(parts) == before {
			return nil
		}
	}
	return parts
}

func (r *Role) filledBy(t *tool) *Capability {
	for _, name := range r.Any {
		if fact := t.facts.direct(name); fact != nil && !slices.ContainsFunc(r.Unless, t.facts.has) {
			return fact
		}
	}
	return nil
}

// ignored reports whether there is an entry for the rule and tool, and marks it as used.
func (m *matcher) ignored(rule *Rule, toolName string) bool {
	key := Ignore{Rule: rule.ID, Tool: toolName}
	_, listed := m.used[key]
	if listed {
		m.used[key] = true
	}
	return listed
}

// report records a finding and, unless it is of low severity, tightens its members.
func (m *matcher) report(finding Finding, parts []part) {
	m.Findings = append(m.Findings, finding)
	for _, p := range parts {
		if finding.Severity != Low && p.tool.Classification.Decision == PassThrough {
			reason := fmt.Sprintf("It is part of the finding %s (%s).", finding.Rule, p.role.Name)
			p.tool.Classification = failClosed(reason, finding.Confidence)
		}
	}
}

func newFinding(rule *Rule, s *scope, toolName string, parts []part) Finding {
	finding := Finding{
		Rule: rule.ID, Severity: rule.Severity, Title: rule.Title, Scope: s.key, Tool: toolName,
		Reason: rule.Description, DoesNotProve: rule.DoesNotProve, Vet: rule.Vet, Confidence: inventory.High,
		Members: make([]Member, len(parts)),
	}
	proven := map[*Role]bool{}
	for i, p := range parts {
		finding.Members[i] = Member{
			Role: p.role.Name, Action: p.tool.Name, Scope: p.tool.Scope, Location: p.tool.Location, Evidence: p.fact.Evidence,
		}
		proven[p.role] = proven[p.role] || confidenceOf(p.fact) == inventory.High
	}
	for _, sure := range proven {
		if !sure {
			finding.Confidence = inventory.Medium
		}
	}
	if s.kind == inventory.ScopeUnattached && rule.Within == WithinScope {
		finding.Confidence = inventory.Low
	}
	return finding
}

// sortFindings puts the most severe first.
func sortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		if a.Severity != b.Severity {
			return b.Severity.Rank() - a.Severity.Rank()
		}
		return cmp.Or(strings.Compare(a.Rule, b.Rule), strings.Compare(a.Scope, b.Scope), strings.Compare(a.Tool, b.Tool))
	})
}
