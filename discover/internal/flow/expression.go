package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/grammars/ir"
)

// eval runs a statement or an expression.
func (r *run) eval(n *ir.Node) *value {
	if n == nil {
		return null
	}
	r.steps++
	switch n.Kind {
	case ir.String, ir.Number, ir.Bool, ir.Regexp:
		return constant(n.Text)
	case ir.Null:
		return null
	case ir.Template:
		return r.spliced(n, concatenated(r.evalAll(n.Kids)...))
	case ir.Name:
		return r.name(n)
	case ir.This, ir.Super:
		return r.seen(r.self())
	case ir.Member:
		return r.member(r.eval(n.Kid(0)), n)
	case ir.Index:
		return r.lookUp(r.eval(n.Kid(0)), r.eval(n.Kid(1)), n)
	case ir.Slice:
		start, _ := strconv.Atoi(r.eval(n.Kid(1)).text)
		return r.eval(n.Kid(0)).from(start)
	case ir.Operator:
		return r.operator(n)
	case ir.Wrap:
		return r.wrap(n)
	case ir.Call:
		return r.evalCall(n)
	case ir.Pair:
		return listOf(r.evalAll(n.Kids)...)
	case ir.List:
		return r.list(n)
	case ir.Map:
		return r.record(n)
	case ir.Function:
		return r.literal(n)
	case ir.Assign:
		return r.assignment(n)
	case ir.If:
		return r.conditional(n)
	case ir.Switch:
		return r.cases(n)
	case ir.Loop:
		return r.loop(n)
	case ir.While:
		return r.while(n)
	case ir.Try:
		return r.try(n)
	case ir.Block, ir.With, ir.Sequence:
		return r.block(n.Kids)
	case ir.Break, ir.Continue:
		r.ending = jumps
		return null
	case ir.Return:
		return r.leave(n)
	case ir.Throw:
		return r.throw(n)
	case ir.Class, ir.Import, ir.TypeArguments, ir.Decorator:
		return unknown
	}
	// What is not understood may yield any input that it holds.
	held := joinAll(slices.DeleteFunc(r.evalAll(n.Kids), func(v *value) bool { return !v.tainted }))
	if held.tainted && n.Parent.Is(ir.Template) {
		held = converted(held, n.Source(), n)
	}
	return join(unknown, held)
}

// converted returns a value as a placeholder of a format writes it.
func converted(v *value, placeholder string, at *ir.Node) *value {
	if common().Quoting.MatchString(placeholder) {
		return escaped(v, newCheck(dataCheck, unknown, at))
	}
	return v
}

func (r *run) evalAll(nodes []*ir.Node) []*value {
	values := make([]*value, len(nodes))
	for i, n := range nodes {
		values[i] = r.eval(n)
	}
	return values
}

// spliced notes where a text was built from an input.
func (r *run) spliced(n *ir.Node, v *value) *value {
	if !v.tainted || len(v.lists) > 0 {
		return v
	}
	here := traceOf(n, "joined into a text")
	return v.withTaints(func(t taint) taint {
		if t.trace == nil || t.trace.last.note != here.last.note {
			t.trace = t.trace.then(here)
		}
		return t
	})
}

// this returns the variable that holds the receiver.
func (r *run) this() *ir.Variable {
	if len(r.inputs) == 0 {
		return receiver
	}
	return r.inputs[0]
}

func (r *run) self() *value { return cmp.Or(r.variables[r.this()], unknown) }

func (r *run) name(n *ir.Node) *value {
	if v := r.variables[n.Var]; v != nil {
		return r.seen(v)
	}
	if n.Var == nil && n.File.Language.ImplicitThis {
		self := r.self()
		if self.field(n.Text) != nil || r.getter(self, n) != nil ||
			len(self.taints) > 0 && len(r.resolver.Declarations(n, r.frame)) > 0 {
			return r.member(self, n)
		}
	}
	return r.declared(n)
}

// member reads the member that a node names.
func (r *run) member(object *value, n *ir.Node) *value {
	stored := object.field(n.Text)
	switch {
	case stored != nil:
		return r.seen(stored)
	case !object.tainted && (object.null || !object.open):
		return object.member(n.Text)
	case len(object.taints) == 0 && object.field(anyKey) == nil:
		if getter := r.getter(object, n); getter != nil {
			c := &call{node: n, callee: n, this: operand{value: object}}
			return r.enter(c, r.closureOf(function{getter, r.resolver.FrameAt(getter.Kid(ir.ParamsAt), nil)}, object))
		}
		if len(object.lists) > 0 && r.Members.Elements.has(n.Text) {
			return object.element()
		}
		return r.declared(n)
	case r.Members.Conversions.has(n.Text):
		return unknown
	case len(object.taints) > 0 && r.Members.Same.has(n.Text):
		return object
	}
	name := n.Text
	if fields := r.resolver.Declarations(n, r.frame); len(fields) == 1 && fields[0].Kind != ir.Function {
		if r.isScalar(fields[0].Kid(ir.TypeAt)) || fields[0].Has(ir.Static) {
			return r.declared(n)
		}
		name = r.wireName(fields[0])
	}
	if r.Members.Scalars.has(n.Text) && len(object.taints) > 0 && object.taints[0].derived {
		return unknown
	}
	if r.Members.Names.has(n.Text) && len(object.taints) > 0 && object.taints[0].derived {
		return escaped(part(object), newCheck(nameCheck, unknown, n))
	}
	return r.seen(object.member(name))
}

