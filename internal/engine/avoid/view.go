package avoid

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/nav"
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

// read fills some of a row's bodies.
func (v *view) read(r *row, ranks []uint32) {
	entries, bodies, motion, turnOf, turns := v.Index.Entries, v.bodies, v.Motion, v.Turn, v.turns
	for _, rank := range ranks { // a short loop, so that its cache misses overlap
		e := entries[rank]
		m, b := &motion[e.Slot], &bodies[rank]
		turns[rank] = turnOf[e.Slot]
		b.at, b.id, b.radius, b.layers = Vec{e.X, e.Y}, e.Slot, m.Radius, max(int32(m.Layers), 1)
		b.velocity, b.want, b.speed, b.acceleration = m.Velocity, m.Move, m.Speed, m.Acceleration
		b.traits = int32(m.Priority)<<priorityShift | int32(min(m.Class, nav.MaxClasses))<<classShift | int32(count(m.owed > 0))*retreating
	}
	var room [batchRanks]uint32
	others := v.cleanUsual(r, ranks, room[:0])
	widest, taken := ordinal(r.radius), r.turns
	for _, rank := range others {
		b, turn := &bodies[rank], turns[rank]&turnMask
		awake := uint8(count(b.clean(&motion[b.id], turn, &v.timings[turn], v.absolute)&skipped == 0))
		widest, taken = max(widest, ordinal(b.radius)), taken|awake<<turn
		turns[rank] = turn | wasRead | awake*takesLane
	}
	r.radius, r.turns = math.Float32frombits(widest), taken
}

// cleanUsual does what [body.clean] would for those who simply walk or sleep, and appends the others.
// It calls nothing, so that its variables stay in registers.
func (v *view) cleanUsual(r *row, ranks, others []uint32) []uint32 {
	bodies, turns, widest, taken, n := v.bodies, v.turns, ordinal(r.radius), r.turns, 0
	others = others[:len(ranks)]
	for _, rank := range ranks {
		b, turn := &bodies[rank], turns[rank]&turnMask
		want, speed, t := b.want, b.speed, &v.timings[turn]
		if !v.absolute {
			want = want.scale(speed)
		}
		keen, most := want.dot(want), speed*speed*leeway
		sound := turn >= Steers && b.traits&retreating == 0 && b.radius > 0 && b.radius <= maxRadius && speed > minSpeed && speed <= t.topSpeed
		switch {
		case sound && keen > 0 && keen <= most && b.velocity.dot(b.velocity) <= most:
			b.want, b.traits, turns[rank] = want, b.traits|stirring, turn|wasRead|takesLane
			widest, taken = max(widest, ordinal(b.radius)), taken|1<<turn
		case sound && want.isZero() && b.velocity.isZero() && v.Motion[b.id].doze(t.dt):
			b.traits, turns[rank] = b.traits|idle|asleep|skipped, turn|wasRead
			widest = max(widest, ordinal(b.radius))
		default:
			others[n] = rank
			n++
		}
	}
	r.radius, r.turns = math.Float32frombits(widest), taken
	return others[:n]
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
