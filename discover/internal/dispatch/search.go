package dispatch

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

const (
	// fewFiles is how many files may spell a one-word name for a branch of that name to be the tool's.
	fewFiles = 6
	// maxWrappers bounds a chain of functions that wrap a handler.
	maxWrappers = 8
)

// findOwn looks for the code of a tool whose handler is not known, or is one that other tools have too.
func (j *joiner) findOwn(name string, h *Handler) {
	t, form := h.Tool, h.Tool.Usage.Form
	if h.Branches != nil || form.Can != nil || form.Name == "" || form.Reaches != "" {
		return
	}
	if enum := t.Origin.Enclosing(ir.Class); t.Origin.Is(ir.Assign) && enum.Has(ir.Enum) {
		j.searchByVariant(enum, h)
		return
	}
	if fn := t.Handler.Value; t.Handler.Is(eval.Func) && fn.First(eval.Func).Node.Var != nil &&
		tools.IsStub(fn.First(eval.Func).Node) {
		j.searchByName(name, h)
		return
	}
	if !j.borrows(t) {
		return
	}
	var own usage.Part
	chain := j.wrapped(t.Handler.Value, 0)
	if at := slices.IndexFunc(chain, func(fn *eval.Value) bool { return j.users[fn.Node] == 1 }); at >= 0 {
		own = usage.Part{Value: chain[at], Node: chain[at].Node}
	} else if own = j.neighbour(t, t.Origin, 0); own.Value == nil {
		own = j.methodBeside(t)
	}
	if own.Value == nil {
		own = j.searchByName(name, h)
	}
	if own.Value != nil || h.Branches != nil {
		t.Runs(own)
	}
}

func (j *joiner) borrows(t *tools.Tool) bool {
	if !t.Handler.Is(eval.Func) {
		return t.Handler.Value == nil || usage.IsOpaque(t.Handler.Value)
	}
	isShared := j.users[t.Handler.Value.First(eval.Func).Node] > 1
	return isShared && (!t.Origin.Contains(t.Handler.Node) || j.origins[t.Origin] > 1)
}

// wrapped returns a handler and the functions that it calls through the variables that it closes over.
func (j *joiner) wrapped(handler *eval.Value, depth int) []*eval.Value {
	if handler == nil || !handler.Is(eval.Func) {
		return nil
	}
	fn := handler.First(eval.Func)
	chain := []*eval.Value{fn}
	if fn.Frame == nil || depth > maxDepth {
		return chain
	}
	base := j.eval.Open(fn.Node, fn.Frame)
	fn.Node.Kid(ir.BodyAt).Walk(func(n *ir.Node) bool {
		if n.Kind == ir.Call && j.isGivenTo(fn, n.Kid(0)) && len(chain) < maxWrappers {
			if callee := j.eval.Callee(n, j.eval.FrameAt(n, base)); callee.Kind == eval.Func {
				chain = append(chain, j.wrapped(callee, depth+1)...)
			}
		}
		return true
	})
	return chain
}

// isGivenTo reports whether a closure has a value from one call or one turn of a loop, as a wrapper does.
func (j *joiner) isGivenTo(fn *eval.Value, n *ir.Node) bool {
	for n.Is(ir.Member) || n.Is(ir.Wrap) || n.Is(ir.Index) {
		n = n.Kid(0)
	}
	v := n.Var
	if v == nil || v.Scope.Kind == ir.Module || fn.Node.Contains(v.Scope) || v.Defs[0].Parent.Has(ir.Receiver) {
		return false
	}
	f := j.eval.FrameAt(v.Defs[0], fn.Frame)
	return f != nil && (f.Item != nil || f.Args != nil)
}

// searchByName looks for a tool's code in every file that spells its name, or the constant that
// holds it. It joins the branches of that name, and returns the function of that name.
func (j *joiner) searchByName(name string, h *Handler) (own usage.Part) {
	spelling, home := name, h.Tool.Origin.File
	if n := h.Tool.Name.Node; (n.Is(ir.Name) || n.Is(ir.Member)) && n.Text != "__name__" {
		spelling = n.Text
	}
	files, _ := j.reader.Corpus.Mentioning(home.Path, spelling, corpus.NoLimit)
	distinctive := len(files) <= fewFiles || len(knowledge.Split(name)) > 1 && spelling == name
	if !slices.Contains(files, home) {
		files = append(files, home)
	}
	for _, file := range files {
		if j.files[file] == nil {
			j.reader.Begin()
			j.files[file] = byName(branchesOfFile(j.reader, file))
		}
		j.reader.Begin()
		branches, fn := resolved(j.reader, j.files[file][name]), j.functionNamed(file, name, h.Tool)
		if !distinctive && file != home {
			for _, b := range branches {
				h.Possible = append(h.Possible, b.Code)
			}
			if fn.Node != nil {
				h.Possible = append(h.Possible, fn)
			}
			continue
		}
		if h.join(branches); fn.Node != nil {
			own = fn
		}
	}
	return own
}

