package discover

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/ambit/ambit/discover/internal/digest"
	"github.com/ambit/ambit/discover/internal/eval"
	g "github.com/ambit/ambit/grammars"
)

const (
	// maxMounted bounds the work of listing servers that mount each other many times over.
	maxMounted = 200_000
	// maxExpression is the length at which the code of an unresolved entry is cut.
	maxExpression = 160
	// maxLine is how far into a line, such as a minified one, columns are counted.
	maxLine = 4096
)

// inventory turns the findings into records.
func (s *scanner) inventory() *Inventory {
	s.settle()
	r := newReacher(s)
	for _, c := range s.scopeOrder {
		r.scopeNodes[c.node] = !c.vague && c.kind != ScopeUnattached && c.node.Kind == g.Call && s.defined[definitionKey{origin: c.node}] == nil
	}
	own := make([][]code, len(s.definitions))
	for i, d := range s.definitions {
		s.eval.Budget(s.options.Limits.Steps)
		s.claimed[d.origin] = d.usage.form.Reaches == "" || d.origin.Kind != g.Call
		if holder := d.origin.Enclosing(g.Assign); holder != nil && d.origin.Enclosing(g.Function) == holder.Enclosing(g.Function) {
			r.tables[holder] = true
		}
		own[i] = s.ownCode(d.tool)
		for _, c := range own[i] {
			s.claimed[c.node] = true
		}
	}
	records, handlers := map[*definition]*Action{}, make([]handled, len(s.definitions))
	for i, d := range s.definitions {
		s.eval.Budget(s.options.Limits.Steps)
		handlers[i] = r.handle(d, own[i], s.signatureOf(d.tool))
		records[d] = r.record(d, own[i], handlers[i])
	}
	r.finish()
	for i, d := range s.definitions {
		records[d].Guards = r.guards(handlers[i])
	}

	inv := &Inventory{}
	used := map[string]bool{}
	limit := maxMounted
	for _, c := range s.scopeOrder {
		if !c.mounted || !s.isListedElsewhere(c) {
			inv.Actions = append(inv.Actions, r.actionsOf(c, c.gathered(nil, &limit), records)...)
		}
	}
	if limit < 0 {
		s.report(open{node: s.scopeOrder[0].node, reason: reasonLimit, detail: "servers mount each other too often to list every name"})
	}
	for _, o := range s.opens {
		inv.Unresolved = append(inv.Unresolved, r.unresolved(o))
	}
	if only := s.options.Only; only != "" {
		inv.Actions = slices.DeleteFunc(inv.Actions, func(a Action) bool {
			return a.File != only && !slices.ContainsFunc(a.Attached, func(at Location) bool { return at.File == only })
		})
		inv.Unresolved = slices.DeleteFunc(inv.Unresolved, func(u Unresolved) bool { return u.File != only })
	}
	for _, a := range inv.Actions {
		used[a.Scope] = true
	}
	for _, u := range inv.Unresolved {
		used[u.Scope] = true
	}
	inv.Scopes = s.usedScopes(used)
	return inv
}

// settle resolves the tools that are handed over by name, and places those that never are.
func (s *scanner) settle() {
	byName := map[string][]*definition{}
	for _, d := range s.definitions {
		byName[s.inPackage(d.origin, d.declared)] = append(byName[s.inPackage(d.origin, d.declared)], d)
	}
	for _, c := range s.scopeOrder {
		for _, named := range c.references {
			at := cmp.Or(named.at, c.node)
			found := byName[s.inPackage(at, named.name)]
			for _, d := range found {
				d.placed, c.placements = true, append(c.placements, placement{definition: d, name: s.modelName(d.tool, d.declared), at: at})
			}
			if found == nil {
				s.report(open{node: at, scope: c, framework: c.framework, reason: reasonForeign, detail: "a tool is handed over by a name that no definition here has"})
			}
		}
	}
	s.settleVague()
	for _, c := range s.scopeOrder {
		for _, p := range c.placements {
			p.scoped = p.scoped || !strings.HasPrefix(c.key, unattachedPrefix)
		}
	}
	for _, d := range s.definitions {
		if !d.placed {
			home := s.unattached(d.origin)
			home.placements = append(home.placements, placement{definition: d, name: s.modelName(d.tool, d.declared), via: d.via})
		}
	}
}

