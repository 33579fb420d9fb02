package baseline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// verdict is what a comparison finds out about a unit.
type verdict struct {
	// former is a helper's key in the baseline.
	former string
	// was is its digest in the baseline, and is the one that it would have there now.
	was, is Digest
	// inherited are the dangerous calls that a root made under its action's former name.
	inherited []string
	// field is where the next lock keeps the digest of a root.
	field *Digest
	// cause is set where the unit is what was edited, and owner where it is new and came with a cause.
	cause, owner *cause
	// callCause is set where it gains a dangerous call, though its own code is as it was.
	callCause *cause
	// causes are all those that a root reaches, itself included.
	causes []*cause
	// sources are those of them that are edits of what the root declares.
	sources []*cause
}

// trace holds the marks that the walks of a comparison leave on a vertex.
type trace struct {
	// settled says that an unchanged root reaches it through unchanged code.
	settled bool
	// visitor is the last cause whose reachers were sought through it, and towards the way to that.
	visitor *cause
	towards edge
	// nearest is the nearest cause that it reaches, at that distance.
	nearest  *cause
	distance int
}

func (u *unit) isNew() bool { return u.was == "" && u.is != "" }

func (u *unit) isAround() bool { return u.control != nil || u.unresolved != nil }

func (u *unit) name() string {
	file, name, _ := strings.Cut(u.key, "#")
	return plainName(cmp.Or(u.vertices[0].Name, name), file)
}

// plainName drops what only tells the pieces of one declaration apart, as in "main.(port)".
func plainName(name, file string) string {
	if name, _, _ = strings.Cut("."+name, ".("); name == "" {
		return file
	}
	return cmp.Or(name[1:], file)
}

// root ties a root of the scan to its field in the next lock.
func (c *comparison) root(is, was *Digest, absent bool) *unit {
	u := c.graph.roots[is]
	if u.field = was; !absent {
		u.was = *was
	}
	return u
}

func (u *unit) differs() bool { return u.was.code() != u.is }

// blame makes a unit the edit behind a cause.
func (k *cause) blame(u *unit) {
	u.cause, k.origins = k, append(k.origins, u.vertices...)
	if u.key == "" {
		u.causes = append(u.causes, k)
	}
	k.cover(u)
}

func (k *cause) cover(u *unit) {
	for _, v := range u.vertices {
		span := spanOf(v.Symbol)
		if u.action != nil {
			span.Name, span.Part = u.action.Name, u.part.String()
		} else if u.key != "" {
			span.Name = u.name()
		}
		if len(k.spans) == 0 || k.spans[len(k.spans)-1] != span {
			k.spans = append(k.spans, span)
		}
	}
}

func spanOf(s *inventory.Symbol) Span { return Span{File: s.File, Line: s.Line, EndLine: s.EndLine} }

func place(at inventory.Location) string {
	return at.File + ":" + strconv.Itoa(at.Line) + ":" + strconv.Itoa(at.Column)
}

// compareCode runs once the edited roots have their causes.
func (c *comparison) compareCode() {
	o := c.newOverlaps()
	edited := slices.DeleteFunc(slices.Clone(c.graph.helpers), func(u *unit) bool { return u.was == "" || !u.differs() })
	for _, u := range innermostFirst(edited) {
		c.blameHelper(o, u, effect{lead: "The code of ", rest: " changed."}, "helper", u.key)
	}
	for _, u := range c.settle() {
		e := effect{lead: "New code that may run: ", rest: "."}
		c.blameHelper(o, u, e, "new", u.vertices[0].File)
	}
	c.adoptNewHelpers()
	for _, k := range c.causes {
		c.findReachers(k)
	}
	c.compareCalls()
}

