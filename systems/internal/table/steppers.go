package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// Steppers is the state of the agents that step from tile to tile.
type Steppers struct {
	// TurnBased says that a frame is a turn, and that an agent with no Movement steps.
	TurnBased bool
	steppers  paged.Column[Stepper]
	t         *Table
}

// Stepping is the settings of their Movements.
type Stepping nav.Stepping

// Digest is the same for all, since a saved step is checked before it is taken.
func (*Stepping) Digest() uint64 { return rng.Golden }

// Stepper is what one of them keeps from turn to turn.
type Stepper struct {
	Points tiles.Points
	// At is the tile of its layer that it has been given, unless Build is zero. Path starts there, and was found for a goal at Aim.
	At, Aim nav.Tile
	Path    tiles.Path
	Build   uint32 // the class, size and Movement that those are for
	Waited  uint32 // turns for which others have barred its next step
	Firm    bool   // it goes round those who stand, however far that is
	Shuns   bool   // it goes round those who will not make way, however far that is, but not round friends who will
	Setback uint8  // rises when it is turned off its path, and falls with each step along that
}

// TakeTurns makes a new table turn-based.
func (t *Table) TakeTurns() {
	t.TurnBased, t.noAgent = true, components.Agent{}
	t.resolve(&t.noAgent)
	hidden.Of(t.Map).SeeByTiles()
}

// Steps reports whether an agent steps from tile to tile, as of the last sync.
func (s *Steppers) Steps(slot int) bool {
	return s.t.Flags[slot]&Piloted != 0 && (s.t.MovementOf(slot) == 0 || s.StepsBy(s.t.MovementOf(slot)))
}

// StepsBy reports whether a Movement is from tile to tile.
func (s *Steppers) StepsBy(m components.Movement) bool {
	if m == 0 || int(m) > len(s.t.Vocabulary.Movements) {
		return m == 0 && s.TurnBased
	}
	_, steps := s.t.Vocabulary.Movement(m).Settings.(*Stepping)
	return steps
}

// Stepper returns the state of one that does.
func (s *Steppers) Stepper(slot int) *Stepper { return paged.Open(&s.steppers, slot) }

// ClearStepper blanks that of any agent.
func (s *Steppers) ClearStepper(slot int) { paged.Clear(&s.steppers, slot) }

// Spend is what systems.Actor documents.
func (w *Worker) Spend(points float64) bool {
	return !w.Steps(w.Slot) || w.Stepper(w.Slot).Points.Spend(points)
}
