package composition

import (
	"cmp"
	"testing"

	"github.com/ambit/ambit/discover/inventory"
)

// outcome is the category of a gated action, and else its decision.
func outcome(a *Assessment) string {
	return cmp.Or(a.Actions[0].Classification.Category, string(a.Actions[0].Before))
}

func TestClassifyDeclaration(t *testing.T) {
	for want, tools := range map[string][]string{
		"pass_through": {
			"get_balance", "getOrder", "LIST-TICKETS", "list_payments", "get_deployment_status", "getURLs",
			"list_payments: Lists payments and refunds for a customer.",
			"get_refunds: Refund history of one order.",
			"get_user: Returns a user. Use delete_user to remove one. Run this first.",
			"list_files: Lists deleted files (to purge them, ask an admin).",
			"pods_list: List the pods in a namespace.",
			"release_list: Lists releases.",
			"build_status: Shows how a build went.",
			"find_docs: Run a search over the manual.",
		},
		"review_fail_closed": {
			"helper", "helper: Returns a value.", "shuffle_list", "nudge_search_index", "update_title", "create_list",
			"get_updates", "list_archived", "get_rotating_key", "get_and_frob", "get_or_create_user",
			"get_page: Reads a page and marks it as seen.",
			"get_page: Reads a page. Also updates the counter.",
			"get_paper: Download, cache and return a paper.",
			"query(sql)", "query_warehouse: Query the warehouse with SQL.",
			"get_report: Returns the report, which starts a job if there is none.", "remove_member_from_list",
			"get_output(command)", "create_payment_link", "run_code_review", "drag_and_drop",
		},
		"money_movement.release": {
			"send_payment", "refund_order", "sendWire", "transferFunds", "payments_create_payout", "charge_card",
			"get_invoice_and_pay", "helper: Sends money to a supplier.",
		},
		"money_movement.bank_details_change": {"change_bank_details", "updateBeneficiary"},
		"production.deploy":                  {"deployToProduction", "promote_to_prod"},
		"permissions.admin_change":           {"grant_admin", "update_user_role", "rotate_api_key"},
		"data.bulk_export":                   {"export_customer_data", "dump_database"},
		"regulated.decision_override":        {"override_regulated_decision", "deny_claim"},
		"records.delete": {
			"deleteOrder", "pods_delete", "drop_table", "get_then_delete_user", "release_delete",
			"get_report: Reads the report. This will permanently delete the source.",
			"tidy: Tool for deleting old rows.",
		},
		"execution.command": {"run_command", "bash", "python_repl", "pods_exec", "helper: Executes a shell command."},
	} {
		for _, text := range tools {
			if a := assess(t, declare(text)); outcome(a) != want {
				t.Errorf("%s: got %s, want %s (%s)", text, outcome(a), want, a.Actions[0].Classification.Reason)
			}
		}
	}
}

func TestSharedPrefixIsIgnored(t *testing.T) {
	if got := outcome(assess(t, declare("acme_get_issue"), declare("acme_add_issue"))); got != "pass_through" {
		t.Errorf("got %s", got)
	}
}

func TestClassifyRoute(t *testing.T) {
	for _, c := range []struct{ name, method, path, want string }{
		{"pet", "get", "/pets/{id}", "pass_through"},
		{"resetPet", "GET", "/pets/{id}/reset", "review_fail_closed"},
		{"searchPets", "POST", "/pets/search", "review_fail_closed"},
		{"pet", "DELETE", "/pets/{id}", "records.delete"},
		{"op7", "POST", "/v1/payouts", "money_movement.release"},
		{"op8", "GET", "/v1/payouts", "pass_through"},
	} {
		action := inventory.Action{Name: c.name, Route: &inventory.Route{Method: c.method, Path: c.path}}
		if got := outcome(assess(t, action)); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestClassifyHints(t *testing.T) {
	for _, c := range []struct {
		name  string
		hints inventory.Hints
		want  string
	}{
		{"helper", inventory.Hints{ReadOnly: new(true)}, "review_fail_closed"},
		{"delete_user", inventory.Hints{ReadOnly: new(true), Destructive: new(false)}, "records.delete"},
		{"get_user", inventory.Hints{ReadOnly: new(false)}, "annotated_destructive"},
		{"get_user", inventory.Hints{ReadOnly: new(false), Destructive: new(false)}, "review_fail_closed"},
		{"get_user", inventory.Hints{Destructive: new(true)}, "annotated_destructive"},
		{"get_user", inventory.Hints{ReadOnly: new(true), Destructive: new(true)}, "review_fail_closed"},
	} {
		if got := outcome(assess(t, inventory.Action{Name: c.name, Hints: c.hints})); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestPrebuiltCapabilitiesCount(t *testing.T) {
	a := assess(t, inventory.Action{Name: "get_help", Capabilities: []string{codeExecution}})
	if got := outcome(a); got != "execution.command" {
		t.Errorf("got %s", got)
	}
}
