// Package baseline keeps the lock file that an owner reviews, and finds what
// has changed since.
package baseline

import (
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
)

// Kind names a sort of change. It is also the change's rule id in SARIF.
type Kind string

// Change is one difference from the baseline that needs review.
type Change struct {
	Kind     Kind                 `json:"kind"`
	Severity composition.Severity `json:"severity"`
	// Actions are the names affected.
	Actions           []string `json:"actions"`
	Scope             string   `json:"scope"`
	discover.Location `json:",inline"`
	Before            string `json:"before"`
	After             string `json:"after"`
	// Message says what happened, in one sentence.
	Message string `json:"message"`
	// Path is the call path to a capability that was gained.
	Path []composition.Step `json:"path,omitzero"`
	// Finding is the finding that is new or has a new member.
	Finding *composition.Finding `json:"finding,omitzero"`
}
