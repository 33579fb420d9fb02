package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/alert"
)

// score is the outcome for one repository, over distinct names.
type score struct {
	set, language string
	found         int
	missed, extra []string
	// unresolved counts the registrations that the scan admits to not understanding.
	unresolved int
}

func compare(list toolList, inv *inventory.Inventory) score {
	s := score{set: list.set, language: list.Language}
	known, reported := map[string]bool{}, map[string]bool{}
	for _, tool := range list.Tools {
		known[tool.Name] = true
	}
	for _, action := range inv.Actions {
		if action.Kind == inventory.Tool {
			reported[action.Name] = true
		}
	}
	s.missed = slices.DeleteFunc(slices.Sorted(maps.Keys(known)), func(name string) bool { return reported[name] })
	s.extra = slices.DeleteFunc(slices.Sorted(maps.Keys(reported)), func(name string) bool {
		return known[name] || slices.Contains(list.Optional, name)
	})
	s.found = len(known) - len(s.missed)
	registrations, _ := alert.SplitUnresolved(inv)
	s.unresolved = len(registrations)
	return s
}

// row sums the scores of some repositories.
type row struct{ repositories, found, missed, extra, silent int }

func (r row) plus(s score) row {
	if s.unresolved == 0 {
		r.silent += len(s.missed)
	}
	return row{r.repositories + 1, r.found + s.found, r.missed + len(s.missed), r.extra + len(s.extra), r.silent}
}

// writeTable prints Markdown: each set by language and in all, then the same over every set.
func writeTable(w io.Writer, scores []score) {
	const all = "all"
	rows := map[string]map[string]row{}
	for _, s := range scores {
		for _, set := range []string{s.set, all} {
			if rows[set] == nil {
				rows[set] = map[string]row{}
			}
			for _, language := range []string{s.language, all} {
				rows[set][language] = rows[set][language].plus(s)
			}
		}
	}
	fmt.Fprintln(w, "| Set | Language | Repositories | Tools | Recall | Precision | Silent misses |")
	fmt.Fprintln(w, "|---|---|--:|--:|--:|--:|--:|")
	for _, set := range keysEndingIn(all, rows) {
		for _, language := range keysEndingIn(all, rows[set]) {
			r := rows[set][language]
			fmt.Fprintf(w, "| %s | %s | %d | %d | %s | %s | %d |\n",
				set, language, r.repositories, r.found+r.missed, share(r.found, r.missed), share(r.found, r.extra), r.silent)
		}
	}
}

func keysEndingIn[V any](last string, m map[string]V) []string {
	keys := slices.Sorted(maps.Keys(m))
	if i := slices.Index(keys, last); i >= 0 {
		keys = append(slices.Delete(keys, i, i+1), last)
	}
	return keys
}

func share(right, wrong int) string {
	if right+wrong == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(right)/float64(right+wrong))
}
