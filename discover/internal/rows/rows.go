// Package rows finds the tools that are rows of a data file, where the evaluator cannot follow
// the code that loads them: through a listed folder, a validation model or an embedded file.
package rows

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/document"
)

// Options say where rows are looked for.
type Options struct {
	Files *Files
	// Agentic tells whether a file imports a known SDK.
	Agentic func(*corpus.Source) bool
}

type finder struct {
	reader *usage.Reader
	found  *tools.Set
	// names are those that code has defined, and read the files whose rows the evaluator has led to.
	names, read map[string]bool
	// serves is true where the code is known to serve a model. Elsewhere a row must have a model's schema.
	serves bool
	bridge *bridge
	// stems holds the sources by their base names, without the extension.
	stems map[string][]*corpus.Source
}

func rowWords() *knowledge.RowWords { return &knowledge.Conventions().Row }

// Define adds the rows of the files that a group's code loads.
func Define(r *usage.Reader, found *tools.Set, o Options) {
	if len(o.Files.folders) == 0 {
		return
	}
	f := &finder{reader: r, found: found, names: map[string]bool{}, read: map[string]bool{}}
	for _, d := range found.Definitions {
		f.read[d.Origin.File.Path] = true
		f.names[d.Declared] = f.names[d.Declared] || d.Usage.Form.Serves == inventory.Tool
	}
	f.serves = found.Definitions != nil || found.Unresolved != nil || slices.ContainsFunc(r.Corpus.Members, o.Agentic)
	f.bridge = bridgeAmong(found.Unresolved)
	loaded := o.Files.loadedBy(r.Corpus)
	for _, name := range slices.Sorted(maps.Keys(loaded)) {
		if !f.read[name] && f.mayHoldRows(name, r.Corpus.Text(name)) {
			f.readFile(r.DataFile(name), loaded[name])
		}
	}
}

// mayHoldRows spares parsing most files.
func (f *finder) mayHoldRows(name, text string) bool {
	has := func(word string) bool { return strings.Contains(text, word) }
	if has("operationId") && has("paths") && (has("openapi") || has("swagger")) {
		return f.bridge != nil
	}
	return (has("ool") || has("unction") || has("chema") || has("properties") || isToolsPath(name)) &&
		descriptionKey.MatchString(text)
}

// descriptionKey matches one whose value is no number, as it is in a model's vocabulary.
var descriptionKey = regexp.MustCompile(`desc\w*["']?\s*[:=]\s*(\d*[^\s\d,]|\d+ )`)

// holdsTools reports whether the name of a key, a file or a folder says that tools stand in it.
func holdsTools(name string) bool { return tools.SaysTool(name) || rowWords().Holders[name] }

func isToolsPath(file string) bool {
	return holdsTools(strings.TrimSuffix(path.Base(file), path.Ext(file))) || holdsTools(path.Base(path.Dir(file)))
}

func (f *finder) readFile(file *usage.DataFile, at mention) {
	switch {
	case file.Root == nil || rowWords().Translations.HasAny(strings.Split(file.Path, "/")):
	case file.Root.Get("paths") != nil:
		f.readOperations(file, at)
	default:
		rows := f.rowsIn(file.Root, isToolsPath(file.Path), 0)
		if rows == nil {
			return
		}
		if loader := f.nodeAt(at); loader != nil {
			for _, row := range rows {
				f.reader.Begin()
				f.readRow(f.reader.Literal(file, row, loader), row.Key, loader)
			}
		}
	}
}

// nodeAt returns the innermost node around a mention, or nil in an SDK's own source or one that cannot be parsed.
func (f *finder) nodeAt(at mention) *ir.Node {
	file := f.reader.Corpus.File(at.source.Path)
	if file == nil || f.reader.IsSDK(file.Path) {
		return nil
	}
	inner := file.Root
	inner.Walk(func(n *ir.Node) bool {
		if int(n.Start) <= at.offset && at.offset < int(n.End) {
			inner = n
		}
		return true
	})
	return inner
}

// maxDepth is how far below the top of a file its tools are looked for.
const maxDepth = 6

// rowsIn returns the tools at or below a value. It is marked if what is around it says that it holds tools.
func (f *finder) rowsIn(n *document.Node, marked bool, depth int) (rows []*document.Node) {
	kind := cmp.Or(n.Get("kind").Value(), n.Get("type").Value())
	if f.isRow(n, marked || holdsTools(kind)) {
		return []*document.Node{n}
	}
	if slices.ContainsFunc(n.Items, func(member *document.Node) bool { return rowWords().Recordings[member.Key] }) {
		return nil
	}
	// Below a record, only a key can say that tools follow.
	isRecord := slices.ContainsFunc(n.Members(), func(member *document.Node) bool { return member.Is(document.String) })
	for _, item := range n.Items {
		if depth < maxDepth && item.Items != nil && !knowledge.Conventions().ParameterKeys[item.Key] {
			inner := holdsTools(item.Key) || item.Key == "function" || marked && (!isRecord || depth == 0 && !isDescribed(n))
			rows = append(rows, f.rowsIn(item, inner, depth+1)...)
		}
	}
	return rows
}

