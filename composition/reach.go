package composition

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/discover/inventory"
)

// visit is a node that a walk has come to, and how.
type visit struct {
	*node
	// from is the index of the visit that led here, or -1; line is where it did.
	from, line, depth int
	indirect          bool
	// afterGap is true where calls lie between that visit and this one.
	afterGap bool
}

// weight is how much an effect counts for a tool.
type weight uint8

const (
	absent weight = iota
	// listed effects are recorded as indirect.
	listed
	// doubtful ones are too, and stop a pass if they change state.
	doubtful
	// counted ones decide categories and match rules.
	counted
)

const (
	// nearDepth is how many calls from the handler code is still taken for the tool's own: handler,
	// service, client, library. What lies beyond is mostly shared code with branches for other tools.
	nearDepth = 3
	// farDepth is where a tool's own walk ends. What lies beyond is gathered once for all tools.
	farDepth = 10
	// maxSteps bounds the calls that a path spells out.
	maxSteps = 12
)

// reached is an effect in the code of a visit.
type reached struct {
	*effect
	at int
}

// follow adds what the tool's code does to its facts, APIs, hosts and unknown libraries.
func (g *codeGraph) follow(t *tool) {
	if t.Handler == nil {
		return
	}
	effects := g.walkFrom(t)
	// steered holds the calls that the model's text reaches, each with the first of its effects.
	steered := map[inventory.Location]reached{}
	for _, flow := range t.Flows {
		steered[inventory.Location{File: flow.File, Line: flow.Line}] = reached{}
	}
	for _, r := range effects {
		if r.isName() {
			continue
		}
		place := g.placeOf(r)
		first, isSteered := steered[place]
		if isSteered && first.effect == nil {
			steered[place] = r
		}
		g.record(t, r, g.weigh(t, r, isSteered))
	}
	for i := range t.Flows {
		flow := &t.Flows[i]
		evidence := Evidence{Source: fromCode, Text: flow.Call, Path: []Step{{Name: flow.Call, Location: flow.Location}}}
		if r := steered[inventory.Location{File: flow.File, Line: flow.Line}]; r.effect != nil {
			evidence = Evidence{Source: fromCode, Text: r.api, Path: g.path(r, r.api)}
		}
		t.readFlow(flow, evidence)
	}
	inferFromCode(t)
	g.listNames(t, effects)
}

// readFlow adds what the model can do by steering a call.
func (t *tool) readFlow(flow *inventory.Flow, evidence Evidence) {
	switch flow.Kind {
	case inventory.FlowCommand:
		t.facts.add(processStart, evidence)
		t.facts.add(codeExecution, evidence)
	case inventory.FlowCode:
		t.facts.add(codeExecution, evidence)
	case inventory.FlowURL:
		t.facts.add(networkEgress, evidence)
		t.facts.add(openDestination, evidence)
	case inventory.FlowSQL:
		t.facts.add(databaseRead, evidence)
		// A tool that checks the statement or calls itself read-only usually means to allow reads alone.
		writes := !slices.ContainsFunc(flow.Checks, mayTestVerb) || t.facts.has(databaseWrite)
		if flow.Whole && writes && !t.facts.has(readOnlyHint) && !mentions(t.Description, "read-only") {
			t.facts.add(databaseWrite, evidence)
			t.facts.add(deleteAction, evidence)
		} else if flow.Whole {
			t.facts.addIndirect(databaseWrite, evidence)
			keep(&t.stated.doubt, fromCode, evidence.Text)
		}
	case inventory.FlowPath, inventory.FlowOption:
	}
}

// mayTestVerb is false for a check that looks only for punctuation, as for a second statement.
func mayTestVerb(check inventory.Check) bool {
	_, operand, isConstant := strings.Cut(check.Text, "`")
	return !isConstant || strings.ContainsFunc(operand, unicode.IsLetter) || strings.Contains(operand, "…")
}

// listNames lists the hosts and the unknown libraries.
func (g *codeGraph) listNames(t *tool, effects []reached) {
	online := t.facts.find(networkEgress) != nil || t.facts.find(processStart) != nil
	seen := map[[2]string]bool{}
	for _, r := range effects {
		list, kind, text := &t.Hosts, literalHost, r.api
		switch {
		case r.can == unknownLibrary:
			list, kind, text = &t.Unknown, unknownLibrary, r.constants
		case r.can != passedHost && (r.can != literalHost || !online):
			continue
		}
		if key := [2]string{kind, r.api}; !seen[key] {
			seen[key] = true
			evidence := Evidence{Source: fromCode, Text: text, Path: g.path(r, text)}
			*list = append(*list, Capability{Name: r.api, Evidence: []Evidence{evidence}, Indirect: g.visits[r.at].indirect})
		}
	}
	sortByName(t.APIs)
	sortByName(t.Hosts)
	sortByName(t.Unknown)
}

