package interp

import "github.com/noumiso/noumiso/planner/blackboard"

// Traits are what the options of a node's definition set. P is the type of its ports, which package interp declares.
type Traits[P any] struct {
	Doc          string
	Aliases      []string
	ParallelSafe bool
	Reads        []blackboard.Slot
	Poll         Time
	// Decorates makes a condition an [OpBeside].
	Decorates bool
	// Host, unless it is nil, builds each use of a task as a [Host].
	Host func(P) Host
}

// AsHost returns a bt.Option that makes a task, which then needs no function, a [Host].
func AsHost[P any](build func(P) Host) func(*Traits[P]) { return func(t *Traits[P]) { t.Host = build } }

// AsDecorator is a bt.Option that makes a condition a decorator. Its test, which may then act, comes before each tick of
// the child, and aborts that if it fails.
func AsDecorator[P any](t *Traits[P]) { t.Decorates = true }
