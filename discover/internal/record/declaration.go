package record

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/dispatch"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/reach"
	"github.com/ambit/ambit/discover/internal/schema"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// declared is all of an action that does not depend on its scope.
type declared struct {
	action  inventory.Action
	handler *dispatch.Handler
	// hints are the pieces of its annotations, which count with the rest of its registration.
	hints []reach.Piece
}

// declare gives each part of a definition a root of its own, and takes it out of the code around it.
func (b *builder) declare(d *tools.Definition, h *dispatch.Handler, sent schema.Declaration) *declared {
	t := h.Tool
	result := &declared{handler: h, action: inventory.Action{
		Kind: t.Usage.Form.Serves, Name: d.Declared, Location: reach.Locate(t.Origin), Language: t.Origin.File.Language.Name,
		Framework: t.Usage.Form.FrameworkName(), Confidence: t.Confidence,
		FileSHA256: b.reader.Corpus.Source(t.Origin.File.Path).SHA256, RegistrationSHA256: reach.LineDigest(t.Origin),
		Description: sent.Description, Parameters: sent.Parameters, Hints: sent.Hints,
		Capabilities: slices.Concat([]string(t.Usage.Form.Can), t.Can),
		Variants:     sent.Variants, Input: &sent.Input, Choices: sent.Choices, Flows: b.in.Flows[d], Route: t.Route,
	}}
	action := &result.action
	action.Handler = b.handler(d.Declared, h)
	action.Declaration.Description = b.part(action, "description", t.Origin, b.description(t, sent.Wording))
	action.Declaration.Schema = b.part(action, "schema", t.Origin, b.schema(t, sent))
	b.setApproval(action, t.Approval, t.Origin)
	if t.Hints.Value != nil {
		result.hints = b.pieces(t.Hints, t)
	}
	if name := t.Name; name.Value != nil && !usage.IsOpaque(name.Value) && !name.Node.Is(ir.Function) {
		b.take(name.Node, t)
	}
	return result
}

// part returns the root of one part of an action, or nil if there is none.
func (b *builder) part(action *inventory.Action, name string, at *ir.Node, pieces []reach.Piece) *inventory.Symbol {
	if pieces == nil {
		return nil
	}
	if first := pieces[0].Node; first != nil && first.File != nil {
		at = first
	}
	return b.graph.Add(reach.Root{
		Key: action.File + "#" + action.Name + " " + name, Name: action.Name,
		At: at, Pieces: pieces, Schema: name == "schema",
	})
}

// take notes that a part accounts for a node, unless that is the whole definition.
func (b *builder) take(n *ir.Node, t *tools.Tool) {
	if n != nil && n.Parent != nil && n != t.Origin && !n.Contains(t.Origin) && n.Kind != ir.Class {
		b.taken[n] = true
		b.graph.Claim(n, reach.Claim{})
	}
}

func (b *builder) handler(name string, h *dispatch.Handler) *inventory.Symbol {
	t := h.Tool
	if len(h.Own) == 0 && len(t.Shared) == 0 && len(h.Possible) == 0 {
		return nil
	}
	root := reach.Root{Name: name, At: t.Origin, Wrappers: t.Shared}
	if len(h.Own) > 0 {
		root.At = h.Own[0].Node
	}
	for i, own := range h.Own {
		piece := reach.Piece{Node: own.Node, Frame: own.Frame, Shared: own.Node.File != root.At.File}
		if i > 0 && own.Node.Kind == ir.Function && own.Node.Parent.Parent.Is(ir.Class) {
			// What calls a method of the tool's object goes by its name.
			piece.Text = own.Node.Text
		}
		root.Pieces = append(root.Pieces, piece)
	}
	for _, possible := range h.Possible {
		root.Watched = append(root.Watched, possible.Node)
	}
	root.Key = root.At.File.Path + "#" + name
	symbol := b.graph.Add(root)
	for _, own := range h.Own {
		b.taken[own.Node] = true
		b.graph.Claim(own.Node, reach.Claim{Root: symbol, Label: "tool " + name})
	}
	for _, branch := range h.Branches {
		b.graph.Claim(branch.Claim, reach.Claim{Branch: branch.Test != nil})
	}
	if reach.IsReference(t.Handler.Node) && len(h.Own) > 0 {
		b.take(t.Handler.Node, t)
	}
	return symbol
}

func (b *builder) description(t *tools.Tool, text string) []reach.Piece {
	p := t.Description
	if p.Value != nil && !isConstant(p.Value) {
		return append(b.pieces(p, t), reach.Piece{Text: text})
	}
	if p.Value == nil && text == "" {
		return nil
	}
	if b.take(p.Node, t); p.Value != nil {
		if literal := p.Value.Node; literal.Is(ir.String) && literal.Text == text && literal != p.Node {
			// It counts as its text, and a change to it is shown where that is written.
			return []reach.Piece{{Node: literal, Shared: true}}
		}
	}
	return []reach.Piece{{Node: &ir.Node{Kind: ir.String, Text: text}}}
}

func isConstant(v *eval.Value) bool {
	isOther := func(n *ir.Node) bool { return n.Kind != ir.String }
	return v.Kind == eval.String || v.Kind == eval.List && v.Node.Is(ir.List) && !slices.ContainsFunc(v.Node.Kids, isOther)
}

