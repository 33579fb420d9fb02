package discover

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/forms"
	g "github.com/ambit/ambit/grammars"
)

// shapeFinder looks for what a project itself marks as tools, near a site that stayed open.
type shapeFinder struct {
	*scanner
	// open is the site that the tools are taken to feed, or nil for a server written without an SDK.
	open  *open
	form  Form
	known map[string]bool
	seen  map[*g.Node]bool
}

// findShapes runs where a registry is filled in a way that cannot be followed.
func (s *scanner) findShapes() {
	known, origins := map[string]bool{}, map[*g.Node]bool{}
	for _, d := range s.definitions {
		known[d.origin.File.Language.Family+d.declared], origins[d.origin] = true, true
	}
	searched, packages := map[*corpus.Source]bool{}, map[string]bool{}
	search := func(path string, o *open) {
		finder := shapeFinder{scanner: s, open: o, form: recordForm, known: known, seen: origins}
		var sources []*corpus.Source
		if home := s.corpus.Source(path).Language.Family + s.corpus.Project.PackageOf(path).Dir; !packages[home] {
			packages[home] = true
			for _, source := range slices.Concat(s.corpus.Near(path, true), s.corpus.Near(path, false)) {
				if !searched[source] && !s.IsSDK(source.Path) && mayHoldShape(source) {
					sources = append(sources, source)
				}
				searched[source] = true
			}
		}
		for _, file := range s.corpus.Files(sources) {
			finder.readFile(file)
		}
		if o != nil && o.value != nil {
			finder.readHint(o.value)
		}
	}
	opens := slices.Clone(s.opens)
	// A server's own registration says best where the tools go.
	slices.SortStableFunc(opens, func(a, b *open) int { return rank(b) - rank(a) })
	for _, o := range opens {
		if (o.reason == reasonName || o.reason == reasonList || o.reason == reasonLimit) && !s.IsSDK(o.node.File.Path) {
			search(o.node.File.Path, o)
		}
	}
	s.handWrittenServers(search)
	// A project may run tools through a protocol of its own, so that no site shows at all.
	found := map[string]bool{}
	for _, d := range s.definitions {
		found[d.origin.File.Language.Family] = true
	}
	for _, source := range s.group {
		if !found[source.Language.Family] && (s.agentic[source] || mayHoldContract(source) || strings.Contains(source.Text, "McpTool") || strings.Contains(source.Text, "MCPTool") || strings.Contains(source.Text, "AgentTool")) {
			search(source.Path, nil)
		}
	}
}

func rank(o *open) int {
	switch {
	case o.scope == nil:
		return 0
	case o.scope.kind == ScopeServer:
		return 2
	}
	return 1
}

// handWrittenServers finds the code that answers "tools/list" with no SDK.
func (s *scanner) handWrittenServers(search func(string, *open)) {
	method := corpus.NewWord("tools/list")
	for _, source := range s.group {
		if !source.Has(method, answers) {
			continue
		}
		before := len(s.definitions)
		search(source.Path, nil)
		file := s.corpus.File(source.Path)
		if file == nil || len(s.definitions) > before || slices.ContainsFunc(s.definitions, func(d *definition) bool { return s.packageOf(d.origin) == s.packageOf(file.Root) }) {
			continue
		}
		file.Root.Walk(func(n *g.Node) bool {
			if n.Kind == g.String && n.Text == "tools/list" && (n.Parent.Is(g.Operator) || n.Parent.Parent.Is(g.Case)) {
				s.report(open{node: n.Enclosing(g.Block), site: n, framework: "mcp", reason: reasonList, detail: "this code answers tools/list without an SDK, and its tools were not found"})
			}
			return true
		})
	}
}

// saysTool reports whether a name calls its bearer a tool, not something to do with tools.
func saysTool(name string) bool {
	parts := forms.Words(name)
	at := slices.IndexFunc(parts, func(word string) bool { return word == "tool" || word == "tools" })
	if at < 0 {
		return false
	}
	return !slices.ContainsFunc(parts[at+1:], func(word string) bool {
		return !slices.Contains([]string{"base", "def", "defs", "definition", "definitions", "spec", "specs", "config", "handler", "interface", "schema", "schemas", "descriptor", "impl", "attribute", "module", "entry", "metadata", "declaration", "factory", "info"}, word)
	})
}

func (f *shapeFinder) readFile(file *g.File) {
	file.Root.Walk(func(n *g.Node) bool {
		if f.seen[n] {
			return n.Kind == g.Class
		}
		f.eval.Budget(f.options.Limits.Steps)
		switch n.Kind {
		case g.Class:
			f.readClass(n)
			f.readImplementers(n)
			f.readMarked(n)
		case g.Function:
			f.readMarked(n)
		case g.Map, g.Call:
			f.readRecordAt(n)
			f.readFactory(n)
		}
		return true
	})
}

