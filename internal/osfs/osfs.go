// Package osfs presents a folder on disk as an fs.FS that is safe to read when
// strangers filled it: opening a file follows no link and never waits on a pipe.
package osfs

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Dir returns the files below dir. The result implements fs.ReadDirFS and
// fs.ReadLinkFS. Unlike os.DirFS, it can reach names that are not UTF-8.
func Dir(dir string) fs.FS {
	return folder(filepath.Clean(dir) + string(filepath.Separator))
}

type folder string

func (f folder) Open(name string) (fs.File, error) { return at(f, "open", name, open) }

func (f folder) ReadDir(name string) ([]fs.DirEntry, error) {
	return at(f, "readdir", name, os.ReadDir)
}

func (f folder) ReadLink(name string) (string, error) { return at(f, "readlink", name, os.Readlink) }

func (f folder) Lstat(name string) (fs.FileInfo, error) { return at(f, "lstat", name, os.Lstat) }

// at runs an operation on a name's place on disk, and keeps that place out of errors.
func at[T any](f folder, op, name string, run func(string) (T, error)) (T, error) {
	if !fs.ValidPath(strings.ToValidUTF8(name, "_")) || !isLocal(name) {
		var none T
		return none, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	result, err := run(string(f) + filepath.FromSlash(name))
	if failure, ok := err.(*fs.PathError); ok { //nolint:errorlint // os returns it unwrapped
		failure.Path = name
	}
	return result, err
}
