package links

import (
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// wait is the step of one who has not been called. It may have to give way to those who come out, and these cannot go round it
// while they are passing.
func (s *System) wait(w waiter, givesWay, passing bool) {
	s.lookAhead(w, givesWay)
	w.Backing = givesWay && (w.Backing || passing && w.inside)
	s.hold(w, w.inside || w.Behind || w.Backing)
	if w.Backing {
		s.standBack(w)
	}
}

func (s *System) hold(w waiter, held bool) {
	slot := w.Who.Slot()
	if held != w.Held {
		w.Held = held
		s.Route(slot).Hold(held)
		s.Hasten(slot)
	}
}

// standBack walks a waiter away from the link, for this frame.
func (s *System) standBack(w waiter) {
	const pace = 0.75
	slot := w.Who.Slot()
	away := s.Route(slot).Heading(s.Grid, s.Position[slot]).Scale(-1)
	if way := w.To.Sub(w.From).Unit(); w.there || w.inside && away.Dot(way) > 0.7 {
		away = way.Scale(-1)
	}
	if s.Flags[slot]&table.Blends == 0 {
		s.Drive(slot, away.Scale(pace))
	}
}

// lookAhead notes whether a waiter has come up to one who stands in the queue. If it must give way, it also notes whether it
// meets one who has come out of the link, or who backs off for such a one. So a whole file leaves a passage.
func (s *System) lookAhead(w waiter, givesWay bool) {
	if every := uint64(max(lookEvery/s.Slice, 1)); (uint64(s.Number)+w.Who.Serial())%every != 0 {
		return
	}
	slot := w.Who.Slot()
	at := s.Position[slot]
	heading := s.Route(slot).Heading(s.Grid, at)
	meets := func(test func(u *table.User, other int) bool) bool {
		return s.touching(slot, at, spacing, func(other int) bool {
			u, there := s.UserOf(other), s.Position[other]
			return there.Sub(at).Unit().Dot(heading) > 0.5 && (u == nil || u.Link == w.Link && there.Dist(w.From) < at.Dist(w.From)) && test(u, other)
		}) != 0
	}
	w.Behind = meets(func(u *table.User, _ int) bool { return u != nil && u.Held })
	w.Backing = givesWay && meets(func(u *table.User, other int) bool {
		if u != nil {
			return u.Backing || u.Back != w.Back && u.Stage == nav.Passing
		}
		r := s.Route(other)
		return r != nil && r.Link() == w.Link && r.Progress() == nav.Moving && r.Heading(s.Grid, s.Position[other]).Dot(heading) < 0
	})
}
