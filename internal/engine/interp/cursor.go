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

// Prefetch asks the processor for the memory that Code will need.
func (c *Cursor) Prefetch() { prefetch.Slice(c.words()) }

// Code saves or restores the cursor; trees are those that were its library's, in order.
func (c *Cursor) Code(w *wire.Coder, trees []*Tree, pool *slab.Words) {
	t := c.Tree()
	codeTree(w, &t, trees)
	if w.Reading() {
		c.Reset(t, pool)
	}
	if t != nil {
		fingerprint := c.version.fingerprint
		w.Word(&fingerprint)
		if fingerprint != c.version.fingerprint {
			if v := t.find(fingerprint); v != nil {
				c.restart(v, pool)
			} else {
				w.Fail(fmt.Errorf("a saved cursor is in another version of the tree %q", t.name))
			}
		}
	}
	wire.Int(w, &c.status)
	w.Bool(&c.signalled)
	if n := w.Len(int(c.count)); t != nil && n > int(c.count) && n == c.version.words+2*c.setWords() {
		c.addMarks(pool)
	} else if n != int(c.count) {
		w.Fail(errors.New("a saved cursor does not fit its tree"))
	}
	w.Words(c.words())
	filled := c.slots != nil && len(c.slots.fillings)+len(c.slots.inner) > 0
	w.Bool(&filled)
	if filled {
		c.codeSlots(w, trees)
	}
}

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
		w.Fail(errors.New("a saved cursor is in an unknown tree"))
	} else if n > 0 {
		*t = trees[n-1]
	}
}

func (c *Cursor) setWords() int           { return c.version.setWords }
func (c *Cursor) running() childSet       { return c.words() }
func (c *Cursor) memory(n *Node) []uint64 { return c.words()[n.mem : n.mem+n.Size] }
