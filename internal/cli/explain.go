package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/report"
	"github.com/ambit/ambit/internal/suggest"
)

func explainCommand() command {
	return command{
		name:    "explain",
		usage:   "NAME [PATH]",
		summary: "show the evidence for one action, or what a rule or a term means",
		about: `
For an action, shows its decision and the reason, its description and parameters, and each
capability with the word or the call path that is evidence for it.

For a rule or a kind of change, as named in brackets in a report, shows what it means and what to
do about it. With PATH, also shows where the rule matches.

For a capability, a kind of control or another term of a report, shows what it means and what has it.`,
		examples: []string{
			"ambit explain refund_order",
			"ambit explain refund_order services/api --json",
			"ambit explain CAP101",
			"ambit explain handler-changed",
			"ambit explain code_execution",
		},
		setup: func(flags *pflag.FlagSet) runner {
			output := addOutputFlags(flags, report.ExplainFormats...)
			scan := addScanFlags(flags)
			return func(c *console, args []string) (exitCode, error) {
				if err := output.check(args[1:]...); err != nil {
					return exitError, err
				}
				explanation, err := explain(c, scan, args)
				if err != nil {
					return exitError, err
				}
				return exitOK, output.write(c, explanation.Write)
			}
		},
	}
}

func explain(c *console, scan *scanFlags, args []string) (report.Explanation, error) {
	name := args[0]
	p, err := scan.openAny(pathArgument(args, 1))
	if err != nil {
		return report.Explanation{}, err
	}
	// Looking up a rule should not scan whatever folder the user happens to be in.
	rulesOnly, err := judge(&inventory.Inventory{}, p.settings)
	if err != nil {
		return report.Explanation{}, err
	}
	if explanation := report.Explain(name, rulesOnly); explanation.IsRule() && len(args) == 1 {
		return explanation, nil
	}
	assessment, err := p.assess(c)
	if err != nil {
		return report.Explanation{}, err
	}
	if explanation := report.Explain(name, assessment); explanation.Found() {
		return explanation, nil
	}
	hint := ""
	if nearest := suggest.Nearest(name, report.ExplainableNames(assessment)); nearest != "" {
		hint = fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	return report.Explanation{}, fmt.Errorf("no action, rule or term is named %q%s\nTo list the actions, run: %s",
		name, hint, escape.ShellLine(p.commandLine("source")...))
}
