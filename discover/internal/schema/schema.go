// Package schema reads what a model is sent about a tool: its description, its input and its hints.
// What each library, type and SDK contributes is data; the code here interprets it.
package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/docstring"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Declaration is what a model is sent about one tool.
type Declaration struct {
	Description string
	// Variants are the other descriptions that a condition can give it.
	Variants []string
	// Wording is the text that the description is made of. For a docstring it is
	// the whole, without the indentation that some SDKs send along.
	Wording string
	Input   inventory.Schema
	// Choices are the schemas among which a condition picks, the smallest first. Input then covers them all.
	Choices    []inventory.Schema
	Parameters []inventory.Parameter
	Hints      inventory.Hints
}

// reader reads one tool.
type reader struct {
	usages *usage.Reader
	eval   *eval.Evaluator
	// path and classes are the schemas that are being read, and nodes counts all that were.
	path    []place
	classes []*ir.Node
	nodes   int
	choices []inventory.Schema
}

type place struct {
	node  *ir.Node
	frame *eval.Frame
}

// Read returns the declaration of a tool. Among the open registrations may be one that adapts it to an SDK.
func Read(r *usage.Reader, t *tools.Tool, name string, open []*tools.Unresolved) Declaration {
	s := &reader{usages: r, eval: r.Eval}
	d := Declaration{Hints: s.hints(t)}
	texts := s.descriptions(s.inEveryContext(t))
	if texts != nil && texts[0] != unknownText {
		d.Wording = texts[0]
	}
	input, style := s.input(t), s.styleOf(t)
	if libraries().Outputs[t.Usage.Form.FrameworkName()] {
		s.effect(&input, "output", literal("true"))
	}
	if written := s.docstrings(t); written != nil && d.Wording == "" {
		texts, d.Wording = slices.Insert(texts, 0, style.of(written[0])), written[0].Text
		if len(written) > 1 && t.Origin.Kind == ir.Class {
			d.Wording += "\n" + written[1].Text
		}
	}
	if doc := t.Signature(r).Kid(ir.DocAt); doc != nil && style.Parameters {
		described := docstring.Parse(doc.Text).Parameters
		for _, property := range input.Properties {
			if property.Description == "" {
				property.Description = described[property.Name]
				input.describe(property.Name, property.Schema)
			}
		}
	}
	if u := s.adapted(t, name, open); u != nil {
		if own := s.descriptions(r.Pick(u, u.Form.Description, usage.MayBeText)); own != nil &&
			!strings.Contains(own[0], unknownText) {
			texts = own
		}
		if hints := r.Pick(u, u.Form.Hints, r.HasHints); hints.Value != nil {
			d.Hints = r.Hints(hints.Value)
		}
	}
	if style.Around != "" && texts == nil {
		texts = []string{""}
	}
	for i, text := range texts {
		texts[i] = strings.Replace(cmp.Or(style.Around, "{text}"), "{text}", text, 1)
	}
	if len(texts) > 0 {
		d.Description, d.Variants = texts[0], texts[1:]
	}
	d.Input, d.Parameters = input.Schema, input.Parameters()
	d.Choices = s.choices
	return d
}

// docstrings returns those that may stand in for a tool's description, the likeliest first.
func (s *reader) docstrings(t *tools.Tool) (found []*ir.Node) {
	if !t.Usage.Form.Description.Mentions("$doc") && t.Origin.Kind != ir.Function && t.Origin.Kind != ir.Class {
		return nil
	}
	holders := []*ir.Node{t.Origin}
	if t.Handler.Is(eval.Func) {
		holders = append(holders, s.eval.Unwrapped(t.Handler.Value.First(eval.Func)).Node)
	} else if t.Handler.Value != nil {
		holders = append(holders, t.Handler.Value.Node)
	}
	if method := holders[len(holders)-1]; t.Origin.Kind == ir.Class && method == t.Signature(s.usages) {
		// What takes the parameters from a method takes its words too.
		holders = []*ir.Node{method, t.Origin}
	}
	for _, holder := range slices.Compact(holders) {
		if doc := holder.Kid(ir.DocAt); doc != nil && doc.Text != "" && (holder.Is(ir.Function) || holder.Is(ir.Class)) {
			found = append(found, doc)
		}
	}
	return found
}

