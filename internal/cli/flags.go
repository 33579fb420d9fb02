package cli

import (
	"cmp"
	"io/fs"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/internal/settings"
)

// scanFlags are the flags that add to ambit.yaml.
type scanFlags struct {
	include, exclude []string
	tests            bool
	limits           discover.Limits
	rules, ignore    []string
}

// addScanFlags declares the flags of every command that scans.
func addScanFlags(flags *pflag.FlagSet) *scanFlags {
	f := &scanFlags{}
	flags.StringArrayVar(&f.include, "include", nil, "scan only paths that match `GLOB` (repeatable)")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out paths that match `GLOB` (repeatable)")
	flags.BoolVar(&f.tests, "tests", false, "look for tools in test files too")
	flags.StringArrayVar(&f.rules, "rules", nil, "also run the rule packs in `DIR` (repeatable)")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "silence the rule `ID` (repeatable)")
	flags.Int64Var(&f.limits.FileBytes, "max-file-bytes", 0, "parse no source file over `N` bytes")
	flags.IntVar(&f.limits.Files, "max-files", 0, "read at most `N` source files")
	flags.IntVar(&f.limits.Nesting, "max-nesting", 0, "follow folders and syntax `N` levels deep")
	flags.IntVar(&f.limits.Steps, "max-steps", 0, "spend at most `N` steps on one registration")
	return f
}

// settingsIn returns the settings in force for a folder: its ambit.yaml and the flags.
func (f *scanFlags) settingsIn(folder fs.FS) (*settings.Settings, error) {
	s, err := settings.Load(folder)
	if err != nil {
		return nil, err
	}
	s.Include = append(s.Include, f.include...)
	s.Exclude = append(s.Exclude, f.exclude...)
	s.Tests = s.Tests || f.tests
	s.Limits = discover.Limits{
		FileBytes: cmp.Or(f.limits.FileBytes, s.Limits.FileBytes),
		Files:     cmp.Or(f.limits.Files, s.Limits.Files),
		Nesting:   cmp.Or(f.limits.Nesting, s.Limits.Nesting),
		Steps:     cmp.Or(f.limits.Steps, s.Limits.Steps),
	}
	for _, rule := range f.ignore {
		s.Ignore = append(s.Ignore, composition.Ignore{Rule: rule, Reason: "given with --ignore"})
	}
	return s, nil
}

// addFailOnFlag declares --fail-on. The severity is "" until the flag is given.
func addFailOnFlag(flags *pflag.FlagSet, usage string) *composition.Severity {
	var threshold composition.Severity
	flags.Func("fail-on", usage+" `SEVERITY` or above: low, medium, high or critical", func(text string) (err error) {
		threshold, err = composition.ParseSeverity(text)
		return err
	})
	return &threshold
}
