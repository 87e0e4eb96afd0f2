package sideview

import "math"

// This file is about bodies that the game moves. Those may stand on things that the grid does not show, such as a ramp
// or a lift, and may read the stick as two keys.

// Observe works out whether a body that something else moves is on the ground, from its place and velocity.
// It allows for physics that leaves a pixel's gap, or a step's gravity in the velocity.
func (b *Body) Observe(t *Terrain) { b.Ground = b.onFloor(t, b.X) || b.Carried(t) }

// onFloor reports whether the body, were it at some X, would be resting on a tile.
func (b *Body) onFloor(t *Terrain, x float64) bool {
	row := floor(b.Y + 0.5)
	gap := math.Abs(b.Y - float64(row))
	return b.VY > -0.05 && (b.VY < 0.05 && gap < 0.1 || b.VY < 1.1*t.FallGravity*t.Step && gap < 0.005) && t.under(&t.floors, x, row)
}

const (
	// leastCarry is the least speed up or down, in tiles a second, at which a ramp or a lift may carry a body.
	leastCarry = 6
	// overdue is how many times that speed a fall must be due to have reached, which allows for rounded positions.
	overdue = 1.6
)

// carrySpeed returns the most speed up or down at which a body may be taken to stand on something.
func (m *Model) carrySpeed() float64 { return min(max(1.1*m.Speed, leastCarry), 0.9*m.MaxFall) }

// Carried reports whether the body stands on something other than a tile: it has been slow for longer than it could
// be in the air.
func (b *Body) Carried(t *Terrain) bool {
	most := t.carrySpeed()
	return float64(b.due) > overdue*most && math.Abs(b.VY) <= most
}

// Watch is Observe after some seconds have passed. [Body.Carried] needs it in every step.
func (b *Body) Watch(t *Terrain, dt float64) {
	most := t.carrySpeed()
	switch _, onLadder := t.holding(b); {
	case b.onFloor(t, b.X-2*skin), b.onFloor(t, b.X+2*skin): // the game may count the very edge of a tile
		b.due = 0
	case onLadder && !t.under(&t.ramp, b.X, floor(b.Y-skin)):
		b.due = 0
	case math.Abs(b.VY) > most:
		b.due = float32(clamp(b.VY, most))
	default:
		gain := float64(0.75 * min(t.Gravity, t.FallGravity) * dt)
		b.due = float32(min(float64(b.due)+gain, 2*most))
	}
	b.Observe(t)
}

const (
	// firmPush is a stick that is out of any game's dead zone.
	firmPush = 0.3
	// leeway is how far a body may get ahead of its stick, or behind it, before that is corrected.
	leeway = 0.15
)

// Feather corrects the stick for physics that reads only its sign. It lets go while the body is ahead of a pace, and
// pushes firmly while a light push has left it behind. A body that runs at the share of its speed that it is asked to
// is left alone.
func (b *Body) Feather(t *Terrain, stick, pace, dt float64) float64 {
	push := math.Abs(stick)
	if push == 0 || push >= 1 {
		b.lead = 0
		return stick
	}
	gain := float64(b.VX*math.Copysign(1, stick)) - float64(push*t.Speed)
	lead := clamp(float64(b.lead)+float64(gain*dt), 2*leeway+float64(t.Speed*dt))
	if push < pace {
		lead = min(lead, 0) // it is braking, which takes a while
	}
	b.lead = float32(lead)
	switch {
	case lead > leeway && gain > 0, lead > 2*leeway:
		return 0
	case lead < -leeway:
		return math.Copysign(max(push, firmPush), stick)
	}
	return stick
}
