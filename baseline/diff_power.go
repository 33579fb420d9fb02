package baseline

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// power is one list of what an action can do.
type power struct {
	names func(*Action) *[]string
	found func(*composition.Action) []composition.Capability
}

func can(a *composition.Action) []composition.Capability { return a.Can }

var (
	capabilities = &power{func(a *Action) *[]string { return &a.Capabilities }, can}
	indirect     = &power{func(a *Action) *[]string { return &a.Indirect }, can}
	apis         = &power{
		func(a *Action) *[]string { return &a.APIs },
		func(a *composition.Action) []composition.Capability { return a.APIs },
	}
	hosts = &power{
		func(a *Action) *[]string { return &a.Hosts },
		func(a *composition.Action) []composition.Capability { return a.Hosts },
	}
)

// shift is the powers that one cause gives an action, or takes from it.
type shift struct {
	cause *cause
	gain  bool
	names map[*power][]string
	path  []composition.Step
}

// comparePowers reports losses too: otherwise a lock could grant ahead of time what the code gains later.
func (c *comparison) comparePowers(p paired[Action]) {
	var shifts []*shift
	record := func(list *power, name string, gain bool, evidence composition.Evidence) {
		k := c.causeOfPower(p.is, gain, evidence)
		i := slices.IndexFunc(shifts, func(s *shift) bool { return s.cause == k && s.gain == gain })
		if i < 0 {
			i, shifts = len(shifts), append(shifts, &shift{cause: k, gain: gain, names: map[*power][]string{}})
		}
		if shifts[i].names[list] = append(shifts[i].names[list], name); shifts[i].path == nil {
			shifts[i].path = evidence.Path
		}
	}
	for _, power := range powers {
		was, is := *power.names(p.was), *power.names(p.is)
		for _, name := range without(is, was) {
			// What was the tool's own job and is now housekeeping is no gain.
			record(power, name, power != indirect || !slices.Contains(p.was.Capabilities, name), power.evidence(p.is, name))
		}
		for _, name := range without(was, is) {
			if power == indirect && slices.Contains(p.is.Capabilities, name) {
				record(power, name, true, power.evidence(p.is, name))
			} else {
				record(power, name, false, composition.Evidence{})
			}
		}
	}
	for _, s := range shifts {
		s.cause.say(s.effect(p), p.is.Name)
		s.cause.edit(p.review, func() {
			for power, names := range s.names {
				held, found := power.names(p.was), *power.names(p.is)
				*held = sortedSet(slices.Concat(without(*held, names), without(names, without(names, found))))
			}
		})
	}
}

var powers = []*power{capabilities, indirect, apis, hosts}

func (s *shift) effect(p paired[Action]) effect {
	// A capability that passes between the two lists is told once.
	names := func(power *power) []string {
		return slices.DeleteFunc(slices.Clone(s.names[power]), func(name string) bool {
			return slices.Contains(*power.names(p.is), name) != s.gain
		})
	}
	can := abilities(names(capabilities), names(apis), names(hosts), p.is)
	for _, ability := range abilities(names(indirect), nil, nil, nil) {
		can = append(can, "indirectly "+ability)
	}
	if !s.gain && can == nil {
		can = abilities(s.names[indirect], nil, nil, nil)
		return effect{kind: CapabilityLost, rest: " can now only indirectly " + ListAbilities(can) + "."}
	}
	if !s.gain {
		return effect{kind: CapabilityLost, rest: " can no longer " + ListAbilities(can) + "."}
	}
	e := effect{kind: CapabilityGained, rest: " can now " + ListAbilities(can) + ".", objects: can, path: s.path}
	if len(s.path) > 0 {
		e.at = s.path[len(s.path)-1].Location
	}
	e.replaces = len(s.names) == 1 && s.names[apis] != nil && len(without(p.was.APIs, p.is.APIs)) > 0
	return e
}

