package agentconfig

import (
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/document"
)

// Launch is what a command line starts.
type Launch struct {
	// Program is the program's name, without its folder.
	Program string `json:"program,omitzero"`
	// Package is what a package runner fetches, where its options leave no doubt.
	Package string `json:"package,omitzero"`
	// Unpinned is true where a runner fetches a package without an exact version.
	Unpinned bool `json:"unpinned,omitzero"`
	// Shell is true where the program is a shell, or is started by one.
	Shell bool `json:"shell,omitzero"`
}

// runner is a program that fetches a package and runs it.
type runner struct {
	// programs may start it, followed by one of the subcommands, if it has any.
	programs, subcommands string
	// switches take no value, options take one, and the value of a source is the package.
	switches, options, sources string
}

var runners = []runner{
	{programs: "npx bunx pnpx", switches: nodeSwitches, options: "--registry --cache", sources: "-p --package"},
	{
		programs: packageManagers, subcommands: "exec dlx x",
		switches: nodeSwitches, options: "--registry", sources: "-p --package",
	},
	{programs: "uvx", switches: pythonSwitches, options: pythonOptions, sources: "--from"},
	{programs: "uv", subcommands: "tool", switches: "run " + pythonSwitches, options: pythonOptions, sources: "--from"},
	{programs: "pipx", subcommands: "run", switches: "-q --quiet --no-cache", options: "--python", sources: "--spec"},
	{programs: "dnx", switches: "-y --yes --prerelease"},
	{
		programs:    "docker podman",
		subcommands: "run",
		switches:    "-i -t -it -d --rm --init --interactive --privileged --read-only",
		options: "-e --env --env-file -v --volume --mount -p --publish --name --network --net -w --workdir -u " +
			"--user --pull --platform --entrypoint --add-host --cap-drop --cap-add",
	},
}

const (
	nodeSwitches   = "-y --yes -q --quiet --silent --bun --prefer-offline --prefer-online --"
	pythonSwitches = "-q --quiet --refresh --no-cache --isolated --native-tls"
	pythonOptions  = "-p --python --with --index --index-url --env-file --directory"
)

var shells = []string{"sh", "bash", "zsh", "fish", "dash", "pwsh", "powershell"}

// has reports whether a word is in a list that has blanks between its words.
func has(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// commandWords splits a command that holds its own arguments.
func commandWords(command *document.Node) []string {
	if text := command.Value(); text != "" && !has(".exe .cmd .bat", strings.ToLower(path.Ext(text))) {
		return strings.Fields(text)
	}
	return command.Values()
}

func programName(word string) string {
	name := baseName(strings.Trim(word, `"'`))
	if extension := path.Ext(name); has(".exe .cmd .bat", strings.ToLower(extension)) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

func readLaunch(words []string) Launch {
	var launch Launch
	for len(words) > 0 {
		launch.Program = programName(words[0])
		shell := slices.Contains(shells, launch.Program)
		switch {
		case strings.Contains(words[0], "="):
			launch.Program = ""
			if strings.ContainsAny(words[0], `"'`) {
				// The value may go on in the next word.
				return launch
			}
			words = words[1:]
		case has("env exec sudo wsl", launch.Program) && len(words) > 1 && !strings.HasPrefix(words[1], "-"):
			words = words[1:]
		case len(words) > 2 && (shell || launch.Program == "cmd") && has("-c -lc /c -command", strings.ToLower(words[1])) &&
			!launch.Shell:
			// Windows needs cmd to start npx at all, so that says nothing of the server.
			launch.Shell = shell
			words = append(strings.Fields(words[2]), words[3:]...)
		default:
			launch.Shell = launch.Shell || shell
			launch.readPackage(words[1:])
			return launch
		}
	}
	return launch
}

func (l *Launch) readPackage(args []string) {
	i := slices.IndexFunc(runners, func(r runner) bool {
		return has(r.programs, l.Program) && (r.subcommands == "" || len(args) > 0 && has(r.subcommands, args[0]))
	})
	if i < 0 {
		return
	}
	r := runners[i]
	if r.subcommands != "" {
		args = args[1:]
	}
	for ; len(args) > 0; args = args[1:] {
		flag, value, hasValue := strings.Cut(args[0], "=")
		switch {
		case has(r.switches, args[0]):
		case has(r.sources, flag) && hasValue:
			l.setPackage(value)
			return
		case has(r.sources, flag) && len(args) > 1:
			l.setPackage(args[1])
			return
		case !strings.HasPrefix(flag, "-"):
			l.setPackage(args[0])
			return
		case hasValue:
		case has(r.options, flag) && len(args) > 1:
			args = args[1:]
		default:
			// After an unknown option, the next word may be its value and a secret.
			l.Unpinned = !slices.ContainsFunc(args, isPinned)
			return
		}
	}
}

func (l *Launch) setPackage(spec string) {
	switch {
	case strings.Contains(spec, "://"):
		l.Package, l.Unpinned = origin(spec), !isPinned(spec)
	case spec != "" && strings.IndexByte("./~$", spec[0]) < 0 && !strings.Contains(spec, `\`):
		l.Package, l.Unpinned = label(spec), !isPinned(spec)
	}
}

// isPinned knows name@1.2.3, name==1.2.3, a commit, and an image's digest. An image's tag can be moved.
func isPinned(spec string) bool {
	version := strings.TrimPrefix(spec[strings.LastIndexAny(spec, "@=#")+1:], "v")
	if version == spec || strings.ContainsAny(spec, "<>~") {
		return false
	}
	if hash := strings.TrimPrefix(version, "sha256:"); len(hash) >= 40 && strings.Trim(hash, "0123456789abcdef") == "" {
		return true
	}
	release, _, _ := strings.Cut(version, "-")
	// To npm, "1.2" is a range.
	exact := strings.Count(release, ".") >= 2 || strings.Contains(spec, "==")
	return exact && release != "" && '0' <= release[0] && release[0] <= '9' && !strings.ContainsAny(release, "x*")
}

// withSubcommands are the programs whose first argument is never a secret.
const withSubcommands = "git gh npm pnpm yarn bun cargo go docker kubectl make uv pip poetry dotnet mvn gradle " +
	"just task aws gcloud az terraform helm"

// commandSummary cuts a command line, or a pattern for one, to its program and subcommand.
func commandSummary(line string) string {
	words := strings.Fields(line)
	if len(words) == 0 || strings.Contains(words[0], "=") {
		return strings.Repeat("…", min(1, len(words)))
	}
	kept := 1
	for kept < min(len(words), 3) && has(withSubcommands, words[0]) && (kept == 1 || words[1] == "run") &&
		strings.Trim(words[kept], "abcdefghijklmnopqrstuvwxyz-:*") == "" && words[kept][0] != '-' {
		kept++
	}
	if kept == len(words)-1 && words[kept] == "*" {
		kept++
	}
	if strings.Contains(words[0], "://") {
		words[0] = origin(words[0])
	}
	summary := label(strings.Join(words[:kept], " "))
	if kept < len(words) {
		summary += " …"
	}
	return summary
}
