package shapes

import (
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// part is what a member or a parameter is to its record. It is spelled as the record's form selects it.
type part string

const (
	namePart        part = "name"
	descriptionPart part = "description"
	schemaPart      part = "schema"
	handlerPart     part = "handler"
)

var allParts = []part{namePart, descriptionPart, schemaPart, handlerPart}

// usualKeys are the members that the record's form selects.
var usualKeys = sync.OnceValue(func() map[string]part {
	form, keys := &knowledge.Conventions().Record, map[string]part{}
	for i, selector := range []knowledge.Selector{form.Name, form.Description, form.Schema, form.Handler} {
		for _, key := range selector.Alternatives() {
			keys[key] = allParts[i]
		}
	}
	return keys
})

// partOf returns the part that a member of some name plays, or "".
func partOf(key string) part {
	if usual, ok := usualKeys()[key]; ok {
		return usual
	}
	conventions := knowledge.Conventions()
	words := knowledge.Split(key)
	for _, p := range allParts {
		own := conventions.Parts[string(p)]
		isOther := func(word string) bool { return !own[word] && !conventions.Fillers[word] }
		if own.HasAny(words) && !slices.ContainsFunc(words, isOther) {
			return p
		}
	}
	return ""
}

// partsAmong tells which parts some members play. An ID stands in for a name.
func partsAmong(keys []string) map[part]bool {
	parts := map[part]bool{}
	for _, key := range keys {
		parts[partOf(key)] = true
		parts[namePart] = parts[namePart] || knowledge.Conventions().IDs.Mentions(key)
	}
	return parts
}

// keysOf returns the keys of a map, or the keywords of a call.
func keysOf(n *ir.Node) (keys []string) {
	for _, pair := range n.Kids {
		if pair.Is(ir.Pair) {
			keys = append(keys, pair.Kid(0).Text)
		}
	}
	return keys
}

// namesOf returns the names of some parameters, fields and methods.
func namesOf(declarations []*ir.Node) (names []string) {
	for _, n := range declarations {
		if n.Is(ir.Function) && !n.Has(ir.Constructor) {
			names = append(names, n.Text)
		} else if (n.Is(ir.Assign) || n.Is(ir.Param)) && !n.Has(ir.Receiver) {
			names = append(names, eval.TypeName(n.Kid(ir.TargetAt)))
		}
	}
	return names
}

// parametersOf names, in order, what a call of a first-party function or class can be given.
func (f *finder) parametersOf(call *ir.Node) []string {
	callee := f.reader.Shallow.Callee(call, f.eval.FrameAt(call, nil))
	overloads := callee.Options()
	if class := callee.First(eval.Class); class != nil {
		if overloads = f.eval.Constructors(class); overloads == nil {
			isMethod := func(n *ir.Node) bool { return n.Is(ir.Function) }
			return namesOf(slices.DeleteFunc(f.eval.Members(class), isMethod))
		}
	}
	var best []string
	for _, fn := range overloads {
		if fn.Kind != eval.Func {
			continue
		}
		if names := namesOf(fn.Node.KidsOf(ir.ParamsAt)); best == nil || len(names) == len(call.Kids)-1 {
			best = names
		}
	}
	return best
}

// under returns an item with another key.
func under(key string, item *eval.Item) *eval.Item {
	copied := *item
	copied.Key = &eval.Value{Kind: eval.String, Text: key}
	return &copied
}

// read reads a record that has some keys. A member of an unusual name plays a part that no usual one does.
func (f *finder) read(u *usage.Usage, keys []string) *tools.Tool {
	played := map[part]bool{"": true}
	for _, key := range keys {
		played[usualKeys()[key]] = true
	}
	for _, key := range keys {
		if p := partOf(key); !played[p] && !strings.ContainsAny(key, " .$=") {
			if member := f.reader.Pick(u, knowledge.Selector(key), usage.Anything); member.Value != nil {
				item := eval.Field(string(p), member.Value)
				item.Node, item.Frame = member.Node, member.Frame
				u.Fields, played[p] = append(u.Fields, item), true
			}
		}
	}
	t := tools.Read(f.reader, u, f.found)
	if t.Name.Value == nil || strings.Contains(t.Name.Value.Text, " ") {
		if id := f.reader.Called(f.reader.Pick(u, knowledge.Conventions().IDs, usage.Anything)); id.Is(eval.String) {
			t.Name = id
		}
	}
	return t
}
