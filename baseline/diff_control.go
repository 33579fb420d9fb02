package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/inventory"
)

// protective are the kinds of control whose loss or change may let more through.
var protective = []inventory.ControlKind{
	inventory.Middleware, inventory.Authentication, inventory.Transport, inventory.Guardrail, inventory.Approval,
	inventory.Filter,
}

// label names a control in a list.
func (c *Control) label() string { return controls.names(c)[0] }

// effect words what happened to a control.
func (c *Control) effect(what string) effect {
	e := effect{kind: SetupChanged, lead: "The " + string(c.Kind)}
	if c.Name != string(c.Kind) && c.Name != "" {
		e.lead, e.names = e.lead+" ", []string{c.Name}
	}
	if c.Scope != "" {
		e.rest = " of " + quote(c.Scope)
	}
	if e.rest += " " + what + "."; slices.Contains(protective, c.Kind) {
		e.kind = ControlChanged
	} else if c.Kind == inventory.Instructions {
		e.kind = InstructionsChanged
	}
	return e
}

func (c *comparison) findEditedControls(pairs []paired[Control]) {
	arrived := map[string]bool{}
	for _, p := range pairs {
		if p.is != nil && !p.kept() {
			arrived[p.is.identity()] = true
		}
	}
	for _, p := range pairs {
		if p.is == nil {
			c.removedControl(p, arrived[p.was.identity()])
			continue
		}
		p.was.File = p.is.File
		u := c.root(&p.is.Digest, &p.was.Digest, !p.kept())
		if p.kept() && !u.differs() {
			continue
		}
		e := p.is.effect("changed")
		if e.before, e.after = string(p.was.Text), string(p.is.Text); !p.kept() {
			e = p.is.effect("is new")
			// A further way in widens. Any other new control is code that has to be read.
			if e.after = string(p.is.Text); e.kind == ControlChanged && p.is.Kind != inventory.Transport {
				e.kind = SetupChanged
			}
		}
		k := c.aboutControl(p.is, p.is.at, place(p.is.at))
		k.say(e)
		k.blame(u)
		k.edit(p.review, func() { p.was.Text, p.review.absent = p.is.Text, false })
	}
}

// removedControl is low where the whole server or agent went with it.
func (c *comparison) removedControl(p paired[Control], hasNamesake bool) {
	e, at := p.was.effect("is gone"), inventory.Location{File: p.was.File}
	if hasNamesake {
		e = p.was.effect("is edited or replaced")
	}
	k := c.byID[key("removed", "scope", p.was.Scope)]
	scope, exists := c.now.scopes[p.was.Scope]
	if e.before = string(p.was.Text); k != nil && !exists {
		e.kind, k.controls = EntryRemoved, append(k.controls, p.was.label())
		k.say(e)
		p.toggle(k)
		return
	}
	if scope.File == at.File {
		at = scope
	}
	k = c.aboutControl(p.was, at, "removed", p.was.identity(), p.was.File)
	k.say(e)
	k.removesCode, k.spans = true, append(k.spans, Span{File: at.File, Line: 1, EndLine: wholeFile, Word: p.was.Name})
	p.toggle(k)
}

const wholeFile = 1 << 30

func (c *comparison) aboutControl(control *Control, at inventory.Location, id ...string) *cause {
	k := c.cause(at, append([]string{"control"}, id...)...)
	k.names, k.controls = append(k.names, controls.names(control)...), append(k.controls, control.label())
	if k.scope = cmp.Or(k.scope, control.Scope); k.spans == nil && control.code == nil && control.at.Line > 0 {
		k.spans = []Span{{File: at.File, Line: at.Line, EndLine: at.Line + strings.Count(string(control.Text), "\n")}}
	}
	return k
}

// reachedFromAround notes that a control or an unresolved entry reaches a cause. That is an edit
// of the entry itself where it refers to the code, or where the code runs for nothing but a control.
func (k *cause) reachedFromAround(u *unit, b bond) {
	origin := k.origins[0]
	isValue := origin.Constant || origin.EndLine == origin.Line
	if u.unresolved != nil {
		file := u.unresolved.File
		if b == refers || isValue && len(k.actions) == 0 && origin.File == file {
			k.say(effect{
				kind: UnresolvedChanged, lead: "An unresolved registration in ",
				rest: " refers to code that changed, and may now supply other tools.",
			}, file)
		} else if len(k.actions) == 0 {
			k.say(effect{kind: HelperChanged, lead: "It stands behind an unresolved registration in ", rest: "."}, file)
		}
		return
	}
	k.controls = append(k.controls, u.control.label())
	isOwn := b == refers || b == runs && !k.isRun
	if u.control.Kind == inventory.Transport {
		// Starting a server runs much else, so only the values that it is given count.
		isOwn = b == refers && isValue
	}
	if e := u.control.effect("changed"); e.kind == ControlChanged && isOwn {
		k.say(e)
	}
}

func (c *comparison) compareControlTexts(pairs []paired[Control]) {
	for _, p := range pairs {
		if !p.kept() || sameWords(string(p.was.Text), string(p.is.Text)) || c.graph.roots[&p.is.Digest].cause != nil {
			continue
		}
		var k *cause
		e := p.is.effect("changed")
		if causes := c.graph.roots[&p.is.Digest].causes; len(causes) > 0 {
			k = causes[0]
		} else {
			k, e = c.aboutControl(p.is, p.is.at, "text", place(p.is.at)), p.is.effect("is not as the lock states it")
			e.kind = LockMismatch
		}
		k.say(e)
		said := k.byText[key(string(e.kind), e.lead, e.rest)]
		said.before, said.after = string(p.was.Text), string(p.is.Text)
		k.edit(p.review, func() { p.was.Text = p.is.Text })
	}
}
