package policy

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"

	"github.com/ambit/ambit/internal/document"
)

// The format of a handoff, and the end of its file's name.
const (
	HandoffFormat = "ambit-gate-handoff-v1"
	HandoffSuffix = ".handoff.json"
)

// Handoff records that an owner reviewed the exact bytes of a policy. It holds
// no time, path, user name or argument.
type Handoff struct {
	Format string `json:"format"`
	Policy string `json:"reviewed_policy"`
	// Rehearsed names the tools for which the four cases held against a stand-in.
	Rehearsed    []string `json:"rehearsed_tools"`
	DoesNotProve string   `json:"does_not_prove"`
}

// Load reads a policy for enforcement. One with a handoff must be unchanged since.
func Load(path string) (*Policy, error) {
	p, digest, err := Read(path)
	if err != nil {
		return nil, err
	}
	handoffPath := Beside(path, HandoffSuffix)
	data, err := ReadFile(handoffPath)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	} else if err != nil {
		return nil, err
	}
	var handoff Handoff
	if json.Unmarshal(document.Decode(data), &handoff) != nil || handoff.Format != HandoffFormat {
		return nil, fmt.Errorf("%s is not an %s", handoffPath, HandoffFormat)
	}
	if handoff.Policy != digest {
		return nil, fmt.Errorf("%s has changed since it was reviewed\n"+
			`Review it, remove %s, and run "ambit-gate protect --reviewed" again`, path, handoffPath)
	}
	return p, nil
}
