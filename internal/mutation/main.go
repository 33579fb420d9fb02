// Mutation measures the gate on clones of real repositories: it makes small
// changes below their tools, and counts those that are rightly stopped or
// passed. See docs/accuracy.md.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/pflag"

	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/git"
)

type options struct {
	repos, lists, patches string
	only                  []string
	count                 int
	seed                  uint64
}

// target is the part of a tool list that says what to scan.
type target struct {
	Repo   string `json:"repo"`
	Commit string `json:"commit"`
	Root   string `json:"root"`
}

func (t target) clone() string { return strings.ReplaceAll(t.Repo, "/", "+") }

func main() {
	var o options
	pflag.StringVar(&o.repos, "repos", "", "the folder of clones, each named owner+name")
	pflag.StringVar(&o.lists, "lists", "testdata/accuracy", "the folder of tool lists, which name commits and folders")
	pflag.StringSliceVar(&o.only, "only", nil, "use only these clones; one without a list is read at HEAD")
	pflag.IntVar(&o.count, "count", 2, "the most mutants of one kind at one depth in one repository")
	pflag.Uint64Var(&o.seed, "seed", 1, "picks the mutants")
	pflag.StringVar(&o.patches, "patches", "", "write a patch for each miss to this folder")
	pflag.Parse()
	if err := run(o, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "mutation:", err)
		os.Exit(1)
	}
}

// run prints the table for the repositories that it could scan, and returns an error for each other one.
func run(o options, stdout, stderr io.Writer) error {
	targets, err := o.targets()
	if err != nil {
		return err
	}
	var results []result
	var failures []error
	for _, t := range targets {
		found, err := o.measureClone(t, stderr)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s at %s is not measured: %w", t.Repo, t.Commit, err))
			continue
		}
		results = append(results, found...)
	}
	writeTable(stdout, results)
	return errors.Join(failures...)
}

// targets are the clones that were asked for, or else each listed one that is there.
func (o options) targets() ([]target, error) {
	var targets []target
	files, _ := filepath.Glob(filepath.Join(o.lists, "*", "*.json"))
	for _, file := range files {
		var t target
		data, err := os.ReadFile(file)
		if err = errors.Join(err, json.Unmarshal(data, &t)); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		_, err = os.Stat(filepath.Join(o.repos, t.clone()))
		if o.only == nil && err == nil || slices.Contains(o.only, t.clone()) {
			targets = append(targets, t)
		}
	}
	for _, name := range o.only {
		if !slices.ContainsFunc(targets, func(t target) bool { return t.clone() == name }) {
			targets = append(targets, target{name, "HEAD", "."})
		}
	}
	if o.repos == "" || len(targets) == 0 {
		return nil, errors.New("name a folder of clones: make mutations REPOS=DIR")
	}
	return targets, nil
}

func (o options) measureClone(t target, stderr io.Writer) ([]result, error) {
	snapshot, err := git.TreeIn(filepath.Join(o.repos, t.clone()), t.Root, t.Commit)
	if err != nil {
		return nil, err
	}
	parsed, err := os.MkdirTemp("", "ambit-mutation")
	if err != nil {
		return nil, errors.Join(err, snapshot.Close())
	}
	scan := discover.Options{Git: (*discover.Git)(snapshot.Git), Cache: &discover.Cache{Dir: parsed}}
	results, err := o.measure(t, snapshot.FS, scan, stderr)
	return results, errors.Join(err, snapshot.Close(), os.RemoveAll(parsed))
}

// measure tries a sample of mutants on one folder, and names each miss.
func (o options) measure(t target, files fs.FS, scan discover.Options, stderr io.Writer) ([]result, error) {
	folder, err := load(files)
	if err != nil {
		return nil, err
	}
	before, inv, err := lockOf(folder, scan)
	if err != nil {
		return nil, err
	}
	if before, err = stored(before); err != nil {
		return nil, err
	}
	g, err := newGraph(folder.texts)
	if err != nil {
		return nil, err
	}
	mutants, started := g.sample(inv.Actions, o.count, o.seed)
	fmt.Fprintf(stderr, "%s: %d mutants below %d of %d tools\n", t.Repo, len(mutants), started, len(inv.Actions))
	var results []result
	for i, m := range mutants {
		folder.changed = m.apply()
		after, _, err := lockOf(folder, scan)
		if err != nil {
			return nil, err
		}
		site, miss := m.change[0], m.miss(before, after)
		results = append(results, result{m.kind, site.file.language, m.depth, miss})
		if miss == "" {
			continue
		}
		name := fmt.Sprintf("%s-%d-%s", t.clone(), i, m.kind.name)
		line := escape.Terminal(fmt.Sprintf("%s: %s:%d, %d below %s: %s",
			name, site.file.path, site.file.line(site.Start), m.depth, m.tool, miss))
		fmt.Fprintln(stderr, "  "+line)
		if o.patches != "" {
			patch := fmt.Sprintf("%s\nCommit: %s\n\n%s", line, t.Commit, m.patch(t.Root))
			err := errors.Join(os.MkdirAll(o.patches, 0o750),
				os.WriteFile(filepath.Join(o.patches, name+".patch"), []byte(patch), 0o600))
			if err != nil {
				return nil, err
			}
		}
	}
	return results, nil
}
