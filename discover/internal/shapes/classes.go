package shapes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// readOwnerOf reads the subclasses of the class whose member was not known.
func (f *finder) readOwnerOf(unknown *eval.Value) {
	for _, v := range unknown.Options() {
		for v != nil && v.Kind == eval.Unknown {
			v = v.Of
		}
		if v != nil && v.Kind == eval.Instance {
			f.readSubclasses(v.Of)
		}
	}
}

// readClass reads a class that derives from one whose name says that it is a tool.
func (f *finder) readClass(n *ir.Node) {
	bases := n.KidsOf(ir.BasesAt)
	if !slices.ContainsFunc(bases, func(base *ir.Node) bool { return f.saysBase(eval.TypeName(base)) }) {
		f.readLoneClass(n)
		return
	}
	class := f.eval.ClassOf(n)
	for _, ancestor := range f.eval.Ancestry(class)[1:] {
		if f.saysBase(ancestor.Text) {
			f.readSubclasses(ancestor)
		}
	}
	if slices.ContainsFunc(
		f.eval.ForeignBases(class),
		func(base *eval.Value) bool { return tools.SaysTool(base.Name()) },
	) {
		f.readObject(class)
		f.readSubclasses(class)
	}
}

// readLoneClass reads a class that has all the members of a tool, whatever it derives from.
// If its own name says that it is one, it needs no schema.
func (f *finder) readLoneClass(n *ir.Node) {
	if f.strict || n.Has(ir.Enum) || namesPart(n.Text) {
		return
	}
	keys := namesOf(n.KidsOf(ir.BodyAt))
	if n.File.Language.Structural {
		for _, method := range n.File.Root.Kids {
			receiver := method.Kid(ir.ParamsAt).Kid(0)
			if method.Is(ir.Function) && receiver.Has(ir.Receiver) && eval.TypeName(receiver.Kid(ir.TypeAt)) == n.Text {
				keys = append(keys, method.Text)
			}
		}
	}
	parts := partsAmong(keys)
	if tools.SaysTool(n.Text) && (parts[handlerPart] || parts[schemaPart]) ||
		parts[namePart] && parts[descriptionPart] && parts[schemaPart] && parts[handlerPart] {
		if class := f.eval.ClassOf(n); f.reader.Base(f.eval.Bare(class)) == nil && f.isDescribed(class) {
			f.readObject(class)
		}
	}
}

func (f *finder) isDescribed(class *eval.Value) bool {
	u := usage.ViewAs(f.eval.Bare(class), &knowledge.Conventions().Record)
	t := f.read(u, f.membersOf(class))
	return t.Name.Is(eval.String) && t.Description.Value != nil
}

// saysBase reports whether a type's name makes it a base of tools. In code that serves a model, "function" does too.
func (f *finder) saysBase(name string) bool {
	words := knowledge.Split(name)
	isOther := func(word string) bool { return !knowledge.Conventions().FunctionBaseWords[word] }
	return tools.SaysTool(name) ||
		!f.strict && len(words) > 1 && slices.Contains(words, "function") && !slices.ContainsFunc(words, isOther)
}

func (f *finder) readSubclasses(base *eval.Value) {
	before, outer := len(f.result.Tools), f.nameless
	f.nameless = nil
	for _, subclass := range f.eval.Subclasses(base) {
		f.reader.Begin()
		f.readObject(subclass)
	}
	if len(f.result.Tools) == before && !f.strict {
		f.nameByFiles(base)
	}
	f.nameless = outer
	// Among commands that groups name, one that no group takes has no name.
	isLoose := func(shape Shape) bool { return shape.Tool.Via == nil }
	if read := f.result.Tools[before:]; slices.ContainsFunc(read, func(shape Shape) bool { return !isLoose(shape) }) {
		f.result.Tools = append(f.result.Tools[:before], slices.DeleteFunc(read, isLoose)...)
	}
}

