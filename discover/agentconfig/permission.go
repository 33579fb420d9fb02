package agentconfig

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/document"
)

// Effect is what a permission rule does.
type Effect string

// The effects.
const (
	Allow Effect = "allow"
	Ask   Effect = "ask"
	Deny  Effect = "deny"
)

// Permission is one rule on what an agent may do.
type Permission struct {
	Setting string `json:"setting"`
	// Rule is the rule or value, with a command cut to its program.
	Rule   string `json:"rule"`
	Effect Effect `json:"effect"`
	// Wildcard marks a rule that allows any command, file, host or tool.
	Wildcard bool `json:"wildcard,omitzero"`
	// Writes marks a wildcard that lets the agent change files.
	Writes bool `json:"-"`
	// Section is the project or profile that the rule is for, if not for all.
	Section string `json:"section,omitzero"`
	Line    int    `json:"line"`
	digest  string
}

func (r *reader) readPermissions(s setting, node *document.Node, section string) {
	add := func(at *document.Node, rule string, effect Effect) *Permission {
		p := Permission{Setting: s.name(), Effect: effect, Section: section, Line: at.Line}
		p.readRule(rule, s.shell)
		p.digest = document.Digest(document.Text(section), document.Text(s.path), document.Text(rule), at)
		r.read[at] = true
		r.Permissions = append(r.Permissions, p)
		return &r.Permissions[len(r.Permissions)-1]
	}
	switch {
	case s.role == mode && has(s.usual, node.Text):
		r.read[node] = true
	case s.role == mode && has(s.strict, node.Text):
		add(node, node.Text, Ask)
	case s.role == mode:
		p := add(node, node.Text, Allow)
		p.Wildcard = has(s.unlimited, node.Text)
		p.Writes = p.Wildcard && s.path != "enableAllProjectMcpServers"
	case s.role == approvals && node.Is(document.Object):
		for _, pattern := range node.Without().Members() {
			if pattern.Text == "false" || pattern.Get("approve").Value() == "false" {
				add(pattern, pattern.Key, Ask)
			} else {
				add(pattern, pattern.Key, Allow)
			}
		}
	case s.role == approvals && node.Is(document.Bool):
		if r.read[node] = true; node.True() {
			add(node, "*", Allow)
		}
	case r.expect(node, document.List, "a list"):
		slices.SortStableFunc(node.Items, func(a, b *document.Node) int { return strings.Compare(a.Text, b.Text) })
		for _, rule := range node.Items {
			add(rule, rule.Text, map[role]Effect{allows: Allow, approvals: Allow, asks: Ask, denies: Deny}[s.role])
		}
	}
}

var (
	shellTools = []string{"Bash", "PowerShell", "Shell", "ShellTool", "run_shell_command"}
	writeTools = []string{"Edit", "MultiEdit", "Write", "write_file", "replace"}
	reachTools = []string{"Read", "WebFetch", "web_fetch", "Mcp"}
	// anyCommand are programs that run whatever follows them.
	anyCommand = strings.Fields(`sh bash zsh pwsh powershell cmd sudo env eval xargs
		python python3 node ruby perl npx uvx`)
)

// readRule reads "Tool", "Tool(specifier)" or a bare pattern.
func (p *Permission) readRule(rule string, shell bool) {
	tool, specifier, specified := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	if shell || !specified && !slices.Contains(slices.Concat(shellTools, writeTools, reachTools), rule) {
		tool, specifier = "", rule
	}
	shell = shell || slices.Contains(shellTools, tool)
	// What is left once wildcards, and the marks of a path or a regular expression, are taken off.
	literal := specifier
	for _, prefix := range []string{"domain:", "https://", "http://"} {
		literal = strings.TrimPrefix(literal, prefix)
	}
	literal = strings.Trim(literal, "*:/~.^$+ ")
	everything := literal == "" &&
		(strings.ContainsAny(specifier, "*+~") || specifier == "/" || specifier == "" && tool != "")
	switch {
	case shell:
		p.Rule = commandSummary(specifier)
		p.Wildcard = everything ||
			slices.Contains(anyCommand, literal) && (tool != "Bash" || strings.HasSuffix(specifier, "*"))
	case strings.Contains(specifier, "://"):
		p.Rule, p.Wildcard = origin(specifier), everything
	default:
		p.Rule = label(specifier)
		wholeServer := strings.HasPrefix(rule, "mcp__") && (strings.HasSuffix(rule, "*") || strings.Count(rule, "__") == 1) ||
			strings.HasSuffix(rule, ":*") && tool == ""
		// Reading the project is what an agent does by default.
		p.Wildcard = wholeServer ||
			everything && (tool != "Read" || strings.HasPrefix(specifier, "//") || strings.HasPrefix(specifier, "~"))
	}
	if tool != "" && specified {
		p.Rule = label(tool) + "(" + p.Rule + ")"
	} else if tool != "" {
		p.Rule = tool
	}
	p.Wildcard = p.Wildcard && p.Effect == Allow
	p.Writes = p.Wildcard && (shell || rule == "*" || slices.Contains(writeTools, tool))
}
