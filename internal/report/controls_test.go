package report

import (
	"bytes"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover/inventory"
)

func TestReportHoldsControlsResourcesAndPrompts(t *testing.T) {
	at := inventory.Location{File: "server.py", Line: 3}
	code := func(name string, refs ...inventory.Ref) *inventory.Symbol {
		sum := inventory.SumOf([]byte(name))
		return &inventory.Symbol{
			Key:      "server.py#" + name,
			Name:     name,
			Location: at,
			Code:     inventory.Code{Shape: sum},
			Digest:   sum,
			Refs:     refs,
		}
	}
	assessment, err := composition.Assess(&inventory.Inventory{
		Actions: []inventory.Action{
			{Scope: "desk", Name: "notes", Location: at, Handler: code("tool", inventory.Ref{To: code("load")})},
			{Scope: "desk", Name: "notes", Kind: inventory.Resource, Location: at, Handler: code("resource")},
			{Scope: "desk", Name: "review", Kind: inventory.Prompt, Location: at, Approval: "conditional:x"},
		},
		Controls: []inventory.Control{
			{Scope: "desk", Kind: inventory.Instructions, Name: "instructions", Location: at, Text: "Ask first.\n\nThen act."},
			{Scope: "desk", Kind: inventory.Middleware, Name: "add_middleware", Location: at, Code: code("admins")},
		},
		Unresolved: []inventory.Unresolved{{Location: at, Reason: "remote", Code: code("remote")}},
		Open:       []inventory.OpenPackage{{Location: at, Suspects: []*inventory.Symbol{code("suspect")}}},
	}, composition.Options{})
	if err != nil {
		t.Fatal(err)
	}
	written := func(format Format) *bytes.Buffer {
		var out bytes.Buffer
		if err := (Source{Assessment: assessment, Origin: Origin{Root: func() string { return "" }}}).Write(&out, format,
			Style{}); err != nil {
			t.Fatal(err)
		}
		return &out
	}
	for _, format := range []Format{Text, Markdown} {
		for _, want := range []string{"notes (resource)", "add_middleware", "Ask first. Then act.",
			"1 action, 1 resource and 1 prompt in"} {
			if got := written(format).String(); !strings.Contains(got, want) {
				t.Errorf("the %s report lacks %q:\n%s", format, want, got)
			}
		}
	}
	var record sourceRecord
	if err := json.Unmarshal(written(JSON).Bytes(), &record); err != nil {
		t.Fatal(err)
	}
	if len(record.Actions) != 1 || len(record.Resources) != 1 || len(record.Prompts) != 1 || len(record.Controls) != 2 {
		t.Errorf("got %s", written(JSON))
	}
	lock, err := baseline.Read(written(JSON))
	if err != nil {
		t.Fatal(err)
	}
	if changes := baseline.Diff(lock, baseline.New(assessment, baseline.Options{})); len(changes) > 0 {
		t.Errorf("as a baseline, the report gives %+v", changes)
	}
}
