package git

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/ambit/ambit/internal/osfs"
)

// Snapshot is a commit's files. They can be read from many goroutines.
type Snapshot struct {
	// FS holds the folder that was asked for; it is empty if the commit lacks it.
	// Root holds the whole repository. Both implement fs.ReadLinkFS, and neither
	// follows a link.
	FS, Root fs.FS
	// Git describes FS.
	Git *Files

	objects *objects
}

// Close ends the git process. It returns an error if any file could not be
// read, in which case what was made of the files must not be used.
func (s *Snapshot) Close() error { return s.objects.close() }

// Tree returns dir as it is in a commit, without touching the work tree.
func Tree(dir, commit string) (*Snapshot, error) {
	root, prefix, err := locate(dir)
	if err != nil {
		return nil, err
	}
	return TreeIn(root, prefix, commit)
}

// TreeIn is Tree for the folder at prefix in the repository at root, which may be bare. Its top is "" or ".".
func TreeIn(root, prefix, commit string) (*Snapshot, error) {
	prefix = path.Clean(prefix)
	if err := checkRef(commit); err != nil {
		return nil, err
	}
	listing, err := run(root, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	store := &objects{root: root, workTree: osfs.Dir(root)}
	all := nodes{".": {path: ".", mode: fs.ModeDir, objects: store}}
	state := &Files{Submodules: map[string]string{}}
	for _, record := range records(listing) {
		// A record is "mode type object\tpath".
		facts, name, _ := strings.Cut(record, "\t")
		mode, object := facts[:min(len(facts), len(linkMode))], facts[strings.LastIndexByte(facts, ' ')+1:]
		if !validPath(name) || !all.add(&node{path: name, mode: modeOf(mode), object: object, objects: store}) {
			return nil, fmt.Errorf("commit %s holds a path that cannot be checked out: %q", commit, name)
		}
		if inside, found := strings.CutPrefix(name, strings.TrimPrefix(prefix+"/", "./")); found {
			state.Tracked = append(state.Tracked, inside)
			if mode == submoduleMode {
				state.Submodules[inside] = object
			}
		}
	}
	folder := commitFS{all, prefix}
	if found := all[folder.dir]; found == nil || !found.IsDir() {
		folder = commitFS{nodes{".": {path: ".", mode: fs.ModeDir}}, "."}
	}
	return &Snapshot{FS: folder, Root: commitFS{all, "."}, Git: state, objects: store}, nil
}

func validPath(name string) bool { return fs.ValidPath(strings.ToValidUTF8(name, "_")) }

// modeOf makes a submodule an empty folder, as a checkout does.
func modeOf(mode string) fs.FileMode {
	switch mode {
	case linkMode:
		return fs.ModeSymlink
	case submoduleMode:
		return fs.ModeDir
	}
	return 0
}

type nodes map[string]*node

// add reports false for a path that is there already or lies below a file.
func (all nodes) add(n *node) bool {
	if all[n.path] != nil {
		return false
	}
	dir := path.Dir(n.path)
	if all[dir] == nil && !all.add(&node{path: dir, mode: fs.ModeDir, objects: n.objects}) {
		return false
	}
	all[n.path] = n
	all[dir].children = append(all[dir].children, n)
	return all[dir].IsDir()
}
