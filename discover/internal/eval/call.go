package eval

import (
	"slices"

	g "github.com/ambit/ambit/grammars"
)

// maxRecursion is how often a function may be among its own callers.
const maxRecursion = 2

// Arguments are those of one call, with spreads expanded.
type Arguments struct {
	// Node and Frame are the call, if the source has one.
	Node       *g.Node
	Frame      *Frame
	Positional []*Item
	Keywords   []*Item
	Types      []*Item
	// Rest is set where there may be more arguments than are known.
	Rest *Value
}

var noArguments = &Arguments{}

// UnknownArguments are those of a call about which nothing is known.
var UnknownArguments = &Arguments{Rest: &Value{}}

// At returns the i-th positional argument, or nil.
func (a *Arguments) At(i int) *Item {
	if i < 0 || i >= len(a.Positional) {
		return nil
	}
	return a.Positional[i]
}

// Named returns the argument of a name, or nil.
func (a *Arguments) Named(name string) *Item {
	for _, item := range slices.Backward(a.Keywords) {
		if item.Key.Text == name {
			return item
		}
	}
	return nil
}

func (e *Evaluator) at(a *Arguments, i int) *Value {
	if item := a.At(i); item != nil {
		return e.Force(item)
	}
	return null
}

// Arguments returns the arguments of a call, or the declaration that a decorator is applied to.
func (e *Evaluator) Arguments(call *g.Node, f *Frame) *Arguments {
	if args := e.memoryOf(f).arguments[call]; args != nil {
		return args
	}
	args := &Arguments{Node: call, Frame: f}
	e.memoryOf(f).arguments[call] = args
	if call.Kind == g.Decorator {
		args.Positional = []*Item{{Node: call.Parent.Parent, Frame: f}}
		return args
	}
	for _, n := range call.Kids[1:] {
		switch {
		case n.Kind == g.Pair:
			args.Keywords = append(args.Keywords, &Item{Key: text(n.Kid(0).Text), Node: n.Kid(1), Frame: f})
		case n.Kind == g.TypeArguments:
			for _, written := range n.Kids {
				args.Types = append(args.Types, &Item{Node: written, Frame: f})
			}
		case n.Kind != g.Spread:
			args.Positional = append(args.Positional, &Item{Node: n, Frame: f})
		case n.Has(g.Keyword) || call.Has(g.New) && family(call) == "rust":
			for _, entry := range e.Entries(e.Eval(n.Kid(0), f)) {
				if entry.Rest || entry.Key.Kind != String {
					args.Rest = unknown(n, f, e.Force(entry))
				} else {
					args.Keywords = append(args.Keywords, entry)
				}
			}
		default:
			for _, element := range e.Elements(e.Eval(n.Kid(0), f)) {
				if args.Positional = append(args.Positional, element); element.Rest {
					args.Rest = unknown(n, f, e.Force(element))
				}
			}
		}
	}
	return args
}

// only returns the arguments of a call that passes one item.
func (e *Evaluator) only(item *Item) *Arguments {
	if e.single[item] == nil {
		e.single[item] = &Arguments{Positional: []*Item{item}, Rest: &Value{Node: item.Node}}
	}
	return e.single[item]
}

func (e *Evaluator) call(n *g.Node, f *Frame) *Value {
	callee, args := n.Kid(0), e.Arguments(n, f)
	if this := f.Object(); callee.Kind == g.Name && this != nil && callee.File.Language.ImplicitThis && universalMethods()[callee.Text] == opClassOf {
		return e.perform(opClassOf, this, args)
	}
	if callee.Kind != g.Member || n.Kind == g.Decorator {
		return e.apply(e.Callee(n, f), args)
	}
	return each(e.Eval(callee.Kid(0), f), func(receiver *Value) *Value {
		if result := e.builtinMethod(receiver, callee.Text, args); result != nil {
			return result
		}
		return e.apply(e.method(receiver, callee, f), args)
	})
}

// Callee returns what a call or decorator calls.
func (e *Evaluator) Callee(call *g.Node, f *Frame) *Value {
	callee := call.Kid(0)
	if callee.Kind == g.Member {
		return each(e.Eval(callee.Kid(0), f), func(receiver *Value) *Value { return e.method(receiver, callee, f) })
	}
	v := e.Eval(callee, f)
	if v.Kind == Module {
		// A CommonJS module may be one function.
		if whole := e.export(*v.module, "="); whole != nil {
			return e.slotValue(whole)
		}
	}
	if callee.Kind == g.Name && callee.File.Language == g.Kotlin {
		// An extension function called without a receiver takes the implicit one.
		return each(v, func(option *Value) *Value {
			if option.Kind == Func && option.Of == nil && option.Node.Kid(g.ParamsAt).Kid(0).Has(g.Receiver) {
				return &Value{Kind: Func, Node: option.Node, Frame: option.Frame, Of: e.implicitReceiver(callee, f)}
			}
			return option
		})
	}
	return v
}

