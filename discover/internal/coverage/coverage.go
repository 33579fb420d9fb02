// Package coverage says what a scan read, what it left out and what it could not analyse.
package coverage

import (
	"errors"
	"maps"
	"slices"

	"github.com/ambit/ambit/discover/agentconfig"
	"github.com/ambit/ambit/discover/internal/corpus"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/grammars"
	"github.com/ambit/ambit/grammars/ir"
)

// The details of two gaps.
const (
	TooDeep      = "its syntax is nested deeper than the limit"
	DoesNotParse = "the code here does not parse, and the file may hold a tool or a part of one"
)

// Of returns the files and the gaps of a tree that has been analysed.
// Unread are its files in languages that nothing has read.
func Of(whole *corpus.Corpus, listing *tree.Listing, unread []string, tests bool) inventory.Inventory {
	inv, leftOut := inventory.Inventory{Gaps: slices.Clone(listing.Gaps)}, map[string]int{}
	maps.Copy(leftOut, listing.LeftOut)
	inv.Files = slices.Grow(inv.Files, len(whole.Sources))
	for _, source := range whole.Sources {
		switch {
		case !source.Included:
			leftOut["test"]++
			continue
		case source.Gap != nil:
			inv.Gaps = append(inv.Gaps, *source.Gap)
		case source.Consulted && errors.Is(source.Err, grammars.ErrTooDeep):
			inv.Gaps = append(inv.Gaps, gapIn(whole, source.Path, 0, "too_deep", TooDeep))
		default:
			if sign := SignOfTool(source.Path, source.Unread); sign != "" {
				inv.Gaps = append(inv.Gaps, gapIn(whole, source.Path, 0, "unread_language", sign+", in a part that is not read"))
			}
		}
		if source.SHA256 != "" {
			inv.Files = append(inv.Files, inventory.File{Path: source.Path, Bytes: source.Bytes, SHA256: source.SHA256})
		}
	}
	inv.Gaps = append(inv.Gaps, unreadGaps(whole, unread, tests)...)
	for reason, count := range leftOut {
		inv.LeftOut = append(inv.LeftOut, inventory.LeftOut{Reason: reason, Count: count})
	}
	return inv
}

// SyntaxErrors returns a gap for each file that an analysis relied on and that does not parse.
func SyntaxErrors(whole *corpus.Corpus, relied map[*ir.File]bool) (gaps []inventory.Gap) {
	for file := range relied {
		if len(file.Errors) > 0 {
			line, _ := file.Line(file.Errors[0].Start)
			gaps = append(gaps, gapIn(whole, file.Path, line, "syntax_error", DoesNotParse))
		}
	}
	return gaps
}

func gapIn(whole *corpus.Corpus, file string, line int, reason, detail string) inventory.Gap {
	return inventory.Gap{File: file, Line: line, Reason: reason, Detail: detail, Digest: whole.Digest(file)}
}

// AgentConfiguration returns what committed files grant a coding agent.
func AgentConfiguration(whole *corpus.Corpus, listing *tree.Listing, tests bool) inventory.Inventory {
	repo := agentconfig.Repository{Digest: whole.Digest, Read: func(target string) agentconfig.Content {
		text, content := whole.Load(target)
		return agentconfig.Content{Text: text, SHA256: content.SHA256, Gap: content.Gap}
	}}
	repo.IsTest = func(path string) bool { return !tests && tree.IsTest(path) }
	for _, alias := range listing.Aliases {
		repo.Files = append(repo.Files, agentconfig.File(alias))
	}
	for _, file := range slices.Concat(listing.Others, listing.Unread) {
		repo.Files = append(repo.Files, agentconfig.File{Path: file, Target: file})
	}
	for _, source := range listing.Sources {
		repo.Files = append(repo.Files, agentconfig.File{Path: source.Path, Target: source.Path})
	}
	entries, gaps := agentconfig.Scan(repo)
	return inventory.Inventory{Unresolved: entries, Gaps: gaps}
}
