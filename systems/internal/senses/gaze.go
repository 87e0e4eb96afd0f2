package senses

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// lookRound is for how many seconds a side-view agent looks all round for one that it has lost sight of.
const lookRound = 2

// gaze returns the direction in which an agent looks.
func (s *System) gaze(m *mind) geom.Vec {
	slot := m.who.Slot()
	if s.Flags[slot]&(table.Piloted|table.Aiming) == table.Piloted && s.Vocabulary.Movement(m.w.MovementOf(slot)).Sideways {
		if to, ok := s.follow(m); ok {
			return to
		}
	}
	return s.Facing[slot]
}

// follow returns the direction of the agent that a side-view one is watching or has just lost, if nothing hides that.
// Such a viewer faces only left or right, so it would otherwise lose whoever jumps over it.
func (s *System) follow(m *mind) (geom.Vec, bool) {
	r := m.Recall(sensors.Filter{Senses: sensors.Seen, Within: lookRound}, s.Seconds)
	if r == nil || !s.Alive(r.Who) {
		return geom.Vec{}, false
	}
	from, at := s.Position[m.who.Slot()], s.Position[r.Who.Slot()]
	to := m.w.Middle(r.Who, at).Sub(m.w.Middle(m.who, from))
	return to.Unit(), to.IsFinite() && to != geom.Vec{} && (r.InView || m.w.InLine(m.who, from, r.Who, at))
}
