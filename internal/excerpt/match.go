package excerpt

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// matches pairs the positions of the lines that stay. The search for them gives up after some
// edits, so a long text is first cut at its anchors.
func matches(was, is []*line) (pairs [][2]int) {
	const long = 1000
	var cuts [][2]int
	if len(was)+len(is) > long {
		cuts = anchors(was, is)
	}
	i, j := 0, 0
	for _, cut := range append(cuts, [2]int{len(was), len(is)}) {
		for _, pair := range search(was[i:cut[0]], is[j:cut[1]]) {
			pairs = append(pairs, [2]int{i + pair[0], j + pair[1]})
		}
		pairs, i, j = append(pairs, cut), cut[0]+1, cut[1]+1
	}
	return pairs[:len(pairs)-1]
}

// anchors returns the longest run, in order, of the lines that each side has once.
func anchors(was, is []*line) (run [][2]int) {
	type link struct {
		pair     [2]int
		previous *link
	}
	wasAt, isAt := places(was), places(is)
	var ends []*link
	for i, l := range was {
		if len(wasAt[l.key]) != 1 || len(isAt[l.key]) != 1 {
			continue
		}
		next := &link{pair: [2]int{i, isAt[l.key][0]}}
		n := sort.Search(len(ends), func(n int) bool { return ends[n].pair[1] > next.pair[1] })
		if n > 0 {
			next.previous = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, nil)
		}
		ends[n] = next
	}
	if ends == nil {
		return nil
	}
	for l := ends[len(ends)-1]; l != nil; l = l.previous {
		run = append(run, l.pair)
	}
	slices.Reverse(run)
	return run
}

func places(lines []*line) map[string][]int {
	at := map[string][]int{}
	for i, l := range lines {
		at[l.key] = append(at[l.key], i)
	}
	return at
}

// search is bounded, so it gets only the lines that both sides have.
func search(was, is []*line) (pairs [][2]int) {
	wasKeys, wasAt := shared(was, is)
	isKeys, isAt := shared(is, was)
	i, j := 0, 0
	for _, d := range append(lcs.DiffLines(wasKeys, isKeys), lcs.Diff{Start: len(wasKeys)}) {
		for ; i < d.Start; i, j = i+1, j+1 {
			pairs = append(pairs, [2]int{wasAt[i], isAt[j]})
		}
		i, j = d.End, d.ReplEnd
	}
	return pairs
}

func shared(lines, others []*line) (keys []string, positions []int) {
	known := map[string]bool{}
	for _, l := range others {
		known[l.key] = true
	}
	for i, l := range lines {
		if known[l.key] {
			keys, positions = append(keys, l.key), append(positions, i)
		}
	}
	return keys, positions
}
