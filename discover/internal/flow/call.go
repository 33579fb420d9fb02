package flow

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
)

// maxImplementations is the most methods that a call on an object of unknown class is taken to mean.
const maxImplementations = 6

// operand is a value and the expression that gave it, which may be nil.
type operand struct {
	*value
	node *ir.Node
	// name is that of a named argument.
	name string
	// spread marks an argument that stands for its elements or entries.
	spread bool
}

// call is one call with its operands.
type call struct {
	node *ir.Node
	// callee is the expression that is called.
	callee *ir.Node
	// this is what a method is called on. Its node is nil in the call of a function.
	this              operand
	positional, named []operand
	// several is true where it may be a call of more than one function.
	several bool
}

func (c *call) all() []operand { return slices.Concat([]operand{c.this}, c.positional, c.named) }

func (c *call) tainted() bool {
	holds := func(o operand) bool { return o.tainted }
	return c.this.tainted || slices.ContainsFunc(c.positional, holds) || slices.ContainsFunc(c.named, holds)
}

// keywords returns the named arguments as a record.
func (c *call) keywords() *value {
	v := &value{text: hole}
	for _, o := range c.named {
		if o.spread {
			v = overlaid(v, o.value)
		} else {
			v = v.withField(o.name, o.value)
		}
	}
	return v
}

func (r *run) evalCall(n *ir.Node) *value {
	c := &call{node: n}
	held := r.address(c, n.Kid(0))
	for _, argument := range n.Kids[1:] {
		switch {
		case argument.Kind == ir.TypeArguments:
		case argument.Kind == ir.Pair:
			written := argument.Kid(ir.ValueAt)
			c.named = append(c.named, operand{value: r.eval(written), node: written, name: argument.Kid(0).Text})
		case argument.Kind != ir.Spread:
			c.positional = append(c.positional, operand{value: r.eval(argument), node: argument})
		case argument.Has(ir.Keyword) || n.Has(ir.New) && len(c.named) > 0:
			c.named = append(c.named, operand{value: r.eval(argument.Kid(0)), spread: true})
		default:
			c.positional = append(c.positional, spreadOut(r.eval(argument.Kid(0)))...)
		}
	}
	return r.invoke(c, held)
}

func spreadOut(v *value) []operand {
	if len(v.sequences()) > 1 || len(v.lists) == 0 {
		return []operand{{value: v, spread: true}}
	}
	var operands []operand
	for _, element := range v.lists[0] {
		operands = append(operands, operand{value: element})
	}
	return operands
}

// address notes what a call is made on, and returns the function that a variable or a field holds for it.
func (r *run) address(c *call, callee *ir.Node) *value {
	for callee.Is(ir.Wrap) {
		callee = callee.Kid(0)
	}
	c.callee, c.this = callee, operand{value: unknown}
	switch callee.Kind {
	case ir.Member:
		c.this = operand{value: r.eval(callee.Kid(0)), node: callee.Kid(0)}
		return cmp.Or(c.this.field(callee.Text), unknown)
	case ir.Name:
		return cmp.Or(r.variables[callee.Var], unknown)
	}
	return r.eval(callee)
}

// invoke makes a call. Held is the callee, as far as this analysis knows it.
func (r *run) invoke(c *call, held *value) *value {
	if len(held.closures) > 0 {
		c.several = len(held.closures) > 1
		return r.anyOf(len(held.closures), func(i int) *value { return r.enter(c, held.closures[i]) })
	}
	bare := c.callee.Kind == ir.Super || c.callee.Kind == ir.This ||
		c.callee.Kind == ir.Name && c.callee.Var == nil && c.callee.File.Language.ImplicitThis
	beside := c.callee.Var != nil && c.callee.Var.Scope.Kind != ir.Module && declaredFunction(c.callee.Var) != nil
	if !c.tainted() && !held.tainted && !beside && (!bare || !r.self().tainted) && !r.builds(c.callee.Text) {
		return unknown
	}
	callee := r.resolve(c, held)
	var targets []*eval.Value
	for _, option := range callee.Options() {
		switch {
		case option.Kind == eval.Class, option.Kind == eval.Func && option.Node.Kid(ir.BodyAt) != nil &&
			(c.this.node == nil || !isAbstract(option.Node)):
			targets = append(targets, option)
		case option.Kind == eval.Func:
			targets = append(targets, r.implementations(c)...)
		}
	}
	if targets == nil && r.mayBeOwn(c, callee) {
		targets = r.guessed(c)
	}
	if len(targets) == 0 {
		return r.libraryCall(c, callee)
	}
	if callee.Is(eval.External) {
		// A field may hold a library's function, or one that stands in for it.
		r.libraryCall(c, callee)
	}
	return r.anyOf(len(targets), func(i int) *value {
		target := targets[i]
		if target.Kind == eval.Class {
			return r.construct(c, target)
		}
		this := c.this.value
		if bare || c.this.node == nil && target.Node.Enclosing(ir.Function) != nil {
			this = r.seen(r.self())
		}
		c.several = len(targets) > 1
		return r.enter(c, r.closureOf(function{target.Node, r.resolver.General(target)}, this))
	})
}

