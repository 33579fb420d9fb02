package flow

import (
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

// maxRepeated is how many loops deep a body is read a second time, for what one turn hands to the next.
const maxRepeated = 2

func (r *run) block(statements []*ir.Node) *value {
	last := null
	for _, statement := range statements {
		if r.ending != runsOn {
			break
		}
		last = r.eval(statement)
	}
	return last
}

// body runs a branch, which may be the code of one tool in a dispatcher.
func (r *run) body(n *ir.Node) *value {
	if r.owned[n] {
		defer func(outer *ir.Node) { r.owner = outer }(r.owner)
		r.owner = n
		r.reached++
		r.refill(n)
	}
	return r.eval(n)
}

func (r *run) conditional(n *ir.Node) *value {
	tests := r.eval(n.Kid(0)).tests
	side := func(truth bool, code *ir.Node) func() *value {
		return func() *value {
			for _, variable := range r.scalarsWhere(n.Kid(0), truth) {
				if v := r.variables[variable]; v != nil && v.tainted {
					r.set(variable, unknown)
				}
			}
			return r.body(code)
		}
	}
	return r.either(tests, side(true, n.Kid(1)), side(false, n.Kid(2)))
}

// scalarsWhere lists the variables whose type a condition shows to hold no text, where it comes out one way.
func (r *run) scalarsWhere(condition *ir.Node, truth bool) []*ir.Variable {
	left, right := condition.Kid(0), condition.Kid(1)
	switch text := condition.Text; {
	case condition.Kind == ir.Call && r.Types.Tests.has(left.Text) && truth && r.isScalar(condition.Kid(2)):
		return []*ir.Variable{right.Var}
	case condition.Kind != ir.Operator:
	case text == "!":
		return r.scalarsWhere(left, !truth)
	case text == "&&" && truth, text == "||" && !truth:
		return append(r.scalarsWhere(left, truth), r.scalarsWhere(right, truth)...)
	case text == "&&" || text == "||":
		others := r.scalarsWhere(right, truth)
		alone := func(v *ir.Variable) bool { return !slices.Contains(others, v) }
		return slices.DeleteFunc(r.scalarsWhere(left, truth), alone)
	case text == "instanceof" && truth && r.isScalar(right):
		return []*ir.Variable{left.Var}
	case (text == "==" && truth || text == "!=" && !truth) &&
		left.Is(ir.Operator) && left.Text == "typeof" && r.isScalar(right):
		return []*ir.Variable{left.Kid(0).Var}
	}
	return nil
}

// either runs one of two branches. Where one refuses, the test holds for all that follows.
func (r *run) either(tests []fact, then, otherwise func() *value) *value {
	first := r.branch(tests, then)
	var failed []fact
	// To put a default in the place of an input is to refuse it too.
	replaced := slices.DeleteFunc(slices.Clone(first.writes), func(w write) bool {
		return len(tests) == 0 || w.value.tainted || r.variables[w.variable] == nil || !r.variables[w.variable].tainted
	})
	if first.refuses || len(replaced) > 0 || first.ending == runsOn && first.value.falsy() && !first.value.null {
		failed = negated(tests)
	}
	second := r.branch(failed, func() *value {
		for _, w := range replaced {
			r.set(w.variable, r.seen(r.variables[w.variable]))
		}
		return otherwise()
	})
	result := r.merge(first, second)
	confirm(second.assumed...)
	if second.refuses && (!first.refuses || second.value == thrown) {
		confirm(first.assumed...)
	} else if first.refuses {
		r.returned = joinFacts(r.returned, first.assumed)
	}
	switch {
	case first.refuses:
		r.learn(failed)
	case second.refuses:
		r.learn(tests)
		if second.ending == exits && second.value == thrown {
			r.establish(tests)
		}
	}
	return result
}

// learn notes what is left after a branch has refused. It is also why any later return is reached.
func (r *run) learn(facts []fact) {
	r.facts, r.cause = joinFacts(r.facts, constraining(facts)), joinFacts(r.cause, facts)
}

// thrown is the value of code that ends in a Throw.
var thrown = &value{text: hole, null: true}

func (r *run) cases(n *ir.Node) *value {
	subject := r.eval(n.Kid(0))
	var outcomes []outcome
	var all []fact
	complete := false
	for _, one := range n.Kids[min(1, len(n.Kids)):] {
		var tests []fact
		for _, label := range one.KidsOf(0) {
			r.bindCaptures(label, subject)
			if v := r.eval(label); n.Kid(0) == nil {
				tests = joinFacts(tests, v.tests)
			} else {
				tests = joinFacts(tests, r.compared(subject, v, label))
			}
		}
		isDefault := len(one.KidsOf(0)) == 0
		if all, complete = joinFacts(all, tests), complete || isDefault; isDefault {
			tests = negated(all)
		}
		o := r.branch(tests, func() *value { return r.body(one.Kid(ir.BodyAt)) })
		if o.ending == jumps {
			o.ending = runsOn
		}
		outcomes = append(outcomes, o)
	}
	if !complete {
		return r.merge(append(outcomes, skipped)...)
	}
	result := r.merge(outcomes...)
	if outcomes[len(outcomes)-1].refuses {
		r.learn(all)
		for _, o := range outcomes {
			confirm(o.assumed...)
		}
	}
	return result
}

// bindCaptures gives the names in a case's pattern the value that is matched.
func (r *run) bindCaptures(label *ir.Node, subject *value) {
	label.Walk(func(n *ir.Node) bool {
		if n.Kind == ir.Assign && n.Kid(ir.ValueAt) == nil && n.Kid(ir.TargetAt).Var != nil {
			r.set(n.Kid(ir.TargetAt).Var, subject)
		}
		return n.Kind != ir.Function
	})
}

func (r *run) loop(n *ir.Node) *value {
	collection := r.eval(n.Kid(ir.ValueAt))
	defer r.enterScope(n.Kid(ir.TargetAt))()
	element := collection.element()
	switch {
	case n.Has(ir.Pairs):
		element = listOf(collection.keys(), element)
	case n.Has(ir.Keys):
		element = collection.keys()
	case n.Kid(ir.TargetAt).Is(ir.List) && len(collection.fields) > 0:
		element = listOf(collection.keys(), element)
	}
	return r.repeat(func() *value {
		r.assign(n.Kid(ir.TargetAt), element)
		return r.eval(n.Kid(2))
	})
}

// keys returns the keys of a map, which the model chooses only where it chose the whole map.
func (v *value) keys() *value {
	if len(v.taints) == 0 || v.taints[0].derived {
		return unknown
	}
	return value{text: hole, open: true, taints: v.taints}.done()
}

func (r *run) while(n *ir.Node) *value {
	return r.repeat(func() *value {
		r.eval(n.Kid(0))
		v := r.eval(n.Kid(1))
		if r.ending == runsOn {
			r.eval(n.Kid(2))
		}
		return v
	})
}

// repeat runs the body of a loop, and again if a turn put an input where the next can read it.
func (r *run) repeat(turn func() *value) *value {
	r.loops++
	defer func() { r.loops-- }()
	var cause []fact
	once := func() outcome {
		return r.branch(nil, func() *value {
			v := turn()
			cause = r.cause
			return v
		})
	}
	o := once()
	carries := slices.ContainsFunc(o.writes, func(w write) bool {
		earlier := r.variables[w.variable]
		return earlier != nil && w.value.tainted && len(w.value.allTaints()) > len(earlier.allTaints())
	})
	result := r.merge(o, skipped)
	if carries && r.loops <= maxRepeated {
		result = join(result, r.merge(once(), skipped))
	}
	r.cause = joinFacts(r.cause, cause)
	return result
}

func (r *run) try(n *ir.Node) *value {
	var cause []fact
	body := r.branch(r.cause, func() *value {
		v := r.eval(n.Kid(0))
		if r.ending == runsOn && n.Kid(2) != nil {
			v = r.eval(n.Kid(2))
		}
		cause = r.cause
		return v
	})
	outcomes := []outcome{body}
	for _, catch := range n.KidsOf(1) {
		outcomes = append(outcomes, r.branch(nil, func() *value {
			// The body may have stopped anywhere.
			r.merge(outcome{value: null, writes: body.writes, gained: body.gained}, skipped)
			return r.eval(catch.Kid(1))
		}))
	}
	result := r.merge(outcomes...)
	end := r.ending
	r.ending, r.cause = runsOn, cause
	r.eval(n.Kid(3))
	r.ending = max(r.ending, end)
	return result
}

func (r *run) leave(n *ir.Node) *value {
	v := r.eval(n.Kid(0))
	if n.Has(ir.Yields) {
		r.result = join(r.result, v)
		return null
	}
	r.finish(v)
	return null
}

// finish returns a value to the caller.
func (r *run) finish(v *value) {
	if r.ending == exits {
		return
	}
	if len(r.cause) > 0 {
		// The verdict may be one part of the result.
		v = r.decided(v.withParts(r.decided).done())
	}
	r.result, r.ending = join(r.result, v), exits
	for i, variable := range r.inputs {
		if r.changed[variable] && r.variables[variable] != nil {
			if r.outputs[i] == nil {
				r.outputs[i] = null
			}
			r.outputs[i] = join(r.outputs[i], r.variables[variable])
		}
	}
}

func (r *run) throw(n *ir.Node) *value {
	for _, operand := range n.Kids {
		r.eval(operand)
	}
	r.refuse()
	r.ending = exits
	return thrown
}

// enterScope moves to the frame of a node, and returns the way back.
func (r *run) enterScope(n *ir.Node) (leave func()) {
	outer := r.frame
	r.frame = r.resolver.FrameAt(n, outer)
	return func() { r.frame = outer }
}

func (r *run) assignment(n *ir.Node) *value {
	target := n.Kid(ir.TargetAt)
	switch {
	case n.Has(ir.Imported):
		return unknown
	case n.Kid(ir.ValueAt) == nil:
		if n.Has(ir.Declares) {
			r.assign(target, null)
		}
		return null
	}
	v := r.eval(n.Kid(ir.ValueAt))
	if n.Text != "=" && n.Text != "" {
		earlier := r.eval(target)
		if v = r.combined(n.Text[:len(n.Text)-1], earlier, v, n); len(earlier.lists) > 0 && target.Var != nil {
			r.changed[target.Var] = true
		}
	}
	if n.Kid(ir.ValueAt).Is(ir.Bool) {
		v = r.decided(v)
	}
	r.assign(target, r.typed(v, n.Kid(ir.TypeAt)))
	return v
}

// assign gives a value to a variable, a member or a pattern.
func (r *run) assign(target *ir.Node, v *value) {
	switch target = target.Unwrapped(); {
	case target == nil:
	case target.Kind == ir.Name && target.Var != nil:
		r.set(target.Var, v)
		if r.captures(target.Var) {
			r.changed[target.Var] = true
		}
	case target.Kind == ir.List:
		r.assignElements(target, v)
	case target.Kind == ir.Map:
		for _, entry := range target.Kids {
			if entry.Kind == ir.Pair {
				r.assign(entry.Kid(ir.ValueAt), r.seen(v.member(entry.Kid(0).Text)))
			} else {
				r.assign(entry.Kid(0), v)
			}
		}
	case target.Kind == ir.Assign:
		r.assign(target.Kid(ir.TargetAt), join(v, r.eval(target.Kid(ir.ValueAt))))
	default:
		if target.Kind == ir.Member && v.tainted {
			r.setter(target, target.Text, v)
		}
		r.store(target, v)
	}
}

func (r *run) assignElements(pattern *ir.Node, v *value) {
	for i, element := range pattern.Kids {
		switch {
		case element.Is(ir.Spread):
			r.assign(element.Kid(0), v.from(i))
		case len(v.lists) == 0 && i > 0 && pattern.File.Language.Structural:
			// The second result of a look-up or a conversion only says whether it worked.
			r.assign(element, unknown.withTests(v.tests))
		case len(v.lists) == 0 && pattern.File.Language.Structural:
			r.assign(element, v)
		default:
			r.assign(element, v.at(i))
		}
	}
}

// from returns a list without its first elements.
func (v *value) from(start int) *value {
	copied := *v
	copied.lists = slices.Clone(v.lists)
	for i, list := range v.lists {
		// The last element may stand for many.
		copied.lists[i] = list[max(0, min(start, len(list)-1)):]
	}
	return copied.done()
}

// store replaces the object that an expression names, and so changes the variable that holds it.
func (r *run) store(place *ir.Node, v *value) {
	switch place = place.Unwrapped(); {
	case place == nil:
	case place.Kind == ir.This || place.Kind == ir.Super:
		r.set(r.this(), v)
		r.changed[r.this()] = true
	case place.Kind == ir.Name && place.Var != nil:
		r.set(place.Var, v)
		r.changed[place.Var] = true
	case place.Kind == ir.Assign:
		r.store(place.Kid(ir.TargetAt), v)
	case place.Kind == ir.Name && place.File.Language.ImplicitThis:
		r.set(r.this(), r.self().withField(place.Text, v))
		r.changed[r.this()] = true
	case place.Kind == ir.Member && isPlace(place.Kid(0)):
		r.store(place.Kid(0), r.eval(place.Kid(0)).withField(place.Text, v))
	case place.Kind == ir.Index && isPlace(place.Kid(0)):
		r.storeEntry(place.Kid(0), r.eval(place.Kid(0)), r.eval(place.Kid(1)), v)
	}
}

// storeEntry puts a value in a map. One that outlives the call and has keys
// of the model's is a cache or a registry, which is not followed.
func (r *run) storeEntry(place *ir.Node, table, key, v *value) {
	if _, ok := key.exact(); ok || !table.open || table.null || len(table.lists) > 0 || !place.Unwrapped().Is(ir.Member) {
		r.store(place, table.withEntry(key, v))
	}
}

func (v *value) withEntry(key, stored *value) *value {
	name, ok := key.exact()
	switch {
	case len(v.lists) > 0:
		return chained(v, listOf(stored))
	case ok:
		return v.withField(name, stored)
	}
	return v.withField(anyKey, stored)
}

// isPlace reports whether an expression only names something, so that reading it twice does no harm.
func isPlace(n *ir.Node) bool {
	for n.Is(ir.Member) || n.Is(ir.Index) || n.Is(ir.Wrap) {
		n = n.Kid(0)
	}
	return n.Is(ir.Name) || n.Is(ir.This) || n.Is(ir.Super)
}
