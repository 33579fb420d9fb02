//go:build !race

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"ambit": main}) }

func TestUnderACapOnAddressSpace(t *testing.T) {
	const server = `import {McpServer} from "@modelcontextprotocol/sdk/server/mcp.js";
new McpServer({name: "s"}).tool("ping", async () => 1);
`
	for _, c := range []struct {
		source, options, stdout, stderr string
		code                            int
	}{
		{server, "", "ping", "", 0},
		{server, "--nonsense", "", "ambit: unknown option", 64},
		{server + strings.Repeat("!!!!1;!!!!1;!!!!1;\n", 100_000), "", "", "ambit: out of memory under a cap", 64},
	} {
		var stdout, stderr strings.Builder
		cmd := exec.Command("sh", "-c", "ulimit -s 8192 && ulimit -v 1600000 && exec ambit source "+c.options)
		cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &stdout, &stderr
		cmd.Env = append(os.Environ(), "AMBIT_CACHE=off", "GOMAXPROCS=2")
		if err := os.WriteFile(filepath.Join(cmd.Dir, "server.js"), []byte(c.source), 0o600); err != nil {
			t.Fatal(err)
		}
		err := cmd.Run()
		if cmd.ProcessState.ExitCode() != c.code || !strings.Contains(stdout.String(), c.stdout) ||
			!strings.HasPrefix(stderr.String(), c.stderr) || strings.Contains(stderr.String(), "goroutine") {
			t.Errorf("want exit %d and %q, got %v:\n%s%.2000s", c.code, c.stdout+c.stderr, err, &stdout, &stderr)
		}
	}
}

func TestTheHeapKeepsToItsShareWhileItCan(t *testing.T) {
	for _, c := range []struct{ needed, share, want int64 }{
		{0, 4000, 260}, {50, 4000, 300}, {100, 4000, 520}, {1000, 4000, 1500},
		{0, 128, 128}, {100, 256, 256}, {400, 256, 516},
	} {
		if got := nextLimit(c.needed<<20, c.share<<20) >> 20; got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
