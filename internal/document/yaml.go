package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML parses one YAML document, with its aliases and merge keys expanded.
func YAML(text []byte) (*Node, error) {
	values, err := yamlValues(text, refused)
	switch {
	case len(values) > 1:
		return nil, values[1].Errorf("a second YAML document follows the first; a file holds one")
	case err != nil:
		return nil, err
	case values == nil:
		return nil, &Error{1, "the file is empty"}
	}
	return values[0], nil
}

// LooseYAML reads several documents as a list. Of two members with one key, the later counts.
func LooseYAML(text []byte) (*Node, error) {
	values, err := yamlValues(text, lastCounts)
	switch {
	case err != nil:
		return nil, err
	case len(values) == 1:
		return values[0], nil
	}
	return &Node{Kind: List, Line: 1, Items: values}, nil
}

// yamlValues parses a stream of documents, up to its first fault, and leaves out the empty ones.
func yamlValues(text []byte, duplicates policy) (values []*Node, err error) {
	// Aliases may repeat a document's content, but not without end.
	converter := yamlConverter{budget: 4*len(text) + 1<<20, duplicates: duplicates}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return values, yamlError(err)
		}
		node, err := converter.value(parsed.Content[0], 0)
		if err != nil {
			return values, err
		}
		if !node.Is(Null) {
			values = append(values, node)
		}
	}
}

func yamlError(err error) error {
	line, message := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	return &Error{line, "not valid YAML: " + message}
}

type yamlConverter struct {
	// budget is the number of bytes of content that may still be produced.
	budget     int
	duplicates policy
}

func (c *yamlConverter) value(source *yaml.Node, depth int) (*Node, error) {
	node := &Node{Line: source.Line}
	if source.Kind == yaml.AliasNode {
		source = source.Alias
	}
	if c.budget -= 2 + len(source.Value); c.budget < 0 {
		return nil, node.Errorf("YAML aliases expand to more than four times the file's size")
	}
	if depth >= maxDepth {
		return nil, node.tooDeep()
	}
	switch source.Kind {
	case yaml.MappingNode:
		node.Kind = Object
		return node, c.members(node, source, depth)
	case yaml.SequenceNode:
		node.Kind = List
		for _, element := range source.Content {
			item, err := c.value(element, depth+1)
			if err != nil {
				return nil, err
			}
			node.Items = append(node.Items, item)
		}
		return node, nil
	}
	switch source.ShortTag() {
	case "!!null":
	case "!!bool":
		node.Kind, node.Text = Bool, strings.ToLower(source.Value)
	case "!!int", "!!float":
		node.Kind, node.Text = Number, numberText(source.Value)
	default:
		node.Kind, node.Text = String, source.Value
	}
	return node, nil
}

func (c *yamlConverter) members(object *Node, source *yaml.Node, depth int) error {
	var merged []*Node
	for i := 0; i+1 < len(source.Content); i += 2 {
		key, err := c.value(source.Content[i], depth+1)
		if err != nil {
			return err
		}
		member, err := c.value(source.Content[i+1], depth+1)
		if err != nil {
			return err
		}
		if source.Content[i].ShortTag() == "!!merge" {
			merged = append(append(merged, member), member.Elements()...)
			continue
		}
		member.Key, member.Line = key.Text, key.Line
		object.Items = append(object.Items, member)
	}
	if len(merged) > 0 {
		taken := map[string]bool{}
		for _, member := range object.Items {
			taken[member.Key] = true
		}
		for _, other := range merged {
			for _, member := range other.Members() {
				if !taken[member.Key] {
					taken[member.Key] = true
					object.Items = append(object.Items, member)
				}
			}
		}
	}
	return object.sortMembers(c.duplicates)
}
