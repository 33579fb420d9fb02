// Package agentconfig reads the files that attach servers to a coding agent and
// say what it may do unasked. It starts nothing, and what it returns holds no
// argument, variable or header value, since any of those may be a secret.
package agentconfig

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/document"
	"github.com/ambit/ambit/internal/secrets"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 32 << 20

// Config is what one file declares.
type Config struct {
	Servers     []Server     `json:"servers,omitzero"`
	Permissions []Permission `json:"permissions,omitzero"`
	Hooks       []Hook       `json:"hooks,omitzero"`
	Credentials []Credential `json:"credentials,omitzero"`
	// rest is the document without its servers, permissions, hooks and cosmetic settings.
	rest *document.Node
}

// Parse reads the file at a place.
func Parse(place Place, data []byte) (*Config, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is over %d MiB", MaxBytes>>20)
	}
	text := document.Decode(data)
	name := path.Base(place.Path)
	editorSettings := place.Product == VSCode && name == "settings.json"
	// Most editor settings say nothing of agents, and their faults are not ours to report.
	if len(bytes.TrimSpace(text)) == 0 || editorSettings && !mentionsAgents(text) {
		return &Config{}, nil
	}
	parse := document.JSONC
	if path.Ext(name) == ".toml" {
		parse = document.TOML
	}
	root, err := parse(text)
	if err != nil {
		return nil, err
	}
	if !root.Is(document.Object) {
		return nil, root.Errorf("the file must hold an object")
	}
	if editorSettings {
		root.Items = slices.DeleteFunc(root.Items, func(m *document.Node) bool { return !isAgentSetting(m.Key) })
	}
	r := &reader{read: map[*document.Node]bool{}}
	r.findCredentials(root, "")
	r.readSettings(root, "")
	if name == ".mcp.json" && root.Get("mcpServers", "servers") == nil {
		r.readBareServers(root)
	}
	// Claude Code keeps what a user set for each project here; Codex has profiles.
	for _, section := range slices.Concat(root.Get("projects").Members(), root.Get("profiles").Members()) {
		r.readSettings(section, baseName(section.Key))
	}
	r.rest = r.unread(root)
	slices.SortStableFunc(r.Servers, func(a, b Server) int { return a.Line - b.Line })
	slices.SortStableFunc(r.Permissions, func(a, b Permission) int { return a.Line - b.Line })
	slices.SortStableFunc(r.Hooks, func(a, b Hook) int { return a.Line - b.Line })
	slices.SortStableFunc(r.Credentials, func(a, b Credential) int { return a.Line - b.Line })
	if r.err != nil {
		return nil, r.err
	}
	return &r.Config, nil
}

var agentSettingPrefixes = []string{"mcp", "chat.tools", "chat.mcp", "chat.agent.sandbox", "chat.permissions"}

func isAgentSetting(key string) bool {
	return slices.ContainsFunc(agentSettingPrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// mentionsAgents counts an escape too, since one could spell such a key.
func mentionsAgents(text []byte) bool {
	return bytes.Contains(text, []byte(`\u00`)) ||
		slices.ContainsFunc(agentSettingPrefixes, func(prefix string) bool { return bytes.Contains(text, []byte(`"`+prefix)) })
}

type reader struct {
	Config
	// read holds the nodes that have a record of their own, or do not matter.
	read map[*document.Node]bool
	err  error
}

// expect reports whether a setting is of the kind; if not, the file is malformed.
func (r *reader) expect(node *document.Node, kind document.Kind, what string) bool {
	if !node.Is(kind) && r.err == nil {
		r.err = node.Errorf("%q must be %s", label(node.Key), what)
	}
	return node.Is(kind)
}

// unread returns what is left of a node, or nil.
func (r *reader) unread(node *document.Node) *document.Node {
	if r.read[node] || node.Is(document.Null) {
		return nil
	}
	if node.Kind < document.List {
		return node
	}
	rest := &document.Node{Kind: node.Kind, Key: node.Key, Line: node.Line}
	for _, item := range node.Items {
		if item = r.unread(item); item != nil {
			rest.Items = append(rest.Items, item)
		}
	}
	if len(rest.Items) == 0 {
		return nil
	}
	return rest
}

// label makes a name from a file fit to show.
func label(name string) string {
	const limit = 120
	masked := []rune(secrets.Mask(name))
	if len(masked) > limit {
		return string(masked[:limit]) + "…"
	}
	return string(masked)
}

// baseName is the last element of a path from any operating system.
func baseName(path string) string { return label(path[strings.LastIndexAny(path, `/\`)+1:]) }