// isAbstract reports whether a method leaves its work to subclasses: it has no body, or only fails.
func isAbstract(fn *ir.Node) bool {
	body := fn.KidsOf(ir.BodyAt)
	return len(body) == 0 ||
		len(body) == 1 && (body[0].Kind == ir.Throw || body[0].Kind == ir.Other && len(body[0].Kids) == 0)
}

// mayBeOwn reports whether a method of an object of unknown class is worth looking for by its
// name. A text or a list has only the standard methods.
func (r *run) mayBeOwn(c *call, callee *eval.Value) bool {
	return c.tainted() && c.this.node != nil && len(c.this.lists) == 0 &&
		(len(c.this.taints) == 0 || callee.Of != nil && callee.Of.Kind == eval.Instance) &&
		!callee.Is(eval.External) && !r.builds(c.callee.Text)
}

// guessed returns the methods that a call may mean by its name. One word says too
// little, unless the name of the receiver is in that of the class.
func (r *run) guessed(c *call) []*eval.Value {
	if len(knowledge.Split(c.callee.Text)) > 1 {
		return r.implementations(c)
	}
	held := knowledge.Split(receiverName(c.this.node))
	if len(held) == 0 || r.Members.Vague.has(held[len(held)-1]) {
		return nil
	}
	return slices.DeleteFunc(r.implementations(c), func(method *eval.Value) bool {
		class := method.Node.Enclosing(ir.Class)
		return class == nil || !slices.Contains(knowledge.Split(class.Text), held[len(held)-1])
	})
}

// anyOf makes one of several calls.
func (r *run) anyOf(count int, one func(int) *value) *value {
	if count == 1 {
		return one(0)
	}
	outcomes := make([]outcome, count)
	for i := range outcomes {
		outcomes[i] = r.branch(nil, func() *value { return one(i) })
	}
	return r.merge(outcomes...)
}

// resolve asks the resolver what is called, with what a caller knew of the receiver or the function.
func (r *run) resolve(c *call, held *value) *eval.Value {
	var callee *eval.Value
	switch {
	case held.ref != nil:
		return held.ref
	case c.this.ref != nil:
		callee = r.resolver.Member(c.this.ref, c.callee.Text, c.callee, r.frame)
	}
	switch {
	case callee != nil && (callee.Is(eval.Func) || callee.Is(eval.External)):
	case c.callee == c.node.Kid(0):
		callee = r.resolver.Callee(c.node, r.frame)
	default:
		return r.resolver.Eval(c.callee, r.frame)
	}
	if callee.Kind == eval.Union {
		return r.resolver.Overloads(callee, r.resolver.Arguments(c.node, r.frame))
	}
	return callee
}

// methodName is a name as the files of one package see it. A closed file sees itself too.
type methodName struct {
	home   corpus.Home
	closed *ir.File
	name   string
}

// implementations returns the few methods of a name that take the call's arguments.
func (r *run) implementations(c *call) []*eval.Value {
	group, user := r.config.Corpus, c.node.File
	key := methodName{home: group.HomeOf(group.Source(user.Path)), name: c.callee.Text}
	if group.IsClosed(user.Path) {
		key.closed = user
	}
	methods, known := r.methods[key]
	if !known {
		files, _ := group.Defining(user.Path, key.name, maxImplementations)
		for _, file := range files {
			for _, fn := range r.resolver.Methods(file, key.name) {
				methods = append(methods, r.resolver.Eval(fn, r.resolver.FrameAt(fn, nil)))
			}
		}
		r.methods[key] = methods
	}
	return slices.DeleteFunc(slices.Clone(methods), func(method *eval.Value) bool {
		return method.Kind != eval.Func || isAbstract(method.Node) || !c.fits(method.Node)
	})
}

