package composition

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/ambit/ambit/discover/inventory"
)

const pack = `id: CAP901
version: 1
title: Customer data and mail
severity: High
requires:
  - database_read
  - external_communication
`

func TestPackRunsHoweverItWasSaved(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(pack)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	inv := &inventory.Inventory{Actions: inScope("s", "report: Queries the database and sends an email.")}
	for file, text := range map[string]string{
		"plain.yaml": pack, "deep/BOM.YML": "\ufeff" + pack,
		"crlf.yml": strings.ReplaceAll(pack, "\n", "\r\n"), "wide.yaml": string(wide),
		"documents.yaml": "---\n" + pack + "---\n", "list.yaml": "- " + strings.ReplaceAll(pack, "\n", "\n  "),
	} {
		rules, err := LoadRules(fstest.MapFS{file: {Data: []byte(text)}, "README.md": {}})
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		a := assessWith(t, inv, Options{Rules: rules})
		if !slices.Equal(ruleIDs(a), []string{"CAP901"}) || a.Findings[0].Severity != High || a.Findings[0].Vet != VetBlock {
			t.Errorf("%s: got %+v", file, a.Findings)
		}
	}
}

func TestWrongPackGetsFileLineAndChoices(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"High", "severe", `r.yaml:4: unknown severity "severe"; use low, medium, high or critical`},
		{"database_read", "db_read", `r.yaml:6: unknown capability "db_read"; use bulk_export, `},
		{"version", "edition", `r.yaml:2: unknown key "edition"; use id, version, `},
		{"version: 1", "version: one", "r.yaml:2: cannot unmarshal"},
		{"version: 1", "within: repo", "r.yaml:2: unknown value \"repo\" for within; use tool or scope"},
		{"version: 1", "vet: stop", "r.yaml:2: unknown value \"stop\" for vet; use block, review or none"},
		{"version: 1", "roles: [{name: a}]", "r.yaml:2: a role needs"},
		{"version: 1", "id: CAP902", "r.yaml:2: mapping key \"id\" already defined"},
		{"CAP901", "CAP101", `r.yaml:1: the id "CAP101" is already that of a built-in rule`},
		{"CAP901", "a b", "r.yaml:1: a rule needs an id"},
		{"Customer data and mail", "a: b", "r.yaml:3: mapping values"},
		{"title", "# title", "r.yaml:1: a rule needs a title"},
		{pack, "words", "r.yaml:1: a rule is a mapping"},
		{pack, "{id: a, title: b, severity: low}", "r.yaml:1: a rule needs at least one capability"},
		{pack, pack + "---\n" + pack, "r.yaml:9: the id \"CAP901\" is already that of the rule at r.yaml:1"},
		{pack, "# nothing yet", "holds no rule"},
	} {
		_, err := LoadRules(fstest.MapFS{"r.yaml": {Data: []byte(strings.Replace(pack, c.old, c.replacement, 1))}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.replacement, err, c.want)
		}
	}
	_, err := LoadRules(fstest.MapFS{"r.yaml": {Data: []byte("elsewhere"), Mode: fs.ModeSymlink}})
	if err == nil || !strings.Contains(err.Error(), "not a link") {
		t.Errorf("got %v", err)
	}
}
