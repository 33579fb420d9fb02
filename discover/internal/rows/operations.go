package rows

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// isBridge reports whether a registration's name is an operation's identifier as it stands.
// One that is joined to other text or rewritten is not known, and is not guessed.
func isBridge(entry *tools.Unresolved) bool {
	return entry.Reason == tools.UnknownName && !entry.Offers && entry.Value != nil &&
		slices.ContainsFunc(entry.Value.Options(), func(v *eval.Value) bool { return readsIdentifier(v.Node) })
}

func readsIdentifier(n *ir.Node) bool {
	switch {
	case n.Is(ir.Index), n.Is(ir.Call) && n.Kid(0).Text == "get":
		return n.Kid(1).Is(ir.String) && n.Kid(1).Text == "operationId"
	case n.Is(ir.Call):
		return len(n.Kids) == 1 && readsIdentifier(n.Kid(0))
	}
	return n.Is(ir.Member) && strings.TrimPrefix(strings.Join(knowledge.Split(n.Text), ""), "get") == "operationid"
}

// readOperations lists the operations of an OpenAPI document that a project turns into tools by itself.
func (f *finder) readOperations(file *usage.DataFile, at mention) {
	if f.bridge == nil {
		return
	}
	r, loader := f.reader, f.nodeAt(at)
	for _, o := range file.Operations() {
		name := file.Root.Get("paths").Get(o.Route.Path).Get(strings.ToLower(o.Route.Method)).Get("operationId").Value()
		if loader == nil || name == "" || f.names[name] {
			continue
		}
		r.Begin()
		record := r.Eval.Eval(r.Literal(file, o.Record, loader), nil)
		t := tools.Read(r, usage.ViewAs(record, &knowledge.Conventions().Operation), f.found)
		t.Route, t.Confidence = o.Route, inventory.Medium
		f.define(t, name, f.bridge)
	}
}
