// Package flow follows the arguments of tools to the places where they decide something
// dangerous. It is one analysis for all languages; what libraries and programs do is data.
//
// A function is read once for each shape of its inputs: their constant text, their members
// and where an argument stands in them, but not which argument that is. The result is a
// summary that every caller with that shape shares, and a recursion is read until its
// summary stops growing. A call that no argument reaches is not followed.
//
// The evaluator says what a name or a call refers to. Its values are not used: it prunes
// to find names, where this analysis must keep every way.
package flow

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// stepsPerResolverStep scales the limit of a scan to the cheaper steps of this analysis.
const stepsPerResolverStep = 10

// Config is what an analysis reads with.
type Config struct {
	// Resolver is the shallow evaluator of Corpus.
	Resolver *eval.Evaluator
	Corpus   *corpus.Group
	// Steps bounds the resolver's work in one function, and with it the work from one start.
	Steps  int
	Sinks  []inventory.Sink
	Locate func(*ir.Node) inventory.Location
	// Schema reads a schema that a handler parses its arguments with.
	Schema func(*ir.Node) inventory.Schema
}

// Code is a piece of source in the frame that it runs in.
type Code struct {
	Node  *ir.Node
	Frame *eval.Frame
}

// Tool is where the arguments of one tool enter the code.
type Tool struct {
	// Own are its handlers and its branches of dispatchers.
	Own []Code
	// Shared are the dispatchers and wrappers that run before them.
	Shared     []*eval.Value
	Parameters []Parameter
}

// Result is what was found for one tool.
type Result struct {
	Flows []inventory.Flow
	// Stopped is true where the limit on steps ended the search.
	Stopped bool
}

// Analysis holds what the tools of one group of packages share.
type Analysis struct {
	config   Config
	resolver *eval.Evaluator
	// owned are the handlers and branches of all tools.
	owned map[*ir.Node]bool

	libraries    map[*ir.Language]*library
	summaries    map[context]*summary
	starts       map[function]*start
	identities   map[reference]int
	free         map[*ir.Node][]*ir.Variable
	names        map[function]*value
	constants    map[*ir.Node]*value
	methods      map[methodName][]*eval.Value
	descriptions map[callName]described
	schemas      map[*ir.Node][]Parameter

	recursion
	// steps are those taken for the latest tool, and refilled the tools that have had theirs from this start.
	steps    int
	refilled map[*ir.Node]bool
	stopped  bool
	scratch  []fact
}

// Follow returns the flows of each tool.
func Follow(config Config, tools []Tool) []Result {
	a := &Analysis{
		config: config, resolver: config.Resolver, owned: map[*ir.Node]bool{},
		libraries: map[*ir.Language]*library{}, summaries: map[context]*summary{}, starts: map[function]*start{},
		identities: map[reference]int{}, free: map[*ir.Node][]*ir.Variable{}, names: map[function]*value{},
		constants: map[*ir.Node]*value{}, methods: map[methodName][]*eval.Value{},
		descriptions: map[callName]described{}, schemas: map[*ir.Node][]Parameter{},
		recursion: recursion{
			active:      [details]map[*ir.Node][]int{{}, {}, {}},
			provisional: map[context]*summary{}, earlier: map[context]*summary{},
		},
	}
	for _, t := range tools {
		for _, c := range t.Own {
			a.owned[c.Node] = true
		}
	}
	results := make([]Result, len(tools))
	for i := range tools {
		results[i] = a.follow(&tools[i])
	}
	return results
}

// start is a function that is read with an input in every parameter.
type start struct {
	function
	// hits are by the code that owns them.
	hits    map[*ir.Node][]hit
	stopped bool
}

func (a *Analysis) start(fn function) *start {
	s := a.starts[fn]
	if s != nil {
		return s
	}
	inputs := make([]*value, 1+len(eval.Parameters(fn.node)))
	for i := range inputs {
		inputs[i] = value{text: hole, open: true, taints: []taint{{origin: origin{source: source{input: i}}}}}.done()
	}
	params := eval.Parameters(fn.node)
	others := slices.ContainsFunc(params, func(param *ir.Node) bool { return !isContext(param) })
	for i, param := range params {
		// A context leads to the arguments only where nothing else does.
		if others && isContext(param) {
			inputs[i+1] = unknown
		}
	}
	if others || !a.holdsArguments(fn) {
		inputs[0] = unknown
	}
	for range a.freeVariables(fn.node) {
		inputs = append(inputs, absent)
	}
	a.steps, a.refilled, a.stopped = 0, map[*ir.Node]bool{}, false
	s = &start{function: fn, hits: map[*ir.Node][]hit{}}
	for _, h := range a.summarise(context{function: fn}, func() []*value { return inputs }).hits {
		s.hits[h.owner] = append(s.hits[h.owner], h)
	}
	s.stopped, a.starts[fn] = a.stopped, s
	return s
}

func (a *Analysis) allowance() int { return a.config.Steps * stepsPerResolverStep }

// refill gives each tool of a dispatcher steps of its own.
func (a *Analysis) refill(owner *ir.Node) {
	if !a.refilled[owner] {
		a.refilled[owner], a.steps = true, 0
	}
}

// entrance is a function by which a tool's arguments come in.
type entrance struct {
	function
	// own is false for one that other tools come through too.
	own bool
}

