package discover

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/forms"
	g "github.com/ambit/ambit/grammars"
)

// maxImplementations is the most files that a method of an unknown object is looked for in.
const maxImplementations = 4

// reacher builds the graph of the code that handlers reach.
type reacher struct {
	*scanner
	symbols map[code]*Symbol
	pending []pendingSymbol
	// nodes and digests are by declaration, which several symbols may share.
	nodes      map[*Symbol]*g.Node
	digests    map[*g.Node]string
	incidental map[*g.Node]bool
	exits      map[*g.Node][]*g.Node
	telemetry  map[*g.File]bool
	// tables are the declarations that hold the definitions of tools.
	tables     map[*g.Node]bool
	conditions map[*g.Node]string
	callers    map[callers]string
	imports    map[*g.Node]string
	// data are the text files, by name.
	data       map[string][]string
	guarding   map[*g.Node]bool
	scopeNodes map[*g.Node]bool
	methods    map[methodName][]*eval.Value
}

// code is a piece of source in the frame that it is looked at in.
type code struct {
	node  *g.Node
	frame *eval.Frame
}

type pendingSymbol struct {
	*Symbol
	code
}

type methodName struct{ root, name string }

func newReacher(s *scanner) *reacher {
	return &reacher{
		scanner: s, symbols: map[code]*Symbol{}, nodes: map[*Symbol]*g.Node{}, digests: map[*g.Node]string{},
		incidental: map[*g.Node]bool{}, methods: map[methodName][]*eval.Value{},
		exits: map[*g.Node][]*g.Node{}, telemetry: map[*g.File]bool{}, tables: map[*g.Node]bool{}, conditions: map[*g.Node]string{}, callers: map[callers]string{}, imports: map[*g.Node]string{}, guarding: map[*g.Node]bool{}, scopeNodes: map[*g.Node]bool{},
	}
}

func (r *reacher) function(fn *eval.Value) *Symbol {
	return r.symbol(code{fn.Node, r.shallow.General(fn)})
}

func (r *reacher) symbol(c code) *Symbol {
	symbol := r.symbols[c]
	if symbol == nil {
		symbol = &Symbol{Key: symbolKey(c.node), Name: symbolName(c.node), Location: locate(c.node)}
		if c.node.Kind == g.Function && eval.FunctionName(c.node) == "" {
			symbol.Name = strings.TrimPrefix(symbol.Name+"."+callbackName(c.node), ".")
			symbol.Key = c.node.File.Path + "#" + symbol.Name
		}
		r.symbols[c], r.nodes[symbol] = symbol, c.node
		r.pending = append(r.pending, pendingSymbol{symbol, c})
	}
	return symbol
}

// callbackName names a function without a name after the call that it is passed to.
func callbackName(fn *g.Node) string {
	if call := fn.Parent; call.Is(g.Call) && call.Kid(0) != fn {
		return call.Kid(0).Text + "(" + call.Kid(1).Text + ")"
	}
	return "(function)"
}

// finish reads every symbol that has been referred to, and those that they refer to.
func (r *reacher) finish() {
	for i := 0; i < len(r.pending); i++ {
		next := r.pending[i]
		r.relied[next.node.File] = true
		r.eval.Budget(r.options.Limits.Steps)
		w := r.newWalker(next.Symbol)
		w.read(next.code)
		writers := initialisers(next.node)
		for _, writer := range writers {
			w.read(code{writer, r.shallow.FrameAt(writer, next.frame)})
		}
		next.Incidental = r.isIncidental(next.node)
		if r.digests[next.node] == "" {
			writer := r.newWriter(func(n *g.Node) bool {
				return w.logs[n] || n != next.node && r.claimed[n] || isDoc(n) || r.isBranch(n.Parent) && n == n.Parent.Kid(0)
			})
			// A chain of ifs is the same dispatcher with one more branch.
			writer.Through = func(n *g.Node) bool {
				return r.isBranch(n) || n.Kind == g.Block && r.isBranch(n.Parent)
			}
			for _, n := range append(writers, next.node) {
				writer.Node(n)
			}
			r.digests[next.node] = writer.Sum()
		}
	}
	// Overloads share a key, so they share a digest too.
	byKey := map[string][]string{}
	for _, p := range r.pending {
		if own := r.digests[p.node]; !slices.Contains(byKey[p.Key], own) {
			byKey[p.Key] = append(byKey[p.Key], own)
		}
	}
	for _, p := range r.pending {
		if p.Digest = byKey[p.Key][0]; len(byKey[p.Key]) > 1 {
			p.Digest = digestOfSet(byKey[p.Key])
		}
	}
}

