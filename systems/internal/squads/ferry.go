package squads

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	mostFailures  = 4    // ways in a row that do not get the vehicle there, before the crossing is given up
	pauseSeconds  = 1    // before a vehicle that has no safe way looks again
	unloadSeconds = 0.25 // between passengers
	quayReach     = 0.75 // tiles beyond its radius from which a member steps aboard
)

// ferry takes a crossing through one frame of its phase.
func (sq *System) ferry(s *squad.State, review bool) {
	x := &s.Crossing
	vehicle := sq.Ready(x.Order.Other)
	if vehicle == nil && sq.Alive(x.Order.Other) && sq.Flags[x.Order.Other.Slot()]&table.Rebound != 0 {
		return
	} else if vehicle == nil || len(s.Members) == 0 || x.Order.Other == s.Head || sq.Leader(x.Order.Other) == s.Head {
		sq.fail(s)
		return
	}
	switch x.Phase {
	case squad.Hailing:
		if sq.crossingBy(x.Order.Other) == nil && sq.evacuationOf(x.Order.Other) == nil {
			sq.survey(s)
		}
		return
	case squad.Sailing:
		sq.watchWay(s, vehicle, review)
	case squad.Boarding:
		sq.board(s)
	case squad.Unloading:
		sq.unload(s)
	case squad.Pausing:
		if s.Idle > pauseSeconds && !vehicle.Progress().Active() {
			sq.forgetDangers(s)
			sq.survey(s)
		}
	default:
		if s.Job == squad.NoJob {
			sq.jobs.ask(s)
		}
	}
	for i := range s.Members {
		if m := &s.Members[i]; s.Stage == squad.Ferrying && m.Leg != squad.Aboard && m.Leg != squad.Stranded && x.PickUp != (march.Landing{}) {
			sq.post(s, m)
		}
	}
}

// crossingBy returns the crossing that is using a vehicle, or nil.
func (sq *System) crossingBy(vehicle table.Entity) *squad.Crossing {
	for _, s := range sq.all {
		if s.Stage == squad.Ferrying && s.Crossing.Order.Other == vehicle && s.Crossing.Phase != squad.Hailing {
			return &s.Crossing
		}
	}
	return nil
}

func (sq *System) enterPhase(s *squad.State, phase squad.Phase) {
	s.Crossing.Phase, s.Job, s.Idle = phase, squad.NoJob, 0
	if phase > squad.Hailing && phase <= squad.Plotting {
		sq.jobs.ask(s)
	}
}

// survey chooses the landings again, and then the way. It will not fetch those whom it has nowhere to land.
func (sq *System) survey(s *squad.State) {
	if s.Crossing.Abandoned {
		sq.enterPhase(s, squad.FindingPickUp)
	} else {
		sq.enterPhase(s, squad.FindingDropOff)
	}
}

// shore returns the point that the landing which is being sought must be near, and joined to on foot.
func (sq *System) shore(s *squad.State) geom.Vec {
	x := &s.Crossing
	switch {
	case x.Phase == squad.FindingDropOff:
		return x.Order.Goal
	case x.PickUp != march.Landing{}:
		return x.PickUp.Quay
	}
	return sq.middle(s)
}

func (sq *System) takeLanding(s *squad.State, l march.Landing) {
	x := &s.Crossing
	if x.Phase == squad.FindingDropOff {
		x.DropOff = l
		if !x.Outward {
			sq.enterPhase(s, squad.FindingPickUp)
			return
		}
	} else {
		x.PickUp = l
	}
	sq.assemble(s)
	sq.enterPhase(s, squad.Plotting)
}

// assemble gives those ashore places in formation, a little inland from their landing so that the quay is clear.
func (sq *System) assemble(s *squad.State) {
	grid, x, depth := sq.Grid, &s.Crossing, 0.
	if x.PickUp == (march.Landing{}) {
		return
	}
	for _, slot := range s.Slots {
		depth = max(depth, -slot.At.X)
	}
	for _, leg := range [...]squad.Leg{squad.Waiting, squad.Landed} {
		landing := x.PickUp
		if leg == squad.Landed {
			landing = x.DropOff
		}
		at, heading := landing.Inland(grid, s.Layout.Mover, depth+float64(2*grid.TileSize())+float64(2*s.Layout.Mover.Radius))
		sq.places = sq.fitter.AppendPlaces(sq.places[:0], grid, s.Layout.Mover, s.Slots, at, heading)
		for i := range s.Members {
			if m := &s.Members[i]; m.Leg == leg && m.Place != sq.places[i] {
				sq.repost(m, sq.places[i])
			}
		}
		if (leg == squad.Landed) == (s.Count(squad.Landed) > 0) {
			s.Heading = heading
			sq.placeHead(s, at)
		}
	}
}

// sail sends the vehicle along a path.
func (sq *System) sail(s *squad.State, layer *nav.Layer, path []nav.Leg) {
	x := &s.Crossing
	if r := sq.Ready(x.Order.Other); r == nil || r.Progress().Active() && r.Ticket() != x.Ticket {
		sq.enterPhase(s, squad.Pausing) // it is about its own business
		return
	}
	sq.points = sq.points[:0]
	for _, leg := range path[min(1, len(path)-1):] {
		sq.points = append(sq.points, layer.Center(leg.To))
	}
	x.Ticket = sq.Workers[0].ClaimRoute(x.Order.Other).StartTour(nav.Tour{Stops: sq.points}, nav.Order{Within: sq.Tile / 2})
	sq.enterPhase(s, squad.Sailing)
}

