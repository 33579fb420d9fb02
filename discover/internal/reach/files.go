package reach

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/grammars/ir"
)

// Files finds the files of a scan that a string may name. It is safe for concurrent use.
type Files struct {
	index func() *fileIndex
}

type fileIndex struct {
	// byName holds each file under its base name, and byFolder under that of its folder.
	byName, byFolder map[string][]string
}

// NewFiles indexes a listing when it is first asked. Without tests, it leaves out their files.
func NewFiles(listing *tree.Listing, tests bool) *Files {
	return &Files{sync.OnceValue(func() *fileIndex {
		index := &fileIndex{byName: map[string][]string{}, byFolder: map[string][]string{}}
		paths := slices.Concat(listing.Others, listing.Unread)
		for _, source := range listing.Sources {
			paths = append(paths, source.Path)
		}
		for _, file := range paths {
			if name, folder := path.Base(file), path.Base(path.Dir(file)); !isManifest(file) && (tests || !tree.IsTest(file)) {
				index.byName[name] = append(index.byName[name], file)
				index.byFolder[folder] = append(index.byFolder[folder], file)
			}
		}
		return index
	})}
}

// Matching returns the files whose base name matches a glob, in order.
func (f *Files) Matching(glob string) (files []string) {
	if !strings.Contains(glob, "*") {
		return f.index().byName[glob]
	}
	for name, named := range f.index().byName {
		if matches, _ := path.Match(glob, name); matches {
			files = append(files, named...)
		}
	}
	slices.Sort(files)
	return files
}

// isManifest reports whether a file describes a package. Code reads one for its version.
func isManifest(file string) bool { return knowledge.Watching().Manifests[path.Base(file)] }

// maxPathText is the length of the longest string that is searched for paths, as a command line is.
const maxPathText = 400

var dottedName = regexp.MustCompile(`^[\w.]*\w$`)

func endsPath(r rune) bool {
	return r <= ' ' || r == '"' || r == '\'' || r == '=' || r == ':' || r == ';' || r == ',' || r == '(' || r == ')'
}

