package flow

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

const (
	// maxRounds bounds the passes over a recursion.
	maxRounds = 3
	// maxCalls bounds the dangerous calls that are kept for one input and one kind.
	maxCalls = 32
)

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
	// provisional is true where it rests on a summary that was not finished, and needed once a call has used it.
	provisional, needed bool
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
	shape string
}

// shaper replaces the taints of a call's inputs by numbered ones, and spells the shape that is left.
type shaper struct {
	*Analysis
	origins []*origin
	shape   []byte
}

func (s *shaper) text(text string) {
	s.shape = append(binary.AppendUvarint(s.shape, uint64(len(text))), text...)
}

func (s *shaper) numbers(numbers ...int) {
	for _, number := range numbers {
		s.shape = binary.AppendUvarint(s.shape, uint64(number))
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// identity numbers the functions and references that shapes name.
func (s *shaper) identity(key reference) int {
	if s.identities[key] == 0 {
		s.identities[key] = len(s.identities) + 1
	}
	return s.identities[key]
}

type reference struct {
	function
	kind eval.Kind
	name string
}

func referenceOf(v *eval.Value) reference {
	switch {
	case v == nil:
		return reference{}
	case v.Kind == eval.Instance:
		return reference{function: function{node: v.Of.Node}, kind: v.Kind}
	case v.Kind == eval.External:
		return reference{kind: v.Kind, name: qualified(v)}
	}
	return reference{function: function{v.Node, v.Frame}, kind: v.Kind}
}

// spell adds the shape of a value.
func (s *shaper) spell(v *value) {
	if v == absent {
		s.numbers(0)
		return
	}
	s.numbers(1, bit(v.null), bit(v.open), bit(v.many), len(v.taints), len(v.lists), len(v.closures), len(v.fields))
	s.numbers(s.identity(referenceOf(v.ref)))
	s.text(v.text)
	s.text(v.label)
	for _, list := range v.lists {
		s.numbers(len(list))
	}
	for _, f := range v.fields {
		s.text(f.name)
	}
	for _, c := range v.closures {
		s.numbers(s.identity(reference{function: c.function}))
	}
	v.eachPart(s.spell)
	for i := range v.taints {
		t := &v.taints[i]
		s.numbers(s.numberOf(&t.origin), bit(t.followed), bit(t.derived))
		s.text(t.before)
	}
}

func (s *shaper) numberOf(o *origin) int {
	for i, known := range s.origins {
		if known.input == o.input && known.owner == o.owner && known.path == o.path &&
			(same(known.checks, o.checks) || slices.EqualFunc(known.checks, o.checks, fact.equal)) {
			return i
		}
	}
	s.origins = append(s.origins, o)
	return len(s.origins) - 1
}

// abstract returns a value that was spelled, as a callee sees it.
func (s *shaper) abstract(v *value) *value {
	if v == absent || v.size <= 1 && len(v.tests) == 0 {
		return v
	}
	copied := v.withParts(s.abstract)
	copied.tests, copied.taints = nil, slices.Clone(v.taints)
	for i := range v.taints {
		copied.taints[i].origin = origin{source: source{input: s.numberOf(&v.taints[i].origin)}}
	}
	return &copied
}

// widened keeps of a value only what takes few forms: its inputs, and whether text stands before them.
func widened(v *value) *value {
	if !v.tainted && len(v.closures) == 0 {
		return unknown
	}
	wide := v.withParts(widened)
	wide.fields = slices.DeleteFunc(wide.fields, func(f field) bool { return f.value == unknown })
	wide.text, wide.open, wide.label, wide.lists, wide.taints = hole, true, "", nil, nil
	for _, t := range v.pruned(0).taints {
		if t.before != "" {
			t.before = hole
		}
		wide.taints = addTaint(wide.taints, t)
	}
	switch {
	case len(v.lists) == 0:
		return wide.done()
	case v.at(0).tainted:
		return listOf(wide.done())
	}
	// What follows a fixed first word is not a program's name.
	return listOf(unknown, wide.done())
}

// apply calls a function. Its inputs are the receiver, the parameters and the captured variables.
func (r *run) apply(fn function, inputs []*value, at, owner *ir.Node) (result *value, outputs []*value) {
	// A recursion could make shapes without end, and so could a call graph that has taken many steps.
	widen := r.active[fn.node] > 0 || r.steps > r.allowance()/10
	if widen {
		inputs = slices.Clone(inputs)
		for i, input := range inputs {
			inputs[i] = widened(input.pruned(max(0, 2-r.active[fn.node])))
		}
	}
	s := shaper{Analysis: r.Analysis, shape: make([]byte, 0, 256)}
	for _, input := range inputs {
		s.spell(input)
	}
	callee := r.summarise(context{fn, string(s.shape)}, func() []*value { return mapped(inputs, s.abstract) })
	r.provisional = r.provisional || callee.provisional || widen
	r.steps += len(s.shape)/8 + len(callee.hits) + callee.result.size

	name := cmp.Or(eval.FunctionName(fn.node), "a callback")
	passed := traceOf(at, "passed to "+name)
	entered := make([]origin, len(s.origins))
	for i, o := range s.origins {
		entered[i] = *o
		entered[i].trace, entered[i].owner = o.trace.then(passed), cmp.Or(owner, o.owner)
	}
	for _, h := range callee.hits {
		r.reached++
		r.add(hit{entered[h.input].through(h.origin), h.site})
	}
	facts := func(inner []fact) []fact {
		outer := make([]fact, 0, len(inner))
		for _, f := range inner {
			if f.source = s.origins[f.input].extended(f.path); indexAbout(outer, &f) < 0 {
				outer = append(outer, f)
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
			// A helper that only hands its input back is no step on the path.
			from := s.origins[t.input]
			if t.trace != nil {
				from = &entered[t.input]
			}
			copied.taints = addTaint(copied.taints, taint{from.through(t.origin), t.position})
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

// summarise returns the summary of a function. In a recursion, the one of the round before stands in for it.
func (a *Analysis) summarise(c context, inputs func() []*value) *summary {
	if s := a.summaries[c]; s != nil {
		s.needed = true
		return s
	}
	if a.steps > a.allowance() {
		a.stopped = true
		return &summary{result: unknown, provisional: true}
	}
	assumed := &summary{result: null, provisional: true}
	if earlier := a.earlier[c]; earlier != nil {
		assumed = earlier
	}
	a.active[c.node]++
	assumed.needed, a.summaries[c] = false, assumed
	s := a.pass(c.function, inputs())
	a.active[c.node]--
	a.grew = a.grew || assumed.needed && s.weight() > assumed.weight()
	if a.summaries[c] = s; s.provisional {
		a.unsettled = append(a.unsettled, c)
	}
	return s
}

// settle reads a function, and again while a recursion below it finds more than was assumed of it.
func (a *Analysis) settle(fn function, inputs []*value) *summary {
	a.earlier = map[context]*summary{}
	for round := 1; ; round++ {
		a.grew = false
		s := a.summarise(context{function: fn}, func() []*value { return inputs })
		// What a recursion gives depends on where it was entered, so no other start may use it.
		for _, c := range a.unsettled {
			a.earlier[c] = a.summaries[c]
			delete(a.summaries, c)
		}
		if a.unsettled = nil; !a.grew || round == maxRounds || a.stopped {
			return s
		}
	}
}

func (a *Analysis) newRun(fn function) *run {
	return &run{
		Analysis: a, library: a.libraryOf(fn.node.File.Language), summary: &summary{result: null}, frame: fn.frame,
		variables: map[*ir.Variable]*value{}, changed: map[*ir.Variable]bool{},
	}
}

// pass reads a function once.
func (a *Analysis) pass(fn function, inputs []*value) *summary {
	a.resolver.Refill(a.config.Steps)
	r := a.newRun(fn)
	r.inputs, r.outputs = []*ir.Variable{receiver}, make([]*value, len(inputs))
	if first := fn.node.Kid(ir.ParamsAt).Kid(0); first.Has(ir.Receiver) && first.Kid(ir.TargetAt).Var != nil {
		r.inputs[0] = first.Kid(ir.TargetAt).Var
	}
	r.variables[r.inputs[0]] = inputs[0]
	params := parametersOf(fn.node)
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

// parametersOf lists the parameters that a call's arguments fill.
func parametersOf(fn *ir.Node) []*ir.Node {
	params := fn.KidsOf(ir.ParamsAt)
	if len(params) > 0 && params[0].Has(ir.Receiver) {
		params = params[1:]
	}
	for len(params) > 0 && params[len(params)-1].Has(ir.TypeParameter) {
		params = params[:len(params)-1]
	}
	return params
}
