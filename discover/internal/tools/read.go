package tools

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// taker gives each argument to one part, though several selectors may allow its position.
type taker struct {
	reader *usage.Reader
	usage  *usage.Usage
	taken  []*ir.Node
}

func (k *taker) take(selector knowledge.Selector, accept func(*eval.Value) bool) usage.Part {
	for _, alternative := range selector.Alternatives() {
		for _, p := range k.reader.Select(k.usage, alternative) {
			p = k.reader.Called(p)
			isMember := strings.Contains(alternative, ".") && p.Value.Kind != eval.Unknown
			if accept(p.Value) && (p.Node == nil || isMember || !slices.Contains(k.taken, p.Node)) {
				k.taken = append(k.taken, p.Node)
				return p
			}
		}
	}
	return usage.Part{}
}

// Read fills a tool from the places that its form names. One that the set already has is not read again.
func Read(r *usage.Reader, u *usage.Usage, found *Set) *Tool {
	t := &Tool{Usage: u, Origin: u.Node, Handler: r.Handler(u), Confidence: inventory.High}
	if u.Loose {
		t.Confidence = inventory.Medium
	}
	k := &taker{reader: r, usage: u, taken: []*ir.Node{nil}}
	if h := t.Handler.Value; h != nil && (h.Kind != eval.Unknown || h.Of == nil) {
		k.taken[0] = t.Handler.Node
	}
	t.readName(k)
	if u.Target != nil && u.Target.Node != nil && u.Target.Node.Kind != ir.Name {
		t.Origin = u.Target.Node
	}
	// A method that names itself is one tool, wherever it is wrapped.
	if mark := t.Name.Node.Enclosing(ir.Decorator); mark != nil && u.Form.Name.Mentions("$named") {
		t.Origin = mark.Parent.Parent
	}
	if u.Object != nil && u.Object.Kind == eval.Instance {
		t.Object, t.Origin = u.Object, u.Object.Of.Node
	}
	if known := found.sameAs(t); known != nil {
		again := *known
		again.Usage, again.Name.Value = u, t.Name.Value
		return &again
	}
	t.readParts(k)
	t.FindOrigin(r)
	return t
}

func (t *Tool) readName(k *taker) {
	u := t.Usage
	t.Name = k.take(u.Form.Name, usage.IsText)
	if t.Name.Value == nil || t.Name.Node != nil && usage.IsOpaque(t.Name.Value) && u.Node.File.Language.Introspective {
		k.taken = k.taken[:1]
		t.Name = k.take(u.Form.Name, usage.MayBeText)
	}
	if renamed := renamedLater(u); renamed != nil {
		t.Name = k.reader.PartOf(&eval.Item{Node: renamed, Frame: k.reader.Eval.FrameAt(renamed, u.Frame)})
		return
	}
	t.Derived = t.Name.Node != nil && u.Form.Name.Mentions("$self") && !u.Node.Contains(t.Name.Node)
	optional := t.Name.Is(eval.Null)
	if t.Name.Value != nil && !optional || !u.Form.Name.Mentions("$function") || t.Handler.Value == nil {
		return
	}
	names := OwnName(k.reader, t.Handler.Value, u.Node)
	if optional {
		names = eval.Join(t.Name.Value, names)
	}
	t.Name, t.Derived = usage.Part{Value: names}, !optional
}

// renamedLater returns the name that a statement beside a decorated function gives to what the decorator made, or nil.
func renamedLater(u *usage.Usage) *ir.Node {
	if u.Target == nil || !u.Target.Node.Is(ir.Function) || u.Target.Node.Var == nil || u.Target.Node.Decorators() == nil {
		return nil
	}
	for _, use := range u.Target.Node.Var.Uses {
		if field := use.Parent; field.Is(ir.Member) && field.Text == "name" && field.IsAssigned() &&
			field.Parent.Parent == u.Target.Node.Parent {
			return field.Parent.Kid(ir.ValueAt)
		}
	}
	return nil
}

func (t *Tool) readParts(k *taker) {
	r, u, form := k.reader, t.Usage, t.Usage.Form
	t.Description = k.take(form.Description, func(v *eval.Value) bool {
		inLines := v.Kind == eval.List && u.Node.File.Language.MetaAnnotations
		return usage.IsText(v) || v.Kind == eval.Unknown && v.Text != "" || inLines
	})
	if t.Description.Value == nil {
		t.Description = k.take(withoutPositions(form.Description, form.Schema), usage.MayBeText)
	}
	t.Hints = k.take(form.Hints, r.HasHints)
	// A member that only a map's spread might hold is a weaker guess than the map itself.
	t.Schema = k.take(form.Schema, func(v *eval.Value) bool {
		return !v.Is(eval.Func) && (v.Kind != eval.External || !v.Node.Is(ir.Map))
	})
	if t.Schema.Value == nil {
		t.Schema = k.take(form.Schema, func(v *eval.Value) bool { return !v.Is(eval.Func) })
	}
	t.Registered = t.Schema
	t.Approval = r.Pick(u, form.Approval, usage.Anything)
	if !t.Origin.Is(ir.Class) || t.Object != nil || form.Framework == nil || form.Name.Mentions("$function") {
		return
	}
	// A decorated class is a record, and its typed fields are the schema.
	isField := func(n *ir.Node) bool { return n.Kind == ir.Assign && n.Kid(ir.TypeAt) != nil }
	if t.Schema.Value == nil && slices.ContainsFunc(t.Origin.KidsOf(ir.BodyAt), isField) {
		t.Schema = t.Handler
	}
	t.ReadRecord(r, nil)
}

// withoutPositions drops the alternatives of a selector that another also allows.
func withoutPositions(selector, other knowledge.Selector) knowledge.Selector {
	others := other.Alternatives()
	return knowledge.Selector(strings.Join(slices.DeleteFunc(selector.Alternatives(), func(alternative string) bool {
		return slices.Contains(others, knowledge.First(alternative)) || slices.Contains(others, alternative)
	}), " "))
}

// OwnName returns the name that a function or class has at run time.
func OwnName(r *usage.Reader, code *eval.Value, at *ir.Node) *eval.Value {
	var names []*eval.Value
	for _, v := range code.Options() {
		switch v.Kind {
		case eval.Func:
			name := r.Eval.Member(v, "__name__", at, nil)
			isAsync := knowledge.Standard().AsyncTypes[eval.TypeName(v.Node.Kid(ir.ResultAt))]
			if isAsync && v.Node.File.Language.AsyncSuffix && name.Kind == eval.String {
				name = &eval.Value{Kind: eval.String, Text: strings.TrimSuffix(name.Text, "Async"), Node: name.Node, At: name.At}
			}
			names = append(names, name)
		case eval.Class, eval.Instance:
			names = append(names, r.Eval.Member(v, "__name__", at, nil))
		case eval.Null:
		default:
			names = append(names, &eval.Value{Node: v.Node, Frame: v.Frame, Awaits: v.Awaits, Of: v})
		}
	}
	return eval.Join(names...)
}
