package discover

import (
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/forms"
	g "github.com/ambit/ambit/grammars"
)

// tool is one definition, as read in one context.
type tool struct {
	usage *usage
	// origin is the call, map, function or class that defines it. It differs
	// from the usage's call where a wrapper or a table stands between them.
	origin *g.Node
	// name has no value for a tool that takes its name from a key.
	name                                          part
	description, schema, handler, hints, approval part
	// derived is true if the name is that of a function, class or agent.
	derived bool
	// object is the first-party object that is the tool, if there is one.
	object *eval.Value
	// shared are the wrappers and dispatchers that run before its own code.
	shared []*eval.Value
	// branches are its own parts of a dispatcher.
	branches []part
	// via are the places whose conditions decide whether it is registered.
	via        []*g.Node
	confidence Confidence
}

func selects(selector forms.Selector, special string) bool {
	return strings.Contains(string(selector), special)
}

// handlerOf returns the function that a usage decorates or is given.
func (s *scanner) handlerOf(u *usage) part {
	if u.target != nil && u.target.Node.Is(g.Param) {
		fn := u.target.Node.Enclosing(g.Function)
		return s.partOf(&eval.Item{Node: fn, Frame: s.eval.FrameAt(fn, nil)})
	}
	if u.target != nil {
		return s.partOf(u.target)
	}
	if p := s.pick(u, u.form.Handler, func(v *eval.Value) bool { return v.Is(eval.Func) }); p.value != nil {
		return p
	}
	return s.pick(u, u.form.Handler, func(v *eval.Value) bool { return mayBeCode(v) || v.Is(eval.Map) && u.form.Handler == "2" })
}

// read fills a tool from the places that its form names.
func (s *scanner) read(u *usage) *tool {
	form := u.form
	t := &tool{usage: u, origin: u.node, handler: s.handlerOf(u), confidence: High}
	if u.loose {
		t.confidence = Medium
	}
	// One argument is one part, though several selectors may allow its position.
	taken := []*g.Node{t.handler.node}
	take := func(selector forms.Selector, accept func(*eval.Value) bool) part {
		for alternative := range strings.FieldsSeq(string(selector)) {
			for _, p := range s.parts(u, alternative) {
				if p = s.called(p); accept(p.value) && (p.node == nil || !slices.Contains(taken, p.node) || strings.Contains(alternative, ".") && p.value.Kind != eval.Unknown) {
					taken = append(taken, p.node)
					return p
				}
			}
		}
		return part{}
	}
	if t.name = take(form.Name, isText); t.name.value == nil || t.name.node != nil && isOpaque(t.name.value) && u.node.File.Language == g.Python {
		taken = taken[:1]
		t.name = take(form.Name, mayBeText)
	}
	t.derived = t.name.node != nil && selects(form.Name, "$self") && !u.node.Contains(t.name.node)
	s.nameAfterCode(t)
	if t.description = take(form.Description, func(v *eval.Value) bool {
		return isText(v) || v.Kind == eval.Unknown && v.Text != "" || v.Kind == eval.List && u.node.File.Language == g.Java
	}); t.description.value == nil {
		t.description = take(withoutPositions(form.Description, form.Schema), mayBeText)
	}
	t.hints = take(form.Hints, func(v *eval.Value) bool { return s.hintsOf(v) != (Hints{}) })
	t.schema = take(form.Schema, func(v *eval.Value) bool { return !v.Is(eval.Func) })
	t.approval = s.pick(u, form.Approval, anything)
	if u.target != nil && u.target.Node != nil && u.target.Node.Kind != g.Name {
		t.origin = u.target.Node
	}
	if u.object != nil && u.object.Kind == eval.Instance {
		t.object, t.origin = u.object, u.object.Of.Node
	}
	if t.origin.Is(g.Class) && t.object == nil && u.form != &plainForm && u.form.Framework != nil && !selects(u.form.Name, "$function") {
		s.readRecord(t, nil)
	}
	s.findOrigin(t)
	return t
}

// withoutPositions drops the alternatives of a selector that another also allows.
func withoutPositions(selector, other forms.Selector) forms.Selector {
	others := strings.Fields(string(other))
	return forms.Selector(strings.Join(slices.DeleteFunc(strings.Fields(string(selector)), func(alternative string) bool {
		return slices.Contains(others, forms.First(alternative)) || slices.Contains(others, alternative)
	}), " "))
}

// called reads a part that is given by a method without arguments.
func (s *scanner) called(p part) part {
	if fn := p.value; fn != nil && fn.Kind == eval.Func && fn.Node.Kid(g.BodyAt) != nil && (fn.Node.Text != "" || fn.Node.Parent.Is(g.Pair) && fn.Node.Parent.Kid(0).Text == "description") {
		if params := fn.Node.KidsOf(g.ParamsAt); fn.Node.Parent.Kind != g.Module && fn.Node.Var == nil && (len(params) == 0 || len(params) == 1 && params[0].Has(g.Receiver)) || fn.Of != nil && len(params) == 1 {
			return part{value: s.eval.Invoke(fn, noArguments), node: fn.Node}
		}
	}
	return p
}

