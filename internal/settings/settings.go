// Package settings reads ambit.yaml and the rule packs that it names.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
)

// FileName is the settings file in the scanned folder.
const FileName = "ambit.yaml"

// Settings are the settings in force. The zero value is the default.
type Settings struct {
	Include []string `json:"include,omitempty" yaml:"include"`
	Exclude []string `json:"exclude,omitempty" yaml:"exclude"`
	Tests   bool     `json:"tests,omitzero" yaml:"tests"`
	// RuleFolders are the folders of rule packs, relative to the scanned folder.
	RuleFolders []string             `json:"-" yaml:"rules"`
	Ignore      []composition.Ignore `json:"ignore,omitempty" yaml:"ignore"`
	// Pin names the actions whose helpers are watched like those of a gated action.
	Pin        []string             `json:"pin,omitempty" yaml:"pin"`
	Limits     discover.Limits      `json:"limits,omitzero" yaml:"limits"`
	Frameworks []discover.Framework `json:"frameworks,omitempty" yaml:"frameworks"`
	// AllowSelfApproval turns off the check that CODEOWNERS covers the lock and the settings.
	AllowSelfApproval bool `json:"allow_self_approval,omitzero" yaml:"allow_self_approval"`

	// Rules are the rules loaded from RuleFolders and from flags.
	Rules []composition.Rule `json:"rules,omitempty" yaml:"-"`
}

// Load reads the settings of a folder. A folder without ambit.yaml has the defaults.
func Load(folder fs.FS) (*Settings, error) {
	s := &Settings{}
	data, err := fs.ReadFile(folder, FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(s); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", FileName, err)
	}
	return s, nil
}
