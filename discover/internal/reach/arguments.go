package reach

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// What is past these bounds is unknown: the expressions read for one call, and the bytes of one constant.
const (
	maxArgumentNodes = 300
	maxArgumentText  = 1000
)

// These functions and methods of the standard libraries are read through.
var (
	// keepers give their receiver or only argument back, in another type or layout.
	keepers = strings.Fields(`str String string list tuple split Split Fields strip trim TrimSpace upper lower toUpperCase
		toLowerCase ToUpper ToLower to_string to_owned into clone copy as_str as_ref iter toString toArray toTypedArray
		trimIndent stringify dumps dedent text SQL which LookPath from ArrayList filter URL URI Uri create`)
	listMakers = strings.Fields(`of asList listOf mutableListOf arrayOf`)
	formatters = strings.Fields(`format formatted Sprintf Format`)
	// adders put one element at the end of their receiver, and extenders all of a list.
	adders    = strings.Fields(`append push add Add`)
	extenders = strings.Fields(`extend addAll AddRange extend_from_slice concat`)
	// builderSteps are what is called or set on a command or request after it is made.
	builderSteps = strings.Fields(`arg args command Arguments ArgumentList FileName WithArguments CommandText Method`)
)

var placeholder = regexp.MustCompile(`%[-+# 0-9.]*[a-zA-Z]|%\(\w+\)s|\{\w*\}`)

// argumentReader says what is known of the arguments of one call.
type argumentReader struct {
	*walker
	budget int
}

func (w *walker) argumentReader() *argumentReader { return &argumentReader{w, maxArgumentNodes} }

func compound(kind inventory.ArgumentKind, parts ...inventory.Argument) inventory.Argument {
	return inventory.Argument{Kind: kind, Parts: parts}
}

func constant(text string) inventory.Argument {
	if len(text) > maxArgumentText {
		return compound(inventory.Joined, constant(text[:maxArgumentText]), inventory.Argument{})
	}
	return inventory.Argument{Kind: inventory.Constant, Text: text}
}

func keyed(key string, value inventory.Argument) inventory.Argument {
	value.Key = key
	return value
}

func spread(value inventory.Argument) inventory.Argument {
	value.Spread = true
	return value
}

// written reads arguments, elements or members as they stand. A spread of keywords has the key "**".
func (r *argumentReader) written(nodes []*ir.Node, f *eval.Frame) []inventory.Argument {
	parts := make([]inventory.Argument, 0, min(len(nodes), max(r.budget, 0)))
	for _, n := range nodes {
		switch {
		case r.budget <= 0:
			return append(parts, inventory.Argument{Spread: true})
		case n == nil || n.Kind == ir.TypeArguments:
		case n.Kind == ir.Pair:
			parts = append(parts, keyed(n.Kid(0).Text, r.value(n.Kid(1), f)))
		case n.Kind == ir.Spread && n.Has(ir.Keyword):
			parts = append(parts, keyed("**", spread(r.value(n.Kid(0), f))))
		case n.Kind == ir.Spread || n.Kind == ir.Loop:
			parts = append(parts, spread(r.value(n.Kid(0), f)))
		default:
			parts = append(parts, r.value(n, f))
		}
	}
	return parts
}

// items reads arguments that the evaluator has put together.
func (r *argumentReader) items(args *eval.Arguments) []inventory.Argument {
	if args == nil {
		return nil
	}
	var parts []inventory.Argument
	for _, item := range args.Positional {
		parts = append(parts, r.value(item.Node, item.Frame))
	}
	for _, item := range args.Keywords {
		parts = append(parts, keyed(item.Key.Text, r.value(item.Node, item.Frame)))
	}
	return parts
}

