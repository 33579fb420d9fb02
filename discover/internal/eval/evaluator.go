// Package eval is the bounded, demand-driven evaluator, written once for all
// languages. It answers three questions about the neutral form: what an
// expression may be (Eval), in which contexts it runs (Solve), and where a
// value goes (Calls). It reads a file only when a question leads there, and
// what it cannot decide stays Unknown.
package eval

import (
	"cmp"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/grammars/ir"
)

// maxDepth bounds the chain of evaluations that wait for each other.
const maxDepth = 600

// Library is what the evaluator has to know about SDKs.
type Library interface {
	// Owns reports whether a name in a module belongs to an SDK, even if the
	// scanned tree holds that SDK's source.
	Owns(family, module, name string) bool
	// IsSDK reports whether a file is part of an SDK's own source, which its users see as a library.
	IsSDK(file string) bool
	// Callback returns the argument that a library call hands to the function
	// passed to it, or nil if that is not known.
	Callback(call *Value) *Value
	// Data returns, as a literal, the file that a library call or an import loads, or nil if that is not known.
	Data(loaded *Value) *ir.Node
	// Inlined returns the library value that a definition is a copy of, or nil.
	Inlined(definition *ir.Node) *Value
}

// Evaluator holds the memory of one scan. It is not safe for concurrent use.
type Evaluator struct {
	corpus  *corpus.Group
	library Library
	// deep lets a question look for callers, subclasses and distant writers.
	deep bool

	topLevel   memory
	results    map[*Frame]*Value
	fields     map[field]*Value
	arguments  map[place]*Arguments
	single     map[*Item]*Arguments
	turns      map[place][]*Item
	frames     map[Frame]*Frame
	classes    map[place]*classInfo
	symbols    map[symbol]*Slot
	files      map[*ir.File]*fileIndex
	calls      map[*ir.Node][]*ir.Node
	mappings   map[mapping]*Arguments
	escapes    map[*ir.Node]*ir.Node
	credited   map[*ir.Node]bool
	unboxed    map[*ir.Node][]*ir.Node
	subclasses map[*ir.Node][]*Value

	shallow *Evaluator
	*budget
}

// budget is shared by an evaluator and its shallow twin.
type budget struct {
	steps, depth int
	// credits counts the entries that the question was paid for, and largestCredit those of its longest list.
	credits, largestCredit int
	// cycle is the depth of the outermost value that was needed to compute itself, or 0.
	cycle int
	// forget drops what was computed from that value before it was whole.
	forget []func()
}

type place struct {
	node  *ir.Node
	frame *Frame
}

// New returns an evaluator that follows values wherever they come from.
func New(c *corpus.Group, library Library) *Evaluator {
	return &Evaluator{
		corpus:     c,
		library:    library,
		deep:       true,
		budget:     &budget{},
		results:    map[*Frame]*Value{},
		fields:     map[field]*Value{},
		arguments:  map[place]*Arguments{},
		single:     map[*Item]*Arguments{},
		turns:      map[place][]*Item{},
		frames:     map[Frame]*Frame{},
		classes:    map[place]*classInfo{},
		symbols:    map[symbol]*Slot{},
		files:      map[*ir.File]*fileIndex{},
		calls:      map[*ir.Node][]*ir.Node{},
		mappings:   map[mapping]*Arguments{},
		escapes:    map[*ir.Node]*ir.Node{},
		credited:   map[*ir.Node]bool{},
		unboxed:    map[*ir.Node][]*ir.Node{},
		subclasses: map[*ir.Node][]*Value{},
	}
}

// Shallow returns an evaluator that only looks from a use to its definition,
// which is enough to resolve calls and far cheaper. It accepts e's values.
func (e *Evaluator) Shallow() *Evaluator {
	if e.shallow == nil {
		s := New(e.corpus, e.library)
		s.deep, s.frames, s.symbols, s.files, s.budget = false, e.frames, e.symbols, e.files, e.budget
		e.shallow, s.shallow = s, s
	}
	return e.shallow
}

// Forget frees what the deep evaluator has worked out, which can be half of a scan's memory.
// It can still be asked, but a value from before is not the same pointer as one from after.
func (e *Evaluator) Forget() {
	e.topLevel, e.results, e.fields = memory{}, map[*Frame]*Value{}, map[field]*Value{}
	e.turns, e.single, e.mappings = map[place][]*Item{}, map[*Item]*Arguments{}, map[mapping]*Arguments{}
	for key, f := range e.frames {
		if f.memory[0] = (memory{}); f.memory[1].values == nil && key.isBound() {
			delete(e.frames, key)
		}
	}
}

// Budget sets the number of steps that the next questions may take.
func (e *Evaluator) Budget(steps int) { e.steps, e.credits, e.largestCredit = steps, 0, 0 }

// Refill raises the budget to so many steps, if it is below that.
func (e *Evaluator) Refill(steps int) { e.Budget(max(e.steps, steps)) }

// Exhausted reports whether the budget ran out, so that answers may be incomplete.
func (e *Evaluator) Exhausted() bool { return e.steps <= 0 }

// enter takes a step one level deeper, unless a limit forbids it. Every recursion passes through it.
func (e *Evaluator) enter() bool {
	if e.steps--; e.steps <= 0 || e.depth > maxDepth {
		return false
	}
	e.depth++
	return true
}

func (e *Evaluator) leave() { e.depth-- }

// stepsPerEntry is added to the budget for each entry of a long list, of calls
// or of elements, so that a large table is not mistaken for a runaway evaluation.
const stepsPerEntry = 150

