package rows

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// bridge is a registration that names its tools by the operations of an API.
type bridge struct {
	entry *tools.Unresolved
	// before and after are the constant texts around an operation's identifier.
	before, after string
}

// bridgeAmong returns the first registration whose name is an operation's identifier, alone or between
// constant texts, or nil. One that is rewritten or joined to unknown text is not known, and is not guessed.
func bridgeAmong(entries []*tools.Unresolved) *bridge {
	for _, entry := range entries {
		if entry.Reason != tools.UnknownName || entry.Offers || entry.Value == nil {
			continue
		}
		for _, name := range entry.Value.Options() {
			if readsIdentifier(name.Node) {
				return &bridge{entry: entry}
			}
			if name.Of != nil && name.Of.Node == name.Node {
				// A form that takes a record or a text has asked the text for its name.
				name = name.Of
			}
			if around := strings.Split(name.Text, "…"); len(around) == 2 && joinsIdentifier(name.Node) {
				return &bridge{entry, around[0], around[1]}
			}
		}
	}
	return nil
}

func joinsIdentifier(n *ir.Node) bool {
	return (n.Is(ir.Template) || n.Is(ir.Operator) && n.Text == "+") &&
		slices.ContainsFunc(n.Kids, func(part *ir.Node) bool { return readsIdentifier(part) || joinsIdentifier(part) })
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
		id := file.Root.Get("paths").Get(o.Route.Path).Get(strings.ToLower(o.Route.Method)).Get("operationId").Value()
		name := f.bridge.before + id + f.bridge.after
		if loader == nil || id == "" || f.names[name] {
			continue
		}
		r.Begin()
		record := r.Eval.Eval(r.Literal(file, o.Record, loader), nil)
		t := tools.Read(r, usage.ViewAs(record, &knowledge.Conventions().Operation), f.found)
		t.Route, t.Confidence = o.Route, inventory.Medium
		f.define(t, name, f.bridge.entry)
	}
}
