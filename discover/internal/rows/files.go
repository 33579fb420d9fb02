package rows

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/discover/internal/usage"
)

// Files are the data files of a scan. They are safe for concurrent use.
type Files struct {
	byName, byFolder map[string][]string
	folders          []string
	// words are the names of the folders and of those above them.
	words map[string]corpus.Word
}

// NewFiles indexes a listing. Without tests, it leaves out their files.
func NewFiles(listing *tree.Listing, tests bool) *Files {
	f := &Files{byName: map[string][]string{}, byFolder: map[string][]string{}, words: map[string]corpus.Word{}}
	for _, file := range listing.Others {
		name, folder := path.Base(file), path.Dir(file)
		if usage.IsData(file) && !knowledge.Watching().Manifests[name] && (tests || !tree.IsTest(file)) {
			f.byName[name], f.byFolder[folder] = append(f.byName[name], file), append(f.byFolder[folder], file)
		}
	}
	f.folders = slices.Sorted(maps.Keys(f.byFolder))
	for _, folder := range f.folders {
		for name := range strings.SplitSeq(folder, "/") {
			if f.words[name].Text == "" {
				f.words[name] = corpus.NewWord(name)
			}
		}
	}
	return f
}

// mention is a place in a source's text that may load a file.
type mention struct {
	source *corpus.Source
	offset int
}

type loaderWords struct{ extensions, listers []corpus.Word }

var words = sync.OnceValue(func() (w loaderWords) {
	for _, extension := range []string{"json", "yaml", "yml", "toml"} {
		w.extensions = append(w.extensions, corpus.NewWord(extension))
	}
	listers := slices.Collect(maps.Keys(knowledge.Watching().Listers))
	for _, lister := range slices.Sorted(slices.Values(slices.AppendSeq(listers, maps.Keys(rowWords().Embeds)))) {
		w.listers = append(w.listers, corpus.NewWord(lister))
	}
	return w
})

// loadedBy returns the files that a group's sources name, or whose folder they list, each with its first mention.
// It goes by the text, so that no source is parsed for a file that holds no tool.
func (f *Files) loadedBy(group *corpus.Group) map[string]mention {
	named, listed := map[string]mention{}, map[string]mention{}
	add := func(to map[string]mention, files []string, at mention) {
		for _, file := range files {
			if _, known := to[file]; !known {
				to[file] = at
			}
		}
	}
	for _, source := range group.Members {
		home, lists := group.HomeOf(source).Dir, -1
		for _, extension := range words().extensions {
			for offset := range source.Offsets(extension) {
				switch name, ok := pathAround(source.Text, offset, offset+len(extension.Text)); {
				case ok && strings.HasPrefix(path.Base(name), "."):
					lists = offset
				case ok:
					add(named, f.named(name, home), mention{source, offset})
				}
			}
		}
		computes := lists >= 0
		for _, lister := range words().listers {
			for offset := range source.Offsets(lister) {
				lists = max(lists, offset)
			}
		}
		if lists < 0 {
			continue
		}
		for _, folder := range f.folders {
			if isBelow(folder, home) && f.mayList(source, home, folder, computes) {
				add(listed, f.byFolder[folder], mention{source, lists})
			}
		}
	}
	maps.Copy(listed, named)
	return listed
}

// pathAround returns the constant end of the path that ends with an extension, if that is where one stands.
func pathAround(text string, start, end int) (name string, ok bool) {
	if start == 0 || text[start-1] != '.' || end < len(text) && !strings.ContainsRune("\"'` \r\n", rune(text[end])) {
		return "", false
	}
	first := strings.LastIndexAny(text[max(0, start-maxPath):start], "\"'` \t\n*{}%:=(,") + 1 + max(0, start-maxPath)
	return strings.ReplaceAll(text[first:end], `\`, "/"), true
}

const maxPath = 200

// named returns the files in a package whose path ends as a name does, or else the only one outside it.
func (f *Files) named(name, home string) []string {
	end := path.Clean("/" + name)
	files := slices.DeleteFunc(slices.Clone(f.byName[path.Base(name)]), func(file string) bool {
		return !strings.HasSuffix("/"+file, end)
	})
	if len(files) == 1 {
		return files
	}
	return slices.DeleteFunc(files, func(file string) bool { return !isBelow(file, home) })
}

func isBelow(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name, folder) && (len(name) == len(folder) || name[len(folder)] == '/')
}

// maxLevels is how far below the folder that a source names, or stands in, its files are taken to be.
const maxLevels = 3

// mayList reports whether a source that lists files, or computes their names, may mean those in a folder.
func (f *Files) mayList(source *corpus.Source, home, folder string, computes bool) bool {
	for level := 0; level < maxLevels; level, folder = level+1, path.Dir(folder) {
		name := path.Base(folder)
		switch {
		case rowWords().Recordings[name]:
			return false
		case computes && folder == path.Dir(source.Path) && (level == 0 || folder != home):
			return true
		case folder == home:
			return false
		case computes && level == 0 && holdsTools(name):
			// The path is often a setting in another file.
			return true
		}
		for offset := range source.Offsets(f.words[name]) {
			before, after := source.Text[:offset], source.Text[offset+len(name):]
			isQuoted := strings.LastIndexAny(before[max(0, offset-1):], "\"'`/:") == 0 &&
				strings.IndexAny(after[:min(1, len(after))], "\"'`/") == 0
			if isQuoted || strings.HasSuffix(before, "embed ") {
				return true
			}
		}
	}
	return false
}
