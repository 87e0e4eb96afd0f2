package turns

import (
	"errors"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Relink drops the state of an agent that has stopped stepping, and the path of one that has lost its route.
func (s *System) Relink(e table.Entity) {
	if !s.Steps(e.Slot()) {
		s.ClearStepper(e.Slot())
	} else if s.Walkers.Route(e.Slot()) == nil {
		s.Stepper(e.Slot()).Path.Clear()
	}
	s.Stirred.Store(true)
}

// Release drops an agent's state.
func (s *System) Release(slot int) { s.ClearStepper(slot) }

// Renumber follows a move of the grid.
func (s *System) Renumber(by nav.Tile) {
	for e := range s.All {
		if s.Steps(e.Slot()) {
			st := s.Stepper(e.Slot())
			st.At, st.Aim = nav.Tile{X: st.At.X + by.X, Y: st.At.Y + by.Y}, nav.Tile{X: st.Aim.X + by.X, Y: st.Aim.Y + by.Y}
		}
	}
	s.version = 0
}

// CodeAgents saves or restores the steppers' state.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	for _, slot := range b.Slots {
		if s.Flags[slot]&table.Piloted != 0 && s.Steps(int(slot)) {
			s.codeAgent(c, int(slot))
		} else if c.Reading() {
			s.ClearStepper(int(slot))
		}
	}
}

func (s *System) codeAgent(c *wire.Coder, slot int) {
	st := s.Stepper(slot)
	wire.Int(c, &st.Points.Left)
	wire.Int(c, &st.Points.Allowance)
	for _, t := range [...]*nav.Tile{&st.At, &st.Aim} {
		wire.Int(c, &t.X)
		wire.Int(c, &t.Y)
	}
	st.Path.Code(c)
	wire.Int(c, &st.Build)
	wire.Int(c, &st.Waited)
	c.Bool(&st.Firm)
	c.Bool(&st.Shuns)
	wire.Int(c, &st.Setback)
	if st.Path.Len() > 0 && s.Walkers.Route(slot) == nil {
		st.Path.Clear()
		c.Fail(errors.New("a saved agent has a path but no route"))
	}
}

// Code writes nothing. After a restore, the paths are checked again.
func (s *System) Code(c *wire.Coder) {
	if c.Reading() {
		s.version, s.Taken, s.early = 0, s.Taken[:0], s.early[:0]
	}
}

// Export adds the points.
func (s *System) Export(out *table.Export) {
	for i, e := range s.Order {
		if s.Steps(e.Slot()) {
			out.Agents[i].Points = s.Stepper(e.Slot()).Points.Left
		}
	}
}

// Import gives them back. Paths are found again.
func (s *System) Import(in *table.Import) error {
	return in.EachAgent(func(a *saved.Agent, slot int, _ *interp.Outcome) error {
		if s.Steps(slot) {
			s.Stepper(slot).Points.Left = a.Points
		}
		return nil
	})
}
