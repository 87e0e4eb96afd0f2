package squads

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	marchPace     = 0.85 // of the slowest member's speed, so that one who lags can catch up
	mostSearches  = 16   // for one order, before the members are left to find their own ways
	marchPatience = 4    // seconds without headway before that too
	wallPatience  = 1    // seconds that it stands in a wall before it seeks a path from there
	trailPatience = 0.4  // seconds that a leader stands before its squad forms up
)

// setOut begins the way to the order's goal, from where the squad is now.
func (sq *System) setOut(s *squad.State) {
	grid := sq.Grid
	if s.Stage == squad.Resting && s.Sought == s.Order.Goal && sq.contested(s) { // told again, it must not give up its site
		s.Progress = nav.Moving
		sq.takeSite(s)
		return
	}
	s.Anchor = sq.middle(s)
	switch {
	case len(s.Members) > 0 && (sq.isAfield(s.Order.Goal) || sq.isAfield(s.Anchor)):
		sq.scatter(s)
	case len(s.Members) == 0 || !grid.Passable(grid.TileAt(s.Order.Goal)).Has(s.Layout.Mover.Class):
		sq.fail(s)
	case sq.head(s).Apart || s.Searches == mostSearches:
		sq.scatter(s)
	default:
		enter(s, squad.Seeking)
		s.Searches++
		sq.seek(s)
	}
}

// seek asks for a path, unless the squad is still walking out from under a new building.
func (sq *System) seek(s *squad.State) {
	if sq.isWalledIn(s) {
		if at := sq.middle(s); at != s.Anchor {
			s.Anchor, s.Idle = at, 0
		}
	}
	if !sq.isWalledIn(s) {
		sq.jobs.ask(s)
	}
}

// isWalledIn reports whether the squad is in a wall, and may yet come out.
func (sq *System) isWalledIn(s *squad.State) bool {
	t := sq.Grid.TileAt(s.Anchor)
	return s.Idle < wallPatience && t.X >= 0 && !sq.Grid.Passable(t).Has(s.Layout.Mover.Class)
}

// isAfield reports whether a point is on an open outside, but too far out for a march to be sought.
func (sq *System) isAfield(p geom.Vec) bool {
	return hidden.Of(sq.Grid).InReach(p) && sq.Grid.TileAt(p).X < 0
}

// scatter has each member find its own way to the goal.
func (sq *System) scatter(s *squad.State) {
	face(s, s.Order.Goal.Sub(s.Anchor))
	s.Progress = nav.Moving
	sq.takeSite(s)
}

func face(s *squad.State, direction geom.Vec) {
	if unit := direction.Unit(); unit != (geom.Vec{}) {
		s.Heading = unit
	}
}

// takePath acts on the result of a squad's search.
func (sq *System) takePath(s *squad.State, status nav.Status, layer *nav.Layer, path []nav.Leg) {
	grid := sq.Grid
	if status != nav.Found && sq.isWalledIn(s) {
		s.Stage = squad.Seeking
		return
	}
	if status != nav.Found && !s.Narrow {
		s.Narrow = true
		sq.jobs.ask(s)
		return
	} else if status != nav.Found {
		sq.fail(s)
		return
	}
	sq.points = sq.points[:0]
	for _, leg := range path {
		if leg.Link != 0 { // a formation cannot bend through a teleporter
			sq.scatter(s)
			return
		}
		sq.points = append(sq.points, layer.Center(leg.To))
	}
	// Both ends are tiles that only stand in for the squad and the goal.
	sq.points = append(sq.points, s.Sought)
	corners := sq.points
	if last := len(corners) - 1; last >= 2 && grid.ClearFor(s.Layout.Mover, corners[last-2], corners[last]) {
		corners[last-1], corners = corners[last], corners[:last]
	}
	if grid.ClearFor(s.Layout.Mover, s.Anchor, corners[1]) {
		corners = corners[1:]
	}
	face(s, corners[0].Sub(s.Anchor))
	if s.Stage == squad.Marching {
		s.March.Redirect(s.Heading, corners)
	} else {
		s.March.Begin(s.Anchor, s.Heading, corners)
	}
	s.Progress, s.Narrow = nav.Moving, false
	sq.Counters.Marches++
	enter(s, squad.Marching)
	if sq.arrangingWaits(s) {
		s.Shuffled = true
	} else {
		sq.lineUp(s)
	}
}

