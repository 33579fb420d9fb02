package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/grammars/ir"
)

const (
	// hole stands in a text for a part that is not known.
	hole = "\x00"
	// maxText bounds a text. Its middle is cut, since a sink reads its start and its end.
	maxText = 240
	// maxSize bounds the parts of a value, and maxNesting how deep they lie. A larger one loses some.
	maxSize    = 400
	maxNesting = 5
	// maxLists bounds the lists that one value may be.
	maxLists = 4
	// anyKey holds what was stored under a key that is not known.
	anyKey = hole
)

// value is what the analysis knows of an expression. Values are immutable.
type value struct {
	// text is its constant text, with a hole for each part that is not known.
	text string
	// taints are the inputs that its text holds, or that it is.
	taints []taint
	// lists are the sequences that it may be. An element may stand for any number of them.
	lists [][]*value
	// fields are sorted by name. Unless open is set, it has no others.
	fields   []field
	closures []closure
	// ref is what the resolver takes it for, where a callee could not work that out.
	ref *eval.Value
	// label is the name of the constant or field that it comes from.
	label string
	// tests hold where it is true, and fail where it is false.
	tests []fact

	size, nesting int
	// null marks a value that is absent, and so adds nothing to a join.
	null bool
	// many marks an element that is known to stand for any number of them.
	many          bool
	open, tainted bool
}

type field struct {
	name  string
	value *value
}

// closure is a function with the variables that it captures, as they were when it was made.
type closure struct {
	function
	captured []*value
	this     *value
}

var (
	unknown = &value{text: hole, open: true}
	null    = &value{text: hole, null: true}
)

func constant(text string) *value { return &value{text: clipped(text), open: true} }

func listOf(elements ...*value) *value {
	return value{text: hole, open: true, lists: [][]*value{elements}}.done()
}

func clipped(text string) string {
	if len(text) <= maxText {
		return text
	}
	return text[:maxText*2/3-1] + hole + text[len(text)-maxText/3:]
}

// done fills in what follows from the parts of a value.
func (v value) done() *value {
	v.size, v.nesting, v.tainted = 1+len(v.taints), 0, len(v.taints) > 0
	v.eachPart(func(part *value) {
		v.size, v.nesting = v.size+part.size+1, max(v.nesting, part.nesting+1)
		v.tainted = v.tainted || part.tainted
	})
	if v.size > maxSize && v.nesting == 1 && len(v.lists) > 0 && v.tainted {
		// The first word of a long list may be a program's name.
		return listOf(v.at(0), v.pruned(0))
	}
	if v.size > maxSize || v.nesting > maxNesting {
		return v.pruned(v.nesting - 1)
	}
	return &v
}

// pruned cuts off the parts that lie deeper than so many levels. A list that
// goes leaves its inputs behind, but an object does not become an input itself.
func (v *value) pruned(levels int) *value {
	switch {
	case v.nesting <= levels:
		return v
	case levels > 0:
		return v.withParts(func(part *value) *value { return part.pruned(levels - 1) }).done()
	}
	flat := value{text: hole, open: true, taints: v.taints, ref: v.ref, label: v.label, many: len(v.lists) > 0}
	for _, list := range v.lists {
		for _, element := range list {
			flat.taints = joinTaints(flat.taints, element.pruned(0).taints)
		}
	}
	return flat.done()
}

func (v *value) eachPart(visit func(*value)) {
	for _, list := range v.lists {
		for _, element := range list {
			visit(element)
		}
	}
	for _, f := range v.fields {
		visit(f.value)
	}
	for _, c := range v.closures {
		visit(c.this)
		for _, captured := range c.captured {
			visit(captured)
		}
	}
}

// allTaints returns the taints of a value and of all its parts.
func (v *value) allTaints() []taint {
	taints := v.taints
	v.eachPart(func(part *value) {
		if part.tainted {
			taints = joinTaints(taints, part.allTaints())
		}
	})
	return taints
}

func (v *value) anyTaint(holds func(*taint) bool) (found bool) {
	for i := range v.taints {
		if holds(&v.taints[i]) {
			return true
		}
	}
	v.eachPart(func(part *value) { found = found || part.tainted && part.anyTaint(holds) })
	return found
}

func mapped(values []*value, replace func(*value) *value) []*value {
	replaced := make([]*value, len(values))
	for i, v := range values {
		replaced[i] = replace(v)
	}
	return replaced
}

// withParts returns a copy whose parts have been replaced.
func (v *value) withParts(replace func(*value) *value) value {
	copied := *v
	if v.nesting == 0 {
		return copied
	}
	copied.lists, copied.fields, copied.closures = slices.Clone(v.lists), slices.Clone(v.fields), slices.Clone(v.closures)
	for i, list := range v.lists {
		copied.lists[i] = mapped(list, replace)
	}
	for i, f := range v.fields {
		copied.fields[i].value = replace(f.value)
	}
	for i, c := range v.closures {
		copied.closures[i] = closure{c.function, mapped(c.captured, replace), replace(c.this)}
	}
	return copied
}

