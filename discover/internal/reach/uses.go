package reach

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

// use notes a library call, or with no arguments a library value that is read.
func (w *walker) use(v *eval.Value, n *ir.Node, args *eval.Arguments, f *eval.Frame) {
	use := inventory.Use{
		Family: n.File.Language.Family, Called: args != nil, Returned: isReturned(n, 0), Line: w.lineOf(n),
	}
	if v.Kind != eval.External {
		use.Path = []string{"?", n.Kid(0).Text}
	} else if use.Module, use.Path = v.Path(); use.Module == "" {
		use.Wildcards = w.libraryWildcards(v.Root().Node.File)
	}
	switch r := w.argumentReader(); {
	case args == nil && n.Kind == ir.Index:
		use.Args = r.written(n.Kids[1:], f)
	case args == nil:
	case args == w.eval.Arguments(n, f):
		// The evaluator has opened the spreads, and lost which parameter each came from.
		use.New = n.Has(ir.New)
		use.Args = append(r.written(n.Kids[1:], f), r.later(n, f)...)
		use.When = r.comparisons(n, f)
	default:
		use.Args, use.Relayed = r.items(args), true
	}
	w.symbol.Uses = append(w.symbol.Uses, use)
}

// libraryWildcards returns the modules that a file imports whole, without the project's own.
func (w *walker) libraryWildcards(file *ir.File) []string {
	modules, known := w.graph.wildcards[file]
	if !known {
		modules = slices.DeleteFunc(w.eval.Wildcards(file), func(module string) bool {
			_, own := w.graph.reader.Corpus.Project.Resolve(file.Path, module)
			return own
		})
		w.graph.wildcards[file] = modules
	}
	return modules
}

// libraryCall notes a call of a library function, also one that is made through its call or apply method.
func (w *walker) libraryCall(callee *eval.Value, n *ir.Node, f *eval.Frame) {
	args := w.eval.Arguments(n, f)
	indirect := callee.Step == eval.StepMember && callee.Of.Step == eval.StepMember && n.File.Language.Prototypes
	if indirect && (callee.Text == "call" || callee.Text == "apply") {
		w.use(callee.Of, n, callee.Of.Receives(w.unpacked(args.After(0))), f)
	}
	w.use(callee, n, callee.Receives(args), f)
}

// ownCall notes what a call passes to a first-party function, so that a constant counts through a wrapper.
func (w *walker) ownCall(call *ir.Node, f *eval.Frame) {
	callee := w.eval.Callee(call, f)
	if callee.Kind == eval.Union {
		callee = w.eval.Overloads(callee, w.eval.Arguments(call, f))
	}
	if w.inType {
		return
	}
	var args []inventory.Argument
	for _, fn := range callee.Options() {
		switch {
		case fn.Kind != eval.Func || w.holds(fn.Node) || w.isClaimed(fn.Node):
		case fn.Node.Kid(ir.BodyAt) == nil:
			w.generatedMethod(fn.Node, call)
		default:
			if args == nil {
				args = w.argumentReader().written(call.Kids[1:], f)
			}
			var first []inventory.Argument
			if fn.Bound != nil {
				first = w.argumentReader().items(fn.Bound)
			}
			w.symbol.Invocations = append(w.symbol.Invocations, inventory.Invocation{
				To: &w.graph.function(fn).Symbol, Line: w.lineOf(call), Args: bound(fn.Node, append(first, args...)),
			})
		}
	}
}

func (w *walker) isClaimed(n *ir.Node) bool {
	_, claimed := w.graph.claims[n]
	return claimed
}

// generatedMethod notes a method whose body a library supplies, as for a mapper or a repository: as a
// call of each of its annotations, and as a method of each annotation and base of its interface.
func (w *walker) generatedMethod(method, call *ir.Node) {
	note := func(written *ir.Node, member ...string) {
		use := inventory.Use{Family: call.File.Language.Family, Called: true, Line: w.lineOf(call)}
		f := w.eval.FrameAt(written, nil)
		if written.Is(ir.Call) {
			use.Args = w.argumentReader().written(written.Kids[1:], f)
		}
		for written.Is(ir.Call) || written.Is(ir.Index) {
			written = written.Kid(0)
		}
		if v := w.eval.Eval(written, f); v.Kind == eval.External {
			if use.Module, use.Path = v.Path(); use.Module == "" {
				use.Wildcards = w.libraryWildcards(written.File)
			}
			use.Path = append(use.Path, member...)
			w.symbol.Uses = append(w.symbol.Uses, use)
		}
	}
	class := method.Enclosing(ir.Class)
	if class == nil || !method.File.Language.ImplicitThis {
		return
	}
	for _, annotation := range method.Decorators() {
		note(annotation.Kid(0))
	}
	for _, annotation := range class.Decorators() {
		note(annotation.Kid(0), method.Text)
	}
	for _, base := range class.KidsOf(ir.BasesAt) {
		note(base, method.Text)
	}
}