// lineUp gives each member the slot that suits where it is now.
func (sq *System) lineUp(s *squad.State) {
	sq.places = sq.places[:0]
	for _, slot := range s.Slots {
		sq.places = append(sq.places, slot.Place(s.Anchor, s.Heading))
	}
	sq.assign(s)
}

func (sq *System) march(s *squad.State, review bool) {
	if review && s.March.Blocked() {
		sq.setOut(s)
		return
	}
	outdated := s.Sought != s.Order.Goal
	if outdated && review && s.Job == squad.NoJob {
		sq.jobs.ask(s)
	}
	slowest := math.Inf(1)
	for i := range s.Members {
		if m := &s.Members[i]; !sq.away(s, m) {
			slowest = min(slowest, sq.Body(m.Who).Speed)
		}
	}
	if slowest > math.MaxFloat32 {
		sq.awaitMembers(s)
		return
	}
	pace := marchPace
	if p := sq.head(s).Pace; p > 0 && p < 1 {
		pace = float64(pace * p)
	}
	ended := s.March.Advance(float64(slowest*pace), sq.Delta, s.Layout.Led)
	var speed float64
	s.Anchor, s.Heading, speed = s.March.Leader()
	if speed > slowest*pace/16 {
		s.Idle = 0
	}
	sq.placeHead(s, s.Anchor)
	if !sq.siteWaits(s) && (!outdated && (ended || review && sq.contested(s)) || s.Idle > marchPatience) {
		sq.takeSite(s)
	}
}

// awaitMembers holds an order while all are away, unless none of them can ever obey it. One that has been stopped may be let go.
func (sq *System) awaitMembers(s *squad.State) {
	s.Idle = 0
	mayObey := func(m squad.Member) bool { return sq.able(m.Who) || sq.Agent(m.Who.Slot()).Speed == 0 }
	if !slices.ContainsFunc(s.Members, mayObey) {
		sq.giveUp(s, nav.Stuck)
	}
}

// beginTrail starts after a leader who has left its place, or been put somewhere else.
func (sq *System) beginTrail(s *squad.State) {
	at := sq.Position[s.Head.Slot()]
	if !hidden.Of(sq.Grid).InReach(at) {
		return
	}
	sq.recallAll(s)
	face(s, at.Sub(s.Anchor))
	s.Anchor = at
	s.March.Begin(at, s.Heading, nil)
	enter(s, squad.Trailing)
	sq.lineUp(s)
}

func (sq *System) trail(s *squad.State) {
	leader := sq.Body(s.Head)
	if !s.March.Trail(leader) {
		sq.formUp(s, leader.Position)
		return
	}
	if leader.Position.Dist(s.Anchor) > sq.Tile/16 {
		s.Anchor, s.Idle = leader.Position, 0
	}
	_, s.Heading, _ = s.March.Leader()
	if s.Idle > trailPatience {
		sq.formUp(s, leader.Position)
	}
}

func (sq *System) steerMarches(_, lo, hi int) {
	for _, s := range sq.all[lo:hi] {
		if !s.OnTrack() || sq.head(s) == nil {
			continue
		}
		table.Fit(&s.Marchers, len(s.Members))
		for i := range s.Members {
			m := &s.Members[i]
			s.Marchers[i].Body, s.Marchers[i].Away = sq.Body(m.Who), sq.away(s, m)
		}
		s.March.Steer(s.Marchers)
	}
}

// followMarch drives the members, but for those who have lost sight of the way and need a path back to it.
func (sq *System) followMarch(s *squad.State) {
	for i := range s.Members {
		m, steered := &s.Members[i], &s.Marchers[i]
		m.Place = steered.Place
		switch r := sq.errand(m); {
		case steered.Away:
		case !steered.Lost:
			sq.recall(m)
			sq.drive(m.Who, steered.Move)
		case r != nil && r.Progress().Active():
			r.Retarget(m.Place)
		case sq.reviews(m.Who):
			sq.send(m, nav.Order{Goal: m.Place})
		}
	}
}