func (f *finder) readObject(class *eval.Value) {
	if f.seen[class.Node] || class.Node.Has(ir.Abstract) {
		return
	}
	f.seen[class.Node] = true
	u := usage.ViewAs(f.eval.Bare(class), &knowledge.Conventions().Record)
	keys := f.membersOf(class)
	t := f.read(u, keys)
	// A class with subclasses is a tool only if it names itself.
	if name := t.Name.Value; name != nil {
		if t.IsOnlyBase(f.reader, name) || f.isBaseName(class, name) ||
			len(f.eval.Subclasses(class)) > 0 && (isBase(class) || !f.gives(class, name)) {
			return
		}
	}
	if !t.Name.Is(eval.String) {
		f.nameByDefinition(t, class)
	}
	if !t.Name.Is(eval.String) {
		t = cmp.Or(f.readLabel(class), t)
	}
	if !t.Name.Is(eval.String) && t.Handler.Is(eval.Func) && class.Node.Contains(t.Handler.Node) {
		t.Origin, t.Object = class.Node, u.Object
		f.nameless = append(f.nameless, t)
	}
	if !t.Name.Is(eval.String) {
		f.readConstructions(class, keys)
	}
	described := t.Description.Value != nil || t.Schema.Value != nil || class.Node.Kid(ir.DocAt) != nil
	if (described || t.Handler.Is(eval.Func)) && f.qualify(t, class) {
		t.Origin, t.Object = class.Node, u.Object
		f.add(t)
	}
}

// membersOf names the members of a class, and what its constructors take.
func (f *finder) membersOf(class *eval.Value) []string {
	members := f.eval.AllMembers(class)
	for _, member := range members {
		if member.Has(ir.Constructor) {
			members = append(members, member.KidsOf(ir.ParamsAt)...)
		}
	}
	return namesOf(members)
}

// isBaseName reports whether a class only inherits the name that a mere base spells out.
func (f *finder) isBaseName(class, name *eval.Value) bool {
	return name.Node.Is(ir.String) && slices.ContainsFunc(f.eval.Ancestry(class)[1:], func(base *eval.Value) bool {
		return base.Node.Contains(name.Node) && base.Node.Contains(name.At) && name.Node.Text == name.Text &&
			len(f.eval.Subclasses(base)) > 1 && isBase(base)
	})
}

// isBase reports whether a class says that it is only there to be derived from.
func isBase(class *eval.Value) bool {
	words := knowledge.Split(class.Text)
	return class.Node.Has(ir.Abstract) || slices.Contains(words, "base") || slices.Contains(words, "abstract")
}

// readConstructions reads the objects of a class of tools that are each given a name, as an enum's members are.
func (f *finder) readConstructions(class *eval.Value, keys []string) {
	if parts := partsAmong(keys); f.strict || !parts[namePart] || !parts[descriptionPart] {
		return
	}
	for _, call := range f.eval.Constructions(class) {
		f.eval.Budget(f.reader.Steps / guessShare)
		object := f.eval.Eval(call, f.eval.FrameAt(call, nil)).First(eval.Instance)
		if object == nil || f.seen[call] || f.listed[call] || f.eval.Subclass(call.Kid(0)) != nil {
			continue
		}
		r := f.recordAt(call)
		r.nameArguments(f.parametersOf(call))
		if t := f.readIn(r, object.Frame); t.Name.Value != nil && t.Name.Value.Kind == eval.String &&
			t.Description.Is(eval.String) {
			f.seen[call], t.Origin = true, call
			f.add(t)
		}
	}
}

