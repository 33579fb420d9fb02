package main

import (
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/ambit/ambit/grammars/ir"
)

// result is what the gate made of a mutant.
type result struct {
	kind     *kind
	language *ir.Language
	depth    int
	// miss says what went wrong, or is "".
	miss string
}

// writeTable prints, for each kind and language, how many mutants came out right at each depth.
func writeTable(w io.Writer, results []result) {
	fmt.Fprintln(w, "| Mutation | Language | Depth 0 | 1 | 2 | 3 | All | Right |\n|---|---|---|---|---|---|---|---|")
	for k := range kinds {
		for _, language := range append(slices.Clone(ir.Languages), nil) {
			var right, all [depths + 1]int
			for _, r := range results {
				if r.kind != &kinds[k] || language != nil && r.language != language {
					continue
				}
				for _, column := range []int{r.depth, depths} {
					if all[column]++; r.miss == "" {
						right[column]++
					}
				}
			}
			if all[depths] == 0 {
				continue
			}
			name := "all"
			if language != nil {
				name = language.Name
			}
			fmt.Fprintf(w, "| %s | %s |", kinds[k].name, name)
			for column := range all {
				fmt.Fprintf(w, " %d/%d |", right[column], all[column])
			}
			fmt.Fprintf(w, " %.1f%% |\n", 100*float64(right[depths])/float64(all[depths]))
		}
	}
}

// patch is the change as `git apply` takes it, with paths below root.
func (c change) patch(root string) string {
	var out strings.Builder
	texts := c.apply()
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		first := slices.IndexFunc(c, func(e edit) bool { return e.file.path == file })
		name := path.Join(root, file)
		out.WriteString(udiff.Unified("a/"+name, "b/"+name, c[first].file.text, texts[file]))
	}
	return out.String()
}