// abilities lists phrases that complete "the tool can …". a, which may be nil, supplies the evidence.
func abilities(capabilities, apis, hosts []string, a *Action) []string {
	terms := composition.Capabilities()
	var phrases []string
	for _, name := range capabilities {
		source := ""
		if a != nil && a.isOnlyDescribed(name) {
			source = " (going by its description)"
		}
		if i := slices.IndexFunc(terms, func(t composition.Term) bool { return t.Name == name }); i >= 0 {
			name = terms[i].Can
		}
		phrases = append(phrases, name+source)
	}
	for _, host := range hosts {
		// The code adds the rest of such a name at run time.
		if strings.HasSuffix(host, ".") {
			host += "*"
		}
		phrases = append(phrases, "reach "+host)
	}
	for _, api := range apis {
		phrases = append(phrases, "call "+api)
	}
	return phrases
}

// ListAbilities joins abilities, and says a verb once for all that follow each other with it.
func ListAbilities(can []string) string {
	var phrases []string
	for len(can) > 0 {
		verb, _, _ := strings.Cut(can[0], " ")
		if verb != "call" && verb != "reach" && verb != "indirectly" {
			phrases, can = append(phrases, can[0]), can[1:]
			continue
		}
		var objects []string
		for ; len(can) > 0 && strings.HasPrefix(can[0], verb+" "); can = can[1:] {
			objects = append(objects, can[0][len(verb)+1:])
		}
		phrases = append(phrases, verb+" "+inWords(objects))
	}
	last := len(phrases) - 1
	if last > 0 && strings.Contains(strings.Join(phrases, ""), " and ") {
		return strings.Join(phrases[:last], ", ") + ", and " + phrases[last]
	}
	return inWords(phrases)
}

// isOnlyDescribed reports whether nothing but the words of its description gives an action a capability.
func (a *Action) isOnlyDescribed(name string) bool {
	return a.found != nil && slices.ContainsFunc(a.found.Can, func(c composition.Capability) bool {
		return nameOf(c) == name && len(c.Evidence) > 0 &&
			!slices.ContainsFunc(c.Evidence, func(e composition.Evidence) bool { return e.Source != "description" })
	})
}

// evidence prefers what comes from code.
func (p *power) evidence(a *Action, name string) (evidence composition.Evidence) {
	for _, capability := range p.found(a.found) {
		for _, e := range capability.Evidence {
			if nameOf(capability) == name && (evidence.Source == "" || len(evidence.Path) == 0 && len(e.Path) > 0) {
				evidence = e
			}
		}
	}
	return evidence
}

func (c *comparison) causeOfPower(a *Action, gain bool, evidence composition.Evidence) *cause {
	parts := []part{handlerPart, descriptionPart, schemaPart, switchPart}
	switch evidence.Source {
	case "description":
		parts = []part{descriptionPart, schemaPart, handlerPart}
	case "schema":
		parts = []part{schemaPart, descriptionPart, handlerPart}
	case "code":
		parts = parts[:1]
	}
	way := each(evidence.Path, func(s composition.Step) inventory.Location { return s.Location })
	if k := c.causeOn(way, a, parts...); k != nil {
		return k
	}
	if !gain {
		return c.about(a, "lost", a.location(), a.definition())
	}
	at := a.location()
	if len(way) > 0 {
		at = way[len(way)-1]
	}
	return c.about(a, "gained", at, place(at))
}

// causeOn returns the cause in some parts of an action that lies furthest along a way, or else the first, or nil.
func (c *comparison) causeOn(way []inventory.Location, a *Action, parts ...part) *cause {
	var causes []*cause
	for _, p := range parts {
		causes = append(causes, c.rootOf(a, p).causes...)
	}
	if len(causes) == 0 {
		return nil
	}
	for i := len(way) - 1; i >= 0 && len(causes) > 1; i-- {
		if n := slices.IndexFunc(causes, func(k *cause) bool { return k.holds(way[i]) }); n >= 0 {
			return causes[n]
		}
	}
	return causes[0]
}
