package composition

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/yamlfile"
)

// unresolved stands for a receiver whose type is not known.
const unresolved = "?"

// catalogue is one file of data/effects: what the libraries of a language family do.
type catalogue struct {
	// Implicit are the namespaces that need no import.
	Implicit wordList `yaml:"implicit"`
	// Standard are the types that the language's own library offers through a wildcard import.
	Standard wordSet `yaml:"standard"`
	// Data are members that hold a plain result: nothing called on them is a library's.
	Data wordSet `yaml:"data"`
	// NameParts is how many parts of a module's name tell one library from another.
	NameParts int `yaml:"name_parts"`
	// Domains, if set, start the names that have so many parts. The others have one.
	Domains wordSet `yaml:"domains"`
	// Harmless are the modules of which every function without an entry stays inside the process.
	Harmless wordList `yaml:"harmless"`
	Entries  []Entry  `yaml:"entries"`

	byOwner map[string][]ownedEntry
	// starred are the owners that end in "*".
	starred []string
	// parents holds each beginning of an owner, such as "google" for google.cloud.
	parents wordSet
}

// Entry says what some library functions do. An owner is a module or a type, with dots for every
// separator. "." owns the globals, "?" the methods of unknown receivers, "*.Name" a type from any
// module, and "name*" the modules that start so. The longest owner wins, and then the first entry.
type Entry struct {
	// In lists owners whose direct members are meant, Under those whose members at any depth are.
	In    wordList `json:"in,omitempty" yaml:"in"`
	Under wordList `json:"under,omitempty" yaml:"under"`
	// Calls are function names, where "*" at either end stands for any text. Without it, all are meant.
	Calls wordList `json:"calls,omitempty" yaml:"calls"`
	// Within, if set, lists names of which one must lie between the owner and the function.
	Within wordSet  `json:"within,omitempty" yaml:"within"`
	Can    wordList `json:"can,omitempty" yaml:"can"`
	// By names the reader that looks at the arguments or the name to say more.
	By string `json:"by,omitzero" yaml:"by"`
	// Sink says what an argument decides there, as docs/flows.md describes.
	Sink string `json:"sink,omitzero" yaml:"sink"`
	// At lists where the argument of By or Sink may be: a position, a keyword, or a member ("1.method").
	At wordList `json:"at,omitempty" yaml:"at"`
	// Reads are further capabilities for a call that its reader takes for a read.
	Reads wordList `json:"reads,omitempty" yaml:"reads"`
	// Minor marks preparation, such as making a folder: it is direct only in the handler.
	Minor bool `json:"minor,omitzero" yaml:"minor"`
	// Harmless marks functions that reach nothing outside the process.
	Harmless bool `json:"harmless,omitzero" yaml:"harmless"`
}

type ownedEntry struct {
	*Entry
	anyDepth bool
}

// catalogues loads each family's file when the family is first met.
var catalogues = sync.OnceValue(func() map[string]func() *catalogue {
	files, _ := data.ReadDir("data/effects")
	loaders := map[string]func() *catalogue{}
	for _, file := range files {
		loaders[strings.TrimSuffix(file.Name(), ".yaml")] = sync.OnceValue(func() *catalogue {
			return yamlfile.Builtin[catalogue](data, "data/effects/"+file.Name()).indexed()
		})
	}
	return loaders
})

// ownCatalogues sorts a project's entries by family.
func ownCatalogues(libraries []Library) map[string]*catalogue {
	own := map[string]*catalogue{}
	for _, library := range libraries {
		family := families[library.Language]
		if own[family] == nil {
			own[family] = &catalogue{}
		}
		own[family].Entries = append(own[family].Entries, library.Entry)
	}
	for _, c := range own {
		c.indexed()
	}
	return own
}

