package baseline

import (
	"slices"

	"github.com/ambit/ambit/composition"
)

// Kind names a sort of change. It is also the change's rule id in SARIF.
type Kind string

// The kinds of change.
const (
	Forbidden           Kind = "forbidden"
	ReasonMissing       Kind = "reason-missing"
	NewAction           Kind = "new-action"
	NewAttachment       Kind = "new-attachment"
	DuplicateName       Kind = "duplicate-name"
	CapabilityGained    Kind = "capability-gained"
	CheckLost           Kind = "check-lost"
	NewFlow             Kind = "new-flow"
	DangerousCall       Kind = "dangerous-call"
	ControlChanged      Kind = "control-changed"
	OpenPackageChanged  Kind = "open-package-changed"
	ApprovalChanged     Kind = "approval-changed"
	HintSoftened        Kind = "hint-softened"
	NewFinding          Kind = "new-finding"
	UnresolvedChanged   Kind = "unresolved-changed"
	AgentConfigChanged  Kind = "agent-config-changed"
	GapChanged          Kind = "gap-changed"
	SettingsChanged     Kind = "settings-changed"
	SelfApproval        Kind = "self-approval"
	AnalysisChanged     Kind = "analysis-changed"
	LockMismatch        Kind = "lock-mismatch"
	DescriptionChanged  Kind = "description-changed"
	InstructionsChanged Kind = "instructions-changed"
	SetupChanged        Kind = "setup-changed"
	SchemaChanged       Kind = "schema-changed"
	HintsChanged        Kind = "hints-changed"
	SwitchChanged       Kind = "switch-changed"
	HandlerChanged      Kind = "handler-changed"
	HelperChanged       Kind = "helper-changed"
	SourceChanged       Kind = "source-changed"
	ScopeRenamed        Kind = "scope-renamed"
	CapabilityLost      Kind = "capability-lost"
	ActionRemoved       Kind = "action-removed"
	FlowNarrowed        Kind = "flow-narrowed"
	EntryRemoved        Kind = "entry-removed"
	ActionMoved         Kind = "action-moved"
)

// KindInfo describes a kind of change for help, reports and SARIF.
type KindInfo struct {
	Kind  Kind
	Title string
	// Severity is that of a change of the kind, unless it brings a graver finding.
	Severity    composition.Severity
	Description string
	Remedy      string
}

// Kinds lists every kind of change, in the order in which they lead one.
func Kinds() []KindInfo { return slices.Clone(kinds) }

// Info describes the kind.
func (k Kind) Info() KindInfo {
	if i := k.order(); i >= 0 {
		return kinds[i]
	}
	return KindInfo{Kind: k}
}

// AcceptName is the NAME for which --accept takes every change of the kind.
func (k Kind) AcceptName() string { return "all:" + string(k) }

// IsRefusal reports whether no lock accepts a change of the kind, and no threshold lets it pass.
func (k Kind) IsRefusal() bool { return k == SelfApproval || k == Forbidden || k == ReasonMissing }

func (k Kind) direction(severity composition.Severity) Direction {
	switch {
	case k == AnalysisChanged || k == LockMismatch || k == ScopeRenamed || k == ActionMoved:
		return Changes
	case k == NewFinding || severity.Rank() >= composition.High.Rank():
		return Widens
	case severity == composition.Low:
		return Narrows
	}
	return Changes
}

func (k Kind) order() int {
	return slices.IndexFunc(kinds, func(info KindInfo) bool { return info.Kind == k })
}

