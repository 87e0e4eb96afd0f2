package components

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/bt"
)

// TreeCursor is the behaviour tree that an agent runs, and its place in it. The zero value runs none.
type TreeCursor struct {
	treeCursorPart
}

type treeCursorPart = hidden.Part[state.Cursor]

// Run starts a tree from its root in the next frame, after aborting what was running. Its slots are empty.
// A nil tree only aborts.
func (c *TreeCursor) Run(t *bt.Tree) {
	*hidden.Of(c) = state.Cursor{Request: (*interp.Tree)(t).Request()}
}

// Tree returns the tree that the agent runs, or is about to.
func (c *TreeCursor) Tree() *bt.Tree { return hidden.Of(c).Tree() }

// Status returns the result of the tree's last tick. A tree that finishes starts again in the next frame.
func (c *TreeCursor) Status() bt.Status {
	linked := state.Get(&hidden.Of(c).Link)
	if linked == nil {
		return bt.Idle
	}
	return linked.Status()
}

// Fill puts a tree in a slot from the next frame, aborting what runs there. A nil tree empties the slot.
// The slot may be in the agent's tree, or in another slot's filling.
func (c *TreeCursor) Fill(slot string, t *bt.Tree) error {
	if c.Tree() == nil {
		return fmt.Errorf("slot %q: the agent has no tree", slot)
	}
	if t != nil && t.Schema() != c.Tree().Schema() {
		return fmt.Errorf("slot %q: tree %q is from other definitions than tree %q", slot, t.Name(), c.Tree().Name())
	}
	if slots := c.appendSlots(nil, c.Tree()); !slices.Contains(slots, slot) {
		return fmt.Errorf("tree %q has no slot %q%s", c.Tree().Name(), slot, suggest.Hint(slot, slots))
	}
	earlier := hidden.Of(c).Request
	hidden.Of(c).Request = &interp.Request{Tree: earlier.Tree, Earlier: earlier, Slot: slot, Filling: (*interp.Tree)(t)}
	return nil
}

// Filling returns the tree that is in a slot, or is about to be. It returns nil for an empty one.
func (c *TreeCursor) Filling(slot string) *bt.Tree {
	linked := state.Get(&hidden.Of(c).Link)
	for f := hidden.Of(c).Request; f.Fills(); f = f.Earlier {
		if f.Slot == slot {
			return (*bt.Tree)(f.Filling)
		}
	}
	if linked == nil {
		return nil
	}
	return (*bt.Tree)(linked.Filling(slot))
}

func (c *TreeCursor) appendSlots(dst []string, t *bt.Tree) []string {
	for _, slot := range t.Slots() {
		if !slices.Contains(dst, slot) {
			dst = append(dst, slot)
			if c.Filling(slot) != nil {
				dst = c.appendSlots(dst, c.Filling(slot))
			}
		}
	}
	return dst
}