// nameAfterCode names a tool after its function or class, where the form says so.
func (s *scanner) nameAfterCode(t *tool) {
	form := t.usage.form
	optional := t.name.value != nil && t.name.value.Is(eval.Null)
	if t.name.value != nil && !optional || !selects(form.Name, "$function") || t.handler.value == nil {
		return
	}
	names := s.ownName(t.handler.value, t.usage.node)
	if optional {
		names = eval.Join(t.name.value, names)
	}
	t.name, t.derived = part{value: names}, !optional
}

// ownName returns the name that a function or class has at run time.
func (s *scanner) ownName(code *eval.Value, at *g.Node) *eval.Value {
	var names []*eval.Value
	for _, v := range code.Options() {
		switch v.Kind {
		case eval.Func:
			name := s.eval.Member(v, "__name__", at, nil)
			if result := eval.TypeName(v.Node.Kid(g.ResultAt)); v.Node.File.Language == g.CSharp && name.Kind == eval.String && slices.Contains([]string{"Task", "ValueTask", "IAsyncEnumerable"}, result) {
				name = &eval.Value{Kind: eval.String, Text: strings.TrimSuffix(name.Text, "Async"), Node: name.Node, At: name.At}
			}
			names = append(names, name)
		case eval.Class, eval.Instance:
			names = append(names, s.eval.Member(v, "__name__", at, nil))
		case eval.Null:
		default:
			names = append(names, &eval.Value{Node: v.Node, Frame: v.Frame, Blame: v.Blame, Of: v})
		}
	}
	return eval.Join(names...)
}

// findOrigin moves a tool's origin from a wrapper's call to the record that was handed to the wrapper.
func (s *scanner) findOrigin(t *tool) {
	var at *g.Node
	var frame *eval.Frame
	if name := t.name.value; name != nil && name.Kind == eval.String && !selects(t.usage.form.Name, ".name ") || name != nil && name.Kind == eval.String && t.usage.form.Reaches == "" {
		at, frame = name.At, name.Frame
	} else if d := t.description.value; name == nil && d != nil && d.Kind == eval.String && d.Node.Parent.Is(g.Pair) && d.Node.Parent.Kid(0).Text == "description" {
		at, frame = d.Node, d.Frame
	}
	if at == nil || t.origin.Contains(at) || t.usage.node.Contains(at) || t.usage.form.Reaches != "" {
		return
	}
	if origin := recordAround(at); origin != nil && (t.object == nil || origin.Kind == g.Call) {
		t.origin = origin
		s.readRecord(t, frame)
	}
}

// recordAround returns the definition in which a name was given.
func recordAround(at *g.Node) *g.Node {
	switch {
	case at.Kind == g.Class || at.Kind == g.Function && !at.Has(g.Getter):
		return at
	case at.Kind == g.Function || at.Kind == g.Assign:
		return at.Enclosing(g.Class)
	case at.Kind == g.Pair:
		return at
	}
	var origin *g.Node
	for n := at; n.Parent != nil; n = n.Parent {
		switch parent := n.Parent; {
		case parent.Kind == g.Decorator:
			return parent.Parent.Parent
		case parent.Kind == g.Call && parent.Kid(0).Kind == g.Super || parent.Kind == g.Call && parent.Kid(0).Text == "__init__":
			return parent.Enclosing(g.Class)
		case parent.Kind == g.Call && (origin == nil || parent.Kid(0) != n || parent.Kid(0).Kind != g.Call) && !slices.Contains([]string{"push", "append", "add"}, parent.Kid(0).Text):
			origin = parent
		case parent.Kind == g.Map && (origin == nil || isNameKey(n.Kid(0).Text)):
			origin = parent
		case parent.Kind == g.Wrap, parent.Kind == g.Pair && (origin == nil || isNameKey(parent.Kid(0).Text)), parent.Kind == g.Member && origin != nil:
		case parent.Kind == g.List && origin == nil && len(parent.Kids) > 1 && parent.Kid(0) == n && parent.Kid(1).Kind != n.Kind:
			return parent
		default:
			return origin
		}
	}
	return origin
}

func isNameKey(key string) bool {
	return strings.HasSuffix(strings.ToLower(key), "name") || key == "function" || key == "definition" || key == "schema" || key == "tool" || key == "Tool"
}

