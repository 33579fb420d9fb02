package shapes

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/grammars/ir"
)

// readRecord reads a map or a call that has a name and a description.
func (f *finder) readRecord(n *ir.Node) {
	r := f.recordAt(n)
	isDescription := func(key string) bool { return partOf(key) == descriptionPart }
	if !slices.ContainsFunc(r.keys, isDescription) || ir.Binding(n) != nil {
		return
	}
	parts := partsAmong(r.keys)
	if !parts[namePart] {
		r.key = f.keyOf(n, parts)
	}
	if r.key == nil && (!parts[namePart] || !f.isToolRecord(r, parts)) {
		return
	}
	origin := n
	if n.Parent.Is(ir.Call) && tools.SaysTool(n.Parent.Kid(0).Text) {
		origin = n.Parent
	} else if r.key != nil && r.key.Parent.Is(ir.Call) {
		origin = r.key.Parent
	}
	if f.seen[origin] || f.seen[tools.RecordAround(n)] {
		return
	}
	f.eval.Solve(n, nil, func(a eval.Attempt) []*eval.Value {
		// A name that is copied from another record is that record's to give.
		if t := f.readIn(r, a.Frame); t.Name.Value != nil && !t.Name.Node.Any(readsName) {
			// A table shows in an early attempt, though the steps may not last until its keys are known.
			f.noteRenamings(n, t)
			return []*eval.Value{t.Name.Value}
		}
		return nil
	}, func(c eval.Context) {
		t := f.readIn(r, c.Frame)
		// Any record may copy a tool's name, but only what a model is sent holds nothing else.
		if isCopy := len(c.Via) > 0 && t.Relays() && parts[""]; isCopy || f.isBlank(t) {
			return
		}
		if name := t.Name; name.Value != nil && len(name.Value.Alts) > 1 && name.Node.Any(readsName) {
			t.Name.Value = &eval.Value{Node: name.Node}
		}
		if t.Origin.Contains(n) && t.Origin.Kind != ir.Class {
			t.Origin = origin
		}
		if t.Handler.Value == nil {
			t.ReadRecord(f.reader, c.Frame)
		}
		f.add(t)
	})
}

// isBlank reports whether a record is a form's new entry, with no description and no code, or a base's defaults.
func (f *finder) isBlank(t *tools.Tool) bool {
	text := t.Description.Node
	return text.Is(ir.String) && text.Text == "" && !t.Handler.Is(eval.Func) ||
		t.Object != nil && isBase(t.Object.Of) && len(f.eval.Subclasses(t.Object.Of)) > 0
}

func readsName(n *ir.Node) bool {
	return (n.Kind == ir.Member || n.Kind == ir.String && n.Parent.Kid(0) != n) && partOf(n.Text) == namePart
}

// keyOf returns the name under which a record is given to a tool factory, or held in a map of tools, or nil.
func (f *finder) keyOf(n *ir.Node, parts map[part]bool) *ir.Node {
	if n.Kind != ir.Map || !parts[schemaPart] && !parts[handlerPart] {
		return nil
	}
	if n.Parent.Is(ir.Return) && n.Enclosing(ir.Function) != nil {
		n = n.Enclosing(ir.Function)
	}
	call := n.Parent
	if call.Is(ir.Call) && call.Kid(1) != n && !call.Kid(1).Is(ir.Pair) && makesTool(call) && !f.found.Sites[call] {
		return call.Kid(1)
	}
	isMade := call.Is(ir.Call) && tools.SaysTool(call.Kid(0).Text) &&
		(parts[schemaPart] && parts[handlerPart] && !f.found.Sites[call] || f.firstParameter(call) != nil)
	if isMade {
		n = call
	}
	pair := n.Parent
	if !pair.Is(ir.Pair) || !pair.Parent.Is(ir.Map) || !pair.Kid(0).Is(ir.String) || pair.Kid(0).Text == "tool" {
		return nil
	}
	if isMade || !f.strict && parts[schemaPart] && holdsTools(pair.Parent) {
		return pair.Kid(0)
	}
	return nil
}

