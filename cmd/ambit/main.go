// Ambit lists the tools that a codebase hands to AI agents, and tells when a
// change to them needs review. Run "ambit help" for its commands.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/ambit/ambit/internal/cli"
)

func main() {
	postponeCollection()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// firstCollection is the memory in use at which garbage is first collected.
const firstCollection = 128 << 20

// postponeCollection spares most scans any garbage collection. After the first
// one the usual pacing returns, since a fixed limit would slow a large scan to a crawl.
func postponeCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	limit := debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new(*byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, percent)
}
