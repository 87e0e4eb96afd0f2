package queries

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/internal/wire"
)

type state uint8

const (
	idle    state = iota
	drafted       // its plan has yet to be stored
	queued
	running
	found
	empty
)

// Buffer is one agent's query, from asking to answer. A new query replaces the last.
// Its methods, but for Busy and Best, are for whoever schedules the jobs.
type Buffer struct {
	plan   Plan // borrowed from a Store while queued
	best   geom.Vec
	ticket uint32 // tells a node's own query from a later one
	state  state
}

// Store lends buffers the memory for their plans. It is not safe for concurrent use.
type Store = slab.Pool[Step]

// Busy reports whether a query is waiting or under way.
func (b *Buffer) Busy() bool { return b.state == drafted || b.state == queued || b.state == running }

// Best returns the last query's answer, or false if it has none.
func (b *Buffer) Best() (geom.Vec, bool) { return b.best, b.state == found }

// Queue stores the plan that a node has submitted, and returns false if it has been withdrawn since.
// Of several plans submitted at once, the last stands.
func (b *Buffer) Queue(p Plan, store *Store) bool {
	if b.state != drafted && b.state != queued {
		return false
	}
	store.Put(b.plan)
	b.plan, b.state = append(store.Get(len(p)), p...), queued
	return true
}

// Begin moves the queued plan into a job. ok is false if there is none;
// serial is true if it uses an evaluator that is not parallel-safe.
func (b *Buffer) Begin(j *Job, store *Store) (ok, serial bool) {
	if ok = b.state == queued; ok {
		serial = slices.ContainsFunc(b.plan, func(s Step) bool { return s.serial })
		j.Start(b.plan)
		b.state = running
	}
	store.Put(b.plan)
	b.plan = nil
	return ok, serial
}

// Running reports whether the job that Begin started is still wanted.
func (b *Buffer) Running() bool { return b.state == running }

// Finish takes the answer from a job that is done.
func (b *Buffer) Finish(j *Job) {
	var ok bool
	if b.best, ok = j.Best(); ok {
		b.state = found
	} else {
		b.state = empty
	}
}

// Reset drops the query and its answer.
func (b *Buffer) Reset(store *Store) {
	store.Put(b.plan)
	*b = Buffer{ticket: b.ticket + 1}
}

// Code saves or restores the buffer. It is for snapshots.
func (b *Buffer) Code(c *wire.Coder, store *Store) {
	c.Vec(&b.best)
	wire.Int(c, &b.ticket)
	wire.Int(c, &b.state)
	if n := c.Len(len(b.plan)); c.Reading() {
		store.Put(b.plan)
		if b.plan = nil; n > 0 {
			b.plan = store.Get(n)[:n]
		}
	}
	for i := range b.plan {
		b.plan[i].code(c)
	}
}
