package cli

import (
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

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/git"
	"github.com/ambit/ambit/internal/osfs"
	"github.com/ambit/ambit/internal/owners"
	"github.com/ambit/ambit/internal/safefile"
	"github.com/ambit/ambit/internal/settings"
)

var (
	//go:embed init_workflow.yml
	gitHubWorkflow string
	//go:embed init_gitlab.yml
	gitLabJob string
)

func initCommand() command {
	return command{
		name:    "init",
		usage:   "[PATH]",
		summary: "write the first lock, a CI job and CODEOWNERS lines",
		about: `
Writes PATH's first ambit.lock.json and a GitHub workflow or GitLab job that runs the gate, and appends
lines to CODEOWNERS that give both, the settings and CODEOWNERS itself to the owner. With a first lock
comes an ambit.yaml that requires a reason for accepting what is high or critical.
A file that exists is left as it is.`,
		examples: []string{
			"ambit init --owner @your-org/security",
			"ambit init services/billing --owner @your-org/billing --owner @ann",
			"ambit init --host gitlab --owner @your-group/security",
		},
		setup: func(flags *pflag.FlagSet) runner {
			owner := flags.StringArray("owner", nil,
				"`@TEAM`, @user or e-mail address that reviews the lock (required, repeatable)")
			host := flags.String("host", "", "write for `HOST`: github or gitlab (default: by the remote's address)")
			ref := flags.String("ref", ownRef(), "run the Ambit at `REF` in CI: a commit, tag or branch (default: this build's)")
			flags.Lookup("ref").DefValue = ""
			return func(c *console, args []string) (exitCode, error) {
				if !refPattern.MatchString(*ref) {
					return exitError, fmt.Errorf("--ref: %q is not a commit, a tag or a branch", *ref)
				}
				s, err := planSetup(pathArgument(args, 0), *owner, owners.Host(*host))
				if err != nil {
					return exitError, err
				}
				s.ref = *ref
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
	check string
	// ref is the version of Ambit that the job runs.
	ref        string
	codeOwners *owners.File
	// granted is CODEOWNERS with addedLines more lines.
	granted    []byte
	addedLines int
}

func planSetup(folder string, owner []string, host owners.Host) (*gateSetup, error) {
	if host != "" && host != owners.GitHub && host != owners.GitLab {
		return nil, fmt.Errorf("--host: unknown host %q; use github or gitlab", host)
	}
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
	if host == "" {
		host = hostOf(p.dir, osfs.Dir(s.root))
	}
	if s.codeOwners, err = owners.Load(host, osfs.Dir(s.root)); err != nil {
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

func (s *gateSetup) workflowPath() string {
	if s.onGitLab() {
		return ".gitlab/" + s.check + ".yml"
	}
	return owners.GitHub.Pipeline() + s.check + ".yml"
}

func (s *gateSetup) onGitLab() bool { return s.codeOwners.Host == owners.GitLab }

func (s *gateSetup) onDisk(file string) string {
	return filepath.Join(s.root, filepath.FromSlash(file))
}

func (s *gateSetup) planOwners(owner []string) (err error) {
	files := []string{path.Join(s.prefix, baseline.FileName), path.Join(s.prefix, settings.FileName), s.workflowPath()}
	for _, folder := range s.settings.RuleFolders {
		files = append(files, path.Join(s.prefix, folder)+"/")
	}
	s.granted, s.addedLines, err = s.codeOwners.Grant(files, owner)
	return err
}

func (s *gateSetup) write(c *console) error {
	steps := []func(*console) (string, error){s.writeSettings, s.writeLock, s.writeWorkflow, s.writeOwners}
	required := fmt.Sprintf("the status check %q\n  - review from code owners, with stale approvals dismissed", s.check)
	if s.onGitLab() {
		steps = append(steps, s.includeJob)
		required = "that pipelines succeed\n  - code owner approval, with approvals removed when commits are added"
	}
	for _, step := range steps {
		done, err := step(c)
		if err != nil {
			return err
		}
		if done != "" {
			fmt.Fprintln(c.stdout, escape.Terminal(done))
		}
	}
	_, err := fmt.Fprintf(c.stdout,
		"\nRead the lock, commit these files, then have the default branch require:\n  - %s\n", required)
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

const firstSettings = `# Accepting a high or critical change needs a reason, which the lock keeps.
require_reason: high
`

// writeSettings leaves a lock that exists alone, since other settings would fail its next diff.
func (s *gateSetup) writeSettings(*console) (string, error) {
	file := filepath.Join(s.dir, settings.FileName)
	switch {
	case s.settings.RequireReason != "":
		return "", nil
	case exists(file) || exists(s.defaultLock()):
		return `A critical finding can be accepted without a reason until ` + file + ` has "require_reason: high".`, nil
	}
	err := safefile.Write(file, []byte(firstSettings), false)
	if err == nil {
		s.project, err = (&scanFlags{}).open(s.path)
	}
	return "Wrote " + file + ", which requires a reason for accepting what is high or critical.", err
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
	done := fmt.Sprintf("Wrote %s with %s.", s.defaultLock(), describeFirst(assessment))
	return done, safefile.Write(s.defaultLock(), data, false)
}

func (s *gateSetup) writeWorkflow(*console) (string, error) {
	file := s.onDisk(s.workflowPath())
	if exists(file) {
		return "Kept " + file + ", which exists.", nil
	}
	template, folder := gitHubWorkflow, path.Clean(s.prefix)
	if s.onGitLab() {
		template, folder = gitLabJob, strings.ReplaceAll(folder, "$", "$$")
	}
	workflow := strings.NewReplacer("CHECK", s.check, "REF", s.ref, "FOLDER", strconv.Quote(folder)).Replace(template)
	done := "Wrote " + file + "."
	if !commitPattern.MatchString(s.ref) && !s.onGitLab() {
		done += " It runs Ambit at " + s.ref + ". Where actions must be pinned, write that commit's full SHA there."
	}
	return done, writeInFolder(file, []byte(workflow), false)
}

// includeJob leaves a pipeline that exists to its author: an edit could lose its comments and anchors.
func (s *gateSetup) includeJob(*console) (string, error) {
	file, entry := s.onDisk(owners.GitLab.Pipeline()), "- local: "+s.workflowPath()
	if !exists(file) {
		return "Wrote " + file + ".", safefile.Write(file, []byte("include:\n  "+entry+"\n"), false)
	}
	text, _ := fs.ReadFile(osfs.Dir(s.root), owners.GitLab.Pipeline())
	if strings.Contains(string(text), s.workflowPath()) {
		return "Kept " + file + ", which includes the job.", nil
	}
	return fmt.Sprintf("The job does not run until you add %q under \"include:\" in %s.", entry, file), nil
}

func (s *gateSetup) writeOwners(*console) (string, error) {
	file := s.onDisk(s.codeOwners.Path)
	if s.addedLines == 0 {
		return "Kept " + file + ", which names the owner already.", nil
	}
	return fmt.Sprintf("Added %s to %s.", plural(s.addedLines, "line"), file), writeInFolder(file, s.granted, true)
}

func writeInFolder(file string, data []byte, overwrite bool) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return safefile.Write(file, data, overwrite)
}
