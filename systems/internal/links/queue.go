package links

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Distances are in tiles, and times in seconds.
const (
	clearance  = 0.4  // between the rims of those who wait and of one who passes the link's end
	frontRank  = 2    // how deep the front of a queue is
	spacing    = 0.3  // between rims in a queue
	seniority  = 0.25 // how much nearer a second of waiting counts as
	turnLength = 4    // for which one direction keeps a link that the other wants
	lastCall   = 12   // when those who were called in that turn lose their chance
	idleAfter  = 2    // a link that nobody has used for so long is no excuse for those who have been called
	lookEvery  = 0.1  // how often a waiter looks at who is ahead
)

// gate is whose turn it is at a link. The two directions take turns, so that those who come out do not meet a crowd that
// presses in.
type gate struct {
	link nav.LinkID
	back bool    // the direction whose turn it is
	turn float64 // how long that has lasted
	idle float64 // since anyone was on the link, or waited there for room
	halt float64 // for how long one who is frozen has stood on the link
}

// waiter is a user in the queue, as it stands in this frame.
type waiter struct {
	*table.User
	rank   float64 // the lowest is called first
	inside bool    // it stands where others need to pass
	there  bool    // it has come to the link
	front  bool    // it is in the front rank, with no wall between it and the link
}

// call decides who in a link's queue may go up to it and who must stand, and starts those who have come to it.
func (s *System) call(g *gate, link *nav.Link, users []table.User) {
	crossing := s.lineUp(link, users)
	closing := g.takeTurns(s.waiters, crossing)
	places := len(users)
	if link.Shut { // one is enough to open a door
		places = 1 - crossing
	} else if link.Capacity > 0 {
		places = link.Capacity - crossing
	}
	beingLeft := crossing == 0 && g.turn < lastCall && takesTime(link) && s.beingLeft(g)
	if beingLeft {
		places = 0
	}
	if places < len(s.waiters) {
		slices.SortFunc(s.waiters, func(a, b waiter) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.Who, b.Who)) })
	}
	for _, w := range s.waiters {
		w.Called = places > 0 && w.Back == g.back && (!closing || g.finishes(w)) && (w.there || !s.frozen(w.Who.Slot())) || s.needsNoTurn(w, link)
		w.Excused = !w.Called || g.idle < idleAfter
		if !w.Called {
			s.wait(w, w.Back != g.back || beingLeft, takesTime(link))
			continue
		}
		w.Behind, w.Backing = false, false
		s.hold(w, false)
		places--
		if w.there || link.Capacity > 1 && s.boards(w, users) {
			g.idle = 0
			s.begin(w.User, link)
		}
	}
}

// lineUp lists those who wait, and returns how many are on the link.
func (s *System) lineUp(link *nav.Link, users []table.User) (crossing int) {
	const unseen = 1000 // one that is round a corner comes after all who are not
	widest := 0.0
	for i := range users {
		if users[i].Who != 0 {
			widest = max(widest, s.radius(users[i].Who.Slot()))
		}
	}
	s.waiters = s.waiters[:0]
	for i := range users {
		u := &users[i]
		if u.Stage != nav.Queueing {
			crossing++
		}
		if u.Who == 0 || u.Stage != nav.Queueing {
			continue
		}
		slot := u.Who.Slot()
		at, end := s.Grid.ToTiles(s.Position[slot]), s.Grid.ToTiles(u.From)
		distance, standoff := at.Dist(end), s.radius(slot)+float64(2*widest)+clearance
		w := waiter{User: u, rank: distance - float64(seniority*u.Seconds)}
		w.front = distance <= standoff+frontRank && s.floor(slot).Clear(at, end, 0)
		w.inside = w.front && distance <= standoff
		r := s.Route(slot)
		w.there = r.AtLink(s.Grid, u.Hop, s.Position[slot]) ||
			w.front && takesTime(link) && r.BoundFor(s.Grid, u.Hop) && s.onLine(u, slot, widest)
		switch {
		case w.there: // nobody could get past it
			w.rank = at.Dist(s.Grid.ToTiles(u.To)) - unseen*unseen
		case !w.front:
			w.rank = distance + unseen
		}
		s.waiters = append(s.waiters, w)
	}
	return crossing
}

// onLine reports whether an agent is past the near end of a user's link, and in the way of a body that passes.
func (s *System) onLine(u *table.User, slot int, radius float64) bool {
	way, offset := u.To.Sub(u.From).Unit(), s.Position[slot].Sub(u.From).Scale(s.PerUnit)
	return offset.Dot(way) > 0 && math.Abs(offset.Dot(way.Perp())) < s.radius(slot)+radius
}

// beingLeft reports whether one who has come out in the last turn has yet to get off the link's line. In a passage it could
// not, unless those whose turn it is stand back.
func (s *System) beingLeft(g *gate) bool {
	i := slices.IndexFunc(s.waiters, func(w waiter) bool { return w.Back == g.back && w.front })
	if i < 0 {
		return false
	}
	u := s.waiters[i].User
	slot := u.Who.Slot()
	return s.touching(slot, u.From, frontRank, func(other int) bool {
		r := s.Route(other)
		return r != nil && r.Link() == u.Link && r.Progress().Active() && s.Motion[other].Speed > 0 && s.UserOf(other) == nil &&
			s.onLine(u, other, s.radius(slot))
	}) != 0
}

// takeTurns changes the direction if that is due, and reports whether the present turn is drawing to its end.
func (g *gate) takeTurns(waiters []waiter, crossing int) (closing bool) {
	var ours, oursInFront, theirsInFront, finishing, leaving bool
	for _, w := range waiters {
		if w.Back == g.back {
			ours, oursInFront, finishing = true, oursInFront || w.front, finishing || g.finishes(w)
		} else {
			theirsInFront, leaving = theirsInFront || w.front, leaving || w.Backing && !w.front && g.turn < 2*lastCall
		}
	}
	closing = theirsInFront && g.turn > turnLength
	if crossing == 0 && !leaving && len(waiters) > 0 && (!ours || theirsInFront && !oursInFront || closing && !finishing) {
		g.back, g.turn, g.idle = !g.back, 0, 0
		return false
	}
	return closing
}

// finishes reports whether a waiter may still cross in a turn that is closing, since it would be in the way if it stayed.
func (g *gate) finishes(w waiter) bool { return w.Called && w.inside && g.turn < lastCall }

// needsNoTurn is true of one with no body, at a link that it crosses at once.
func (s *System) needsNoTurn(w waiter, link *nav.Link) bool {
	return s.radius(w.Who.Slot()) == 0 && !takesTime(link) && !acts(link)
}

// boards reports whether a waiter has come up to one who stands at the link for its Action, as at a lift.
func (s *System) boards(w waiter, users []table.User) bool {
	slot := w.Who.Slot()
	r, at := s.Route(slot), s.Position[slot]
	if !w.front || !r.BoundFor(s.Grid, w.Hop) {
		return false
	}
	for i := range users {
		if u := &users[i]; u.Stage == nav.Acting && s.gap(slot, at, u.Who.Slot()) < spacing {
			return true
		}
	}
	return false
}
