package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/grammars/ir"
)

// passing is a call of a library function that hands values on.
type passing struct {
	*run
	*call
	entry *entry
	// operands are the receiver, unless that is a module or a type, and then the arguments.
	operands []operand
}

// operations are what an entry may say that a function gives. They are set
// at start-up, since they lead back to the code that reads them.
var operations map[string]func(*passing) *value

func init() {
	operations = map[string]func(*passing) *value{
		"nothing":   func(*passing) *value { return unknown },
		"same":      func(p *passing) *value { return p.at(0) },
		"text":      func(p *passing) *value { return derived(p.at(0)) },
		"part":      func(p *passing) *value { return part(p.subject()) },
		"element":   func(p *passing) *value { return p.at(0).element() },
		"first":     func(p *passing) *value { return p.at(0).at(0) },
		"keys":      func(p *passing) *value { return listOf(p.at(0).keys()) },
		"values":    func(p *passing) *value { return listOf(p.at(0).element()) },
		"entries":   func(p *passing) *value { return listOf(listOf(p.at(0).keys(), p.at(0).element())) },
		"numbered":  func(p *passing) *value { return listOf(listOf(unknown, p.at(0).element())) },
		"list":      func(p *passing) *value { return argumentList(&entry{}, p.values()) },
		"words":     func(p *passing) *value { return argumentList(p.entry, p.arguments(p.entry)) },
		"rendered":  (*passing).rendered,
		"concat":    func(p *passing) *value { return p.combine() },
		"parsed":    (*passing).parsed,
		"either":    (*passing).either,
		"entry":     (*passing).entryOf,
		"record":    (*passing).record,
		"merged":    (*passing).merged,
		"path":      (*passing).path,
		"address":   (*passing).address,
		"join":      (*passing).joined,
		"split":     (*passing).split,
		"format":    func(p *passing) *value { return p.formatted(0) },
		"printed":   func(p *passing) *value { return p.change(chained(p.at(0), listOf(p.formatted(1)))) },
		"replaced":  (*passing).replaced,
		"flattened": (*passing).flattened,
		"append":    func(p *passing) *value { return p.appended(gathered(p.rest())) },
		"extend":    func(p *passing) *value { return p.appended(chained(p.values()[min(1, len(p.operands)):]...)) },
		"prepend":   func(p *passing) *value { return p.change(chained(gathered(p.rest()), p.at(0))) },
		"grown":     func(p *passing) *value { return chained(p.at(0), gathered(p.rest())) },
		"empty":     func(*passing) *value { return listOf() },
		"insert":    (*passing).inserted,
		"put":       (*passing).put,
		"into":      (*passing).into,
		"mapped":    (*passing).mapped,
		"filtered":  (*passing).filtered,
		"found":     func(p *passing) *value { v := p.filtered(); return v.element().withTests(v.tests) },
		"verdict":   func(p *passing) *value { return unknown.withTests(p.filtered().tests) },
		"then":      func(p *passing) *value { _, result := p.each(itself); return result },
		"also":      func(p *passing) *value { subject, _ := p.each(itself); return subject },
		"invoked":   (*passing).invoked,
		"error":     (*passing).failed,
	}
}

// passed returns what a library function makes of its operands.
func (r *run) passed(c *call, e *entry, static bool) *value {
	p := &passing{run: r, call: c, entry: e, operands: c.positional}
	if !static {
		p.operands = append([]operand{c.this}, c.positional...)
	}
	v := unknown
	if operation := operations[e.Gives]; operation != nil {
		v = operation(p)
	}
	if e.Gives == "words" && !static {
		p.change(v)
	}
	if e.Escape != "" {
		v = escaped(v, newCheck(e.Escape, cmp.Or(p.constant(), unknown), c.node))
	}
	tests := v.tests
	if e.Test != "" && e.Test != negation {
		tests = joinFacts(tests, r.test(e.Test, p.values(), c.node))
	}
	// The verdict of an operand carries through, as in any(), Boolean() or is_ok().
	for _, o := range p.operands {
		tests = joinFacts(tests, o.tests)
	}
	if e.Test == negation {
		tests = negated(p.at(0).tests)
	}
	if e.Asserts {
		r.establish(tests)
		v = r.seen(v)
	}
	return v.withTests(tests)
}

// negation is the test that turns the verdict of its operand round.
const negation = "not"

func (p *passing) at(i int) *value {
	if i >= 0 && i < len(p.operands) {
		return p.operands[i].value
	}
	if i == 0 && len(p.named) > 0 {
		return p.named[0].value
	}
	return null
}

func (p *passing) values() []*value {
	values := make([]*value, len(p.operands))
	for i, o := range p.operands {
		values[i] = o.value
	}
	return values
}

// subject returns the first operand that holds an input, or else the first.
func (p *passing) subject() *value {
	return p.at(max(0, slices.IndexFunc(p.operands, func(o operand) bool { return o.tainted })))
}

