package sites

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/inventory"
)

// nameByManifests lists the tools that a manifest declares and no call names, at a call whose name is not known.
// The host takes no name that the manifest lacks.
func (f *finder) nameByManifests() {
	for _, open := range f.contributing {
		for _, row := range f.reader.Contributions(open) {
			name := row.Get("name").Value()
			if name == "" || slices.ContainsFunc(f.found.Definitions, func(d *tools.Definition) bool {
				return d.Declared == name && d.Usage.Form == open.Form && f.reader.Home(d.Origin) == f.reader.Home(open.Node)
			}) {
				continue
			}
			u, args := *open, *open.Args
			args.Positional = []*eval.Item{eval.Field("", &eval.Value{Kind: eval.String, Text: name})}
			u.Args = &args
			f.reader.Begin()
			t := tools.Read(f.reader, &u, f.found)
			t.Confidence = inventory.Medium
			d := f.newDraft(nil)
			d.place(t, handover{usage: &u, scopes: func() []*tools.Scope { return f.receivers(&u) }})
			d.keep(nil)
		}
	}
}
