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
	roomyMemory = 860 << 20
)

func tuneMemory() {
	debug.SetGCPercent(-1)
	preferHugePages(freeMemory * 9 / 10)
	collectAt(freeMemory)
}

// nextLimit is six times what is still needed, or past roomyMemory 1.5 times.
// A fixed limit would slow a large scan to a crawl.
func nextLimit(needed int64) int64 {
	// Under a cap of 2 GB, Go's reservations and the parser leave the heap less than a third.
	roomy := min(roomyMemory, addressSpace()/5)
	return max(freeMemory, min(needed*6, roomy), needed*3/2)
}

// collectAt has the next collection start at a limit, and each later one at nextLimit.
func collectAt(limit int64) {
	debug.SetMemoryLimit(limit)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		needed := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		metrics.Read(needed)
		collectAt(nextLimit(int64(needed[0].Value.Uint64() + needed[1].Value.Uint64())))
	}, struct{}{})
}
