package excerpt

import (
	"embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/yamlfile"
)

//go:embed files.yaml
var builtin embed.FS

// fileWords is files.yaml, which explains its parts.
type fileWords struct {
	Documents, Generated, Recipes, Workflows, Scripts globs
	Labels, Plain, Loosening                          []string
}

var words = sync.OnceValue(func() *fileWords { return yamlfile.Builtin[fileWords](builtin, "files.yaml") })

// loosening matches one of the expressions, and the rest of the word that it stands in.
var loosening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\w*(?:` + strings.Join(words().Loosening, "|") + `)\w*`)
})

type globs []string

func (g globs) match(file string) bool {
	parts := strings.Split(strings.ToLower(file), "/")
	return slices.ContainsFunc(g, func(glob string) bool {
		matches, _ := path.Match(glob, path.Join(parts[max(len(parts)-1-strings.Count(glob, "/"), 0):]...))
		return matches
	})
}
