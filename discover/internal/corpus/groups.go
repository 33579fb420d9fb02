package corpus

import (
	"cmp"
	"maps"
	"slices"
)

const (
	// groupBytes is how much source is analysed at once, if the packages allow it.
	groupBytes = 24 << 20
	// maxPackages is the most packages that are worth comparing pair by pair.
	maxPackages = 3_000
)

// Groups splits the included sources so that none can refer to one of another
// group. Analysing and releasing one group at a time bounds the memory of a huge tree.
func (c *Corpus) Groups() [][]*Source {
	var units [][]*Source
	for _, family := range slices.Sorted(maps.Keys(c.families)) {
		if packages := c.packagesOf(family); c.bytes > groupBytes && len(packages) <= maxPackages {
			units = append(units, c.connected(packages)...)
		} else {
			units = append(units, slices.Concat(packages...))
		}
	}
	groups, size := [][]*Source{nil}, 0
	for _, unit := range units {
		if size > groupBytes/2 && c.bytes > groupBytes {
			groups, size = append(groups, nil), 0
		}
		for _, source := range unit {
			size += len(source.Text)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], unit...)
	}
	for _, group := range groups {
		slices.SortFunc(group, func(a, b *Source) int { return cmp.Compare(a.Path, b.Path) })
	}
	return groups
}

// connected joins the packages that can see each other, directly or through others.
func (c *Corpus) connected(packages [][]*Source) (units [][]*Source) {
	// Finding what each package depends on is most of the work, and is remembered.
	Each(packages, func(sources []*Source) { c.Project.MaySee(sources[0].Path, packages[0][0].Path) })
	for rest := slices.Clone(packages); len(rest) > 0; {
		members := rest[:1:1]
		rest = slices.Clone(rest[1:])
		for i := 0; i < len(members); i++ { //nolint:intrange // the list grows as it is walked
			rest = slices.DeleteFunc(rest, func(other []*Source) bool {
				linked := c.sees(members[i][0].Path, other[0].Path, true) || c.sees(members[i][0].Path, other[0].Path, false)
				if linked {
					members = append(members, other)
				}
				return linked
			})
		}
		units = append(units, slices.Concat(members...))
	}
	return units
}

// Focus narrows searches to one group, and frees the parsed files of the one before.
func (c *Corpus) Focus(group []*Source) {
	q := &c.ahead
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, sources := range c.focused {
		for _, source := range sources {
			if source.state == parsed {
				source.state, source.file = idle, nil
			}
		}
	}
	c.focused, c.focusedBytes, c.probes, c.index = map[string][]*Source{}, 0, 0, nil
	c.extending = map[string]map[string][]*Source{}
	for _, source := range group {
		c.focused[source.Language.Family] = append(c.focused[source.Language.Family], source)
		c.focusedBytes += len(source.Text)
	}
}