// readHint reads the subclasses of the class whose member was not known.
func (f *shapeFinder) readHint(unknown *eval.Value) {
	for _, v := range unknown.Options() {
		for v != nil && v.Kind == eval.Unknown {
			v = v.Of
		}
		if v != nil && v.Kind == eval.Instance {
			f.readHeirs(v.Of)
		}
	}
}

func (f *shapeFinder) readClass(n *g.Node) {
	if len(n.KidsOf(g.BasesAt)) == 0 {
		return
	}
	class := f.eval.Heir(n.KidsOf(g.BasesAt)[0])
	if class == nil {
		return
	}
	lineage := f.eval.Lineage(class)
	for _, ancestor := range lineage[1:] {
		if saysTool(ancestor.Text) {
			f.readHeirs(ancestor)
		}
	}
	if slices.ContainsFunc(f.eval.ForeignBases(class), func(base *eval.Value) bool { return saysTool(base.Name()) }) {
		f.readObject(class)
		f.readHeirs(class)
	}
}

func (f *shapeFinder) readHeirs(base *eval.Value) {
	for _, heir := range f.eval.Heirs(base) {
		f.eval.Budget(f.options.Limits.Steps)
		f.readObject(heir)
	}
}

func (f *shapeFinder) readObject(class *eval.Value) {
	if f.seen[class.Node] || class.Node.Has(g.Abstract) {
		return
	}
	f.seen[class.Node] = true
	u := viewOf(f.eval.Bare(class))
	u.form = &f.form
	t := f.read(u)
	// A class with subclasses is a tool only if it names itself.
	if name := t.name.value; name != nil && (f.isOnlyBase(t, name) || len(f.eval.Heirs(class)) > 0 && (name.At == nil || !slices.ContainsFunc(f.eval.Members(class), func(n *g.Node) bool { return n.Contains(name.At) }) && name.At != class.Node)) {
		return
	}
	if t.name.value == nil || !isText(t.name.value) {
		// The object may hand out its definition whole.
		for _, member := range f.eval.Members(class) {
			if words := forms.Words(member.Text); member.Kind == g.Function && slices.ContainsFunc(words, func(word string) bool {
				return word == "definition" || word == "spec" || word == "schema" || word == "info"
			}) {
				if p := f.called(f.memberOf(u.object, member.Text)); p.value != nil && p.value.Kind > eval.String && p.value.Kind != eval.Func {
					if name := f.pick(viewOf(p.value), "name Name function.name", isText); name.value != nil {
						t.name = name
					}
				}
			}
		}
	}
	if t.description.value != nil || t.schema.value != nil || class.Node.Kid(g.DocAt) != nil || t.handler.value != nil && t.handler.value.Is(eval.Func) {
		t.origin, t.object = class.Node, u.object
		f.add(t)
	}
}

// readMarked reads a function or class that carries the project's own tool decorator or annotation.
func (f *shapeFinder) readMarked(n *g.Node) {
	for _, decorator := range n.Decorators() {
		mark, frame := decorator.Kid(0), f.eval.FrameAt(decorator, nil)
		u := &usage{node: mark, frame: frame, args: noArguments, target: f.eval.Arguments(decorator, frame).At(0)}
		if mark.Kind == g.Call {
			mark, u.args = mark.Kid(0), f.eval.Arguments(mark, frame)
		}
		words := forms.Words(strings.TrimSuffix(mark.Text, "Attribute"))
		if len(words) == 0 || words[len(words)-1] != "tool" || f.seen[n] || f.sites[decorator] && !f.isOwn(mark, frame) || slices.ContainsFunc(words, func(word string) bool { return slices.Contains(watchingWords, word) }) {
			continue
		}
		form := f.form
		form.Name, form.Description, form.Schema, form.Handler = "name Name tool_name 0.name 0 $function", "description Description value 0.description 1 $doc", "$signature", ""
		u.form = &form
		t := f.read(u)
		if name := t.name.value; name != nil && name.Kind == eval.String && strings.Contains(name.Text, " ") && !t.derived {
			// A sentence is the description.
			t.description, t.name = t.name, part{value: f.ownName(t.handler.value, n)}
		}
		if t.description.value != nil || n.Kid(g.DocAt) != nil || !n.File.Language.ImplicitThis {
			f.seen[n] = true
			f.add(t)
		}
	}
}

// isOwn reports whether a mark is not a library's.
func (f *shapeFinder) isOwn(mark *g.Node, frame *eval.Frame) bool {
	return !f.eval.Eval(mark, frame).Is(eval.External)
}

