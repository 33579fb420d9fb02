package flow

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/grammars/ir"
)

// receiver stands for the implicit receiver among the variables.
var receiver = &ir.Variable{Name: "this"}

// ending says whether the code so far runs on.
type ending uint8

const (
	runsOn ending = iota
	// jumps: it left a loop or a switch, after which its writes still hold.
	jumps
	// exits: it returned or threw.
	exits
)

// run is one pass over a function.
type run struct {
	*Analysis
	*library
	*summary
	frame *eval.Frame
	// owner is the branch of a dispatcher that the pass is in, or nil.
	owner  *ir.Node
	detail detail

	variables map[*ir.Variable]*value
	// log holds the earlier value of each write, so that a branch can be undone.
	log []write
	// facts hold here, and cause are those that chose the innermost branch.
	facts, cause []fact
	// returned are the conditions of branches that left the function, which a later failure confirms.
	returned []fact
	ending   ending
	loops    int
	// inputs are the variables that the caller shares, and changed those whose object was changed.
	inputs  []*ir.Variable
	changed map[*ir.Variable]bool
	reached int
}

type write struct {
	variable *ir.Variable
	value    *value
}

func (r *run) set(variable *ir.Variable, v *value) {
	r.log = append(r.log, write{variable, r.variables[variable]})
	r.variables[variable] = v
}

// outcome is what one branch did.
type outcome struct {
	value  *value
	writes []write
	// gained are the facts that it added to those of its condition.
	gained []fact
	// assumed are the facts of its condition.
	assumed []fact
	ending  ending
	// refuses is true where it leaves without doing anything dangerous.
	refuses bool
}

// branch runs some code under a condition, and undoes what it did.
func (r *run) branch(cause []fact, code func() *value) outcome {
	mark, facts, outer, reached := len(r.log), r.facts, r.cause, r.reached
	o := outcome{assumed: picking(constraining(cause))}
	r.facts, r.cause = joinFacts(facts, o.assumed), cause
	known := len(r.facts)
	o.value = code()
	o.gained, o.ending, o.refuses = r.facts[known:], r.ending, r.ending != runsOn && r.reached == reached
	seen := map[*ir.Variable]bool{}
	for _, w := range slices.Backward(r.log[mark:]) {
		if !seen[w.variable] {
			seen[w.variable], o.writes = true, append(o.writes, write{w.variable, r.variables[w.variable]})
		}
		r.variables[w.variable] = w.value
	}
	r.log, r.facts, r.cause, r.ending = r.log[:mark], facts, outer, runsOn
	return o
}

// skipped is the outcome of a branch that is not taken.
var skipped = outcome{value: null}

// merge goes on after one of some branches has run, and returns their value. A
// test that any of them makes is kept: checks are recorded, and never trusted.
func (r *run) merge(outcomes ...outcome) *value {
	type joined struct {
		value *value
		count int
	}
	var order []*ir.Variable
	writes := map[*ir.Variable]joined{}
	result, live, end := null, 0, exits
	for _, o := range outcomes {
		if end = min(end, o.ending); o.ending == exits {
			continue
		}
		live++
		result, r.facts = join(result, o.value), joinFacts(r.facts, o.gained)
		for _, w := range o.writes {
			if known, ok := writes[w.variable]; ok {
				writes[w.variable] = joined{join(known.value, w.value), known.count + 1}
			} else {
				writes[w.variable], order = joined{w.value, 1}, append(order, w.variable)
			}
		}
	}
	for _, variable := range order {
		w := writes[variable]
		if earlier := r.variables[variable]; w.count < live && earlier != nil {
			w.value = join(earlier, w.value)
		}
		r.set(variable, w.value)
	}
	r.ending = end
	return result
}

// seen returns a value with what is known of its inputs here.
func (r *run) seen(v *value) *value {
	if !v.tainted || len(r.facts) == 0 && r.owner == nil {
		return v
	}
	r.steps += v.size
	return r.updated(v)
}

// updated copies only the parts of a value that are behind.
func (r *run) updated(v *value) *value {
	if !v.tainted || !v.anyTaint(r.isBehind) {
		return v
	}
	copied := v.withParts(r.updated)
	copied.taints = slices.Clone(v.taints)
	for i := range copied.taints {
		t := &copied.taints[i]
		t.owner = cmp.Or(r.owner, t.owner)
		if missing := r.missing(&t.origin); len(missing) > 0 {
			t.checks = slices.Concat(t.checks, missing)
		}
	}
	return &copied
}

func (r *run) isBehind(t *taint) bool {
	return r.owner != nil && t.owner != r.owner || len(r.missing(&t.origin)) > 0
}

// missing returns the facts that hold here and that an origin lacks. The list is used again.
func (r *run) missing(o *origin) []fact {
	r.scratch = r.scratch[:0]
	for i := range r.facts {
		if len(o.checks)+len(r.scratch) < maxFacts && o.lacks(&r.facts[i]) {
			r.scratch = append(r.scratch, r.facts[i])
		}
	}
	return r.scratch
}

// lacks reports whether a fact bears on an origin, and is yet to be noted there.
func (o *origin) lacks(f *fact) bool {
	return len(o.checks) < maxFacts && f.within(o.source) && indexAbout(o.checks, f) < 0
}

// establish notes facts that hold from here on, also for the caller.
func (r *run) establish(facts []fact) {
	facts = constraining(facts)
	r.facts, r.established = joinFacts(r.facts, facts), joinFacts(r.established, facts)
}

// refuse notes that the function fails here, so that it succeeds only where the cause does not hold.
func (r *run) refuse() {
	for _, f := range r.returned {
		if at := indexAbout(r.cause, &f); at >= 0 && r.cause[at].fails != f.fails {
			confirm(f)
		}
	}
	r.established = joinFacts(r.established, constraining(negated(r.cause)))
}

// decided ties a value that a branch chose to the tests that led there, so that a later
// test of a flag or of a validator's result counts as a test of the input.
func (r *run) decided(v *value) *value {
	if len(r.cause) == 0 {
		return v
	}
	if v.falsy() {
		return v.withTests(joinFacts(v.tests, negated(r.cause)))
	}
	return v.withTests(joinFacts(v.tests, r.cause))
}
