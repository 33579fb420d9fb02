package main

/*
#include <malloc.h>
#include <sys/resource.h>

// glibc reserves 64 MB of address space for each thread's arena, which under a
// cap the parser needs. This has to run before Go starts its threads.
__attribute__((constructor)) static void shareOneArena(void) {
#ifdef M_ARENA_MAX
	struct rlimit limit;
	if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < (8ULL << 30)) {
		mallopt(M_ARENA_MAX, 1);
	}
#endif
}
*/
import "C"
