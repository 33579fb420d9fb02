// Package tree decides which files of a folder are read, and turns them into
// text. Whatever could hold source and cannot be read becomes a Gap.
package tree

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Options are the settings of a walk. A limit of 0 is no limit.
type Options struct {
	// Include and Exclude are doublestar globs. One that matches a folder
	// matches everything below it.
	Include, Exclude []string
	// Git is nil outside a repository.
	Git *Git
	// Tests is true if test files are starting points too.
	Tests bool
	// IsConfig and IsConfigFolder tell the paths of agent configuration. If they are nil, there is none.
	IsConfig, IsConfigFolder func(path string) bool
	// FileBytes is the size of the largest file that is held in memory.
	FileBytes int64
	// Files is the most source files; Nesting is the greatest depth of folders.
	Files, Nesting int
}

// Git has the fields of discover.Git, so that one converts to the other.
type Git struct {
	Tracked       []string
	Ignored       func() ([]string, error)
	Submodules    map[string]string
	NotCheckedOut map[string]string
}

// Source is a file in a language that is read.
type Source struct {
	Path     string
	Language *ir.Language
	Test     bool
}

// Alias is a path that links give to the listed file Target.
type Alias struct{ Path, Target string }

// The reasons for a Gap.
const (
	gapSymlink    = "symlink"
	gapSubmodule  = "submodule"
	gapAbsent     = "not_checked_out"
	gapUnreadable = "unreadable"
	gapSpecial    = "special_file"
	gapOversized  = "oversized"
	gapNotText    = "not_text"
	gapChanged    = "changed_during_read"
	gapNesting    = "nesting_limit"
	gapName       = "undecodable_name"
)

// The reasons for leaving something out.
const (
	leftDependencies = "dependencies"
	leftEnvironment  = "virtual_environment"
	leftIgnored      = "ignored"
	leftExcluded     = "excluded"
	leftNotIncluded  = "not_included"
	leftLink         = "link"
	leftSpecial      = "special_file"
)

// Listing is what a walk found. Each list is sorted by path.
type Listing struct {
	Sources []Source
	// Unread is source in the languages that have no lowering.
	Unread []string
	// Others is every other regular file. Include does not narrow it, because
	// the manifests above an included folder decide what its imports mean.
	Others []string
	// Aliases are the agent configuration files that are reached through a link.
	Aliases []Alias
	Gaps    []inventory.Gap
	// LeftOut counts by reason. A folder that is left out whole counts once.
	LeftOut map[string]int
}

func (l *Listing) add(part *Listing) {
	l.Sources = append(l.Sources, part.Sources...)
	l.Unread = append(l.Unread, part.Unread...)
	l.Others = append(l.Others, part.Others...)
	l.Gaps = append(l.Gaps, part.Gaps...)
	for reason, count := range part.LeftOut {
		l.leaveOut(reason, count)
	}
}

func (l *Listing) leaveOut(reason string, count int) {
	if l.LeftOut == nil {
		l.LeftOut = map[string]int{}
	}
	l.LeftOut[reason] += count
}

func (l *Listing) sort() {
	slices.SortFunc(l.Sources, func(a, b Source) int { return cmp.Compare(a.Path, b.Path) })
	slices.Sort(l.Unread)
	slices.Sort(l.Others)
	l.sortGaps()
}

func (l *Listing) sortGaps() {
	slices.SortFunc(l.Gaps, func(a, b inventory.Gap) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Digest, b.Digest))
	})
}

// sourcePaths returns the source files of every language, in no order.
func (l *Listing) sourcePaths() []string {
	paths := slices.Clone(l.Unread)
	for _, source := range l.Sources {
		paths = append(paths, source.Path)
	}
	return paths
}
