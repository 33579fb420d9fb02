package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Refresh returns now, a lock from New, with the reasons and marks of old. What
// is new or changed gets the given reason. Without an old lock, every entry is
// marked as inherited: taken over, not reviewed.
func Refresh(old, now *Lock, reason string) *Lock {
	u := update{reason: readable(reason), inherit: old == nil, unreviewed: old != nil && old.Outdated()}
	if old == nil {
		old = &Lock{}
	}
	old = findRenames(old, now).apply(old)
	next := &Lock{analysis: now.analysis, settings: now.settings}
	next.Actions = actions.take(old.Actions, now.Actions, &u)
	next.Handoffs = handoffs.take(old.Handoffs, now.Handoffs, &u)
	next.Findings = findings.take(old.Findings, now.Findings, &u)
	next.Unresolved = unresolveds.take(old.Unresolved, now.Unresolved, &u)
	next.Gaps = gaps.take(old.Gaps, now.Gaps, &u)
	next.Helpers = helpers.take(old.Helpers, now.Helpers, &u)
	for i, p := range helpers.match(old.Helpers, now.Helpers)[:len(now.Helpers)] {
		if p.was == nil {
			// A new helper comes with its caller, whose entry has the mark and the reason.
			next.Helpers[i].review = review{}
		}
	}
	return next
}

// UnknownNameError is Accept's error for a name that neither lock knows.
type UnknownNameError struct{ Name string }

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("no action, finding or other entry is called %q", e.Name)
}

// Accept returns old with the named entries as they are in now, a lock from
// New. Change.Accept holds such a name. All else stays as it is.
func Accept(old, now *Lock, names []string, reason string) (lock *Lock, err error) {
	if old.v1 != nil || old.Outdated() {
		return nil, errors.New("the baseline is from another format or analysis version, so it can only be refreshed whole")
	}
	lock = old
	for _, name := range sortedSet(slices.Clone(names)) {
		if lock, err = acceptOne(lock, now, name, reason); err != nil {
			return nil, err
		}
	}
	return lock, nil
}

func acceptOne(old, now *Lock, name, reason string) (*Lock, error) {
	u := update{name: name, reason: readable(reason)}
	// The work is done under the present scope keys; those not accepted are then put back.
	renamed, pending := findRenames(old, now), renames{}
	for former, scope := range renamed {
		if scope == name {
			u.matched = true
		} else {
			pending[scope] = former
		}
	}
	before := renamed.apply(old)
	next := before.clone()
	next.Actions = actions.take(before.Actions, now.Actions, &u)
	next.Handoffs = handoffs.take(before.Handoffs, now.Handoffs, &u)
	next.Findings = findings.take(before.Findings, now.Findings, &u)
	next.Findings = findingsByTool().take(next.Findings, now.Findings, &u)
	next.Unresolved = unresolveds.take(before.Unresolved, now.Unresolved, &u)
	next.Gaps = gaps.take(before.Gaps, now.Gaps, &u)
	next.Helpers = helpers.take(before.Helpers, now.Helpers, &u)
	if !u.matched || name == "" {
		return nil, &UnknownNameError{name}
	}
	next.takeConsequences(now, name)
	next.sort()
	next = pending.apply(next)
	next.dropStaleHelpers(old, now)
	return next, nil
}

// update says which entries are taken from the scan, and how they are marked.
type update struct {
	// name chooses the entries; "" chooses all.
	name   string
	reason string
	// inherit marks new entries as inherited.
	inherit bool
	// unreviewed says that other digests do not mean that anyone saw a change.
	unreviewed bool
	matched    bool
}

// take returns the entries of before, with the chosen ones as they are in after.
// If all are chosen, they are in the order of after.
func (s section[T]) take(before, after []T, u *update) []T {
	var list []T
	for _, p := range s.match(before, after) {
		if u.name != "" && !slices.Contains(s.names(p.latest()), u.name) {
			if p.was != nil {
				list = append(list, *p.was)
			}
			continue
		}
		u.matched = true
		if p.is == nil {
			continue
		}
		r := review{Inherited: u.inherit}
		if p.was != nil {
			r = *s.review(p.was)
		}
		if unchanged := p.same || p.was != nil && u.unreviewed; !unchanged || u.name != "" {
			r = review{Inherited: u.inherit, Reason: cmp.Or(u.reason, r.Reason)}
		}
		entry := *p.is
		*s.review(&entry) = r
		list = append(list, entry)
	}
	return list
}

// findingsByTool knows a finding within one tool by the tool's names, since it is part of that entry.
func findingsByTool() section[finding] {
	s := findings
	s.names = func(f *finding) []string {
		if f.Tool == "" {
			return nil
		}
		return actions.names(&action{Name: f.Tool, Scope: f.Scope})
	}
	return s
}

// takeConsequences takes what follows from accepting name: the decisions that a
// finding tightens, whether a helper is a guard, and the helpers now reached.
func (l *Lock) takeConsequences(now *Lock, name string) {
	accepted, affected := map[id]bool{}, map[id]bool{}
	for i := range now.Actions {
		if a := &now.Actions[i]; slices.Contains(actions.names(a), name) {
			accepted[a.id()], affected[a.id()] = true, true
		}
	}
	for i := range now.Findings {
		if f := &now.Findings[i]; slices.Contains(findings.names(f), name) {
			for _, m := range f.Members {
				affected[f.idOf(m)] = true
			}
		}
	}
	graph := now.code.callGraph()
	guard := ""
	if nodes := graph.byKey[name]; len(nodes) > 0 {
		h := newHelper(nodes[0].symbol)
		guard = h.Name
		for _, a := range graph.reachers(&h) {
			affected[a] = true
		}
	}
	listed := map[id]bool{}
	actions.each(l.Actions, now.Actions, func(was, is *action) {
		if !affected[is.id()] {
			return
		}
		listed[is.id()] = true
		was.Decision = is.Decision
		was.Guards = without(was.Guards, []string{guard})
		if slices.Contains(is.Guards, guard) {
			was.Guards = sortedSet(append(was.Guards, guard))
		}
	})
	l.takeHelpers(now.code.watched(func(a id) bool { return listed[a] }), func(h *Helper) bool {
		return !slices.ContainsFunc(graph.reachers(h), func(a id) bool { return !accepted[a] })
	})
}

// takeHelpers adds the reached helpers that the lock lacks. It updates one that
// changed only if it is private, so that no other action's change is accepted unseen.
func (l *Lock) takeHelpers(reached []Helper, private func(*Helper) bool) {
	var missing []Helper
	for _, p := range helpers.match(l.Helpers, reached) {
		switch {
		case p.is == nil || p.same:
		case p.was == nil || p.was.File != p.is.File:
			missing = append(missing, *p.is)
		case private(p.is):
			p.was.Digest = p.is.Digest
		}
	}
	l.Helpers = append(l.Helpers, missing...)
}

// dropStaleHelpers removes the helpers that nothing reaches, once the changes
// that left them behind are all accepted.
func (l *Lock) dropStaleHelpers(old, now *Lock) {
	graph := now.code.callGraph()
	stale := func(change Change) bool { return change.Kind == HelperChanged && graph.byKey[change.Accept] == nil }
	if slices.ContainsFunc(Diff(old, now), stale) {
		return
	}
	drop := map[string]bool{}
	for _, change := range Diff(l, now) {
		drop[change.Accept] = stale(change)
	}
	l.Helpers = slices.DeleteFunc(l.Helpers, func(h Helper) bool { return drop[h.key()] })
}
