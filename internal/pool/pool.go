// Package pool spreads loops over a few goroutines without allocating.
package pool

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Pool runs one loop at a time. The calling goroutine is worker 0 and takes part.
type Pool struct {
	// The loop in progress. A worker reads these only while it holds a chunk.
	body     func(worker, lo, hi int)
	n, grain int
	chunks   int64
	loop     uint32

	// The counters have cache lines of their own, since idle workers poll them.
	_          [64]byte
	unclaimed  atomic.Int64
	_          [56]byte
	unfinished atomic.Int64
	_          [56]byte

	fault   *Panic // the first of this loop
	faulted atomic.Bool
	closed  atomic.Bool
	napping atomic.Bool // the caller
	helpers []helper
	shares  []share // by worker
}

// share is the chunks from its low half up to its high half. Each worker has the same part of every loop, so an
// agent's memory stays in one core's caches from system to system. One who runs out takes from the end of another's.
type share struct {
	atomic.Uint64
	_ [56]byte
}

// Panic is a panic in a loop's body, raised again on the calling goroutine.
type Panic struct {
	cause error
	stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\non a worker:\n%s", p.cause, p.stack) }

func (p *Panic) Unwrap() error { return p.cause }

// New returns a pool that starts up to workers-1 goroutines when there is work. They end when there is none.
func New(workers int) *Pool {
	p := &Pool{helpers: make([]helper, max(workers-1, 0)), shares: make([]share, max(workers, 1))}
	for i := range p.helpers {
		p.helpers[i].run = func() { p.help(i+1, &p.helpers[i]) }
	}
	if len(p.helpers) > 0 {
		stock(len(p.helpers))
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
	p.loop++
	p.chunks = int64((n + grain - 1) / grain)
	for i, workers := int64(0), int64(len(p.shares)); i < workers; i++ {
		p.shares[i].Store(uint64(p.chunks*i/workers) | uint64(p.chunks*(i+1)/workers)<<32)
	}
	p.unfinished.Store(p.chunks)
	p.unclaimed.Store(p.chunks)
	p.startHelpers()
	p.drain(0)
	p.awaitHelpers()
	p.body = nil
	p.loop++
	if p.faulted.Load() {
		p.faulted.Store(false)
		panic(p.fault)
	}
}

// Close keeps goroutines from starting, so later loops run on the caller alone. Those that are polling end at once.
func (p *Pool) Close() { p.closed.Store(true) }

func (p *Pool) drain(worker int) {
	for from := worker; p.unclaimed.Add(-1) >= 0; {
		p.run(worker, p.take(worker, &from)*p.grain)
	}
}

// take finds a chunk for one who has claimed the right to one.
func (p *Pool) take(worker int, from *int) int {
	for {
		s := &p.shares[*from]
		switch was := s.Load(); {
		case uint32(was) == uint32(was>>32):
			*from = (*from + 1) % len(p.shares)
		case *from == worker && s.CompareAndSwap(was, was+1):
			return int(uint32(was))
		case *from != worker && s.CompareAndSwap(was, was-1<<32):
			return int(was>>32) - 1
		}
	}
}

func (p *Pool) run(worker, lo int) {
	defer func() {
		if v := recover(); v != nil {
			cause, ok := v.(error)
			if !ok {
				cause = fmt.Errorf("%v", v)
			}
			if !p.faulted.Swap(true) {
				p.fault = &Panic{cause, debug.Stack()}
			}
		}
		p.unfinished.Add(-1)
	}()
	p.body(worker, lo, min(lo+p.grain, p.n))
}

// Loop returns a number that grows when a loop is spread over the workers, and again when that ends. A body may call it.
func (p *Pool) Loop() uint32 { return p.loop }