// method looks a called member up in the receiver, and then among extension functions.
func (e *Evaluator) method(receiver *Value, callee *g.Node, f *Frame) *Value {
	if (receiver.Kind == List || receiver.Kind == Map) && len(receiver.items) == 0 && (collectionMethods()[callee.Text] != opNone || slices.Contains(mutators, callee.Text) || callee.Text == "has") {
		return unknown(callee, f)
	}
	member := e.Member(receiver, callee.Text, callee, f)
	if language := callee.File.Language; member.Is(Func) || language != g.Kotlin && language != g.CSharp {
		return member
	}
	var methods []*Value
	for _, fn := range e.extensionFunctions(callee) {
		methods = append(methods, &Value{Kind: Func, Node: fn, Frame: e.FrameAt(fn, nil), Of: receiver})
	}
	if methods == nil {
		return member
	}
	return Join(methods...)
}

func (e *Evaluator) extensionFunctions(callee *g.Node) []*g.Node {
	project, path := e.corpus.Project, callee.File.Path
	modules := project.Ambient(path)
	specs := e.Wildcards(callee.File)
	if v := callee.File.Globals[callee.Text]; v != nil && v.Defs[0].Kind == g.Name {
		if imported := g.Binding(v.Defs[0]).Kid(g.ValueAt).Kid(0); imported.Is(g.Import) {
			specs = append(specs, imported.Text)
		}
	}
	for _, spec := range specs {
		if m, ok := project.Resolve(path, spec); ok {
			modules = append(slices.Clip(modules), m)
		}
	}
	var found []*g.Node
	for _, m := range modules {
		for _, path := range project.Declaring(m, callee.Text) {
			for _, n := range e.mentions(e.corpus.File(path), callee.Text) {
				if n.Kind == g.Function && n.Kid(g.ParamsAt).Kid(0).Has(g.Receiver) && !slices.Contains(found, n) {
					found = append(found, n)
				}
			}
		}
	}
	return found
}

func (e *Evaluator) apply(callee *Value, args *Arguments) *Value {
	if !e.enter() {
		return unknown(args.Node, args.Frame)
	}
	defer e.leave()
	return each(e.Overloads(callee, args), func(v *Value) *Value {
		switch v.Kind {
		case Func:
			if owner := v.Frame.Object(); owner != nil && owner.Kind == Class && family(v.Node) == "jvm" && !v.Node.Has(g.Static) && len(args.Positional) == len(v.Node.KidsOf(g.ParamsAt))+1 {
				// A reference to a method through its class takes the object first.
				return e.apply(e.Member(e.at(args, 0), v.Node.Text, v.Node, v.Frame), &Arguments{Node: args.Node, Frame: args.Frame, Positional: args.Positional[1:]})
			}
			return e.result(e.Bind(v, args))
		case Class:
			if isEnum(v.Node) && family(v.Node) == "python" {
				// A member is found by its value, which is all that stands for it here.
				return e.at(args, 0)
			}
			return &Value{Kind: Instance, Of: v, Exact: true, Args: args, Node: args.Node, Frame: args.Frame}
		case External:
			if result := e.builtinFunction(v, args); result != nil {
				return result
			}
			return &Value{Kind: External, Step: StepCall, Of: v, Args: args, Node: args.Node, Frame: args.Frame, Blame: v.Blame}
		case Instance:
			if e.Declares(v, "__call__") {
				return e.apply(e.Member(v, "__call__", v.Node, v.Frame), args)
			}
		case String:
			// The accessor of a record or an enum has the name of its field.
			return v
		case Null:
			return nothing
		}
		if (v.Kind == List || v.Kind == Map || v.Kind == Instance) && len(args.Positional) == 0 && args.Node != nil && family(args.Node) == "jvm" {
			return v
		}
		return &Value{Node: args.Node, Frame: args.Frame, Blame: v.Blame, Of: v.Of, Args: args}
	})
}

// Invoke returns the result of calling a value.
func (e *Evaluator) Invoke(callee *Value, args *Arguments) *Value {
	return each(callee, func(v *Value) *Value {
		if v.Kind == Func {
			return e.result(e.Bind(v, args))
		}
		return &Value{Node: v.Node, Frame: v.Frame, Blame: v.Blame}
	})
}

