package inventory

import (
	"strconv"
	"strings"
)

// FlowKind says what the value of a flow decides where it arrives.
type FlowKind string

// The kinds of flow.
const (
	// FlowCommand is a shell line or the name of a program.
	FlowCommand FlowKind = "command"
	// FlowOption is an argument of a program, which may read it as an option.
	FlowOption FlowKind = "option"
	// FlowCode is text that is evaluated.
	FlowCode FlowKind = "code"
	// FlowSQL is the text of a database statement.
	FlowSQL FlowKind = "sql"
	// FlowPath is the path of a file.
	FlowPath FlowKind = "path"
	// FlowURL is the host of a request.
	FlowURL FlowKind = "url"
)

// Flow is an argument of an action that reaches a dangerous place. An action has one
// for each parameter, kind and call. Parameter, Kind and Call identify it across scans,
// though several may share all three.
type Flow struct {
	// Parameter is the argument's name. "a.b" is a member of a, and "*" is any argument.
	Parameter string   `json:"parameter"`
	Kind      FlowKind `json:"kind"`
	// Location is that of the library call.
	Location `json:",inline"`
	// Call names the library function, as in "subprocess.run".
	Call string `json:"call"`
	// Whole is true where the value is the whole command, statement, path or address,
	// and false where it is spliced into a fixed one.
	Whole bool `json:"whole"`
	// MidName is true for a path where fixed text starts the name that holds the value, as in "report_….csv".
	MidName bool `json:"mid_name,omitzero"`
	// Path leads from the handler to the call. The middle of a long one is left out.
	Path []Step `json:"path"`
	// Checks hold on every way to the call. They are sorted by ID, and never clear a flow.
	Checks []Check `json:"checks"`
}

// destinations word what a flow decides: all of it, and a part of it.
var destinations = map[FlowKind][2]string{
	FlowCommand: {"is the command of", "is spliced into the command line of"},
	FlowOption:  {"is an argument of the program started by", "starts an argument of the program started by"},
	FlowCode:    {"is the code evaluated by", "is spliced into the code evaluated by"},
	FlowSQL:     {"is the statement of", "is spliced into the statement of"},
	FlowPath:    {"chooses the path of", "is spliced into the path of"},
	FlowURL:     {"chooses the host of", "is spliced into the host of"},
}

// maxWorded is how many checks a sentence names.
const maxWorded = 3

// Describe says the flow as a clause, as in "`ref` is spliced into the command line of exec, unchecked".
func (f Flow) Describe() string {
	destination := destinations[f.Kind][1]
	if f.Whole {
		destination = destinations[f.Kind][0]
	}
	text := "`" + f.Parameter + "` " + destination + " " + f.Call
	if len(f.Checks) == 0 {
		return text + ", unchecked"
	}
	var checks []string
	for _, c := range f.Checks[:min(len(f.Checks), maxWorded)] {
		checks = append(checks, c.Text)
	}
	if more := len(f.Checks) - maxWorded; more > 0 {
		checks = append(checks, strconv.Itoa(more)+" more")
	}
	return text + " (" + strings.Join(checks, "; ") + ")"
}

// Step is one place on the path of a flow.
type Step struct {
	Location `json:",inline"`
	// Note says what happens there, as in "passed to run_git".
	Note string `json:"note"`
}

// CheckKind says how a check constrains a value.
type CheckKind string

// The kinds of check.
const (
	// CheckSchema is a pattern or a format in the input schema.
	CheckSchema CheckKind = "schema"
	// CheckEscape is a function that quotes, encodes or cuts the value.
	CheckEscape CheckKind = "escape"
	// CheckTest is a test of the value that decides whether the call is reached.
	CheckTest CheckKind = "test"
)

// Check is something that constrains the value of a flow on its way.
type Check struct {
	// ID identifies the check across scans. It holds no line and no first-party name,
	// so only a check that tests something else has another.
	ID   string    `json:"id"`
	Kind CheckKind `json:"kind"`
	// Text completes "the parameter is …" and "the parameter is no longer …", as in
	// "kept inside NOTES". It holds no line, and no name of a local or a helper.
	Text     string `json:"text"`
	Location `json:",inline"`
}

// branchWords pair the start of a requirement with what is said of the same test where it refuses nothing.
var branchWords = [][2]string{
	{"required to equal ", "it equals "}, {"required to be ", "it is "}, {"required to contain ", "it contains "},
	{"required to start ", "it starts "}, {"required to end ", "it ends "}, {"required to match ", "it matches "},
	{"required to pass ", "it passes "}, {"refused by ", "it passes "}, {"refused if ", ""},
	{"kept inside ", "it is inside "}, {"kept out of ", "it is inside "}, {"limited to ", "it is limited to "},
}

// AsBranch rewords a check's Text for a test that only picks a branch.
func AsBranch(text string) string {
	for _, words := range branchWords {
		if rest, found := strings.CutPrefix(text, words[0]); found {
			return "tested for whether " + words[1] + rest
		}
	}
	return text
}

// Sink describes a dangerous function of a project's own library, as docs/flows.md says.
type Sink struct {
	// Family is the language family, as in ir.Language.
	Family           string
	In, Under, Calls []string
	// Kind is one of SinkKinds, and At selects the arguments that are meant.
	Kind string
	At   []string
}

// SinkKinds are the kinds of flow, but with "program" for a program and its arguments in the place of "option".
var SinkKinds = []string{"command", "program", "code", "sql", "path", "url"}
