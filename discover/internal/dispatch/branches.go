package dispatch

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// Branch is the code that runs for one name.
type Branch struct {
	Code usage.Part
	// Claim is what it takes out of the switch, chain of ifs or table that holds it.
	Claim *ir.Node
	// Test is what selects it, or nil in a table.
	Test  *ir.Node
	name  string
	group *ir.Node
	// within is the function around it.
	within *eval.Value
	// entry is set in a table.
	entry *eval.Item
}

func byName(branches []Branch) map[string][]Branch {
	named := map[string][]Branch{}
	for _, b := range branches {
		named[b.name] = append(named[b.name], b)
	}
	return named
}

// entriesOf returns the functions in a table as branches.
func entriesOf(r *usage.Reader, table *eval.Value) []Branch { return resolved(r, keysOf(table)) }

// keysOf returns the entries of a table as branches whose code is yet to be resolved.
func keysOf(table *eval.Value) (branches []Branch) {
	for _, entry := range table.Items() {
		if entry.Key == nil || entry.Key.Kind != eval.String || entry.Node == nil {
			continue
		}
		claim := entry.Node
		if claim.Parent.Is(ir.Pair) {
			claim = claim.Parent
		}
		branches = append(branches, Branch{entry: entry, name: entry.Key.Text, group: table.Node, Claim: claim})
	}
	return branches
}

// resolved gives the entries among some branches their code, and leaves out those that hold no function.
func resolved(r *usage.Reader, branches []Branch) (found []Branch) {
	for _, b := range branches {
		if b.entry != nil {
			b.Code = r.PartOf(b.entry)
		}
		if b.entry == nil || b.Code.Is(eval.Func) {
			found = append(found, b)
		}
	}
	return found
}

// branchFinder finds the cases, comparisons and table entries that are chosen by a name.
type branchFinder struct {
	reader *usage.Reader
	// dispatcher is the function that is searched, or nil for a whole file.
	dispatcher *eval.Value
	base       *eval.Frame
	branches   []Branch
}

// branchesOfFile leaves its entries unresolved, since few are ever asked for.
func branchesOfFile(r *usage.Reader, file *ir.File) []Branch {
	f := &branchFinder{reader: r}
	file.Root.Walk(f.visit)
	return f.branches
}

// Name returns the name that selects the branch.
func (b Branch) Name() string { return b.name }

// BranchesOf returns the cases and comparisons of a function that a name selects.
func BranchesOf(r *usage.Reader, fn *eval.Value) []Branch {
	f := &branchFinder{reader: r, dispatcher: fn, base: r.Eval.Open(fn.Node, fn.Frame)}
	fn.Node.Walk(f.visit)
	return f.branches
}

// branchesOfEnum returns the cases that match one variant of an enum, under the variant's name.
func branchesOfEnum(r *usage.Reader, enum *ir.Node, files []*ir.File) (branches []Branch) {
	for _, file := range files {
		file.Root.Walk(func(one *ir.Node) bool {
			if one.Kind != ir.Case {
				return true
			}
			one.Kid(0).Walk(func(label *ir.Node) bool {
				if label.Kind != ir.Member || !namesType(label.Kid(0), enum.Text) {
					return true
				}
				body := one.Kid(ir.BodyAt)
				b := Branch{Claim: one, Test: one.Kid(0), name: label.Text, group: one.Parent}
				b.Code = usage.Part{Node: body, Frame: r.Eval.FrameAt(body, nil)}
				if around := one.Enclosing(ir.Function); around != nil {
					b.within = r.Eval.Eval(around, r.Eval.FrameAt(around, nil))
				}
				branches = append(branches, b)
				return false
			})
			return true
		})
	}
	return branches
}

func namesType(n *ir.Node, name string) bool {
	class := n.Enclosing(ir.Class)
	return n.Text == name || n.Text == "Self" && class != nil && class.Text == name
}

