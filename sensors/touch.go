package sensors

import (
	"cmp"
	"slices"
)

// Touch describes how an agent feels others nearby, regardless of their stealth, its facing and walls. The zero value
// feels nothing.
type Touch struct {
	// Range is how near their centres must be.
	Range float64
	// Of is whom it feels. Zero means Hostile.
	Of Relation
}

// Feel updates an agent's memory with those that it touches, in agent order, as many as the memory holds.
// One that it also touched the last time is no news. It returns the work units that it has used.
func (s *Scanner) Feel(who Entity, touch Touch, m *Memory) (units int) {
	if !(touch.Range > 0) {
		if m.slow != nil && m.slow.felt != 0 {
			m.slow.felt = s.scene.now
		}
		return 0
	}
	before := m.delay().felt
	m.slow.felt = s.scene.now
	search := s.scene.index.Circle(s.scene.bodies.Position[who.Slot()], touch.Range)
	s.find(&search, s.scene.bodies.Team[who.Slot()], cmp.Or(touch.Of, Hostile))
	s.near = slices.DeleteFunc(s.near, func(e Body) bool {
		rise := s.scene.riseSq(who, e.At, s.scene.profile(e.Who).Altitude)
		return e.Who == who || rise > 0 && rise+e.At.Sub(s.scene.bodies.Position[who.Slot()]).LenSq() > touch.Range*touch.Range
	})
	slices.SortFunc(s.near, func(a, b Body) int { return cmp.Compare(a.Who, b.Who) })

	// Those still in touch are renewed first, so that they do not make way for newcomers.
	fresh := s.near[:0]
	for _, e := range s.near[:min(len(s.near), int(m.room))] {
		if r := m.find(e.Who, Touched); r != nil && r.Time >= before {
			r.Position, r.Velocity, r.Time = s.scene.places[e.Who.Slot()], s.scene.bodies.Velocity[e.Who.Slot()], s.scene.now
		} else {
			fresh = append(fresh, e)
		}
	}
	for _, e := range fresh {
		s.notice(m, s.contact(who, &candidate{Body: e}, Touched))
	}
	return searchUnits + len(s.near)
}