func (s *reader) hints(t *tools.Tool) (hints inventory.Hints) {
	if t.Hints.Value != nil {
		return s.usages.Hints(t.Hints.Value)
	}
	s.usages.AddHints(&hints, t.Usage)
	if t.Origin.Kind == ir.Call && t.Origin != t.Usage.Node {
		s.usages.AddHints(&hints, &usage.Usage{Args: s.eval.Arguments(t.Origin, s.eval.FrameAt(t.Origin, nil))})
	}
	return hints
}

func (s *reader) input(t *tools.Tool) node {
	n := unknown()
	if v := t.Registered.Value; v != nil && v != t.Schema.Value {
		// What a wrapper adds or takes away counts, if all of that is known.
		if registered := s.read(s.chosen(t.Registered)); len(registered.Properties) > 0 && registered.Unknown == nil {
			return registered
		}
		s.nodes = 0
		s.usages.Begin()
	}
	if t.Schema.Value != nil {
		options := s.readEach(s.chosen(t.Schema))
		if n = variants(options); !n.isUnknown() {
			s.choices = choicesAmong(options)
			return n
		}
	}
	switch form, signature := t.Usage.Form, t.Signature(s.usages); {
	case form.Schema.Mentions("$options"):
		return s.options(t.Usage)
	case signature.Is(ir.Function) && t.Route != nil:
		return s.request(signature)
	case signature.Is(ir.Function) && t.Object != nil && !form.Schema.Mentions("$signature"):
		return s.method(signature, t.Object.Of)
	case signature.Is(ir.Function):
		return s.signature(signature)
	case signature != nil:
		return s.class(s.eval.Eval(signature, s.eval.FrameAt(signature, nil)))
	case t.Schema.Value == nil && form.Framework != nil && form.Schema != "" && !form.Schema.Mentions("$signature") &&
		t.Usage.Args.Rest == nil && t.Origin == t.Usage.Node:
		// The API has a place for a schema, and it is empty.
		return object()
	}
	return n
}

// chosen returns a part's value or, where constants decide the condition that picks it, that of the branch.
func (s *reader) chosen(p usage.Part) *eval.Value {
	written, f := p.Node.Unwrapped(), p.Frame
	if written.Is(ir.Name) && written.Var != nil && len(written.Var.Defs) == 1 {
		if definition := written.Var.Defs[0].Parent; definition.Is(ir.Assign) && ir.Binding(definition) == nil {
			written = definition.Kid(ir.ValueAt)
		}
	}
	if p.Value.Kind != eval.Union || !written.Is(ir.If) {
		return p.Value
	}
	f = s.eval.FrameAt(written, f)
	switch truth, known := s.eval.Truth(s.eval.Eval(written.Kid(0), f)); {
	case !known:
		return p.Value
	case truth:
		return s.eval.Eval(written.Kid(1), f)
	}
	return s.eval.Eval(written.Kid(2), f)
}

// options reads the functional options of a Go call.
func (s *reader) options(u *usage.Usage) node {
	n := object()
	for _, item := range u.Args.Positional[min(1, len(u.Args.Positional)):] {
		for _, option := range s.eval.Force(item).Options() {
			if option.Kind != eval.External || option.Step != eval.StepCall {
				n.doubt("properties")
			} else if op, ok := s.libraryOf(option.Root()).operation(option.Name()); ok {
				s.perform(&n, op, option.Args)
			}
		}
	}
	return n
}

// Of returns the schema that an expression stands for.
func Of(r *usage.Reader, n *ir.Node) inventory.Schema {
	s := &reader{usages: r, eval: r.Eval}
	return s.read(r.Eval.Eval(n, r.Eval.FrameAt(n, nil))).Schema
}