func (a *Analysis) entrances(t *Tool) []entrance {
	var found []entrance
	add := func(fn *ir.Node, f *eval.Frame, own bool) {
		if fn.Kid(ir.BodyAt) != nil && !slices.ContainsFunc(found, func(e entrance) bool { return e.node == fn }) {
			found = append(found, entrance{function{fn, a.resolver.FrameAt(fn.Kid(ir.ParamsAt), f)}, own})
		}
	}
	for _, c := range t.Own {
		switch around := c.Node.Enclosing(ir.Function); {
		case c.Node.Kind == ir.Function:
			add(c.Node, c.Frame, true)
		case around != nil && (c.Node.Parent.Is(ir.Case) || c.Node.Parent.Is(ir.If)):
			add(around, c.Frame, false)
		default:
			// A wrapper's call holds the handler, or a call that makes it.
			c.Node.Walk(func(n *ir.Node) bool {
				if n.Kind == ir.Function {
					add(n, c.Frame, true)
				} else if n.Kind == ir.Call && n != c.Node {
					for _, fn := range madeBy(a.resolver.Callee(n, c.Frame)) {
						add(fn, nil, true)
					}
				}
				return n.Kind != ir.Function
			})
		}
	}
	for _, fn := range t.Shared {
		if fn.Kind == eval.Func {
			add(fn.Node, a.resolver.General(fn), false)
		}
	}
	return found
}

// madeBy returns the functions that a factory returns, also where it converts one to a type of its own.
func madeBy(factory *eval.Value) []*ir.Node {
	var found []*ir.Node
	if factory.Kind != eval.Func {
		return nil
	}
	factory.Node.Kid(ir.BodyAt).Walk(func(n *ir.Node) bool {
		if n.Kind == ir.Function && (n.Parent.Is(ir.Return) || n.Parent.Is(ir.Call) && n.Parent.Parent.Is(ir.Return)) {
			found = append(found, n)
		}
		return n.Kind != ir.Function
	})
	return found
}

// flowKey identifies a flow of one tool.
type flowKey struct {
	parameter string
	kind      inventory.FlowKind
	at        *ir.Node
}

// arrival is a hit as the flow of one parameter.
type arrival struct {
	hit
	argument
	from *ir.Node
}

// graver orders the ways to one call: the least checked counts, and then the one that is spliced in.
func (h hit) graver(other hit) bool {
	return cmp.Or(len(h.checks)-len(other.checks), bit(h.whole)-bit(other.whole), bit(h.midName)-bit(other.midName)) < 0
}

func (a *Analysis) follow(t *Tool) Result {
	var result Result
	best := map[flowKey]arrival{}
	for _, e := range a.entrances(t) {
		s := a.start(e.function)
		result.Stopped = result.Stopped || s.stopped
		hits := s.hits[nil]
		for _, c := range t.Own {
			hits = slices.Concat(hits, s.hits[c.Node])
		}
		here := map[flowKey]arrival{}
		for _, h := range hits {
			found, ok := a.argumentOf(t, e, h)
			if !ok {
				continue
			}
			key, next := flowKey{found.name, h.kind, h.at}, arrival{h, found, e.node}
			if known, ok := here[key]; !ok || h.graver(known.hit) {
				here[key] = next
			}
		}
		for key, next := range here {
			// An entrance further out sees the checks of the dispatcher too.
			if known, ok := best[key]; !ok || len(next.checks) > len(known.checks) {
				best[key] = next
			}
		}
	}
	for found := range maps.Values(best) {
		result.Flows = append(result.Flows, a.record(found))
	}
	slices.SortFunc(result.Flows, func(a, b inventory.Flow) int {
		return cmp.Or(cmp.Compare(a.Parameter, b.Parameter), cmp.Compare(a.Kind, b.Kind), a.Compare(b.Location),
			a.EndColumn-b.EndColumn, cmp.Compare(a.Call, b.Call))
	})
	return result
}

func (a *Analysis) record(found arrival) inventory.Flow {
	locate := a.config.Locate
	flow := inventory.Flow{
		Parameter: found.name, Kind: found.kind, Location: locate(found.at), Call: found.call, Whole: found.whole,
		MidName: found.midName, Checks: []inventory.Check{},
	}
	way := traceOf(found.declaration, "enters here").then(found.trace).then(traceOf(found.at, "reaches "+found.call))
	steps, omitted := way.shown()
	for i, s := range steps {
		if i == shownSteps && omitted > 0 {
			s.note = fmt.Sprintf("%s, after %d steps that are left out", s.note, omitted)
		}
		flow.Path = append(flow.Path, inventory.Step{Location: locate(s.at), Note: s.note})
	}
	add := func(f fact, kind inventory.CheckKind) {
		c, ok := f.record(found.kind, locate(f.at))
		c.Kind = cmp.Or(kind, c.Kind)
		if ok && !slices.ContainsFunc(flow.Checks, func(known inventory.Check) bool { return known.ID == c.ID }) {
			flow.Checks = append(flow.Checks, c)
		}
	}
	for _, f := range found.checks {
		add(f, "")
	}
	if found.schema.name != "" {
		found.schema.at = found.declaration
		add(fact{check: &found.schema}, inventory.CheckSchema)
	}
	slices.SortFunc(flow.Checks, func(a, b inventory.Check) int { return cmp.Compare(a.ID, b.ID) })
	return flow
}
