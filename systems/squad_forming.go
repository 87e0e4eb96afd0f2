package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles.
const (
	placeSlack  = 0.6 // how far a member can be pushed from its place before it goes back
	leaderSlack = 0.5 // how far a leader can stray before the squad follows
	placeTries  = 3   // how often a member goes back while the others are still coming
)

// assign shares out sq.places, with no two walks crossing. A real leader keeps the first.
func (sq *squads) assign(s *squad.State) {
	first := 0
	if s.Layout.Led {
		first, s.Members[0].Place = 1, sq.places[0]
	}
	sq.members, sq.points = append(sq.members[:0], s.Members[first:]...), sq.points[:0]
	for _, m := range sq.members {
		sq.points = append(sq.points, sq.ai.table.position[m.Who.Slot()])
	}
	for i, place := range sq.matcher.Match(sq.points, sq.places[first:]) {
		s.Members[first+place] = sq.members[i]
		s.Members[first+place].Place = sq.places[first+place]
	}
}

// formUp has each member go its own way to a formation that is fitted to the walls.
func (sq *squads) formUp(s *squad.State, at geom.Vec) {
	face(s, sq.head(s).Squad.Facing)
	s.Anchor, sq.places = at, sq.fitter.AppendPlaces(sq.places[:0], sq.ai.config.Grid, s.Layout.Mover, s.Slots, at, s.Heading)
	sq.assign(s)
	for i := range s.Members {
		sq.repost(&s.Members[i], s.Members[i].Place)
	}
	enter(s, squad.Forming)
}

func (sq *squads) repost(m *squad.Member, place geom.Vec) {
	sq.recall(m)
	m.Place, m.Tries, m.Failed = place, 0, false
}

// halt forms up where the squad is.
func (sq *squads) halt(s *squad.State) {
	at := sq.middle(s)
	if s.OnTrack() && !s.Layout.Led {
		at = s.Anchor
	}
	sq.formUp(s, at)
	sq.placeHead(s, at)
}

// refill gives out the slots again after the members or the formation have changed.
func (sq *squads) refill(s *squad.State) {
	switch {
	case s.OnTrack():
		sq.lineUp(s)
	case s.Stage == squad.Ferrying:
		sq.assemble(s)
	case s.Stage == squad.Forming && s.Progress.Active():
		sq.formUp(s, s.Anchor)
	case s.Stage <= squad.Forming:
		sq.formUp(s, sq.ai.table.position[s.Head.Slot()])
	}
}

func (sq *squads) leaderStrays(s *squad.State) bool {
	return sq.ai.table.position[s.Head.Slot()].Dist(s.Anchor) > leaderSlack*sq.ai.config.Grid.TileSize()
}

// form keeps the members going to their places, and ends the order once none is on its way.
func (sq *squads) form(s *squad.State) {
	if !s.Progress.Active() && sq.leaderStrays(s) {
		sq.beginTrail(s)
		return
	}
	coming, failed, there := 0, 0, 0
	for i := range s.Members {
		m := &s.Members[i]
		if s.Stage == squad.Resting {
			m.Tries = min(m.Tries, 1)
		}
		switch {
		case sq.post(s, m):
			coming++
		case m.Failed:
			failed++
		case m.Tries > 0 && !sq.away(s, m):
			there++
		}
	}
	switch {
	case s.Stage == squad.Resting:
	case coming > 0:
		if s.Progress.Active() && sq.head(s).Squad.Apart {
			sq.placeHead(s, sq.middle(s))
		}
	case there == 0 && s.Progress.Active() && failed > 0:
		sq.fail(s)
	case there == 0 && s.Progress.Active():
		sq.awaitMembers(s)
	default:
		if s.Progress.Active() { // with no order, the head goes where it likes
			sq.placeHead(s, s.Anchor)
		}
		if s.Layout.Led && !s.Members[0].Failed {
			s.Anchor = sq.ai.table.position[s.Head.Slot()]
		}
		sq.end(s, nav.Arrived)
		enter(s, squad.Resting)
	}
}

// post sends a member to its place if it is not there, and reports whether it is on its way.
func (sq *squads) post(s *squad.State, m *squad.Member) bool {
	at := sq.ai.table.position[m.Who.Slot()]
	if route := sq.errand(m); route != nil {
		if route.Progress().Active() {
			return true
		}
		if m.Failed = route.Progress() != nav.Arrived; route.Progress() == nav.Stuck {
			m.Place = at // or it would push for ever
		}
	}
	if m.Sent = false; sq.away(s, m) {
		return false
	}
	if grid := sq.ai.config.Grid; m.Failed && !grid.Layer(sq.ai.routes.mover(m.Who)).Connected(grid.TileAt(at), grid.TileAt(m.Place)) {
		return false
	}
	if m.Tries == 0 || m.Tries < placeTries && at.Dist(m.Place) > placeSlack*sq.ai.config.Grid.TileSize() {
		m.Tries++
		sq.send(m, nav.Order{Goal: m.Place})
	} else if slot := m.Who.Slot(); sq.ai.table.flags[slot]&(hostFaces|aiming) == 0 && s.Stage == squad.Forming {
		sq.ai.table.turn(slot, s.Heading)
	}
	return m.Sent
}
