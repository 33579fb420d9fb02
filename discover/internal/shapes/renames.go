package shapes

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/grammars/ir"
)

// renaming is an entry of a table through which a record gets the name of a tool that it passes on.
type renaming struct{ record, entry *ir.Node }

// noteRenamings keeps the entries that a relayed tool's name may come from.
func (f *finder) noteRenamings(record *ir.Node, t *tools.Tool) {
	for _, name := range t.Name.Value.Options() {
		if name.Kind != eval.String || !name.Node.Is(ir.String) || t.Description.Node.Is(ir.String) {
			continue
		}
		found := renaming{record, name.Node.Parent}
		isEntry := found.entry.Is(ir.Pair) && found.entry.Kid(0).Is(ir.String) && found.entry.Kid(ir.ValueAt) == name.Node
		if isEntry && !slices.Contains(f.renamings, found) && isRenamingTable(found.entry.Parent) {
			f.renamings = append(f.renamings, found)
		}
	}
}

// isRenamingTable reports whether a map is asked for a key, and a key that it lacks stands for itself.
func isRenamingTable(table *ir.Node) bool {
	for table.Parent.Is(ir.Wrap) {
		table = table.Parent
	}
	holder := table.Parent.Kid(ir.TargetAt)
	if !table.Parent.Is(ir.Assign) || holder.Var == nil {
		return false
	}
	same := func(a, b *ir.Node) bool {
		return a.Unwrapped().Is(ir.Name) && b.Is(ir.Name) && a.Unwrapped().Var == b.Var
	}
	return slices.ContainsFunc(holder.Var.Uses, func(use *ir.Node) bool {
		switch lookup, around := use.Parent, use.Parent.Parent; {
		case lookup.Is(ir.Index):
			return tools.IsDefault(around.Kid(1)) && same(lookup.Kid(1), around.Kid(1))
		case lookup.Is(ir.Member) && lookup.Text == "get":
			return around.Is(ir.Call) && same(around.Kid(1), around.Kid(2))
		}
		return false
	})
}

// rename gives each tool that is a key of such a table its new name, which is then no tool of its own.
func (f *finder) rename() {
	if f.renamings == nil {
		return
	}
	known := map[string]bool{}
	for _, d := range f.found.Definitions {
		known[tools.InPackage(f.reader, d.Origin, d.Declared)] = true
	}
	for _, shape := range f.result.Tools {
		known[tools.InPackage(f.reader, shape.Tool.Origin, shape.Name)] = true
	}
	for _, r := range f.renamings {
		from, to := tools.InPackage(f.reader, r.record, r.entry.Kid(0).Text), r.entry.Kid(ir.ValueAt).Text
		if known[from] && to != r.entry.Kid(0).Text {
			f.found.Renames[from] = to
			f.result.Tools = slices.DeleteFunc(f.result.Tools, func(shape Shape) bool {
				return shape.Name == to && shape.Tool.Usage.Node == r.record
			})
		}
	}
}
