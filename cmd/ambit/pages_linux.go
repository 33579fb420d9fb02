package main

import (
	"math"
	"runtime"
	"syscall"
)

// addressSpace returns the cap on the process's address space, if there is one.
func addressSpace() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(limit.Cur)
}

// preferHugePages spares a scan a page fault for every 4 KB, a seventh of its
// time. It reserves heap without touching it, advises the kernel about that
// range and frees it for the allocations to come.
func preferHugePages(size int) {
	if addressSpace() < 8<<30 {
		// The parser needs what address space there is.
		return
	}
	// Without the advice, a scan is only slower.
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE)
	runtime.GC()
}