// unpacked opens a list that stands for all the arguments, as apply and a thread's args take them.
func (w *walker) unpacked(args *eval.Arguments) *eval.Arguments {
	packed := args.Named("args")
	if callee := args.Node.Kid(0); callee.Text == "apply" && len(args.Positional) > 0 {
		packed = args.Positional[len(args.Positional)-1]
	}
	if packed == nil || w.eval.Force(packed).Kind != eval.List {
		return args
	}
	return &eval.Arguments{Positional: w.eval.Force(packed).Items()}
}

// handedOver counts a library function that is passed to another as called. An executor gives it the
// arguments that follow; any other receiver may give it anything.
func (w *walker) handedOver(call *ir.Node, f *eval.Frame) {
	w.ownCall(call, f)
	args := w.eval.Arguments(call, f)
	for i, item := range slices.Concat(args.Positional, args.Keywords) {
		written := item.Node.Unwrapped()
		if !written.Is(ir.Name) && !written.Is(ir.Member) && !written.Is(ir.Call) {
			continue
		}
		for _, fn := range w.eval.Force(item).Options() {
			if !isLibraryFunction(fn, call) || w.givesBack(call, fn, f) {
				continue
			}
			following := args.After(i)
			if following = w.unpacked(following); len(following.Positional) > 0 {
				w.use(fn, call, fn.Receives(following), f)
				continue
			}
			w.use(fn, call, fn.Receives(&eval.Arguments{}), f)
			last := &w.symbol.Uses[len(w.symbol.Uses)-1]
			if fn.Bound == nil || len(fn.Bound.Positional) == 0 {
				last.Args = slices.Insert(last.Args, 0, inventory.Argument{})
			}
		}
	}
}

// isLibraryFunction tells a function that is imported from a type, a constant and a field of an object.
func isLibraryFunction(v *eval.Value, at *ir.Node) bool {
	if v.Kind != eval.External || v.Step > eval.StepMember || v.Step == eval.StepImport {
		return false
	}
	if slices.ContainsFunc(v.Chain(), func(step *eval.Value) bool { return step.Step > eval.StepMember }) {
		return false
	}
	if at.File.Language.CapitalFunctions {
		return v.Text != strings.ToUpper(v.Text)
	}
	return v.Text != "" && unicode.IsLower(rune(v.Text[0])) && !strings.HasPrefix(v.Text, "env") &&
		(v.Of == nil || v.Of.Name() != "env")
}

// givesBack reports whether a call only wraps a function, so that the calls of its result are those of the function.
func (w *walker) givesBack(call *ir.Node, fn *eval.Value, f *eval.Frame) bool {
	if callee := w.eval.Callee(call, f); callee.Kind != eval.External {
		return false
	}
	result := w.eval.Eval(call, f)
	return result.Kind == eval.External && result.Step == fn.Step && result.Text == fn.Text
}

// resultMakers only give a value another form.
var resultMakers = strings.Fields(`str String dict dumps stringify TextContent list`)

// isReturned reports whether a value becomes part of its function's result without passing through a library call.
func isReturned(n *ir.Node, depth int) bool {
	for ; n.Parent != nil; n = n.Parent {
		switch parent := n.Parent; parent.Kind {
		case ir.Return:
			return true
		case ir.Assign:
			target := parent.Kid(ir.TargetAt)
			return depth < 2 && target.Var != nil && target.Var.Scope.Kind != ir.Module &&
				slices.ContainsFunc(target.Var.Uses[:min(len(target.Var.Uses), 8)], func(use *ir.Node) bool {
					return isReturned(use, depth+1)
				})
		case ir.Call:
			if parent.Kid(0) != n && !slices.Contains(resultMakers, parent.Kid(0).Text) {
				return false
			}
		case ir.Block, ir.Function:
			return false
		case ir.If:
			if parent.Kid(0) == n {
				return false
			}
		}
	}
	return false
}

func (w *walker) noteURL(n *ir.Node) {
	first := n
	if n.Kind == ir.Template && len(n.Kids) > 0 {
		first = n.Kid(0)
	}
	scheme, _, ok := strings.Cut(first.Text[:min(len(first.Text), 16)], "://")
	if ok && first.Kind == ir.String && !strings.Contains(scheme, " ") &&
		(!n.Parent.Is(ir.Template) || n.Kind != ir.String) {
		address, _, _ := strings.Cut(first.Text, " ")
		w.symbol.URLs = append(w.symbol.URLs, inventory.URL{Text: address, Line: w.lineOf(n)})
	}
}
