package eval

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

func (e *Evaluator) builtinFunction(callee *Value, args *Arguments) *Value {
	for callee.Step == StepIndex {
		callee = callee.Of
	}
	if callee.Step > StepMember {
		return nil
	}
	if callee.Text == "make" && callee.Step == StepGlobal {
		return e.made(args)
	}
	var op operation
	if previous := callee.Of; previous == nil {
		op = standard().Functions[callee.Text]
	} else if op = standard().Functions[previous.Text+"."+callee.Text]; op == opNone && previous.Step == StepImport &&
		isStandard(previous.Text) {
		op = standard().Functions[callee.Text]
	}
	// A library's schema returns the record that it validates.
	if callee.Text == "parse" && callee.Of != nil && callee.Of.Step == StepMember &&
		strings.HasSuffix(callee.Of.Text, "Schema") &&
		e.at(args, 0).Kind == Map {
		op = opSame
	}
	if op == opNone {
		return nil
	}
	first, n, f := e.at(args, 0), args.Node, args.Frame
	switch op {
	case opSame:
		return first
	case opImport:
		return each(first, func(spec *Value) *Value {
			if spec.Kind != String {
				return unknown(n, f, spec)
			}
			return e.importModule(n, spec.Text)
		})
	case opZip:
		v := &Value{Kind: List, Node: n, Frame: f}
		for i, item := range e.Elements(first) {
			row := &Value{Kind: List, Node: item.Node, items: []*Item{item}}
			for _, other := range args.Positional[1:] {
				row.items = append(row.items, itemOf(e.position(e.Force(other), i, n, f)))
			}
			v.items = append(v.items, &Item{Node: item.Node, value: row, Rest: item.Rest})
		}
		return v
	case opSecond:
		return e.orTyped(e.at(args, 1), args.At(0).Node, f)
	case opCopyList:
		if first.Kind == Number {
			first = null
		}
		items := e.Elements(first)
		if first.Is(Map) && n.File.Language.MapsYieldKeys {
			items = e.keys(first)
		} else if first.Is(Map) {
			items = e.pairs(first)
		}
		return e.mapped(&Value{Kind: List, Node: n, Frame: f, items: items}, e.at(args, 1).First(Func), false, args)
	case opCopyMap:
		if first.Kind == Number || callee.Text == "defaultdict" {
			first = null
		}
		return &Value{Kind: Map, Node: n, Frame: f, items: slices.Concat(e.Entries(first), args.Keywords)}
	case opListOf:
		return &Value{Kind: List, Node: n, Frame: f, items: args.Positional}
	case opMapOf:
		return e.mapOf(callee.Text == "of", args)
	case opAppend:
		v := &Value{Kind: List, Node: n, Frame: f, items: slices.Clip(e.Elements(first))}
		for _, item := range args.Positional[min(1, len(args.Positional)):] {
			v.items = append(v.items, item.via(n))
		}
		return v
	case opFlatten:
		return e.flatten(args.Positional, args)
	case opMerge:
		v := &Value{Kind: Map, Node: n, Frame: f}
		for _, item := range args.Positional {
			v.items = append(v.items, e.Entries(e.Force(item))...)
		}
		return v
	case opMap:
		return e.mapped(e.at(args, 1), first.First(Func), false, args)
	case opFilter:
		return filtered(e.Elements(e.at(args, 1)), args)
	case opAttribute:
		if key := e.at(args, 1); !key.Is(String) && !key.Is(Null) && first.Kind != Module {
			return unknown(n, f, key)
		}
		return e.subscript(first, e.at(args, 1), n, f)
	case opIsInstance:
		return fromCertainty(e.isInstance(first, e.at(args, 1)), n, f)
	case opIsSubclass:
		if base := e.at(args, 1); base.Kind == Class && (first.Kind == Class || first.Kind == Instance && first.Exact) {
			return decided(e.Inherits(classOf(first), base.Node))
		}
		return unknown(n, f, first)
	case opDoc:
		return e.Member(first, "__doc__", n, f)
	case opIsCallable, opIsList:
		if first.opaque() || first.Kind == Union || first.Kind == Instance {
			return unknown(n, f)
		}
		return decided(
			op == opIsList && first.Kind == List || op == opIsCallable && (first.Kind == Func || first.Kind == Class),
		)
	case opPartial:
		return partial(first, args)
	case opRegexp, opSubstitute, opFormat, opText, opLength:
		return e.textFunction(op, callee.Text, args)
	}
	return e.perform(op, first, args)
}

