package declared

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"
	"github.com/pb33f/libopenapi/index"

	"github.com/ambit/ambit/internal/document"
)

const membersPerStep = 64

// references resolves the $refs of an OpenAPI document with libopenapi's index.
type references struct {
	index *index.SpecIndex
	// nodes leads from the library's tree back to the document's.
	nodes   map[*yaml.Node]*document.Node
	targets map[string]*document.Node
	// widest is the most members of one object, which the library may search one by one.
	widest int
	// spend counts the steps of a search.
	spend func(at *document.Node, steps int) error
	// broken is the first reference that could not be followed.
	broken error
}

func indexReferences(root *document.Node, spend func(*document.Node, int) error) *references {
	r := &references{spend: spend, nodes: map[*yaml.Node]*document.Node{}, targets: map[string]*document.Node{}}
	// A closed index opens no file and no connection.
	config := index.CreateClosedAPIIndexConfig()
	config.Logger = slog.New(slog.DiscardHandler)
	config.AvoidBuildIndex, config.AvoidCircularReferenceCheck = true, true
	config.SkipMetadataCollection, config.SkipExternalRefResolution, config.ExtractRefsSequentially = true, true, true
	r.index = index.NewSpecIndexWithConfig(&yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{r.convert(root)}}, config)
	return r
}

func (r *references) convert(node *document.Node) *yaml.Node {
	converted := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: node.Text, Line: node.Line}
	switch node.Kind {
	case document.Object:
		converted.Kind, converted.Tag = yaml.MappingNode, "!!map"
	case document.List:
		converted.Kind, converted.Tag = yaml.SequenceNode, "!!seq"
	}
	if node.Kind != document.String {
		r.nodes[converted] = node
	}
	r.widest = max(r.widest, len(node.Members()))
	for _, item := range node.Items {
		// Shown a reference, the library follows it at once, in quadratic time on a long chain.
		if item.Key == "$ref" && item.Is(document.String) {
			continue
		}
		if node.Kind == document.Object {
			converted.Content = append(converted.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: item.Key, Line: item.Line})
		}
		converted.Content = append(converted.Content, r.convert(item))
	}
	return converted
}

// target returns what a $ref member points to. If that is nothing, it sets broken.
func (r *references) target(ref *document.Node) *document.Node {
	target, known := r.targets[ref.Text]
	if known || r.broken != nil {
		return target
	}
	if r.broken = r.spend(ref, r.widest/membersPerStep); r.broken != nil {
		return nil
	}
	if !strings.HasPrefix(ref.Text, "#") {
		r.broken = ref.Errorf("$ref %.200q leads out of this file, and only local references are read; bundle the document into one file", ref.Text)
		return nil
	}
	// The library would run any other fragment as a JSONPath query.
	if !strings.HasPrefix(ref.Text, "#/") {
		r.broken = ref.Errorf(`$ref %.200q is not a JSON pointer, such as "#/components/schemas/Name"`, ref.Text)
		return nil
	}
	if found := r.index.FindComponentInRoot(context.Background(), ref.Text); found != nil {
		target = r.nodes[found.Node]
	}
	if target == nil {
		r.broken = ref.Errorf("$ref %.200q points to nothing in this file", ref.Text)
	}
	r.targets[ref.Text] = target
	return target
}

// maxChain is the most references in a row that stand for one path, parameter or body.
const maxChain = 32

// chain lists a node and the nodes that it stands for, by way of $ref.
func (r *references) chain(node *document.Node) []*document.Node {
	chain := []*document.Node{node}
	for ref := node.Get("$ref"); ref != nil; ref = node.Get("$ref") {
		if node = r.target(ref); node == nil {
			break
		}
		if slices.Contains(chain, node) || len(chain) > maxChain {
			r.broken = ref.Errorf("$ref %.200q is part of a loop, or of a chain of more than %d", ref.Text, maxChain)
			break
		}
		chain = append(chain, node)
	}
	return chain
}

func (r *references) last(node *document.Node) *document.Node {
	chain := r.chain(node)
	return chain[len(chain)-1]
}
