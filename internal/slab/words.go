package slab

import (
	"slices"
	"sync"
	"unsafe"
)

const (
	// maxLent is the longest slice that Words lends. A longer one is allocated alone.
	maxLent = 128
	// Blocks double from minBlock to maxBlock words, so that a small pool stays small.
	minBlock, maxBlock = 2 * maxLent, 4096
)

// Words lends slices of exactly the length that is asked for, cut in order from large blocks. The zero value is ready
// to use, and it is safe for concurrent use.
type Words struct {
	mu    sync.Mutex
	free  [maxLent + 1][]*uint64 // by capacity, the first word of each slice that has come back
	block []uint64               // what is left of the last
	size  int                    // of the last block
}

// Resize returns s with the length n, and zeros in any new words. If that takes other memory, s is taken back.
// A nil pool only ever grows s, on the heap.
func (p *Words) Resize(s []uint64, n int) []uint64 {
	kept := min(len(s), n)
	switch {
	case p == nil:
		s = slices.Grow(s[:kept], n-kept)[:n]
	case cap(s) == n:
		s = s[:n]
	default:
		p.mu.Lock()
		old := s
		s = p.get(n)
		copy(s, old)
		p.put(old)
		p.mu.Unlock()
	}
	clear(s[kept:])
	return s
}

func (p *Words) get(n int) []uint64 {
	switch {
	case n == 0:
		return nil
	case n > maxLent:
		return make([]uint64, n)
	case len(p.free[n]) > 0:
		last := len(p.free[n]) - 1
		first := p.free[n][last]
		p.free[n] = p.free[n][:last]
		return unsafe.Slice(first, n)
	case len(p.block) < n:
		p.size = min(max(2*p.size, minBlock), maxBlock)
		p.block = make([]uint64, p.size)
	}
	s := p.block[:n:n]
	p.block = p.block[n:]
	return s
}

func (p *Words) put(s []uint64) {
	if n := cap(s); n > 0 && n <= maxLent {
		p.free[n] = append(p.free[n], unsafe.SliceData(s))
	}
}
