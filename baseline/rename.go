package baseline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// renames maps a scope's former key to its present one.
type renames map[string]string

func isUnattached(scope string) bool { return strings.HasPrefix(scope, "unattached:") }

// findRenames pairs a scope that went with one that came if they share most of
// their tools' names. Tools that no scope held are attached, not renamed.
func findRenames(old, now *Lock) renames {
	before, after := namesByScope(old), namesByScope(now)
	formerScopes := map[string][]string{}
	for scope, names := range before {
		if after[scope] == nil {
			for name := range names {
				formerScopes[name] = append(formerScopes[name], scope)
			}
		}
	}
	found := renames{}
	for _, scope := range slices.Sorted(maps.Keys(after)) {
		if before[scope] != nil {
			continue
		}
		shared := map[string]int{}
		for name := range after[scope] {
			for _, former := range formerScopes[name] {
				shared[former]++
			}
		}
		best := ""
		for _, former := range slices.Sorted(maps.Keys(shared)) {
			mostly := 2*shared[former] >= max(len(before[former]), len(after[scope]))
			if mostly && shared[former] > shared[best] && found[former] == "" && isUnattached(former) == isUnattached(scope) {
				best = former
			}
		}
		if best != "" {
			found[best] = scope
		}
	}
	return found
}

func namesByScope(l *Lock) map[string]map[string]bool {
	names := map[string]map[string]bool{}
	for i := range l.Actions {
		a := &l.Actions[i]
		if names[a.Scope] == nil {
			names[a.Scope] = map[string]bool{}
		}
		names[a.Scope][a.Name] = true
	}
	return names
}

// apply returns the lock with its scopes under their new keys.
func (r renames) apply(l *Lock) *Lock {
	if len(r) == 0 {
		return l
	}
	rename := func(scope *string) { *scope = cmp.Or(r[*scope], *scope) }
	l = l.clone()
	for i := range l.Actions {
		rename(&l.Actions[i].Scope)
	}
	for i := range l.Handoffs {
		rename(&l.Handoffs[i].From)
		rename(&l.Handoffs[i].To)
	}
	for i := range l.Unresolved {
		rename(&l.Unresolved[i].Scope)
	}
	for i := range l.Findings {
		f := &l.Findings[i]
		rename(&f.Scope)
		f.Members = slices.Clone(f.Members)
		for j := range f.Members {
			rename(&f.Members[j].Scope)
		}
		slices.SortFunc(f.Members, compareMembers)
	}
	l.sort()
	return l
}
