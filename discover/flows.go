package discover

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/dispatch"
	"github.com/ambit/ambit/discover/internal/flow"
	"github.com/ambit/ambit/discover/internal/reach"
	"github.com/ambit/ambit/discover/internal/schema"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// followArguments returns the flows of each tool, and reports the tools whose search hit the limit.
func (s *scan) followArguments(
	r *usage.Reader, found *tools.Set,
	handlers map[*tools.Definition]*dispatch.Handler, sent map[*tools.Definition]schema.Declaration,
) map[*tools.Definition][]inventory.Flow {
	// A tool that comes later finds summaries ready and gets further on its steps, so no move may change the order.
	definitions := slices.SortedStableFunc(slices.Values(found.Definitions), func(a, b *tools.Definition) int {
		return strings.Compare(a.Declared, b.Declared)
	})
	starts := make([]flow.Tool, len(definitions))
	for i, d := range definitions {
		t := handlers[d].Tool
		starts[i] = flow.Tool{Shared: t.Shared, Parameters: flow.Parameters(sent[d].Input)}
		for _, own := range handlers[d].Own {
			// The other methods of a tool's class get what its handler gives them.
			if t.Object == nil || t.Handler.Value == nil || own.Node.Kind != ir.Function || len(starts[i].Own) == 0 {
				starts[i].Own = append(starts[i].Own, flow.Code{Node: own.Node, Frame: own.Frame})
			}
		}
	}
	config := flow.Config{
		Resolver: r.Shallow, Corpus: r.Corpus, Steps: s.options.Limits.Steps, Sinks: s.options.Sinks, Locate: reach.Locate,
		Schema: func(n *ir.Node) inventory.Schema { return schema.Of(r, n) },
	}
	flows := map[*tools.Definition][]inventory.Flow{}
	for i, result := range flow.Follow(config, starts) {
		d := definitions[i]
		if flows[d] = result.Flows; result.Stopped {
			found.Report(tools.Unresolved{
				Node: d.Origin, Reason: tools.Limit, Detail: "the arguments of this tool take too many steps to follow",
			})
		}
	}
	return flows
}