// getter returns the function that computes a member of an object with inputs, or nil.
func (r *run) getter(object *value, n *ir.Node) *ir.Node {
	if !object.tainted || object.ref == nil {
		return nil
	}
	for _, found := range r.resolver.DeclaredIn(object.ref, n.Text) {
		if found.Has(ir.Getter) && found.Kid(ir.BodyAt) != nil {
			return found
		}
	}
	return nil
}

// wireName returns the name that a field or a parameter has in the model's arguments.
func (l *library) wireName(declaration *ir.Node) string {
	for _, decorator := range declaration.Decorators() {
		if found := l.Renamed.FindStringSubmatch(decorator.Source()); found != nil {
			return found[1]
		}
	}
	return declaration.Kid(ir.TargetAt).Text
}

// declared returns what is known of a name that this function did not set: the text of a
// constant, and the name by which a reader knows it.
func (r *run) declared(n *ir.Node) *value {
	if !isPlace(n) {
		return unknown
	}
	key := function{n, r.frame}
	if v := r.names[key]; v != nil {
		return v
	}
	v := unknown
	if found := r.resolver.Declarations(n, r.frame); len(found) > 0 {
		switch declaration := found[0]; {
		case declaration.Kind == ir.Function || declaration.Kind == ir.Class:
		case n.Var != nil && n.Var.Scope.Kind != ir.Module && !ir.Binding(n.Var.Defs[0]).Has(ir.Imported):
			// A local's name is no part of a check's words.
			if len(found) == 1 && declaration.Kind == ir.Assign && declaration.Kid(ir.TargetAt).Kind == ir.Name {
				v = r.constantOf(declaration)
			}
		case len(found) == 1 && declaration.Kind == ir.Assign && declaration.Kid(ir.TargetAt).Kind == ir.Name:
			v = r.constantOf(declaration).withLabel(n.Text)
		default:
			v = v.withLabel(n.Text)
		}
	}
	r.names[key] = v
	return v
}

// constantOf returns the value that a declaration outside the function gives its name.
func (r *run) constantOf(declaration *ir.Node) *value {
	v := r.constants[declaration]
	if v != nil {
		return v
	}
	r.constants[declaration] = unknown
	outside := r.newRun(function{declaration, r.resolver.FrameAt(declaration, nil)})
	v = outside.eval(declaration.Kid(ir.ValueAt))
	// An empty start or a flag is usually set elsewhere, and the resolver finds functions by itself.
	if v.falsy() || len(v.closures) > 0 || v.size <= 1 && v.text == hole {
		v = unknown
	}
	if !v.open {
		v = join(v, unknown)
	}
	r.constants[declaration] = v
	return v
}

// lookUp returns table[key]. To find a key of the model's in a table of the program's is to test it.
func (r *run) lookUp(table, key *value, at *ir.Node) *value {
	v := r.seen(table.entry(key))
	if key.tainted && !table.tainted {
		return v.withTests(tested(key, newCheck(memberCheck, table, at), true))
	}
	return v
}

// entry returns v[key]. What a table holds under a key of the model's is one of a fixed set.
func (v *value) entry(key *value) *value {
	name, ok := key.exact()
	position, err := strconv.Atoi(name)
	switch {
	case ok && err == nil && position >= 0:
		return v.at(position)
	case ok && err != nil:
		return v.member(name)
	case key.tainted && !v.tainted:
		return v.element().withLabel("").withTests(nil)
	}
	return v.element()
}

func (r *run) wrap(n *ir.Node) *value {
	v := r.typed(r.eval(n.Kid(0)), n.Kid(1))
	if n.Text == "?" {
		r.establish(v.tests)
	}
	return v
}

// typed drops the inputs of a value whose written type cannot carry text.
func (r *run) typed(v *value, written *ir.Node) *value {
	switch {
	case !v.tainted || written == nil:
	case r.Types.Texts.has(eval.TypeName(written)):
		if len(v.lists) == 0 && slices.ContainsFunc(v.taints, func(t taint) bool { return !t.derived }) {
			return derived(v).withTests(v.tests)
		}
	case r.isScalar(written):
		return unknown.withTests(v.tests)
	}
	return v
}

