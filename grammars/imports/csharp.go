package imports

import (
	"slices"
	"strings"
)

type dotnet struct {
	namespaces
	outlines memo[string, *outline]
	builds   memo[string, *msbuild]
	globals  memo[string, []string]
}

var csharpDialect = dialect{prefixes: true}

func newDotnet(p *Project) *dotnet {
	d := &dotnet{}
	d.Project, d.family = p, dotnetFamily
	d.namesIn = func(file string) []string { return d.outline(file).names }
	d.list = func(add func(namespace, file string)) {
		for _, file := range ofFamily(dotnetFamily, p.sources) {
			for _, name := range d.outline(file).namespaces {
				add(name, file)
			}
		}
	}
	return d
}

func (d *dotnet) homeOf(file string) string { return d.packageDir(dotnetFamily, dirOf(file)) }

func (d *dotnet) outline(file string) *outline {
	return d.outlines.get(file, func() *outline { return outlineOf(d.read(file)) })
}

func (d *dotnet) own(file string) Module {
	return Module{Family: dotnetFamily, Name: d.outline(file).namespaces[0], Dir: d.homeOf(file)}
}

func (d *dotnet) ambient(file string) []Module {
	var modules []Module
	home := d.homeOf(file)
	for _, name := range d.outline(file).namespaces {
		for ; name != ""; name = enclosing(name) {
			if m := (Module{Family: dotnetFamily, Name: name, Dir: home}); !slices.Contains(modules, m) {
				modules = append(modules, m)
			}
		}
	}
	return append(modules, Module{Family: dotnetFamily, Dir: home})
}

func (d *dotnet) resolve(from, spec string) (Module, bool) {
	home := d.homeOf(from)
	if absolute, global := strings.CutPrefix(spec, "global::"); global || !d.outline(from).usingInside {
		return d.seenFrom(home, absolute)
	}
	for _, outer := range d.ambient(from) {
		if m, found := d.seenFrom(home, nested(outer.Name, spec)); found {
			return m, true
		}
	}
	return Module{}, false
}

func (d *dotnet) globalImports(file string) []string {
	home := d.homeOf(file)
	return d.globals.get(home, func() []string {
		names := slices.Clone(d.build(home).usings)
		for _, source := range ofFamily(dotnetFamily, d.sourcesBelow(home)) {
			if d.homeOf(source) == home {
				names = append(names, d.outline(source).globalUsings...)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}
