package interp

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Tree is a compiled tree, which any number of agents, goroutines and worlds may share. It stays the same Tree
// when its name is loaded again; its methods describe the newest version.
type Tree struct {
	// These are not atomic.Pointers, whose methods would be compiled again in every package that names a tree.
	newest  unsafe.Pointer // a *version
	history atomic.Value   // a []*version, in which a saved cursor finds the one that it was in
	name    string
	former  []string
	index   int
	library *Library
	plain   Request
}

// Library is what the trees of one bt.Library share.
type Library struct {
	Schema *blackboard.Schema
	Agent  AgentType
	// KindName returns the present name of a kind that a game may have renamed.
	KindName func(string) string
	// Written returns the definition of a tree that was built in Go and takes no arguments.
	Written func(tree string) (trace.Written, bool)

	trees int
}

// NewTree returns a tree that has no version yet.
func (l *Library) NewTree(name string) *Tree {
	l.trees++
	t := &Tree{name: name, index: l.trees - 1, library: l}
	t.plain.Tree = t
	return t
}

func (t *Tree) current() *version { return (*version)(atomic.LoadPointer(&t.newest)) }

// Name returns the name that the tree was compiled with.
func (t *Tree) Name() string { return t.name }

// Formerly lists the names that the tree has had, the latest first, so that the agents of a saved game find it.
func (t *Tree) Formerly(names ...string) {
	for _, name := range names {
		if !slices.Contains(t.former, name) {
			t.former = append(t.former, name)
		}
	}
}

// Schema returns the keys that the tree was compiled against.
func (t *Tree) Schema() *blackboard.Schema { return t.library.Schema }

// ParallelSafe reports whether all of the tree's nodes are. See also [Cursor.ParallelSafe].
func (t *Tree) ParallelSafe() bool {
	v := t.current()
	return v.parallelSafe && v.hostsSafely()
}

// Fingerprint is a hash of the tree's nodes, ports and memory layout.
func (t *Tree) Fingerprint() uint64 { return t.current().fingerprint }

// HasHost reports whether the tree has a [Host] node, such as one that plans.
func (t *Tree) HasHost() bool {
	v := t.current()
	return v != nil && slices.Contains(v.slots, "")
}

// Slots returns the names of the tree's slots, sorted.
func (t *Tree) Slots() []string {
	names := slices.Compact(slices.Sorted(slices.Values(t.current().slots)))
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (t *Tree) versions() []*version {
	all, _ := t.history.Load().([]*version)
	return all
}

func (t *Tree) find(fingerprint uint64) *version {
	for _, v := range t.versions() {
		if v.fingerprint == fingerprint {
			return v
		}
	}
	return nil
}

// Written returns the tree's definition, if it was built in Go and takes no arguments.
func (t *Tree) Written() (trace.Written, bool) { return t.library.Written(t.name) }

// Outline describes the tree's nodes.
func (t *Tree) Outline() *trace.Tree { return t.current().outline() }

// Install makes a compilation, or an earlier version that is the same, the current one.
func (t *Tree) Install(s *Source) {
	v := newVersion(t, s)
	same := t.find(v.fingerprint)
	if same == nil {
		same = v
		all := append(slices.Clip(t.versions()), v)
		t.history.Store(all)
	}
	same.described.Store(v.described.Load())
	atomic.StorePointer(&t.newest, unsafe.Pointer(same))
}
