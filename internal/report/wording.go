package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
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

// groupBy gathers the items that have one key, in the order in which the keys first appear.
func groupBy[T any](items []T, keyOf func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		i, known := index[keyOf(item)]
		if !known {
			i, groups = len(groups), append(groups, nil)
			index[keyOf(item)] = i
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// scopeGroup is a scope with its actions.
type scopeGroup struct {
	inventory.Scope
	actions []composition.Action
}

func groupByScope(a *composition.Assessment) []scopeGroup {
	var groups []scopeGroup
	index := map[string]int{}
	add := func(scope inventory.Scope) int {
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
		i := add(inventory.Scope{Key: action.Scope})
		groups[i].actions = append(groups[i].actions, action)
	}
	return groups
}

// about says what holds the scope, as in "mcp server, 3 actions".
func (g scopeGroup) about() string {
	kind := strings.TrimSpace(g.Framework + " " + string(g.Kind))
	if g.Kind == inventory.ScopeUnattached {
		kind = "not seen attached to a server or agent"
	}
	return cmp.Or(kind, "scope") + ", " + Census(g.actions)
}

// capabilityNames lists the direct or the indirect capabilities. Neighbours that
// differ in their last word are merged, as in "file system read/write".
func capabilityNames(a composition.Action, indirect bool) string {
	var names []string
	previous := ""
	for _, capability := range a.Can {
		if capability.Indirect != indirect {
			continue
		}
		stem := capability.Name[:strings.LastIndexByte(capability.Name, '_')+1]
		if stem != "" && stem == previous {
			names[len(names)-1] += "/" + capability.Name[len(stem):]
		} else {
			names = append(names, alert.Words(capability.Name))
		}
		previous = stem
	}
	return strings.Join(names, ", ")
}

// abilities lists an action's capabilities, and what else a reviewer should see beside them.
func abilities(a composition.Action) string {
	text := capabilityNames(a, false)
	var notes []string
	if label := a.Classification.Label; label != "" && a.Classification.Decision == composition.Gate {
		notes = append(notes, "risk: "+strings.ToLower(label))
	}
	if indirect := capabilityNames(a, true); indirect != "" {
		notes = append(notes, "indirectly "+indirect)
	}
	if a.Approval != "" && a.Approval != inventory.ApprovalNever {
		notes = append(notes, "asks for approval")
	}
	if a.Confidence != inventory.High {
		notes = append(notes, "found with "+string(a.Confidence)+" confidence")
	}
	if notes == nil {
		// An empty cell would read as "nothing".
		return cmp.Or(text, "(no capability recognised)")
	}
	return strings.TrimSpace(text + " (" + strings.Join(notes, "; ") + ")")
}

// role is the members of a finding that play one part.
type role struct {
	name    string
	members []composition.Member
}

func rolesOf(f *composition.Finding) []role {
	return each(
		groupBy(f.Members, func(m composition.Member) string { return m.Role }),
		func(members []composition.Member) role {
			return role{alert.Words(members[0].Role), members}
		},
	)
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
func position(at inventory.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}
