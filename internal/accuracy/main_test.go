package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const server = `from mcp.server.fastmcp import FastMCP
mcp = FastMCP("desk")
@mcp.tool()
def known(): pass
@mcp.tool()
def spare(): pass
@mcp.tool()
def stray(): pass
@mcp.prompt()
def greeting(): pass
`

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestScoresTheCommitAndNamesWhatIsAbsent(t *testing.T) {
	o := options{repos: t.TempDir(), lists: t.TempDir(), verbose: true}
	clone := filepath.Join(o.repos, "acme+desk")
	write(t, filepath.Join(clone, "server.py"), server)
	// A coding agent's settings must not make the miss look reported.
	write(t, filepath.Join(clone, ".claude/settings.json"), `{"permissions": {"allow": ["Read"]}}`)
	for _, line := range []string{"init", "add --force .",
		"-c user.name=a -c user.email=a@example.com -c commit.gpgSign=false commit -m a"} {
		if output, err := exec.Command("git", append([]string{"-C", clone}, strings.Fields(line)...)...).
			CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s", line, output)
		}
	}
	write(t, filepath.Join(clone, "server.py"), "")
	for _, name := range []string{"desk", "absent"} {
		list := fmt.Sprintf(`{"repo": "acme/%s", "commit": "HEAD", "root": ".", "language": "python",
			"optional": ["spare"], "tools": [{"name": "known"}, {"name": "known"}, {"name": "lost"}]}`, name)
		write(t, filepath.Join(o.lists, "first", name+".json"), list)
	}

	var stdout, stderr strings.Builder
	if err := run(o, &stdout, &stderr); err == nil || !strings.Contains(err.Error(), "acme/absent at HEAD is not scored") {
		t.Errorf("got the error %v", err)
	}
	want := []string{
		"| first | python | 1 | 2 | 50.0% | 50.0% | 1 |", "| first | all | 1 | 2 | 50.0% | 50.0% | 1 |",
		"| all | python | 1 | 2 | 50.0% | 50.0% | 1 |", "| all | all | 1 | 2 | 50.0% | 50.0% | 1 |",
		`acme/desk: missed ["lost"], extra ["stray"], 0 unresolved`, "",
	}
	if diff := cmp.Diff(want, strings.Split(stdout.String()+stderr.String(), "\n")[2:]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryListIsPinned(t *testing.T) {
	lists, err := readLists("../../testdata/accuracy", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range lists {
		if len(list.Commit) != 40 || list.Root == "" || list.Language == "" || len(list.Tools) == 0 {
			t.Errorf("%s lacks a commit, a root, a language or tools", list.Repo)
		}
	}
}
