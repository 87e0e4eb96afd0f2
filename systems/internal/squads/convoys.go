package squads

import (
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/spots"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Distances are in tiles, and times in seconds.
const (
	straightReach = 40  // how far ahead a unit is aimed, which is near enough for its route to need no search
	farLookEvery  = 4   // reviews between looks for a spot that is farther off
	goalSlack     = 3   // from this near the goal, a unit finds its own way to its spot
	spotSlack     = 0.3 // how far a unit that has arrived can be pushed before it steps back
	convoyHeadway = 1   // how far a unit must move, to count as getting on
	tradeAfter    = 1   // how long a unit is held up at the goal before its convoy gives up keeping each in its place
	settleAfter   = 3   // and before it stays where it is
	returnFor     = 2   // how long one that has arrived tries in vain to step back, and all do once the last has come
	moveUpReach   = 6   // how far one that has arrived goes to another spot
)

// runConvoys takes every convoy through a frame.
func (sq *System) runConvoys() {
	edited, laid := sq.Grid.Version() != sq.version, 0
	sq.version = sq.Grid.Version()
	sq.renewAllowances()
	for i := 0; i < len(sq.convoys); i++ { //nolint:intrange // laying one out may add another
		v := &sq.convoys[i]
		if v.Laid && edited && sq.recallCutOff(v) && !v.Spoilt {
			v.Spoilt = true
			if len(v.Spots) > laidPerFrame {
				v.Delay = 2 // in which its units seek other ways
			}
		}
		switch {
		case v.Delay > 0:
			v.Delay--
		case v.Laid && !v.Spoilt:
			sq.escort(v)
		case laid < laidPerFrame && sq.mayPlan() && sq.allMapped(v):
			laid += len(v.Spots)
			sq.lay(i)
		}
	}
	sq.dropEmptyConvoys()
}

// allMapped reports whether the layers of a convoy's units have been built, and starts the first that has not.
func (sq *System) allMapped(v *squad.Convoy) bool {
	for i := range v.Spots {
		if s := &v.Spots[i]; sq.travelling(s) != nil && !sq.Layers.Need(sq.Mover(s.Who), route.Labelled) {
			return false
		}
	}
	return true
}

func (sq *System) dropEmptyConvoys() {
	living := 0
	for i := range sq.convoys {
		if len(sq.convoys[i].Spots) > 0 { // swapped, so that addConvoy finds the memory of those that have ended
			sq.convoys[living], sq.convoys[i] = sq.convoys[i], sq.convoys[living]
			living++
		}
	}
	sq.convoys = sq.convoys[:living]
}

// travelling returns the route of a spot's holder, or nil if that has failed or has been given another order.
func (sq *System) travelling(s *squad.Spot) *route.Route {
	if r := sq.Ready(s.Who); r != nil && r.Ticket() == s.Ticket && (r.Progress().Active() || r.Progress() == nav.Arrived) {
		return r
	}
	return nil
}

// recallCutOff aims at the goal each unit that can no longer get to its spot, or to where its route leads, and reports whether
// there are any. So none fails for the loss of a spot while it waits for another.
func (sq *System) recallCutOff(v *squad.Convoy) (found bool) {
	for i := range v.Spots {
		s := &v.Spots[i]
		if r := sq.travelling(s); r != nil && r.Progress().Active() {
			layer, at := sq.Grid.Layer(sq.Mover(s.Who)), sq.Position[s.Who.Slot()]
			if !spots.Reaches(layer, at, s.At) || !spots.Reaches(layer, at, r.Order().Goal) {
				aimAt(r, v.Goal)
				found = true
			}
		}
	}
	return found
}

// escort guides the units that are on their way, and keeps the others on their spots until the last has come.
func (sq *System) escort(v *squad.Convoy) {
	coming, stepping, left := false, false, false
	for i := range v.Spots {
		s := &v.Spots[i]
		review := sq.reviews(s.Who)
		if !review && sq.Alive(s.Who) && sq.Flags[s.Who.Slot()]&table.Walking != 0 {
			coming = true
			continue
		}
		r := sq.travelling(s)
		if r == nil || !r.Progress().Active() && sq.IntentOf(s.Who.Slot()).Move != (geom.Vec{}) { // something else steers it
			s.Who, left = 0, true
			continue
		}
		if r.Fights() {
			s.Mark, s.Waited, coming = sq.Position[s.Who.Slot()], 0, true
			continue
		}
		if review {
			sq.watch(v, s, r)
		}
		if r.Progress().Active() {
			sq.closeIn(v, s, r)
			sq.guide(v, s, r, r.Progress() == nav.Planning || (uint64(sq.Number)+s.Who.Serial())%(farLookEvery*reviewFrames) == 0)
			coming = true
		} else if sq.keepOnSpot(s, r) {
			stepping = true
		}
	}
	if !coming {
		v.Settling += sq.Delta
	}
	if !coming && !stepping || v.Settling > returnFor {
		v.Spots = v.Spots[:0]
	} else if left {
		v.Spots = slices.DeleteFunc(v.Spots, func(s squad.Spot) bool { return s.Who == 0 })
	}
	if coming && v.Trading {
		sq.trade(v, sq.Number, true)
	}
}

// watch counts how long a unit has gone without headway, but for waiting for a path. At the goal, only getting nearer
// to its spot is headway.
func (sq *System) watch(v *squad.Convoy, s *squad.Spot, r *route.Route) {
	b := sq.Body(s.Who)
	gain := b.Position.Dist(s.Mark)
	if sq.atGoal(v, b.Position) && sq.atGoal(v, s.Mark) {
		gain = s.Mark.Dist(s.At) - b.Position.Dist(s.At)
	}
	s.Waited += float64(reviewFrames * sq.Delta)
	if r.Progress() == nav.Planning || !(gain < min(convoyHeadway*sq.Tile, b.Speed*r.Order().Pace/4)) {
		s.Mark, s.Waited = b.Position, 0
	}
}

// atGoal reports whether a point is among a convoy's spots, or beside them.
func (sq *System) atGoal(v *squad.Convoy, p geom.Vec) bool {
	return p.Dist(v.Goal) <= v.Reach+float64(goalSlack*sq.Tile)
}

// guide aims a unit's route. While its spot is in sight that is straight there, which keeps the arrangement on open
// ground. Otherwise it is at the goal, so that all share one field, and only the last few steps may need a search.
func (sq *System) guide(v *squad.Convoy, s *squad.Spot, r *route.Route, lookFar bool) {
	at, aim, reach := sq.Position[s.Who.Slot()], r.Order().Goal, float64(straightReach*sq.Tile)
	ground, straight := terrain.Ground{Grid: sq.Grid, Mover: sq.Mover(s.Who)}, aim != v.Goal
	layer, way := sq.Grid.Layer(ground.Mover), s.At.Sub(at)
	if straight {
		ground = ground.Slim() // or one that is jostled by a corner would turn to and fro
	}
	far, ahead := way.Len() > reach, at.Add(way.Unit().Scale(reach))
	switch {
	case s.Alone, !far && ground.Clear(at, s.At):
		aim = s.At
	case far && !lookFar && (!straight || at.Dist(aim) > reach/2):
	case far && isPlain(layer) && within(r) < reach/4 && s.Waited < tradeAfter && ground.Clear(at, s.At) && layer.Open(layer.TileAt(ahead)):
		aim = ahead
	default:
		aim = v.Goal
	}
	if straight && aim != v.Goal {
		r.Retarget(aim)
	} else {
		aimAt(r, aim)
	}
}

// isPlain reports whether a straight line that is clear is always the best way.
func isPlain(l *nav.Layer) bool {
	return l.Uniform() && len(l.Hops()) == 0 && !l.Grid().Layout().FourWay
}

// within returns that of a route's order, or 0 for a NaN.
func within(r *route.Route) float64 {
	if w := r.Order().Within; w > 0 {
		return w
	}
	return 0
}

func aimAt(r *route.Route, goal geom.Vec) {
	if r.Order().Goal != goal {
		r.Retarget(goal)
		r.Replan()
	}
}

// closeIn deals with a unit that has come to the goal without seeing its spot, or is held up on the way in.
func (sq *System) closeIn(v *squad.Convoy, s *squad.Spot, r *route.Route) {
	b := sq.Body(s.Who)
	if s.Waited > tradeAfter && sq.atGoal(v, b.Position) && b.Velocity.Len() < b.Speed*r.Order().Pace/2 {
		v.Trading, s.Alone = true, s.Alone || s.Waited > settleAfter/2.
		inSight := s.Waited > settleAfter && sq.sees(s.Who, s.At) // or it may be in the queue at a door
		if (inSight || s.Waited > 3*settleAfter) && sq.touchesAny(s.Who, sq.hasArrived) {
			s.At = b.Position
		}
	}
	// It must turn off before its route can arrive at the goal itself.
	slack := float64(goalSlack*sq.Tile) + b.Radius + within(r) + float64(b.Speed*2*reviewFrames*sq.Delta)
	if r.Order().Goal == v.Goal && b.Position.Dist(v.Goal) <= slack {
		s.Alone = true
	}
}

func (sq *System) hasArrived(e table.Entity) bool {
	r := sq.RouteOf(e)
	return r != nil && r.Progress() == nav.Arrived
}

// keepOnSpot steps a unit that has arrived back to its spot, and reports whether it is off it. One that cannot get
// there takes its stand where it is.
func (sq *System) keepOnSpot(s *squad.Spot, r *route.Route) bool {
	b := sq.Body(s.Who)
	if b.Position.Dist(s.At) <= max(spotSlack*sq.Tile, within(r)) {
		s.Mark, s.Waited = b.Position, 0
		return false
	}
	if s.Waited > returnFor || !sq.able(s.Who) || sq.reviews(s.Who) && !sq.sees(s.Who, s.At) {
		s.At = b.Position
		return false
	}
	sq.drive(s.Who, group.Match(b, s.At, geom.Vec{}))
	return true
}

func (sq *System) sees(who table.Entity, p geom.Vec) bool {
	return terrain.Ground{Grid: sq.Grid, Mover: sq.Mover(who)}.Slim().Clear(sq.Position[who.Slot()], p)
}

// trade has pairs of units exchange spots, if that lessens the sum of the squares of their walks. Then those in front
// go to the far side, and nobody has to pass through those who have arrived. Each round tries the pairs that are some
// stride apart in the list, and as many rounds have a short stride as a long one.
func (sq *System) trade(v *squad.Convoy, round int, underWay bool) {
	n := len(v.Spots)
	if n < 2 {
		return
	}
	scale := 1 << (round % bits.Len(uint(n-1)))
	stride := scale + int(uint32(round)*0x9e3779b1>>8)%min(scale, n-scale)
	least := float64(sq.Tile * sq.Tile / 4) // so that two who are level do not exchange over and over
	for i := range n - stride {
		a, b := &v.Spots[i], &v.Spots[i+stride]
		if a.Size != b.Size || underWay && (!sq.Alive(a.Who) || !sq.Alive(b.Who)) ||
			!(sq.Position[a.Who.Slot()].Sub(sq.Position[b.Who.Slot()]).Dot(a.At.Sub(b.At)) < -least) {
			continue
		}
		if !underWay || sq.mayTake(a, b.At) && sq.mayTake(b, a.At) {
			a.Traveller, b.Traveller = b.Traveller, a.Traveller
		}
	}
}

// mayTake reports whether a spot's holder can go to another without a search of its own.
func (sq *System) mayTake(s *squad.Spot, other geom.Vec) bool {
	r := sq.travelling(s)
	switch {
	case r == nil:
		return false
	case r.Progress().Active():
		return !s.Alone || sq.sees(s.Who, other)
	}
	return sq.Position[s.Who.Slot()].Dist(other) <= moveUpReach*sq.Tile && sq.sees(s.Who, other)
}
