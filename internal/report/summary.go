package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/internal/alert"
)

// decisions gives each decision its short name and its order, loosest first.
var decisions = map[composition.Decision]struct {
	word string
	rank int
}{
	composition.PassThrough:      {"pass", 1},
	composition.ReviewFailClosed: {"review", 2},
	composition.Gate:             {"gate", 3},
}

// tally counts what a scan found.
type tally struct {
	Actions    int `json:"actions"`
	Scopes     int `json:"scopes"`
	Gate       int `json:"gate"`
	Review     int `json:"review_fail_closed"`
	Pass       int `json:"pass_through"`
	Findings   int `json:"findings"`
	Unresolved int `json:"unresolved"`
	Gaps       int `json:"gaps"`
	Files      int `json:"files"`
}

func tallyOf(a *composition.Assessment) tally {
	t := tally{
		Actions: len(a.Actions), Findings: len(a.Findings),
		Unresolved: len(a.Inventory.Unresolved), Gaps: len(a.Inventory.Gaps), Files: len(a.Inventory.Files),
	}
	scopes := map[string]bool{}
	for _, action := range a.Actions {
		scopes[action.Scope] = true
		switch action.Classification.Decision {
		case composition.Gate:
			t.Gate++
		case composition.ReviewFailClosed:
			t.Review++
		case composition.PassThrough:
			t.Pass++
		}
	}
	t.Scopes = len(scopes)
	return t
}

// headline sums up a scan. It never lets an empty scan look like a clean one.
func (t tally) headline() string {
	switch {
	case t.Actions > 0:
		return fmt.Sprintf("%s in %s: %d gate, %d review, %d pass.",
			count(t.Actions, "action"), count(t.Scopes, "scope"), t.Gate, t.Review, t.Pass)
	case t.Files == 0 && t.Gaps == 0:
		return "No source file was found, so nothing was checked."
	}
	return "No tool was found in " + count(t.Files, "file") + "."
}

func (t tally) concerns() string {
	return fmt.Sprintf("%s, %s, %s.",
		count(t.Findings, "finding"), count(t.Unresolved, "unresolved registration"), count(t.Gaps, "coverage gap"))
}

// coverage says what was read and what was not.
func coverage(inventory *discover.Inventory) string {
	text := "Read " + count(len(inventory.Files), "file") + "."
	if len(inventory.LeftOut) > 0 {
		reasons := each(inventory.LeftOut, func(l discover.LeftOut) string { return fmt.Sprintf("%s %d", alert.Words(l.Reason), l.Count) })
		text += " Left out: " + strings.Join(reasons, ", ") + "."
	}
	return text
}

// scopeGroup is a scope with its actions.
type scopeGroup struct {
	discover.Scope
	actions []composition.Action
}

func groupByScope(a *composition.Assessment) []scopeGroup {
	var groups []scopeGroup
	index := map[string]int{}
	add := func(scope discover.Scope) int {
		if _, known := index[scope.Key]; !known {
			index[scope.Key] = len(groups)
			groups = append(groups, scopeGroup{Scope: scope})
		}
		return index[scope.Key]
	}
	for _, scope := range a.Inventory.Scopes {
		add(scope)
	}
	for _, action := range a.Actions {
		i := add(discover.Scope{Key: action.Scope})
		groups[i].actions = append(groups[i].actions, action)
	}
	return groups
}

// about says what holds the scope, as in "mcp server, 3 actions".
func (g scopeGroup) about() string {
	kind := strings.TrimSpace(g.Framework + " " + string(g.Kind))
	if g.Kind == discover.ScopeUnattached {
		kind = "not seen attached to a server or agent"
	}
	return cmp.Or(kind, "scope") + ", " + count(len(g.actions), "action")
}

// abilities lists an action's capabilities, and what else a reviewer should see beside them.
func abilities(a composition.Action) string {
	text := strings.Join(each(a.Can, func(c composition.Capability) string { return alert.Words(c.Name) }), ", ")
	var notes []string
	if label := a.Classification.Label; label != "" && a.Classification.Decision == composition.Gate {
		notes = append(notes, strings.ToLower(label))
	}
	if a.Approval != "" && a.Approval != discover.ApprovalNever {
		notes = append(notes, "asks for approval")
	}
	if a.Confidence != discover.High {
		notes = append(notes, string(a.Confidence)+" confidence")
	}
	if notes == nil {
		return text
	}
	return strings.TrimSpace(text + " (" + strings.Join(notes, "; ") + ")")
}

// role is the members of a finding that play one part.
type role struct {
	name    string
	members []composition.Member
}

func rolesOf(f *composition.Finding) []role {
	var roles []role
	for _, member := range f.Members {
		name := alert.Words(member.Role)
		i := slices.IndexFunc(roles, func(r role) bool { return r.name == name })
		if i < 0 {
			i, roles = len(roles), append(roles, role{name: name})
		}
		roles[i].members = append(roles[i].members, member)
	}
	return roles
}

// names lists the first few members, each passed through quote.
func (r role) names(quote func(string) string) string {
	const shown = 6
	names := each(r.members[:min(len(r.members), shown)], func(m composition.Member) string { return quote(m.Action) })
	if more := len(r.members) - shown; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
	}
	return strings.Join(names, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// position is "file:line", or the file alone where no line is known.
func position(at discover.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}
