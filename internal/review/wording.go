package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

// wording knows the actions that sentences are about.
type wording struct {
	actions map[string][]*composition.Action
	// tools are the names of the actions that are tools, and arrivals those of the new actions, sorted.
	tools    map[string]bool
	arrivals []string
	// onlyRenames says that nothing differs but the names of actions.
	onlyRenames bool
}

func newWording(head *composition.Assessment, changes []baseline.Change) *wording {
	w := &wording{actions: map[string][]*composition.Action{}, tools: map[string]bool{}}
	for i := range head.Actions {
		a := &head.Actions[i]
		if w.actions[a.Name] = append(w.actions[a.Name], a); a.Kind == inventory.Tool {
			w.tools[a.Name] = true
		}
	}
	for _, change := range changes {
		for _, e := range change.Effects {
			if e.Kind == baseline.NewAction && !e.OfRename {
				w.arrivals = append(w.arrivals, e.Names...)
			}
		}
	}
	w.arrivals = sortedSet(w.arrivals)
	w.onlyRenames = !slices.ContainsFunc(changes, func(c baseline.Change) bool {
		return slices.ContainsFunc(effectsOf(c), func(e baseline.Effect) bool { return !e.OfRename })
	})
	return w
}

// effectsOf also serves a change that was made outside a comparison.
func effectsOf(c baseline.Change) []baseline.Effect {
	if c.Echo {
		return nil
	}
	if c.Effects != nil {
		return c.Effects
	}
	var effects []baseline.Effect
	for _, text := range append([]string{c.Message}, c.Details...) {
		effects = append(effects, baseline.Effect{Kind: c.Kind, Severity: c.Severity, Lead: text})
	}
	return effects
}

// merge makes one effect of those that differ only in their call, and then of those that differ only in their names.
func (w *wording) merge(changes []baseline.Change) []baseline.Effect {
	merged := w.renaming(changes)
	byText, isTold := map[string]int{}, merged != nil
	for _, change := range changes {
		effects := slices.DeleteFunc(slices.Clone(effectsOf(change)), func(e baseline.Effect) bool {
			return e.OfRename && isTold
		})
		for _, e := range joinObjects(effects) {
			text := e.Lead + "\n" + e.Rest
			if _, known := byText[text]; !known {
				byText[text], merged = len(merged), append(merged, e)
				merged[byText[text]].Names = nil
			}
			merged[byText[text]].Names = append(merged[byText[text]].Names, e.Names...)
		}
	}
	for i := range merged {
		merged[i].Names = sortedSet(merged[i].Names)
	}
	merged = joinParameters(joinObjects(merged))
	slices.SortStableFunc(merged, func(a, b baseline.Effect) int { return b.Severity.Rank() - a.Severity.Rank() })
	return merged
}

// renaming returns one effect for all the actions that are renamed, or none.
func (w *wording) renaming(changes []baseline.Change) []baseline.Effect {
	const most = 40
	all := baseline.Effect{Kind: baseline.NewAction, OfRename: true}
	var pairs []string
	for _, change := range changes {
		for _, e := range effectsOf(change) {
			if e.OfRename && e.Kind == baseline.NewAction {
				pairs, all.Severity = append(pairs, e.Objects...), e.Severity
			}
		}
	}
	if pairs = sortedSet(pairs); pairs == nil {
		return nil
	}
	all.Lead = "1 tool is renamed"
	if len(pairs) > 1 {
		all.Lead = fmt.Sprintf("%d tools are renamed", len(pairs))
	}
	// Any other change may be in code that they run.
	if w.onlyRenames {
		all.Lead += ", and otherwise the same: "
	} else {
		all.Lead += ", with the same handler: "
	}
	all.Added, all.Rest = pairs, list(pairs, most)+"."
	return []baseline.Effect{all}
}

// isRenameWithout reports whether a change renames an action, and has no effect of some kinds.
func isRenameWithout(c baseline.Change, kinds ...baseline.Kind) bool {
	return slices.ContainsFunc(c.Effects, func(e baseline.Effect) bool { return e.OfRename && e.Kind == c.Kind }) &&
		!slices.ContainsFunc(c.Effects, func(e baseline.Effect) bool { return slices.Contains(kinds, e.Kind) })
}

func joinObjects(effects []baseline.Effect) (joined []baseline.Effect) {
	byFrame, told := map[string]int{}, map[string]bool{}
	about := func(e baseline.Effect, object string) string { return strings.Join(e.Names, "\n") + "\n" + object }
	for _, e := range effects {
		for _, object := range e.Objects {
			if e.Kind == baseline.NewFlow || e.Kind == baseline.CapabilityGained {
				told[about(e, strings.TrimPrefix(object, "call "))] = true
			}
		}
	}
	for _, e := range effects {
		if len(e.Objects) == 0 || e.Kind == baseline.CapabilityGained {
			joined = append(joined, e)
			continue
		}
		before, after, _ := strings.Cut(e.Rest, listObjects(e.Objects, len(e.Objects)))
		frame := strings.Join(append([]string{e.Lead, before, after}, e.Names...), "\n")
		switch i, known := byFrame[frame]; {
		case e.Kind == baseline.DangerousCall && len(e.Objects) == 1 && told[about(e, e.Objects[0])]:
		case known && e.Rest != before:
			joined[i].Objects = slices.Concat(joined[i].Objects, e.Objects)
			joined[i].Rest = before + listObjects(joined[i].Objects, len(joined[i].Objects)) + after
		default:
			byFrame[frame], joined = len(joined), append(joined, e)
		}
	}
	return joined
}

