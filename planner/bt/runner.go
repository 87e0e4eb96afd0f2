package bt

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Time is game time in milliseconds.
type Time = clock.Time

// Never is later than every deadline.
const Never = clock.Never

// Rand is a stream of random numbers. Convert any number to seed one.
type Rand = rng.Stream

// Runner advances cursors. Set its fields for one agent, call a method, and go on to the next agent.
// Use one per goroutine. A node must not tick, abort or reset the cursor that is running it.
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
	// Tracer is for the inspector.
	Tracer trace.Tracer

	program   *program[A]
	called    *node[A] // see TakeSite
	tracing   *node[A] // whose tick the Tracer has been through
	words     []uint64
	changed   blackboard.Mask // since the last tick
	watch     blackboard.Mask // what the nodes left running wait for
	signalled bool
	sleep     sleep  // what the task being ticked has asked for
	early     Status // the result of a task that was resumed directly, until the tick comes down to it

	cursor, outermost *Cursor           // they differ inside a slot
	open              []blackboard.Name // the slots that the tick is inside
	hosting           *hosting[A]       // the Host being ticked
}

func (r *Runner[A]) enter(c *Cursor) *program[A] {
	p, ok := c.version.program.(*program[A])
	if !ok {
		panic("bt: tree \"" + c.version.tree.name + "\" was compiled for another type of agent than this Runner's")
	}
	r.cursor, r.program, r.words = c, p, c.words
	return p
}

// Tick runs the tree as far as it goes now. A tree that has finished starts again on the next tick, and so, once
// its tasks are aborted, does one that has been reloaded.
func (r *Runner[A]) Tick(c *Cursor) Status {
	r.WakeAt, r.ServeAt = Never, Never
	if c.version == nil {
		return Idle
	}
	if v := c.version.tree.current.Load(); v != c.version {
		r.Abort(c)
		c.restart(v)
	}
	p := r.enter(c)
	r.changed, r.watch = r.Board.TakeChanges(), 0
	r.signalled, c.signalled = c.signalled, false

	// Most ticks only go on with a task, so try to skip the way down to it.
	s := Idle
	if c.resume != 0 {
		n := &p.nodes[c.resume]
		switch {
		case r.changed&n.pathRead != 0:
		case n.op == opFullTask:
			s = r.fullTask(n, true)
		case c.words[n.mem] != 0:
			s = r.task(n, true)
		default:
			r.sleep, r.called = 0, n
			if s = n.call(r.Agent); s == Running && r.sleep == 0 { // as settle would, with less to look at
				r.WakeAt = 0
				r.Board.Watch(r.watch | n.pathRead)
				return c.status
			}
			s = r.settle(n, s)
		}
		if s == Running {
			r.watch |= n.pathRead
		}
	}
	if s != Running {
		r.early, r.outermost, r.open = s, c, r.open[:0]
		c.status = visible(r.tick(&p.nodes[0]))
		if c.resume = 0; c.status == Running && p.direct {
			c.resume = p.directTask(c.words)
		}
	}
	if r.Board.Watch(r.watch) || c.status != Running || c.signalled {
		r.WakeAt = 0
	}
	return c.status
}

// visible counts a whole tree that was skipped as a success.
func visible(s Status) Status {
	if s == skipped {
		return Success
	}
	return s
}

// Abort interrupts whatever is running. The next tick starts the tree again.
func (r *Runner[A]) Abort(c *Cursor) {
	if c.version != nil {
		r.halt(&r.enter(c).nodes[0])
		c.status, c.resume = Idle, 0
	}
}
