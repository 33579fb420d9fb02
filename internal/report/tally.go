package report

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/alert"
)

// tally counts what a scan found.
type tally struct {
	Actions       int `json:"actions"`
	Resources     int `json:"resources"`
	Prompts       int `json:"prompts"`
	Controls      int `json:"controls"`
	Scopes        int `json:"scopes"`
	Gate          int `json:"gate"`
	Review        int `json:"review_fail_closed"`
	Pass          int `json:"pass_through"`
	Findings      int `json:"findings"`
	Unresolved    int `json:"unresolved"`
	Gaps          int `json:"gaps"`
	Files         int `json:"files"`
	AgentSettings int `json:"agent_configuration"`

	// decided counts the decisions of resources and prompts too, as a table of them all shows.
	decided map[composition.Decision]int
}

func tallyOf(a *composition.Assessment) tally {
	registrations, agentSettings := alert.SplitUnresolved(a.Inventory)
	t := tally{
		Controls: len(a.Inventory.Controls),
		Findings: len(a.Findings),
		Unresolved: len(
			registrations,
		),
		AgentSettings: len(agentSettings),
		Gaps:          len(a.Inventory.Gaps),
		Files:         len(a.Inventory.Files),
	}
	scopes := map[string]bool{}
	t.decided = map[composition.Decision]int{}
	for _, action := range a.Actions {
		scopes[action.Scope] = true
		t.decided[action.Classification.Decision]++
		switch action.Kind {
		case inventory.Resource:
			t.Resources++
			continue
		case inventory.Prompt:
			t.Prompts++
			continue
		}
		t.Actions++
		switch action.Classification.Decision {
		case composition.Gate:
			t.Gate++
		case composition.ReviewFailClosed:
			t.Review++
		case composition.PassThrough:
			t.Pass++
		}
	}
	t.Scopes = len(scopes)
	return t
}

// Census counts actions in the words of every report, as in "4 actions and 1 prompt".
func Census(actions []composition.Action) string {
	return tallyOf(&composition.Assessment{Inventory: &inventory.Inventory{}, Actions: actions}).census()
}

func (t tally) census() string {
	var parts []string
	if t.Actions > 0 || t.Resources+t.Prompts == 0 {
		parts = append(parts, count(t.Actions, "action"))
	}
	if t.Resources > 0 {
		parts = append(parts, count(t.Resources, "resource"))
	}
	if t.Prompts > 0 {
		parts = append(parts, count(t.Prompts, "prompt"))
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return parts[0]
}

// headline sums up a scan. It never lets an empty scan look like a clean one.
func (t tally) headline(only string) string {
	switch {
	case t.Actions > 0:
		return fmt.Sprintf("%s in %s: %d gate, %d review, %d pass.",
			t.census(), count(t.Scopes, "scope"),
			t.decided[composition.Gate], t.decided[composition.ReviewFailClosed], t.decided[composition.PassThrough])
	case only != "":
		return "No tool was found in " + only + "."
	case t.Files == 0 && t.Gaps == 0:
		return "No source file was found, so nothing was checked."
	}
	return "No tool was found in " + count(t.Files, "file") + "."
}

func (t tally) concerns() string {
	text := fmt.Sprintf("%s, %s, %s",
		count(t.Findings, "finding"), count(t.Unresolved, "unresolved registration"), count(t.Gaps, "coverage gap"))
	if t.AgentSettings > 0 {
		text += ", " + count(t.AgentSettings, "coding agent setting")
	}
	if t.Actions == 0 && t.Resources+t.Prompts > 0 {
		text += ", " + t.census()
	}
	return text + "."
}

// coverage says what was read and what was not.
func coverage(inv *inventory.Inventory) string {
	text := "Read " + count(len(inv.Files), "file") + "."
	if len(inv.LeftOut) > 0 {
		reasons := each(
			inv.LeftOut,
			func(l inventory.LeftOut) string { return fmt.Sprintf("%s (%d)", alert.Words(l.Reason), l.Count) },
		)
		text += " Left out: " + strings.Join(reasons, ", ") + "."
	}
	return text
}
