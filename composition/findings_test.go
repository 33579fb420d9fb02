package composition

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/discover/inventory"
)

// examples give each rule tools that match it, and look-alikes that do not.
var examples = map[string][2]string{
	"CAP101": {"sync: Reads an API key from the vault and posts it to a webhook.", "get_secret: Reads a secret."},
	"CAP102": {"share: Reads the password and emails it to a colleague.", "send_password_reset_email"},
	"CAP201": {"x: Writes a file and executes the script.", "x: Writes a file that holds a script."},
	"CAP202": {"x: Downloads a URL and runs the code in it.", "x: Downloads a URL that holds code."},
	"CAP301": {"x(id): Deletes rows from a table.", "x(id): Lists deleted rows of a table."},
	"CAP302": {"delete_users(filter)", "delete_user(id)"},
	"CAP601": {"x: Refunds an order and sends an email.", "x: Sends an email about a refund."},

	"unapproved_consequential_action": {"delete_user(id)", "update_user(id)"},
	"unconstrained_command_parameter": {"run_shell(command)", "get_country(code)"},
	"unconstrained_url_parameter":     {"preview(image_url)", "preview(image_id)"},

	"untrusted_input_plus_money_movement":             {"read_email|send_payment", "read_email|list_payments"},
	"mutable_destination_plus_money_movement":         {"update_payee|send_payment", "get_payee|send_payment"},
	"untrusted_reader_plus_shell_executor":            {"fetch_url|run_command", "fetch_url|list_commands"},
	"credential_access_plus_external_transmission":    {"get_secret|send_email", "get_secret_metadata|send_email"},
	"private_data_plus_untrusted_content_plus_egress": {"read_file|search_web|send_email", "read_file|search_web"},
	"untrusted_content_plus_lasting_memory":           {"fetch_url|save_memory", "fetch_url|get_memory"},
	"fetch_plus_privileged_tool":                      {"fetch_url|grant_role", "fetch_url|list_roles"},

	DuplicateNameRule:      {"get_a|get_a", "get_a|get_b"},
	"confusable_tool_name": {"read_file|re\u0430d_fi1e", "read_file|read_files"},
	"non_ascii_tool_name":  {"s\u0435nd", "send"},
}

func inScope(key, tools string) []inventory.Action {
	var actions []inventory.Action
	for text := range strings.SplitSeq(tools, "|") {
		action := declare(text)
		action.Scope = key
		actions = append(actions, action)
	}
	return actions
}

func findingsOf(a *Assessment, rule string) []Finding {
	return slices.DeleteFunc(slices.Clone(a.Findings), func(f Finding) bool { return f.Rule != rule })
}

func TestEachRuleMatchesItsExampleAlone(t *testing.T) {
	for rule, example := range examples {
		for i, want := range []bool{true, false} {
			if got := findingsOf(assess(t, inScope("s", example[i])...), rule); len(got) > 0 != want {
				t.Errorf("%s: %d findings for %q", rule, len(got), example[i])
			}
		}
	}
}

func TestContradictedHint(t *testing.T) {
	for helper, want := range map[string]int{"store": 1, "store_in_cache": 0} {
		handler := calling(function("handler", "js"), function(helper, "js", `fs:writeFileSync $`))
		a := assess(t, inventory.Action{Name: "get_x", Hints: inventory.Hints{ReadOnly: new(true)}, Handler: handler})
		if got := findingsOf(a, "read_only_hint_contradicted"); len(got) != want {
			t.Errorf("%s: got %v", helper, got)
		}
	}
}

func TestScratchFilesAndLookupsContradictNoHint(t *testing.T) {
	for _, uses := range [][]string{
		{`tempfile:mkdtemp`, `:open $ w`}, {`httpx:post https://api.example.com/contents`},
	} {
		a := assess(t, inventory.Action{
			Name: "get_x", Hints: inventory.Hints{ReadOnly: new(true)}, Handler: function("handler", "python", uses...),
		})
		if a.Findings != nil || a.Actions[0].Before != ReviewFailClosed {
			t.Errorf("%v: got %s and %v", uses, a.Actions[0].Before, ruleIDs(a))
		}
	}
}

func TestApprovalFlagCounts(t *testing.T) {
	for approval, want := range map[string]int{
		inventory.ApprovalAlways: 0, "conditional:1": 0, inventory.ApprovalNever: 1,
	} {
		a := assess(t, inventory.Action{Name: "send_payment", Approval: approval})
		if got := findingsOf(a, "unapproved_consequential_action"); len(got) != want {
			t.Errorf("%s: got %v", approval, got)
		}
	}
}

const shellRule = "untrusted_reader_plus_shell_executor"

func TestScopesCombineOnlyWhenJoined(t *testing.T) {
	actions := slices.Concat(inScope("a", "fetch_url"), inScope("b", "run_command"))
	for want, scopes := range map[string][]inventory.Scope{
		"":  {{Key: "a"}, {Key: "b"}},
		"b": {{Key: "a"}, {Key: "b", Reaches: []string{"a"}}, {Key: "above", Reaches: []string{"b"}}},
		"a": {{Key: "a", Reaches: []string{"b"}}, {Key: "b", Reaches: []string{"a"}}},
		"c": {{Key: "a"}, {Key: "b"}, {Key: "c", Reaches: []string{"a", "b"}}},
	} {
		got := ""
		inv := &inventory.Inventory{Scopes: scopes, Actions: actions}
		for _, finding := range findingsOf(assessWith(t, inv, Options{}), shellRule) {
			got += finding.Scope
		}
		if got != want {
			t.Errorf("%v: found in %q, want %q", scopes, got, want)
		}
	}
}

func TestUnattachedToolsCombineAtLowConfidenceAndNeverClash(t *testing.T) {
	a := assessWith(t, &inventory.Inventory{
		Scopes:  []inventory.Scope{{Key: "u", Kind: inventory.ScopeUnattached}},
		Actions: inScope("u", "fetch_url|fetch_url|run_command"),
	}, Options{})
	if len(a.Findings) != 1 || a.Findings[0].Rule != shellRule || a.Findings[0].Confidence != inventory.Low {
		t.Errorf("got %+v", a.Findings)
	}
}

func TestIgnore(t *testing.T) {
	inv := &inventory.Inventory{Actions: inScope("s", "fetch_url|search_web|run_command|get_time")}
	for _, c := range []struct {
		tool, members string
		stale         bool
		fetch         Decision
	}{
		{"", "", false, PassThrough},
		{"run_command", "", false, PassThrough},
		{"fetch_url", "search_web run_command ", false, PassThrough},
		{"get_time", "fetch_url search_web run_command ", true, ReviewFailClosed},
	} {
		ignore := []Ignore{{Rule: shellRule, Tool: c.tool, Reason: "sandboxed"}}
		a := assessWith(t, inv, Options{Ignore: ignore})
		members := ""
		for _, finding := range a.Findings {
			for _, member := range finding.Members {
				members += member.Action + " "
			}
		}
		if members != c.members || reflect.DeepEqual(a.StaleIgnores, ignore) != c.stale ||
			len(a.Findings)+len(a.Ignored) != 1 || a.Actions[0].Classification.Decision != c.fetch {
			t.Errorf("%v: members %q, stale %v, %s", c, members, a.StaleIgnores, a.Actions[0].Classification.Decision)
		}
	}
	_, err := Assess(inv, Options{Ignore: []Ignore{{Rule: "CAP999"}}})
	if err == nil || !strings.Contains(err.Error(), `"CAP999"; use CAP101, `) {
		t.Errorf("got %v", err)
	}
}