// isScalar reports whether a written type is a number, a Boolean or a fixed set.
func (r *run) isScalar(written *ir.Node) bool {
	switch written = written.Unwrapped(); {
	case written == nil:
		return false
	case written.Kind == ir.Null:
		return true
	case written.Kind == ir.Operator && written.Text == "|":
		return r.isScalar(written.Kid(0)) && r.isScalar(written.Kid(1))
	case written.Kind == ir.List:
		return len(written.Kids) > 0 &&
			!slices.ContainsFunc(written.Kids, func(one *ir.Node) bool { return !r.isScalar(one) })
	case written.Kind == ir.Index && r.Types.Wrappers.has(written.Kid(0).Text):
		return r.isScalar(written.Kid(1))
	}
	if r.Types.Scalars.has(eval.TypeName(written)) {
		return true
	}
	typed := r.resolver.Typed(written, r.resolver.FrameAt(written, r.frame), nil)
	return typed.Kind == eval.Instance && r.isEnum(typed.Of)
}

func (r *run) operator(n *ir.Node) *value {
	left := r.eval(n.Kid(0))
	switch {
	case n.Text == "!":
		return unknown.withTests(negated(left.tests))
	case len(n.Kids) < 2:
		return unknown
	case n.Text == "&&":
		right := r.either(left.tests, func() *value { return r.eval(n.Kid(1)) }, func() *value { return null })
		return join(right, unknown).withTests(joinFacts(left.tests, right.tests))
	case n.Text == "||" || n.Text == "??":
		right := r.either(negated(left.tests), func() *value { return r.eval(n.Kid(1)) }, func() *value { return null })
		return join(left, right)
	case n.Text == "instanceof":
		r.bindCaptures(n.Kid(1), left)
		return unknown
	}
	return r.combined(n.Text, left, r.eval(n.Kid(1)), n)
}

func (r *run) combined(operator string, left, right *value, n *ir.Node) *value {
	switch operator {
	case "+":
		if len(left.lists)+len(right.lists) > 0 {
			return chained(left, right)
		}
		return r.spliced(n, concatenated(left, right))
	case "/":
		return r.spliced(n, concatenated(left, constant("/"), right))
	case "%":
		return r.spliced(n, formatted(left, right.sequences()[0], right, n))
	case "||", "??", "|", "&&":
		return join(left, right)
	case "to":
		return listOf(left, right)
	case "==":
		return unknown.withTests(r.compared(left, right, n))
	case "!=":
		return unknown.withTests(negated(r.compared(left, right, n)))
	case "in":
		return unknown.withTests(r.test(containsCheck, []*value{right, left}, n))
	case "<", "<=":
		return unknown.withTests(negated(left.tests))
	}
	return unknown.withTests(left.tests)
}

// compared returns the facts that hold where two values are equal.
func (r *run) compared(a, b *value, at *ir.Node) []fact {
	if !a.tainted && len(a.tests) == 0 {
		a, b = b, a
	}
	_, err := strconv.ParseFloat(b.text, 64)
	switch {
	case b.falsy() || b.text == "-1":
		return negated(a.tests)
	case !a.tainted || b.text == "true" || err == nil:
		return a.tests
	}
	// A word picks a case. An address or a path is what a deny-list holds.
	return tested(a, newCheck(equalsCheck, b, at), !r.Denied.MatchString(b.text))
}

// test returns the facts of a check whose subject is the first operand with an input.
func (r *run) test(name string, operands []*value, at *ir.Node) []fact {
	subject := slices.IndexFunc(operands, func(v *value) bool { return v.tainted })
	if subject < 0 {
		return nil
	}
	other := unknown
	if reversed := common().Checks[name].Reversed; subject > 0 {
		name, other = cmp.Or(reversed, name), operands[0]
	} else if len(operands) > 1 {
		other = operands[1]
	}
	return tested(operands[subject], newCheck(name, other, at), false)
}

func (r *run) list(n *ir.Node) *value {
	var parts, plain []*value
	var tests []fact
	for _, element := range n.Kids {
		if element.Kind != ir.Spread {
			plain = append(plain, r.eval(element))
			tests = joinFacts(tests, plain[len(plain)-1].tests)
			continue
		}
		parts, plain = append(parts, listOf(plain...), r.eval(element.Kid(0))), nil
	}
	if parts == nil {
		return listOf(plain...).withTests(tests)
	}
	return chained(append(parts, listOf(plain...))...)
}

func (r *run) record(n *ir.Node) *value {
	v := &value{text: hole}
	for _, entry := range n.Kids {
		switch entry.Kind {
		case ir.Pair:
			v = v.withEntry(r.eval(entry.Kid(0)), r.eval(entry.Kid(ir.ValueAt)))
		case ir.Spread:
			v = overlaid(v, r.eval(entry.Kid(0)))
		default:
			v = v.withField(anyKey, r.eval(entry).at(1))
		}
	}
	return v
}

