package baseline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/secrets"
)

// cause is one edit with all that follows from it. It becomes one Change, and it
// holds the very edits of the lock that accept it, so that an accept takes no more.
type cause struct {
	id    string
	at    inventory.Location
	scope string
	spans []Span
	left  []string
	path  []composition.Step

	// names are what --accept knows it by. With an aspect, it also goes by the name of its only action.
	names  []string
	aspect string

	effects  []*effect
	byText   map[string]*effect
	actions  []*Action
	controls []string
	findings []*composition.Finding
	// origins are the code that was edited.
	origins []*vertex
	// dropsCall says that the code has lost a dangerous call, and removesCode that a whole root is gone.
	dropsCall, removesCode bool
	// isRun says that an action is known to run the code.
	isRun bool

	// edits accept it, and entries are those that they touch.
	edits    []func()
	entries  []*Review
	accepted bool
}

// effect is a sentence about a cause: lead, the names that it holds for, and rest.
type effect struct {
	kind Kind
	// severity is that of the kind unless it is set.
	severity      composition.Severity
	lead, rest    string
	objects       []string
	names         []string
	before, after string
	at            inventory.Location
	path          []composition.Step
	finding       *composition.Finding
	// replaces marks a dangerous call or API that came while another went, as it does in a fix.
	replaces bool
	// unsure marks a call that no tool is known to make, or a check that gave way to another.
	unsure bool
	// ofRename marks what only follows from an action's new name.
	ofRename bool
	// added are the new parameters of a schema.
	added []string
}

// cause returns the cause with an id, which it makes if there is none yet.
func (c *comparison) cause(at inventory.Location, id ...string) *cause {
	k := c.byID[key(id...)]
	if k == nil {
		k = &cause{id: key(id...), at: at, byText: map[string]*effect{}}
		c.byID[k.id], c.causes = k, append(c.causes, k)
	}
	return k
}

// say records an effect. Effects in the same words are one, which holds for all their names.
func (k *cause) say(e effect, names ...string) {
	text := key(string(e.kind), e.lead, e.rest)
	names, e.names = slices.Concat(e.names, names), nil
	if known := k.byText[text]; known != nil && !e.ofRename {
		known.ofRename = false
	}
	if k.byText[text] == nil {
		e.severity = cmp.Or(e.severity, e.kind.Info().Severity)
		k.byText[text], k.effects = &e, append(k.effects, &e)
	}
	k.byText[text].names = append(k.byText[text].names, names...)
}

// edit records how an entry of the lock takes the cause in.
func (k *cause) edit(entry *Review, edit func()) {
	k.entries, k.edits = append(k.entries, entry), append(k.edits, edit)
}

// concern notes that a cause bears on an action.
func (c *comparison) concern(k *cause, a *Action) {
	if known := c.causesOf[a.id()]; len(known) == 0 || known[len(known)-1] != k {
		c.causesOf[a.id()], k.actions = append(known, k), append(k.actions, a)
	}
}

func (k *cause) rank() int {
	rank := composition.Low.Rank()
	for _, e := range k.effects {
		rank = max(rank, e.severity.Rank())
	}
	return rank
}

func (k *cause) has(kind Kind) bool {
	return slices.ContainsFunc(k.effects, func(e *effect) bool { return e.kind == kind })
}

func (k *cause) holds(at inventory.Location) bool {
	return slices.ContainsFunc(k.spans, func(s Span) bool { return s.holds(at) })
}

func (e *effect) sentence() string {
	return e.lead + mention(sortedSet(slices.Clone(e.names))) + e.rest
}

// isBare reports whether the effect says only that code differs.
func (e *effect) isBare() bool { return e.kind == HandlerChanged || e.kind == HelperChanged }

// change leads with the gravest effect. A finding leads only where it stands alone.
func (k *cause) change() Change {
	effects := slices.SortedStableFunc(slices.Values(k.effects), func(a, b *effect) int {
		return cmp.Or(b.severity.Rank()-a.severity.Rank(), a.kind.order()-b.kind.order())
	})
	gravest := effects[0]
	lead := effects[max(0, slices.IndexFunc(effects, func(e *effect) bool { return e.finding == nil }))]
	change := Change{
		Kind: lead.kind, Severity: gravest.severity, Direction: gravest.kind.direction(gravest.severity),
		Actions: k.actionNames(), Controls: sortedSet(k.controls), Scope: k.scope, Location: k.at, Spans: k.spans,
		Before: lead.before, After: lead.after, Message: lead.sentence(), Path: k.path,
		Findings: k.findings, Finding: gravest.finding, Left: k.left,
		MayRun: k.mayRun(),
	}
	if scopes := sortedSet(each(k.actions, func(a *Action) string { return a.Scope })); len(scopes) == 1 {
		change.Scope = cmp.Or(change.Scope, scopes[0])
	}
	if lead.path != nil {
		change.Path = lead.path
	}
	if k.holds(lead.at) {
		change.Location = lead.at
	}
	for _, e := range effects {
		e.names = sortedSet(e.names)
		change.Effects = append(change.Effects, Effect{
			e.kind, e.severity, e.lead, e.names, e.rest, e.unsure, e.ofRename, e.objects, e.added,
		})
		if change.Before+change.After == "" && e.finding == nil && !e.isBare() {
			change.Before, change.After = e.before, e.after
		}
		switch e {
		case lead:
		case gravest, k.effects[0]:
			change.Message += " " + e.sentence()
		default:
			change.Details = append(change.Details, e.sentence())
		}
	}
	if change.MayRun {
		change.Details = append(change.Details, "No tool is known to run this code, but it may bear on those named.")
	}
	return change
}

func (k *cause) mayRun() bool { return k.aspect == "helper" && len(k.actions) > 0 && !k.isRun }

func (k *cause) actionNames() []string {
	return append([]string{}, sortedSet(each(k.actions, func(a *Action) string { return a.Name }))...)
}

// acceptNames ends with a name that no other cause has.
func (k *cause) acceptNames() []string {
	names := slices.Clone(k.names)
	if tools := k.actionNames(); k.aspect != "" && len(tools) == 1 {
		scopes := sortedSet(each(k.actions, func(a *Action) string { return "@" + a.Scope }))
		for _, name := range []string{tools[0], tools[0] + ":" + k.aspect} {
			if names = append(names, name); len(scopes) == 1 {
				names = append(names, name+scopes[0])
			}
		}
	}
	for _, f := range k.findings {
		names = append(names, findings.names(newFinding(f))...)
	}
	return append(names, cmp.Or(k.aspect, "change")+"-"+inventory.SumOf([]byte(k.id)).String()[:12])
}

// changes gives each change the first of its names that accepts nothing else and can be printed.
func (c *comparison) changes() []Change {
	names, uses := each(c.causes, (*cause).acceptNames), bag{}
	for _, list := range names {
		uses.add(sortedSet(slices.Clone(list))...)
	}
	changes := each(c.causes, (*cause).change)
	for i, list := range names {
		first := slices.IndexFunc(list[:len(list)-1], func(name string) bool { return uses[name] == 1 && printable(name) })
		changes[i].Accept = list[(first+len(list))%len(list)]
	}
	return changes
}

func printable(name string) bool {
	const longest = 200
	return name != "" && len(name) <= longest && secrets.Mask(name) == name && !strings.ContainsFunc(name, isHidden)
}

func isHidden(r rune) bool { return !unicode.IsPrint(r) }
