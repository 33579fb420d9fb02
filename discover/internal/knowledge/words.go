package knowledge

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/yamlfile"
)

//go:embed frameworks/*.yaml words/*.yaml
var data embed.FS

func onFirstUse[T any](name string) func() *T {
	return sync.OnceValue(func() *T { return yamlfile.Builtin[T](data, "words/"+name+".yaml") })
}

// The word lists. Each file in words/ says what its members mean.
var (
	Standard    = onFirstUse[StandardWords]("standard")
	Conventions = onFirstUse[ConventionWords]("conventions")
	Harmless    = onFirstUse[HarmlessWords]("harmless")
	Watching    = onFirstUse[WatchingWords]("watching")
	Inlined     = onFirstUse[InlinedWords]("inlined")
	Docstrings  = onFirstUse[DocstringWords]("docstrings")
	Controls    = onFirstUse[ControlWords]("controls")
)

// Set is a set of words, written with blanks between them.
type Set map[string]bool

// UnmarshalYAML reads the words of a string.
func (s *Set) UnmarshalYAML(node *yaml.Node) error {
	*s = Set{}
	for word := range strings.FieldsSeq(node.Value) {
		(*s)[word] = true
	}
	return nil
}

// HasAny reports whether one of the words is in the set.
func (s Set) HasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

// Covers reports whether the set holds a module, or one that it lies below.
func (s Set) Covers(module string) bool {
	for end := len(module); end > 0; end = strings.LastIndexAny(module[:end], "/.") {
		if s[module[:end]] {
			return true
		}
	}
	return false
}

// Operation is what a standard function or method does, whatever a language calls it.
type Operation string

// Operations gives the operation of each name. It is written the other way round.
type Operations map[string]Operation

// UnmarshalYAML reads a map from operations to their names.
func (o *Operations) UnmarshalYAML(node *yaml.Node) error {
	var rows map[Operation]Set
	err := node.Decode(&rows)
	*o = Operations{}
	for operation, names := range rows {
		for name := range names {
			(*o)[name] = operation
		}
	}
	return err
}

// StandardWords are what the evaluator knows of the standard libraries.
type StandardWords struct {
	Functions, CollectionMethods, UniversalMethods Operations

	Modules, Iterators, AddOne, AddMany, SetEntry, Merges, Invokers, Inspectors, TypeTests        Set
	ScopeFunctions, ContextManagers, OwnNames, OwnClasses, MarkerBases, Topics, Locks, EmptyTypes Set
	VagueTypes, TransparentTypes, ListTypes, MapTypes, TextTypes, AsyncTypes, Methods             Set
}

// Mutates reports whether a method of this name adds to a collection.
func (w *StandardWords) Mutates(method string) bool {
	return w.AddOne[method] || w.AddMany[method] || w.SetEntry[method]
}

// HostedTool is a tool that a provider runs, known by the beginning of its type.
type HostedTool struct {
	Type, Name string
	Can        Names
}

// ConventionWords are the habits by which projects write tools where no SDK prescribes a form.
type ConventionWords struct {
	Record, Marked, Factory, Builder, Plain, Variant Form
	Hosted                                           []HostedTool

	Casings map[string]Rule

	Parts map[string]Set
	IDs   Selector

	FunctionBaseWords, Fillers, Makers, Dispatchers, ReplyWords, PartWords, TableWords, OtherKinds Set
	Placeholders                                                                                   Set

	ModelSchemaKeys, CallableWords, Registrars, CallTags, CommandWords, GroupWords, SeparatorWords Set

	Operation, Route, Event                 Form
	RouteMethods, RouteAdders, EventMethods Set
	Exposure                                Selector

	Row RowWords

	Definers Selector
	Runners  Selector
	Listers  Selector

	DescriptiveMarks, NamingMarks                             Set
	NameKeys, Insertions, Installers, TableWriters            Set
	ToolSuffixes, ObserverWords, SchemaWords, DefinitionWords Set
	Equipment, Readers, Parsers, Formats, Settings            Set
	ParameterKeys, FunctionTypes, OwnProtocols, OtherSDKs     Set
}

// DocstringWords name the parts of a docstring.
type DocstringWords struct{ Parameters, Sections, Fields, Results, Parsers Set }

// RowWords tell the rows of a data file that are tools.
type RowWords struct {
	Form                                            Form
	Code, Member, Command, Address                  Selector
	Holders, Work, Embeds, Recordings, Translations Set
}

// HarmlessWords are what the canonical form leaves out.
type HarmlessWords struct {
	LoggingModules, LoggingGlobals, Emitters, LoggerFactories, StreamWriters, ErrorStreams Set
	PureModules, PureFunctions, PureMethods, SecretWords, Environment                      Set
	Modifiers, Decorators, NumericTypes, ErrorMakers, TypeModules                          Set
}

// WatchingWords tell what else a piece of code depends on.
type WatchingWords struct {
	PathBuilders, Anchors, Commonplace, Listers, Loaders, Reflection     Set
	Manifests, Hooks, EntryPoints, PlainDecorators, Lookups              Set
	DangerousModules, DangerousCalls, DangerousGlobals, Embedders, Prose Set
}

// InlinedWords tell the copy of a library in a bundle.
type InlinedWords struct {
	Signs   Set
	Exports []InlinedExport
}

// InlinedExport is one export of a library, and what gives it away.
type InlinedExport struct {
	Module, Name, Literal, Tag string
	Methods, Keys              Set
}

// ControlWords tell what a setting of a server or an agent decides.
type ControlWords struct {
	Kinds, Calls                                              ByKind
	Ignored, Conversation, Groups, Mains, SystemRoles, Starts Set
	Files                                                     map[string]Set
	Packages                                                  map[string]string
}

// ByKind lists the words of each kind of control, in the order in which they are tried.
type ByKind []kindWords

type kindWords struct {
	kind  inventory.ControlKind
	words Set
}

// UnmarshalYAML keeps the order of a map.
func (b *ByKind) UnmarshalYAML(node *yaml.Node) error {
	for pair := range slices.Chunk(node.Content, 2) {
		row := kindWords{kind: inventory.ControlKind(pair[0].Value)}
		if err := pair[1].Decode(&row.words); err != nil {
			return err
		}
		*b = append(*b, row)
	}
	return nil
}

// Of returns the first kind that has one of the words, or "".
func (b ByKind) Of(words ...string) inventory.ControlKind {
	for _, row := range b {
		if row.words.HasAny(words) {
			return row.kind
		}
	}
	return ""
}

// Names lists the kinds.
func (b ByKind) Names() (kinds []inventory.ControlKind) {
	for _, row := range b {
		kinds = append(kinds, row.kind)
	}
	return kinds
}