func (c *call) fits(fn *ir.Node) bool {
	params := eval.Parameters(fn)
	return len(c.positional) <= len(params) || slices.ContainsFunc(params, func(p *ir.Node) bool { return p.Has(ir.Rest) })
}

// enter calls a first-party function, if an input can reach it.
func (r *run) enter(c *call, fn closure) *value {
	this := operand{value: fn.this}
	if fn.this == c.this.value {
		this = c.this
	}
	operands := append([]operand{this}, c.bound(fn.node)...)
	free := r.freeVariables(fn.node)
	for i, variable := range free {
		// The variable may have changed since the closure was made.
		operands = append(operands, operand{value: r.seen(cmp.Or(r.variables[variable], fn.captured[i]))})
	}
	if !slices.ContainsFunc(operands, func(o operand) bool { return o.tainted }) {
		return unknown
	}
	inputs := make([]*value, len(operands))
	for i, o := range operands {
		inputs[i] = r.referring(o, i > 0)
	}
	var owner *ir.Node
	if r.owned[fn.node] && (c.several || c.callee.Text != eval.FunctionName(fn.node) || fn.node.Parent.Is(ir.Pair)) {
		// A table of handlers leads to every tool, and each keeps what is its own.
		owner = fn.node
		r.refill(owner)
	}
	result, outputs := r.apply(fn.function, inputs, c.node, owner)
	for i, output := range outputs {
		switch captured := i - (len(operands) - len(free)); {
		case output == nil:
		case captured >= 0:
			r.set(free[captured], output)
			r.changed[free[captured]] = true
		case operands[i].node != nil:
			r.store(operands[i].node, output)
		case i == 0 && c.this.node == nil && r.self() != unknown:
			r.set(r.this(), output)
			r.changed[r.this()] = true
		}
	}
	if fn.node.Has(ir.Constructor) {
		return cmp.Or(outputs[0], fn.this)
	}
	return r.typed(result, fn.node.Kid(ir.ResultAt))
}

// referring tells a callee which object or function an argument is.
func (r *run) referring(o operand, isArgument bool) *value {
	if !isArgument || o.node == nil || o.ref != nil || o.text != hole || o.null || o.size > 1 {
		return o.value
	}
	v := *o.value
	switch found := r.resolver.Eval(o.node, r.frame); found.Kind {
	case eval.Instance:
		if found.Exact {
			v.ref = r.resolver.Bare(found.Of)
		}
	case eval.External, eval.Func, eval.Class:
		v.ref = found
	}
	return &v
}

// bound returns the argument for each parameter of a function.
func (c *call) bound(fn *ir.Node) []operand {
	params := eval.Parameters(fn)
	operands := make([]operand, len(params))
	positional, keywords := c.positional, c.keywords()
	for i, param := range params {
		name := param.Kid(ir.TargetAt).Text
		named := slices.IndexFunc(c.named, func(o operand) bool { return o.name == name && name != "" })
		switch {
		case param.Has(ir.Keyword):
			rest := *keywords
			rest.fields = slices.DeleteFunc(slices.Clone(rest.fields), func(f field) bool {
				return slices.ContainsFunc(params, func(p *ir.Node) bool { return p.Kid(ir.TargetAt).Text == f.name })
			})
			operands[i] = operand{value: rest.done()}
		case param.Has(ir.Rest):
			operands[i], positional = operand{value: gathered(positional)}, nil
		case named >= 0:
			operands[i] = c.named[named]
		case len(positional) > 0 && positional[0].spread:
			operands[i] = operand{value: join(positional[0].element(), keywords.member(name))}
		case len(positional) > 0:
			operands[i], positional = positional[0], positional[1:]
		default:
			operands[i] = operand{value: keywords.member(name)}
		}
	}
	return operands
}

// gathered returns some arguments as a list.
func gathered(operands []operand) *value {
	parts := make([]*value, len(operands))
	for i, o := range operands {
		if parts[i] = o.value; !o.spread {
			parts[i] = listOf(o.value)
		}
	}
	return chained(parts...)
}

