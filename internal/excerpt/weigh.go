package excerpt

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/secrets"
)

// hunk is a Hunk while it is made.
type hunk struct {
	*baseline.Hunk
	edits []*weighed
}

type weighed struct {
	*edit
	baseline.Line
	claim claim
	hunk  *hunk
}

// scale knows what the scan found on the present lines.
type scale struct {
	// dangerous are the lines with a dangerous call, an address, or a flow's step or check,
	// and logs those that start a log line.
	dangerous, logs map[inventory.Location]bool
	// outward are the lines that call first-party code which leads to a dangerous call.
	outward map[inventory.Location]bool
	// libraries are the library functions that each line calls.
	libraries map[inventory.Location][]string
	// known holds the variables and hosts of the former files, and the last names of what they call.
	known map[string]bool
	// went holds the keys of the lines that went, and extracted those of the lines of new functions.
	went, extracted map[string]bool
}

func newScale(head *composition.Assessment, former []*source, edits map[string][]*edit) *scale {
	s := &scale{
		dangerous: map[inventory.Location]bool{}, logs: map[inventory.Location]bool{},
		libraries: map[inventory.Location][]string{}, outward: outwardLines(head),
		known: map[string]bool{}, went: map[string]bool{}, extracted: map[string]bool{},
	}
	// The call in a wrapper is listed only in its callers.
	apis := map[string]bool{}
	for symbol := range head.Inventory.Symbols() {
		for _, call := range head.Calls(symbol) {
			apis[outline(call.API)] = true
		}
	}
	for symbol := range head.Inventory.Symbols() {
		if edits[symbol.File] == nil {
			continue
		}
		for _, call := range head.Calls(symbol) {
			s.dangerous[inventory.Location{File: symbol.File, Line: call.Line}] = true
		}
		for _, url := range symbol.URLs {
			s.dangerous[inventory.Location{File: symbol.File, Line: url.Line}] = true
		}
		for _, use := range symbol.Uses {
			if at := (inventory.Location{File: symbol.File, Line: use.Line}); use.Called && use.Module != "" && use.Path != nil {
				s.libraries[at] = append(s.libraries[at], use.Path[len(use.Path)-1])
				s.dangerous[at] = s.dangerous[at] || apis[outline(use.Module+"."+use.Path[len(use.Path)-1])]
			}
		}
		for _, number := range symbol.Logs {
			s.logs[inventory.Location{File: symbol.File, Line: number}] = true
		}
	}
	for _, action := range head.Actions {
		for _, flow := range action.Flows {
			s.dangerous[inventory.Location{File: flow.File, Line: flow.Line}] = true
			for _, step := range flow.Path {
				s.dangerous[inventory.Location{File: step.File, Line: step.Line}] = true
			}
			for _, check := range flow.Checks {
				s.dangerous[inventory.Location{File: check.File, Line: check.Line}] = true
			}
		}
	}
	for _, source := range former {
		for _, l := range source.lines {
			s.known[l.variable], s.known[l.host] = true, true
			for _, call := range l.calls {
				s.known[lastName(call)] = true
			}
		}
		for _, e := range edits[source.file] {
			if !e.came {
				s.went[e.key] = true
			} else if e.block.isFresh {
				s.extracted[e.key] = true
			}
		}
	}
	return s
}

