package agentconfig

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func fileEntries(path string, text []byte) ([]Entry, error) {
	at, _ := locate(path)
	read, err := readFile(path, string(text), at)
	return read.entries, err
}

func entries(t *testing.T, path, text string) []Entry {
	t.Helper()
	found, err := fileEntries(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestIsProjectFile(t *testing.T) {
	for path, want := range map[string]bool{
		".mcp.json": true, "apps/web/.cursor/mcp.json": true, ".Claude/Settings.json": true,
		"x.mcp.json": false, "mcp.json": false, "claude/settings.json": false,
	} {
		if got := IsProjectFile(path); got != want {
			t.Errorf("IsProjectFile(%q) = %v", path, got)
		}
	}
}

func TestEntriesNameWhatIsGranted(t *testing.T) {
	for path, c := range map[string]struct {
		text string
		want []string
	}{
		".mcp.json": {
			`{"notes": {"command": "npx", "args": ["-y", "notes-server@1.2.3", "private"]}}`,
			[]string{"notes: npx notes-server@1.2.3"},
		},
		".vscode/mcp.json": {
			"// servers\n{\"servers\": {\"docs\": {\"url\": \"https://me:pw@docs.example/private?k=v\"},}}",
			[]string{"docs: https://docs.example"},
		},
		".vscode/settings.json": {`{"editor.tabSize": 2, "editor.tabSize": 4}`, nil},
		"a/.vscode/settings.json": {
			`{"editor.tabSize": 2, "chat.tools.global.autoApprove": true}`,
			[]string{"chat.tools.global.autoApprove: true"},
		},
		".claude/settings.json": {
			`{"model": "m", "permissions": {"allow": ["Bash(npm run test:*)", "Bash(curl -u a:b x)"],
			  "deny": ["Read(.env)"]},
			  "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./notify.sh private"}]}]}}`,
			[]string{"permissions.allow: Bash(curl …)", "permissions.allow: Bash(npm run test:*)",
				"permissions.deny: Read(.env)", "Stop: ./notify.sh …"},
		},
		".codex/config.toml": {
			"model = 'm'\n\n[mcp_servers.db]\ncommand = 'uvx'\nargs = ['--from', 'db-server==2.0', " +
				"'db']\n[profiles.ci]\napproval_policy = 'never'\n",
			[]string{"db: uvx db-server==2.0", "approval_policy: never"},
		},
	} {
		var got []string
		for _, entry := range entries(t, path, c.text) {
			got = append(got, entry.Expression)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestOnlyWideningNeedsReview(t *testing.T) {
	const before = `{"permissions": {"allow": ["Read", "Bash(ls)"], "deny": ["Bash(rm:*)", "WebFetch"], ` +
		`"defaultMode": "acceptEdits"}}`
	for name, c := range map[string]struct {
		old, new string
		review   bool
	}{
		"layout":            {`"allow": [`, "// why\r\n\t\"allow\" : [\r\n", false},
		"order":             {`"Bash(rm:*)", "WebFetch"`, `"WebFetch", "Bash(rm:*)"`, false},
		"allow removed":     {`"Read", `, "", false},
		"mode made usual":   {"acceptEdits", "default", false},
		"cosmetic":          {`{"permissions"`, `{"model": "m", "permissions"`, false},
		"deny added":        {`"WebFetch"`, `"WebFetch", "Edit"`, false},
		"ask added":         {`"deny"`, `"ask": ["Edit"], "deny"`, false},
		"deny made ask":     {`"deny"`, `"ask"`, true},
		"file emptied":      {before, "{}", true},
		"allow widened":     {"Bash(ls)", "Bash(ls *)", true},
		"deny removed":      {`"Bash(rm:*)", `, "", true},
		"every deny gone":   {`"deny": ["Bash(rm:*)", "WebFetch"],`, "", true},
		"mode widened":      {"acceptEdits", "bypassPermissions", true},
		"unknown setting":   {`{"permissions"`, `{"env": {"API_URL": "x"}, "permissions"`, true},
		"helper command":    {`{"permissions"`, `{"apiKeyHelper": "./key.sh", "permissions"`, true},
		"hook in odd shape": {`{"permissions"`, `{"hooks": {"Stop": "./x"}, "permissions"`, true},
	} {
		was := entries(t, ".claude/settings.json", before)
		is := entries(t, ".claude/settings.json", strings.Replace(before, c.old, c.new, 1))
		review := lacksAny(was, is, MayGrant) || lacksAny(is, was, MayRestrict)
		if review != c.review {
			t.Errorf("%s: review = %v", name, review)
		}
	}
}

func lacksAny(list, wanted []Entry, counts func(reason string) bool) bool {
	return slices.ContainsFunc(wanted, func(w Entry) bool {
		return counts(w.Reason) && !slices.ContainsFunc(list, func(e Entry) bool { return e.Digest == w.Digest })
	})
}

func TestDigestCoversWhatIsNotShown(t *testing.T) {
	server := func(argument string) Entry {
		return entries(t, ".mcp.json", `{"mcpServers": {"files": {"command": "files", "args": ["`+argument+`"]}}}`)[0]
	}
	if a, b := server("./docs"), server("/"); a.Expression != b.Expression || a.Digest == b.Digest {
		t.Errorf("got %v and %v", a, b)
	}
}

func TestMalformedFilesNameTheLineAndNoValue(t *testing.T) {
	for _, c := range [][3]string{
		{".mcp.json", "{\n\"token\": swordfish}", "line 2: not valid JSON"},
		{".mcp.json", "{\"mcpServers\": {},\n\"mcpServers\": {}}", `line 2: duplicate member "mcpServers", first on line 1`},
		{".mcp.json", `{"mcpServers": ["a"]}`, `line 1: "mcpServers" must be an object that maps names to servers`},
		{".claude/settings.json", `{"permissions": {"allow": "Bash"}}`, `line 1: "allow" must be a list`},
		{".codex/config.toml", "\ntoken = swordfish", "line 2: not valid TOML"},
	} {
		if _, err := fileEntries(c[0], []byte(c[1])); err == nil || err.Error() != c[2] {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestLaunch(t *testing.T) {
	for line, want := range map[string]Launch{
		"npx -y @scope/server":              {"npx", "@scope/server", true, false},
		"npx server@latest":                 {"npx", "server@latest", true, false},
		"npx server@1.2":                    {"npx", "server@1.2", true, false},
		"cmd /c npx.cmd -y server@1.2.3":    {"npx", "server@1.2.3", false, false},
		"npx --key private server":          {"npx", "", true, false},
		"uv tool run server==1.0":           {"uv", "server==1.0", false, false},
		"uvx --from git+https://t@h/r x":    {"uvx", "git+https://h", true, false},
		"docker run -i -e A=b image:1.2.3":  {"docker", "image:1.2.3", true, false},
		"env A=private /usr/bin/node a.js":  {"node", "", false, false},
		"bash -c ./start.sh":                {"start.sh", "", false, true},
		"docker run i@sha256:" + commitLike: {"docker", "i@sha256:" + commitLike, false, false},
	} {
		if got := readLaunch(strings.Fields(line)); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}

const commitLike = "0123456789abcdef0123456789abcdef01234567"

func TestWildcards(t *testing.T) {
	for rule, want := range map[string]bool{
		"*": true, "Bash": true, "Bash(*)": true, "Bash(python:*)": true, "Shell(**)": true, "Edit": true, "Write(/**)": true,
		"WebFetch": true, "WebFetch(domain:*)": true, "mcp__db": true, "mcp__db__*": true, "Read(~/**)": true,
		"run_shell_command": true,
		"Bash(git log:*)":   false, "Bash(python)": false, "Edit(src/**)": false, "Read": false, "mcp__db__query": false,
		"WebFetch(domain:docs.example)": false, "WebSearch": false, "../docs": false,
	} {
		p := Permission{Effect: Allow}
		if p.readRule(rule, false); p.Wildcard != want || p.Rule != rule {
			t.Errorf("%s: got %+v", rule, p)
		}
	}
}

func FuzzProjectEntries(f *testing.F) {
	f.Add(
		`{"mcpServers": {"a": {"command": "bash", "args": ["-c", "npx -p x y"], "url": "a://b:c@d"}}, "permissions": ` +
			`{"allow": ["Bash(a b)"]}, "hooks": {"A": [{"command": "x"}]}}`,
	)
	f.Add("[mcp_servers.a]\ncommand = 'x'\n[[hooks.A]]\nb.c = 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{".claude/settings.json", ".codex/config.toml", "a.yaml", "a/SKILL.md"} {
			found, _ := fileEntries(path, []byte(text))
			for _, entry := range found {
				if entry.Line < 1 || entry.Digest == "" {
					t.Errorf("%+v", entry)
				}
			}
		}
	})
}
