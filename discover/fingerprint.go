package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/digest"
	"github.com/ambit/ambit/discover/internal/eval"
	g "github.com/ambit/ambit/grammars"
)

const (
	// maxRead bounds the declarations that one digest follows.
	maxRead = 5_000
	// Functions are followed so many calls deep from a schema or description, and from a condition.
	declarationCalls = 4
	conditionCalls   = 1
)

func (r *reacher) newWriter(skip func(*g.Node) bool) *digest.Writer {
	return &digest.Writer{Skip: skip, Import: r.imported}
}

// imported returns what an import stands for, so that the way to it does not count.
func (r *reacher) imported(n *g.Node) string {
	target, known := r.imports[n]
	if known {
		return target
	}
	if n.Kind == g.Member {
		file := r.shallow.Eval(n.Kid(0), nil).ModuleFile()
		if target = file + "#" + n.Text; file == "" {
			target = ""
		} else if stem := path.Base(file); strings.HasPrefix(stem, "index.") || strings.HasPrefix(stem, "__init__.") {
			if declarations := r.shallow.Declarations(n, nil); len(declarations) > 0 {
				target = symbolKey(declarations[0])
			}
		}
	} else if file, ok := r.corpus.Project.DataFile(n.File.Path, n.Text); ok && path.Base(file) != "package.json" {
		target = r.dataDigest(file)
	} else if m := r.shallow.Eval(n, nil); m.ModuleFile() != "" {
		target = m.ModuleFile()
	} else {
		target = m.Text
	}
	r.imports[n] = target
	return target
}

func (s *scanner) dataDigest(file string) string {
	return digest.Of(strings.Fields(s.corpus.Text(file))...)
}

// dataFiles returns the text files of a package that a string may name, as a description or schema that is read from disk does.
func (r *reacher) dataFiles(n *g.Node) []string {
	name := strings.TrimLeft(n.Text, "./")
	if len(name) > 200 || !strings.ContainsAny(name, "./") || strings.Contains(name, " ") {
		return nil
	}
	stem := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	if r.data == nil {
		r.data = map[string][]string{}
		for _, file := range r.others {
			if slices.Contains([]string{".md", ".txt", ".json", ".yaml", ".yml", ".prompt", ".j2"}, path.Ext(file)) && path.Base(file) != "package.json" {
				r.data[stem(path.Base(file))] = append(r.data[stem(path.Base(file))], file)
			}
		}
	}
	home := r.packageOf(n)
	return slices.DeleteFunc(slices.Clone(r.data[stem(path.Base(name))]), func(file string) bool {
		return home != "." && !strings.HasPrefix(file, home+"/") || !strings.HasSuffix("/"+file, "/"+name) && !strings.HasSuffix("/"+stem(file), "/"+name)
	})
}

func digestOfSet(digests []string) string {
	return digest.Of(slices.Compact(slices.Sorted(slices.Values(digests)))...)
}

// reading digests expressions together with the first-party code that they read.
type reading struct {
	*reacher
	// skip is what other digests account for.
	skip    map[*g.Node]bool
	seen    map[*g.Node]bool
	digests []string
	writer  *digest.Writer
}

func (r *reacher) newReading(skip map[*g.Node]bool) *reading {
	d := &reading{reacher: r, skip: skip, seen: map[*g.Node]bool{}}
	d.writer = r.newWriter(func(n *g.Node) bool { return skip[n] || n.Kind == g.Pair && skip[n.Kid(g.ValueAt)] })
	return d
}

func (d *reading) sum() string { return digestOfSet(d.digests) }