// Overloads narrows the functions of one name to those that take so many arguments.
func (e *Evaluator) Overloads(callee *Value, args *Arguments) *Value {
	if callee.Kind != Union {
		return callee
	}
	fitting := each(callee, func(v *Value) *Value {
		if v.Kind == Func && v.Node.File.Language.ImplicitThis && !fits(v.Node, args) {
			return nothing
		}
		return v
	})
	if fitting.Absent() {
		return callee
	}
	return fitting
}

func (e *Evaluator) overload(functions []*g.Node, args *Arguments) *g.Node {
	for _, fn := range functions {
		if fn.Kid(g.BodyAt) != nil && fits(fn, args) {
			return fn
		}
	}
	if len(functions) == 0 {
		return nil
	}
	return functions[len(functions)-1]
}

func fits(fn *g.Node, args *Arguments) bool {
	least, most, given := 0, 0, len(args.Positional)+len(args.Keywords)
	for _, param := range fn.KidsOf(g.ParamsAt) {
		switch {
		case param.Has(g.Receiver | g.TypeParameter):
		case param.Has(g.Rest):
			most += given
		case param.Has(g.Optional) || param.Kid(g.ValueAt) != nil:
			most++
		default:
			least, most = least+1, most+1
		}
	}
	return args.Rest != nil || least <= given && given <= most
}

// Bind returns the frame of one call of a function.
func (e *Evaluator) Bind(fn *Value, args *Arguments) *Frame {
	if fn.Args != nil {
		// A partial application comes first.
		args = &Arguments{
			Node: args.Node, Frame: args.Frame, Rest: args.Rest,
			Positional: slices.Concat(fn.Args.Positional, args.Positional), Keywords: slices.Concat(fn.Args.Keywords, args.Keywords),
		}
	}
	return e.intern(Frame{Scope: fn.Node, Parent: fn.Frame, Args: args, This: fn.Of})
}

// argument returns the value of a parameter.
func (e *Evaluator) argument(param *g.Node, from *Frame) *Value {
	f := e.FrameAt(param, from)
	if !param.Parent.Parent.Is(g.Function) {
		// It belongs to a type.
		return unknown(param, f)
	}
	return remember(e, e.memoryOf(f).bindings, param, param, func() *Value {
		if param.Has(g.Receiver) {
			if f.This != nil {
				return e.orTyped(f.This, param.Kid(g.TypeAt), f)
			}
			if f.Parent != nil && f.Parent.Scope.Kind == g.Class && !f.Scope.Has(g.Static) || f.Scope.File.Language.AssignmentDeclares && f.Parent != nil {
				return e.receiverOf(f)
			}
		}
		var v *Value
		if call := f.Scope.Parent; f.Args == nil && call.Is(g.Call) && call.Kid(0).Text == "then" && call.Kid(0).Kind == g.Member && call.Kid(1) == f.Scope {
			v = e.Eval(call.Kid(0).Kid(0), f.Parent)
		} else if f.Args == nil {
			v = &Value{Node: param, Frame: f, Blame: f}
		} else {
			v = e.passed(param, f)
		}
		return e.orTyped(e.orDefault(v, param.Kid(g.ValueAt), f), param.Kid(g.TypeAt), f)
	})
}

func (e *Evaluator) receiverOf(f *Frame) *Value {
	switch this := f.Parent.This; {
	case this == nil:
		return unknown(f.Scope, f)
	case f.Scope.Has(g.Static) && this.Exact:
		return this.Of
	default:
		return this
	}
}

func (e *Evaluator) passed(param *g.Node, f *Frame) *Value {
	args, at := f.Args, 0
	for _, other := range param.Parent.Kids {
		if other == param {
			break
		}
		if !other.Has(g.Receiver) && other.Has(g.TypeParameter) == param.Has(g.TypeParameter) {
			at++
		}
	}
	switch {
	case param.Has(g.TypeParameter):
		if at < len(args.Types) {
			return e.Force(args.Types[at])
		}
		return unknown(param, f)
	case param.Has(g.Keyword):
		return otherKeywords(param, args)
	case param.Has(g.Rest):
		return &Value{Kind: List, Node: param, Frame: f, items: args.Positional[min(at, len(args.Positional)):]}
	}
	item := args.Named(param.Kid(g.TargetAt).Text)
	if item == nil {
		item = args.At(at)
	}
	if last := args.At(len(args.Positional) - 1); param.File.Language == g.Kotlin && last != nil && last.Node.Is(g.Function) && args.Named(param.Kid(g.TargetAt).Text) == nil {
		// A trailing lambda goes to the last parameter.
		if next := param.Parent.Kid(slices.Index(param.Parent.Kids, param) + 1); next == nil || next.Has(g.TypeParameter) {
			item = last
		} else if item == last {
			item = nil
		}
	}
	switch {
	case item != nil:
		return e.Force(item).enteredAt(item.Node)
	case args.Rest != nil:
		return &Value{Node: param, Frame: f, Blame: args.Rest.Blame}
	}
	return null
}

