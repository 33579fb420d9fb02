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

// namesByScope knows a scope that has no action by its controls.
func namesByScope(l *Lock) map[string]map[string]bool {
	names := map[string]map[string]bool{}
	add := func(scope, name string) {
		if names[scope] == nil {
			names[scope] = map[string]bool{}
		}
		names[scope][name] = true
	}
	for _, a := range l.Actions {
		add(a.Scope, a.Name)
	}
	served := maps.Clone(names)
	for _, c := range l.Controls {
		if served[c.Scope] == nil && c.Scope != "" {
			add(c.Scope, key(c.label(), string(c.Text)))
		}
	}
	return names
}

// apply puts a lock's scopes under their new keys.
func (r renames) apply(l *Lock) {
	if len(r) == 0 {
		return
	}
	rename := func(scope *string) { *scope = cmp.Or(r[*scope], *scope) }
	for _, a := range l.Actions {
		rename(&a.Scope)
	}
	for _, c := range l.Controls {
		rename(&c.Scope)
	}
	for _, h := range l.Handoffs {
		rename(&h.From)
		rename(&h.To)
	}
	for _, u := range l.Unresolved {
		rename(&u.Scope)
	}
	for _, f := range l.Findings {
		rename(&f.Scope)
		f.Members = slices.Clone(f.Members)
		for j := range f.Members {
			rename(&f.Members[j].Scope)
		}
		slices.SortFunc(f.Members, compareMembers)
	}
	for helperKey, h := range l.helpers {
		rename(&h.holder.scope)
		l.helpers[helperKey] = h
	}
}

// findRenamedActions gives each new action the one that went from its scope with the same handler. Tools
// that share a handler are told apart by what they declare, and are not paired where that leaves a doubt.
func findRenamedActions(pairs []paired[Action]) map[*Action]*Action {
	formers, taken := map[*Action]*Action{}, map[*Action]bool{}
	byHandler := func(a *Action) string {
		return key(a.Scope, string(a.Kind), string(a.Digests.Handler.code()))
	}
	byDeclaration := func(a *Action) string {
		return key(byHandler(a), string(a.Digests.Description.code()), string(a.Digests.Schema.code()))
	}
	terms := func(a *Action) string {
		return key(a.Approval, string(a.Digests.Approval.code()), a.Route, a.Hints.Describe())
	}
	for _, keyOf := range []func(*Action) string{byDeclaration, byHandler} {
		groups := map[string][]paired[Action]{}
		for _, p := range pairs {
			k := keyOf(cmp.Or(p.is, p.was))
			groups[k] = append(groups[k], p)
		}
		for _, group := range groups {
			gone := slices.IndexFunc(group, func(p paired[Action]) bool { return p.is == nil })
			if len(group) != 2 || gone < 0 || !group[1-gone].review.absent {
				continue
			}
			was, is := group[gone].was, group[1-gone].is
			if was.Digests.Handler != "" && was.Name != is.Name && terms(was) == terms(is) && !taken[was] {
				formers[is], taken[was] = was, true
			}
		}
	}
	return formers
}

// renamedAction reports a new action by what sets it apart from the one whose place it takes.
func (c *comparison) renamedAction(was, is *Action) *cause {
	k := c.about(is, "new", is.location(), is.definition())
	k.say(effect{
		kind: NewAction, after: is.summary(), rest: " is the new name of " + quote(was.Name) + ".",
		objects: []string{was.Name + " → " + is.Name}, ofRename: true,
	}, is.Name)
	can := abilities(
		without(is.Capabilities, was.Capabilities), without(is.APIs, was.APIs), without(is.Hosts, was.Hosts), is)
	for _, ability := range abilities(without(is.Indirect, slices.Concat(was.Indirect, was.Capabilities)), nil, nil, nil) {
		can = append(can, "indirectly "+ability)
	}
	if can != nil {
		k.say(effect{kind: CapabilityGained, rest: " can now " + ListAbilities(can) + ".", objects: can}, is.Name)
	}
	for _, f := range flowsOver(is.Flows, was.Flows) {
		k.say(newFlowEffect(f), is.Name)
	}
	differs := func(p part) bool { return p.in(&was.Digests).code() != p.in(&is.Digests).code() }
	if differs(descriptionPart) || !sameWords(string(was.Description), string(is.Description)) {
		k.say(descriptionEffect(was, is), is.Name)
	}
	if differs(schemaPart) || !slices.Equal(was.Parameters, is.Parameters) {
		k.say(schemaEffect(was, is), is.Name)
	}
	if differs(switchPart) {
		k.say(registrationChanged, is.Name)
	}
	return k
}

// followsRename reports whether the baseline has a finding under the former names of its members.
func (c *comparison) followsRename(f *Finding) bool {
	if len(c.formerNames) == 0 {
		return false
	}
	return slices.ContainsFunc(c.next.Findings, func(old *Finding) bool {
		isNew := func(m Member) bool {
			m.Action = cmp.Or(c.formerNames[f.idOf(m)], m.Action)
			return !slices.Contains(old.Members, m)
		}
		return !old.absent && old.Rule == f.Rule && old.Scope == f.Scope && !slices.ContainsFunc(f.Members, isNew)
	})
}
