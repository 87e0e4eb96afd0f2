package avoid

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/spatial"
)

// view is the crowd as a step began. Workers read others only from it, so they may write their results in place.
type view struct {
	Step
	timings  [turnMask + 1]timing // by turn
	bodies   []body               // by rank in the index
	turns    []uint8              // by rank: as in Turn, with the bits below
	rows     []row                // as in the index
	searched []band               // those that hold someone to avoid
}

const (
	turnMask  = 7
	wasRead   = 1 << 3 // its body is of this step
	takesLane = 1 << 4 // it is to be steered; or it is passive, and may wake sleepers
)

// row is one of the index's, and who is in it.
type row struct {
	spatial.Row
	radius       float32 // the greatest
	middle, half float32 // its Y, and half its height
	turns        uint8   // a bit for each turn that someone awake takes

	// In a sparse step: where someone awake takes a turn, how far those look, and where anyone may be seen.
	active, seen spatial.Mask
	reach        float32
}

// band is one of the index's, and its greatest radius.
type band struct {
	spatial.Band
	radius float32
}

// readRows reads everyone.
func (v *view) readRows(_, lo, hi int) {
	for _, i := range v.Index.Used[lo:hi] {
		r := row{Row: v.Index.Rows[i]}
		v.gatherTurns(&r)
		var ranks [batchRanks]uint32
		for lo := r.Lo; lo < r.Hi; lo += batchRanks {
			some := ranks[:min(batchRanks, r.Hi-lo)]
			for k := range some {
				some[k] = lo + uint32(k)
			}
			v.read(&r, some)
		}
		v.rows[i] = r
	}
}

// batchRanks is how many bodies are read at a time.
const batchRanks = 64

func (v *view) gatherTurns(r *row) {
	turns := v.turns[r.Lo:r.Hi]
	for k, e := range v.Index.Entries[r.Lo:r.Hi] {
		turns[k] = v.Turn[e.Slot] & turnMask
	}
}

// read fills some of a row's bodies.
func (v *view) read(r *row, ranks []uint32) {
	entries, bodies, motion := v.Index.Entries, v.bodies, v.Motion
	for _, rank := range ranks { // a short loop, so that its cache misses overlap
		m, b := &motion[entries[rank].Slot], &bodies[rank]
		b.velocity, b.speed = m.Velocity, m.owed
	}
	widest := ordinal(r.radius)
	for _, rank := range ranks {
		e, b, turn := entries[rank], &bodies[rank], v.turns[rank]&turnMask
		b.read(&motion[e.Slot], e, turn, &v.timings[turn], v.absolute)
		widest = max(widest, ordinal(b.radius))
		awake := uint8(count(b.traits&skipped == 0))
		r.turns |= awake << turn
		v.turns[rank] = turn | wasRead | awake*takesLane
	}
	r.radius = math.Float32frombits(widest)
}

func (v *view) findBands() {
	v.searched = v.searched[:0]
	for _, b := range v.Index.Bands {
		var widest float32
		for y := b.Top; y <= b.Bottom; y++ {
			r := &v.rows[b.First+y]
			r.middle, r.half = (float32(y)+0.5)/b.PerTile, 0.5/b.PerTile
			widest = max(widest, r.radius)
		}
		if widest > 0 {
			v.searched = append(v.searched, band{b, widest})
		}
	}
}

// pick lists the ranks, of up to a batch from lo, whose turns under a mask are or are not as given.
func (v *view) pick(room *[batchRanks]uint32, lo, hi uint32, mask, turn uint8, equal bool) []uint32 {
	n := uint(0)
	for k, t := range v.turns[lo:min(lo+batchRanks, hi)] {
		room[n%batchRanks] = lo + uint32(k)
		n += uint(count(t&mask == turn == equal))
	}
	return room[:n]
}
