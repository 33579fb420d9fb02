// Package shapes finds what a project itself marks as tools, where no known form leads
// to them: near a site that stayed unresolved, and in a package with no other tool.
package shapes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Result is what has the shape of a tool.
type Result struct {
	Tools      []Shape
	Unresolved []tools.Unresolved
}

// Shape is a tool that no known form defines.
type Shape struct {
	Tool *tools.Tool
	Name string
	// Feeds is the unresolved entry that it is taken to be part of, or nil.
	Feeds *tools.Unresolved
}

// Options say which files are looked at.
type Options struct {
	// Agentic tells whether a file imports a known SDK.
	Agentic func(*corpus.Source) bool
	// Everything turns the tests of words off.
	Everything bool
}

type finder struct {
	reader  *usage.Reader
	eval    *eval.Evaluator
	found   *tools.Set
	options Options
	result  Result
	// names are those that forms have defined, each after its language family.
	names map[string]bool
	// homes are the packages that have a tool.
	homes    map[corpus.Home]bool
	seen     map[*ir.Node]bool
	listed   map[*ir.Node]bool
	searched map[*corpus.Source]bool
	packages map[corpus.Home]bool
	// handlers are those of the tools that forms have defined.
	handlers map[*ir.Node]bool
	// nameless are the classes of the current base that have code to run and no name.
	nameless []*tools.Tool
	// unnamed are the records whose name is known only at run time.
	unnamed []*tools.Tool
	// dispatchers are the functions that run a tool by its name.
	dispatchers []*ir.Node
	// registrations are the calls that may give a tool only its name and its code.
	registrations []*ir.Node
	renamings     []renaming
	// separators remembers what joins the names of each class of groups.
	separators map[*ir.Node]string
	// feeds is the entry near which the current search is made, or nil.
	feeds *tools.Unresolved
	// strict is set where nothing else says that the code serves a model, so a tool must have a schema.
	strict bool
}

// Find returns the shapes that are not among the tools already found.
func Find(r *usage.Reader, found *tools.Set, o Options) Result {
	f := &finder{
		reader: r, eval: r.Eval, found: found, options: o, names: map[string]bool{}, homes: map[corpus.Home]bool{},
		seen: map[*ir.Node]bool{}, searched: map[*corpus.Source]bool{}, packages: map[corpus.Home]bool{},
		separators: map[*ir.Node]string{}, listed: map[*ir.Node]bool{}, handlers: map[*ir.Node]bool{},
	}
	for _, d := range found.Definitions {
		if d.Handler.Is(eval.Func) {
			f.handlers[d.Handler.Value.First(eval.Func).Node] = true
		}
		if f.seen[d.Origin] = true; d.Usage.Form.Serves == inventory.Tool {
			f.names[d.Origin.File.Language.Family+d.Declared], f.homes[r.Home(d.Origin)] = true, true
		}
	}
	f.nearUnresolved()
	f.nearHandWrittenServers()
	f.nearOwnProtocols()
	repliers := f.nearReplies()
	f.undescribed()
	f.inPackagesWithoutTools()
	f.rename()
	f.reportUnnamed()
	f.reportOwnClient(repliers)
	return f.result
}

// nearUnresolved searches where a registry is filled in a way that cannot be followed.
func (f *finder) nearUnresolved() {
	// A server's own registration says best where the tools go.
	rank := func(entry *tools.Unresolved) int {
		if entry.Scope == nil {
			return 2
		}
		if entry.Scope.Kind == inventory.ScopeServer {
			return 0
		}
		return 1
	}
	entries := slices.Clone(f.found.Unresolved)
	slices.SortStableFunc(entries, func(a, b *tools.Unresolved) int { return cmp.Compare(rank(a), rank(b)) })
	for _, entry := range entries {
		isOpen := entry.Reason == tools.UnknownName || entry.Reason == tools.UnknownList || entry.Reason == tools.Limit
		if path := entry.Node.File.Path; isOpen && !entry.Offers && !f.reader.IsSDK(path) {
			f.search(f.reader.Corpus.Source(path), entry)
		}
	}
}

