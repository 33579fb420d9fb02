package corpus

import (
	"cmp"
	"slices"
)

// bytesPerProbe is how many bytes can be indexed in the time that one file's filter takes to ask.
const bytesPerProbe = 4

// candidates returns the sources near a path that may hold a word, in order.
// It asks each file's filter until that has cost as much as an index of all
// words would, so that neither a small scan nor a huge one pays for the other.
func (c *Corpus) candidates(path string, users bool, word Word) []*Source {
	own := c.byPath[path]
	if own == nil || len(word.hashes) == 0 {
		return nil
	}
	var found []*Source
	if c.probes*bytesPerProbe < c.focusedBytes {
		sources := c.focused[own.Language.Family]
		c.probes += len(sources)
		for _, source := range sources {
			if source.MayHave(word) && c.sees(path, source.Path, users) {
				found = append(found, source)
			}
		}
		return found
	}
	rarest := slices.MinFunc(word.hashes, func(a, b uint64) int { return cmp.Compare(len(c.holding(a)), len(c.holding(b))) })
	for _, other := range c.holding(rarest) {
		if other.Language.Family == own.Language.Family && c.sees(path, other.Path, users) {
			found = append(found, other)
		}
	}
	return found
}

func (c *Corpus) sees(path, other string, users bool) bool {
	return users && c.Project.MaySee(other, path) || !users && c.Project.MaySee(path, other)
}

// holding returns the files that hold a word; those of one family are in order.
func (c *Corpus) holding(hash uint64) []*Source {
	if c.index == nil {
		c.index = map[uint64][]*Source{}
		for _, sources := range c.focused {
			for _, source := range sources {
				for hash := range wordHashes(source.Text) {
					if holders := c.index[hash]; len(holders) == 0 || holders[len(holders)-1] != source {
						c.index[hash] = append(holders, source)
					}
				}
			}
		}
	}
	return c.index[hash]
}

func (s *Source) searchable() bool { return s.Included && s.Gap == nil && !s.Inert }

type neighbourhood struct {
	family, root string
	users        bool
}

// Near returns the included sources that could import a file or, without users, that it could import.
func (c *Corpus) Near(path string, users bool) []*Source {
	source := c.byPath[path]
	if source == nil {
		return nil
	}
	key := neighbourhood{source.Language.Family, c.Project.PackageOf(path).Dir, users}
	near, ok := c.near[key]
	if !ok {
		for _, sources := range c.packagesOf(key.family) {
			if c.sees(path, sources[0].Path, users) {
				near = append(near, sources...)
			}
		}
		c.near[key] = near
	}
	return near
}

// packagesOf groups the included sources of a family by package.
func (c *Corpus) packagesOf(family string) [][]*Source {
	packages, ok := c.packages[family]
	if ok {
		return packages
	}
	index := map[string]int{}
	for _, source := range c.families[family] {
		if !source.searchable() {
			continue
		}
		dir := c.Project.PackageOf(source.Path).Dir
		if _, ok := index[dir]; !ok {
			index[dir], packages = len(packages), append(packages, nil)
		}
		packages[index[dir]] = append(packages[index[dir]], source)
	}
	c.packages[family] = packages
	return packages
}
