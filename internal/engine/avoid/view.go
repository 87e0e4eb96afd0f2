package avoid

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/spatial"
)

// view is the crowd as a step began. Workers read others only from it, so they may write their results in place.
type view struct {
	Step
	timings  [MaxStrides + 1]timing // by turn
	bodies   []body                 // by rank in the index
	rows     []row                  // as in the index
	searched []band                 // those that hold someone to avoid
}

// row is one of the index's, and who is in it.
type row struct {
	spatial.Row
	radius       float32 // the greatest
	middle, half float32 // its Y, and half its height
	turns        uint8   // a bit for each turn that someone awake takes
}

// band is one of the index's, and its greatest radius.
type band struct {
	spatial.Band
	radius float32
}

func (v *view) readRows(_, lo, hi int) {
	for _, i := range v.Index.Used[lo:hi] {
		r := row{Row: v.Index.Rows[i]}
		entries, bodies := v.Index.Entries[r.Lo:r.Hi], v.bodies[r.Lo:r.Hi]
		for k, e := range entries { // a short loop, so that its cache misses overlap
			m, b := &v.Motion[e.Slot], &bodies[k]
			b.velocity, b.traits = m.Velocity, int32(v.Turn[e.Slot])
			b.speed = m.owed
		}
		var widest uint32
		for k, e := range entries {
			b := &bodies[k]
			turn := uint8(b.traits) & MaxStrides
			b.read(&v.Motion[e.Slot], e, turn, &v.timings[turn], v.absolute)
			widest = max(widest, ordinal(b.radius))
			r.turns |= uint8(count(b.traits&skipped == 0)) << turn
		}
		r.radius = math.Float32frombits(widest)
		v.rows[i] = r
	}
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
