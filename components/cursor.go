package components

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/bt"
)

// TreeCursor is the behaviour tree that an agent runs, and its place in it. The zero value runs none.
type TreeCursor struct {
	link[interp.Cursor]
	tree  *bt.Tree
	fills *fill // those that the next sync has yet to make
}

// fill is never changed, so copies of a component may share it.
type fill struct {
	slot    string
	tree    *bt.Tree
	earlier *fill
}

// Run starts a tree from its root in the next frame, after aborting what was running. Its slots are empty.
// A nil tree only aborts.
func (c *TreeCursor) Run(t *bt.Tree) { *c = TreeCursor{tree: t} }

// Tree returns the tree that the agent runs, or is about to.
func (c *TreeCursor) Tree() *bt.Tree { return c.tree }

// Status returns the result of the tree's last tick. A tree that finishes starts again in the next frame.
func (c *TreeCursor) Status() bt.Status {
	if c.state == nil {
		return bt.Idle
	}
	return c.state.Status()
}

// Fill puts a tree in a slot from the next frame, aborting what runs there. A nil tree empties the slot.
// The slot may be in the agent's tree, or in another slot's filling.
func (c *TreeCursor) Fill(slot string, t *bt.Tree) error {
	if c.tree == nil {
		return fmt.Errorf("slot %q: the agent has no tree", slot)
	}
	if t != nil && t.Schema() != c.tree.Schema() {
		return fmt.Errorf("slot %q: tree %q is from other definitions than tree %q", slot, t.Name(), c.tree.Name())
	}
	if slots := c.appendSlots(nil, c.tree); !slices.Contains(slots, slot) {
		return fmt.Errorf("tree %q has no slot %q%s", c.tree.Name(), slot, suggest.Hint(slot, slots))
	}
	c.fills = &fill{slot, t, c.fills}
	return nil
}

// Filling returns the tree that is in a slot, or is about to be. It returns nil for an empty one.
func (c *TreeCursor) Filling(slot string) *bt.Tree {
	for f := c.fills; f != nil; f = f.earlier {
		if f.slot == slot {
			return f.tree
		}
	}
	if c.state == nil {
		return nil
	}
	return (*bt.Tree)(c.state.Filling(slot))
}

func (c *TreeCursor) appendSlots(dst []string, t *bt.Tree) []string {
	for _, slot := range t.Slots() {
		if !slices.Contains(dst, slot) {
			if dst = append(dst, slot); c.Filling(slot) != nil {
				dst = c.appendSlots(dst, c.Filling(slot))
			}
		}
	}
	return dst
}

func (f *fill) apply(cursor *interp.Cursor) {
	if f != nil {
		f.earlier.apply(cursor)
		_ = cursor.Fill(f.slot, (*interp.Tree)(f.tree)) // fails only if a reload has removed the slot since it was checked
	}
}
