package interp

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/fsm"
)

// Op is what a node does.
type Op uint8

// The operations.
const (
	// Leaves.
	OpTest  Op = iota // a game's condition without children
	OpHolds           // an expression without children
	OpScript
	OpConstant
	OpWait
	OpWaitUntil
	OpWaitForEvent
	OpTask
	OpFullTask
	OpHost

	// Composites.
	OpSequence
	OpSelector
	OpReactive
	OpRemember
	OpParallel
	OpParallelAll
	OpBackground
	OpIfThenElse
	OpWhileDoElse
	OpSwitch
	OpRandom
	OpUtility
	OpSlot
	OpMachine
	OpState
	OpTransition
	OpUnknown // what lies above a node whose parent is missing

	// Decorators.
	OpGuard // a condition with children
	OpGate
	OpWhile
	OpAfter
	OpOnHalt
	OpService
	OpInvert
	OpForce
	OpLoop
	OpKeepRunning
	OpRunOnce
	OpDelay
	OpCooldown
	OpTimeLimit
	OpChance
	OpScore
	OpBeside // calls its Test before each tick of its child
)

// Decorates reports whether a node only wraps a branch, so that an observer below it still heads that branch.
func (o Op) Decorates() bool { return o >= OpGuard }

// lasts reports whether a node's memory outlives its activation.
func (o Op) lasts() bool { return o == OpGuard || o == OpRemember || o == OpRunOnce || o == OpCooldown }

// overlaps reports whether two of a node's children can be running at once, if only for a moment.
func (o Op) overlaps() bool {
	return o == OpReactive || o == OpParallel || o == OpParallelAll || o == OpBackground || o == OpWhileDoElse
}

// Node is a compiled node. It puts first what every tick reads.
type Node struct {
	Op Op
	// Status is the result that a composite or a loop goes on after, that a decorator returns of its own,
	// or that a test returns when it holds.
	Status Status
	// AbortsSelf and AbortsLower say which branches an observer interrupts.
	AbortsSelf, AbortsLower bool
	// rivalsPoll and rivalsRead sum up the observers that outrank this branch of a Selector.
	rivalsPoll bool
	// direct is true of a task that can be resumed without visiting the nodes above it, unless a key in pathRead
	// has changed.
	direct               bool
	OnValue, Patient     bool
	index                uint32
	mem, Size            int32 // the node's own words in a cursor
	child, next          *Node
	Call                 func(Agent) Status
	Test                 func(Agent) bool
	Holds                func(*blackboard.Board) bool
	rivalsRead, pathRead boards.Mask

	Watch     boards.Mask // the keys that its ports read
	observers []*Node     // in the decorators that head this branch of a Selector, those that abort lower priorities
	Hooks     *task
	Script    func(*blackboard.Board)
	Serve     func(Agent)

	Number, Deviation Number // of a Parallel, its two thresholds
	Reads             []blackboard.Slot
	Poll              clock.Time // how often it looks again though no key has changed, or 0
	Cases             []func(*blackboard.Board) bool
	ReadsAgents       bool // in an expression
	slot              *hole
	Host              *hosting
	chart             *chart
	Part              *ChartPart
	Site              Site
	Shown             *trace.Node // until the tree is compiled
	End, children     int32

	// For saving and resuming.
	parent   int
	branches []int // the children, or none where none of them can be left running
	state    fsm.ID
}

// heads yields the decorators at the top of a branch, from the outermost in.
func (n *Node) heads(yield func(*Node) bool) {
	for n != nil && n.Op.Decorates() && yield(n) {
		n = n.child
	}
}

func (n *Node) gathers() bool { return n.Hooks != nil && n.Hooks.Gather != nil }
