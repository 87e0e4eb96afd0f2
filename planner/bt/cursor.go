package bt

import "github.com/noumiso/noumiso/internal/engine/interp"

// Cursor is one agent's place in a tree, with its nodes' memory. The zero value has no tree.
// Do not copy a cursor that has one.
type Cursor interp.Cursor

func (c *Cursor) state() *interp.Cursor { return (*interp.Cursor)(c) }

// Reset puts the cursor before the start of t, which may be nil, with every slot empty.
// It calls no hook, so abort a running cursor first with [Runner.Abort].
func (c *Cursor) Reset(t *Tree) { c.state().Reset(t.compiled(), nil) }

// Tree returns the tree that the cursor is in.
func (c *Cursor) Tree() *Tree { return (*Tree)(c.state().Tree()) }

// Status returns the result of the last tick.
func (c *Cursor) Status() Status { return c.state().Status() }

// Signal makes the next tick reach the tasks that called [Runner.SleepUntilSignal].
func (c *Cursor) Signal() { c.state().Signal() }

// ParallelSafe reports whether all that the cursor may run or abort is, the fillings of its slots included.
// It can change with a Reset, a Fill, a reload or a tick, but a tick never makes it false.
func (c *Cursor) ParallelSafe() bool { return c.state().ParallelSafe() }

// Fill puts t in every slot of that name, in the cursor's tree or in another slot's filling; nil empties them.
// What runs there is aborted and replaced on the next tick.
// It returns an error if there is no such slot, or if t is from another library.
func (c *Cursor) Fill(slot string, t *Tree) error { return c.state().Fill(slot, t.compiled()) }

// Filling returns the tree in a slot, or nil.
func (c *Cursor) Filling(slot string) *Tree { return (*Tree)(c.state().Filling(slot)) }
