// Package parallel spreads work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores is how many goroutines can work at once.
func Cores() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Each calls visit for every item, on all cores. A core takes several items in
// a row, since neighbours tend to wait for the same thing.
func Each[T any](items []T, visit func(T)) {
	indices(len(items), func(i int) { visit(items[i]) })
}

// Map returns what convert makes of each item, in their order.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	indices(len(items), func(i int) { converted[i] = convert(items[i]) })
	return converted
}

func indices(count int, visit func(int)) {
	cores := min(Cores(), count)
	var next atomic.Int64
	work := func() {
		row := 1 + count/(max(cores, 1)*32)
		for start := int(next.Add(int64(row))) - row; start < count; start = int(next.Add(int64(row))) - row {
			for i := start; i < min(start+row, count); i++ {
				visit(i)
			}
		}
	}
	var others sync.WaitGroup
	for range cores - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