// longLists is how many lists as long as its longest a question is paid for. A bundle has
// thousands, and one that wanders through them all is a runaway after all.
const longLists = 12

// credit pays once for the entries that the source has at a node.
func (e *Evaluator) credit(n *ir.Node, entries int) {
	if entries > 20 && !e.credited[n] && !e.Exhausted() {
		e.credited[n], e.largestCredit = true, max(e.largestCredit, entries)
		entries = min(entries, longLists*e.largestCredit-e.credits)
		e.steps, e.credits = e.steps+entries*stepsPerEntry, e.credits+entries
	}
}

// remember computes a value once. A value that depends on itself adds nothing to itself.
func remember[K comparable](e *Evaluator, memory map[K]*Value, key K, n *ir.Node, compute func() *Value) *Value {
	if v, ok := memory[key]; ok && v.pending == 0 {
		return v
	} else if ok {
		e.cycle = min(cmp.Or(e.cycle, int(v.pending)), int(v.pending))
		return nothing
	}
	if !e.enter() {
		return unknown(n, nil)
	}
	outer := e.cycle
	memory[key], e.cycle = &pending[e.depth], 0
	mark := len(e.forget)
	v := compute()
	if !e.deep {
		v = thinned(v)
	}
	e.steps -= len(v.Alts) / fewOptions
	if memory[key] = v; e.Exhausted() {
		delete(memory, key)
	}
	switch {
	case e.cycle == e.depth:
		// Else an answer would depend on which value of the cycle was asked for first.
		for _, forget := range e.forget[mark:] {
			forget()
		}
		e.cycle, e.forget = 0, e.forget[:mark]
	case e.cycle > 0:
		e.forget = append(e.forget, func() { delete(memory, key) })
	}
	if outer > 0 {
		e.cycle = min(cmp.Or(e.cycle, outer), outer)
	}
	e.leave()
	return v
}

// pending holds a mark for a value that is being computed, at each depth.
var pending = func() (marks [maxDepth + 2]Value) {
	for depth := range marks {
		marks[depth] = Value{Kind: Union, pending: uint16(depth)}
	}
	return marks
}()

// Eval returns what n may be in the frame.
func (e *Evaluator) Eval(n *ir.Node, f *Frame) *Value {
	switch {
	case n == nil || n.Kind == ir.Null:
		return null
	case n.Kind == ir.String:
		return &Value{Kind: String, Text: n.Text, Node: n, Frame: f}
	case n.Kind == ir.Number:
		return &Value{Kind: Number, Text: n.Text, Node: n}
	case n.Kind == ir.Bool:
		return &Value{Kind: Bool, Text: n.Text, Node: n}
	}
	if v := n.Var; n.Kind == ir.Name && v != nil && len(v.Defs) == 1 && !n.File.Language.ImplicitThis {
		// Its definition is remembered already.
		return e.narrowed(e.definition(v.Defs[0], f), n)
	}
	return remember(e, e.memoryOf(f).values, n, n, func() *Value { return e.compute(n, f) })
}

// Force returns the value of an item.
func (e *Evaluator) Force(item *Item) *Value {
	if item.value != nil {
		return item.value
	}
	return e.Eval(item.Node, item.Frame)
}

func (e *Evaluator) compute(n *ir.Node, f *Frame) *Value {
	switch n.Kind {
	case ir.Name:
		return e.name(n, f)
	case ir.This:
		if this := f.Object(); this != nil {
			return this
		}
		return e.implicitReceiver(n, f)
	case ir.Super:
		return e.super(n, f)
	case ir.Member:
		if literal := literalHolding(n); literal != nil {
			return e.Member(e.Eval(literal, e.FrameAt(literal, f)), n.Text, n, f)
		}
		return e.Member(e.Eval(n.Kid(0), f), n.Text, n, f)
	case ir.Index:
		if table := n.Kid(0); table.Kind == ir.Member && table.Text == "__dict__" && n.Kid(1).Is(ir.String) {
			return e.Member(e.Eval(table.Kid(0), f), n.Kid(1).Text, n, f)
		}
		return e.index(e.Eval(n.Kid(0), f), n, f)
	case ir.Slice:
		return e.slice(n, f)
	case ir.Template:
		return e.template(n, f)
	case ir.Operator:
		return e.operator(n, f)
	case ir.Wrap:
		return e.orTyped(e.Eval(n.Kid(0), f), n.Kid(1), f)
	case ir.Call, ir.Decorator:
		return e.call(n, f)
	case ir.List:
		e.credit(n, len(n.Kids))
		return &Value{Kind: List, Node: n, Frame: f, items: e.items(n.Kids, f, List)}
	case ir.Map:
		e.credit(n, len(n.Kids))
		return &Value{Kind: Map, Node: n, Frame: f, items: e.items(n.Kids, f, Map)}
	case ir.Function:
		return &Value{Kind: Func, Node: n, Frame: f}
	case ir.Class:
		return e.classValue(n, f)
	case ir.Import:
		return e.loaded(e.importModule(n, n.Text))
	case ir.If, ir.Switch:
		return e.branches(n, f)
	case ir.Block:
		if len(n.Kids) > 0 {
			return e.Eval(n.Kids[len(n.Kids)-1], f)
		}
		return null
	case ir.Sequence:
		return e.Eval(n.Kid(len(n.Kids)-1), f)
	case ir.Assign:
		return e.Eval(n.Kid(ir.ValueAt), f)
	case ir.Return, ir.Throw:
		return nothing
	}
	return unknown(n, f)
}

func (e *Evaluator) evalAll(nodes []*ir.Node, f *Frame) []*Value {
	values := make([]*Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.Eval(n, f)
	}
	return values
}
