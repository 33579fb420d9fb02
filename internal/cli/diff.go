package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/report"
	"github.com/ambit/ambit/internal/settings"
)

func diffCommand() command {
	return command{
		name:    "diff",
		usage:   "[PATH]",
		summary: "fail if the tools changed in a way that needs review",
		about: `
Compares the tools in PATH with its ambit.lock.json, and prints each change that needs review with
the command that accepts it.

With --base it also lists what the lock accepts that the base's lock does not, and requires that
CODEOWNERS covers a lock or settings that changed. Without a lock, it compares the two trees.

Exits 0 if nothing needs review, 1 if something does, or 64 on an error.`,
		examples: []string{
			"ambit diff",
			"ambit diff --base origin/main --format markdown",
			"ambit diff services/api --fail-on high --format sarif=ambit.sarif",
			"ambit diff --base origin/main --policy ../security/policy.yaml",
			"ambit diff --baseline reviewed-source.json --json",
		},
		setup: func(flags *pflag.FlagSet) runner {
			d := &diffFlags{}
			flags.Func("baseline", "compare with `FILE`: a lock, a JSON report or an EMILIA v1 baseline", setText(&d.baseline))
			flags.Func("base", "also compare with the merge base of `REF` and HEAD", setText(&d.base))
			addPolicyFlag(flags, &d.policy)
			flags.BoolVar(&d.standing, "standing", false, "put the findings that are not new in the SARIF too")
			flags.BoolVar(&d.allLines, "all-lines", false, "show every changed line, however long the review gets")
			d.failOn = addFailOnFlag(flags, "exit 1 only on a change of")
			d.output = addOutputFlags(flags, report.DiffFormats...)
			d.scan = addScanFlags(flags)
			return d.run
		},
	}
}

// setText refuses "", which is what an unset variable in a CI script gives.
func setText(value *string) func(string) error {
	return func(text string) error {
		if *value = text; text == "" {
			return errors.New("the value is empty")
		}
		return nil
	}
}

type diffFlags struct {
	baseline, base, policy string
	standing, allLines     bool
	failOn                 *composition.Severity
	output                 *outputFlags
	scan                   *scanFlags
}

// gate is one run of diff.
type gate struct {
	*project
	console *console
	// lock is nil if there is no file at lockPath.
	lock     *baseline.Lock
	lockPath string
	// sources are the policies in force, and policyFile is --policy.
	sources    []policySource
	policyFile string
	// head waits for the scan of the work tree.
	head func() (*composition.Assessment, error)
}

// outcome is what a comparison found, and what it compared.
type outcome struct {
	head              *composition.Assessment
	against           string
	changes, accepted []baseline.Change
	unwatched         []*baseline.Hunk
	firstLock         *report.FirstLock
}

func (d *diffFlags) run(c *console, args []string) (exitCode, error) {
	if err := d.output.check(); err != nil {
		return exitError, err
	}
	p, err := d.scan.open(pathArgument(args, 0))
	if err != nil {
		return exitError, err
	}
	g := &gate{project: p, console: c, lockPath: cmp.Or(d.baseline, p.defaultLock()), policyFile: d.policy}
	if g.sources, err = p.policies(d.policy); err != nil {
		return exitError, err
	}
	g.head = background(func() (*composition.Assessment, error) { return p.assess(c) })
	if g.lock, err = d.readLock(g); err != nil {
		return exitError, err
	}
	var found *outcome
	if d.base == "" {
		if found, err = g.compareWithLock(nil); err == nil {
			g.showEditsSinceLock(g.lockPath, found.changes, found.head)
			err = g.enforce(found, nil)
		}
	} else {
		found, err = g.compareWithBase(d.base)
	}
	if err != nil {
		return exitError, err
	}
	diff := g.report(found, *d.failOn)
	diff.Standing, diff.AllLines = d.standing, d.allLines
	if err := d.output.write(c, diff.Write); err != nil || !diff.Result.RequiresReview {
		return exitOK, err
	}
	return exitFound, nil
}

// background starts work and returns a function that waits for its result.
func background[T any](work func() (T, error)) func() (T, error) {
	wait := sync.OnceValues(work)
	go wait() //nolint:errcheck // whoever waits gets the error
	return wait
}

// readLock returns nil where --base can do without a lock.
func (d *diffFlags) readLock(g *gate) (*baseline.Lock, error) {
	// A link would let a pull request move the lock to a file that nobody owns.
	if info, err := os.Lstat(g.lockPath); err == nil && !info.Mode().IsRegular() && (d.baseline == "" || d.base != "") {
		return nil, fmt.Errorf("%s must be a regular file, not a link", g.lockPath)
	}
	lock, err := readLock(g.lockPath)
	refresh := escape.ShellLine(g.refreshCommand(g.lockPath)...)
	if _, conflicted := errors.AsType[*baseline.ConflictError](err); conflicted {
		return nil, fmt.Errorf("%w\nThis resolves it and keeps the reasons of both sides: %s", err, refresh)
	}
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return lock, err
	case d.baseline != "":
		return nil, fmt.Errorf("the baseline %s does not exist", d.baseline)
	case d.base == "":
		return nil, fmt.Errorf(
			"there is no %s to compare with\nCompare with a branch (--base REF), or write the first lock: %s",
			g.lockPath,
			refresh,
		)
	}
	return nil, nil
}

// compareWithLock gates on the lock. newlyAccepted, if not nil, fills outcome.accepted.
func (g *gate) compareWithLock(newlyAccepted func(now *baseline.Lock) []baseline.Change) (*outcome, error) {
	head, err := g.head()
	if err != nil {
		return nil, err
	}
	now := lockOf(head, g.settings)
	found := &outcome{head: head, against: filepath.Base(g.lockPath), changes: baseline.Diff(g.lock, now)}
	if newlyAccepted != nil {
		found.accepted = newlyAccepted(now)
	}
	return found, nil
}

func (g *gate) report(found *outcome, threshold composition.Severity) report.Diff {
	diff := report.Diff{Origin: g.origin(), Head: found.head, Against: found.against, Anchor: settings.FileName}
	if g.lock != nil {
		diff.Anchor = cmp.Or(below(g.dir, g.lockPath), diff.Anchor)
	}
	// A refresh would turn a report into a lock, which is not Ambit's to suggest.
	if g.lock != nil && !g.lock.Imported() {
		diff.Refresh, diff.Unexplained = g.refreshCommand(g.lockPath), g.lock.Unexplained(found.head.Findings)
	}
	if exists(filepath.Join(g.dir, settings.FileName)) {
		for i := range found.changes {
			if found.changes[i].Kind == baseline.SettingsChanged {
				found.changes[i].File = settings.FileName
			}
		}
	}
	diff.Result = baseline.Summarize(found.changes, threshold)
	diff.Result.Accepted, diff.FirstLock, diff.Unwatched = found.accepted, found.firstLock, found.unwatched
	return diff
}
