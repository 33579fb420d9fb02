package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Walk lists a folder. It follows no link.
func Walk(fsys fs.FS, o Options) (*Listing, error) {
	include, includeErr := parseGlobs("include", o.Include)
	exclude, excludeErr := parseGlobs("exclude", o.Exclude)
	if err := errors.Join(includeErr, excludeErr); err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, fmt.Errorf("cannot list the folder: %w", cause(err))
	}
	if o.IsConfig == nil || o.IsConfigFolder == nil {
		o.IsConfig = func(string) bool { return false }
		o.IsConfigFolder = o.IsConfig
	}
	w := &walker{rules: &rules{
		Options: o, fsys: fsys, include: include, exclude: exclude, repository: newRepository(o.Git),
		helpers: make(chan struct{}, 2*runtime.GOMAXPROCS(0)),
	}}
	w.visit(folder{path: ".", included: len(include) == 0}, entries)
	w.running.Wait()
	if w.overLimit() {
		return nil, fmt.Errorf("the folder holds more than %d source files; "+
			"scan a part of it, exclude some, or raise limits.files", o.Files)
	}
	w.found.sort()
	w.addLinks()
	w.addSubmodules()
	w.addAbsent()
	w.found.sortGaps()
	return &w.found, w.repository.err
}

// rules are shared by every part of one walk.
type rules struct {
	Options
	fsys             fs.FS
	include, exclude globs
	repository       *repository
	helpers          chan struct{}
	sources          atomic.Int64
}

func (r *rules) overLimit() bool { return r.Files > 0 && r.sources.Load() > int64(r.Files) }

func (r *rules) mayIncludeBelow(dir string) bool {
	return len(r.include) == 0 || r.include.mayMatchBelow(dir)
}

type walker struct {
	*rules
	// sealed is set while listing a folder that is reported as one gap.
	sealed  bool
	running sync.WaitGroup
	mutex   sync.Mutex
	found   Listing
	links   []string
}

type folder struct {
	path  string
	depth int
	// untracked is the reason to leave out whatever git does not track here.
	untracked string
	included  bool
}

func (w *walker) enter(dir folder) {
	if w.overLimit() {
		return
	}
	entries, err := fs.ReadDir(w.fsys, dir.path)
	if dir.untracked == "" {
		dir.untracked = installedAs(path.Base(dir.path), entries)
	}
	var part Listing
	switch {
	case dir.untracked != "" && !w.repository.tracks(dir.path):
		part.leaveOut(dir.untracked, 1)
	case err != nil && !w.mayIncludeBelow(dir.path):
		part.leaveOut(leftNotIncluded, 1)
	case err != nil:
		part.Gaps = append(part.Gaps, *unreadable(printable(dir.path), err))
	case !w.sealed && !utf8.ValidString(dir.path):
		part.Gaps = w.seal(dir, entries, gapName, "the folder's name is not UTF-8")
	case !w.sealed && w.Nesting > 0 && dir.depth > w.Nesting:
		detail := fmt.Sprintf("folders nest more than %d deep; raise limits.nesting", w.Nesting)
		part.Gaps = w.seal(dir, entries, gapNesting, detail)
	default:
		w.visit(dir, entries)
		return
	}
	w.keep(&part, nil)
}

func (w *walker) visit(dir folder, entries []fs.DirEntry) {
	var part Listing
	var links []string
	prefix := strings.TrimPrefix(dir.path+"/", "./")
	for _, entry := range entries {
		name := prefix + entry.Name()
		if _, submodule := w.repository.submodules[name]; submodule && entry.IsDir() || entry.Name() == ".git" {
			continue
		}
		untracked := w.untrackedReason(dir, name, entry)
		included := dir.included || w.include.match(name)
		switch {
		case untracked != "" && !w.repository.tracks(name):
			part.leaveOut(untracked, 1)
		case w.exclude.match(name):
			part.leaveOut(leftExcluded, 1)
		case entry.IsDir():
			w.descend(folder{path: name, depth: dir.depth + 1, untracked: untracked, included: included})
		case entry.Type()&fs.ModeSymlink != 0:
			links = append(links, name)
		default:
			w.addFile(&part, name, entry.Type(), included)
		}
	}
	w.keep(&part, links)
}

func (w *walker) untrackedReason(dir folder, name string, entry fs.DirEntry) string {
	switch {
	case dir.untracked != "":
		return dir.untracked
	case !entry.Type().IsRegular() && slices.Contains(dependencyFolders, entry.Name()):
		return leftDependencies
	case w.repository.ignores(name):
		return leftIgnored
	}
	return ""
}

func (w *walker) descend(dir folder) {
	select {
	case w.helpers <- struct{}{}:
		w.running.Go(func() {
			w.enter(dir)
			<-w.helpers
		})
	default:
		w.enter(dir)
	}
}

