package eval

import (
	"slices"

	"github.com/ambit/ambit/grammars/ir"
)

func mutable(v *Value) bool {
	return slices.ContainsFunc(v.Options(), func(option *Value) bool {
		return option.Kind == List || option.Kind == Map || option.Kind == Func || option.Kind == Instance ||
			option.Kind == External && option.Step == StepCall
	})
}

// references lists the places that may write to what a definition holds: the
// later uses of its variable and of its aliases and, for a shared collection, those in other files.
func (e *Evaluator) references(def *ir.Node, v *Value) []*ir.Node {
	var uses []*ir.Node
	seen := map[*ir.Variable]bool{def.Var: true}
	var add func(use *ir.Node)
	add = func(use *ir.Node) {
		for use.Parent.Is(ir.Wrap) && use.Parent.Kid(0) == use {
			use = use.Parent
		}
		alias := use.Parent.Kid(ir.TargetAt)
		if !use.Parent.Is(ir.Assign) || use == alias || alias.Var == nil || seen[alias.Var] || !v.Is(List) && !v.Is(Map) {
			uses = append(uses, use)
			return
		}
		seen[alias.Var] = true
		for _, other := range slices.Concat(alias.Var.Uses, alias.Var.Defs) {
			if !other.IsAssigned() || other.Parent.Text != "=" {
				add(other)
			}
		}
	}
	for _, use := range def.Var.Uses {
		if use.Start > def.Start || use.Enclosing(ir.Function) != def.Enclosing(ir.Function) {
			add(use)
		}
	}
	if !e.deep || def.Var.Scope.Kind != ir.Module || !isShared(def) || !v.Is(List) && !v.Is(Map) {
		return uses
	}
	for _, file := range e.corpus.Writing(def.File.Path, def.Text) {
		for _, mention := range e.mentions(file, def.Text) {
			isForeign := mention.Kind == ir.Member || mention.Kind == ir.Name && mention.Var == nil
			if isForeign && (writes(mention) || mention.Parent.Is(ir.Assign)) &&
				e.Shallow().Eval(mention, e.FrameAt(mention, nil)).isFrom(v.Node) {
				add(mention)
			}
		}
	}
	return uses
}

// isShared reports whether another file can get at a top-level variable.
func isShared(def *ir.Node) bool {
	return offered(def.Var, def.File, true) ||
		slices.ContainsFunc(def.Var.Uses, func(use *ir.Node) bool { return use.Enclosing(ir.Export) != nil })
}

// mayBeWritten is a syntactic test that keeps most values as they are.
func mayBeWritten(def *ir.Node, v *Value) bool {
	switch {
	case def.Var == nil || def.Kind == ir.Name && ir.Binding(def).Has(ir.Imported) || !mutable(v):
		return false
	case v.Is(List) || v.Is(Map):
		return def.Var.Scope.Kind == ir.Module ||
			slices.ContainsFunc(def.Var.Uses, func(use *ir.Node) bool { return writes(use) || use.Parent.Is(ir.Assign) })
	}
	return slices.ContainsFunc(def.Var.Uses, func(use *ir.Node) bool {
		return use.Parent.Kind == ir.Member && writes(use) && mayChange(v.Options()[0], use)
	})
}

// writes reports whether a use of a variable or field may change what it holds.
func writes(use *ir.Node) bool {
	parent := use.Parent
	switch parent.Kind {
	case ir.Member:
		call := parent.Parent
		return parent.IsAssigned() || (call.Is(ir.Call) || call.Is(ir.Decorator)) && call.Kid(0) == parent
	case ir.Index, ir.Slice:
		return parent.Kid(0) == use && parent.IsAssigned()
	case ir.Call:
		return parent.Kid(0) != use
	case ir.Assign:
		// A variable's own assignments are its definitions, and a class collects those of its fields.
		return use.IsAssigned() &&
			(parent.Text != "=" || use.Var == nil && !use.Kid(0).Is(ir.This) && use.Enclosing(ir.Class) == nil)
	case ir.Wrap:
		return writes(parent)
	}
	return false
}

