package bt

import (
	"fmt"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Time is game time in milliseconds.
type Time = clock.Time

// Never is later than every deadline.
const Never = clock.Never

// Rand is a stream of random numbers. Convert any number to seed one.
type Rand = rng.Stream

// Runner advances cursors. Set its fields for one agent, call a method, and go on to the next agent.
// Use one per goroutine.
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

	nodes     []node[A]
	words     []uint64
	changed   blackboard.Mask // since the last tick
	watch     blackboard.Mask // what the nodes left running wait for
	signalled bool
	sleep     sleep // what the task being ticked has asked for
}

func (r *Runner[A]) enter(c *Cursor) *program[A] {
	p, ok := c.tree.program.(*program[A])
	if !ok {
		panic(fmt.Sprintf("bt: tree %q was compiled for another type of agent than %T", c.tree.name, r.Agent))
	}
	r.nodes, r.words = p.nodes, c.words
	return p
}

func (r *Runner[A]) running() nodeSet { return r.words }

// Tick runs the tree as far as it goes now. A tree that has finished starts again on the next tick.
func (r *Runner[A]) Tick(c *Cursor) Status {
	r.WakeAt, r.ServeAt = Never, Never
	if c.tree == nil {
		return Idle
	}
	r.enter(c)
	r.changed, r.watch = r.Board.TakeChanges(), 0
	r.signalled, c.signalled = c.signalled, false
	c.status = r.tick(0)
	if r.Board.Watch(r.watch) || c.status != Running || c.signalled {
		r.WakeAt = 0
	}
	return c.status
}

// Abort interrupts whatever is running. The next tick starts the tree again.
func (r *Runner[A]) Abort(c *Cursor) {
	if c.tree != nil {
		r.enter(c)
		r.halt(0)
		c.status = Idle
	}
}

func (r *Runner[A]) tick(i int32) (s Status) {
	n := &r.nodes[i]
	resumed := r.running().has(i)
	switch n.op {
	case opTest:
		return Succeed(r.test(n))
	case opScript:
		n.script(r.Board)
		return Success
	case opSequence:
		s = r.sequence(i, n, resumed)
	case opSelector:
		s = r.selector(i, n, resumed)
	case opRepeat:
		s = r.repeat(i, n, resumed)
	case opGuard:
		s = r.guard(i, n, resumed)
	case opService:
		s = r.service(i, n, resumed)
	case opWait:
		s = r.wait(n, resumed)
	case opTask:
		s = r.task(n, resumed)
	case opFullTask:
		s = r.fullTask(i, n, resumed)
	}
	if s == Running {
		r.running().add(i)
	} else if resumed {
		r.running().remove(i)
	}
	return s
}

// halt aborts a node, if it is running, and all that runs below it.
func (r *Runner[A]) halt(i int32) {
	if !r.running().has(i) {
		return
	}
	r.running().remove(i)
	n := &r.nodes[i]
	for c := i + 1; c < n.end; c = r.nodes[c].end {
		r.halt(c)
	}
	if n.op == opFullTask {
		r.abortTask(n)
	}
}
