package bt

import (
	"fmt"
	"math/bits"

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

	cursor, outermost *Cursor           // they differ inside a slot
	open              []blackboard.Name // the slots that the tick is inside
}

func (r *Runner[A]) enter(c *Cursor) *program[A] {
	p, ok := c.version.program.(*program[A])
	if !ok {
		panic(fmt.Sprintf("bt: tree %q was compiled for another type of agent than %T", c.tree.name, r.Agent))
	}
	r.cursor, r.nodes, r.words = c, p.nodes, c.words
	return p
}

// Tick runs the tree as far as it goes now. A tree that has finished starts again on the next tick, and so, once
// its tasks are aborted, does one that has been reloaded.
func (r *Runner[A]) Tick(c *Cursor) Status {
	r.WakeAt, r.ServeAt = Never, Never
	if c.tree == nil {
		return Idle
	}
	if v := c.tree.current.Load(); v != c.version {
		r.Abort(c)
		c.restart(v)
	}
	root := &r.enter(c).nodes[0]
	r.outermost, r.open = c, r.open[:0]
	r.changed, r.watch = r.Board.TakeChanges(), 0
	r.signalled, c.signalled = c.signalled, false
	c.status = visible(r.tick(root))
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
	if c.tree != nil {
		r.halt(&r.enter(c).nodes[0])
		c.status = Idle
	}
}

func (r *Runner[A]) tick(n *node[A]) (s Status) {
	if n.op == opTest {
		return Succeed(r.test(n))
	}
	word, bit := &r.words[n.index/64], uint64(1)<<(n.index%64)
	resumed := *word&bit != 0
	switch n.op {
	case opScript:
		n.script(r.Board)
		return Success
	case opConstant:
		return n.status
	case opWait:
		s = r.wait(n, resumed)
	case opWaitUntil:
		s = r.waitFor(n, n.holds(r.Board))
	case opWaitForEvent:
		s = r.waitForEvent(n, resumed)
	case opTask:
		s = r.task(n, resumed)
	case opFullTask:
		s = r.fullTask(n, resumed)
	case opSequence:
		s = r.sequence(n, resumed)
	case opSelector:
		s = r.selector(n, resumed)
	case opReactive:
		s = r.reactive(n, resumed)
	case opRemember:
		s = r.remember(n, resumed)
	case opParallel:
		s = r.parallel(n, resumed)
	case opParallelAll:
		s = r.parallelAll(n, resumed)
	case opBackground:
		s = r.background(n, resumed)
	case opIfThenElse:
		s = r.ifThenElse(n, resumed)
	case opWhileDoElse:
		s = r.whileDoElse(n, resumed)
	case opSwitch:
		s = r.switchCase(n, resumed)
	case opRandom, opUtility:
		s = r.choose(n, resumed)
	case opSlot:
		s = r.slot(n)
	case opGuard:
		s = r.guard(n, resumed)
	case opService:
		s = r.service(n, resumed)
	case opLoop:
		s = r.loop(n, resumed)
	default:
		s = r.decorate(n, resumed)
	}
	if s == Running {
		*word |= bit
	} else if resumed {
		*word &^= bit
	}
	return s
}

// halt aborts a node, if it is running, and all that runs below it.
func (r *Runner[A]) halt(n *node[A]) {
	if !r.runs(n) {
		return
	}
	r.words[n.index/64] &^= 1 << (n.index % 64)
	r.haltChildren(n)
	switch n.op {
	case opFullTask:
		r.abortTask(n)
	case opSlot:
		r.haltFilling(n)
	case opCooldown:
		r.startTimer(n)
	case opOnHalt:
		n.script(r.Board)
	}
}

func (r *Runner[A]) haltChildren(n *node[A]) {
	for c := n.child; c != nil; c = c.next {
		r.halt(c)
	}
}

// runs reads the head of the cursor's words, which has a bit for each running node.
func (r *Runner[A]) runs(n *node[A]) bool { return r.words[n.index/64]>>(n.index%64)&1 != 0 }

// runningChild returns the first running child of a node that has one. In preorder that is the next set bit,
// so composites need not store an index.
func (r *Runner[A]) runningChild(parent *node[A]) *node[A] {
	i := parent.index + 1
	for r.words[i/64]>>(i%64) == 0 {
		i += 64 - i%64
	}
	return &r.nodes[int(i)+bits.TrailingZeros64(r.words[i/64]>>(i%64))]
}

func (r *Runner[A]) memory(n *node[A]) []uint64 { return r.words[n.mem : n.mem+n.size] }
