package controls

import (
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// setting is one argument of a server or an agent, under the name that its SDK gives it.
type setting struct {
	name string
	usage.Part
}

// addSettings makes a control of each setting of a server or an agent. Of a call that has
// nothing to do with tools, only those count that could bring some.
func (f *finder) addSettings(creation tools.Creation) {
	r, u := f.reader, creation.Usage
	handed := nodesOf(r.PickAll(u, u.Form.Tools+" "+u.Form.Reaches))
	filters := nodesOf(r.PickAll(u, u.Form.Filter))
	handled := nodesOf(r.PickAll(u, u.Form.Name+" "+u.Form.Handler+" "+u.Form.Approval))
	f.result.Handed[creation.Key] = append(f.result.Handed[creation.Key], handed...)
	hasTools := !u.Form.Agent || f.found.HasScope(creation.Key) || handed != nil
	for _, s := range f.settingsOf(u) {
		plain := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(s.name, "With"), "_", ""))
		kind := kindOf(s.name)
		if kind == "" && slices.Contains(filters, s.Node) {
			kind = inventory.Filter
		}
		switch {
		case s.Node == nil || s.Node.File == nil:
		case knowledge.Controls().Ignored[plain] || isVersion(s.Value):
			f.ignore(s)
		case kind == inventory.Instructions || knowledge.Controls().Conversation[plain] && kind == "":
			if hasTools || f.homes[r.Home(u.Node)] != nil {
				f.addInstructions(creation.Key, s, kind == "")
			}
		case kind != "":
			f.add(Control{Scope: creation.Key, Kind: kind, Name: s.name, Code: s.Part})
		case slices.Contains(handed, s.Node) || slices.Contains(handled, s.Node):
		case hasTools || s.name == spread:
			f.add(Control{Scope: creation.Key, Kind: inventory.Option, Name: s.name, Code: s.Part})
		}
	}
}

// kindOf returns the kind of control that a setting's name shows, or "".
func kindOf(name string) inventory.ControlKind {
	return knowledge.Controls().Kinds.Of(knowledge.Split(name)...)
}

// nodesOf leaves out what is only a guess at a member of unknown options.
func nodesOf(parts []usage.Part) (nodes []*ir.Node) {
	for _, p := range parts {
		if p.Node != nil && (p.Value.Kind != eval.Unknown || p.Value.Of == nil || p.Node.Parent.Is(ir.Pair)) {
			nodes = append(nodes, p.Node)
		}
	}
	return nodes
}

func isVersion(v *eval.Value) bool {
	return v.Kind == eval.String && strings.Count(v.Text, ".") == 2 && semver.IsValid("v"+strings.TrimPrefix(v.Text, "v"))
}

// ignore leaves a setting out of the code around it, if it is only a value.
func (f *finder) ignore(s setting) {
	if n := s.Node; n.Kind <= ir.Bool && n.Kind != ir.Other || n.Kind == ir.Name && s.Value.Kind == eval.String {
		f.result.Ignored = append(f.result.Ignored, n)
	}
}

// spread names settings whose names are not known.
const spread = "..."

// settingsOf lists the keywords, chained calls, options and later fields of a usage, and the entries of its records.
func (f *finder) settingsOf(u *usage.Usage) (settings []setting) {
	r := f.reader
	var add func(items []*eval.Item)
	add = func(items []*eval.Item) {
		for _, item := range items {
			name := spread
			if item.Key != nil && item.Key.Kind == eval.String {
				name = item.Key.Text
			}
			// Most settings count as code, and a conversation may be built by the whole application.
			evaluator := r.Shallow
			if kindOf(name) == inventory.Instructions {
				evaluator = r.Eval
			}
			p := usage.Part{Value: evaluator.Force(item), Node: item.Node, Frame: item.Frame}
			if p.Value.Kind == eval.Map && knowledge.Controls().Groups[name] && p.Node.Unwrapped().Is(ir.Map) {
				add(p.Value.Items())
			} else {
				settings = append(settings, setting{name, p})
			}
		}
	}
	options := r.Options(u)
	for _, p := range r.PartsOf(u.Args.Positional) {
		for _, v := range p.Value.Options() {
			switch {
			case v.Kind == eval.Map:
				add(v.Items())
			case v.Kind == eval.External && v.Step == eval.StepCall && v.Node.Has(ir.New) && v.Args.Keywords != nil:
				add(v.Args.Keywords)
			case !slices.Contains(options, v):
				settings = append(settings, setting{"argument", p})
			}
		}
	}
	add(slices.Concat(u.Args.Keywords, u.Fields))
	if rest := u.Args.Rest; rest != nil && rest.Node.Is(ir.Spread) {
		settings = append(settings, setting{spread, usage.Part{Value: rest, Node: rest.Node.Kid(0), Frame: rest.Frame}})
	}
	for _, link := range slices.Concat(u.Links, options) {
		for _, p := range r.PartsOf(slices.Concat(link.Args.Positional, link.Args.Keywords)) {
			settings = append(settings, setting{link.Name(), p})
		}
	}
	return settings
}

// addInstructions notes a prompt or, of a conversation, its system messages.
func (f *finder) addInstructions(scope string, s setting, isConversation bool) {
	if !isConversation {
		f.addPrompt(scope, s)
		return
	}
	r, roles := f.reader, knowledge.Controls().SystemRoles
	if !s.Is(eval.List) {
		return
	}
	for _, p := range r.PartsOf(r.Eval.Elements(s.Value)) {
		role := usage.TextOf(r.Pick(usage.View(p.Value), "role", usage.IsText).Value)
		if pair := p.Value.Items(); p.Value.Kind == eval.List && len(pair) == 2 {
			role = usage.TextOf(r.PartOf(pair[0]).Value)
		}
		if p.Node != nil && p.Value.Kind != eval.Union &&
			(roles[role] || p.Value.Kind == eval.External && roles[p.Value.Name()]) {
			if content := r.Pick(usage.View(p.Value), "content 0", usage.MayBeText); content.Node != nil {
				p = content
			}
			f.addPrompt(scope, setting{s.name, p})
		}
	}
}

func (f *finder) addPrompt(scope string, s setting) {
	c := Control{Scope: scope, Kind: inventory.Instructions, Name: s.name, Code: s.Part, Text: usage.TextOf(s.Value)}
	if s.Value.Kind == eval.String && s.Value.Node != nil && s.Value.Node.File != nil {
		c.At = s.Value.Node
	}
	f.add(c)
}
