package usage

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/document"
)

// DataFile is a JSON, YAML or TOML file of the scanned folder. Root is nil if it does not parse.
type DataFile struct {
	Path, Text string
	Root       *document.Node

	sha256     string
	operations []Operation
	// The rest is set once code is known to load it. lines are the spans of its lines, without their margins.
	file    *ir.File
	whole   *ir.Node
	loaders []*ir.Node
	lines   []ir.Span
}

var parsers = map[string]func([]byte) (*document.Node, error){
	".json": document.LooseJSON, ".yaml": document.LooseYAML, ".yml": document.LooseYAML, ".toml": document.TOML,
}

// IsData reports whether a file's name is that of a DataFile.
func IsData(name string) bool { return parsers[strings.ToLower(path.Ext(name))] != nil }

// DataFile returns a file that IsData, or nil for "".
func (r *Reader) DataFile(name string) *DataFile {
	if name == "" || r.dataFiles[name] != nil {
		return r.dataFiles[name]
	}
	text, content := r.Corpus.Load(name)
	file := &DataFile{Path: name, Text: text, sha256: content.SHA256}
	// What does not parse stays unknown, and is reported where it is handed over.
	file.Root, _ = parsers[strings.ToLower(path.Ext(name))](document.Decode([]byte(text)))
	r.dataFiles[name] = file
	return file
}

// Loaders returns the places that load the tools of a data file. A source file has none.
func (r *Reader) Loaders(name string) []*ir.Node {
	if file := r.dataFiles[name]; file != nil {
		return file.loaders
	}
	return nil
}

// Table returns all of a data file that holds tools as a literal, or nil. One that may have YAML tags has none,
// since a literal does not show them.
func (r *Reader) Table(name string) *ir.Node {
	if file := r.dataFiles[name]; file != nil && file.whole != nil && !yamlTag.MatchString(file.Text) {
		return file.whole
	}
	return nil
}

var yamlTag = regexp.MustCompile(`(?:^|[\s\[{,])![^\s=]`)

// Literal returns a part of a file as if it were code in the language of its loader. It is the same each time.
func (r *Reader) Literal(file *DataFile, data *document.Node, loader *ir.Node) *ir.Node {
	if file.file == nil {
		file.file = &ir.File{Path: file.Path, Language: loader.File.Language, Text: file.Text}
		file.file.Root, file.lines = &ir.Node{Kind: ir.Module, File: file.file}, linesOf(file.Text)
		file.whole = r.literal(file.Root, file.file.Root, file.lines)
		r.Corpus.Adopt(file.file, file.sha256, loader.File.Path)
	}
	if !slices.Contains(file.loaders, loader) {
		file.loaders = append(file.loaders, loader)
	}
	return r.literal(data, file.file.Root, file.lines)
}

func linesOf(text string) (lines []ir.Span) {
	start := 0
	for line := range strings.Lines(text) {
		margin := len(line) - len(strings.TrimLeft(line, " \t"))
		lines = append(lines, ir.Span{Start: int32(start + margin), End: int32(start + len(line))})
		start += len(line)
	}
	return lines
}

type placedData struct {
	data *document.Node
	at   *ir.Node
}

// literal writes data out below a node. Where it has no line among the lines, it stands where that node does.
func (r *Reader) literal(data *document.Node, at *ir.Node, lines []ir.Span) *ir.Node {
	if n := r.literals[placedData{data, at}]; n != nil {
		return n
	}
	return writer{at, lines, r.literals}.write(at, data)
}

type writer struct {
	at      *ir.Node
	lines   []ir.Span
	written map[placedData]*ir.Node
}

func (w writer) node(parent *ir.Node, kind ir.Kind, text string, line int) *ir.Node {
	n := &ir.Node{Kind: kind, Text: text, Parent: parent, File: parent.File, Start: parent.Start, End: parent.End}
	if line > 0 && line <= len(w.lines) {
		n.Start, n.End = w.lines[line-1].Start, w.lines[line-1].End
	}
	return n
}

var literalKinds = map[document.Kind]ir.Kind{
	document.Null: ir.Null, document.Bool: ir.Bool, document.Number: ir.Number, document.String: ir.String,
	document.List: ir.List, document.Object: ir.Map,
}

func (w writer) write(parent *ir.Node, data *document.Node) *ir.Node {
	n := w.node(parent, literalKinds[data.Kind], data.Text, data.Line)
	if data.Kind == document.Object || parent == w.at {
		w.written[placedData{data, w.at}] = n
	}
	// Code that walks an object meets its members as they are written.
	byLine := func(a, b *document.Node) int { return cmp.Compare(a.Line, b.Line) }
	items := data.Items
	if data.Kind == document.Object {
		items = slices.SortedStableFunc(slices.Values(items), byLine)
	}
	for _, item := range items {
		var kid *ir.Node
		if data.Kind == document.List {
			kid = w.write(n, item)
		} else {
			kid = w.node(n, ir.Pair, "", item.Line)
			kid.Kids = []*ir.Node{w.node(kid, ir.String, item.Key, 0), w.write(kid, item)}
			kid.End = max(kid.End, kid.Kids[1].End)
		}
		n.Kids, n.End = append(n.Kids, kid), max(n.End, kid.End)
	}
	return n
}
