package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/report"
	"github.com/ambit/ambit/internal/review"
	"github.com/ambit/ambit/internal/safefile"
	"github.com/ambit/ambit/internal/secrets"
	"github.com/ambit/ambit/internal/suggest"
)

// baselineFlags say what goes into a lock, and where.
type baselineFlags struct {
	out, reason, policy string
	accept              []string
	force               bool
}

func baselineCommand() command {
	return command{
		name:    "baseline",
		usage:   "[PATH]",
		summary: "write or refresh ambit.lock.json, for an owner to review and commit",
		about: `Records the tools in PATH, with their findings, unresolved entries and gaps, in ambit.lock.json,
and prints what that changed. Reasons already in the lock are kept, and a merge conflict in it is
resolved. The lock grants nothing: the review is a code owner approving its diff.`,
		examples: []string{
			"ambit baseline",
			`ambit baseline --accept send_payment --reason "Capped at 5,000; agreed with finance"`,
			"ambit baseline services/api --out api.lock.json",
		},
		setup: func(flags *pflag.FlagSet) runner {
			b := &baselineFlags{}
			flags.StringArrayVar(
				&b.accept,
				"accept",
				nil,
				"accept only `NAME`: an action, a rule, or what \"ambit diff\" printed (repeatable)",
			)
			flags.StringVar(&b.reason, "reason", "", "record `TEXT` as the reason for what is accepted")
			flags.StringVarP(&b.out, "out", "o", "", "write the lock to `FILE` in place of PATH's ambit.lock.json")
			flags.BoolVar(&b.force, "force", false, "replace the file even if it is not a baseline")
			addPolicyFlag(flags, &b.policy)
			scan := addScanFlags(flags)
			return func(c *console, args []string) (exitCode, error) {
				p, err := scan.open(pathArgument(args, 0))
				if err != nil {
					return exitError, err
				}
				return exitOK, b.write(c, p)
			}
		},
	}
}

func (b *baselineFlags) write(c *console, p *project) error {
	path := cmp.Or(b.out, p.defaultLock())
	old, conflicted, err := b.readOld(path)
	if err != nil {
		return err
	}
	sources, err := p.policies(b.policy)
	if err != nil {
		return err
	}
	assessment, err := p.assess(c)
	if err != nil {
		return err
	}
	now := lockOf(assessment, p.settings)
	next, err := b.update(old, now)
	if err != nil {
		return err
	}
	var accepted []baseline.Change
	if old != nil {
		accepted = baseline.NewlyAccepted(old, next, now)
	}
	if p.file != "" && !b.force && slices.ContainsFunc(accepted, p.removesAnotherFile) {
		return fmt.Errorf("%s holds the tools of other files too; give its folder as PATH, or another file as --out", path)
	}
	if lacking := lackingReasons(accepted, sources); len(lacking) > 0 {
		return reasonsError(lacking)
	}
	violations, err := p.violations(c, assessment, sources...)
	if err != nil {
		return err
	}
	for _, v := range violations {
		c.note(secrets.Mask(v.Message) + ` "ambit diff" fails on this, whatever the lock holds.`)
	}
	data, err := next.Bytes()
	if err != nil {
		return err
	}

	outcome := fmt.Sprintf("Updated %s: accepted %s.", path, plural(len(accepted), "change"))
	switch {
	case old == nil:
		outcome = fmt.Sprintf("Wrote %s with %s.", path, describeFirst(assessment))
	case conflicted:
		outcome = fmt.Sprintf("Resolved the merge conflict in %s, keeping the reasons of both sides.", path)
	case holds(path, data):
		_, err := fmt.Fprintln(c.stdout, escape.Terminal(path), "is up to date.")
		return err
	case len(accepted) == 0:
		outcome = fmt.Sprintf("Updated %s.", path)
	}
	if err := safefile.Write(path, data, true); err != nil {
		return err
	}
	return buffered(c.stdout, report.Text, func(w io.Writer, _ report.Format, style report.Style) error {
		report.WriteAccepted(w, accepted, assessment, style)
		if slices.ContainsFunc(accepted, review.LacksReason) {
			fmt.Fprintln(w, "The pull request's review will show which of these have no reason. To give one, restore the lock",
				"and add --reason.")
		}
		_, err := fmt.Fprintln(w, escape.Terminal(outcome), "Review it, then commit it.")
		return err
	})
}

// readOld returns the lock that is being refreshed, or nil if this is the first.
func (b *baselineFlags) readOld(path string) (old *baseline.Lock, conflicted bool, err error) {
	if path == "-" {
		return nil, false, errors.New("--out needs a file, since a lock is refreshed in place")
	}
	if err := safefile.Check(path, true); err != nil {
		return nil, false, err
	}
	old, err = readLock(path)
	conflict, conflicted := errors.AsType[*baseline.ConflictError](err)
	if conflicted {
		if old, err = conflict.Union(); err != nil {
			err = fmt.Errorf("cannot use %s: %w", path, err)
		}
	}
	switch {
	case err == nil:
		return old, conflicted, nil
	case !errors.Is(err, fs.ErrNotExist) && !b.force:
		return nil, false, fmt.Errorf("%w\nIt was left as it is; add --force to replace it", err)
	case len(b.accept) > 0:
		return nil, false, fmt.Errorf("--accept needs a lock at %s; write the first one without it", path)
	}
	return nil, false, nil
}

func (b *baselineFlags) update(old, now *baseline.Lock) (*baseline.Lock, error) {
	if len(b.accept) == 0 {
		return baseline.Refresh(old, now, b.reason), nil
	}
	next, err := baseline.Accept(old, now, b.accept, b.reason)
	unknown, ok := errors.AsType[*baseline.UnknownNameError](err)
	if !ok {
		return next, err
	}
	var names []string
	for _, change := range baseline.Diff(old, now) {
		if change.Accept != "" {
			names = append(names, change.Accept)
		}
	}
	if nearest := suggest.Nearest(unknown.Name, names); nearest != "" {
		return nil, fmt.Errorf("%w (did you mean %q?)", err, nearest)
	}
	return nil, fmt.Errorf("%w; \"ambit diff\" prints the name under each change", err)
}

// removesAnotherFile spots a scan of one file that would empty the lock of its folder.
func (p *project) removesAnotherFile(change baseline.Change) bool {
	return change.Kind == baseline.ActionRemoved && change.File != p.file
}

// holds reports whether a file has this text, with whichever line ends git gave it.
func holds(path string, text []byte) bool {
	stored, err := os.ReadFile(path)
	return err == nil && sameLines(stored, text)
}

func sameLines(a, b []byte) bool {
	crlf, lf := []byte("\r\n"), []byte("\n")
	return bytes.Equal(a, b) || bytes.Equal(bytes.ReplaceAll(a, crlf, lf), bytes.ReplaceAll(b, crlf, lf))
}

// describeFirst counts all that a first lock takes over, so that none of it goes unmentioned.
func describeFirst(a *composition.Assessment) string {
	parts := []string{report.Census(a.Actions)}
	add := func(n int, noun string) {
		if n > 0 {
			parts = append(parts, plural(n, noun))
		}
	}
	add(len(a.Findings), "finding")
	registrations, agentSettings := alert.SplitUnresolved(a.Inventory)
	add(len(registrations), "unresolved registration")
	add(len(agentSettings), "coding agent setting")
	add(len(a.Inventory.Gaps), "coverage gap")
	if len(a.Inventory.Files) == 0 {
		return strings.Join(parts, ", ") + ": no source file was found"
	}
	return strings.Join(parts, ", ")
}
