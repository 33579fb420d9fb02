package sites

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

// bare returns a usage at a node, of a form of the same framework that selects nothing.
func (to handover) bare(n *ir.Node) *usage.Usage {
	form := &knowledge.Form{Framework: to.usage.Form.Framework, Serves: to.usage.Form.Serves}
	return &usage.Usage{Form: form, Node: n, Args: usage.NoArguments}
}

// readUsage does what a form says.
func (d *draft) readUsage(u *usage.Usage) {
	f, form := d.finder, u.Form
	if form.Kind != knowledge.Foreign && form.Kind != knowledge.Prebuilt && form.Kind != knowledge.Group {
		f.fired[form] = true
		d.want(f.targetOf(u))
	}
	to := handover{usage: u, scopes: func() []*tools.Scope { return f.receivers(u) }}
	switch form.Kind {
	case knowledge.Tool, knowledge.Base, knowledge.Literal:
		d.fromUsage(u, to)
	case knowledge.Group:
		if form.Handler != "" {
			d.fromUsage(u, to)
		}
	case knowledge.Scope:
		d.fromScope(u)
	case knowledge.Attach, knowledge.Mount:
		if d.fromParts(u, to); form.Agent {
			creation := tools.Creation{Usage: u, Key: tools.KeyOf(u.Node)}
			d.later(func([]*ir.Node) { f.found.Creations = append(f.found.Creations, creation) })
		}
	case knowledge.List:
		d.fromListing(u, to)
	case knowledge.Call:
		if dispatcher := d.reader.Handler(u); dispatcher.Value != nil {
			d.later(func([]*ir.Node) { f.addDispatcher(u, dispatcher) })
		}
	case knowledge.Foreign:
		if u.Called() {
			d.foreign(u, handover{usage: u})
			d.fromBridge(u)
		}
	}
}

// fromUsage hands over the tool, or the group of tools, that a form makes.
func (d *draft) fromUsage(u *usage.Usage, to handover) {
	form := u.Form
	d.finder.fired[form] = true
	var target *ir.Node
	if u.Target != nil {
		target = u.Target.Node
	}
	switch {
	case form.Kind == knowledge.Base && form.Tools != "":
		d.fromToolkit(u, to)
	case form.Tools != "":
		d.fromParts(u, to)
	case isEmptyValue(u):
	case target.Is(ir.Param) && form.Name.Mentions("$function") || target.Has(ir.Extension):
		// The attribute that marks a function has other roles on a parameter or an impl block.
	case target.Has(ir.Abstract) && target.File.Language.MetaAnnotations:
		d.fromMetaAnnotation(u, to)
	case form.Kind != knowledge.Group:
		if d.want(d.reader.Pick(u, form.Name, usage.MayBeText).Value); d.wanted != nil {
			return
		}
		d.place(d.read(u), to)
		for _, p := range d.reader.PickAll(u, form.Reaches) {
			d.handOff(p, to, nil)
		}
	}
}

// isEmptyValue reports whether a usage constructs a tool with nothing in it, as is returned beside an error.
func isEmptyValue(u *usage.Usage) bool {
	bare := u.Args.Node != nil && len(u.Args.Node.Kids) == 1 && u.Node.Has(ir.New)
	return bare && u.Target == nil && u.Fields == nil && u.Links == nil && u.Object == nil
}

// fromMetaAnnotation hands over the functions that carry an annotation which the form marks.
func (d *draft) fromMetaAnnotation(u *usage.Usage, to handover) {
	for _, mark := range d.eval.Calls(u.Target.Node) {
		if mark.Kind == ir.Call {
			mark = mark.Parent
		}
		if marked := *u; mark.Kind == ir.Decorator && mark.Parent.Parent.Kind == ir.Function {
			marked.Target = d.eval.Arguments(mark, d.eval.FrameAt(mark, nil)).At(0)
			d.fromUsage(&marked, to)
		}
	}
}

// fromParts hands over what a form's tools selector finds, under its prefix and with its handler.
func (d *draft) fromParts(u *usage.Usage, to handover) {
	r, form := d.reader, u.Form
	if form.Kind == knowledge.Attach {
		to.name, to.description = r.Pick(u, form.Name, usage.MayBeText), r.Pick(u, form.Description, usage.MayBeText)
		to.hints = r.Pick(u, form.Hints, usage.Anything)
	}
	if handler := r.Pick(u, form.Handler, usage.MayBeCode); handler.Value != nil {
		to.handler = handler
	}
	if approval := r.Pick(u, form.Approval, usage.Anything); approval.Value != nil {
		to.approval = approval
	}
	parts := r.PickAll(u, form.Tools)
	prefix := r.Pick(u, form.Prefix, func(v *eval.Value) bool {
		return usage.IsText(v) || usage.IsOpaque(v) && d.finder.scopeIn(v) == nil &&
			(len(parts) == 0 || v != parts[0].Value) && r.First(v, knowledge.Foreign) == nil
	})
	if form.Kind == knowledge.Mount || form.Kind == knowledge.Attach && form.Name != "" {
		parts = slices.DeleteFunc(
			parts,
			func(p usage.Part) bool { return p.Node == prefix.Node || p.Value.Kind == eval.String },
		)
		parts = parts[:min(1, len(parts))]
	}
	to.rename = d.renamed(u, prefix, to)
	for _, p := range parts {
		// Options that are not known may well have no tools at all.
		inOptions := form.Kind == knowledge.Scope && p.Value.Kind == eval.Unknown && p.Value.Of != nil
		if inOptions && (p.Node == nil || !p.Node.Parent.Is(ir.Pair) || !form.Tools.Mentions(p.Node.Parent.Kid(0).Text)) {
			d.want(p.Value)
		} else {
			d.collect(p, to)
		}
	}
}

