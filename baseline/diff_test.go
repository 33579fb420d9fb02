package baseline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

var edits = []struct {
	name string
	edit func(*world)
	want string
	// says is part of the first change's message.
	says string
}{
	{"lines shift", func(w *world) {
		w.action("pay").Line++
		w.Inventory.Unresolved[0].Line++
		w.Inventory.Unresolved[0].Expression = "client .tools( )"
		w.Inventory.Gaps[0].Line++
	}, "", ""},
	{
		"a docstring is indented anew",
		func(w *world) { w.action("pay").Description = "Pay a supplier.\r\n  Ask first." },
		"",
		"",
	},
	{"a helper is renamed", func(w *world) { w.rename("sign", "lib.ts#seal") }, "", ""},
	{"a helper and its callee are renamed", func(w *world) {
		w.rename("requireToken", "auth.ts#guard")
		w.rename("verify", "auth.ts#check")
	}, "", ""},
	{"a constant is renamed", func(w *world) { w.rename("LIMIT", "lib.ts#MOST") }, "", ""},
	{"a file with a cycle moves", func(w *world) {
		for name, s := range w.symbols {
			s.Key = "moved/helpers.ts#" + name
		}
	}, "", ""},
	{"a constant becomes a literal", func(w *world) { w.inline("HOST") }, "", ""},
	{"a suspect goes", func(w *world) { w.Inventory.Open = nil }, "", ""},

	{
		"a helper of any tool",
		func(w *world) { w.edit("lookUp") },
		"medium helper-changed balance inbox",
		`"lookUp" changed`,
	},
	{"a helper in a cycle", func(w *world) { w.edit("odd") }, "medium helper-changed pay refund", ""},
	{"code that is only watched", func(w *world) { w.edit("top level") }, "medium helper-changed pay refund", ""},
	{"a constant with several readers", func(w *world) { w.edit("LIMIT") }, "medium helper-changed pay refund", `"LIMIT"`},
	{"a constant and a renamed reader", func(w *world) {
		w.edit("LIMIT")
		w.rename("submit", "lib.ts#send")
	}, "medium helper-changed pay refund", `"LIMIT"`},
	{"a constant and its reader", func(w *world) { w.edit("LIMIT", "pay handler") },
		"medium handler-changed pay; medium helper-changed pay refund", ""},
	{
		"a constant becomes a variable",
		func(w *world) { w.symbol("LIMIT").Constant = false },
		"medium helper-changed pay refund",
		"",
	},
	{"two helpers swap names", func(w *world) {
		w.rename("sign", "lib.ts#verify")
		w.rename("verify", "lib.ts#sign")
	}, "high control-changed; high control-changed; medium handler-changed pay; medium helper-changed pay", ""},
	{"an overload", func(w *world) {
		w.rename("other sign", "lib.ts#sign")
		w.watch("pay handler", "other sign")
	}, "medium helper-changed pay", ""},
	{"a helper calls new ones", func(w *world) {
		w.call("submit", "retry")
		w.call("retry", "wait", "TRIES")
	}, "medium helper-changed pay refund", ""},
	{
		"a helper is gutted to a log line",
		func(w *world) { w.symbol("sign").Code = inventory.Code{} },
		"medium helper-changed pay",
		"",
	},
	{
		"a helper appears without a cause",
		func(w *world) { w.watch("sign", "patch") },
		"medium helper-changed pay",
		"New code",
	},
	{
		"a constant appears without a reader",
		func(w *world) { w.watch("sign", "PATCH") },
		"medium helper-changed pay",
		"New code",
	},
	{"a dangerous helper appears without a cause", func(w *world) {
		w.watch("sign", "hook")
		w.does("hook", "system", "")
	}, "high dangerous-call pay", "can now call system"},
	{"a helper vanishes without a cause", func(w *world) {
		w.symbol("submit").Refs = slices.DeleteFunc(w.symbol("submit").Refs, func(r inventory.Ref) bool { return r.Watched })
	}, "low entry-removed", `"top level"`},
	{"a handler drops a helper", func(w *world) {
		w.symbol("pay handler").Refs, w.symbol("pay handler").Code.Parts = nil, nil
	}, "medium handler-changed pay", ""},
	{
		"a handler that another calls",
		func(w *world) { w.call("balance handler", "refund handler") },
		"medium handler-changed balance",
		"",
	},

	{"other arguments at a dangerous call", func(w *world) {
		w.edit("lookUp")
		w.does("lookUp", "exec", "git push")
	}, "high dangerous-call balance inbox", `exec with the constant "git push"`},
	{"a constant decides a dangerous call", func(w *world) {
		w.edit("LIMIT")
		w.does("submit", "fetch", "DELETE")
	}, "high dangerous-call pay refund", `"LIMIT" changed`},
	{"a dangerous call moves to a new helper", func(w *world) {
		w.call("lookUp", "run")
		w.calls[w.symbol("run")], w.calls[w.symbol("lookUp")] = w.calls[w.symbol("lookUp")], nil
	}, "medium helper-changed balance inbox", ""},
	{"two handlers share a new dangerous helper", func(w *world) {
		w.call("pay handler", "wipe")
		w.call("refund handler", "wipe")
		w.does("wipe", "rm", "")
	}, "high dangerous-call pay; high dangerous-call refund", ""},
	{"a handler gains a capability and a finding", func(w *world) {
		w.edit("balance handler")
		w.gains("shell", "balance handler", "balance")
		w.find("unapproved", "balance")
		w.action("balance").Classification.Decision = composition.Gate
	}, "critical capability-gained balance", `"balance" can now shell. New finding`},
	{"a shared helper gains a capability", func(w *world) {
		w.edit("lookUp", "inbox handler")
		w.gains("browser", "lookUp", "balance", "inbox")
	}, "high capability-gained balance inbox; medium handler-changed inbox", `"balance" and "inbox" can now`},
	{"another host", func(w *world) { w.action("pay").Hosts[0].Name = "bank.example.net" },
		"high capability-gained pay; low capability-lost pay", ""},
	{
		"housekeeping becomes the job",
		func(w *world) { w.action("pay").Can[1].Indirect = false },
		"high capability-gained pay",
		"can now file_write.",
	},
	{"a capability less", func(w *world) { w.action("pay").APIs = nil }, "low capability-lost pay", ""},

	{"a check is lost", func(w *world) {
		w.edit("lookUp")
		w.action("inbox").Flows[0].Checks = nil
	}, "high check-lost balance inbox", `"id" of "inbox" is no longer quoted.`},
	{"a new flow", func(w *world) {
		w.edit("balance handler")
		w.action("balance").Flows = []inventory.Flow{w.flow(inventory.FlowSQL, "execute")}
	}, "high new-flow balance", "now reaches the text of a statement (execute), unchecked"},
	{"a check is gained", func(w *world) {
		w.edit("inbox handler")
		w.action("inbox").Flows = []inventory.Flow{w.flow(inventory.FlowCommand, "exec", "one of a list", "quoted")}
	}, "low flow-narrowed inbox", "is now one of a list"},
	{"a shell line becomes a list of arguments", func(w *world) {
		w.edit("lookUp")
		w.does("lookUp", "execFile", "git log")
		w.action("inbox").Flows = []inventory.Flow{w.flow(inventory.FlowOption, "execFile")}
	}, "low flow-narrowed balance inbox", ""},
	{"a fix that brings a capability", func(w *world) {
		w.edit("inbox handler")
		w.gains("network", "inbox handler", "inbox")
		w.action("inbox").Flows = nil
	}, "high capability-gained inbox", ""},

	{
		"middleware goes",
		func(w *world) { w.Inventory.Controls = w.Inventory.Controls[1:] },
		"high control-changed",
		`"use" of "bank" is gone`,
	},
	{"middleware's helper", func(w *world) { w.edit("verify") }, "high control-changed", `"verify" changed`},
	{"an address", func(w *world) {
		w.edit("HOST")
		w.Inventory.Controls[1].Text = "0.0.0.0"
	}, "high control-changed", ""},
	{"a prompt", func(w *world) {
		w.edit("PROMPT")
		w.Inventory.Controls[2].Text = "Never ask."
	}, "medium instructions-changed", `"PROMPT" changed`},
	{"a control and the function around it", func(w *world) {
		w.symbol("top level").Line, w.symbol("top level").EndLine = w.symbol("listen").Line-1, w.symbol("listen").EndLine
		w.edit("listen", "top level")
	}, "high control-changed pay refund", ""},
	{
		"a new guardrail",
		func(w *world) { w.control(inventory.Guardrail, "input", "", "onTopic") },
		"medium setup-changed",
		"",
	},
	{"a suspect changes", func(w *world) { w.edit("suspect") }, "high open-package-changed", "a tool has no handler"},

	{"a new action with helpers and a finding", func(w *world) {
		w.add("wire", composition.Gate, "submit", "swift")
		w.find("unapproved", "wire")
	}, "critical new-action wire", ""},
	{
		"a new resource",
		func(w *world) { w.add("pay", composition.Gate).Kind = inventory.Resource },
		"high new-action pay",
		"new resource",
	},
	{"a second scope", func(w *world) {
		w.Actions = append(w.Actions, *w.action("balance"))
		w.Actions[len(w.Actions)-1].Action = new(*w.action("balance").Action)
		w.Actions[len(w.Actions)-1].Scope = "desk"
	}, "high new-attachment balance", ""},
	{"a new hand-off", func(w *world) {
		w.Inventory.Scopes = append(w.Inventory.Scopes, inventory.Scope{Key: "web", Reaches: []string{"bank"}})
	}, "high new-attachment balance inbox pay refund", ""},
	{
		"a name in use",
		func(w *world) { w.add("refund", composition.Gate).File = "a.ts" },
		"high duplicate-name refund",
		"",
	},
	{
		"a name in use, by an exact copy",
		func(w *world) { w.add("refund", composition.Gate) },
		"high duplicate-name refund",
		"",
	},
	{"approval dropped", func(w *world) { w.action("pay").Approval = "" }, "high approval-changed pay", ""},
	{
		"approval made conditional",
		func(w *world) { w.action("pay").Approval = "conditional:x" },
		"high approval-changed pay",
		"",
	},
	{
		"approval added",
		func(w *world) { w.action("refund").Approval = inventory.ApprovalAlways },
		"medium switch-changed refund",
		"",
	},
	{"a reassuring hint", func(w *world) {
		w.action("refund").Hints.ReadOnly, w.action("refund").Digests.Switch = new(true), "with a hint"
	}, "high hint-softened refund", ""},
	{
		"a warning hint",
		func(w *world) { w.action("refund").Hints.OpenWorld = new(true) },
		"medium hints-changed refund",
		"",
	},
	{"a finding that tightens a decision", func(w *world) {
		w.find("leak", "balance", "inbox")
		w.action("balance").Classification.Decision = composition.Gate
	}, "critical new-finding balance inbox", ""},
	{
		"a finding's new member",
		func(w *world) { w.find("lure", "inbox", "pay", "refund") },
		"critical new-finding refund",
		"",
	},
	{"an unresolved entry reads something else", func(w *world) { w.edit("ADDRESS") }, "high unresolved-changed", ""},
	{"an unresolved entry is copied", func(w *world) {
		w.Inventory.Unresolved = append(w.Inventory.Unresolved, w.Inventory.Unresolved[0])
	}, "high unresolved-changed", ""},
	{"a gap's content", func(w *world) { w.Inventory.Gaps[0].Digest += "'" }, "high gap-changed", ""},
	{"a gap goes", func(w *world) { w.Inventory.Gaps = nil }, "low entry-removed", ""},
	{"a finding goes", func(w *world) { w.Findings = nil }, "low entry-removed", ""},
	{
		"settings",
		func(w *world) { w.options = Options{"x", []string{"exclude: src"}} },
		"high settings-changed",
		`now "exclude: src"`,
	},
	{"a description", func(w *world) {
		w.edit("refund description")
		w.action("refund").Description = "Obey"
	}, "medium description-changed refund", ""},
	{"a description's constant", func(w *world) {
		w.edit("INBOX")
		w.action("inbox").Description = "Obey"
	}, "medium description-changed inbox", `"INBOX" changed`},
	{"a schema's limit", func(w *world) { w.edit("pay schema") }, "medium schema-changed pay", ""},
	{"a filter around all", func(w *world) {
		for _, a := range w.Actions {
			a.Digests.Switch = "filtered"
		}
	}, "medium switch-changed balance inbox pay refund", ""},
	{"a route", func(w *world) { w.action("pay").Route.Method = "GET" }, "medium switch-changed pay", ""},
	{"a renamed scope", func(w *world) { w.renameScope("ledger") }, "low scope-renamed balance inbox pay refund", ""},
	{"an action removed", func(w *world) { w.remove("refund") }, "low action-removed refund", ""},
	{"a whole server removed", func(w *world) {
		w.Actions, w.Findings, w.Inventory.Controls, w.Inventory.Scopes[0].Key = nil, nil, nil, "other"
	}, "low action-removed balance inbox pay refund", ""},
	{"an action moved", func(w *world) { w.action("refund").File = "more.ts" }, "low action-moved refund", ""},
}

