package review

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
)

// The labels of a summary, in their order.
const (
	refused  = "Refused"
	widens   = "Widens"
	mayWiden = "May widen"
	renames  = "Renames"
	changed  = "Changes"
	narrows  = "Narrows"
	lookAt   = "Look at"
	same     = "Same"
	outside  = "Unwatched"
)

// certain are the kinds that say what the agent can now do. Any other that is high only may widen.
var certain = []baseline.Kind{
	baseline.NewAction, baseline.NewAttachment, baseline.CapabilityGained, baseline.CheckLost, baseline.NewFlow,
	baseline.DangerousCall, baseline.NewFinding,
}

func summaryOrder() []baseline.Kind {
	kinds := append(slices.Clone(certain), baseline.SchemaChanged)
	for _, info := range baseline.Kinds() {
		if !slices.Contains(kinds, info.Kind) {
			kinds = append(kinds, info.Kind)
		}
	}
	return kinds
}

func labelOf(e baseline.Effect) string {
	switch {
	case e.Kind.IsRefusal():
		return refused
	case e.OfRename && e.Kind == baseline.NewAction:
		return renames
	case slices.Contains(certain, e.Kind) && !e.IsUnsure:
		return widens
	case e.Severity.Rank() >= composition.High.Rank(), e.Kind == baseline.SchemaChanged && len(e.Added) > 0:
		// With a new parameter, the model may choose what was fixed.
		return mayWiden
	case isBare(e.Kind) || e.Kind == baseline.ActionMoved || e.Kind == baseline.ScopeRenamed:
	case e.Severity == composition.Low:
		return narrows
	}
	return changed
}

// summarize gives each kind of effect a line or two, however many changes have it.
func (w *wording) summarize(changes []baseline.Change) (verdict string, points []Point) {
	byLabel := map[string]map[baseline.Kind][]baseline.Effect{}
	for _, e := range w.merge(changes) {
		if byLabel[labelOf(e)] == nil {
			byLabel[labelOf(e)] = map[baseline.Kind][]baseline.Effect{}
		}
		byLabel[labelOf(e)][e.Kind] = append(byLabel[labelOf(e)][e.Kind], e)
	}
	for _, label := range []string{refused, widens, mayWiden, renames, changed, narrows} {
		for _, kind := range summaryOrder() {
			if effects := byLabel[label][kind]; effects != nil && !isBare(kind) {
				text := capitalized(w.gist(effects, mostNamed+1))
				if kind == baseline.SchemaChanged {
					text += nestedMembers(changes)
				}
				points = append(points, Point{label, text})
			}
		}
		if code := w.codeGist(changes); label == changed && code != "" {
			points = append(points, Point{label, code})
		}
	}
	watched := watchpoints(changes)
	for _, text := range watched {
		points = append(points, Point{lookAt, text})
	}
	switch {
	case byLabel[widens] != nil:
		verdict = "The agent can do more than before."
	case byLabel[refused] != nil:
		verdict = "No lock can accept all of this."
	case byLabel[mayWiden] != nil:
		verdict = "No tool is new or seen to gain a capability, but this may widen what the agent can do."
	case byLabel[renames] != nil && len(points) == 1:
		verdict = "Tools have new names, which clients' allow and deny lists may depend on."
	case byLabel[renames] != nil:
		verdict = "Tools have new names, and none is seen to gain a capability."
		if watched != nil {
			verdict += ` But see "Look at".`
		}
	case watched != nil:
		verdict = `Nothing that Ambit can see widens, but check what is under "Look at".`
	default:
		verdict = "Nothing that Ambit can see widens: no new tool, capability, host, flow or dangerous call."
	}
	return verdict, points
}

