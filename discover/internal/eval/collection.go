package eval

import (
	"slices"
	"strconv"

	"github.com/ambit/ambit/grammars/ir"
)

// items expands the elements of a List or the entries of a Map.
func (e *Evaluator) items(nodes []*ir.Node, f *Frame, kind Kind) []*Item {
	items := make([]*Item, 0, len(nodes))
	for _, n := range nodes {
		switch {
		case n == nil:
		case n.Kind == ir.Loop:
			items = append(items, e.produced(comprehended(n), f, kind)...)
		case n.Kind == ir.Spread:
			for _, item := range e.contents(e.Eval(n.Kid(0), f), kind) {
				if inner := n.Kid(0); inner.Kind == ir.If || inner.Kind == ir.Operator {
					item = item.via(inner.Kid(0))
				}
				items = append(items, item)
			}
		case n.Kind == ir.Pair:
			for _, key := range e.Eval(n.Kid(0), f).Options() {
				items = append(items, &Item{Key: key, Node: n.Kid(1), Frame: f})
			}
		case kind == List:
			items = append(items, &Item{Node: n, Frame: f})
		}
	}
	return items
}

// comprehended returns the element that a comprehension makes.
func comprehended(n *ir.Node) *ir.Node {
	for {
		switch {
		case n.Is(ir.Loop):
			n = n.Kid(2)
		case n.Is(ir.If) && n.Kid(2) == nil:
			n = n.Kid(1)
		case n.Is(ir.Block) && len(n.Kids) == 1:
			n = n.Kid(0)
		default:
			return n
		}
	}
}

// produced returns the items that a comprehension's element, or a yield, makes in all of its turns.
func (e *Evaluator) produced(n *ir.Node, f *Frame, kind Kind) []*Item {
	element := n
	if n.Kind == ir.Return {
		element = n.Kid(0)
	}
	var items []*Item
	e.turnsOf(n, f, func(turn *Frame) {
		via := []*ir.Node{n}
		if turn != nil && turn.Item != nil {
			via = append(via, turn.Item.Via...)
			if turn.Item.Node != nil && element.Is(ir.Name) && e.Eval(element, turn) == e.Force(turn.Item) {
				via = append(via, turn.Item.Node)
			}
		}
		for _, item := range e.items([]*ir.Node{element}, turn, kind) {
			items = append(items, item.via(via...))
		}
	})
	return items
}

func (e *Evaluator) contents(v *Value, kind Kind) []*Item {
	if kind == Map {
		return e.Entries(v)
	}
	return e.Elements(v)
}

// gather joins the items of every option of v. It charges for them, since
// lists that are spread into each other can double at every step.
func (e *Evaluator) gather(v *Value, items func(*Value) []*Item) []*Item {
	if e.enter() {
		defer e.leave()
		all := distinctItems(v, items)
		if e.steps -= len(all); !e.Exhausted() {
			return all
		}
	}
	return []*Item{restOf(unknown(v.Node, v.Frame))}
}

func distinctItems(v *Value, items func(*Value) []*Item) []*Item {
	if v.Kind != Union {
		return items(v)
	}
	var all []*Item
	for _, option := range v.Alts {
		for _, item := range items(option) {
			if item.Key != nil && len(item.Via) == 0 {
				// An entry of one alternative does not replace that of another.
				item = item.via(nil)
			}
			all = append(all, item)
		}
	}
	return distinct(all)
}

// distinct merges the items that are one and the same, reached in several ways.
func distinct(items []*Item) []*Item {
	type identity struct {
		node  *ir.Node
		frame *Frame
		value *Value
		key   string
	}
	merged := make([]*Item, 0, len(items))
	seen := make(map[identity]int, len(items))
	for _, item := range items {
		id := identity{node: item.Node, frame: item.Frame, value: item.value}
		if item.Key != nil {
			id.key = item.Key.Text
		}
		if item.Rest && item.value != nil {
			id.value, id.frame = nil, item.value.Awaits
		}
		if at, ok := seen[id]; ok {
			merged[at] = merged[at].via(item.Via...)
		} else {
			seen[id], merged = len(merged), append(merged, item)
		}
	}
	return merged
}

// maxLetters bounds a text that is taken apart. A name may be, letter by letter; a prompt only seems to be.
const maxLetters = 128

// Elements returns what iterating over v yields; for a Map, its values.
func (e *Evaluator) Elements(v *Value) []*Item {
	return e.gather(v, func(v *Value) []*Item {
		switch {
		case v.Kind == List:
			return v.Items()
		case v.Kind == Map || v.Kind == Module || v.Kind == Class && IsEnum(v.Node):
			entries := e.Entries(v)
			values := make([]*Item, len(entries))
			for i, entry := range entries {
				value := *entry
				value.Key = nil
				values[i] = &value
			}
			return values
		case v.Kind == String && len(v.Text) > maxLetters:
			return []*Item{restOf(unknown(v.Node, v.Frame))}
		case v.Kind == String:
			var letters []*Item
			for _, letter := range v.Text {
				letters = append(letters, itemOf(&Value{Kind: String, Text: string(letter), At: v.At}))
			}
			return letters
		case v.Kind == Null:
			return nil
		case v.Kind == Instance && e.Declares(v, "__iter__"):
			if inner := e.Invoke(e.Member(v, "__iter__", v.Node, v.Frame), noArguments); !inner.Is(Instance) {
				return e.Elements(inner)
			}
		}
		return []*Item{restOf(v)}
	})
}

