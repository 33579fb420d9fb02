package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/declared"
	"github.com/ambit/ambit/internal/report"
)

func sourceCommand() command {
	return command{
		name:    "source",
		usage:   "[PATH]",
		summary: "list the tools, what each can do, and dangerous combinations",
		about: `
Lists the tools that the code in PATH hands to an AI agent, by the server or agent that holds them.
PATH is a folder (default "."), one source file, an npm package's .tgz, or a tool list in JSON or YAML.

Each tool gets a proposed decision:
  gate      it can do something high-risk, such as move money or run commands
  review    it changes something, or what it does is not known
  pass      it only reads

Exits 0, or 1 if --fail-on is given and a finding reaches it, or 64 on an error.`,
		examples: []string{
			"ambit source",
			"ambit source --sample",
			"ambit source services/api --exclude 'scripts/**' --json",
			"ambit source --fail-on high --format sarif=ambit.sarif",
			"ambit source tools.json --emit manifest.json",
		},
		setup: func(flags *pflag.FlagSet) runner {
			s := &sourceFlags{output: addOutputFlags(flags, report.SourceFormats...)}
			flags.StringVar(&s.emit, "emit", "", "also write the proposed action-control manifest to `FILE`")
			s.failOn = addFailOnFlag(flags, "exit 1 on a finding of")
			flags.BoolVar(&s.sample, "sample", false, "report on a built-in tool list in place of PATH")
			addPolicyFlag(flags, &s.policy)
			s.scan = addScanFlags(flags)
			return s.run
		},
	}
}

type sourceFlags struct {
	output       *outputFlags
	scan         *scanFlags
	failOn       *composition.Severity
	emit, policy string
	sample       bool
}

func (s *sourceFlags) run(c *console, args []string) (exitCode, error) {
	if s.sample && len(args) > 0 {
		return exitError, errors.New("give PATH or --sample, not both")
	}
	if s.emit != "" {
		s.output.extra = []destination{{report.Manifest, s.emit}}
	}
	if err := s.output.check(args...); err != nil {
		return exitError, err
	}
	source, err := s.report(c, pathArgument(args, 0))
	if err != nil {
		return exitError, err
	}
	if err := s.output.write(c, source.Write); err != nil {
		return exitError, err
	}
	failing := 0
	for _, finding := range source.Findings {
		if *s.failOn != "" && finding.Severity.Rank() >= s.failOn.Rank() {
			failing++
		}
	}
	if failing > 0 {
		c.note(fmt.Sprintf("Findings of severity %s or above: %d.", *s.failOn, failing))
		return exitFound, nil
	}
	return exitOK, nil
}

func (s *sourceFlags) report(c *console, path string) (report.Source, error) {
	p, err := s.scan.openAny(path)
	if err != nil {
		return report.Source{}, err
	}
	source := report.Source{
		Origin:         p.origin(),
		Only:           p.file,
		SettingsDigest: p.settings.Digest(),
		Settings:       p.settings.Describe(),
	}
	if s.sample {
		source.Assessment, err = p.assessSample()
	} else {
		source.Assessment, err = p.assess(c)
	}
	if err == nil {
		source.Forbidden, err = p.forbidden(c, source.Assessment, s.policy)
	}
	return source, err
}

// assessSample judges the built-in list under the project's settings.
func (p *project) assessSample() (*composition.Assessment, error) {
	name, data := declared.Sample()
	list, err := declared.Read(name, data, "")
	if err != nil {
		return nil, err
	}
	return judge(list.Inventory, p.settings)
}