// recordForm reads a record whose layout no SDK prescribes, by the usual names of its members.
var recordForm = Form{
	Kind:        forms.Tool,
	Name:        "name toolName tool_name NAME TOOL_NAME Name ToolName getName get_name getToolName definition.name schema.name metadata.name spec.name",
	Description: "description DESCRIPTION Description tool_description getDescription get_description desc definition.description schema.description metadata.description $doc",
	Schema:      "inputSchema.json inputSchema input_schema parametersJsonSchema parameters_json_schema parameters paramsSchema argsShape args_schema inputs params args schema InputSchema Parameters getInputSchema get_input_schema",
	Handler:     "handler execute handle run call invoke func function fn cb callback apply forward _run _call run_tool Handler Execute ExecuteAsync HandlerFunc call_rmcp_tool run_tool Run Call Handle InvokableRun call_tool",
	Hints:       "annotations hints Annotations",
	Approval:    "needsApproval requireApproval requires_approval needs_approval requiresConfirmation",
}

// readRecord prefers the parts that stand in a tool's own record to those of the wrapper that registers it.
func (s *scanner) readRecord(t *tool, from *eval.Frame) {
	frame := s.eval.FrameAt(t.origin, from)
	var records []*eval.Value
	var handlers []part
	switch t.origin.Kind {
	case g.Function:
		handlers = []part{{value: s.eval.Eval(t.origin, frame), node: t.origin, frame: frame}}
	case g.Class:
		if t.object = t.usage.frame.Object(); t.object == nil || t.object.Kind != eval.Instance || t.object.Of.Node != t.origin {
			t.object = s.eval.Bare(s.eval.Eval(t.origin, frame))
		}
		records = []*eval.Value{t.object}
	default:
		t.origin.Walk(func(n *g.Node) bool {
			isArgument := n.Parent.Is(g.Call) && n.Parent.Kid(0) != n || n.Parent.Is(g.List) || n.Parent.Is(g.Pair) && n.Parent.Kid(0) != n && n.Parent.Parent.Kind == g.Call || n.Parent == t.origin && t.origin.Kind == g.Pair
			if n != t.origin && !isArgument || n.Kind == g.Pair || n.Kind == g.String {
				return n.Kind != g.Function
			}
			v := s.eval.Eval(n, frame)
			if v.Is(eval.Func) && n != t.origin {
				handlers = append(handlers, part{value: v, node: n, frame: frame})
			} else if v.Kind == eval.Map || v.Kind == eval.Instance && v.Exact {
				records = append(records, v)
			}
			return n == t.origin && n.Kind != g.Map || n.Kind == g.Call && v.Kind != eval.External
		})
	}
	for _, record := range records {
		u := viewOf(record)
		u.form = &recordForm
		if handler := s.pick(u, recordForm.Handler, func(v *eval.Value) bool { return v.Is(eval.Func) }); handler.value != nil {
			handlers = append([]part{handler}, handlers...)
		}
		own := func(current *part, selector forms.Selector, accept func(*eval.Value) bool) {
			if p := s.called(s.pick(u, selector, anything)); p.value != nil && accept(p.value) && (current.value == nil || isOpaque(current.value) || !t.origin.Contains(current.value.Node) && p.value != current.value) {
				*current = p
			}
		}
		if t.description.value == nil || !isText(t.description.value) {
			own(&t.description, recordForm.Description, mayBeText)
		}
		own(&t.schema, recordForm.Schema, func(v *eval.Value) bool { return !v.Is(eval.Func) && !v.Is(eval.Unknown) })
		own(&t.hints, recordForm.Hints, func(v *eval.Value) bool { return s.hintsOf(v) != (Hints{}) })
		own(&t.approval, recordForm.Approval, func(v *eval.Value) bool { return !isOpaque(v) })
	}
	if len(handlers) > 0 {
		t.runs(handlers[0])
	}
}

// runs makes a function the tool's own, and what was its handler a wrapper of that.
func (t *tool) runs(handler part) {
	if t.handler.value != nil {
		for _, fn := range t.handler.value.Options() {
			if own := handler.value.First(eval.Func); fn.Kind == eval.Func && (own == nil || own.Node != fn.Node) {
				t.shared = append(slices.Clip(t.shared), fn)
			}
		}
	}
	t.handler = handler
}

// modelName applies a form's naming rules.
func (s *scanner) modelName(t *tool, declared string) string {
	form := t.usage.form
	if s.predates(form, t.origin) {
		return declared
	}
	if t.derived {
		declared = form.Derive.Apply(declared)
	}
	return form.Rewrite.Apply(declared)
}

// predates reports whether a project admits a version of the SDK from before a form's naming rule.
func (s *scanner) predates(form *Form, at *g.Node) bool {
	dependency, since, dated := strings.Cut(form.Since, " ")
	if !dated {
		return false
	}
	lowest, _ := s.corpus.Project.Requires(at.File.Path, dependency)
	return semver.IsValid("v"+lowest) && semver.Compare("v"+lowest, "v"+since) < 0
}