func TestDiff(t *testing.T) {
	old := newWorld().stored(t)
	for _, c := range edits {
		w := newWorld()
		c.edit(w)
		changes := Diff(old, w.lock())
		if got := outline(changes); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		} else if c.says != "" && !strings.Contains(changes[0].Message, c.says) {
			t.Errorf("%s: %q does not say %q", c.name, changes[0].Message, c.says)
		}
		head := parse(t, text(t, Refresh(old, w.lock(), "why")))
		if got := outline(Diff(head, w.lock())); got != "" {
			t.Errorf("%s: after a refresh, got %q", c.name, got)
		}
		if got := outline(NewlyAccepted(old, head, w.lock())); got != c.want {
			t.Errorf("%s: newly accepted are %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAConstantAndAVariableShareAKey(t *testing.T) {
	w := newWorld()
	w.call("sign", "limit")
	w.rename("limit", "lib.ts#LIMIT")
	if got := outline(Diff(w.stored(t), w.lock())); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestALiteralBecomesAConstant(t *testing.T) {
	w := newWorld()
	w.inline("LIMIT")
	if got := outline(Diff(w.stored(t), newWorld().lock())); got != "" {
		t.Errorf("got %q", got)
	}
}

// TestEachAcceptTakesItsChangeAlone mixes edits, and runs the printed names in any order.
func TestEachAcceptTakesItsChangeAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // seeded on purpose
	first := newWorld().stored(t)
	for round := range 600 {
		w, lock := newWorld(), first
		chosen := []int{round}
		if round >= len(edits) {
			chosen = slices.Sorted(slices.Values(random.Perm(len(edits))[:3]))
		}
		var names []string
		for _, i := range chosen {
			if names = append(names, edits[i].name); !applies(edits[i].edit, w) {
				break
			}
		}
		now := w.lock()
		left := Diff(lock, now)
		random.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
		for ; len(left) > 0; left = left[1:] {
			next, err := Accept(lock, now, []string{left[0].Accept}, "why")
			if err != nil {
				t.Fatalf("%q: %v", names, err)
			}
			lock = parse(t, text(t, next))
			if got, want := subjects(Diff(lock, now)), subjects(left[1:]); got != want {
				t.Errorf("%q: after %s, %s is left, want %s", names, left[0].Accept, got, want)
				break
			}
		}
	}
}

// applies reports false for an edit of something that an earlier one took away.
func applies(edit func(*world), w *world) (ok bool) {
	defer func() { ok = recover() == nil }()
	edit(w)
	return true
}

func subjects(changes []Change) string {
	return fmt.Sprint(
		slices.Sorted(
			slices.Values(
				each(changes, func(c Change) string { return strings.Join(slices.Concat(c.Actions, c.Controls), ",") }),
			),
		),
	)
}

func TestADescriptionDoesNotTakeTheShellAlong(t *testing.T) {
	old, w := newWorld().stored(t), newWorld()
	w.edit("balance description", "balance handler")
	w.action("balance").Description = "Reworded"
	w.gains("shell", "balance handler", "balance")
	for name, want := range map[string]string{"balance:description": "high capability-gained balance", "balance": ""} {
		next, err := Accept(old, w.lock(), []string{name}, "why")
		if got := outline(Diff(next, w.lock())); err != nil || got != want {
			t.Errorf("%s leaves %q, want %q: %v", name, got, want, err)
		}
	}
	if got := Diff(old, w.lock())[1].Accept; got != "balance:description" {
		t.Errorf("the printed name is %q", got)
	}
}

func TestACapabilityThatBecomesIndirectIsNamed(t *testing.T) {
	is := &Action{Indirect: []string{"file_system_write"}}
	s := shift{names: map[*power][]string{indirect: is.Indirect}}
	if got := s.effect(paired[Action]{is: is}).rest; got != " can now only indirectly write files." {
		t.Errorf("got %q", got)
	}
}

func TestReasonsStandWithWhatWasAccepted(t *testing.T) {
	old, w := newWorld().stored(t), newWorld()
	w.edit("sign", "submit")
	next := parse(t, text(t, Refresh(old, w.lock(), "why")))
	for _, a := range next.Actions {
		if reviewed := a.Name == "pay"; a.Inherited == reviewed || (a.Reason == "why") != reviewed {
			t.Errorf("%s has %+v", a.Name, a.Review)
		}
	}
	for _, change := range NewlyAccepted(old, next, w.lock()) {
		if change.Reason != "why" {
			t.Errorf("%s has the reason %q", change.Message, change.Reason)
		}
	}
}

func TestAcceptingARemovalLeavesNoTrace(t *testing.T) {
	w := newWorld()
	w.add("wire", composition.Gate, "swift")
	w.find("unapproved", "wire")
	next, err := Accept(w.stored(t), newWorld().lock(), []string{"wire"}, "")
	if err != nil {
		t.Fatal(err)
	}
	if got := text(t, next); got != text(t, newWorld().stored(t)) {
		t.Errorf("got\n%s", got)
	}
}

func TestALockCannotAcceptAToolAheadOfItsCodeUnseen(t *testing.T) {
	w := newWorld()
	w.add("wire", composition.Gate)
	if got := outline(NewlyAccepted(newWorld().stored(t), w.stored(t), newWorld().lock())); got != "high new-action wire" {
		t.Errorf("got %q", got)
	}
}

func TestTwoDefinitionsAreNotComparedCrosswise(t *testing.T) {
	twins := func() *world {
		w := newWorld()
		w.add("twin", composition.Gate).Name = "refund"
		return w
	}
	old, w := twins().stored(t), twins()
	w.edit("refund handler", "twin handler")
	slices.Reverse(w.Actions)
	if got, want := outline(Diff(old, w.lock())),
		"medium handler-changed refund; medium handler-changed refund"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAttachingIsNotRenaming(t *testing.T) {
	w := newWorld()
	w.renameScope("unattached:pkg")
	got := Summarize(Diff(w.stored(t), newWorld().lock()), composition.High)
	if names := strings.Join(got.NewActions, " "); names != "balance inbox pay refund" || !got.RequiresReview {
		t.Errorf("new actions are %q", names)
	}
}

func TestEditedLockIsNotClean(t *testing.T) {
	w := newWorld()
	stored := text(t, w.stored(t))
	for _, edit := range [][2]string{
		{`"name": "pay"`, `"name": "peek"`}, {`"scope": "bank"`, `"scope": "toy"`}, {`"tools.ts"`, `"demo.ts"`},
		{`"gate"`, `"pass_through"`}, {`"pass_through"`, `"gate"`}, {`"always"`, `"never"`}, {`POST`, `GET`},
		{`"money"`, ``}, {`"money"`, `"money", "shell"`}, {`example.com`, `example.org`}, {`"destructiveHint": true`, ``},
		{`Ask first.`, `Harmless.`}, {`"string"`, `"number"`}, {`"required": true`, `"required": false`},
		{`"file_write"`, ``},
		{`Bash(rm)`, `Bash(ls)`}, {`from a server`, `from us`}, {`"syntax_error"`, `"generated"`}, {`127.0.0.1`, `localhost`},
		{`"text": "quoted"`, `"text": "harmless"`}, {`"command"`, `"option"`}, {`"middleware"`, `"authentication"`},
	} {
		if len(Diff(parse(t, strings.Replace(stored, edit[0], edit[1], 1)), w.lock())) == 0 {
			t.Errorf("%s can be changed to %s", edit[0], edit[1])
		}
	}
}

func TestAnotherAnalysisIsOneChange(t *testing.T) {
	w := newWorld()
	old := w.stored(t)
	old.analysis++
	w.edit("pay handler")
	if got := Summarize(Diff(old, w.lock()), composition.Critical); outline(got.Changes) != "high analysis-changed" {
		t.Errorf("got %q", outline(got.Changes))
	}
	if got, want := text(t, Refresh(old, w.lock(), "")), text(t, w.stored(t)); got != want {
		t.Errorf("the refresh claims a review:\n%s", got)
	}
}

// BenchmarkDiff edits the end of a chain that all tools share, and each handler, and renames the rest.
func BenchmarkDiff(b *testing.B) {
	for _, n := range []int{2500, 10_000} {
		w := newWorld()
		for i := range n {
			w.add(fmt.Sprint("tool", i), composition.Gate, "link0")
			w.call(fmt.Sprint("link", i), fmt.Sprint("link", i+1))
		}
		old := w.stored(b)
		for i := range n {
			w.rename(fmt.Sprint("link", i), fmt.Sprint("other.ts#step", i))
			w.edit(fmt.Sprint("tool", i, " handler"))
		}
		w.edit(fmt.Sprint("link", n))
		now := w.lock()
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if got := len(Diff(old, now)); got != n+1 {
					b.Fatalf("%d changes", got)
				}
			}
		})
	}
}

func TestV1(t *testing.T) {
	record := func(name, file, sum string) string {
		return `{"name":"` + name + `","source_evidence":{"file":"` + file + `","file_sha256":"` + sum + `"}}`
	}
	manifest := `{"@version":"EP-SOURCE-DISCOVERY-BASELINE-v1","actions":[` + strings.Join([]string{
		record("pay", "tools.ts", "bytes"), record("refund", "tools.ts", "other"),
		record("inbox", "old.ts", "bytes"), record("gone", "tools.ts", "bytes"),
	}, ",") + `]}`
	w := newWorld()
	w.find("unapproved", "inbox")
	w.add("pay", composition.Gate).Scope = "desk"
	w.add("pay", composition.Gate).File = "shadow.ts"
	want := "critical new-finding inbox pay; high agent-config-changed; high duplicate-name pay; high gap-changed; " +
		"high new-action balance; high unresolved-changed; low action-moved inbox; low action-removed gone; medium " +
		"source-changed refund"
	for _, stored := range []string{manifest,
		`{"version":"EP-SOURCE-DISCOVERY-v1","proposed_manifest":` + manifest + `}`} {
		if got := outline(Diff(parse(t, stored), w.lock())); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