// constant returns the first operand that holds no input, or nil.
func (p *passing) constant() *value {
	if at := slices.IndexFunc(p.operands, func(o operand) bool { return !o.tainted }); at >= 0 {
		return p.at(at)
	}
	return nil
}

// part returns some of a text, wherever it stood in it.
func part(v *value) *value {
	if !v.tainted {
		return unknown
	}
	v = derived(v)
	return value{text: hole, open: true, taints: v.taints}.done()
}

// change puts a new value in the place of the first operand, at the root of a chain of calls.
func (p *passing) change(v *value) *value {
	if len(p.operands) == 0 {
		return v
	}
	place := p.operands[0].node.Unwrapped()
	for place.Is(ir.Call) && place.Kid(0).Is(ir.Member) {
		place = place.Kid(0).Kid(0).Unwrapped()
	}
	if v.tainted || len(p.at(0).lists) > 0 || p.at(0).null || !p.at(0).open {
		p.store(place, v)
	}
	return v
}

func (p *passing) combine() *value {
	values := p.values()
	if slices.ContainsFunc(values, func(v *value) bool { return len(v.lists) > 0 }) {
		return chained(values...)
	}
	return p.spliced(p.node, concatenated(values...))
}

func (p *passing) parsed() *value {
	v := p.subject()
	switch {
	case !v.tainted && len(p.named) > 0:
		v = p.keywords()
	case !v.tainted:
		return unknown
	}
	if receiver := p.call.this; len(v.taints) > 0 && !v.taints[0].derived && !receiver.tainted && isPlace(receiver.node) {
		v = p.conforming(v, receiver.node)
	}
	if p.entry.Field != "" {
		return unknown.withField(p.entry.Field, v)
	}
	return v
}

func (p *passing) either() *value {
	v := null
	for _, o := range p.operands {
		if len(o.closures) > 0 {
			o.value = p.callback(p.call, o, nil, nil)
		}
		v = join(v, o.value)
	}
	return v
}

func (p *passing) entryOf() *value {
	if len(p.operands) < 2 {
		return p.at(0)
	}
	return join(p.lookUp(p.at(0), p.at(1), p.node), p.at(2))
}

// record makes a map of keys and values in turn, of pairs, or of named arguments.
func (p *passing) record() *value {
	v := &value{text: hole}
	for i := 0; i < len(p.operands); i++ {
		switch o := p.at(i); {
		case i < len(p.entry.At):
			v = v.withField(p.entry.At[i], o)
		case len(o.lists) > 0:
			v = v.withEntry(o.at(0), o.at(1))
		case i+1 < len(p.operands):
			i++
			v = v.withEntry(o, p.at(i))
		default:
			v = overlaid(v, o)
		}
	}
	return overlaid(v, p.keywords())
}

func (p *passing) merged() *value {
	v := p.at(0)
	if v.open && !v.tainted && len(p.operands) > 0 && !isPlace(p.operands[0].node) {
		// It is some library's object, and no map.
		return unknown
	}
	for _, other := range append(p.values()[min(1, len(p.operands)):], p.keywords()) {
		v = overlaid(v, other)
	}
	return p.change(v)
}

func (p *passing) path() *value {
	if len(p.operands) == 1 && len(p.at(0).lists) == 0 {
		return derived(p.at(0))
	}
	return p.spliced(p.node, argumentList(&entry{}, p.values()).joinedBy("/"))
}

// address resolves one address against another. Either may choose the host, unless a fixed path leads it.
func (p *passing) address() *value {
	if len(p.operands) == 1 {
		return derived(p.at(0))
	}
	v := unknown
	for _, o := range p.operands {
		v = join(v, derived(o.value))
	}
	return v
}

// maxSeparator is the longest text that is taken for a separator, such as " AND ".
const maxSeparator = 5

func (p *passing) joined() *value {
	list, between := p.at(0), p.at(1)
	isFolder := list.text == hole || len(list.text) > maxSeparator || len(list.text) > 1 && list.text[0] == '/'
	if len(list.lists)+len(between.lists) == 0 && between.tainted && isFolder {
		// A path is joined with a name, where a list is joined by a mark.
		return p.path()
	}
	if _, ok := list.exact(); ok || len(list.lists) == 0 && !list.tainted && len(p.operands) > 1 {
		list, between = argumentList(&entry{}, p.values()[1:]), list
	}
	if !list.tainted && len(list.lists) == 0 {
		return unknown
	}
	return p.spliced(p.node, list.joinedBy(between.text))
}

func (p *passing) split() *value {
	v, between := p.at(0), p.at(1)
	if !v.tainted && between.tainted {
		v, between = between, v
	}
	if between.null || strings.Trim(between.text, ` \s+`) == "" {
		return wordsOf(v.asText())
	}
	return part(v)
}

func (p *passing) formatted(first int) *value {
	values := p.values()
	// A locale may come before the format.
	if len(values) > 2 && values[0].text == hole && !values[0].tainted && values[1].text != hole {
		first = 1
	}
	if len(values) <= first {
		return unknown
	}
	return p.spliced(p.node, formatted(values[first], values[first+1:], p.keywords(), p.node))
}

