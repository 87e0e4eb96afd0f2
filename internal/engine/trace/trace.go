// Package trace is how a running behaviour tree shows itself to a debugger.
package trace

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Tree is the outline of one version of a tree. It never changes.
type Tree struct {
	Name        string
	Fingerprint uint64
	// Nodes are in preorder.
	Nodes []Node
}

// Node is a compiled node.
type Node struct {
	// Parent is -1 for the root.
	Parent int
	// Ports are those that were given, on one line.
	Kind, Label, Ports string
	Role               Role
	// Subtree names the outermost subtree whose root it is, if any.
	Subtree string
	// Op and Result are an interp.Node's Op and Status.
	Op     uint8
	Result Status
	// Observes says that a condition aborts lower priorities.
	Observes bool
	// Awaits is what a transition needs besides its conditions, in words.
	Awaits []string
	File   string
	Line   int
	// Keys are those that its ports name.
	Keys []blackboard.Slot
	// Readings are the parts of its expressions that read agents.
	Readings []Reading
}

// Reading is a part of an expression. Its Value is a bool, a float64 or a geom.Vec, or nil if an agent is missing.
type Reading struct {
	Text  string
	Value func(*blackboard.Board) any
}

// Role is a bt.Role.
type Role uint8

// Status is a bt.Status. One above bt.Failure means that the node was skipped.
type Status uint8

// Tracer is told what happens to the nodes of one agent.
type Tracer interface {
	// Entering and Ticked bracket a node's tick, with those of its children. began is true unless it was running already.
	// A state is ticked only as it is entered, and a transition whenever its conditions are tested.
	Entering(t *Tree, node int, began bool)
	Ticked(t *Tree, node int, s Status)
	// Moved says that a transition is taken. It follows the halting of the states that are left.
	Moved(t *Tree, node int)
	// Panicked says that the ticks under way will not end. What was running is halted next.
	Panicked(cause any)
	// Fired says that an observer is about to abort a branch, and which keys have changed since the last tick.
	Fired(t *Tree, node int, changed boards.Mask)
	// Halted says that a running node is aborted.
	Halted(t *Tree, node int)
}

// Place is where a cursor is. The zero value has no tree.
type Place struct {
	Tree    *Tree
	Running []bool
	// Guests are the trees that have run in each slot or host, by node.
	Guests map[int][]Place
}

// Written is a node as a game has described it.
type Written struct {
	Kind, Label, Description string
	Ports                    [][2]string
	Children                 []Written
}
