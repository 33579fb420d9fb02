package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// findEditedActions gives a cause to each action that came or went, and to each part whose own code differs.
func (c *comparison) findEditedActions(pairs []paired[Action]) {
	held, scopeOf := map[string]bool{}, map[string]string{}
	// A scope or a file that is left with no action went as a whole.
	scopes, files := map[string]bool{}, map[string]bool{}
	for _, p := range pairs {
		if p.is != nil {
			scopes[p.is.Scope], files[p.is.File] = true, true
		}
		if p.kept() {
			held[p.was.identity()] = true
		}
		if !p.review.absent {
			scopeOf[key(string(p.was.Kind), p.was.Name, p.was.File)] = p.was.Scope
		}
	}
	formers, isRenamed := findRenamedActions(pairs), map[*Action]bool{}
	for is, was := range formers {
		// A tool that the baseline has under this name, here or elsewhere, is no mere rename.
		if held[is.identity()] || scopeOf[key(string(is.Kind), is.Name, is.File)] != "" {
			delete(formers, is)
		} else {
			isRenamed[was], c.formerNames[is.id()] = true, was.Name
		}
	}
	for _, p := range pairs {
		if p.is == nil {
			e, id := departure(p.was), []string{p.was.definition()}
			switch {
			case isRenamed[p.was]:
				e.ofRename, id = true, append(id, p.was.Scope)
			case held[p.was.identity()]:
				e.lead, e.rest = "One of the definitions of ", " went, and another stays."
			case !scopes[p.was.Scope]:
				id = []string{"scope", p.was.Scope}
			case !files[p.was.File]:
				id = []string{"file", p.was.File}
			}
			p.toggle(c.removed(p.was, e, id...))
			continue
		}
		var arrived *cause
		former := formers[p.is]
		if former != nil && !held[p.is.identity()] {
			arrived = c.renamedAction(former, p.is)
		} else if !p.kept() {
			arrived = c.arrived(p.is, held[p.is.identity()], scopeOf[key(string(p.is.Kind), p.is.Name, p.is.File)])
		}
		if arrived != nil {
			held[p.is.identity()] = true
			p.toggle(arrived)
		}
		for part := range partCount {
			u := c.root(part.in(&p.is.Digests), part.in(&p.was.Digests), !p.kept())
			if former != nil {
				u.inherited = part.in(&former.Digests).calls()
			}
			if arrived != nil {
				arrived.blame(u)
			} else if u.differs() {
				c.edited(p, u).blame(u)
			}
		}
	}
}

// about returns a cause that --accept knows by the name of its action.
func (c *comparison) about(a *Action, aspect string, at inventory.Location, id ...string) *cause {
	k := c.cause(at, append([]string{aspect}, id...)...)
	if k.aspect = aspect; k.spans == nil && at.Line > 0 {
		k.spans = []Span{{File: at.File, Line: at.Line}}
	}
	c.concern(k, a)
	return k
}

// definition is the same for a tool in each scope that holds it.
func (a *Action) definition() string { return key(a.Name, place(a.location())) }

// arrived reports an action that the baseline lacks. former is a scope in which the baseline has the same tool, or "".
func (c *comparison) arrived(a *Action, nameInUse bool, former string) *cause {
	e, at, id := arrival(a), a.location(), a.definition()
	switch {
	case nameInUse || former == a.Scope:
		e = duplicate(a)
	case former != "" && isUnattached(a.Scope):
		e = effect{
			kind:   SwitchChanged,
			before: former,
			after:  a.Scope,
			lead:   "No server or agent is seen to hold ",
			rest:   " any longer.",
		}
	case former != "":
		e = effect{kind: NewAttachment, before: former, after: a.Scope, lead: quote(a.Scope) + " now holds ", rest: "."}
		at = a.attachment()
		id = key(a.Scope, place(at))
	}
	k := c.about(a, "new", at, id)
	k.say(e, a.Name)
	if can := abilities(a.Capabilities, nil, a.Hosts, a); can != nil {
		k.say(effect{kind: CapabilityGained, rest: " can " + ListAbilities(can) + ".", objects: can}, a.Name)
	} else if a.Kind == inventory.Tool && e.kind == NewAction {
		k.say(effect{kind: CapabilityGained, lead: "Ambit recognises no capability in ", rest: "."}, a.Name)
	}
	for _, f := range a.Flows {
		k.say(newFlowEffect(f), a.Name)
	}
	return k
}