// nearHandWrittenServers searches around the code that answers "tools/list" with no SDK.
func (f *finder) nearHandWrittenServers() {
	const method = "tools/list"
	word := corpus.NewWord(method)
	for _, source := range f.reader.Corpus.Members {
		if !source.Has(word) {
			continue
		}
		var answers []*ir.Node
		if file := f.reader.Corpus.File(source.Path); file != nil {
			file.Root.Walk(func(n *ir.Node) bool {
				if n.Kind == ir.String && n.Text == method && isComparedWith(n) {
					answers = append(answers, n)
				}
				return true
			})
		}
		before := len(f.result.Tools)
		if answers != nil {
			f.search(source, nil)
		}
		if len(f.result.Tools) > before || f.homes[f.reader.Corpus.HomeOf(source)] {
			continue
		}
		for _, n := range answers {
			f.result.Unresolved = append(f.result.Unresolved, tools.Unresolved{
				Node: cmp.Or(n.Enclosing(ir.Block), n), Site: n, Framework: "mcp", Reason: tools.UnknownList,
				Detail: "this code answers tools/list without an SDK, and its tools were not found",
			})
		}
	}
}

func isComparedWith(n *ir.Node) bool {
	return n.Parent.Is(ir.Operator) && n.Parent.Text == "==" || n.Parent.Parent.Is(ir.Case) || n.Parent.Text == "equals"
}

// nearOwnProtocols searches a project that may run tools in a way of its own, so that no site shows at all.
func (f *finder) nearOwnProtocols() {
	families := map[string]bool{}
	for home := range f.homes {
		families[home.Family] = true
	}
	for _, source := range f.reader.Corpus.Members {
		if families[source.Language.Family] || f.packages[f.reader.Corpus.HomeOf(source)] {
			continue
		}
		if namesOwnProtocol(source) || f.options.Agentic(source) {
			f.search(source, nil)
		}
	}
}

// nearReplies searches around the files that take tool calls out of a model's reply, and returns them.
func (f *finder) nearReplies() (repliers []*corpus.Source) {
	for _, source := range f.reader.Corpus.Members {
		if slices.ContainsFunc(words().replies, source.Has) && !f.reader.IsSDK(source.Path) {
			repliers = append(repliers, source)
			f.search(source, nil)
		}
	}
	return repliers
}

// undescribed reads the tools of which code has only a name. Dispatchers count where there is no other tool.
func (f *finder) undescribed() {
	for _, call := range f.registrations {
		f.readRegistration(call)
	}
	if len(f.homes) == 0 {
		for _, fn := range f.dispatchers {
			f.readDispatcher(fn)
		}
	}
}

// reportOwnClient says that the list is not known, where tools go to a model by a way that no site shows.
func (f *finder) reportOwnClient(repliers []*corpus.Source) {
	runsUnseen := len(f.homes) == 0 && f.dispatchers != nil
	if len(f.result.Tools) == 0 && !runsUnseen || len(f.found.Unresolved)+len(f.result.Unresolved) > 0 {
		return
	}
	for _, source := range repliers {
		var place *ir.Node
		if file := f.reader.Corpus.File(source.Path); file != nil {
			file.Root.Any(func(n *ir.Node) bool {
				if knowledge.Conventions().ReplyWords[n.Text] && n.Kind != ir.Class && n.Kind != ir.Function {
					place = n
				}
				return place != nil
			})
		}
		if place != nil {
			f.result.Unresolved = append(f.result.Unresolved, tools.Unresolved{
				Node: place, Framework: knowledge.Conventions().Record.FrameworkName(), Reason: tools.UnknownList,
				Detail: "this project runs a model's tool calls by itself, and the list that it sends was not followed",
			})
			return
		}
	}
}

// inPackagesWithoutTools reads only unmistakable tools, as those of an SDK that is not known are.
func (f *finder) inPackagesWithoutTools() {
	f.feeds, f.strict = nil, true
	f.readFiles(slices.DeleteFunc(slices.Clone(f.reader.Corpus.Members), func(source *corpus.Source) bool {
		return f.homes[f.reader.Corpus.HomeOf(source)]
	}))
}

// reportUnnamed reports a record that is named at run time, in each package where nothing else is unresolved.
func (f *finder) reportUnnamed() {
	open := map[corpus.Home]bool{}
	for _, entry := range f.found.Unresolved {
		open[f.reader.Home(entry.Node)] = true
	}
	for _, t := range f.unnamed {
		if home := f.reader.Home(t.Origin); !open[home] {
			open[home] = true
			f.result.Unresolved = append(f.result.Unresolved, tools.Unresolved{
				Node: t.Origin, Framework: t.Usage.Form.FrameworkName(), Reason: tools.UnknownName,
				Detail: "the tool's name is known only at run time",
			})
		}
	}
}

