package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

var destinations = map[inventory.FlowKind]string{
	inventory.FlowCommand: "a command line", inventory.FlowOption: "a program's arguments",
	inventory.FlowCode: "evaluated code",
	inventory.FlowSQL:  "the text of a statement", inventory.FlowPath: "a file's path",
	inventory.FlowURL: "the host of a request",
}

func (f Flow) destination() string {
	return cmp.Or(destinations[f.Kind], string(f.Kind)) + " (" + f.Call + ")"
}

// about starts a sentence on the flow's parameter.
func (f Flow) about(kind Kind, rest string) effect {
	e := effect{kind: kind, lead: quote(f.Parameter) + " of ", rest: rest + "."}
	if f.Parameter == "*" {
		e.lead = "An argument of "
	}
	if f.found != nil {
		e.at = f.found.Location
		e.path = each(f.found.Path, func(s inventory.Step) composition.Step {
			return composition.Step{Name: s.Note, Location: s.Location}
		})
	}
	return e
}

func newFlowEffect(f Flow) effect {
	checked := ", unchecked"
	if len(f.Checks) > 0 {
		checked = "; it is " + f.checksOver(Flow{})
	}
	e := f.about(NewFlow, " now reaches "+f.destination()+checked)
	e.objects = []string{f.Call}
	return e
}

// checksOver words the checks that another flow lacks, or returns "".
func (f Flow) checksOver(other Flow) string {
	checks := slices.DeleteFunc(
		slices.Clone(f.Checks),
		func(c Check) bool { return slices.Contains(other.checkIDs(), c.ID) },
	)
	// Checks that differ only in their constant share their words.
	var leads []string
	constants := map[string][]string{}
	for _, c := range checks {
		lead := c.Text
		if i := strings.Index(c.Text, " `"); i > 0 && strings.HasSuffix(c.Text, "`") && !strings.HasPrefix(lead, "required") {
			lead = c.Text[:i+1]
		}
		if constants[lead] == nil {
			leads = append(leads, lead)
		}
		constants[lead] = append(constants[lead], c.Text[len(lead):])
	}
	return inWords(each(leads, func(lead string) string {
		return lead + strings.Join(sortedSet(constants[lead]), " or ")
	}))
}

// way lists where an edit could have made the flow what it is, the likeliest last.
func (f Flow) way() []inventory.Location {
	way := each(f.found.Path, func(s inventory.Step) inventory.Location { return s.Location })
	return slices.Concat(way, []inventory.Location{f.found.Location},
		each(f.found.Checks, func(c inventory.Check) inventory.Location { return c.Location }))
}

func (c *comparison) compareFlows(p paired[Action]) {
	was, is := p.was.Flows, p.is.Flows
	came, gone := flowsOver(is, was), flowsOver(was, is)
	if len(came)+len(gone) == 0 {
		if before, after := describeChecks(was), describeChecks(is); before != after && !c.respelled {
			edit := func() { p.was.Flows = is }
			if causes := c.causesOf[p.is.id()]; !differInForce(was, is, len(causes) > 0) {
				c.misstated(p, "checks", before, after, edit)
			} else if len(causes) > 0 {
				c.followers = append(c.followers, follower{causes, edit})
			}
		}
		return
	}
	c.fixed[p.is.id()] = true
	report := func(e effect, way []inventory.Location, add, remove []Flow) {
		k := c.causeOn(way, p.is, handlerPart, schemaPart)
		if k == nil {
			k = c.about(p.is, "flows", p.is.location(), p.is.definition())
		}
		k.say(e, p.is.Name)
		k.edit(p.review, func() { p.was.Flows = flowSet(append(flowsOver(p.was.Flows, remove), add...)) })
		c.fixed[p.is.id()] = c.fixed[p.is.id()] && e.kind != NewFlow && e.kind != CheckLost
	}
	left := gone
	for _, f := range came {
		e, former := succession(f, was, gone)
		former = flowsOver(former, is)
		left = flowsOver(left, former)
		report(e, f.way(), []Flow{f}, former)
	}
	for _, f := range left {
		report(f.about(FlowNarrowed, " no longer reaches "+f.destination()), nil, nil, []Flow{f})
	}
}

// differInForce reports whether checks differ only in that a requirement now picks a branch, as stored locks
// may word it, or the other way round where code was edited.
func differInForce(was, is []Flow, isEdited bool) bool {
	return slices.EqualFunc(was, is, func(a, b Flow) bool {
		return slices.EqualFunc(a.Checks, b.Checks, func(a, b Check) bool {
			return a.Text == b.Text || inventory.AsBranch(a.Text) == b.Text ||
				isEdited && a.Text == inventory.AsBranch(b.Text)
		})
	})
}

// succession says how a flow that the baseline lacks differs from the one whose place it takes, if any.
func succession(f Flow, was, gone []Flow) (effect, []Flow) {
	e, former := newFlowEffect(f), []Flow(nil)
	for _, old := range was {
		isGone := slices.ContainsFunc(gone, func(g Flow) bool { return g.key() == old.key() })
		lost, gained := old.checksOver(f), f.checksOver(old)
		switch {
		case old.Parameter != f.Parameter:
		case isGone && old.Kind == inventory.FlowCommand && f.Kind == inventory.FlowOption:
			return f.about(FlowNarrowed, " now reaches "+f.destination()+" in place of "+old.destination()), []Flow{old}
		case old.Kind != f.Kind || !isGone && old.Call != f.Call:
		case lost == "" && gained != "":
			return f.about(FlowNarrowed, " is now "+gained), []Flow{old}
		case lost == "":
			return f.about(HandlerChanged, " now reaches "+f.Call+" in place of "+old.Call), []Flow{old}
		case isGone && former == nil:
			if gained != "" {
				lost += ". It is now " + gained
			}
			e, former = f.about(CheckLost, " is no longer "+lost), []Flow{old}
			e.unsure = gained != ""
		}
	}
	return e, former
}

// flowsOver returns the flows that others lacks.
func flowsOver(flows, others []Flow) []Flow {
	known := bag{}.add(each(others, Flow.key)...)
	return slices.DeleteFunc(slices.Clone(flows), func(f Flow) bool { return known[f.key()] > 0 })
}

func describeChecks(flows []Flow) string {
	return strings.Join(
		sortedSet(each(flows, func(f Flow) string { return f.Parameter + ": " + f.checksOver(Flow{}) })),
		"\n",
	)
}

// creditFixes keeps the edit that brings a fix from outweighing it: a call that takes the
// place of another is no new power, and the code that holds the fix is as low as the fix.
func (c *comparison) creditFixes() {
	for _, k := range c.causes {
		if !slices.ContainsFunc(k.actions, func(a *Action) bool { return c.fixed[a.id()] }) {
			continue
		}
		isFix := k.has(FlowNarrowed)
		for _, e := range k.effects {
			if e.replaces {
				e.kind, e.severity = HelperChanged, composition.Medium
			}
			if isFix && e.isBare() {
				e.severity = composition.Low
			}
		}
	}
}
