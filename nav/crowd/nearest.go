package crowd

import (
	"math"
	"slices"
)

const (
	neighbours = 6
	lookout    = 2 // the widest gap between two discs at which they are neighbours, in tiles

	// A search reads at most this many agents of a row for each tile of its width. Discs of radius 0.2 cannot
	// pack so tightly, and a heap on one point does not cost the square of its size.
	densest       = 24
	maxCandidates = 1 << candidateBits

	// A neighbour's sort key is its gap, then its id, then its place among the candidates.
	candidateBits = 14
	idBits        = 28
	gapsPerTile   = 1 << 16
)

// nearest returns the slots of an agent's neighbours, narrowest gap first and then by id.
func (ix *index) nearest(s *scratch, slot int) []uint32 {
	me := &ix.bodies[slot]
	found := 0
	for class := range ghost {
		if b := &ix.bands[class]; b.radius > 0 {
			found = ix.gather(b, slot, s.candidates, found)
		}
	}

	// An insertion sort held in registers, without a branch to mispredict.
	const none = (2*maxRadius + lookout) * gapsPerTile << (idBits + candidateBits)
	var k0, k1, k2, k3, k4, k5 uint64 = none, none, none, none, none, none
	bodies, ids := ix.bodies, ix.ids
	for i, other := range s.candidates[:found] {
		o := &bodies[other]
		gap := o.at.sub(me.at).length() - (me.radius + o.radius)
		k := uint64(min(int32((gap+2*maxRadius)*gapsPerTile), (2*maxRadius+lookout)*gapsPerTile))
		k = (k<<idBits|uint64(ids[other]%(1<<idBits)))<<candidateBits | uint64(i)
		k0, k = order(k0, k)
		k1, k = order(k1, k)
		k2, k = order(k2, k)
		k3, k = order(k3, k)
		k4, k = order(k4, k)
		k5 = min(k5, k)
	}
	n := 0
	candidates := (*[maxCandidates]uint32)(s.candidates)
	for i, k := range [neighbours]uint64{k0, k1, k2, k3, k4, k5} {
		s.near[i] = candidates[k%maxCandidates]
		n += count(k < none)
	}
	return s.near[:n]
}

func order(a, b uint64) (least, most uint64) { return min(a, b), max(a, b) }

// gather adds to out[:n] the slots of one class that may be an agent's neighbours, and returns the new n.
func (ix *index) gather(b *band, slot int, out []uint32, n int) int {
	at := ix.bodies[slot].at
	reach := ix.bodies[slot].radius + b.radius + lookout
	top, bottom := max(int((at.Y-reach)*b.perTile), b.top), min(int((at.Y+reach)*b.perTile), b.bottom)
	most := int(reach * densest)
	for y := top; y <= bottom; y++ {
		r := &ix.rows[b.first+y]
		lo, hi := int(ix.buckets[r.bucket(at.X-reach)]), int(ix.buckets[r.bucket(at.X+reach)+1])
		if hi-lo > most {
			middle, _ := slices.BinarySearch(ix.keys[lo:hi], uint64(math.Float32bits(at.X)&math.MaxInt32)<<32|uint64(ix.ids[slot]))
			middle += lo
			lo, hi = max(lo, middle-most), min(hi, middle+most)
		}
		hi = min(hi, lo+len(out)-n)
		n += within(ix.xs[lo:hi], ix.ys[lo:hi], at, reach*reach, lo, slot, out[n:])
	}
	return n
}

// within writes the slots of the points nearer to at than √square, except self, and returns how many there are.
// The first point is slot number first.
func within(xs, ys []float32, at Vec, square float32, first, self int, out []uint32) int {
	n := 0
	ys = ys[:len(xs)]
	for i, x := range xs {
		d := Vec{x - at.X, ys[i] - at.Y}
		out[n] = uint32(first + i)
		n += count(d.dot(d) < square) & count(first+i != self)
	}
	return n
}
