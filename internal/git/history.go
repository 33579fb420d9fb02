package git

import (
	"errors"
	"fmt"
	"strings"
)

// LastChange returns the last commit that touched a file in dir, or "" if none did.
func LastChange(dir, file string) (string, error) {
	commit, err := run(dir, "rev-list", "--max-count=1", "HEAD", "--", ":(literal)"+file)
	return strings.TrimSpace(commit), err
}

// Edited lists the files of dir that the index has otherwise than a commit. To compare the work tree,
// git would run the repository's filters.
func Edited(dir, commit string) ([]string, error) {
	if err := checkRef(commit); err != nil {
		return nil, err
	}
	names, err := run(dir, "diff-index", "--cached", "--name-only", "--no-renames", "--relative", "-z", commit, "--")
	return records(names), err
}

// MergeBase returns the commit at which HEAD left ref.
func MergeBase(dir, ref string) (string, error) {
	if err := checkRef(ref); err != nil {
		return "", err
	}
	if _, err := Root(dir); err != nil {
		return "", fmt.Errorf("cannot compare with %q: %w", ref, err)
	}
	base, err := run(dir, "merge-base", ref, "HEAD")
	if err != nil {
		return "", explainNoBase(dir, ref)
	}
	return strings.TrimSpace(base), nil
}

func checkRef(ref string) error {
	if ref == "" || strings.HasPrefix(ref, "-") {
		return fmt.Errorf("%q is not a branch, tag or commit; name one such as origin/main", ref)
	}
	return nil
}

const deepen = "the clone is shallow; fetch its history with " +
	"`git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`" +
	" (in GitHub Actions set `fetch-depth: 0` on the checkout, in GitLab CI `GIT_DEPTH: 0`)"

func explainNoBase(dir, ref string) error {
	answer, err := run(dir, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return err
	}
	shallow, known := strings.TrimSpace(answer) == "true", isCommit(dir, ref)
	switch {
	case !isCommit(dir, "HEAD"):
		return errors.New("the current branch has no commit yet, so it has no base")
	case !known && isCommit(dir, "refs/remotes/origin/"+ref):
		return fmt.Errorf("cannot find the base %q; did you mean %q?", ref, "origin/"+ref)
	case !known && shallow:
		return fmt.Errorf("cannot find the base %q: %s", ref, deepen)
	case !known:
		return fmt.Errorf("cannot find the base %q; check its name, or get it with `git fetch`", ref)
	case shallow:
		return fmt.Errorf("cannot find where HEAD left %q: %s", ref, deepen)
	}
	return fmt.Errorf("%q and HEAD have no commit in common", ref)
}

func isCommit(dir, ref string) bool {
	_, err := run(dir, "rev-parse", "--quiet", "--verify", ref+"^{commit}")
	return err == nil
}
