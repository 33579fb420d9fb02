package owners

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestOf(t *testing.T) {
	const lock = "api/ambit.lock.json"
	for name, c := range map[string]struct{ text, path, want string }{
		"everything":               {"* @all", lock, "@all"},
		"the last match wins":      {"* @all\n/api/ @org/api a@example.com\n", lock, "@org/api a@example.com"},
		"a later line disowns":     {"* @all\n*.json\n", lock, ""},
		"anchored elsewhere":       {"/ambit.lock.json @sec", lock, ""},
		"letter case counts":       {"/API/ @sec", lock, ""},
		"a comment":                {"# * @all", lock, ""},
		"a bad line is skipped":    {"{a,b} @x\n*.json nobody\nambit.lock.json @sec # why\n/ @root", lock, "@sec"},
		"an owner without @":       {"* security", lock, ""},
		"byte order mark and CRLF": {"\uFEFF* @all\r\n", lock, "@all"},
		"letters beyond ASCII":     {"/café/ @sec", "café/ambit.yaml", "@sec"},
		"an escaped space":         {`/my\ api/ @sec`, "my api/ambit.yaml", "@sec"},
		"a section's default":      {"[Security][2] @org/a/b\nambit.lock.json", lock, "@org/a/b"},
		"sections add up":          {"[A]\n* @a\n[B]\n*.json @b", lock, "@a @b"},
		"an optional section":      {"^[Security] @sec\n*", lock, ""},
		"an exclusion":             {"!*.json\n* @all", lock, ""},
		"too large for GitHub":     {"* @all\n" + strings.Repeat("#\n", sizeLimit/2), lock, ""},
	} {
		if got := strings.Join(parse("CODEOWNERS", []byte(c.text)).Of(c.path), " "); got != c.want {
			t.Errorf("%s: owners are %q, want %q", name, got, c.want)
		}
	}
}

func TestOnlyTheFirstFileCounts(t *testing.T) {
	file, err := Load(fstest.MapFS{
		".github/CODEOWNERS": {Data: []byte("/docs/ @writers")},
		"CODEOWNERS":         {Data: []byte("* @all")},
	})
	if err != nil || file.Path != ".github/CODEOWNERS" || file.Of("ambit.yaml") != nil {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestValid(t *testing.T) {
	for text, want := range map[string]bool{
		"@ann": true, "@org/team": true, "ann@example.com": true,
		"": false, "@": false, "team": false, "@a @b": false, "@a\n* @b": false, "@a#b": false,
	} {
		if Valid(text) != want {
			t.Errorf("Valid(%q) is %t", text, !want)
		}
	}
}

func TestLine(t *testing.T) {
	for path, want := range map[string]bool{"my api/é.json": true, "rules/": true, "c#/a.json": false, "a\nb": false} {
		if line, ok := Line(path, []string{"@sec"}); ok != want {
			t.Errorf("%q gives %q, %t", path, line, ok)
		}
	}
}
