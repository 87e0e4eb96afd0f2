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
	takesLane = 1 << 3 // it is to be steered; or it is passive, and may wake sleepers
)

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
		for lo := r.Lo; lo < r.Hi; lo += batchRanks {
			v.read(&r, lo, min(lo+batchRanks, r.Hi))
		}
		v.rows[i] = r
	}
}

// batchRanks is how many bodies are read at a time.
const batchRanks = 64

// read fills the bodies of some of a row's ranks.
func (v *view) read(r *row, lo, hi uint32) {
	entries, motion, turnOf := v.Index.Entries[lo:hi], v.Motion, v.Turn
	bodies, turns := v.bodies[lo:][:len(entries)], v.turns[lo:][:len(entries)]
	for i, e := range entries { // a short loop, so that its cache misses overlap
		m, b := &motion[e.Slot], &bodies[i]
		turns[i] = turnOf[e.Slot] & turnMask
		b.at, b.id, b.radius, b.layers = Vec{e.X, e.Y}, e.Slot, m.Radius, max(int32(m.Layers), 1)
		b.velocity, b.want, b.speed, b.acceleration = m.Velocity, m.Move, m.Speed, m.Acceleration
		b.traits = int32(m.Priority)<<priorityShift | int32(min(m.Class, nav.MaxClasses))<<classShift | int32(count(m.owed > 0))*retreating
	}
	var room [batchRanks]uint8
	others := v.cleanUsual(r, bodies, turns, &room)
	widest, taken := ordinal(r.radius), r.turns
	for _, i := range others {
		b, turn := &bodies[i], turns[i]
		awake := uint8(count(b.clean(&motion[b.id], turn, &v.timings[turn], v.absolute)&skipped == 0))
		widest, taken = max(widest, ordinal(b.radius)), taken|awake<<turn
		turns[i] = turn | awake*takesLane
	}
	r.radius, r.turns = math.Float32frombits(widest), taken
}

// cleanUsual does what [body.clean] would for those who simply walk, rest or sleep, and lists the others.
// It calls nothing, so that its variables stay in registers.
func (v *view) cleanUsual(r *row, bodies []body, turns []uint8, others *[batchRanks]uint8) []uint8 {
	widest, taken, n := ordinal(r.radius), r.turns, uint(0)
	for i := range bodies {
		b, turn := &bodies[i], turns[i]&turnMask
		want, speed, t := b.want, b.speed, &v.timings[turn]
		if !v.absolute {
			want = want.scale(speed)
		}
		keen, moving, most := want.dot(want), b.velocity.dot(b.velocity), speed*speed*leeway
		sound := b.traits&retreating == 0 && b.radius > 0 && b.radius <= maxRadius && speed > minSpeed && speed <= t.topSpeed
		switch {
		case sound && turn >= Steers && keen > 0 && keen <= most && moving <= most:
			b.want, b.traits, turns[i] = want, b.traits|stirring, turn|takesLane
			taken |= 1 << turn
		case sound && turn == Rests && moving <= most:
			b.want, b.speed = b.velocity, 0
			b.traits |= passive | skipped | int32(count(!b.velocity.isZero()))*stirring
		case sound && turn >= Steers && want.isZero() && b.velocity.isZero() && v.Motion[b.id].doze(t.dt):
			b.traits |= idle | asleep | skipped
		default:
			others[n%batchRanks] = uint8(i)
			n++
			continue
		}
		widest = max(widest, ordinal(b.radius))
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

// pick lists the ranks, of up to a batch from lo, that take a lane in a turn.
func (v *view) pick(room *[batchRanks]uint32, lo, hi uint32, turn uint8) []uint32 {
	n := uint(0)
	for k, t := range v.turns[lo:min(lo+batchRanks, hi)] {
		room[n%batchRanks] = lo + uint32(k)
		n += uint(count(t == turn|takesLane))
	}
	return room[:n]
}