func (c *comparison) blameHelper(o *overlaps, u *unit, e effect, id ...string) {
	v, k := u.vertices[0], o.hostOf(u)
	if k == nil {
		k = c.cause(v.Location, id...)
		k.aspect, o.inside[lineOf(v.File, v.Line)] = "helper", k
	}
	// A handler that other code calls is a helper too.
	if e.kind = HelperChanged; k.aspect != handlerPart.String() {
		k.say(e, u.name())
	}
	if k.aspect != "new" && k.aspect != handlerPart.String() {
		k.names = append(k.names, strings.TrimSuffix(u.key, "#"))
	}
	k.blame(u)
}

// settle marks what the unchanged roots reach through unchanged code, and returns the new helpers
// that such code refers to. A new constant is not among them: its value is in the digest of its reader.
func (c *comparison) settle() (strangers []*unit) {
	var queue []*vertex
	for _, v := range c.graph.vertices {
		if v.unit.key == "" && v.unit.cause == nil {
			v.settled, queue = true, append(queue, v)
		}
	}
	met := map[*unit]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].out {
			switch v := e.other; {
			case v.settled || v.unit.cause != nil:
			case !v.unit.isNew() || v.isEmpty() || v.Constant && !e.watched:
				v.settled, queue = true, append(queue, v)
			default:
				met[v.unit] = true
			}
		}
	}
	for _, u := range c.graph.helpers {
		if met[u] && (!u.is.isConstant() || !u.isSettled()) {
			strangers = append(strangers, u)
		}
	}
	return strangers
}

func (u *unit) isSettled() bool {
	return slices.ContainsFunc(u.vertices, func(v *vertex) bool { return v.settled && !v.isEmpty() })
}

// below visits the code that hangs on the causes alone, with the nearest of them.
func below(causes []*cause, visit func(*vertex, *cause)) {
	nearest := map[*vertex]*cause{}
	var queue []*vertex
	for _, k := range causes {
		for _, v := range k.origins {
			nearest[v], queue = k, append(queue, v)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].out {
			if v := e.other; nearest[v] == nil && !v.settled && v.unit.cause == nil {
				nearest[v], queue = nearest[queue[0]], append(queue, v)
				visit(v, nearest[v])
			}
		}
	}
}

func (c *comparison) adoptNewHelpers() {
	below(c.causes, func(v *vertex, k *cause) {
		if u := v.unit; u.isNew() && u.owner == nil {
			u.owner = k
			k.cover(u)
		}
	})
}

// bond says how closely a root is tied to a cause.
type bond int

const (
	// mayRun is a way with a Watched reference on it.
	mayRun bond = iota
	runs
	// refers is a way through nothing but constants.
	refers
)

// findReachers names the actions and controls that reach a cause, the closest first.
func (c *comparison) findReachers(k *cause) {
	type step struct {
		*vertex
		towards  edge
		distance int
	}
	var queues [refers + 1][]step
	for _, v := range k.origins {
		queues[refers] = append(queues[refers], step{vertex: v})
	}
	var around []func()
	// closest are the roots of actions, by their bond.
	var closest [refers + 1][]*unit
	for b := refers; b >= mayRun; b-- {
		for ; len(queues[b]) > 0; queues[b] = queues[b][1:] {
			s := queues[b][0]
			if s.visitor == k {
				continue
			}
			s.visitor, s.vertex.towards = k, s.towards
			if b > mayRun && (s.nearest == nil || s.distance < s.vertex.distance) {
				s.nearest, s.vertex.distance = k, s.distance
			}
			if u := s.unit; u.key == "" && u.cause != k {
				u.causes = append(u.causes, k)
				if k.path == nil && k.aspect == "helper" {
					k.path = s.pathToCause()
				}
				if u.action != nil {
					c.reachedByAction(k, u, b)
					closest[b] = append(closest[b], u)
				} else {
					around = append(around, func() { k.reachedFromAround(u, b) })
				}
			}
			for _, e := range s.in {
				next := b
				switch {
				case e.other.unit.key != "" && e.other.EndLine > e.other.Line && spanOf(e.other.Symbol).holds(s.Location):
					// Whoever has a class has its methods.
				case e.watched && (!e.other.unit.isAround() || spanOf(s.Symbol).holds(e.other.Location)):
					// A control or an unresolved entry consists of all that it watches, but for the code that it stands in.
					next = mayRun
				case s.distance > 0 && !s.Constant && !s.isEmpty() && !s.holdsNext():
					next = min(b, runs)
				}
				queues[next] = append(queues[next], step{e.other, edge{s.vertex, e.line, e.watched}, s.distance + 1})
			}
		}
	}
	for _, report := range around {
		report()
	}
	for _, roots := range slices.Backward(closest[:]) {
		if len(roots) > 0 && k.aspect == "helper" {
			declares(k, roots)
			break
		}
	}
}

