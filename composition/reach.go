package composition

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover"
)

// visit is a node that a walk has come to, and how.
type visit struct {
	*node
	// from is the index of the visit that led here, or -1; line is where it did.
	from, line, depth int
	indirect          bool
}

// follow adds what the tool's code does to its facts, APIs and hosts.
func (g *codeGraph) follow(t *tool) {
	if t.Handler == nil {
		return
	}
	g.walkFrom(t)
	var apis, hosts facts
	for at := range g.visits {
		v := &g.visits[at]
		for _, e := range v.effects {
			applies, indirect := g.weigh(t, v, e)
			if !applies {
				continue
			}
			evidence := Evidence{Source: fromCode, Text: e.api}
			wanted, listed := t.facts.wants(e.can, evidence, indirect), terms().Harmless[e.can] || apis.find(e.api) != nil
			if !wanted && listed {
				continue
			}
			evidence.Path = g.path(at, e.api, e.line)
			if !listed {
				apis = append(apis, Capability{Name: e.api, Evidence: []Evidence{evidence}, Indirect: indirect})
			}
			if indirect {
				t.facts.addIndirect(e.can, evidence)
			} else {
				t.facts.add(e.can, evidence)
			}
		}
	}
	inferFromCode(t)
	online := t.facts.find(networkEgress) != nil || t.facts.find(processStart) != nil
	for at, v := range g.visits {
		for _, h := range v.hosts {
			if (online || h.passed) && hosts.find(h.name) == nil {
				evidence := Evidence{Source: fromCode, Text: h.name, Path: g.path(at, h.name, h.line)}
				hosts = append(hosts, Capability{Name: h.name, Evidence: []Evidence{evidence}, Indirect: v.indirect})
			}
		}
	}
	t.APIs, t.Hosts = sortByName(apis), sortByName(hosts)
}

// walkFrom lists the code that a tool reaches, nearest first. What it reaches
// only through housekeeping comes last, marked as indirect.
func (g *codeGraph) walkFrom(t *tool) {
	g.walk++
	handler := g.node(t.Handler)
	handler.visited = g.walk
	g.visits, g.deferred = append(g.visits[:0], visit{node: handler, from: -1}), g.deferred[:0]
	enter := func(v visit) {
		if v.visited != g.walk {
			v.visited = g.walk
			g.visits = append(g.visits, v)
		}
	}
	for at := 0; at < len(g.visits); at++ {
		v := g.visits[at]
		for i, callee := range g.callees(v.node) {
			if callee == nil || callee.visited == g.walk {
				continue
			}
			next := visit{callee, at, v.Refs[i].Line, v.depth + 1, v.indirect || isHousekeeping(callee, t)}
			if next.indirect && !v.indirect {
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
}

// isHousekeeping is false where the chore is the tool's own job, as in clear_cache.
func isHousekeeping(n *node, t *tool) bool {
	return len(n.chores) > 0 && !slices.ContainsFunc(t.name, func(w word) bool {
		return slices.Contains(n.chores, w.text) || slices.Contains(n.chores, w.base)
	})
}

// weigh decides whether an effect counts for a tool, and whether only indirectly.
func (g *codeGraph) weigh(t *tool, v *visit, e effect) (applies, indirect bool) {
	inHandler := v.depth == 0
	switch e.when {
	case ifNear:
		return true, !inHandler
	case ifCommand:
		return v.depth <= 1 && !v.indirect || t.facts.has(commandParameter), v.indirect
	case ifSQL:
		return inHandler || t.facts.has(sqlParameter), v.indirect
	case ifURL:
		return t.facts.has(urlParameter) && v.depth <= 2 && !v.indirect, false
	case ifPost:
		return !g.servesLookup(t, v), v.indirect
	case ifExposed:
		// An environment that is handed to a child process is not shown to the model.
		return inHandler && !v.gives(processStart), false
	case ifShown:
		return inHandler && !v.gives(networkEgress) || sendsAnywhere(t, v), false
	case ifSent:
		return sendsAnywhere(t, v), false
	}
	return true, v.indirect
}

func sendsAnywhere(t *tool, v *visit) bool {
	return v.depth == 0 && v.gives(openDestination) && t.facts.has(urlParameter)
}

// servesLookup tells whether a POST is a search's, or is sent for a helper that
// says it reads. The handler's name is the tool's own claim and is not enough.
func (g *codeGraph) servesLookup(t *tool, v *visit) bool {
	for ; v.from >= 0; v = &g.visits[v.from] {
		if v.looksUp {
			return true
		}
	}
	return slices.ContainsFunc(t.name, func(w word) bool { return w.base == "search" || w.base == "query" })
}

// inferFromCode adds what follows from several effects together.
func inferFromCode(t *tool) {
	// A tool that also writes files deletes its own temporary ones.
	if removal := t.facts.direct(fileSystemDelete); removal != nil && t.facts.find(fileSystemWrite) == nil {
		t.facts.add(deleteAction, removal.Evidence[0])
	}
	if fetch := t.facts.direct(openDestination); fetch != nil && !t.facts.has(networkWrite) {
		if evidence := fetch.Evidence[len(fetch.Evidence)-1]; evidence.Source == fromCode {
			t.facts.add(untrustedInput, evidence)
		}
	}
}

// path lists the calls from the handler to a library call in the code of one visit.
func (g *codeGraph) path(at int, name string, line int) []Step {
	steps := make([]Step, g.visits[at].depth+1)
	for i := len(steps) - 1; i >= 0; i-- {
		v := &g.visits[at]
		steps[i] = Step{Name: name, Location: discover.Location{File: v.File, Line: line}}
		at, name, line = v.from, v.Name, v.line
	}
	return steps
}

func sortByName(list []Capability) []Capability {
	slices.SortFunc(list, func(a, b Capability) int { return strings.Compare(a.Name, b.Name) })
	return list
}