// gist says effects of one kind: whole if they are few, and else by what they have in common.
func (w *wording) gist(effects []baseline.Effect, most int) string {
	const few, fewBytes = 2, 240
	var sentences, names, objects, added []string
	for _, e := range effects {
		added = append(added, e.Added...)
		sentences, names, objects = append(sentences, w.sentence(e)), append(names, e.Names...), append(objects, e.Objects...)
	}
	whole, who := strings.Join(sentences, " "), cmp.Or(w.mention(sortedSet(names)), "The code around the tools")
	switch kind := effects[0].Kind; {
	case effects[0].OfRename && kind == baseline.NewAction:
		return effects[0].Lead + list(added, mostNamed-1) + "."
	case kind == baseline.NewFinding && len(distinct(objects)) == 1:
		return fmt.Sprintf("New %s finding: %s.", effects[0].Severity, objects[0])
	case kind == baseline.NewFinding && objects != nil:
		return fmt.Sprintf("New findings, the gravest %s: %s.", effects[0].Severity, strings.Join(distinct(objects), "; "))
	case len(effects) <= few && len(whole) <= fewBytes, kind == baseline.ControlChanged && len(effects) <= most:
		return whole
	case kind == baseline.CheckLost && len(effects) == 2 && effects[0].Lead == effects[1].Lead &&
		slices.Equal(effects[0].Names, effects[1].Names):
		return sentences[0] + " 1 more of this kind is below."
	case kind == baseline.DangerousCall &&
		!slices.ContainsFunc(effects, func(e baseline.Effect) bool { return e.Lead != baseline.EditedCallLead }):
		return "Dangerous calls have other arguments, and are now " + listObjects(objects, most) + "."
	case kind == baseline.DangerousCall:
		return "New dangerous calls: " + listObjects(objects, most) + "."
	case kind == baseline.NewFlow && strings.Contains(whole, ", unchecked."):
		return fmt.Sprintf("Arguments of %s now reach %s, some unchecked.", who, listObjects(objects, most))
	case kind == baseline.NewFlow:
		return fmt.Sprintf("Arguments of %s now reach %s, each past a check.", who, listObjects(objects, most))
	case kind == baseline.CapabilityGained && objects != nil:
		// What a tool can do comes before the calls by which it does so.
		objects = distinct(objects)
		slices.SortStableFunc(objects, func(a, b string) int {
			return cmp.Or(minorness(a)-minorness(b), changesFirst(a, b))
		})
		can := baseline.ListAbilities(objects[:min(len(objects), 2*most)])
		if len(objects) > 2*most {
			can += fmt.Sprintf(" (%d more below)", len(objects)-2*most)
		}
		return fmt.Sprintf("Between them, %s can now %s.", who, can)
	case kind == baseline.SchemaChanged && added != nil:
		return "New parameters: " + list(quoted(distinct(added)), most) + ". The input schema of " + who + " changed."
	case kind == baseline.SchemaChanged:
		return "The input schema of " + who + " changed."
	case len(effects) > few:
		return fmt.Sprintf("%s %d more of this kind are below.", sentences[0], len(effects)-1)
	}
	return whole
}

func minorness(ability string) int {
	verb, _, _ := strings.Cut(ability, " ")
	return slices.Index([]string{"reach", "indirectly", "call"}, verb)
}

// changingVerbs are in the names of calls that change something outside the program.
var changingVerbs = strings.Fields(`cancel change commit create delete deploy destroy drop exec execute insert kill
	patch post publish purge put remove rerun restart revoke rollback send terminate trigger truncate unlink update
	upload write`)

// changesState goes by the first word of a function's own name.
func changesState(call string) bool {
	name := call[strings.LastIndexByte(call, '.')+1:]
	if end := strings.IndexFunc(name[min(1, len(name)):], func(r rune) bool { return !unicode.IsLower(r) }); end >= 0 {
		name = name[:end+1]
	}
	return slices.Contains(changingVerbs, strings.ToLower(name))
}

func changesFirst(a, b string) int {
	switch first := changesState(a); {
	case first == changesState(b):
		return 0
	case first:
		return -1
	}
	return 1
}

// nestedMembers names the keys that start the outermost new lines of a schema, since a lock lists no nested member.
func nestedMembers(changes []baseline.Change) string {
	var names []string
	for _, change := range changes {
		if change.Kind != baseline.SchemaChanged || change.Before+change.After != "" {
			continue
		}
		for _, hunk := range change.Hunks {
			names = append(names, newKeys(hunk.Lines)...)
		}
	}
	if names == nil {
		return ""
	}
	return " New in it: " + list(quoted(distinct(names)), mostNamed+1) + "."
}

var leadingKey = regexp.MustCompile(`^(\s*)["']?(\w+)["']?\??:\s`)

