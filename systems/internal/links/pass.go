package links

import (
	"cmp"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Distances are in tiles, and times in seconds.
const (
	endReach = 0.25 // one that the game moves is across when it is this near the far end
	headway  = 0.1  // between the rims of two who pass
	stepOver = 2    // how long one that is barred on a link waits, before it is put on free floor at the far end
)

// pass sets the velocity of one who is on its way across.
func (s *System) pass(u *table.User, link *nav.Link) {
	slot := u.Who.Slot()
	at, speed := s.Position[slot], u.Speed
	if s.frozen(slot) {
		speed = 0
	} else if link.Duration == 0 {
		speed = s.walkingSpeed(slot)
	}
	left, heading := at.Dist(u.To), u.To.Sub(at).Unit()
	velocity, moved := heading.Scale(min(speed, left/s.Slice)), s.Velocity[slot]
	s.SetVelocity(slot, velocity) // steering sees it coming even while it is barred, so that idlers step aside
	if s.gameMoves(u) {
		s.Velocity[slot] = moved
		s.guide(u, link, velocity)
		return
	}
	if left < s.Tile/1024 {
		s.land(u)
		return
	}
	if u.Done {
		s.stand(slot)
		s.leap(u, link)
		return
	}
	blocker := s.inTheWay(u, link, at.Add(velocity.Scale(s.Slice)))
	if blocker == 0 {
		u.Barred = 0
		return
	}
	s.Velocity[slot] = geom.Vec{}
	switch {
	case s.follows(u, link, blocker.Slot()):
	case left <= float64((s.radius(slot)+s.radius(blocker.Slot()))*s.Tile) && s.onFloor(slot):
		s.land(u)
	case u.Barred < stepOver && !s.StandsFirm(blocker.Slot(), s.WeightOf(slot)):
		u.Barred += s.Slice
	default:
		s.leap(u, link)
	}
}

func (s *System) walkingSpeed(slot int) float64 {
	speed := float64(float64(s.Motion[slot].Speed) * s.Tile)
	if r := s.Route(slot); r != nil {
		speed *= r.Order().Pace
	}
	return speed
}

// inTheWay returns who keeps one that passes from stepping to a point, or 0. A link with a Duration carries it over those
// who are between its ends.
func (s *System) inTheWay(u *table.User, link *nav.Link, next geom.Vec) table.Entity {
	slot := u.Who.Slot()
	at := s.Position[slot]
	nears := func(other int) bool { return s.Position[other].Dist(next) < s.Position[other].Dist(at) }
	if ahead := s.touching(slot, next, headway, func(other int) bool { return nears(other) && s.follows(u, link, other) }); ahead != 0 {
		return ahead
	}
	return s.touching(slot, next, 0, func(other int) bool {
		return nears(other) && (link.Walked || s.gap(slot, u.To, other) < frontRank || s.gap(slot, u.From, other) < frontRank)
	})
}

// follows reports whether another passes the same link, and is farther along it. The foremost waits for none of the rest,
// so they cannot lock each other.
func (s *System) follows(u *table.User, link *nav.Link, other int) bool {
	fellow := s.UserOf(other)
	if fellow == nil || fellow.Link != u.Link || fellow.Stage != nav.Passing {
		return false
	}
	way := s.Grid.Center(link.To).Sub(s.Grid.Center(link.From))
	if u.Back {
		way = way.Scale(-1)
	}
	return cmp.Or(cmp.Compare(s.Position[other].Dot(way), s.Position[u.Who.Slot()].Dot(way)), cmp.Compare(u.Who, fellow.Who)) > 0
}

// guide is pass for an agent that the game moves. The game may follow its Intent's Velocity, or cross in its own way.
func (s *System) guide(u *table.User, link *nav.Link, velocity geom.Vec) {
	slot := u.Who.Slot()
	at := s.Position[slot]
	if u.Done || at.Dist(u.To) <= endReach*s.Tile {
		s.land(u)
		return
	}
	blocker := s.inTheWay(u, link, at.Add(velocity.Scale(s.Slice)))
	switch {
	case blocker == 0:
		s.advise(slot, velocity)
	case s.follows(u, link, blocker.Slot()):
		s.advise(slot, geom.Vec{})
		return
	case s.onFloor(slot) && at.Dist(u.To) < at.Dist(u.From): // it can steer round from here
		s.land(u)
		return
	case u.Barred > stepOver && s.onFloor(slot) && (s.UserOf(blocker.Slot()) != nil || !s.StandsFirm(blocker.Slot(), s.WeightOf(slot))):
		// The other is better placed to go first, or needs room to get away.
		s.stand(slot)
		s.leave(u)
		return
	case u.Barred < min(timeout(link)/2, 3*stepOver):
		s.advise(slot, geom.Vec{})
	default: // only the game could put it beyond
		s.advise(slot, velocity)
	}
	// Only time without headway counts, so that a slow crossing does not time out.
	if blocker == 0 && at.Dist(u.To) < u.Expected.Dist(u.To)-float64(endReach*s.Tile) || velocity == (geom.Vec{}) {
		u.Expected, u.Barred = at, 0
	}
	u.Barred += s.Slice
	if u.Barred > timeout(link)+link.Duration {
		s.fail(u, nav.LinkTimedOut, 0)
	}
}

// advise gives the game the velocity at which it should move an agent.
func (s *System) advise(slot int, velocity geom.Vec) {
	if s.Flags[slot]&table.Steered != 0 {
		s.Make(slot, components.HasIntent).Intent.Velocity = velocity
	}
}
