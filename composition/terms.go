package composition

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/yamlfile"
)

// Term is a name that rules can require, with its meaning.
type Term struct {
	Name    string `yaml:"name"`
	Meaning string `yaml:"meaning"`
	// Can completes "the tool can …", for a capability.
	Can string `yaml:"can"`
}

// Risk is a high-risk category. An action in one is gated.
type Risk struct {
	ID string `yaml:"id"`
	// When is the capability or trait that puts an action in the category.
	When           string   `yaml:"when"`
	Label          string   `yaml:"label"`
	ActionType     string   `yaml:"action_type"`
	Severity       Severity `yaml:"risk"`
	AssuranceClass string   `yaml:"assurance_class"`
	RequiredFields []string `yaml:"required_fields"`
	Why            string   `yaml:"why"`
}

// Capabilities lists what an action can be found able to do, sorted by name.
func Capabilities() []Term { return slices.Clone(terms().Capabilities) }

// Traits lists what else a rule can require of an action, sorted by name.
func Traits() []Term { return slices.Clone(terms().Traits) }

// The capabilities and traits that code refers to. The others appear only in data.
const (
	cloudRead        = "cloud_read"
	cloudWrite       = "cloud_write"
	codeExecution    = "code_execution"
	databaseRead     = "database_read"
	databaseWrite    = "database_write"
	deleteAction     = "delete_action"
	fileSystemDelete = "file_system_delete"
	fileSystemRead   = "file_system_read"
	fileSystemWrite  = "file_system_write"
	networkEgress    = "network_egress"
	networkWrite     = "network_write"
	openDestination  = "open_destination"
	processStart     = "process_start"
	readSecrets      = "read_secrets"
	untrustedInput   = "untrusted_input"

	asksApproval    = "asks_approval"
	confusableName  = "confusable_name"
	destructiveHint = "destructive_hint"
	duplicateName   = "duplicate_name"
	invisibleText   = "invisible_text"
	namesTarget     = "names_target"
	nonASCIIName    = "non_ascii_name"
	readOnlyHint    = "read_only_hint"
	temporaryFiles  = "temporary_files"
)

type termTable struct {
	Capabilities []Term  `yaml:"capabilities"`
	Traits       []Term  `yaml:"traits"`
	Changing     wordSet `yaml:"changing"`
	Harmless     wordSet `yaml:"harmless"`
	Named        wordSet `yaml:"named"`
	Distinctive  wordSet `yaml:"distinctive"`
	Risks        []Risk  `yaml:"risks"`

	// names are those of the capabilities, and then of the traits.
	names   []string
	isTrait wordSet
}

var terms = sync.OnceValue(func() *termTable {
	table := yamlfile.Builtin[termTable](data, "data/terms.yaml")
	table.isTrait = wordSet{}
	for i, term := range slices.Concat(table.Capabilities, table.Traits) {
		table.names, table.isTrait[term.Name] = append(table.names, term.Name), i >= len(table.Capabilities)
	}
	return table
})
