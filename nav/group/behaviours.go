package group

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/nav"
)

// Body is something that moves. A behaviour returns a body's move as a share of its top speed, at most 1 long, and
// zero for input that is not finite. To blend behaviours, scale their moves and add them.
type Body struct {
	Position, Velocity geom.Vec
	// Speed is the top speed, per second.
	Radius, Speed float64
}

// Behaviour names a way of steering, for a tree's Steer node.
type Behaviour uint8

// The behaviours. All but Standing have a function below.
const (
	Seeking Behaviour = iota
	Fleeing
	Pursuing
	Wandering
	Arriving
	Following
	Flocking
	Gathering
	Separating
	Avoiding
	Standing
)

// String returns the name that a tree file uses.
func (b Behaviour) String() string {
	return [...]string{
		"seek", "flee", "pursue", "wander", "arrive", "follow", "flock", "gather", "separate", "avoid", "stand", "invalid",
	}[min(b, Standing+1)]
}

// Times are in seconds.
const (
	lookAhead  = 1.5 // how far ahead Pursue and Avoid look
	closingLag = 0.4 // a body closes a gap at the speed that would take this long
)

// capped shortens a move to 1.
func capped(move geom.Vec) geom.Vec {
	if move.LenSq() <= 1 {
		return move
	}
	return move.Unit()
}

// Seek heads for a point at full speed.
func Seek(b Body, to geom.Vec) geom.Vec { return to.Sub(b.Position).Unit() }

// Flee heads away from a point at full speed. From the very point it goes towards +X.
func Flee(b Body, from geom.Vec) geom.Vec {
	if b.Position == from {
		return geom.Vec{X: 1}
	}
	return b.Position.Sub(from).Unit()
}

// Pursue heads for where a target will be.
func Pursue(b, target Body) geom.Vec {
	seconds := lookAhead
	if d := b.Position.Dist(target.Position); d < b.Speed*lookAhead {
		seconds = d / b.Speed
	}
	return Seek(b, target.Position.Add(target.Velocity.Scale(seconds)))
}

// Wander strolls along a heading, in radians, and returns the next one. jitter, from -1 to 1, is the caller's random
// number, and seconds is the time since the last call.
func Wander(heading, jitter, seconds float64) (move geom.Vec, next float64) {
	const turning = 4 // radians a second, at most
	move = geom.Direction(heading + float64(jitter*turning*seconds))
	return move, move.Angle()
}

// Arrive heads for a point, and slows down so as to stop on it.
func Arrive(b Body, at geom.Vec) geom.Vec { return Match(b, at, geom.Vec{}) }

// Match is [Arrive] for a point that has a velocity.
func Match(b Body, at, velocity geom.Vec) geom.Vec {
	return capped(velocity.Add(at.Sub(b.Position).Scale(1 / closingLag)).Scale(1 / b.Speed))
}

// Follow keeps a distance behind a leader, and steps out of its way. It stands once it is that near one who stands.
func Follow(b, leader Body, distance float64) geom.Vec {
	ahead, from := leader.Velocity.Unit(), b.Position.Sub(leader.Position)
	if leader.Velocity.Len() < b.Speed/20 {
		if from.Len() <= 1.05*distance {
			return geom.Vec{}
		}
		return Arrive(b, leader.Position.Add(from.Unit().Scale(distance)))
	}
	place := leader.Position.Sub(ahead.Scale(distance))
	if side, margin := from.Dot(ahead.Perp()), 2*(b.Radius+leader.Radius); from.Dot(ahead) > 0 && side > -margin && side < margin {
		if side < 0 {
			margin = -margin
		}
		return Seek(b, b.Position.Add(ahead.Perp().Scale(margin)))
	}
	return Match(b, place, leader.Velocity)
}

// Gather heads for the middle of the neighbours, the more slowly the nearer that is. reach is how far they may be.
func Gather(b Body, neighbours []Body, reach float64) geom.Vec {
	var sum geom.Vec
	for _, n := range neighbours {
		sum = sum.Add(n.Position.Sub(b.Position))
	}
	return capped(sum.Scale(2 / (reach * float64(len(neighbours)))))
}

// Separate backs away from the neighbours within reach, the harder the nearer they are.
func Separate(b Body, neighbours []Body, reach float64) (move geom.Vec) {
	for _, n := range neighbours {
		if from := b.Position.Sub(n.Position); from.Len() < reach {
			move = move.Add(from.Unit().Scale(2 * (1 - from.Len()/reach)))
		}
	}
	return capped(move)
}

// Flock goes the way that the neighbours go, near them but not too near.
func Flock(b Body, neighbours []Body, reach float64) geom.Vec {
	heading := b.Velocity
	for _, n := range neighbours {
		heading = heading.Add(n.Velocity)
	}
	spacing := Gather(b, neighbours, reach).Scale(0.4).Add(Separate(b, neighbours, max(reach/2, 3*b.Radius)).Scale(0.6))
	return capped(heading.Unit().Add(spacing))
}

// Avoid swerves from the neighbour that the body would hit first, and turns from walls ahead. g may be nil.
func Avoid(b Body, neighbours []Body, g *nav.Grid, class nav.Class) (move geom.Vec) {
	soonest := lookAhead
	for _, n := range neighbours {
		to, closing := n.Position.Sub(b.Position), b.Velocity.Sub(n.Velocity)
		seconds, margin := to.Dot(closing)/closing.LenSq(), 2*(b.Radius+n.Radius)
		if miss := to.Dot(closing.Unit().Perp()); seconds > 0 && seconds < soonest && miss > -margin && miss < margin {
			soonest, move = seconds, closing.Unit().Perp().Scale(1-float64(seconds/lookAhead/2))
			if miss > 0 {
				move = move.Scale(-1)
			}
		}
	}
	if g != nil {
		move = move.Add(avoidWalls(b, terrain.Ground{Grid: g, Mover: nav.Mover{Class: class, Radius: b.Radius / 2}}))
	}
	return capped(move)
}

// avoidWalls feels ahead and to both sides, and near a wall all round, since one that is slow has no heading to trust.
func avoidWalls(b Body, g terrain.Ground) (move geom.Vec) {
	if margin := 4 * b.Radius; !g.Grid.ClearFor(nav.Mover{Class: g.Mover.Class, Radius: margin}, b.Position, b.Position) {
		for _, out := range [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			move = move.Sub(out.Scale(2 * (1 - g.Reach(b.Position, out.Scale(margin)))))
		}
	}
	heading, length := b.Velocity.Unit(), float64(b.Speed*lookAhead/2)+b.Radius
	for _, feeler := range [...]geom.Vec{{X: 1}, {X: 0.6, Y: 0.6}, {X: 0.6, Y: -0.6}} {
		out := terrain.Turned(feeler, heading)
		push := out.Scale(-1)
		if feeler.Y == 0 {
			push = push.Add(heading.Perp().Scale(0.5)) // or a wall met square on would only slow it
		}
		move = move.Add(push.Scale(2 * (1 - g.Reach(b.Position, out.Scale(length)))))
	}
	return move
}
