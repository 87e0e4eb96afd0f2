package systems

import (
	"slices"

	rt "github.com/noumiso/noumiso/internal/engine/route"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// enlist replaces a squad's members. Those who stay keep their part in its order.
func (sq *squads) enlist(s *squad.State, members []Entity) {
	t := &sq.ai.table
	s.Members, s.Shuffled = slices.DeleteFunc(s.Members, func(m squad.Member) bool {
		return m.Who != s.Head && !slices.Contains(members, m.Who) && sq.dismiss(s, &m)
	}), true
	for _, e := range members {
		if !t.Alive(e) || e == s.Head || t.rows[e.Slot()].leader == s.Head {
			continue
		}
		if old := sq.squadOf(e); old != nil {
			old.Members, old.Shuffled = slices.DeleteFunc(old.Members, func(m squad.Member) bool { return m.Who == e && sq.dismiss(old, &m) }), true
		}
		t.rows[e.Slot()].leader, s.Members = s.Head, append(s.Members, squad.Member{Who: e})
	}
}

// dismiss lets a member go, and returns true for the caller to drop it.
func (sq *squads) dismiss(s *squad.State, m *squad.Member) bool {
	if t := &sq.ai.table; t.Alive(m.Who) {
		if sq.recall(m); m.Who != s.Head {
			t.rows[m.Who.Slot()].leader = 0
		}
		sq.unseat(s, m)
	}
	return true
}

// squadOf returns the squad that a living agent is a member of, or nil.
func (sq *squads) squadOf(e Entity) *squad.State {
	if t := &sq.ai.table; t.rows[e.Slot()].leader != 0 {
		if i := sq.find(t.rows[e.Slot()].leader); i < len(sq.all) {
			return sq.all[i]
		}
	}
	return nil
}

// Leader returns the head of the squad that an agent is a member of, or zero.
func (ai *AI) Leader(e Entity) Entity {
	if t := &ai.table; t.Alive(e) && t.Alive(t.rows[e.Slot()].leader) {
		return t.rows[e.Slot()].leader
	}
	return 0
}

// muster drops the dead and lays the slots out anew if need be, and reports whether it has.
func (sq *squads) muster(s *squad.State) bool {
	t, tile, head := &sq.ai.table, sq.ai.config.Grid.TileSize(), sq.head(s)
	before, layout := len(s.Members), squad.Layout{Formation: head.Squad.Formation, Led: sq.ai.Radius(s.Head) > 0}
	s.Members = slices.DeleteFunc(s.Members, func(m squad.Member) bool {
		return !t.Alive(m.Who) || m.Who == s.Head && !layout.Led && sq.dismiss(s, &m)
	})
	if layout.Led && !s.Layout.Led {
		s.Members = slices.Insert(s.Members, 0, squad.Member{Who: s.Head})
	}
	// Places must differ even for members with no bodies, and the class must not change as they trade slots.
	layout.Mover.Radius = float64(tile / 8)
	eldest := ^Entity(0)
	for _, m := range s.Members {
		agent := t.rows[m.Who.Slot()].Agent
		radius, _ := size(agent, tile)
		if layout.Mover.Radius = max(layout.Mover.Radius, min(radius, nav.MaxRadius*tile)); m.Who < eldest {
			eldest, layout.Mover.Class = m.Who, agent.Class
		}
	}
	if !s.Shuffled && len(s.Members) == before && layout.Led == s.Layout.Led && layout.Mover == s.Layout.Mover &&
		layout.Formation.Equal(s.Layout.Formation) {
		return false
	}
	s.Shuffled, s.Layout = false, layout
	s.Lay(sq.ai.config.Grid)
	return true
}

// walker returns the row of an agent whose route can take an order now, or nil.
func (t *Table) walker(e Entity) *row {
	if t.Alive(e) && t.flags[e.Slot()]&rebound == 0 && t.rows[e.Slot()].route != nil {
		return &t.rows[e.Slot()]
	}
	return nil
}

// able reports whether a living agent has a route, a speed and a place on the grid.
func (sq *squads) able(e Entity) bool {
	b := sq.ai.body(e)
	return sq.ai.routes.route(e) != nil && b.Speed > 0 && sq.ai.config.Grid.TileAt(b.Position).X >= 0
}

// away reports whether a member is about its own business.
func (sq *squads) away(s *squad.State, m *squad.Member) bool {
	t := &sq.ai.table
	r := t.walker(m.Who)
	switch {
	case r == nil || t.flags[m.Who.Slot()]&(holdsMove|attacking|aboard) != 0 || !sq.able(m.Who):
		return true
	case r.squad != nil && r.squad.Progress.Active() != (m.Who == s.Head):
		return true // a head obeys its own squad while that has an order, and otherwise the one that it is in
	}
	return r.route.Progress().Active() && r.route.Ticket() != m.Ticket
}

// send gives an order to the route of a member that is not away.
func (sq *squads) send(m *squad.Member, o nav.Order) {
	m.Ticket, m.Sent = sq.ai.actors[0].claimRoute(m.Who).Start(o), true
}

// errand returns a member's route while that has the squad's order.
func (sq *squads) errand(m *squad.Member) *rt.Route {
	if route := sq.ai.routes.route(m.Who); m.Sent && route != nil && route.Ticket() == m.Ticket {
		return route
	}
	return nil
}

func (sq *squads) recall(m *squad.Member) {
	if route := sq.errand(m); route != nil {
		route.Stop()
		sq.ai.letGo(m.Who.Slot())
	}
	m.Sent = false
}

// recallAll stops all that the squad has set going.
func (sq *squads) recallAll(s *squad.State) {
	for i := range s.Members {
		sq.repost(&s.Members[i], s.Members[i].Place)
		sq.unseat(s, &s.Members[i])
	}
	if s.Stage == squad.Ferrying {
		sq.heaveTo(s)
	}
}

// drive fills a walker's Move for this frame.
func (sq *squads) drive(e Entity, move geom.Vec) {
	t, r := &sq.ai.table, &sq.ai.table.rows[e.Slot()]
	if t.flags[e.Slot()]&walking != 0 { // its route has ended, and would let go after this
		sq.ai.letGo(e.Slot())
	}
	if move != (geom.Vec{}) {
		t.flags[e.Slot()] |= driven
		r.Intent.Move, t.wrote[e.Slot()], sq.driven = move, move, append(sq.driven, e)
	}
}

// letGo takes back the last frame's moves, unless something else has taken the gamepad since.
func (sq *squads) letGo() {
	t := &sq.ai.table
	for _, e := range sq.driven {
		if !t.Alive(e) {
			continue
		}
		if r := &t.rows[e.Slot()]; r.Intent != nil && r.Intent.Move == t.wrote[e.Slot()] && t.flags[e.Slot()]&holdsMove == 0 {
			r.Intent.Move = geom.Vec{}
		}
		t.flags[e.Slot()] &^= driven
	}
	sq.driven = sq.driven[:0]
}

func (ai *AI) body(e Entity) group.Body {
	t := &ai.table
	b := group.Body{Position: t.position[e.Slot()], Velocity: t.velocity[e.Slot()]}
	b.Radius, b.Speed = size(t.rows[e.Slot()].Agent, ai.config.Grid.TileSize())
	return b
}

// middle returns where the squad is: its real leader, or the floor amid its members. If it can, it counts only those
// who can reach the goal, and of those only the ones who are not away.
func (sq *squads) middle(s *squad.State) geom.Vec {
	t, grid := &sq.ai.table, sq.ai.config.Grid
	if s.Layout.Led {
		return t.position[s.Head.Slot()]
	}
	sq.points = sq.points[:0]
	sum, best, floor := geom.Vec{}, 0, grid.Layer(nav.Mover{Class: s.Layout.Mover.Class})
	for i := range s.Members {
		at, worth := t.position[s.Members[i].Who.Slot()], 0
		if s.Order.Verb == squad.Go && s.Progress.Active() && floor.Connected(grid.TileAt(at), grid.TileAt(s.Order.Goal)) {
			worth = 2
		}
		if !sq.away(s, &s.Members[i]) {
			worth++
		}
		if worth > best {
			sum, best, sq.points = geom.Vec{}, worth, sq.points[:0]
		}
		if worth == best && grid.TileAt(at).X >= 0 {
			sum, sq.points = sum.Add(at), append(sq.points, at)
		}
	}
	if len(sq.points) == 0 {
		return t.position[s.Head.Slot()]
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

// placeHead moves a virtual leader.
func (sq *squads) placeHead(s *squad.State, at geom.Vec) {
	if t, slot := &sq.ai.table, s.Head.Slot(); !s.Layout.Led {
		if t.position[slot], sq.ai.warped = at, true; t.flags[slot]&hostFaces == 0 {
			t.turn(slot, s.Heading)
		}
	}
}

// PlaceInSquad returns where an agent's squad wants it, or false if it is in none, or is aboard or surrounding someone.
func (ai *AI) PlaceInSquad(e Entity) (geom.Vec, bool) {
	if ai.table.Alive(e) {
		if s, m := ai.squads.membership(e); m != nil && m.Leg != squad.Aboard && s.Stage != squad.Surrounding && !s.Shuffled {
			return m.Place, true
		}
	}
	return geom.Vec{}, false
}

// membership returns the squad that a living agent obeys, and its part in it, or nil.
func (sq *squads) membership(e Entity) (*squad.State, *squad.Member) {
	own, s := sq.ai.table.rows[e.Slot()].squad, sq.squadOf(e)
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