func otherKeywords(param *g.Node, args *Arguments) *Value {
	v := &Value{Kind: Map, Node: param}
	if args.Rest != nil {
		v.items = append(v.items, restOf(args.Rest))
	}
	for _, item := range args.Keywords {
		if !slices.ContainsFunc(param.Parent.Kids, func(p *g.Node) bool { return p.Kid(g.TargetAt).Text == item.Key.Text }) {
			v.items = append(v.items, item)
		}
	}
	return v
}

// result joins what one call of a function returns.
func (e *Evaluator) result(f *Frame) *Value {
	fn := f.Scope
	declared := fn.Kid(g.ResultAt)
	if !e.deep && declared != nil {
		// The written type is cheaper than the body, unless it is an interface that the body makes concrete.
		if typed := e.Typed(declared, f, nil); typed.Kind == External || typed.Kind == Instance && !typed.Of.Node.Has(g.Abstract) {
			return typed
		}
	}
	if f.recursion() >= maxRecursion || fn.Kid(g.BodyAt) == nil {
		return e.Typed(declared, f, f.Parent.Object().blameOrNil())
	}
	return remember(e, e.results, f, fn, func() *Value {
		v := e.orTyped(e.returns(f), declared, f)
		if params := fn.KidsOf(g.ParamsAt); namesRecord(fn.Text) && fn.Var == nil && (len(params) == 0 || len(params) == 1 && params[0].Has(g.Receiver)) {
			return v.enteredAt(fn.Kid(g.BodyAt))
		}
		return v
	})
}

func (v *Value) blameOrNil() *Frame {
	if v == nil {
		return nil
	}
	return v.Blame
}

func (e *Evaluator) returns(f *Frame) *Value {
	var values []*Value
	var yielded []*Item
	done := false
	f.Scope.Kid(g.BodyAt).Walk(func(n *g.Node) bool {
		if done || n.Kind != g.Return {
			return !done && n.Kind != g.Function && n.Kind != g.Class
		}
		if n.Has(g.Yields) {
			yielded = append(yielded, e.produced(n, f, List)...)
			return false
		}
		if e.reaches(n, nil, f, &Value{Kind: List}) == never {
			return false
		}
		value := Join(e.eachTurn(n.Kid(0), f)...)
		reach := e.reaches(n, nil, f, value)
		if reach != never {
			values = append(values, value)
		}
		done = reach == always
		return true
	})
	if yielded != nil && slices.ContainsFunc(f.Scope.Decorators(), func(d *g.Node) bool {
		return d.Kid(0).Text == "contextmanager" || d.Kid(0).Text == "asynccontextmanager"
	}) {
		return e.anyOf(yielded)
	}
	if yielded != nil {
		return &Value{Kind: List, Node: f.Scope, Frame: f, items: yielded}
	}
	if values == nil {
		return unknown(f.Scope, f, &Value{Blame: f.Parent.Object().blameOrNil()})
	}
	return Join(values...)
}

// eachTurn evaluates an expression in every turn of the loops between it and f.
func (e *Evaluator) eachTurn(n *g.Node, f *Frame) []*Value {
	if n == nil || scopeOf(n) == f.Scope {
		return []*Value{e.Eval(n, f)}
	}
	var values []*Value
	e.turnsOf(n, f, func(turn *Frame) { values = append(values, e.Eval(n, turn)) })
	return values
}

// turnsOf visits the frame of n for every turn of the loops between it and f.
func (e *Evaluator) turnsOf(n *g.Node, f *Frame, visit func(*Frame)) {
	loop := scopeOf(n)
	if !e.deep || !loop.Is(g.Loop) || f.find(loop) != nil {
		visit(e.FrameAt(n, f))
		return
	}
	e.turnsOf(loop, f, func(outer *Frame) {
		for _, item := range e.loopItems(loop, outer) {
			if e.steps--; e.Exhausted() {
				return
			}
			visit(e.intern(Frame{Scope: loop, Parent: outer, Item: item}))
		}
	})
}
