package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// freeMemory is how much a scan may use before garbage is collected. Most never get there.
	freeMemory = 260 << 20
	// roomyMemory is how much a large scan may use to collect less often.
	roomyMemory = 520 << 20
)

func tuneMemory() {
	// The parser's memory lies outside Go's, and gets the other half.
	share := availableMemory() / 2
	debug.SetGCPercent(-1)
	if share >= freeMemory {
		preferHugePages(int(min(share, roomyMemory)))
	}
	collectAt(nextLimit(0, share), share)
}

// nextLimit is six times what is still needed, or past roomyMemory 1.5 times, and within Go's share
// of the memory. It always leaves some room, since a fixed limit would slow a large scan to a crawl.
func nextLimit(needed, share int64) int64 {
	wanted := max(freeMemory, min(needed*6, roomyMemory), needed*3/2)
	return max(min(wanted, share), needed*5/4+16<<20)
}

// collectAt has the next collection start at a limit, and each later one at nextLimit.
func collectAt(limit, share int64) {
	debug.SetMemoryLimit(limit)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		needed := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		metrics.Read(needed)
		collectAt(nextLimit(int64(needed[0].Value.Uint64()+needed[1].Value.Uint64()), share), share)
	}, struct{}{})
}
