package turns

import (
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// TryStep is what systems.AI documents. The table has been settled.
func (s *System) TryStep(e table.Entity, by nav.Tile) (other table.Entity, moved bool) {
	if !s.Alive(e) {
		return 0, false
	}
	if !s.Steps(e.Slot()) {
		panic("noumiso: TryStep needs an agent that steps from tile to tile: set Config.Turns, or give it a Movement from Stepping")
	}
	s.seat()
	b := &s.bodies[e.Slot()]
	if !b.placed {
		return 0, false
	}
	move, legal := b.ground.Push(b.tile, by)
	if !legal {
		return 0, false
	}
	from, to := b.tile, move.To
	friend := s.blocker(b, to)
	if friend != nil && (move.Link != 0 || !s.obliges(friend, b) || !trades(b, friend, to)) {
		return friend.who, false
	}
	s.release(b)
	b.Path.Clear()
	if friend == nil {
		s.shift(b, move, nav.Stepped)
		return 0, true
	}
	s.release(friend)
	friend.Path.Clear()
	s.shift(b, move, nav.Swapped)
	s.shift(friend, tiles.Move{To: from}, nav.Swapped)
	return friend.who, true
}

// Occupant is what systems.AI documents.
func (s *System) Occupant(t nav.Tile) table.Entity {
	s.Refresh()
	s.survey()
	if slot := s.board.Holder(s.Grid.TileAt(s.Map.Center(t))); slot != tiles.Nobody {
		return s.bodies[slot].who
	}
	return 0
}

// PointsOf is what systems.AI.Points documents.
func (s *System) PointsOf(e table.Entity) (points float64, steps bool) {
	if !s.Alive(e) || !s.Steps(e.Slot()) {
		return 0, false
	}
	return s.Stepper(e.Slot()).Points.Count(), true
}
