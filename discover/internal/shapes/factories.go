package shapes

import (
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// readFactory reads a call of a tool factory that is given a name, a description, and a function or a schema.
func (f *finder) readFactory(n *ir.Node) {
	if n.Kind != ir.Call || len(n.Kids) < 4 || f.found.Sites[n] || f.listed[n] {
		return
	}
	isMaker := !f.strict && makesTool(n)
	if !isMaker && !strings.HasSuffix(strings.ToLower(eval.TypeName(n.Kid(0))), "tool") {
		return
	}
	frame := f.eval.FrameAt(n, nil)
	u := &usage.Usage{Form: &knowledge.Conventions().Factory, Node: n, Frame: frame, Args: f.eval.Arguments(n, frame)}
	switch t := tools.Read(f.reader, u, f.found); {
	case t.Description.Value == nil:
	case t.Handler.Is(eval.Func):
		f.add(t)
	case isMaker && !f.takesOtherParts(n) &&
		(strings.Contains(usage.TextOf(t.Description.Value), " ") || n.Kid(2).Is(ir.Call)):
		t.Schema, t.Handler = f.reader.PartOf(u.Args.At(2)), usage.Part{}
		f.add(t)
	}
}

// takesOtherParts reports whether a call goes to a first-party function that takes no description.
func (f *finder) takesOtherParts(call *ir.Node) bool {
	parameters := f.parametersOf(call)
	return parameters != nil && !partsAmong(parameters)[descriptionPart]
}

// readBuilder reads a chain of calls on a tool builder, from the call that gives the description.
func (f *finder) readBuilder(n *ir.Node) {
	if n.Kind != ir.Call || len(n.Kids) != 2 || !n.Kid(0).Is(ir.Member) || partOf(n.Kid(0).Text) != descriptionPart {
		return
	}
	n = usage.LastLink(n)
	frame := f.eval.FrameAt(n, nil)
	u := &usage.Usage{Form: &knowledge.Conventions().Builder, Node: n, Frame: frame}
	var keys []string
	for ; u.Node.Kid(0).Is(ir.Member) && u.Node.Kid(0).Kid(0).Is(ir.Call); u.Node = u.Node.Kid(0).Kid(0) {
		if link := u.Node; len(link.Kids) > 1 {
			keys = append(keys, link.Kid(0).Text)
			u.Fields = append(u.Fields, under(link.Kid(0).Text, &eval.Item{Node: link.Kid(1), Frame: frame}))
		}
	}
	callee := u.Node.Kid(0)
	if !tools.SaysTool(callee.Text) && !makesTool(u.Node) {
		return
	}
	if u.Args = f.eval.Arguments(u.Node, frame); f.reader.Usages(f.eval.Eval(n, frame)) == nil {
		f.add(f.read(u, keys))
	}
}
