package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ambit/ambit/composition"
)

// Diff lists what needs review in now, a lock from New, given the baseline old.
// The most severe changes come first. A nil baseline accepts nothing.
func Diff(old, now *Lock) []Change {
	c := &comparison{code: now.code, touched: map[id]bool{}}
	switch {
	case old == nil:
		c.compare(&Lock{settings: now.settings}, now)
	case old.Outdated():
		c.add(Change{
			Kind: AnalysisChanged, Before: strconv.Itoa(old.analysis), After: strconv.Itoa(now.analysis),
			Message: "The lock comes from another version of Ambit's analysis and cannot be compared; refresh the baseline.",
		})
	case old.v1 != nil:
		c.compareV1(old.v1, now)
	default:
		c.compare(old, now)
	}
	if old != nil && old.imported {
		forgetAcceptNames(c.changes)
	}
	slices.SortStableFunc(c.changes, compareChanges)
	return c.changes
}

// NewlyAccepted lists what the lock head accepts and base, which may be nil,
// does not. now, a lock from New, supplies lines and evidence.
func NewlyAccepted(base, head, now *Lock) []Change {
	if head.v1 != nil || base != nil && base.v1 != nil {
		// The v1 format compares only with code, which is what a head that passes accepts.
		head = now
	}
	return forgetAcceptNames(Diff(base, head.locatedIn(now)))
}

func forgetAcceptNames(changes []Change) []Change {
	for i := range changes {
		changes[i].Accept = ""
	}
	return changes
}

// locatedIn returns the lock with what the scan knows of each of its entries.
func (l *Lock) locatedIn(now *Lock) *Lock {
	l = l.clone()
	l.code = now.code
	actions.each(l.Actions, now.Actions, func(a, found *action) { a.found = found.found })
	handoffs.each(l.Handoffs, now.Handoffs, func(h, found *handoff) { h.at = found.at })
	findings.each(l.Findings, now.Findings, func(f, found *finding) { f.found = found.found })
	unresolveds.each(l.Unresolved, now.Unresolved, func(u, found *unresolved) { u.at, u.expression = found.at, found.expression })
	gaps.each(l.Gaps, now.Gaps, func(g, found *gap) { g.line, g.detail = found.line, found.detail })
	return l
}

// each calls visit for every entry that both lists hold.
func (s section[T]) each(before, after []T, visit func(was, is *T)) {
	for _, p := range s.match(before, after) {
		if p.was != nil && p.is != nil {
			visit(p.was, p.is)
		}
	}
}

// comparison collects the changes between two locks.
type comparison struct {
	code    *code
	changes []Change
	// touched holds the actions that have a change which can alter their
	// decision or what they reach. Those effects are not reported again.
	touched map[id]bool
	// acceptName is nil where actions cannot be accepted by name.
	acceptName func(*action) string
}

func (c *comparison) compare(old, now *Lock) {
	renamed := findRenames(old, now)
	old = renamed.apply(old)
	c.reportRenames(renamed, now)

	pairs := actions.match(old.Actions, now.Actions)
	c.acceptName = actions.namer(pairs)
	c.compareActions(pairs)
	c.comparePowers(pairs)
	c.compareOthers(old, now)
	if old.settings != now.settings {
		c.add(Change{Kind: SettingsChanged, Before: cmp.Or(old.settings, "defaults"), After: cmp.Or(now.settings, "defaults"),
			Message: "The settings in force (ambit.yaml, rule packs and flags) differ from the baseline's."})
		for i := range now.Actions {
			c.touched[now.Actions[i].id()] = true
		}
	}
	c.compareHelpers(old, now, pairs)
}

func (c *comparison) reportRenames(renamed renames, now *Lock) {
	if len(renamed) == 0 {
		return
	}
	held := actionsByScope(now)
	for former, scope := range renamed {
		c.add(Change{
			Kind: ScopeRenamed, Actions: namesOf(held[scope]), Scope: scope, Location: held[scope][0].attachment(),
			Before: former, After: scope, Accept: scope,
			Message: fmt.Sprintf("Scope %s is now %s.", quote(former), quote(scope)),
		})
	}
}

func actionsByScope(l *Lock) map[string][]*action {
	held := map[string][]*action{}
	for i := range l.Actions {
		held[l.Actions[i].Scope] = append(held[l.Actions[i].Scope], &l.Actions[i])
	}
	return held
}

func namesOf(list []*action) []string {
	var names []string
	for _, a := range list {
		names = append(names, a.Name)
	}
	return sortedSet(names)
}

func (c *comparison) add(change Change) {
	change.Severity = cmp.Or(change.Severity, change.Kind.Info().Severity)
	if change.Actions == nil {
		change.Actions = []string{}
	}
	c.changes = append(c.changes, change)
}

// report adds a change that concerns one action.
func (c *comparison) report(a *action, change Change) {
	change.Actions, change.Scope, change.Reason = []string{a.Name}, a.Scope, a.Reason
	if change.File == "" {
		change.Location = a.location()
	}
	if c.acceptName != nil {
		change.Accept = c.acceptName(a)
	}
	if change.Kind.Info().Severity != composition.Low {
		c.touched[a.id()] = true
	}
	c.add(change)
}

// reportShared adds a change that concerns several actions.
func (c *comparison) reportShared(ids []id, change Change) {
	var scopes []string
	for _, affected := range ids {
		c.touched[affected] = true
		scopes = append(scopes, affected.scope)
	}
	change.Actions = namesIn(ids)
	if scopes = sortedSet(scopes); len(scopes) == 1 {
		change.Scope = cmp.Or(change.Scope, scopes[0])
	}
	c.add(change)
}

func namesIn(ids []id) []string {
	var names []string
	for _, affected := range ids {
		names = append(names, affected.name)
	}
	return sortedSet(names)
}

func compareChanges(a, b Change) int {
	if order := cmp.Or(b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(a.File, b.File), a.Line-b.Line); order != 0 {
		return order
	}
	return cmp.Or(a.Kind.order()-b.Kind.order(), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Message, b.Message))
}
