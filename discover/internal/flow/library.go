package flow

import (
	"cmp"
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/ambit/ambit/discover/internal/eval"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/yamlfile"
)

//go:embed data
var data embed.FS

// The owners that are no module.
const (
	anyReceiver = "?"
	global      = "."
)

// entry says what some library functions do with a value. docs/flows.md describes its keys.
type entry struct {
	In    words `yaml:"in"`
	Under words `yaml:"under"`
	Calls names `yaml:"calls"`

	Sink string `yaml:"sink"`
	At   words  `yaml:"at"`
	// On and Statement narrow a sink whose receiver is not known: one of them must fit.
	// Named picks its arguments by their names, in the place of At.
	On        names `yaml:"on"`
	Named     names `yaml:"named"`
	Statement bool  `yaml:"statement"`
	// Program is the first word of a program's arguments, where the call does not give it.
	Program string `yaml:"program"`
	Shell   words  `yaml:"shell"`
	// Line selects the arguments that are cut into words.
	Line words `yaml:"line"`

	Gives   string `yaml:"gives"`
	Field   string `yaml:"field"`
	Escape  string `yaml:"escape"`
	Test    string `yaml:"test"`
	Asserts bool   `yaml:"asserts"`

	// owners are In and Under, with dots for every separator.
	owners []string
}

// familyData is the file of one language family.
type familyData struct {
	// Implicit are the namespaces that need no import.
	Implicit words `yaml:"implicit"`
	// Standard are the owners whose functions do what the methods of the same name do.
	Standard words   `yaml:"standard"`
	Entries  []entry `yaml:"entries"`
}

// commonData holds for every language.
type commonData struct {
	Checks  map[string]wording `yaml:"checks"`
	Members struct {
		Same        names `yaml:"same"`
		Scalars     names `yaml:"scalars"`
		Conversions names `yaml:"conversions"`
		Vague       names `yaml:"vague"`
		Names       names `yaml:"names"`
		Elements    names `yaml:"elements"`
		Getters     names `yaml:"getters"`
	} `yaml:"members"`
	Types struct {
		Scalars  names `yaml:"scalars"`
		Texts    names `yaml:"texts"`
		Tests    names `yaml:"tests"`
		Wrappers names `yaml:"wrappers"`
		Enums    names `yaml:"enums"`
		Inert    names `yaml:"inert"`
	} `yaml:"types"`
	Inputs struct {
		Arguments names `yaml:"arguments"`
		Envelopes names `yaml:"envelopes"`
		Contexts  names `yaml:"contexts"`
		Accessors words `yaml:"accessors"`
	} `yaml:"inputs"`
	Renamed     pattern   `yaml:"renamed"`
	Escaping    pattern   `yaml:"escaping"`
	Quoting     pattern   `yaml:"quoting"`
	Denied      pattern   `yaml:"denied"`
	Statement   pattern   `yaml:"statement"`
	Host        pattern   `yaml:"host"`
	Placeholder pattern   `yaml:"placeholder"`
	Valued      words     `yaml:"valued"`
	Programs    []program `yaml:"programs"`
	Entries     []entry   `yaml:"entries"`
}

func decode[T any](name string) *T { return yamlfile.Builtin[T](data, "data/"+name+".yaml") }

var common = sync.OnceValue(func() *commonData { return decode[commonData]("common") })

var builtin = func() map[string]func() *library {
	loaders := map[string]func() *library{}
	for _, language := range ir.Languages {
		loaders[language.Family] = sync.OnceValue(func() *library {
			own := decode[familyData](language.Family)
			return newLibrary(own, slices.Concat(own.Entries, common().Entries))
		})
	}
	return loaders
}()

// words is a list that is written as one text, with spaces between.
type words []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (w *words) UnmarshalYAML(node *yaml.Node) error {
	*w = strings.Fields(node.Value)
	return nil
}

// names is a set of names in any letter case, with or without underscores. A "*" at either end stands for any text.
type names struct {
	exact    map[string]bool
	patterns []string
}

