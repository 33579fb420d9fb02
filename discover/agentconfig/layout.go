package agentconfig

import (
	"path"
	"slices"
	"strings"
)

// anyAgent stands for the product where several read a file, or none is known.
const anyAgent = "A coding agent"

// agentFolders are the folders, at any depth, that belong to one product.
// Whatever is in them counts, unless it is prose.
var agentFolders = map[string]string{
	".agent": anyAgent, ".agents": anyAgent, ".amazonq": "Amazon Q", ".amp": "Amp", ".antigravity": "Antigravity",
	".augment": "Augment", ".claude": ClaudeCode, ".cline": "Cline", ".clinerules": "Cline", ".codebuddy": "CodeBuddy",
	".codex": Codex, ".continue": "Continue", ".copilot": copilot, ".crush": "Crush", ".cursor": Cursor,
	".deepagents": "Deep Agents", ".devin": "Devin", ".factory": "Factory", ".gemini": Gemini, ".goose": "Goose",
	".grok": "Grok", ".junie": "Junie", ".kilo": "Kilo Code", ".kilocode": "Kilo Code", ".kimi-code": "Kimi Code",
	".kiro": "Kiro", ".opencode": "opencode", ".openhands": "OpenHands", ".pi": "Pi", ".qwen": "Qwen Code",
	".roo": "Roo Code", ".rovodev": "Rovo Dev", ".trae": "Trae", ".warp": "Warp", ".windsurf": Windsurf,

	".github/agents": copilot, ".github/chatmodes": copilot, ".github/copilot": copilot, ".github/extensions": copilot,
	".github/hooks": copilot, ".github/prompts": copilot, ".github/skills": copilot, ".github/plugin": copilot,

	".claude-plugin": ClaudeCode, ".codex-plugin": Codex, ".cursor-plugin": Cursor,
}

const copilot, zed = "GitHub Copilot", "Zed"

// form is how a file is read.
type form int

const (
	ignored form = iota
	// strictSettings are settings whose shape is known, so that another shape is a fault.
	strictSettings
	// ownSettings belong to an agent as a whole; sharedSettings are an editor's.
	ownSettings
	sharedSettings
	// manifest describes a plugin.
	manifest
	// agentDefinition is an agent in JSON, YAML or TOML, and subAgent one in Markdown.
	agentDefinition
	subAgent
	// instructions are a skill, command or rule, which may be prose alone.
	instructions
	// script is run by an agent, and skillScript is one that a skill may ask for.
	script
	skillScript
	// opaque settings have a syntax of their own.
	opaque
	ignoreList
	// otherData and otherProse are in no known place, and count only by what they hold.
	otherData
	otherProse
)

// location is what a file's path says about it.
type location struct {
	product string
	form    form
}

// agentFiles are known by their last one or two names, in lower case.
var agentFiles = map[string]location{
	".aider.conf.yml":         {"Aider", ownSettings},
	".continuerc.json":        {"Continue", ownSettings},
	".crush.json":             {"Crush", ownSettings},
	"crush.json":              {"Crush", ownSettings},
	".github/lsp.json":        {copilot, ownSettings},
	".github/mcp.json":        {copilot, ownSettings},
	"copilot-setup-steps.yml": {copilot, ownSettings},
	".kilocodemodes":          {"Kilo Code", ownSettings},
	"kilo.json":               {"Kilo Code", ownSettings},
	"kilo.jsonc":              {"Kilo Code", ownSettings},
	".lsp.json":               {ClaudeCode, ownSettings},
	"monitors/monitors.json":  {ClaudeCode, ownSettings},
	"hooks/hooks.json":        {anyAgent, ownSettings},
	".opencode.json":          {"opencode", ownSettings},
	"opencode.json":           {"opencode", ownSettings},
	"opencode.jsonc":          {"opencode", ownSettings},
	".roomodes":               {"Roo Code", ownSettings},
	".vs/mcp.json":            {"Visual Studio", ownSettings},

	".devcontainer.json": {VSCode, sharedSettings},
	"devcontainer.json":  {VSCode, sharedSettings},
	".zed/settings.json": {zed, sharedSettings},

	"gemini-extension.json": {Gemini, manifest},
	"qwen-extension.json":   {"Qwen Code", manifest},
	"root_agent.yaml":       {"Google ADK", agentDefinition},
	"skill.md":              {anyAgent, instructions},

	".aiderignore": {"Aider", ignoreList}, ".aiexclude": {Gemini, ignoreList}, ".aiignore": {"Junie", ignoreList},
	".augmentignore": {"Augment", ignoreList}, ".clineignore": {"Cline", ignoreList},
	".codeiumignore": {Windsurf, ignoreList}, ".cursorignore": {Cursor, ignoreList},
	".devinignore": {"Devin", ignoreList}, ".geminiignore": {Gemini, ignoreList},
	".kilocodeignore": {"Kilo Code", ignoreList}, ".kiroignore": {"Kiro", ignoreList},
	".qwenignore": {"Qwen Code", ignoreList}, ".rooignore": {"Roo Code", ignoreList},
}