// watchFiles watches the files that a symbol's strings name: data that it reads, and scripts that it runs.
func (w *walker) watchFiles() {
	for _, n := range w.texts {
		text := patternOf(n)
		if len(text) > maxPathText || n.Parent.Is(ir.Template) || n.Parent.Is(ir.Pair) && n.Parent.Kid(0) == n ||
			calleeOf(n) == "doc" && n.Parent.Parent.Is(ir.Decorator) {
			continue
		}
		if !strings.ContainsAny(text, `./\`) && w.graph.files.index().byFolder[strings.TrimFunc(text, endsPath)] == nil {
			continue
		}
		prefix, isPrefix := strings.CutSuffix(strings.TrimSuffix(text, "*"), ".")
		if isPrefix && dottedName.MatchString(prefix) && w.spells(knowledge.Watching().Loaders) {
			text = strings.ReplaceAll(prefix, ".", "/") + "/*"
		}
		tokens := strings.FieldsFunc(text, endsPath)
		// A sentence may speak of a file, but only a path or a command line opens one.
		if len(tokens) > 1 && !n.Parent.Is(ir.Call) && !n.Parent.Is(ir.Assign) && !n.Parent.Is(ir.List) {
			continue
		}
		isEmbedded := knowledge.Watching().Embedders[calleeOf(n)]
		alone := isEmbedded || len(tokens) == 1
		if isSentence(text) {
			tokens = slices.DeleteFunc(tokens, func(token string) bool { return !strings.ContainsAny(token, `/\`) })
		}
		for _, token := range tokens {
			for _, file := range w.filesNamedBy(token, n, alone) {
				if !isEmbedded || isAtOrBelow(file, path.Dir(n.File.Path), token) {
					w.watchFile(file, n)
				}
			}
		}
	}
}

// calleeOf names the function of which a node is an argument.
func calleeOf(n *ir.Node) string {
	if !n.Parent.Is(ir.Call) || n.Parent.Kid(0) == nil {
		return ""
	}
	return n.Parent.Kid(0).Text
}

var (
	opening = regexp.MustCompile(`^\s*[A-Z][a-z]+ `)
	quoted  = regexp.MustCompile(`"[^"]*"|'[^']*'`)
)

// isSentence reports whether a text opens as prose does, has a word of prose unquoted, and nothing of a shell's.
func isSentence(text string) bool {
	isProse := func(word string) bool { return knowledge.Watching().Prose[word] }
	return opening.MatchString(text) && !strings.ContainsAny(text, "|&<>$") &&
		slices.ContainsFunc(strings.Fields(quoted.ReplaceAllString(text, "")), isProse)
}

// isAtOrBelow reports whether a pattern, read from a folder, matches a file or a folder that holds it.
func isAtOrBelow(file, folder, pattern string) bool {
	pattern = path.Join(literalGlob.Replace(folder), strings.ReplaceAll(pattern, `\`, "/"))
	for ; file != path.Dir(file); file = path.Dir(file) {
		if matches, _ := path.Match(pattern, file); matches {
			return true
		}
	}
	return false
}

var literalGlob = strings.NewReplacer(`\`, `\\`, "[", `\[`, "*", `\*`, "?", `\?`)

// patternOf returns a string's text, with a star for each part that is not constant.
func patternOf(n *ir.Node) string {
	if n.Kind == ir.String {
		return n.Text
	}
	var pattern strings.Builder
	for _, part := range n.Kids {
		if part.Kind == ir.String {
			pattern.WriteString(part.Text)
		} else {
			pattern.WriteByte('*')
		}
	}
	return pattern.String()
}

func (w *walker) watchFile(file string, at *ir.Node) {
	group := w.graph.reader.Corpus
	source := group.Source(file)
	switch {
	case source == nil || !w.isCode(file, at) || file != at.File.Path && group.IsClosed(file):
		w.symbol.watch(w.graph.dataFile(file))
	case source.Included && file != at.File.Path && group.File(file) != nil:
		w.symbol.watch(w.graph.symbolOf(isModule, group.File(file).Root, nil))
	}
}

// filesNamedBy returns the files in or above a node's package whose path ends as a token does.
func (w *walker) filesNamedBy(token string, at *ir.Node, alone bool) []string {
	token = strings.ReplaceAll(token, `\`, "/")
	for trimmed := ""; trimmed != token; {
		trimmed, token = token, strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(token, "/"), "./"), "../")
		token = strings.TrimPrefix(token, "*/")
	}
	index, words := w.graph.files.index(), knowledge.Watching()
	folder, name := path.Split(strings.TrimSuffix(token, "/"))
	var files []string
	switch {
	case name == "" || words.Commonplace[token] && !w.isAnchored():
	case strings.Contains(name, "*") && folder != "":
		files = slices.DeleteFunc(slices.Clone(index.byFolder[path.Base(folder)]), func(file string) bool {
			matches, _ := path.Match(name, path.Base(file))
			return !matches || w.isCode(file, at) && !w.loads()
		})
	case strings.Contains(name, ".") || folder != "" && index.byName[name] != nil:
		files = slices.DeleteFunc(slices.Clone(index.byName[name]), func(file string) bool {
			return !strings.HasSuffix("/"+file, "/"+token) || !alone && w.isCode(file, at) && !at.Parent.Is(ir.Call)
		})
	case alone && index.byFolder[name] != nil && w.isFolder(at, token):
		files = slices.DeleteFunc(slices.Clone(index.byFolder[name]), func(file string) bool {
			return !strings.HasSuffix("/"+path.Dir(file), "/"+strings.TrimSuffix(token, "/")) ||
				w.isCode(file, at) && !w.loads() || words.Commonplace[path.Base(file)]
		})
	}
	home := w.graph.reader.Home(at).Dir
	return slices.DeleteFunc(files, func(file string) bool {
		return home != "." && !strings.HasPrefix(file, home+"/") && file != token &&
			file != path.Join(path.Dir(at.File.Path), at.Text)
	})
}

func (w *walker) isCode(file string, at *ir.Node) bool {
	language := ir.LanguageOf(file)
	return language != nil && language.Family == at.File.Language.Family
}

// isFolder reports whether a string is the last constant part of a path.
func (w *walker) isFolder(n *ir.Node, token string) bool {
	switch parent := n.Parent; parent.Kind {
	case ir.Operator:
		continued := parent.Parent.Is(ir.Operator) && parent.Parent.Kid(1).Is(ir.String) && parent.Parent.Kid(1) != n
		return (parent.Text == "/" || strings.HasSuffix(token, "/")) && !continued
	case ir.Call:
		words, next := knowledge.Watching(), parent.Kid(slices.Index(parent.Kids, n)+1)
		name := parent.Kid(0).Text
		isPath := words.PathBuilders[name] && (name != "get" && name != "new" && name != "of" || w.isLibrary(parent))
		return (isPath || words.Listers[name]) && !next.Is(ir.String)
	}
	return strings.HasPrefix(n.Text, "./") || strings.HasPrefix(n.Text, "../")
}

func (w *walker) isLibrary(call *ir.Node) bool {
	callee := w.eval.Callee(call, w.eval.FrameAt(call, nil))
	return callee.Kind == eval.External && !callee.IsMade() && strings.Contains(callee.Qualified(), "Path")
}

// isAnchored reports whether a symbol builds a path from the place of its source.
func (w *walker) isAnchored() bool { return w.spells(knowledge.Watching().Anchors) }

// loads reports whether a symbol lists a folder or loads a module by a computed name.
func (w *walker) loads() bool {
	return w.spells(knowledge.Watching().Loaders) || w.spells(knowledge.Watching().Listers) && w.isAnchored()
}

func (w *walker) spells(names knowledge.Set) bool {
	isNamed := func(n *ir.Node) bool { return (n.Kind == ir.Name || n.Kind == ir.Member) && names[n.Text] }
	return slices.ContainsFunc(w.symbol.pieces, func(piece Piece) bool { return piece.Node.Any(isNamed) })
}

// appendUnclaimed writes out a table without what its tools account for, so that a changed row is one change.
func (g *Graph) appendUnclaimed(text []byte, n *ir.Node) []byte {
	if claim, claimed := g.claims[n]; claimed {
		// The place of a row counts, since it may take settings from what it stands under.
		return strconv.AppendQuote(text, claim.Label)
	}
	text = strconv.AppendQuote(append(text, '(', byte(n.Kind)), n.Text)
	kids := n.Kids
	if n.Kind == ir.Map {
		byKey := func(a, b *ir.Node) int { return strings.Compare(a.Kid(0).Text, b.Kid(0).Text) }
		kids = slices.SortedFunc(slices.Values(kids), byKey)
	}
	for _, kid := range kids {
		text = g.appendUnclaimed(text, kid)
	}
	return append(text, ')')
}
