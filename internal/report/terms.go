package report

import (
	"maps"
	"slices"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// term is a word that reports use.
type term struct {
	Name    string `json:"name"`
	Sort    string `json:"sort"`
	Meaning string `json:"meaning"`
}

// controlKinds say what a control of each kind is.
var controlKinds = map[inventory.ControlKind]string{
	inventory.Instructions:   "what the model is told besides the tools",
	inventory.Middleware:     "code that requests pass through",
	inventory.Authentication: "who may connect",
	inventory.Transport:      "how and where the server is reached",
	inventory.Guardrail:      "a check of what goes in or out",
	inventory.Approval:       "when a person must agree",
	inventory.Filter:         "which tools are offered",
	inventory.Option:         "a setting of the server or agent",
	inventory.Startup:        "the code that builds and starts the server or agent",
	inventory.Configuration:  "a file that the framework reads by itself",
	inventory.Pinned:         "code that ambit.yaml asks to watch",
	inventory.Dependency:     "the version of a library that supplies tools",
}

var otherTerms = []term{
	{"class_a", "assurance class", "One named person should approve each call; under ambit-gate, with a passkey."},
	{"quorum", "assurance class", "Two different people should approve each call."},
	{"gate", "decision", "It can do something high-risk, so each call should wait for an approval."},
	{"review", "decision", reviewMeaning},
	{string(composition.ReviewFailClosed), "decision", reviewMeaning},
	{"pass", "decision", passMeaning},
	{string(composition.PassThrough), "decision", passMeaning},
	{"action", "term", "A tool that a model can call. Resources and prompts are listed and watched with the actions."},
	{"scope", "term", "A server, an agent or a list: the actions that one model can use together."},
	{"control", "term", "What stands around the tools, such as authentication, a transport or a system prompt."},
	{"flow", "term", "An argument of a tool that reaches a command, evaluated code, a statement, a path or a host."},
	{"finding", "term", "An action, or a combination of them, that matches a rule."},
	{"indirect", "term", "A capability that seems no part of a tool's own job, as with a cache or a login."},
	{"inherited", "term", "An entry that a first lock took over, and that nobody has reviewed since."},
}

const (
	reviewMeaning = "It may change something, or too little is known. Treat it as gated until someone has looked."
	passMeaning   = "No sign was found that its own job changes anything."
)

// everyTerm lists the words that explain knows, apart from rules.
func everyTerm() []term {
	all := slices.Clone(otherTerms)
	for _, t := range composition.Capabilities() {
		all = append(all, term{t.Name, "capability", t.Meaning})
	}
	for _, t := range composition.Traits() {
		all = append(all, term{t.Name, "trait", t.Meaning})
	}
	for _, kind := range slices.Sorted(maps.Keys(controlKinds)) {
		all = append(all, term{string(kind), "kind of control", "It is " + controlKinds[kind] + "."})
	}
	return all
}

// isDescribedBy reports whether an action has the capability, the decision or the assurance class of that name.
func isDescribedBy(a composition.Action, name string) bool {
	class := a.Classification
	return class.AssuranceClass == name || string(class.Decision) == name || decisions[class.Decision].word == name ||
		slices.ContainsFunc(a.Can, func(c composition.Capability) bool { return c.Name == name })
}
