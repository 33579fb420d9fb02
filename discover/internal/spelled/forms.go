package spelled

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/grammars/sketch"
)

// tool is a definition that fits a form.
type tool struct {
	form *knowledge.SpelledForm
	// at is where it is reported, and owner the class or method that it is, or nil.
	at, owner *sketch.Node
	// span is all its code, and settings are the nodes that may say something about it.
	span     ir.Span
	settings []*sketch.Node
	// inheritsName is true if a base class sets the name.
	inheritsName bool
}

// declaration is a class and its file.
type declaration struct {
	*sketch.Node
	source *source
}

func (s *search) findTools(src *source) {
	if src.file == nil {
		return
	}
	var forms []*knowledge.SpelledForm
	for i := range s.Forms {
		if form := &s.Forms[i]; form.Words == nil || src.spells(form.Words) {
			forms = append(forms, form)
		}
	}
	for n := range src.file.Root.All() {
		if n.Kind == sketch.Class {
			s.addClass(declaration{n, src})
			continue
		}
		for _, form := range forms {
			if t := fitting(form, n); t != nil {
				src.tools = append(src.tools, t)
				break
			}
		}
	}
}

// fitting is match for a tool that also has the settings which its form needs.
func fitting(form *knowledge.SpelledForm, n *sketch.Node) *tool {
	if t := match(form, n); t != nil && (form.Needs == nil || t.setting(form.Needs) != nil) {
		return t
	}
	return nil
}

// match returns the tool that an attribute, a map or a call defines in a form, or nil.
func match(form *knowledge.SpelledForm, n *sketch.Node) *tool {
	switch {
	case form.Record != "":
		return matchMap(form, n)
	case n.Kind == sketch.Attribute && lastName(n.Name) == form.Attribute:
		return &tool{form: form, at: n, owner: n.Parent, span: n.Parent.Span, settings: n.Kids}
	case !isCallOf(form.Call, n):
		return nil
	}
	t := &tool{form: form, at: n, span: ir.Span{Start: n.NameAt, End: n.End}, settings: n.Kids}
	if form.Chain {
		t.settings = nil
		for link := n; link != nil; link = earlierLink(link) {
			t.settings, t.span.Start = append(t.settings, link), link.NameAt
		}
	}
	// A call without a name gives a trailing closure.
	for link := n.Parent; link.Kind == sketch.Call && link.Start == n.Start && (form.Chain || link.Name == ""); {
		t.settings, t.span.End, link = append(slices.Clip(t.settings), link), link.End, link.Parent
	}
	return t
}

// earlierLink returns the call on whose result another is made, or nil.
func earlierLink(call *sketch.Node) *sketch.Node {
	if len(call.Kids) > 0 && call.Kids[0].Kind == sketch.Call && call.Kids[0].Start == call.Start {
		return call.Kids[0]
	}
	return nil
}

// isCallOf reports whether a set holds a call as "Receiver.name", as a bare name, or as ".name".
func isCallOf(calls knowledge.Set, n *sketch.Node) bool {
	if n.Kind != sketch.Call || n.Name == "" {
		return false
	}
	// Swift's ".init" starts with its dot.
	name, isBare := lastName(n.Name), n.NameAt-n.Start <= int32(len("new ")) && n.Receiver == "" && earlierLink(n) == nil
	return calls["."+name] || calls[lastName(n.Receiver)+"."+name] || isBare && calls[name]
}

func (s *search) addClass(class declaration) {
	form, ancestors := s.formOf(class)
	if form == nil {
		return
	}
	t := &tool{form: form, at: class.Node, owner: class.Node, span: class.Span, settings: class.Kids}
	isDescribed := t.setting(form.Name) != nil || t.setting(form.Description) != nil
	if class.Abstract || !isDescribed && (len(class.Kids) == 0 || s.hasSubclass(class)) {
		class.source.isBase = true
		return
	}
	t.inheritsName = slices.ContainsFunc(ancestors, func(ancestor declaration) bool {
		set := (&tool{settings: ancestor.Kids}).setting(form.Name)
		return set != nil && set[0].Kind == sketch.Member
	})
	class.source.tools = append(class.source.tools, t)
}

// maxAncestors ends the search in classes that seem to derive from each other.
const maxAncestors = 16

// formOf returns the form whose base a class derives from, and the project's own classes on the way.
func (s *search) formOf(class declaration) (form *knowledge.SpelledForm, ancestors []declaration) {
	for class.Node != nil && len(ancestors) < maxAncestors {
		// The furthest base decides, since a project may give its own the name of an SDK's.
		for i := range s.Forms {
			f := &s.Forms[i]
			if slices.ContainsFunc(class.Bases, func(base string) bool { return endsInAny(base, f.Class) }) &&
				(f.Words == nil || class.source.spells(f.Words)) {
				form = f
			}
		}
		if class = s.baseOf(class); class.Node != nil {
			ancestors = append(ancestors, class)
		}
	}
	return form, ancestors
}

// baseOf returns the project's class that a class derives from: of several, the nearest.
func (s *search) baseOf(class declaration) (nearest declaration) {
	most := -1
	for _, base := range class.Bases[:min(1, len(class.Bases))] {
		for _, other := range s.classes[lastName(base)] {
			isNamed := !strings.Contains(base, "::") || endsInAny(strings.Join(namesOf(other.Node), "::"), []string{base})
			if shared := sharedStart(class.source.path, other.source.path); other != class && isNamed && shared > most {
				nearest, most = other, shared
			}
		}
	}
	return nearest
}

func (s *search) hasSubclass(class declaration) bool {
	return slices.ContainsFunc(s.derived[lastName(class.Name)], func(other declaration) bool {
		return s.baseOf(other) == class
	})
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// endsInAny reports whether a qualified name ends in one of some others.
func endsInAny(name string, ends []string) bool {
	return slices.ContainsFunc(ends, func(end string) bool {
		rest, ok := strings.CutSuffix(name, end)
		return ok && (rest == "" || strings.ContainsAny(rest[len(rest)-1:], `:\.`))
	})
}

// namesOf returns the parts of a class's name, after those of the classes and namespaces around it.
func namesOf(class *sketch.Node) (names []string) {
	for n := class; n != nil; n = n.Parent {
		if n.Kind == sketch.Class || n.Kind == sketch.Namespace {
			names = append(strings.Split(n.Name, "::"), names...)
		}
	}
	return names
}

// setting returns the nodes that set the first of some keys that is set at all.
func (t *tool) setting(keys []string) (nodes []*sketch.Node) {
	for _, key := range keys {
		position := 0
		for _, n := range t.settings {
			name := lastName(n.Name)
			if n.Kind == sketch.Argument && name == "" {
				name, position = "#"+strconv.Itoa(position), position+1
			}
			if name == key && n.Kind != sketch.Class {
				nodes = append(nodes, n)
			}
		}
		if nodes != nil {
			break
		}
	}
	return nodes
}

// valueOf returns the expression that a setting gives: its own, or its first argument's.
func valueOf(setting *sketch.Node) ir.Span {
	for _, kid := range setting.Kids {
		if kid.Kind == sketch.Argument && (setting.Kind == sketch.Call || setting.Kind == sketch.Attribute) {
			return kid.Value
		}
	}
	return setting.Value
}
