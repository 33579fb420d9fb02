package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unique"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/secrets"
)

const (
	// maxFacts bounds the checks that are kept for one value or one place.
	maxFacts = 32
	// maxOperand bounds how much of a constant a check's words show.
	maxOperand = 60
)

// check is a test or an escape at one place.
type check struct {
	// name is a key of the data's checks.
	name string
	// operand is the constant that it rests on, with holes, and label the name of that.
	operand, label string
	at             *ir.Node
	// test is equal for checks of one name and operand. Facts are compared far more often than they are made.
	test unique.Handle[[2]string]
	// picks says that it holds only because a branch was taken, whose other side is not seen to refuse.
	picks bool
}

// fact says that a check was made of a source, and how it came out.
type fact struct {
	source
	*check
	fails bool
	// choice marks a test that picks a case or asks a cache, whose failing constrains nothing.
	choice bool
}

// about reports whether two facts come from one test of one source, whatever its outcome.
func (f fact) about(other fact) bool {
	return f.test == other.test && f.source == other.source
}

// indexAbout returns the place of the fact that is about the same as f, or -1.
func indexAbout(facts []fact, f *fact) int {
	for i := range facts {
		if known := &facts[i]; known.test == f.test && known.source == f.source {
			return i
		}
	}
	return -1
}

// covers reports whether a holds every fact of b.
func covers(a, b []fact) bool {
	if len(a) >= len(b) && same(a[:len(b)], b) {
		return true
	}
	for i := range b {
		if at := indexAbout(a, &b[i]); at < 0 || a[at].fails != b[i].fails {
			return false
		}
	}
	return true
}

func (f fact) equal(other fact) bool { return f.about(other) && f.fails == other.fails }

// addFact keeps the first outcome of each test.
func addFact(facts []fact, f fact) []fact {
	if len(facts) >= maxFacts || indexAbout(facts, &f) >= 0 {
		return facts
	}
	return append(slices.Clip(facts), f)
}

func joinFacts(a, b []fact) []fact {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 || len(a) >= len(b) && &a[0] == &b[0] {
		return a
	}
	a = slices.Clip(a)
	for i := range b {
		if len(a) < maxFacts && indexAbout(a, &b[i]) < 0 {
			a = append(slices.Grow(a, min(len(b)-i, maxFacts-len(a))), b[i])
		}
	}
	return a
}

func negated(facts []fact) []fact {
	facts = slices.Clone(facts)
	for i := range facts {
		facts[i].fails = !facts[i].fails
	}
	return facts
}

func factsWithin(facts []fact, s source) []fact {
	apart := func(f fact) bool { return !f.within(s) }
	if !slices.ContainsFunc(facts, apart) {
		return facts
	}
	return slices.DeleteFunc(slices.Clone(facts), apart)
}

// constraining drops the facts that only say which way was not taken.
func constraining(facts []fact) []fact {
	idle := func(f fact) bool { return f.choice && f.fails }
	if !slices.ContainsFunc(facts, idle) {
		return facts
	}
	return slices.DeleteFunc(slices.Clone(facts), idle)
}

// picking returns facts with checks of their own, which only pick a branch until they are confirmed.
func picking(facts []fact) []fact {
	facts = slices.Clone(facts)
	for i := range facts {
		own := *facts[i].check
		own.picks, facts[i].check = true, &own
	}
	return facts
}

// confirm makes requirements of facts from picking.
func confirm(facts ...fact) {
	for _, f := range facts {
		f.picks = false
	}
}

func newCheck(name string, operand *value, at *ir.Node) *check {
	c := &check{name: name, operand: operand.text, label: operand.label, at: at}
	if len(operand.lists)+len(operand.fields) > 0 {
		var words []string
		for _, list := range operand.lists {
			for _, element := range list {
				words = append(words, element.text)
			}
		}
		for _, f := range operand.fields {
			words = append(words, f.name)
		}
		slices.Sort(words)
		c.operand = strings.Join(slices.Compact(words), ", ")
	}
	c.test = unique.Make([2]string{name, c.operand})
	return c
}

// tested returns the facts that hold where a test of a value succeeds.
func tested(subject *value, c *check, choice bool) []fact {
	var facts []fact
	for _, t := range subject.allTaints() {
		facts = addFact(facts, fact{source: t.source, check: c, choice: choice})
	}
	return facts
}

// escaped returns a value that has passed an escape.
func escaped(v *value, c *check) *value {
	return v.withTaints(func(t taint) taint {
		t.checks = addFact(t.checks, fact{source: t.source, check: c})
		return t
	})
}

// The checks that operators make. The others are named only in the data.
const (
	equalsCheck   = "equals"
	containsCheck = "contains"
	memberCheck   = "member"
	nameCheck     = "name"
	dataCheck     = "data"
	replaceCheck  = "replace"
)

// wording is what the data says of one kind of check. "%" stands for its operand.
type wording struct {
	Holds string `yaml:"holds"`
	// Fails is empty for an escape.
	Fails string `yaml:"fails"`
	// Path replaces Holds for a file's path, where the operand is no constant word.
	Path string `yaml:"path"`
	// Reversed names the check that is meant where the input is not the first operand.
	Reversed string `yaml:"reversed"`
	// Unknown stands for an operand that has neither a value nor a name.
	Unknown string `yaml:"unknown"`
	// For lists the kinds of flow that it bears on, if not all.
	For words `yaml:"for"`
}

// record returns a fact as it is reported for a kind of flow.
func (f fact) record(kind inventory.FlowKind, at inventory.Location) (c inventory.Check, ok bool) {
	w := common().Checks[f.name]
	if w.For != nil && !slices.Contains(w.For, string(kind)) {
		return c, false
	}
	c = inventory.Check{ID: f.name, Kind: inventory.CheckTest, Text: w.Holds, Location: at}
	switch {
	case w.Fails == "":
		c.Kind = inventory.CheckEscape
	case f.fails:
		c.ID, c.Text = "not-"+c.ID, w.Fails
	case kind == inventory.FlowPath && w.Path != "" && (f.label != "" || strings.Contains(f.operand, hole)):
		c.Text = w.Path
	}
	if strings.Contains(w.Holds, "%") {
		if f.operand != hole {
			c.ID += ":" + inventory.SumOf([]byte(f.operand)).String()[:8]
		}
		c.Text = strings.Replace(c.Text, "%", f.shown(c.Text == w.Path), 1)
	}
	if f.picks {
		c.Text = inventory.AsBranch(c.Text)
	}
	return c, true
}

// shown words the operand: a constant by its value, anything else by its name.
func (c *check) shown(folder bool) string {
	switch known := strings.Trim(c.operand, hole+", "); {
	case folder && (c.label != "" || strings.Contains(c.operand, hole)):
		return cmp.Or(c.label, "a set folder")
	case strings.Contains(c.operand, hole) && (known == "" || c.label != ""):
		return cmp.Or(c.label, common().Checks[c.name].Unknown, "a value known only at run time")
	}
	text := []rune(secrets.Mask(strings.ReplaceAll(c.operand, hole, "…")))
	if len(text) > maxOperand {
		text = append(text[:maxOperand-1], '…')
	}
	if strconv.CanBackquote(string(text)) {
		return "`" + string(text) + "`"
	}
	return strconv.Quote(string(text))
}
