package rows

import (
	"path"
	"strings"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// readCode gives a tool the function, class or module that its row names, and the schema that stands there.
func (f *finder) readCode(t *tools.Tool, loader *ir.Node) {
	r := f.reader
	for _, p := range r.PickAll(t.Usage, rowWords().Code) {
		module, member := f.moduleNamed(p.Value, loader)
		if module == nil {
			continue
		}
		code := usage.Part{Value: module}
		for _, name := range append(r.PickAll(t.Usage, rowWords().Member), usage.Part{Value: member}) {
			if own := r.Member(module, name.Value.Text); own.Is(eval.Func) || own.Is(eval.Class) {
				code = own
			}
		}
		if class := code.Value.First(eval.Class); class != nil {
			code.Value = r.Eval.Bare(class)
		}
		if !code.Is(eval.Func) {
			record, form := usage.View(code.Value), &knowledge.Conventions().Record
			if t.Schema.Value == nil {
				t.Schema = r.Pick(record, form.Schema, func(v *eval.Value) bool { return !v.Is(eval.Func) })
			}
			code = r.Pick(record, form.Handler+" default main", usage.IsFunction)
		}
		if code.Value != nil {
			t.Handler, t.BySignature = code, !loader.File.Language.TypesErased
			return
		}
	}
}

// moduleNamed reads "pkg/file", "pkg/file.ext", "pkg.file" or one of those followed by a member, as in "pkg.file:run".
func (f *finder) moduleNamed(v *eval.Value, loader *ir.Node) (module, member *eval.Value) {
	if v.Kind != eval.String || strings.ContainsAny(v.Text, " \n") {
		return nil, nil
	}
	name, inner := v.Text, ""
	file := f.fileNamed(name, loader)
	if at := strings.LastIndexAny(name, ":#."); file == nil && at > 0 {
		file, inner = f.fileNamed(strings.TrimSuffix(name[:at], ":"), loader), name[at+1:]
	}
	if file == nil {
		return nil, nil
	}
	return f.reader.Eval.OwnModule(file.Root), &eval.Value{Kind: eval.String, Text: inner}
}

// fileNamed returns the source whose path ends as a name does. Of several, it is the nearest to the loader.
func (f *finder) fileNamed(name string, loader *ir.Node) *ir.File {
	if ir.LanguageOf(name) != nil {
		name = strings.TrimSuffix(name, path.Ext(name))
	} else if !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, ".", "/")
	}
	if f.stems == nil {
		f.stems = map[string][]*corpus.Source{}
		for _, source := range f.reader.Corpus.Members {
			stem := path.Base(stemOf(source.Path))
			f.stems[stem] = append(f.stems[stem], source)
		}
	}
	nearest, best := "", -1
	for _, source := range f.stems[path.Base(name)] {
		shared := 0
		for shared < min(len(source.Path), len(loader.File.Path)) && source.Path[shared] == loader.File.Path[shared] {
			shared++
		}
		if strings.HasSuffix("/"+stemOf(source.Path), path.Clean("/"+name)) && shared > best {
			nearest, best = source.Path, shared
		}
	}
	return f.reader.Corpus.File(nearest)
}

// stemOf returns the path by which a source is imported.
func stemOf(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/__init__")
}

// effectsOf returns the capabilities that a row's command or address shows.
func (f *finder) effectsOf(row *usage.Usage) (can []string) {
	isText := func(v *eval.Value) bool { return usage.TextOf(v) != "" }
	if command := f.reader.Pick(row, rowWords().Command, isText).Value; command != nil {
		can = append(can, "process_start")
		// A placeholder or a variable is where an argument may go.
		if strings.ContainsAny(usage.TextOf(command), "{$") {
			can = append(can, "code_execution")
		}
	}
	if f.reader.Pick(row, rowWords().Address, isText).Value != nil {
		can = append(can, "network_egress")
	}
	return can
}
