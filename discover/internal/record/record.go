// Package record turns what was found in one group of packages into the records of an inventory.
package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/controls"
	"github.com/ambit/ambit/discover/internal/dispatch"
	"github.com/ambit/ambit/discover/internal/reach"
	"github.com/ambit/ambit/discover/internal/schema"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// Input is what the earlier phases found.
type Input struct {
	Found    *tools.Set
	Offers   []tools.Offer
	Handlers map[*tools.Definition]*dispatch.Handler
	// Sent is what the model is told of each tool.
	Sent     map[*tools.Definition]schema.Declaration
	Flows    map[*tools.Definition][]inventory.Flow
	Controls controls.Result
	Files    *reach.Files
}

// Result is the records of the group, without its gaps.
type Result struct {
	inventory.Inventory
	// Relied are the files that hold watched code.
	Relied map[*ir.File]bool
}

type builder struct {
	reader *usage.Reader
	in     Input
	graph  *reach.Graph
	// declared are the records of the definitions, with nothing that depends on a scope.
	declared map[*tools.Definition]*declared
	// taken are the nodes that some part of a tool accounts for.
	taken map[*ir.Node]bool
	// shared counts the definitions that each call hands over, and creations are the calls that make a scope.
	shared    map[*ir.Node]int
	creations map[*ir.Node]bool
}

// Build returns the records of a group.
func Build(r *usage.Reader, in Input) Result {
	b := &builder{
		reader: r, in: in, graph: reach.New(r, in.Files), declared: map[*tools.Definition]*declared{},
		taken: map[*ir.Node]bool{}, shared: map[*ir.Node]int{}, creations: map[*ir.Node]bool{},
	}
	for _, creation := range in.Found.Creations {
		b.creations[creation.Usage.Node] = true
	}
	for _, d := range in.Found.Definitions {
		r.Begin()
		b.declared[d] = b.declare(d, in.Handlers[d], in.Sent[d])
	}
	b.claimPlacements()
	var result Result
	for _, offer := range in.Offers {
		result.Actions = append(result.Actions, b.actions(offer)...)
	}
	result.Controls = b.controls()
	for _, entry := range in.Found.Unresolved {
		result.Unresolved = append(result.Unresolved, b.unresolved(entry))
	}
	// The graph asks it only for callers.
	r.Eval.Forget()
	closed := b.graph.Close()
	for i := range result.Actions {
		setDigests(&result.Actions[i])
	}
	for i, entry := range result.Unresolved {
		result.Unresolved[i].Digest = entry.Code.Digest.String()
	}
	result.Scopes, result.Open, result.Relied = b.scopes(&result.Inventory), b.openPackages(closed), closed.Files
	return result
}

func setDigests(a *inventory.Action) {
	sum := func(s *inventory.Symbol) string {
		if s == nil {
			return ""
		}
		return s.Digest.String()
	}
	parts := a.Declaration
	a.Digests = inventory.Digests{
		Description: sum(parts.Description), Schema: sum(parts.Schema), Switch: sum(parts.Switch), Handler: sum(a.Handler),
	}
	if parts.Approval != nil {
		a.Approval = "conditional:" + sum(parts.Approval)
	}
}

func (b *builder) controls() (records []inventory.Control) {
	for _, n := range b.in.Controls.Ignored {
		b.graph.Claim(n, reach.Claim{})
	}
	for _, block := range b.in.Controls.OtherCommands {
		b.graph.Unfollow(block)
	}
	for _, c := range b.in.Controls.Controls {
		record := inventory.Control{Scope: c.Scope, Kind: c.Kind, Name: c.Name, Text: c.Text}
		name := strings.TrimSpace(string(c.Kind) + " " + c.Name)
		root := reach.Root{Key: c.Scope + "#" + name, Name: name, At: cmp.Or(c.Code.Node, c.At), Watched: c.Watched}
		if c.File != "" {
			record.Location, root.Files = inventory.Location{File: c.File, Line: 1}, []string{c.File}
		} else {
			record.Location = reach.Locate(c.At)
		}
		if c.Code.Node != nil {
			root.Pieces = []reach.Piece{{Node: c.Code.Node, Frame: c.Code.Frame}}
		}
		if c.Kind != inventory.Dependency {
			record.Code = b.graph.Add(root)
		}
		if c.Code.Node != nil {
			// Where a call stands counts, as middleware does before a route. Where a setting does, does not.
			isCall := c.Code.Node.Kind == ir.Call && !c.Code.Node.Parent.Is(ir.Pair)
			b.graph.Claim(c.Code.Node, reach.Claim{Root: record.Code, Placed: isCall, Control: true})
		}
		records = append(records, record)
	}
	return records
}

