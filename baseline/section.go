package baseline

import (
	"slices"
	"strings"
)

// section says how the entries of one list are matched, named and sorted.
type section[T any] struct {
	review func(*T) *review
	// exact is equal for two entries that record the same code. It is the sort key too.
	exact func(*T) string
	// similar holds ever looser keys by which a changed entry finds its former self.
	similar []func(*T) string
	// names lists what --accept knows the entry by, ending with the most specific.
	names func(*T) []string
}

// pair is an entry before and after. One of the two is nil if it came or went.
type pair[T any] struct {
	was, is *T
	same    bool
}

// match pairs each entry at most once. The pairs are in the order of after,
// followed by the entries that are gone.
func (s section[T]) match(before, after []T) []pair[T] {
	pairs := make([]pair[T], len(after))
	for i := range after {
		pairs[i].is = &after[i]
	}
	taken := make([]bool, len(before))
	for pass, keyOf := range append([]func(*T) string{s.exact}, s.similar...) {
		free := map[string][]int{}
		for i := range before {
			if !taken[i] {
				k := keyOf(&before[i])
				free[k] = append(free[k], i)
			}
		}
		for i := 0; i < len(pairs) && len(free) > 0; i++ {
			if pairs[i].was != nil {
				continue
			}
			k := keyOf(pairs[i].is)
			if candidates := free[k]; len(candidates) > 0 {
				pairs[i].was, pairs[i].same = &before[candidates[0]], pass == 0
				taken[candidates[0]], free[k] = true, candidates[1:]
			}
		}
	}
	for i := range before {
		if !taken[i] {
			pairs = append(pairs, pair[T]{was: &before[i]})
		}
	}
	return pairs
}

// latest returns the entry as it is, or as it was if it is gone.
func (p pair[T]) latest() *T {
	if p.is != nil {
		return p.is
	}
	return p.was
}

func (s section[T]) sort(list []T) {
	type keyed struct {
		key   string
		entry *T
	}
	copied := slices.Clone(list)
	order := make([]keyed, len(list))
	for i := range copied {
		order[i] = keyed{s.exact(&copied[i]), &copied[i]}
	}
	slices.SortStableFunc(order, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	for i, k := range order {
		list[i] = *k.entry
	}
}

// namer returns a function that gives an entry's shortest name that no entry
// of another identity shares.
func (s section[T]) namer(pairs []pair[T]) func(*T) string {
	var ambiguous map[string]bool
	return func(entry *T) string {
		if ambiguous == nil {
			ambiguous = s.ambiguousNames(pairs)
		}
		names := s.names(entry)
		return names[slices.IndexFunc(names, func(name string) bool { return !ambiguous[name] || name == names[len(names)-1] })]
	}
}

func (s section[T]) ambiguousNames(pairs []pair[T]) map[string]bool {
	ambiguous, owners := map[string]bool{}, map[string]string{}
	for _, p := range pairs {
		names := s.names(p.latest())
		identity := names[len(names)-1]
		for _, name := range names {
			if owner, seen := owners[name]; seen && owner != identity {
				ambiguous[name] = true
			}
			owners[name] = identity
		}
	}
	return ambiguous
}

func (s section[T]) compare(a, b *T) int { return strings.Compare(s.exact(a), s.exact(b)) }
