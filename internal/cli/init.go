package cli

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/mod/module"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/git"
	"github.com/ambit/ambit/internal/osfs"
	"github.com/ambit/ambit/internal/owners"
	"github.com/ambit/ambit/internal/safefile"
	"github.com/ambit/ambit/internal/settings"
)

//go:embed init_workflow.yml
var workflowTemplate string

func initCommand() command {
	return command{
		name:    "init",
		usage:   "[PATH]",
		summary: "set up the gate: first lock, GitHub workflow and CODEOWNERS lines",
		about: `
Writes PATH's first ambit.lock.json and a GitHub workflow that runs the gate, and appends lines to
CODEOWNERS that give both, and the settings, to the owner. A file that exists is left as it is.`,
		examples: []string{
			"ambit init --owner @your-org/security",
			"ambit init services/billing --owner @your-org/billing --owner @ann",
		},
		setup: func(flags *pflag.FlagSet) runner {
			owner := flags.StringArray("owner", nil, "`@TEAM`, @user or e-mail address that reviews the lock (required, repeatable)")
			return func(c *console, args []string) (exitCode, error) {
				s, err := planSetup(pathArgument(args, 0), *owner)
				if err != nil {
					return exitError, err
				}
				return exitOK, s.write(c)
			}
		},
	}
}

// gateSetup is what init writes. All of it is checked before the first file is.
type gateSetup struct {
	*project
	// root leads from the working folder to the repository's root, and prefix from there to PATH.
	root, prefix string
	// check names the workflow and its job.
	check      string
	codeOwners *owners.File
	ownerLines []string
}

func planSetup(folder string, owner []string) (*gateSetup, error) {
	if len(owner) == 0 {
		return nil, errors.New("missing --owner; name who reviews the lock, as in --owner @your-org/security")
	}
	if i := slices.IndexFunc(owner, func(o string) bool { return !owners.Valid(o) }); i >= 0 {
		return nil, fmt.Errorf("--owner: %q is not a @user, an @org/team or an e-mail address", owner[i])
	}
	p, err := (&scanFlags{}).open(folder)
	if err != nil {
		return nil, err
	}
	if p.file != "" {
		return nil, fmt.Errorf("%s is not a folder", folder)
	}
	s := &gateSetup{project: p, root: p.dir, check: "ambit"}
	if s.prefix, err = git.Prefix(p.dir); err != nil {
		return nil, err
	}
	if s.prefix != "" {
		root, err := git.Root(p.dir)
		if err != nil {
			return nil, err
		}
		if s.root, err = filepath.Rel(resolved("."), resolved(root)); err != nil {
			s.root = root
		}
		s.check += "-" + jobName(s.prefix)
	}
	if s.codeOwners, err = owners.Load(osfs.Dir(s.root)); err != nil {
		return nil, inFolder(s.root, err)
	}
	for _, file := range []string{s.workflowPath(), s.codeOwners.Path} {
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			if info, err := os.Lstat(s.onDisk(dir)); err == nil && !info.IsDir() {
				return nil, fmt.Errorf("cannot write %s: %s is a link or a file", s.onDisk(file), dir)
			}
		}
	}
	return s, s.planOwners(owner)
}

// jobName keeps the characters that GitHub allows in a job's id, and spells out other letters.
func jobName(folder string) string {
	words := strings.FieldsFunc(strconv.QuoteToASCII(folder), func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", r)
	})
	return strings.Join(words, "-")
}

func (s *gateSetup) workflowPath() string { return ".github/workflows/" + s.check + ".yml" }

func (s *gateSetup) onDisk(file string) string {
	return filepath.Join(s.root, filepath.FromSlash(file))
}

func (s *gateSetup) planOwners(owner []string) error {
	files := []string{path.Join(s.prefix, baseline.FileName), path.Join(s.prefix, settings.FileName), s.workflowPath()}
	for _, folder := range s.settings.RuleFolders {
		files = append(files, path.Join(s.prefix, folder)+"/")
	}
	if s.codeOwners.Of(s.codeOwners.Path) == nil {
		files = append(files, s.codeOwners.Path)
	}
	for _, file := range files {
		present := s.codeOwners.Of(file)
		if !slices.ContainsFunc(owner, func(o string) bool { return !slices.Contains(present, o) }) {
			continue
		}
		line, ok := owners.Line(file, owner)
		if !ok {
			return fmt.Errorf("%q has a character that CODEOWNERS cannot hold; rename the folder", file)
		}
		s.ownerLines = append(s.ownerLines, line)
	}
	return nil
}

func (s *gateSetup) write(c *console) error {
	for _, step := range []func(*console) (string, error){s.writeLock, s.writeWorkflow, s.writeOwners} {
		done, err := step(c)
		if err != nil {
			return err
		}
		fmt.Fprintln(c.stdout, escape.Terminal(done))
	}
	_, err := fmt.Fprintf(c.stdout, `
Read the lock, commit these files, then have the default branch require:
  - the status check %q
  - review from code owners, with stale approvals dismissed
`, s.check)
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *gateSetup) writeLock(c *console) (string, error) {
	if exists(s.defaultLock()) {
		return "Kept " + s.defaultLock() + ", which exists.", nil
	}
	assessment, err := s.assess(c)
	if err != nil {
		return "", err
	}
	data, err := baseline.Refresh(nil, lockOf(assessment, s.settings), "").Bytes()
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Wrote %s with %s.", s.defaultLock(), describeFirst(assessment)), safefile.Write(s.defaultLock(), data, false)
}

func (s *gateSetup) writeWorkflow(*console) (string, error) {
	file := s.onDisk(s.workflowPath())
	if exists(file) {
		return "Kept " + file + ", which exists.", nil
	}
	ref := "v" + currentVersion()
	if module.IsPseudoVersion(ref) || strings.HasPrefix(ref, "v0.0.0") || strings.Contains(ref, "+") {
		ref = "main"
	}
	workflow := strings.NewReplacer("CHECK", s.check, "REF", ref, "FOLDER", strconv.Quote(path.Clean(s.prefix))).Replace(workflowTemplate)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return "", err
	}
	return "Wrote " + file + ".", safefile.Write(file, []byte(workflow), false)
}

// writeOwners appends, since the last line that matches a file decides its owners.
func (s *gateSetup) writeOwners(*console) (string, error) {
	file, text := s.onDisk(s.codeOwners.Path), s.codeOwners.Text
	if len(s.ownerLines) == 0 {
		return "Kept " + file + ", which names the owner already.", nil
	}
	added := "# Changes to what AI agents can do (Ambit)\n" + strings.Join(s.ownerLines, "\n") + "\n"
	if len(text) > 0 {
		added = "\n" + added
	}
	if bytes.Contains(text, []byte("\r\n")) {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return "", err
	}
	return fmt.Sprintf("Added %s to %s.", plural(len(s.ownerLines), "line"), file), safefile.Write(file, append(text, added...), true)
}
