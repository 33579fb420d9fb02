// Package dispatch finds the code that runs for each tool: its handler, or for a
// tool that is only a schema, its branch of a dispatcher.
package dispatch

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// Past these, a branch is not told from the rest of its dispatcher, which all tools share.
const (
	// maxDepth is how many calls deep a dispatcher's branches are looked for.
	maxDepth = 5
	// maxDispatchers is the most functions that are searched for them.
	maxDispatchers = 60
)

// Result is the code of every definition.
type Result struct {
	Handlers map[*tools.Definition]*Handler
	// Unlisted are the branches that run a name which their server does not list.
	Unlisted []tools.Unresolved
}

// Handler is all that runs for one tool.
type Handler struct {
	// Tool is the definition, with the handler and the wrappers that were found for it.
	Tool *tools.Tool
	// Branches are its own parts of a dispatcher.
	Branches []Branch
	// Own is the code that belongs to this tool alone.
	Own []usage.Part
	// Possible is code that bears its name, which is too common to be sure of.
	Possible []usage.Part
}

type joiner struct {
	reader *usage.Reader
	eval   *eval.Evaluator
	found  *tools.Set
	result Result
	// users counts the tools that each function runs for. origins and makers count those at each origin
	// and in each function.
	users, origins, makers map[*ir.Node]int
	files                  map[*ir.File]map[string][]Branch
	variants               map[*ir.Node]map[string][]Branch
}

// Join finds the code of each definition.
func Join(r *usage.Reader, found *tools.Set) Result {
	j := &joiner{
		reader: r, eval: r.Eval, found: found, result: Result{Handlers: map[*tools.Definition]*Handler{}},
		users: map[*ir.Node]int{}, origins: map[*ir.Node]int{}, makers: map[*ir.Node]int{},
		files: map[*ir.File]map[string][]Branch{}, variants: map[*ir.Node]map[string][]Branch{},
	}
	for _, d := range found.Definitions {
		j.result.Handlers[d] = &Handler{Tool: new(*d.Tool)}
		j.origins[d.Origin]++
		j.makers[d.Origin.Enclosing(ir.Function)]++
		r.Begin()
		for _, fn := range j.wrapped(d.Handler.Value, 0) {
			j.users[fn.Node]++
		}
	}
	for _, server := range found.Scopes {
		if len(server.Dispatchers) > 0 {
			r.Begin()
			j.dispatch(server)
		}
	}
	for _, d := range found.Definitions {
		h := j.result.Handlers[d]
		r.Begin()
		j.findOwn(d.Declared, h)
		r.Begin()
		h.Own = ownCode(r, h)
	}
	return j.result
}

func (h *Handler) join(branches []Branch) {
	for _, b := range branches {
		known := slices.ContainsFunc(h.Branches, func(other Branch) bool { return other.Code.Node == b.Code.Node })
		if known || h.Tool.Origin.Contains(b.Code.Node) || b.Code.Node.Contains(h.Tool.Origin) {
			continue
		}
		if h.Branches = append(h.Branches, b); b.within != nil {
			h.Tool.Share(b.within)
		}
	}
}

// dispatch gives the tools of a low-level server their branches.
func (j *joiner) dispatch(server *tools.Scope) {
	listed := map[string]bool{}
	for _, p := range server.Placements {
		listed[p.Definition.Declared] = true
	}
	named := byName(j.branchesBelow(server.Dispatchers, listed))
	groups := map[*ir.Node]bool{}
	for _, p := range server.Placements {
		h := j.result.Handlers[p.Definition]
		if h.Tool.Usage.Form.Serves != "" {
			continue
		}
		for _, b := range named[p.Definition.Declared] {
			groups[b.group] = true
		}
		h.join(named[p.Definition.Declared])
		for _, dispatcher := range server.Dispatchers {
			for _, fn := range dispatcher.Options() {
				h.Tool.Share(fn)
			}
		}
	}
	if slices.ContainsFunc(j.found.Unresolved, func(entry *tools.Unresolved) bool { return entry.Scope == server }) {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if b := named[name][0]; !listed[name] && groups[b.group] {
			j.result.Unlisted = append(j.result.Unlisted, tools.Unresolved{
				Node: b.Claim, Frame: b.Code.Frame, Scope: server, Framework: server.Framework, Reason: tools.Unlisted,
				Detail: fmt.Sprintf("the dispatcher runs %q, which the server does not list", name),
			})
		}
	}
}

// branchesBelow returns the branches of some dispatchers, and of the functions that they call.
func (j *joiner) branchesBelow(pending []*eval.Value, listed map[string]bool) (all []Branch) {
	seen := map[usage.Part]bool{}
	for depth := 0; depth <= maxDepth && pending != nil; depth++ {
		var next []*eval.Value
		for _, fn := range eval.Join(pending...).Options() {
			if key := (usage.Part{Node: fn.Node, Frame: fn.Frame}); fn.Kind == eval.Func && !seen[key] &&
				len(seen) < maxDispatchers {
				seen[key] = true
				found := BranchesOf(j.reader, fn)
				called, entries := j.calledBy(fn, found, listed)
				all, next = slices.Concat(all, found, entries), append(next, called...)
			}
		}
		pending = next
	}
	return all
}

// calledBy returns the functions that a dispatcher calls outside the branches
// of listed tools, and the entries of the tables that it reads.
func (j *joiner) calledBy(
	fn *eval.Value,
	found []Branch,
	listed map[string]bool,
) (called []*eval.Value, entries []Branch) {
	own := map[*ir.Node]bool{}
	for _, b := range found {
		own[b.Claim] = own[b.Claim] || listed[b.name]
	}
	base := j.eval.Open(fn.Node, fn.Frame)
	fn.Node.Kid(ir.BodyAt).Walk(func(n *ir.Node) bool {
		if n.Kind == ir.Call && len(n.Kids) > 1 {
			if callee := j.reader.Shallow.Callee(n, j.eval.FrameAt(n, base)); callee.Kind == eval.Func {
				called = append(called, callee)
			}
		}
		if table := lookedUpIn(n); table != nil {
			if m := j.eval.Eval(table, j.eval.FrameAt(n, base)).First(eval.Map); m != nil && m.Node != nil {
				entries = append(entries, entriesOf(j.reader, m)...)
			}
		}
		return !own[n]
	})
	return called, entries
}

// lookedUpIn returns the table of an index or of a call of get, or nil.
func lookedUpIn(n *ir.Node) *ir.Node {
	switch first := n.Kid(0); {
	case n.Kind == ir.Index:
		return first
	case n.Kind == ir.Call && first.Is(ir.Member) && first.Text == "get":
		return first.Kid(0)
	}
	return nil
}
