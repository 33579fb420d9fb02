package report

import (
	"cmp"
	"io"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
)

// manifest is an EP-ACTION-RISK-MANIFEST-v0.1.
type manifest struct {
	Version string           `json:"@version"`
	Actions []manifestAction `json:"actions"`
}

type manifestAction struct {
	ID                     string           `json:"id"`
	Label                  string           `json:"label"`
	ActionType             string           `json:"action_type"`
	Risk                   string           `json:"risk"`
	ReceiptRequired        bool             `json:"receipt_required"`
	AssuranceClass         string           `json:"assurance_class"`
	Match                  manifestMatch    `json:"match"`
	Why                    string           `json:"why"`
	NeedsHumanConfirmation bool             `json:"needs_human_confirmation"`
	ExecutionBinding       executionBinding `json:"execution_binding"`
}

type manifestMatch struct {
	Protocol string `json:"protocol"`
	Tool     string `json:"tool,omitzero"`
	Method   string `json:"method,omitzero"`
	Path     string `json:"path,omitzero"`
}

type executionBinding struct {
	RequiredFields []string `json:"required_fields"`
}

// WriteManifest writes the proposed action-control manifest: one entry for each
// tool or route that does not pass through.
func (s Source) WriteManifest(w io.Writer) error {
	m := manifest{Version: "EP-ACTION-RISK-MANIFEST-v0.1"}
	for _, a := range tightestBy(s.Actions, matchKey) {
		c := a.Classification
		if c.Decision == composition.PassThrough {
			continue
		}
		entry := manifestAction{
			ID:                     "discovered." + matchKey(a),
			Label:                  cmp.Or(c.Label, a.Name),
			ActionType:             cmp.Or(c.Category, "unclassified") + "." + matchKey(a),
			Risk:                   "high",
			ReceiptRequired:        true,
			AssuranceClass:         cmp.Or(c.AssuranceClass, "class_a"),
			Match:                  manifestMatch{Protocol: "mcp", Tool: a.Name},
			Why:                    secrets.Mask(cmp.Or(c.Why, c.Reason)),
			NeedsHumanConfirmation: c.Decision == composition.ReviewFailClosed,
			ExecutionBinding:       executionBinding{RequiredFields: c.RequiredFields},
		}
		if entry.AssuranceClass == "quorum" {
			entry.Risk = "critical"
		}
		if len(c.RequiredFields) == 0 {
			entry.ExecutionBinding.RequiredFields = []string{"action_type"}
		}
		if route := maskRoute(a.Route); route != nil {
			entry.Match = manifestMatch{Protocol: "http", Method: route.Method, Path: route.Path}
		}
		m.Actions = append(m.Actions, entry)
	}
	return escape.WriteJSON(w, m)
}

// matchKey is what a gate would match the action by.
func matchKey(a composition.Action) string {
	if route := maskRoute(a.Route); route != nil {
		return route.Method + ":" + route.Path
	}
	return a.Name
}
