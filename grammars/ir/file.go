package ir

import (
	"slices"
	"strings"
	"sync"
)

// File is one lowered source file.
type File struct {
	// Path is relative to the scanned folder, with forward slashes.
	Path     string
	Language *Language
	Text     string
	Root     *Node
	// Lines, if set, holds the line on disk of each line of Text, which was taken out of a notebook or page.
	Lines []int
	// Globals are the variables bound at the top level, by name.
	Globals map[string]*Variable
	// Errors are the byte ranges that did not parse, in order. What could be
	// recovered from them is still in Root.
	Errors []Span
	// Sites are the nodes that may register something, in source order: every
	// Call, Decorator, Class and Map, and the outermost Member of each chain
	// that is not called or imported.
	Sites []*Node

	indexOnce  sync.Once
	lineStarts []int32
}

// Span is a range of 0-based byte offsets; End is exclusive.
type Span struct{ Start, End int32 }

// Line returns the 1-based line that holds the byte offset, and the offset at
// which that line starts.
func (f *File) Line(offset int32) (line int, start int32) {
	f.indexOnce.Do(func() {
		f.lineStarts = append(make([]int32, 0, strings.Count(f.Text, "\n")+1), 0)
		for at := 0; ; {
			next := strings.IndexByte(f.Text[at:], '\n')
			if next < 0 {
				return
			}
			at += next + 1
			f.lineStarts = append(f.lineStarts, int32(at))
		}
	})
	line, _ = slices.BinarySearch(f.lineStarts, offset+1)
	if start = f.lineStarts[line-1]; f.Lines != nil {
		line = f.Lines[line-1]
	}
	return line, start
}
