package interp

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Time is game time in milliseconds.
type Time = clock.Time

// Never is later than every deadline.
const Never = clock.Never

// Runner advances cursors. [Bind] it, set its fields for one agent, call a method, and go on to the next agent.
// Use one per goroutine. A node must not tick, abort or reset the cursor that is running it.
type Runner struct {
	// Board is the agent's blackboard. No other tree may use it.
	Board *blackboard.Board
	// Rand is the agent's own stream.
	Rand *rng.Stream
	// Now must never go back.
	Now Time
	// Beat, unless it is zero, is when in their intervals the services that a tick starts are called.
	Beat clock.Beat

	// WakeAt is set by Tick: ticks before then do nothing, unless a key changes or the cursor is signalled.
	WakeAt Time
	// ServeAt is set by Serve to when it is next needed, and by Tick to that time for the services it started.
	ServeAt Time
	// Aborts counts the branches that observers have interrupted.
	Aborts int
	// Tracer is for the inspector.
	Tracer trace.Tracer

	// Words lends memory to a cursor whose tree has been reloaded. It may be nil.
	Words *slab.Words

	agent     Agent
	agentType AgentType
	version   *version
	called    *Node // see TakeSite
	tracing   *Node // whose tick the Tracer has been through
	words     []uint64
	changed   boards.Mask // since the last tick
	renewed   boards.Mask // those of them that a stimulus has written
	learnt    Time        // see Learnt
	watch     boards.Mask // what the nodes left running wait for
	signalled bool
	sleep     sleep  // what the task being ticked has asked for
	early     Status // the result of a task that was resumed directly, until the tick comes down to it

	cursor, outermost *Cursor           // they differ inside a slot
	open              []blackboard.Name // the slots that the tick is inside
	hosting           *hosting          // the Host being ticked
}

func (r *Runner) enter(c *Cursor) *version {
	v := c.version
	if v.agentType != r.agentType.id {
		panic("bt: tree \"" + v.tree.name + "\" was compiled for another type of agent than this Runner's")
	}
	r.cursor, r.version, r.words = c, v, c.words()
	return v
}

// Tick runs the tree as far as it goes now. A tree that has finished starts again on the next tick, and so, once
// its tasks are aborted, does one that has been reloaded.
func (r *Runner) Tick(c *Cursor) Status {
	r.WakeAt, r.ServeAt = Never, Never
	if c.version == nil {
		return Idle
	}
	if v := c.version.tree.current(); v != c.version {
		r.Abort(c)
		c.restart(v, r.Words)
	}
	v := r.enter(c)
	r.changed, r.watch = boards.TakeChanges(r.Board), 0
	if r.changed != 0 {
		r.renewed = boards.TakeNews(r.Board)
	}
	r.signalled, c.signalled = c.signalled, false

	// Most ticks only go on with a task, so try to skip the way down to it.
	s := Idle
	if c.resume != 0 {
		n := &v.nodes[c.resume]
		switch {
		case r.changed&n.pathRead != 0:
		case n.Op == OpFullTask:
			s = r.fullTask(n, true)
		case r.words[n.mem] != 0:
			s = r.task(n, true)
		default:
			r.sleep, r.called = 0, n
			s = n.Call(r.agent)
			if s == Running && r.sleep == 0 { // as settle would, with less to look at
				r.WakeAt = 0
				boards.Watch(r.Board, r.watch|n.pathRead)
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
		c.status = visible(r.tick(&v.nodes[0]))
		c.resume = 0
		if c.status == Running && v.direct {
			c.resume = v.directTask(c.words())
		}
	}
	if boards.Watch(r.Board, r.watch) || c.status != Running || c.signalled {
		r.WakeAt = 0
	}
	return c.status
}

// visible counts a whole tree that was skipped as a success.
func visible(s Status) Status {
	if s == Skipped {
		return Success
	}
	return s
}

// Abort interrupts whatever is running. The next tick starts the tree again.
func (r *Runner) Abort(c *Cursor) {
	if c.version != nil {
		r.halt(&r.enter(c).nodes[0])
		c.status, c.resume = Idle, 0
	}
}