func arrival(a *Action) effect {
	where := " in " + quote(a.Scope)
	if isUnattached(a.Scope) {
		where = " that no server or agent is seen to hold"
	}
	rest := " is a new " + cmp.Or(string(a.Kind), "tool") + where + "."
	return effect{kind: NewAction, after: a.summary(), rest: rest}
}

func duplicate(a *Action) effect {
	return effect{
		kind:  DuplicateName,
		after: a.summary(),
		lead:  "Another definition takes the name ",
		rest:  " in " + quote(a.Scope) + ".",
	}
}

func departure(a *Action) effect {
	return effect{kind: ActionRemoved, before: a.summary(), lead: quote(a.Scope) + " no longer holds ", rest: "."}
}

func (c *comparison) removed(a *Action, e effect, id ...string) *cause {
	k := c.about(a, "removed", a.location(), id...)
	k.say(e, a.Name)
	k.removesCode = true
	return k
}

func (c *comparison) moved(from string, a *Action) *cause {
	k := c.about(a, "moved", a.location(), from, a.File)
	k.say(effect{kind: ActionMoved, before: from, after: a.File, rest: " moved to another file."}, a.Name)
	k.spans = nil
	return k
}

// summary is what a reviewer first wants to know of an action.
func (a *Action) summary() string {
	facts := string(a.Decision)
	if can := slices.Concat(a.Capabilities, a.APIs, a.Hosts); len(can) > 0 {
		facts += "; " + strings.Join(can, ", ")
	}
	return strings.TrimSpace(facts + "\n" + string(a.Description))
}

// edited returns the cause for a part whose own code differs. Actions that share the code share the cause.
func (c *comparison) edited(p paired[Action], u *unit) *cause {
	at, id := p.is.location(), p.is.definition()
	if len(u.vertices) > 0 {
		at = u.vertices[0].Location
		id = place(at)
	}
	if u.part == switchPart {
		// The same edit of many registrations is one of a condition or a filter around them.
		id = key(string(u.was.code()), string(u.is))
	}
	k := c.about(p.is, u.part.String(), at, id)
	k.entries = append(k.entries, p.review)
	switch u.part {
	case handlerPart:
		k.say(effect{kind: HandlerChanged, lead: "The handler of ", rest: " changed."}, p.is.Name)
	case approvalPart:
		if p.was.Approval == p.is.Approval {
			k.say(conditionChanged, p.is.Name)
		}
	}
	return k
}

var registrationChanged = effect{
	kind: SwitchChanged, lead: "The registration of ", rest: ", a condition around it or its scope's filter changed.",
}

var conditionChanged = effect{
	kind: ApprovalChanged,
	lead: "The condition under which a person approves ",
	rest: " changed.",
}

func (c *comparison) reachedByAction(k *cause, u *unit, b bond) {
	// That the list of a scope's tools has one more is no change of the others.
	if k.aspect != "new" || u.part != switchPart {
		c.concern(k, u.action)
	}
	k.isRun = k.isRun || b > mayRun
	if u.part == approvalPart && b > mayRun {
		k.say(conditionChanged, u.action.Name)
	}
}

func (c *comparison) rootOf(a *Action, p part) *unit { return c.graph.roots[p.in(&a.Digests)] }