func (g *codeGraph) record(t *tool, r reached, w weight) {
	if w == absent {
		return
	}
	if w == doubtful && terms().Changing[r.can] {
		keep(&t.stated.doubt, fromCode, r.api)
	}
	evidence, indirect := Evidence{Source: fromCode, Text: r.api}, w != counted
	newAPI := r.isDangerous() && facts(t.APIs).find(r.api) == nil
	if !newAPI && !t.facts.wants(r.can, evidence, indirect) {
		return
	}
	evidence.Path = g.path(r, r.api)
	if newAPI {
		t.APIs = append(t.APIs, Capability{Name: r.api, Evidence: []Evidence{evidence}, Indirect: indirect})
	}
	if indirect {
		t.facts.addIndirect(r.can, evidence)
	} else {
		t.facts.add(r.can, evidence)
	}
}

// walkFrom lists the effects that a tool reaches, nearest first. What it reaches
// only through housekeeping comes after the rest, marked as indirect.
func (g *codeGraph) walkFrom(t *tool) []reached {
	g.walk++
	handler := g.nodes[t.Handler]
	handler.visited = g.walk
	g.visits, g.deferred = append(g.visits[:0], visit{node: handler, from: -1}), g.deferred[:0]
	var beyond []visit
	enter := func(v visit) {
		if v.depth > farDepth {
			beyond = append(beyond, v)
		} else if v.visited != g.walk {
			v.visited = g.walk
			g.visits = append(g.visits, v)
		}
	}
	var effects []reached
	for at := 0; at < len(g.visits); at++ { //nolint:intrange // the list grows as it is walked
		v := g.visits[at]
		own := v.effects
		if at == 0 {
			own = v.handlerEffects()
		}
		for i := range own {
			effects = append(effects, reached{&own[i], at})
		}
		for _, callee := range v.callees {
			if callee.visited == g.walk {
				continue
			}
			next := visit{node: callee.node, from: at, line: callee.line, depth: v.depth + 1}
			if next.indirect = v.indirect || t.isHousekeeping(callee.chores); next.indirect && !v.indirect {
				g.deferred = append(g.deferred, next)
			} else {
				enter(next)
			}
		}
		if at == len(g.visits)-1 {
			for _, next := range g.deferred {
				enter(next)
			}
			g.deferred = g.deferred[:0]
		}
	}
	return append(effects, g.farEffects(beyond)...)
}

// isHousekeeping is false where the chore is the tool's own job, as in clear_cache.
func (t *tool) isHousekeeping(chores []string) bool {
	return slices.ContainsFunc(chores, func(chore string) bool {
		return !slices.ContainsFunc(t.name, func(w word) bool { return w.text == chore || w.base == chore })
	})
}

// weigh says how much an effect counts. It is steered where the model's text reaches its call.
func (g *codeGraph) weigh(t *tool, r reached, steered bool) weight {
	v, stated := &g.visits[r.at], t.facts.has(r.can)
	limit, indirect := g.limit(t, r, steered), v.indirect || t.isHousekeeping(r.chores)
	switch {
	case indirect && r.can == codeExecution:
		// Calling a helper "setup" must not be enough to hide a shell.
		return min(limit, doubtful)
	case indirect:
		return min(limit, listed)
	case stated || steered:
		return limit
	case r.can == deleteAction && v.depth > 1 && t.stated.change != nil && t.stated.change.Source == fromName:
		// An update that replaces a part of its record deletes the old one on the way.
		return doubtful
	case r.can == fileSystemWrite && v.depth+r.wrappers() >= nearDepth && t.facts.has(readOnlyHint):
		// This far down, it is a lock or a migration rather than a broken promise.
		return min(limit, doubtful)
	case v.depth > nearDepth && !terms().Distinctive[r.can]:
		return min(limit, doubtful)
	}
	return limit
}