// isListedElsewhere reports whether a mounted scope is below one that is not; a ring of mounts is not.
func (s *scanner) isListedElsewhere(child *scope) bool {
	if s.below == nil {
		s.below = map[*scope]bool{}
		var mark func(*scope)
		mark = func(c *scope) {
			for _, m := range c.mounts {
				if !s.below[m.child] {
					s.below[m.child] = true
					mark(m.child)
				}
			}
		}
		for _, c := range s.scopeOrder {
			if !c.mounted {
				mark(c)
			}
		}
	}
	return s.below[child]
}

func (s *scanner) usedScopes(used map[string]bool) []Scope {
	var scopes []Scope
	for _, c := range s.scopeOrder {
		var reaches []string
		seen := map[*scope]bool{c: true}
		// An agent without tools still passes work on.
		for pending := slices.Clone(c.reaches); len(pending) > 0; pending = pending[1:] {
			if next := pending[0]; !seen[next] && used[next.key] {
				seen[next], reaches = true, append(reaches, next.key)
			} else if !seen[next] {
				seen[next], pending = true, append(pending, next.reaches...)
			}
		}
		if slices.Sort(reaches); !c.vague && (used[c.key] || len(reaches) > 1) {
			scopes = append(scopes, Scope{Key: c.key, Kind: c.kind, Framework: c.framework, Location: locate(c.node), Reaches: reaches})
		}
	}
	return scopes
}

func (r *reacher) actionsOf(c *scope, placements []placement, records map[*definition]*Action) []Action {
	type identity struct {
		origin *g.Node
		name   string
	}
	filters := r.newReading(nil)
	for _, filter := range c.filters {
		filters.add(filter.node, filter.frame, conditionCalls)
	}
	// An entry that is only sometimes unknown is the tool that it is at other times.
	known := map[string]bool{}
	for _, p := range placements {
		known[p.name] = known[p.name] || !r.opaque[p.origin]
	}
	placements = slices.DeleteFunc(placements, func(p placement) bool { return r.opaque[p.origin] && known[p.name] })
	var actions []Action
	var switches []*reading
	index := map[identity]int{}
	for _, p := range placements {
		if c.kind == ScopeUnattached && p.scoped {
			continue
		}
		r.eval.Budget(r.options.Limits.Steps)
		at, ok := index[identity{p.origin, p.name}]
		if !ok {
			at, index[identity{p.origin, p.name}] = len(actions), len(actions)
			action := *records[p.definition]
			if action.Name, action.Scope = p.name, c.key; p.name != p.declared {
				action.DeclaredName = p.declared
			}
			if action.Approval == "" {
				action.Approval = r.approval(p.asks)
			}
			actions, switches = append(actions, action), append(switches, r.newReading(nil))
		}
		if p.at != nil && !slices.Contains(actions[at].Attached, locate(p.at)) {
			actions[at].Attached = append(actions[at].Attached, locate(p.at))
		}
		// An agent's call sits deep in ordinary code, whose conditions do not pick among its tools.
		if c.kind != ScopeAgent {
			if switches[at].addConditions(p.at, true); len(p.via) == 0 {
				switches[at].addCallers(p.at, 2)
			}
		}
		for _, via := range p.via {
			switches[at].addConditionsUpTo(via, p.at, false)
		}
	}
	for i := range actions {
		slices.SortFunc(actions[i].Attached, Location.compare)
		if parts := slices.DeleteFunc([]string{actions[i].Digests.Switch, switches[i].sum(), filters.sum()}, func(part string) bool { return part == "" }); len(parts) > 0 {
			actions[i].Digests.Switch = digest.Of(parts...)
		}
	}
	return actions
}

// record fills in all of an action that does not depend on its scope.
func (r *reacher) record(d *definition, own []code, h handled) *Action {
	form := d.usage.form
	action := &Action{
		Location: locate(d.origin), Language: d.origin.File.Language.Name, Framework: frameworkOf(d.tool), Confidence: d.confidence,
		FileSHA256: r.corpus.Source(d.origin.File.Path).SHA256, RegistrationSHA256: lineDigest(d.origin),
		Parameters: r.parametersOf(d.tool), Capabilities: form.Can, Handler: h.symbol,
	}
	r.addHints(&action.Hints, d.usage)
	if d.origin.Kind == g.Call && d.origin != d.usage.node {
		r.addHints(&action.Hints, &usage{args: r.eval.Arguments(d.origin, r.eval.FrameAt(d.origin, nil))})
	}
	if d.hints.value != nil {
		action.Hints = r.hintsOf(d.hints.value)
	}
	accounted := map[*g.Node]bool{}
	for _, p := range []part{d.name, d.description, d.schema, d.handler, d.approval} {
		if p.node != nil && p.node != d.origin {
			accounted[p.node] = true
		}
		if v := p.value; v != nil && v.Node != nil && v.Node != d.origin && (d.origin.Contains(v.Node) || v.Kind != eval.Unknown && v.Node.Parent.Is(g.Assign)) {
			accounted[v.Node] = true
		}
	}
	for _, c := range own {
		accounted[c.node] = c.node != d.origin
	}
	action.Description, action.Digests.Description = r.description(d)
	action.Approval = r.approval(d.approval)
	action.Digests.Schema, action.Digests.Handler = r.schemaDigest(d), h.digest
	action.Digests.Switch = r.restDigest(d, accounted)
	return action
}

