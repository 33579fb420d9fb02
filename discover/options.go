package discover

import (
	"cmp"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/inventory"
)

// Options are the settings of one scan. The zero value is the default.
type Options struct {
	// Include and Exclude are doublestar globs over paths in the scanned folder.
	Include, Exclude []string
	// Tests makes test files starting points too.
	Tests bool
	// Only, if set, is the one file whose tools are wanted. The rest of the
	// folder is read only as far as that file needs it.
	Only string
	// Git is what git knows of the folder, or nil outside a repository.
	Git *Git
	// Around, if set, is the repository that the folder is a part of. Code there is followed, and gives no tools.
	Around *Repository
	// Pin holds doublestar globs over the names and keys of code that is watched though no tool reaches it.
	Pin []string
	// Frameworks are the project's own registration forms.
	Frameworks []Framework
	// Sinks are the dangerous functions of the project's own libraries.
	Sinks  []inventory.Sink
	Limits Limits
	// Cache, if set, is shared with scans of other states of the folder. It changes no result.
	Cache *Cache
	// Progress, if set, is called from any goroutine as work is done.
	Progress func(done, total int)
}

// Cache lets scans that run side by side parse the files that they share once. The zero value is ready.
// With Dir set, it also keeps parsed files and results in that folder for later scans.
type Cache = corpus.Cache

// Git is the part of a repository's state that decides which files are read.
type Git struct {
	// Tracked are the paths in the index, or in the commit being scanned.
	Tracked []string
	// Ignored, if set, returns the untracked paths that ignore files match. A folder
	// that is ignored whole ends in "/". It is called only if something is untracked.
	Ignored func() ([]string, error)
	// Submodules maps each submodule's path to its commit.
	Submodules map[string]string
	// NotCheckedOut maps each file that a sparse checkout leaves out to its object's name.
	NotCheckedOut map[string]string
}

// Limits bound the work of a scan. A field left at 0 takes its value from DefaultLimits.
type Limits struct {
	// FileBytes is the size of the largest source file that is parsed.
	FileBytes int64 `json:"file_bytes,omitzero" yaml:"file_bytes"`
	// Files is the most source files that one scan reads.
	Files int `json:"files,omitzero" yaml:"files"`
	// Nesting is the greatest depth of folders, and of syntax in a file.
	Nesting int `json:"nesting,omitzero" yaml:"nesting"`
	// Steps is the most evaluation steps spent on one registration without finding
	// another tool. The entries of its longest tables and lists of callers add to it.
	Steps int `json:"steps,omitzero" yaml:"steps"`
}

// DefaultLimits are set well above what real projects need.
var DefaultLimits = Limits{FileBytes: 2 << 20, Files: 200_000, Nesting: 2_000, Steps: 100_000}

func (l Limits) orDefaults() Limits {
	return Limits{
		FileBytes: cmp.Or(l.FileBytes, DefaultLimits.FileBytes), Files: cmp.Or(l.Files, DefaultLimits.Files),
		Nesting: cmp.Or(l.Nesting, DefaultLimits.Nesting), Steps: cmp.Or(l.Steps, DefaultLimits.Steps),
	}
}