// add covers a node and what it reads, following so many calls.
func (d *reading) add(n *g.Node, from *eval.Frame, calls int) {
	if n == nil || d.seen[n] || d.skip[n] || len(d.seen) > maxRead {
		return
	}
	d.seen[n] = true
	d.writer.Node(n)
	d.digests = append(d.digests, d.writer.Sum())
	n.Walk(func(inner *g.Node) bool {
		if d.skip[inner] || inner != n && d.claimed[inner] {
			return false
		}
		if inner.Kind == g.String && calls > conditionCalls && inner.Enclosing(g.Call) != nil {
			for _, file := range d.dataFiles(inner) {
				d.digests = append(d.digests, d.dataDigest(file))
			}
		}
		if inner.Kind == g.Index && from != nil && len(inner.Kids) == 2 && inner.Kid(1).Kind != g.String {
			// Of a table, only the entry that is picked counts.
			if f := d.eval.FrameAt(inner, from); d.eval.Eval(inner.Kid(1), f).Kind == eval.String {
				if entry := d.eval.Eval(inner, f); entry.Kind != eval.Unknown && entry.Kind != eval.Union {
					d.add(entry.Node, entry.Frame, calls)
					return false
				}
			}
		}
		return inner.Kind != g.Name && inner.Kind != g.Member || !d.follow(inner, n, from, calls)
	})
}

// follow covers what a name refers to, and reports whether it refers to first-party code.
func (d *reading) follow(name, within *g.Node, from *eval.Frame, calls int) bool {
	if name.Kind == g.Name && g.Binding(name) != nil {
		return true
	}
	f := d.shallow.FrameAt(name, from)
	declarations := d.shallow.Declarations(name, f)
	for _, declaration := range declarations {
		value := unwrapped(declaration.Kid(g.ValueAt))
		switch isCode := declaration.Kind == g.Function || declaration.Kind != g.Class && value.Is(g.Function); {
		case within.Contains(declaration) || d.claimed[declaration] || d.tables[declaration] && calls <= conditionCalls || declaration.Kind == g.Loop || d.isIncidental(declaration):
		case declaration.Kind == g.Param:
			// What a wrapper is given is covered where it is written, with the tool's own record.
		case declaration.Kind == g.Class && calls <= conditionCalls:
			// A class that a condition names is a type or a library of helpers, not a schema.
		case declaration.Kind == g.Class:
			d.addFields(declaration, calls)
		case isCode && calls > 0:
			d.add(declaration, from, calls-1)
		case !isCode && !d.scopeNodes[value] && !d.claimed[value] && !d.skip[value]:
			d.add(declaration.Kid(g.ValueAt), from, calls)
			d.add(declaration.Kid(g.TypeAt), from, calls)
			if target := declaration.Kid(g.TargetAt); declaration.Kind == g.Assign && target.Var != nil && (value.Is(g.Map) || value.Is(g.List)) {
				for _, writer := range eval.Writers(target.Var) {
					d.add(writer, from, calls)
				}
			}
		}
	}
	return declarations != nil
}

// addFields covers the data of a class, which is what a schema takes from it.
func (d *reading) addFields(class *g.Node, calls int) {
	if d.seen[class] {
		return
	}
	d.seen[class] = true
	d.add(class.Kid(g.BasesAt), nil, calls)
	d.add(class.Kid(g.DocAt), nil, calls)
	for _, member := range class.KidsOf(g.BodyAt) {
		switch {
		case member.Has(g.Constructor):
			d.add(member.Kid(g.ParamsAt), nil, 0)
		case member.Kind == g.Assign || len(member.Decorators()) > 0 && class.File.Language == g.Python && !member.Has(g.Getter|g.Static):
			d.add(member, nil, calls)
		}
	}
}

// addConditions covers the conditions under which a node runs. With exits, so
// are those on which its function returns before it.
func (d *reading) addConditions(n *g.Node, exits bool) {
	d.addConditionsUpTo(declarationOf(n), nil, exits)
}

// declarationOf returns what a decorator's expression decorates, and any other node as it is.
func declarationOf(n *g.Node) *g.Node {
	if decorator := n; n.Is(g.Decorator) || n != nil && n.Parent.Is(g.Decorator) {
		if !decorator.Is(g.Decorator) {
			decorator = n.Parent
		}
		return decorator.Parent.Parent
	}
	return n
}