// initialisers returns the statements outside any function that fill a constant collection.
func initialisers(declaration *g.Node) []*g.Node {
	target := declaration.Kid(g.TargetAt)
	if declaration.Kind != g.Assign {
		return nil
	}
	if target.Var != nil {
		return slices.DeleteFunc(eval.Writers(target.Var), func(writer *g.Node) bool { return writer.Enclosing(g.Function) != declaration.Enclosing(g.Function) })
	}
	var blocks []*g.Node
	for _, member := range declaration.Parent.Kids {
		if declaration.Has(g.Static) && (member.Is(g.Other) || member.Is(g.Block) || member.Has(g.Static) && member.Is(g.Function) && member.Text == "") && strings.Contains(member.Source(), target.Text) {
			blocks = append(blocks, member)
		}
	}
	return blocks
}

func (r *reacher) isBranch(n *g.Node) bool { return n.Is(g.If) && r.claimed[n.Kid(1)] }

func isDoc(n *g.Node) bool {
	return n.Kind == g.String && (n.Parent.Is(g.Function) || n.Parent.Is(g.Class)) && n.Parent.Kid(g.DocAt) == n
}

// walker notes what one symbol calls and reads.
type walker struct {
	*reacher
	symbol *Symbol
	root   code
	// logs are the calls that only log or report telemetry.
	logs map[*g.Node]bool
	// called are the first-party functions that it calls.
	called []*Symbol
	linked map[*Symbol]bool
}

func (r *reacher) newWalker(symbol *Symbol) *walker {
	return &walker{reacher: r, symbol: symbol, logs: map[*g.Node]bool{}, linked: map[*Symbol]bool{}}
}

func (w *walker) read(c code) {
	w.root = c
	w.walk(c.node, c.frame)
}

func (w *walker) walk(n *g.Node, f *eval.Frame) {
	if n == nil || n != w.root.node && w.claimed[n] {
		return
	}
	switch n.Kind {
	case g.String, g.Template:
		w.noteURL(n)
	case g.Name, g.Member, g.Index:
		if w.reference(n, f) {
			return
		}
	case g.Call:
		w.call(n, f)
		return
	case g.Function:
		f = w.shallow.FrameAt(n.Kid(g.ParamsAt), f)
		for _, param := range n.KidsOf(g.ParamsAt) {
			w.walk(param.Kid(g.ValueAt), f)
		}
		w.walk(n.Kid(g.BodyAt), f)
		for _, decorator := range n.Decorators() {
			w.decorator(decorator)
		}
		return
	case g.Assign, g.Param:
		if target := n.Kid(g.TargetAt); target.Kind != g.Name {
			w.walk(target.Kid(0), f)
		}
		w.walk(n.Kid(g.ValueAt), f)
		return
	case g.Wrap:
		w.walk(n.Kid(0), f)
		return
	case g.Loop, g.Class:
		for _, kid := range n.Kids {
			if kid != nil {
				w.walk(kid, w.shallow.FrameAt(kid, f))
			}
		}
		return
	case g.TypeArguments:
		return
	}
	for _, kid := range n.Kids {
		w.walk(kid, f)
	}
}

// decorator links a first-party decorator, which runs around the function.
func (w *walker) decorator(decorator *g.Node) {
	callee := decorator.Kid(0)
	if callee.Is(g.Call) {
		callee = callee.Kid(0)
	}
	if callee.File.Language.Family != "python" && callee.File.Language.Family != "js" || saysTool(callee.Text) {
		return
	}
	if fn := w.shallow.Eval(callee, w.shallow.FrameAt(decorator, nil)); fn.Kind == eval.Func {
		w.link(w.function(fn), decorator, true)
	}
}

