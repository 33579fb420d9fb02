package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/authoritymap"
	"github.com/ambit/ambit/internal/git"
	"github.com/ambit/ambit/internal/report"
	"github.com/ambit/ambit/internal/safefile"
)

const defaultMap = "ambit-map.html"

func mapCommand() command {
	return command{
		name:    "map",
		aliases: []string{"brain"},
		usage:   "[PATH]",
		summary: "draw the tools and findings as one HTML page",
		about: `
Writes the Authority Map of a folder, a source file or a tool list: one HTML file that loads nothing
and that only you can read. If PATH has an ambit.lock.json, the map marks what is new or changed.
The default file is added to .git/info/exclude, so that git leaves it out.

Exits 0, or 64 on an error.`,
		examples: []string{
			"ambit map",
			"ambit map --sample",
			"ambit map tools.json --out vendor.html --force",
		},
		setup: func(flags *pflag.FlagSet) runner {
			m := &mapFlags{}
			flags.StringVarP(&m.out, "out", "o", defaultMap, "write the page to `FILE`, or with - to stdout")
			flags.BoolVar(&m.force, "force", false, "replace the file if it exists")
			flags.Func("baseline", "mark what has changed since `FILE`, in place of PATH's lock", setText(&m.baseline))
			flags.BoolVar(&m.sample, "sample", false, "draw a built-in tool list in place of PATH")
			addPolicyFlag(flags, &m.policy)
			m.scan = addScanFlags(flags)
			return m.run
		},
	}
}

type mapFlags struct {
	out, baseline, policy string
	force, sample         bool
	scan                  *scanFlags
}

func (m *mapFlags) run(c *console, args []string) (exitCode, error) {
	if err := m.check(args); err != nil {
		return exitError, err
	}
	p, err := m.scan.openAny(pathArgument(args, 0))
	if err != nil {
		return exitError, err
	}
	page, err := m.page(c, p)
	if err != nil {
		return exitError, err
	}
	if m.out == "-" {
		return exitOK, page.Write(c.stdout)
	}
	if err := safefile.Stream(m.out, m.force, page.Write); err != nil {
		return exitError, err
	}
	if m.out == defaultMap {
		// The page is for one reader, and a careless "git add" should not publish it.
		if err := git.Exclude(".", defaultMap); err != nil {
			c.note("Do not commit " + defaultMap + ": " + err.Error())
		}
	}
	c.note(
		fmt.Sprintf(
			"Wrote %s: %s, %s. Open it in a browser.",
			m.out,
			report.Census(page.Actions),
			plural(len(page.Findings), "finding"),
		),
	)
	return exitOK, nil
}

func (m *mapFlags) check(args []string) error {
	switch {
	case m.sample && (len(args) > 0 || m.baseline != ""):
		return errors.New("--sample takes no PATH and no --baseline")
	case m.out == "-":
		return nil
	case !strings.EqualFold(filepath.Ext(m.out), ".html"):
		// With --force, any other name could be that of the input.
		return fmt.Errorf("--out %q must end in .html", m.out)
	}
	return checkOutputFile(m.out, m.force)
}

func (m *mapFlags) page(c *console, p *project) (page authoritymap.Map, err error) {
	page = authoritymap.Map{Title: cmp.Or(p.file, filepath.Base(resolved(p.dir))), Version: currentVersion()}
	if m.sample {
		page.Title = "Sample: a shop's back office"
		page.Assessment, err = p.assessSample()
		return page, err
	}
	lockPath := cmp.Or(m.baseline, p.defaultLock())
	lock, err := readLock(lockPath)
	if err != nil && (m.baseline != "" || !errors.Is(err, fs.ErrNotExist)) {
		return page, err
	}
	if page.Assessment, err = p.assess(c); err != nil {
		return page, err
	}
	if page.Forbidden, err = p.forbidden(c, page.Assessment, m.policy); err != nil || lock == nil {
		return page, err
	}
	page.Baseline, page.Refresh = filepath.Base(lockPath), p.refreshCommand(lockPath)
	page.Changes = baseline.Diff(lock, lockOf(page.Assessment, p.settings))
	p.showEditsSinceLock(lockPath, page.Changes, page.Assessment)
	return page, nil
}