func (w *walker) addFile(part *Listing, name string, kind fs.FileMode, included bool) {
	firstLine := ""
	if kind.IsRegular() && path.Ext(name) == "" {
		firstLine = scriptLine(w.fsys, name)
	}
	language := ir.Detect(name, firstLine)
	source := language != nil || firstLine != "" || isUnread(name)
	switch {
	case !source && !kind.IsRegular():
		part.leaveOut(leftSpecial, 1)
	case !source:
		if utf8.ValidString(name) {
			part.Others = append(part.Others, name)
		}
	case !included:
		// Included code, or an agent's hook, may still read or run it.
		if part.leaveOut(leftNotIncluded, 1); kind.IsRegular() && (firstLine != "" || isDocument(name)) {
			part.Others = append(part.Others, name)
		}
	case !kind.IsRegular():
		part.Gaps = append(part.Gaps, *special(printable(name)))
	case !w.sealed && !utf8.ValidString(name):
		digest := NewReader(w.fsys, w.FileBytes).Read(name).Digest()
		part.Gaps = append(part.Gaps, inventory.Gap{
			File: printable(name), Reason: gapName, Detail: "the file's name is not UTF-8", Digest: digest,
		})
	case language == nil:
		part.Unread = append(part.Unread, name)
	default:
		part.Sources = append(part.Sources, Source{Path: name, Language: language, Test: IsTest(name)})
	}
}

func (w *walker) keep(part *Listing, links []string) {
	w.sources.Add(int64(len(part.Sources) + len(part.Unread)))
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.found.add(part)
	w.links = append(w.links, links...)
}

// seal reports a folder as one gap, if it holds source. The digest covers that
// source, so that accepting the gap leaves no place to hide a change.
func (w *walker) seal(dir folder, entries []fs.DirEntry, reason, detail string) []inventory.Gap {
	inner := &walker{rules: w.rules, sealed: true}
	inner.visit(dir, entries)
	inner.running.Wait()
	if w.overLimit() {
		return nil
	}
	inner.found.sort()
	inner.addLinks()
	var facts []string
	reader := NewReader(w.fsys, w.FileBytes)
	for _, name := range inner.found.sourcePaths() {
		facts = append(facts, name+"\x00"+reader.Read(name).Digest())
	}
	for _, gap := range inner.found.Gaps {
		facts = append(facts, gap.File+"\x00"+gap.Digest)
	}
	if len(facts) == 0 {
		return nil
	}
	slices.Sort(facts)
	digest := digestOf(strings.Join(facts, "\x00"))
	return []inventory.Gap{{File: printable(dir.path), Reason: reason, Detail: detail, Digest: digest}}
}

// addSubmodules goes by git's word, so it does not matter whether they are checked out.
func (w *walker) addSubmodules() {
	for name, commit := range w.repository.submodules {
		switch {
		case w.exclude.cover(name):
			w.found.leaveOut(leftExcluded, 1)
		case !w.mayIncludeBelow(name):
			w.found.leaveOut(leftNotIncluded, 1)
		default:
			w.found.Gaps = append(w.found.Gaps, inventory.Gap{
				File: printable(name), Reason: gapSubmodule, Digest: digestOf(commit),
				Detail: "a submodule at commit " + commit + " is not read; scan it on its own",
			})
		}
	}
}

// addAbsent makes a gap of what a sparse checkout leaves out, if it may hold a tool or agent
// configuration. A folder that is absent whole is one gap. A file that was deleted is none: it is a removal.
func (w *walker) addAbsent() {
	if w.Git == nil {
		return
	}
	absent := map[string]bool{".": false}
	isAbsent := func(name string) bool {
		if _, known := absent[name]; !known {
			_, err := fs.Lstat(w.fsys, name)
			absent[name] = err != nil
		}
		return absent[name]
	}
	facts := map[string][]string{}
	for name, object := range w.Git.NotCheckedOut {
		wanted := w.IsConfig(name) || w.IsConfigFolder(name) || isSource(name) && w.mayIncludeBelow(name)
		if !wanted || IsTest(name) && !w.Tests || w.exclude.cover(name) {
			continue
		}
		outermost := name
		for isAbsent(path.Dir(outermost)) {
			outermost = path.Dir(outermost)
		}
		if isAbsent(outermost) {
			facts[outermost] = append(facts[outermost], name+"\x00"+object)
		}
	}
	for name, held := range facts {
		slices.Sort(held)
		w.found.Gaps = append(w.found.Gaps, inventory.Gap{
			File: printable(name), Reason: gapAbsent, Digest: digestOf(strings.Join(held, "\x00")),
			Detail: "git tracks this, but the checkout leaves it out; check it out or exclude it",
		})
	}
}

func printable(name string) string { return strings.ToValidUTF8(name, "\uFFFD") }
