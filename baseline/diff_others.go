package baseline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/agentconfig"
	"github.com/ambit/ambit/discover/inventory"
)

func (c *comparison) compareHandoffs() {
	held := map[string][]*Action{}
	for _, a := range c.now.Actions {
		held[a.Scope] = append(held[a.Scope], a)
	}
	for _, p := range pairUp(c, handoffs) {
		if p.kept() {
			continue
		}
		h := p.was
		k := c.cause(c.now.scopes[h.From], "handoff", h.identity())
		k.names, k.scope = handoffs.names(h), h.From
		if p.toggle(k); p.is == nil {
			k.say(
				effect{kind: EntryRemoved, before: h.To, lead: quote(h.From) + " no longer hands work to " + quote(h.To) + "."},
			)
			continue
		}
		k.actions = held[h.To]
		k.say(effect{
			kind: NewAttachment, after: h.To,
			lead: quote(h.From) + " can now hand work to " + quote(h.To) + ", and so use its tools.",
		})
	}
}

func (c *comparison) compareFindings() {
	var shrunk []paired[Finding]
	for _, p := range pairUp(c, findings) {
		var accepted []Member
		if !p.review.absent {
			accepted = p.was.Members
		}
		if p.is != nil && len(without(p.is.Members, accepted)) > 0 {
			c.grownFinding(p, accepted)
		} else if p.is == nil || len(without(accepted, p.is.Members)) > 0 {
			shrunk = append(shrunk, p)
		}
	}
	// What is left in the lock could come back unseen.
	all := c.causes
	for _, p := range shrunk {
		f := p.was
		causes := c.explaining(each(f.Members, f.idOf)...)
		if len(causes) == 0 && f.Tool == "" {
			causes = all
		}
		if len(causes) > 0 {
			c.followers = append(c.followers, follower{causes, func() { takeMembers(p) }})
			continue
		}
		k := c.cause(c.now.scopes[f.Scope], "finding", f.identity())
		k.names, k.scope = findings.names(f), f.Scope
		k.say(
			effect{kind: EntryRemoved, lead: "The finding " + f.Rule + " no longer holds as the lock lists it for ", rest: "."},
			each(f.Members, func(m Member) string { return m.Action })...)
		k.edit(p.review, func() { takeMembers(p) })
	}
}

func takeMembers(p paired[Finding]) {
	if p.review.absent = p.is == nil; p.is != nil {
		p.was.Members = p.is.Members
	}
}

// grownFinding puts a finding within one tool under the gravest cause in that tool.
// One that spans tools is a decision of its own.
func (c *comparison) grownFinding(p paired[Finding], accepted []Member) {
	f := p.is
	joined := without(f.Members, accepted)
	title := strings.TrimSuffix(f.found.Title, ".")
	e := effect{
		kind: NewFinding, severity: f.found.Severity, finding: f.found, before: describeMembers(accepted),
		after: describeMembers(f.Members),
		lead:  "New finding in " + quote(f.Scope) + ": " + title + ".", objects: []string{title},
	}
	var names []string
	if f.withinTool() {
		e.objects = []string{title + " (" + f.Rule + ")"}
		e.lead, e.rest, names = "New finding in ", ": "+e.objects[0]+".", []string{f.Tool}
	} else if p.kept() {
		e.lead, e.rest = "", " joined a finding in "+quote(f.Scope)+": "+title+"."
		names = each(joined, func(m Member) string { return m.Action })
	}
	e.ofRename = c.followsRename(f)
	var k *cause
	for _, other := range c.causesOf[id{f.Scope, f.Tool}] {
		if f.withinTool() && other.aspect != "" && other.rank() > composition.Low.Rank() &&
			(k == nil || other.rank() > k.rank()) {
			k = other
		}
	}
	if k == nil {
		// The member that changed is the likeliest to stand on a line of the pull request.
		anchor := joined[max(0, slices.IndexFunc(joined, func(m Member) bool { return len(c.causesOf[f.idOf(m)]) > 0 }))]
		at := f.found.Members[slices.IndexFunc(f.found.Members,
			func(m composition.Member) bool { return f.member(m) == anchor })]
		k = c.cause(at.Location, "finding", f.identity())
		if k.scope = f.Scope; f.withinTool() {
			k.names, k.aspect = findings.names(f), "finding"
		}
		for _, m := range joined {
			c.concern(k, &Action{Name: m.Action, Scope: f.idOf(m).scope})
		}
		for _, m := range accepted {
			c.causesOf[f.idOf(m)] = append(c.causesOf[f.idOf(m)], k)
		}
	}
	k.say(e, names...)
	k.findings = append(k.findings, f.found)
	k.edit(p.review, func() { takeMembers(p) })
}

func (c *comparison) findEditedUnresolved(pairs []paired[Unresolved]) {
	for _, p := range pairs {
		if p.is == nil {
			k := c.aboutUnresolved(p.was, unresolvedEffect(p))
			k.removesCode = true
			p.toggle(k)
		} else if u := c.root(&p.is.Digest, &p.was.Digest, !p.kept()); !p.kept() || u.differs() {
			k := c.aboutUnresolved(p.is, unresolvedEffect(p))
			k.blame(u)
			k.edit(p.review, func() { p.was.Detail, p.was.Subject, p.review.absent = p.is.Detail, p.is.Subject, false })
		}
	}
}