// watchingWords name decorators that observe a tool without making one.
var watchingWords = []string{"log", "trace", "traced", "track", "telemetry", "monitor", "instrument", "timed", "wrap", "safe", "observe", "validate", "requires", "require"}

// readRecordAt reads a map, or a call of a tool factory or constructor, that has a name and a description.
func (f *shapeFinder) readRecordAt(n *g.Node) {
	keys := map[string]bool{}
	for _, pair := range n.Kids {
		if pair.Is(g.Pair) {
			keys[pair.Kid(0).Text] = true
		}
	}
	hasOneOf := func(selector forms.Selector) bool {
		return slices.ContainsFunc(strings.Fields(string(selector)), func(key string) bool { return keys[key] })
	}
	if !hasOneOf(recordForm.Name) || !hasOneOf(recordForm.Description) || g.Binding(n) != nil {
		return
	}
	schema, handler := hasOneOf(recordForm.Schema), hasOneOf(recordForm.Handler)
	if !(keys["inputSchema"] && !keys["outputSchema"] && n.Kind == g.Map && (!n.Parent.Is(g.Call) || isInsertion(n.Parent)) || (schema || handler) && markedAsTool(n)) {
		return
	}
	origin := n
	if n.Parent.Is(g.Call) && saysTool(n.Parent.Kid(0).Text) {
		origin = n.Parent
	}
	if outer := recordAround(n); f.seen[origin] || f.seen[outer] {
		return
	}
	frame := f.eval.FrameAt(n, nil)
	u := &usage{node: n, frame: frame, args: noArguments, object: f.eval.Eval(n, frame)}
	if n.Kind == g.Call {
		u.args, u.object = f.eval.Arguments(n, frame), nil
	}
	u.form = &f.form
	t := f.read(u)
	if t.origin == n {
		t.origin = origin
	}
	if t.handler.value == nil {
		f.readRecord(t, frame)
	}
	f.add(t)
}

// readFactory reads a call of a tool factory that is given a name, a description and a function.
func (f *shapeFinder) readFactory(n *g.Node) {
	if n.Kind != g.Call || len(n.Kids) < 4 || !strings.HasSuffix(strings.ToLower(eval.TypeName(n.Kid(0))), "tool") || f.sites[n] {
		return
	}
	frame := f.eval.FrameAt(n, nil)
	form := f.form
	form.Name, form.Description, form.Schema, form.Handler = "0", "1", "$signature", "last 2"
	t := f.read(&usage{form: &form, node: n, frame: frame, args: f.eval.Arguments(n, frame)})
	if t.description.value != nil && t.handler.value != nil && isFunction(t.handler.value) {
		f.add(t)
	}
}

// markedAsTool reports whether the factory, type or variable around a record says that it is a tool.
func markedAsTool(n *g.Node) bool {
	if n.Kind == g.Call && saysTool(eval.TypeName(n.Kid(0))) {
		return true
	}
	for depth, parent := 0, n.Parent; parent != nil && depth < 8; depth, parent = depth+1, parent.Parent {
		var names []*g.Node
		switch parent.Kind {
		case g.Call:
			names = []*g.Node{parent.Kid(0)}
		case g.Assign:
			names = []*g.Node{parent.Kid(g.TargetAt), parent.Kid(g.TypeAt), parent.Kid(g.TypeAt).Kid(1)}
		case g.Wrap:
			names = []*g.Node{parent.Kid(1), parent.Kid(1).Kid(1)}
		case g.Function:
			if saysTool(parent.Text) {
				return true
			}
			names = []*g.Node{parent.Kid(g.ResultAt), parent.Kid(g.ResultAt).Kid(1)}
		case g.Pair:
			if key := parent.Kid(0).Text; key == "parameters" || key == "properties" || key == "arguments" || key == "args" {
				return false
			}
			names = []*g.Node{parent.Kid(0)}
		}
		if slices.ContainsFunc(names, func(name *g.Node) bool { return saysTool(eval.TypeName(name)) }) {
			return true
		}
	}
	return false
}

func (f *shapeFinder) add(t *tool) {
	if t.name.value == nil {
		return
	}
	t.confidence = Medium
	for _, name := range t.name.value.Options() {
		if name.Kind != eval.String || name.Text == "" || strings.ContainsAny(name.Text, " \n") || f.known[t.origin.File.Language.Family+name.Text] {
			continue
		}
		d := f.define(t, name.Text)
		if f.open != nil && f.open.scope != nil && !d.placed {
			d.placed = true
			f.open.scope.placements = append(f.open.scope.placements, placement{definition: d, name: name.Text, at: f.open.node})
		}
	}
}
