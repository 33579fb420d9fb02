package eval

import (
	"slices"

	"github.com/ambit/ambit/grammars/imports"
	"github.com/ambit/ambit/grammars/ir"
)

// Kind says what a Value is.
type Kind uint8

// The kinds of value.
const (
	Unknown Kind = iota
	Null
	Bool
	Number
	String
	List
	Map
	Func
	Class
	// Instance is an object of the first-party class Of. Without Args it is
	// known only by its type.
	Instance
	Module
	// External is a library value: a chain of Steps from an import or a global.
	External
	// Union is any of Alts. With none, it is no value at all.
	Union
)

// Value is what an expression may evaluate to. Values are immutable.
type Value struct {
	Kind Kind
	Step Step
	// Exact marks an Instance that is known not to be of a subclass.
	Exact bool
	// pending is the depth at which the value is being computed, or 0.
	pending uint16
	// Text is a literal's value, or the name in an External step.
	Text string
	// Node and Frame say where the value was made; together they identify an object.
	Node  *ir.Node
	Frame *Frame
	// At is where a String entered a record as its name or as an argument.
	At *ir.Node
	// Awaits is the open frame that would have to be bound to know more.
	Awaits *Frame
	// Of is an Instance's class, an External's previous step, or the receiver
	// that a Func is bound to.
	Of *Value
	// Object is the first-party object that an External is the library base of.
	Object *Value
	Args   *Arguments
	// Bound are the arguments that a partial application puts in front of a call's own.
	Bound *Arguments
	items []*Item
	// added holds what other statements put into the value.
	added  *additions
	Alts   []*Value
	module *imports.Module
}

// Item is an element, an entry or an argument. It is evaluated on demand.
type Item struct {
	// Key is nil in a List.
	Key   *Value
	Node  *ir.Node
	Frame *Frame
	value *Value
	// Rest marks an item that stands for any number of unknown ones.
	Rest bool
	// Via are the places that decide whether the item is there: the statement
	// that adds it, a conditional spread, a filter.
	Via []*ir.Node
	// filters are evaluated only by RuledOut.
	filters []filter
}

var (
	nothing = &Value{Kind: Union}
	null    = &Value{Kind: Null}
)

func itemOf(v *Value) *Item { return &Item{Node: v.Node, Frame: v.Frame, value: v} }

func restOf(v *Value) *Item { return &Item{Node: v.Node, Frame: v.Frame, value: v, Rest: true} }

// maxVia bounds the places that are kept for one item.
const maxVia = 64

func (i *Item) via(nodes ...*ir.Node) *Item {
	copied := *i
	copied.Via = slices.Clip(i.Via)
	for _, n := range nodes {
		if len(copied.Via) < maxVia && !slices.Contains(copied.Via, n) {
			copied.Via = append(copied.Via, n)
		}
	}
	return &copied
}

func text(s string) *Value { return &Value{Kind: String, Text: s} }

// decided is a truth that was computed. A literal is not trusted in the same
// way, since flags in source are usually overridden by configuration.
func decided(truth bool) *Value {
	if truth {
		return &Value{Kind: Bool, Text: "true"}
	}
	return &Value{Kind: Bool, Text: "false"}
}

// unknown is the value of a node that could not be evaluated because of the causes.
func unknown(n *ir.Node, f *Frame, causes ...*Value) *Value {
	v := &Value{Node: n, Frame: f}
	for _, cause := range causes {
		if v.Awaits == nil {
			v.Awaits = cause.awaited()
		}
	}
	return v
}

// Options returns the values that v may be; none of them is a Union.
func (v *Value) Options() []*Value {
	if v.Kind == Union {
		return v.Alts
	}
	return []*Value{v}
}

// Is reports whether v may be of the kind.
func (v *Value) Is(kind Kind) bool { return v.First(kind) != nil }

// First returns the first option of the kind, or nil.
func (v *Value) First(kind Kind) *Value {
	if v.Kind == kind {
		return v
	}
	for _, option := range v.Alts {
		if option.Kind == kind {
			return option
		}
	}
	return nil
}

// isFrom reports whether v may be what a node makes.
func (v *Value) isFrom(n *ir.Node) bool {
	return slices.ContainsFunc(v.Options(), func(option *Value) bool { return option.Node == n })
}

// Absent reports whether v can only be null or missing.
func (v *Value) Absent() bool {
	return v.Kind == Null || v.Kind == Union && len(v.Alts) == 0
}

func (v *Value) awaited() *Frame {
	if v.Awaits != nil {
		return v.Awaits
	}
	for _, option := range v.Alts {
		if option.Awaits != nil {
			return option.Awaits
		}
	}
	return nil
}

// opaque reports whether v is, or may be, a value whose content is not known.
func (v *Value) opaque() bool { return v.Is(Unknown) || v.Is(External) }

func (v *Value) scalar() bool {
	return !slices.ContainsFunc(v.Options(), func(option *Value) bool { return option.Kind > String })
}

// additions are found only when asked for, since finding them may mean reading every writer's callers.
type additions struct {
	find func() (items []*Item, complete bool)
	all  []*Item
}