var (
	dataExtensions     = strings.Fields(".json .jsonc .json5 .yaml .yml .toml .hook")
	markdownExtensions = strings.Fields(".md .mdc .markdown .prompt")
	// inertExtensions are those of files that are only read or shown.
	inertExtensions = strings.Fields(`.txt .rst .mdx .xml .html .css .csv .log .lock .png .jpg .jpeg .gif .svg .webp
		.ico .pdf .gitignore .gitkeep .gitattributes .ds_store`)
	scriptExtensions = strings.Fields(`.sh .bash .zsh .fish .ps1 .psm1 .bat .cmd .py .js .mjs .cjs .ts .mts .cts .rb .pl
		.php .lua .go .java .kts .cs .csx .rs .swift .awk .jq .nu`)

	subAgentFolders = strings.Fields("agents agent subagents droids modes mode chatmodes")
	// pluginFolders hold a plugin's parts, and have these names in other projects too.
	pluginFolders = strings.Fields("agents commands workflows")
)

// locate says how a file is read, in any letter case as macOS and Windows match.
// The project is the folder, with its slash, for which the file counts.
func locate(file string) (at location, project string) {
	if place, ok := projectPlace(file); ok {
		return location{place.Product, strictSettings}, file[:len(file)-len(place.Path)]
	}
	names := strings.Split(strings.ToLower(file), "/")
	last := len(names) - 1
	name, extension := names[last], path.Ext(names[last])
	above := func(i int) string { return strings.Join(strings.SplitAfter(file, "/")[:max(i, 0)], "") }
	owner, start, end := agentFolder(names[:last])
	named, ok := agentFiles[name]
	if !ok && last > 0 {
		named, ok = agentFiles[names[last-1]+"/"+name]
	}
	switch skills := slices.Index(names[:last], "skills"); {
	case name == "package-lock.json" || name == "pnpm-lock.yaml":
		return location{}, ""
	case owner != "" && ok:
		return location{owner, named.form}, above(start)
	case owner != "":
		return location{owner, formWithin(names[start:end], names[end:last], name)}, above(start)
	case ok && named.form == instructions:
		return named, above(last - 1)
	case ok:
		return named, above(last)
	case extension == ".code-workspace":
		return location{VSCode, sharedSettings}, above(last)
	case strings.HasSuffix(name, ".agent.md"):
		return location{copilot, subAgent}, above(last)
	case skills >= 0 && skills+2 < last && names[skills+2] == "scripts" && slices.Contains(scriptExtensions, extension):
		return location{anyAgent, skillScript}, above(skills)
	case extension == ".toml" && slices.Contains(names[:last], "commands"),
		extension == ".md" && containsAny(names[:last], pluginFolders):
		return location{anyAgent, otherProse}, above(last)
	case slices.Contains(dataExtensions, extension):
		return location{anyAgent, otherData}, file
	}
	return location{}, ""
}

// agentFolder finds the first of the folders that belongs to a product.
func agentFolder(folders []string) (product string, start, end int) {
	for i, folder := range folders {
		if product := agentFolders[folder]; product != "" {
			return product, i, i + 1
		}
		if folder == ".github" && i+1 < len(folders) && agentFolders[folder+"/"+folders[i+1]] != "" {
			return agentFolders[folder+"/"+folders[i+1]], i, i + 2
		}
	}
	return "", 0, 0
}

// formWithin is the form of a file in some folders below an agent's own.
func formWithin(own, below []string, name string) form {
	folders, extension := slices.Concat(own, below), path.Ext(name)
	isData, inSkill := slices.Contains(dataExtensions, extension), containsAny(folders, []string{"skills", "skill"})
	switch {
	case slices.Contains(markdownExtensions, extension) && (inSkill || len(folders) == 1):
		return otherProse
	case slices.Contains(markdownExtensions, extension) && containsAny(folders, subAgentFolders) && name != "readme.md":
		return subAgent
	case slices.Contains(markdownExtensions, extension), extension == ".toml" && slices.Contains(folders, "commands"):
		return instructions
	case slices.Contains(inertExtensions, extension):
		return ignored
	case isData && (inSkill || strings.HasSuffix(name, ".prompt.yml")):
		return otherData
	case name == "plugin.json" || name == "marketplace.json":
		return manifest
	case isData:
		return ownSettings
	case inSkill && (slices.Contains(scriptExtensions, extension) || slices.Contains(below, "scripts")):
		return skillScript
	case inSkill:
		return ignored
	case slices.Contains(scriptExtensions, extension) || slices.Contains(folders, "hooks"):
		return script
	}
	return opaque
}

func containsAny(list, wanted []string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return slices.Contains(wanted, item) })
}

// IsProjectFile reports whether a path with forward slashes is, by its place, agent configuration in a repository.
func IsProjectFile(file string) bool {
	at, _ := locate(file)
	return at.form != ignored && at.form != otherData && at.form != otherProse
}

// IsProjectFolder reports whether such files may be kept in a folder, as in ".claude" and ".claude/agents".
func IsProjectFolder(folder string) bool {
	names := strings.Split(strings.ToLower(folder), "/")
	product, _, _ := agentFolder(names)
	return product != "" || has(".vscode .zed .devcontainer", names[len(names)-1])
}