func namesOf(list []string) names {
	n := names{exact: map[string]bool{}}
	for _, name := range list {
		if name = folded(name); strings.Contains(name, "*") {
			n.patterns = append(n.patterns, name)
		} else {
			n.exact[name] = true
		}
	}
	return n
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (n *names) UnmarshalYAML(node *yaml.Node) error {
	*n = namesOf(strings.Fields(node.Value))
	return nil
}

func folded(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (n names) empty() bool { return len(n.exact)+len(n.patterns) == 0 }

func (n names) has(name string) bool {
	name = folded(name)
	return n.exact[name] || slices.ContainsFunc(n.patterns, func(p string) bool {
		switch core := strings.Trim(p, "*"); {
		case p[0] != '*':
			return strings.HasPrefix(name, core)
		case p[len(p)-1] != '*':
			return strings.HasSuffix(name, core)
		default:
			return strings.Contains(name, core)
		}
	})
}

type pattern struct{ *regexp.Regexp }

// UnmarshalYAML implements yaml.Unmarshaler.
func (p *pattern) UnmarshalYAML(node *yaml.Node) (err error) {
	p.Regexp, err = regexp.Compile(strings.ReplaceAll(node.Value, "\n", ""))
	return err
}

// library is what is known of the libraries of one language family.
type library struct {
	*commonData
	family  *familyData
	entries []entry
	// builders are the functions whose result is worth knowing even where it holds no input.
	builders map[string]bool
	// named holds, for each name that was asked for, the entries that list it.
	named sync.Map
}

func newLibrary(family *familyData, entries []entry) *library {
	l := &library{commonData: common(), family: family, entries: entries, builders: map[string]bool{}}
	for i, e := range entries {
		entries[i].owners = strings.Fields(dots.Replace(strings.Join(slices.Concat(e.In, e.Under), " ")))
		if e.Gives != "" {
			for name := range e.Calls.exact {
				l.builders[name] = true
			}
		}
	}
	return l
}

// libraryOf adds a project's own sinks to the built-in knowledge of a language.
func (a *Analysis) libraryOf(language *ir.Language) *library {
	l := a.libraries[language]
	if l != nil {
		return l
	}
	l = builtin[language.Family]()
	var own []entry
	for _, s := range a.config.Sinks {
		if s.Family == language.Family {
			own = append(own, entry{In: s.In, Under: s.Under, Calls: namesOf(s.Calls), Sink: s.Kind, At: s.At})
		}
	}
	if own != nil {
		l = newLibrary(l.family, append(own, l.entries...))
	}
	a.libraries[language] = l
	return l
}

func (l *library) builds(name string) bool { return l.builders[folded(name)] }

func (l *library) listing(name string) []*entry {
	if found, ok := l.named.Load(name); ok {
		return found.([]*entry)
	}
	var found []*entry
	for i, e := range l.entries {
		if e.Calls.empty() || e.Calls.has(name) {
			found = append(found, &l.entries[i])
		}
	}
	l.named.Store(name, found)
	return found
}

var dots = strings.NewReplacer("::", ".", "/", ".")

// qualified returns the name of a library value, without the calls in its chain.
func qualified(v *eval.Value) string {
	module, path := v.Path()
	return strings.Trim(dots.Replace(module)+"."+strings.Join(path, "."), ".")
}

// match is an entry that describes a call.
type match struct {
	*entry
	// api names the function by its owner, so that it stays the same when a client object moves.
	api string
}

// described is what the data says of a call.
type described struct {
	sinks []match
	// passes says what becomes of its operands, or is nil.
	passes *entry
	// static is true where the receiver is only a module or a type.
	static bool
}

// describe looks a library function up by its owners, and then by its name alone.
func (r *run) describe(name string, callee *eval.Value) described {
	key := callName{r.library, name, callee}
	d, known := r.descriptions[key]
	if !known {
		d = r.lookUpCall(name, callee)
		r.descriptions[key] = d
	}
	return d
}

type callName struct {
	*library
	name   string
	callee *eval.Value
}

func (r *run) lookUpCall(name string, callee *eval.Value) described {
	var d described
	var owners []string
	standard := false
	if callee != nil && callee.Step == eval.StepCall {
		// What a function has made is not that function.
		callee = nil
	}
	if callee != nil {
		module, path := callee.Path()
		full := qualified(callee)
		cut := strings.LastIndexByte(full, '.')
		owner := full[:max(cut, 0)]
		if name = full[cut+1:]; len(path) == 0 {
			// A module that is itself called is its own function.
			owner = full
		}
		owners = []string{cmp.Or(owner, global)}
		chain := callee.Chain()
		if module == "" && chain[0].Node != nil {
			for _, namespace := range slices.Concat(r.resolver.Wildcards(chain[0].Node.File), r.family.Implicit) {
				owners = append(owners, strings.TrimSuffix(dots.Replace(namespace)+"."+owner, "."))
			}
		}
		isObject := func(v *eval.Value) bool { return v.Step == eval.StepCall || v.Step == eval.StepTyped }
		d.static = !slices.ContainsFunc(chain, isObject)
		standard = slices.Contains(r.family.Standard, cmp.Or(owner[strings.LastIndexByte(owner, '.')+1:], global))
	}
	add := func(e *entry, api string) {
		if e.Sink != "" {
			d.sinks = append(d.sinks, match{e, api})
		}
		if d.passes == nil && (e.Sink == "" || e.Gives != "") {
			d.passes = e
		}
	}
	entries := r.listing(name)
	for _, e := range entries {
		if owner, ok := e.owner(owners); ok {
			add(e, strings.TrimLeft(owner+"."+name, "."))
		}
	}
	if d.sinks != nil || d.passes != nil {
		return d
	}
	for _, e := range entries {
		if slices.Contains(e.In, anyReceiver) && (!d.static || standard || e.Gives == "") {
			add(e, name)
		}
	}
	return d
}

// owner returns the owner in an entry that is one of a function's.
func (e *entry) owner(owners []string) (string, bool) {
	for at, plain := range e.owners {
		for _, owner := range owners {
			if rest, ok := strings.CutPrefix(owner, plain); ok && (rest == "" || at >= len(e.In) && rest[0] == '.') {
				return slices.Concat(e.In, e.Under)[at], true
			}
		}
	}
	return "", false
}

// libraryCall reports the inputs that reach a sink, and returns what the call gives.
func (r *run) libraryCall(c *call, callee *eval.Value) *value {
	var d described
	for _, option := range callee.Options() {
		if option.Kind == eval.External && d.sinks == nil {
			d = r.describe(c.callee.Text, option)
		}
	}
	if !callee.Is(eval.External) {
		d = r.describe(c.callee.Text, nil)
	}
	// What an input says of its own type is not a module.
	d.static = c.this.node == nil || d.static && !c.this.tainted && c.this.text == hole && len(c.this.lists) == 0
	reported, inert := false, d.sinks != nil && c.tainted() && r.isInert(c.this.node)
	for _, sink := range d.sinks {
		// What a sink gives is not its input, though a name alone does not show that it is one.
		guessed := slices.Contains(sink.In, anyReceiver)
		if !guessed || !reported && !inert {
			reported = r.sink(c, sink) || reported || !guessed
		}
	}
	switch {
	case d.passes != nil && (!reported || d.passes.Sink != ""):
		return r.passed(c, d.passes, d.static)
	case reported:
		rest := *c
		rest.this = operand{value: unknown}
		r.unknownCall(&rest)
		return unknown
	}
	return r.unknownCall(c)
}

// isInert reports whether a receiver is known to be a collection or a pattern.
func (r *run) isInert(receiver *ir.Node) bool {
	if receiver == nil {
		return false
	}
	options := r.resolver.Eval(receiver, r.frame).Options()
	return receiver.Is(ir.Regexp) || len(options) > 0 && !slices.ContainsFunc(options, func(v *eval.Value) bool {
		if v.Kind != eval.External {
			// An object literal can have any method.
			return v.Kind != eval.Map || v.Node.Is(ir.Map) && receiver.File.Language.Prototypes
		}
		name := qualified(v)
		return !r.Types.Inert.has(name[strings.LastIndexByte(name, '.')+1:])
	})
}

// setter treats the assignment of a member as a call of a function with its name and "=".
func (r *run) setter(at *ir.Node, name string, v *value) {
	if !v.tainted {
		return
	}
	c := &call{node: at, callee: at, this: operand{value: unknown}, positional: []operand{{value: v}}}
	for _, e := range r.listing(name + "=") {
		if e.Calls.exact[folded(name)+"="] {
			r.sink(c, match{e, name})
		}
	}
}