func (r *argumentReader) value(n *ir.Node, f *eval.Frame) inventory.Argument {
	if r.budget--; n == nil || r.budget < 0 {
		return inventory.Argument{}
	}
	switch n = n.Unwrapped(); n.Kind {
	case ir.String, ir.Number, ir.Bool:
		return constant(n.Text)
	case ir.Null:
		return compound(inventory.Absent)
	case ir.Template:
		return compound(inventory.Joined, r.written(n.Kids, f)...)
	case ir.List:
		return compound(inventory.List, r.written(n.Kids, f)...)
	case ir.Map:
		return compound(inventory.Object, r.written(n.Kids, f)...)
	case ir.If:
		return compound(inventory.OneOf, r.value(n.Kid(1), f), r.value(n.Kid(2), f))
	case ir.Block:
		return r.value(n.Kid(max(len(n.Kids)-1, 0)), f)
	case ir.Switch:
		cases := compound(inventory.OneOf)
		for _, c := range n.Kids[1:] {
			cases.Parts = append(cases.Parts, r.value(c.Kid(ir.BodyAt), f))
		}
		return cases
	case ir.Operator:
		return r.operation(n, f)
	case ir.Call:
		return r.result(n, f)
	case ir.Name, ir.Member, ir.Index:
		return r.reference(n, f)
	}
	return inventory.Argument{}
}

func (r *argumentReader) operation(n *ir.Node, f *eval.Frame) inventory.Argument {
	switch n.Text {
	case "+", "|":
		return compound(inventory.Joined, r.written(n.Kids, f)...)
	case "||", "??":
		return compound(inventory.Fallback, r.value(n.Kid(0), f), r.value(n.Kid(1), f))
	case "%":
		if n.Kid(1).Is(ir.List) {
			return formatted(r.value(n.Kid(0), f), r.written(n.Kid(1).Kids, f))
		}
		return formatted(r.value(n.Kid(0), f), r.written(n.Kids[1:], f))
	}
	return inventory.Argument{}
}

// formatted puts values in the places of a constant pattern, in their order.
func formatted(pattern inventory.Argument, values []inventory.Argument) inventory.Argument {
	if pattern.Kind != inventory.Constant {
		return compound(inventory.Joined, pattern, inventory.Argument{})
	}
	text := compound(inventory.Joined)
	for i, piece := range placeholder.Split(pattern.Text, -1) {
		if i > len(values) {
			text.Parts = append(text.Parts, inventory.Argument{})
		} else if i > 0 {
			text.Parts = append(text.Parts, keyed("", values[i-1]))
		}
		text.Parts = append(text.Parts, constant(piece))
	}
	return text
}

// result reads a call that only puts its arguments together.
func (r *argumentReader) result(n *ir.Node, f *eval.Frame) inventory.Argument {
	callee := n.Kid(0)
	name := callee.Text
	isKnown := func(names []string) bool { return slices.Contains(names, name) }
	isJoin, isGet := strings.EqualFold(name, "join"), name == "get"
	switch {
	case n.Has(ir.New) && n.Kid(1).Is(ir.Pair):
		return compound(inventory.Object, r.written(n.Kids[1:], f)...)
	case name == "sql" && n.Kid(1).Is(ir.Template):
		return r.value(n.Kid(1), f)
	case !isJoin && !isGet && name != "append" && name != "concat" && name != "getenv" &&
		!isKnown(keepers) && !isKnown(listMakers) && !isKnown(formatters):
		return inventory.Argument{}
	}
	// A method's receiver and a function's first argument play the same part.
	operands := r.written(n.Kids[1:], f)
	if callee.Kind == ir.Member && !r.isNamespace(callee.Kid(0), f) {
		operands = slices.Insert(operands, 0, r.value(callee.Kid(0), f))
	}
	switch {
	case isKnown(listMakers):
		return compound(inventory.List, operands...)
	case len(operands) == 0 || r.eval.Callee(n, f).Is(eval.Func):
	case isKnown(keepers):
		return keyed("", operands[0])
	case isKnown(formatters):
		return formatted(operands[0], operands[1:])
	case name == "append":
		return compound(inventory.Joined, operands[0], compound(inventory.List, operands[1:]...))
	case name == "concat":
		return compound(inventory.Joined, operands...)
	case name == "getenv" && len(operands) == 2:
		return compound(inventory.OneOf, operands[1], inventory.Argument{})
	case isGet && len(operands) > 1 && operands[1].Kind == inventory.Constant:
		operands = append(operands, compound(inventory.Absent))
		return compound(inventory.Fallback, operands[0].Member(operands[1].Text), operands[2])
	case isJoin && len(operands) == 2:
		// A list that is joined by spaces reads as the same words.
		if at := slices.IndexFunc(operands, func(a inventory.Argument) bool { return a.Text == " " }); at >= 0 {
			return operands[1-at]
		}
	}
	return inventory.Argument{}
}

