package avoid

import "math/bits"

// An agent has so few neighbours that there is nothing to gain by taking them several at a time. So agents go
// through each stage in a batch, one to a lane. A stage is a kernel: a Go function for one lane, from which
// ./lanes derives the AVX2 code for all. After changing one, or anything that it calls, run go generate.
const lanes = 8

type (
	floats [lanes]float32
	ints   [lanes]int32
	vecs   struct{ x, y floats }
	planes struct {
		normal vecs
		offset floats
	}
	// laneSet has a bit for each lane.
	laneSet = uint8
)

func (v *vecs) get(lane int) Vec     { return Vec{v.x[lane], v.y[lane]} }
func (v *vecs) set(lane int, to Vec) { v.x[lane], v.y[lane] = to.X, to.Y }

func (p *planes) get(lane int) plane { return plane{p.normal.get(lane), p.offset[lane]} }

func (p *planes) set(lane int, to plane) {
	p.normal.set(lane, to.normal)
	p.offset[lane] = to.offset
}

func first(set laneSet) int { return bits.TrailingZeros8(set) % lanes }

// interval is a range in each lane, in 1/fineness of a tile. Integers are quicker to compare.
type interval struct{ lo, hi ints }

const fineness = 16

func (in *interval) around(lane int, middle, half float32) {
	in.lo[lane], in.hi[lane] = int32((middle-half)*fineness)-1, int32((middle+half)*fineness)+1
}

func (in *interval) extremes() (lo, hi float32) {
	l, h := &in.lo, &in.hi
	lo = float32(min(l[0], l[1], l[2], l[3], l[4], l[5], l[6], l[7]))
	hi = float32(max(h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7]))
	return float32(lo / fineness), float32(hi / fineness)
}

// batch is up to eight agents of one row. Spare lanes repeat the last agent.
type batch struct {
	slot ints

	// From their bodies.
	at, velocity, want, course            vecs
	radius, speed, acceleration, priority floats
	layers                                ints
	id                                    [lanes]uint32

	view   vecs                    // the middle of the disc in which each heeds others
	reach  floats                  // its radius
	bounds struct{ x, y interval } // of that disc
	sweep  floats                  // how far off each could touch a wall
	alert  floats                  // the gap within which a neighbour is close

	pairs [neighbours]pair // nearest first

	queue    floats // from 0 to 1: how squarely each is behind someone slower who is going its way
	notes    ints
	oncoming floats // the traffic ahead that is on one hand, less that on the other, times speed to the fourth

	aim      vecs   // what each asks the solver for
	limit    floats // and how fast it may go
	result   vecs   // velocities
	position vecs

	timing
	bodies []body
	used   int  // lanes
	vector bool // use the AVX2 kernels
}

// pair is a neighbour of each agent of a batch.
type pair struct {
	key        ints // see rank
	slot       ints
	soft, hard planes
}

// An agent's notes. They also hold its class, whether it is passive, and whether it or any neighbour is stirring,
// retreating or idle, where its traits have them.
const (
	contending = 1 << iota // it is face to face with another, or stalled behind one
	facing                 // it and another each want to go through the other
	traffic                // another that wants to move is in its way
)

func (b *batch) begin() (stirs laneSet) {
	if b.vector {
		return beginAVX2(b)
	}
	for lane := range lanes {
		stirs |= laneSet(count(begin(b, lane))) << lane
	}
	return stirs
}

// anyNotes returns the notes that some agent has.
func (b *batch) anyNotes() int32 {
	n := &b.notes
	return n[0] | n[1] | n[2] | n[3] | n[4] | n[5] | n[6] | n[7]
}

// constrain fills in the planes of agents that have no more than ranks neighbours.
func (b *batch) constrain(ranks int) {
	var near [neighbours]laneSet
	for i := range ranks {
		near[i] = b.lookAhead(&b.pairs[i])
	}
	for i := range ranks {
		if near[i] != 0 {
			b.closeIn(&b.pairs[i], near[i])
		}
	}
}

func (b *batch) lookAhead(p *pair) (near laneSet) {
	if b.vector {
		return lookAheadAVX2(b, p)
	}
	for lane := range b.used {
		near |= laneSet(count(lookAhead(b, p, lane))) << lane
	}
	return near
}

func (b *batch) closeIn(p *pair, near laneSet) {
	if b.vector {
		closeInAVX2(b, p)
		return
	}
	for ; near != 0; near &= near - 1 {
		closeIn(b, p, first(near))
	}
}

// choose moves the agents as if there were no walls. It returns those that it has failed.
func (b *batch) choose(ranks int) (failed laneSet) {
	if !b.vector {
		for lane := range b.used {
			own := ranks
			for own > 0 && b.pairs[own-1].key[lane] == nobody {
				own--
			}
			failed |= laneSet(count(choose(b, own, lane))) << lane
		}
		return failed
	}
	if ranks <= few {
		b.pad(ranks, few)
		return chooseAmongFewAVX2(b)
	}
	b.pad(ranks, neighbours)
	return chooseAmongAllAVX2(b)
}

// pad gives some pairs constraints that allow everything.
func (b *batch) pad(from, to int) {
	for i := from; i < to; i++ {
		all := planes{offset: floats{-1, -1, -1, -1, -1, -1, -1, -1}}
		b.pairs[i].soft, b.pairs[i].hard = all, all
	}
}