func (c *catalogue) indexed() *catalogue {
	c.byOwner, c.parents = map[string][]ownedEntry{}, wordSet{}
	index := func(e *Entry) {
		for at, owner := range slices.Concat(e.In, e.Under) {
			if owner = dotted(owner); strings.HasSuffix(owner, "*") && c.byOwner[owner] == nil {
				c.starred = append(c.starred, owner)
			}
			c.byOwner[owner] = append(c.byOwner[owner], ownedEntry{e, at >= len(e.In)})
			for end := strings.LastIndexByte(owner, '.'); end > 0; end = strings.LastIndexByte(owner[:end], '.') {
				c.parents[owner[:end]] = true
			}
		}
	}
	for i := range c.Entries {
		index(&c.Entries[i])
	}
	index(&Entry{Under: c.Harmless, Harmless: true})
	return c
}

func dotted(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "::", "."), "/", ".")
}

// known is a library function that the catalogue has an entry for.
type known struct {
	*Entry
	// api is the owner and the function, without what lies between, so that it
	// stays the same when a client object is introduced or moved.
	api string
	// function is its own name.
	function string
}

// meaning is what the catalogues say of a use.
type meaning struct {
	functions []*known
	// libraries are those that it may belong to, where none is known.
	libraries []string
}

// meaningOf looks a use up in the built-in catalogue and in the project's own, which may be nil.
func meaningOf(use *inventory.Use, own *catalogue) *meaning {
	load := catalogues()[use.Family]
	if load == nil {
		return &meaning{}
	}
	m, builtin := &meaning{}, load()
	found, described := builtin.lookUp(use), own.lookUp(use)
	if found == nil && described == nil && use.Called {
		m.libraries = builtin.unknownLibraries(use, own)
	}
	// A harmless object, such as a framework's context, may hold any other.
	if (found == nil || found.Harmless && found.Calls == nil) && len(use.Path) > 1 && use.Called {
		found = builtin.find(unresolved+"."+use.Path[len(use.Path)-1], 0)
	}
	m.functions = slices.DeleteFunc([]*known{found, described}, func(k *known) bool { return k == nil || k.Harmless })
	return m
}

func (c *catalogue) lookUp(use *inventory.Use) *known {
	// A macro of Rust does what the function of its name would.
	name := strings.Trim(dotted(use.Module)+"."+strings.Join(use.Path, "."), ".!")
	if c == nil || strings.HasPrefix(name, unresolved) {
		return nil
	}
	for i := range use.Path {
		if c.byOwner["*."+use.Path[i]] != nil {
			if found := c.find("*."+strings.Join(use.Path[i:], "."), 0); found != nil {
				found.api = strings.TrimPrefix(found.api, "*.")
				return found
			}
		}
	}
	if found := c.find(name, 0); found != nil || use.Module != "" {
		return found
	}
	var harmless *known
	for _, namespace := range slices.Concat(use.Wildcards, c.Implicit) {
		namespace = dotted(namespace)
		if found := c.find(namespace+"."+name, len(namespace)); found != nil && !found.Harmless {
			return found
		} else if found != nil {
			harmless = found
		} else if len(use.Path) > 0 && c.byOwner[namespace+"."+use.Path[0]] != nil {
			harmless = &known{Entry: &Entry{Harmless: true}} // another member of a known type
		}
	}
	return harmless
}

// plainResult is the entry of whatever is called on a member that holds data.
var plainResult = &Entry{Calls: wordList{"*"}, Harmless: true}

// find looks a qualified name up. Its first guessed bytes are a namespace that it may
// not be in, so they alone own only the functions that an entry names, and clients.
func (c *catalogue) find(name string, guessed int) *known {
	function := name[strings.LastIndexByte(name, '.')+1:]
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		entries := c.entriesOf(name[:end])
		if entries == nil {
			continue
		}
		// A module or type that is itself called is its own function.
		members, api := []string{function}, name
		if end < len(name) {
			members, api = strings.Split(name[end+1:], "."), name[:end]+"."+function
		}
		if slices.ContainsFunc(members[:len(members)-1], func(m string) bool { return c.Data[m] }) && end > guessed {
			return &known{plainResult, api, function}
		}
		sure := end > guessed || c.isClientOf(name[:guessed], name[guessed+1:])
		for _, e := range entries {
			if (len(members) == 1 || e.anyDepth && sure) && (sure || e.Calls != nil) && e.covers(members) {
				return &known{e.Entry, api, function}
			}
		}
	}
	for _, e := range c.byOwner["."] {
		if name == function && e.covers([]string{name}) {
			return &known{e.Entry, name, name}
		}
	}
	return nil
}

