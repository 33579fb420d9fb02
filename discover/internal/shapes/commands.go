package shapes

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// maxGroups bounds how deep a tree of commands is followed.
const maxGroups = 8

// readSourcesOf reads the subclasses of each type from whose objects an unresolved tool takes its parts.
func (f *finder) readSourcesOf(entry *tools.Unresolved) {
	seen := map[*ir.Variable]bool{}
	var bases []*eval.Value
	var visit func(n *ir.Node) bool
	visit = func(n *ir.Node) bool {
		v := n.Var
		if n.Kind != ir.Name || v == nil || seen[v] || v.Scope.Kind == ir.Module {
			return true
		}
		seen[v] = true
		f.reader.Begin()
		object := f.reader.Shallow.Eval(n, f.eval.FrameAt(n, nil)).First(eval.Instance)
		if object != nil && !object.Exact && object.Of.Node.Has(ir.Abstract) {
			bases = append(bases, f.eval.ClassOf(object.Of.Node))
		} else if binding := ir.Binding(v.Defs[0]); binding.Is(ir.Assign) {
			binding.Kid(ir.ValueAt).Walk(visit)
		}
		return false
	}
	entry.Node.Walk(visit)
	for _, base := range bases {
		f.reader.Begin()
		f.readSubclasses(base)
	}
}

// readLabel takes a class's name and description from the attribute that gives both.
func (f *finder) readLabel(class *eval.Value) *tools.Tool {
	record := &knowledge.Conventions().Record
	for _, decorator := range class.Node.Decorators() {
		call := decorator.Kid(0)
		if parts := partsAmong(keysOf(call)); !call.Is(ir.Call) || !parts[namePart] || !parts[descriptionPart] {
			continue
		}
		frame := f.eval.FrameAt(call, nil)
		u := &usage.Usage{Form: record, Node: call, Frame: frame, Args: f.eval.Arguments(call, frame)}
		t := tools.Read(f.reader, u, f.found)
		t.Handler = f.reader.Pick(usage.View(f.eval.Bare(class)), record.Handler, usage.IsFunction)
		return t
	}
	return nil
}

// qualify puts the names of the groups that hold a command before its own. It
// reports whether the name is still known, which needs the text between the parts.
func (f *finder) qualify(t *tools.Tool, class *eval.Value) bool {
	if f.feeds == nil || t.Name.Value == nil || t.Name.Value.Kind != eval.String {
		return true
	}
	files, _ := f.reader.Corpus.Mentioning(class.Node.File.Path, class.Text, corpus.NoLimit)
	mentions := f.eval.ReferencesIn(files, class.Node, class.Text)
	if class.Node.Var != nil {
		mentions = append(mentions, class.Node.Var.Uses...)
	}
	var names []*eval.Value
	for _, place := range f.placesOf(mentions) {
		for _, group := range f.groupsGiven(place) {
			separator := f.separator(group.Of)
			if separator == "" {
				return false
			}
			for _, path := range f.pathsTo(group, 0) {
				name := *t.Name.Value
				name.Text = strings.Join(append(path, name.Text), separator)
				names, t.Via = append(names, &name), append(t.Via, place.Parent)
			}
		}
	}
	if names != nil {
		t.Name.Value = eval.Join(names...)
	}
	return true
}

// placesOf returns where a class is handed on: as a type argument, or as an object that is made or asked for by type.
func (f *finder) placesOf(mentions []*ir.Node) (places []*ir.Node) {
	for _, n := range mentions {
		if n.Parent.Is(ir.TypeArguments) {
			n = n.Parent
			places = append(places, n)
		} else if n.Parent.Kid(0) != n {
			continue
		}
		if n.Parent.Is(ir.Call) {
			f.eval.Follow(n.Parent, func(place *ir.Node) { places = append(places, place) })
		}
	}
	return places
}

// groupsGiven returns the named groups that an argument is added to.
func (f *finder) groupsGiven(argument *ir.Node) (groups []*eval.Value) {
	call := argument.Parent
	if !call.Is(ir.Call) || call.Kid(0) == argument || !call.Kid(0).Is(ir.Member) {
		return nil
	}
	if words := knowledge.Split(call.Kid(0).Text); len(words) == 0 || !knowledge.Conventions().Insertions[words[0]] {
		return nil
	}
	receiver := call.Kid(0).Kid(0)
	if receiver.Var == nil || !f.mayBeGroup(receiver) {
		return nil
	}
	f.eval.Solve(receiver, nil, func(a eval.Attempt) []*eval.Value {
		return []*eval.Value{f.eval.Eval(receiver, a.Frame)}
	}, func(c eval.Context) {
		group := f.eval.Eval(receiver, c.Frame).First(eval.Instance)
		if group != nil && group.Exact && f.nameOf(group) != "" {
			groups = append(groups, group)
		}
	})
	return groups
}

func (f *finder) mayBeGroup(n *ir.Node) bool {
	object := f.reader.Shallow.Eval(n, f.eval.FrameAt(n, nil)).First(eval.Instance)
	return object != nil && knowledge.Conventions().GroupWords.HasAny(knowledge.Split(object.Of.Text))
}

func (f *finder) nameOf(object *eval.Value) string {
	name := f.reader.Called(f.reader.Pick(usage.View(object), knowledge.Conventions().Record.Name, usage.Anything))
	if name.Value == nil || name.Value.Kind != eval.String {
		return ""
	}
	return name.Value.Text
}

// pathsTo returns the names that lead from the outermost group to one.
func (f *finder) pathsTo(group *eval.Value, depth int) (paths [][]string) {
	name := f.nameOf(group)
	if depth < maxGroups {
		f.eval.Follow(group.Node, func(n *ir.Node) {
			for _, parent := range f.groupsGiven(n) {
				for _, path := range f.pathsTo(parent, depth+1) {
					paths = append(paths, append(slices.Clip(path), name))
				}
			}
		})
	}
	if paths == nil {
		return [][]string{{name}}
	}
	return paths
}

// separator returns what joins the names of groups of a class: the text between the unknown parts
// of the unresolved name, or else the one constant of that meaning in the code that uses the class.
func (f *finder) separator(group *eval.Value) string {
	if name := f.feeds.Value; name != nil && strings.HasPrefix(name.Text, "…") && strings.HasSuffix(name.Text, "…") {
		if between := strings.Trim(name.Text, "…"); between != "" && !strings.Contains(between, "…") {
			return between
		}
	}
	separator, known := f.separators[group.Node]
	if known {
		return separator
	}
	var texts []string
	files, _ := f.reader.Corpus.Mentioning(group.Node.File.Path, group.Text, corpus.NoLimit)
	for _, file := range files {
		file.Root.Walk(func(n *ir.Node) bool {
			isConstant := n.Kind == ir.Assign && n.Kid(ir.ValueAt).Is(ir.String)
			if isConstant && knowledge.Conventions().SeparatorWords.HasAny(knowledge.Split(n.Kid(ir.TargetAt).Text)) {
				texts = append(texts, n.Kid(ir.ValueAt).Text)
			}
			return n.Kind != ir.Function
		})
	}
	if texts = slices.Compact(texts); len(texts) == 1 {
		separator = texts[0]
	}
	f.separators[group.Node] = separator
	return separator
}
