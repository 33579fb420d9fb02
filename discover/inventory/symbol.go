package inventory

import "iter"

// Symbol is a piece of first-party code: a function, a constant, or the
// handler of an action. Symbols form a graph, with cycles, that actions share.
type Symbol struct {
	// Key is "file#Name" and identifies the code across scans. An inherited
	// method has one Symbol for each class that it runs in, all with one Key.
	Key  string
	Name string
	Location
	// EndLine is its last line.
	EndLine int
	// Code is its canonical form, and Digest the Sum of that by Identity. Both are zero
	// where there is nothing to watch: it only logs, or lies inside another symbol.
	Code   Code
	Digest Sum
	// Constant marks data that nothing changes. It counts by its value where it is read.
	Constant bool
	// Refs are the first-party symbols that it calls or reads.
	Refs []Ref
	// Uses are the library calls that it makes and the library values that it reads.
	Uses []Use
	// Invocations say what it passes to the functions among its Refs.
	Invocations []Invocation
	// URLs are the string literals in it that start with a scheme, up to the
	// first part that is not constant.
	URLs []URL
	// Logs are the first lines of its statements that only write a log line, which Code leaves out.
	Logs []int
}

// Ref is a call or a read of a first-party symbol, on a line of the referring one.
type Ref struct {
	To   *Symbol
	Line int
	// Watched marks code that may bear on the symbol but is not known to run for it: what
	// an unfollowed call could mean, what supplies or changes a variable, a file's top
	// level. A change there needs review, but it gives no capability.
	Watched bool
}

// URL is a literal address and its line.
type URL struct {
	Text string
	Line int
}

// Use is a call of a library function, or a read of a library value.
type Use struct {
	// Family is the language family, as in ir.Language.
	Family string
	// Module is the import that the API resolves to, as written but without
	// "node:" ("child_process", "fs/promises", "redis.asyncio", "java.nio.file",
	// "os/exec"; in Rust the crate). It is "" for a global, for a name that a
	// wildcard import supplies, and for a receiver that did not resolve.
	Module string
	// Path is the chain of names after the module, with calls and constructions
	// left out: redis.Redis(...).delete(k) has ["Redis", "delete"], and so has
	// r.delete(k) where r is declared as redis.Redis. A receiver that did not
	// resolve is "?": ["?", "execute"]. An index is "[]". A default import adds no name.
	Path []string
	// Wildcards are the modules that the file imports whole, where Module is "".
	Wildcards []string
	// Called is false for a value that is only read, such as process.env.
	Called bool
	// Returned is true where the result flows into the symbol's return value.
	Returned bool
	// Relayed is true where a wrapper or an executor makes the call, so that its arguments are a guess.
	Relayed bool
	// New is true where the syntax shows that the call constructs an object.
	New bool
	// Args are the arguments of the last call, or the last index.
	Args []Argument
	// When lists tests of the symbol's parameters that must hold for the call to be made.
	When []Comparison
	Line int
}

// Reached is a symbol that a handler reaches, and how.
type Reached struct {
	Symbol *Symbol
	// From is the index of the symbol that refers to it, or -1 for the handler;
	// Line is the line of that reference.
	From, Line int
}

// Reach lists s and every symbol that it reaches, nearest first. Symbols for
// which skip returns true are neither listed nor followed; skip may be nil.
func (s *Symbol) Reach(skip func(*Symbol) bool) []Reached {
	if s == nil {
		return nil
	}
	reached := []Reached{{Symbol: s, From: -1}}
	seen := map[*Symbol]bool{s: true}
	for i := 0; i < len(reached); i++ {
		for _, ref := range reached[i].Symbol.Refs {
			if !seen[ref.To] && (skip == nil || !skip(ref.To)) {
				seen[ref.To] = true
				reached = append(reached, Reached{Symbol: ref.To, From: i, Line: ref.Line})
			}
		}
	}
	return reached
}

// Symbols yields all the code that the records reach, each symbol once.
func (inv *Inventory) Symbols() iter.Seq[*Symbol] {
	var roots Symbol
	add := func(symbols ...*Symbol) {
		for _, s := range symbols {
			if s != nil {
				roots.Refs = append(roots.Refs, Ref{To: s})
			}
		}
	}
	for _, a := range inv.Actions {
		add(a.Handler, a.Declaration.Description, a.Declaration.Schema, a.Declaration.Switch, a.Declaration.Approval)
	}
	for _, c := range inv.Controls {
		add(c.Code)
	}
	for _, u := range inv.Unresolved {
		add(u.Code)
	}
	return func(yield func(*Symbol) bool) {
		for _, reached := range roots.Reach(nil)[1:] {
			if !yield(reached.Symbol) {
				return
			}
		}
	}
}