func (f *branchFinder) visit(n *ir.Node) bool {
	r, wholeFile := f.reader, f.dispatcher == nil
	switch {
	case n.Kind == ir.Switch:
		var labels []*ir.Node
		for _, one := range n.Kids[min(1, len(n.Kids)):] {
			if labels = append(labels, one.KidsOf(0)...); one.Is(ir.Case) {
				f.add(labels, one.Kid(ir.BodyAt), Branch{Claim: one, Test: one.Kid(0), group: n})
			}
			if !FallsThrough(one) || len(labels) > maxDispatchers {
				labels = nil
			}
		}
	case n.Kind == ir.If && n.Kid(1).Is(ir.Block):
		f.add(comparedWith(n.Kid(0)), n.Kid(1), Branch{Claim: n.Kid(1), Test: n.Kid(0), group: firstOfChain(n)})
	case n.Kind == ir.Class && wholeFile && len(n.KidsOf(ir.BasesAt)) > 0:
		// An object that bears the name runs the tool.
		object := usage.View(r.Eval.Bare(r.Eval.ClassOf(n)))
		name := r.Pick(object, "name", usage.IsText)
		if handler := r.Pick(object, knowledge.Conventions().Record.Handler, usage.IsFunction); name.Value != nil {
			if n.Contains(handler.Node) {
				f.branches = append(f.branches, Branch{Code: handler, name: name.Value.Text, group: n, Claim: handler.Node})
			}
		}
	case n.Kind == ir.Map && wholeFile && ir.Binding(n) == nil && !slices.ContainsFunc(n.Kids, holdsData):
		f.branches = append(f.branches, keysOf(r.Shallow.Eval(n, r.Eval.FrameAt(n, nil)))...)
	}
	return true
}

func holdsData(pair *ir.Node) bool { return pair.Kid(1).Is(ir.String) || pair.Kid(1).Is(ir.Map) }

// add makes a branch of a body for each name that its labels may be.
func (f *branchFinder) add(labels []*ir.Node, body *ir.Node, branch Branch) {
	if labels == nil {
		return
	}
	r := f.reader
	branch.Code, branch.within = usage.Part{Node: body, Frame: r.Eval.FrameAt(body, f.base)}, f.dispatcher
	if around := body.Enclosing(ir.Function); f.dispatcher == nil && around != nil {
		branch.within = r.Eval.Eval(around, r.Eval.FrameAt(around, nil))
	}
	for _, label := range labels {
		v := r.Shallow.Eval(label, branch.Code.Frame)
		for _, item := range v.Items() {
			v = eval.Join(v, r.Shallow.Force(item))
		}
		for _, name := range v.Options() {
			if branch.name = name.Text; name.Kind == eval.String {
				f.branches = append(f.branches, branch)
			}
		}
	}
}

// FallsThrough reports whether a case runs on into the next.
func FallsThrough(one *ir.Node) bool {
	if !one.Has(ir.FallsThrough) {
		return false
	}
	leaves := false
	one.Kid(ir.BodyAt).Walk(func(n *ir.Node) bool {
		leaves = leaves || n.Kind == ir.Return || n.Kind == ir.Throw || n.Kind == ir.Break || n.Kind == ir.Continue
		// What a condition or a loop holds may not run, but a last if with an else is taken to decide.
		return n.Kind != ir.Function && n.Kind != ir.Loop && n.Kind != ir.While && (n.Kind != ir.If || n.Kid(2) != nil)
	})
	return !leaves
}

// firstOfChain returns the first of the chained or consecutive ifs that test the same thing as n.
func firstOfChain(n *ir.Node) *ir.Node {
	for p := n.Parent; p.Is(ir.If) || p.Is(ir.Block) && len(p.Kids) == 1 && p.Parent.Is(ir.If) && p.Parent.Kid(2) == p; {
		n, p = p, p.Parent
	}
	subject := func(n *ir.Node) string {
		if !n.Is(ir.If) || n.Kid(0).Kid(0) == nil {
			return ""
		}
		return n.Kid(0).Kid(0).Source()
	}
	if n.Parent.Is(ir.Block) {
		for _, sibling := range n.Parent.Kids {
			if sibling.Is(ir.If) && subject(sibling) == subject(n) {
				return sibling
			}
		}
	}
	return n
}

// comparedWith returns the constants that a condition tests something for equality with.
func comparedWith(condition *ir.Node) []*ir.Node {
	if condition.Is(ir.Call) && condition.Kid(0).Text == "equals" && len(condition.Kids) == 2 {
		return []*ir.Node{condition.Kid(0).Kid(0), condition.Kid(1)}
	}
	switch left, right := condition.Kid(0), condition.Kid(1); {
	case !condition.Is(ir.Operator):
	case condition.Text == "||":
		return append(comparedWith(left), comparedWith(right)...)
	case condition.Text == "&&":
		return comparedWith(left)
	case condition.Text == "==" && left.Text != "typeof", condition.Text == "in" && right.Is(ir.List):
		return condition.Kids
	}
	return nil
}