// maxExpression is the length at which the code of an unresolved entry is cut.
const maxExpression = 160

func (b *builder) unresolved(entry *tools.Unresolved) inventory.Unresolved {
	n, at := entry.Node, cmp.Or(entry.Site, entry.Node)
	source := at.Source()
	expression := []rune(strings.Join(strings.Fields(source[:min(len(source), 20*maxExpression)]), " "))
	if len(expression) > maxExpression {
		expression = append(expression[:maxExpression-1], '…')
	}
	root := reach.Root{
		Key: tools.KeyOf(n) + " " + entry.Reason, Name: "unresolved registration", At: at,
		Pieces:  []reach.Piece{{Text: entry.Reason, Node: n, Frame: entry.Frame}},
		Watched: b.in.Controls.Handed[keyOf(entry.Scope)],
	}
	if n.Kind == ir.Call && (n.Parent.Is(ir.Block) || n.Parent.Is(ir.Module)) && !b.graph.IsClaimed(n) {
		root.Pieces = append(root.Pieces, reach.Conditions(n, nil, false)...)
		b.graph.Claim(n, reach.Claim{})
	}
	if decorator := cmp.Or(n.Enclosing(ir.Decorator), n); decorator.Kind == ir.Decorator {
		root.Watched = append(slices.Clip(root.Watched), decorator.Parent.Parent)
	}
	for _, value := range append(entry.Others, entry.Value) {
		if value == nil {
			continue
		}
		for _, v := range value.Options() {
			if source := v.Node; source != nil && source.Parent != nil && source.Kind != ir.Param && !n.Contains(source) {
				root.Watched = append(slices.Clip(root.Watched), source)
			}
		}
	}
	return inventory.Unresolved{
		Location: reach.Locate(at), Scope: keyOf(entry.Scope), Language: at.File.Language.Name,
		Framework: entry.Framework, Reason: entry.Reason, Detail: entry.Detail, Expression: string(expression),
		FileSHA256: b.reader.Corpus.Source(at.File.Path).SHA256, RegistrationSHA256: reach.LineDigest(at),
		Code: b.graph.Add(root),
	}
}

func keyOf(scope *tools.Scope) string {
	if scope == nil {
		return ""
	}
	return scope.Key
}

// scopes returns those that hold something, or that pass work on to several that do.
func (b *builder) scopes(inv *inventory.Inventory) (scopes []inventory.Scope) {
	used := map[string]bool{}
	for _, a := range inv.Actions {
		used[a.Scope] = true
	}
	for _, u := range inv.Unresolved {
		used[u.Scope] = true
	}
	for _, c := range b.in.Found.Scopes {
		var reaches []string
		seen := map[*tools.Scope]bool{c: true}
		// An agent without tools still passes work on.
		for pending := slices.Clone(c.Reaches); len(pending) > 0; pending = pending[1:] {
			if next := pending[0]; !seen[next] && used[next.Key] {
				seen[next], reaches = true, append(reaches, next.Key)
			} else if !seen[next] {
				seen[next], pending = true, append(pending, next.Reaches...)
			}
		}
		if slices.Sort(reaches); !c.Vague && (used[c.Key] || len(reaches) > 1) {
			scopes = append(scopes, inventory.Scope{
				Key: c.Key, Kind: c.Kind, Framework: c.Framework, Location: reach.Locate(c.Node), Reaches: reaches,
			})
		}
	}
	return scopes
}
