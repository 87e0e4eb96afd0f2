package bt

import (
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/saved"
	"github.com/noumiso/noumiso/internal/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Tree is a compiled tree, which any number of agents, goroutines and worlds may share. It stays the same Tree
// when its name is loaded again; its methods describe the newest version.
type Tree struct {
	current atomic.Pointer[version]
	// history lets a saved cursor find the version that it was in.
	history atomic.Pointer[[]*version]
	name    string
	former  []string
	index   int
	schema  *blackboard.Schema
	family  *atomic.Uint64 // the same for the trees of one library
	uses    map[string]bool
}

// version is one compilation. It never changes.
type version struct {
	tree *Tree
	// program is a *program[A]. Hiding A lets a Cursor be declared below the package that defines the agent.
	program      interface{ isProgram() }
	parallelSafe bool
	words        int
	fingerprint  uint64
	slots        []string // for each Slot node, in order; "" for a lane of a Host
	hosts        []int    // the node of each of those
	layout       []layout
	// The two descriptions are replaced by a reload that changes only labels or lines.
	outline *atomic.Pointer[trace.Tree]
	saved   *atomic.Pointer[saved.Compiled]
	guests  []func() []*Tree // for each Host
}

// Name returns the name that the tree was compiled with.
func (t *Tree) Name() string { return t.name }

// Formerly lists the names that the tree has had, the latest first, so that the agents of a saved game find it.
func (t *Tree) Formerly(names ...string) *Tree {
	for _, name := range names {
		if !slices.Contains(t.former, name) {
			t.former = append(t.former, name)
		}
	}
	return t
}

// Schema returns the keys that the tree was compiled against.
func (t *Tree) Schema() *blackboard.Schema { return t.schema }

// ParallelSafe reports whether all of the tree's nodes are. See also [Cursor.ParallelSafe].
func (t *Tree) ParallelSafe() bool {
	v := t.current.Load()
	return v.parallelSafe && v.hostsSafely()
}

// Fingerprint is a hash of the tree's nodes, ports and memory layout.
func (t *Tree) Fingerprint() uint64 { return t.current.Load().fingerprint }

// HasHost reports whether the tree has a [Host] node, such as one that plans.
func (t *Tree) HasHost() bool {
	v := t.current.Load()
	return v != nil && slices.Contains(v.slots, "")
}

// Slots returns the names of the tree's slots, sorted.
func (t *Tree) Slots() []string {
	names := slices.Compact(slices.Sorted(slices.Values(t.current.Load().slots)))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (t *Tree) versions() []*version {
	if all := t.history.Load(); all != nil {
		return *all
	}
	return nil
}

func (t *Tree) find(fingerprint uint64) *version {
	for _, v := range t.versions() {
		if v.fingerprint == fingerprint {
			return v
		}
	}
	return nil
}

// adopt makes v, or an earlier version that is the same, the current one.
func (t *Tree) adopt(v *version) {
	if t.find(v.fingerprint) == nil {
		v.tree = t
		all := append(slices.Clip(t.versions()), v)
		t.history.Store(&all)
	}
	same := t.find(v.fingerprint)
	same.outline.Store(v.outline.Load())
	same.saved.Store(v.saved.Load())
	t.current.Store(same)
}
