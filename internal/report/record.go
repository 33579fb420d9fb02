package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/alert"
	"github.com/ambit/ambit/internal/parallel"
	"github.com/ambit/ambit/internal/secrets"
)

const (
	recordVersion = "AMBIT-SOURCE-REPORT-v1"

	claimBoundary = "This is a proposal, made by reading source code. It grants no authority, and does not show " +
		"that any action is safe, protected or reachable at run time."
)

var limitations = []string{
	"No code was run. Tools that exist only at run time appear as unresolved entries, not as actions.",
	"Capabilities come from the words of a tool and from the library calls that its handler reaches. " +
		"Code inside dependencies is not read.",
	"A finding about capabilities shows that they are present together, not that data flows between them. " +
		"A flow shows a way through the code, not that it can be taken.",
}

// sourceRecord is "ambit source --json": an EP-SOURCE-DISCOVERY-v1 report with further members.
type sourceRecord struct {
	Version          string               `json:"version"`
	ParserVersion    string               `json:"parser_version"`
	AnalysisVersion  int                  `json:"analysis"`
	ScanDigest       string               `json:"scan_digest"`
	SettingsDigest   string               `json:"settings_digest"`
	Settings         []string             `json:"settings"`
	Summary          tally                `json:"summary"`
	Scopes           []inventory.Scope    `json:"scopes"`
	Actions          []actionRecord       `json:"actions"`
	Resources        []actionRecord       `json:"resources"`
	Prompts          []actionRecord       `json:"prompts"`
	Controls         []controlRecord      `json:"controls"`
	Open             []openPackageRecord  `json:"open_packages"`
	Unresolved       []unresolvedRecord   `json:"unresolved_dynamic_registrations"`
	AgentSettings    []unresolvedRecord   `json:"agent_configuration"`
	Findings         []findingRecord      `json:"composition_findings"`
	IgnoredFindings  []findingRecord      `json:"ignored_findings"`
	StaleIgnores     []composition.Ignore `json:"stale_ignores"`
	Forbidden        []baseline.Change    `json:"forbidden,omitempty"`
	Helpers          []baseline.Helper    `json:"helpers"`
	Gaps             []inventory.Gap      `json:"skipped"`
	LeftOut          []inventory.LeftOut  `json:"left_out"`
	Files            []inventory.File     `json:"files"`
	ProposedManifest proposedBaseline     `json:"proposed_manifest"`
	Limitations      []string             `json:"limitations"`
	ClaimBoundary    string               `json:"claim_boundary"`
}

type actionRecord struct {
	Name               string               `json:"name"`
	Kind               inventory.ActionKind `json:"kind,omitzero"`
	DeclaredName       string               `json:"declared_name,omitzero"`
	Scope              string               `json:"scope"`
	inventory.Location `json:",inline"`
	Attached           []inventory.Location       `json:"attached"`
	Language           string                     `json:"language"`
	Framework          string                     `json:"framework"`
	ParserVersion      string                     `json:"parser_version"`
	Confidence         inventory.Confidence       `json:"confidence"`
	FileSHA256         string                     `json:"file_sha256"`
	RegistrationSHA256 string                     `json:"registration_sha256"`
	Description        string                     `json:"description"`
	Variants           []string                   `json:"other_descriptions,omitempty"`
	InputSchema        jsontext.Value             `json:"input_schema,omitzero"`
	OtherSchemas       []jsontext.Value           `json:"other_input_schemas,omitempty"`
	Parameters         []inventory.Parameter      `json:"parameters"`
	Hints              inventory.Hints            `json:"hints"`
	Approval           string                     `json:"approval,omitzero"`
	Route              *inventory.Route           `json:"route,omitzero"`
	Capabilities       []composition.Capability   `json:"capabilities"`
	APIs               []composition.Capability   `json:"apis,omitempty"`
	UnknownLibraries   []composition.Capability   `json:"unknown_libraries,omitempty"`
	Denied             []composition.Denial       `json:"denied_capabilities,omitempty"`
	Hosts              []composition.Capability   `json:"hosts,omitempty"`
	Flows              []inventory.Flow           `json:"flows"`
	Guards             []string                   `json:"guards,omitempty"`
	Digests            baseline.Digests           `json:"digests,omitzero"`
	Before             composition.Decision       `json:"classification_before"`
	After              composition.Decision       `json:"classification_after"`
	Classification     composition.Classification `json:"classification"`
}