// isLocal reports whether a name is a function's variable, other than its receiver or an import.
func isLocal(name *ir.Node) bool {
	v := name.Var
	return v != nil && v.Scope.Kind != ir.Module && len(v.Defs) > 0 && v.Defs[0].Kind == ir.Name &&
		!v.Defs[0].Parent.Has(ir.Receiver) && !isImport(ir.Binding(v.Defs[0]))
}

// isNamespace tells a module or a type from a value.
func (r *argumentReader) isNamespace(n *ir.Node, f *eval.Frame) bool {
	if n.Kind != ir.Name || isLocal(n) {
		return false
	}
	v := r.eval.Eval(n, f)
	return v.Kind == eval.External && v.Step <= eval.StepMember
}

func (r *argumentReader) reference(n *ir.Node, f *eval.Frame) inventory.Argument {
	root := n
	for root.Is(ir.Member) || root.Is(ir.Index) {
		root = root.Kid(0).Unwrapped()
	}
	switch local := root.Kind == ir.Name && isLocal(root); {
	case local && n.Kind == ir.Name:
		return r.variable(n.Var, n, f)
	case local && n.Kind == ir.Member:
		return r.value(n.Kid(0), f).Member(n.Text)
	case local && n.Kid(1).Is(ir.String):
		return r.value(n.Kid(0), f).Member(n.Kid(1).Text)
	case local || root.Kind == ir.Call:
		return inventory.Argument{}
	}
	declarations := r.eval.Declarations(n, f)
	switch v := r.eval.Eval(n, f); {
	case v.Kind == eval.String || v.Kind == eval.Number || v.Kind == eval.Bool:
		return constant(v.Text)
	case v.Kind == eval.External && v.Step == eval.StepMember && declarations == nil:
		return inventory.Argument{Kind: inventory.Named, Text: v.Text}
	case len(declarations) == 1 && declarations[0].Kind == ir.Assign && declarations[0].Kid(ir.TargetAt).Kind != ir.Map:
		value := declarations[0].Kid(ir.ValueAt)
		if value != nil && !value.Is(ir.Null) {
			return r.value(value, r.eval.FrameAt(value, f))
		}
	}
	return inventory.Argument{}
}

// variable returns what a local holds at a place, from the last statement before it that changes it.
func (r *argumentReader) variable(v *ir.Variable, at *ir.Node, f *eval.Frame) inventory.Argument {
	if r.budget--; r.budget < 0 || len(v.Defs)+len(v.Uses) > maxArgumentNodes {
		return inventory.Argument{}
	}
	var last, name *ir.Node
	consider := func(change, mention *ir.Node) {
		if change != nil && change.End <= at.Start && (last == nil || change.End > last.End) {
			last, name = change, mention
		}
	}
	for _, def := range v.Defs {
		consider(ir.Binding(def), def)
	}
	for _, use := range v.Uses {
		consider(changeAt(use), use)
	}
	if last == nil {
		return inventory.Argument{}
	}
	earlier := func() inventory.Argument { return r.variable(v, last, f) }
	switch value := last.Kid(ir.ValueAt); {
	case last.Kind == ir.Param:
		return destructured(r.parameter(last, f), name, last)
	case last.Kind == ir.Call && slices.Contains(extenders, last.Kid(0).Text):
		return compound(inventory.Joined, earlier(), r.value(last.Kid(1), f))
	case last.Kind == ir.Call:
		return compound(inventory.Joined, earlier(), compound(inventory.List, r.written(last.Kids[1:], f)...))
	case last.Kind != ir.Assign:
		return inventory.Argument{}
	case name.Parent.Kind == ir.Member:
		return compound(inventory.Object, spread(earlier()), keyed(name.Parent.Text, r.value(value, f)))
	case name.Parent.Kind == ir.Index:
		return compound(inventory.Object, spread(earlier()), keyed(name.Parent.Kid(1).Text, r.value(value, f)))
	case last.Text == "+=":
		return compound(inventory.Joined, earlier(), r.value(value, f))
	case value == nil:
		return compound(inventory.Absent)
	case last.Parent.Contains(at) || slices.ContainsFunc(v.Uses, value.Contains) || name == v.Defs[0]:
		return destructured(r.value(value, f), name, last)
	default:
		return compound(inventory.OneOf, earlier(), destructured(r.value(value, f), name, last))
	}
}

