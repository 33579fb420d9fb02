//go:build unix

package osfs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

func isLocal(string) bool { return true }

// file is a bare descriptor. An os.File would offer each one to the network
// poller, which doubles the system calls for a small file.
type file struct {
	descriptor int
	name       string
	// folder takes over the descriptor once it is listed.
	folder *os.File
}

func open(path string) (fs.File, error) {
	descriptor, err := uninterrupted(func() (int, error) {
		return unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK|unix.O_NOFOLLOW|unix.O_NOCTTY, 0)
	})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return &file{descriptor: descriptor, name: path}, nil
}

func (f *file) Read(buffer []byte) (int, error) {
	n, err := uninterrupted(func() (int, error) { return unix.Read(f.descriptor, buffer) })
	switch {
	case err != nil:
		return 0, err
	case n == 0 && len(buffer) > 0:
		return 0, io.EOF
	}
	return n, nil
}

func (f *file) ReadDir(n int) ([]fs.DirEntry, error) {
	if f.folder == nil {
		f.folder = os.NewFile(uintptr(f.descriptor), f.name)
	}
	return f.folder.ReadDir(n)
}

func (f *file) Stat() (fs.FileInfo, error) {
	info := &status{path: f.name}
	if _, err := uninterrupted(func() (int, error) { return 0, unix.Fstat(f.descriptor, &info.raw) }); err != nil {
		return nil, err
	}
	return info, nil
}

func (f *file) Close() error {
	descriptor := f.descriptor
	f.descriptor = -1
	if f.folder != nil {
		return f.folder.Close()
	}
	return unix.Close(descriptor)
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}

type status struct {
	path string
	raw  unix.Stat_t
}

func (s *status) Name() string       { return filepath.Base(s.path) }
func (s *status) Size() int64        { return s.raw.Size }
func (s *status) ModTime() time.Time { return time.Unix(s.raw.Mtim.Unix()) }
func (s *status) IsDir() bool        { return s.Mode().IsDir() }
func (s *status) Sys() any           { return nil }

func (s *status) Mode() fs.FileMode {
	permissions := fs.FileMode(s.raw.Mode).Perm()
	switch s.raw.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return permissions
	case unix.S_IFDIR:
		return permissions | fs.ModeDir
	}
	return permissions | fs.ModeIrregular
}
