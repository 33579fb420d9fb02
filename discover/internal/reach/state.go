package reach

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/grammars/ir"
)

// watchSuppliers watches the arguments that any caller gives for a parameter.
func (g *Graph) watchSuppliers(s *symbol, param *ir.Node) {
	fn := param.Parent.Parent
	if !fn.Is(ir.Function) || param.Has(ir.Receiver|ir.TypeParameter) {
		return
	}
	for _, call := range g.reader.Eval.Callers(fn) {
		if callee := call.Kid(0); callee.Is(ir.Member) && call.Contains(fn) && fn.Parent == call {
			// It is a callback, given what the receiver holds.
			g.watchFragment(s, callee.Kid(0))
			continue
		}
		for _, argument := range call.Kids[1:] {
			gathers := param.Has(ir.Rest|ir.Keyword) && eval.ParameterFor(fn, argument) == nil
			if eval.ParameterFor(fn, argument) == param || gathers || argument.Kind == ir.Spread {
				g.watchFragment(s, argument)
			}
		}
	}
}

func (g *Graph) watchFragment(s *symbol, n *ir.Node) {
	if n.Kind == ir.Pair {
		n = n.Kid(ir.ValueAt)
	}
	if claim, claimed := g.claimAround(n); !claimed || claim.Control {
		s.watch(g.declared(isFragment, n))
	}
}

// watchWriters watches the statements that change what a declaration holds, and reports whether there are any.
func (g *Graph) watchWriters(s *symbol, declaration *ir.Node) (written bool) {
	for _, use := range g.withAliases(g.usesOf(declaration), declaration) {
		statement := g.writerAt(use, declaration)
		if statement == nil || statement == declaration {
			continue
		}
		if written = true; g.IsClaimed(statement) || statement.Kind == ir.Call && g.addsOnlyTools(statement) {
			continue
		}
		if decorated := statement.Parent.Parent; statement.Kind == ir.Decorator && decorated != nil {
			s.watch(g.watchedAs(decorated))
			continue
		}
		// What fills a table beside its declaration is part of it.
		beside := statement.File == declaration.File && statement.Enclosing(ir.Function) == declaration.Enclosing(ir.Function)
		runs := beside && (g.holdsCollection(declaration) || use.IsAssigned())
		s.refer(&g.declared(isWriter, statement).Symbol, s.Line, !runs)
	}
	if class := declaration.Parent.Parent; class.Is(ir.Class) && declaration.Kind == ir.Assign &&
		!declaration.Has(ir.Static) {
		written = g.watchGiven(s, class, declaration.Kid(ir.TargetAt).Text) || written
	}
	return written
}

// watchGiven watches what the constructions of a class give for a field, and reports whether any does.
func (g *Graph) watchGiven(s *symbol, class *ir.Node, field string) (given bool) {
	hasConstructor := slices.ContainsFunc(class.KidsOf(ir.BodyAt), func(n *ir.Node) bool { return n.Has(ir.Constructor) })
	if hasConstructor && !class.File.Language.Initialisers || class.File.Language.Accessors ||
		class.File.Language.TypesErased {
		return false
	}
	for _, call := range g.reader.Eval.Makers(class) {
		for _, argument := range call.Kids[1:] {
			named := argument.Kind == ir.Pair && argument.Kid(0).Text == field
			if named || argument.Kind != ir.Pair && argument.Kind != ir.TypeArguments && !hasConstructor {
				given = true
				g.watchFragment(s, argument)
			}
		}
	}
	return given
}

// usesOf returns the places that name a declaration, as far as they could change it.
func (g *Graph) usesOf(declaration *ir.Node) (uses []*ir.Node) {
	if declaration.Kind == ir.Pair {
		// An entry changes with the map around it.
		holder := declaration.Enclosing(ir.Assign)
		if holder != nil && holder.Enclosing(ir.Function) == declaration.Enclosing(ir.Function) {
			return g.usesOf(holder)
		}
		return nil
	}
	target := declaration.Kid(ir.TargetAt)
	if declaration.Kind == ir.Function {
		target = declaration
	}
	class := declaration.Enclosing(ir.Class)
	switch {
	case target.Var != nil:
		uses = slices.Concat(target.Var.Uses, target.Var.Defs[1:])
	case class != nil:
		uses = g.eval.FieldUses(g.eval.ClassOf(class), target.Text)
	}
	if files := g.mayChange(declaration, target); files != nil {
		uses = append(uses, g.eval.ReferencesIn(files, declaration, target.Text)...)
	}
	return uses
}

