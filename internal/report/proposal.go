package report

import "github.com/ambit/ambit/composition"

// proposedBaseline is an EP-SOURCE-DISCOVERY-BASELINE-v1.
type proposedBaseline struct {
	Version       string           `json:"@version"`
	ParserVersion string           `json:"parser_version"`
	ClaimBoundary string           `json:"claim_boundary"`
	Actions       []proposedAction `json:"actions"`
}

type proposedAction struct {
	Name     string          `json:"name"`
	Evidence sourceEvidence  `json:"source_evidence"`
	Control  proposedControl `json:"proposed_control"`
}

type sourceEvidence struct {
	File               string `json:"file"`
	Line               int    `json:"line"`
	Framework          string `json:"framework"`
	ParserVersion      string `json:"parser_version"`
	FileSHA256         string `json:"file_sha256"`
	RegistrationSHA256 string `json:"registration_sha256"`
}

type proposedControl struct {
	Decision        composition.Decision `json:"decision"`
	ReceiptRequired bool                 `json:"receipt_required"`
	AssuranceClass  *string              `json:"assurance_class"`
	Category        *string              `json:"category"`
}

// newProposedBaseline has one entry for a name, as the format demands. A name
// with several definitions takes the evidence of the one with the tightest decision.
func newProposedBaseline(actions []composition.Action) proposedBaseline {
	proposal := proposedBaseline{Version: "EP-SOURCE-DISCOVERY-BASELINE-v1", ParserVersion: parserVersion(), ClaimBoundary: claimBoundary}
	for _, a := range tightestBy(actions, func(a composition.Action) string { return a.Name }) {
		proposal.Actions = append(proposal.Actions, proposedAction{
			Name: a.Name,
			Evidence: sourceEvidence{
				File: a.File, Line: a.Line, Framework: a.Framework, ParserVersion: proposal.ParserVersion,
				FileSHA256: a.FileSHA256, RegistrationSHA256: a.RegistrationSHA256,
			},
			Control: proposedControl{
				Decision: a.Classification.Decision, ReceiptRequired: a.Classification.ReceiptRequired,
				AssuranceClass: nullIfEmpty(a.Classification.AssuranceClass), Category: nullIfEmpty(a.Classification.Category),
			},
		})
	}
	return proposal
}

// tightestBy keeps, for each key, the action with the tightest decision.
func tightestBy(actions []composition.Action, keyOf func(composition.Action) string) []composition.Action {
	var kept []composition.Action
	index := map[string]int{}
	for _, a := range actions {
		i, seen := index[keyOf(a)]
		switch {
		case !seen:
			index[keyOf(a)] = len(kept)
			kept = append(kept, a)
		case decisions[a.Classification.Decision].rank > decisions[kept[i].Classification.Decision].rank:
			kept[i] = a
		}
	}
	return kept
}

func nullIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