func (r *reacher) description(d *definition) (text, sum string) {
	p := d.description
	if text = textOf(p.value); text == "" && (selects(d.usage.form.Description, "$doc") || d.origin.Kind == g.Function || d.origin.Kind == g.Class) {
		for _, holder := range []*g.Node{d.origin, r.docHolder(d)} {
			if doc := holder.Kid(g.DocAt); doc != nil && text == "" && (holder.Kind == g.Function || holder.Kind == g.Class) {
				text = doc.Text
			}
		}
	}
	if p.value == nil && text == "" {
		return "", ""
	}
	reading := r.newReading(nil)
	if p.value != nil && !isConstant(p.value) {
		reading.addPart(p, declarationCalls)
	}
	return text, digest.Of(text, reading.sum())
}

func isConstant(v *eval.Value) bool {
	return v.Kind == eval.String || v.Kind == eval.List && v.Node.Is(g.List) && !slices.ContainsFunc(v.Node.Kids, func(n *g.Node) bool { return n.Kind != g.String })
}

func (r *reacher) docHolder(d *definition) *g.Node {
	if d.handler.value == nil {
		return nil
	}
	if fn := d.handler.value.First(eval.Func); fn != nil {
		return r.eval.Unwrapped(fn).Node
	}
	return d.handler.value.Node
}

// addPart covers the expression of a part and, where a wrapper only passes it on, the one that made its value.
func (d *reading) addPart(p part, calls int) {
	d.add(p.node, p.frame, calls)
	for _, v := range p.value.Options() {
		if v.Kind == eval.Class {
			d.addFields(v.Node, calls)
		} else if v.Kind != eval.Unknown && v.Node != nil && v.Node.Kind != g.Class && !p.node.Contains(v.Node) {
			d.add(v.Node, v.Frame, calls)
		}
	}
}

func (r *reacher) schemaDigest(d *definition) string {
	reading := r.newReading(nil)
	if d.schema.value != nil {
		reading.addPart(d.schema, declarationCalls)
	}
	switch signature := r.signatureOf(d.tool); {
	case signature.Is(g.Class):
		reading.addFields(signature, declarationCalls)
	case signature != nil:
		reading.add(signature.Kid(g.ParamsAt), nil, declarationCalls)
		reading.add(signature.Kid(g.ResultAt), nil, 0)
	case selects(d.usage.form.Schema, "$options"):
		for _, option := range r.optionsOf(d.usage) {
			if !strings.Contains(option.Name(), "Description") && !strings.Contains(option.Name(), "Annotation") {
				reading.add(option.Node, option.Frame, declarationCalls)
			}
		}
	}
	return reading.sum()
}

// restDigest covers the parts of a registration that no other digest does.
func (r *reacher) restDigest(d *definition, accounted map[*g.Node]bool) string {
	reading := r.newReading(accounted)
	for _, n := range []*g.Node{d.origin, d.usage.node} {
		switch {
		case n.Kind == g.Function || n.Kind == g.Class:
			decorators := n.Decorators()
			if class := n.Parent.Parent; class.Is(g.Class) {
				decorators = slices.Concat(decorators, class.Decorators())
			}
			for _, decorator := range decorators {
				reading.addRegistration(decorator.Kid(0), nil)
			}
			for _, member := range n.KidsOf(g.BodyAt) {
				if n.Kind == g.Class && d.object != nil && member.Kind != g.Class {
					reading.add(member, nil, 0)
				}
			}
		case n.Kind != g.Decorator && !n.Parent.Is(g.Decorator):
			reading.addRegistration(n, d.usage.frame)
			reading.addHandle(n)
		}
	}
	reading.addConditions(d.origin, false)
	return reading.sum()
}

