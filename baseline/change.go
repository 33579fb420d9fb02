// Package baseline keeps the lock file that an owner reviews, and finds what
// has changed since.
package baseline

import (
	"cmp"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// Result is the outcome of a comparison. The lists of names sum up Changes.
type Result struct {
	NewActions                     []string `json:"new_actions"`
	RemovedActions                 []string `json:"removed_actions"`
	ChangedSourceActions           []string `json:"changed_source_actions"`
	DuplicateRegistrationNames     []string `json:"duplicate_registration_names"`
	CompositionFindings            []string `json:"composition_findings"`
	UnresolvedDynamicRegistrations int      `json:"unresolved_dynamic_registrations"`
	RequiresReview                 bool     `json:"requires_review"`
	// Changes need review. What widens comes first, and then the most severe.
	Changes []Change `json:"changes"`
	// BelowThreshold are the changes that are less severe than the threshold.
	BelowThreshold []Change `json:"below_threshold,omitzero"`
	// Accepted are the changes from the base's lock to the head's: what a pull
	// request newly accepts.
	Accepted []Change `json:"newly_accepted,omitzero"`
}

// Direction says what a change does to the power of an agent.
type Direction string

// The directions.
const (
	// Widens is also the direction of what may widen.
	Widens  Direction = "widens"
	Changes Direction = "changes"
	Narrows Direction = "narrows"
)

// Change is one cause of differences from the baseline, with all that follows from it.
type Change struct {
	// Kind is that of its gravest effect.
	Kind      Kind                 `json:"kind"`
	Severity  composition.Severity `json:"severity"`
	Direction Direction            `json:"direction"`
	// Actions and Controls are the names affected.
	Actions  []string `json:"actions"`
	Controls []string `json:"controls,omitempty"`
	Scope    string   `json:"scope"`
	// Location is in the code as it is now. Line is 0 for something that is
	// gone or concerns a whole file; File is "" where no file is concerned.
	inventory.Location `json:",inline"`
	// Before and After are the readable values; either may be "" or span lines.
	Before string `json:"before"`
	After  string `json:"after"`
	// Message says what is different, and Details what else follows from the same cause.
	Message string   `json:"message"`
	Details []string `json:"details,omitempty"`
	// Accept is the NAME for which `ambit baseline --accept NAME` accepts this change
	// and no other. It is "" where the baseline can only be refreshed whole, and for
	// a refusal, which no command accepts.
	Accept string `json:"accept,omitzero"`
	// Reason is what the lock records for a change in Result.Accepted.
	Reason string `json:"reason,omitzero"`
	// Unexplained says that the lock has a place for that reason, and holds none there that the base's lock did not.
	Unexplained bool `json:"-"`
	// Path is the way from one of the actions to the code in question.
	Path []composition.Step `json:"path,omitempty"`
	// Findings are those that are new or have a new member. Finding is the one, if
	// any, that the change owes its severity to.
	Findings []*composition.Finding `json:"findings,omitempty"`
	Finding  *composition.Finding   `json:"finding,omitzero"`
	// Effects are the sentences of Message and Details, in parts.
	Effects []Effect `json:"-"`
	// MayRun says that no action is known to run the code, though it may bear on Actions.
	MayRun bool `json:"-"`
	// Spans hold the edit. Whoever has the former text can narrow them down to Lines,
	// each of which starts with "-" or "+". Left are the files in which code is no longer reached.
	Spans []Span   `json:"-"`
	Left  []string `json:"-"`
	Lines []string `json:"lines,omitempty"`
	// Hunks are the same lines as a review shows them. Changes that edit one function share its Hunk.
	Hunks []*Hunk `json:"-"`
	// Untouched says that its code was compared, and no line of it differs.
	Untouched bool `json:"-"`
	// Echo says that no line differs but those that declare a new tool.
	Echo bool `json:"-"`
}

// Effect is one sentence about a change: Lead, the Names that it holds for, and Rest.
type Effect struct {
	Kind     Kind
	Severity composition.Severity
	Lead     string
	Names    []string
	Rest     string
	// IsUnsure marks what is of a kind that widens, though this one may not.
	IsUnsure bool
	// OfRename marks what only follows from an action's new name.
	OfRename bool
	// Objects are the calls, abilities or findings that Rest lists, or the two names of a renamed action.
	Objects []string
	// Added are the new parameters of a schema.
	Added []string
}

// Hunk is the edit of one function, or of one part of a tool.
type Hunk struct {
	inventory.Location
	// Name is what a reader knows the code by, or "" for a file's top level. Note is as "new" or "handler".
	Name, Note string
	Lines      []Line
	// OfNewTool says that it is code which came with a new tool.
	OfNewTool bool
}

// Title is the name of the code, or else its file.
func (h *Hunk) Title() string { return cmp.Or(h.Name, h.File) }

// Line is a line that came ('+'), went ('-') or stands beside those (' '). Its secrets are masked.
type Line struct {
	Sign byte
	// Number is 0 for one that went.
	Number int
	Text   string
	Weight Weight
	// Calls are the functions that it calls and the other side of its hunk does not.
	Calls []string
	// Libraries are the library functions that it calls and the former files did not.
	Libraries []string
	// IsCode is false for data and prose.
	IsCode bool
	// Dangerous says that it holds a dangerous call, an address, or a step or check of a flow.
	Dangerous bool
	// Outward says that it calls first-party code which leads to a dangerous call.
	Outward bool
	// Loosens is a new word in it that, by its name, turns a protection off.
	Loosens string
	// Condition says that it decides what runs, and Variable is an environment variable that it newly reads.
	Condition bool
	Variable  string
	// Value says that it went from a constant outside any function.
	Value bool
	// Host is that of an address in it which the former files did not name.
	Host string
	// Moved is as "to f" or "from g" for one of a run that stands unchanged in another function.
	// Swap words the few names by which it differs from its counterpart, as "`a` → `b`".
	Moved, Swap string
}

// IsGrave reports whether the line reaches outside, or may turn a protection off.
func (l Line) IsGrave() bool {
	return l.Dangerous || l.Variable != "" || l.Host != "" || l.Loosens != ""
}

// Weight says how much a line matters to a reviewer.
type Weight int

// The weights.
const (
	// Harmless is a comment, a log line or layout.
	Harmless Weight = iota
	// Context is a line that stays, and is shown where there is room to spare. So is Surroundings, after all Context.
	Surroundings
	Context
	Ordinary
	// Telling is shown before Ordinary, where not all fits.
	Telling
	// Decisive is never left out.
	Decisive
)

// Span is a stretch of a file. EndLine is 0 where only its start is known.
type Span struct {
	File          string
	Line, EndLine int
	// Word, if set, is in a line that the edit took away.
	Word string
	// Name is what a reader knows the code by. Part is set where that is one of an action's, such as "handler".
	Name, Part string
}

func (s Span) holds(at inventory.Location) bool {
	return s.File == at.File && s.Line <= at.Line && at.Line <= max(s.Line, s.EndLine)
}
