package grammars

import (
	"bytes"
	"regexp"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
)

// A repair respells valid syntax that a grammar rejects as syntax that it
// accepts, in the same number of bytes. Only the parser sees the result: the
// rules read the tokens that were written.
type repair struct {
	pattern func() *regexp.Regexp
	// edit changes what the pattern's first group matched.
	edit func(group []byte)
}

func newRepair(pattern string, edit func(group []byte)) repair {
	return repair{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) }), edit}
}

// overwrite is the edit that puts text, padded with blanks, in a group's place.
func overwrite(text string) func(group []byte) {
	return func(group []byte) {
		blank(group)
		copy(group, text)
	}
}

// parseRepairing parses code and, if it has errors, its repaired spelling too.
// It returns the tree that leaves less unread.
func parseRepairing(path string, code []byte, table *table) (*sitter.Tree, error) {
	tree, err := parseTree(path, code, table)
	if err != nil || len(table.repairs) == 0 || !tree.RootNode().HasError() {
		return tree, err
	}
	repaired := bytes.Clone(code)
	for _, r := range table.repairs {
		for _, match := range r.pattern().FindAllSubmatchIndex(repaired, -1) {
			if start, end := match[2], match[3]; start >= 0 {
				r.edit(repaired[start:end])
			}
		}
	}
	if bytes.Equal(repaired, code) {
		return tree, nil
	}
	second, err := parseTree(path, repaired, table)
	if err != nil || unread(second) < unread(tree) {
		tree.Close()
		return second, err
	}
	second.Close()
	return tree, nil
}

// unread counts the bytes that did not parse, and one for each missing token.
func unread(tree *sitter.Tree) (size int32) {
	if root := tree.RootNode(); root.HasError() {
		for _, span := range errorSpans(root, nil) {
			size += max(span.End-span.Start, 1)
		}
	}
	return size
}
