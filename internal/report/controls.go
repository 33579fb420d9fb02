package report

import (
	"cmp"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/escape"
	"github.com/ambit/ambit/internal/secrets"
)

const controlsTitle = "Controls: what stands around the tools, and is watched with them"

type controlRecord struct {
	Kind               inventory.ControlKind `json:"kind"`
	Name               string                `json:"name"`
	Scope              string                `json:"scope"`
	inventory.Location `json:",inline"`
	Text               string          `json:"text"`
	Digest             baseline.Digest `json:"digest,omitzero"`
}

func newControlRecord(c inventory.Control) controlRecord {
	return controlRecord{
		Kind:     c.Kind,
		Name:     secrets.Mask(c.Name),
		Scope:    c.Scope,
		Location: c.Location,
		Text:     secrets.Mask(c.Text),
	}
}

type openPackageRecord struct {
	Dir                string `json:"dir"`
	inventory.Location `json:",inline"`
	Reason             string          `json:"reason"`
	Suspects           []suspectRecord `json:"suspects"`
}

type suspectRecord struct {
	Name               string `json:"name"`
	inventory.Location `json:",inline"`
	Digest             baseline.Digest `json:"digest"`
}

func newOpenPackageRecord(o inventory.OpenPackage) openPackageRecord {
	return openPackageRecord{
		cmp.Or(o.Dir, "."),
		o.Location,
		secrets.Mask(o.Reason),
		each(o.Suspects, func(s *inventory.Symbol) suspectRecord {
			return suspectRecord{secrets.Mask(s.Name), s.Location, baseline.DigestOf(s.Digest)}
		}),
	}
}

// controlLabel is the name by which explain and --accept know a control.
func controlLabel(c inventory.Control) string {
	if c.Name == "" || c.Name == string(c.Kind) {
		return string(c.Kind)
	}
	return string(c.Kind) + ":" + c.Name
}

// controlGist says what a control is, with the beginning of its text.
func controlGist(c inventory.Control) string {
	const most = 60
	text := escape.Cut(strings.Join(strings.Fields(secrets.Mask(c.Text)), " "), most)
	return strings.TrimSuffix(controlKinds[c.Kind]+": "+text, ": ")
}

// controls writes each scope's controls under its key.
func (p *page) controls(controls []inventory.Control) {
	for _, group := range groupBy(controls, func(c inventory.Control) string { return c.Scope }) {
		p.line("  ", safe(cmp.Or(group[0].Scope, "for a whole package")))
		p.table("    ", each(group, func(c inventory.Control) []cell {
			return []cell{
				{text: safe(controlLabel(c))}, {safe(position(c.Location)), p.dim}, {text: safe(controlGist(c))},
			}
		}))
	}
}

func (m *markdown) controls(controls []inventory.Control) {
	m.table([]string{"Control", "Scope", "Where", "What it is"}, len(controls), func(i int) []string {
		c := controls[i]
		return []string{code(controlLabel(c)), code(c.Scope), codeAt(c.Location), prose(controlGist(c))}
	})
}

// label tells a resource or a prompt from a tool of the same name.
func label(a *inventory.Action) string {
	if a.Kind == inventory.Tool {
		return a.Name
	}
	return a.Name + " (" + string(a.Kind) + ")"
}
