package imports

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/grammars/ir"
)

// layout answers questions about the project's paths.
type layout struct {
	sources, others []string
	read            func(path string) string
	language        func(path string) *ir.Language
	kinds           lazy[map[string]fileKind]
	sourcesByDir    lazy[map[string][]string]
	othersByDir     lazy[map[string][]string]
}

func newLayout(sources, others []string, reader Reader) *layout {
	return &layout{sources: sorted(sources), others: sorted(others), read: reader.Text, language: reader.Language}
}

func sorted(paths []string) []string {
	if slices.IsSorted(paths) {
		return paths
	}
	return slices.Sorted(slices.Values(paths))
}

func (l *layout) isSource(file string) bool { return l.kindOf(file) == sourceFile }

func (l *layout) isOther(file string) bool { return l.kindOf(file) == otherFile }

type fileKind uint8

const (
	sourceFile fileKind = iota + 1
	otherFile
)

func (l *layout) kindOf(file string) fileKind {
	return l.kinds.get(func() map[string]fileKind {
		kinds := make(map[string]fileKind, len(l.sources)+len(l.others))
		for _, file := range l.sources {
			kinds[file] = sourceFile
		}
		for _, file := range l.others {
			kinds[file] = otherFile
		}
		return kinds
	})[file]
}

func (l *layout) sourcesIn(dir string) []string {
	return l.sourcesByDir.get(func() map[string][]string { return byDir(l.sources) })[dir]
}

func (l *layout) othersIn(dir string) []string {
	return l.othersByDir.get(func() map[string][]string { return byDir(l.others) })[dir]
}

func byDir(files []string) map[string][]string {
	groups := map[string][]string{}
	for _, file := range files {
		groups[dirOf(file)] = append(groups[dirOf(file)], file)
	}
	return groups
}

func (l *layout) sourcesBelow(dir string) []string {
	if dir == "." {
		return l.sources
	}
	// "0" is the byte after "/".
	start, _ := slices.BinarySearch(l.sources, dir+"/")
	end, _ := slices.BinarySearch(l.sources, dir+"0")
	return l.sources[start:end]
}

// maxBrackets bounds how deep a manifest can drive a recursive parser.
const maxBrackets = 50_000

// readManifest returns "" for a file that is missing or far too intricate.
func (l *layout) readManifest(file string) string {
	if !l.isOther(file) {
		return ""
	}
	text := l.read(file)
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return ""
	}
	return text
}

// dirOf is path.Dir for a clean path.
func dirOf(file string) string {
	if i := strings.LastIndexByte(file, '/'); i > 0 {
		return file[:i]
	}
	return "."
}

// inside is path.Join for a clean folder and a name.
func inside(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// upFrom yields a folder and each one above it, ending with ".".
func upFrom(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != "."; {
			at = dirOf(at)
		}
	}
}

func isRelative(spec string) bool {
	return spec == "." || spec == ".." || strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../")
}

// sharedDepth counts the leading folders that two paths have in common.
func sharedDepth(a, b string) int {
	depth := 0
	for a != "" && b != "" {
		var first, second string
		first, a, _ = strings.Cut(a, "/")
		second, b, _ = strings.Cut(b, "/")
		if first != second {
			break
		}
		depth++
	}
	return depth
}

// nearerTo orders paths by how close they lie to origin.
func nearerTo(origin string) func(a, b string) int {
	return func(a, b string) int {
		nearer, shallower := sharedDepth(origin, b)-sharedDepth(origin, a), strings.Count(a, "/")-strings.Count(b, "/")
		return cmp.Or(nearer, shallower, cmp.Compare(a, b))
	}
}

func ofFamily(family string, files []string) []string {
	var kept []string
	for _, file := range files {
		if familyOf(file) == family {
			kept = append(kept, file)
		}
	}
	return kept
}
