package saved

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/clock"
)

// Tree is the outline of one version of a tree, with its subtrees in place.
type Tree struct {
	Name string
	// Digest is what [DigestOf] makes of its nodes.
	Digest uint64
	// Nodes are in preorder. They are left out if no agent is in the tree, and are not known of a tree that has
	// changed since version 1 saved it.
	Nodes []Node
}

// Node is one use of a node. A port such as _skipIf is a node of that kind round the one that it is written on.
type Node struct {
	// Parent is -1 for the root.
	Parent int
	Kind   string
	// Name is the one that the designer has given it, if any.
	Name string
	// Ports are those that were given.
	Ports []Port
	// Memory describes a task's.
	Memory []Field
}

// Port is a setting of a node, with the arguments of subtrees filled in.
type Port struct{ Name, Text string }

// Field is a number or a flag in a task's memory, which is laid out in little-endian words.
type Field struct {
	// Name is its path, such as ".Aim.X" or ".Stops[2/8]", and is empty if it is the whole memory.
	Name string
	// Type is as reflect.Kind has it.
	Type         string
	Offset, Size int
}

// DigestOf hashes all that an outline says.
func DigestOf(nodes []Node) uint64 {
	hash := xxhash.New()
	for _, n := range nodes {
		fmt.Fprintf(hash, "%d%q%q%q%v;", n.Parent, n.Kind, n.Name, n.Ports, n.Memory)
	}
	return hash.Sum64()
}

// The values of a bt.Status, and that of a node that is skipped.
const (
	Idle uint8 = iota
	Running
	Success
	Failure
	Skipped
)

// Thinking is an agent's place in its trees.
type Thinking struct {
	// Cursors starts with that of its own tree, if it has one. Each of the others follows the one that it is inside.
	Cursors  []Cursor
	Fillings []Filling
	// Signalled says that what its tasks await, such as the end of a route, has happened since the last tick.
	Signalled bool
}

// Filling is a tree in a slot.
type Filling struct {
	// Slot is the hash of the slot's name.
	Slot uint64
	Tree int
}

// Cursor is a place in one tree.
type Cursor struct {
	Tree   int
	Status uint8
	// Nodes are those that run or remember something, in order.
	Nodes []NodeState
	// Restart says that it is not known what was running.
	Restart bool
	// A tree that runs inside another does so in the cursor Outer, in a Lane of its node Host.
	Outer, Host, Lane int
}

// NodeState is what one node remembers. Each kind uses a few of the fields.
type NodeState struct {
	Node    int
	Running bool
	// Unstarted says that a running node is where its parent goes on, but has yet to be entered.
	Unstarted bool
	// Passed says of a running sequence or state that its steps are out of order. Those that are done with have it too.
	// An unstarted node that has it succeeds at once.
	Passed bool
	// Time is when a timer ends, a service or a polled observer is due, or a state was entered.
	Time clock.Time
	// Result is that of a RunOnce, of the main child of a SimpleParallel, or of the steps of a state.
	Result uint8
	// Count is the rounds of a loop, or the count of the event that a WaitForEvent began with.
	Count uint64
	// Acted says that some child of a composite was not skipped.
	Acted bool
	// Ended are the children that a parallel or a random composite is done with.
	Ended []int
	// Successes is how many of those have succeeded.
	Successes int
	// Next is the child that a SequenceWithMemory goes on from, or 0.
	Next int
	// Holds is what an observer last saw, and Digest the hash of the values that it read.
	Holds  bool
	Digest uint64
	// Wake is what a sleeping task waits for, or what the branch of a WhileDoElse has missed.
	Wake   *Wake
	Memory []uint64
	// Events are those of a state machine.
	Events []Event
}

// Wake is some causes of a tick.
type Wake struct {
	At             clock.Time
	Keys           []int
	AnyKey, Signal bool
}

// Event is a state machine's knowledge of an event.
type Event struct {
	Key int
	// Seen is its count at the last tick, and Raised says that no transition has taken it yet.
	Seen   uint64
	Raised bool
}

// Compiled is a tree of the running game, for the reader of version 1, whose files do not describe their trees.
type Compiled struct {
	Tree
	// Sources has an element for each node.
	Sources []Source
}

// Source is how a node was written and defined.
type Source struct {
	// Spelling is the name that reaches its kind, which for a built-in one that the game has taken starts "Builtin.".
	Spelling string
	// Ports are all that it has, with their defaults.
	Ports   []Port
	Builtin bool
	// Children is how many it was written with.
	Children int
	// Role is one of the constants below, or empty for a composite or a decorator.
	Role string
	// Words is the size of a task's memory, and Lanes how many trees a host can run at once.
	Words, Lanes int
	// EndsCall marks the innermost of the ports, such as _skipIf, of a call of a subtree.
	EndsCall bool
}

// The roles of a [Source].
const (
	PlainTask = "plain task"
	FullTask  = "full task"
	Host      = "host"
	Condition = "condition"
	Service   = "service"
)