// overlaid returns a record with the entries of another put over its own.
func overlaid(v, other *value) *value {
	if other.null {
		return v
	}
	copied := *v
	copied.null, copied.open, copied.taints = false, v.open || other.open, joinTaints(v.taints, other.taints)
	result := copied.done()
	for _, f := range v.fields {
		if len(other.taints) > 0 && other.field(f.name) == nil {
			result = result.withField(f.name, join(f.value, other.member(f.name)))
		}
	}
	for _, f := range other.fields {
		result = result.withField(f.name, f.value)
	}
	return result
}

// literal returns a function that is written here, with what it captures.
func (r *run) literal(n *ir.Node) *value {
	if n.Kid(ir.BodyAt) == nil {
		return unknown
	}
	fn := function{n, r.resolver.FrameAt(n.Kid(ir.ParamsAt), r.frame)}
	v := value{text: hole, open: true, closures: []closure{r.closureOf(fn, r.self())}}.done()
	if n.Has(ir.Declares) && n.Var != nil {
		r.set(n.Var, v)
	}
	return v
}

func (r *run) closureOf(fn function, this *value) closure {
	c := closure{function: fn, this: this}
	for _, variable := range r.freeVariables(fn.node) {
		v := cmp.Or(r.variables[variable], absent)
		c.captured = append(c.captured, r.seen(v))
	}
	return c
}

// absent stands for a captured variable that no function under analysis has set.
var absent = &value{text: hole, open: true}

// freeVariables lists the variables of the functions around a function that it, or a
// function beside it that it calls, refers to. It does not list those functions.
func (a *Analysis) freeVariables(fn *ir.Node) []*ir.Variable {
	free, known := a.free[fn]
	if known || fn.Enclosing(ir.Function) == nil {
		return free
	}
	a.free[fn] = nil
	add := func(v *ir.Variable) {
		if !slices.Contains(free, v) && !fn.Contains(v.Scope) && len(free) < maxSize/4 {
			free = append(free, v)
		}
	}
	fn.Walk(func(n *ir.Node) bool {
		if v := n.Var; n.Kind == ir.Name && v != nil && v.Scope.Kind != ir.Module {
			if beside := declaredFunction(v); beside == nil {
				add(v)
			} else {
				for _, captured := range a.freeVariables(beside) {
					add(captured)
				}
			}
		}
		return true
	})
	a.free[fn] = free
	return free
}

// declaredFunction returns the function that a variable always holds, or nil.
func declaredFunction(v *ir.Variable) *ir.Node {
	if len(v.Defs) != 1 {
		return nil
	}
	def := v.Defs[0]
	if def.Parent.Is(ir.Assign) && def.Kind == ir.Name {
		def = def.Parent.Kid(ir.ValueAt)
	}
	if def.Is(ir.Function) {
		return def
	}
	return nil
}

// captures reports whether a variable belongs to a function around this one.
func (r *run) captures(variable *ir.Variable) bool {
	return slices.Contains(r.inputs[min(r.parameters, len(r.inputs)):], variable)
}

// formatted fills in a format, as printf and its kin do. Named are the arguments that have names.
func formatted(format *value, arguments []*value, named *value, n *ir.Node) *value {
	if format.text == hole || format.tainted {
		parts := []*value{format}
		for _, argument := range arguments {
			parts = append(parts, unknown, argument)
		}
		return concatenated(parts...)
	}
	var parts []*value
	end, next := 0, 0
	for _, at := range common().Placeholder.FindAllStringSubmatchIndex(format.text, -1) {
		whole, key := format.text[at[0]:at[1]], ""
		for group := 2; group < len(at); group += 2 {
			if at[group] >= 0 {
				key = format.text[at[group]:at[group+1]]
			}
		}
		position, err := strconv.Atoi(key)
		argument := unknown
		switch {
		case whole == "%%" || whole == "{{":
			continue
		case key == "":
			position = next
			next++
		case err != nil:
			argument, position = named.member(key), len(arguments)
		case whole[0] == '%':
			position--
		}
		if position >= 0 && position < len(arguments) {
			argument = arguments[position]
		}
		if strings.ContainsAny(whole[len(whole)-1:], "dftxe") {
			argument = unknown
		}
		parts, end = append(parts, constant(format.text[end:at[0]]), converted(argument, whole, n)), at[1]
	}
	if strings.Contains(format.text, hole) {
		// The part that is not known may take the other arguments.
		parts = append(parts, formatted(unknown, arguments[min(next, len(arguments)):], null, n))
	}
	return concatenated(append(parts, constant(format.text[end:]))...)
}
