package settings

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/composition"
	"github.com/ambit/ambit/internal/glob"
	"github.com/ambit/ambit/internal/suggest"
	"github.com/ambit/ambit/internal/yamlfile"
)

func (f *file) loadRules(s *Settings, folder fs.FS) {
	for i, name := range s.RuleFolders {
		at := yamlfile.Item(f.root, "rules", i)
		s.RuleFolders[i] = path.Clean(name)
		packs, err := fs.Sub(folder, s.RuleFolders[i])
		if err != nil {
			f.Fail(at, "%q leaves the scanned folder; move the rule packs into it, or give them with --rules", name)
			continue
		}
		if !isFolder(folder, s.RuleFolders[i]) {
			f.Fail(at, "%q must be a folder, not a link, that holds rule packs", name)
			continue
		}
		rules, err := LoadRules(packs, s.RuleFolders[i])
		if err != nil {
			f.Problems = append(f.Problems, err)
		}
		s.Rules = append(s.Rules, rules...)
	}
}

// isFolder reports whether a path leads to a folder through no link, which could leave the scanned one.
func isFolder(folder fs.FS, name string) bool {
	info, err := fs.Lstat(folder, name)
	return err == nil && info.IsDir() && (path.Dir(name) == "." || isFolder(folder, path.Dir(name)))
}

// check finds the values that have the right shape and still cannot be meant.
func (f *file) check(s *Settings) {
	f.checkIgnores(s)
	f.checkPolicy(s)
	f.checkGlobs("include", s.Include)
	f.checkGlobs("exclude", s.Exclude)
	for i, pin := range s.Pin {
		if err := glob.Check(pin); err != nil {
			f.Fail(yamlfile.Item(f.root, "pin", i), `%q is not a name or a valid glob; %v`, pin, err)
		}
	}
	for i := range s.Frameworks {
		if err := s.Frameworks[i].Validate(); err != nil {
			f.Fail(yamlfile.Item(f.root, "frameworks", i), "%v", err)
		}
	}
	for i := range s.Libraries {
		if err := s.Libraries[i].Validate(); err != nil {
			f.Fail(yamlfile.Item(f.root, "libraries", i), "%v", err)
		}
	}
	for i := range s.Corrections {
		if err := s.Corrections[i].Validate(); err != nil {
			f.Fail(yamlfile.Item(f.root, "corrections", i), "%v", err)
		}
	}
	limits := yamlfile.Member(f.root, "limits")
	for i := 1; limits != f.root && i < len(limits.Content); i += 2 {
		var value int64
		if limits.Content[i].Decode(&value) == nil && value < 1 {
			f.Fail(limits.Content[i], "%s must be at least 1", limits.Content[i-1].Value)
		}
	}
}

func (f *file) checkGlobs(key string, globs []string) {
	for i, pattern := range globs {
		at, clean := yamlfile.Item(f.root, key, i), path.Clean(pattern)
		switch err := glob.Check(pattern); {
		case strings.HasPrefix(pattern, "!") || strings.HasPrefix(at.Tag, "!") && !strings.HasPrefix(at.Tag, "!!"):
			f.Fail(at, "a glob cannot be negated; use include and exclude together")
		case err != nil:
			f.Fail(at, "%q is not a valid glob; %v", pattern, err)
		case !fs.ValidPath(clean):
			f.Fail(at, "%q leaves the scanned folder; write it relative to %s, with no leading slash", pattern, FileName)
		case escapesPlainCharacter(pattern):
			f.Fail(at, "%q has a backslash between folders; write forward slashes on every system", pattern)
		}
	}
}

// escapesPlainCharacter tells a Windows path from a glob that escapes a bracket, as in `app/\[id\]`.
func escapesPlainCharacter(glob string) bool {
	return slices.ContainsFunc(strings.Split(glob, `\`)[1:], func(rest string) bool {
		return rest == "" || !strings.ContainsAny(rest[:1], "[]{}?")
	})
}

func (f *file) checkIgnores(s *Settings) {
	if len(s.Ignore) == 0 {
		return
	}
	// A pack that failed to load may define the rule that an entry names.
	rulesKnown := f.Problems == nil
	var ids []string
	for _, rule := range slices.Concat(composition.BuiltinRules(), s.Rules) {
		ids = append(ids, rule.ID)
	}
	for i, ignore := range s.Ignore {
		at := yamlfile.Item(f.root, "ignore", i)
		switch {
		case ignore.Rule == "":
			f.Fail(at, "an ignore entry needs a rule")
		case rulesKnown && !slices.Contains(ids, ignore.Rule):
			f.Fail(yamlfile.Member(at, "rule"), "%v", suggest.Unknown("rule", ignore.Rule, ids))
		}
		if strings.TrimSpace(ignore.Reason) == "" {
			f.Fail(at, "an ignore entry needs a reason, for the next person who reads it")
		}
	}
}