// renamed adds a form's prefix, table of names and pattern to those of the scopes around it.
func (d *draft) renamed(u *usage.Usage, prefix usage.Part, to handover) tools.Rename {
	rename := to.rename
	if prefix.Value != nil {
		d.want(prefix.Value)
		text := prefix.Value.First(eval.String)
		if text == nil || usage.IsOpaque(prefix.Value) {
			d.unknown(prefix, to, "the prefix of these tools is known only at run time, so they are listed without it")
		}
		if text != nil {
			rename.Prefix = strings.TrimPrefix(rename.Prefix+"_"+text.Text, "_")
		}
	}
	if table := d.reader.Pick(u, u.Form.Renames, usage.Anything).Value; table != nil {
		rename.Names = map[string]string{}
		for _, entry := range d.eval.Entries(table) {
			// A keyed form maps the new names to the old.
			if value := d.eval.Force(entry); entry.Key != nil && u.Form.Keyed {
				rename.Names[value.Text] = entry.Key.Text
			} else if entry.Key != nil {
				rename.Names[entry.Key.Text] = value.Text
			}
		}
	}
	if u.Form.Pattern != "" {
		rename.Pattern = u.Form.Pattern
	}
	return rename
}

// fromScope reads a new server or agent.
func (d *draft) fromScope(u *usage.Usage) {
	if !u.Called() {
		return
	}
	f, r, form := d.finder, d.reader, u.Form
	to := handover{usage: u, rename: tools.Rename{Rule: form.Rewrite}}
	to.scopes = func() []*tools.Scope { return []*tools.Scope{f.created(u)} }
	before := len(d.effects)
	d.fromParts(u, to)
	d.collectBuiltIn(u, to)
	for _, p := range r.PickAll(u, form.Reaches) {
		d.handOff(p, to, form)
	}
	for _, p := range d.addedLater(u, form.Tools) {
		d.collect(p, to)
	}
	for _, p := range d.addedLater(u, form.Reaches) {
		d.handOff(p, to, form)
	}
	isEmpty := len(d.effects) == before && form.Agent &&
		r.Pick(u, form.Approval+" "+form.Filter, usage.Anything).Value == nil
	if !isEmpty {
		d.want(r.Pick(u, form.Name, usage.MayBeText).Value)
		approval := r.Pick(u, form.Approval, usage.Anything)
		d.later(func([]*ir.Node) { f.created(u).Approval = approval })
	}
	d.later(func([]*ir.Node) {
		f.found.Creations = append(f.found.Creations, tools.Creation{Usage: u, Key: f.scopeKey(u)})
	})
}

// addedLater returns what is put into a scope's lists after it was made, as in agent.tools.append(x).
func (d *draft) addedLater(u *usage.Usage, selector knowledge.Selector) []usage.Part {
	var parts []usage.Part
	for _, alternative := range selector.Alternatives() {
		if key := knowledge.Last(alternative); key[0] > '9' && key != "all" && key != "last" {
			parts = append(parts, d.reader.PartsOf(d.eval.AddedToField(u.Node, u.Frame, key))...)
		}
	}
	return parts
}

// listings say where the answer to a request for a list holds it.
var listings = map[inventory.ActionKind]knowledge.Selector{
	inventory.Tool:     "tools 0.tools",
	inventory.Resource: "resources resourceTemplates resource_templates",
	inventory.Prompt:   "prompts",
}

// fromListing reads the tools that a low-level server's list handler returns.
func (d *draft) fromListing(u *usage.Usage, to handover) {
	handler := d.reader.Handler(u).Value
	if handler == nil {
		return
	}
	to.scopes = func() []*tools.Scope { return d.finder.lowLevelServers(u) }
	for _, result := range d.eval.Invoke(handler, eval.UnknownArguments).Options() {
		p := usage.Part{Value: result, Node: result.Node, Frame: result.Frame}
		if result.Kind != eval.List && result.Kind != eval.Unknown {
			if listed := d.reader.Pick(usage.View(result), listings[u.Form.Serves], usage.Anything); listed.Value != nil {
				p = listed
			} else if result.Kind != eval.External {
				continue
			}
		}
		if p.Node == nil || usage.IsOpaque(p.Value) && !u.Node.Contains(p.Node) && !handler.Node.Contains(p.Node) {
			p.Node, p.Frame = u.Node, u.Frame
		}
		d.collect(p, to)
	}
}

// fromToolkit hands over the methods that a toolkit's class lists.
func (d *draft) fromToolkit(u *usage.Usage, to handover) {
	for _, p := range d.reader.PickAll(u, u.Form.Tools) {
		for _, item := range d.eval.Elements(p.Value) {
			method := d.reader.PartOf(item)
			if method.Value.Kind == eval.List {
				method = d.reader.PartOf(method.Value.Items()[0])
			}
			if method.Value.Kind == eval.String {
				method.Value = d.eval.Member(u.Object, method.Value.Text, item.Node, item.Frame)
			}
			d.collect(method, to)
		}
	}
}
