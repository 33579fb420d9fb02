// Package git asks the git program what a repository tracks and what a commit
// holds. It changes nothing but info/exclude, and never lets git run a program
// that the repository names or contact a remote.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// inert turns off every way in which the plumbing used here could start another
// program. None of it applies filters or text conversions unless asked to.
var inert = []string{
	"--no-pager", "--no-optional-locks", "--no-replace-objects",
	"-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "protocol.allow=never",
}

// inertEnvironment stops a partial clone from fetching; the empty list of
// protocols covers versions of git that lack the first setting.
var inertEnvironment = []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C"}

// hookVariables are set when Ambit runs in a hook. They hold paths relative to
// another folder, and may be of another repository than the scanned one.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}

func command(dir string, arguments ...string) *exec.Cmd {
	cmd := exec.Command("git", slices.Concat(inert, arguments)...)
	cmd.Dir = dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(hookVariables, name)
	}), inertEnvironment...)
	return cmd
}

func run(dir string, arguments ...string) (string, error) {
	cmd := command(dir, arguments...)
	var output strings.Builder
	var complaint bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &complaint
	if err := cmd.Run(); err != nil {
		return "", failure(arguments[0], err, complaint.String())
	}
	return output.String(), nil
}

var errNoGit = errors.New("the folder is in a git repository, but git is not on PATH; " +
	"install git, which tells tracked files from ignored ones")

func failure(verb string, err error, complaint string) error {
	if errors.Is(err, exec.ErrNotFound) {
		return errNoGit
	}
	if words := strings.Fields(strings.TrimPrefix(complaint, "fatal: ")); len(words) > 0 {
		return fmt.Errorf("git %s: %s", verb, strings.Join(words, " "))
	}
	return fmt.Errorf("git %s: %w", verb, err)
}

// records splits the output of a command that was given -z.
func records(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}
