package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
)

// Refresh returns now, a lock from New, with the reasons and marks of old. What
// is new or changed gets the given reason. Without an old lock, every entry is
// marked as inherited: taken over, not reviewed.
func Refresh(old, now *Lock, reason string) *Lock {
	unknown := Review{Reason: readable(reason)}
	switch {
	case old == nil:
		old, unknown.Inherited = &Lock{}, true
	case old.v1 != nil:
	case old.Outdated():
		// Other digests do not mean that anyone saw a change, nor has anyone seen what only this analysis finds.
		old, unknown.Inherited = old.clone(), true
		findRenames(old, now).apply(old)
	default:
		c := compare(old, now)
		old = c.accept(c.causes, unknown.Reason)
	}
	next := now.clone()
	for _, s := range sections {
		s.carry(&old.Entries, &next.Entries, unknown)
	}
	holders := map[id]bool{{}: true}
	for _, a := range next.Actions {
		holders[a.id()] = true
	}
	for helperKey, h := range next.helpers {
		// A helper stays where it is stored, so that a new caller leaves the entries of others alone.
		if was, known := old.helpers[helperKey]; known {
			if h.reason = was.reason; holders[was.holder] && !old.Outdated() {
				h.holder = was.holder
			}
			next.helpers[helperKey] = h
		}
	}
	return next
}

// UnknownNameError is Accept's error for a name that neither lock knows.
type UnknownNameError struct{ Name string }

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("no change, action, finding or other entry is called %q", e.Name)
}

// Accept returns old with the named changes to now, a lock from New, taken in. Change.Accept
// holds such a name. The name of an entry that has not changed marks it as reviewed.
func Accept(old, now *Lock, names []string, reason string) (*Lock, error) {
	if old.v1 != nil || old.Outdated() {
		return nil, errors.New("the baseline is from another format or analysis version, so it can only be refreshed whole")
	}
	c, reason := compare(old, now), readable(reason)
	named := map[string][]*cause{}
	for _, k := range c.causes {
		for _, name := range append(k.acceptNames(), k.change().Kind.AcceptName()) {
			named[name] = append(named[name], k)
		}
	}
	var causes []*cause
	for _, name := range names {
		if causes = append(causes, named[name]...); named[name] == nil && !c.next.markReviewed(name, reason) {
			return nil, &UnknownNameError{name}
		}
	}
	return c.accept(causes, reason), nil
}

// markReviewed reports whether anything has the name.
func (l *Lock) markReviewed(name, reason string) bool {
	var entries []*Review
	for _, s := range sections {
		entries = append(entries, s.named(&l.Entries, name)...)
	}
	for _, f := range l.Findings {
		if f.withinTool() && !f.absent && (name == f.Tool || name == f.Tool+"@"+f.Scope) {
			entries = append(entries, &f.Review)
		}
	}
	for _, entry := range entries {
		entry.mark(reason)
	}
	h, known := l.helpers[name]
	if known {
		h.reason = cmp.Or(reason, h.reason)
		l.helpers[name] = h
	}
	return known || len(entries) > 0
}

func (r *Review) mark(reason string) { r.Inherited, r.Reason = false, cmp.Or(reason, r.Reason) }

// accept returns the next lock with the causes taken in, and with them all that is harmless.
func (c *comparison) accept(causes []*cause, reason string) *Lock {
	for _, k := range causes {
		if k.accepted {
			continue
		}
		k.accepted = true
		for _, edit := range k.edits {
			edit()
		}
		for _, entry := range k.entries {
			entry.mark(reason)
		}
	}
	for _, f := range c.followers {
		if !slices.ContainsFunc(f.causes, func(k *cause) bool { return !k.accepted }) {
			f.edit()
		}
	}
	for _, s := range sections {
		s.prune(&c.next.Entries)
	}
	c.acceptCode(causes, reason)
	pending := renames{}
	for former, scope := range c.renamed {
		pending[scope] = former
	}
	pending.apply(c.next)
	c.next.sort()
	c.next.imported = false
	return c.next
}

func isPending(k *cause) bool { return k != nil && !k.accepted }

// acceptCode writes anew the digests of all code that is unchanged or accepted. They count
// each helper under its present key, and each constant by the value that the lock accepts.
func (c *comparison) acceptCode(causes []*cause, reason string) {
	brought := map[*unit]bool{}
	below(causes, func(v *vertex, _ *cause) { brought[v.unit] = true })
	d := c.graph.digester(func(u *unit) (string, Digest) {
		if isPending(u.cause) {
			return u.key, u.was
		}
		return u.key, ""
	})
	digest := func(u *unit) Digest {
		if isPending(u.callCause) {
			return d.digest(u).withCalls(u.was.calls())
		}
		return d.digest(u).withCalls(u.words())
	}
	for _, u := range c.graph.roots {
		if !isPending(u.cause) {
			*u.field = digest(u)
		}
	}
	holders := map[id]*Action{}
	for _, a := range slices.Backward(c.next.Actions) {
		holders[a.id()] = a
	}
	for _, u := range c.graph.helpers {
		if isPending(u.cause) || u.owner != nil && !brought[u] && !u.isSettled() {
			continue
		}
		h, known := c.next.helpers[u.key]
		if !known {
			h.holder = c.now.helpers[u.key].holder
		}
		// The reason for a helper that one tool has to itself stands with that tool.
		if holder := holders[h.holder]; u.cause != nil && holder != nil && c.now.helpers[u.key].holder == h.holder &&
			h.reason == "" {
			holder.mark(reason)
		} else if u.cause != nil {
			h.reason = cmp.Or(reason, h.reason)
		}
		h.digest = digest(u)
		if c.next.helpers[u.key] = h; h.digest == "" {
			delete(c.next.helpers, u.key)
		}
	}
}

// Unexplained lists the critical findings that the lock accepts with no reason, unless it only inherited them.
func (l *Lock) Unexplained(found []composition.Finding) (unexplained []composition.Finding) {
	lacking := map[string]bool{}
	for _, f := range l.Findings {
		lacking[f.identity()] = !f.Inherited && strings.TrimSpace(f.Reason) == ""
	}
	for _, f := range found {
		if f.Severity == composition.Critical && lacking[newFinding(&f).identity()] {
			unexplained = append(unexplained, f)
		}
	}
	return unexplained
}
