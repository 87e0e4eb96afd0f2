package bt

import (
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Tree is a compiled tree, which any number of agents, goroutines and worlds may share. It stays the same Tree
// when its name is loaded again; its methods describe the newest version.
type Tree interp.Tree

func (t *Tree) compiled() *interp.Tree { return (*interp.Tree)(t) }

// Name returns the name that the tree was compiled with.
func (t *Tree) Name() string { return t.compiled().Name() }

// Formerly lists the names that the tree has had, the latest first, so that the agents of a saved game find it.
func (t *Tree) Formerly(names ...string) *Tree {
	t.compiled().Formerly(names...)
	return t
}

// Schema returns the keys that the tree was compiled against.
func (t *Tree) Schema() *blackboard.Schema { return t.compiled().Schema() }

// ParallelSafe reports whether all of the tree's nodes are. See also [Cursor.ParallelSafe].
func (t *Tree) ParallelSafe() bool { return t.compiled().ParallelSafe() }

// Slots returns the names of the tree's slots, sorted.
func (t *Tree) Slots() []string { return t.compiled().Slots() }
