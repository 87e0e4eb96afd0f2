package bt

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Tree is a compiled tree. It never changes, so any number of agents, goroutines and worlds may share it.
type Tree struct {
	name         string
	index        int
	fingerprint  uint64
	parallelSafe bool
	schema       *blackboard.Schema
	words        int
	// program is a *program[A]. Hiding A lets a Cursor be declared below the package that defines the agent.
	program interface{ isProgram() }
}

// Name returns the name that the tree was compiled with.
func (t *Tree) Name() string { return t.name }

// Schema returns the keys that the tree was compiled against.
func (t *Tree) Schema() *blackboard.Schema { return t.schema }

// ParallelSafe reports whether all of the tree's nodes are.
func (t *Tree) ParallelSafe() bool { return t.parallelSafe }

// Fingerprint is a hash of the tree's nodes, ports and memory layout.
func (t *Tree) Fingerprint() uint64 { return t.fingerprint }

// program lists the nodes in preorder: a node's first child follows it, and its next sibling is at its end.
type program[A any] struct {
	nodes    []node[A]
	services []int32
}

func (*program[A]) isProgram() {}

type op uint8

const (
	opSequence op = iota
	opSelector
	opRepeat
	opWait
	opScript
	opTest  // a condition without children
	opGuard // a condition with children
	opService
	opTask
	opFullTask
)

// node puts first what every tick reads.
type node[A any] struct {
	op    op
	abort Abort
	// Of the observers that outrank this branch of a Selector: whether any polls, and what they read.
	rivalsPoll bool
	onValue    bool
	end        int32
	mem, size  int32 // the node's own words in a cursor
	rivalsRead blackboard.Mask

	call   func(A) Status
	test   func(A) bool
	holds  func(*blackboard.Board) bool
	script func(*blackboard.Board)
	serve  func(A)
	hooks  *hooks[A]

	watch     blackboard.Mask
	reads     []blackboard.Slot
	poll      clock.Time
	observers []int32 // in the decorators that head this branch of a Selector, those that abort lower priorities

	number, deviation Number
}

// decorates reports whether the node only wraps a branch, so that an observer below it still heads that branch.
func (n *node[A]) decorates() bool { return n.op == opGuard || n.op == opService || n.op == opRepeat }
