package reach

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/digest"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
)

// effect is the most that some code does besides computing a value.
type effect uint8

const (
	computes effect = iota
	logs
	acts
)

func isStandard(name string) bool { return knowledge.Harmless().TypeModules.Covers(name) }

func (g *Graph) isLoggingModule(name string) bool {
	return knowledge.Harmless().LoggingModules.Covers(name)
}

// libraryEffect returns what a call of a library function does.
func (g *Graph) libraryEffect(callee *eval.Value, call *ir.Node, f *eval.Frame) effect {
	words, name := knowledge.Harmless(), callee.Qualified()
	last := strings.ToLower(knowledge.Last(name))
	isGlobal := callee.Root().Step == eval.StepGlobal
	// A server's context sends its lines to the client's log.
	isContext := callee.IsMade() && strings.Contains(name, "mcp") && strings.Contains(name, ".Context.")
	isLogger := words.LoggingModules.Covers(name) ||
		words.LoggingGlobals.Covers(name) && (isGlobal || strings.Contains(name, "."))
	switch {
	case words.StreamWriters[name] || name == "print":
		return g.streamEffect(call, name == "print", f)
	case (isLogger || isContext) && words.Emitters[last] && callee.Step != eval.StepCall:
		return logs
	case isLogger && (words.LoggerFactories[last] || words.Emitters[last]):
		return computes
	case words.LoggingModules[name] && !isGlobal && (len(call.Kids) == 1 || len(call.Kids) == 2 &&
		call.Kid(1).Is(ir.String)):
		// The module makes a logger, and is not told where the lines go.
		return computes
	case words.PureFunctions[name], words.Environment.Covers(name) && !knowledge.Standard().Mutates(callee.Text):
		return computes
	case words.PureModules.Covers(name) && (!callee.IsMade() || !strings.HasPrefix(name, "pathlib")):
		return computes
	case words.PureMethods[callee.Text] && callee.Step == eval.StepMember:
		return computes
	}
	return acts
}

// streamEffect tells a write to a standard stream from one to a file.
func (g *Graph) streamEffect(call *ir.Node, byKeyword bool, f *eval.Frame) effect {
	args := g.eval.Arguments(call, f)
	stream := args.At(0)
	if byKeyword {
		stream = args.Named("file")
	}
	if stream == nil || knowledge.Harmless().ErrorStreams[g.eval.Force(stream).Qualified()] {
		return logs
	}
	return acts
}

// callEffect returns the most that a call does, apart from its arguments.
func (g *Graph) callEffect(call *ir.Node, f *eval.Frame) (most effect) {
	callee := g.eval.Callee(call, f)
	if callee.Absent() {
		return acts
	}
	for _, v := range callee.Options() {
		switch {
		case v.Kind == eval.Null:
		case v.Kind == eval.External:
			most = max(most, g.libraryEffect(v, call, f))
		case v.Kind == eval.Func:
			most = max(most, g.functionEffect(v))
		case v.Kind == eval.Unknown && call.Kid(0).Kind == ir.Member && knowledge.Harmless().PureMethods[call.Kid(0).Text]:
		default:
			return acts
		}
	}
	return most
}

// functionEffect returns the most that a first-party function does. One that calls itself is taken to act.
func (g *Graph) functionEffect(fn *eval.Value) effect {
	most, known := g.effects[fn.Node]
	if known {
		return most
	}
	g.effects[fn.Node] = acts
	if _, claimed := g.claims[fn.Node]; claimed || fn.Node.Kid(ir.BodyAt) == nil || isWrapped(fn.Node) ||
		g.isHook(fn.Node) {
		return acts
	}
	most = g.effectOf(fn.Node.Kid(ir.BodyAt), g.functionFrame(fn.Node), fn.Node)
	g.effects[fn.Node] = most
	return most
}

func isWrapped(fn *ir.Node) bool {
	return slices.ContainsFunc(fn.Decorators(), func(decorator *ir.Node) bool {
		return !digest.IsHarmless(decorator) && !knowledge.Watching().PlainDecorators[decorator.Kid(0).Text]
	})
}

func (g *Graph) functionFrame(n *ir.Node) *eval.Frame {
	return g.eval.General(g.eval.Eval(n, g.eval.FrameAt(n, nil)))
}

