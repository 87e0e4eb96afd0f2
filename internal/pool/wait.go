package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Nobody here blocks on a channel or a lock. For that the runtime takes a record from a cache of the processor's,
// which runs dry as goroutines move between processors, and a steady frame would allocate now and then.
// Instead an idle helper ends and is started afresh, and the caller naps.

// A frame is a quick succession of short loops, and starting a helper takes about as long as one of them. So a helper
// polls before it ends. But when the cores are shared, polling takes time from the caller, and fails. So each
// failure in a row halves the time, and now and then a full try starts afresh.
const (
	patience     = 400 * time.Microsecond // outlasts the serial stretches of a large frame
	mostHalvings = 7
	retryAfter   = 64 // failures
	lastChunks   = 200 * time.Microsecond
	nap          = 20 * time.Microsecond
)

type helper struct {
	run      func() // built once, so that starting it allocates nothing
	alive    atomic.Bool
	failures int
}

func (p *Pool) startHelpers() {
	for i := range p.helpers {
		if h := &p.helpers[i]; !h.alive.Load() && !p.closed.Load() && h.alive.CompareAndSwap(false, true) {
			go h.run()
		}
	}
}

func (p *Pool) help(worker int, h *helper) {
	posted := func() bool { return p.unclaimed.Load() > 0 }
	// Ending makes the runtime look at its timers, which keeps the caller from oversleeping.
	news := func() bool { return posted() || p.napping.Load() || p.closed.Load() }
	for {
		p.drain(worker)
		if poll(patience>>min(h.failures, mostHalvings), news) && posted() {
			h.failures = 0
			continue
		}
		h.failures = (h.failures + 1) % retryAfter
		// Work that was posted just before the flag went down started nobody, so look once more.
		if h.alive.Store(false); !posted() || !h.alive.CompareAndSwap(false, true) {
			return
		}
	}
}

// awaitHelpers gives up the core if the last chunks are slow, since their helpers may be waiting for it.
func (p *Pool) awaitHelpers() {
	done := func() bool { return p.unfinished.Load() == 0 }
	if done() || poll(lastChunks, done) {
		return
	}
	p.napping.Store(true)
	for !done() {
		time.Sleep(nap)
	}
	p.napping.Store(false)
}

func poll(limit time.Duration, ready func() bool) bool {
	const pollsPerLook = 256
	for began := time.Now(); time.Since(began) < limit; {
		for range pollsPerLook {
			if ready() {
				return true
			}
		}
	}
	return false
}

// stock has the runtime make now what starting helpers and napping need. It never frees a goroutine that has ended,
// but each processor keeps up to 64 of those to itself.
func stock(helpers int) {
	var gate, all sync.WaitGroup
	gate.Add(1)
	for range 64*runtime.GOMAXPROCS(0) + 2*helpers {
		all.Go(func() {
			gate.Wait()
			time.Sleep(time.Nanosecond)
		})
	}
	gate.Done()
	time.Sleep(time.Nanosecond)
	all.Wait()
}