func isStandard(module string) bool {
	return standard().Modules.Covers(module)
}

// made is Go's make, whose first argument is a type.
func (e *Evaluator) made(args *Arguments) *Value {
	v := &Value{Kind: List, Node: args.Node, Frame: args.Frame}
	if first := args.At(0); first != nil && strings.HasPrefix(first.Node.Source(), "map") {
		v.Kind = Map
	}
	return v
}

func partial(fn *Value, args *Arguments) *Value {
	return each(fn, func(v *Value) *Value {
		if v.Kind != Func && v.Kind != External || len(args.Positional)+len(args.Keywords) < 2 {
			return v
		}
		applied := *v
		applied.Bound = v.Receives(args.After(0))
		return &applied
	})
}

func (e *Evaluator) mapOf(alternating bool, args *Arguments) *Value {
	v := &Value{Kind: Map, Node: args.Node, Frame: args.Frame}
	if !alternating {
		v.items = e.fromPairs(args.Positional)
	}
	for i := 0; alternating && i+1 < len(args.Positional); i += 2 {
		entry := *args.Positional[i+1]
		entry.Key = e.at(args, i)
		v.items = append(v.items, &entry)
	}
	return v
}

// builtinMethod evaluates a method of the standard types, or returns nil.
func (e *Evaluator) builtinMethod(receiver *Value, name string, args *Arguments) *Value {
	var op operation
	switch receiver.Kind {
	case String:
		if result := e.textMethod(receiver, name, args); result != nil {
			return result
		}
	case List:
		if name == "join" || name == "joinToString" {
			return e.joined(receiver, e.at(args, 0), args)
		}
		op = standard().CollectionMethods[name]
	case Map:
		if op = standard().CollectionMethods[name]; op != opNone &&
			slices.ContainsFunc(
				receiver.items,
				func(item *Item) bool { return item.Key != nil && item.Key.Text == name && item.Node.Is(ir.Function) },
			) {
			return nil
		}
	case Unknown:
		// What a list does to elements that are not known still shows which fields it reads.
		if op = standard().CollectionMethods[name]; op != opMap && op != opFilter && op != opPairs && op != opValues &&
			op != opSame {
			op = opNone
		}
	case Instance:
		// The lock around an object is among the transparent types, so taking it gives the object.
		if standard().Locks[name] && len(args.Positional) == 0 && !receiver.Exact && args.Node.File.Language.StructUpdate &&
			!e.Declares(receiver, name) {
			return receiver
		}
	case Class:
		if IsEnum(receiver.Node) && name == "values" {
			op = opValues
		}
	case External:
		// A bound method is that method, and a list that a library hands over stays that library's list.
		if name == "bind" && receiver.Step <= StepMember && args.Node.File.Language.Prototypes {
			return partial(receiver, args)
		}
		if e.deep && standard().CollectionMethods[name] == opFilter && receiver.Step >= StepMember {
			return receiver
		}
		return nil
	}
	if op == opNone && !e.Declares(receiver, name) && receiver.Kind != Module {
		op = standard().UniversalMethods[name]
	}
	if op == opNone || name == "apply" && !args.Node.File.Language.Accessors {
		return nil
	}
	return e.perform(op, receiver, args)
}

