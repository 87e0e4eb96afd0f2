package flight

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	// horizon is how many seconds ahead a flier foresees a collision, and farthest how many tiles.
	horizon, farthest = 0.5, 6
	// berth is the distance at which two pass, as a multiple of that at which they touch.
	berth = 1.15
	// pressesAfter is the seconds without headway after which a flier presses on.
	pressesAfter = 0.4
	// tolerance is by how much a velocity may exceed a limit.
	tolerance = 0.01
	// mostTouching is how many bodies a flier can keep out of at once.
	mostTouching = 12
)

// neighbour is another body as a flier sees it, in tiles. Bodies are spheres, and a walker's stands on the floor.
type neighbour struct {
	offset, velocity octree.Point
	contact          float64 // the distance at which they touch
}

// limit keeps a flier from closing with a neighbour faster than some speed.
type limit struct {
	towards octree.Point
	speed   float64
}

// press is how a flier that is held up gets through. Whoever is in its way, and ranks after it, backs off and passes the press
// on. So the first in any jam moves, even where there is no room to pass.
type press struct {
	along octree.Point // a unit vector, or zero
	rank  int64
}

// avoid bends a velocity round those whom it would meet, and appends the limits of those who are near. Anyone at another
// height is no obstacle.
func (s *System) avoid(w *table.Worker, slot int, f *flier, want octree.Point, dt float64, limits []limit) (octree.Point, []limit) {
	e, speed := s.IDs[slot], float64(s.Motion[slot].Speed)
	radius := s.Radius(e) / s.Tile
	if radius == 0 || speed == 0 {
		return want, limits
	}
	ahead, target := horizon, s.targetOf(slot)
	if len(f.path) > 0 && f.next == len(f.path)-1 && want != (octree.Point{}) {
		ahead = min(ahead, s.place(slot, f).Dist(f.path[f.next])/want.Len())
	}
	sight := float64((radius+s.widest)*berth) + min(float64((speed+want.Len())*max(horizon/2, dt)), farthest)
	w.Near = hidden.Of(w.Scanner).AppendNear(w.Near[:0], s.Position[slot], sight*s.Tile, s.Team[slot], sensors.Friendly|sensors.Neutral|sensors.Hostile)

	v, nearest, own := want, berth, press{rank: s.rank(slot)}
	yielding := own
	for _, other := range w.Near {
		n, solid := s.neighbour(slot, f, radius, other.Slot())
		if !solid || other == e {
			continue
		}
		distance, moving := n.offset.Len(), s.underWay(other.Slot())
		towards := n.offset.Scale(1 / distance)
		if distance < exact { // they part by the order in which they joined
			towards = apart(e, other)
		}
		if len(f.path) > 0 && other != target {
			v = v.Add(n.dodge(want, ahead, moving))
		} else if moving && distance < berth*n.contact && len(f.path) == 0 && s.makesWay(slot, other.Slot()) {
			v = v.Sub(towards.Scale(speed / 2))
		}
		if g := s.flier(other.Slot()); g != nil && len(f.path) > 0 && distance < berth*n.contact &&
			g.press.along.Dot(towards) < -0.25 && g.press.rank < yielding.rank {
			yielding = press{towards.Scale(-1), g.press.rank}
		}
		if gap := distance - n.contact; gap < 2*speed*dt && len(limits) < mostTouching {
			limits = append(limits, limit{towards, max(gap/(2*dt), -speed/2)}) // each may close half of the gap
		}
		if nearness := distance / n.contact; nearness < nearest && want.Dot(towards) > 0 {
			nearest, f.touching = nearness, other
			f.blocker = blocker{other, s.Position[other.Slot()], !moving && !s.makesWay(other.Slot(), slot)}
		}
	}
	f.dodging = v != want
	switch {
	case len(f.path) == 0:
		return v.Limit(speed), limits
	case yielding != own:
		f.pressing = yielding
		return yielding.along.Scale(speed), limits
	case f.touching != 0 && want != octree.Point{} && (f.stalled > pressesAfter || f.strikes > 0 || f.press.rank == own.rank):
		f.pressing = press{want.Scale(1 / want.Len()), own.rank}
	}
	return v.Limit(max(want.Len(), speed/4)), limits
}

// rank is least for the one with the most right of way, and then for the oldest. It is never 0.
func (s *System) rank(slot int) int64 {
	return int64(math.MaxInt8-int(s.Motion[slot].Priority))<<48 | int64(s.IDs[slot].Serial())
}