func (w *walker) link(to *Symbol, at *g.Node, called bool) {
	if to == w.symbol || w.linked[to] {
		return
	}
	w.linked[to] = true
	w.symbol.Refs = append(w.symbol.Refs, Ref{To: to, Line: w.lineOf(at)})
	if called {
		w.called = append(w.called, to)
	}
}

// lineOf is the line of a node, which a symbol made of several files gives only in its own.
func (w *walker) lineOf(n *g.Node) int {
	if n.File.Path != w.symbol.File {
		return w.symbol.Line
	}
	line, _ := n.File.Line(n.Start)
	return line
}

// reference follows a name that is read, and reports whether nothing below it is left to walk.
func (w *walker) reference(n *g.Node, f *eval.Frame) bool {
	root := n
	for root.Is(g.Member) || root.Is(g.Index) && root == n {
		root = root.Kid(0)
	}
	if root.Kind != g.Name && root.Kind != g.This && root.Kind != g.Import || w.isLocal(root) {
		return n.Kind == g.Name
	}
	if n.Kind != g.Index {
		declarations := w.shallow.Declarations(n, f)
		for _, declaration := range declarations {
			w.linkDeclaration(declaration, n, f)
		}
		if declarations != nil {
			return true
		}
	}
	v := w.shallow.Eval(n, f)
	if chain := v.Chain(); len(chain) > 1 && !slices.ContainsFunc(chain, func(step *eval.Value) bool { return step.Step == eval.StepCall || step.Step == eval.StepTyped }) {
		w.use(v, n, nil, f)
		if n.Kind == g.Index {
			w.walk(n.Kid(1), f)
		}
		return true
	}
	return n.Kind == g.Name
}

// isLocal reports whether a name is a variable of the symbol itself, other than its receiver or an import.
func (w *walker) isLocal(n *g.Node) bool {
	if n.Var == nil || n.Var.Scope.Kind == g.Module || len(n.Var.Defs) == 0 {
		return false
	}
	def := n.Var.Defs[0]
	return !def.Parent.Has(g.Receiver|g.Imported) && def.Start >= w.root.node.Start && def.End <= w.root.node.End
}

func (w *walker) linkDeclaration(declaration, at *g.Node, f *eval.Frame) {
	switch {
	case w.claimed[declaration] || declaration.Kind == g.Class || declaration.Kind == g.Loop || w.root.node.Contains(declaration):
	case declaration.Kind == g.Function && declaration.Has(g.Getter):
		w.link(w.reacher.symbol(code{declaration, w.shallow.FrameAt(declaration.Kid(g.ParamsAt), f)}), at, true)
	case declaration.Kind == g.Function || declaration.Kind == g.Param || declaration.Kid(g.ValueAt).Is(g.Function):
		w.linkFunctions(w.shallow.Eval(at, f), at, false)
	case declaration.Kid(g.ValueAt) == nil && declaration.Parent.Parent.Has(g.Enum):
		// Its value is its position.
		w.link(w.reacher.symbol(code{declaration.Parent.Parent, nil}), at, false)
	case declaration.Kid(g.ValueAt) != nil && !w.isScope(declaration):
		w.link(w.reacher.symbol(code{declaration, w.shallow.FrameAt(declaration, nil)}), at, false)
	}
}

// isScope reports whether a declaration holds a server or an agent, which is not part of its tools' code.
func (w *walker) isScope(declaration *g.Node) bool {
	return w.scopeNodes[unwrapped(declaration.Kid(g.ValueAt))]
}

func (w *walker) linkFunctions(v *eval.Value, at *g.Node, called bool) {
	options := v.Options()
	for _, fn := range options {
		switch {
		case fn.Kind != eval.Func || w.root.node.Contains(fn.Node) && fn.Node != w.root.node:
		case fn.Node.Kid(g.BodyAt) == nil:
			w.linkImplementations(fn.Node.Text, at)
		case w.claimed[fn.Node] && (!called || len(options) > 1 || at.Kid(0).Text != eval.FunctionName(fn.Node)):
			// Another tool's code is reached only by calling it by name.
		default:
			w.link(w.function(fn), at, called)
		}
	}
}