// withAliases adds the uses of the variables that are only other names for a collection.
func (g *Graph) withAliases(uses []*ir.Node, declaration *ir.Node) []*ir.Node {
	seen := map[*ir.Variable]bool{}
	for i := 0; i < len(uses); i++ { //nolint:intrange // The list grows as it is read.
		holder := uses[i].Parent
		alias := holder.Kid(ir.TargetAt)
		if holder.Is(ir.Assign) && holder.Kid(ir.ValueAt) == uses[i] && !holder.Has(ir.Imported) && alias.Is(ir.Name) &&
			alias.Var != nil && !seen[alias.Var] && g.holdsCollection(declaration) {
			seen[alias.Var], uses = true, append(slices.Clip(uses), alias.Var.Uses...)
		}
	}
	return uses
}

// mayChange returns the files whose code could change a declaration from outside its scope.
func (g *Graph) mayChange(declaration, target *ir.Node) []*ir.File {
	group, file, language := g.reader.Corpus, declaration.File, declaration.File.Language
	value := declaration.Kid(ir.ValueAt).Unwrapped()
	isFixed := declaration.Kind == ir.Function || value != nil && value.Kind >= ir.String && value.Kind <= ir.Template ||
		value.Is(ir.Function)
	switch {
	case target.Var != nil && target.Var.Scope.Kind != ir.Module || target.Text == "" || declaration.HasMark("private"):
		return nil
	case target.Var == nil && !declaration.Has(ir.Static):
		// The fields of an object are looked for beside its class.
		files := []*ir.File{file}
		if language.Structural {
			files = slices.DeleteFunc(append(group.Writing(file.Path, target.Text), file), func(other *ir.File) bool {
				return path.Dir(other.Path) != path.Dir(file.Path)
			})
		}
		return files
	case isFixed && language.AssignmentDeclares:
		return group.Extending(file.Path, strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)), target.Text)
	case isFixed && (language.Exports || declaration.Kind == ir.Function || declaration.Mark != "" ||
		language.StructUpdate):
		return nil
	}
	return group.Writing(file.Path, target.Text)
}

// writerAt returns the statement or decorator by which a use changes what it names, or nil if it only reads.
func (g *Graph) writerAt(use, declaration *ir.Node) *ir.Node {
	if binding := ir.Binding(use); binding != nil {
		return binding
	}
	if use.Kind == ir.Function || declaration.Kind == ir.Function {
		// A decorator may have made it an object with settings.
		if use.Parent.Is(ir.Member) && use.Parent.IsAssigned() {
			return use.Parent.Parent
		}
		return nil
	}
	n := use
	for (n.Parent.Is(ir.Member) || n.Parent.Is(ir.Index) || n.Parent.Is(ir.Wrap) || n.Parent.Is(ir.Slice)) &&
		n.Parent.Kid(0) == n {
		n = n.Parent
	}
	switch parent := n.Parent; {
	case n.IsAssigned() || parent.Is(ir.Delete) || parent.Is(ir.Decorator) && n != use:
		return parent
	case !parent.Is(ir.Call) || g.isLog(parent, g.eval.FrameAt(parent, nil)):
		return nil
	case parent.Parent.Is(ir.Decorator) && parent.Kid(0) == n && n != use:
		return parent.Parent
	case parent.Kid(0) == n && n != use && g.configures(parent, declaration),
		parent.Kid(0) != n && g.fills(parent, n, declaration):
		return parent
	}
	return nil
}

// configures reports whether a call of a method changes its object for later: it adds to it,
// leaves a function with it, or is made for its effect where the object is set up.
func (g *Graph) configures(call, declaration *ir.Node) bool {
	if knowledge.Standard().Mutates(call.Kid(0).Text) {
		// A client's "put" is a request, which is made for its answer.
		receiver := g.eval.Eval(call.Kid(0).Kid(0), g.eval.FrameAt(call, nil))
		return receiver.Kind != eval.External || !isKept(call)
	}
	if !call.Parent.Is(ir.Block) && !call.Parent.Is(ir.Module) || knowledge.Standard().Iterators[call.Kid(0).Text] {
		return false
	}
	around := call.Enclosing(ir.Function)
	if around == nil || around == declaration.Enclosing(ir.Function) || around.Has(ir.Constructor) {
		return true
	}
	frame := g.eval.FrameAt(call, nil)
	return slices.ContainsFunc(call.Kids[1:], func(argument *ir.Node) bool {
		return argument.Kind == ir.Function || argument.Kind != ir.Call && g.eval.Eval(argument, frame).Is(eval.Func)
	})
}

