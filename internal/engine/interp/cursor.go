package interp

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/internal/wire"
)

// Cursor is one agent's place in a tree, with its nodes' memory. The zero value has no tree.
// Do not copy a cursor that has one.
type Cursor struct {
	version *version // nil without a tree; older than the tree's own between a reload and the next tick
	// Its words are a slice, taken apart to save room.
	first           *uint64
	count, capacity uint32
	slots           *slots // nil until one is filled
	resume          uint32 // a direct task that is running, or 0; only a shortcut, so not saved
	status          Status
	signalled       bool
}

// Reset puts the cursor before the start of t with every slot empty. It calls no hook, so abort a running cursor first.
//
// The cursor borrows its words from the pool, and a nil t gives them back. With a nil pool it allocates and keeps them.
func (c *Cursor) Reset(t *Tree, pool *slab.Words) {
	*c = Cursor{first: c.first, capacity: c.capacity}
	if t != nil {
		c.restart(t.current(), pool)
	} else {
		c.setMemory(pool.Resize(c.room(), 0))
	}
}

// restart forgets all but what the slots are filled with.
func (c *Cursor) restart(v *version, pool *slab.Words) {
	c.version, c.status, c.resume = v, Idle, 0
	c.setMemory(pool.Resize(c.room()[:0], v.words))
	if c.slots != nil {
		c.slots.inner = nil
	}
}

// Tree returns the tree that the cursor is in.
func (c *Cursor) Tree() *Tree {
	if c.version == nil {
		return nil
	}
	return c.version.tree
}

func (c *Cursor) words() []uint64 { return unsafe.Slice(c.first, c.count) }
func (c *Cursor) room() []uint64  { return unsafe.Slice(c.first, c.capacity)[:c.count] }

func (c *Cursor) setMemory(words []uint64) {
	c.first, c.count, c.capacity = unsafe.SliceData(words), uint32(len(words)), uint32(cap(words))
}

// Status returns the result of the last tick.
func (c *Cursor) Status() Status { return c.status }

// Signal makes the next tick reach the tasks that called [Runner.SleepUntilSignal].
func (c *Cursor) Signal() { c.signalled = true }

// Signalled reports whether it has been since the last tick.
func (c *Cursor) Signalled() bool { return c.signalled }

// ParallelSafe reports whether all that the cursor may run or abort is: its tree, the version that it is about to
// leave, and the old and new fillings of its slots. It can change with a Reset, a Fill, a reload or a tick, but a
// tick never makes it false.
func (c *Cursor) ParallelSafe() bool {
	return c.version == nil || c.version.parallelSafe && c.version.tree.ParallelSafe() && (c.slots == nil || c.slots.parallelSafe())
}

// Fetch is prefetch.Load for the cursor's memory.
func (c *Cursor) Fetch() byte { return prefetch.LoadSlice(c.words()) }

// Prefetch asks the processor for the memory that Code will need.
func (c *Cursor) Prefetch() { prefetch.Slice(c.words()) }

// savedCursor heads a saved cursor, as it lies in memory.
type savedCursor struct {
	fingerprint uint64
	tree, words uint32 // one more than the tree's index, or 0
	status      uint32
	signalled   bool
	filled      bool
	_           [2]byte
}

func (c *Cursor) saved() savedCursor {
	s := savedCursor{words: c.count, status: uint32(c.status), signalled: c.signalled}
	if v := c.version; v != nil {
		s.fingerprint, s.tree = v.fingerprint, uint32(v.tree.index+1)
	}
	s.filled = c.slots != nil && len(c.slots.fillings)+len(c.slots.inner) > 0
	return s
}

// Code saves or restores the cursor; trees are those that were its library's, in order.
func (c *Cursor) Code(w *wire.Coder, trees []*Tree, pool *slab.Words) {
	var s savedCursor
	if !w.Reading() {
		s = c.saved()
	}
	wire.Plain(w, &s)
	if w.Reading() {
		if err := c.refit(&s, trees, pool); err != nil {
			w.Fail(err)
		}
		c.status, c.signalled, c.resume, c.slots = Status(s.status), s.signalled, 0, nil
	}
	w.Words(c.words())
	if s.filled {
		c.codeSlots(w, trees)
	}
}

// refit gives the cursor the version and the number of words of a saved one. Most have those already.
func (c *Cursor) refit(s *savedCursor, trees []*Tree, pool *slab.Words) error {
	if uint(s.tree) > uint(len(trees)) {
		return errUnknownTree
	}
	var t *Tree
	if s.tree > 0 {
		t = trees[s.tree-1]
	}
	if t != nil && t == c.Tree() && c.version == t.current() && s.fingerprint == c.version.fingerprint && s.words == c.count {
		return nil
	}
	c.Reset(t, pool)
	if t != nil && s.fingerprint != c.version.fingerprint {
		v := t.find(s.fingerprint)
		if v == nil {
			return fmt.Errorf("a saved cursor is in another version of the tree %q", t.name)
		}
		c.restart(v, pool)
	}
	if t != nil && s.words > c.count && int(s.words) == c.version.words+2*c.setWords() {
		c.addMarks(pool)
	} else if s.words != c.count {
		return errors.New("a saved cursor does not fit its tree")
	}
	return nil
}

var errUnknownTree = errors.New("a saved cursor is in an unknown tree")

func codeTree(w *wire.Coder, t **Tree, trees []*Tree) {
	n := 0
	if *t != nil {
		n = (*t).index + 1
	}
	wire.Int(w, &n)
	if !w.Reading() {
		return
	}
	*t = nil
	if n < 0 || n > len(trees) {
		w.Fail(errUnknownTree)
	} else if n > 0 {
		*t = trees[n-1]
	}
}

func (c *Cursor) setWords() int           { return c.version.setWords }
func (c *Cursor) running() childSet       { return c.words() }
func (c *Cursor) memory(n *Node) []uint64 { return c.words()[n.mem : n.mem+n.Size] }
