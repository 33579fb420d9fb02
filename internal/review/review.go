// Package review arranges changes for the person who approves them: a verdict, a summary, and an entry for
// each thing to decide. The terminal, the job summary and the map all show it. Its text is not yet escaped.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
)

// Review is some changes, arranged.
type Review struct {
	// Verdict says in a sentence whether they widen anything.
	Verdict string
	Summary []Point
	// Entries are in the order of their first changes, so what widens comes first.
	Entries []*Entry
	// Unwatched has only Excerpts: of edited files that no entry speaks for. It may be nil.
	Unwatched *Entry
	// IsCut says that lines were left out which Options.AllLines would show.
	IsCut bool
}

// Point is a sentence of the summary, under a label such as "Widens".
type Point struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Entry is the changes that are read and accepted together.
type Entry struct {
	// Change is the gravest of Changes.
	baseline.Change
	Changes []baseline.Change
	// Sentences say what is different, the gravest first.
	Sentences []string
	// Reach says who runs the code, and Way how. Either may be "".
	Reach, Way string
	Excerpts   []*Excerpt
	// Accept are the NAMEs for --accept that take these changes and no other.
	Accept []string
	// Reasons are those that the lock gives.
	Reasons []string
}

// Options say what a review is about.
type Options struct {
	// Head is the scan of the code as it is now.
	Head *composition.Assessment
	// Others are the changes that are pending too, but not under review.
	Others []baseline.Change
	// Unwatched are the other files that were edited.
	Unwatched []*baseline.Hunk
	// AllLines shows every line that is not harmless, however many there are.
	AllLines bool
}

// New arranges changes, which are sorted as baseline.Diff sorts them.
func New(changes []baseline.Change, options Options) *Review {
	w, r := newWording(options.Head, changes), &Review{}
	kinds := map[baseline.Kind]int{}
	for _, change := range slices.Concat(changes, options.Others) {
		kinds[change.Kind]++
	}
	for _, group := range fold(changes) {
		// A new tool is the cause of whatever shares its code.
		if i := slices.IndexFunc(group, isArrival); i > 0 && group[i].Severity == group[0].Severity {
			group[0], group[i] = group[i], group[0]
		}
		e := &Entry{Change: group[0], Changes: group, Excerpts: w.excerpts(group), Accept: acceptNames(group, kinds)}
		e.Sentences = w.entrySentences(e)
		e.Reach, e.Way = w.reach(e), way(e)
		for _, change := range group {
			e.Reasons = appendNew(e.Reasons, change.Reason)
		}
		r.Entries = append(r.Entries, e)
	}
	r.Verdict, r.Summary = w.summarize(changes)
	if n := len(slices.DeleteFunc(slices.Clone(r.Entries), func(e *Entry) bool { return !e.LacksReason() })); n > 0 {
		text := fmt.Sprintf("The lock gives no reason for %d of the high or critical entries below.", n)
		r.Summary = append([]Point{{"No reason", text}}, r.Summary...)
	}
	isLong := total(excerptsOf(r.Entries)) > shortReview
	if text := w.unchanged(slices.Concat(changes, options.Others)); text != "" && isLong {
		r.Summary = append(r.Summary, Point{same, text})
	}
	if len(changes) > 0 && len(options.Unwatched) > 0 {
		var text string
		text, r.Unwatched = unwatched(options.Unwatched, options.AllLines)
		r.Summary = append(r.Summary, Point{outside, text})
	}
	r.IsCut = fit(r.Entries, options.AllLines)
	return r
}