// nameByFiles names the classes that have no name by their files, if the project loads them from a file of that name.
func (f *finder) nameByFiles(base *eval.Value) {
	if f.nameless == nil || !base.Node.File.Language.FileModules {
		return
	}
	files, _ := f.reader.Corpus.Mentioning(base.Node.File.Path, base.Text, corpus.NoLimit)
	var loaders string
	for _, file := range files {
		loaders += loadersIn(file, base.Text)
	}
	for _, t := range f.nameless {
		dir, file := path.Split(t.Origin.File.Path)
		if slices.Contains(strings.FieldsFunc(loaders, endsFolder), path.Base(dir)) {
			t.Name = usage.Part{Value: &eval.Value{Kind: eval.String, Text: strings.TrimSuffix(file, path.Ext(file))}}
			f.add(t)
		}
	}
}

func endsFolder(r rune) bool { return r == '/' || r == '.' }

// loadersIn joins, as a path, the strings of the functions that mention a class and put a source
// file's extension after a name.
func loadersIn(file *ir.File, class string) (all string) {
	file.Root.Walk(func(n *ir.Node) bool {
		isJoined := n.Parent.Is(ir.Template) || n.Parent.Is(ir.Operator) && n.Parent.Text == "+"
		if n.Kind != ir.String || !isJoined || !slices.Contains(file.Language.Extensions, n.Text) {
			return true
		}
		texts, mentions := "", false
		n.Enclosing(ir.Function).Walk(func(part *ir.Node) bool {
			if mentions = mentions || part.Kind == ir.Name && part.Text == class; part.Kind == ir.String {
				texts += "/" + part.Text
			}
			return true
		})
		if mentions {
			all += texts
		}
		return true
	})
	return all
}

// gives reports whether a name is given in a class itself.
func (f *finder) gives(class, name *eval.Value) bool {
	holds := func(member *ir.Node) bool { return member.Contains(name.At) }
	return name.At == class.Node || name.At != nil && slices.ContainsFunc(f.eval.Members(class), holds)
}

// nameByDefinition takes the name from a method that hands out the tool's whole definition.
func (f *finder) nameByDefinition(t *tools.Tool, class *eval.Value) {
	for _, member := range f.eval.Members(class) {
		if member.Kind != ir.Function || !knowledge.Conventions().DefinitionWords.HasAny(knowledge.Split(member.Text)) {
			continue
		}
		v := f.reader.Called(f.reader.Member(t.Usage.Object, member.Text)).Value
		if v == nil || v.Kind <= eval.String || v.Kind == eval.Func {
			continue
		}
		if name := f.reader.Pick(usage.View(v), "name Name function.name", usage.IsText); name.Value != nil {
			t.Name = name
		}
	}
}

// readImplementers reads the types that have every method of a tool interface.
func (f *finder) readImplementers(contract *ir.Node) {
	if !contract.File.Language.Structural || !contract.Has(ir.Abstract) || !tools.SaysTool(contract.Text) {
		return
	}
	methods := contract.KidsOf(ir.BodyAt)
	at := slices.IndexFunc(methods, func(method *ir.Node) bool {
		words := knowledge.Split(method.Text)
		return knowledge.Conventions().SchemaWords.HasAny(words) || f.feeds != nil && slices.Contains(words, "description")
	})
	if at < 0 || len(methods) < 2 {
		return
	}
	files, _ := f.reader.Corpus.Defining(contract.File.Path, methods[at].Text, corpus.NoLimit)
	for _, file := range files {
		for _, n := range file.Root.Kids {
			receiver := n.Kid(ir.ParamsAt).Kid(0)
			if !n.Is(ir.Function) || n.Text != methods[at].Text || !receiver.Has(ir.Receiver) {
				continue
			}
			f.reader.Begin()
			object := f.eval.Typed(receiver.Kid(ir.TypeAt), nil, nil)
			if object.Kind == eval.Instance && f.hasAll(object.Of, methods) {
				f.readObject(object.Of)
			}
		}
	}
}

func (f *finder) hasAll(class *eval.Value, methods []*ir.Node) bool {
	return !slices.ContainsFunc(methods, func(method *ir.Node) bool {
		return !f.reader.Member(f.eval.Bare(class), method.Text).Is(eval.Func)
	})
}
