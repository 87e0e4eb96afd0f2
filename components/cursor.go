package components

import "github.com/noumiso/noumiso/planner/bt"

// TreeCursor is the behaviour tree that an agent runs, and its place in it. The zero value runs none.
type TreeCursor struct {
	link[bt.Cursor]
	tree *bt.Tree
}

// Run starts a tree from its root in the next frame, after aborting what was running. A nil tree only aborts.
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

// Link joins the component to its state. It is for the agent table.
func (c *TreeCursor) Link(cursor *bt.Cursor) { c.state, c.tree = cursor, cursor.Tree() }