// Entries returns the keyed items of v.
func (e *Evaluator) Entries(v *Value) []*Item {
	return e.gather(v, func(v *Value) []*Item {
		switch {
		case v.Kind == Map:
			return v.Items()
		case v.Kind == Module:
			return e.moduleEntries(v)
		case v.Kind == Class && IsEnum(v.Node):
			var members []*Item
			for _, member := range e.info(v).order {
				if name := member.Kid(ir.TargetAt); member.Has(ir.Static) || member.File.Language.AssignmentDeclares {
					members = append(
						members,
						&Item{Key: text(name.Text), Node: member, value: e.Member(v, name.Text, member, v.Frame)},
					)
				}
			}
			return members
		case v.Kind == List:
			return e.fromPairs(v.Items())
		case v.Kind == Null || v.Kind == Bool:
			return nil
		}
		return []*Item{restOf(v)}
	})
}

func (e *Evaluator) fromPairs(pairs []*Item) []*Item {
	var entries []*Item
	for _, pair := range pairs {
		for _, v := range e.Force(pair).Options() {
			if pair.Rest || v.Kind != List || len(v.Items()) < 2 {
				entries = append(entries, restOf(v))
				continue
			}
			for _, key := range e.Force(v.Items()[0]).Options() {
				entry := v.Items()[1].via(pair.Via...)
				entry.Key = key
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// KeyOf returns an entry's key as a name that entered its record at that entry.
func KeyOf(entry *Item) *Value {
	switch {
	case entry.Key == nil:
		return unknown(entry.Node, entry.Frame, entry.value)
	case entry.Node != nil && entry.Node.Parent.Is(ir.Pair):
		return entry.Key.enteredAt(entry.Node.Parent)
	}
	return entry.Key.enteredAt(entry.Node)
}

func (e *Evaluator) keys(v *Value) []*Item {
	if !v.Is(Map) && !v.Is(Module) {
		return []*Item{restOf(unknown(v.Node, v.Frame, v))}
	}
	var keys []*Item
	for _, entry := range e.Entries(v) {
		keys = append(keys, &Item{Node: entry.Node, value: KeyOf(entry), Rest: entry.Rest, Via: entry.Via})
	}
	return keys
}

// pairs returns [key, value] for each entry, or [index, element] for each element.
func (e *Evaluator) pairs(v *Value) []*Item {
	var pairs []*Item
	keyed := v.Is(Map) || v.Is(Module)
	items := e.Elements(v)
	if keyed {
		items = e.Entries(v)
	}
	for i, item := range items {
		key := &Value{Kind: Number, Text: strconv.Itoa(i)}
		if keyed || item.Rest {
			key = KeyOf(item)
		}
		value := *item
		value.Key, value.Rest = nil, false
		pair := &Value{Kind: List, Node: item.Node, items: []*Item{itemOf(key), &value}}
		if item.Rest {
			pair.Awaits = e.Force(item).awaited()
		}
		pairs = append(pairs, &Item{Node: item.Node, value: pair, Rest: item.Rest, Via: item.Via})
	}
	return pairs
}

func (e *Evaluator) anyOf(items []*Item) *Value {
	values, options := make([]*Value, len(items)), 0
	for i, item := range items {
		values[i] = e.Force(item)
		options += 1 + len(values[i].Alts)
	}
	e.steps -= options / fewOptions
	return Join(values...)
}

// AsList returns a list as it is, and anything else as a list of one.
func AsList(v *Value) *Value {
	if v.Is(List) {
		return v
	}
	return &Value{Kind: List, Node: v.Node, items: []*Item{itemOf(v)}}
}

// position returns the i-th element of a sequence; a negative i counts from its end.
func (e *Evaluator) position(v *Value, i int, n *ir.Node, f *Frame) *Value {
	return each(v, func(v *Value) *Value {
		switch {
		case v.Kind == List || v.Kind == String:
			items, at := e.Elements(v), i
			if slices.ContainsFunc(items, func(item *Item) bool { return item.Rest }) {
				return e.anyOf(items)
			}
			if at < 0 {
				at += len(items)
			}
			if at < 0 || at >= len(items) {
				return null
			}
			return e.Force(items[at])
		case v.Kind == Null:
			return nothing
		case i == 0 && v.Kind != Unknown && n.File.Language.MultipleResults:
			// The value beside an error or an "ok".
			return v
		}
		return unknown(n, f, v)
	})
}

func (e *Evaluator) index(object *Value, n *ir.Node, f *Frame) *Value {
	return each(object, func(v *Value) *Value {
		if v.Kind == Class && !IsEnum(v.Node) || v.Kind == Func {
			// These are type arguments.
			return v
		}
		if v.Kind == External && v.Step == StepImport && n.Kid(1).Is(ir.String) {
			return e.Member(v, n.Kid(1).Text, n, f)
		}
		if v.Kind == External {
			return &Value{Kind: External, Step: StepIndex, Of: v, Node: n, Frame: f, Awaits: v.Awaits}
		}
		return e.subscript(v, e.Eval(n.Kid(1), f), n, f)
	})
}

// subscript is object[key]. An unknown key may pick any element.
func (e *Evaluator) subscript(object, key *Value, n *ir.Node, f *Frame) *Value {
	return each(key, func(key *Value) *Value {
		switch e.steps--; {
		case e.Exhausted():
			return unknown(n, f)
		case key.Kind == String || key.Kind == Number && object.Kind == Map:
			return e.Member(object, key.Text, n, f)
		case key.Kind == Number:
			at, _ := strconv.Atoi(key.Text)
			return e.position(object, at, n, f)
		case key.Kind == Null:
			return nothing
		case object.Kind == Module && n != nil:
			return Join(e.anyOf(e.reflected(object, n)), &Value{Kind: Union, Awaits: key.Awaits})
		case object.Kind == List || object.Kind == Map || object.Kind == Module:
			return Join(e.anyOf(e.Elements(object)), &Value{Kind: Union, Awaits: key.Awaits})
		}
		return unknown(n, f, object, key)
	})
}
