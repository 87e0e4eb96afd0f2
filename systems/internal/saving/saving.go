// Package saving has snapshots and recordings. A snapshot's image is what the table and the systems write with their Code
// methods, and its lasting state what they export.
package saving

import (
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/patch"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Game is what saving needs of the AI besides its table and its systems.
type Game interface {
	// Settle takes in all that the game has changed. SyncHost only asks the host, and Undo only acts on that, with no hook.
	Settle()
	SyncHost()
	Undo()
	// Restored gives the host the positions.
	Restored()

	// NoticeEdits has the systems look at the grid's edits. GridMoved tells those that have no state of a move, and the
	// version before it.
	NoticeEdits()
	GridMoved(since uint64)

	Relink(table.Entity)
	Release(slot int)
	// LeaveWalls moves agents out of the walls that a grid lacks, and returns them.
	LeaveWalls(before *nav.Grid) []table.Entity
	// Jobs returns how many the game has employed.
	Jobs() int
	// Double returns the saving of an AI like this one, but with no agents and of no consequence.
	Double(*nav.Grid) *System
}

// Bare returns the saving of an AI with default settings. It may be called on any goroutine.
type Bare func(*table.Vocabulary, *nav.Grid) (*System, error)

// System saves and restores one AI.
type System struct {
	*table.Table
	game    Game
	bare    Bare
	systems []table.System

	kept   []kept // by name
	listed *catalogue
	// given is the map as New found it, and level the one that its edits are measured from, which a load changes.
	given, level *level
	dormant      *dormant

	scratch Snapshot
	coder   wire.Coder // kept here so that it does not escape to the heap each time
	coding  coding
	blocks  blocks

	recorder *recorder
	cuts     []patch.Cut
	// Replaying is true during [System.Replay].
	Replaying bool
}

// New returns the system. It alone, besides upkeep, is given the whole table. The systems are in the order of importing.
func New(t *table.Table, systems []table.System, game Game, bare Bare) *System {
	sv := &System{Table: t, game: game, bare: bare, systems: systems, given: levelOf(t.Map)}
	sv.level, sv.blocks.sv, sv.blocks.each = sv.given, sv, sv.blocks.codeEach
	sv.blocks.batches = make([]batch, t.Pool.Count())
	hidden.Of(t.Map).Tenancy().NoteLevel(sv.given.digest)
	t.Touched = func() {
		if sv.dormant != nil && !t.Busy {
			sv.WakeKeys()
		}
	}
	return sv
}