// severalParameters are the verbs of a sentence about several.
var severalParameters = strings.NewReplacer(" reaches ", " reach ", "; it is ", "; each is ",
	" is no longer ", " are no longer ", " It is now ", " Each is now ", " is now ", " are now ")

// joinParameters makes one effect of those that say the same of several parameters.
func joinParameters(effects []baseline.Effect) (joined []baseline.Effect) {
	byFrame, parameters := map[string]int{}, map[int][]string{}
	for _, e := range effects {
		parameter, isFlow := strings.CutSuffix(e.Lead, `" of `)
		frame := strings.Join(append([]string{e.Rest}, e.Names...), "\n")
		if isFlow = isFlow && strings.HasPrefix(parameter, `"`); !isFlow {
			joined = append(joined, e)
			continue
		}
		if _, known := byFrame[frame]; !known {
			byFrame[frame], joined = len(joined), append(joined, e)
		}
		parameters[byFrame[frame]] = append(parameters[byFrame[frame]], parameter+`"`)
	}
	for i, names := range parameters {
		if len(names) > 1 {
			joined[i].Lead, joined[i].Rest = list(names, 4*mostNamed)+" of ", severalParameters.Replace(joined[i].Rest)
		}
	}
	return joined
}

// listObjects names a function once, however many arguments it is called with.
func listObjects(objects []string, most int) string {
	var phrases []string
	previous, constants := "", 0
	for _, object := range sortedSet(objects) {
		function, arguments, hasArguments := strings.Cut(object, ` with the constant "`)
		switch last := len(phrases) - 1; {
		case !hasArguments || function != previous:
			phrases, previous, constants = append(phrases, object), function, 0
		case constants == 0:
			phrases[last] += ` as it is or with the constant "` + arguments
		case constants < most:
			phrases[last] += ` or "` + arguments
		case constants == most:
			phrases[last] += " or others"
		}
		if hasArguments {
			constants++
		}
	}
	return list(phrases, most)
}

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

// plurals are the ends of sentences that differ for several names.
var plurals = strings.NewReplacer(
	" is a new tool in ", " are new tools in ", " is a new prompt in ", " are new prompts in ",
	" is a new resource in ", " are new resources in ", " is a new tool that ", " are new tools that ",
	" is new.", " are new.", " is gone.", " are gone.",
)

func (w *wording) sentence(e baseline.Effect) string {
	if len(e.Names) > 1 {
		e.Rest = plurals.Replace(e.Rest)
	}
	if e.Kind == baseline.NewAction || e.Kind == baseline.ActionRemoved || e.Kind == baseline.HelperChanged {
		return e.Lead + list(quoted(e.Names), mostNamed) + e.Rest
	}
	return capitalized(e.Lead + w.mention(e.Names) + e.Rest)
}

// naming is the sentence of an entry, which names the tools that the summary only counts.
func (w *wording) naming(e baseline.Effect) string {
	text := w.sentence(e)
	if who := w.mention(e.Names); strings.Contains(who, " of the ") && !strings.HasPrefix(who, `"`) {
		tools := slices.DeleteFunc(slices.Clone(e.Names), func(name string) bool { return !w.tools[name] })
		names := list(tools, 4*mostNamed)
		if len(tools) < len(e.Names) {
			others := slices.DeleteFunc(slices.Clone(e.Names), func(name string) bool { return w.tools[name] })
			names += "; also " + list(others, mostNamed)
		}
		return strings.Replace(text, who, who+" ("+names+")", 1)
	}
	return text
}

func capitalized(sentence string) string {
	for _, word := range []string{"all ", "both "} {
		if strings.HasPrefix(sentence, word) {
			return strings.ToUpper(sentence[:1]) + sentence[1:]
		}
	}
	return sentence
}

const mostNamed = 5

// mention says "all 40 tools" where it can, and else names the first few. The names are sorted.
func (w *wording) mention(names []string) string {
	const few = 3
	tools := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !w.tools[name] })
	switch n := len(tools); {
	case n >= few && n == len(names) && slices.Equal(names, w.arrivals):
		return fmt.Sprintf("all %d new tools", len(names))
	case n == len(w.tools) && n >= few:
		return fmt.Sprintf("all %d tools", n)
	case n > mostNamed && 2*n > len(w.tools):
		return fmt.Sprintf("%d of the %d tools", n, len(w.tools))
	}
	return list(quoted(names), mostNamed)
}

func quoted(names []string) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = `"` + name + `"`
	}
	return all
}

