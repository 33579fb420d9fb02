package grammars

// Python's "global" and "nonlocal" are applied after binding. The binder makes a
// local variable of every name that a function assigns, and this file points the
// names that such a statement lists at the outer variable instead.

// scopedName identifies a variable by the Function or Module that holds it.
type scopedName struct {
	scope *Node
	name  string
}

// shareOuterVariables applies the statements and lists every variable's
// definitions and uses anew, so that they stay in source order.
func shareOuterVariables(file *File) {
	o := outerNames{file: file, variables: map[scopedName]*Variable{}, listedBy: outerListings(file)}
	if len(o.listedBy) == 0 {
		return
	}
	var named []*Node
	file.Root.Walk(func(n *Node) bool {
		if n.Var != nil {
			o.variables[scopedName{n.Var.Scope, n.Text}] = n.Var
			n.Var.Defs, n.Var.Uses = nil, nil
		}
		if n.Var != nil || n.Kind == Name {
			named = append(named, n)
		}
		return true
	})
	for _, n := range named {
		if n.Var != nil {
			n.Var = o.shared(n.Var)
		}
	}
	for _, n := range named {
		defines := n.Kind != Name || Binding(n) != nil
		if n.Var == nil && !defines {
			// A function may have made the only definition of a global.
			n.Var = file.Globals[n.Text]
		}
		switch {
		case n.Var == nil:
		case defines:
			n.Var.Defs = append(n.Var.Defs, n)
		default:
			n.Var.Uses = append(n.Var.Uses, n)
		}
	}
}

// outerListings returns the statement that lists each name as an outer one.
func outerListings(file *File) map[scopedName]*Node {
	listings := map[scopedName]*Node{}
	file.Root.Walk(func(n *Node) bool {
		if n.Kind == Other && (n.Text == "global_statement" || n.Text == "nonlocal_statement") {
			for _, name := range n.Kids {
				listings[scopedName{n.Enclosing(Function), name.Text}] = n
			}
		}
		// Statements stand in no other kind.
		return n.Kind == Module || n.Kind == Block || n.Kind == Function || n.Kind == Class || n.Kind == If || n.Kind == Loop || n.Kind == Switch || n.Kind == Case || n.Kind == Other
	})
	return listings
}

type outerNames struct {
	file      *File
	variables map[scopedName]*Variable
	listedBy  map[scopedName]*Node
}

// shared returns the variable that a local one stands for.
func (o *outerNames) shared(local *Variable) *Variable {
	statement := o.listedBy[scopedName{local.Scope, local.Name}]
	if statement == nil {
		return local
	}
	if statement.Text == "global_statement" {
		if o.file.Globals == nil {
			o.file.Globals = map[string]*Variable{}
		}
		if o.file.Globals[local.Name] == nil {
			o.file.Globals[local.Name] = &Variable{Name: local.Name, Scope: o.file.Root}
		}
		return o.file.Globals[local.Name]
	}
	for scope := local.Scope.Enclosing(Function); scope != nil; scope = scope.Enclosing(Function) {
		if outer := o.variables[scopedName{scope, local.Name}]; outer != nil {
			return o.shared(outer)
		}
	}
	return local
}