type unresolvedRecord struct {
	inventory.Location `       json:",inline"`
	Scope              string `json:"scope"`
	Language           string `json:"language"`
	Framework          string `json:"framework"`
	ParserVersion      string `json:"parser_version"`
	Reason             string `json:"reason"`
	Detail             string `json:"detail"`
	Expression         string `json:"expression"`
	Digest             string `json:"digest"`
	FileSHA256         string `json:"file_sha256"`
	RegistrationSHA256 string `json:"registration_sha256"`
}

type findingRecord struct {
	composition.Finding `json:",inline"`
	// Flows leave their paths and checks to the action's own entry.
	Flows           []flowReference `json:"flows,omitzero"`
	AffectedActions []string        `json:"affected_actions"`
	OnlyTightens    bool            `json:"only_tightens"`
}

type flowReference struct {
	Parameter          string             `json:"parameter"`
	Kind               inventory.FlowKind `json:"kind"`
	inventory.Location `json:",inline"`
	Call               string `json:"call"`
}

func parserVersion() string { return fmt.Sprintf("ambit-analysis-v%d", inventory.AnalysisVersion) }

func (s Source) record() *sourceRecord {
	parser := parserVersion()
	var records []actionRecord
	var beside sync.WaitGroup
	beside.Go(func() {
		records = parallel.Map(s.Actions, func(a composition.Action) actionRecord { return newActionRecord(a, parser) })
	})
	digested, helpers := baseline.Digested(s.Assessment)
	beside.Wait()
	actions := map[inventory.ActionKind][]actionRecord{}
	for i, record := range records {
		record.Digests = digested.Actions[i].Digests
		actions[record.Kind] = append(actions[record.Kind], record)
	}
	controls := each(s.Inventory.Controls, newControlRecord)
	for i := range controls {
		controls[i].Digest = digested.Controls[i].Digest
	}
	unresolved := slices.Clone(s.Inventory.Unresolved)
	for i := range unresolved {
		unresolved[i].Digest = string(digested.Unresolved[i].Digest)
	}
	registrations, agentSettings := alert.SplitUnresolved(&inventory.Inventory{Unresolved: unresolved})
	entry := func(u inventory.Unresolved) unresolvedRecord { return newUnresolvedRecord(u, parser) }
	return &sourceRecord{
		Version:          recordVersion,
		ParserVersion:    parser,
		AnalysisVersion:  inventory.AnalysisVersion,
		ScanDigest:       s.scanDigest(),
		SettingsDigest:   s.SettingsDigest,
		Settings:         each(s.Settings, secrets.Mask),
		Summary:          tallyOf(s.Assessment),
		Scopes:           s.Inventory.Scopes,
		Actions:          actions[inventory.Tool],
		Resources:        actions[inventory.Resource],
		Prompts:          actions[inventory.Prompt],
		Controls:         controls,
		Open:             each(s.Inventory.Open, newOpenPackageRecord),
		Unresolved:       each(registrations, entry),
		AgentSettings:    each(agentSettings, entry),
		Findings:         each(s.Findings, newFindingRecord),
		IgnoredFindings:  each(s.Ignored, newFindingRecord),
		StaleIgnores:     s.StaleIgnores,
		Forbidden:        each(s.Forbidden, maskChange),
		Gaps:             each(s.Inventory.Gaps, maskGap),
		Helpers:          helpers,
		LeftOut:          s.Inventory.LeftOut,
		Files:            s.Inventory.Files,
		ProposedManifest: newProposedBaseline(s.tools()),
		Limitations:      limitations,
		ClaimBoundary:    claimBoundary,
	}
}

