package crowd

import (
	"math"
	"slices"
)

const (
	neighbours = 6

	// A search reads at most this many agents of a row for each tile of its width. Discs of radius 0.2 cannot
	// pack so tightly, and a heap on one point does not cost the square of its size.
	densest = 32

	// A search stops reading long runs when it has found this many. The short ones and a batch's earlier
	// results fit in as many again.
	plenty        = 1 << 14
	maxCandidates = 2 * plenty
)

type candidates [maxCandidates]uint32

// nearest puts the slots of an agent's neighbours in out from first on, and returns where they end. They are the
// discs that overlap its view. If there are too many, it gives those nearest to the agent, in order, and true.
func (ix *index) nearest(out *candidates, first int, view disc) (end int, more bool) {
	at, n := view.at, first
	for _, b := range ix.searched {
		reach := view.radius + b.radius
		top, bottom := max(int((at.Y-reach)*b.perTile), b.top), min(int((at.Y+reach)*b.perTile), b.bottom)
		for y := top; y <= bottom; y++ {
			r := &ix.rows[b.first+y]
			lo, hi := int(ix.buckets[r.bucket(at.X-reach)]), int(ix.buckets[r.bucket(at.X+reach)+1])
			if hi-lo > densest {
				lo, hi = ix.narrow(lo, hi, view, reach)
				hi = max(lo, min(hi, lo+plenty-(n-first)))
			}
			// Every slot is written and only those that pass are counted, since a branch would be mispredicted.
			for _, o := range ix.discs[lo:hi] {
				d, touch := o.at.sub(at), o.radius+view.radius
				out[uint(n)%maxCandidates] = o.slot
				n += count(d.dot(d) < touch*touch) & count(o.slot != view.slot)
			}
		}
	}
	if n > first+neighbours {
		keepNearest(ix.discs, ix.discs[view.slot].at, out[first:n])
		return first + neighbours, true
	}
	return n, false
}

// narrow cuts a long run of slots down to those within reach of a view's X, or those of them nearest to its agent.
func (ix *index) narrow(lo, hi int, view disc, reach float32) (int, int) {
	x, keys := view.at.X, ix.keys[lo:hi]
	first, _ := slices.BinarySearch(keys, sortKey(atLeast(x-reach, 0), 0))
	middle, _ := slices.BinarySearch(keys, ix.keys[view.slot])
	end, _ := slices.BinarySearch(keys, sortKey(x+reach, math.MaxUint32))
	most := int(reach * densest)
	return lo + max(first, middle-most), lo + min(end, middle+most)
}

// keepNearest brings to the front the slots whose rims are nearest to a point, in that order and then by slot.
func keepNearest(discs []disc, at Vec, slots []uint32) {
	// An insertion sort held in registers, without a branch to mispredict.
	const none = math.MaxUint64
	var k0, k1, k2, k3, k4, k5 uint64 = none, none, none, none, none, none
	for _, slot := range slots {
		o := discs[slot]
		k := sortKey(o.at.sub(at).length()+(maxRadius-o.radius), slot)
		k0, k = order(k0, k)
		k1, k = order(k1, k)
		k2, k = order(k2, k)
		k3, k = order(k3, k)
		k4, k = order(k4, k)
		k5 = min(k5, k)
	}
	*(*[neighbours]uint32)(slots) = [...]uint32{uint32(k0), uint32(k1), uint32(k2), uint32(k3), uint32(k4), uint32(k5)}
}

func order(a, b uint64) (least, most uint64) { return min(a, b), max(a, b) }
