// Accuracy scores the scanner on clones of real repositories, against lists of
// the tools that they are known to have. See docs/accuracy.md.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/git"
)

type options struct {
	repos, lists string
	sets         []string
	verbose      bool
}

func main() {
	var o options
	pflag.StringVar(&o.repos, "repos", "", "the folder of clones, each named owner+name")
	pflag.StringVar(&o.lists, "lists", "testdata/accuracy", "the folder of tool lists, with a folder for each set")
	pflag.StringSliceVar(&o.sets, "set", nil, "score only these sets")
	pflag.BoolVar(&o.verbose, "verbose", false, "name the missed and the extra tools")
	pflag.Parse()
	if err := run(o, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

// run prints the table for the repositories that it could scan, and returns an error for each other one.
func run(o options, stdout, stderr io.Writer) error {
	if o.repos == "" {
		return errors.New("name the folder of clones: make accuracy REPOS=DIR")
	}
	lists, err := readLists(o.lists, o.sets)
	if err != nil {
		return err
	}
	var scores []score
	var failures []error
	for _, list := range lists {
		inv, err := scan(o.repos, list)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s at %s is not scored: %w", list.Repo, list.Commit, err))
			continue
		}
		s := compare(list, inv)
		scores = append(scores, s)
		if o.verbose && len(s.missed)+len(s.extra) > 0 {
			fmt.Fprintf(stderr, "%s: missed %q, extra %q, %d unresolved\n", list.Repo, s.missed, s.extra, s.unresolved)
		}
	}
	writeTable(stdout, scores)
	return errors.Join(failures...)
}

// scan reads the pinned commit from git, so whatever is checked out does not count.
func scan(repos string, list toolList) (*inventory.Inventory, error) {
	clone := filepath.Join(repos, strings.ReplaceAll(list.Repo, "/", "+"))
	if _, err := os.Stat(clone); err != nil {
		return nil, err
	}
	snapshot, err := git.TreeIn(clone, list.Root, list.Commit)
	if err != nil {
		return nil, err
	}
	inv, err := discover.Scan(snapshot.FS, discover.Options{Git: (*discover.Git)(snapshot.Git)})
	return inv, errors.Join(err, snapshot.Close())
}
