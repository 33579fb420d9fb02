package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
)

// The labels of a summary, in their order.
const (
	refused  = "Refused"
	widens   = "Widens"
	mayWiden = "May widen"
	changed  = "Changes"
	narrows  = "Narrows"
	lookAt   = "Look at"
)

// certain are the kinds that say what the agent can now do. Any other that is high only may widen.
var certain = []baseline.Kind{
	baseline.NewAction, baseline.NewAttachment, baseline.CapabilityGained, baseline.CheckLost, baseline.NewFlow,
	baseline.DangerousCall, baseline.NewFinding,
}

func summaryOrder() []baseline.Kind {
	kinds := slices.Clone(certain)
	for _, info := range baseline.Kinds() {
		if !slices.Contains(certain, info.Kind) {
			kinds = append(kinds, info.Kind)
		}
	}
	return kinds
}

func labelOf(e baseline.Effect) string {
	switch {
	case e.Kind.IsRefusal():
		return refused
	case slices.Contains(certain, e.Kind) && !e.IsUnsure:
		return widens
	case e.Severity.Rank() >= composition.High.Rank():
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
	for _, e := range merge(changes) {
		if byLabel[labelOf(e)] == nil {
			byLabel[labelOf(e)] = map[baseline.Kind][]baseline.Effect{}
		}
		byLabel[labelOf(e)][e.Kind] = append(byLabel[labelOf(e)][e.Kind], e)
	}
	for _, label := range []string{refused, widens, mayWiden, changed, narrows} {
		for _, kind := range summaryOrder() {
			if effects := byLabel[label][kind]; effects != nil && !isBare(kind) {
				points = append(points, Point{label, capitalized(w.gist(effects, mostNamed+1))})
			}
		}
		if code := w.codeGist(changes); label == changed && code != "" {
			points = append(points, Point{label, code})
		}
	}
	for _, text := range watchpoints(changes) {
		points = append(points, Point{lookAt, text})
	}
	switch {
	case byLabel[widens] != nil:
		verdict = "The agent can do more than before."
	case byLabel[refused] != nil:
		verdict = "No lock can accept all of this."
	case byLabel[mayWiden] != nil:
		verdict = "No tool is new or seen to gain a capability, but this may widen what the agent can do."
	default:
		verdict = "Nothing that Ambit can see widens: no new tool, capability, host, flow or dangerous call."
	}
	return verdict, points
}

// gist says effects of one kind: whole if they are few, and else by what they have in common.
func (w *wording) gist(effects []baseline.Effect, most int) string {
	const few, fewBytes = 2, 240
	var sentences, names, objects []string
	for _, e := range effects {
		sentences, names, objects = append(sentences, w.sentence(e)), append(names, e.Names...), append(objects, e.Objects...)
	}
	whole, who := strings.Join(sentences, " "), cmp.Or(w.mention(sortedSet(names)), "The code around the tools")
	switch kind := effects[0].Kind; {
	case kind == baseline.NewFinding && len(distinct(objects)) == 1:
		return fmt.Sprintf("New %s finding: %s.", effects[0].Severity, objects[0])
	case kind == baseline.NewFinding && objects != nil:
		return fmt.Sprintf("New findings, the gravest %s: %s.", effects[0].Severity, strings.Join(distinct(objects), "; "))
	case len(effects) <= few && len(whole) <= fewBytes:
		return whole
	case kind == baseline.DangerousCall:
		return "New dangerous calls: " + listObjects(objects, most) + "."
	case kind == baseline.NewFlow && strings.Contains(whole, ", unchecked."):
		return fmt.Sprintf("Arguments of %s now reach %s, some unchecked.", who, listObjects(objects, most))
	case kind == baseline.NewFlow:
		return fmt.Sprintf("Arguments of %s now reach %s, each past a check.", who, listObjects(objects, most))
	case kind == baseline.CapabilityGained && objects != nil:
		// What a tool can do comes before the calls by which it does so.
		objects = distinct(objects)
		slices.SortStableFunc(objects, func(a, b string) int { return minorness(a) - minorness(b) })
		return fmt.Sprintf("Between them, %s can now %s.", who, list(objects, 2*most))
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
	var variables, hosts, functions, libraries []string
	for _, change := range changes {
		for _, hunk := range change.Hunks {
			for _, line := range hunk.Lines {
				if line.Variable != "" {
					variables = append(variables, line.Variable)
				}
				if line.Host != "" {
					hosts = append(hosts, line.Host)
				}
				libraries = append(libraries, line.Libraries...)
				if line.Sign == '-' && line.Condition && line.Weight == baseline.Decisive {
					functions = append(functions, titleOf(hunk))
				}
			}
		}
	}
	if functions != nil {
		phrases = append(phrases, "A condition is changed or gone in "+list(sortedSet(functions), mostNamed)+".")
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

func titleOf(hunk *baseline.Hunk) string {
	if hunk.Name == "" {
		return hunk.File
	}
	return hunk.Name
}
