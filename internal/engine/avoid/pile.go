package avoid

import "github.com/noumiso/noumiso/internal/rng"

// Those in a pile would hold each other fast, so each strikes out its own way, heeding only the walls. It bounces off
// those, or a corner would keep a quarter of the pile for good. It goes on while it is wedged, or the first to
// find room would pen the rest in.

// sunk is an overlap that walking cannot cause, over a radius.
const sunk = 0.3

// isBuried reports whether three others are deep in an agent. Only the game can have put them there.
func (b *batch) isBuried(lane int) bool { return gapOf(b.pairs[2].key[lane]) < -sunk*b.radius[lane] }

// isWedged reports whether one is deep in an agent, and others leave the two no room to part.
func (b *batch) isWedged(lane int) bool {
	return gapOf(b.pairs[0].key[lane]) < -sunk*b.radius[lane] && gapOf(b.pairs[3].key[lane]) < 0.25*b.radius[lane]
}

// scatter returns the velocity of a buried agent and its bounces, given the planes of its walls and its bounces so far.
func scatter(me *body, walls []plane, bounces uint32) (Vec, uint32) {
	for _, wall := range walls {
		axis, v := uint32(bouncedX), drift(me.id, bounces).scale(me.speed)
		if abs(wall.normal.Y) > abs(wall.normal.X) {
			axis = bouncedY
		}
		if wall.excess(v) > max(wall.excess(drift(me.id, bounces^axis).scale(me.speed)), tolerance) {
			bounces ^= axis
		}
	}
	return solve(walls, len(walls), drift(me.id, bounces).scale(me.speed), me.speed), bounces | scattering | queueing
}

// drift gives each id a point in a square that fits the unit disc. Such velocities spread a pile evenly.
func drift(id, bounces uint32) Vec {
	h := rng.Mix(uint64(id) + 1)
	v := Vec{float32(int16(h)), float32(int16(h >> 16))}.scale(0.7 / (1 << 15))
	if bounces&bouncedX != 0 {
		v.X = -v.X
	}
	if bounces&bouncedY != 0 {
		v.Y = -v.Y
	}
	return v
}