func (e *Evaluator) perform(op operation, v *Value, args *Arguments) *Value {
	n, f := args.Node, args.Frame
	list := func(items []*Item) *Value { return &Value{Kind: List, Node: n, Frame: f, items: items} }
	switch op {
	case opAppend:
		return e.flatten(append([]*Item{itemOf(v)}, args.Positional...), args)
	case opValues:
		return list(e.Elements(v))
	case opKeys:
		return list(e.keys(v))
	case opPairs:
		return list(e.pairs(v))
	case opMap, opFlatMap:
		return e.mapped(v, e.at(args, 0), op == opFlatMap, args)
	case opFlatten:
		return e.flatten(e.Elements(v), args)
	case opFilter:
		return filtered(e.Elements(v), args)
	case opFind:
		return e.anyOf(e.Elements(v))
	case opGet:
		found := e.subscript(v, e.at(args, 0), n, f)
		if fallback := args.At(1); fallback != nil {
			return e.orDefault(found, fallback.Node, fallback.Frame)
		}
		return found
	case opReduce:
		return e.reduced(v, args)
	case opToMap:
		return &Value{Kind: Map, Node: n, Frame: f, items: e.Entries(v)}
	case opThen:
		return e.Invoke(e.at(args, 0), e.only(itemOf(v)))
	case opKey:
		return e.position(v, 0, n, f)
	case opValue:
		return e.position(v, 1, n, f)
	case opClassOf:
		return e.Member(v, "__class__", n, f)
	case opClassName:
		return e.Member(v, "__name__", n, f)
	case opSubclasses:
		return e.subclassList(v, args)
	}
	return v
}

func (e *Evaluator) subclassList(class *Value, args *Arguments) *Value {
	if class.Kind != Class || !e.deep {
		return unknown(args.Node, args.Frame, class)
	}
	v := &Value{Kind: List, Node: args.Node, Frame: args.Frame}
	for _, subclass := range e.Subclasses(class) {
		v.items = append(v.items, itemOf(subclass))
	}
	return v
}

func filtered(items []*Item, args *Arguments) *Value {
	v := &Value{Kind: List, Node: args.Node, Frame: args.Frame}
	for _, item := range items {
		if test := args.At(0); test != nil {
			element := item
			item = item.via(test.Node)
			item.filters = append(slices.Clip(item.filters), filter{test, element})
		}
		v.items = append(v.items, item)
	}
	return v
}

func (e *Evaluator) flatten(lists []*Item, args *Arguments) *Value {
	v := &Value{Kind: List, Node: args.Node, Frame: args.Frame}
	for _, item := range lists {
		if inner := e.Force(item); inner.Is(List) || inner.Kind == Unknown {
			v.items = append(v.items, e.Elements(inner)...)
		} else {
			v.items = append(v.items, item)
		}
	}
	return v
}

// mapping is one element that one call of map is applied to.
type mapping struct {
	call  *Arguments
	node  *ir.Node
	frame *Frame
	value *Value
}

// mapped applies a function to every element; with no function it changes nothing.
func (e *Evaluator) mapped(collection, fn *Value, flat bool, args *Arguments) *Value {
	if fn == nil {
		return collection
	}
	v := &Value{Kind: List, Node: args.Node, Frame: args.Frame}
	for _, element := range e.Elements(collection) {
		key := mapping{args, element.Node, element.Frame, element.value}
		one := e.mappings[key]
		if one == nil {
			one = &Arguments{Node: args.Node, Frame: args.Frame, Positional: []*Item{element}}
			e.mappings[key] = one
		}
		result := itemOf(e.apply(fn, one)).via(element.Via...)
		result.filters = element.filters
		v.items = append(v.items, result)
	}
	if flat {
		return e.flatten(v.Items(), args)
	}
	return v
}

// reduced treats each turn as adding to the start, which is how tables are built by folding.
func (e *Evaluator) reduced(collection *Value, args *Arguments) *Value {
	fn, start := e.at(args, 0), args.At(1)
	if !fn.Is(Func) {
		fn, start = e.at(args, 1), args.At(0)
	}
	if start == nil || e.Force(start).scalar() {
		return unknown(args.Node, args.Frame, collection)
	}
	turns := []*Value{e.Force(start)}
	for _, element := range e.Elements(collection) {
		turns = append(turns, e.Invoke(fn, &Arguments{Positional: []*Item{start, element}}))
	}
	return Join(turns...)
}