// linkImplementations links the few methods of a name, for a call on an object whose class is not known.
func (w *walker) linkImplementations(name string, at *g.Node) {
	key := methodName{w.packageOf(at) + at.File.Language.Family, name}
	methods, ok := w.methods[key]
	if !ok {
		for _, file := range w.corpus.Defining(at.File.Path, name, maxImplementations) {
			for _, fn := range w.shallow.Methods(file, name) {
				methods = append(methods, w.shallow.Eval(fn, w.shallow.FrameAt(fn, nil)))
			}
		}
		if len(methods) > maxImplementations {
			methods = nil
		}
		w.methods[key] = methods
	}
	for _, method := range methods {
		if !w.claimed[method.Node] {
			w.link(w.function(method), at, true)
		}
	}
}

func (w *walker) call(n *g.Node, f *eval.Frame) {
	callee := w.shallow.Callee(n, f)
	if w.isLog(callee) {
		w.logs[n] = true
		w.linkFunctions(callee, n, false)
		// What is logged does not matter, but what is called to compute it does.
		for _, argument := range n.Kids[1:] {
			argument.Walk(func(inner *g.Node) bool {
				if w.logs[n] = w.logs[n] && inner.Kind != g.Assign; inner.Kind == g.Call || inner.Kind == g.Function {
					w.walk(inner, w.shallow.FrameAt(inner, f))
				}
				return inner.Kind != g.Call && inner.Kind != g.Function
			})
		}
		return
	}
	named := n.Kid(0)
	if callee.Kind == eval.Union {
		callee = w.shallow.Overloads(callee, w.shallow.Arguments(n, f))
	}
	w.linkFunctions(callee, n, true)
	for _, v := range callee.Options() {
		switch {
		case v.Kind == eval.Class:
			w.linkFunctions(eval.Join(w.shallow.Constructors(v)...), n, true)
		case v.Kind == eval.External:
			w.use(v, n, w.shallow.Arguments(n, f), f)
		case v.Kind == eval.Unknown && slices.Contains(commonMethods, named.Text):
		case v.Kind == eval.Unknown && named.Kind == g.Member && !callee.Is(eval.Func) && !callee.Is(eval.External):
			w.use(v, n, w.shallow.Arguments(n, f), f)
			if len(forms.Words(named.Text)) > 1 || v.Of != nil && v.Of.Kind == eval.Instance && v.Of.Of.Node.Has(g.Abstract) {
				w.linkImplementations(named.Text, n)
			}
		}
	}
	switch {
	case named.Kind == g.Member:
		w.receiver(named.Kid(0), f)
	case named.Kind != g.Name || !callee.Is(eval.Func) && !callee.Is(eval.Class) || callee.Is(eval.Func) && callee.First(eval.Func).Frame != nil:
		w.receiver(named, f)
	}
	for _, argument := range n.Kids[1:] {
		w.walk(argument, f)
	}
}

// receiver walks what a method is called on, without noting a library's name as a second use.
func (w *walker) receiver(n *g.Node, f *eval.Frame) {
	uses := len(w.symbol.Uses)
	if w.walk(n, f); (n.Kind == g.Name || n.Kind == g.Member && n.Kid(0).Kind != g.Call) && len(w.symbol.Uses) > uses {
		w.symbol.Uses = w.symbol.Uses[:uses]
	}
}

// commonMethods belong to the standard types, so a project's method of the same name is not meant.
var commonMethods = strings.Fields(`toString toLowerCase toUpperCase toFixed toISOString toJSON startsWith endsWith indexOf lastIndexOf forEach flatMap
	findIndex charAt padStart padEnd replaceAll hasOwnProperty getTime localeCompare toLocaleString isEmpty isBlank getName getMessage getValue getKey
	append extend push join split strip lower upper replace items keys values map filter trim includes
	containsKey addAll toList getId to_dict model_dump from_dict to_string raise_for_status is_empty ToString ToList getType`)
