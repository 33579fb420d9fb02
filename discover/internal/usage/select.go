package usage

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
)

// Pick returns the first alternative of a selector that is present and acceptable.
func (r *Reader) Pick(u *Usage, selector knowledge.Selector, accept func(*eval.Value) bool) Part {
	for alternative := range strings.FieldsSeq(string(selector)) {
		for _, p := range r.Select(u, alternative) {
			if accept(p.Value) {
				return p
			}
		}
	}
	return Part{}
}

// PickAll returns every alternative that is present.
func (r *Reader) PickAll(u *Usage, selector knowledge.Selector) []Part {
	var all []Part
	for alternative := range strings.FieldsSeq(string(selector)) {
		all = append(all, r.Select(u, alternative)...)
	}
	return all
}

// Select returns what one path of a selector leads to.
func (r *Reader) Select(u *Usage, path string) []Part {
	if literal, ok := strings.CutPrefix(path, "="); ok {
		return []Part{{Value: &eval.Value{Kind: eval.String, Text: literal, Node: u.Node}}}
	}
	head, rest, nested := strings.Cut(path, ".")
	parts := slices.DeleteFunc(r.step(u, head, rest), func(p Part) bool { return p.Value == nil || p.Value.Absent() })
	if nested && u.Form.Builder && rest[0] <= '9' && head[0] > '9' {
		// The position was that among the chained call's arguments.
		_, rest, nested = strings.Cut(rest, ".")
	}
	if !nested {
		return parts
	}
	var inner []Part
	for _, p := range parts {
		found := r.selectIn(p, rest)
		if !p.Value.Is(eval.List) && len(found) > 1 && head != "all" && len(p.Value.Options()) > 1 {
			var values []*eval.Value
			for _, one := range found {
				values = append(values, one.Value)
			}
			found = []Part{{Value: eval.Join(values...), Node: found[0].Node, Frame: found[0].Frame}}
		}
		inner = append(inner, found...)
	}
	return inner
}

// selectIn follows the rest of a path in each value that a part may be.
func (r *Reader) selectIn(p Part, path string) (found []Part) {
	for _, option := range p.Value.Options() {
		switch {
		case option.Kind == eval.Unknown || option.Kind == eval.External && option.Step != eval.StepCall:
			// It may hold the member, if it is an object at all.
			member := &eval.Value{Node: option.Node, Frame: option.Frame, Awaits: option.Awaits, Of: option}
			found = append(found, Part{Value: member, Node: p.Node, Frame: p.Frame})
		case option.Kind > eval.String && (option.Kind != eval.Func || mayBeObject(option.Node)):
			view := r.First(option, knowledge.Scope, knowledge.Tool)
			if view == nil {
				view = View(option)
			}
			found = append(found, r.Select(view, path)...)
		}
	}
	return found
}

// mayBeObject reports whether a decorator may have made a function into something with members.
func mayBeObject(fn *ir.Node) bool { return fn.File.Language.DecoratorsRun && len(fn.Decorators()) > 0 }

// position reads a step of a selector that is a number.
func position(step string) (at int, ok bool) {
	if step == "" || step[0] > '9' || step[0] < '0' {
		return 0, false
	}
	at, err := strconv.Atoi(step)
	return at, err == nil
}

// step selects by one position or name; next is the rest of the path.
func (r *Reader) step(u *Usage, name, next string) []Part {
	switch at, isPosition := position(name); {
	case isPosition:
		return []Part{r.PartOf(u.Args.At(at))}
	case name == "last":
		return []Part{r.PartOf(u.Args.At(len(u.Args.Positional) - 1))}
	case name == "all":
		return r.PartsOf(u.Args.Positional)
	case name[0] == '$':
		return r.special(u, name)
	}
	if parts := r.named(u, name, next); parts != nil || u.Object == nil {
		return parts
	}
	return []Part{r.Member(u.Object, name)}
}

func (r *Reader) special(u *Usage, name string) []Part {
	switch {
	case name == "$type":
		return r.PartsOf(u.Args.Types)
	case name == "$self" && u.Receiver != nil:
		self := u.Receiver
		if self.Object != nil {
			self = self.Object
		}
		return []Part{{Value: self, Node: self.Node, Frame: self.Frame}}
	case name == "$returns" && u.Target != nil:
		return []Part{{Value: &eval.Value{Kind: eval.String, Text: eval.TypeName(u.Target.Node.Kid(ir.ResultAt))}}}
	case name == "$typed" && u.Typed:
		return []Part{{Value: u.Object}}
	case name == "$file":
		file := path.Base(u.Node.File.Path)
		return []Part{{Value: &eval.Value{Kind: eval.String, Text: strings.TrimSuffix(file, path.Ext(file)), Node: u.Node}}}
	case name == "$contribution":
		return r.contribution(u)
	case name == "$module":
		return []Part{{Value: r.Eval.OwnModule(u.Node)}}
	case name == "$marked":
		return r.handlerMarks(u, knowledge.Conventions().DescriptiveMarks)
	case name == "$named":
		return r.handlerMarks(u, knowledge.Conventions().NamingMarks)
	case name == "$method":
		owner, method := r.PartOf(u.Args.At(0)).Value, r.PartOf(u.Args.At(1)).Value
		if owner != nil && method != nil && method.Kind == eval.String {
			return []Part{{Value: r.Eval.Member(owner, method.Text, u.Node, u.Frame)}}
		}
	}
	return nil
}

