package composition

import (
	"embed"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed data
var data embed.FS

// Preload parses the embedded rules and vocabulary, so that a caller can do
// it beside other work. Assess does not depend on it.
func Preload() {
	builtinRules()
	vocabulary()
	directives()
}

// wordList is written as one string with spaces between the words, which is
// easier to read and several times quicker to parse than a YAML list. A list will do too.
type wordList []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *wordList) UnmarshalYAML(node *yaml.Node) error {
	switch node.Kind {
	case yaml.ScalarNode:
		*l = strings.Fields(node.Value)
		return nil
	case yaml.SequenceNode:
		var texts []string
		err := node.Decode(&texts)
		*l = strings.Fields(strings.Join(texts, " "))
		return err
	}
	return fmt.Errorf("line %d: want a list, or words with spaces between them", node.Line)
}

// wordSet is a wordList for look-up.
type wordSet map[string]bool

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *wordSet) UnmarshalYAML(node *yaml.Node) error {
	var words wordList
	err := words.UnmarshalYAML(node)
	*s = make(wordSet, len(words))
	for _, word := range words {
		(*s)[word] = true
	}
	return err
}
