// Package table holds the state of all agents, in columns by slot, and the queues by which systems pass each other work.
//
// The columns come in groups, such as [Bodies] and [Minds]. A system is handed the groups that it reads and writes when it
// is made. A node reaches them through its [Worker].
package table

import (
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Entity is a handle to an agent.
type Entity = entity.ID

// Table is all the groups of columns.
type Table struct {
	Frame
	Roster
	Parts
	Bodies
	Gamepads
	Minds
	Stores
	Sensers
	Walkers
	Steppers
	Crossers
	Occupancy
	Detail
	Ties
	Queues

	visited int // one more than the slot that Visit has lent, if any

	// A restore on the workers has met an agent that needs a column which only the calling goroutine can add.
	needsDetail, needsRoom atomic.Bool
}

// New returns a table with no agents.
func New(v *Vocabulary, grid *nav.Grid, workers int, seed uint64) *Table {
	t := &Table{Frame: Frame{Vocabulary: v, Map: grid, Grid: grid.Apron(), Tile: grid.TileSize(), Pool: pool.New(workers)}}
	t.Roster.t, t.Parts.t, t.Bodies.t, t.Gamepads.t, t.Minds.t, t.Stores.t = t, t, t, t, t, t
	t.Sensers.t, t.Walkers.t, t.Occupancy.t, t.Detail.t, t.Ties.t = t, t, t, t, t
	t.Seed, t.Zones.Grid, t.PerUnit = seed, t.Grid, 1/t.Tile
	t.Layers.Zones = &t.Zones
	t.resolve(&t.noAgent)
	t.Outdate()
	hidden.Of(&t.Scene).Share(&t.Index)
	t.Queues.init(workers)
	t.Occupancy.init()
	t.Crossers.t, t.Steppers.t = t, t
	t.Wake.Agents = t
	return t
}

// Resize sets the number of slots. New ones are vacant.
func (t *Table) Resize(slots int) {
	old := len(t.IDs)
	Fit(&t.IDs, slots)
	Fit(&t.Flags, slots)
	t.Parts.resize(slots)
	t.Bodies.resize(slots)
	paged.Fit(&t.pads, slots)
	paged.Fit(&t.buttons, slots)
	Fit(&t.Unshown, slots)
	t.Minds.resize(slots)
	paged.Fit(&t.joined, slots)
	t.Sensers.resize(slots)
	paged.Fit(&t.Legs, slots)
	paged.Fit(&t.routes, slots)
	paged.Fit(&t.movements, slots)
	paged.Fit(&t.steppers, slots)
	paged.Fit(&t.userOf, slots)
	paged.Fit(&t.Tiers, slots)
	t.Ties.resize(slots)
	for slot := old; slot < slots; slot++ {
		t.Vacate(slot)
	}
}

// Vacate blanks a slot whose systems have let go of it.
func (t *Table) Vacate(slot int) {
	t.IDs[slot], t.Flags[slot] = 0, 0
	t.Parts.vacate(slot)
	t.Bodies.vacate(slot)
	paged.Clear(&t.pads, slot)
	paged.Clear(&t.buttons, slot)
	t.Unshown[slot] = false
	t.Minds.vacate(slot)
	t.Settings[slot] = nil
	t.SetLook(slot, clock.Never, clock.Never)
	paged.Clear(&t.NextReport, slot)
	paged.Clear(&t.joined, slot)
	paged.Clear(&t.Tiers, slot)
	t.Ties.vacate(slot)
}

// System is what the table's upkeep and a snapshot ask of each system.
type System interface {
	// Relink starts afresh what the game has added to an agent or overwritten, and frees what it has taken away.
	Relink(Entity)
	// Release frees all that the system holds for a slot whose agent is gone.
	Release(slot int)
	// Renumber follows a move of the grid, which has added some numbers to each tile's.
	Renumber(by nav.Tile)

	// CodeAgents saves or restores the system's part of some agents.
	CodeAgents(*wire.Coder, *Batch)
	// Code is for lasting state that belongs to no agent, and CodeJobs for work in progress.
	Code(*wire.Coder)
	CodeJobs(*wire.Coder)
	// Export and Import convert the system's lasting state.
	Export(*Export)
	Import(*Import) error
}

// Plain is embedded in a [System] for the methods that it has no use for.
type Plain struct{}

// Relink does nothing.
func (Plain) Relink(Entity) {}

// Release does nothing.
func (Plain) Release(int) {}

// Renumber does nothing.
func (Plain) Renumber(nav.Tile) {}

// CodeAgents does nothing.
func (Plain) CodeAgents(*wire.Coder, *Batch) {}

// Code does nothing.
func (Plain) Code(*wire.Coder) {}

// CodeJobs does nothing.
func (Plain) CodeJobs(*wire.Coder) {}

// Fit sets the length of a flat column. It grows by 3% at a time, since spare room counts towards every agent.
func Fit[T any](column *[]T, slots int) {
	if slots > cap(*column) {
		grown := make([]T, slots, slots+min(max(slots/32, 256), slots))
		copy(grown, *column)
		*column = grown
	}
	*column = (*column)[:slots]
}
