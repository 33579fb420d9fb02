// Package cli is the command line of ambit-gate.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
	"github.com/ambit/ambit/internal/suggest"
)

const (
	exitFound = 1
	exitError = 64
)

// version is set by the linker in a release build.
var version string

// errFound ends a command that has reported a difference, or something invalid.
var errFound = errors.New("found")

// command is one subcommand.
type command struct {
	name string
	// usage is "ID" for one that takes a request, serverUsage for one that takes a server, or "".
	usage, summary, example string
	// setup declares the command's flags and returns what runs once they are parsed.
	setup func(c *console, flags *pflag.FlagSet) func(args []string) error
}

const serverUsage = "-- COMMAND..."

var commands = []command{
	{"list", serverUsage, "Print a server's whole tool list",
		"ambit-gate list -- ./server | ambit vet-tools -", listCommand},
	{"check", serverUsage, "Exit 1 if a server offers what the lock lacks",
		"ambit-gate check --lock ambit.lock.json -- ./server", checkCommand},
	{"keygen", "", "Write a software key, and print its public key",
		"ambit-gate keygen --out ana.key", keygenCommand},
	{"protect", serverUsage, "Propose a policy for a server; --apply writes it",
		"ambit-gate protect --approver ana=KEY --apply --verify -- ./server", protectCommand},
	{"run", serverUsage, "Relay to a server, and hold it to the policy",
		"ambit-gate run --listen 7410 --url http://localhost:3000/mcp", runCommand},
	{"serve", "", "Serve the page that enrols passkeys and approves calls", "ambit-gate serve", serveCommand},
	{"pending", "", "List the calls that wait for approval", "ambit-gate pending --json", pendingCommand},
	{"approve", "ID", "Approve one call with a software key", "ambit-gate approve ID --key ana.key", approveCommand},
	{"deny", "ID", "Drop a request and its approvals", "ambit-gate deny ID", denyCommand},
	{"freeze", "", "Refuse every gated call, and void every approval", "ambit-gate freeze", freezeCommand},
	{"thaw", "", "End a freeze", "ambit-gate thaw --key ana.key", thawCommand},
	{"log", "", "Print the ledger", "ambit-gate log --json", logCommand},
	{"reconcile", "ID", "Record what became of a call that got no answer",
		`ambit-gate reconcile ID --outcome failed --note "not on the statement"`, reconcileCommand},
	{"verify", "", "Check the ledger's hash chain, or one receipt; exit 1 if it is not valid",
		"ambit-gate verify --receipt receipt.json --public-key KEY", verifyCommand},
}

// console holds the streams of one run.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// say prints lines that are safe in a terminal.
func (c *console) say(format string, args ...any) {
	fmt.Fprintln(c.stdout, escape.Lines(fmt.Sprintf(format, args...)))
}

// note prints to stderr, with secrets masked.
func (c *console) note(text string) {
	fmt.Fprintln(c.stderr, "ambit-gate:", strings.ReplaceAll(escape.Lines(secrets.Mask(text)), "\n", "\n            "))
}

// Run runs one command line, without the program's name, and returns its exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &console{stdin, stdout, stderr}
	switch err := c.dispatch(args); {
	case errors.Is(err, errFound):
		return exitFound
	case err != nil:
		c.note(err.Error())
		return exitError
	}
	return 0
}

func (c *console) dispatch(args []string) error {
	if len(args) == 2 && args[0] == "help" {
		args = []string{args[1], "--help"}
	}
	if len(args) == 0 || slices.Contains([]string{"help", "--help", "-h"}, args[0]) {
		c.overview()
		return nil
	}
	if slices.Contains([]string{"version", "--version", "-V"}, args[0]) {
		if info, ok := debug.ReadBuildInfo(); version == "" && ok {
			version = strings.Replace(strings.TrimPrefix(info.Main.Version, "v"), "(devel)", "0.0.0-dev", 1)
		}
		c.say("ambit-gate %s", version)
		return nil
	}
	var names []string
	for _, cmd := range commands {
		if names = append(names, cmd.name); cmd.name == args[0] {
			return cmd.run(c, args[1:])
		}
	}
	return suggest.Unknown("command", args[0], names)
}

func (c *console) overview() {
	c.say("ambit-gate stands between an MCP client and a server. It hides the tools that nobody reviewed,\n" +
		"and runs a consequential call only once a person has approved exactly that call.\n\nCommands:")
	for _, cmd := range commands {
		c.say("  %-10s  %s", cmd.name, cmd.summary)
	}
	c.say("\nRun \"ambit-gate COMMAND --help\" for a command's options.")
}

func (cmd command) run(c *console, args []string) error {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	work := cmd.setup(c, flags)
	synopsis := strings.TrimSpace("Usage: ambit-gate " + cmd.name + " [OPTIONS] " + cmd.usage)
	err := flags.Parse(args)
	switch args = flags.Args(); {
	case errors.Is(err, pflag.ErrHelp):
		c.say("%s\n\n%s.\n\nOptions:\n%s\nExample:\n  %s", synopsis, cmd.summary, flags.FlagUsagesWrapped(100), cmd.example)
		return nil
	case err != nil:
	case cmd.usage == serverUsage && len(args) > 0 && flags.ArgsLenAtDash() != 0:
		err = errors.New(`put "--" before the server's command`)
	case cmd.usage == "ID" && len(args) != 1:
		err = errors.New("give one request's id")
	case cmd.usage == "" && len(args) > 0:
		err = fmt.Errorf("unexpected argument %q", args[0])
	default:
		return work(args)
	}
	return fmt.Errorf("%w\n%s\nRun \"ambit-gate %s --help\" for the options", err, synopsis, cmd.name)
}

// count words a number of things.
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