// addRegistration covers the arguments of a call, but not the server that it is made on.
func (d *reading) addRegistration(n *g.Node, f *eval.Frame) {
	if n.Kind != g.Call {
		d.digests = append(d.digests, n.Text)
		if n.Kind != g.Name && n.Kind != g.Member {
			d.add(n, f, 0)
		}
		return
	}
	for ; n.Is(g.Call); n = n.Kid(0).Kid(0) {
		d.digests = append(d.digests, n.Kid(0).Text)
		for _, argument := range n.Kids[1:] {
			if argument.Kind != g.Pair || !d.skip[argument.Kid(g.ValueAt)] {
				d.add(argument, f, 0)
			}
		}
		// A builder's earlier calls belong to it, but not those that made the receiver or registered another tool.
		if inner := n.Kid(0).Kid(0); !n.Kid(0).Is(g.Member) || d.sites[inner] || d.scopeNodes[inner] {
			return
		}
	}
}

func (r *reacher) approval(p part) string {
	switch v := p.value; {
	case v == nil:
		return ""
	case (v.Kind == eval.Bool || v.Kind == eval.String) && (v.Text == "true" || strings.HasPrefix(v.Text, "always")):
		return ApprovalAlways
	case (v.Kind == eval.Bool || v.Kind == eval.String) && (v.Text == "false" || strings.HasPrefix(v.Text, "never")):
		return ApprovalNever
	}
	reading := r.newReading(nil)
	reading.addPart(p, declarationCalls)
	return "conditional:" + reading.sum()
}

func (r *reacher) unresolved(o *open) Unresolved {
	r.eval.Budget(r.options.Limits.Steps)
	at := cmp.Or(o.site, o.node)
	reading := r.newReading(nil)
	if o.node.Kind == g.Call && o.reason != reasonForeign {
		reading.addRegistration(o.node, o.frame)
	}
	if o.node.Kind == g.Decorator {
		reading.add(o.node.Parent.Parent, o.frame, conditionCalls)
	} else {
		reading.add(o.node, o.frame, conditionCalls+1)
	}
	if o.value != nil {
		for _, v := range o.value.Options() {
			for _, step := range append(v.Chain(), v) {
				if step.Step == eval.StepCall || step.Kind == eval.Unknown && step.Node != nil && step.Node.Kind != g.Class && step.Node.Kind != g.Function {
					reading.add(step.Node, step.Frame, conditionCalls)
				}
			}
		}
	}
	expression := []rune(strings.Join(strings.Fields(at.Source()[:min(len(at.Source()), maxLine)]), " "))
	if len(expression) > maxExpression {
		expression = append(expression[:maxExpression-1], '…')
	}
	entry := Unresolved{
		Location: locate(at), Language: at.File.Language.Name, Framework: o.framework, Reason: o.reason, Detail: o.detail,
		Expression: string(expression), Digest: cmp.Or(reading.sum(), digest.Of(at.Source())), FileSHA256: r.corpus.Source(at.File.Path).SHA256, RegistrationSHA256: lineDigest(at),
	}
	if o.scope != nil {
		entry.Scope = o.scope.key
	}
	return entry
}

// locate returns the first line of a node or, if it is a chained call, of its last link.
func locate(n *g.Node) Location {
	start := startOf(n)
	line, lineStart := n.File.Line(start)
	at := Location{File: n.File.Path, Line: line}
	if start-lineStart < maxLine {
		first, _, _ := strings.Cut(n.File.Text[start:min(n.End, start+maxLine)], "\n")
		at.Column = 1 + units(n.File.Text[lineStart:start])
		at.EndColumn = at.Column + max(1, units(strings.TrimRight(first, "\r \t")))
	}
	return at
}

func startOf(n *g.Node) int32 {
	if callee := n.Kid(0); n.Kind == g.Call && callee.Is(g.Member) && callee.Kid(0).Is(g.Call) && callee.Text != "build" && int(callee.End-n.Start) > len(callee.Text) {
		return callee.End - int32(len(callee.Text))
	}
	return n.Start
}

func units(text string) (count int) {
	for _, r := range text {
		count += max(1, utf16.RuneLen(r))
	}
	return count
}

// lineDigest hashes the line on which a node starts, without its line end.
func lineDigest(n *g.Node) string {
	_, start := n.File.Line(startOf(n))
	line, _, _ := strings.Cut(n.File.Text[start:min(len(n.File.Text), int(start)+maxLine*16)], "\n")
	sum := sha256.Sum256([]byte(strings.TrimSuffix(line, "\r")))
	return "sha256:" + hex.EncodeToString(sum[:])
}