// declares counts a helper as part of a description, a schema or a registration, if it is closest to that alone.
func declares(k *cause, roots []*unit) {
	if !slices.ContainsFunc(roots, func(u *unit) bool { return u.part != roots[0].part }) {
		for _, u := range roots {
			u.sources = append(u.sources, k)
		}
	}
}

func (v *vertex) holdsNext() bool { return spanOf(v.Symbol).holds(v.towards.other.Location) }

// pathToCause leaves out the middle of a long way.
func (v *vertex) pathToCause() []composition.Step {
	const ends = 6
	var path []composition.Step
	for ; v.towards.other != nil; v = v.towards.other {
		at := inventory.Location{File: v.File, Line: cmp.Or(v.towards.line, v.Line)}
		path = append(path, composition.Step{Name: v.towards.other.unit.name(), Location: at})
	}
	if len(path) > 2*ends {
		path = slices.Delete(path, ends, len(path)-ends)
	}
	return path
}

// compareCalls reports the dangerous calls that are new. One that only moved to another function is not.
func (c *comparison) compareCalls() {
	lost, gained := bag{}, map[*unit][]call{}
	var gainers []*unit
	for _, k := range c.vanished {
		lost.add(c.next.helpers[k].digest.calls()...)
	}
	drops := len(lost) > 0
	for _, v := range c.graph.vertices {
		u := v.unit
		if v != u.vertices[0] || slices.Equal(u.was.calls(), u.words()) {
			continue
		}
		held := bag{}.add(u.was.calls()...).add(u.inherited...)
		if gained[u] = slices.DeleteFunc(slices.Clone(u.calls), func(c call) bool { return held.take(c.word) }); len(
			gained[u],
		) > 0 {
			gainers = append(gainers, u)
		}
		dropped := 0
		for word, n := range held {
			dropped += n
			if lost[word] += n; n > 0 && v.nearest != nil {
				v.nearest.dropsCall = true
			}
		}
		for i := range gained[u] {
			gained[u][i].isEdited = dropped == len(gained[u])
		}
	}
	var sources []call
	for _, u := range gainers {
		for _, found := range gained[u] {
			if !lost.take(found.word) {
				sources = append(sources, found)
				k := c.causeOfCall(found)
				c.sayCall(k, found, drops)
			}
		}
	}
	// New code that several causes share is accepted with any of them, so each tells of a call in it.
	seen := map[*vertex]bool{}
	for _, found := range sources {
		for queue := []*vertex{found.in}; len(queue) > 0 && found.in.unit.owner != nil; queue = queue[1:] {
			v := queue[0]
			if seen[v] || v.settled {
				continue
			}
			if seen[v] = true; v.unit.cause != nil {
				c.sayCall(v.unit.cause, found, drops)
			} else {
				queue = append(queue, each(v.in, func(e edge) *vertex { return e.other })...)
			}
		}
	}
}

// EditedCallLead starts the sentence on a dangerous call that was there, with other constants.
const EditedCallLead = "A dangerous call of "

