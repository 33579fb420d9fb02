package tools

import (
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Set is what was found in one group of packages, in the order of finding.
type Set struct {
	Definitions []*Definition
	Scopes      []*Scope
	Unresolved  []*Unresolved
	// Creations are the servers and agents that are made, with or without tools.
	Creations []Creation
	// Marks are the places that a form of the kind "control" names.
	Marks []Mark
	// Sites are the calls, maps and classes that were read.
	Sites map[*ir.Node]bool
	// Opaque are the entries of tools maps whose value is not known.
	Opaque map[*ir.Node]bool
	// Renames are the names under which tools are sent, by what InPackage makes of their own.
	Renames map[string]string

	defined    map[Identity]*Definition
	sameCall   map[namedCall]*Definition
	scopes     map[string]*Scope
	unresolved map[*ir.Node]*Unresolved
}

// NewSet returns an empty Set.
func NewSet() *Set {
	return &Set{
		Sites: map[*ir.Node]bool{}, Opaque: map[*ir.Node]bool{}, defined: map[Identity]*Definition{},
		sameCall: map[namedCall]*Definition{}, scopes: map[string]*Scope{}, unresolved: map[*ir.Node]*Unresolved{},
		Renames: map[string]string{},
	}
}

// Definition is a tool with its declared name.
type Definition struct {
	*Tool
	Declared string
	// Placed is true once it is handed over, and Scoped if that is to a scope that is known.
	Placed, Scoped bool
}

// Identity tells definitions apart.
type Identity struct {
	Origin *ir.Node
	Name   string
}

// Creation is the call that makes a server or an agent, in one context.
type Creation struct {
	Usage *usage.Usage
	// Key is that of its scope, whether or not it has one.
	Key string
}

// Mark is a control that an SDK finds by an annotation, a base class or a type.
type Mark struct {
	Form *knowledge.Form
	Node *ir.Node
}

// namedCall is an SDK call with the name that it is given, and where.
type namedCall struct {
	call, at *ir.Node
	name     string
}

// Define records a tool under one name. The same definition may be met at its
// own site and wherever it is handed over, each knowing something more.
func (s *Set) Define(t *Tool, name string) *Definition {
	known := s.defined[Identity{t.Origin, name}]
	if known == nil {
		known = &Definition{Tool: new(*t), Declared: name}
		s.defined[Identity{t.Origin, name}], s.Definitions = known, append(s.Definitions, known)
		if own := t.Name.Value; own != nil && own.Text == name {
			s.sameCall[namedCall{t.Usage.Node, own.At, name}] = known
		}
		return known
	}
	if t.Handler.Value != nil && (known.Handler.Value == nil || !known.Handler.Is(eval.Func) && t.Handler.Is(eval.Func)) {
		known.Handler = t.Handler
	}
	for _, fn := range t.Shared {
		known.Share(fn)
	}
	if known.Approval.Value == nil {
		known.Approval = t.Approval
	}
	if t.Confidence == inventory.High {
		known.Confidence = inventory.High
	}
	return known
}

// sameAs returns the tool that the same call has defined in another context, or nil.
func (s *Set) sameAs(t *Tool) *Tool {
	name, form := t.Name.Value, t.Usage.Form
	if name == nil || name.Kind != eval.String || name.At == nil || form.Name.Mentions("$key") || form.Builder {
		return nil
	}
	if known := s.sameCall[namedCall{t.Usage.Node, name.At, name.Text}]; known != nil {
		return known.Tool
	}
	return nil
}

// Unresolved is something that may hand tools to a model and was not understood.
type Unresolved struct {
	// Node is where it is reported, and Value what was not known.
	Node      *ir.Node
	Frame     *eval.Frame
	Value     *eval.Value
	Scope     *Scope
	Framework string
	Reason    string
	Detail    string
	// Offers is true if it is a resource or a prompt, not a tool, that is not known.
	Offers bool
	// Site is the registration that it belongs to, if that is not Node.
	Site *ir.Node
	// Others are the values at the same place in other contexts.
	Others []*eval.Value
}

// The reasons for an unresolved entry.
const (
	UnknownName = "non_literal_action_name"
	UnknownList = "tool_list_not_resolved"
	Elsewhere   = "tools_from_elsewhere"
	Nameless    = "tool_without_a_name"
	Unlisted    = "callable_but_not_listed"
	Indirect    = "indirect_registration"
	Limit       = "evaluation_limit"
)

// Report adds an unresolved entry. One place has one entry, whatever its contexts.
func (s *Set) Report(entry Unresolved) {
	known := s.unresolved[entry.Node]
	if known == nil {
		s.unresolved[entry.Node], s.Unresolved = &entry, append(s.Unresolved, &entry)
		return
	}
	if known.Scope == nil {
		known.Scope = entry.Scope
	}
	if entry.Value != nil {
		known.Others = append(known.Others, entry.Value)
	}
}

// IsReported reports whether a place has an unresolved entry.
func (s *Set) IsReported(n *ir.Node) bool { return s.unresolved[n] != nil }
