package composition

import (
	"fmt"
	"slices"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/secrets"
)

// A wrapper is a function that leaves to its callers what a library call does: the method of a request,
// the statement, the program's arguments. The call is then read again in each caller, with that caller's
// arguments, so that only the tool that passes "DELETE" deletes.

// Past these bounds a call is read with unknown arguments: the wrappers around it, and the
// calls that one wrapper leaves open.
const (
	maxWrappers  = 12
	maxOpenCalls = 64
)

// site is a library call as one symbol sees it. Its Line is in that symbol.
type site struct {
	inventory.Use
	function *known
	via      *hop
}

// hop is a wrapper on the way to a library call, and the line in it that leads on.
type hop struct {
	*node
	line  int
	next  *hop
	depth int
	// own are the capabilities that the call gives here whatever the caller passes.
	own []string
}

// openCall is a site that its symbol's callers decide. Its effects are those of a handler,
// whose caller is the model.
type openCall struct {
	site
	effects []effect
	hop     *hop
	key     string
}

// caller is a call of a node. Args is nil where nothing is known of them.
type caller struct {
	*node
	line int
	args []inventory.Argument
}

// settle reads a site in a node, and in its callers for as long as they decide.
func (n *node) settle(s site) {
	effects, open := s.effects()
	if !open {
		n.add(effects)
		return
	}
	closed := s.filled(nil)
	whoever, _ := closed.effects()
	h := &hop{node: n, line: s.Line, next: s.via, depth: 1}
	for inner := s.via; inner != nil; inner = inner.next {
		if h.depth++; inner.node == n {
			return // a recursive call adds nothing that its first caller did not pass
		}
	}
	if h.depth > maxWrappers || len(n.open) >= maxOpenCalls {
		n.add(whoever)
		return
	}
	key := fmt.Sprint(s.function.api, s.Args, s.When)
	if slices.ContainsFunc(n.open, func(other openCall) bool { return other.key == key }) {
		return
	}
	for _, e := range whoever {
		if e.standing != unsure {
			h.own = append(h.own, e.can)
		}
	}
	call := openCall{s, effects, h, key}
	n.open = append(n.open, call)
	for _, from := range n.callers {
		from.take(call)
	}
}

// take reads a call that a callee left open.
func (from caller) take(call openCall) {
	s := call.filled(from.args)
	s.Line, s.Returned, s.via = from.line, false, call.hop
	from.settle(s)
}

func (s site) filled(given []inventory.Argument) site {
	f := filling{given: given}
	s.Args, s.When = f.all(s.Args), slices.Clone(s.When)
	for i := range s.When {
		s.When[i].Subject = f.one(s.When[i].Subject)
	}
	return s
}

func (s *site) effects() ([]effect, bool) {
	effects, open := effectsOf(&s.Use, s.function)
	for i := range effects {
		e := &effects[i]
		e.via = s.via
		for h := s.via; h != nil; h = h.next {
			if slices.Contains(h.own, e.can) {
				e.chores = append(e.chores, h.chores...)
			}
		}
	}
	return effects, open
}

// Call is a dangerous library call: one that changes something, sends something or runs something.
type Call struct {
	// API names the library function, as in "subprocess.run".
	API string
	// Constants are the constant arguments that decide what it does, in a spelling that
	// harmless edits keep: "DELETE" for a request, "delete orders" for a statement,
	// "git push … --force" for a program, "a" for a file's mode. Secrets are masked.
	Constants string
	// Line is in the symbol's file.
	Line int
}

// String is the call as a reviewer reads it, as in "subprocess.run(git push)".
func (c Call) String() string {
	if c.Constants == "" {
		return c.API
	}
	return c.API + "(" + c.Constants + ")"
}

// Calls lists the dangerous calls of a symbol, by line. The symbol may be any, also one that is
// only watched. A call that a wrapper leaves to its callers is listed in each of them, with the
// arguments that it passes, so that moving a call into a wrapper changes nothing. The wrapper
// itself lists it only if no tool calls the wrapper. Calls is not safe for concurrent use.
func (a *Assessment) Calls(symbol *inventory.Symbol) []Call {
	if a.code == nil {
		return nil
	}
	n := a.code.nodeOf(symbol)
	effects := n.effects
	if !n.isWrapped {
		effects = n.handlerEffects()
	}
	var calls []Call
	for _, e := range effects {
		if call := (Call{API: e.api, Line: e.line}); e.isDangerous() && e.standing < exposed {
			call.Constants = secrets.Mask(e.constants)
			calls = append(calls, call)
		}
	}
	slices.SortStableFunc(calls, func(a, b Call) int { return a.Line - b.Line })
	return slices.Compact(calls)
}
