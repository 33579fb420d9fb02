package grammars

// result returns the statement that makes n the result of its function. What
// has no value stays as it is.
func (l *lowerer) result(n *Node) *Node {
	if n == nil || n.Kind == Return || n.Kind == Throw || n.Kind == Loop || n.Kind == Assign || n.Has(Declares) {
		return n
	}
	return l.at(n, Return, "", n)
}

// endingInResult makes the last statement of a Block its function's result.
func (l *lowerer) endingInResult(body *Node) *Node {
	if body != nil && len(body.Kids) > 0 {
		body.Kids[len(body.Kids)-1] = l.result(body.Kids[len(body.Kids)-1])
	}
	return body
}

// assertion turns the Call check(condition, message...) into
// If[!condition, Block[Throw[check(message...)]]].
func (l *lowerer) assertion(call *Node) *Node {
	if len(call.Kids) < 2 || call.Kid(1).Is(Pair) {
		return l.at(call, Throw, "", call)
	}
	failed := l.at(call.Kid(1), Operator, "!", call.Kid(1))
	call.Kids[1] = call.Kids[0]
	call.Kids = call.Kids[1:]
	return l.at(call, If, "", failed, l.at(call, Block, "", l.at(call, Throw, "", call)))
}

// isPath reports whether n only names a value, so that it can be read twice.
func isPath(n *Node) bool {
	for n.Is(Member) || n.Is(Wrap) {
		n = n.Kid(0)
	}
	return n.Is(Name) || n.Is(This)
}

// pathText returns the text of a Name, or of Members of one.
func pathText(n *Node) string {
	switch {
	case n == nil:
		return ""
	case n.Kind == Member:
		return pathText(n.Kid(0)) + "." + n.Text
	case n.Kind == Index:
		return pathText(n.Kid(0))
	}
	return n.Text
}

// simpleName returns the last name of a type or path, without its type arguments.
func simpleName(n *Node) string {
	for n.Is(Index) || n.Is(Wrap) || n.Is(Call) {
		n = n.Kid(0)
	}
	if n == nil {
		return ""
	}
	return n.Text
}
