package git

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// errNoRepository is returned for a folder that is in no git repository.
var errNoRepository = errors.New("the folder is not in a git repository")

// Root returns the absolute path of the work tree that holds dir, or
// an error if there is none. It starts no process.
func Root(dir string) (string, error) {
	root, _, err := locate(dir)
	return root, err
}

// Prefix returns the path from the repository's root to dir, with forward
// slashes and none at the end. It is "" at the root and outside a repository.
func Prefix(dir string) (string, error) {
	_, prefix, err := locate(dir)
	if errors.Is(err, errNoRepository) {
		return "", nil
	}
	return prefix, err
}

func locate(dir string) (root, prefix string, err error) {
	if root, err = filepath.Abs(dir); err != nil {
		return "", "", err
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return "", "", err
	}
	ceilings := filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES"))
	for !isWorkTree(root) {
		parent := filepath.Dir(root)
		if parent == root || slices.Contains(ceilings, parent) {
			return "", "", errNoRepository
		}
		root, prefix = parent, filepath.Join(filepath.Base(root), prefix)
	}
	return root, filepath.ToSlash(prefix), nil
}

// isWorkTree passes over a .git folder that has no HEAD, as git does. In a
// linked work tree or a submodule, .git is a file.
func isWorkTree(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, ".git"))
	if err != nil || !info.IsDir() {
		return err == nil
	}
	_, err = os.Lstat(filepath.Join(dir, ".git", "HEAD"))
	return !errors.Is(err, os.ErrNotExist)
}

// Remote returns the address of the remote named origin, or "" if there is none.
func Remote(dir string) string {
	address, _ := run(dir, "config", "--local", "--get", "remote.origin.url")
	return strings.TrimSpace(address)
}