// Items returns the elements of a List, the entries of a Map, or the fields
// that were set on an object after it was made.
func (v *Value) Items() []*Item {
	if v.added == nil {
		return v.items
	}
	if find := v.added.find; find != nil {
		// A writer that reads the value sees it as it was made.
		v.added.find, v.added.all = nil, v.items
		items, complete := find()
		if v.added.all = items; !complete {
			v.added.find = find
		}
	}
	return v.added.all
}

// enteredAt notes where a name joined its record, unless an earlier place is known.
func (v *Value) enteredAt(n *ir.Node) *Value {
	if n == nil || !v.Is(String) {
		return v
	}
	return each(v, func(option *Value) *Value {
		if option.Kind != String || option.At != nil {
			return option
		}
		copied := *option
		copied.At = n
		return &copied
	})
}

// maxOptions bounds a union; what is past it is unknown.
const maxOptions = 20_000

// Join returns the union of the values.
func Join(values ...*Value) *Value {
	if len(values) == 1 {
		return values[0]
	}
	var u union
	for _, v := range values {
		if v.Kind == Union && u.awaits == nil {
			u.awaits = v.Awaits
		}
		for _, option := range v.Options() {
			u.add(option)
		}
	}
	if len(u.options) == 1 && u.awaits == nil {
		return u.options[0]
	}
	return &Value{Kind: Union, Alts: u.options, Awaits: u.awaits}
}

// union gathers distinct options.
type union struct {
	options []*Value
	awaits  *Frame
	// seen is nil while the options are few enough to compare one by one.
	seen map[identity]bool
	// objects holds those of the seen that are told apart by address, which is far quicker to hash.
	objects map[*Value]bool
}

const fewOptions = 16

// identity tells objects apart by address, and other values by what they hold.
type identity struct {
	kind   Kind
	text   string
	at     *ir.Node
	awaits *Frame
	value  *Value
}

func (v *Value) identity() identity {
	if v.Kind > String {
		return identity{value: v}
	}
	return identity{kind: v.Kind, text: v.Text, at: v.At, awaits: v.Awaits}
}

func (u *union) add(option *Value) {
	switch id := option.identity(); {
	case len(u.options) >= manyOptions && option.Kind == External && u.repeats(option):
		u.add(unknown(option.Node, option.Frame))
	case len(u.options) == maxOptions:
		u.options = append(u.options, unknown(option.Node, option.Frame))
	case len(u.options) > maxOptions:
	case len(u.options) < fewOptions:
		if !slices.ContainsFunc(u.options, func(known *Value) bool { return known.identity() == id }) {
			u.options = append(u.options, option)
		}
	default:
		if u.seen == nil {
			u.seen, u.objects = map[identity]bool{}, map[*Value]bool{}
			for _, known := range u.options {
				u.note(known.identity())
			}
		}
		if u.note(id) {
			u.options = append(u.options, option)
		}
	}
}

// note reports whether an identity is new.
func (u *union) note(id identity) bool {
	before := len(u.seen) + len(u.objects)
	if id.value != nil {
		u.objects[id.value] = true
	} else {
		u.seen[id] = true
	}
	return len(u.seen)+len(u.objects) > before
}

// manyOptions is the size past which a union keeps one library value for each place. A query that
// is narrowed under twenty conditions is a million chains, which differ only in what they skip.
const manyOptions = 64

// repeats reports whether a library value with the same beginning and end was added since the union grew large.
func (u *union) repeats(option *Value) bool {
	id := identity{kind: External, text: option.Name(), at: option.Node, awaits: option.Frame, value: option.Root()}
	known := u.seen[id]
	u.seen[id] = true
	return known
}

// thinned keeps one option of a large union for each place that makes one, and an unknown for the rest.
// That is enough to resolve a call, and every later step costs as much as the union is large.
func thinned(v *Value) *Value {
	if len(v.Alts) <= 2*fewOptions {
		return v
	}
	type origin struct {
		kind Kind
		node *ir.Node
	}
	seen := map[origin]bool{}
	kept := slices.DeleteFunc(slices.Clone(v.Alts), func(option *Value) bool {
		at := origin{option.Kind, option.Node}
		isData := option.Kind >= Bool && option.Kind <= Map
		repeats := seen[at] || isData && len(seen) >= 2*fewOptions
		seen[at] = true
		return repeats
	})
	if len(kept) == len(v.Alts) {
		return v
	}
	return Join(&Value{Kind: Union, Alts: kept, Awaits: v.Awaits}, unknown(kept[0].Node, kept[0].Frame))
}

// each applies an operation to every option of v.
func each(v *Value, apply func(*Value) *Value) *Value {
	if v.Kind != Union {
		return apply(v)
	}
	results := make([]*Value, 0, len(v.Alts)+1)
	for _, option := range v.Alts {
		results = append(results, apply(option))
	}
	if len(results) > 1 && slices.Equal(results, v.Alts) {
		return v
	}
	if v.Awaits != nil {
		results = append(results, &Value{Kind: Union, Awaits: v.Awaits})
	}
	return Join(results...)
}

// present drops the null options of v.
func present(v *Value) *Value {
	if !v.Is(Null) {
		return v
	}
	return each(v, func(option *Value) *Value {
		if option.Kind == Null {
			return nothing
		}
		return option
	})
}