var kinds = []KindInfo{
	{
		Forbidden, "Forbidden by policy", composition.Critical,
		"A tool has a capability, matches a rule or reaches a host that a policy does not allow.",
		"No lock accepts this. Remove it, or have an exception added to that policy in a pull request of its own.",
	},
	{
		ReasonMissing, "Accepted without a reason", composition.High,
		"The pull request's lock accepts a change for which a policy requires a reason, and gives no new one.",
		"Restore the base's lock, and accept the change again with --reason.",
	},
	{
		NewAction, "New action", composition.High,
		"The code hands a model a tool that the baseline does not list.",
		"Read what the tool can do and who can call it, then accept it or remove it.",
	},
	{
		NewAttachment, "Action attached to another scope", composition.High,
		"A known tool is now held by, or within reach of, a server or agent that did not have it.",
		"Check that this server or agent should have the tool, given what else it holds.",
	},
	{
		DuplicateName, "Duplicate name", composition.High,
		"One scope holds a further definition under a name in use, so one tool can stand in for another.",
		"Rename or remove one definition, or accept both if only one is ever registered.",
	},
	{
		CheckLost, "Check lost", composition.High,
		"A check no longer stands between a tool's argument and the dangerous place that it reaches.",
		"Put the check back, or show that what took its place refuses as much.",
	},
	{
		NewFlow, "New flow", composition.High,
		"A tool's argument now reaches a command, evaluated code, a statement, a path or a host.",
		"Follow the path, and check that no value can make the call do more than the tool's job.",
	},
	{
		CapabilityGained, "Capability gained", composition.High,
		"A tool has a capability, reaches a dangerous API or names an outbound host that the baseline does not list for it.",
		"Follow the call path and check that the tool needs this, and that the model's input cannot misuse it.",
	},
	{
		DangerousCall, "New dangerous call", composition.High,
		"Watched code makes a dangerous call that it did not, or makes it with another method, statement or program.",
		"Check that the tools which reach the call should do this.",
	},
	{
		ApprovalChanged, "Approval flag changed", composition.High,
		"The flag that makes a person approve each call was removed or changed.",
		"Check that every call that needed approval still does.",
	},
	{
		ControlChanged, "Control lost or changed", composition.High,
		"Middleware, authentication, a transport, a guardrail, an approval step or a filter is gone or different.",
		"Check that it still keeps out everything that it kept out before.",
	},
	{
		HintSoftened, "Hint made more reassuring", composition.High,
		"A tool now claims to be read-only, not destructive, idempotent or closed to the outside. Clients may stop asking " +
			"before they call it.",
		"Check the claim against what the handler does.",
	},
	{
		UnresolvedChanged, "New or changed unresolved registration", composition.High,
		"Code that may hand tools to a model could not be understood, and is new or differs from the accepted version.",
		"Make the tool's name a constant, or find out which tools this supplies and accept it.",
	},
	{
		AgentConfigChanged, "Coding agent configuration changed", composition.High,
		"A committed file gives a coding agent a new or changed server, permission, hook or setting, or has lost one that " +
			"held it back.",
		"Check that everyone who opens the repository should grant this.",
	},
	{
		GapChanged, "New or changed coverage gap", composition.High,
		"A file that could hold a registration was not analysed, and is new or differs from the accepted version.",
		"Remove the cause, or read the file yourself and accept it.",
	},
	{
		OpenPackageChanged, "Suspect code in an open package", composition.High,
		"A package whose tools are not all understood has a new or changed dangerous call or tool-shaped definition.",
		"Find out whether a tool can run this code.",
	},
	{
		SettingsChanged, "Settings changed", composition.High,
		"The settings, flags or rule packs in force differ from those of the baseline. They decide what is seen.",
		"Check that the new settings hide no tool and silence no finding by mistake, then refresh the baseline.",
	},
	{
		SelfApproval, "Baseline changed without a code owner", composition.High,
		"The pull request changes the lock or the settings, and the base's CODEOWNERS names no owner for them, so it could " +
			"approve itself. " +
			"Or it changes their owners, who are not asked.",
		"Add the files to CODEOWNERS in a pull request of its own, and require review from code owners.",
	},
	{
		AnalysisChanged, "Baseline from another analysis version", composition.High,
		"The lock was written by a version of Ambit that computes other digests, so it cannot be compared with this scan.",
		"Refresh the baseline in a pull request of its own; diff --base lists what really changed.",
	},
	{
		LockMismatch, "Lock does not match the code", composition.High,
		"The lock states something that the code does not bear out, so it would mislead a reader.",
		"Refresh the baseline, and do not edit anything but reasons by hand.",
	},
	{
		NewFinding, "New finding", composition.High,
		"A rule matches where it did not before, or an accepted finding has a new member.",
		"Apply the rule's remedy, or accept the finding with the reason why it is tolerable.",
	},
	{
		DescriptionChanged, "Description changed", composition.Medium,
		"The text that tells the model when and how to use a tool changed.",
		"Read the new text as an instruction to the model.",
	},
	{
		InstructionsChanged, "Instructions changed", composition.Medium,
		"A server's instructions or an agent's system prompt changed.",
		"Read the new text as an instruction to the model.",
	},
	{
		SchemaChanged, "Input schema changed", composition.Medium,
		"A tool's parameters, or the limits on them, changed.",
		"Check what the model can pass now that it could not before.",
	},
	{
		HintsChanged, "Hints changed", composition.Medium,
		"A tool's annotations changed without becoming more reassuring.",
		"Check the hints against what the handler does.",
	},
	{
		SwitchChanged, "Registration changed", composition.Medium,
		"What switches a tool on changed: another part of its registration, a condition around it or its scope's filter.",
		"Check when, and for whom, the tool is now available.",
	},
	{
		SetupChanged, "Setup changed", composition.Medium,
		"The code, options, configuration or dependencies that build and start a server or agent changed.",
		"Check how the tools are served now, and to whom.",
	},
	// It stands before the kinds that say only that code differs, since those are as low in a fix.
	{
		FlowNarrowed, "Flow gone or checked", composition.Low,
		"A tool's argument no longer reaches a dangerous place, or passes a further check on the way.",
		"Check that the edit does nothing else, then accept it, so that the fix cannot be undone unseen.",
	},
	{
		HandlerChanged, "Handler changed", composition.Medium,
		"The code that runs when the model calls a tool changed.",
		"Review the handler's diff.",
	},
	{
		HelperChanged, "Watched code changed", composition.Medium,
		"A function, constant or file that a tool or a control reaches changed.",
		"Review the edit with each of the tools that reach it in mind.",
	},
	{
		SourceChanged, "Source file changed", composition.Medium,
		"The file that defines a tool has other bytes than a v1 baseline records. That format holds nothing finer.",
		"Review the file, then write a lock with ambit baseline, which ignores edits that change no tool.",
	},
	{
		ScopeRenamed, "Scope renamed", composition.Low,
		"A server or agent holds its tools under another name. Clients' permissions often depend on that name.",
		"Check the allow and deny lists that name it.",
	},
	{
		CapabilityLost, "Capability lost", composition.Low,
		"The baseline lists a capability, a dangerous API or a host that a tool does not have. Left there, it could come " +
			"back unseen.",
		"Accept the action, so that the baseline says what the code does.",
	},
	{
		ActionRemoved, "Action removed", composition.Low,
		"A tool in the baseline is no longer found.",
		"Check that it is really gone, and not registered in a way that hides it.",
	},
	{
		EntryRemoved, "Entry no longer found", composition.Low,
		"The baseline lists a helper, finding, hand-off, unresolved entry or gap that is gone. It could come back unseen.",
		"Accept it, so that the baseline says what the code does.",
	},
	{
		ActionMoved, "Action moved", composition.Low,
		"A tool is now defined in another file.",
		"Check that the new file has the same owners.",
	},
}
