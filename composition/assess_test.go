package composition

import (
	"testing"

	"github.com/ambit/ambit/discover"
)

func assess(t *testing.T, actions ...discover.Action) *Assessment {
	t.Helper()
	return assessWith(t, &discover.Inventory{Actions: actions}, Options{})
}

func assessWith(t *testing.T, inv *discover.Inventory, o Options) *Assessment {
	t.Helper()
	assessment, err := Assess(inv, o)
	if err != nil {
		t.Fatal(err)
	}
	return assessment
}

func ruleIDs(a *Assessment) []string {
	var ids []string
	for _, finding := range a.Findings {
		ids = append(ids, finding.Rule)
	}
	return ids
}
