package imports

import (
	"maps"
	"slices"
)

// dependencies are the folders of the packages that one package can import.
type dependencies struct {
	dirs map[string]bool
	// unknown is set where the build does not say.
	unknown bool
}

func (d *dependencies) add(dir string) {
	if d.dirs == nil {
		d.dirs = map[string]bool{}
	}
	d.dirs[dir] = true
}

// Visible returns the folders of the packages that a source file could import,
// directly or through re-exports, with its own. If that is not known, it sets all.
func (p *Project) Visible(file string) (dirs []string, all bool) {
	visible := p.visibleFrom(familyOf(file), dirOf(file))
	if visible.unknown {
		return nil, true
	}
	return slices.Sorted(maps.Keys(visible.dirs)), false
}

func (p *Project) sees(family, userDir, declarerDir string) bool {
	declarer := p.packageDir(family, declarerDir)
	if p.packageDir(family, userDir) == declarer {
		return true
	}
	visible := p.visibleFrom(family, userDir)
	return visible.unknown || visible.dirs[declarer]
}

func (p *Project) visibleFrom(family, dir string) dependencies {
	user := p.packageDir(family, dir)
	return p.visible.get(place{family, user}, func() dependencies { return p.closure(family, user) })
}

func (p *Project) closure(family, start string) dependencies {
	var all dependencies
	all.add(start)
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		direct := p.directDependencies(family, queue[0])
		if direct.unknown {
			return direct
		}
		for dir := range direct.dirs {
			if !all.dirs[dir] {
				all.add(dir)
				queue = append(queue, dir)
			}
		}
	}
	return all
}

func (p *Project) directDependencies(family, dir string) dependencies {
	return p.direct.get(place{family, dir}, func() dependencies {
		direct := p.families[family].dependencies(dir)
		if own := p.manifestIn(family, dir); own != nil {
			p.addRequired(&direct, family, own)
		}
		return direct
	})
}

func (p *Project) addRequired(to *dependencies, family string, by *manifest) {
	for name := range by.requires {
		if found := p.nearestNamed(family, name, by.Dir); found != nil {
			to.add(found.Dir)
		}
	}
}

// importedPackages is for languages in which an import needs no manifest's consent.
func (p *Project) importedPackages(family, dir string, specsIn func(text string) []string) dependencies {
	var found dependencies
	seen := map[[2]string]bool{}
	for _, file := range ofFamily(family, p.sourcesBelow(dir)) {
		if p.packageDir(family, dirOf(file)) != dir {
			continue
		}
		for _, spec := range specsIn(p.read(file)) {
			key := [2]string{dirOf(file), spec}
			if seen[key] {
				continue
			}
			seen[key] = true
			m, ok := p.families[family].resolve(file, spec)
			if ok && m.File != "" {
				found.add(p.packageDir(family, dirOf(m.File)))
			} else if ok {
				// A namespace package can span other projects' folders.
				for _, inner := range p.sourcesBelow(m.Dir) {
					found.add(p.packageDir(family, dirOf(inner)))
				}
			}
		}
	}
	return found
}
