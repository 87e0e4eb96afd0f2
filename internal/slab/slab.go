// Package slab recycles slices, so that state which grows and shrinks allocates only at a new peak.
package slab

import (
	"math/bits"
	"sync"
)

const smallest = 8

// Pool hands out slices whose capacities are powers of two. The zero value is ready to use.
// Get and Put are safe for concurrent use, so that workers can restore a snapshot.
type Pool[T any] struct {
	mu      sync.Mutex
	classes [24]class[T]
}

type class[T any] struct {
	free [][]T
	made int
}

func classOf(n int) int { return bits.Len(uint(max(n, smallest)-1) / smallest) }

// Reserve makes sure that count slices for n elements have been made.
func Reserve[T any](p *Pool[T], n, count int) {
	k := classOf(n)
	c, size := &p.classes[k], smallest<<k
	if c.made >= count {
		return
	}
	more := max(count-c.made, c.made)
	c.made += more
	c.free = append(make([][]T, 0, c.made), c.free...)
	for block := make([]T, more*size); len(block) > 0; block = block[size:] {
		c.free = append(c.free, block[:0:size])
	}
}

// Get returns an empty slice with room for n elements.
func Get[T any](p *Pool[T], n int) []T {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := &p.classes[classOf(n)]
	if len(c.free) == 0 {
		Reserve(p, n, c.made+1)
	}
	s := c.free[len(c.free)-1]
	c.free = c.free[:len(c.free)-1]
	return s
}

// Put takes back a slice from Get, or nil.
func Put[T any](p *Pool[T], s []T) {
	if cap(s) > 0 {
		p.mu.Lock()
		defer p.mu.Unlock()
		c := &p.classes[classOf(cap(s))]
		c.free = append(c.free, s[:0])
	}
}
