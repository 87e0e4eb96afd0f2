package queries

import (
	"slices"
	"sync"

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
	written // its node has taken the answer
	failed
	interrupted // by a load, after which its node asks again
)

// Buffer is one asker's query, from asking to answer. A new query replaces the last.
// Its methods, but for Busy, Best, Items and Err, are for whoever schedules the jobs.
type Buffer struct {
	plan   *Plan  // borrowed from a Store while queued
	answer []Item // in lone, or else borrowed
	lone   [1]Item
	ticket uint32 // tells a node's own query from a later one
	state  state
	fault  Fault
}

// Store lends buffers the memory for their plans and answers. Buffers on different goroutines may share it.
type Store struct {
	mu    sync.Mutex
	plans []*Plan
	made  int
	items slab.Pool[Item]
}

// Reserve makes sure that so many queries of the usual size can wait at once.
func (s *Store) Reserve(count int) {
	for ; s.made < count; s.made++ {
		p := new(Plan)
		p.Reserve(usualSteps)
		s.plans = append(s.plans, p)
	}
}

const usualSteps = 6

func (b *Buffer) borrowPlan(s *Store) {
	if b.plan != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.plans) == 0 {
		s.Reserve(s.made + s.made/2 + 1)
	}
	last := len(s.plans) - 1
	b.plan, s.plans = s.plans[last], s.plans[:last]
}

func (b *Buffer) returnPlan(s *Store) {
	if b.plan != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.plans, b.plan = append(s.plans, b.plan), nil
	}
}

func (b *Buffer) resize(items int, s *Store) {
	if cap(b.answer) > len(b.lone) {
		s.items.Put(b.answer)
	}
	if b.answer = b.lone[:]; items > len(b.lone) {
		b.answer = s.items.Get(items)
	}
	b.answer = b.answer[:items]
}

// Busy reports whether a query is waiting or under way.
func (b *Buffer) Busy() bool {
	return b.state == drafted || b.state == queued || b.state == running || b.state == interrupted
}

// Best returns the first item of the last query's answer, or false if it has none.
func (b *Buffer) Best() (Item, bool) {
	if b.state != found && b.state != written || len(b.answer) == 0 {
		return Item{}, false
	}
	return b.answer[0], true
}

// Items returns the answer of the last query that found any, best first. It is valid until the next does.
func (b *Buffer) Items() []Item { return b.answer }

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
	b.borrowPlan(store)
	b.plan.Clear()
	*b.plan, b.state = b.plan.Keep(p), queued
	return true
}

// Begin moves the queued plan into a job. ok is false if there is none;
// inOrder is true if it has a step that is not parallel-safe.
func (b *Buffer) Begin(j *Job, store *Store) (ok, inOrder bool) {
	if ok = b.state == queued && b.plan != nil; ok {
		inOrder = slices.ContainsFunc(b.plan.steps, func(s step) bool { return s.is(serial) })
		j.start(b.plan)
		b.state = running
	} else if b.state == interrupted {
		b.state = idle
	}
	b.returnPlan(store)
	return ok, inOrder
}

// Queued returns the plan that waits for a job, or nil. It is valid until the buffer next changes.
func (b *Buffer) Queued() *Plan { return b.plan }

// Running reports whether the job that Begin started is still wanted.
func (b *Buffer) Running() bool { return b.state == running }

// Finish takes the answer from a job that is done.
func (b *Buffer) Finish(j *Job, store *Store) {
	if j.fault != 0 {
		b.fail(j.fault)
		return
	}
	b.resize(len(j.answer), store)
	copy(b.answer, j.answer)
	b.state = found
}

// Reset drops the query and its answer.
func (b *Buffer) Reset(store *Store) {
	b.returnPlan(store)
	b.resize(0, store)
	*b = Buffer{ticket: b.ticket + 1}
}

// Code saves or restores the buffer. It is for snapshots.
func (b *Buffer) Code(c *wire.Coder, store *Store) {
	wire.Int(c, &b.ticket)
	wire.Int(c, &b.state)
	wire.Int(c, &b.fault)
	if n := c.Len(len(b.answer)); c.Reading() {
		b.resize(n, store)
	}
	for i := range b.answer {
		b.answer[i].code(c)
	}
	planned := b.plan != nil
	if c.Bool(&planned); planned {
		b.borrowPlan(store)
		b.plan.code(c)
	} else {
		b.returnPlan(store)
	}
}
