package bt

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// program lists the nodes in preorder.
type program[A any] struct {
	nodes    []node[A]
	services []*node[A]
	slots    []*hole
	direct   bool // whether any node is
	words    int  // how many a cursor needs
	setWords int  // how many of a cursor's words hold the bits of running nodes
}

func (*program[A]) isProgram() {}

type op uint8

const (
	// Leaves.
	opTest  op = iota // a game's condition without children
	opHolds           // an expression without children
	opScript
	opConstant
	opWait
	opWaitUntil
	opWaitForEvent
	opTask
	opFullTask
	opHost

	// Composites.
	opSequence
	opSelector
	opReactive
	opRemember
	opParallel
	opParallelAll
	opBackground
	opIfThenElse
	opWhileDoElse
	opSwitch
	opRandom
	opUtility
	opSlot
	opMachine
	opState
	opTransition
	opUnknown // what lies above a node whose parent is missing

	// Decorators.
	opGuard // a condition with children
	opGate
	opWhile
	opAfter
	opOnHalt
	opService
	opInvert
	opForce
	opLoop
	opKeepRunning
	opRunOnce
	opDelay
	opCooldown
	opTimeLimit
	opChance
	opScore
)

// decorates reports whether a node only wraps a branch, so that an observer below it still heads that branch.
func (o op) decorates() bool { return o >= opGuard }

// lasts reports whether a node's memory outlives its activation.
func (o op) lasts() bool { return o == opGuard || o == opRemember || o == opRunOnce || o == opCooldown }

// overlaps reports whether two of a node's children can be running at once, if only for a moment.
func (o op) overlaps() bool {
	return o == opReactive || o == opParallel || o == opParallelAll || o == opBackground || o == opWhileDoElse
}

// node puts first what every tick reads.
type node[A any] struct {
	op op
	// status is the result that a composite or a loop goes on after, that a decorator returns of its own,
	// or that a test returns when it holds.
	status Status
	abort  Abort
	// rivalsPoll and rivalsRead sum up the observers that outrank this branch of a Selector.
	rivalsPoll bool
	// direct is true of a task that can be resumed without visiting the nodes above it, unless a key in pathRead
	// has changed.
	direct               bool
	onValue, patient     bool
	index                uint32
	mem, size            int32 // the node's own words in a cursor
	child, next          *node[A]
	call                 func(A) Status
	test                 func(A) bool
	holds                predicate
	rivalsRead, pathRead blackboard.Mask

	watch     blackboard.Mask // the keys that its ports read
	observers []*node[A]      // in the decorators that head this branch of a Selector, those that abort lower priorities
	hooks     *hooks[A]
	script    func(*blackboard.Board)
	serve     func(A)

	number, deviation Number // of a Parallel, its two thresholds
	reads             []blackboard.Slot
	poll              clock.Time
	cases             []predicate
	slot              *hole
	host              *hosting[A]
	chart             *chart[A]
	part              *chartPart
	site              Site
	shown             *trace.Node // until the tree is compiled
	end, children     int32
}

// heads yields the decorators at the top of a branch, from the outermost in.
func (n *node[A]) heads(yield func(*node[A]) bool) {
	for n != nil && n.op.decorates() && yield(n) {
		n = n.child
	}
}
