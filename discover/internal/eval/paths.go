package eval

import (
	"maps"

	"github.com/ambit/ambit/grammars/ir"
)

// maxPaths bounds the ways through one function that are told apart.
const maxPaths = 32

// way is one path through the conditions of a function.
type way struct {
	taken map[*ir.Node]bool
	// guessed are the conditions that nothing decided, in the order of meeting. Each was taken to fail.
	guessed []*ir.Node
}

// Paths is Eval with each way through the conditions of a frame taken by itself, so that a text which
// is built in steps has only the values that one run can give it. Past a bound, it is Eval.
func (e *Evaluator) Paths(n *ir.Node, f *Frame) *Value {
	if f == nil {
		return e.Eval(n, f)
	}
	var values []*Value
	for pending := []map[*ir.Node]bool{{}}; len(pending) > 0; pending = pending[1:] {
		if len(values) == maxPaths {
			return e.Eval(n, f)
		}
		own := *f
		own.path, own.memory = &way{taken: maps.Clone(pending[0])}, new([2]memory)
		values = append(values, e.Eval(n, &own))
		before := pending[0]
		for _, condition := range own.path.guessed {
			other := maps.Clone(before)
			other[condition], before[condition] = true, false
			pending = append(pending, other)
		}
	}
	return Join(values...)
}

// decides says whether a condition holds on the path of a frame.
func (e *Evaluator) decides(condition *ir.Node, f *Frame) bool {
	key := condition
	switch n := condition.Unwrapped(); {
	case n.Is(ir.Operator) && n.Text == "!":
		return !e.decides(n.Kid(0), f)
	case n.Is(ir.Operator) && n.Text == "&&":
		return e.decides(n.Kid(0), f) && e.decides(n.Kid(1), f)
	case n.Is(ir.Operator) && n.Text == "||":
		return e.decides(n.Kid(0), f) || e.decides(n.Kid(1), f)
	case n.Is(ir.Name) && n.Var != nil && len(n.Var.Defs) == 1:
		// Two tests of one constant go the same way.
		key = n.Var.Defs[0]
	}
	if truth, known := f.path.taken[key]; known {
		return truth
	}
	v := e.Eval(condition, f)
	if truth := e.truth(v); truth != maybe || v.Kind == Map && len(v.items) > 0 && !v.items[0].Rest {
		return truth != never
	}
	f.path.taken[key], f.path.guessed = false, append(f.path.guessed, key)
	return false
}