// compareDeclaration reports the readable fields that differ, each under the cause that brought it about.
func (c *comparison) compareDeclaration(p paired[Action]) {
	was, is := p.was, p.is
	if was.File != is.File {
		c.moved(was.File, is).edit(p.review, func() { was.File = is.File })
	}
	// report puts a field's effect under the cause in its part of the code. Without one, the lock is wrong.
	report := func(part part, e effect, differs bool, edit func()) {
		var k *cause
		if u := c.rootOf(is, part); u.cause != nil || len(u.sources) > 0 || differs && len(u.causes) > 0 {
			k = cmp.Or(u.cause, slices.Concat(u.sources, u.causes)[0])
		} else if differs {
			// A docstring also describes the parameters.
			k = c.rootOf(is, descriptionPart).cause
		}
		if k != nil {
			k.say(e, is.Name)
			k.edit(p.review, edit)
		} else if differs {
			c.misstated(p, part.String(), e.before, e.after, edit)
		}
	}
	report(descriptionPart, descriptionEffect(was, is), !sameWords(string(was.Description), string(is.Description)),
		func() { was.Description = is.Description })
	e := schemaEffect(was, is)
	report(schemaPart, e, e.before != e.after, func() { was.Parameters = is.Parameters })

	// A flag need not have code of its own.
	var told *cause
	registration := c.rootOf(is, switchPart)
	flag := func(aspect string, u *unit, e effect, edit func()) {
		k := cmp.Or(u.cause, registration.cause)
		if causes := slices.Concat(u.sources, registration.sources, u.causes, registration.causes); k == nil &&
			len(causes) > 0 {
			k = causes[0]
		} else if k == nil {
			k = c.about(is, aspect, is.location(), is.definition())
		}
		k.say(e, is.Name)
		k.edit(p.review, edit)
		told = k
	}
	if was.Approval != is.Approval {
		flag("approval", c.rootOf(is, approvalPart), approvalEffect(was, is), func() { was.Approval = is.Approval })
	}
	if was.Hints.Describe() != is.Hints.Describe() {
		flag("hints", registration, hintsEffect(was.Hints, is.Hints), func() { was.Hints = is.Hints })
	}
	if was.Route != is.Route {
		e := effect{kind: SwitchChanged, before: was.Route, after: is.Route, lead: "The route of ", rest: " changed."}
		flag("route", registration, e, func() { was.Route = is.Route })
	}
	for _, k := range registration.sources {
		if k != told && k != registration.cause {
			k.say(effect{kind: SwitchChanged, lead: "Some of the edited code takes part in registering ", rest: "."}, is.Name)
		}
	}
	if k := registration.cause; k != nil && k != told {
		k.say(registrationChanged, is.Name)
	}
}

func (c *comparison) misstated(p paired[Action], field, before, after string, edit func()) {
	k := c.about(p.is, "mismatch", p.is.location(), field, p.is.definition())
	k.say(
		effect{kind: LockMismatch, before: before, after: after, lead: "The lock misstates the " + field + " of ", rest: "."},
		p.is.Name,
	)
	k.edit(p.review, edit)
	k.spans = nil
}

func approvalEffect(was, is *Action) effect {
	e := effect{
		kind: ApprovalChanged, before: cmp.Or(was.Approval, "none"), after: cmp.Or(is.Approval, "none"),
		lead: "The approval flag of ", rest: " changed.",
	}
	switch is.Approval {
	case "":
		e.rest = " was removed."
	case inventory.ApprovalAlways:
		e.kind, e.lead, e.rest = SwitchChanged, "A person now approves every call of ", "."
	}
	return e
}

func hintsEffect(was, is inventory.Hints) effect {
	e := effect{kind: HintsChanged, before: was.Describe(), after: is.Describe(), lead: "The hints of ", rest: " changed."}
	if softened := without(reassurances(is), reassurances(was)); len(softened) > 0 {
		e.kind, e.rest = HintSoftened, " now claim "+inWords(softened)+"."
	}
	return e
}

