package shapes

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/internal/tools"
	"github.com/ambit/ambit/grammars/ir"
)

// What the names around a record say that it is.

func isToolWord(word string) bool { return word == "tool" || word == "tools" }

// namesPart reports whether a name is that of a part of a tool, or of a reply.
func namesPart(name string) bool {
	words := knowledge.Split(name)
	return len(words) > 0 && knowledge.Conventions().PartWords[words[len(words)-1]]
}

// namesOtherKind reports whether a name is that of something else that has a schema.
func namesOtherKind(name string) bool {
	words := knowledge.Split(name)
	return knowledge.Conventions().OtherKinds.HasAny(words) && !slices.ContainsFunc(words, isToolWord)
}

// mentionsTool is wider than tools.SaysTool, and is enough for a record that has a schema.
func mentionsTool(name string) bool {
	return slices.ContainsFunc(knowledge.Split(name), isToolWord) && !namesPart(name)
}

// usesTool reports whether a name is that of a function which runs a tool.
func usesTool(name string) bool {
	words := knowledge.Split(name)
	return len(words) > 1 && knowledge.Conventions().Dispatchers[words[0]] && isToolWord(words[1]) &&
		(len(words) == 2 || words[2] == "call" || words[2] == "use" || words[2] == "by")
}

func isConstruction(call *ir.Node) bool {
	callee := eval.TypeName(call.Kid(0))
	return call.Has(ir.New) || callee != "" && unicode.IsUpper(rune(callee[0])) && !call.File.Language.CapitalFunctions
}

// makesTool reports whether a call is spelled as defineTool, new Tool, Tool::new and toolRegistry.add are.
func makesTool(call *ir.Node) bool {
	callee := call.Kid(0)
	words := knowledge.Split(eval.TypeName(callee))
	if len(words) == 0 {
		return false
	}
	isMaker := knowledge.Conventions().Makers[words[0]]
	if tools.SaysTool(eval.TypeName(callee)) {
		return isMaker || isToolWord(words[0]) || isConstruction(call)
	}
	if !isMaker || !callee.Is(ir.Member) || len(words) > 1 && words[1] != "function" && words[1] != "builder" {
		return false
	}
	owner := eval.TypeName(callee.Kid(0))
	return tools.SaysTool(owner) || knowledge.Conventions().Registrars[words[0]] && mentionsTool(owner)
}

// namesTools reports whether a name is that of several tools.
func namesTools(name string) bool {
	words := knowledge.Split(name)
	return mentionsTool(name) && (strings.HasSuffix(words[len(words)-1], "s") && tools.SaysTool(name) ||
		knowledge.Conventions().TableWords[words[len(words)-1]])
}

// holdsTools reports whether a collection is assigned to, added to or returned by something that is named for tools.
func holdsTools(n *ir.Node) bool {
	for n.Parent.Is(ir.Wrap) {
		n = n.Parent
	}
	switch holder := n.Parent; holder.Kind {
	case ir.Assign, ir.Pair:
		return namesTools(eval.TypeName(holder.Kid(ir.TargetAt)))
	case ir.Return:
		return n.Enclosing(ir.Function) != nil && namesTools(eval.FunctionName(n.Enclosing(ir.Function)))
	case ir.Call:
		callee := holder.Kid(0)
		return callee.Is(ir.Member) && knowledge.Standard().AddMany[callee.Text] && namesTools(callee.Kid(0).Text)
	}
	return false
}

// isOneTool reports whether a record is all that a top-level variable for one tool holds.
func isOneTool(n *ir.Node) bool {
	for n.Parent.Is(ir.Wrap) {
		n = n.Parent
	}
	words := knowledge.Split(eval.TypeName(n.Parent.Kid(ir.TargetAt)))
	return n.Parent.Is(ir.Assign) && n.Parent.Parent.Is(ir.Module) && len(words) > 1 && words[len(words)-1] == "tool"
}

// maxAround is how many levels above a record a name may say what it is.
const maxAround = 8

func isBelowParameters(n *ir.Node) bool {
	for depth := 0; n != nil && depth < maxAround; depth, n = depth+1, n.Parent {
		if n.Kind == ir.Pair && knowledge.Conventions().ParameterKeys[n.Kid(0).Text] {
			return true
		}
	}
	return false
}

// markedAs reports whether the factory, type or variable around a record has a name of some kind.
func markedAs(n *ir.Node, says func(name string) bool) bool {
	if n.Kind == ir.Call && (says(eval.TypeName(n.Kid(0))) || makesTool(n) && says("tool")) {
		return true
	}
	for depth, parent := 0, n.Parent; parent != nil && depth < maxAround; depth, parent = depth+1, parent.Parent {
		var names []*ir.Node
		switch parent.Kind {
		case ir.Call:
			if makesTool(parent) && says("tool") {
				return true
			}
			names = []*ir.Node{parent.Kid(0)}
		case ir.Assign:
			names = []*ir.Node{parent.Kid(ir.TargetAt), parent.Kid(ir.TypeAt), parent.Kid(ir.TypeAt).Kid(1)}
		case ir.Wrap:
			names = []*ir.Node{parent.Kid(1), parent.Kid(1).Kid(1)}
		case ir.Function:
			if says(parent.Text) {
				return true
			}
			names = []*ir.Node{parent.Kid(ir.ResultAt), parent.Kid(ir.ResultAt).Kid(1)}
		case ir.Pair:
			if knowledge.Conventions().ParameterKeys[parent.Kid(0).Text] {
				return false
			}
			names = []*ir.Node{parent.Kid(0)}
		}
		if slices.ContainsFunc(names, func(name *ir.Node) bool { return says(eval.TypeName(name)) }) {
			return true
		}
	}
	return false
}