// construct makes an object of a first-party class or, for the call of a base constructor, goes on making one.
func (r *run) construct(c *call, class *eval.Value) *value {
	switch {
	case r.isEnum(class):
		return unknown
	case c.callee.Kind == ir.Super || c.callee.Kind == ir.This:
		v := r.constructed(c, class, r.self())
		r.store(c.callee, v)
		return v
	case !c.tainted():
		return unknown
	}
	return r.constructed(c, class, &value{text: hole, open: true, ref: r.resolver.Bare(class)})
}

func (r *run) isEnum(class *eval.Value) bool {
	// A variant with fields carries text.
	plain := !slices.ContainsFunc(class.Node.KidsOf(ir.BodyAt), func(n *ir.Node) bool { return n.Kind == ir.Class })
	isEnum := func(base *ir.Node) bool { return r.Types.Enums.has(base.Text) }
	return class.Node.Has(ir.Enum) && plain || slices.ContainsFunc(class.Node.KidsOf(ir.BasesAt), isEnum)
}

func (r *run) constructed(c *call, class *eval.Value, object *value) *value {
	constructors := slices.DeleteFunc(r.resolver.Constructors(class), func(fn *eval.Value) bool {
		return fn.Kind != eval.Func || !c.fits(fn.Node)
	})
	if len(constructors) > 0 {
		exact := slices.IndexFunc(constructors, func(fn *eval.Value) bool {
			return fn.Node.Parent == constructors[0].Node.Parent && len(eval.Parameters(fn.Node)) == len(c.positional)
		})
		fn := constructors[max(exact, 0)]
		inner := *c
		inner.this = operand{value: unknown, node: c.node}
		made := r.enter(&inner, r.closureOf(function{fn.Node, r.resolver.General(fn)}, object))
		if !c.node.File.Language.ImplicitThis {
			return made
		}
		return overlaid(made, c.keywords())
	}
	// A record takes its fields in order.
	positional := c.positional
	for _, member := range r.resolver.Members(class) {
		if member.Kind == ir.Assign && !member.Has(ir.Static) && len(positional) > 0 {
			object = object.withField(member.Kid(ir.TargetAt).Text, r.typed(positional[0].value, member.Kid(ir.TypeAt)))
			positional = positional[1:]
		}
	}
	if len(positional) == 1 {
		// A type of one value, or a conversion.
		object = overlaid(object, positional[0].value)
	}
	return overlaid(object, c.keywords())
}

// callback calls a function that was handed to a library, with some arguments.
func (r *run) callback(at *call, fn operand, positional, named []operand) *value {
	c := &call{node: at.node, callee: cmp.Or(fn.node, at.node), this: operand{value: unknown}}
	c.positional, c.named = positional, named
	switch {
	case len(fn.closures) > 0 || fn.ref != nil:
		return r.invoke(c, fn.value)
	case fn.tainted || !isPlace(fn.node):
		return unknown
	}
	return r.invoke(c, r.address(c, fn.node))
}

// unknownCall is the call of a library function of which the data says nothing. It runs
// the functions that it is given, and only a method of an input gives an input back.
func (r *run) unknownCall(c *call) *value {
	result := unknown
	given := []operand{{value: c.this.element(), spread: true}}
	for _, o := range slices.Concat(c.positional, c.named) {
		if len(o.closures) > 0 {
			result = join(result, r.callback(c, o, given, nil))
		}
		for _, f := range o.fields {
			if len(f.value.closures) > 0 {
				r.callback(c, operand{value: f.value}, nil, nil)
			}
		}
	}
	switch {
	case c.node.Has(ir.New) && len(c.named) > 0:
		for _, o := range c.named {
			r.setter(c.node, o.name, o.value)
		}
		return join(c.keywords(), unknown)
	case len(c.this.taints) == 0 || result.tainted:
		return result
	case len(c.positional) == 0:
		// It may be the accessor of a field.
		return r.seen(c.this.member(c.callee.Text))
	}
	if key, ok := c.positional[0].exact(); ok && !c.this.taints[0].derived && r.Members.Getters.has(c.callee.Text) {
		return r.seen(c.this.member(key))
	}
	return derived(c.this.value)
}

// derived returns a text that was made from a value, and is no longer the input itself.
func derived(v *value) *value {
	return v.asText().withTaints(func(t taint) taint {
		t.derived = true
		return t
	})
}
