package query

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

type state uint8

const (
	idle    state = iota
	drafted       // its plan has yet to be stored
	queued
	running
	found
	written // its node has taken the answer
	failed
	interrupted // by a load, after which its node asks again
)

// Buffer is one asker's query, from asking to answer. A new query replaces the last. The zero value is ready to use.
// Every agent has one, so it is kept to 48 bytes, with room for the usual answer of one item.
type Buffer struct {
	lone [1]Item
	loan *loan
	standing
}

// standing is saved as it lies in memory.
type standing struct {
	ticket uint32 // tells a node's own query from a later one
	count  uint16 // of the answer's items, and hiding
	state  state
	fault  Fault
}

// hiding is a bit above any count. It says that the answer was chosen for being out of sight.
const hiding = 1 << 15

// Items returns the answer of the last query that found any, best first. It is valid until the next does.
func (b *Buffer) Items() []Item {
	if b.loan != nil && b.loan.answer != nil {
		return b.loan.answer[:b.count&^hiding]
	}
	return b.lone[:b.count&^hiding]
}

// Queued returns the plan that waits for a job, or nil. It is valid until the buffer next changes.
func (b *Buffer) Queued() *Plan {
	if b.loan == nil {
		return nil
	}
	return b.loan.plan
}

// Busy reports whether a query is waiting or under way.
func (b *Buffer) Busy() bool {
	return b.state == drafted || b.state == queued || b.state == running || b.state == interrupted
}

// Best returns the first item of the last query's answer, or false if it has none.
func (b *Buffer) Best() (Item, bool) {
	if b.state != found && b.state != written || len(b.Items()) == 0 {
		return Item{}, false
	}
	return b.Items()[0], true
}

// Err returns the [Fault] of the last query, or nil unless that has failed.
func (b *Buffer) Err() error {
	if b.state != failed {
		return nil
	}
	return b.fault
}

func (b *Buffer) fail(f Fault) { b.state, b.fault = failed, f }

// Queue stores the plan that a node has submitted, and returns false if it has been withdrawn since.
// Of several plans submitted at once, the last stands.
func (b *Buffer) Queue(p *Plan, store *Store) bool {
	if b.state != drafted && b.state != queued {
		return false
	}
	own := store.borrowPlan(b)
	own.Clear()
	*own, b.state = own.Keep(p), queued
	return true
}

// Begin moves the queued plan into a job. ok is false if there is none;
// inOrder is true if it has a step that is not parallel-safe.
func (b *Buffer) Begin(j *Job, store *Store) (ok, inOrder bool) {
	plan := b.Queued()
	ok = b.state == queued && plan != nil
	if ok {
		inOrder = slices.ContainsFunc(plan.steps, func(s step) bool { return s.is(serial) })
		j.start(plan)
		b.state = running
	} else if b.state == interrupted {
		b.state = idle
	}
	store.returnPlan(b)
	return ok, inOrder
}

// Running reports whether the job that Begin started is still wanted.
func (b *Buffer) Running() bool { return b.state == running }

// Finish takes the answer from a job that is done.
func (b *Buffer) Finish(j *Job, store *Store) {
	if j.fault != 0 {
		b.fail(j.fault)
		return
	}
	copy(store.resize(b, len(j.result())), j.result())
	b.state = found
	b.setHiding(slices.ContainsFunc(j.plan.steps, func(s step) bool { return s.op == opSight && s.is(negated) && s.is(filters) }))
}

func (b *Buffer) setHiding(hides bool) {
	if hides {
		b.count |= hiding
	}
}

// Hides reports whether a point is the first of an answer that was chosen for being out of sight.
func (b *Buffer) Hides(p geom.Vec) bool { return b.count > hiding && b.Items()[0].At == p }

// Reset drops the query and its answer.
func (b *Buffer) Reset(store *Store) {
	store.returnPlan(b)
	store.resize(b, 0)
	*b = Buffer{standing: standing{ticket: b.ticket + 1}}
}

// Clear is Reset for a buffer that no node has a ticket for.
func (b *Buffer) Clear(store *Store) {
	b.Reset(store)
	b.ticket = 0
}

// Code saves or restores the buffer.
func (b *Buffer) Code(c *wire.Coder, store *Store) {
	had := b.count
	wire.Plain(c, &b.standing)
	if count := b.count; count&^hiding > maxItems {
		b.count = had
		c.Fail(errDamaged)
	} else if count != had {
		store.resize(b, int(count&^hiding))
		b.count = count
	}
	answer := b.Items()
	for i := range answer {
		codeItem(c, &answer[i])
	}
	planned := b.Queued() != nil
	c.Bool(&planned)
	if planned {
		store.borrowPlan(b).code(c)
	} else if b.loan != nil {
		store.returnPlan(b)
	}
}