// addConditionsUpTo leaves out the conditions that also hold around another node.
func (d *reading) addConditionsUpTo(n, other *g.Node, exits bool) {
	if n == nil {
		return
	}
	if parent := n.Parent; parent.Is(g.If) && parent.Kid(0) == n || parent.Is(g.Operator) && parent.Kid(0) == n || parent.Is(g.Call) && (parent.Kid(0).Text == "filter" || parent.Kid(0).Text == "Where") {
		d.addCondition(n)
	}
	for ; n.Parent != nil && !n.Contains(other); n = n.Parent {
		switch parent := n.Parent; {
		case parent.Kind == g.If && parent.Kid(0) != n, parent.Kind == g.Operator && parent.Text == "&&" && parent.Kid(1) == n:
			d.addCondition(parent.Kid(0))
			if parent.Kind == g.If && parent.Kid(2) == n {
				d.digests = append(d.digests, "else")
			}
		case parent.Kind == g.Case:
			d.addCondition(parent.Kid(0))
			d.addCondition(parent.Parent.Kid(0))
		case parent.Kind == g.Function:
			exits = false
		case parent.Kind == g.Block && exits:
			for _, exit := range d.exitsOf(parent) {
				if exit.Start < n.Start {
					d.addCondition(exit.Kid(0))
				}
			}
		}
	}
}

// addCondition covers one condition, which many tools may share.
func (d *reading) addCondition(n *g.Node) {
	sum, known := d.conditions[n]
	if !known {
		own := d.newReading(nil)
		own.add(n, nil, conditionCalls)
		sum = own.sum()
		d.conditions[n] = sum
	}
	if sum != "" {
		d.digests = append(d.digests, sum)
	}
}

// exitsOf returns the ifs of a block that leave it without an error.
func (r *reacher) exitsOf(block *g.Node) []*g.Node {
	exits, ok := r.exits[block]
	if !ok {
		for _, statement := range block.Kids {
			if body := statement.KidsOf(1); statement.Is(g.If) && len(body) > 0 {
				if last := body[len(body)-1]; last.Is(g.Return) || last.Is(g.Other) && len(last.Kids) == 0 {
					exits = append(exits, statement)
				}
			}
		}
		r.exits[block] = exits
	}
	return exits
}

type callers struct {
	function *g.Node
	depth    int
}

// addCallers covers the conditions under which the function around a registration is called.
func (d *reading) addCallers(n *g.Node, depth int) {
	fn := declarationOf(n).Enclosing(g.Function)
	if fn == nil || depth == 0 || eval.FunctionName(fn) == "" || fn.Has(g.Constructor) || fn.File.Language == g.Go && fn.Text == "init" {
		return
	}
	key := callers{fn, depth}
	sum, known := d.callers[key]
	if !known {
		own := d.newReading(nil)
		for _, call := range d.eval.Calls(fn) {
			if callee := d.shallow.Callee(call, d.shallow.FrameAt(call, nil)).First(eval.Func); callee != nil && callee.Node == fn {
				own.addConditions(call, false)
				own.addCallers(call, depth-1)
			}
		}
		sum = own.sum()
		d.callers[key] = sum
	}
	if sum != "" {
		d.digests = append(d.digests, sum)
	}
}

// addHandle covers what is later done with the handle that a registration returns, such as disabling it.
func (d *reading) addHandle(call *g.Node) {
	if holder := call.Parent; holder.Is(g.Assign) && holder.Kid(g.TargetAt).Var != nil {
		for _, use := range holder.Kid(g.TargetAt).Var.Uses {
			if method := use.Parent; method.Is(g.Member) && method.Parent.Is(g.Call) && slices.Contains([]string{"enable", "disable", "update", "remove"}, method.Text) {
				d.digests = append(d.digests, method.Text)
				d.add(method.Parent.Kid(1), nil, 0)
				d.addConditions(method.Parent, false)
			}
		}
	}
}