func (c *catalogue) entriesOf(owner string) []ownedEntry {
	if entries := c.byOwner[owner]; entries != nil {
		return entries
	}
	for _, pattern := range c.starred {
		if rest, ok := strings.CutPrefix(owner, pattern[:len(pattern)-1]); ok && !strings.Contains(rest, ".") {
			return c.byOwner[pattern]
		}
	}
	return nil
}

// isClientOf reports whether a path starts with a type that shares a word with the
// namespace, as IAmazonS3 does with Amazon.S3 and CosmosClient with Microsoft.Azure.Cosmos.
func (c *catalogue) isClientOf(namespace, path string) bool {
	name, _, _ := strings.Cut(path, ".")
	parts := splitIdentifier(namespace)
	return !c.Standard[name] && slices.ContainsFunc(splitIdentifier(name), func(w string) bool {
		return !vocabulary().ClientWords[w] && (slices.Contains(parts, w) || slices.Contains(parts, w+"s"))
	})
}

func (e *Entry) covers(members []string) bool {
	if len(e.Within) > 0 && !slices.ContainsFunc(members, func(m string) bool { return e.Within[m] }) {
		return false
	}
	function := members[len(members)-1]
	return len(e.Calls) == 0 || slices.ContainsFunc(e.Calls, func(pattern string) bool { return fits(pattern, function) })
}

// fits reports whether a name is the pattern, in which "*" at either end stands for any text.
func fits(pattern, name string) bool {
	last := len(pattern) - 1
	return pattern == name || pattern[last] == '*' && strings.HasPrefix(name, pattern[:last]) ||
		pattern[0] == '*' && strings.HasSuffix(name, pattern[1:])
}

// unknownLibraries names the libraries that a use without an entry may belong to.
func (c *catalogue) unknownLibraries(use *inventory.Use, own *catalogue) []string {
	last := ""
	if len(use.Path) > 0 {
		last = use.Path[len(use.Path)-1]
	}
	switch {
	case strings.HasSuffix(last, "Error") || strings.HasSuffix(last, "Exception"),
		strings.HasSuffix(use.Module, ".json"):
		return nil
	case use.Module != "" && (strings.ContainsAny(use.Module[:1], "./~#$") || strings.HasPrefix(use.Module, "@/")):
		// It is first-party code that is not in the tree, such as a build's output.
		return []string{use.Module}
	case use.Module != "":
		return []string{c.libraryOf(use.Module)}
	case last == "" || use.Path[0] == "" || use.Path[0] == unresolved || c.Standard[use.Path[0]]:
		return nil
	case use.Family == "rust" && len(use.Path) > 1 && unicode.IsLower(rune(use.Path[0][0])):
		return use.Path[:1] // a crate needs no import
	case len(use.Path) > c.NameParts && c.Domains[use.Path[0]]:
		return []string{c.libraryOf(strings.Join(use.Path, "."))}
	case c.Standard != nil && !unicode.IsUpper(rune(use.Path[0][0])):
		return nil
	}
	var names []string
	for _, module := range use.Wildcards {
		if name := c.libraryOf(module); !c.hasOwner(module) && !own.hasOwner(module) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (c *catalogue) hasOwner(module string) bool {
	name := dotted(module)
	for end := len(name); c != nil && end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if c.entriesOf(name[:end]) != nil {
			return true
		}
	}
	return false
}

// libraryOf cuts a module's name to the part that no other known library shares.
func (c *catalogue) libraryOf(module string) string {
	parts, separator := c.NameParts, "."
	if strings.Contains(module, "/") || c.NameParts == 0 {
		separator = "/"
	}
	if module[0] == '@' {
		parts = 2
	}
	names := strings.Split(module, separator)
	if c.Domains != nil && !c.Domains[names[0]] {
		parts = 1
	}
	for parts = max(parts, 1); parts < len(names) && c.parents[dotted(strings.Join(names[:parts], "."))]; {
		parts++
	}
	return strings.Join(names[:min(parts, len(names))], separator)
}
