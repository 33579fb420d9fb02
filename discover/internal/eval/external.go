package eval

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

// Step says how an External follows from the one before it.
type Step uint8

// The steps of a library value.
const (
	// StepImport is the module Text.
	StepImport Step = iota
	// StepGlobal is a name that nothing in the tree declares.
	StepGlobal
	StepMember
	// StepCall is a call or construction, with Args.
	StepCall
	StepIndex
	// StepTyped is some object of the type Of.
	StepTyped
)

// maxChain bounds the length of a library value, which a loop or recursion could grow without end.
const maxChain = 200

// Chain lists the steps of an External from its import or global onwards.
func (v *Value) Chain() []*Value {
	length := 0
	for step := v; step != nil && step.Kind == External && length < maxChain; step = step.Of {
		length++
	}
	chain := make([]*Value, length)
	for i := length - 1; i >= 0; i-- {
		chain[i], v = v, v.Of
	}
	return chain
}

// Root returns the first step of an External's chain.
func (v *Value) Root() *Value {
	for length := 1; length < maxChain && v.Of != nil && v.Of.Kind == External; length++ {
		v = v.Of
	}
	return v
}

// Name returns the last name in an External's chain.
func (v *Value) Name() string {
	for v.Kind == External && v.Step >= StepCall {
		v = v.Of
	}
	return v.Text
}

// Path returns the module that an External comes from ("" for a global), and the names after it.
func (v *Value) Path() (module string, names []string) {
	for steps := 0; v != nil && v.Kind == External && steps < maxChain; v, steps = v.Of, steps+1 {
		switch v.Step {
		case StepImport:
			module = v.Text
		case StepGlobal, StepMember:
			names = append(slices.Grow(names, 2), v.Text)
		case StepIndex:
			names = append(names, "[]")
		}
	}
	slices.Reverse(names)
	return module, names
}

func (e *Evaluator) foreignMember(v *Value, name string, n *ir.Node, f *Frame) *Value {
	if name == "default" && v.Step == StepImport || name == "class" {
		return v
	}
	// A library object gives back the named arguments that it was made with.
	called := n != nil && n.Parent.Is(ir.Call) && n.Parent.Kid(0) == n
	if v.Step == StepCall && e.deep && !called {
		if item := v.Args.Named(name); item != nil {
			return e.EntryValue(item)
		}
	}
	return &Value{Kind: External, Step: StepMember, Text: name, Of: v, Node: n, Frame: f, Awaits: v.Awaits}
}

// IsMade reports whether an External is, or belongs to, an object: its chain holds a call or a type.
func (v *Value) IsMade() bool {
	for ; v != nil && v.Kind == External; v = v.Of {
		if v.Step == StepCall || v.Step == StepTyped {
			return true
		}
	}
	return false
}

// loaded returns the data that a library value reads from a file, or else the value.
func (e *Evaluator) loaded(v *Value) *Value {
	if !e.deep || v.Kind != External {
		return v
	}
	data := e.library.Data(v)
	if data == nil {
		return v
	}
	value := e.Eval(data, v.Frame)
	if v.Step == StepImport && v.Node.Parent.Is(ir.Member) && v.Node.Parent.Text == "default" {
		return &Value{Kind: Map, Node: v.Node, items: []*Item{Field("default", value)}}
	}
	return value
}

// Qualified returns the dotted name of a library value, without its calls.
func (v *Value) Qualified() string {
	module, names := v.Path()
	switch {
	case len(names) == 0:
		return strings.TrimPrefix(module, ".")
	case module == "":
		return strings.Join(names, ".")
	}
	return strings.TrimPrefix(module+"."+strings.Join(names, "."), ".")
}
