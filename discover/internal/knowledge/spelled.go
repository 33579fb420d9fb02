package knowledge

import (
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/internal/yamlfile"
)

// Spelled holds the SDKs of each language that is read by queries alone.
var Spelled = onFirstUse[map[string]*SpelledLanguage]("spelled")

// SpelledLanguage is one part of words/spelled.yaml, which says what the members mean.
type SpelledLanguage struct {
	Manifests, Dangerous Set
	SDKs                 []string
	Forms                []SpelledForm
}

// SpelledForm is one way to spell out a tool.
type SpelledForm struct {
	Framework, Attribute, Record, Naming, Describing string
	Words, Class, Needs, Name, Description           Sequence
	Call                                             Set
	Chain                                            bool
}

// Sequence is words in order, written with blanks between them.
type Sequence []string

// UnmarshalYAML reads the words of a string.
func (l *Sequence) UnmarshalYAML(node *yaml.Node) error {
	*l = strings.Fields(node.Value)
	return nil
}

// ToolSigns tell code that may hold a tool, in any language. words/unread.yaml says how.
type ToolSigns struct{ Sure, Likely, Context *regexp.Regexp }

// Signs returns the signs of a tool.
var Signs = sync.OnceValue(func() ToolSigns {
	words := yamlfile.Builtin[struct {
		Sure, Likely []string
		Context      string
	}](data, "words/unread.yaml")
	anyOf := func(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }
	return ToolSigns{anyOf(words.Sure...), anyOf(words.Likely...), anyOf(words.Context)}
})
