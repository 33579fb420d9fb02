package cli

import (
	"os"
	"path/filepath"
)

// cacheDir returns the folder that keeps parsed files and results between runs, or "" for none.
// Whoever wrote the scanned folder could forge entries there, so a cache inside it is not used.
func cacheDir(scanned string) string {
	dir := os.Getenv("AMBIT_CACHE")
	if dir == "" {
		if home, err := os.UserCacheDir(); err == nil {
			dir = filepath.Join(home, "ambit")
		}
	}
	if dir == "" || dir == "off" || liesIn(dir, scanned) {
		return ""
	}
	return dir
}

// liesIn reports whether a path, which need not exist, is in a folder or may be.
func liesIn(path, folder string) bool {
	outer, err := os.Stat(folder)
	path, absErr := filepath.Abs(path)
	if err != nil || absErr != nil {
		return true
	}
	for {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		}
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		if filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
}