// changeAt returns the statement that adds to a variable or sets its member where it is mentioned, or nil.
func changeAt(use *ir.Node) *ir.Node {
	place := use
	if parent := use.Parent; (parent.Is(ir.Member) || parent.Is(ir.Index)) && parent.Kid(0) == use {
		place = parent
	}
	switch statement := place.Parent; {
	case statement.Kid(0) != place:
	case statement.Kind == ir.Assign:
		return statement
	case statement.Kind == ir.Call && place.Kind == ir.Member && place.Text != "concat" &&
		(slices.Contains(adders, place.Text) || slices.Contains(extenders, place.Text)):
		return statement
	}
	return nil
}

// destructured returns the part of a value that a name in the pattern of a binding gets.
func destructured(value inventory.Argument, name, binding *ir.Node) inventory.Argument {
	switch parent := name.Parent; {
	case parent == binding:
		return value
	case parent.Kind == ir.Pair:
		return destructured(value, parent.Parent, binding).Member(parent.Kid(0).Text)
	case parent.Kind == ir.Spread && parent.Parent.Kind == ir.Map:
		return destructured(value, parent.Parent, binding)
	case parent.Kind == ir.Assign && parent.Kid(ir.ValueAt).Is(ir.String):
		return compound(inventory.Fallback, destructured(value, parent, binding), constant(parent.Kid(ir.ValueAt).Text))
	case parent.Kind == ir.Assign:
		return compound(inventory.Fallback, destructured(value, parent, binding), inventory.Argument{})
	case parent.Kind == ir.List && parent.Kid(0) == name && name.File.Language == ir.Go:
		return value // beside an error
	}
	return inventory.Argument{}
}

// parameter stands for what is passed, in the function that the symbol is.
func (r *argumentReader) parameter(param *ir.Node, f *eval.Frame) inventory.Argument {
	at := slices.Index(eval.Parameters(r.piece), param)
	if name := param.Kid(ir.TargetAt); at < 0 && name.Kind == ir.Name {
		// That of a function around it may be bound, as where a factory makes tools.
		if v := r.eval.Eval(name, r.eval.FrameAt(name, f)); v.Kind == eval.String {
			return constant(v.Text)
		}
	}
	if at < 0 {
		return inventory.Argument{}
	}
	passed := inventory.Argument{Kind: inventory.Passed, Text: strconv.Itoa(at)}
	if preset := param.Kid(ir.ValueAt); preset != nil {
		return compound(inventory.Fallback, passed, r.value(preset, f))
	}
	return passed
}

