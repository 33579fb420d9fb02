package schema

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/discover/internal/knowledge"
	"github.com/ambit/ambit/internal/yamlfile"
)

//go:embed data/*.yaml
var files embed.FS

func load[T any](name string) func() *T {
	return sync.OnceValue(func() *T { return yamlfile.Builtin[T](files, "data/"+name+".yaml") })
}

// Each file says what its members mean.
var (
	libraries = load[libraryData]("libraries")
	types     = load[typeData]("types")
	docs      = load[docData]("docstrings")
)

type libraryData struct {
	Keywords                  knowledge.Operations
	TypeNames                 knowledge.Operations
	Wrappers, Shapes, Outputs knowledge.Set
	Blocks                    struct{ Builders, Entries, Elements knowledge.Set }
	Libraries                 []library
}

type library struct {
	Name, Family string
	Modules      knowledge.Set
	// Before is "package version": the library is meant only where a project admits an older one.
	Before     string
	Operations operations
	// Like names the library that has its other operations.
	Like string
}

// operation returns what a name does in a library.
func (l *library) operation(name string) (operation, bool) {
	if op, ok := l.Operations[name]; ok || l.Like == "" {
		return op, ok
	}
	all := libraries().Libraries
	return all[slices.IndexFunc(all, func(other library) bool { return other.Name == l.Like })].operation(name)
}

// operation is what one function, method or annotation does to a schema, step by step.
type operation []effect

// effect gives a keyword the argument that a selector names.
type effect struct{ keyword, selector string }

type operations map[string]operation

// UnmarshalYAML reads a map from blank-separated names to their effects, whose order counts.
func (o *operations) UnmarshalYAML(node *yaml.Node) error {
	*o = operations{}
	for row := range slices.Chunk(node.Content, 2) {
		op := operation{}
		for pair := range slices.Chunk(row[1].Content, 2) {
			op = append(op, effect{pair[0].Value, pair[1].Value})
		}
		for name := range strings.FieldsSeq(row[0].Value) {
			(*o)[name] = op
		}
	}
	return nil
}

type typeData struct {
	Kinds                               knowledge.Operations
	Formats                             map[string]knowledge.Set
	Hidden, HiddenParameters, Transport knowledge.Set
	Marks                               operations
}

type docData struct {
	Styles []docStyle
}

type docStyle struct {
	Frameworks, Modules              knowledge.Set
	Since, When, Gap, Result, Around string
	Description                      docPart
	Parameters                       bool
}
