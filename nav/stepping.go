package nav

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
)

// Stepping is the rules of an agent that steps from tile to tile. The zero value steps eight ways, cuts no corner, and
// pays as much for a diagonal step as for a straight one.
type Stepping struct {
	// Diagonals is which diagonal steps it may take. On a four-way grid it takes none.
	Diagonals Diagonals
	// DiagonalCost multiplies the cost of a diagonal step, by 1 to 2. Zero means 1.
	DiagonalCost float64
	// ActionPoints has it start each turn with just that turn's points, and do only what it can pay for. Otherwise it acts
	// whenever it has a whole point, and carries a fraction or a debt into the next turn.
	ActionPoints bool
}

// Diagonals is a rule for diagonal steps, each of which passes between two other tiles.
type Diagonals uint8

const (
	// ClearCorners needs both of those to be open.
	ClearCorners Diagonals = iota
	// CutCorners needs one.
	CutCorners
	// Squeeze needs neither. An agent of more than one tile only cuts corners.
	Squeeze
	// NoDiagonals steps four ways.
	NoDiagonals
)

// Step is an agent's move from one tile to another.
type Step struct {
	Who entity.ID
	// From and To are where its middle was and is, in the game's units.
	From, To geom.Vec
	Kind     StepKind
	// Round counts from 0 in each turn. An agent acts once in a round, so the steps of one can be shown together.
	Round int
	// Link is the one that it has crossed, or 0.
	Link LinkID
}

// StepKind is how a [Step] came about.
type StepKind uint8

const (
	// Stepped is an agent going its own way.
	Stepped StepKind = iota
	// Swapped is one of two friends trading tiles. The other's step is next to it in the list.
	Swapped
	// MadeWay is an agent stepping aside or back for a friend that cannot swap with it.
	MadeWay
	// Displaced is an agent being put on the nearest free tile, since its own was taken or shut, or a friend has
	// squeezed past in the step before. That may be any way off.
	Displaced
	// Slipped is an agent getting past large friends that have no room to make way, to the first place beyond them on its
	// path. That is more than one tile off.
	Slipped
)

func (k StepKind) String() string {
	return [...]string{"stepped", "swapped", "made way", "displaced", "slipped", "invalid"}[min(k, Slipped+1)]
}
