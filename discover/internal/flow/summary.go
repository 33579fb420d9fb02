package flow

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// maxCalls bounds the dangerous calls that are kept for one input and one kind.
const maxCalls = 32

// summary is what a function does with inputs of one shape, whatever they come from.
type summary struct {
	hits   []hit
	result *value
	// outputs are the inputs that it changes, or nil.
	outputs []*value
	// established are the facts that hold wherever it succeeds.
	established []fact
	// parameters counts the inputs that are not captured variables.
	parameters int

	// index holds the places of the hits of each class.
	index map[hitClass][]int32
	// restsOn is the depth of the outermost pass under way that it depends on, or settled.
	restsOn int
	// needed is true once a call has used it.
	needed bool
	// ring holds the other functions of a recursion that it is the entrance to.
	ring []*ir.Node
}

// hit is an input at a dangerous call.
type hit struct {
	origin
	site
}

// site is a dangerous call and what a value decides there.
type site struct {
	kind  inventory.FlowKind
	at    *ir.Node
	call  string
	whole bool
	// midName marks a path in which fixed text starts the name that the value is in.
	midName bool
}

type hitClass struct {
	source
	owner *ir.Node
	kind  inventory.FlowKind
	whole bool
}

func (s *summary) add(h hit) {
	if s.index == nil {
		s.index = map[hitClass][]int32{}
	}
	class := hitClass{h.source, h.owner, h.kind, h.whole}
	places := s.index[class]
	for _, at := range places {
		if known := &s.hits[at]; known.at == h.at && known.site == h.site {
			known.origin = known.merged(h.origin)
			return
		}
	}
	if len(places) < maxCalls {
		s.index[class], s.hits = append(places, int32(len(s.hits))), append(s.hits, h)
	}
}

// weight grows with all that a further round could add.
func (s *summary) weight() int {
	weight := len(s.hits) + len(s.result.allTaints())
	for _, output := range s.outputs {
		if output != nil {
			weight += len(output.allTaints())
		}
	}
	return weight
}

type context struct {
	function
	shape  string
	detail detail
}

// apply calls a function. Its inputs are the receiver, the parameters and the captured variables.
func (r *run) apply(fn function, inputs []*value, at, owner *ir.Node) (result *value, outputs []*value) {
	detail, inputs := r.coarsened(fn.node, inputs)
	s := r.newShaper(inputs)
	callee := r.summarise(context{fn, string(s.shape), detail}, func() []*value { return mapped(inputs, s.abstract) })
	r.restsOn = min(r.restsOn, callee.restsOn)
	r.steps += len(s.shape)/8 + len(callee.hits) + callee.result.size

	name := cmp.Or(eval.FunctionName(fn.node), "a callback")
	passed := traceOf(at, "passed to "+name)
	entered := make([]origin, len(s.origins))
	for i, o := range s.origins {
		entered[i] = *o
		entered[i].trace, entered[i].owner = o.trace.then(passed), cmp.Or(owner, o.owner)
	}
	for _, h := range callee.hits {
		for i := range s.behind(h.input) {
			r.reached++
			r.add(hit{entered[i].through(h.origin), h.site})
		}
	}
	facts := func(inner []fact) []fact {
		outer := make([]fact, 0, len(inner))
		for _, f := range inner {
			input, path := f.input, f.path
			for i := range s.behind(input) {
				if f.source = s.origins[i].extended(path); len(outer) < maxFacts && indexAbout(outer, &f) < 0 {
					outer = append(outer, f)
				}
			}
		}
		return slices.Clip(outer)
	}
	var concrete func(v *value) *value
	concrete = func(v *value) *value {
		if v.size <= 1 && len(v.tests) == 0 {
			return v
		}
		copied := v.withParts(concrete)
		copied.tests, copied.taints = facts(v.tests), make([]taint, 0, len(v.taints))
		for _, t := range v.taints {
			for i := range s.behind(t.input) {
				// A helper that only hands its input back is no step on the path.
				from := s.origins[i]
				if t.trace != nil {
					from = &entered[i]
				}
				copied.taints = addTaint(copied.taints, taint{from.through(t.origin), t.position})
			}
		}
		return copied.done()
	}
	if owner == nil {
		r.establish(facts(callee.established))
	}
	outputs = make([]*value, len(inputs))
	for i, output := range callee.outputs {
		if output != nil {
			outputs[i] = concrete(output)
		}
	}
	return r.seen(concrete(callee.result)), outputs
}

func (a *Analysis) newRun(fn function) *run {
	return &run{
		Analysis: a, library: a.libraryOf(fn.node.File.Language), frame: fn.frame,
		summary:   &summary{result: null, restsOn: settled},
		variables: map[*ir.Variable]*value{}, changed: map[*ir.Variable]bool{},
	}
}

// pass reads a function once.
func (a *Analysis) pass(c context, inputs []*value) *summary {
	fn := c.function
	a.resolver.Refill(a.config.Steps)
	r := a.newRun(fn)
	r.detail = c.detail
	r.inputs, r.outputs = []*ir.Variable{receiver}, make([]*value, len(inputs))
	if first := fn.node.Kid(ir.ParamsAt).Kid(0); first.Has(ir.Receiver) && first.Kid(ir.TargetAt).Var != nil {
		r.inputs[0] = first.Kid(ir.TargetAt).Var
	}
	r.variables[r.inputs[0]] = inputs[0]
	params := eval.Parameters(fn.node)
	for _, param := range params {
		r.inputs = append(r.inputs, param.Kid(ir.TargetAt).Var)
	}
	r.parameters = len(r.inputs)
	for i, variable := range a.freeVariables(fn.node) {
		if r.inputs = append(r.inputs, variable); inputs[r.parameters+i] != absent {
			r.variables[variable] = inputs[r.parameters+i]
		}
	}
	for i, param := range params {
		v := r.typed(inputs[i+1], param.Kid(ir.TypeAt))
		if v.null {
			v = r.eval(param.Kid(ir.ValueAt))
		}
		if r.assign(param.Kid(ir.TargetAt), v); param.Has(ir.Field) {
			r.set(r.this(), r.self().withField(param.Kid(ir.TargetAt).Text, v))
			r.changed[r.this()] = true
		}
	}
	if fn.node.Has(ir.Constructor) {
		r.initialise(fn.node.Enclosing(ir.Class))
	}
	r.eval(fn.node.Kid(ir.BodyAt))
	r.finish(null)
	r.index = nil
	return r.summary
}

// initialise runs the fields of a class that are computed from its constructor's parameters.
func (r *run) initialise(class *ir.Node) {
	for _, member := range class.KidsOf(ir.BodyAt) {
		if member.Kind == ir.Assign && !member.Has(ir.Static) && member.File.Language.ImplicitThis {
			if v := r.eval(member.Kid(ir.ValueAt)); v.tainted {
				r.set(r.this(), r.self().withField(member.Kid(ir.TargetAt).Text, v))
			}
		}
	}
}