// scanDigest covers all that went into the scan: files, settings and the analysis.
func (s Source) scanDigest() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%s\x00%s\x00", parserVersion(), s.SettingsDigest)
	for _, file := range s.Inventory.Files {
		fmt.Fprintf(hash, "%s\x00%s\x00", file.Path, file.SHA256)
	}
	for _, gap := range s.Inventory.Gaps {
		fmt.Fprintf(hash, "%s\x00%s\x00", gap.File, gap.Digest)
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

func newActionRecord(a composition.Action, parser string) actionRecord {
	input, others := a.Input, []jsontext.Value(nil)
	if a.Choices != nil {
		input, others = &a.Choices[0], each(a.Choices[1:], func(s inventory.Schema) jsontext.Value { return maskSchema(&s) })
	}
	return actionRecord{
		Name: a.Name, Kind: a.Kind, DeclaredName: a.DeclaredName, Scope: a.Scope, Location: a.Location, Attached: a.Attached,
		Language: a.Language, Framework: a.Framework, ParserVersion: parser, Confidence: a.Confidence,
		FileSHA256: a.FileSHA256, RegistrationSHA256: a.RegistrationSHA256,
		Description: secrets.Mask(a.Description), Parameters: each(a.Parameters, maskParameter),
		Variants: each(a.Variants, secrets.Mask), OtherSchemas: others,
		InputSchema: maskSchema(input), Hints: a.Hints, Approval: a.Approval, Route: maskRoute(a.Route),
		Capabilities: each(a.Can, maskCapability), APIs: listed(a.APIs), Hosts: listed(a.Hosts),
		Guards: guards(a.Action), Flows: a.Flows,
		UnknownLibraries: listed(a.Unknown), Denied: each(a.Denied, maskDenial),
		Before: a.Before, After: a.Classification.Decision, Classification: maskClassification(a.Classification),
	}
}

// maxWithPaths is the longest list of APIs, hosts or libraries whose entries keep their whole paths.
const maxWithPaths = 16

// listed keeps only the last step of each path in a long list, which tools that share their code would each repeat.
func listed(list []composition.Capability) []composition.Capability {
	return each(list, func(c composition.Capability) composition.Capability {
		c = maskCapability(c)
		for i, evidence := range c.Evidence {
			if len(list) > maxWithPaths && len(evidence.Path) > 1 {
				last := evidence.Path[len(evidence.Path)-1]
				last.AfterGap = true
				c.Evidence[i].Path = []composition.Step{last}
			}
		}
		return c
	})
}

// guards words what an action checks on the way to a dangerous place.
func guards(a *inventory.Action) []string {
	var texts []string
	for _, flow := range a.Flows {
		for _, check := range flow.Checks {
			texts = append(texts, secrets.Mask(flow.Parameter+" is "+check.Text))
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// tools leaves out the resources and prompts, which formats for tools have no place for.
func (s Source) tools() []composition.Action {
	return slices.DeleteFunc(slices.Clone(s.Actions), func(a composition.Action) bool { return a.Kind != inventory.Tool })
}

func newUnresolvedRecord(u inventory.Unresolved, parser string) unresolvedRecord {
	return unresolvedRecord{
		Location: u.Location, Scope: u.Scope, Language: u.Language, Framework: u.Framework, ParserVersion: parser,
		Reason: u.Reason, Detail: secrets.Mask(u.Detail), Expression: secrets.Mask(u.Expression),
		Digest: u.Digest, FileSHA256: u.FileSHA256, RegistrationSHA256: u.RegistrationSHA256,
	}
}

func newFindingRecord(f composition.Finding) findingRecord {
	names := each(f.Members, func(m composition.Member) string { return m.Action })
	slices.Sort(names)
	flows := each(f.Flows, func(f inventory.Flow) flowReference {
		return flowReference{f.Parameter, f.Kind, f.Location, f.Call}
	})
	return findingRecord{Finding: maskFinding(f), Flows: flows, AffectedActions: slices.Compact(names), OnlyTightens: true}
}

// record is "ambit diff --json".
func (d Diff) record() *baseline.Result {
	result := *d.Result
	result.Changes = each(result.Changes, maskChange)
	result.BelowThreshold = each(result.BelowThreshold, maskChange)
	result.Accepted = each(result.Accepted, maskChange)
	return &result
}

// each converts a list. It keeps nil as nil, so that an optional member stays out.
func each[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
