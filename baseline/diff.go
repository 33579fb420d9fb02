package baseline

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/discover/inventory"
)

// Diff lists what needs review in now, a lock from New, given the baseline old.
// What widens comes first. A nil baseline accepts nothing.
func Diff(old, now *Lock) []Change {
	changes := compare(old, now).changes()
	if old != nil && (old.imported || old.Outdated()) {
		forgetAcceptNames(changes)
	}
	slices.SortStableFunc(changes, compareChanges)
	return changes
}

// NewlyAccepted lists what the lock head accepts and base, which may be nil,
// does not. now, a lock from New, supplies lines and evidence.
func NewlyAccepted(base, head, now *Lock) []Change {
	all, pending := compare(base, now), compare(head, now)
	reasons := map[*Review]string{}
	for _, entry := range pending.matched {
		reasons[entry.match] = entry.Reason
	}
	headReason, baseReason := head.helperReasons(), all.next.helperReasons()
	var changes []Change
	for _, k := range all.causes {
		if pending.byID[k.id] != nil {
			continue
		}
		change := k.change()
		var given, fresh []string
		note := func(was, is string) {
			if given = append(given, is); is != was {
				fresh = append(fresh, is)
			}
		}
		for _, v := range k.origins {
			if h, stored := head.helpers[v.unit.key]; stored {
				note(baseReason(cmp.Or(all.next.helpers[v.unit.key], helper{holder: h.holder})), headReason(h))
			}
		}
		for _, entry := range k.entries {
			if reason, stored := reasons[entry.match]; stored {
				note(entry.Reason, reason)
			}
		}
		change.Reason = cmp.Or(slices.Concat(fresh, given)...)
		change.Unexplained = len(given) > 0 && strings.TrimSpace(strings.Join(fresh, "")) == ""
		changes = append(changes, change)
	}
	// A lock can also accept a tool ahead of its code.
	known := map[string]bool{}
	for _, a := range slices.Concat(all.next.Actions, now.Actions) {
		known[a.identity()] = true
	}
	for _, a := range pending.next.Actions {
		if k := (&cause{at: a.location(), actions: []*Action{a}, byText: map[string]*effect{}}); !known[a.identity()] {
			k.say(arrival(a), a.Name)
			change := k.change()
			change.Reason, change.Unexplained = a.Reason, strings.TrimSpace(a.Reason) == ""
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, compareChanges)
	return changes
}

// helperReasons finds the reason for a helper, which may stand with the tool that holds it.
func (l *Lock) helperReasons() func(helper) string {
	ofTool := map[id]string{}
	for _, a := range l.Actions {
		ofTool[a.id()] = a.Reason
	}
	return func(h helper) string { return cmp.Or(h.reason, ofTool[h.holder]) }
}

func forgetAcceptNames(changes []Change) {
	for i := range changes {
		changes[i].Accept = ""
	}
}

// comparison finds the causes of all that differs between a baseline and a scan.
type comparison struct {
	// next starts as a copy of the baseline, under the present scope keys. Accepting a cause edits it.
	next *Lock
	// now is a copy of the scan's lock, with the digests that its code would have in the baseline.
	now     *Lock
	graph   *graph
	renamed renames
	// formerNames are those of the actions that are renamed.
	formerNames map[id]string
	// vanished are the keys of the baseline's helpers that are no longer reached.
	vanished []string
	// respelled says that helpers came, went or have new names, which readable text may quote.
	respelled bool
	// matched are the entries of next that the scan has too.
	matched []*Review

	causes   []*cause
	byID     map[string]*cause
	causesOf map[id][]*cause
	// followers are edits that wait until all their causes are accepted.
	followers []follower
	// fixed says of each action whose flows differ whether they all narrow.
	fixed map[id]bool
}

type follower struct {
	causes []*cause
	edit   func()
}

func compare(old, now *Lock) *comparison {
	if old == nil {
		old = &Lock{analysis: now.analysis, settings: now.settings}
	}
	c := &comparison{
		next: old.clone(), now: now.clone(), byID: map[string]*cause{}, causesOf: map[id][]*cause{}, fixed: map[id]bool{},
		formerNames: map[id]string{},
	}
	if old.Outdated() {
		c.cause(inventory.Location{}, "analysis").say(effect{
			kind: AnalysisChanged, before: strconv.Itoa(old.analysis), after: strconv.Itoa(now.analysis),
			lead: "The lock comes from another version of Ambit's analysis and cannot be compared; refresh the baseline.",
		})
		return c
	}
	c.graph = newGraph(c.now).withReferrers()
	c.recogniseHelpers()
	if old.v1 != nil {
		c.compareV1(old.v1)
		return c
	}
	c.compareSettings()
	c.compareScopes()

	// First the causes in the code, and then what follows from them.
	tools, around, unknown := pairUp(c, actions), pairUp(c, controls), pairUp(c, unresolveds)
	c.findEditedActions(tools)
	c.findEditedControls(around)
	c.findEditedUnresolved(unknown)
	c.compareCode()
	for _, p := range tools {
		if p.kept() {
			c.compareDeclaration(p)
			c.comparePowers(p)
			c.compareFlows(p)
		}
	}
	c.compareControlTexts(around)
	c.compareUnresolvedTexts(unknown)
	c.creditFixes()

	c.compareHandoffs()
	c.compareGaps()
	c.compareOpenPackages()
	c.compareFindings()
	c.compareDecisions(tools)
	c.dropVanishedHelpers()
	return c
}

// paired is a pair in a comparison. was is never nil: for what is new, it is an absent copy of is.
type paired[T any] struct {
	was, is *T
	review  *Review
}

func (p paired[T]) kept() bool { return p.is != nil && !p.review.absent }

// toggle makes a cause add the entry if it is new, or remove it if it is gone.
func (p paired[T]) toggle(k *cause) { k.edit(p.review, func() { p.review.absent = p.is == nil }) }

func pairUp[T any](c *comparison, s section[T]) []paired[T] {
	return each(s.match(&c.next.Entries, &c.now.Entries), func(p pair[T]) paired[T] {
		if p.was == nil {
			p.was = new(*p.is)
			s.review(p.was).absent = true
			*s.list(&c.next.Entries) = append(*s.list(&c.next.Entries), p.was)
		}
		review := s.review(p.was)
		if p.is != nil {
			review.match, c.matched = s.review(p.is).source, append(c.matched, review)
		}
		return paired[T]{p.was, p.is, review}
	})
}

const settingsID = "settings"

func (c *comparison) compareSettings() {
	was, is := c.next.settings, c.now.settings
	before, after := without(was.SettingsText, is.SettingsText), without(is.SettingsText, was.SettingsText)
	if was.Settings == is.Settings && len(before)+len(after) == 0 {
		return
	}
	var phrases []string
	if len(after) > 0 {
		phrases = append(phrases, "now "+mention(each(after, brief)))
	}
	if len(before) > 0 {
		phrases = append(phrases, "no longer "+mention(each(before, brief)))
	}
	k := c.cause(inventory.Location{}, settingsID)
	k.names, k.edits = []string{settingsID}, []func(){func() { c.next.settings = is }}
	k.say(effect{
		kind: SettingsChanged, before: strings.Join(before, "\n"), after: strings.Join(after, "\n"),
		lead: sentence("The settings changed", cmp.Or(strings.Join(phrases, "; "), "a masked part differs")),
	})
}

func (c *comparison) compareScopes() {
	c.renamed = findRenames(c.next, c.now)
	c.renamed.apply(c.next)
	for _, former := range slices.Sorted(maps.Keys(c.renamed)) {
		scope := c.renamed[former]
		k := c.cause(c.now.scopes[scope], "scope", scope)
		k.names, k.scope, k.edits = []string{scope}, scope, []func(){func() { delete(c.renamed, former) }}
		k.say(
			effect{
				kind:   ScopeRenamed,
				before: former,
				after:  scope,
				lead:   "Scope " + quote(former) + " is now " + quote(scope) + ".",
			},
		)
	}
	for _, a := range c.now.Actions {
		if k := c.byID[key("scope", a.Scope)]; k != nil {
			k.actions, k.at = append(k.actions, a), cmp.Or(k.at, a.attachment())
		}
	}
}

func compareChanges(a, b Change) int {
	directions := []Direction{Widens, Changes, Narrows}
	order := cmp.Or(slices.Index(directions, a.Direction)-slices.Index(directions, b.Direction),
		b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(a.File, b.File), a.Line-b.Line)
	if order != 0 {
		return order
	}
	return cmp.Or(a.Kind.order()-b.Kind.order(), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Message, b.Message))
}
