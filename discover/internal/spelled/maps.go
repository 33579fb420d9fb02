package spelled

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/grammars/sketch"
)

// matchMap returns the tool that a map describes, or nil.
func matchMap(form *knowledge.SpelledForm, n *sketch.Node) *tool {
	if n.Kind != sketch.Record {
		return nil
	}
	t := &tool{form: form, at: n, span: n.Span, settings: n.Kids}
	if t.setting(form.Name) == nil || t.setting(form.Description) == nil {
		return nil
	}
	holder := n.Parent
	switch isArgument := holder.Kind == sketch.Argument; form.Record {
	case "any":
	case "maker":
		if !isArgument || holder.Name != "" || !makesTool(holder.Parent) {
			return nil
		}
	default:
		if !isArgument || holder.Name != form.Record {
			return nil
		}
	}
	return t
}

// makesTool reports whether a call is spelled as register_tool and new Tool are.
func makesTool(call *sketch.Node) bool {
	name := lastName(call.Name)
	words := knowledge.Split(name)
	return call.Kind == sketch.Call && tools.SaysTool(name) &&
		(knowledge.Conventions().Makers[words[0]] || len(words) == 1)
}

// describesTool reports whether a file that has the signs of a tool holds one as a map.
func (s *search) describesTool(src *source) bool {
	forms := slices.DeleteFunc(slices.Clone(s.Forms), func(form knowledge.SpelledForm) bool { return form.Record == "" })
	if len(forms) == 0 || src.sign() == "" {
		return false
	}
	if s.parse(src); src.file == nil {
		return false
	}
	for n := range src.file.Root.All() {
		if slices.ContainsFunc(forms, func(form knowledge.SpelledForm) bool { return fitting(&form, n) != nil }) {
			return true
		}
	}
	return false
}