// pieces returns the expression of a part and, where a wrapper only passes it on, those that made its value.
func (b *builder) pieces(p usage.Part, t *tools.Tool) (pieces []reach.Piece) {
	b.take(p.Node, t)
	passedOn := p.Node == nil || p.Node == t.Origin ||
		!t.Origin.Contains(p.Node) && t.Origin != t.Usage.Node && b.isGiven(p.Node)
	if !passedOn {
		pieces = append(pieces, reach.Piece{Node: p.Node, Frame: p.Frame})
	}
	for _, v := range p.Value.Options() {
		source := v.Node
		switch {
		case source == nil || source.File == nil || source == t.Origin && v.Kind != eval.Class:
		case v.Kind == eval.Class:
			if passedOn {
				pieces = append(pieces, b.graph.FieldsOf(source)...)
			}
		case v.Kind == eval.Unknown && !t.Origin.Contains(source), p.Node.Contains(source):
		case t.Origin.Contains(source):
			b.take(source, t)
			pieces = append(pieces, reach.Piece{Node: source, Frame: v.Frame})
		case passedOn:
			pieces = append(pieces, reach.Piece{Node: source, Frame: v.Frame, Shared: true})
		}
	}
	if pieces == nil && p.Node != nil && p.Node != t.Origin {
		return []reach.Piece{{Node: p.Node, Frame: p.Frame}}
	}
	return pieces
}

// isGiven reports whether an expression only names what its function or loop was given.
func (b *builder) isGiven(n *ir.Node) bool {
	if !reach.IsReference(n) {
		return false
	}
	for n = n.Unwrapped(); n.Is(ir.Member); {
		n = n.Kid(0).Unwrapped()
	}
	return n.Kind == ir.This || n.Var != nil && n.Var.Scope.Kind != ir.Module
}

func (b *builder) schema(t *tools.Tool, sent schema.Declaration) (pieces []reach.Piece) {
	if t.Schema.Value != nil {
		pieces = b.pieces(t.Schema, t)
	}
	switch signature := t.Signature(b.reader); {
	case signature.Is(ir.Class):
		return append(pieces, b.graph.FieldsOf(signature)...)
	case signature != nil:
		return append(pieces, b.signature(signature, t, sent)...)
	case t.Usage.Form.Schema.Mentions("$options"):
		for _, option := range b.reader.Options(t.Usage) {
			if name := option.Name(); !strings.Contains(name, "Description") && !strings.Contains(name, "Annotation") {
				b.take(option.Node, t)
				pieces = append(pieces, reach.Piece{Node: option.Node, Frame: option.Frame})
			}
		}
	}
	return pieces
}

// signature returns the parameters of a function whose declaration is the schema.
func (b *builder) signature(fn *ir.Node, t *tools.Tool, sent schema.Declaration) []reach.Piece {
	pieces := []reach.Piece{{Text: "signature"}}
	for _, param := range fn.KidsOf(ir.ParamsAt) {
		if param.Has(ir.Receiver) {
			continue
		}
		named := reach.Named(param, nil)
		isSent := func(p inventory.Parameter) bool { return p.Name == param.Kid(ir.TargetAt).Text }
		if fn.File.Language.StructInputs || !slices.ContainsFunc(sent.Parameters, isSent) {
			named[0].Text = ":"
		}
		for _, piece := range named {
			// A call among the defaults, such as one that injects a dependency, also runs for the handler.
			if !piece.Node.Is(ir.Call) {
				b.take(piece.Node, t)
			}
		}
		pieces = append(pieces, named...)
	}
	if doc := fn.Kid(ir.DocAt); doc != nil && !strings.Contains(sent.Wording, doc.Text) && fn.File.Language.Introspective {
		// It may describe the parameters.
		pieces = append(pieces, reach.Piece{Node: doc})
	}
	if result := fn.Kid(ir.ResultAt); fn.File.Language.Introspective && b.namesOwnType(result) {
		pieces = append(pieces, reach.Piece{Text: "result", Node: result})
	}
	return pieces
}

func (b *builder) namesOwnType(written *ir.Node) bool {
	return written.Any(func(n *ir.Node) bool {
		return b.reader.Shallow.Declarations(n, b.reader.Eval.FrameAt(n, nil)) != nil
	})
}

func (b *builder) setApproval(action *inventory.Action, p usage.Part, origin *ir.Node) {
	v := p.Value
	if v == nil {
		return
	}
	owner := &tools.Tool{Origin: origin, Usage: &usage.Usage{Node: origin}}
	switch isFlag := v.Kind == eval.Bool || v.Kind == eval.String; {
	case isFlag && (v.Text == "true" || v.Text == "user-approval" || strings.HasPrefix(v.Text, "always")):
		action.Approval = inventory.ApprovalAlways
		b.take(p.Node, owner)
	case isFlag && (v.Text == "false" || v.Text == "approved" || v.Text == "not-applicable" ||
		strings.HasPrefix(v.Text, "never")):
		action.Approval = inventory.ApprovalNever
		b.take(p.Node, owner)
	default:
		action.Declaration.Approval = b.part(action, "approval", origin, append(b.pieces(p, owner), reach.Piece{Text: "if"}))
	}
}
