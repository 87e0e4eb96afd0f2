package crowd

import (
	"math"
	"slices"
)

const (
	neighbours = 6
	lookout    = 1.25 // the widest gap at which an agent heeds another, in tiles, unless its stride calls for more

	// A search reads at most this many agents of a row for each tile of its width. Discs of radius 0.2 cannot
	// pack so tightly, and a heap on one point does not cost the square of its size.
	densest       = 32
	maxCandidates = 1 << 14
)

type candidates [maxCandidates]uint32

// nearest returns the slots of an agent's neighbours: those within a gap of sight. If there are too many, it returns
// the nearest, in order, and true.
func (ix *index) nearest(out *candidates, slot int, sight float32) (_ []uint32, more bool) {
	me := ix.discs[slot]
	at, outer := me.at, me.radius+sight
	n := 0
	for _, b := range ix.searched {
		reach := outer + b.radius
		top, bottom := max(int((at.Y-reach)*b.perTile), b.top), min(int((at.Y+reach)*b.perTile), b.bottom)
		for y := top; y <= bottom; y++ {
			r := &ix.rows[b.first+y]
			lo, hi := int(ix.buckets[r.bucket(at.X-reach)]), int(ix.buckets[r.bucket(at.X+reach)+1])
			if hi-lo > densest {
				lo, hi = ix.narrow(lo, hi, slot, reach)
				hi = min(hi, lo+maxCandidates-n)
			}
			// Every slot is written and only those that pass are counted, since a branch would be mispredicted.
			for _, o := range ix.discs[lo:hi] {
				d, touch := o.at.sub(at), o.radius+outer
				out[uint(n)%maxCandidates] = o.slot
				n += count(d.dot(d) < touch*touch) & count(o.slot != me.slot)
			}
		}
	}
	if n > neighbours {
		return keepNearest(ix.discs, at, out[:min(n, maxCandidates)]), true
	}
	return out[:n], false
}

// narrow cuts a long run of slots down to those within reach of an agent's X, or the nearest of them.
func (ix *index) narrow(lo, hi, slot int, reach float32) (int, int) {
	x, keys := ix.bodies[slot].at.X, ix.keys[lo:hi]
	first, _ := slices.BinarySearch(keys, sortKey(atLeast(x-reach, 0), 0))
	middle, _ := slices.BinarySearch(keys, ix.keys[slot])
	end, _ := slices.BinarySearch(keys, sortKey(x+reach, math.MaxUint32))
	most := int(reach * densest)
	return lo + max(first, middle-most), lo + min(end, middle+most)
}

// keepNearest cuts slots down to those whose rims are nearest to a point, in that order and then by slot.
func keepNearest(discs []disc, at Vec, slots []uint32) []uint32 {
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
	return slots[:neighbours]
}

func order(a, b uint64) (least, most uint64) { return min(a, b), max(a, b) }
