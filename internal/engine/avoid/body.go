package avoid

import (
	"math"
)

// body is an agent's input with bad values replaced. Kernels read it four fields at a time, so those that are
// wanted together are kept together.
type body struct {
	at     Vec
	radius float32
	layers int32

	velocity, want Vec

	speed        float32 // zero for one that cannot give way
	acceleration float32
	traits       int32
	id           uint32 // its slot in the caller's columns
}

// The parts of a body's traits.
const (
	asleep     = 0xff   // a bit for each lane, for the search to mask
	passive    = 1 << 8 // something else moves it
	stirring   = 1 << 9 // it moves, or wants to
	retreating = 1 << 10
	skipped    = 1 << 11 // it takes no lane
	idle       = 1 << 20 // it wants nothing, and could move

	beatsShift    = 12 // of its retreat that are left
	mostBeats     = 15
	classShift    = 16
	classBits     = 0xf << classShift // enough to tell a class that does not exist
	priorityShift = 24
)

func (b *body) priority() float32 { return float32(b.traits >> priorityShift) }

// sweep returns how far from its centre an agent could touch a wall in a step.
func (b *body) sweep(dt float32) float32 {
	return b.radius + float32(b.speed*dt) + (minWallRadius + skin)
}

// clean replaces the bad values of a body that has been copied from a motion, and completes and returns its traits.
// It also counts down the agent's nap.
func (b *body) clean(a *Motion, turn uint8, t *timing, absolute bool) int32 {
	velocity, want, speed, traits := a.Velocity, a.want(absolute), a.Speed, b.traits&^retreating
	switch {
	case speed > t.topSpeed:
		speed = t.topSpeed
	case !(speed > minSpeed):
		speed = 0
	}
	switch most := speed * speed * leeway; {
	case turn < Steers:
		velocity = velocity.limit(t.topSpeed)
		want, speed, traits = velocity, 0, traits|passive
	case !(velocity.dot(velocity) <= most && want.dot(want) <= most): // as limit tests, but that is not inlined
		velocity, want = velocity.limit(speed), want.limit(speed)
	}
	if ordinal(want.X)|ordinal(want.Y) == 0 && speed > 0 {
		traits |= idle
	}
	if a.owed > 0 && speed > 0 {
		pace := float32(retreatPace)
		if traits&idle != 0 {
			pace = 1 // or it would slow the walker behind
		}
		want, traits = a.retreat.scale(pace*speed), traits|retreating
		traits |= int32(min(a.owed/beat+0.5, mostBeats)) << beatsShift
	}
	switch {
	case ordinal(velocity.X)|ordinal(velocity.Y)|ordinal(want.X)|ordinal(want.Y) != 0:
		traits |= stirring | int32(count(turn == Rests))*skipped
	case turn < Steers:
		traits |= skipped
	case a.Velocity.isZero() && a.doze(t.dt):
		traits |= asleep | skipped
	}
	b.velocity, b.want, b.speed, b.radius, b.traits = velocity, want, speed, cleanRadius(b.radius), traits
	return traits
}

func cleanRadius(r float32) float32 {
	switch {
	case r > 0 && r <= maxRadius:
		return r
	case r > maxRadius && r <= math.MaxFloat32:
		return maxRadius
	}
	return 0
}

func (m *Motion) want(absolute bool) Vec {
	if absolute {
		return m.Move
	}
	return m.Move.scale(m.Speed)
}
