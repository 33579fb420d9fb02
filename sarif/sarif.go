// Package sarif writes findings and changes as SARIF 2.1.0 that GitHub code
// scanning and GitLab accept.
//
// Each result sits on one line. A finding's members are its related locations,
// and a call path is a code flow. Accepted changes are left out, not marked as
// suppressed, because GitHub opens an alert for a suppressed result. The
// fingerprint that GitHub reads, primaryLocationLineHash, is left for its upload
// action to fill in, and automationDetails for its category input.
package sarif

import (
	"cmp"
	"io"
	"slices"

	jsonv1 "github.com/go-json-experiment/json/v1"
	gosarif "github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/escape"
)

const (
	schemaURI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	homePage  = "https://github.com/ambit/ambit"

	// maxResults is how many results of a run GitHub and GitLab keep.
	maxResults = 5000
	// maxTextBytes bounds the messages and paths of a log. The rest is the same
	// few words over and over, so the log gzips to under GitHub's 10 MB.
	maxTextBytes = 8 << 20
)

// Options say where the scan ran. The zero value is for a repository's root.
type Options struct {
	// Version is Ambit's semantic version.
	Version string
	// Root is the scanned folder's path from the repository's root, with
	// forward slashes. Code scanning resolves paths from there.
	Root string
	// Anchor is the file, relative to the scanned folder, that takes the results
	// that concern no file. The default is "ambit.lock.json".
	Anchor string
	// Refresh is the command line that rewrites the lock, such as
	// {"ambit", "baseline"}. If it is set, a change says how to accept it.
	Refresh []string
	// Standing are findings for WriteChanges to add, unless one of the changes brings them.
	Standing []composition.Finding
	// Forbidden is what a policy refuses, for WriteAssessment to add.
	Forbidden []baseline.Change
}

func (o Options) place() alert.Place {
	return alert.Place{Root: o.Root, Anchor: cmp.Or(o.Anchor, "ambit.lock.json")}
}

// WriteAssessment writes a scan's findings, unresolved entries and gaps.
func WriteAssessment(w io.Writer, assessment *composition.Assessment, options Options) error {
	alerts := alert.FromChanges(options.Forbidden, assessment.Rules, nil, options.place())
	return write(w, append(alerts, alert.FromAssessment(assessment, options.place())...), options.Version)
}

// WriteChanges writes the changes that need review. The rules describe the
// findings among them.
func WriteChanges(w io.Writer, changes []baseline.Change, rules []composition.Rule, options Options) error {
	type identity struct{ rule, scope, tool string }
	brought := map[identity]bool{}
	for _, change := range changes {
		for _, f := range change.Findings {
			brought[identity{f.Rule, f.Scope, f.Tool}] = true
		}
	}
	standing := &composition.Assessment{Inventory: &inventory.Inventory{}, Rules: rules}
	standing.Findings = slices.DeleteFunc(slices.Clone(options.Standing), func(f composition.Finding) bool {
		return brought[identity{f.Rule, f.Scope, f.Tool}]
	})
	// The changes come first, so that a log that must be cut keeps them.
	alerts := alert.FromChanges(changes, rules, options.Refresh, options.place())
	return write(w, append(alerts, alert.FromAssessment(standing, options.place())...), options.Version)
}

func write(w io.Writer, alerts []alert.Alert, version string) error {
	run := gosarif.NewRunWithInformationURI("Ambit", homePage)
	run.ColumnKind = "utf16CodeUnits"
	if version != "" {
		run.Tool.Driver.WithSemanticVersion(version)
	}
	ruleIndex := map[string]int{}
	for _, a := range alert.Limit(alerts, fitting(alerts)) {
		// GitHub takes a result's severity from its rule, so each rank of a flow has its own.
		if a.Rule.CWE() != 0 && a.Severity != a.Rule.Severity {
			a.Rule.Severity, a.Rule.ID = a.Severity, a.Rule.ID+"/"+string(a.Severity)
		}
		index, known := ruleIndex[a.Rule.ID]
		if !known {
			index = len(ruleIndex)
			ruleIndex[a.Rule.ID] = index
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, newRule(a.Rule))
		}
		run.Results = append(run.Results, newResult(a).WithRuleIndex(index))
	}
	log := gosarif.Report{Version: string(gosarif.Version210), Schema: schemaURI, Runs: []*gosarif.Run{run}}
	return escape.WriteJSON(w, &log, jsonv1.OmitEmptyWithLegacySemantics(true))
}

// fitting returns how many of the alerts a log has room for.
func fitting(alerts []alert.Alert) int {
	room := maxTextBytes
	for i, a := range alerts {
		if room -= textBytes(a); room < 0 || i == maxResults {
			return max(i, 1)
		}
	}
	return maxResults
}
