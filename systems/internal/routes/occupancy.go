package routes

import (
	"github.com/noumiso/noumiso/systems/internal/table"
)

// updateOccupancy has each agent hold the tiles that it should, if the map is tracked.
func (s *System) updateOccupancy() {
	if !s.Tracked {
		return
	}
	s.Track()
	table.Fit(&s.due, len(s.IDs))
	s.Each(s.measure)
	for slot, due := range s.due {
		s.Occupy(slot, due)
	}
}

func (s *System) measureSlots(_, lo, hi int) {
	for slot := lo; slot < hi; slot++ {
		switch f := s.Flags[slot]; {
		case s.IDs[slot] != 0 && f&table.Attacking != 0: // it holds the place that it has reserved
			s.due[slot] = s.Occupied(slot)
		case s.IDs[slot] == 0 || f&(table.Walking|table.Driven|table.Aboard) != 0:
			s.due[slot] = table.Footprint{}
		default:
			s.due[slot] = s.Under(slot, s.Position[slot])
		}
	}
}
