package shapes

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// readMarked reads a function or class that carries the project's own tool decorator or annotation.
func (f *finder) readMarked(n *ir.Node) {
	conventions := knowledge.Conventions()
	for _, decorator := range n.Decorators() {
		mark := decorator.Kid(0)
		if mark.Kind == ir.Call {
			mark = mark.Kid(0)
		}
		if f.seen[n] || !marksTool(mark) && !f.marksCallable(decorator, mark) && !f.marksFunction(n, mark) {
			continue
		}
		frame := f.eval.FrameAt(decorator, nil)
		if f.found.Sites[decorator] && f.eval.Eval(mark, frame).Is(eval.External) {
			continue
		}
		u := &usage.Usage{Form: &conventions.Marked, Node: decorator.Kid(0), Frame: frame, Args: usage.NoArguments}
		if u.Target = f.eval.Arguments(decorator, frame).At(0); u.Node.Kind == ir.Call {
			u.Args = f.eval.Arguments(u.Node, frame)
		}
		t := tools.Read(f.reader, u, f.found)
		if text := t.Name.Value; text != nil && text.Kind == eval.String && !t.Derived && f.describes(u, text) {
			t.Description, t.Name = t.Name, usage.Part{Value: tools.OwnName(f.reader, t.Handler.Value, n)}
		}
		if t.Description.Value != nil || n.Kid(ir.DocAt) != nil || !n.File.Language.ImplicitThis {
			f.seen[n] = true
			f.add(t)
		}
	}
}

// marksTool reports whether a decorator's name says that it makes a tool, or puts one in a registry of tools.
func marksTool(mark *ir.Node) bool {
	conventions := knowledge.Conventions()
	if mark.Is(ir.Member) && conventions.Registrars[mark.Text] {
		return slices.Contains(knowledge.Split(mark.Kid(0).Text), "tool") || tools.SaysTool(mark.Kid(0).Text)
	}
	words := knowledge.Split(strings.TrimSuffix(mark.Text, "Attribute"))
	return len(words) > 0 && words[len(words)-1] == "tool" && !conventions.ObserverWords.HasAny(words)
}

// marksCallable reports whether the project's own decorator has another word for a tool, or takes a tool's parts.
func (f *finder) marksCallable(decorator, mark *ir.Node) bool {
	conventions, words := knowledge.Conventions(), knowledge.Split(mark.Text)
	if f.strict || len(words) == 0 || conventions.ObserverWords.HasAny(words) || !decorator.Kid(0).Is(ir.Call) {
		return false
	}
	takes := partsAmong(f.parametersOf(decorator.Kid(0)))
	return takes[descriptionPart] &&
		(conventions.CallableWords[words[len(words)-1]] || takes[namePart] && takes[schemaPart])
}

// marksFunction reports whether a function's decorator has a name such as tool_schema or AgentFunction.
func (f *finder) marksFunction(n, mark *ir.Node) bool {
	name := strings.TrimSuffix(eval.TypeName(mark), "Attribute")
	return !f.strict && n.Kind == ir.Function && mark.Parent.Is(ir.Call) && f.saysBase(name) &&
		!knowledge.Conventions().ObserverWords.HasAny(knowledge.Split(name)) &&
		(partsAmong(keysOf(mark.Parent))[descriptionPart] || slices.ContainsFunc(mark.Parent.Kids, isSentence))
}

func isDescription(parameter *ir.Node) bool {
	return partOf(eval.TypeName(parameter.Kid(ir.TargetAt))) == descriptionPart
}

// firstParameter returns the parameter of a first-party function that gets a call's first argument, or nil.
func (f *finder) firstParameter(call *ir.Node) *ir.Node {
	if !call.Is(ir.Call) || len(call.Kids) < 2 {
		return nil
	}
	if fn := f.eval.Callee(call, f.eval.FrameAt(call, nil)).First(eval.Func); fn != nil {
		return eval.ParameterFor(fn.Node, call.Kid(1))
	}
	return nil
}

// describes reports whether the text that a decorator is given first is a description, as a sentence is.
func (f *finder) describes(u *usage.Usage, text *eval.Value) bool {
	parameter := f.firstParameter(u.Node)
	return strings.Contains(text.Text, " ") || parameter != nil && isDescription(parameter) && !u.Node.Kid(1).Is(ir.Pair)
}
