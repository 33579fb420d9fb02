package policy

import (
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/gate/receipt"
)

func TestParse(t *testing.T) {
	ana, ben := receipt.NewKey().Public().String(), receipt.NewKey().Public().String()
	sound := `{"format": "ambit-gate-policy-v1", "server": "bank",
		"approvers": {"ana": ["` + ana + `"], "ben": ["` + ben + `"]},
		"tools": {"pay": {"decision": "gate", "digest": "sha256:` + strings.Repeat("0", 64) + `",
			"limits": {"argument": "amount", "max": 5, "periods": [{"period": "24h", "sum": 9}]}}}}`
	p, err := parse(document.Decode([]byte("\ufeff" + strings.ReplaceAll(sound, "\n", "\r\n"))))
	if err != nil || p.Assurance != Passkey || p.Approvable(p.Tools["pay"]) {
		t.Fatalf("got %+v, %v; want a policy under which a software key approves nothing", p, err)
	}
	for _, c := range [][3]string{
		{"policy-v1", "policy-v2", `reads "ambit-gate-policy-v1"`},
		{`"limits"`, `"limit"`, "line 4: /tools/pay/limit: unknown"},
		{`"server": "bank"`, `"server": "bank", "server": "b"`, "duplicate"},
		{`"gate"`, `"gated"`, `did you mean "gate"`},
		{`"gate"`, `"pass_through"`, "not checked against"},
		{`"gate"`, `"gate", "approvers": ["anna"]`, `did you mean "ana"`},
		{`"gate"`, `"gate", "assurance_class": "qorum"`, `did you mean "quorum"`},
		{`"ben"`, `"Ana"`, "have one name"},
		{ben, ana, "share a key"},
		{`"` + ben + `"`, "null", "lacks a name or a key"},
		{`"24h"`, `"1d"`, "not a duration"},
		{`"max": 5`, `"max": "5"`, "must be numbers"},
		{`"argument": "amount", `, "", `need an "argument"`},
		{`"bank"`, `"bank", "page": "http://127.0.0.1:1"`, "not an origin"},
		{`"bank"`, `"bank", "page": "https://a.example/"`, "not an origin"},
	} {
		_, err := parse([]byte(strings.Replace(sound, c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAmount(t *testing.T) {
	limits := Limits{Argument: "/order/total", Max: []byte("100.10")}
	for total, want := range map[string]string{
		"100.1": "100.1", `"7.25"`: "7.25", "0": "0",
		"100.11": "", "-1": "", `"1/2"`: "", `"0x10"`: "", `" 1"`: "", `"900e-2"`: "", "null": "", "[1]": "",
	} {
		got, err := limits.Amount([]byte(`{"order":{"total":` + total + `}}`))
		if got != want || (err == nil) != (want != "") {
			t.Errorf("%s gives %q, %v", total, got, err)
		}
	}
	if _, err := limits.Amount([]byte(`{"order":{"Total":1}}`)); err == nil {
		t.Error("a missing amount passed")
	}
}