// replaced is a text with something put in the place of its matches.
func (p *passing) replaced() *value {
	values := p.values()
	subject, replacement := p.at(0), p.at(len(values)-1)
	if at := p.arguments(p.entry); p.entry.At != nil && len(at) == 2 {
		subject, replacement = at[0], at[1]
	} else if len(values) > 2 && !subject.tainted && values[1].tainted && !values[2].tainted {
		subject = values[1]
	} else if len(values) > 2 {
		replacement = values[2]
	}
	v := derived(subject)
	if pattern := p.constant(); subject.tainted && pattern != nil && p.Escaping.MatchString(pattern.text) {
		v = escaped(v, newCheck(replaceCheck, pattern, p.node))
	}
	if replacement.tainted && replacement != subject {
		// It fills in a template.
		head, _, _ := strings.Cut(subject.text, p.at(1).text)
		return join(v, p.spliced(p.node, concatenated(constant(head), replacement, unknown)))
	}
	return v
}

// rendered is a template that is not known, filled with the arguments.
func (p *passing) rendered() *value {
	return concatenated(unknown, part(join(p.keywords(), p.at(1)).element()), unknown)
}

// flattened is a value written out as data.
func (p *passing) flattened() *value {
	return derived(value{text: hole, open: true, taints: p.subject().allTaints()}.done())
}

// rest returns the operands after the first.
func (p *passing) rest() []operand { return p.operands[min(1, len(p.operands)):] }

func (p *passing) appended(added *value) *value {
	v := p.at(0)
	if len(v.lists) == 0 && !v.null && !v.many && (v.text != hole || len(v.taints) > 0 && v.taints[0].derived) {
		// A text or a path that grows.
		return p.change(p.spliced(p.node, concatenated(p.values()...)))
	}
	return p.change(chained(p.at(0), added))
}

func (p *passing) inserted() *value {
	switch v := p.at(0); {
	case len(p.operands) != 3:
		return p.appended(gathered(p.rest()))
	case p.at(1).text == "0":
		return p.change(chained(listOf(p.at(2)), v))
	case len(v.lists) == 0:
		return p.put()
	default:
		return p.change(chained(v, listOf(p.at(2))))
	}
}

func (p *passing) put() *value {
	if len(p.operands) < 3 {
		return unknown
	}
	p.storeEntry(p.operands[0].node, p.at(0), p.at(1), p.at(2))
	return unknown
}

// into fills its last argument from the operand with an input, or from one entry of that.
func (p *passing) into() *value {
	v := p.subject()
	if len(p.operands) < 2 || !v.tainted {
		return unknown
	}
	if _, ok := p.at(1).exact(); ok && len(p.operands) == 3 {
		v = p.seen(v.entry(p.at(1)))
	}
	p.store(p.operands[len(p.operands)-1].node, v)
	return unknown
}

// each calls the function among the operands with a value, and returns the other operand too.
func (p *passing) each(given func(*value) *value) (subject, result *value) {
	fn := slices.IndexFunc(p.operands, func(o operand) bool { return len(o.closures) > 0 })
	if fn < 0 {
		fn = len(p.operands) - 1
	}
	if len(p.operands) == 2 && p.at(1).tainted && len(p.at(1).closures) == 0 {
		fn = 0
	}
	if len(p.operands) < 2 {
		return p.at(0), p.at(0).element()
	}
	subject = p.at(bit(fn == 0))
	arguments := []operand{{value: given(subject)}}
	closures := p.at(fn).closures
	if len(closures) > 0 && len(eval.Parameters(closures[0].node)) == 2 && p.node.File.Language.Accessors {
		// A map hands over its keys and values.
		arguments = append(arguments, arguments[0])
	}
	return subject, p.callback(p.call, p.operands[fn], arguments, nil)
}

func (p *passing) mapped() *value {
	subject, result := p.each((*value).element)
	if len(subject.lists) == 0 {
		// It may be an optional value as well as a list.
		return result
	}
	return chained(result).withTests(result.tests)
}

func (p *passing) filtered() *value {
	subject, result := p.each((*value).element)
	kept := subject.withTaints(func(t taint) taint {
		t.checks = joinFacts(t.checks, factsWithin(constraining(result.tests), t.source))
		return t
	})
	return kept.withTests(result.tests)
}

func itself(v *value) *value { return v }

// invoked calls the function that an entry points at with the arguments that follow it.
func (p *passing) invoked() *value {
	at := 0
	if p.entry.At != nil && p.entry.At[0] == "1" {
		at = 1
	}
	if p.entry.At != nil && p.entry.At[0] == "this" {
		return p.callback(p.call, p.call.this, p.positional[min(1, len(p.positional)):], p.named)
	}
	if at >= len(p.positional) {
		return unknown
	}
	return p.callback(p.call, p.positional[at], p.positional[at+1:], p.named)
}

// failed is the making of an error that the function is about to return.
func (p *passing) failed() *value {
	p.refuse()
	return unknown
}
