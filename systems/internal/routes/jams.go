package routes

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// In tiles between rims.
const touching, near = 0.25, 1.5

// attend does for a route what it could not do on a worker.
func (s *System) attend(who table.Entity, needs route.Needs) {
	r := s.Route(who.Slot())
	if needs == route.NeedsStream && !r.Thorough() && !s.Traffic.Streams.Thronged(who.Serial(), s.Grid.TileAt(s.Position[who.Slot()])) {
		return
	}
	if r.Progress() != nav.Moving {
		return
	}
	var walker route.Walker
	s.fill(&walker, who.Slot())
	fellIn := needs&route.NeedsNeighbour != 0 && s.fallIn(who)
	if !fellIn && needs&route.NeedsVerdict != 0 {
		s.judge(who, &walker)
	} else if !fellIn && needs&route.NeedsNeighbour != 0 && r.Baffled() && s.goalTaken(who, &walker, s.idles) {
		r.FallShort() // going round and round that one would pass for headway, and no verdict would come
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

// fallIn offers a jammed agent those who touch it, and reports whether it has fallen in with one.
func (s *System) fallIn(who table.Entity) bool {
	const neighbours = 9 // with itself
	r, b := s.Route(who.Slot()), s.Body(who)
	w := s.Workers[0]
	s.Survey()
	nearest := hidden.Of(w.Scanner).AppendNearest(w.Near[:0], neighbours, b.Position, float64(4*b.Radius)+s.Tile, 0, sensors.Anyone)
	if slices.ContainsFunc(nearest, func(e table.Entity) bool { return r.WaitsFor(s.RouteOf(e)) }) {
		return false
	}
	for _, e := range nearest {
		apart := s.Position[e.Slot()].Dist(b.Position) / (b.Radius + s.Radius(e))
		if other := s.RouteOf(e); other != nil && e != who && apart < math.Inf(1) && !s.justArrived(e) && !s.fenced(who, b.Position, e) && r.FallIn(other, apart) {
			return true
		}
	}
	r.StandAlone()
	return false
}

// justArrived reports whether an agent has arrived but has yet to stop. It may be removed or sent on before it is in anybody's way.
func (s *System) justArrived(e table.Entity) bool {
	slot := e.Slot()
	return s.Route(slot).Progress() == nav.Arrived && s.Velocity[slot].Len() > float64(s.Motion[slot].Speed/2)*s.Tile
}

// fenced reports whether a fence would keep an agent from another, if it were at a point.
func (s *System) fenced(who table.Entity, at geom.Vec, other table.Entity) bool {
	g := s.Grid
	return g.HasFences() && g.Layer(s.Mover(who)).Crosses(g.ToTiles(at), g.ToTiles(s.Position[other.Slot()]), 0)
}

// nearest returns the nearest who could be in an agent's way, is within some tiles of touching it if it were at a point,
// and passes a test; or 0.
func (s *System) nearest(who table.Entity, at geom.Vec, gap float64, test func(slot int) bool) (found table.Entity) {
	w, layers := s.Workers[0], s.WeightOf(who.Slot()).Layers
	least := s.Radius(who) + float64(gap*s.Tile)
	s.Survey()
	s.around = hidden.Of(w.Scanner).AppendNear(s.around[:0], at, least+float64(spatial.LargeRadius*s.Tile), 0, sensors.Anyone)
	for _, e := range s.around {
		rim := s.Position[e.Slot()].Dist(at) - s.Radius(e)
		if rim < least && e != who && s.Radius(e) > 0 && s.WeightOf(e.Slot()).Layers&layers != 0 && test(e.Slot()) && !s.fenced(who, at, e) {
			found, least = e, rim
		}
	}
	return found
}

// firmNear returns one near a point who stands firm against an agent, or 0.
func (s *System) firmNear(who, except table.Entity, at geom.Vec) table.Entity {
	weight := s.WeightOf(who.Slot())
	return s.nearest(who, at, near, func(slot int) bool { return s.IDs[slot] != except && s.StandsFirm(slot, weight) })
}

// judge ends a route whose tries have run out, and names who is in its way; unless that one is likely to move on.
func (s *System) judge(who table.Entity, walker *route.Walker) {
	// In tiles between rims. A queue of those with inertia is slow to close its gaps, and drains all the same.
	const headroom = 2
	r := s.Route(who.Slot())
	if firm := s.firmNear(who, 0, r.Obstacle(s.Grid, walker)); firm != 0 {
		if s.goalTaken(who, walker, s.arrivedFriend) {
			r.FallShort()
		} else {
			r.GiveUp(s.Grid, nav.Blocked, firm, s.Position[firm.Slot()])
		}
		return
	}
	willMove := func(slot int) bool {
		theirs := s.Route(slot)
		return theirs != nil && (theirs.Yields() || theirs.Progress().Active() && !r.Persists())
	}
	anyone := func(int, table.Entity) bool { return true }
	other := s.nearest(who, walker.Position, near, func(int) bool { return true })
	switch {
	case s.nearest(who, walker.Position, linkTraffic, s.busyAtLink) != 0:
		r.Persist()
	case walker.Inertia && s.nearest(who, walker.Position, headroom, s.underWay) != 0:
		r.Persist()
	case other == 0:
		r.GiveUp(s.Grid, nav.Hindered, 0, walker.Position)
	case s.nearest(who, walker.Position, near, willMove) != 0:
		r.Persist()
	case s.goalTaken(who, walker, anyone):
		r.FallShort() // a friend is on the goal, and has nowhere to go
	default:
		r.GiveUp(s.Grid, nav.Jammed, other, s.Position[other.Slot()])
	}
}

// goalTaken reports whether a walker touches someone who stands on its goal, and passes a test.
func (s *System) goalTaken(who table.Entity, walker *route.Walker, test func(slot int, to table.Entity) bool) bool {
	r := s.Route(who.Slot())
	order := r.Order()
	stops, _ := r.Tour()
	onGoal := func(slot int) bool {
		return s.Position[slot].Dist(order.Goal) < walker.Radius+s.Radius(s.IDs[slot]) && test(slot, who)
	}
	return order.Target == 0 && len(stops) == 0 && s.nearest(who, walker.Position, touching, onGoal) != 0
}

// arrivedFriend reports whether an agent is a friend of another, and merely stands where its last order has left it.
// A large one does not make way, though it may have been pushed onto the other's goal.
func (s *System) arrivedFriend(slot int, of table.Entity) bool {
	r := s.Route(slot)
	return r != nil && r.Progress() == nav.Arrived && !s.Agent(slot).HoldPosition &&
		s.Scene.Relations.Of(s.Team[slot], s.Team[of.Slot()]) == sensors.Friendly
}

// idles reports whether an agent has no order, and would make way for another if it had the room.
func (s *System) idles(slot int, to table.Entity) bool {
	r := s.Route(slot)
	return (r == nil || !r.Progress().Active()) && !s.StandsFirm(slot, s.WeightOf(to.Slot()))
}

// underWay reports whether an agent is moving along a route.
func (s *System) underWay(slot int) bool {
	const crawl = 0.1 // tiles a second
	return s.Flags[slot]&table.Walking != 0 && s.Velocity[slot].Len() > crawl*s.Tile
}