// isKept reports whether a call's result goes into a variable.
func isKept(call *ir.Node) bool {
	for call.Parent.Is(ir.Wrap) {
		call = call.Parent
	}
	return call.Parent.Is(ir.Assign)
}

// fills reports whether a call may change one of its arguments.
func (g *Graph) fills(call, argument, declaration *ir.Node) bool {
	callee := call.Kid(0)
	if knowledge.Watching().Reflection[callee.Text] && call.Kid(1) == argument {
		return callee.Kind == ir.Name || g.eval.Eval(callee.Kid(0), g.eval.FrameAt(call, nil)).Kind == eval.External
	}
	isStatement := call.Parent.Is(ir.Block) || call.Parent.Is(ir.Module)
	if !isStatement || argument.Kind == ir.Wrap && argument.Text == "&" {
		return isStatement
	}
	return argument.Kind == ir.Name && g.holdsCollection(declaration) && g.changesArgument(call, argument)
}

// changesArgument reports whether a callee may change what it is given: it is not first-party code that only reads it.
func (g *Graph) changesArgument(call, argument *ir.Node) bool {
	fn := g.eval.Callee(call, g.eval.FrameAt(call, nil))
	if fn.Kind != eval.Func || fn.Node.Kid(ir.BodyAt) == nil {
		return true
	}
	param := eval.ParameterFor(fn.Node, argument)
	changes, known := g.changed[param]
	if param == nil || known {
		return param == nil || changes
	}
	g.changed[param] = false
	v := param.Kid(ir.TargetAt).Var
	g.changed[param] = v == nil || slices.ContainsFunc(v.Uses, func(use *ir.Node) bool {
		switch parent := use.Parent; {
		case parent.Kind == ir.Call && parent.Kid(0) != use:
			return g.changesArgument(parent, use) && g.callEffect(parent, g.eval.FrameAt(parent, nil)) == acts
		case parent.Kind == ir.Assign && parent.Kid(ir.ValueAt) == use:
			// Under another name, it may be changed unseen.
			return parent.Kid(ir.TargetAt).Kind != ir.Map
		}
		return g.writerAt(use, param) != nil
	})
	return g.changed[param]
}

func (g *Graph) holdsCollection(declaration *ir.Node) bool {
	if declaration.Kind != ir.Assign {
		return false
	}
	v := g.eval.Eval(declaration.Kid(ir.ValueAt), g.eval.FrameAt(declaration, nil))
	return v.Is(eval.List) || v.Is(eval.Map)
}

// Conditions returns those under which a node runs, up to another node that holds it, which may be nil.
// With exits, it adds those on which its function returns before it.
func Conditions(n, upTo *ir.Node, exits bool) (pieces []Piece) {
	for ; n.Parent != nil && !n.Contains(upTo); n = n.Parent {
		switch parent := n.Parent; {
		case parent.Kind == ir.If && parent.Kid(2) == n:
			pieces = append(pieces, Piece{Text: "unless", Node: parent.Kid(0)})
		case parent.Kind == ir.If && parent.Kid(1) == n,
			parent.Kind == ir.Operator && parent.Text == "&&" && parent.Kid(1) == n:
			pieces = append(pieces, Piece{Text: "if", Node: parent.Kid(0)})
		case parent.Kind == ir.Case && parent.Kid(0) != n:
			pieces = append(pieces, Piece{Text: "case", Node: parent.Kid(0)}, Piece{Node: parent.Parent.Kid(0)})
		case parent.Kind == ir.Function:
			exits = false
		case parent.Kind == ir.Block && exits:
			for _, statement := range parent.Kids {
				if statement.Start >= n.Start {
					break
				}
				if statement.Kind == ir.If && leaves(statement.Kid(1)) {
					pieces = append(pieces, Piece{Text: "unless", Node: statement.Kid(0)})
				}
			}
		}
	}
	return pieces
}

// leaves reports whether a block ends by leaving its function or loop without an error.
func leaves(block *ir.Node) bool {
	last := block.Kid(max(len(block.Kids)-1, 0))
	return last.Is(ir.Return) || last.Is(ir.Continue) || last.Is(ir.Break)
}
