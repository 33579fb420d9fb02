package corpus

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/parallel"
)

// Group is a set of packages that no other can import or be imported by. Each
// is analysed by itself, on one goroutine.
type Group struct {
	*Corpus
	// Members are its included sources, sorted by path.
	Members []*Source

	bytes    int
	packages map[Home]*unit
	latest   string
	files    map[*Source]*lowered
	adopted  map[string]*Source
	neighbours
}

// Home is a package: a folder, as one family of languages sees it.
type Home struct{ Family, Dir string }

// HomeOf returns the package of a source.
func (c *Corpus) HomeOf(source *Source) Home {
	source.homeOnce.Do(func() { source.home = Home{source.Language.Family, c.Project.PackageOf(source.Path).Dir} })
	return source.home
}

// unit is the included sources of one package.
type unit struct {
	Home
	sources []*Source
	// visible are the folders of the packages that it can import, unless it seesAll of its family.
	visible []string
	seesAll bool
	// joined leads to the unit that stands for its group, where it is nil.
	joined *unit
	group  *Group
}

// Groups splits the included sources, in the order of their first paths.
func (c *Corpus) Groups() (groups []*Group) {
	sources := slices.DeleteFunc(slices.Clone(c.Sources), func(s *Source) bool {
		return !s.Included || s.Gap != nil || s.Inert
	})
	var units []*unit
	packages := map[Home]*unit{}
	for _, source := range sources {
		if packages[c.HomeOf(source)] == nil {
			packages[source.home] = &unit{Home: source.home}
			units = append(units, packages[source.home])
		}
		packages[source.home].sources = append(packages[source.home].sources, source)
	}
	c.connect(units, packages)
	for _, source := range sources {
		u := packages[source.home]
		head := u.head()
		if head.group == nil {
			head.group = &Group{Corpus: c, packages: map[Home]*unit{}}
			groups = append(groups, head.group)
		}
		group := head.group
		group.packages[u.Home], group.Members = u, append(group.Members, source)
		group.bytes += len(source.Text)
	}
	return groups
}

// connect joins the packages that can see each other, and those in one folder, which share their scopes.
func (c *Corpus) connect(units []*unit, packages map[Home]*unit) {
	inFamily := map[string]int{}
	for _, u := range units {
		inFamily[u.Family]++
	}
	parallel.Each(units, func(u *unit) {
		if u.seesAll = inFamily[u.Family] == 1; !u.seesAll {
			u.visible, u.seesAll = c.Project.Visible(u.sources[0].Path)
		}
	})
	inFolder, seeingAll := map[string]*unit{}, map[string]*unit{}
	for _, u := range units {
		if inFolder[u.Dir] = u; u.seesAll {
			seeingAll[u.Family] = u
		}
	}
	for _, u := range units {
		u.join(inFolder[u.Dir])
		u.join(seeingAll[u.Family])
		for _, dir := range u.visible {
			u.join(packages[Home{u.Family, dir}])
		}
	}
}

func (u *unit) head() *unit {
	if u.joined == nil {
		return u
	}
	u.joined = u.joined.head()
	return u.joined
}

// join accepts a nil other.
func (u *unit) join(other *unit) {
	if own, theirs := u.head(), cmp.Or(other, u).head(); own != theirs {
		own.joined = theirs
	}
}