// reassurances lists the hints that lower a client's guard. MCP's default is the other value.
func reassurances(h inventory.Hints) []string {
	var list []string
	add := func(name string, value *bool, reassuring bool) {
		if value != nil && *value == reassuring {
			list = append(list, fmt.Sprintf("%s: %t", name, reassuring))
		}
	}
	add("readOnlyHint", h.ReadOnly, true)
	add("destructiveHint", h.Destructive, false)
	add("idempotentHint", h.Idempotent, true)
	add("openWorldHint", h.OpenWorld, false)
	return list
}

func descriptionEffect(was, is *Action) effect {
	e := effect{
		kind: DescriptionChanged, before: string(was.Description), after: string(is.Description),
		lead: "The description of ", rest: " changed.",
	}
	if e.before == e.after {
		e.rest = " changed in a part that is masked or computed."
	}
	return e
}

func schemaEffect(was, is *Action) effect {
	var wasNames, wasLines, isNames, isLines, phrases []string
	if !slices.Equal(was.Parameters, is.Parameters) {
		wasNames, wasLines = describeParameters(was.Parameters, is.Parameters)
		isNames, isLines = describeParameters(is.Parameters, was.Parameters)
	}
	phrase := func(names []string, verb string) {
		if len(names) > 0 {
			phrases = append(phrases, mention(names)+" "+verb)
		}
	}
	newNames := without(isNames, wasNames)
	phrase(newNames, "added")
	phrase(without(wasNames, isNames), "removed")
	phrase(without(isNames, newNames), "changed")
	// A lock holds only a digest of the rest, which also counts the files that a schema names.
	rest := " may differ: what it is built from, or a file that it names, changed."
	if phrases != nil {
		rest = sentence(" changed", strings.Join(phrases, "; "))
	}
	return effect{
		kind: SchemaChanged, before: strings.Join(wasLines, "\n"), after: strings.Join(isLines, "\n"),
		lead: "The input schema of ", rest: rest, added: newNames,
	}
}

// describeParameters returns a name and a line for each parameter that others lacks in that form.
func describeParameters(parameters, others []inventory.Parameter) (names, described []string) {
	known := bag{}.add(each(others, describeParameter)...)
	for _, p := range parameters {
		if line := describeParameter(p); known[line] == 0 {
			names, described = append(names, p.Name), append(described, line)
		}
	}
	return names, described
}

func describeParameter(p inventory.Parameter) string {
	facts := []string{cmp.Or(p.Type, "any"), "optional"}
	if p.Required {
		facts[1] = "required"
	}
	if p.Constrained {
		facts = append(facts, "constrained")
	}
	return squeeze(fmt.Sprintf("%s (%s) %s", p.Name, strings.Join(facts, ", "), p.Description))
}

// compareDecisions reports the decisions that no other change accounts for. A
// looser one can follow from any change, since it may have ended a finding.
func (c *comparison) compareDecisions(pairs []paired[Action]) {
	strictness := []composition.Decision{composition.PassThrough, composition.ReviewFailClosed, composition.Gate}
	all := c.causes
	for _, p := range pairs {
		if !p.kept() || p.was.Decision == p.is.Decision {
			continue
		}
		edit, causes := func() { p.was.Decision = p.is.Decision }, c.explaining(p.is.id())
		if slices.Index(strictness, p.is.Decision) > slices.Index(strictness, p.was.Decision) {
			causes = slices.DeleteFunc(causes, func(k *cause) bool { return k.has(ActionMoved) })
		} else if len(causes) == 0 {
			causes = all
		}
		if len(causes) > 0 {
			c.followers = append(c.followers, follower{causes, edit})
		} else {
			c.misstated(p, "decision", string(p.was.Decision), string(p.is.Decision), edit)
		}
	}
}

// explaining lists the causes that can alter how some actions are judged.
func (c *comparison) explaining(ids ...id) []*cause {
	var causes []*cause
	for _, a := range ids {
		causes = append(causes, c.causesOf[a]...)
	}
	if k := c.byID[settingsID]; k != nil {
		causes = append(causes, k)
	}
	return causes
}