func pick(n *document.Node, selector knowledge.Selector, kinds ...document.Kind) *document.Node {
	for _, alternative := range selector.Alternatives() {
		member := n
		for key := range strings.SplitSeq(alternative, ".") {
			member = member.Get(key)
		}
		if member != nil && slices.Contains(kinds, member.Kind) {
			return member
		}
	}
	return nil
}

func isDescribed(n *document.Node) bool {
	return pick(n, rowWords().Form.Description, document.String) != nil
}

// maxWord is the most bytes that are taken for one word, since some scripts write a sentence without blanks.
const maxWord = 16

func (f *finder) isRow(n *document.Node, marked bool) bool {
	holdsOthers := func(member *document.Node) bool {
		return holdsTools(member.Key) && slices.ContainsFunc(member.Items, isDescribed)
	}
	if !isDescribed(n) || slices.ContainsFunc(n.Items, holdsOthers) {
		return false
	}
	form := &rowWords().Form
	schema := pick(n, form.Schema, document.Object, document.List)
	isForModel := schema.Get("properties") != nil && knowledge.Conventions().ModelSchemaKeys[schema.Key] &&
		pick(n, form.Name, document.String) != nil && (marked || f.serves || schema.Key != "parameters")
	works := slices.ContainsFunc(n.Items, func(member *document.Node) bool { return rowWords().Work[member.Key] })
	// A form's labels may have the same keys, but are no sentences, and "parameters" is one of them.
	description := pick(n, form.Description, document.String).Text
	isLabels := pick(n, "parameters params inputSchema", document.String) != nil ||
		len(description) <= maxWord && !strings.Contains(description, " ")
	return isForModel || marked && f.serves && !isLabels && (schema != nil || works)
}

func (f *finder) readRow(row *ir.Node, key string, loader *ir.Node) {
	r := f.reader
	u := usage.ViewAs(r.Eval.Eval(row, nil), &rowWords().Form)
	t := tools.Read(r, u, f.found)
	t.Origin, t.Confidence = row, inventory.Medium
	feeds, name := f.fedBy(u, loader)
	if name.Value != nil {
		t.Name = name
	} else if t.Name.Value == nil && key != "" && !holdsTools(key) {
		t.Name.Value = &eval.Value{Kind: eval.String, Text: key}
	}
	declared := usage.TextOf(t.Name.Value)
	if declared == "" || strings.ContainsAny(declared, " \n{") || f.names[declared] {
		return
	}
	if f.readCode(t, loader); !t.Handler.Is(eval.Func) {
		t.Can = f.effectsOf(u)
	}
	f.define(t, declared, feeds)
}

// define adds a tool, in the scope of the registration that it feeds, which may be nil.
func (f *finder) define(t *tools.Tool, name string, feeds *tools.Unresolved) {
	if d := f.found.Define(t, name); feeds != nil && feeds.Scope != nil {
		feeds.Scope.Place(tools.Placement{Definition: d, Name: name, At: feeds.Node})
	}
}

// fedBy returns the open registration, in the loader's package, that a row is taken to go to.
// If that reads its name from members which the row has, it returns that name too.
func (f *finder) fedBy(row *usage.Usage, loader *ir.Node) (feeds *tools.Unresolved, name usage.Part) {
	for _, entry := range f.found.Unresolved {
		isOpen := entry.Reason == tools.UnknownName || entry.Reason == tools.UnknownList || entry.Reason == tools.Limit ||
			entry.Reason == tools.Elsewhere && entry.Node.File == loader.File
		if !isOpen || entry.Offers || entry.Scope == nil || f.reader.Home(entry.Node) != f.reader.Home(loader) {
			continue
		}
		if members := membersOf(entry.Value); members != "" && entry.Reason == tools.UnknownName {
			if name = f.reader.Pick(row, knowledge.Selector(members), usage.IsText); name.Value != nil {
				return entry, name
			}
		}
		if feeds == nil || feeds.Scope.Kind != inventory.ScopeServer && entry.Scope.Kind == inventory.ScopeServer {
			feeds = entry
		}
	}
	return feeds, usage.Part{}
}

// membersOf returns, as a selector, the members by which an unknown value was taken from a variable.
func membersOf(v *eval.Value) string {
	if v == nil {
		return ""
	}
	var members []string
	for _, option := range v.Options() {
		for n := option.Node; usage.IsOpaque(option) && n.Is(ir.Member); n = n.Kid(0) {
			members = slices.Insert(members, 0, n.Text)
		}
		if members != nil {
			break
		}
	}
	return strings.Join(members, ".")
}