// neighbour returns false for one that the flier passes through.
func (s *System) neighbour(slot int, f *flier, radius float64, other int) (n neighbour, solid bool) {
	theirs, _ := s.Bulk(other)
	if theirs == 0 || s.Flags[other]&table.Aboard != 0 || max(s.Motion[slot].Layers, 1)&max(s.Motion[other].Layers, 1) == 0 {
		return n, false
	}
	theirs /= s.Tile
	n.offset = octree.Above(s.Position[other].Sub(s.Position[slot]), s.underside(other)-f.z).Scale(s.PerUnit)
	n.offset.Z += theirs - radius
	n.velocity, n.contact = octree.Above(s.Velocity[other].Scale(s.PerUnit), 0), radius+theirs
	if g := s.flier(other); g != nil {
		n.velocity.Z = g.velocity.Z
	}
	return n, true
}

// dodge returns what to add to a velocity, to pass the neighbour at the berth. One that is under way does its half.
func (n *neighbour) dodge(v octree.Point, ahead float64, shared bool) octree.Point {
	const soonest = 0.15 // seconds
	closing := v.Sub(n.velocity)
	when := n.offset.Dot(closing) / closing.Dot(closing)
	if !(when > 0) {
		return octree.Point{}
	}
	miss := n.offset.Sub(closing.Scale(when))
	lack := float64(berth*n.contact) - miss.Len()
	if lack <= 0 || when-n.contact/closing.Len() > ahead || ahead < horizon && when > ahead+soonest {
		return octree.Point{}
	}
	away := miss.Scale(-1 / miss.Len())
	if miss.Len() < n.contact/16 {
		away = sideways(closing)
	}
	if !shared {
		away.Z = max(away.Z, 0.5) // the air above is always open
	} else {
		lack *= 0.75
	}
	return away.Scale(lack / max(when, soonest))
}

// sideways returns a unit vector across a velocity, and the opposite one for the opposite velocity. It slants, so that two
// can pass where there is room only beside or only above.
func sideways(v octree.Point) octree.Point {
	across := v.Flat().Perp().Unit()
	if across.LenSq() == 0 {
		return octree.Point{X: math.Copysign(1, v.Z)}
	}
	up := 0.6
	if v.X < 0 || v.X == 0 && v.Y < 0 {
		up = -up
	}
	return octree.Above(across.Scale(0.8), up)
}

// apart returns a direction from one agent to another that is in the very same place.
func apart(e, other table.Entity) octree.Point {
	turn := float64((e.Serial()+other.Serial())%16) - 7.5
	d := octree.Point{X: 3, Y: turn}
	if e > other {
		return d.Scale(-1 / d.Len())
	}
	return d.Scale(1 / d.Len())
}

// obey returns a velocity near v that is within the limits., or nearly so.
func obey(v octree.Point, limits []limit) octree.Point {
	const rounds = 6
	for range rounds {
		within := true
		for _, l := range limits {
			if excess := v.Dot(l.towards) - l.speed; excess > tolerance/2 {
				v, within = v.Sub(l.towards.Scale(excess)), false
			}
		}
		if within {
			break
		}
	}
	return v
}

// slide drops those parts of a velocity that would take a body into something solid.
func slide(body octree.Body, at, v octree.Point, dt float64) octree.Point {
	for _, part := range [...]octree.Point{v, {X: v.X, Y: v.Y}, {X: v.X, Z: v.Z}, {Y: v.Y, Z: v.Z}, {X: v.X}, {Y: v.Y}, {Z: v.Z}} {
		if part != (octree.Point{}) && body.Clear(at, at.Add(part.Scale(dt))) {
			return part
		}
	}
	return octree.Point{}
}

// brake slows a velocity until it is within the limits. It heeds none that a flier is deep inside, so that a pile can part.
func brake(v octree.Point, limits []limit) octree.Point {
	for _, l := range limits {
		if along := v.Dot(l.towards); along > max(l.speed, 0)+tolerance && l.speed > -0.1 {
			v = v.Scale(max(l.speed, 0) / along)
		}
	}
	return v
}

func (s *System) targetOf(slot int) table.Entity {
	if r := s.walkers.Route(slot); r != nil && r.Progress().Active() {
		return r.Target()
	}
	return 0
}

func (s *System) underWay(slot int) bool {
	f := s.flier(slot)
	return f != nil && len(f.path) > 0 && s.Motion[slot].Speed > 0
}

// makesWay reports whether an agent that hovers moves aside for a flier.
func (s *System) makesWay(slot, other int) bool {
	m := &s.Motion[slot]
	return s.flier(slot) != nil && m.Speed > 0 && !s.Agent(slot).HoldPosition && m.Priority <= s.Motion[other].Priority &&
		s.Scene.Relations.Of(s.Team[slot], s.Team[other]) != sensors.Hostile && s.targetOf(other) != s.IDs[slot]
}
