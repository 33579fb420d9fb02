package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// Action is a tool, a resource or a prompt in one scope.
type Action struct {
	Name  string               `json:"name"`
	Kind  inventory.ActionKind `json:"kind,omitzero"`
	Scope string               `json:"scope"`

	Decision composition.Decision `json:"decision"`
	Approval string               `json:"approval,omitzero"`
	Route    string               `json:"route,omitzero"`
	Hints    inventory.Hints      `json:"hints,omitzero"`
	Review

	Capabilities []string `json:"capabilities,omitempty"`
	// Indirect are the capabilities that only its housekeeping code has, such as a cache or a login.
	Indirect []string `json:"indirect,omitempty"`
	APIs     []string `json:"apis,omitempty"`
	Hosts    []string `json:"hosts,omitempty"`

	Description Text                  `json:"description,omitzero"`
	Parameters  []inventory.Parameter `json:"parameters,omitempty"`
	Flows       []Flow                `json:"flows,omitempty"`
	stored
	File string `json:"file"`

	// found is nil unless the action is in the code as it is now.
	found *composition.Action
}

// Flow is an argument that reaches a dangerous place.
type Flow struct {
	Parameter string             `json:"parameter"`
	Kind      inventory.FlowKind `json:"kind"`
	Call      string             `json:"call"`
	Checks    []Check            `json:"checks,omitempty"`

	found *inventory.Flow
}

// Check constrains the value of a flow. Text completes "the parameter is …".
type Check struct {
	Text string `json:"text"`
	ID   string `json:"id"`
}

// id is the identity of an action. Several definitions can share one.
type id struct{ scope, name string }

func (a *Action) id() id { return id{a.Scope, a.Name} }

func (a *Action) identity() string { return key(a.Scope, string(a.Kind), a.Name) }

var actions = section[Action]{
	list:   func(e *Entries) *[]*Action { return &e.Actions },
	review: func(a *Action) *Review { return &a.Review },
	order:  func(a *Action) string { return key(a.identity(), a.File) },
	keys: []func(*Action) string{
		func(a *Action) string {
			parts := []string{a.identity(), a.File, a.Approval, a.Route, a.Hints.Describe(), squeeze(string(a.Description))}
			for p := range partCount {
				parts = append(parts, string(p.in(&a.Digests).code()))
			}
			return key(slices.Concat(parts, a.Capabilities, a.APIs, a.Hosts)...)
		},
		func(a *Action) string { return key(a.identity(), a.File, string(a.Digests.Handler.code())) },
		func(a *Action) string { return key(a.identity(), a.File, squeeze(string(a.Description))) },
		func(a *Action) string { return key(a.identity(), a.File, string(a.Digests.Schema.code())) },
		func(a *Action) string { return key(a.identity(), a.File) },
		func(a *Action) string { return key(a.identity(), string(a.Digests.Handler.code())) },
		(*Action).identity,
	},
	distinct: true,
	names:    func(a *Action) []string { return []string{a.Name, a.Name + "@" + a.Scope} },
}

func newAction(found *composition.Action) *Action {
	a := &Action{
		Name: valid(found.Name), Kind: found.Kind, Scope: valid(found.Scope), File: valid(found.File),
		Decision: found.Classification.Decision, Approval: found.Approval, Hints: found.Hints,
		Capabilities: namesOf(found.Can, false), Indirect: namesOf(found.Can, true),
		APIs:        sortedSet(each(found.APIs, nameOf)),
		Hosts:       sortedSet(each(found.Hosts, nameOf)),
		Description: Text(readable(found.Description)), found: found,
	}
	if a.Description == unknownText {
		// A text of which nothing is known must not fit whatever a server says.
		a.Description = ""
	}
	a.Digests = Digests{
		Description: digestOfText(found.Digests.Description), Schema: digestOfText(found.Digests.Schema),
		Switch: digestOfText(found.Digests.Switch), Handler: digestOfText(found.Digests.Handler),
	}
	if condition, ok := cutCondition(found.Approval); ok {
		a.Approval, a.Digests.Approval = conditional, digestOfText(condition)
	}
	if found.Route != nil {
		a.Route = readable(found.Route.Method + " " + found.Route.Path)
	}
	for _, p := range found.Parameters {
		p.Name, p.Type, p.Description = valid(p.Name), readable(p.Type), readable(p.Description)
		a.Parameters = append(a.Parameters, p)
	}
	for i := range found.Flows {
		a.Flows = append(a.Flows, newFlow(&found.Flows[i]))
	}
	a.Flows = flowSet(a.Flows)
	return a
}

func nameOf(capability composition.Capability) string { return readable(capability.Name) }

func namesOf(capabilities []composition.Capability, indirect bool) []string {
	var names []string
	for _, capability := range capabilities {
		if capability.Indirect == indirect {
			names = append(names, nameOf(capability))
		}
	}
	return sortedSet(names)
}

func newFlow(found *inventory.Flow) Flow {
	checks := each(found.Checks, func(c inventory.Check) Check { return Check{readable(c.Text), readable(c.ID)} })
	return Flow{valid(found.Parameter), found.Kind, readable(found.Call), checks, found}
}

func (f Flow) checkIDs() []string { return each(f.Checks, func(c Check) string { return c.ID }) }

func (f Flow) key() string { return key(f.Parameter, string(f.Kind), f.Call, key(f.checkIDs()...)) }

// flowSet keeps one of the flows that differ only in their lines.
func flowSet(flows []Flow) []Flow {
	slices.SortStableFunc(flows, func(a, b Flow) int { return cmp.Compare(a.key(), b.key()) })
	return slices.CompactFunc(flows, func(a, b Flow) bool { return a.key() == b.key() })
}

func (a *Action) location() inventory.Location {
	if a.found != nil {
		return a.found.Location
	}
	return inventory.Location{File: a.File}
}

func (a *Action) attachment() inventory.Location {
	if a.found != nil && len(a.found.Attached) > 0 {
		return a.found.Attached[0]
	}
	return a.location()
}

// conditional is the Approval of an action that asks only sometimes. Its condition is among the digests.
const conditional = "conditional"

func cutCondition(approval string) (string, bool) {
	return strings.CutPrefix(approval, conditional+":")
}
