// Package pool spreads loops over a fixed set of goroutines without allocating.
package pool

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A frame is a quick succession of short loops, and waking a parked goroutine takes about as long as one of
// them. So a helper polls this many times, some 100 µs, before it parks.
const (
	polls      = 1 << 17
	yieldEvery = 1 << 12
)

// Pool runs one loop at a time. The calling goroutine is worker 0 and takes part.
type Pool struct {
	// The loop in progress. A worker reads these only while it holds a chunk.
	body     func(worker, lo, hi int)
	n, grain int
	chunks   int64

	// The counters have cache lines of their own, since idle workers poll them.
	_          [64]byte
	unclaimed  atomic.Int64
	_          [56]byte
	unfinished atomic.Int64
	_          [56]byte

	fault   atomic.Pointer[Panic]
	closed  atomic.Bool
	helpers []helper
	running sync.WaitGroup
}

type helper struct {
	parked atomic.Bool
	wake   chan struct{}
}

// Panic is a panic in a loop's body, raised again on the calling goroutine.
type Panic struct {
	cause error
	stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\non a worker:\n%s", p.cause, p.stack) }

func (p *Panic) Unwrap() error { return p.cause }

// New starts workers-1 goroutines, which run until Close.
func New(workers int) *Pool {
	p := &Pool{helpers: make([]helper, max(workers-1, 0))}
	for i := range p.helpers {
		p.helpers[i].wake = make(chan struct{}, 1)
		p.running.Go(func() { p.help(i+1, &p.helpers[i]) })
	}
	return p
}

// Count returns the number of workers, the caller included.
func (p *Pool) Count() int { return len(p.helpers) + 1 }

// For calls body on disjoint ranges that cover [0, n), and returns when all are done. A range starts at a
// multiple of grain; which worker gets it, and how long it is, varies. To avoid allocating, build body once.
func (p *Pool) For(n, grain int, body func(worker, lo, hi int)) {
	if n <= grain || len(p.helpers) == 0 {
		if n > 0 {
			body(0, 0, n)
		}
		return
	}
	p.body, p.n, p.grain = body, n, grain
	p.chunks = int64((n + grain - 1) / grain)
	p.unfinished.Store(p.chunks)
	p.unclaimed.Store(p.chunks)
	p.wakeAll()
	p.drain(0)
	for i := 1; p.unfinished.Load() != 0; i++ {
		if i%yieldEvery == 0 {
			runtime.Gosched()
		}
	}
	p.body = nil
	if p.fault.Load() != nil {
		panic(p.fault.Swap(nil))
	}
}

// Close ends the goroutines and waits for them. Later loops run on the caller alone.
func (p *Pool) Close() {
	p.closed.Store(true)
	p.wakeAll()
	p.running.Wait()
}

func (p *Pool) wakeAll() {
	for i := range p.helpers {
		if h := &p.helpers[i]; h.parked.CompareAndSwap(true, false) {
			h.wake <- struct{}{}
		}
	}
}

func (p *Pool) help(worker int, h *helper) {
	for idle := 1; !p.closed.Load(); idle++ {
		switch {
		case p.unclaimed.Load() > 0:
			p.drain(worker)
			idle = 0
		case idle >= polls:
			// Work posted just before the flag went up sent no signal, so look once more.
			h.parked.Store(true)
			missed := p.unclaimed.Load() > 0 || p.closed.Load()
			if !missed || !h.parked.CompareAndSwap(true, false) {
				<-h.wake
			}
			idle = 0
		case idle%yieldEvery == 0:
			runtime.Gosched()
		}
	}
}

func (p *Pool) drain(worker int) {
	for left := p.unclaimed.Add(-1); left >= 0; left = p.unclaimed.Add(-1) {
		p.run(worker, int(p.chunks-1-left)*p.grain)
	}
}

func (p *Pool) run(worker, lo int) {
	defer func() {
		if v := recover(); v != nil {
			cause, ok := v.(error)
			if !ok {
				cause = fmt.Errorf("%v", v)
			}
			p.fault.CompareAndSwap(nil, &Panic{cause, debug.Stack()})
		}
		p.unfinished.Add(-1)
	}()
	p.body(worker, lo, min(lo+p.grain, p.n))
}
