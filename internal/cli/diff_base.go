package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/excerpt"
	"github.com/ambit/ambit/internal/git"
	"github.com/ambit/ambit/internal/osfs"
	"github.com/ambit/ambit/internal/owners"
	"github.com/ambit/ambit/internal/report"
	"github.com/ambit/ambit/internal/settings"
)

// base is the project at the commit from which a pull request starts.
type base struct {
	*git.Snapshot
	// name is how a report refers to it.
	name string
	// settings are the defaults if settingsErr is set: the pull request may be
	// the one that mends them, so only a scan of the base fails on that.
	settings    *settings.Settings
	settingsErr error
	// lockPath is from the repository's root, or "" for a lock that is kept elsewhere.
	lockPath string
	// lockText is the base's lock, if hadLock.
	lockText             []byte
	hadLock, lockChanged bool
}

func (g *gate) compareWithBase(ref string) (found *outcome, err error) {
	commit, err := git.MergeBase(g.dir, ref)
	if err != nil {
		return nil, err
	}
	b := &base{name: "the merge base with " + ref}
	if b.Snapshot, err = git.Tree(g.dir, commit); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	if b.settings, b.settingsErr = g.flags.settingsIn(b.FS); b.settingsErr != nil {
		b.settings = &settings.Settings{}
	}
	if err := g.readBaseLock(b); err != nil {
		return nil, err
	}

	if g.lock == nil || g.lock.Outdated() {
		found, err = g.compareTrees(b)
	} else {
		found, err = g.compareLocks(b)
	}
	if err != nil {
		return nil, err
	}
	g.showEdits(b.Snapshot, found.changes, found.head)
	g.showEdits(b.Snapshot, found.accepted, found.head)
	if b.lockChanged && !b.hadLock && !g.lock.Outdated() {
		found.firstLock = g.firstLock(b, ref, found.head)
	}
	if found.unwatched, err = g.unwatched(b, commit, found); err != nil {
		return nil, err
	}
	unowned, err := g.selfApprovals(b)
	unseated, unseatedErr := g.unseatings(b)
	found.changes = slices.Concat(found.changes, unowned, unseated)
	return found, errors.Join(err, unseatedErr, g.enforce(found, b))
}

// unwatched returns the edits since a commit that a review of the changes would not show.
func (g *gate) unwatched(b *base, commit string, found *outcome) ([]*baseline.Hunk, error) {
	changes := slices.Concat(found.changes, found.accepted)
	if len(changes) == 0 {
		return nil, nil
	}
	edited, err := git.Edited(g.dir, commit)
	edited = slices.DeleteFunc(edited, func(file string) bool {
		return file == settings.FileName || file == below(g.dir, g.lockPath)
	})
	root, rootErr := git.Root(g.dir)
	if err = errors.Join(err, rootErr); err != nil {
		return nil, err
	}
	return excerpt.Unwatched(edited, changes, found.head, g.trees(b.Snapshot, root)), nil
}

// firstLock sets what a pull request changes apart from what its new lock only records.
// It returns nil if the base cannot be scanned, so that all is listed.
func (g *gate) firstLock(b *base, ref string, head *composition.Assessment) *report.FirstLock {
	former, err := g.scanBase(b)
	if err != nil {
		return nil
	}
	changes := baseline.NewlyAccepted(former, g.lock, lockOf(head, g.settings))
	g.showEdits(b.Snapshot, changes, head)
	return &report.FirstLock{Base: ref, Tools: len(g.lock.Actions), Changes: changes}
}

func (g *gate) readBaseLock(b *base) error {
	root, err := git.Root(g.dir)
	if err != nil {
		return err
	}
	if b.lockPath = below(root, g.lockPath); b.lockPath == "" {
		return nil
	}
	b.lockText, err = fs.ReadFile(b.Root, b.lockPath)
	// One that cannot be read, such as a link, still was there.
	b.hadLock = !errors.Is(err, fs.ErrNotExist)
	b.lockChanged = b.hadLock != (g.lock != nil) || b.hadLock && !holds(g.lockPath, b.lockText)
	return nil
}

// compareLocks gates on the head's lock and lists what that newly accepts.
func (g *gate) compareLocks(b *base) (*outcome, error) {
	if !b.lockChanged {
		return g.compareWithLock(nil)
	}
	// A lock that is missing or broken accepts nothing, so all of the head's is new.
	former, err := baseline.Read(bytes.NewReader(b.lockText))
	if err == nil && former.Outdated() {
		if former, err = g.scanBase(b); err != nil {
			return nil, err
		}
	}
	return g.compareWithLock(
		func(now *baseline.Lock) []baseline.Change { return baseline.NewlyAccepted(former, g.lock, now) },
	)
}

