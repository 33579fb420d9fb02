package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/discover/internal/usage"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
)

const unattachedPrefix = "unattached:"

// maxMounted bounds the work of listing servers that mount each other many times over.
const maxMounted = 200_000

// Offer is a scope with all that it offers, the tools of the scopes mounted in it too.
type Offer struct {
	Scope      *Scope
	Placements []Placement
}

// Settle gives every definition a scope, and returns what each scope that is not part of another offers.
func (s *Set) Settle(r *usage.Reader) []Offer {
	s.resolveReferences(r)
	s.mountVague(r)
	for _, c := range s.Scopes {
		for _, p := range c.Placements {
			p.Definition.Scoped = p.Definition.Scoped || !strings.HasPrefix(c.Key, unattachedPrefix)
		}
	}
	s.dropTwins()
	for _, d := range s.Definitions {
		if !d.Placed {
			s.unattached(r, d.Origin).Place(Placement{Definition: d, Name: d.ModelName(r, d.Declared), Via: d.Via})
		}
	}
	s.rename(r)
	var offers []Offer
	below, budget := s.mountedBelowOthers(), maxMounted
	for _, c := range s.Scopes {
		if !below[c] {
			offers = append(offers, Offer{c, c.gather(nil, &budget)})
		}
	}
	if budget < 0 {
		const detail = "servers mount each other too often to list every name"
		s.Report(Unresolved{Node: s.Scopes[0].Node, Reason: Limit, Detail: detail})
	}
	return offers
}

// rename applies the renames, but not to a tool that was followed to its scope under its own name.
func (s *Set) rename(r *usage.Reader) {
	if len(s.Renames) == 0 {
		return
	}
	for _, c := range s.Scopes {
		for i, p := range c.Placements {
			if d := p.Definition; !d.Scoped || d.Confidence != inventory.High {
				c.Placements[i].Name = cmp.Or(s.Renames[InPackage(r, d.Origin, p.Name)], p.Name)
			}
		}
	}
}

// twin is what two definitions of one tool have in common.
type twin struct {
	name, description string
	code              *ir.Node
}

func twinOf(d *Definition) twin {
	if !d.Handler.Is(eval.Func) {
		return twin{code: d.Origin}
	}
	return twin{d.Declared, usage.TextOf(d.Description.Value), d.Handler.Value.First(eval.Func).Node}
}

// dropTwins forgets a definition that is only taken apart to register the same tool. It is then plain code.
func (s *Set) dropTwins() {
	scoped := map[twin]bool{}
	for _, d := range s.Definitions {
		scoped[twinOf(d)] = scoped[twinOf(d)] || d.Placed
	}
	s.Definitions = slices.DeleteFunc(s.Definitions, func(d *Definition) bool {
		own := twinOf(d)
		return !d.Placed && d.Handler.Is(eval.Func) && (scoped[own] || scoped[twin{name: own.name, code: own.code}])
	})
}

func (s *Set) unattached(r *usage.Reader, n *ir.Node) *Scope {
	return s.Scope(unattachedPrefix+r.Home(n).Dir, inventory.ScopeUnattached, "", n)
}

// resolveReferences places the tools that are handed over by name.
func (s *Set) resolveReferences(r *usage.Reader) {
	byName := map[string][]*Definition{}
	for _, d := range s.Definitions {
		name := InPackage(r, d.Origin, d.Declared)
		byName[name] = append(byName[name], d)
	}
	for _, c := range s.Scopes {
		for _, reference := range c.References {
			at := cmp.Or(reference.At, c.Node)
			found := byName[InPackage(r, at, reference.Name)]
			for _, d := range found {
				c.Place(Placement{Definition: d, Name: d.ModelName(r, d.Declared), At: at, Item: at})
			}
			if found == nil {
				const detail = "a tool is handed over by a name that no definition here has"
				s.Report(Unresolved{Node: at, Scope: c, Framework: c.Framework, Reason: Elsewhere, Detail: detail})
			}
		}
	}
}

// mountVague gives the tools of a server that did not resolve to the only
// server of their package, or else leaves them unattached.
func (s *Set) mountVague(r *usage.Reader) {
	servers := map[string][]*Scope{}
	for _, c := range s.Scopes {
		if c.Kind == inventory.ScopeServer && !c.Vague {
			servers[r.Home(c.Node).Dir] = append(servers[r.Home(c.Node).Dir], c)
		}
	}
	for _, vague := range s.Scopes {
		if !vague.Vague {
			continue
		}
		home := servers[r.Home(vague.Node).Dir]
		if len(home) != 1 {
			home = []*Scope{s.unattached(r, vague.Node)}
		}
		vague.Key, vague.Mounted = home[0].Key, true
		home[0].Mounts = append(home[0].Mounts, Mount{Child: vague})
	}
}

// mountedBelowOthers returns the scopes below one that is not mounted. Those in a ring of mounts are not.
func (s *Set) mountedBelowOthers() map[*Scope]bool {
	below := map[*Scope]bool{}
	var mark func(*Scope)
	mark = func(c *Scope) {
		for _, m := range c.Mounts {
			if !below[m.Child] {
				below[m.Child] = true
				mark(m.Child)
			}
		}
	}
	for _, c := range s.Scopes {
		if !c.Mounted {
			mark(c)
		}
	}
	return below
}

// gather returns a scope's placements with those of the scopes mounted in it.
func (c *Scope) gather(around []*Scope, budget *int) []Placement {
	if slices.Contains(around, c) {
		return nil
	}
	all := slices.Clone(c.Placements)
	for i := range all {
		all[i].Asks = c.Approval
	}
	for _, m := range c.Mounts {
		if *budget--; *budget < 0 {
			break
		}
		for _, p := range m.Child.gather(append(around, c), budget) {
			if *budget--; *budget < 0 {
				break
			}
			p.Name, p.Via = m.Rename.Apply(p.Name), slices.Concat(p.Via, m.Via)
			if m.Approval.Value != nil {
				p.Asks = m.Approval
			}
			all = append(all, p)
		}
	}
	return all
}