func (f *finder) isToolRecord(r record, parts map[part]bool) bool {
	n := r.node
	isListed := n.Kind == ir.Map && (!n.Parent.Is(ir.Call) || tools.IsInsertion(n.Parent))
	if isListed && slices.Contains(r.keys, "inputSchema") && !slices.Contains(r.keys, "outputSchema") &&
		(!f.strict || f.reader.Corpus.Source(n.File.Path).SaysTool()) {
		return true
	}
	runs := parts[handlerPart] || n.Kind == ir.Call && n.Kids[len(n.Kids)-1].Is(ir.Function)
	switch {
	case n.Kind == ir.Call && (namesPart(eval.TypeName(n.Kid(0))) || usesTool(n.Kid(0).Text)), isCommandLine(r):
		return false
	case (runs && n.Kind == ir.Map || !f.strict && !isBelowParameters(n) && !markedAs(n, namesOtherKind)) &&
		f.hasModelSchema(r):
		return true
	case parts[schemaPart]:
		return markedAs(n, tools.SaysTool) || markedAs(n, f.saysCallable) || !f.strict && markedAs(n, mentionsTool)
	case runs:
		return markedAs(n, tools.SaysTool)
	}
	// A tool with no arguments may leave its schema out, and another table may hold it.
	return partsAmong(r.parameters)[schemaPart] && (makesTool(n) || mentionsTool(eval.TypeName(n.Kid(0)))) ||
		!f.strict && n.Kind == ir.Map && !parts[""] && isOneTool(n)
}

// isCommandLine reports whether a record is made as a command, and holds no schema where a model's API would.
func isCommandLine(r record) bool {
	words := knowledge.Conventions()
	isCommand := func(name string) bool {
		parts := knowledge.Split(name)
		return len(parts) > 0 && words.CommandWords[parts[len(parts)-1]] && !slices.ContainsFunc(parts, isToolWord)
	}
	holder := r.node.Parent
	isMade := holder.Is(ir.Call) && isCommand(eval.TypeName(holder.Kid(0))) ||
		holder.Is(ir.Assign) && isCommand(eval.TypeName(holder.Kid(ir.TypeAt)))
	return isMade && !words.ModelSchemaKeys.HasAny(r.keys) && !markedAs(r.node, tools.SaysTool)
}

// hasModelSchema reports whether a record holds the schema of an object where a model's API would.
func (f *finder) hasModelSchema(r record) bool {
	for i, key := range r.keys {
		if partOf(key) != schemaPart || f.strict && !knowledge.Conventions().ModelSchemaKeys[key] {
			continue
		}
		// The form of an answer has a name, a description and a "schema" too.
		if (key != "schema" || partsAmong(r.keys)[handlerPart]) && f.isObjectSchema(r.values[i]) {
			return true
		}
	}
	return false
}

// isObjectSchema accepts a JSON Schema with properties and, in code that serves a model, a library's object(…).
func (f *finder) isObjectSchema(n *ir.Node) bool {
	if n.Any(func(n *ir.Node) bool { return n.Kind == ir.String && strings.Contains(n.Text, `"properties"`) }) {
		return true
	}
	v := f.reader.Shallow.Eval(n, f.eval.FrameAt(n, nil))
	if made := v.First(eval.External); made != nil && !f.strict {
		isObject := func(step *eval.Value) bool { return strings.EqualFold(step.Text, "object") }
		return slices.ContainsFunc(made.Chain(), isObject)
	}
	m := v.First(eval.Map)
	return m != nil && slices.ContainsFunc(m.Items(), func(entry *eval.Item) bool {
		return entry.Key != nil && entry.Key.Text == "properties"
	})
}

// saysCallable reports whether a name is one of the other words for a tool.
// "Action" is one only in code that is known to serve a model.
func (f *finder) saysCallable(name string) bool {
	return knowledge.Conventions().FunctionTypes[name] || !f.strict && slices.Contains(knowledge.Split(name), "action")
}
