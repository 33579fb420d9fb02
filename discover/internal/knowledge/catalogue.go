package knowledge

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars/ir"
	"github.com/ambit/ambit/internal/yamlfile"
)

var builtin sync.Map

// Builtin returns the frameworks of a language family, reading them on first use.
func Builtin(family string) []Framework {
	load, _ := builtin.LoadOrStore(family, sync.OnceValue(func() []Framework {
		return *yamlfile.Builtin[[]Framework](data, "frameworks/"+family+".yaml")
	}))
	return load.(func() []Framework)()
}

// Family returns the language family that a framework is written for, or "".
func (f *Framework) Family() string {
	for _, language := range ir.Languages {
		if strings.EqualFold(f.Language, language.Name) {
			return language.Family
		}
	}
	return ""
}

// Validate reports what is wrong with a framework.
func (f *Framework) Validate() error {
	if f.Name == "" {
		return fmt.Errorf("a framework needs a name")
	}
	if f.Family() == "" {
		var names []string
		for _, language := range ir.Languages {
			names = append(names, language.Name)
		}
		return fmt.Errorf("framework %q: unknown language %q; use %s", f.Name, f.Language, strings.Join(names, ", "))
	}
	for i, form := range f.Forms {
		if err := form.validate(len(f.Modules) > 0); err != nil {
			return fmt.Errorf("framework %q, form %d: %w", f.Name, i+1, err)
		}
	}
	return nil
}

func (f *Form) validate(hasModules bool) error {
	switch {
	case !slices.Contains(kinds, f.Kind):
		return fmt.Errorf("unknown kind %q; use one of %v", f.Kind, kinds)
	case rules[f.Rewrite] == nil || rules[f.Derive] == nil:
		return fmt.Errorf("unknown naming rule %q; use one of %v", f.Rewrite+f.Derive, ruleNames())
	case f.Kind == Literal && f.When == "":
		return fmt.Errorf("a literal needs \"when\", the key that marks it")
	case f.Kind != Literal && (len(f.API) == 0 || !hasModules):
		return fmt.Errorf("it needs \"api\", and its framework \"modules\"")
	case (f.Kind == Tool || f.Kind == Base) && f.Name == "":
		return fmt.Errorf("a tool needs \"name\", the place of its name")
	case f.Serves != inventory.Tool && f.Serves != inventory.Resource && f.Serves != inventory.Prompt:
		return fmt.Errorf("unknown \"serves\" %q; use resource or prompt", f.Serves)
	case !slices.Contains([]Bridge{"", OpenAPI, Routes, Events}, f.Bridges):
		return fmt.Errorf("unknown \"bridges\" %q; use openapi, routes or events", f.Bridges)
	case f.Kind == Control && !slices.Contains(Controls().Kinds.Names(), f.Decides):
		return fmt.Errorf("a control needs \"decides\", one of %v", Controls().Kinds.Names())
	}
	return nil
}

// Catalogue is the forms of one language family, indexed by the last name of their API.
type Catalogue struct {
	Frameworks []*Framework
	Literals   []*Form
	byName     map[string][]*Form
	// prefixed are the forms whose API ends in "*".
	prefixed []prefixedForm
	// spelling holds, for each name, the frameworks whose forms spell it; under "" are all.
	spelling map[string][]*Framework
}

type prefixedForm struct {
	prefix string
	form   *Form
}

// NewCatalogue indexes the project's own frameworks of a family, then the built-in ones.
func NewCatalogue(family string, own []Framework) *Catalogue {
	c := &Catalogue{byName: map[string][]*Form{}, spelling: map[string][]*Framework{}}
	for _, framework := range slices.Concat(own, Builtin(family)) {
		if framework.Family() == family {
			framework.Forms = slices.Clone(framework.Forms)
			c.add(&framework)
		}
	}
	return c
}

func (c *Catalogue) add(framework *Framework) {
	c.Frameworks = append(c.Frameworks, framework)
	note := func(name string) {
		if !slices.Contains(c.spelling[name], framework) {
			c.spelling[name] = append(c.spelling[name], framework)
		}
	}
	note("")
	for i := range framework.Forms {
		form := &framework.Forms[i]
		if form.Framework = framework; form.Kind == Literal {
			c.Literals = append(c.Literals, form)
		}
		for _, api := range form.API {
			// A builder may also be constructed.
			if owner, ok := strings.CutSuffix(api, ".builder"); ok {
				form.API = append(slices.Clip(form.API), owner+".Builder")
			}
		}
		for _, api := range form.API {
			first, last := First(api), Last(api)
			if len(form.On) == 0 {
				note(first)
			}
			if prefix, open := strings.CutSuffix(last, "*"); open {
				c.prefixed = append(c.prefixed, prefixedForm{prefix, form})
			} else if !slices.Contains(c.byName[last], form) {
				c.byName[last] = append(c.byName[last], form)
			}
		}
		for _, name := range form.On {
			note(name)
		}
	}
}

// First returns the first name of a dotted API.
func First(api string) string {
	first, _, _ := strings.Cut(api, ".")
	return first
}

// Last returns the last name of a dotted API.
func Last(api string) string { return api[strings.LastIndexByte(api, '.')+1:] }

// Named returns the forms whose API may end in a name.
func (c *Catalogue) Named(name string) []*Form {
	found := c.byName[name]
	for _, open := range c.prefixed {
		if strings.HasPrefix(name, open.prefix) && !slices.Contains(found, open.form) {
			found = append(slices.Clip(found), open.form)
		}
	}
	return found
}

func spells(pattern, name string) bool {
	prefix, open := strings.CutSuffix(pattern, "*")
	return name == pattern || open && strings.HasPrefix(name, prefix)
}

// Covers reports whether a module, or a name qualified by it, belongs to the framework.
func (f *Framework) Covers(module string) bool {
	return slices.ContainsFunc(f.Modules, func(own string) bool {
		rest, ok := strings.CutPrefix(module, own)
		return ok && (rest == "" || rest[0] == '/' || rest[0] == '.' || rest[0] == '@')
	})
}

// Owns reports whether a name in a module is one that a form spells. With no
// name, it reports whether the module belongs to a framework at all.
func (c *Catalogue) Owns(module, name string) bool {
	return slices.ContainsFunc(c.spelling[name], func(f *Framework) bool {
		return f.Covers(module) || name != "" && f.Covers(module+"."+name)
	})
}

// Fits reports whether a chain of names, which ends in the form's last one, is the form's API.
func (f *Form) Fits(names []string) bool {
	earlier := names[:len(names)-1]
	if len(f.On) > 0 {
		isReceiver := func(on string) bool { return on == "*" || slices.Contains(earlier, on) }
		return len(earlier) > 0 && slices.ContainsFunc(f.On, isReceiver)
	}
	return slices.ContainsFunc(f.API, func(api string) bool {
		owned := !strings.Contains(api, ".") || slices.Contains(earlier, First(api))
		return owned && spells(Last(api), names[len(names)-1])
	})
}

// Spells reports whether a name is the last one of the form's API.
func (f *Form) Spells(name string) bool {
	return slices.ContainsFunc(f.API, func(api string) bool { return spells(Last(api), name) })
}

// Catalogues holds the Catalogue of each language family that a scan meets.
type Catalogues map[string]*Catalogue
