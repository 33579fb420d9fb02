package schema

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/grammars/ir"
)

// changes applies what later statements do to the members of the schema that an expression yields.
// It follows the schema into variables and into the project's own functions.
func (s *reader) changes(n *node, at *ir.Node, f *eval.Frame) {
	if at == nil || at.Parent == nil || n.Properties == nil || !s.enter(nil, nil) {
		return
	}
	defer s.leave()
	switch parent := at.Parent; {
	case parent.Kind == ir.Wrap:
		s.changes(n, parent, f)
	case parent.Kind == ir.Assign && parent.Kid(ir.ValueAt) == at:
		s.changesOf(n, parent.Kid(ir.TargetAt), f)
	case parent.Kind == ir.Call && parent.Kid(0) != at:
		if !s.usages.Shallow.Callee(parent, f).Is(eval.Func) {
			return
		}
		if fn := s.eval.Callee(parent, f).First(eval.Func); fn != nil {
			target := eval.ParameterFor(fn.Node, at).Kid(ir.TargetAt)
			s.changesOf(n, target, s.eval.Bind(fn, s.eval.Arguments(parent, f)))
			if returns(target) {
				s.changes(n, parent, f)
			}
		}
	case parent.Kid(0) == at && strings.EqualFold(s.key(parent, f).Text, "properties"):
		s.changeMember(n, parent.Parent, f)
	}
}

func (s *reader) changesOf(n *node, variable *ir.Node, f *eval.Frame) {
	if variable.Is(ir.Name) && variable.Var != nil {
		for _, use := range variable.Var.Uses {
			if use.Start > variable.Start {
				s.changes(n, use, s.eval.FrameAt(use, f))
			}
		}
	}
}

func returns(variable *ir.Node) bool {
	return variable.Is(ir.Name) && variable.Var != nil &&
		slices.ContainsFunc(variable.Var.Uses, func(use *ir.Node) bool { return use.Parent.Is(ir.Return) })
}

// key returns the name that a member or a subscript reads.
func (s *reader) key(access *ir.Node, f *eval.Frame) *eval.Value {
	switch {
	case access.Is(ir.Member):
		return literal(access.Text)
	case access.Is(ir.Index):
		return s.eval.Eval(access.Kid(1), f)
	}
	return &eval.Value{}
}

// changeMember applies a statement that sets or deletes one of the properties, or sets a keyword of one.
func (s *reader) changeMember(n *node, access *ir.Node, f *eval.Frame) {
	statement, name := access.Parent, s.key(access, f)
	if statement.Kid(0) == access && statement.IsAssigned() {
		s.changeKeyword(n, name, statement, f)
		return
	}
	isSet := statement.Is(ir.Assign) && statement.Kid(ir.TargetAt) == access
	if !isSet && !statement.Is(ir.Delete) {
		return
	}
	conditional := isConditional(statement)
	if name.Kind != eval.String || conditional {
		n.doubt("properties")
	}
	switch {
	case name.Kind != eval.String:
	case isSet:
		n.describe(name.Text, s.property(s.eval.Eval(statement.Kid(ir.ValueAt), f)).Schema)
	case !conditional:
		n.remove(name.Text)
	}
}

func (s *reader) changeKeyword(n *node, name *eval.Value, access *ir.Node, f *eval.Frame) {
	statement, key := access.Parent, s.key(access, f)
	member, listed := n.member(name.Text)
	if !listed || name.Kind != eval.String || key.Kind != eval.String || key.Text == "" {
		n.doubt("properties")
		return
	}
	// Go's fields start with a capital.
	keyword := strings.ToLower(key.Text[:1]) + key.Text[1:]
	if statement.Is(ir.Assign) && statement.Text == "=" && !isConditional(statement) {
		s.keyword(&member, keyword, s.eval.Eval(statement.Kid(ir.ValueAt), f))
	} else {
		member.doubt(keyword)
	}
	n.describe(name.Text, member.Schema)
}

func isConditional(statement *ir.Node) bool {
	return statement.Parent.Parent.Is(ir.If) || statement.Parent.Is(ir.If)
}
