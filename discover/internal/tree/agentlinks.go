package tree

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/inventory"
)

// maxHops is the most links that one path may pass, as on Linux.
const maxHops = 40

// linkedPaths follows links through the listing, never through the file system,
// so that it reaches nothing that a walk would not.
type linkedPaths struct {
	fsys fs.FS
	// links is sorted, and so is paths, which has the links and the files.
	links, paths []string
}

// addAgentLinks lists the agent configuration that links supply, and makes a gap
// of each link to configuration that is not in the listing. It returns the paths that it dealt with.
func (w *walker) addAgentLinks() map[string]bool {
	l := linkedPaths{fsys: w.fsys, links: slices.Sorted(slices.Values(w.links))}
	l.paths = slices.Concat(w.found.Others, w.found.sourcePaths(), w.links)
	slices.Sort(l.paths)
	reported := map[string]bool{}
	for _, link := range l.links {
		for _, name := range l.namesThrough(link, w.IsConfigFolder(link)) {
			if !w.IsConfig(name) && !w.IsConfigFolder(name) {
				continue
			}
			switch target, route := l.resolve(name); {
			case contains(l.paths, target) && w.IsConfig(name):
				reported[name] = true
				w.found.Aliases = append(w.found.Aliases, Alias{Path: printable(name), Target: target})
			case target == "":
				reported[name] = true
				w.found.Gaps = append(w.found.Gaps, inventory.Gap{
					File: printable(name), Reason: gapSymlink, Digest: digestOf(route),
					Detail: "a link to agent configuration that is not among the scanned files is not followed",
				})
			}
		}
	}
	return reported
}

// namesThrough lists a link and, if it leads to a folder, the paths that it gives to all that is below it.
func (l linkedPaths) namesThrough(link string, holdsConfig bool) []string {
	names := []string{link}
	folder, _ := l.resolve(link)
	if folder == "" || !holdsConfig {
		return names
	}
	prefix := strings.TrimPrefix(folder+"/", "./")
	for i, _ := slices.BinarySearch(l.paths, prefix); i < len(l.paths) && strings.HasPrefix(l.paths[i], prefix); i++ {
		names = append(names, link+"/"+l.paths[i][len(prefix):])
	}
	return names
}

// resolve returns the path without links that name stands for, or "" if that is
// not in the listing. The route is the text of each link on the way.
func (l linkedPaths) resolve(name string) (target, route string) {
	target = "."
	for hops := 0; name != ""; {
		var step string
		step, name, _ = strings.Cut(name, "/")
		next := path.Join(target, step)
		if next == ".." {
			return "", route
		}
		if !contains(l.links, next) {
			// Past an entry that was left out, which may be a link, ".." could lead anywhere.
			if next != "." && !contains(l.paths, next) && !anyBelow(l.paths, next) {
				return "", route
			}
			target = next
			continue
		}
		text, err := fs.ReadLink(l.fsys, next)
		text = filepath.ToSlash(text)
		route += text + "\x00"
		if hops++; err != nil || hops > maxHops || path.IsAbs(text) || filepath.IsAbs(text) {
			return "", route
		}
		name = text + "/" + name
	}
	return target, route
}

func contains(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}
