package bt

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// Cursor is one agent's place in a tree, with its nodes' memory. The zero value has no tree.
// Do not copy a cursor that has one.
type Cursor struct {
	tree      *Tree
	words     []uint64
	status    Status
	signalled bool
}

// Reset puts the cursor before the start of t, which may be nil.
// It calls no hook, so abort a running cursor first with [Runner.Abort].
func (c *Cursor) Reset(t *Tree) {
	words := c.words[:0]
	if t != nil {
		words = slices.Grow(words, t.words)[:t.words]
		clear(words)
	}
	*c = Cursor{tree: t, words: words}
}

// Tree returns the tree that the cursor is in.
func (c *Cursor) Tree() *Tree { return c.tree }

// Status returns the result of the last tick.
func (c *Cursor) Status() Status { return c.status }

// Signal makes the next tick reach the tasks that called [Runner.SleepUntilSignal].
func (c *Cursor) Signal() { c.signalled = true }

// Code saves or restores the cursor; trees are its library's. It is for snapshots.
func (c *Cursor) Code(w *wire.Coder, trees []*Tree) {
	n := 0
	if c.tree != nil {
		n = c.tree.index + 1
	}
	wire.Int(w, &n)
	if w.Reading() {
		c.Reset(nil)
		if n < 0 || n > len(trees) {
			w.Fail(errors.New("a saved cursor is in an unknown tree"))
		} else if n > 0 {
			c.Reset(trees[n-1])
		}
	}
	wire.Int(w, &c.status)
	w.Bool(&c.signalled)
	w.Words(c.words)
}

// nodeSet is the head of a cursor's words: a bit for each running node.
type nodeSet []uint64

func (s nodeSet) has(i int32) bool { return s[uint32(i)/64]>>(uint32(i)%64)&1 != 0 }
func (s nodeSet) add(i int32)      { s[uint32(i)/64] |= 1 << (uint32(i) % 64) }
func (s nodeSet) remove(i int32)   { s[uint32(i)/64] &^= 1 << (uint32(i) % 64) }

// runningChild returns the first running child of a node that has one. In preorder that is the next set bit,
// so composites need not store an index.
func (s nodeSet) runningChild(parent int32) int32 {
	i := uint32(parent + 1)
	for s[i/64]>>(i%64) == 0 {
		i += 64 - i%64
	}
	return int32(i) + int32(bits.TrailingZeros64(s[i/64]>>(i%64)))
}
