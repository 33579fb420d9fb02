// Package owners reads CODEOWNERS files as GitHub and GitLab do.
package owners

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/hmarr/codeowners"
)

// locations are in GitHub's order; only the first file that exists counts. The last is GitLab's.
var locations = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

// sizeLimit is the size from which GitHub ignores the file.
const sizeLimit = 3_000_000

// File is a repository's CODEOWNERS.
type File struct {
	// Path is from the repository's root. Where there is no file, it is the usual place for one.
	Path string
	// Text is the file's content.
	Text     []byte
	sections []section
}

// section is a GitLab section, which is matched apart from the others. A GitHub file has one.
type section struct {
	optional bool
	defaults []string
	rules    []rule
}

type rule struct {
	pattern codeowners.Rule
	owners  []string
	// excludes marks GitLab's "!pattern".
	excludes bool
}

// Load reads the CODEOWNERS of the repository whose root is given.
func Load(root fs.FS) (*File, error) {
	for _, path := range locations {
		text, err := fs.ReadFile(root, path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if bytes.IndexByte(text, 0) >= 0 {
			return nil, fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", path)
		}
		return parse(path, text), nil
	}
	return &File{Path: locations[0]}, nil
}

// parse goes line by line because the hosts skip a bad line, where the library gives up.
func parse(path string, text []byte) *File {
	f := &File{Path: path, Text: text, sections: []section{{}}}
	if len(text) >= sizeLimit {
		return f
	}
	for line := range strings.Lines(string(bytes.TrimPrefix(text, []byte("\uFEFF")))) {
		line = strings.TrimSpace(line)
		if header, optional := strings.CutPrefix(line, "^"); strings.HasPrefix(header, "[") {
			_, defaults, _ := parseRule("* " + header[strings.LastIndex(header, "]")+1:])
			f.sections = append(f.sections, section{optional: optional, defaults: defaults})
			continue
		}
		line, excludes := strings.CutPrefix(line, "!")
		if pattern, owners, ok := parseRule(line); ok {
			current := &f.sections[len(f.sections)-1]
			current.rules = append(current.rules, rule{pattern, owners, excludes})
		}
	}
	return f
}

func parseRule(line string) (pattern codeowners.Rule, owners []string, ok bool) {
	matchers := []codeowners.OwnerMatcher{codeowners.OwnerMatchFunc(matchOwner)}
	rules, err := codeowners.ParseFile(strings.NewReader(ascii(line)), codeowners.WithOwnerMatchers(matchers))
	if err != nil || len(rules) == 0 || rules[0].RawPattern() == "/" {
		return pattern, nil, false
	}
	for _, owner := range rules[0].Owners {
		owners = append(owners, owner.Value)
	}
	return rules[0], owners, true
}

// matchOwner is wider than the library's own: GitLab has nested groups and names with dots.
func matchOwner(text string) (codeowners.Owner, error) {
	if !strings.Contains(strings.TrimRight(text, "@"), "@") {
		return codeowners.Owner{}, codeowners.ErrNoMatch
	}
	return codeowners.Owner{Value: text}, nil
}

// ascii spells out the letters that the library refuses in a pattern.
func ascii(text string) string {
	var spelled strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			spelled.WriteRune(r)
		} else {
			fmt.Fprintf(&spelled, "+%x+", r)
		}
	}
	return spelled.String()
}

// Valid reports whether text is one owner: @user, @org/team or an e-mail address.
func Valid(text string) bool {
	_, owners, _ := parseRule("* " + text)
	return len(owners) == 1 && owners[0] == text
}

// Of lists who must approve a change to path, which is from the repository's root.
func (f *File) Of(path string) []string {
	var owners []string
	for _, s := range f.sections {
		if !s.optional {
			owners = append(owners, s.ownersOf(ascii(path))...)
		}
	}
	return owners
}

func (s section) ownersOf(path string) []string {
	var owners []string
	for _, r := range s.rules {
		switch matches, _ := r.pattern.Match(path); {
		case !matches:
		case r.excludes:
			return nil
		case r.owners == nil:
			owners = s.defaults
		default:
			owners = r.owners
		}
	}
	return owners
}

// Line returns the CODEOWNERS line that gives one path to the owners. It reports
// false for a path with a character that a pattern cannot hold.
func Line(path string, owners []string) (string, bool) {
	pattern := strings.NewReplacer(`\`, `\\`, " ", `\ `, "*", `\*`, "?", `\?`).Replace(path)
	line := "/" + pattern + " " + strings.Join(owners, " ")
	return line, parse("", []byte(line)).Of(path) != nil
}