// fold groups the changes that edit the same code, and then the groups that a reader takes in as one.
func fold(changes []baseline.Change) [][]baseline.Change {
	leader := make([]int, len(changes))
	find := func(i int) int {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	join := func(i, j int) { i, j = find(i), find(j); leader[max(i, j)] = min(i, j) }
	byHunk := map[*baseline.Hunk]int{}
	for i, change := range changes {
		leader[i] = i
		for _, hunk := range change.Hunks {
			if first, known := byHunk[hunk]; known {
				join(i, first)
			}
			byHunk[hunk] = i
		}
	}
	byTopic := map[string]int{}
	for i, change := range changes {
		if topic := topicOf(change); (find(i) == i || isArrival(change)) && topic != "" {
			if first, known := byTopic[topic]; known {
				join(i, first)
			}
			byTopic[topic] = i
		}
	}
	var groups [][]baseline.Change
	position := map[int]int{}
	for i, change := range changes {
		if find(i) == i {
			position[i], groups = len(groups), append(groups, nil)
		}
		groups[position[find(i)]] = append(groups[position[find(i)]], change)
	}
	return groups
}

// topicOf is the same for changes that are read together, and "" for one that stands alone.
func topicOf(c baseline.Change) string {
	switch kind := c.Kind; {
	case len(c.Effects) > 0 && c.Effects[0].OfRename:
		return "new"
	case kind.IsRefusal(), kind == baseline.NewFinding, len(c.Effects) == 0:
		return ""
	case isArrival(c), c.Echo:
		return "new"
	case kind == baseline.ControlChanged:
		return string(kind) + c.Scope
	case c.Direction == baseline.Widens && len(c.Actions)+len(c.Controls) == 0 && len(c.Hunks) == 0:
		return string(kind) + c.File
	case c.Direction == baseline.Widens && len(c.Actions)+len(c.Controls) > 0:
		return c.Effects[0].Lead + "\n" + c.Effects[0].Rest
	case c.Direction == baseline.Changes && slices.Contains(told, kind):
		return "told"
	case c.Direction == baseline.Changes && isBare(kind), kind == baseline.SetupChanged, kind == baseline.SwitchChanged:
		return "code"
	}
	return string(c.Direction) + string(c.Kind)
}

func isArrival(c baseline.Change) bool { return c.Kind == baseline.NewAction }

// told are the kinds of change in what the model is told.
var told = []baseline.Kind{
	baseline.DescriptionChanged, baseline.InstructionsChanged, baseline.SchemaChanged, baseline.HintsChanged,
}

// isBare reports whether a kind says only that code differs.
func isBare(kind baseline.Kind) bool {
	return kind == baseline.HandlerChanged || kind == baseline.HelperChanged
}

// acceptNames uses one name for many changes, where they are all that are pending of their kind.
func acceptNames(group []baseline.Change, pending map[baseline.Kind]int) (names []string) {
	const few = 2
	held := map[baseline.Kind]int{}
	for _, change := range group {
		held[change.Kind]++
	}
	for _, change := range group {
		switch {
		case change.Accept == "":
		case len(group) > few && held[change.Kind] > 1 && held[change.Kind] == pending[change.Kind]:
			names = appendNew(names, change.Kind.AcceptName())
		default:
			names = append(names, change.Accept)
		}
	}
	return names
}

// way leads from a tool to the line. Only a change that widens, or stands alone, has one.
func way(e *Entry) string {
	if len(e.Changes) > 1 && (e.Direction != baseline.Widens || e.Kind == baseline.NewAction) {
		return ""
	}
	var steps []string
	if len(e.Actions) == 1 && !e.MayRun {
		steps = []string{e.Actions[0]}
	}
	for _, step := range e.Path {
		// The steps of a flow are clauses.
		if step.Name != "enters here" {
			steps = append(steps, strings.TrimPrefix(strings.TrimPrefix(step.Name, "passed to "), "reaches "))
		}
	}
	if steps = slices.Compact(steps); len(steps) < 2 || len(e.Path) < 2 {
		return ""
	}
	return strings.Join(steps, " → ")
}

// placeholder stands for the reason in a suggested command.
const placeholder = "WHY"

// LacksReason reports whether a change is high or critical, and the lock accepts it without a new reason.
func LacksReason(c baseline.Change) bool {
	return (c.Unexplained || c.Reason == placeholder) && c.Severity.Rank() >= composition.High.Rank()
}

// LacksReason reports whether one of the entry's changes does.
func (e *Entry) LacksReason() bool { return slices.ContainsFunc(e.Changes, LacksReason) }

// Rule is the id of the entry's kind, or of its finding's rule.
func (e *Entry) Rule() string {
	if e.Kind == baseline.NewFinding && e.Finding != nil {
		return cmp.Or(e.Finding.Rule, string(e.Kind))
	}
	return string(e.Kind)
}

func appendNew(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