// search reads the packages that can see a file or that it can see.
func (f *finder) search(from *corpus.Source, feeds *tools.Unresolved) {
	f.feeds = feeds
	if group := f.reader.Corpus; !f.packages[group.HomeOf(from)] {
		f.packages[group.HomeOf(from)] = true
		f.readFiles(slices.Concat(group.Near(from.Path, true), group.Near(from.Path, false)))
	}
	if feeds != nil && feeds.Value != nil {
		f.readOwnerOf(feeds.Value)
		if feeds.Reason != tools.UnknownList {
			f.readSourcesOf(feeds)
		}
	}
}

func (f *finder) readFiles(sources []*corpus.Source) {
	sources = slices.DeleteFunc(sources, func(source *corpus.Source) bool {
		again := f.searched[source]
		f.searched[source] = true
		return again || !f.options.Everything && !mayHoldShape(source, f.strict) || f.reader.IsSDK(source.Path)
	})
	for _, file := range f.reader.Corpus.Files(sources) {
		file.Root.Walk(f.readNode)
	}
}

// guessShare divides the steps that a record gets. Most records are no tools, and a bundle has thousands.
const guessShare = 5

func (f *finder) readNode(n *ir.Node) bool {
	if f.seen[n] {
		return n.Kind == ir.Class
	}
	f.reader.Begin()
	switch n.Kind {
	case ir.Class:
		f.readClass(n)
		f.readImplementers(n)
		f.readEnum(n)
		f.readMarked(n)
	case ir.Function:
		if f.readMarked(n); !f.strict && usesTool(eval.FunctionName(n)) && n.Kid(ir.BodyAt) != nil {
			f.dispatchers = append(f.dispatchers, n)
		}
	case ir.List:
		f.readPlain(n)
	case ir.Map, ir.Call:
		f.eval.Budget(f.reader.Steps / guessShare)
		f.readRecord(n)
		f.readFactory(n)
		f.readBuilder(n)
		if f.readPlain(n); !f.strict && registersTool(n) && !f.found.Sites[n] && !f.listed[n] {
			f.registrations = append(f.registrations, n)
		}
	}
	return true
}

// isUnmistakable reports whether a tool has a description and either a schema or a mark, which makes its signature one.
func isUnmistakable(t *tools.Tool) bool {
	built := t.Usage.Form.Builder && t.Handler.Value != nil
	return t.Description.Value != nil && (t.Schema.Value != nil || t.Usage.Target != nil || built)
}

// isOnlyCode reports whether a class describes nothing, and its own method runs a tool that a form has named.
func (f *finder) isOnlyCode(t *tools.Tool) bool {
	if t.Description.Value != nil || !t.Origin.Is(ir.Class) || !t.Handler.Is(eval.Func) {
		return false
	}
	method := t.Handler.Value.First(eval.Func).Node
	return f.handlers[method] && t.Origin.Contains(method)
}

func (f *finder) add(t *tools.Tool) {
	if t.Name.Value == nil || f.strict && !isUnmistakable(t) || f.isOnlyCode(t) {
		return
	}
	isComputed := t.Name.Node.Is(ir.Call) && len(t.Name.Node.Kids) > 2
	if usage.IsOpaque(t.Name.Value) && !isComputed && t.Object == nil && t.Schema.Value != nil &&
		t.Description.Value != nil {
		f.unnamed = append(f.unnamed, t)
	}
	t.Confidence = inventory.Medium
	for _, name := range t.Name.Value.Options() {
		// No API takes a blank in a name, but a class of tools may be described in a prompt.
		mayHaveBlanks := t.Object != nil && t.Description.Value != nil && t.Schema.Value != nil
		isName := name.Kind == eval.String && name.Text != "" && !strings.ContainsAny(name.Text, "<>{}") &&
			(mayHaveBlanks || !strings.ContainsAny(name.Text, " \n"))
		if isName && !tools.IsFallback(name, t.Name.Value) && !tools.IsPlaceholder(name, t.Name.Value) {
			f.list(t, name.Text)
		}
	}
}

func (f *finder) list(t *tools.Tool, name string) {
	if !f.names[t.Origin.File.Language.Family+name] {
		f.homes[f.reader.Home(t.Origin)], f.listed[t.Origin] = true, true
		f.result.Tools = append(f.result.Tools, Shape{Tool: t, Name: name, Feeds: f.feeds})
	}
}
