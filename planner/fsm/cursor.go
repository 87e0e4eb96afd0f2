package fsm

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
)

// Cursor is one agent's place in a machine. The zero value has not started. It holds no pointer, so a copy is
// a snapshot, and it may be part of a task's memory.
type Cursor struct {
	cursorView                          //lint:ignore U1000 hidden.Of reaches it
	since      [MaxDepth + 1]clock.Time // when each active state was entered, by depth
	raised     uint64
	leaf       uint64 // an ID, as a whole word so that the cursor has no padding
}

type (
	cursorView = hidden.View[*machinery]
	machinery  Cursor
)

// State returns the innermost active state, or 0 if the machine has not started.
func (c *Cursor) State() ID { return ID(c.leaf) }

// Raise makes an event happen. It is kept until a transition takes it or an update takes no transition; raising it
// again meanwhile adds nothing. Hooks may call Raise.
func (c *Cursor) Raise(e Event) {
	if e == 0 || e > MaxEvents {
		panic(fmt.Sprintf("fsm: events run from 1 to %d, but %d was raised", MaxEvents, e))
	}
	c.raised |= e.bit()
}

func (e Event) bit() uint64 { return 1 << (e - 1) } // 0 for no event

// Code saves or restores the cursor, as part of a game's kept state.
func (c *Cursor) Code(w *wire.Coder) {
	for i := range c.since {
		wire.Int(w, &c.since[i])
	}
	wire.Int(w, &c.raised)
	wire.Int(w, &c.leaf)
}

// Progress returns when the active state at each depth was entered, and a bit for each event that has been raised.
// It is for snapshots.
func (c *machinery) Progress() (since [MaxDepth + 1]clock.Time, raised uint64) {
	return c.since, c.raised
}

// Resume is the inverse of Progress, and puts the cursor in a state that has none inside it.
func (c *machinery) Resume(state ID, since [MaxDepth + 1]clock.Time, raised uint64) {
	c.since, c.raised, c.leaf = since, raised, uint64(state)
}
