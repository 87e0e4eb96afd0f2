package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/planner/bt"
)

// Minds is what agents think with: their boards, their places in their trees, and when those must next run.
type Minds struct {
	// Wake and ServeAt say when a tree's tick and its services are due. A board wakes its agent by writing there.
	Wake    boards.WakeList
	ServeAt []clock.Time
	Board   []*components.Blackboard // nil for an agent that needs none
	Rand    []rng.Stream

	ClaimedAnswers query.Claims

	// Words lends the cursors their memory.
	Words   slab.Words
	cursors paged.Column[interp.Cursor]
	buffers paged.Column[query.Buffer]
	t       *Table
}

func (m *Minds) resize(slots int) {
	Fit(&m.Wake.At, slots)
	Fit(&m.Wake.Writes, slots)
	Fit(&m.Wake.Dirty, slots)
	Fit(&m.ServeAt, slots)
	Fit(&m.Board, slots)
	Fit(&m.Rand, slots)
	paged.Fit(&m.cursors, slots)
	paged.Fit(&m.buffers, slots)
}

func (m *Minds) vacate(slot int) {
	m.bindBoard(slot, nil)
	m.Wake.At[slot], m.Wake.Dirty[slot], m.ServeAt[slot] = clock.Never, false, clock.Never
	if c := paged.Peek(&m.cursors, slot); c != nil {
		c.Reset(nil, &m.Words)
	}
}

func (m *Minds) bindBoard(slot int, board *components.Blackboard) {
	old := m.Board[slot]
	if old == board {
		return
	}
	for _, b := range [...]*components.Blackboard{old, board} {
		if b != nil {
			boards.Unlink(b)
		}
	}
	m.Board[slot] = board
}

// Cursor returns an agent's place in its tree, or nil.
func (m *Minds) Cursor(slot int) *interp.Cursor {
	if m.t.Flags[slot]&HasCursor == 0 {
		return nil
	}
	return paged.At(&m.cursors, slot)
}

// OpenCursor returns a slot's cursor, whether or not it is in use.
func (m *Minds) OpenCursor(slot int) *interp.Cursor { return paged.Open(&m.cursors, slot) }

// LinkCursor joins an agent's TreeCursor, if that has been made, to its cursor.
func (m *Minds) LinkCursor(slot int) {
	if b := m.t.Bound(slot); b.TreeCursor != nil {
		m.t.doubt(slot)
		cursor := paged.At(&m.cursors, slot)
		b.Tree = (*bt.Tree)(cursor.Tree())
		*hidden.Of(b.TreeCursor) = state.Cursor{Link: state.NewLink(cursor, &b.Generation), Request: (*interp.Tree)(b.Tree).Request()}
	}
}

// Signal wakes the tasks that wait for an agent's route, query, claim or squad.
func (m *Minds) Signal(slot int) {
	if c := m.Cursor(slot); c != nil {
		c.Signal()
		m.Wake.At[slot] = 0
	}
}

// Classify decides whether an agent's tree may run on the workers.
func (m *Minds) Classify(slot int) {
	c := m.Cursor(slot)
	m.t.Flags[slot].Set(SerialTree, c != nil && !c.ParallelSafe())
}

// Buffer returns an agent's query, or nil.
func (m *Minds) Buffer(slot int) *query.Buffer {
	if m.t.Flags[slot]&HasBuffer == 0 {
		return nil
	}
	return paged.At(&m.buffers, slot)
}

// OpenBuffer returns a slot's buffer, whether or not it is in use.
func (m *Minds) OpenBuffer(slot int) *query.Buffer { return paged.Open(&m.buffers, slot) }

// LinkBuffer joins an agent's QueryBuffer, if that has been made, to its buffer.
func (m *Minds) LinkBuffer(slot int) {
	if b := m.t.Bound(slot); b.QueryBuffer != nil {
		*hidden.Of(b.QueryBuffer) = state.NewLink(paged.At(&m.buffers, slot), &b.Generation)
	}
}
