package squads

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// enlist replaces a squad's members. Those who stay keep their part in its order.
func (sq *System) enlist(s *squad.State, members []table.Entity) {
	s.Members, s.Shuffled = slices.DeleteFunc(s.Members, func(m squad.Member) bool {
		return m.Who != s.Head && !slices.Contains(members, m.Who) && sq.dismiss(s, &m)
	}), true
	for _, e := range members {
		if !sq.Alive(e) || e == s.Head || paged.Get(&sq.Leaders, e.Slot()) == s.Head {
			continue
		}
		if old := sq.squadOf(e); old != nil {
			old.Members, old.Shuffled = slices.DeleteFunc(old.Members, func(m squad.Member) bool { return m.Who == e && sq.dismiss(old, &m) }), true
		}
		*paged.Open(&sq.Leaders, e.Slot()), s.Members = s.Head, append(s.Members, squad.Member{Who: e})
	}
}

// dismiss lets a member go, and returns true for the caller to drop it.
func (sq *System) dismiss(s *squad.State, m *squad.Member) bool {
	if sq.Alive(m.Who) {
		sq.recall(m)
		if m.Who != s.Head {
			*paged.Open(&sq.Leaders, m.Who.Slot()) = 0
		}
		sq.unseat(s, m)
	}
	return true
}

// squadOf returns the squad that a living agent is a member of, or nil.
func (sq *System) squadOf(e table.Entity) *squad.State {
	if paged.Get(&sq.Leaders, e.Slot()) != 0 {
		if i := sq.find(paged.Get(&sq.Leaders, e.Slot())); i < len(sq.all) {
			return sq.all[i]
		}
	}
	return nil
}

// muster drops the dead and lays the slots out anew if need be, and reports whether it has.
func (sq *System) muster(s *squad.State) bool {
	tile, head := sq.Tile, sq.head(s)
	before, layout := len(s.Members), squad.Layout{Formation: head.Formation, Led: sq.Radius(s.Head) > 0}
	s.Members = slices.DeleteFunc(s.Members, func(m squad.Member) bool {
		return !sq.Alive(m.Who) || m.Who == s.Head && !layout.Led && sq.dismiss(s, &m)
	})
	if layout.Led && !s.Layout.Led {
		s.Members = slices.Insert(s.Members, 0, squad.Member{Who: s.Head})
	}
	// Places must differ even for members with no bodies, and the class must not change as they trade slots.
	layout.Mover.Radius = float64(tile / 8)
	eldest := ^table.Entity(0)
	for _, m := range s.Members {
		agent := sq.Agent(m.Who.Slot())
		radius, _ := sq.Bulk(m.Who.Slot())
		layout.Mover.Radius = max(layout.Mover.Radius, min(radius, nav.MaxRadius*tile))
		if m.Who < eldest {
			eldest, layout.Mover.Class = m.Who, agent.Class
		}
	}
	if !s.Shuffled && len(s.Members) == before && layout.Led == s.Layout.Led && layout.Mover == s.Layout.Mover &&
		layout.Formation.Equal(s.Layout.Formation) {
		return false
	}
	s.Shuffled, s.Layout = false, layout
	s.Lay(sq.Grid)
	return true
}

// able reports whether a living agent has a route, a speed and a place on the grid.
func (sq *System) able(e table.Entity) bool {
	b := sq.Body(e)
	return sq.RouteOf(e) != nil && b.Speed > 0 && hidden.Of(sq.Grid).InReach(b.Position)
}

// send gives an order to the route of a member that is not away.
func (sq *System) send(m *squad.Member, o nav.Order) {
	m.Ticket, m.Sent = sq.Workers[0].ClaimRoute(m.Who).Start(o), true
}

// errand returns a member's route while that has the squad's order.
func (sq *System) errand(m *squad.Member) *route.Route {
	if r := sq.RouteOf(m.Who); m.Sent && r != nil && r.Ticket() == m.Ticket {
		return r
	}
	return nil
}

func (sq *System) recall(m *squad.Member) {
	if r := sq.errand(m); r != nil {
		r.Stop()
		sq.LetGo(m.Who.Slot())
	}
	m.Sent = false
}

// recallAll stops all that the squad has set going.
func (sq *System) recallAll(s *squad.State) {
	for i := range s.Members {
		sq.repost(&s.Members[i], s.Members[i].Place)
		sq.unseat(s, &s.Members[i])
	}
	if s.Stage == squad.Ferrying {
		sq.heaveTo(s)
	}
}

