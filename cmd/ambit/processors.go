package main

import "runtime"

// spareProcessor gives Go's scheduler one processor more than there are cores.
// With none idle, it interrupts the parser every 20 µs to look for other work.
func spareProcessor() {
	if cores := runtime.NumCPU(); runtime.GOMAXPROCS(0) == cores {
		runtime.GOMAXPROCS(cores + 1)
	}
}
