package shapes

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/grammars/ir"
)

// record is a map or a call that may describe a tool.
type record struct {
	node *ir.Node
	// keys name its values. The first of them, up to spelled, are the pairs of the map or the call itself.
	keys    []string
	values  []*ir.Node
	spelled int
	// parameters are all that a first-party callee takes.
	parameters []string
	// key is the name that it is filed under, or nil.
	key *ir.Node
}

func (r *record) add(key string, value *ir.Node) {
	if value != nil {
		r.keys, r.values = append(r.keys, key), append(r.values, value)
	}
}

// recordAt gathers the members of a map or a call, however the language writes them.
func (f *finder) recordAt(n *ir.Node) record {
	r := record{node: n}
	for _, pair := range n.Kids {
		if pair.Is(ir.Pair) {
			r.add(pair.Kid(0).Text, pair.Kid(ir.ValueAt))
		}
	}
	r.spelled = len(r.keys)
	if n.Kind == ir.Call && len(n.Kids) > 2 {
		f.addArguments(&r)
	}
	if v := n.Parent.Kid(ir.TargetAt); n.Parent.Is(ir.Assign) && v.Is(ir.Name) && v.Var != nil && len(v.Var.Defs) == 1 {
		for _, use := range v.Var.Uses {
			if use.Parent.Kid(0) == use {
				r.addSetting(use.Parent.Parent, use.Parent)
			}
		}
	}
	if last := n.Kid(max(len(n.Kids)-1, 0)); last.Is(ir.Function) && n.File.Language.ImplicitReceivers {
		for _, statement := range last.KidsOf(ir.BodyAt) {
			if statement.Is(ir.Return) {
				statement = statement.Kid(0)
			}
			r.addSetting(statement, statement.Kid(0))
		}
	}
	return r
}

// addArguments names a call's arguments by its callee's parameters, or by the keys between them.
func (f *finder) addArguments(r *record) {
	call := r.node
	if name := call.Kid(0).Text; (name == "of" || strings.HasSuffix(strings.ToLower(name), "mapof")) && !makesTool(call) {
		for _, entry := range f.reader.Shallow.Eval(call, f.eval.FrameAt(call, nil)).Items() {
			if entry.Key != nil && entry.Node != nil {
				r.add(entry.Key.Text, entry.Node)
			}
		}
	} else if f.mayDescribe(call) {
		r.nameArguments(f.parametersOf(call))
	}
}

func (r *record) nameArguments(parameters []string) {
	r.parameters = parameters
	for i, parameter := range parameters {
		if argument := r.node.Kid(i + 1); argument != nil && !argument.Is(ir.Pair) && !argument.Is(ir.Spread) {
			r.add(parameter, argument)
		}
	}
}

// addSetting reads a statement such as x.key = v, x["key"] = v, x.setKey(v) or x.put("key", v).
func (r *record) addSetting(statement, target *ir.Node) {
	switch first := statement.Kid(1); {
	case first == nil || target == nil || statement.Kid(0) != target:
	case statement.Is(ir.Assign) && target.Is(ir.Index):
		r.add(eval.TypeName(target.Kid(1)), first)
	case statement.Is(ir.Assign):
		r.add(target.Text, first)
	case !statement.Is(ir.Call):
	case len(statement.Kids) == 3 && first.Is(ir.String):
		r.add(first.Text, statement.Kid(2))
	case len(statement.Kids) == 2 && strings.HasPrefix(strings.ToLower(target.Text), "set"):
		r.add(target.Text, first)
	}
}

// mayDescribe tells the calls whose callee is worth resolving: those that speak of tools, or hold a sentence.
func (f *finder) mayDescribe(call *ir.Node) bool {
	first := call.Kid(1)
	if first.Is(ir.Pair) || isSentence(first) || call.Parent.Is(ir.Decorator) || call.Kid(0).Is(ir.Super) {
		return first.Is(ir.Pair) && mentionsTool(eval.TypeName(call.Kid(0)))
	}
	return makesTool(call) || mentionsTool(eval.TypeName(call.Kid(0))) && isConstruction(call) ||
		!f.strict && len(call.Kids) > 3 && slices.ContainsFunc(call.Kids[2:4], isSentence)
}

func isSentence(n *ir.Node) bool {
	for n.Is(ir.Call) && len(n.Kids) == 1 || n.Is(ir.Member) || n.Is(ir.Operator) || n.Is(ir.Template) {
		n = n.Kid(0)
	}
	return n.Is(ir.String) && strings.Contains(strings.TrimSpace(n.Text), " ")
}

// readIn reads a record in one context.
func (f *finder) readIn(r record, frame *eval.Frame) *tools.Tool {
	u := &usage.Usage{Form: &knowledge.Conventions().Record, Node: r.node, Frame: frame, Args: usage.NoArguments}
	if r.node.Kind == ir.Call {
		u.Args = f.eval.Arguments(r.node, frame)
	} else {
		u.Object = f.eval.Eval(r.node, frame)
	}
	field := func(key string, value *ir.Node) {
		u.Fields = append(u.Fields, under(key, &eval.Item{Node: value, Frame: f.eval.FrameAt(value, frame)}))
	}
	for i := r.spelled; i < len(r.keys); i++ {
		field(r.keys[i], r.values[i])
	}
	if r.key != nil {
		field(string(namePart), r.key)
	}
	return f.read(u, r.keys)
}
