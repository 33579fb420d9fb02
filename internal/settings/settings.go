// Package settings reads ambit.yaml and the rule packs that it names.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/internal/policy"
)

// FileName is the settings file in the scanned folder.
const FileName = "ambit.yaml"

const maxBytes = 1 << 20

// Settings are the settings in force. The zero value is the default. The YAML
// names are those of ambit.yaml; the JSON names make up the digest.
type Settings struct {
	Include []string `json:"include,omitempty" yaml:"include"`
	Exclude []string `json:"exclude,omitempty" yaml:"exclude"`
	Tests   bool     `json:"tests,omitzero" yaml:"tests"`
	// RuleFolders are the folders of rule packs, relative to the scanned folder.
	RuleFolders []string             `json:"-" yaml:"rules"`
	Ignore      []composition.Ignore `json:"ignore,omitempty" yaml:"ignore"`
	// Pin holds globs over the names of actions and helpers, as in discover.Options.
	Pin        []string             `json:"pin,omitempty" yaml:"pin"`
	Limits     discover.Limits      `json:"limits,omitzero" yaml:"limits"`
	Frameworks []discover.Framework `json:"frameworks,omitempty" yaml:"frameworks"`
	// Libraries describe the project's own libraries, and Corrections its tools.
	Libraries   []composition.Library    `json:"libraries,omitempty" yaml:"libraries"`
	Corrections []composition.Correction `json:"corrections,omitempty" yaml:"corrections"`
	// AllowSelfApproval turns off the check that CODEOWNERS covers the lock and the settings.
	AllowSelfApproval bool `json:"allow_self_approval,omitzero" yaml:"allow_self_approval"`

	policy.Policy `json:",inline" yaml:",inline"`

	// Rules are the rules loaded from RuleFolders and from flags.
	Rules []composition.Rule `json:"rules,omitempty" yaml:"-"`
}

// Load reads the settings of a folder and adds those that flags gave. A folder
// without ambit.yaml has the defaults. The error lists every problem, each with
// its file and line.
func Load(folder fs.FS, flags Settings) (*Settings, error) {
	text, err := read(folder)
	if err != nil {
		return nil, err
	}
	s, err := parse(folder, FileName, text, flags.Rules)
	if err != nil {
		return nil, err
	}
	s.Include = append(s.Include, flags.Include...)
	s.Exclude = append(s.Exclude, flags.Exclude...)
	s.Ignore = append(s.Ignore, flags.Ignore...)
	s.Tests = s.Tests || flags.Tests
	s.Limits = discover.Limits{
		FileBytes: cmp.Or(flags.Limits.FileBytes, s.Limits.FileBytes),
		Files:     cmp.Or(flags.Limits.Files, s.Limits.Files),
		Nesting:   cmp.Or(flags.Limits.Nesting, s.Limits.Nesting),
		Steps:     cmp.Or(flags.Limits.Steps, s.Limits.Steps),
	}
	return s, nil
}

func parse(folder fs.FS, name string, text []byte, rules []composition.Rule) (*Settings, error) {
	s, file, err := decode(name, text)
	if err != nil {
		return nil, err
	}
	s.Rules = append(s.Rules, rules...)
	file.loadRules(s, folder)
	file.check(s)
	if err := errors.Join(file.Problems...); err != nil {
		return nil, err
	}
	return s, nil
}

// read returns the text of ambit.yaml, or nil if there is none. A file under a
// name that is nearly right is an error, since its owner takes it to be in force.
func read(folder fs.FS) ([]byte, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		name := entry.Name()
		if lower := strings.TrimPrefix(strings.ToLower(name), "."); lower != FileName && lower != "ambit.yml" {
			continue
		}
		if name != FileName {
			return nil, fmt.Errorf("%s: settings are read from %s only; rename the file", name, FileName)
		}
		if text, err = readFile(folder, FileName); err != nil {
			return nil, err
		}
	}
	return text, nil
}

func readFile(folder fs.FS, name string) ([]byte, error) {
	info, err := fs.Lstat(folder, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil, fmt.Errorf("%s must be a regular file, not a link, of at most 1 MiB", name)
	}
	return fs.ReadFile(folder, name)
}

// LoadRules reads the rule packs in a folder. Errors call the folder by name.
func LoadRules(folder fs.FS, name string) ([]composition.Rule, error) {
	if info, err := fs.Stat(folder, "."); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder of rule packs", name)
	}
	rules, err := composition.LoadRules(folder)
	if err == nil {
		return rules, nil
	}
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		if file, _, _ := strings.Cut(line, ":"); path.Ext(file) != "" && file != line {
			lines[i] = strings.TrimSuffix(name, "/") + "/" + line
		} else {
			lines[i] = name + ": " + line
		}
	}
	return nil, errors.New(strings.Join(lines, "\n"))
}
