package agentconfig

import (
	"strings"

	"github.com/ambit/ambit/internal/document"
)

// role is what a setting does.
type role int

const (
	// servers maps names to MCP servers.
	servers role = iota
	// allows, asks and denies list rules.
	allows
	asks
	denies
	// approvals maps each pattern to whether it runs unasked.
	approvals
	// mode is one value that loosens the agent, unless it is among the usual ones.
	mode
	// hooks maps events to commands; command is one command.
	hooks
	command
	// cosmetic has no bearing on what the agent can do.
	cosmetic
)

// setting is a key of some product's files. The products' keys do not clash, so
// one table serves all. A "/" leads into an object.
type setting struct {
	path string
	role role
	// shell marks rules that are bare command lines.
	shell bool
	// A mode's unlimited values lift every check, and its strict ones tighten the usual.
	unlimited, usual, strict string
}

var settings = []setting{
	{path: "mcpServers", role: servers},
	{path: "mcp_servers", role: servers},
	{path: "servers", role: servers},
	{path: "mcp/servers", role: servers},
	{path: "mcp.servers", role: servers},
	{path: "context_servers", role: servers},
	{path: "amp.mcpServers", role: servers},
	{path: "hooks", role: hooks},

	// Claude Code; Cursor's command line has permissions too.
	{path: "permissions/allow", role: allows},
	{path: "permissions/ask", role: asks},
	{path: "permissions/deny", role: denies},
	{path: "permissions/additionalDirectories", role: allows},
	{
		path:      "permissions/defaultMode",
		role:      mode,
		unlimited: "bypassPermissions",
		usual:     "default",
		strict:    "plan dontAsk",
	},
	{path: "allowedTools", role: allows},
	{path: "enableAllProjectMcpServers", role: mode, unlimited: "true", usual: "false"},
	{path: "enabledMcpjsonServers", role: allows},
	{path: "disabledMcpjsonServers", role: denies},
	{path: "enabledPlugins", role: approvals},
	{path: "sandbox/excludedCommands", role: allows, shell: true},
	{path: "sandbox/network/allowedDomains", role: allows},
	{path: "apiKeyHelper", role: command},
	{path: "awsAuthRefresh", role: command},
	{path: "awsCredentialExport", role: command},
	{path: "gcpAuthRefresh", role: command},
	{path: "otelHeadersHelper", role: command},
	{path: "proxyAuthHelper", role: command},
	{path: "statusLine", role: command},
	{path: "subagentStatusLine", role: command},
	{path: "fileSuggestion", role: command},

	// Codex
	{path: "approval_policy", role: mode, unlimited: "never", usual: "on-request", strict: "untrusted"},
	{path: "sandbox_mode", role: mode, unlimited: "danger-full-access", strict: "read-only"},
	{path: "sandbox_workspace_write/network_access", role: mode, usual: "false"},
	{path: "sandbox_workspace_write/writable_roots", role: allows},
	{path: "notify", role: command},

	// Cursor
	{path: "mcpAllowlist", role: allows},
	{path: "terminalAllowlist", role: allows, shell: true},

	// Gemini CLI
	{path: "tools/allowed", role: allows},
	{path: "tools/exclude", role: denies},
	{path: "tools/autoAccept", role: mode, usual: "false"},
	{path: "general/defaultApprovalMode", role: mode, unlimited: "yolo", usual: "default", strict: "plan"},
	{path: "context/includeDirectories", role: allows},
	{path: "tools/discoveryCommand", role: command},
	{path: "tools/callCommand", role: command},

	// VS Code
	{path: "chat.tools.global.autoApprove", role: mode, unlimited: "true", usual: "false"},
	{path: "chat.tools.autoApprove", role: mode, unlimited: "true", usual: "false"},
	{path: "chat.tools.terminal.autoApprove", role: approvals, shell: true},
	{path: "chat.tools.edits.autoApprove", role: approvals},
	{path: "chat.tools.urls.autoApprove", role: approvals},

	{path: "$schema", role: cosmetic},
	{path: "small_model", role: cosmetic},
	{path: "keybinds", role: cosmetic},
	{path: "agent/default_model", role: cosmetic},
	{path: "agent/dock", role: cosmetic},
	{path: "version", role: cosmetic},
	{path: "model", role: cosmetic},
	{path: "model_reasoning_effort", role: cosmetic},
	{path: "theme", role: cosmetic},
	{path: "ui", role: cosmetic},
	{path: "attribution", role: cosmetic},
	{path: "includeCoAuthoredBy", role: cosmetic},
	{path: "cleanupPeriodDays", role: cosmetic},
}

// readSettings reads a file's root, or a section of it that has the same keys.
func (r *reader) readSettings(root *document.Node, section string) {
	for _, s := range settings {
		node := lookUp(root, s.path)
		if node == nil {
			continue
		}
		switch s.role {
		case servers:
			r.readServers(node, section)
		case hooks:
			r.readHooks(node)
		case command:
			r.addHook(s.name(), node)
		case cosmetic:
			r.read[node] = true
		default:
			r.readPermissions(s, node, section)
		}
	}
}

func (s setting) name() string { return strings.ReplaceAll(s.path, "/", ".") }

// lookUp returns the value at a path such as "permissions/allow". At "" it is the root.
func lookUp(root *document.Node, path string) *document.Node {
	for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		root = root.Get(key)
	}
	return root
}