// withTaints changes every taint, at any depth.
func (v *value) withTaints(change func(taint) taint) *value {
	if !v.tainted {
		return v
	}
	copied := v.withParts(func(part *value) *value { return part.withTaints(change) })
	copied.taints = make([]taint, len(v.taints))
	for i, t := range v.taints {
		copied.taints[i] = change(t)
	}
	return &copied
}

func (v *value) withTests(tests []fact) *value {
	if same(tests, v.tests) {
		return v
	}
	copied := *v
	copied.tests = tests
	return &copied
}

func (v *value) withLabel(label string) *value {
	copied := *v
	copied.label = label
	return &copied
}

// exact returns the text of a constant.
func (v *value) exact() (text string, ok bool) { return v.text, !strings.Contains(v.text, hole) }

// falsy reports whether a value is known to count as false.
func (v *value) falsy() bool {
	return v.null || !v.tainted && (v.text == "" || v.text == "false" || v.text == "0")
}

func (v *value) fieldAt(name string) (int, bool) {
	return slices.BinarySearchFunc(v.fields, name, func(f field, name string) int { return strings.Compare(f.name, name) })
}

// field returns what was stored under a name, or nil.
func (v *value) field(name string) *value {
	if at, ok := v.fieldAt(name); ok {
		return v.fields[at].value
	}
	return nil
}

func (v *value) withField(name string, stored *value) *value {
	copied := *v
	copied.fields, copied.null = slices.Clone(v.fields), false
	switch at, ok := v.fieldAt(name); {
	case !ok:
		copied.fields = slices.Insert(copied.fields, at, field{name, stored})
	case name == anyKey:
		copied.fields[at].value = join(v.fields[at].value, stored)
	default:
		copied.fields[at].value = stored
	}
	return copied.done()
}

// member returns v.name.
func (v *value) member(name string) *value {
	if stored := v.field(name); stored != nil {
		return stored
	}
	found := cmp.Or(v.field(anyKey), null)
	switch {
	case len(v.taints) > 0:
		taints := make([]taint, len(v.taints))
		for i, t := range v.taints {
			taints[i] = t.member(name)
		}
		return join(found, value{text: hole, open: true, taints: taints}.done())
	case v.open:
		return join(found, unknown)
	}
	return found
}

// element returns any of the things that a collection holds.
func (v *value) element() *value {
	found := null
	if len(v.taints) > 0 {
		found = value{text: hole, open: true, taints: v.taints}.done()
	}
	for _, list := range v.lists {
		found = join(found, joinAll(list))
	}
	for _, f := range v.fields {
		found = join(found, f.value)
	}
	if found.null {
		found = unknown
	}
	if v.label != "" {
		return found.withLabel(v.label)
	}
	return found
}

// at returns the element at a position.
func (v *value) at(position int) *value {
	if len(v.lists) == 0 {
		return v.element().withTests(v.tests)
	}
	found := null
	if len(v.taints) > 0 {
		found = value{text: hole, open: true, taints: v.taints}.done()
	}
	for _, list := range v.lists {
		if len(list) > 0 {
			found = join(found, list[min(position, len(list)-1)])
		}
	}
	return found
}

// sequences returns the lists that a value may be. Anything else is its own only element.
func (v *value) sequences() [][]*value {
	switch {
	case v.null:
		return [][]*value{nil}
	case len(v.lists) == 0:
		all := *v
		all.many = true
		return [][]*value{{&all}}
	case len(v.taints) > 0:
		return append(slices.Clip(v.lists), []*value{value{text: v.text, open: true, taints: v.taints}.done()})
	}
	return v.lists
}

// chained returns the elements of all the values as one list.
func chained(values ...*value) *value {
	lists := [][]*value{nil}
	for _, v := range values {
		var longer [][]*value
		for _, head := range lists {
			for _, tail := range v.sequences() {
				longer = addList(longer, slices.Concat(head, tail))
			}
		}
		lists = longer
	}
	return value{text: hole, open: true, lists: lists}.done()
}

// addList adds an alternative. Lists that grew from one beginning stay one, with all their elements.
func addList(lists [][]*value, list []*value) [][]*value {
	for i, known := range lists {
		shared := 0
		for shared < min(len(known), len(list)) && alike(known[shared], list[shared]) {
			shared++
		}
		grew := shared == min(len(known), len(list)) || shared > 0 && len(known) != len(list)
		if !grew && len(lists) < maxLists || !grew && i < len(lists)-1 {
			continue
		}
		if !grew && len(known) == len(list) {
			shared = len(list)
		}
		merged := slices.Concat(known, list[shared:])
		for at := range shared {
			merged[at] = join(known[at], list[at])
		}
		lists = slices.Clone(lists)
		lists[i] = merged
		return lists
	}
	return append(slices.Clip(lists), list)
}