// searchByVariant joins the cases that match the variant which a tool is.
func (j *joiner) searchByVariant(enum *ir.Node, h *Handler) {
	if j.variants[enum] == nil {
		files, _ := j.reader.Corpus.Mentioning(enum.File.Path, enum.Text, corpus.NoLimit)
		j.variants[enum] = byName(branchesOfEnum(j.reader, enum, files))
	}
	h.join(j.variants[enum][h.Tool.Origin.Kid(ir.TargetAt).Text])
}

func (j *joiner) functionNamed(file *ir.File, name string, t *tools.Tool) usage.Part {
	v := file.Globals[name]
	if v == nil || len(v.Defs) == 0 {
		return usage.Part{}
	}
	if fn := v.Defs[0]; fn.Kind == ir.Function && fn.Kid(ir.BodyAt) != nil && !fn.Contains(t.Origin) {
		return usage.Part{Value: j.eval.Eval(fn, nil), Node: fn}
	}
	return usage.Part{}
}

// neighbour returns the function that stands beside a schema in a call, a record or a pair.
func (j *joiner) neighbour(t *tools.Tool, n *ir.Node, depth int) usage.Part {
	for n.Parent.Is(ir.Wrap) {
		n = n.Parent
	}
	holder := n.Parent
	if holder.Is(ir.Pair) {
		holder = holder.Parent
	}
	switch {
	case depth > 2:
	case holder.Is(ir.Assign) && holder.Kid(ir.TargetAt).Var != nil:
		for _, use := range holder.Kid(ir.TargetAt).Var.Uses {
			if found := j.neighbour(t, use, depth+1); found.Value != nil {
				return found
			}
		}
	case holder.Is(ir.Member) && holder.Parent.Is(ir.Call) && depth == 0:
		return j.neighbour(t, holder.Parent, depth)
	case holder.Is(ir.Call) && holder.Kid(0) != n, holder.Is(ir.Map), holder.Is(ir.List) && len(holder.Kids) <= 3:
		for i, sibling := range slices.Backward(holder.Kids) {
			if sibling.Is(ir.Pair) {
				sibling = sibling.Kid(ir.ValueAt)
			}
			if sibling == n || i == 0 && holder.Kind == ir.Call {
				continue
			}
			f := j.eval.FrameAt(sibling, t.Usage.Frame)
			if v := j.eval.Eval(sibling, f); j.holdsFunction(v) {
				return usage.Part{Value: v, Node: sibling, Frame: f}
			}
		}
	}
	return usage.Part{}
}

// holdsFunction accepts a function, and a library's wrapper of one.
func (j *joiner) holdsFunction(v *eval.Value) bool {
	isCall := v.Kind == eval.External && v.Step == eval.StepCall
	return v.Is(eval.Func) || isCall && j.reader.PartOf(v.Args.At(0)).Is(eval.Func)
}

// methodBeside returns, for a schema that an object's method makes, the method that runs that object.
func (j *joiner) methodBeside(t *tools.Tool) usage.Part {
	method := t.Origin.Enclosing(ir.Function)
	if method == nil {
		return usage.Part{}
	}
	object := j.eval.FrameAt(method, nil).Object()
	if receiver := method.Kid(ir.ParamsAt).Kid(0); object == nil && receiver.Has(ir.Receiver) {
		object = j.eval.Typed(receiver.Kid(ir.TypeAt), nil, nil).First(eval.Instance)
	}
	if object == nil || object.Kind != eval.Instance || j.makers[method] > 1 {
		return usage.Part{}
	}
	return j.reader.Pick(usage.View(j.eval.Bare(object.Of)), knowledge.Conventions().Record.Handler, hasBody)
}

func hasBody(v *eval.Value) bool { return v.Kind == eval.Func && v.Node.Kid(ir.BodyAt) != nil }