// effectOf returns the most that some code does. It may change the variables of a function around it, which may be nil.
func (g *Graph) effectOf(code *ir.Node, f *eval.Frame, within *ir.Node) (most effect) {
	code.Walk(func(n *ir.Node) bool {
		switch n.Kind {
		case ir.Function:
			// It may run at once if it is passed on, and else only when something calls it.
			return most < acts && n.Parent.Is(ir.Call)
		case ir.Call:
			own := g.callEffect(n, g.eval.FrameAt(n, f))
			if most = max(most, own); own == logs && writesSecret(n) {
				most = acts
			}
		case ir.Assign:
			target := n.Kid(ir.TargetAt)
			if !n.Has(ir.Declares) && (target.Var == nil || within == nil || !within.Contains(target.Var.Scope)) {
				most = acts
			}
		case ir.Throw, ir.Delete, ir.While, ir.With:
			most = acts
		}
		return most < acts
	})
	return most
}

// isPure reports whether some code, which may be nil, only computes a value.
func (g *Graph) isPure(n *ir.Node, f *eval.Frame) bool { return g.effectOf(n, f, nil) == computes }

// isLog reports whether a call only writes a log line, holds no secret, and has its result thrown away.
func (g *Graph) isLog(call *ir.Node, f *eval.Frame) bool {
	statement := call
	for statement.Parent.Is(ir.Wrap) {
		statement = statement.Parent
	}
	if parent := statement.Parent; !parent.Is(ir.Block) && !parent.Is(ir.Module) {
		return false
	}
	if g.callEffect(call, f) != logs || writesSecret(call) {
		return false
	}
	// The last expression of a block may be its value.
	isLast := statement.Parent.Kids[len(statement.Parent.Kids)-1] == statement
	return !isLast || !slices.ContainsFunc(g.eval.Callee(call, f).Options(), declaresResult)
}

// declaresResult reports whether a function has a result, in a language that says so.
func declaresResult(fn *eval.Value) bool {
	return fn.Kind == eval.Func && !fn.Node.File.Language.TypesUnchecked && (fn.Node.Kid(ir.ResultAt) != nil &&
		!knowledge.Standard().EmptyTypes[eval.TypeName(fn.Node.Kid(ir.ResultAt))] || isOneExpression(fn.Node))
}

func isOneExpression(fn *ir.Node) bool {
	body := fn.KidsOf(ir.BodyAt)
	return fn.File.Language.ImplicitReceivers && len(body) == 1 && body[0].Is(ir.Return)
}

// isLogger reports whether a declaration only holds a logger.
func (g *Graph) isLogger(declaration *ir.Node) bool {
	frame := g.eval.FrameAt(declaration, nil)
	value := declaration.Kid(ir.ValueAt)
	v := g.eval.Eval(value, frame)
	return v.Kind == eval.External && g.isLoggingModule(v.Qualified()) && g.isPure(value, frame)
}

// writesSecret reports whether the arguments of a call name something that may be a secret.
func writesSecret(call *ir.Node) (found bool) {
	for _, argument := range call.Kids[1:] {
		argument.Walk(func(n *ir.Node) bool {
			isKey := n.Kind == ir.String && (n.Parent.Kind == ir.Index || n.Parent.Kind == ir.Call && n.Parent != call)
			if n.Kind == ir.Name || n.Kind == ir.Member || isKey && !strings.Contains(n.Text, " ") {
				found = found || namesSecret(n.Text)
			}
			return !found
		})
	}
	return found
}

func namesSecret(name string) bool {
	words, secrets := knowledge.Split(name), knowledge.Harmless().SecretWords
	last := len(words) - 1
	return last >= 0 && (secrets[words[last]] || last > 0 && secrets[words[last-1]+words[last]]) ||
		strings.EqualFold(name, "getenv")
}

// effectsIn returns the parts of a log call that do more than compute.
func (g *Graph) effectsIn(call *ir.Node, f *eval.Frame) (parts []*ir.Node) {
	for _, kid := range call.Kids {
		kid.Walk(func(n *ir.Node) bool {
			frame := g.eval.FrameAt(n, f)
			runs := n.Kind == ir.Call && g.callEffect(n, frame) == acts || n.Kind == ir.Assign || n.Kind == ir.Throw
			if runs || n.Kind == ir.Function && !g.isPure(n.Kid(ir.BodyAt), frame) {
				parts = append(parts, n)
			}
			return !runs && n.Kind != ir.Function
		})
	}
	return parts
}