// mutated returns v with all that the references put into it.
func (e *Evaluator) mutated(v *Value, references func() []*ir.Node, f *Frame) *Value {
	return each(v, func(object *Value) *Value {
		if !mutable(object) {
			return object
		}
		changed := *object
		changed.added = &additions{find: func() ([]*Item, bool) {
			items := slices.Clip(object.Items())
			if e.Exhausted() {
				return append(items, restOf(unknown(object.Node, f))), false
			}
			made, writers := len(items), references()
			if len(writers) > 0 {
				e.credit(writers[0], len(writers))
			}
			for _, reference := range writers {
				for reference.Parent.Is(ir.Wrap) {
					reference = reference.Parent
				}
				if writes(reference) && mayChange(object, reference) {
					items = append(items, e.written(object, reference, f)...)
				}
			}
			if len(items) > made {
				items = distinct(items)
			}
			return items, !e.Exhausted()
		}}
		return &changed
	})
}

// mayChange is a syntactic test that spares evaluating most uses.
func mayChange(object *Value, reference *ir.Node) bool {
	parent := reference.Parent
	collection := object.Kind == List || object.Kind == Map
	switch {
	case parent.Kind == ir.Member && parent.IsAssigned():
		return object.Kind != List
	case parent.Kind == ir.Member:
		// A builder is often filled in by statements of its own.
		builder := object.Kind == External && object.Name() == "builder" && parent.Parent.Parent.Is(ir.Block)
		return builder || collection && standard().Mutates(parent.Text)
	}
	return collection
}

// written returns the items that one reference adds, in all the contexts in which it runs.
func (e *Evaluator) written(object *Value, reference *ir.Node, f *Frame) []*Item {
	if reference.Parent.Kind == ir.Call && !e.deep {
		return nil
	}
	if !e.enter() {
		return []*Item{restOf(unknown(reference, f))}
	}
	defer e.leave()
	var items []*Item
	e.Solve(reference, f, func(at Attempt) []*Value {
		var wanted []*Value
		for _, item := range e.adds(object, reference, at.Frame) {
			if item.Key != nil {
				wanted = append(wanted, item.Key)
			}
			if e.deep &&
				(item.Key == nil || item.Key.Kind != String || item.Key.Node != nil && !reference.Contains(item.Key.Node)) {
				wanted = append(wanted, e.probe(e.Force(item))...)
			}
		}
		return wanted
	}, func(c Context) {
		if e.reaches(reference, nil, c.Frame, object) == never {
			return
		}
		for _, item := range e.adds(object, reference, c.Frame) {
			items = append(items, item.via(append(c.Via, reference)...))
		}
	})
	return items
}

// probe returns the parts of an element that tell it from the other elements of its collection.
func (e *Evaluator) probe(v *Value) []*Value {
	wanted := []*Value{v}
	for _, option := range v.Options() {
		var parts []*Item
		switch {
		case option.Kind == Map || option.Kind == List && len(option.Items()) <= 4:
			parts = option.Items()
		case option.Args != nil && option.Kind != Func:
			parts = slices.Concat(option.Args.Positional, option.Args.Keywords, option.Items())
		}
		named := slices.IndexFunc(parts, func(part *Item) bool { return part.Key != nil && namesRecord(part.Key.Text) })
		switch {
		case named >= 0:
			parts = parts[named : named+1]
		case option.Kind == Instance && e.Declares(option, "name"):
			wanted, parts = append(wanted, e.Member(option, "name", option.Node, option.Frame)), nil
		}
		for _, part := range parts[:min(len(parts), 6)] {
			inner := e.Force(part)
			if wanted = append(wanted, inner); inner.Kind == Map && part.Key != nil && part.Key.Text == "function" {
				wanted = append(wanted, e.Member(inner, "name", inner.Node, inner.Frame))
			}
		}
	}
	return wanted
}

func isMerge(reference *ir.Node) bool {
	callee := reference.Parent.Kid(0)
	return standard().Merges[callee.Text] && len(reference.Parent.Kids) > 2 && reference.Parent.Kid(1) == reference
}

