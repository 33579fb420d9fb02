package schema

import (
	"slices"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// adapted returns the SDK's record that a project makes of one of its own tool objects, or nil.
// Such an adapter is given all objects at once or, in an open registration, some that are not known.
func (s *reader) adapted(t *tools.Tool, declared string, open []*tools.Unresolved) *usage.Usage {
	if t.Object == nil || t.Object.Kind != eval.Instance {
		return nil
	}
	var calls []*ir.Node
	if !t.Origin.Contains(t.Usage.Node) && (!t.Description.Is(eval.String) || t.Hints.Value == nil) {
		calls = append(calls, t.Usage.Node)
	}
	for _, entry := range open {
		if entry.Reason == tools.UnknownName && t.Usage.Form.Framework == nil {
			calls = append(calls, entry.Node)
		}
	}
	for _, call := range calls {
		fn := call.Enclosing(ir.Function)
		if fn == nil || call.Kind != ir.Call {
			continue
		}
		args := s.passing(t.Object, fn)
		if args == nil {
			continue
		}
		s.usages.Begin()
		bound := s.eval.Bind(s.eval.Eval(fn, s.eval.FrameAt(fn, nil)), args)
		made := s.eval.Eval(call, s.eval.FrameAt(call, bound))
		u := s.usages.First(made, knowledge.Tool)
		if made.Kind == eval.Instance {
			u = s.usages.Base(made)
		}
		if u == nil {
			continue
		}
		if name := s.usages.Pick(u, u.Form.Name, usage.IsText); usage.TextOf(name.Value) == declared {
			return u
		}
	}
	return nil
}

// passing returns arguments that give an object to the parameter of its type, or nil if there is none.
func (s *reader) passing(object *eval.Value, fn *ir.Node) *eval.Arguments {
	args := &eval.Arguments{Rest: &eval.Value{}}
	for _, param := range fn.KidsOf(ir.ParamsAt) {
		written := eval.TypeName(param.Kid(ir.TypeAt))
		switch {
		case param.Has(ir.Receiver | ir.TypeParameter):
		case slices.ContainsFunc(s.eval.Ancestry(object.Of), func(class *eval.Value) bool { return class.Text == written }):
			args.Positional = append(args.Positional, eval.Field(param.Kid(ir.TargetAt).Text, object))
			return args
		default:
			args.Positional = append(args.Positional, eval.Field(param.Kid(ir.TargetAt).Text, &eval.Value{}))
		}
	}
	return nil
}