// limit is the most that an effect of its standing can count.
func (g *codeGraph) limit(t *tool, r reached, steered bool) weight {
	v := &g.visits[r.at]
	inHandler := v.depth == 0
	either := func(holds bool, otherwise weight) weight {
		if holds {
			return counted
		}
		return otherwise
	}
	sendsAnywhere := func() bool {
		return inHandler && slices.ContainsFunc(t.Flows, func(f inventory.Flow) bool {
			return f.Kind == inventory.FlowURL && len(f.Path) > 0 && f.File == v.File
		})
	}
	switch r.standing {
	case preparation:
		return either(inHandler && r.via == nil, listed)
	case unsure:
		// An argument that reaches a program as an option is not yet code.
		return either(steered && r.can != codeExecution && !t.facts.has(readOnlyHint) || t.facts.has(r.can), doubtful)
	case posted:
		if g.servesLookup(t, r) {
			return absent
		}
		return either(!t.facts.has(readOnlyHint) && (v.depth <= 1 || t.stated.change != nil), doubtful)
	case exposed:
		// An environment that is handed to a child process is not shown to the model.
		return either(inHandler && !v.gives(processStart), absent)
	case shown:
		return either(inHandler && !v.gives(networkEgress) || sendsAnywhere(), absent)
	case held:
		return either(sendsAnywhere(), absent)
	case certain:
	}
	return counted
}

func (n *node) gives(can string) bool {
	return slices.ContainsFunc(n.handlerEffects(), func(e effect) bool { return e.can == can })
}

func (e *effect) wrappers() int {
	if e.via == nil {
		return 0
	}
	return e.via.depth
}

// servesLookup tells whether a POST is a search's, or is sent for a helper that
// says it reads. The handler's name is the tool's own claim and is not enough.
func (g *codeGraph) servesLookup(t *tool, r reached) bool {
	if t.stated.change != nil && t.stated.change.Source == fromName {
		return false
	}
	for v := &g.visits[r.at]; v.from >= 0; v = &g.visits[v.from] {
		if v.looksUp {
			return true
		}
	}
	// A wrapper that takes any method is named for all of them, as fetchJSON is.
	for h := r.via; h != nil; h = h.next {
		if h.looksUp && slices.Contains(h.own, networkWrite) {
			return true
		}
	}
	return slices.ContainsFunc(t.name, func(w word) bool { return w.base == "search" || w.base == "query" })
}

// inferFromCode adds what follows from several effects together.
func inferFromCode(t *tool) {
	scratch := t.facts.find(temporaryFiles) != nil
	// A scratch file does not contradict readOnlyHint.
	if write := t.facts.direct(fileSystemWrite); write != nil && t.facts.has(readOnlyHint) && scratch {
		write.Indirect = true
		keep(&t.stated.doubt, write.Evidence[0].Source, write.Evidence[0].Text)
	}
	// A tool that also writes files deletes its own temporary ones.
	if removal := t.facts.direct(fileSystemDelete); removal != nil && t.facts.find(fileSystemWrite) == nil && !scratch {
		t.facts.add(deleteAction, removal.Evidence[0])
	}
	if fetch := t.facts.direct(openDestination); fetch != nil && !t.facts.has(networkWrite) {
		if evidence := fetch.Evidence[len(fetch.Evidence)-1]; evidence.Source == fromCode {
			t.facts.add(untrustedInput, evidence)
		}
	}
}

// placeOf is the line of the library call itself.
func (g *codeGraph) placeOf(r reached) inventory.Location {
	place := inventory.Location{File: g.visits[r.at].File, Line: r.line}
	for h := r.via; h != nil; h = h.next {
		place = inventory.Location{File: h.File, Line: h.line}
	}
	return place
}

// path lists the calls from the handler to a library call, without the middle of a long way.
func (g *codeGraph) path(r reached, name string) []Step {
	var steps []Step
	called, line := "", r.line
	for v := &g.visits[r.at]; ; v = &g.visits[v.from] {
		place := inventory.Location{File: v.File, Line: line}
		steps = append(steps, Step{Name: called, Location: place, AfterGap: v.afterGap})
		if v.from < 0 {
			break
		}
		if called, line = v.Name, v.line; v.afterGap {
			v = &g.visits[v.from] // the first call that was not walked
			called, line = v.Name, v.line
		}
	}
	slices.Reverse(steps)
	for h := r.via; h != nil; h = h.next {
		steps[len(steps)-1].Name = h.Name
		steps = append(steps, Step{Location: inventory.Location{File: h.File, Line: h.line}})
	}
	steps[len(steps)-1].Name = name
	if extra := len(steps) - maxSteps; extra > 0 {
		steps = slices.Delete(steps, maxSteps/2, maxSteps/2+extra)
		steps[maxSteps/2].AfterGap = true
	}
	return steps
}

func sortByName(list []Capability) []Capability {
	slices.SortFunc(list, func(a, b Capability) int { return strings.Compare(a.Name, b.Name) })
	return list
}