// list joins phrases as "a, b and c", with a count in the place of those beyond most.
func list(phrases []string, most int) string {
	if len(phrases) > most {
		phrases = append(phrases[:most-1:most-1], fmt.Sprintf("%d more", len(phrases)-most+1))
	}
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
	}
	return strings.Join(phrases, "")
}

// entrySentences leaves out that code differs where the excerpts say so, and there is more to say.
func (w *wording) entrySentences(e *Entry) (sentences []string) {
	effects := w.merge(e.Changes)
	if lead := slices.IndexFunc(effects, func(effect baseline.Effect) bool { return effect.Kind == e.Kind }); lead > 0 {
		effects = slices.Concat(effects[lead:lead+1], effects[:lead], effects[lead+1:])
	}
	var bare []baseline.Effect
	byKind := map[baseline.Kind][]baseline.Effect{}
	for _, effect := range effects {
		byKind[effect.Kind] = append(byKind[effect.Kind], effect)
	}
	for _, effect := range effects {
		switch same := byKind[effect.Kind]; {
		case saysOnlyCode(effect):
			bare = append(bare, effect)
		case effect.Kind != baseline.DangerousCall || len(same) <= mostNamed:
			sentences = append(sentences, w.naming(effect))
		case same[0].Rest == effect.Rest && same[0].Lead == effect.Lead:
			// The lines say which call is whose.
			sentences = append(sentences, capitalized(w.gist(same, 4*mostNamed)))
		}
	}
	code, silent := editedCode(e.Changes)
	text := "The code of " + list(quoted(code), mostNamed-1) + " changed."
	if len(bare) == 1 && (len(code) == 0 || len(code) == 1 && slices.Equal(code, bare[0].Names)) {
		text = w.sentence(bare[0])
	} else if len(code) == 0 {
		text = "The code below changed."
	}
	if len(silent) > 0 && len(silent) < len(code) {
		sentences = append(sentences, "Also changed, through what it refers to: "+list(quoted(silent), mostNamed)+".")
	}
	if isBare(e.Kind) && !slices.ContainsFunc(e.Changes, func(c baseline.Change) bool { return !c.Untouched }) {
		sentences = append(sentences, "No line of it differs. What a name in it refers to does, as when an import, "+
			"a constant or the package's version changes, or the lock is older than the code.")
	}
	switch {
	case bare == nil:
		return sentences
	case isBare(e.Kind) || sentences == nil:
		return append([]string{text}, sentences...)
	case len(silent) == len(code):
		return append(sentences, text)
	}
	return sentences
}

func saysOnlyCode(e baseline.Effect) bool {
	return isBare(e.Kind) && (e.Rest == " changed." || e.Rest == ".") && !strings.HasPrefix(e.Lead, "It ")
}

// editedCode names the code that some changes edit, by its lines where there are any, and then that which has none.
func editedCode(changes []baseline.Change) (all, silent []string) {
	for _, change := range changes {
		for _, e := range effectsOf(change) {
			if saysOnlyCode(e) && len(change.Hunks) == 0 {
				silent = append(silent, e.Names...)
			}
		}
		for _, hunk := range change.Hunks {
			if !hunk.OfNewTool && slices.ContainsFunc(effectsOf(change), saysOnlyCode) {
				all = append(all, hunk.Title())
			}
		}
	}
	all = sortedSet(all)
	// A local counts as its function, and a function as its class.
	silent = slices.DeleteFunc(sortedSet(silent), func(name string) bool {
		_, found := slices.BinarySearch(all, name[:max(strings.LastIndexByte(name, '.'), 0)])
		_, isShown := slices.BinarySearch(all, name)
		return found || isShown
	})
	return sortedSet(append(all, silent...)), silent
}

// reach says who runs the code of an entry, unless its sentences do.
func (w *wording) reach(e *Entry) string {
	var actions, controls, named []string
	mayRun := true
	for _, change := range e.Changes {
		if change.Echo {
			continue
		}
		actions, mayRun = append(actions, change.Actions...), mayRun && (change.MayRun || len(change.Actions) == 0)
		for _, control := range change.Controls {
			kind, _, _ := strings.Cut(control, ":")
			controls = appendNew(controls, kind)
		}
		for _, effect := range effectsOf(change) {
			if effect.Kind != baseline.HelperChanged {
				named = append(named, effect.Names...)
			}
		}
	}
	actions, named = sortedSet(actions), sortedSet(named)
	isUnnamed := func(name string) bool { _, found := slices.BinarySearch(named, name); return !found }
	switch {
	case e.Kind == baseline.NewFinding || e.Kind.IsRefusal():
	case slices.ContainsFunc(actions, isUnnamed) && mayRun:
		return "may bear on " + w.mention(actions)
	case slices.ContainsFunc(actions, isUnnamed):
		return "affects " + w.mention(actions)
	case len(actions) == 0 && len(controls) > 0 && isBare(e.Kind):
		return "affects no tool, but the code around them: " + strings.Join(controls, ", ")
	}
	return ""
}
