package squads

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Distances are in tiles.
const (
	placeSlack  = 0.6 // how far a member can be pushed from its place before it goes back
	leaderSlack = 0.5 // how far a leader can stray before the squad follows
	placeTries  = 3   // how often a member goes back while the others are still coming
)

// assign shares out sq.places, with no two walks crossing. A real leader keeps the first.
func (sq *System) assign(s *squad.State) {
	first := 0
	if s.Layout.Led {
		first, s.Members[0].Place = 1, sq.places[0]
	}
	sq.members, sq.points = append(sq.members[:0], s.Members[first:]...), sq.points[:0]
	for _, m := range sq.members {
		sq.points = append(sq.points, sq.Position[m.Who.Slot()])
	}
	for i, place := range sq.matcher.Match(sq.points, sq.places[first:]) {
		s.Members[first+place] = sq.members[i]
		s.Members[first+place].Place = sq.places[first+place]
	}
}

// formUp has each member go its own way to a formation that is fitted to the walls.
func (sq *System) formUp(s *squad.State, at geom.Vec) {
	face(s, sq.head(s).Facing)
	s.Anchor, sq.places = at, sq.fitter.AppendPlaces(sq.places[:0], sq.Grid, s.Layout.Mover, s.Slots, at, s.Heading)
	sq.assign(s)
	for i := range s.Members {
		sq.repost(&s.Members[i], s.Members[i].Place)
	}
	enter(s, squad.Forming)
}

func (sq *System) repost(m *squad.Member, place geom.Vec) {
	sq.recall(m)
	m.Place, m.Tries, m.Failed = place, 0, false
}

// halt forms up where the squad is.
func (sq *System) halt(s *squad.State) {
	at := sq.middle(s)
	if s.OnTrack() && !s.Layout.Led {
		at = s.Anchor
	}
	sq.formUp(s, at)
	sq.placeHead(s, at)
}

// refill gives out the slots again after the members or the formation have changed.
func (sq *System) refill(s *squad.State) {
	switch {
	case s.OnTrack():
		sq.lineUp(s)
	case s.Stage == squad.Ferrying:
		sq.assemble(s)
	case s.Stage == squad.Forming && s.Progress.Active():
		sq.formUp(s, s.Anchor)
	case s.Stage <= squad.Forming:
		sq.formUp(s, sq.Position[s.Head.Slot()])
	}
}

func (sq *System) leaderStrays(s *squad.State) bool {
	return sq.Position[s.Head.Slot()].Dist(s.Anchor) > leaderSlack*sq.Tile
}

// form keeps the members going to their places, and ends the order once none is on its way.
func (sq *System) form(s *squad.State) {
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
		if s.Progress.Active() && sq.Position[s.Head.Slot()].Dist(s.Anchor) > sq.Tile {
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
			s.Anchor = sq.Position[s.Head.Slot()]
		}
		sq.end(s, nav.Arrived)
		enter(s, squad.Resting)
	}
}

// post sends a member to its place if it is not there, and reports whether it is on its way.
func (sq *System) post(s *squad.State, m *squad.Member) bool {
	at := sq.Position[m.Who.Slot()]
	if r := sq.errand(m); r != nil {
		if r.Progress().Active() {
			return true
		}
		m.Failed = r.Progress() != nav.Arrived
		if r.Progress() == nav.Stuck {
			m.Place = at // or it would push for ever
		}
	}
	m.Sent = false
	if sq.away(s, m) {
		return false
	}
	if layer := sq.Grid.Layer(sq.Mover(m.Who)); m.Failed && !layer.Connected(layer.TileAt(at), layer.TileAt(m.Place)) {
		return false
	}
	if m.Tries == 0 || m.Tries < placeTries && at.Dist(m.Place) > placeSlack*sq.Tile && !sq.placeTaken(s, m) {
		m.Tries++
		sq.send(m, nav.Order{Goal: m.Place})
	} else if slot := m.Who.Slot(); sq.Flags[slot]&(table.HostFaces|table.Aiming) == 0 && s.Stage == squad.Forming {
		sq.Turn(slot, s.Heading)
	}
	return m.Sent
}
