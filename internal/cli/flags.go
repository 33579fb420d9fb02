package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/declared"
	"github.com/ambit/ambit/internal/settings"
)

// scanFlags are the flags that add to ambit.yaml.
type scanFlags struct {
	given         settings.Settings
	rules, ignore []string
	listFormat    declared.Format
}

// addScanFlags declares the flags of every command that scans.
func addScanFlags(flags *pflag.FlagSet) *scanFlags {
	f := &scanFlags{}
	flags.StringArrayVar(&f.given.Include, "include", nil, "scan only paths that match `GLOB` (repeatable)")
	flags.StringArrayVar(&f.given.Exclude, "exclude", nil, "leave out paths that match `GLOB` (repeatable)")
	flags.BoolVar(&f.given.Tests, "tests", false, "look for tools in test files too")
	f.addRuleFlags(flags)
	limits := &f.given.Limits
	flags.Func("max-file-bytes", "parse no source file over `N` bytes", setLimit(&limits.FileBytes))
	flags.Func("max-files", "refuse a folder with more than `N` source files", setLimit(&limits.Files))
	flags.Func("max-nesting", "follow folders and syntax `N` levels deep", setLimit(&limits.Nesting))
	flags.Func("max-steps", "spend at most `N` steps on one registration", setLimit(&limits.Steps))
	return f
}

// addRuleFlags declares the flags that also apply to a list on its own.
func (f *scanFlags) addRuleFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.rules, "rules", nil, "also run the rule packs in `DIR` (repeatable)")
	flags.StringSliceVar(&f.ignore, "ignore", nil, "silence the rule `ID` (repeatable)")
	flags.Func("input-format", "read a declared list as `DIALECT`: "+declared.FormatNames, func(text string) (err error) {
		f.listFormat, err = declared.ParseFormat(text)
		return err
	})
}

func setLimit[T int | int64](limit *T) func(string) error {
	return func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			return errors.New(strconv.Quote(text) + " is not a whole number of at least 1")
		}
		*limit = T(n)
		return nil
	}
}

// settingsIn returns the settings in force for a folder: its ambit.yaml and the flags.
func (f *scanFlags) settingsIn(folder fs.FS) (*settings.Settings, error) {
	given, err := f.settings()
	if err != nil {
		return nil, err
	}
	return settings.Load(folder, *given)
}

// settings returns those that the flags give.
func (f *scanFlags) settings() (*settings.Settings, error) {
	given := f.given
	for _, dir := range f.rules {
		rules, err := settings.LoadRules(os.DirFS(filepath.Clean(dir)), dir)
		if err != nil {
			return nil, err
		}
		given.Rules = append(given.Rules, rules...)
	}
	for _, rule := range f.ignore {
		given.Ignore = append(given.Ignore, composition.Ignore{Rule: rule, Reason: ignoredByFlag})
	}
	return &given, nil
}

const ignoredByFlag = "given with --ignore"

// words returns the flags as arguments, so that a command that Ambit suggests
// runs with the same settings.
func (f *scanFlags) words() []string {
	var words []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, flag, value)
			}
		}
	}
	addLimit := func(flag string, limit int64) {
		if limit > 0 {
			add(flag, strconv.FormatInt(limit, 10))
		}
	}
	add("--include", f.given.Include...)
	add("--exclude", f.given.Exclude...)
	if f.given.Tests {
		words = append(words, "--tests")
	}
	add("--rules", f.rules...)
	add("--ignore", f.ignore...)
	add("--input-format", string(f.listFormat))
	addLimit("--max-file-bytes", f.given.Limits.FileBytes)
	addLimit("--max-files", int64(f.given.Limits.Files))
	addLimit("--max-nesting", int64(f.given.Limits.Nesting))
	addLimit("--max-steps", int64(f.given.Limits.Steps))
	return words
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
