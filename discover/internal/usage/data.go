package usage

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/docstring"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/document"
)

const (
	// maxPathDepth bounds the calls and operators between a parser and the name of its file.
	maxPathDepth = 8
	// maxRowDepth is how far below the top of a file its tools are looked for.
	maxRowDepth = 4
)

// Data tells the evaluator what a parser or an import returns, if that is a table of tools in a file.
// Other data stays unknown, since a committed setting is often not the one that runs.
func (r *Reader) Data(loaded *eval.Value) *ir.Node {
	if loaded.Step == eval.StepCall && loaded.Name() == "parse" && knowledge.Docstrings().Parsers[loaded.Qualified()] {
		return r.splitDocstring(loaded)
	}
	file := r.LoadedFile(loaded)
	if file == nil || file.Root.Get("paths") != nil || !holdsRows(file.Root, 0) {
		return nil
	}
	return r.Literal(file, file.Root, loaded.Node)
}

// splitDocstring returns the texts that a library's parser makes of a docstring, or nil if that is not known.
func (r *Reader) splitDocstring(call *eval.Value) *ir.Node {
	text := r.PartOf(call.Args.At(0)).Value
	if text == nil || text.Kind != eval.String || call.Node == nil {
		return nil
	}
	member := func(key, text string) *document.Node {
		if text = strings.TrimSpace(text); text == "" {
			return &document.Node{Key: key}
		}
		return &document.Node{Kind: document.String, Key: key, Text: text}
	}
	parsed := docstring.Parse(text.Text)
	short, long, _ := strings.Cut(parsed.Summary, "\n")
	returns := &document.Node{Key: "returns"}
	if parsed.Result != "" {
		returns.Kind, returns.Items = document.Object, []*document.Node{member("description", parsed.Result)}
	}
	return r.literal(&document.Node{Kind: document.Object, Items: []*document.Node{
		member("description", parsed.Summary), member("long_description", long), returns, member("short_description", short),
	}}, call.Node, nil)
}

func holdsRows(n *document.Node, depth int) bool {
	if n == nil || depth >= maxRowDepth {
		return false
	}
	record := knowledge.Conventions().Record
	return slices.ContainsFunc(n.Items, func(row *document.Node) bool {
		has := func(key string) bool { return row.Get(key) != nil }
		declares := has("name") || slices.ContainsFunc(record.Schema.Alternatives(), has)
		return declares && row.Get("description").Is(document.String) || holdsRows(row, depth+1)
	})
}

// LoadedFile returns the file that a library value is parsed or imported from, or nil.
func (r *Reader) LoadedFile(v *eval.Value) *DataFile {
	var name string
	switch {
	case v.Kind != eval.External || v.Node == nil:
	case v.Step == eval.StepImport && strings.HasPrefix(v.Text, "."):
		name = v.Text
	case v.Step == eval.StepCall && v.Args.At(0) != nil && isParser(v):
		name = r.lastText(r.Eval.Force(v.Args.At(0)), 0)
	}
	if !IsData(name) {
		return nil
	}
	return r.DataFile(r.findFile(name, v.Node))
}

func isParser(call *eval.Value) bool {
	words := knowledge.Conventions()
	if !words.Parsers[call.Name()] {
		return false
	}
	module, names := call.Path()
	return words.Formats[module] || len(names) > 0 && words.Formats[names[0]]
}

// lastText returns the last constant part of the path that a file was opened by, or "" if it may be another.
func (r *Reader) lastText(v *eval.Value, depth int) string {
	var parts []*eval.Value
	switch n := v.Node; {
	case v.Kind == eval.String:
		return v.Text
	case depth > maxPathDepth:
	case v.Kind == eval.External:
		for _, step := range v.Chain() {
			if step.Step == eval.StepCall && !knowledge.Conventions().Settings[step.Name()] {
				for _, p := range r.PartsOf(step.Args.Positional) {
					parts = append(parts, p.Value)
				}
			}
		}
	case v.Kind == eval.Unknown && n.Is(ir.Call) && n.Kid(0).Is(ir.Member) && v.Awaits == nil:
		parts = append(parts, r.Eval.Eval(n.Kid(0).Kid(0), v.Frame))
	case v.Kind == eval.Unknown && (n.Is(ir.Template) || n.Is(ir.Operator) && (n.Text == "/" || n.Text == "+")):
		parts = append(parts, r.Eval.Eval(n.Kid(len(n.Kids)-1), v.Frame))
	}
	for _, part := range slices.Backward(parts) {
		// A mode or an encoding may follow the path.
		if text := r.lastText(part, depth+1); path.Ext(text) != "" {
			return text
		}
	}
	return ""
}

// findFile returns the file that a path means beside a node's file, or else the only one in its package that ends so.
func (r *Reader) findFile(name string, at *ir.Node) string {
	name = strings.ReplaceAll(name, `\`, "/")
	files := r.Files(path.Base(name))
	if beside := path.Join(path.Dir(at.File.Path), name); slices.Contains(files, beside) {
		return beside
	}
	home, end := r.Home(at).Dir, path.Clean("/"+name)
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return !strings.HasSuffix("/"+file, end) || home != "." && !strings.HasPrefix(file, home+"/")
	})
	if len(files) != 1 {
		return ""
	}
	return files[0]
}

// contribution returns what the manifest of a VS Code extension says of the tool that a call registers.
func (r *Reader) contribution(u *Usage) []Part {
	name := TextOf(r.PartOf(u.Args.At(0)).Value)
	for _, tool := range r.Contributions(u) {
		if tool.Get("name").Value() == name {
			return []Part{r.PartOf(&eval.Item{Node: r.literal(tool, u.Node, nil), Frame: u.Frame})}
		}
	}
	return nil
}

// Contributions returns the tools that the manifest of the VS Code extension around a call declares.
func (r *Reader) Contributions(u *Usage) []*document.Node {
	manifest := r.DataFile(path.Join(r.Home(u.Node).Dir, "package.json"))
	return manifest.Root.Get("contributes").Get("languageModelTools").Elements()
}