func (e *Evaluator) adds(object *Value, reference *ir.Node, f *Frame) []*Item {
	parent := reference.Parent
	switch {
	case parent.Kind == ir.Assign:
		return e.contents(e.Eval(parent.Kid(ir.ValueAt), f), object.Kind)
	case parent.Kind == ir.Call && isMerge(reference):
		var items []*Item
		for _, source := range e.Arguments(parent, f).Positional[1:] {
			if object.Kind == List {
				items = append(items, source)
			} else {
				items = append(items, e.Entries(e.Force(source))...)
			}
		}
		return items
	case parent.Kind == ir.Call:
		return e.addedByCallee(object, reference, f)
	case parent.Kind == ir.Slice:
		return e.Elements(e.Eval(parent.Parent.Kid(ir.ValueAt), f))
	case parent.IsAssigned():
		key := &Value{Kind: String, Text: parent.Text, Node: parent}
		if parent.Kind == ir.Index {
			key = e.Eval(parent.Kid(1), f)
		}
		return keyed(object, key, &Item{Node: parent.Parent.Kid(ir.ValueAt), Frame: f})
	}
	args := e.Arguments(parent.Parent, f)
	switch {
	case len(args.Positional) == 0:
		return args.Keywords
	case object.Kind == External:
		return keyed(object, text(parent.Text), args.At(0))
	case standard().AddMany[parent.Text]:
		return e.contents(e.at(args, 0), object.Kind)
	case object.Kind == Map && len(args.Positional) > 1:
		return keyed(object, e.at(args, 0), args.At(1))
	case object.Kind == List && parent.Text == "splice":
		return args.Positional[min(2, len(args.Positional)):]
	case object.Kind == List && parent.Text == "insert":
		return args.Positional[len(args.Positional)-1:]
	case object.Kind == List && standard().AddOne[parent.Text]:
		return args.Positional
	}
	return nil
}

func keyed(object, key *Value, item *Item) []*Item {
	if object.Kind == List {
		return []*Item{item}
	}
	var entries []*Item
	for _, option := range present(key).Options() {
		entry := *item
		entry.Key = option
		entries = append(entries, &entry)
	}
	return entries
}

// addedByCallee returns what a first-party function puts into a collection that is passed to it.
func (e *Evaluator) addedByCallee(object *Value, argument *ir.Node, f *Frame) []*Item {
	call := argument.Parent
	if e.Exhausted() {
		return []*Item{restOf(unknown(argument, nil))}
	}
	if !e.Shallow().Callee(call, f).Is(Func) {
		return nil
	}
	var items []*Item
	for _, fn := range e.Callee(call, f).Options() {
		if fn.Kind != Func {
			continue
		}
		target := ParameterFor(fn.Node, argument).Kid(ir.TargetAt)
		frame := e.Bind(fn, e.Arguments(call, f))
		if !target.Is(ir.Name) || target.Var == nil || frame.recursion() > 0 {
			continue
		}
		empty := &Value{Kind: object.Kind}
		items = append(items, e.mutated(empty, func() []*ir.Node { return target.Var.Uses }, frame).Items()...)
	}
	// Functions that pass a collection on to each other multiply its items at every level.
	if e.steps -= len(items); e.Exhausted() {
		return []*Item{restOf(unknown(argument, nil))}
	}
	return items
}

// Held returns the value of an expression together with what is later set on
// the variable that it is assigned to.
func (e *Evaluator) Held(n *ir.Node, f *Frame) *Value {
	if assign := n.Parent; assign.Is(ir.Assign) && assign.Kid(ir.ValueAt) == n && assign.Kid(ir.TargetAt).Var != nil {
		return e.definition(assign.Kid(ir.TargetAt), f)
	}
	return e.Eval(n, f)
}

// AddedToField returns what any file adds to a list in a field of the library object that a call makes.
func (e *Evaluator) AddedToField(call *ir.Node, f *Frame, name string) []*Item {
	holder := call.Parent.Kid(ir.TargetAt)
	if !call.Parent.Is(ir.Assign) || holder == call {
		return nil
	}
	var fields []*ir.Node
	for _, file := range e.corpus.Extending(call.File.Path, holder.Text, name) {
		for _, field := range e.mentions(file, name) {
			if field.Kind == ir.Member && field.Kid(0).Text == holder.Text && writes(field) &&
				(field.Parent.Kind == ir.Member || field.IsAssigned() || field.Parent.Kind == ir.Index) {
				if object := e.Eval(field.Kid(0), e.FrameAt(field, f)).First(External); object != nil && object.Node == call {
					fields = append(fields, field)
				}
			}
		}
	}
	return e.mutated(&Value{Kind: List}, func() []*ir.Node { return fields }, f).Items()
}
