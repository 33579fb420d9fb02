package coverage

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/document"
)

// Manifest is the file that ServedElsewhere reads.
const Manifest = "package.json"

// maxNamed is how many dependencies an entry names.
const maxNamed = 5

// ServedElsewhere returns an entry for an npm package that presents itself as an MCP server, and in
// which nothing was found: its tools are those of a dependency, or of a program that it starts.
func ServedElsewhere(whole *corpus.Corpus, inv *inventory.Inventory) []inventory.Unresolved {
	isInCode := func(u inventory.Unresolved) bool { return u.Code != nil }
	if len(inv.Actions) > 0 || slices.ContainsFunc(inv.Unresolved, isInCode) {
		return nil
	}
	var manifest struct {
		Name         string            `json:"name"`
		MCPName      string            `json:"mcpName"`
		Bin          jsontext.Value    `json:"bin"`
		Dependencies map[string]string `json:"dependencies"`
		Optional     map[string]string `json:"optionalDependencies"`
	}
	text, content := whole.Load(Manifest)
	if json.Unmarshal([]byte(text), &manifest, jsontext.AllowDuplicateNames(true)) != nil || manifest.Bin == nil ||
		manifest.MCPName == "" && !slices.Contains(knowledge.Split(manifest.Name), "mcp") {
		return nil
	}
	var names []string
	for _, dependencies := range []map[string]string{manifest.Dependencies, manifest.Optional} {
		for _, name := range slices.Sorted(maps.Keys(dependencies)) {
			names = append(names, name+"@"+dependencies[name])
		}
	}
	detail := "this package calls itself an MCP server and defines no tool, so its tools may be in a dependency"
	if names == nil {
		detail = "this package calls itself an MCP server and defines no tool, so they may be in a program that it starts"
	}
	expression := strings.Join(names[:min(len(names), maxNamed)], ", ")
	if len(names) > maxNamed {
		expression += ", …"
	}
	return []inventory.Unresolved{{
		Location: inventory.Location{File: Manifest, Line: 1}, Language: "json", Framework: "mcp",
		Reason: "tools_from_elsewhere", Detail: detail, Expression: expression,
		Digest: document.SHA256([]byte(strings.Join(names, "\n"))), FileSHA256: content.SHA256,
		RegistrationSHA256: content.SHA256,
	}}
}
