package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/internal/settings"
)

// project is a PATH argument with the settings in force for it.
type project struct {
	// path is PATH as it was typed.
	path string
	// dir is PATH, or its folder if it is a file. It holds the lock, and
	// locations are relative to it.
	dir string
	// file is PATH's name in dir, or "" if PATH is a folder.
	file     string
	settings *settings.Settings
}

// open finds PATH and reads its settings.
func (f *scanFlags) open(path string) (*project, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist", path)
	}
	if err != nil {
		return nil, err
	}
	p := &project{path: path, dir: filepath.Clean(path)}
	if !info.IsDir() {
		p.dir, p.file = filepath.Dir(path), filepath.Base(path)
	}
	p.settings, err = f.settingsIn(os.DirFS(p.dir))
	return p, err
}

// assess scans PATH as it is on disk.
func (p *project) assess(c *console) (*composition.Assessment, error) {
	return p.assessFS(c, os.DirFS(p.dir), nil, p.settings)
}

// assessFS scans another state of the project: folder stands for p.dir.
func (p *project) assessFS(_ *console, folder fs.FS, git *discover.Git, s *settings.Settings) (*composition.Assessment, error) {
	inventory, err := discover.Scan(folder, discover.Options{
		Include: s.Include, Exclude: s.Exclude, Tests: s.Tests, Only: p.file,
		Git: git, Frameworks: s.Frameworks, Limits: s.Limits,
	})
	if err != nil {
		return nil, err
	}
	return &composition.Assessment{Inventory: inventory}, nil
}
