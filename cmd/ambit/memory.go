package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// freeMemory is how much a scan may use before garbage is collected. Most never get there.
const freeMemory = 260 << 20

func tuneMemory() {
	debug.SetGCPercent(-1)
	preferHugePages(freeMemory * 9 / 10)
	collectAt(freeMemory)
}

// collectAt has the next collection start at a limit, and each later one at
// 1.75 times what is still needed. A fixed limit would slow a large scan to a crawl.
func collectAt(limit int64) {
	debug.SetMemoryLimit(limit)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		needed := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		metrics.Read(needed)
		collectAt(max(freeMemory, int64(needed[0].Value.Uint64()+needed[1].Value.Uint64())*7/4))
	}, struct{}{})
}