// middle returns where the squad is: its real leader, or the floor amid its members. If it can, it counts only those
// who can reach the goal, and of those only the ones who are not away.
func (sq *System) middle(s *squad.State) geom.Vec {
	grid := sq.Grid
	if s.Layout.Led {
		return sq.Position[s.Head.Slot()]
	}
	sq.points = sq.points[:0]
	sum, best, floor := geom.Vec{}, 0, grid.Layer(nav.Mover{Class: s.Layout.Mover.Class})
	for i := range s.Members {
		at, worth := sq.Position[s.Members[i].Who.Slot()], 0
		if s.Order.Verb == squad.Go && s.Progress.Active() && floor.Connected(grid.TileAt(at), grid.TileAt(s.Order.Goal)) {
			worth = 2
		}
		if !sq.away(s, &s.Members[i]) {
			worth++
		}
		if worth > best {
			sum, best, sq.points = geom.Vec{}, worth, sq.points[:0]
		}
		if worth == best && hidden.Of(grid).InReach(at) {
			sum, sq.points = sum.Add(at), append(sq.points, at)
		}
	}
	if len(sq.points) == 0 {
		return sq.Position[s.Head.Slot()]
	}
	mean, nearest := sum.Scale(1/float64(len(sq.points))), sq.points[0]
	for _, at := range sq.points {
		if at.Sub(mean).LenSq() < nearest.Sub(mean).LenSq() {
			nearest = at
		}
	}
	if grid.ClearFor(s.Layout.Mover, nearest, mean) {
		return mean
	}
	return nearest
}

// membership returns the squad that a living agent obeys, and its part in it, or nil.
func (sq *System) membership(e table.Entity) (*squad.State, *squad.Member) {
	own, s := paged.Get(&sq.Squads, e.Slot()), sq.squadOf(e)
	if own != nil && own.Layout.Led && (s == nil || own.Progress.Active() || own.Members[0].Leg == squad.Aboard) {
		s = own
	}
	for i := 0; s != nil && i < len(s.Members); i++ {
		if s.Members[i].Who == e {
			return s, &s.Members[i]
		}
	}
	return nil, nil
}

// away reports whether a member is about its own business.
func (sq *System) away(s *squad.State, m *squad.Member) bool {
	r, slot := sq.Ready(m.Who), m.Who.Slot()
	if r == nil || sq.Flags[slot]&(table.HoldsMove|table.Attacking|table.Aboard) != 0 || !sq.able(m.Who) {
		return true
	}
	if own := paged.Get(&sq.Squads, slot); own != nil && own.Progress.Active() != (m.Who == s.Head) {
		return true // a head obeys its own squad while that has an order, and otherwise the one that it is in
	}
	return r.Progress().Active() && r.Ticket() != m.Ticket
}

// drive fills a walker's Move for this frame.
func (sq *System) drive(e table.Entity, move geom.Vec) {
	sq.LetGo(e.Slot()) // its route has ended, and would let go after this
	if move != (geom.Vec{}) {
		sq.Flags[e.Slot()] |= table.Driven
		sq.Drive(e.Slot(), move)
		sq.driven = append(sq.driven, e)
	}
}

// takeBackMoves undoes the last frame's, unless something else has taken the gamepad since.
func (sq *System) takeBackMoves() {
	for _, e := range sq.driven {
		if !sq.Alive(e) {
			continue
		}
		if sq.Flags[e.Slot()]&table.HoldsMove == 0 {
			sq.TakeBack(e.Slot())
		}
		sq.Flags[e.Slot()] &^= table.Driven
	}
	sq.driven = sq.driven[:0]
}

// placeHead moves a virtual leader. It has no body, so the index need not follow it within the frame.
func (sq *System) placeHead(s *squad.State, at geom.Vec) {
	if s.Layout.Led {
		return
	}
	slot := s.Head.Slot()
	sq.Position[slot], sq.Moved = at, true
	if sq.Flags[slot]&table.HostFaces == 0 {
		sq.Turn(slot, s.Heading)
	}
}

// Leader returns the head of the squad that an agent is a member of, or zero.
func (sq *System) Leader(e table.Entity) table.Entity {
	if !sq.Alive(e) || !sq.Alive(paged.Get(&sq.Leaders, e.Slot())) {
		return 0
	}
	return paged.Get(&sq.Leaders, e.Slot())
}

// PlaceInSquad returns where an agent's squad wants it, or false.
func (sq *System) PlaceInSquad(e table.Entity) (geom.Vec, bool) {
	if sq.Alive(e) {
		if s, m := sq.membership(e); m != nil && m.Leg != squad.Aboard && s.Stage != squad.Surrounding && !s.Shuffled {
			return m.Place, true
		}
	}
	return geom.Vec{}, false
}
