//go:build !unix

package osfs

import (
	"io/fs"
	"os"
	"path/filepath"
)

func isLocal(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil
}

func open(path string) (fs.File, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrInvalid}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return file, nil
}