// aboutUnresolved makes one cause of all that goes from a file, or narrows it.
func (c *comparison) aboutUnresolved(u *Unresolved, e effect) *cause {
	id := key(place(u.at), u.identity(), u.Subject)
	if u.at.File == "" || e.severity == composition.Low {
		id = u.File
	}
	k := c.cause(cmp.Or(u.at, inventory.Location{File: u.File}), "unresolved", id)
	if k.names, k.scope = unresolveds.names(u), u.Scope; id == u.File && u.Subject != "" {
		e.lead = strings.TrimSuffix(e.lead, ".") + " (" + brief(u.Subject) + ")."
	}
	k.say(e)
	return k
}

func unresolvedEffect(p paired[Unresolved]) effect {
	u, isSetting := cmp.Or(p.is, p.was), agentconfig.IsReason(p.was.Cause)
	e, noun := effect{
		kind:   UnresolvedChanged,
		before: p.was.Subject,
		after:  cmp.Or(u.Subject, u.expression),
	}, "unresolved registration"
	a := "An " + noun
	if isSetting {
		e.kind, noun, a = AgentConfigChanged, "coding agent setting", "A coding agent setting"
	}
	switch {
	case p.is == nil:
		if e.lead, e.after = a+" was removed", ""; !isSetting || !agentconfig.MayRestrict(u.Cause) {
			e.kind = EntryRemoved
		}
	case p.kept():
		e.lead = a + " changed"
	default:
		if e.lead, e.before = "New "+noun, ""; isSetting && !agentconfig.MayGrant(u.Cause) {
			e.severity = composition.Low
		}
	}
	e.lead = sentence(e.lead, u.Detail)
	return e
}

func (c *comparison) compareUnresolvedTexts(pairs []paired[Unresolved]) {
	for _, p := range pairs {
		if !p.kept() || p.was.words() == p.is.words() {
			continue
		}
		edit := func() { p.was.Detail, p.was.Subject = p.is.Detail, p.is.Subject }
		if causes := c.graph.roots[&p.is.Digest].causes; len(causes) > 0 || c.respelled && p.is.code != nil {
			c.followers = append(c.followers, follower{causes, edit})
			continue
		}
		c.aboutUnresolved(p.is, effect{
			kind: LockMismatch, before: p.was.Detail + " " + p.was.Subject, after: p.is.Detail + " " + p.is.Subject,
			lead: "The lock misstates an unresolved registration.",
		}).edit(p.review, edit)
	}
}

func (c *comparison) compareGaps() {
	for _, p := range pairUp(c, gaps) {
		if p.kept() && p.was.Digest == p.is.Digest {
			continue
		}
		g := cmp.Or(p.is, p.was)
		k := c.cause(inventory.Location{File: g.File, Line: g.line}, "gap", g.File)
		k.names = gaps.names(g)
		k.edit(p.review, func() { p.was.Digest, p.review.absent = g.Digest, p.is == nil })
		e := effect{kind: GapChanged, lead: "New coverage gap in " + g.File}
		if p.is == nil {
			e = effect{kind: EntryRemoved, lead: "The coverage gap in " + g.File + " is gone"}
		} else if p.kept() {
			e.lead = g.File + ", which has a coverage gap, changed"
		}
		e.lead = sentence(e.lead, cmp.Or(g.detail, g.Cause))
		k.say(e)
	}
}

// compareOpenPackages gives one change for a package that has suspects which the lock lacks.
func (c *comparison) compareOpenPackages() {
	known := bag{}
	for _, o := range c.next.Open {
		known.add(each(o.Suspects, func(d Digest) string { return string(d) })...)
	}
	var causes []*cause
	var tidy []func()
	for _, p := range pairUp(c, openPackages) {
		edit := func() { p.was.Suspects, p.review.absent = cmp.Or(p.is, p.was).Suspects, p.is == nil }
		var fresh []*inventory.Symbol
		if p.is != nil {
			fresh = slices.DeleteFunc(slices.Clone(p.is.found.Suspects), func(s *inventory.Symbol) bool {
				return known.take(string(DigestOf(s.Digest)))
			})
		}
		if len(fresh) == 0 {
			tidy = append(tidy, edit)
			continue
		}
		k := c.cause(fresh[0].Location, "open", p.is.Dir)
		k.names, causes = openPackages.names(p.is), append(causes, k)
		k.spans = each(fresh, spanOf)
		k.edit(p.review, edit)
		k.say(effect{
			kind: OpenPackageChanged, lead: "No known tool accounts for some new or changed code (",
			rest: sentence("), and an unknown one may", p.is.found.Reason),
			after: strings.Join(
				each(fresh, func(s *inventory.Symbol) string { return s.Name + " at " + s.File + ":" + strconv.Itoa(s.Line) }),
				"\n",
			),
		}, each(fresh, func(s *inventory.Symbol) string { return cmp.Or(s.Name, s.File) })...)
	}
	for _, edit := range tidy {
		c.followers = append(c.followers, follower{causes, edit})
	}
}