// bound gives each parameter of a function its argument.
func bound(fn *ir.Node, args []inventory.Argument) []inventory.Argument {
	var positional, keywords []inventory.Argument
	for _, arg := range args {
		if arg.Key == "" {
			positional = append(positional, arg)
		} else {
			keywords = append(keywords, arg)
		}
	}
	params := eval.Parameters(fn)
	values := make([]inventory.Argument, len(params))
	for i, param := range params {
		name := param.Kid(ir.TargetAt).Text
		switch {
		case param.Has(ir.Keyword):
			values[i] = compound(inventory.Object, keywords...)
		case param.Has(ir.Rest) && len(positional) == 1 && fn.File.Language.ImplicitThis:
			// Java and C# take an array in the place of the remaining arguments.
			values[i], positional = positional[0], nil
		case param.Has(ir.Rest):
			values[i], positional = compound(inventory.List, positional...), nil
		case len(positional) == 0:
			values[i] = compound(inventory.Object, keywords...).Member(name)
		case !positional[0].Spread:
			values[i], positional = positional[0], positional[1:]
		}
	}
	return values
}

// later reads what is called or set on the result of a call: down its chain, and on the local that holds it.
func (r *argumentReader) later(n *ir.Node, f *eval.Frame) []inventory.Argument {
	steps, end := r.chained(nil, n, f)
	holder := end.Parent.Kid(ir.TargetAt)
	if end.Parent.Is(ir.Assign) && holder != end && holder.Kind == ir.Name && isLocal(holder) {
		for _, use := range holder.Var.Uses[:min(len(holder.Var.Uses), maxArgumentNodes)] {
			steps, _ = r.chained(steps, use, f)
		}
	}
	return steps
}

func (r *argumentReader) chained(
	steps []inventory.Argument,
	n *ir.Node,
	f *eval.Frame,
) ([]inventory.Argument, *ir.Node) {
	step := ""
	for ; n.Parent != nil && n.Parent.Kid(0) == n; n = n.Parent {
		switch parent := n.Parent; {
		case parent.Kind == ir.Member && slices.Contains(builderSteps, parent.Text):
			step = "." + parent.Text
		case step != "" && (parent.Kind == ir.Call || parent.Kind == ir.Assign):
			steps, step = append(steps, keyed(step, compound(inventory.List, r.written(parent.Kids[1:], f)...))), ""
		case parent.Kind != ir.Member && parent.Kind != ir.Call && parent.Kind != ir.Wrap:
			return steps, n
		}
	}
	return steps, n
}

// comparisons returns the tests of parameters against constants that stand around a call.
func (r *argumentReader) comparisons(n *ir.Node, f *eval.Frame) []inventory.Comparison {
	var found []inventory.Comparison
	add := func(subject *ir.Node, labels []*ir.Node, equal bool) {
		if len(labels) == 0 || slices.ContainsFunc(labels, func(label *ir.Node) bool { return !label.Is(ir.String) }) {
			return
		}
		if c := (inventory.Comparison{Subject: r.value(subject, f), Equal: equal}); c.Subject.Has(inventory.Passed) {
			for _, label := range labels {
				c.Values = append(c.Values, label.Text)
			}
			found = append(found, c)
		}
	}
	for ; n != r.piece && n.Parent != nil && r.budget > 0; n = n.Parent {
		switch parent, test := n.Parent, n.Parent.Kid(0); {
		case parent.Kind == ir.Case && n != test && !slices.ContainsFunc(parent.Parent.Kids, runsOn):
			add(parent.Parent.Kid(0), test.Kids, true)
		case parent.Kind != ir.If || n == test || test.Kind != ir.Operator || len(test.Kids) != 2:
		case test.Text == "==" || test.Text == "!=":
			add(test.Kid(0), test.Kids[1:], (test.Text == "==") == (n == parent.Kid(1)))
		case test.Text == "in" && test.Kid(1).Is(ir.List):
			add(test.Kid(0), test.Kid(1).Kids, n == parent.Kid(1))
		}
	}
	return found
}

func runsOn(c *ir.Node) bool {
	if !c.Has(ir.FallsThrough) || c == c.Parent.Kid(len(c.Parent.Kids)-1) {
		return false
	}
	last := c.Kid(ir.BodyAt)
	for last.Is(ir.Block) && len(last.Kids) > 0 {
		last = last.Kid(len(last.Kids) - 1)
	}
	return !last.Is(ir.Break) && !last.Is(ir.Return) && !last.Is(ir.Throw)
}
