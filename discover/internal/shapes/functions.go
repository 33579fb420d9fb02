package shapes

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/dispatch"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// readPlain reads the documented functions that a collection of tools holds, or that a tool factory is given.
func (f *finder) readPlain(n *ir.Node) {
	if f.strict || !n.File.Language.Introspective || f.found.Sites[n] || f.listed[n] {
		return
	}
	held := n.Kids
	if n.Kind == ir.Call && len(n.Kids) > 1 && takesTool(n) && !n.Parent.Is(ir.Decorator) {
		held = held[1:2]
	} else if n.Kind == ir.Call || !holdsTools(n) && !isGathered(n) {
		return
	}
	for _, element := range held {
		var key *ir.Node
		if element.Is(ir.Pair) {
			key, element = element.Kid(0), element.Kid(ir.ValueAt)
		}
		fn := f.reader.Shallow.Eval(element, f.eval.FrameAt(element, nil))
		if fn.Kind != eval.Func || fn.Node.Kid(ir.DocAt) == nil || f.seen[fn.Node] || f.listed[fn.Node] {
			continue
		}
		u := &usage.Usage{Form: &knowledge.Conventions().Plain, Node: fn.Node, Frame: fn.Frame, Args: usage.NoArguments}
		u.Target = eval.Field("", fn)
		t := tools.Read(f.reader, u, f.found)
		if n.Kind == ir.Call {
			key = nameGiven(n)
		}
		if key != nil {
			t.Name, t.Derived = f.reader.PartOf(&eval.Item{Node: key, Frame: f.eval.FrameAt(key, nil)}), false
		}
		f.add(t)
	}
}

// isGathered reports whether a list is a local, or is looped over, in a function that is named for tools.
func isGathered(n *ir.Node) bool {
	return n.Kind == ir.List && (n.Parent.Is(ir.Assign) || n.Parent.Is(ir.Loop)) && isInGatherer(n)
}

func isInGatherer(n *ir.Node) bool {
	fn := n.Enclosing(ir.Function)
	return fn != nil && namesTools(fn.Text)
}

// takesTool reports whether a call makes a tool of its first argument, or adds that to a list of tools.
func takesTool(call *ir.Node) bool {
	callee := call.Kid(0)
	if callee.Is(ir.Member) && tools.IsInsertion(call) {
		return namesTools(callee.Kid(0).Text) || isInGatherer(call)
	}
	words := knowledge.Split(callee.Text)
	// A factory such as build_search_tool makes one tool, whatever it is given.
	isSpecific := len(words) > 2 && slices.ContainsFunc(words[1:], func(word string) bool {
		return !knowledge.Conventions().Fillers[word]
	})
	return makesTool(call) && !isSpecific ||
		tools.SaysTool(callee.Text) && (slices.Contains(words, "as") || slices.Contains(words, "to"))
}

// readRegistration reads a call that registers a function under a tool's name, and describes nothing.
func (f *finder) readRegistration(call *ir.Node) {
	r := f.recordAt(call)
	if first, last := call.Kid(1), call.Kids[len(call.Kids)-1]; r.keys == nil && first != last {
		r.add(string(namePart), first)
		r.add(string(handlerPart), last)
	}
	f.eval.Budget(f.reader.Steps / guessShare)
	t := f.readIn(r, f.eval.FrameAt(call, nil))
	if t.Name.Value == nil || t.Name.Value.Kind != eval.String || !t.Handler.Is(eval.Func) {
		return
	}
	if !slices.ContainsFunc(f.result.Tools, func(shape Shape) bool { return shape.Name == t.Name.Value.Text }) {
		f.add(t)
	}
}

// registersTool reports whether a call is spelled as registerTool and addToolHandler are.
func registersTool(call *ir.Node) bool {
	if !call.Is(ir.Call) || len(call.Kids) < 3 {
		return false
	}
	words := knowledge.Split(call.Kid(0).Text)
	return len(words) > 1 && knowledge.Conventions().Registrars[words[0]] && words[1] == "tool" && makesTool(call)
}

// readDispatcher takes the names that a function runs tools by. It is for tools that only a prompt describes.
func (f *finder) readDispatcher(fn *ir.Node) {
	f.reader.Begin()
	branches := dispatch.BranchesOf(f.reader, f.eval.Eval(fn, f.eval.FrameAt(fn, nil)))
	branches = slices.DeleteFunc(branches, func(b dispatch.Branch) bool {
		subject := b.Test
		if b.Claim.Is(ir.Case) {
			subject = b.Claim.Parent.Kid(0)
		}
		return !b.Code.Node.Holds(ir.Call) || !subject.Any(func(n *ir.Node) bool {
			return partOf(n.Text) == namePart || n == subject && n.Text == "tool"
		})
	})
	if len(branches) < 2 {
		return
	}
	for _, b := range branches {
		f.add(&tools.Tool{
			Usage:  &usage.Usage{Form: &knowledge.Conventions().Record, Node: b.Test, Args: usage.NoArguments},
			Origin: b.Test, Name: usage.Part{Value: &eval.Value{Kind: eval.String, Text: b.Name(), Node: b.Test}},
		})
	}
}

// nameGiven returns the keyword argument that is a name, or nil.
func nameGiven(call *ir.Node) *ir.Node {
	for _, pair := range call.Kids {
		if pair.Is(ir.Pair) && partOf(pair.Kid(0).Text) == namePart {
			return pair.Kid(ir.ValueAt)
		}
	}
	return nil
}