// isVoid reports whether nothing is left of a statement, which may be nil, without its log lines and what roots claim.
func (g *Graph) isVoid(n *ir.Node, f *eval.Frame) bool {
	switch inner := n.Unwrapped(); {
	case n == nil:
		return true
	case g.isLeftOut(inner):
		return !g.claims[inner].Branch
	case n.Kind == ir.Block:
		return !slices.ContainsFunc(n.Kids, func(statement *ir.Node) bool { return !g.isVoid(statement, f) })
	case n.Kind == ir.If:
		return g.isVoid(n.Kid(1), f) && g.isVoid(n.Kid(2), f) && g.isPure(n.Kid(0), f)
	case n.Kind == ir.Loop:
		return g.isVoid(n.Kid(2), g.eval.FrameAt(n.Kid(2), f)) && len(n.Kids) == 3 && g.isPure(n.Kid(ir.ValueAt), f)
	case inner.Kind == ir.Call && g.addsOnlyTools(inner):
		return true
	case n.Kind == ir.Assign:
		return declares(n) && n.Kid(ir.TargetAt).Kind == ir.Name && n.Kid(ir.ValueAt) != nil &&
			(g.isLeftOut(n.Kid(ir.ValueAt).Unwrapped()) || n.Kid(ir.ValueAt).Is(ir.Call) && g.isLogger(n))
	case inner.Kind == ir.Call:
		return g.isLog(inner, f) && g.effectsIn(inner, f) == nil
	}
	return false
}

// addsOnlyTools reports whether a call does nothing but add tools to a collection. Each is then a change of its own.
func (g *Graph) addsOnlyTools(call *ir.Node) bool {
	method := call.Kid(0)
	return method.Is(ir.Member) && IsReference(method) && knowledge.Standard().AddOne[method.Text] && len(call.Kids) > 1 &&
		!slices.ContainsFunc(call.Kids[1:], func(argument *ir.Node) bool { return !g.isLeftOut(argument) }) &&
		g.eval.Eval(method.Kid(0), g.eval.FrameAt(call, nil)).Kind == eval.List
}

// isData reports whether a value is the same wherever it is written, so that it needs no identity.
func (g *Graph) isData(n *ir.Node, f *eval.Frame) bool {
	switch n = n.Unwrapped(); {
	case n == nil:
		return false
	case n.Kind == ir.List || n.Kind == ir.Map:
		return len(n.Kids) > 0 && g.isPure(n, f) && !n.Holds(ir.Function)
	case n.Kind == ir.Call:
		v := g.eval.Eval(n, f)
		isEmpty := (v.Kind == eval.List || v.Kind == eval.Map) && len(n.Kids) < 2
		return !isEmpty && g.eval.Callee(n, f).Kind == eval.External && g.isPure(n, f) && !n.Holds(ir.Function)
	}
	return n.Kind >= ir.String && n.Kind <= ir.Template && n.Kind != ir.Null || n.Kind == ir.Operator && g.isPure(n, f)
}

// errorText returns the message of the error that a call makes, or nil. Text that has an effect or a secret is none.
func (g *Graph) errorText(call *ir.Node, callee *eval.Value, f *eval.Frame) *ir.Node {
	isError := call.Parent.Is(ir.Throw) && (callee.Kind == eval.External || callee.Kind == eval.Class)
	if !isError && (callee.Kind != eval.External || !knowledge.Harmless().ErrorMakers[callee.Qualified()]) {
		return nil
	}
	for _, argument := range call.Kids[1:] {
		isSum := argument.Kind == ir.Operator && argument.Text == "+"
		// A text of one word may be a code that something acts on, and "%w" wraps another error.
		isSentence := argument.Kind == ir.String && !strings.Contains(argument.Text, "%w") &&
			(argument == call.Kid(1) && callee.Kind == eval.External || strings.Contains(argument.Text, " "))
		if (isSentence || argument.Kind == ir.Template || isSum) && g.isPure(argument, f) && !writesSecret(call) {
			return argument
		}
	}
	return nil
}

// isOwnVersion reports whether a declaration holds the version of its package.
func (g *Graph) isOwnVersion(declaration *ir.Node) bool {
	value := declaration.Kid(ir.ValueAt).Unwrapped()
	if !value.Is(ir.String) || strings.Count(value.Text, ".") < 2 || value.Text[0] > '9' {
		return false
	}
	return declaration.Kid(ir.TargetAt).Text == "__version__" ||
		value.Text == g.reader.Corpus.Project.PackageOf(declaration.File.Path).Version
}
