package baseline

import (
	"slices"

	"github.com/ambit/ambit/composition"
)

// Summarize builds a result in which the changes of the threshold's severity or
// above need review. A comparison that could not be made, or a baseline that
// approves itself, needs review at any threshold.
func Summarize(changes []Change, threshold composition.Severity) *Result {
	r := &Result{Changes: []Change{}}
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, compareChanges)
	for _, change := range changes {
		if change.Severity.Rank() >= threshold.Rank() || change.Kind == AnalysisChanged || change.Kind == SelfApproval {
			r.Changes = append(r.Changes, change)
		} else {
			r.BelowThreshold = append(r.BelowThreshold, change)
		}
		switch change.Kind {
		case NewAction, NewAttachment:
			r.NewActions = append(r.NewActions, change.Actions...)
		case ActionRemoved:
			r.RemovedActions = append(r.RemovedActions, change.Actions...)
		case DuplicateName:
			r.DuplicateRegistrationNames = append(r.DuplicateRegistrationNames, change.Actions...)
		case NewFinding:
			r.CompositionFindings = append(r.CompositionFindings, change.Finding.Rule)
		case UnresolvedChanged:
			r.UnresolvedDynamicRegistrations++
		default:
			r.ChangedSourceActions = append(r.ChangedSourceActions, change.Actions...)
		}
	}
	for _, names := range []*[]string{&r.NewActions, &r.RemovedActions, &r.ChangedSourceActions, &r.DuplicateRegistrationNames, &r.CompositionFindings} {
		*names = sortedSet(*names)
	}
	r.RequiresReview = len(r.Changes) > 0
	return r
}
