// Package allocs counts a function's allocations for tests. testing.AllocsPerRun either rounds an average down, or with
// one run also counts whatever the runtime happens to do meanwhile.
package allocs

import (
	"runtime"
	"slices"
	"strings"
)

// Count calls f to warm up, and returns how many allocations this project's code makes, on any goroutine, in a second
// call. No other test may be running.
func Count(f func()) int {
	f()
	before := profiled()
	sample(f)
	return profiled() - before
}

func sample(f func()) {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	f()
}

func profiled() (count int) {
	for range 3 { // the profile lags by up to two collections
		runtime.GC()
	}
	var records []runtime.MemProfileRecord
	n, ok := runtime.MemProfile(nil, true)
	for ; !ok; n, ok = runtime.MemProfile(records, true) {
		records = make([]runtime.MemProfileRecord, n+64)
	}
	for _, r := range records[:n] {
		if ours(r.Stack()) {
			count += int(r.AllocObjects)
		}
	}
	return count
}

func ours(stack []uintptr) bool {
	// These fill the runtime's own caches, at times that it chooses.
	housekeeping := []string{
		"runtime.acquireSudog", "runtime.gcStart", "time.Sleep", "runtime.buildTypeAssertCache", "runtime.buildInterfaceSwitchCache",
	}
	for frames := runtime.CallersFrames(stack); ; {
		switch frame, more := frames.Next(); {
		case slices.Contains(housekeeping, frame.Function) || strings.Contains(frame.Function, "/internal/testkit/allocs."):
			return false
		case strings.Contains(frame.Function, "/noumiso"):
			return true
		case !more:
			return false
		}
	}
}
