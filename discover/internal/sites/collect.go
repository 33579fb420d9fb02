package sites

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// maxNesting bounds the lists, groups and wrappers around a tool.
const maxNesting = 12

// collect hands over every tool that a value is or holds.
func (d *draft) collect(p usage.Part, to handover) {
	d.finder.collected[p.Node] = true
	if p.Node != nil && p.Node.File != nil &&
		(to.at.Node == nil || to.at.Node.Contains(p.Node) || !usage.IsOpaque(p.Value)) {
		to.at = p
	}
	if to.depth++; to.depth > maxNesting {
		d.unknown(to.at, to, "these tools are nested too deeply to follow")
		return
	}
	if d.wanted != nil {
		return
	}
	if d.seen == nil {
		d.seen = map[visit]bool{}
	}
	if p.Value.Kind == eval.Union {
		d.want(&eval.Value{Awaits: p.Value.Awaits})
	}
	for _, v := range p.Value.Options() {
		if key := (visit{v, to.key, to.rename.Prefix}); !d.seen[key] {
			d.seen[key] = true
			d.collectOne(v, to)
		}
	}
}

func (d *draft) collectOne(v *eval.Value, to handover) {
	switch v.Kind {
	case eval.List:
		items := v.Items()
		if d.isToolAndHandler(items, to) {
			to.handler, items = d.reader.PartOf(items[1]), items[:1]
		}
		d.collectItems(items, to)
	case eval.Map:
		d.collectMap(v, to)
	case eval.Func:
		d.collectFunction(v, to)
	case eval.Class, eval.Instance:
		d.collectObject(v, to)
	case eval.Module:
		d.collectModule(v, to)
	case eval.External:
		d.collectForeign(v, to)
	case eval.String:
		d.later(func([]*ir.Node) {
			for _, scope := range to.targets() {
				scope.References = append(scope.References, tools.Reference{Name: v.Text, At: to.at.Node})
			}
		})
	case eval.Unknown:
		if sum := v.Node; sum.Is(ir.Operator) && sum.Text == "+" && len(sum.Kids) == 2 {
			d.collectItems([]*eval.Item{{Node: sum.Kid(0), Frame: v.Frame}, {Node: sum.Kid(1), Frame: v.Frame}}, to)
			return
		}
		if method := d.reflected(v); method != nil {
			d.placePlain(method, to)
			return
		}
		d.unresolved(v, to)
	}
}

// reflected returns the method that a call such as Orders.class.getMethod("refund") finds, or nil.
func (d *draft) reflected(v *eval.Value) *eval.Value {
	call := v.Node
	if !call.Is(ir.Call) || !call.Kid(0).Is(ir.Member) || call.Kid(0).Text != "getMethod" || !call.Kid(1).Is(ir.String) {
		return nil
	}
	return d.eval.Member(d.eval.Eval(call.Kid(0).Kid(0), v.Frame), call.Kid(1).Text, call, v.Frame).First(eval.Func)
}

// isToolAndHandler is false where a plain function is a tool itself.
func (d *draft) isToolAndHandler(items []*eval.Item, to handover) bool {
	return len(items) == 2 && !to.usage.Node.File.Language.Introspective &&
		d.reader.First(d.eval.Force(items[0]), knowledge.Tool) != nil && d.eval.Force(items[1]).Is(eval.Func)
}

func (d *draft) collectItems(items []*eval.Item, to handover) {
	for _, item := range items {
		inner := to
		inner.via = slices.Concat(to.via, item.Via)
		if item.Node != nil {
			inner.via = append(inner.via, item.Node)
		}
		d.collect(d.reader.PartOf(item), inner)
	}
}

// collectMap reads a map that is one tool, or one whose values are tools.
func (d *draft) collectMap(m *eval.Value, to handover) {
	keyed := to.usage.Form.Keyed && to.key == nil
	if !keyed && d.collectRecord(m, to) {
		return
	}
	for _, entry := range m.Items() {
		inner := to
		inner.via = append(slices.Concat(to.via, entry.Via), entry.Node)
		switch {
		case entry.Key == nil:
		case entry.Key.Kind == eval.External && d.reader.First(entry.Key, knowledge.Tool) != nil:
			// A map from specifications to their executors.
			inner.handler = d.reader.PartOf(entry)
			d.collect(usage.Part{Value: entry.Key}, inner)
			continue
		case keyed && strings.Contains(to.rename.Pattern, "{prefix}"):
			inner.key, inner.rename.Prefix, inner.usage = nil, entry.Key.Text, to.bare(to.usage.Node)
			inner.usage.Frame = to.usage.Frame
		case keyed:
			inner.key, inner.entry = eval.KeyOf(entry), entry.Node
		}
		d.collect(d.reader.PartOf(entry), inner)
	}
}

// collectRecord reads a map that stands for one tool or one source of tools, and reports whether it does.
func (d *draft) collectRecord(m *eval.Value, to handover) bool {
	if u := d.finder.literalUsage(m, to.usage.Node); u != nil {
		d.fromUsage(u, to)
		return true
	}
	describes := to.key != nil && hasKey(m, "execute", "description", "inputSchema", "parameters")
	items := m.Items()
	onlyTag := len(items) == 1 && to.depth > 1 && items[0].Node.Is(ir.Map) && len(items[0].Node.Kids) == 0
	switch {
	case to.key == nil && !hasKey(m, "description") && d.collectHosted(m, to):
	case describes || hasKey(m, "name") && !hasKey(m, "command", "url"):
		d.placeAs(knowledge.Conventions().Record, usage.View(m), to)
	case hasKey(m, "function", "definition", "tool"):
		d.collect(d.reader.Pick(usage.View(m), "function definition tool", usage.Anything), to)
	case hasKey(m, "type", "command", "url") || onlyTag:
		const detail = "tools come from the provider or a remote server, whose list is not in this source"
		d.report(usage.Part{Value: m, Node: m.Node, Frame: m.Frame}, to, tools.Elsewhere, detail)
	default:
		return false
	}
	return true
}

