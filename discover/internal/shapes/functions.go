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

// readPlain reads the documented functions that a list of tools holds, or that a tool factory is given.
func (f *finder) readPlain(n *ir.Node) {
	if f.strict || !n.File.Language.Introspective || f.found.Sites[n] {
		return
	}
	held := n.Kids
	switch call := n.Parent; {
	case n.Kind == ir.Call && len(n.Kids) == 2 && makesTool(n) && !call.Is(ir.Decorator):
		held = held[1:]
	case n.Kind != ir.List || !holdsTools(n):
		return
	}
	for _, element := range held {
		if element.Is(ir.Pair) {
			element = element.Kid(ir.ValueAt)
		}
		fn := f.reader.Shallow.Eval(element, f.eval.FrameAt(element, nil))
		if fn.Kind != eval.Func || fn.Node.Kid(ir.DocAt) == nil || f.seen[fn.Node] {
			continue
		}
		f.seen[fn.Node] = true
		u := &usage.Usage{Form: &knowledge.Conventions().Plain, Node: fn.Node, Frame: fn.Frame, Args: usage.NoArguments}
		u.Target = eval.Field("", fn)
		f.add(tools.Read(f.reader, u, f.found))
	}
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
