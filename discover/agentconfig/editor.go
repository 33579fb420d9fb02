package agentconfig

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/document"
)

// editorKeys are path.Match patterns for the keys of an editor's settings that concern agents.
var editorKeys = map[string][]string{
	VSCode: strings.Fields(`mcp* chat chat.tools* chat.mcp* chat.agent* chat.permissions* chat.autopilot* chat.hook*
		chat.use*Hooks chat.plugin* github.copilot.chat.agent* github.copilot.chat.claudeAgent* github.copilot.chat.cli*
		claudeCode.* claude-code.* chatgpt.cli* amp.* cline.* roo-cline.* zoo-code.* kilo-code.* kiroAgent.*
		geminicodeassist.agent* augment.advanced* *.mcpServers *utoApprove*`),
	zed: strings.Fields("context_servers agent agent_servers assistant"),
}

// editorSections lead to an editor's settings in a workspace file and in a dev container.
var editorSections = []string{"", "settings", "customizations/vscode", "customizations/vscode/settings"}

// agentSettingsOf returns the part of an editor's file that concerns agents.
func agentSettingsOf(root *document.Node, product string) *document.Node {
	kept := &document.Node{Kind: document.Object, Line: root.Line}
	for _, section := range editorSections {
		for _, member := range lookUp(root, section).Members() {
			if slices.ContainsFunc(editorKeys[product], func(pattern string) bool {
				matched, _ := path.Match(pattern, member.Key)
				return matched
			}) {
				kept.Items = append(kept.Items, member)
			}
		}
	}
	slices.SortStableFunc(kept.Items, func(a, b *document.Node) int { return strings.Compare(a.Key, b.Key) })
	return kept
}

// mentionsAgents counts an escape too, since one could spell such a key.
func mentionsAgents(text, product string) bool {
	return strings.Contains(text, `\u00`) || slices.ContainsFunc(editorKeys[product], func(pattern string) bool {
		literal, _, _ := strings.Cut(strings.TrimPrefix(`"`+pattern, `"*`), "*")
		return strings.Contains(text, literal)
	})
}
