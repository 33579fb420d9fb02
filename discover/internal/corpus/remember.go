package corpus

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/discover/internal/cache"
	"github.com/ambit/ambit/discover/internal/tree"
	"github.com/ambit/ambit/discover/inventory"
	"github.com/ambit/ambit/internal/parallel"
)

// reading is what a file held when it was read.
type reading struct{ Path, State string }

// answer is a result, and the files that were read for it after Open.
type answer[T any] struct {
	Readings []reading
	Result   *T
}

func stateOf(sum string, gap *inventory.Gap) string {
	if gap != nil {
		return fmt.Sprint(sum, *gap)
	}
	return sum
}

// note records a reading. A file that was read in two states is noted twice, and so never matches.
func (c *Corpus) note(path string, content tree.Content) {
	if c.results != nil {
		c.readings.Store(reading{path, stateOf(content.SHA256, content.Gap)}, true)
	}
}

// Remembered returns what work returns, or what it returned for the same question when every file that it read
// was as it is now. The question holds all else that work depends on. Call it once, straight after Open.
func Remembered[Q, T any](c *Corpus, question *Q, work func() (*T, error)) (*T, error) {
	if c.results == nil {
		return work()
	}
	hash := sha256.New()
	hash.Write(cache.Encode(question))
	for _, source := range c.Sources {
		fmt.Fprintln(hash, stateOf(source.SHA256, source.Gap))
	}
	key := string(hash.Sum(nil))
	var kept *answer[T]
	c.results.Get(key, func(data []byte) { kept, _ = cache.Decode[answer[T]](data) })
	if kept != nil && kept.Result != nil && !slices.Contains(parallel.Map(kept.Readings, c.stillHolds), false) {
		return kept.Result, nil
	}
	result, err := work()
	if err == nil {
		kept = &answer[T]{Result: result}
		for read := range c.readings.Range {
			kept.Readings = append(kept.Readings, read.(reading))
		}
		slices.SortFunc(kept.Readings, func(a, b reading) int { return strings.Compare(a.Path, b.Path) })
		c.results.Put(key, cache.Encode(kept))
		c.results.Trim()
	}
	return result, err
}

func (c *Corpus) stillHolds(read reading) (holds bool) {
	c.withContent(read.Path, func(content tree.Content) { holds = stateOf(content.SHA256, content.Gap) == read.State })
	return holds
}