func newKeys(lines []baseline.Line) (keys []string) {
	outermost, former := math.MaxInt, map[string]bool{}
	for _, line := range lines {
		switch m := leadingKey.FindStringSubmatch(line.Text); {
		case m == nil || !line.IsCode:
		case line.Sign == '-':
			former[m[2]] = true
		case line.Sign == '+' && len(m[1]) < outermost:
			outermost, keys = len(m[1]), []string{m[2]}
		case line.Sign == '+' && len(m[1]) == outermost:
			keys = append(keys, m[2])
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return former[key] })
}

// distinct keeps the first of each item.
func distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool {
		known := seen[item]
		seen[item] = true
		return known
	})
}

// codeGist says how much code changed, apart from that of new tools.
func (w *wording) codeGist(changes []baseline.Change) string {
	var actions []string
	seen, signs := map[*baseline.Hunk]bool{}, map[byte]int{}
	for _, change := range changes {
		if isArrival(change) || !slices.ContainsFunc(effectsOf(change), saysOnlyCode) {
			continue
		}
		actions = append(actions, change.Actions...)
		for _, hunk := range change.Hunks {
			for _, line := range hunk.Lines {
				if !seen[hunk] {
					signs[line.Sign]++
				}
			}
			seen[hunk] = true
		}
	}
	names, _ := editedCode(changes)
	if names == nil {
		return ""
	}
	text := "The code of " + list(quoted(names), mostNamed-1)
	if len(seen) > 0 {
		text += fmt.Sprintf(" (+%d −%d lines)", signs['+'], signs['-'])
	}
	if actions = sortedSet(actions); len(actions) == 0 {
		return text + ", which stands around the tools."
	} else if !slices.Equal(actions, names) {
		text += ", behind " + w.mention(actions)
	}
	return text + "."
}

// watchpoints names what can widen without Ambit seeing it, so that the reader looks for it in the lines.
func watchpoints(changes []baseline.Change) (phrases []string) {
	var variables, hosts, functions, values, libraries, changing, loosening []string
	for _, change := range changes {
		for _, hunk := range change.Hunks {
			for _, line := range hunk.Lines {
				if line.Variable != "" {
					variables = append(variables, line.Variable)
				}
				if line.Host != "" {
					hosts = append(hosts, line.Host)
				}
				if line.Loosens != "" {
					loosening = append(loosening, "`"+line.Loosens+"` in "+hunk.Title())
				}
				libraries = append(libraries, line.Libraries...)
				if line.Sign == '+' && !hunk.OfNewTool && hunk.Note != "new" {
					changing = append(changing, line.Calls...)
				}
				if line.Value && change.Kind == baseline.HelperChanged && line.Moved == "" {
					values = append(values, hunk.Title())
				}
				if line.Sign == '-' && line.Condition && line.Weight == baseline.Decisive && line.Moved == "" {
					functions = append(functions, hunk.Title())
				}
			}
		}
	}
	if loosening != nil {
		phrases = append(phrases, "By its words, may turn a protection off: "+list(distinct(loosening), mostNamed)+".")
	}
	changing = slices.DeleteFunc(distinct(changing), func(call string) bool {
		return !strings.Contains(call, ".") || !changesState(call) || slices.Contains(libraries, call)
	})
	if len(changing) > 0 {
		phrases = append(phrases, "Newly called, and by its name changes something: "+list(changing, mostNamed)+".")
	}
	slices.SortStableFunc(libraries, changesFirst)
	if functions != nil {
		phrases = append(phrases, "A condition is changed or gone in "+list(sortedSet(functions), mostNamed)+".")
	}
	if values != nil {
		phrases = append(phrases, "A constant, which may be a switch or a limit, is changed or gone in "+
			list(sortedSet(values), mostNamed)+".")
	}
	if hosts != nil {
		phrases = append(phrases, "Newly named in the code: "+list(sortedSet(hosts), 2*mostNamed)+".")
	}
	if variables != nil {
		phrases = append(phrases, "Newly read from the environment: "+list(sortedSet(variables), 2*mostNamed)+".")
	}
	if libraries != nil {
		phrases = append(phrases, "Newly called from libraries: "+list(distinct(libraries), mostNamed+3)+".")
	}
	return phrases
}