func (sq *System) heaveTo(s *squad.State) {
	if r := sq.RouteOf(s.Crossing.Order.Other); r != nil && r.Progress().Active() && r.Ticket() == s.Crossing.Ticket {
		r.Stop()
	}
}

func (sq *System) watchWay(s *squad.State, r *route.Route, review bool) {
	x := &s.Crossing
	switch progress := r.Progress(); {
	case r.Ticket() != x.Ticket:
		sq.enterPhase(s, squad.Pausing)
	case progress == nav.Arrived:
		x.Failures = 0
		if x.Outward || x.Abandoned {
			sq.enterPhase(s, squad.Unloading)
		} else {
			sq.enterPhase(s, squad.Boarding)
		}
	case !progress.Active():
		x.Failures++
		if x.Failures > mostFailures {
			sq.balk(s)
		} else {
			sq.survey(s)
		}
	case review && sq.spotDangers(s, r):
		sq.survey(s)
	}
}

// balk deals with having no landing or no way: it waits for enemies to leave, or else gives the crossing up.
func (sq *System) balk(s *squad.State) {
	x := &s.Crossing
	sq.heaveTo(s)
	switch {
	case len(x.Dangers) > 0 && x.Failures <= mostFailures:
		sq.enterPhase(s, squad.Pausing)
	case x.Abandoned:
		sq.seekRefuge(s)
	case s.Count(squad.Aboard) > 0:
		sq.end(s, nav.NoPath)
		sq.turnBack(s)
	default:
		sq.fail(s)
	}
}

// turnBack takes the passengers back to where they boarded. A new order waits for that.
func (sq *System) turnBack(s *squad.State) {
	if x := &s.Crossing; !x.Abandoned {
		x.Abandoned, x.Outward, x.Failures = true, false, 0
		sq.survey(s)
	}
}

// seekRefuge is for a vehicle that cannot go back. It tries the far shore, and then the nearest for as long as it takes,
// and fails any order that waits.
func (sq *System) seekRefuge(s *squad.State) {
	grid, x := sq.Grid, &s.Crossing
	x.Refuges, x.Failures = x.Refuges+1, 0
	if x.Refuges == 1 {
		x.PickUp = x.DropOff
	} else if shore, ok := grid.Layer(s.Layout.Mover).Nearest(sq.Position[x.Order.Other.Slot()], march.SurveyReach); ok {
		x.PickUp.Quay = grid.Layer(s.Layout.Mover).Center(shore)
	}
	if x.Refuges > 2 {
		s.Fresh = false
		sq.end(s, nav.NoPath)
	}
	sq.enterPhase(s, squad.Pausing)
}

// board calls the nearest to the quay while there is room, and casts off once none is on its way.
func (sq *System) board(s *squad.State) {
	x := &s.Crossing
	reach := float64(quayReach*sq.Tile) + s.Layout.Mover.Radius
	var next *squad.Member
	for i := range s.Members {
		m := &s.Members[i]
		distance, away := sq.Position[m.Who.Slot()].Dist(x.PickUp.Quay), sq.away(s, m)
		switch {
		case m.Leg == squad.Waiting && !away && (next == nil || distance < sq.Position[next.Who.Slot()].Dist(x.PickUp.Quay)):
			next = m
		case m.Leg != squad.Called:
		case away:
			m.Leg = squad.Waiting
		case distance <= reach:
			sq.recall(m)
			m.Leg = squad.Aboard
			sq.SetAboard(m.Who.Slot(), true)
			sq.Counters.Boardings++
		case m.Failed || !m.Sent:
			m.Leg = squad.Stranded
		}
	}
	called, seated := s.Count(squad.Called), s.Count(squad.Aboard)
	switch {
	case next != nil && (x.Order.Capacity <= 0 || called+seated < x.Order.Capacity):
		next.Leg = squad.Called
		sq.repost(next, x.PickUp.Quay)
	case called > 0:
	case seated > 0:
		x.Outward = true
		sq.survey(s)
	default:
		sq.marchOn(s)
	}
}

func (sq *System) unload(s *squad.State) {
	x := &s.Crossing
	if s.Idle < unloadSeconds {
		return
	}
	for i := range s.Members {
		if m := &s.Members[i]; m.Leg == squad.Aboard {
			m.Leg = squad.Waiting
			if x.Outward {
				m.Leg = squad.Landed
			}
			sq.putAshore(m.Who, x.Bound().Quay)
			sq.repost(m, table.Nowhere())
			sq.assemble(s)
			s.Idle = 0
			return
		}
	}
	if sq.evacuationOf(x.Order.Other) != nil { // those whom it has dismissed get off here too
		return
	}
	x.Outward = false
	switch {
	case x.Abandoned:
		sq.fail(s)
	case s.Count(squad.Waiting) > 0:
		sq.survey(s)
	default:
		sq.marchOn(s)
	}
}

// marchOn ends the crossing, and goes the rest of the way on foot.
func (sq *System) marchOn(s *squad.State) {
	landed, all := s.Count(squad.Landed), len(s.Members)
	if landed == 0 {
		sq.fail(s)
		return
	}
	sq.recallAll(s)
	if landed == all {
		sq.setOut(s)
	} else { // the middle of the squad may be on either shore
		s.Anchor = s.Crossing.DropOff.Quay
		sq.scatter(s)
	}
}
