package sarif_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"github.com/ambit/ambit/baseline"
	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/discover"
	"github.com/ambit/ambit/sarif"
)

// Root makes paths start at the repository, which is where code scanning looks for them.
func ExampleWriteChanges() {
	changes := []baseline.Change{{
		Kind:     baseline.NewAction,
		Severity: composition.High,
		Location: discover.Location{File: "tools.py", Line: 41},
		Message:  `New action "run_shell".`,
	}}
	var out bytes.Buffer
	if err := sarif.WriteChanges(&out, changes, nil, sarif.Options{Root: "services/api"}); err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if strings.Contains(line, `"ruleId"`) || strings.Contains(line, `"uri"`) {
			fmt.Println(strings.TrimSpace(line))
		}
	}
	// Output:
	// "ruleId": "new-action",
	// "uri": "services/api/tools.py"
}