// placeAs hands over something that only its place makes a tool, read by a conventional form.
func (d *draft) placeAs(form knowledge.Form, u *usage.Usage, to handover) {
	u.Form, form.Framework, form.Serves = &form, to.usage.Form.Framework, to.usage.Form.Serves
	d.place(d.read(u), to)
}

// placePlain hands over a function or a data class.
func (d *draft) placePlain(code *eval.Value, to handover) {
	u := &usage.Usage{Node: code.Node, Frame: code.Frame, Args: usage.NoArguments, Target: eval.Field("", code)}
	d.placeAs(knowledge.Conventions().Plain, u, to)
}

func (d *draft) collectFunction(fn *eval.Value, to handover) {
	switch {
	case d.collectDecorated(fn, to):
	case fn.Node.File.Language.Suppliers || to.usage.Form.Keyed:
		d.collect(usage.Part{Value: d.eval.Invoke(fn, eval.UnknownArguments)}, to)
	default:
		d.placePlain(fn, to)
	}
}

// collectDecorated hands over the tool that a decorator makes of a function, if one does.
func (d *draft) collectDecorated(fn *eval.Value, to handover) bool {
	for _, decorator := range fn.Node.Decorators() {
		for _, v := range d.eval.Eval(decorator, d.eval.FrameAt(decorator, fn.Frame)).Options() {
			if u := d.reader.First(v, knowledge.Tool); u != nil {
				d.fromUsage(u, to)
				return true
			}
			if v.Kind == eval.Instance && v.Exact && d.hasName(v, usage.IsText) {
				d.collectObject(v, to)
				return true
			}
		}
	}
	return false
}

func (d *draft) hasName(object *eval.Value, accept func(*eval.Value) bool) bool {
	return d.reader.Pick(usage.View(object), knowledge.Conventions().Record.Name, accept).Value != nil
}

func (d *draft) collectObject(v *eval.Value, to handover) {
	object := v
	if v.Kind == eval.Class {
		object = d.eval.Bare(v)
	}
	if !object.Exact {
		d.want(object)
	}
	if to.usage.Form.Prefix.Mentions("$class") && to.rename.Prefix == "" {
		to.rename.Prefix = object.Of.Text
	}
	if u := d.reader.Base(object); u != nil {
		d.fromUsage(u, to)
		return
	}
	if d.collectMarkedMethods(object, to) {
		return
	}
	for _, base := range d.eval.AsForeign(object) {
		if d.reader.First(base, knowledge.Scope, knowledge.Foreign, knowledge.Prebuilt) != nil {
			d.collectForeign(base, to)
			return
		}
	}
	record, words := usage.View(object), knowledge.Conventions()
	introspective := object.Of.Node.File.Language.Introspective
	switch definer := d.reader.Pick(record, words.Definers, usage.Anything); {
	case v.Kind == eval.Class && introspective:
		d.placePlain(v, to)
	case definer.Value != nil:
		to.handler = d.reader.Pick(record, words.Runners, usage.Anything)
		d.collect(d.reader.Called(definer), to)
	case d.reader.Pick(record, words.Listers, usage.IsFunction).Value != nil:
		d.unresolved(object, to)
	case object.Exact && (to.key != nil || d.hasName(object, usage.Anything)):
		d.placeAs(words.Record, record, to)
	case object.Exact && introspective && d.eval.Declares(object, "__call__"):
		d.placePlain(object, to)
	default:
		d.unresolved(object, to)
	}
}

// collectMarkedMethods hands over the annotated methods of an object, and reports whether it has any.
func (d *draft) collectMarkedMethods(object *eval.Value, to handover) (found bool) {
	classes := d.eval.Ancestry(object.Of)
	if !object.Exact && object.Of.Node.Has(ir.Abstract) {
		classes = slices.Concat(classes, d.eval.Subclasses(object.Of))
	}
	for _, class := range classes {
		for _, member := range d.eval.Members(class) {
			if member.Kind == ir.Function && len(member.Decorators()) > 0 {
				found = d.collectDecorated(d.eval.Eval(member, d.eval.FrameAt(member, nil)), to) || found
			}
		}
	}
	return found
}

// collectModule hands over a module's TOOL_SPEC, or else the tools that it holds.
func (d *draft) collectModule(m *eval.Value, to handover) {
	entries := d.eval.Entries(m)
	if at := slices.IndexFunc(entries, func(entry *eval.Item) bool { return entry.Key.Text == "TOOL_SPEC" }); at >= 0 {
		stem := strings.TrimSuffix(path.Base(m.ModuleFile()), path.Ext(m.ModuleFile()))
		to.handler = usage.Part{Value: d.eval.Member(m, stem, to.usage.Node, nil)}
		d.collect(d.reader.PartOf(entries[at]), to)
		return
	}
	for _, entry := range entries {
		if v := d.eval.Force(entry); to.usage.Form.Keyed {
			inner := to
			inner.key = entry.Key
			d.collect(d.reader.PartOf(entry), inner)
		} else if v.Kind == eval.Func {
			d.collectDecorated(v, to)
		}
	}
}
