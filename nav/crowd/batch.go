package crowd

import (
	"math"
	"math/bits"
)

// An agent has so few neighbours that there is nothing to gain by taking them several at a time. So agents go
// through each stage in a batch, one to a lane. A stage is a kernel: a Go function for one lane, from which
// internal/lanes derives the AVX2 code for all. After changing one, or anything that it calls, run go generate.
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

// interval is a range, in each lane, of numbers that are not negative.
type interval struct{ lo, hi floats }

func (in *interval) around(lane int, middle, half float32) {
	in.lo[lane], in.hi[lane] = max(middle-half, 0), middle+half
}

func (in *interval) extremes() (lo, hi float32) {
	least, most := uint32(math.MaxUint32), uint32(0)
	for lane := range lanes {
		least, most = min(least, math.Float32bits(in.lo[lane])), max(most, math.Float32bits(in.hi[lane]))
	}
	return math.Float32frombits(least), math.Float32frombits(most)
}

// batch is up to eight agents of one row. Spare lanes repeat the last agent.
type batch struct {
	slot ints

	// From their bodies.
	at, velocity, want, course            vecs
	radius, speed, acceleration, priority floats
	layers                                ints

	view   vecs                    // the middle of the disc in which each heeds others
	reach  floats                  // its radius
	bounds struct{ x, y interval } // of that disc, but not below zero
	alert  floats                  // the gap within which a neighbour is close

	pairs [neighbours]pair // nearest first

	queue floats // from 0 to 1: how squarely each is behind someone slower who is going its way
	notes ints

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

// What an agent notes of its neighbours, besides the traits stirring and retreating if any has them.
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

func (b *batch) lookAhead(p *pair) (near laneSet) {
	if b.vector {
		return lookAheadAVX2(b, p)
	}
	for lane := range b.used {
		near |= laneSet(count(lookAhead(b, p, lane))) << lane
	}
	return near
}

func (b *batch) closeIn(p *pair) {
	if b.vector {
		closeInAVX2(b, p)
		return
	}
	for lane := range b.used {
		closeIn(b, p, lane)
	}
}

func (b *batch) choose() (failed laneSet) {
	if b.vector {
		return chooseAVX2(b)
	}
	for lane := range b.used {
		failed |= laneSet(count(choose(b, lane))) << lane
	}
	return failed
}
