package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

const helpWidth = 100

func writeOverview(w io.Writer) error {
	var help strings.Builder
	help.WriteString(`Ambit lists the tools that a codebase hands to AI agents, and tells when a change to them
needs review. It runs none of the code that it reads and opens no network connection.

Usage:
  ambit COMMAND [ARGUMENTS] [OPTIONS]
  ambit PATH                            short for "ambit source PATH"

Commands:
`)
	for _, cmd := range commands() {
		fmt.Fprintf(&help, "  %-10s  %s\n", cmd.name, cmd.summary)
	}
	help.WriteString(`
Start with:
  ambit source                          see what the agents here can do
  ambit init                            record it in ambit.lock.json and set up CI, then commit that
  ambit diff                            fail when the code no longer matches

Run "ambit COMMAND --help" for a command's options, and "ambit --version" for the version.
`)
	_, err := io.WriteString(w, help.String())
	return err
}

func (cmd command) synopsis() string {
	return strings.Join(strings.Fields("ambit "+cmd.name+" "+cmd.usage+" [OPTIONS]"), " ")
}

func (cmd command) writeHelp(w io.Writer, flags *pflag.FlagSet) error {
	var help strings.Builder
	fmt.Fprintf(&help, "Usage: %s\n", cmd.synopsis())
	for _, alias := range cmd.aliases {
		fmt.Fprintf(&help, "Also:  ambit %s\n", alias)
	}
	fmt.Fprintf(
		&help,
		"\n%s\n\nOptions:\n%s\nExamples:\n",
		strings.TrimSpace(cmd.about),
		flags.FlagUsagesWrapped(helpWidth),
	)
	for _, example := range cmd.examples {
		fmt.Fprintf(&help, "  %s\n", example)
	}
	_, err := io.WriteString(w, help.String())
	return err
}
