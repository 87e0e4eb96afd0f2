package watch

import "github.com/noumiso/noumiso/inspect/internal/watcher"

// Moment is the watched agent at the end of a frame. Its fields are:
//
//	Frame    int
//	Time     float64
//	Position geom.Vec
//	Tree     string  // the name of its tree
//	Nodes    []Node  // in preorder, with those of the trees in its slots
//	Keys     []Key
//	Events   []Event // what its tree has done since the Moment before
type Moment = watcher.Moment

// Node is a node of a [Moment]. Its fields are:
//
//	ID          string // names it for as long as its tree is unchanged
//	Parent      int    // an index among the Nodes, or -1
//	Subtree     string // the subtree whose root it is, if any
//	Kind, Label string
//	Ports       string // those that were given, on one line
//	Role        bt.Role
//	At          bt.Position
//	Status      Status
//	Stale       bool   // the Status is from before the latest run of some node above it
//	Why         string // the condition that failed and its values, or the observer and the change that aborted it
type Node = watcher.Node

// Key is a key of a blackboard. Its fields are:
//
//	Name, Value string // the Value has all its digits and points; a name whose text is unknown is # and its hash
//	Type        blackboard.Type
//	Set         bool     // false while it reads as its default
//	Choices     []string // those of an enum
type Key = watcher.Key

// Event is a task that has begun or ended, a transition that is taken, or an abort. Its fields are:
//
//	Node   string // an ID
//	Status Status
//	Text   string
type Event = watcher.Event

// Status is how a node stands.
type Status = watcher.Status

// The statuses. All but the first two say how the node last ended.
const (
	Idle      Status = watcher.Idle
	Running   Status = watcher.Running
	Succeeded Status = watcher.Succeeded
	Failed    Status = watcher.Failed
	Skipped   Status = watcher.Skipped
	Aborted   Status = watcher.Aborted
)

// Costs is what the last 60 frames have cost. Its fields are:
//
//	Systems []struct { // in the order of a frame
//		Name        string
//		Mean, Worst time.Duration
//	}
//	Queues []struct { // one for each kind of budgeted job
//		Name        string
//		Units       int // the mean that it spends in a frame
//		Backlog     int // the jobs that wait now
//		Median, P99 int // the frames that finished jobs have waited; 63 stands for that or more
//	}
//	Budget                int // the work units that the queues share in a frame
//	LookBudget, LookUnits int // those for looks, and the mean that is spent of them
type Costs = watcher.Costs
