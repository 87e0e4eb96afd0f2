package routes

import (
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// queueForLink puts an agent in the queue of the link that it is bound for, if it is near that or touches one who is in it.
func (s *System) queueForLink(who table.Entity) {
	const touching = 0.5 // tiles between rims
	slot := who.Slot()
	var walker route.Walker
	s.fill(&walker, slot)
	r := s.Route(slot)
	hop, bound := r.LinkAhead(s.Grid, &walker)
	if walker.Place != nil && walker.Place.Hop == hop {
		return
	}
	if walker.Place != nil {
		s.Dequeue(slot)
	}
	queues := func(other int) bool { return s.UserOf(other) != nil && s.UserOf(other).Link == hop.Link }
	if bound && (r.NearLink(s.Grid, &walker) || s.nearest(who, walker.Position, touching, queues) != 0) {
		s.Enqueue(who, hop)
	}
}

// linkTraffic is within how many tiles those who use a link hold an agent up. They come and go, so none need be touching it.
const linkTraffic = 1.5

// busyAtLink reports whether an agent is on a link or waits for one that is in use, and so will be out of the way in time.
func (s *System) busyAtLink(slot int) bool {
	u := s.UserOf(slot)
	return u != nil && (u.Excused || u.Stage != nav.Queueing)
}
