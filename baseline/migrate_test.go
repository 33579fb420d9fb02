package baseline

import (
	"strings"
	"testing"
)

const firstFormatLock = `{
  "format": "ambit-lock-v1", "analysis": 2, "settings": "sha256:00",
  "actions": [
    {"name": "balance", "scope": "bank", "file": "tools.ts", "inherited": true, "decision": "pass_through",
     "description": ["One line,", "and the next."], "digests": {"handler": "715b70fdb952edc1083ea3ec400df29f"}},
    {"name": "pay", "scope": "bank", "file": "tools.ts", "reason": "for the tool",
      "decision": "gate", "guards": ["submit"],
     "findings": [{"rule": "own", "reason": "for its finding", "roles": ["part"]}], "digests": {}}
  ],
  "handoffs": [{"from": "triage", "reason": "for the hand-off", "to": "bank"}],
  "findings": [{"rule": "lure", "scope": "bank", "reason": "for the lure",
    "members": [{"action": "pay", "role": "part"}]}],
  "unresolved": [{"file": "remote.ts", "scope": "bank", "reason": "for the entry",
    "detail": "d", "digest": "0", "cause": "remote"}],
  "gaps": [{"file": "broken.ts", "reason": "for the gap", "digest": "0", "cause": "syntax_error"}],
  "helpers": [{"name": "sign", "reason": "for the helper", "digest": "0", "file": "lib.ts"}]
}`

func TestFirstFormatKeepsItsReasonsAndMarks(t *testing.T) {
	old, w := parse(t, firstFormatLock), newWorld()
	w.find("own", "pay")
	if got := old.Tools()[0].Description; got != "One line,\nand the next." {
		t.Errorf("the description is %q", got)
	}
	if got := outline(Diff(old, w.lock())); got != "high analysis-changed" {
		t.Errorf("got %q", got)
	}
	stored := text(t, Refresh(old, w.lock(), ""))
	for _, subject := range []string{"the tool", "its finding", "the hand-off", "the lure", "the entry", "the gap",
		"the helper"} {
		if !strings.Contains(stored, `"for `+subject+`"`) {
			t.Errorf("the reason for %s is lost:\n%s", subject, stored)
		}
	}
	next := parse(t, stored)
	for _, a := range next.Actions {
		if a.Inherited != (a.Name != "pay") {
			t.Errorf("%s has %+v", a.Name, a.Review)
		}
	}
	if got := outline(Diff(next, w.lock())); got != "" || !next.Controls[0].Inherited {
		t.Errorf("got %q, and the control %+v", got, next.Controls[0].Review)
	}
}

func TestReportOfTheFirstAnalysisOpens(t *testing.T) {
	old := parse(t, `{"version": "AMBIT-SOURCE-REPORT-v1", "analysis": 2,
		"actions": [{"name": "pay", "scope": "bank", "file": "tools.ts", "guards": ["submit"], "approval": "conditional:00",
			"capabilities": [{"name": "money", "evidence": []}], "digests": {"handler": "00"},
			"classification": {"decision": "gate"}}],
		"helpers": [{"name": "sign", "digest": "0", "file": "lib.ts"}]}`)
	if pay := old.Tools()[0]; pay.Capabilities[0] != "money" ||
		outline(Diff(old, newWorld().lock())) != "high analysis-changed" {
		t.Errorf("got %+v", pay)
	}
}

func TestChecksInFormerWordsStillMatch(t *testing.T) {
	for former, present := range map[string]string{
		"required to be one of a set value": "required to be one of the values in a list",
		"refused if it equals a set value":  "refused if it equals a value known only at run time",
	} {
		lock := newWorld().lock()
		lock.Actions[0].Flows = []Flow{{Parameter: "p", Kind: "path", Call: "open", Checks: []Check{{former, "id"}}}}
		if got := parse(t, text(t, lock)).Actions[0].Flows[0].Checks[0].Text; got != present {
			t.Errorf("got %q, want %q", got, present)
		}
	}
}
