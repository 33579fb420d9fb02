package sites

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// defineAll records a tool under each name that it may have, and reports the names that are not known.
func (f *finder) defineAll(t *tools.Tool, names *eval.Value, in *tools.Scope) []*tools.Definition {
	var definitions []*tools.Definition
	for _, name := range names.Options() {
		switch {
		case name.Kind == eval.String && t.Relays() && tools.IsFallback(name, names):
		case name.Kind == eval.String && tools.IsPlaceholder(name, names):
		case name.Kind == eval.String && name.Text != "":
			named := t
			if len(names.Options()) > 1 && t.Name.Value == names {
				// Each name may come from a record of its own.
				named = new(*t)
				named.Name.Value = name
				named.FindOrigin(f.reader)
			}
			if !named.IsOnlyBase(f.reader, name) {
				definitions = append(definitions, f.found.Define(named, name.Text))
			}
		case name.Kind != eval.Null && name.Kind != eval.String:
			if own := f.namedByClass(t); own != nil {
				definitions = append(definitions, f.found.Define(own, own.Name.Value.Text))
			}
			if f.reportName(t, name, in); t.Usage.Form.Schema.Mentions("$contribution.inputSchema") {
				f.contributing = append(f.contributing, t.Usage)
			}
		}
	}
	if definitions != nil {
		f.named[t.Usage.Node] = true
	} else if !f.found.IsReported(t.Usage.Node) {
		f.blank = append(f.blank, t)
	}
	return definitions
}

func (f *finder) reportName(t *tools.Tool, name *eval.Value, in *tools.Scope) {
	entry := tools.Unresolved{
		Node: t.Usage.Node, Frame: t.Usage.Frame, Value: name, Scope: in, Framework: t.Usage.Form.FrameworkName(),
		Reason: tools.UnknownName, Detail: "the tool's name is known only at run time",
	}
	if serves := t.Usage.Form.Serves; serves != inventory.Tool {
		entry.Offers, entry.Detail = true, "the name of a "+string(serves)+" is known only at run time"
	}
	if f.eval.Exhausted() {
		entry.Reason, entry.Detail = tools.Limit, "the evaluation reached its limit of steps before the tool's name was known"
	}
	f.found.Report(entry)
}

// reportBlank reports the sites that name no tool in any context.
func (f *finder) reportBlank() {
	for _, t := range f.blank {
		if !f.named[t.Usage.Node] {
			f.reportName(t, t.Name.Value, nil)
		}
	}
}

// namedByClass reads the object that a registration runs in, where its class
// has a name that the registration could not see.
func (f *finder) namedByClass(t *tools.Tool) *tools.Tool {
	object := t.Usage.Frame.Object()
	if object == nil || object.Kind != eval.Instance || !object.Exact || t.Usage.Node.Enclosing(ir.Class) == nil {
		return nil
	}
	name := f.reader.Pick(usage.View(object), knowledge.Conventions().Record.Name, func(v *eval.Value) bool {
		return v.Kind == eval.String && v.Text != ""
	})
	if name.Value == nil || !object.Of.Node.Contains(name.Value.At) {
		return nil
	}
	own := new(*t)
	own.Name, own.Confidence = name, inventory.Medium
	own.FindOrigin(f.reader)
	return own
}

// nameByKeys names the tools that no scope was seen to take, by the keys that they are stored under.
func (f *finder) nameByKeys() {
	incomplete := slices.ContainsFunc(f.found.Unresolved, func(entry *tools.Unresolved) bool {
		return entry.Reason != tools.Elsewhere
	})
	followed := map[*ir.Node]bool{}
	for _, t := range f.nameless {
		site := t.Usage.Node
		if followed[site] || f.keyed[site] && !incomplete {
			continue
		}
		followed[site] = true
		f.reader.Begin()
		f.eval.Follow(site, func(n *ir.Node) { f.nameByKey(n, t) })
		switch {
		case f.keyed[site]:
		case t.Name.Value != nil:
			f.defineAll(t, t.Name.Value, nil)
		default:
			f.found.Report(tools.Unresolved{
				Node: site, Frame: t.Usage.Frame, Framework: t.Usage.Form.FrameworkName(), Reason: tools.Nameless,
				Detail: "the tool takes its name from a key in a tools map, and no such map was found",
			})
		}
	}
}

func (f *finder) nameByKey(n *ir.Node, t *tools.Tool) {
	frame := f.eval.FrameAt(n, nil)
	var key *eval.Value
	switch holder := n.Parent; {
	case holder.Is(ir.Pair) && holder.Parent.Is(ir.Map) && holder.Kid(ir.ValueAt) == n:
		if key = f.eval.Eval(holder.Kid(0), frame); key.Text == "tool" {
			// A record pairs the tool with the name that a registry files it under.
			key = f.reader.Pick(usage.View(f.eval.Eval(holder.Parent, frame)), "name id", usage.IsText).Value
		}
	case !holder.Is(ir.Assign) || holder.Kid(ir.ValueAt) != n:
	case holder.Kid(0).Is(ir.Member) && !holder.Kid(0).Kid(0).Is(ir.This):
		key = &eval.Value{Kind: eval.String, Text: holder.Kid(0).Text}
	case holder.Kid(0).Is(ir.Index):
		key = f.eval.Eval(holder.Kid(0).Kid(1), frame)
	}
	if key == nil || key.Kind != eval.String || key.Text == "tool" {
		return
	}
	d := f.newDraft(nil)
	for _, v := range f.eval.Eval(n, frame).Options() {
		if u := f.reader.First(v, knowledge.Tool); u != nil && u.Node == t.Usage.Node {
			found := tools.Read(f.reader, u, f.found)
			found.Confidence = inventory.Medium
			d.place(found, handover{usage: u, key: key})
		}
	}
	d.keep(nil)
}
