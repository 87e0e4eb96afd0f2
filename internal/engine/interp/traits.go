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
	// Vet, unless it is nil, judges each use in a file together with all below it. It returns the mistake, or "".
	Vet func(Branch) string
	// Note tells a Vet above it what the node is.
	Note any
}

// Branch is a node that has been built, with its subtrees written out.
type Branch struct {
	*Node
	Builtin  bool
	Note     any
	Children []Branch
}

// Vetted returns a bt.Option that sets a node's Note and Vet.
func Vetted[P any](note any, vet func(Branch) string) func(*Traits[P]) {
	return func(t *Traits[P]) { t.Note, t.Vet = note, vet }
}

// AsHost returns a bt.Option that makes a task, which then needs no function, a [Host].
func AsHost[P any](build func(P) Host) func(*Traits[P]) { return func(t *Traits[P]) { t.Host = build } }

// AsDecorator is a bt.Option that makes a condition a decorator. Its test, which may then act, comes before each tick of
// the child, and aborts that if it fails.
func AsDecorator[P any](t *Traits[P]) { t.Decorates = true }
