package composition

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/suggest"
)

// Options are the settings of one assessment. The zero value is the default.
type Options struct {
	// Rules are run beside the built-in ones.
	Rules  []Rule
	Ignore []Ignore
	// Libraries add to what Ambit knows. They take nothing away from it.
	Libraries   []Library
	Corrections []Correction
}

// Ignore silences one rule, for one tool or, where Tool is "", for all.
type Ignore struct {
	Rule   string `json:"rule" yaml:"rule"`
	Tool   string `json:"tool,omitzero" yaml:"tool"`
	Reason string `json:"reason" yaml:"reason"`
}

// Library says what some functions of a project's own library do, as an entry of data/effects does.
type Library struct {
	Language string `json:"language" yaml:"language"`
	Entry    `json:",inline" yaml:",inline"`
}

// families maps each language to the file of data/effects that it shares with its kin.
var families = map[string]string{
	"typescript": "js", "javascript": "js", "python": "python", "java": "jvm", "kotlin": "jvm",
	"go": "go", "csharp": "dotnet", "rust": "rust",
}

// Validate reports what keeps the entry from meaning anything.
func (l *Library) Validate() error {
	if families[l.Language] == "" {
		return suggest.Unknown("language", l.Language, slices.Sorted(maps.Keys(families)))
	}
	return l.validate()
}

func (e *Entry) validate() error {
	switch acts := len(e.Can) > 0 || e.By != "" || e.Sink != ""; {
	case len(e.In)+len(e.Under) == 0:
		return errors.New(`a library needs "in" or "under", with the module or type that holds its functions`)
	case acts && e.Harmless:
		return errors.New(`a harmless library has no "can" and no "by"`)
	case !acts && !e.Harmless:
		return errors.New(`a library needs "can", "by", "sink" or "harmless: true"`)
	case e.Sink != "" && !slices.Contains(inventory.SinkKinds, e.Sink):
		return suggest.Unknown("sink", e.Sink, inventory.SinkKinds)
	case len(e.At) > 0 && e.Sink == "" && e.By == "":
		return errors.New(`"at" picks the arguments for "by" or "sink"`)
	case e.By != "" && readers[e.By] == nil:
		return suggest.Unknown("reader", e.By, slices.Sorted(maps.Keys(readers)))
	}
	return checkNames(slices.Concat(e.Can, e.Reads), terms().names)
}

// Correction is an owner's word on what the tools of one name can do.
type Correction struct {
	Tool string `json:"tool" yaml:"tool"`
	// Scope, if set, is the key of the one scope that is meant.
	Scope  string   `json:"scope,omitzero" yaml:"scope"`
	Can    wordList `json:"can,omitempty" yaml:"can"`
	Cannot wordList `json:"cannot,omitempty" yaml:"cannot"`
	Reason string   `json:"reason" yaml:"reason"`
}

// Validate reports what keeps the correction from meaning anything.
func (c *Correction) Validate() error {
	switch {
	case c.Tool == "":
		return errors.New("a correction needs a tool")
	case len(c.Can)+len(c.Cannot) == 0:
		return errors.New(`a correction needs "can" or "cannot"`)
	case slices.ContainsFunc(c.Can, func(name string) bool { return slices.Contains(c.Cannot, name) }):
		return errors.New(`a correction has the same capability under "can" and "cannot"`)
	case strings.TrimSpace(c.Reason) == "":
		return errors.New("a correction needs a reason, for the next person who reads it")
	}
	return checkNames(slices.Concat(c.Can, c.Cannot), terms().names[:len(terms().Capabilities)])
}

func checkNames(names, valid []string) error {
	for _, name := range names {
		if !slices.Contains(valid, name) {
			return suggest.Unknown("capability", name, valid)
		}
	}
	return nil
}

func (o *Options) check(rules []Rule) error {
	ids := make([]string, len(rules))
	for i, rule := range rules {
		if ids[i] = rule.ID; i > 0 && ids[i-1] == rule.ID {
			return fmt.Errorf("two rules have the id %q", rule.ID)
		}
	}
	for _, ignore := range o.Ignore {
		if !slices.Contains(ids, ignore.Rule) {
			return fmt.Errorf("cannot ignore unknown rule %q; use %s", ignore.Rule, suggest.OneOf(ids))
		}
	}
	var problems []error
	for i := range o.Libraries {
		problems = append(problems, o.Libraries[i].Validate())
	}
	for i := range o.Corrections {
		problems = append(problems, o.Corrections[i].Validate())
	}
	return errors.Join(problems...)
}

// correct applies the corrections that name the tool. What one denies stays on record, and
// where two disagree the tool keeps the capability.
func (t *tool) correct(corrections []Correction) {
	corrections = slices.DeleteFunc(slices.Clone(corrections), func(c Correction) bool {
		return c.Scope != "" && c.Scope != t.Scope
	})
	slices.SortStableFunc(corrections, func(a, b Correction) int { return strings.Compare(a.Reason, b.Reason) })
	for _, c := range corrections {
		for _, name := range c.Cannot {
			if fact := t.facts.find(name); fact != nil {
				t.Denied = append(t.Denied, Denial{Name: name, Reason: c.Reason})
				t.facts = slices.DeleteFunc(t.facts, func(fact Capability) bool { return fact.Name == name })
			}
		}
	}
	for _, c := range corrections {
		for _, name := range c.Can {
			t.facts.add(name, Evidence{Source: fromSettings, Text: c.Reason})
		}
	}
	t.Denied = slices.DeleteFunc(t.Denied, func(d Denial) bool { return t.facts.find(d.Name) != nil })
	slices.SortFunc(t.Denied, func(a, b Denial) int { return strings.Compare(a.Name, b.Name) })
}

// Sinks returns the dangerous functions among a project's own libraries, for a scan to follow arguments to.
func Sinks(libraries []Library) []inventory.Sink {
	var sinks []inventory.Sink
	for _, l := range libraries {
		if l.Sink != "" {
			sinks = append(sinks, inventory.Sink{
				Family: families[l.Language], In: l.In, Under: l.Under, Calls: l.Calls, Kind: l.Sink, At: l.At,
			})
		}
	}
	return sinks
}
