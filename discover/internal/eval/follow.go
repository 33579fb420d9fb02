package eval

import (
	"path"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

const (
	// maxPlaces bounds the places that one value is followed to.
	maxPlaces = 20_000
	// maxSearches bounds the names that one value is looked for under in other files.
	maxSearches = 8
	// These bound the files that are searched for an export, a method and a field.
	maxExportFiles = 100
	maxMethodFiles = 12
	maxFieldFiles  = 2
	topicFactor    = 30
)

// mentions lists the nodes of a file that spell a name: names, members, keys of patterns and functions.
func (e *Evaluator) mentions(file *ir.File, name string) []*ir.Node {
	if file == nil {
		return nil
	}
	index := e.fileIndex(file)
	if index.mentions == nil {
		index.mentions = map[string][]*ir.Node{}
		file.Root.Walk(func(n *ir.Node) bool {
			switch {
			case n.Kind == ir.Name && (n.Var == nil || n.Var.Scope.Kind == ir.Module), n.Kind == ir.Member:
				index.mentions[n.Text] = append(index.mentions[n.Text], n)
			case n.Kind == ir.Function && FunctionName(n) != "":
				index.mentions[FunctionName(n)] = append(index.mentions[FunctionName(n)], n)
			case n.Kind == ir.Pair && ir.Binding(n.Parent) != nil:
				index.mentions[n.Kid(0).Text] = append(index.mentions[n.Kid(0).Text], n)
			case n.Kind == ir.Import:
				index.mentions[""] = append(index.mentions[""], n)
			}
			return true
		})
	}
	return index.mentions[name]
}

// Calls lists the calls and decorators that may call what n holds or declares.
// It follows syntax only, so each must be checked by evaluating its callee.
func (e *Evaluator) Calls(n *ir.Node) []*ir.Node {
	calls, ok := e.calls[n]
	if ok {
		return calls
	}
	e.calls[n] = nil
	complete := e.follow(n, func(place *ir.Node) {
		parent := place.Parent
		if parent.Is(ir.Pair) && parent.Parent.Is(ir.Call) {
			parent = parent.Parent
		}
		switch {
		case parent.Is(ir.Member) && standard().Invokers[parent.Text]:
			e.escapes[n] = parent.Parent
		case !parent.Is(ir.Call) && !parent.Is(ir.Decorator):
		case parent.Kid(0) == place,
			parent.Kid(0).Kind == ir.Member && standard().Iterators[parent.Kid(0).Text],
			e.callsBack(parent):
			if calls = append(calls, parent); n.Kind == ir.Function && n.Contains(parent) {
				// A recursion is followed for one level only.
				e.escapes[n] = parent
			}
		case n.Kind != ir.Class && e.holds(place, n) && e.Shallow().Callee(parent, e.FrameAt(parent, nil)).opaque() &&
			!standard().Mutates(parent.Kid(0).Text) && !standard().Inspectors[parent.Kid(0).Text]:
			e.escapes[n] = parent
		}
	})
	if !complete {
		e.escapes[n] = n
	}
	e.calls[n] = calls
	e.credit(n, len(calls))
	return calls
}

// holds reports whether a place that a function was followed to surely holds it.
func (e *Evaluator) holds(place, n *ir.Node) bool {
	return n.Kind != ir.Function || e.Shallow().Eval(place, e.FrameAt(place, nil)).isFrom(n)
}

// Escape returns a place where what n holds or declares goes out of sight, so that it may have other calls, or nil.
func (e *Evaluator) Escape(n *ir.Node) *ir.Node {
	e.Calls(n)
	return e.escapes[n]
}

func (e *Evaluator) callsBack(call *ir.Node) bool {
	v := e.Shallow().Callee(call, e.FrameAt(call, nil))
	return v.Kind == External && e.library.Callback(v) != nil
}

// Follow visits n and the expressions that may hold its value, up to where it is put in a collection.
func (e *Evaluator) Follow(n *ir.Node, visit func(*ir.Node)) {
	w := newFollower(e, visit)
	w.unboxedOnly = true
	w.from(n, false)
}

// follow goes through collections too, and reports whether it could look in every file that uses the value's name.
func (e *Evaluator) follow(n *ir.Node, visit func(*ir.Node)) (complete bool) {
	w := newFollower(e, visit)
	w.callable = n.Kind == ir.Function || n.Kind == ir.Member || n.Kind == ir.Name
	switch {
	case n.Kind != ir.Function && n.Kind != ir.Class:
		w.from(n, false)
	case n.Var != nil:
		w.variable(n.Var, n.File, false)
	case n.Parent.Parent.Is(ir.Class) && n.Parent.Kind == ir.Block, n.Parent.Is(ir.Module):
		w.member(n.Text, n.File, maxMethodFiles, false)
	default:
		w.from(n, false)
	}
	return !w.partial && !e.Exhausted()
}

// follower goes from an expression to those that may hold its value.
type follower struct {
	e        *Evaluator
	visit    func(*ir.Node)
	seen     map[*ir.Node]bool
	searched map[string]bool
	// callable is true if the value is a function, which a key of a map may then name.
	callable    bool
	unboxedOnly bool
	partial     bool
}

func newFollower(e *Evaluator, visit func(*ir.Node)) *follower {
	return &follower{e: e, visit: visit, seen: map[*ir.Node]bool{}, searched: map[string]bool{}}
}

// search notes a search of other files for a name, and returns how many files
// it may read: a name that has to do with tools is worth far more than any other.
func (w *follower) search(name string, limit int) int {
	if w.searched[name] || len(w.searched) >= maxSearches {
		w.partial = w.partial || !w.searched[name]
		return 0
	}
	w.searched[name] = true
	for topic := range standard().Topics {
		if strings.Contains(strings.ToLower(name), topic) {
			return limit * topicFactor
		}
	}
	return limit
}

// from follows the value of n; boxed, n is a collection that holds it.
func (w *follower) from(n *ir.Node, boxed bool) {
	if w.seen[n] || n.Parent == nil || !w.e.enter() {
		return
	}
	if len(w.seen) > maxPlaces {
		w.e.leave()
		w.partial = true
		return
	}
	defer w.e.leave()
	w.seen[n] = true
	if !boxed {
		w.visit(n)
	}
	switch parent := n.Parent; parent.Kind {
	case ir.Wrap, ir.Spread, ir.Sequence:
		w.from(parent, boxed)
	case ir.If:
		if n != parent.Kid(0) {
			w.from(parent, boxed)
		}
	case ir.Operator:
		if parent.Text == "||" || parent.Text == "??" || parent.Text == "&&" || boxed && parent.Text == "+" {
			w.from(parent, boxed)
		}
	case ir.List:
		if !parent.Parent.Is(ir.Class) {
			w.container(parent)
		}
	case ir.Index:
		if n == parent.Kid(0) {
			w.from(parent, false)
		}
	case ir.Member:
		w.throughMember(parent, boxed)
	case ir.Pair:
		w.throughPair(parent, n, boxed)
	case ir.Assign, ir.Loop:
		if n == parent.Kid(ir.ValueAt) {
			w.target(parent.Kid(ir.TargetAt), boxed && parent.Kind == ir.Assign)
		}
	case ir.Export:
		if !w.e.library.IsSDK(n.File.Path) {
			w.exported(parent.Text, n.File, boxed)
		}
	case ir.Return:
		if fn := parent.Enclosing(ir.Function); fn != nil {
			for _, call := range w.e.Calls(fn) {
				w.from(call, boxed)
			}
		}
	case ir.Call:
		if n != parent.Kid(0) {
			w.argument(n, boxed)
		}
	}
}

// container follows a list or map once for all of its elements.
func (w *follower) container(n *ir.Node) {
	if w.unboxedOnly {
		return
	}
	places, ok := w.e.unboxed[n]
	if !ok {
		w.e.unboxed[n] = nil
		newFollower(w.e, func(place *ir.Node) { places = append(places, place) }).from(n, true)
		w.e.unboxed[n] = places
	}
	w.e.steps -= len(places) / fewOptions
	for _, place := range places {
		if !w.e.Exhausted() && !w.seen[place] {
			w.seen[place] = true
			w.visit(place)
		}
	}
}

func (w *follower) throughMember(member *ir.Node, boxed bool) {
	call := member.Parent
	switch called := call.Is(ir.Call) && call.Kid(0) == member; {
	case called && member.Text == "bind":
		w.from(call, boxed)
	case called && boxed && standard().Iterators[member.Text]:
		w.target(call.Kid(1).Kid(ir.ParamsAt).Kid(0).Kid(ir.TargetAt), false)
	case called && boxed:
		w.from(
			call,
			standard().CollectionMethods[member.Text] != opGet && standard().CollectionMethods[member.Text] != opFind,
		)
	}
}

func (w *follower) throughPair(pair, value *ir.Node, boxed bool) {
	switch {
	case value != pair.Kid(ir.ValueAt):
	case pair.Parent.Kind == ir.Call:
		w.argument(pair, boxed)
	default:
		w.container(pair.Parent)
		if key := pair.Kid(0); key.Kind == ir.String && !boxed && w.callable {
			w.member(key.Text, pair.File, maxFieldFiles, boxed)
		}
	}
}

func (w *follower) argument(argument *ir.Node, boxed bool) {
	call := argument.Parent
	for _, callee := range w.e.Shallow().Callee(call, w.e.FrameAt(call, nil)).Options() {
		fn := callee.Node
		switch {
		case callee.Kind == Class:
			if fn = w.e.overload(w.e.info(callee).constructors, UnknownArguments); fn == nil {
				continue
			}
		case callee.Kind == External && boxed:
			w.from(call, true)
			continue
		case callee.Kind != Func:
			continue
		}
		w.target(ParameterFor(fn, argument).Kid(ir.TargetAt), boxed)
	}
}

func (w *follower) target(target *ir.Node, boxed bool) {
	switch {
	case target == nil:
	case target.Kind == ir.Name && target.Var != nil:
		w.variable(target.Var, target.File, boxed)
	case target.Kind == ir.Name || target.Kind == ir.Member:
		w.member(target.Text, target.File, maxFieldFiles, boxed)
	case target.Kind == ir.List || target.Kind == ir.Map:
		target.Walk(func(n *ir.Node) bool {
			if n.Kind == ir.Name && n.Var != nil {
				w.variable(n.Var, n.File, false)
			}
			return true
		})
	}
}

func (w *follower) variable(v *ir.Variable, file *ir.File, boxed bool) {
	if len(v.Uses) > 0 {
		w.e.credit(v.Uses[0], len(v.Uses))
	}
	for _, use := range v.Uses {
		w.from(use, boxed)
	}
	if v.Scope.Kind == ir.Module && offered(v, file, file.Language.AssignmentDeclares && renames(v)) &&
		!w.e.library.IsSDK(file.Path) {
		w.exported(v.Name, file, boxed)
	}
}

// renames reports whether a variable is an import under a new name.
func renames(v *ir.Variable) bool {
	return len(v.Defs) > 0 && v.Defs[0].Parent.Has(ir.Imported) && v.Defs[0].Parent.Kid(ir.ValueAt).Text != v.Name
}

func (w *follower) exported(name string, file *ir.File, boxed bool) {
	if name == "default" || name == "=" {
		w.importers(file, boxed)
		return
	}
	limit := w.search(name, maxExportFiles)
	users, all := w.e.corpus.Mentioning(file.Path, name, limit)
	w.partial = w.partial || limit > 0 && !all
	for _, user := range users {
		for _, mention := range w.e.mentions(user, name) {
			switch {
			case mention.Kind == ir.Pair:
				w.target(mention.Kid(ir.ValueAt), boxed)
			case mention.Kind == ir.Member || mention.Kind == ir.Name && mention.Var == nil:
				w.from(mention, boxed)
			}
		}
	}
}

// importers follows a module's default export into the files that import the module.
func (w *follower) importers(file *ir.File, boxed bool) {
	stem := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
	if stem == "index" {
		stem = path.Base(path.Dir(file.Path))
	}
	limit := w.search("/"+stem, maxExportFiles)
	users, all := w.e.corpus.Mentioning(file.Path, stem, limit)
	w.partial = w.partial || limit > 0 && !all
	for _, user := range users {
		for _, imported := range w.e.mentions(user, "") {
			if m := w.e.Eval(imported, nil); m.Kind != Module || m.module.File != file.Path {
				continue
			}
			if imported.Parent.Is(ir.Member) && imported.Parent.Text == "default" {
				imported = imported.Parent
			}
			w.from(imported, boxed)
		}
	}
}

// member follows every member of a name, since what it is a member of is not known here.
func (w *follower) member(name string, file *ir.File, limit int, boxed bool) {
	if w.e.library.IsSDK(file.Path) {
		limit = 0
	}
	allowed := w.search("."+name, limit)
	users, all := w.e.corpus.Accessing(file.Path, name, allowed)
	w.partial = w.partial || allowed > 0 && !all
	for _, user := range users {
		for _, mention := range w.e.mentions(user, name) {
			if mention.Kind == ir.Member || mention.Kind == ir.Name && mention.Var == nil && user.Language.ImplicitThis {
				w.from(mention, boxed)
			}
		}
	}
}

// Methods returns the methods of a name that a file declares in its classes and maps.
func (e *Evaluator) Methods(file *ir.File, name string) []*ir.Node {
	var methods []*ir.Node
	for _, n := range e.mentions(file, name) {
		if n.Kind == ir.Function && n.Kid(ir.BodyAt) != nil && (n.Var == nil || n.Kid(ir.ParamsAt).Kid(0).Has(ir.Receiver)) {
			methods = append(methods, n)
		}
	}
	return methods
}