// compareTrees scans both sides under the base's settings, so that a pull
// request cannot exclude what it adds.
func (g *gate) compareTrees(b *base) (*outcome, error) {
	former, err := g.scanBase(b)
	if err != nil {
		return nil, err
	}
	head, err := g.head()
	if err == nil && b.settings.Digest() != g.settings.Digest() {
		head, err = g.assessUnder(g.console, b.settings)
	}
	if err != nil {
		return nil, err
	}
	if g.lock != nil {
		g.console.note(
			g.lockPath + " is from another version of Ambit's analysis, so the base was scanned in its place; refresh it",
		)
	}
	changes := baseline.Diff(former, lockOf(head, g.settings))
	for i := range changes {
		changes[i].Accept = ""
	}
	return &outcome{head: head, against: b.name, changes: changes}, nil
}

// scanBase returns nil for a PATH that is a file which the base lacks.
func (g *gate) scanBase(b *base) (*baseline.Lock, error) {
	if _, err := fs.Lstat(b.FS, path.Clean(g.file)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	err := b.settingsErr
	var assessment *composition.Assessment
	if err == nil {
		// Hiding the terminal leaves it to the head's progress bar.
		assessment, err = g.assessTree(&console{stderr: struct{ io.Writer }{g.console.stderr}}, b.Snapshot, b.settings)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot scan %s: %w", b.name, err)
	}
	return lockOf(assessment, b.settings), nil
}

// selfApprovals reports each changed lock or settings file for which the base
// names no owner. Until the base has a lock there is nothing to approve with.
func (g *gate) selfApprovals(b *base) ([]baseline.Change, error) {
	keptElsewhere := b.lockPath == "" && g.lock != nil
	if !b.hadLock && !keptElsewhere || g.allowsSelfApproval(b) {
		return nil, nil
	}
	prefix, err := git.Prefix(g.dir)
	if err != nil {
		return nil, err
	}
	inProject := map[string]string{}
	if b.lockChanged {
		inProject[b.lockPath] = below(g.dir, g.lockPath)
	}
	for _, file := range g.changedSettings(b) {
		inProject[path.Join(prefix, file)] = file
	}
	if len(inProject) == 0 {
		return nil, nil
	}
	codeOwners, err := owners.Load(hostOf(g.dir, b.Root), b.Root)
	if err != nil {
		return nil, err
	}
	var changes []baseline.Change
	for inRepository, file := range inProject {
		if codeOwners.Of(inRepository) != nil {
			continue
		}
		change := baseline.Change{
			Kind: baseline.SelfApproval, Severity: baseline.SelfApproval.Info().Severity, Actions: []string{},
			Message: fmt.Sprintf(
				"%s changed, and the base's CODEOWNERS gives it no owner, so nobody has to approve that.",
				inRepository,
			),
		}
		change.File = file
		changes = append(changes, change)
	}
	return changes, nil
}

// changedSettings lists the files, from the scanned folder, that made the settings differ from the base's.
func (g *gate) changedSettings(b *base) []string {
	if b.settingsErr == nil && b.settings.Digest() == g.settings.Digest() {
		return nil
	}
	head := os.DirFS(g.dir)
	files := []string{settings.FileName}
	for _, folder := range slices.Concat(b.settings.RuleFolders, g.settings.RuleFolders) {
		files = slices.Concat(files, rulePacksIn(b.FS, folder), rulePacksIn(head, folder))
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		before, _ := fs.ReadFile(b.FS, file)
		after, _ := fs.ReadFile(head, file)
		return sameLines(before, after)
	})
	if len(files) == 0 {
		return []string{settings.FileName}
	}
	return files
}

// rulePacksIn ignores errors: the folder may be on one side only, and loading the settings has met any other.
func rulePacksIn(project fs.FS, folder string) (packs []string) {
	_ = fs.WalkDir(project, folder, func(file string, _ fs.DirEntry, _ error) error {
		if extension := strings.ToLower(path.Ext(file)); extension == ".yaml" || extension == ".yml" {
			packs = append(packs, file)
		}
		return nil
	})
	return packs
}

// showEditsSinceLock stands in for a base in a git work tree: the code matched the lock when that was
// last committed. Without such a commit, the changes only point less exactly.
func (p *project) showEditsSinceLock(lockPath string, changes []baseline.Change, head *composition.Assessment) {
	if len(changes) == 0 {
		return
	}
	commit := ""
	if lock := below(p.dir, lockPath); lock != "" {
		commit, _ = git.LastChange(p.dir, lock)
	}
	if former, err := git.Tree(p.dir, cmp.Or(commit, "HEAD")); err == nil {
		p.showEdits(former, changes, head)
		_ = former.Close() // It was only read.
	}
}

// showEdits reads the whole repository, since watched code can lie outside the scanned folder.
func (p *project) showEdits(former *git.Snapshot, changes []baseline.Change, head *composition.Assessment) {
	if root, err := git.Root(p.dir); err == nil {
		excerpt.Attach(changes, head, p.trees(former, root))
	}
}

func (p *project) trees(former *git.Snapshot, root string) excerpt.Trees {
	return excerpt.Trees{Before: former.Root, After: osfs.Dir(root), Prefix: p.repositoryPath()}
}
