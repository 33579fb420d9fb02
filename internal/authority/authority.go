// Package authority takes stock of what the coding agents on a machine are
// configured to reach. It reads files and starts nothing.
package authority

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/agentconfig"
	"github.com/ambit/ambit/internal/secrets"
)

// Inventory is what was found. It holds no secret.
type Inventory struct {
	Sources []Source `json:"sources"`
	// EnvFiles are the .env files, with the credentials in them.
	EnvFiles []EnvFile `json:"env_files"`
	// Ambient are the credential files that any program of the user can read. They are not opened.
	Ambient []AmbientFile `json:"ambient_credentials"`
	Unread  []Unread      `json:"unread"`
	Signals []Signal      `json:"signals"`
}

// Source is one configuration file.
type Source struct {
	File                string `json:"file"`
	Product             string `json:"product"`
	*agentconfig.Config `json:",inline"`
	// shared is true where users other than its owner may change it.
	shared bool
	// managed is true for an administrator's file, or one that is read-only.
	managed bool
}

// EnvFile is a file of environment variables.
type EnvFile struct {
	File        string                   `json:"file"`
	Credentials []agentconfig.Credential `json:"credentials"`
}

// AmbientFile is a file in which some program keeps a login.
type AmbientFile struct {
	File string `json:"file"`
	For  string `json:"for"`
}

// Unread is a file that is there and was not understood.
type Unread struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
	// Malformed is false for a link and for a file that cannot be opened.
	Malformed bool `json:"malformed"`
}

// Malformed reports whether some source is.
func (inv *Inventory) Malformed() bool {
	return slices.ContainsFunc(inv.Unread, func(u Unread) bool { return u.Malformed })
}

// Scan reads the folders. A file that two of them hold is read once.
func Scan(folders []Folder) *Inventory {
	s := &scanner{}
	for _, folder := range folders {
		for _, place := range folder.places {
			s.each(folder, place.Path, func(file string, info fs.FileInfo, data []byte) {
				config, err := agentconfig.Parse(place, data)
				if err != nil {
					s.Unread = append(s.Unread, Unread{file, secrets.Mask(err.Error()), true})
					return
				}
				// Windows has no such bits.
				shared := runtime.GOOS != "windows" && info.Mode()&0o022 != 0
				s.Sources = append(s.Sources, Source{file, place.Product, config, shared, folder.system || info.Mode()&0o200 == 0})
			})
		}
		for _, pattern := range folder.envFiles {
			s.each(folder, pattern, func(file string, _ fs.FileInfo, data []byte) {
				s.EnvFiles = append(s.EnvFiles, EnvFile{file, agentconfig.EnvCredentials(data)})
			})
		}
		for _, ambient := range folder.ambient {
			if _, err := fs.Lstat(folder.files, ambient.File); err == nil {
				s.Ambient = append(s.Ambient, AmbientFile{folder.label + ambient.File, ambient.For})
			}
		}
	}
	s.Signals = slices.DeleteFunc(signals(&s.Inventory), func(signal Signal) bool { return len(signal.Evidence) == 0 })
	return &s.Inventory
}

type scanner struct {
	Inventory
	seen []fs.FileInfo
}

var errLink = errors.New("it is a link, or in a linked folder, and links are not followed")

// each reads the files that match a pattern, and records those that it cannot.
func (s *scanner) each(folder Folder, pattern string, use func(file string, info fs.FileInfo, data []byte)) {
	names := []string{pattern}
	if strings.Contains(pattern, "*") {
		names, _ = fs.Glob(folder.files, pattern)
	}
	for _, name := range names {
		info, err := fs.Lstat(folder.files, name)
		if err != nil && !errors.Is(err, fs.ErrPermission) || err == nil && (isOffTopic(name, info) || s.repeats(info)) {
			continue
		}
		var data []byte
		if err == nil {
			data, err = readRegular(folder.files, name, info)
		}
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		if err != nil {
			s.Unread = append(s.Unread, Unread{File: folder.label + name, Reason: err.Error()})
			continue
		}
		use(folder.label+name, info, data)
	}
}

func (s *scanner) repeats(info fs.FileInfo) bool {
	if slices.ContainsFunc(s.seen, func(seen fs.FileInfo) bool { return os.SameFile(seen, info) }) {
		return true
	}
	s.seen = append(s.seen, info)
	return false
}

// isOffTopic knows the templates of .env files, a virtual environment of that name, and dependencies.
func isOffTopic(name string, info fs.FileInfo) bool {
	return strings.HasPrefix(path.Base(name), ".env") && (info.IsDir() || strings.Contains(name, "node_modules/") ||
		slices.Contains([]string{".example", ".sample", ".template", ".dist"}, path.Ext(name)))
}

func readRegular(files fs.FS, name string, info fs.FileInfo) ([]byte, error) {
	for part := name; part != "."; part = path.Dir(part) {
		if info, err := fs.Lstat(files, part); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return nil, errLink
		}
	}
	switch {
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > agentconfig.MaxBytes:
		return nil, fmt.Errorf("it is over %d MiB", agentconfig.MaxBytes>>20)
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, agentconfig.MaxBytes+1))
}