// causeOfCall also finds the constant or the wrapper that gave unchanged code other arguments.
func (c *comparison) causeOfCall(found call) *cause {
	u := found.in.unit
	if k := cmp.Or(u.cause, u.owner); k != nil {
		return k
	}
	if u.callCause = cmp.Or(u.callCause, found.in.nearest); u.callCause == nil {
		k := c.cause(inventory.Location{File: found.in.File, Line: found.Line}, "call", place(found.in.Location))
		u.callCause, k.aspect, k.origins = k, "call", append(k.origins, u.vertices...)
		c.findReachers(k)
		k.origins = nil
	}
	return u.callCause
}

// isOnlyWatched reports whether code is new to the lock, and no call that was followed leads to it.
func (v *vertex) isOnlyWatched() bool {
	seen := map[*vertex]bool{v: true}
	for queue := []*vertex{v}; len(queue) > 0; queue = queue[1:] {
		if queue[0].unit.owner == nil {
			return false
		}
		for _, e := range queue[0].in {
			if !e.watched && !seen[e.other] {
				seen[e.other], queue = true, append(queue, e.other)
			}
		}
	}
	return true
}

// calledBefore reports whether the baseline lists an API for one of a cause's actions.
func (c *comparison) calledBefore(k *cause, api string) bool {
	return slices.ContainsFunc(c.next.Actions, func(a *Action) bool {
		return !a.absent && slices.Contains(a.APIs, api) && slices.Contains(c.causesOf[a.id()], k)
	})
}

func (c *comparison) sayCall(k *cause, found call, drops bool) {
	object := found.API
	if found.Constants != "" {
		object += " with the constant " + quote(found.Constants)
	}
	e := effect{
		kind: DangerousCall, rest: " can now call " + object + ".", objects: []string{object},
		replaces: drops || k.dropsCall, at: inventory.Location{File: found.in.File, Line: found.Line},
	}
	switch {
	case len(k.actions) == 0:
		e.lead = "The code around the tools"
	case k.mayRun():
		e.lead = "Code that may run with "
	case found.in.isOnlyWatched():
		e.lead, e.rest = "Code that may run with ", ", if a call that cannot be followed leads there, calls "+object+"."
	case found.isEdited && found.Constants != "" && c.calledBefore(k, found.API):
		e.lead, e.rest = EditedCallLead, " has other arguments, and is now "+object+"."
	}
	if e.unsure = e.lead != ""; k.byText[key(string(e.kind), e.lead, e.rest)] == nil {
		k.say(e, k.callersOf(found.API)...)
	}
}

// callersOf names the actions that are known to call an API, or else all. A table of handlers makes each tool's
// code concern the others too.
func (k *cause) callersOf(api string) (names []string) {
	for _, a := range k.actions {
		if slices.Contains(a.APIs, api) {
			names = append(names, a.Name)
		}
	}
	if names == nil {
		return k.actionNames()
	}
	return sortedSet(names)
}

// dropVanishedHelpers reports the helpers that are no longer reached, unless an edit of code may have left them behind.
func (c *comparison) dropVanishedHelpers() {
	edits := slices.DeleteFunc(
		slices.Clone(c.causes),
		func(k *cause) bool { return len(k.origins) == 0 && !k.removesCode },
	)
	var left []string
	for _, helperKey := range c.vanished {
		switch file, name, _ := strings.Cut(helperKey, "#"); {
		case len(edits) > 0 || c.next.helpers[helperKey].digest.isConstant():
			left = append(left, helperKey)
		default:
			k := c.cause(inventory.Location{File: file}, "vanished", file)
			k.names, k.edits = append(k.names, helperKey), append(k.edits, func() { delete(c.next.helpers, helperKey) })
			k.say(
				effect{kind: EntryRemoved, lead: "Nothing reaches ", rest: " any longer, though no caller changed."},
				plainName(name, file),
			)
		}
	}
	files := sortedSet(each(left, func(helperKey string) string { return strings.SplitN(helperKey, "#", 2)[0] }))
	for _, k := range edits {
		k.left = files
	}
	c.followers = append(c.followers, follower{edits, func() {
		for _, helperKey := range left {
			delete(c.next.helpers, helperKey)
		}
	}})
}
