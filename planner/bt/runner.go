package bt

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Time is game time in milliseconds.
type Time = clock.Time

// Never is later than every deadline.
const Never = clock.Never

// Rand is a stream of random numbers. Convert any number to seed one.
type Rand = rng.Stream

// Runner advances cursors, for a game that runs trees without the rest of noumiso. Set its fields for one agent, call
// a method, and go on to the next agent. Use one per goroutine. A node must not tick, abort or reset the cursor that
// is running it.
type Runner[A any] struct {
	// Agent is passed to the game's nodes.
	Agent A
	// Board is the agent's blackboard. No other tree may use it.
	Board *blackboard.Board
	// Rand is the agent's own stream.
	Rand *Rand
	// Now must never go back.
	Now Time

	// WakeAt is set by Tick: ticks before then do nothing, unless a key changes or the cursor is signalled.
	WakeAt Time
	// ServeAt is set by Serve to when it is next needed, and by Tick to that time for the services it started.
	ServeAt Time
	// Aborts counts the branches that observers have interrupted.
	Aborts int

	inner interp.Runner
}

// bind hands the fields to the interpreter.
func (r *Runner[A]) bind() *interp.Runner {
	interp.Bind(&r.inner, &r.Agent)
	r.inner.Board, r.inner.Rand, r.inner.Now, r.inner.Aborts = r.Board, r.Rand, r.Now, r.Aborts
	return &r.inner
}

// Tick runs the tree as far as it goes now. A tree that has finished starts again on the next tick, and so, once
// its tasks are aborted, does one that has been reloaded.
func (r *Runner[A]) Tick(c *Cursor) Status {
	s := r.bind().Tick(c.state())
	r.WakeAt, r.ServeAt, r.Aborts = r.inner.WakeAt, r.inner.ServeAt, r.inner.Aborts
	return s
}

// Serve calls the services of the running branches that are due.
func (r *Runner[A]) Serve(c *Cursor) {
	r.bind().Serve(c.state())
	r.ServeAt = r.inner.ServeAt
}

// Abort interrupts whatever is running. The next tick starts the tree again.
func (r *Runner[A]) Abort(c *Cursor) { r.bind().Abort(c.state()) }

// Sleep spares the calling task, once it returns Running, its ticks for some seconds.
// After several Sleep calls of any kind, the first thing to happen wakes it.
func (r *Runner[A]) Sleep(seconds float64) { r.inner.Sleep(seconds) }

// SleepUntilChange is like Sleep, but until a key changes. With over three keys, any key wakes the task;
// and in a large schema, as package blackboard describes, so may another key.
func (r *Runner[A]) SleepUntilChange(key blackboard.Slot) { r.inner.SleepUntilChange(key) }

// SleepUntilEvent is like SleepUntilChange, but until an event is raised.
func (r *Runner[A]) SleepUntilEvent(event blackboard.Event) { r.inner.SleepUntilEvent(event) }

// SleepUntilSignal is like Sleep, but until [Cursor.Signal].
func (r *Runner[A]) SleepUntilSignal() { r.inner.SleepUntilSignal() }
