package baseline

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// graph is the watched code of a scan: the roots, and all that they reach. The lock holds
// none of its edges, since every new caller would then touch the entry of a helper.
type graph struct {
	// vertices and helpers are in the order of their distance from a root.
	vertices []*vertex
	helpers  []*unit
	// roots are by the field of the entry that holds their digest.
	roots    map[*Digest]*unit
	bySymbol map[*inventory.Symbol]*vertex
	byKey    map[string]*unit
}

// unit is the code under one digest: a root, or the symbols of one key.
type unit struct {
	// key is "" for a root, which belongs to an action, a control or an unresolved entry.
	key        string
	action     *Action
	control    *Control
	unresolved *Unresolved
	part       part

	vertices []*vertex
	// fixed is the digest of a root that has no code.
	fixed Digest
	calls []call
	// varied says that its symbols differ, and variable that one with code is no constant.
	varied, variable bool
	verdict
}

type call struct {
	composition.Call
	word string
	in   *vertex
	// isEdited says that its code lost as many calls as it gained.
	isEdited bool
}

type vertex struct {
	*inventory.Symbol
	unit    *unit
	out, in []edge
	trace
}

// edge is a reference, seen from either end.
type edge struct {
	other   *vertex
	line    int
	watched bool
}

// newGraph follows the entries of a lock that was made from a scan.
func newGraph(l *Lock) *graph {
	g := &graph{roots: map[*Digest]*unit{}, bySymbol: map[*inventory.Symbol]*vertex{}, byKey: map[string]*unit{}}
	root := func(u *unit, digest *Digest, symbol *inventory.Symbol) {
		g.roots[digest], u.fixed = u, *digest
		if symbol != nil {
			g.add(u, symbol, l)
		}
	}
	for _, a := range l.Actions {
		for p := range partCount {
			root(&unit{action: a, part: p}, p.in(&a.Digests), p.of(a.found.Action))
		}
	}
	for _, c := range l.Controls {
		root(&unit{control: c}, &c.Digest, c.code)
	}
	for _, u := range l.Unresolved {
		root(&unit{unresolved: u}, &u.Digest, u.code)
	}
	for read := 0; read < len(g.vertices); {
		from := g.vertices[read]
		read++
		from.out = make([]edge, 0, len(from.Refs))
		for _, ref := range from.Refs {
			if ref.To == from.Symbol {
				continue
			}
			to := g.bySymbol[ref.To]
			if to == nil {
				to = g.add(g.helper(keyOf(ref.To)), ref.To, l)
				g.bySymbol[ref.To] = to
			}
			from.out = append(from.out, edge{to, ref.Line, ref.Watched})
		}
	}
	return g
}

// withReferrers adds the edges that lead back, which only a comparison needs.
func (g *graph) withReferrers() *graph {
	for _, from := range g.vertices {
		for _, e := range from.out {
			e.other.in = append(e.other.in, edge{from, e.line, e.watched})
		}
	}
	return g
}

func keyOf(s *inventory.Symbol) string {
	if key := valid(s.Key); strings.Contains(key, "#") {
		return key
	}
	return valid(s.Key) + "#"
}

func (g *graph) helper(key string) *unit {
	if g.byKey[key] == nil {
		g.byKey[key] = &unit{key: key}
		g.helpers = append(g.helpers, g.byKey[key])
	}
	return g.byKey[key]
}

func (g *graph) add(u *unit, symbol *inventory.Symbol, l *Lock) *vertex {
	v := &vertex{Symbol: symbol, unit: u}
	u.varied = u.varied || len(u.vertices) > 0 && u.vertices[0].Digest != symbol.Digest
	g.vertices, u.vertices = append(g.vertices, v), append(u.vertices, v)
	if v.isEmpty() {
		return v
	}
	u.variable = u.variable || !symbol.Constant
	// An inherited method makes its calls once, in however many classes it runs.
	known := u.calls
	for _, found := range l.calls(symbol) {
		if !slices.ContainsFunc(known, func(c call) bool { return c.Call == found }) {
			u.calls = append(u.calls, call{Call: found, word: wordOf(found), in: v})
		}
	}
	return v
}

func (v *vertex) isEmpty() bool { return v.Digest == inventory.Sum{} }

func (u *unit) words() []string {
	var words []string
	for _, c := range u.calls {
		words = append(words, c.word)
	}
	slices.Sort(words)
	return words
}

// digester gives the digests that code has in one lock.
type digester struct {
	*graph
	// inLock returns the key under which that lock knows a helper, and the
	// digest that it holds for it. Where that is "", the helper counts as it is now.
	inLock func(*unit) (string, Digest)
	sums   map[*inventory.Symbol]inventory.Sum
}

func (g *graph) digester(inLock func(*unit) (string, Digest)) *digester {
	return &digester{g, inLock, map[*inventory.Symbol]inventory.Sum{}}
}

// digest leaves out the calls.
func (d *digester) digest(u *unit) Digest {
	var sums [][]byte
	for _, v := range u.vertices {
		if !v.isEmpty() {
			sum := d.sum(v.Symbol)
			sums = append(sums, sum[:])
		}
	}
	mark := Digest(constantMark)
	if u.variable || u.key == "" {
		mark = ""
	}
	slices.SortFunc(sums, bytes.Compare)
	switch sums = slices.CompactFunc(sums, bytes.Equal); len(sums) {
	case 0:
		return u.fixed.code()
	case 1:
		return mark + DigestOf(inventory.Sum(sums[0]))
	}
	return mark + DigestOf(inventory.SumOf(slices.Concat(sums...)))
}

func (d *digester) sum(s *inventory.Symbol) inventory.Sum {
	if _, known := d.sums[s]; !known {
		d.sums[s] = s.Digest // ends a cycle
		d.sums[s] = s.Code.Sum(d.identity)
	}
	return d.sums[s]
}

// identity is inventory.Identity as the lock would have given it. So neither a new
// name nor a new value of a constant shows in the code that refers to it.
func (d *digester) identity(s *inventory.Symbol) inventory.Sum {
	key, held := keyOf(s), Digest("")
	v := d.bySymbol[s]
	if v != nil {
		key, held = d.inLock(v.unit)
	}
	switch {
	case held.isConstant() && !v.unit.varied:
		sum, _ := held.value()
		return sum
	case s.Constant && (held == "" || held.isConstant() || v.unit.variable):
		return d.sum(s)
	}
	return inventory.KeySum(key)
}

// holders returns the action that alone reaches a helper, for each helper that has one.
// A tool that several scopes hold counts once.
func (g *graph) holders() map[*unit]id {
	type definition struct {
		name string
		at   inventory.Location
	}
	several := &Action{}
	first, reacher := map[definition]*Action{}, map[*vertex]*Action{}
	var queue []*vertex
	for _, v := range g.vertices {
		if a := v.unit.action; a != nil {
			d := definition{a.Name, a.found.Location}
			first[d] = cmp.Or(first[d], a)
			reacher[v], queue = first[d], append(queue, v)
		}
	}
	// A vertex is queued at most twice: for its first reacher, and for several.
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].out {
			switch a, known := reacher[queue[0]], reacher[e.other]; known {
			case a, several:
			case nil:
				reacher[e.other], queue = a, append(queue, e.other)
			default:
				reacher[e.other], queue = several, append(queue, e.other)
			}
		}
	}
	holders := map[*unit]id{}
	for _, u := range g.helpers {
		a := reacher[u.vertices[0]]
		if a != nil && a != several && !slices.ContainsFunc(u.vertices, func(v *vertex) bool { return reacher[v] != a }) {
			holders[u] = a.id()
		}
	}
	return holders
}