func alike(a, b *value) bool {
	return a == b || a.text == b.text && a.size == b.size &&
		slices.EqualFunc(a.taints, b.taints, func(a, b taint) bool { return a.source == b.source })
}

func joinAll(values []*value) *value {
	found := null
	for _, v := range values {
		found = join(found, v)
	}
	return found
}

// join returns a value that may be either of two.
func join(a, b *value) *value {
	switch {
	case a == b:
		return a
	case a.null:
		return b.withTests(joinFacts(a.tests, b.tests))
	case b.null:
		return a.withTests(joinFacts(a.tests, b.tests))
	}
	v := value{
		text: commonText(a.text, b.text), taints: joinTaints(a.taints, b.taints), open: a.open || b.open,
		many: a.many || b.many, lists: a.lists, closures: a.closures, fields: slices.Clip(a.fields),
		ref: cmp.Or(a.ref, b.ref), label: cmp.Or(a.label, b.label),
		tests: joinFacts(a.tests, b.tests),
	}
	for _, list := range b.lists {
		v.lists = addList(v.lists, list)
	}
	for _, c := range b.closures {
		if !slices.ContainsFunc(v.closures, func(known closure) bool { return known.node == c.node }) {
			v.closures = append(slices.Clip(v.closures), c)
		}
	}
	// A field that one side lacks may still be a member of the input that it is.
	side := func(v *value, f field) *value {
		switch {
		case len(v.taints) > 0 || v.field(f.name) != nil:
			return v.member(f.name)
		case f.value.text == "true":
			return unknown
		}
		return null
	}
	for i, f := range a.fields {
		if either := join(f.value, side(b, f)); either != f.value {
			if same(v.fields, a.fields) {
				v.fields = slices.Clone(a.fields)
			}
			v.fields[i].value = either
		}
	}
	for _, f := range b.fields {
		if at, ok := v.fieldAt(f.name); !ok {
			v.fields = slices.Insert(v.fields, at, field{f.name, join(side(a, f), f.value)})
		}
	}
	if v.isCopyOf(a) {
		return a
	}
	return v.done()
}

// isCopyOf lets a join that adds nothing give back the value that it began with, which later joins then recognise.
func (v *value) isCopyOf(other *value) bool {
	return v.text == other.text && v.open == other.open && v.many == other.many && v.ref == other.ref &&
		v.label == other.label && same(v.taints, other.taints) && same(v.tests, other.tests) &&
		same(v.lists, other.lists) && same(v.fields, other.fields) && same(v.closures, other.closures)
}

// commonText returns the beginning that two texts share, with a hole for the rest.
func commonText(a, b string) string {
	if a == b {
		return a
	}
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	if start := strings.TrimSuffix(a[:shared], hole); strings.HasPrefix(a[len(start):], hole) {
		return a[:len(start)+len(hole)]
	} else if start != "" {
		return start + hole
	}
	return hole
}

// asText returns a value as it is when written into a text.
func (v *value) asText() *value {
	if len(v.lists) > 0 {
		return v.joinedBy("")
	}
	if len(v.fields)+len(v.closures) == 0 {
		return v
	}
	return value{text: v.text, open: true, taints: v.taints, label: v.label}.done()
}

// joinedBy returns the elements of a list as one text.
func (v *value) joinedBy(separator string) *value {
	found := null
	for _, list := range v.sequences() {
		var parts []*value
		for i, element := range list {
			if i > 0 {
				parts = append(parts, constant(separator))
			}
			if len(element.lists) > 0 {
				element = element.joinedBy(separator)
			}
			parts = append(parts, element)
		}
		found = join(found, concatenated(parts...))
	}
	return found
}

// concatenated returns the text that some values make in a row.
func concatenated(parts ...*value) *value {
	v := value{open: true}
	for _, part := range parts {
		if part = part.asText(); part.text == "" {
			continue
		}
		for i := range v.taints {
			v.taints[i].followed = true
		}
		for _, t := range part.taints {
			t.before, t.derived = clipped(v.text+t.before), true
			v.taints = addTaint(v.taints, t)
		}
		v.text, v.label = clipped(v.text+part.text), cmp.Or(v.label, part.label)
	}
	return v.done()
}

// function is a piece of first-party code in the frame that the resolver looks at it in.
type function struct {
	node  *ir.Node
	frame *eval.Frame
}
