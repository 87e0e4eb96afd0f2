package routes

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// attend does for a route what it could not do on a worker.
func (s *System) attend(who table.Entity, needs route.Needs) {
	r := s.Route(who.Slot())
	if r.Progress() != nav.Moving {
		return
	}
	walker := s.walker(who.Slot())
	fellIn := needs&route.NeedsNeighbour != 0 && s.fallIn(who)
	if !fellIn && needs&route.NeedsVerdict != 0 {
		s.judge(who, &walker)
	}
	if !r.Progress().Active() {
		s.end(s.Workers[0], who)
		return
	}
	if fellIn || r.Field() != 0 && walker.Field == nil {
		return
	}
	if needs&route.NeedsWayRound != 0 && s.firmNear(who, r.Target(), walker.Position) != 0 {
		r.AskForStream(s.Grid, &walker, stream.Local)
	} else if needs&route.NeedsStream != 0 {
		r.AskForStream(s.Grid, &walker, stream.Shared)
	}
	if needs&route.NeedsSignal != 0 {
		r.AskForSignal(s.Grid, &walker)
	}
}

// neighbours returns the few who are nearest to a point, in the game's units, of those who might touch a body there.
func (s *System) neighbours(at geom.Vec, radius float64) []table.Entity {
	const most = 9
	s.Survey()
	w := s.Workers[0]
	return w.Scanner.AppendNearest(w.Near[:0], most, at, float64(4*radius)+float64(spatial.LargeRadius/2.*s.Tile), 0, sensors.Anyone)
}

// fallIn offers a jammed agent those who touch it, and reports whether it has fallen in with one.
func (s *System) fallIn(who table.Entity) bool {
	r, b := s.Route(who.Slot()), s.Body(who)
	order := r.Order()
	for _, e := range s.neighbours(b.Position, b.Radius) {
		at := s.Position[e.Slot()]
		// Chasers that waited for each other would never close in.
		if at.Dist(b.Position) > 1.25*(b.Radius+s.Radius(e)) || order.Target != 0 && at.Dist(order.Goal) >= b.Position.Dist(order.Goal) {
			continue
		}
		if other := s.RouteOf(e); other != nil && r.FallIn(other) {
			return true
		}
	}
	r.StandAlone()
	return false
}

// nearest returns the nearest who could be in an agent's way, is within some tiles of touching it if it were at a point,
// and passes a test; or 0.
func (s *System) nearest(who table.Entity, at geom.Vec, gap float64, test func(slot int) bool) table.Entity {
	radius, layers := s.Radius(who), s.WeightOf(who.Slot()).Layers
	for _, e := range s.neighbours(at, radius) {
		if other := s.Radius(e); e != who && other > 0 && s.WeightOf(e.Slot()).Layers&layers != 0 &&
			s.Position[e.Slot()].Dist(at) <= radius+other+float64(gap*s.Tile) && test(e.Slot()) {
			return e
		}
	}
	return 0
}

// firmNear returns one near a point who stands firm against an agent, or 0.
func (s *System) firmNear(who, except table.Entity, at geom.Vec) table.Entity {
	weight := s.WeightOf(who.Slot())
	return s.nearest(who, at, 1, func(slot int) bool { return s.IDs[slot] != except && s.StandsFirm(slot, weight) })
}

// judge ends a route whose tries have run out, and names who is in its way; unless that one is only waiting its turn.
func (s *System) judge(who table.Entity, walker *route.Walker) {
	// In tiles between rims. A queue of those with inertia is slow to close its gaps, and drains all the same.
	const touching, headroom = 0.25, 2
	r := s.Route(who.Slot())
	if firm := s.firmNear(who, 0, r.Obstacle(s.Grid, walker)); firm != 0 {
		r.GiveUp(s.Grid, nav.Blocked, firm, s.Position[firm.Slot()])
		return
	}
	yields := func(slot int) bool { return s.Route(slot) != nil && s.Route(slot).Yields() }
	order, toucher := r.Order(), s.nearest(who, walker.Position, touching, func(int) bool { return true })
	onGoal := func(slot int) bool { return s.Position[slot].Dist(order.Goal) < walker.Radius+s.Radius(s.IDs[slot]) }
	stops, _ := r.Tour()
	switch {
	case s.nearest(who, walker.Position, linkTraffic, s.busyAtLink) != 0:
		r.Persist()
	case walker.Inertia && s.nearest(who, walker.Position, headroom, s.underWay) != 0:
		r.Persist()
	case toucher == 0:
		r.GiveUp(s.Grid, nav.Hindered, 0, walker.Position)
	case s.nearest(who, walker.Position, touching, yields) != 0:
		r.Persist()
	case order.Target == 0 && len(stops) == 0 && s.nearest(who, walker.Position, touching, onGoal) != 0:
		r.FallShort() // a friend is on the goal, and has nowhere to go
	default:
		r.GiveUp(s.Grid, nav.Jammed, toucher, s.Position[toucher.Slot()])
	}
}

// underWay reports whether an agent is moving along a route.
func (s *System) underWay(slot int) bool {
	const crawl = 0.1 // tiles a second
	return s.Flags[slot]&table.Walking != 0 && s.Velocity[slot].Len() > crawl*s.Tile
}
