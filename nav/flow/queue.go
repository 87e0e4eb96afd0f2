package flow

import "github.com/noumiso/noumiso/internal/heap"

// nearRings is more than the rings that the dearest step spans.
const nearRings = 512

// queue holds tiles by ring. Those of the next rings are in buckets, and the rest, which hops and edits add, in
// a heap. An entry is void once its cell has left the ring or lost the queue's flag.
type queue struct {
	flag    flags
	base    uint32           // no bucket's ring is less
	buckets [nearRings]int32 // one more than the index of the first entry
	entries []entry
	free    int32
	near    int      // entries in buckets
	far     heap.Min // ring above place
}

type entry struct {
	place place
	next  int32
}

func (q *queue) reset(flag flags) { *q = queue{flag: flag, entries: q.entries[:0], far: q.far[:0]} }

func (q *queue) reserve(n int) { q.entries, q.far = make([]entry, 0, n), make(heap.Min, 0, n/4) }

// enter flags a cell and queues it, unless it is queued already.
func (q *queue) enter(p place, c *cell) {
	if c.flags&q.flag == 0 {
		c.flags |= q.flag
		q.push(p, c.ring())
	}
}

func (q *queue) push(p place, ring uint32) {
	if ring-q.base >= nearRings {
		q.pushFar(p, ring)
		return
	}
	if q.free == 0 {
		q.entries = append(q.entries, entry{})
		q.free = int32(len(q.entries))
	}
	e, bucket := &q.entries[q.free-1], &q.buckets[ring%nearRings]
	q.free, *bucket, *e = e.next, q.free, entry{p, *bucket}
	q.near++
}

func (q *queue) pushFar(p place, ring uint32) { q.far.Push(int64(ring)<<32 | int64(p)) }

func (q *queue) popNear(bucket *int32) place {
	e := &q.entries[*bucket-1]
	*bucket, q.free, e.next = e.next, *bucket, q.free
	q.near--
	return e.place
}

func (q *queue) valid(c *cell, ring uint32) bool {
	return c != nil && c.flags&q.flag != 0 && c.ring() == ring
}

// least returns the first ring that has a valid entry, or endless.
func (q *queue) least(f *Field) uint32 {
	ring := uint32(endless)
	for q.near > 0 && ring == endless {
		switch bucket := &q.buckets[q.base%nearRings]; {
		case *bucket == 0:
			q.base++
		case q.valid(f.at(q.entries[*bucket-1].place), q.base):
			ring = q.base
		default:
			q.popNear(bucket)
		}
	}
	for ; len(q.far) > 0; q.far.Pop() {
		if first := uint32(q.far[0] >> 32); q.valid(f.at(place(q.far[0])), first) {
			return min(ring, first)
		}
	}
	return ring
}

// open readies the least ring for pop.
func (q *queue) open(ring uint32) {
	for ; ring < q.base && q.near > 0; q.base++ { // an edit has put the buckets out of range
		for bucket := &q.buckets[q.base%nearRings]; *bucket != 0; {
			q.pushFar(q.popNear(bucket), q.base)
		}
	}
	for q.base = ring; len(q.far) > 0 && uint32(q.far[0]>>32) == ring; q.far.Pop() {
		q.push(place(q.far[0]), ring)
	}
}

// pop takes a tile from the open ring and clears its flag. The cell is nil if there is none left.
func (q *queue) pop(f *Field) (place, *cell) {
	for bucket := &q.buckets[q.base%nearRings]; *bucket != 0; {
		p := q.popNear(bucket)
		if c := f.at(p); q.valid(c, q.base) {
			c.flags &^= q.flag
			return p, c
		}
	}
	return 0, nil
}
