package cli

import (
	"io"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/report"
)

func sourceCommand() command {
	return command{
		name:     "source",
		usage:    "[PATH]",
		summary:  "list the tools, what each can do, and dangerous combinations",
		about:    `Lists the tools that the code in PATH hands to an AI agent.`,
		examples: []string{"ambit source"},
		setup: func(flags *pflag.FlagSet) runner {
			output := addOutputFlags(flags, report.JSON)
			addFailOnFlag(flags, "exit 1 on a finding of")
			scan := addScanFlags(flags)
			return func(c *console, args []string) (exitCode, error) {
				if err := output.check(); err != nil {
					return exitError, err
				}
				p, err := scan.open(pathArgument(args, 0))
				if err != nil {
					return exitError, err
				}
				assessment, err := p.assess(c)
				if err != nil {
					return exitError, err
				}
				return exitOK, output.write(c, func(w io.Writer, _ report.Format, _ report.Style) error {
					return escape.WriteJSON(w, assessment.Findings)
				})
			}
		},
	}
}
