package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// unknownText stands for a text, or a part of one, that is known only at run time.
const unknownText = "…"

// These bound the variants that are spelled out for a text with unknown parts, its joins, and its length.
const (
	maxTexts  = 64
	maxJoins  = 256
	maxLength = 1 << 16
)

// inEveryContext returns a tool's description with the values that its callers and loops give it.
// They are looked for only where its name is the same in all of them, since each other context is another tool.
func (s *reader) inEveryContext(t *tools.Tool) usage.Part {
	p, name := t.Description, t.Name.Node
	awaits := func(v *eval.Value) bool { return v.Kind == eval.Unknown && v.Awaits != nil && !v.Node.Is(ir.Call) }
	if p.Value == nil || p.Node == nil || name == nil || !slices.ContainsFunc(p.Value.Options(), awaits) ||
		!t.Origin.Contains(p.Node) || s.eval.Eval(p.Node, p.Frame) != p.Value ||
		s.eval.Eval(name, s.eval.FrameAt(name, nil)).Kind != eval.String {
		return p
	}
	defer s.usages.Begin()
	var values []*eval.Value
	want := func(at eval.Attempt) []*eval.Value { return []*eval.Value{s.eval.Eval(p.Node, at.Frame)} }
	s.eval.Solve(p.Node, nil, want, func(c eval.Context) { values = append(values, s.eval.Paths(p.Node, c.Frame)) })
	if values == nil || s.eval.Exhausted() {
		return p
	}
	return usage.Part{Value: eval.Join(values...)}
}

// descriptions returns every text that a part may be. The first is the shortest of those that are
// best known, which is the one that no condition has added to.
func (s *reader) descriptions(p usage.Part) (texts []string) {
	v := p.Value
	if v == nil {
		return nil
	}
	if v.Kind != eval.String && p.Node != nil && p.Frame != nil && s.eval.Eval(p.Node, p.Frame) == v {
		v = s.eval.Paths(p.Node, p.Frame)
		// What the reading of the schema needs must not be spent here.
		defer s.usages.Begin()
	}
	doubt := map[string]int{}
	for _, option := range v.Options() {
		for _, text := range s.spell(option, new(maxJoins)) {
			if _, seen := doubt[text]; !seen && text != "" {
				texts, doubt[text] = append(texts, text), 0
				if usage.IsOpaque(option) {
					doubt[text] = 1
				}
			}
		}
	}
	for text := range doubt {
		if strings.Trim(text, unknownText+" .\n") == "" {
			doubt[text] = 2
		}
	}
	slices.SortStableFunc(texts, func(a, b string) int { return cmp.Or(doubt[a]-doubt[b], len(a)-len(b)) })
	return texts
}

// spell returns the texts of one value. Where it joins unknown parts to others, each choice among those counts.
func (s *reader) spell(v *eval.Value, joins *int) []string {
	n := v.Node
	isJoined := n.Is(ir.Template) || n.Is(ir.Operator) && n.Text == "+" && len(n.Kids) == 2
	own := []string{usage.TextOf(v)}
	if own[0] == "" && usage.IsOpaque(v) {
		own[0] = unknownText
	}
	if *joins--; v.Kind != eval.Unknown || v.Of != nil || !isJoined || *joins < 0 {
		return own
	}
	texts := []string{""}
	for _, part := range n.Kids {
		var next []string
		for _, option := range s.eval.Eval(part, v.Frame).Options() {
			endings := []string{unknownText}
			switch {
			case option.Kind == eval.String || option.Kind == eval.Number:
				endings[0] = option.Text
			case option.Kind == eval.Null:
				continue
			case option.Kind == eval.Unknown && option.Text != "", option.Kind == eval.Unknown && option.Node == part:
				endings = s.spell(option, joins)
			}
			for _, ending := range endings {
				for _, text := range texts {
					if text += ending; !slices.Contains(next, text) {
						next = append(next, text)
					}
				}
			}
			if len(next) > maxTexts || len(next[len(next)-1]) > maxLength {
				return own
			}
		}
		if texts = next; next == nil {
			return own
		}
	}
	return texts
}
