package grammars

import (
	"sort"
	"strings"
)

// csBranches puts the code of every branch of an #if in its place.
func csBranches(l *lowerer, s *syntax) *Node { return l.list(splice, s, s.from(1)) }

// csRegion is code from an offset on that is compiled under one condition.
type csRegion struct {
	start int32
	// condition is a hash of the enclosing directives, or 0 outside all.
	condition uint32
}

// csConditions marks the outermost nodes of each branch of an #if with its
// condition. It reads the text, because a repair hides directives from the parser.
func csConditions(file *File) {
	if regions := csRegions(file.Text); len(regions) > 1 {
		csMarkConditions(file.Root, regions, 0)
	}
}

func csMarkConditions(n *Node, regions []csRegion, outer uint32) {
	for _, kid := range n.Kids {
		if kid == nil {
			continue
		}
		next := sort.Search(len(regions), func(i int) bool { return regions[i].start > kid.Start })
		condition := regions[next-1].condition
		if condition != outer {
			kid.Mark += condition
		}
		csMarkConditions(kid, regions, condition)
	}
}

func csRegions(text string) []csRegion {
	regions := []csRegion{{}}
	if !strings.Contains(text, "endif") {
		return regions
	}
	open := []uint32{0}
	var defined uint32
	offset := 0
	for line := range strings.Lines(text) {
		offset += len(line)
		directive, found := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !found {
			continue
		}
		directive = csWithoutComments(directive)
		hash, last := hashTokens(directive), len(open)-1
		switch {
		case strings.HasPrefix(directive, "define") || strings.HasPrefix(directive, "undef"):
			defined = defined*hashPrime + hash
		case strings.HasPrefix(directive, "if"):
			open = append(open, open[last]*hashPrime+hash+defined)
		case strings.HasPrefix(directive, "el") && last > 0:
			open[last] = open[last]*hashPrime + hash
		case strings.HasPrefix(directive, "endif") && last > 0:
			open = open[:last]
		}
		regions = append(regions, csRegion{int32(offset), open[len(open)-1]})
	}
	return regions
}

func csWithoutComments(line string) string {
	var code strings.Builder
	for line != "" {
		before, comment, _ := strings.Cut(line, "/")
		code.WriteString(before)
		if line = ""; strings.HasPrefix(comment, "*") {
			_, line, _ = strings.Cut(comment[1:], "*/")
		}
	}
	return strings.TrimSpace(code.String())
}