func outwardLines(head *composition.Assessment) map[inventory.Location]bool {
	type call struct {
		from *inventory.Symbol
		line int
	}
	callers, lines := map[*inventory.Symbol][]call{}, map[inventory.Location]bool{}
	var queue []*inventory.Symbol
	for symbol := range head.Inventory.Symbols() {
		for _, ref := range symbol.Refs {
			if !ref.Watched {
				callers[ref.To] = append(callers[ref.To], call{symbol, ref.Line})
			}
		}
		if len(head.Calls(symbol)) > 0 {
			queue = append(queue, symbol)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, c := range callers[queue[0]] {
			lines[inventory.Location{File: c.from.File, Line: c.line}], queue = true, append(queue, c.from)
		}
		delete(callers, queue[0])
	}
	return lines
}

// side is what the lines that came, or those that went, hold.
type side struct{ calls, shapes, keys map[string]bool }

func (s *scale) weigh(h *hunk) {
	sides := map[bool]side{}
	for _, came := range []bool{false, true} {
		sides[came] = side{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	}
	for _, w := range h.edits {
		sides[w.came].shapes[w.shape], sides[w.came].keys[w.key] = true, true
		for _, call := range w.calls {
			sides[w.came].calls[call] = true
		}
	}
	for _, w := range h.edits {
		w.Sign, w.Text, w.IsCode = '-', w.text, w.isCode && !w.isText
		if w.came {
			w.Sign, w.Number = '+', w.number
		}
		if s.isHarmless(w) {
			continue
		}
		other := sides[!w.came]
		if w.text != masked && !w.isLog {
			w.Calls = slices.DeleteFunc(slices.Clone(w.calls), func(call string) bool { return other.calls[call] })
			s.noteNovelties(w)
		}
		w.Condition = w.isCondition && !w.isErrorTest && !other.keys[w.key] && (w.came || !s.extracted[w.key])
		w.Value = !w.came && w.IsCode && w.function == "" && w.at != nil && w.claim.Part == "" && !w.isImport &&
			!w.isCondition && w.calls == nil && w.shape != w.key && !other.keys[w.key] && !s.extracted[w.key]
		w.Weight = s.weightOf(w, other, len(h.edits))
	}
	h.keepBranchesFilled(s.logs)
	var previous *weighed
	for _, w := range h.edits {
		if w.Weight == baseline.Harmless {
			continue
		}
		// A test is read together with the way out that it takes.
		if previous != nil && previous.Condition && previous.came == w.came && (w.isThrow || w.isReturn) {
			w.Weight = max(w.Weight, previous.Weight)
		}
		previous = w
	}
	h.keepStatementsWhole()
}

// noteNovelties finds what a line uses that the former files did not.
func (s *scale) noteNovelties(w *weighed) {
	if !w.came {
		return
	}
	at := inventory.Location{File: w.file, Line: w.number}
	w.Dangerous, w.Outward = s.dangerous[at], s.outward[at]
	if w.IsCode && !w.isImport && !w.isThrow && !s.went[w.key] {
		w.Loosens = loosening().FindString(w.text)
	}
	if !s.known[w.variable] {
		w.Variable = secrets.Mask(w.variable)
	}
	if !s.known[w.host] && strings.Contains(w.text, w.host) {
		w.Host = w.host
	}
	for _, call := range w.Calls {
		if name := lastName(call); !s.known[name] && call[0] != '.' && slices.Contains(s.libraries[at], name) {
			w.Libraries = append(w.Libraries, call)
		}
	}
}

func lastName(call string) string { return call[strings.LastIndexByte(call, '.')+1:] }

// outline is the first and last names of a library's function.
func outline(api string) string { return api[:strings.IndexAny(api+".", "./")] + " " + lastName(api) }

func (s *scale) isHarmless(w *weighed) bool {
	b := w.block
	switch {
	case b.isLayout, w.isDoc:
		return true
	case w.isCode && w.isPunctuation() && !w.isText:
		// A bracket that moves by itself changes what a block holds.
		isWord := func(l *line) bool { return !l.isPunctuation() }
		return slices.ContainsFunc(b.went, isWord) || slices.ContainsFunc(b.came, isWord)
	case isArrival(w.claim.change) && w.claim.Part != "" && w.claim.Part != "handler":
		// The entry of a new tool says what it declares.
		return true
	case w.statement == 0 || w.lines[w.statement-1].starts > 1:
		return false
	case w.came:
		return s.logs[inventory.Location{File: w.file, Line: w.statement}]
	}
	return w.isLog
}

// short is the most lines of a constant, a data file or a statement that count as one thing.
const short = 12

func (s *scale) weightOf(w *weighed, other side, size int) baseline.Weight {
	isNew := w.block.isFresh || isArrival(w.claim.change)
	isMoved := w.came && w.block.isFresh && s.went[w.key] || !w.came && s.extracted[w.key]
	// A constant text of several lines is most often a prompt.
	isTold := w.claim.Part == "description" || w.claim.change.Kind == baseline.InstructionsChanged ||
		w.isText && w.function == "" && !isNew
	switch {
	case w.came && (s.dangerous[inventory.Location{File: w.file, Line: w.number}] || w.IsGrave() || isTold):
		return baseline.Decisive
	case w.Outward && !isMoved:
		return baseline.Decisive
	case w.isLog:
		// The scan did not find it harmless, so it may write a secret.
		return baseline.Telling
	case isMoved, w.isImport && !other.shapes[w.shape], w.came && w.isCode && !w.hasCode && w.function == "":
		return baseline.Ordinary
	case w.at == nil:
		return telling(w.Condition || w.isThrow || w.isSignature)
	case !w.isCode || w.isText || w.claim.Part == "schema":
		// The head of a new file says what it is.
		if size <= short || !w.isCode && w.came && w.number <= short {
			return baseline.Decisive
		}
		// What the model is no longer told may have held it back.
		return telling(w.came || isTold)
	case isNew:
		return telling(len(w.Calls) > 0 || w.Condition)
	case w.isThrow:
		return telling(true)
	case w.Condition, w.isChoice && !w.came && !other.keys[w.key], len(w.Calls) > 0,
		!w.came && w.isErrorTest && !other.keys[w.key],
		// One more route or request, through a function that the other side calls too.
		w.came && len(w.calls) > 0 && w.shape != w.key && !other.keys[w.key]:
		return baseline.Decisive
	case other.shapes[w.shape] && w.shape != w.key && !other.keys[w.key], w.function == "" && size <= short:
		// A constant has another value.
		return baseline.Decisive
	}
	return telling(w.isSignature || w.isReturn || w.isChoice || other.keys[w.key] ||
		w.claim.change.Direction == baseline.Widens)
}

func telling(is bool) baseline.Weight {
	if is {
		return baseline.Telling
	}
	return baseline.Ordinary
}

// keepBranchesFilled shows a log line that is all that a new branch does, since the branch would look cut.
func (h *hunk) keepBranchesFilled(logs map[inventory.Location]bool) {
	for i, w := range h.edits[1:] {
		opener := h.edits[i]
		isLog := w.isLog || logs[inventory.Location{File: w.file, Line: w.number}]
		if w.Weight != baseline.Harmless || !w.came || !isLog || !opener.came || opener.indent >= w.indent ||
			opener.Weight == baseline.Harmless || opener.isLog || opener.isSignature {
			continue
		}
		if nextOf(w.line, w.indent) == nil {
			w.Weight = baseline.Ordinary
		}
	}
}

// keepStatementsWhole gives the lines of a short statement the weight of its heaviest.
func (h *hunk) keepStatementsWhole() {
	for edits := h.edits; len(edits) > 0; {
		n, heaviest := 0, baseline.Harmless
		for ; n < len(edits) && edits[n].statement == edits[0].statement && edits[n].came == edits[0].came; n++ {
			heaviest = max(heaviest, edits[n].Weight)
		}
		for _, w := range edits[:n] {
			if n <= short/2 && w.statement > 0 && w.Weight > baseline.Harmless {
				w.Weight = heaviest
			}
		}
		edits = edits[n:]
	}
}