// named selects the fields, keywords, chained calls and options of a name.
func (r *Reader) named(u *Usage, name, next string) []Part {
	var parts []Part
	for _, field := range u.Fields {
		if field.Key != nil && field.Key.Text == name {
			parts = append(parts, r.PartOf(field))
		}
	}
	if keyword := u.Args.Named(name); keyword != nil && (u.Object == nil || !r.Eval.Declares(u.Object, name)) {
		parts = append(parts, Part{Value: r.Eval.EntryValue(keyword), Node: keyword.Node, Frame: keyword.Frame})
	}
	for _, link := range slices.Concat(u.Links, r.Options(u)) {
		if link.Name() != name {
			continue
		}
		if at, isPosition := position(knowledge.First(next)); isPosition {
			parts = append(parts, r.PartOf(link.Args.At(at)))
		} else {
			parts = append(parts, r.PartsOf(link.Args.Positional)...)
		}
	}
	return parts
}

// Options returns the functional options among the arguments.
func (r *Reader) Options(u *Usage) []*eval.Value {
	var options []*eval.Value
	for _, item := range u.Args.Positional {
		if item.Node == nil || !item.Node.File.Language.FunctionalOptions {
			break
		}
		for _, v := range r.Eval.Force(item).Options() {
			if v.Kind == eval.External && v.Step == eval.StepCall && strings.HasPrefix(v.Name(), "With") {
				options = append(options, v)
			}
		}
	}
	return options
}

// Member selects a member of a map or a first-party object.
func (r *Reader) Member(object *eval.Value, name string) Part {
	if object.Kind == eval.List {
		return Part{}
	}
	v := r.Eval.Member(object, name, object.Node, object.Frame)
	unexported := object.Kind == eval.Module && (v == object || v.Kind == eval.Unknown)
	inherited := v.Kind == eval.External && v.Step == eval.StepMember && v.Of.Object == object
	if unexported || inherited || v.Kind == eval.Unknown && v.Of == object && object.Exact {
		return Part{}
	}
	for _, item := range slices.Backward(object.Items()) {
		if item.Key != nil && item.Key.Text == name {
			return Part{Value: v, Node: item.Node, Frame: item.Frame}
		}
	}
	if declared := r.Eval.DeclaredIn(object, name); len(declared) > 0 {
		return Part{Value: v, Node: declared[len(declared)-1]}
	}
	return Part{Value: v}
}

// Handler returns the function that a usage decorates or is given.
func (r *Reader) Handler(u *Usage) Part {
	if u.Target != nil {
		if fn := u.Target.Node.Enclosing(ir.Function); fn != nil && u.Target.Node.Kind == ir.Param {
			return r.PartOf(&eval.Item{Node: fn, Frame: r.Eval.FrameAt(fn, nil)})
		}
		return r.PartOf(u.Target)
	}
	selector := u.Form.Handler
	if p := r.Pick(u, selector, IsFunction); p.Value != nil {
		return p
	}
	// A member of an argument that is not known is a weaker guess than a whole argument.
	if p := r.Pick(u, selector, func(v *eval.Value) bool {
		return MayBeCode(v) && (v.Kind != eval.Unknown || v.Of == nil || !selector.Mentions("last"))
	}); p.Value != nil {
		return p
	}
	return r.Pick(u, selector, func(v *eval.Value) bool { return MayBeCode(v) || v.Is(eval.Map) && selector == "2" })
}

func (r *Reader) handlerMarks(u *Usage, names knowledge.Set) []Part {
	handler := r.Handler(u)
	if !handler.Is(eval.Func) {
		return nil
	}
	fn := handler.Value.First(eval.Func)
	return r.Marks(fn.Node, fn.Frame, names)
}

// Marks returns the annotations of some names on a declaration.
func (r *Reader) Marks(declaration *ir.Node, f *eval.Frame, names knowledge.Set) []Part {
	var parts []Part
	for _, decorator := range declaration.Decorators() {
		if call := decorator.Kid(0); call.Is(ir.Call) && names[call.Kid(0).Text] {
			frame := r.Eval.FrameAt(call, f)
			parts = append(parts, Part{Value: r.Eval.Eval(call, frame), Node: decorator, Frame: frame})
		}
	}
	return parts
}
