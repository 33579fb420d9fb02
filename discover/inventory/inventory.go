// Package inventory holds the records that a scan makes. It needs no parser, so
// the packages that only read records do not link one.
package inventory

import (
	"strconv"
	"strings"
)

// AnalysisVersion changes whenever the same source would get other names,
// scope keys or digests, so that an older baseline is refreshed once.
const AnalysisVersion = 3

// Inventory is everything that one scan found. Its lists are sorted, and
// nothing in it depends on the machine, the walk order or the number of cores.
type Inventory struct {
	// Files are the files that were read.
	Files      []File
	Scopes     []Scope
	Actions    []Action
	Controls   []Control
	Unresolved []Unresolved
	Open       []OpenPackage
	Gaps       []Gap
	LeftOut    []LeftOut
}

// File is a file that was read. SHA256 is "sha256:" and the hash of its exact bytes.
type File struct {
	Path   string `json:"file"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// Location is a stretch of one line. File is relative to the scanned folder,
// with forward slashes. Lines and columns start at 1; columns count UTF-16 code
// units, EndColumn is exclusive, and both are 0 where only the line is known.
type Location struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column,omitzero"`
	EndColumn int    `json:"end_column,omitzero"`
}

// ScopeKind says what holds a scope's actions.
type ScopeKind string

// The kinds of scope.
const (
	ScopeServer     ScopeKind = "server"
	ScopeAgent      ScopeKind = "agent"
	ScopeUnattached ScopeKind = "unattached"
	ScopeList       ScopeKind = "list"
)

// Scope is a server or agent that holds actions.
type Scope struct {
	// Key identifies the scope across scans. It holds no line or ordinal.
	Key       string    `json:"key"`
	Kind      ScopeKind `json:"kind"`
	Framework string    `json:"framework,omitzero"`
	Location  `json:",inline"`
	// Reaches lists the keys of the agents that this one can hand work to.
	// The actions of a mounted server are listed under the server that mounts it.
	Reaches []string `json:"reaches,omitzero"`
}

// Confidence says how sure a result is.
type Confidence string

// The levels of confidence.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
)

// ActionKind tells a tool from the other things that an MCP server offers.
type ActionKind string

// The kinds of action.
const (
	Tool     ActionKind = ""
	Resource ActionKind = "resource"
	Prompt   ActionKind = "prompt"
)

// Action is one tool in one scope. A tool that two scopes hold is two actions,
// and one scope can hold two definitions of a name.
type Action struct {
	Kind ActionKind
	// Name is the name that the model sees.
	Name string
	// DeclaredName is the name in the definition, where it differs from Name.
	DeclaredName string
	// Scope is the key of the scope that holds the action.
	Scope string
	// Location is where the tool is defined.
	Location
	// Attached is where it is handed to its scope; empty if it never is.
	Attached   []Location
	Language   string
	Framework  string
	Confidence Confidence
	// FileSHA256 is of the defining file's exact bytes, RegistrationSHA256 of
	// the definition's first line.
	FileSHA256, RegistrationSHA256 string

	Description string
	// Variants are the other descriptions that a condition can give it.
	Variants []string
	// Input is nil for an action that does not come from source. Otherwise Parameters are its top level.
	Input *Schema
	// Choices are the schemas among which a condition picks, the smallest first. Input covers them all.
	Choices    []Schema
	Parameters []Parameter
	Hints      Hints
	// Approval is "" without an approval flag, ApprovalAlways, ApprovalNever,
	// or "conditional:" and a digest of the condition.
	Approval string
	// Capabilities are those that a prebuilt tool is known to have, by name.
	Capabilities []string
	// Route is set for an HTTP operation.
	Route   *Route
	Digests Digests
	// Declaration is the code behind the digests, for an action that comes from source.
	Declaration Declaration
	// Handler is the action's own code, or nil if it has none here.
	Handler *Symbol
	// Unfollowed is true in a language whose calls are not followed, so that nothing shows all that it does.
	Unfollowed bool
	// Flows are its arguments that reach a dangerous place, sorted by parameter, kind and location.
	Flows []Flow
}

// Declaration is the code that declares an action. Like the Handler, each part belongs to
// that action alone and refers to all that it reads. A part that it lacks is nil.
type Declaration struct {
	Description, Schema, Switch *Symbol
	// Approval is the condition of a conditional approval.
	Approval *Symbol
}

// The constant values of Action.Approval.
const (
	ApprovalAlways = "always"
	ApprovalNever  = "never"
)

// Parameter is one member of an action's input.
type Parameter struct {
	Name        string `json:"name"`
	Type        string `json:"type,omitzero"`
	Description string `json:"description,omitzero"`
	Required    bool   `json:"required"`
	// Constrained is true where the schema narrows the values: an enum, a
	// constant or a pattern.
	Constrained bool `json:"constrained,omitzero"`
}

// Hints are MCP's tool annotations. A hint that is not set is nil.
type Hints struct {
	ReadOnly    *bool `json:"readOnlyHint,omitzero"`
	Destructive *bool `json:"destructiveHint,omitzero"`
	Idempotent  *bool `json:"idempotentHint,omitzero"`
	OpenWorld   *bool `json:"openWorldHint,omitzero"`
}

// Describe lists the hints that are set, as in "readOnlyHint: true".
func (h Hints) Describe() string {
	names := [...]string{"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}
	var set []string
	for i, hint := range [...]*bool{h.ReadOnly, h.Destructive, h.Idempotent, h.OpenWorld} {
		if hint != nil {
			set = append(set, names[i]+": "+strconv.FormatBool(*hint))
		}
	}
	return strings.Join(set, ", ")
}

// Route is the method and path of an HTTP operation.
type Route struct {
	Method string `json:"method"`
	Path   string `json:"path"`
}

// Digests are for comparing two scans. They cover tokens and structure, never
// layout or position. A part that the action lacks has the digest "".
type Digests struct {
	Description string `json:"description,omitzero"`
	Schema      string `json:"schema,omitzero"`
	// Switch covers what turns the action on: the rest of its registration, the
	// conditions around it and its scope's filter.
	Switch string `json:"switch,omitzero"`
	// Handler covers the action's own code and, if that only delegates, the delegate.
	Handler string `json:"handler,omitzero"`
}

// Unresolved is something that may hand tools to a model and was not understood.
type Unresolved struct {
	Location
	// Scope is the key of the scope that it feeds, where that is known.
	Scope     string
	Language  string
	Framework string
	// Reason is a stable code, such as "non_literal_action_name".
	Reason string
	// Detail says in a sentence what is unknown, and names the origin of foreign tools.
	Detail string
	// Expression is the code in question, on one line and cut short.
	Expression string
	// Digest covers the expression. Code is set where that is source code: it refers to
	// what the expression reads, and so to the tools behind it.
	Digest                         string
	Code                           *Symbol
	FileSHA256, RegistrationSHA256 string
}

// Gap is a file, or part of one, that could hold a registration and was not analysed.
type Gap struct {
	File string `json:"file"`
	// Line is the first line concerned, or 0 for the whole file.
	Line int `json:"line,omitzero"`
	// Reason is a stable code, such as "syntax_error" or "symlink".
	Reason string `json:"reason"`
	Detail string `json:"detail"`
	// Digest covers the file's content, or the target of a link or submodule.
	Digest string `json:"digest"`
}

// LeftOut counts the files and folders that were not read for one reason.
type LeftOut struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}
