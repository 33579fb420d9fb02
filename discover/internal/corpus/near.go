package corpus

import (
	"cmp"
	"maps"
	"slices"
)

// neighbours is what a group remembers of which files are near which.
type neighbours struct {
	near map[neighbourhood]*finder
	// seenBy holds the packages that can import each one.
	// Those that can import all of a family are under its empty folder.
	seenBy map[Home][]*unit
}

type neighbourhood struct {
	Home
	users bool
}

// Near returns the members that could import a file or, without users, that it could import, in order.
func (c *Group) Near(path string, users bool) []*Source { return c.finderNear(path, users).sources }

func (c *Group) finderNear(path string, users bool) *finder {
	source := c.Source(path)
	if source == nil {
		return &finder{}
	}
	key := neighbourhood{c.HomeOf(source), users}
	if c.near[key] == nil {
		units := c.visibleFrom
		if users {
			units = c.usersOf
		}
		var near []*Source
		for _, u := range units(source) {
			near = append(near, u.sources...)
		}
		slices.SortFunc(near, byPath)
		c.near[key] = newFinder(near)
	}
	return c.near[key]
}

func byPath(a, b *Source) int { return cmp.Compare(a.rank, b.rank) }

func (c *Group) visibleFrom(source *Source) (units []*unit) {
	own := c.packages[source.home]
	if own == nil {
		own = &unit{Home: source.home}
		own.visible, own.seesAll = c.Project.Visible(source.Path)
	}
	for _, dir := range own.visible {
		if seen := c.packages[Home{own.Family, dir}]; seen != nil {
			units = append(units, seen)
		}
	}
	if own.seesAll {
		units = slices.Collect(maps.Values(c.packages))
		units = slices.DeleteFunc(units, func(u *unit) bool { return u.Family != own.Family })
	}
	return units
}

func (c *Group) usersOf(source *Source) []*unit {
	if c.seenBy == nil {
		c.seenBy = map[Home][]*unit{}
		for _, u := range c.packages {
			dirs := u.visible
			if u.seesAll {
				dirs = []string{""}
			}
			for _, dir := range dirs {
				c.seenBy[Home{u.Family, dir}] = append(c.seenBy[Home{u.Family, dir}], u)
			}
		}
	}
	return slices.Concat(c.seenBy[source.home], c.seenBy[Home{Family: source.home.Family}])
}
