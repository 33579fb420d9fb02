package cli

import (
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/internal/authority"
	"github.com/ambit/ambit/internal/report"
)

const (
	exitMalformed exitCode = 2
	// exitNotVisible stands where another command would exit 0: configuration never shows a server's tools.
	exitNotVisible exitCode = 3
)

func authorityCommand() command {
	return command{
		name:    "authority",
		summary: "list what the coding agents on this machine are configured to reach",
		about: `
Lists the servers, permission rules, hooks and credentials in the configuration of Claude Code,
Claude Desktop, Codex, Cursor, Gemini CLI, VS Code and Windsurf, for you and for one project.
It starts nothing. Of a secret it prints only the key's name, its class and its length.

Exits 2 if a file is malformed, or else 1 if there are signals, or else 3: the tools of a server
cannot be seen in configuration, so it never exits 0. Exits 64 on an error.`,
		examples: []string{
			"ambit authority",
			"ambit authority --project ../shop --json --out authority.json",
		},
		setup: func(flags *pflag.FlagSet) runner {
			output := addOutputFlags(flags, report.AuthorityFormats...)
			home := flags.String("home", "", "read `DIR` in place of your home folder and the system's settings")
			dir := flags.String("project", ".", "read the project in `DIR`")
			return func(c *console, _ []string) (exitCode, error) {
				if err := output.check(); err != nil {
					return exitError, err
				}
				folders, err := authorityFolders(*home, flags.Changed("home"), *dir)
				if err != nil {
					return exitError, err
				}
				inventory := authority.Scan(folders)
				code := exitNotVisible
				if inventory.Malformed() {
					code = exitMalformed
				} else if len(inventory.Signals) > 0 {
					code = exitFound
				}
				return code, output.write(c, report.Authority{Origin: (&project{dir: *dir}).origin(), Inventory: inventory}.Write)
			}
		},
	}
}

func authorityFolders(home string, homeGiven bool, project string) (folders []authority.Folder, err error) {
	if !homeGiven {
		if home, err = os.UserHomeDir(); err != nil {
			return nil, fmt.Errorf("%w; give --home", err)
		}
		folders = authority.Machine(runtime.GOOS, os.Getenv)
	}
	for _, dir := range []string{home, project} {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%q is not a folder", dir)
		}
	}
	return append([]authority.Folder{authority.Home(home), authority.Project(project)}, folders...), nil
}
