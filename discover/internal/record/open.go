package record

import (
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/reach"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// openPackages returns those where not all the code that a tool may run is known, each with its suspects.
func (b *builder) openPackages(closed reach.Result) (packages []inventory.OpenPackage) {
	var leads []reach.Lost
	for _, d := range b.in.Found.Definitions {
		form := d.Usage.Form
		isOwn := form.Can == nil && form.Kind != knowledge.Prebuilt && form.Name != "" && form.Reaches == ""
		if isOwn && len(b.in.Handlers[d].Own) == 0 {
			leads = append(leads, reach.Lost{Node: d.Origin, Reason: "the code of a tool was not found"})
		}
	}
	for _, entry := range b.in.Found.Unresolved {
		if entry.Reason != tools.Elsewhere {
			leads = append(leads, reach.Lost{Node: entry.Node, Reason: "a registration is unresolved"})
		}
	}
	open := map[corpus.Home]int{}
	for _, lead := range append(leads, closed.Lost...) {
		home := b.reader.Home(lead.Node)
		if _, known := open[home]; !known && !b.reader.IsSDK(lead.Node.File.Path) {
			open[home] = len(packages)
			opened := inventory.OpenPackage{Dir: home.Dir, Location: reach.Locate(lead.Node), Reason: lead.Reason}
			packages = append(packages, opened)
		}
	}
	sources := slices.DeleteFunc(slices.Clone(b.reader.Corpus.Members), func(source *corpus.Source) bool {
		_, isOpen := open[b.reader.Corpus.HomeOf(source)]
		return !isOpen || !mayHoldSuspect(source)
	})
	repeats := map[inventory.Sum]int{}
	for _, file := range b.reader.Corpus.Files(sources) {
		p := &packages[open[b.reader.Home(file.Root)]]
		file.Root.Walk(func(n *ir.Node) bool {
			if closed.Watched[n] {
				return false
			}
			if name := b.suspectName(n); name != "" {
				suspect := b.graph.Shape(n, name)
				// A second call like the first is a new one.
				repeats[suspect.Digest]++
				suspect.Code = inventory.Code{Shape: inventory.SumOf(append(suspect.Digest[:], byte(repeats[suspect.Digest])))}
				suspect.Digest, p.Suspects = suspect.Code.Shape, append(p.Suspects, suspect)
			}
			return true
		})
	}
	return packages
}

type suspectWords struct{ calls, modules, bare []corpus.Word }

var suspicious = sync.OnceValue(func() (words suspectWords) {
	prepare := func(set knowledge.Set) (prepared []corpus.Word) {
		for text := range set {
			prepared = append(prepared, corpus.NewWord(text))
		}
		return prepared
	}
	watching := knowledge.Watching()
	return suspectWords{
		prepare(watching.DangerousCalls),
		prepare(watching.DangerousModules),
		prepare(watching.DangerousGlobals),
	}
})

var description = corpus.NewWord("escription")

func mayHoldSuspect(source *corpus.Source) bool {
	words := suspicious()
	imported := source.Language.DottedNames || slices.ContainsFunc(words.modules, source.MayHave)
	return imported && slices.ContainsFunc(words.calls, source.MayHave) ||
		slices.ContainsFunc(words.bare, source.MayHave) ||
		source.SaysTool() && source.Spells(description)
}

// suspectName names a dangerous call or a definition in the shape of a tool, and is "" for any other node.
func (b *builder) suspectName(n *ir.Node) string {
	watching := knowledge.Watching()
	switch {
	case (n.Kind == ir.Map || n.Kind == ir.Call) && isToolShaped(n) && b.reader.Corpus.Source(n.File.Path).SaysTool():
		return "a record with a name and a description"
	case n.Kind != ir.Call:
		return ""
	}
	callee := n.Kid(0)
	if !watching.DangerousCalls[callee.Text] && !watching.DangerousGlobals[callee.Text] && callee.Kind != ir.Name {
		return ""
	}
	b.reader.Begin()
	v := b.reader.Shallow.Callee(n, b.reader.Eval.FrameAt(n, nil)).First(eval.External)
	if v == nil {
		return ""
	}
	module, names := v.Path()
	name := v.Qualified()
	isKnown := watching.DangerousModules.Covers(name) || module == "" && n.File.Language.DottedNames
	if watching.DangerousGlobals[name] ||
		isKnown && slices.ContainsFunc(names, func(s string) bool { return watching.DangerousCalls[s] }) {
		return name
	}
	return ""
}

func isToolShaped(n *ir.Node) bool {
	var keys []string
	for _, pair := range n.Kids {
		if pair.Is(ir.Pair) {
			keys = append(keys, strings.ToLower(pair.Kid(0).Text))
		}
	}
	form := knowledge.Conventions().Record
	has := func(selector knowledge.Selector) bool {
		isKey := func(key string) bool { return slices.Contains(keys, strings.ToLower(key)) }
		return slices.ContainsFunc(selector.Alternatives(), isKey)
	}
	return slices.Contains(keys, "description") && has(form.Name) &&
		(has(form.Schema) || has(form.Handler) || n.Parent.Is(ir.Decorator))
}
