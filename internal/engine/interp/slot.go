package interp

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// hole is what a Slot node knows. A lane of a Host is one without a name.
type hole struct {
	text  string
	name  blackboard.Name
	index int // among its program's slots
}

// SetSlot makes the node a Slot.
func (n *Node) SetSlot(name string) {
	n.Op, n.slot = OpSlot, &hole{text: name, name: blackboard.NameOf(name)}
}

type slots struct {
	// fillings is empty in an inner cursor: the outermost one's serve at every depth.
	fillings []filling
	// inner has a cursor for each Slot node, once any has run a filling.
	inner []Cursor
}

type filling struct {
	name blackboard.Name
	tree *Tree
}

// Fill puts t in every slot of that name, in the cursor's tree or in another slot's filling; nil empties them.
// What runs there is aborted and replaced on the next tick, so wake the agent.
// It returns an error if there is no such slot, or if t is from another library.
func (c *Cursor) Fill(slot string, t *Tree) error {
	name := blackboard.NameOf(slot)
	switch {
	case c.version == nil:
		return fmt.Errorf("slot %q: the agent has no tree", slot)
	case t != nil && t.library != c.version.tree.library:
		return fmt.Errorf("slot %q: tree %q is from other definitions than tree %q", slot, t.name, c.version.tree.name)
	case c.filling(name) == t && t != nil:
		return nil
	case c.filling(name) == nil && !c.hasSlot(slot):
		return fmt.Errorf("tree %q has no slot %q%s", c.version.tree.name, slot, suggest.Hint(slot, c.version.tree.Slots()))
	case c.slots == nil:
		c.slots = &slots{}
	}
	c.slots.fillings = slices.DeleteFunc(c.slots.fillings, func(f filling) bool { return f.name == name })
	if t != nil {
		c.slots.fillings = append(c.slots.fillings, filling{name, t})
	}
	return nil
}

// Filling returns the tree in a slot, or nil.
func (c *Cursor) Filling(slot string) *Tree { return c.filling(blackboard.NameOf(slot)) }

func (c *Cursor) filling(name blackboard.Name) *Tree {
	if c.slots != nil {
		for _, f := range c.slots.fillings {
			if f.name == name {
				return f.tree
			}
		}
	}
	return nil
}

func (c *Cursor) hasSlot(slot string) bool {
	in := func(f filling) bool { return slices.Contains(f.tree.current().slots, slot) }
	return slot != "" && (in(filling{tree: c.version.tree}) || c.slots != nil && slices.ContainsFunc(c.slots.fillings, in))
}

// inside returns the cursor of a slot's filling if that is running, and otherwise nil.
func (c *Cursor) inside(h *hole) *Cursor {
	if c.slots == nil || len(c.slots.inner) == 0 || c.slots.inner[h.index].status != Running {
		return nil
	}
	return &c.slots.inner[h.index]
}

func (s *slots) parallelSafe() bool {
	for _, f := range s.fillings {
		if !f.tree.ParallelSafe() {
			return false
		}
	}
	for i := range s.inner {
		if c := &s.inner[i]; c.status == Running && !c.ParallelSafe() {
			return false
		}
	}
	return true
}

func (c *Cursor) codeSlots(w *wire.Coder, trees []*Tree) {
	var s slots
	if c.slots != nil {
		s = *c.slots
	}
	wire.Resize(w, &s.fillings)
	for i := range s.fillings {
		wire.Int(w, &s.fillings[i].name)
		codeTree(w, &s.fillings[i].tree, trees)
	}
	count := w.Len(len(s.inner))
	if w.Reading() {
		if count > 0 && (c.version == nil || count != len(c.version.slots)) ||
			slices.ContainsFunc(s.fillings, func(f filling) bool { return f.tree == nil }) {
			w.Fail(errors.New("a saved cursor's slots do not fit its tree"))
			return
		}
		s.inner = make([]Cursor, count)
		if count+len(s.fillings) > 0 {
			c.slots = &slots{s.fillings, s.inner}
		}
	}
	for i := range s.inner {
		s.inner[i].Code(w, trees, nil)
	}
}

func (r *Runner) slot(n *Node) Status {
	t := r.outermost.filling(n.slot.name)
	if slices.Contains(r.open, n.slot.name) {
		t = nil // a slot inside its own filling would never end
	}
	r.haltUnless(n.slot, t)
	if t == nil {
		if n.child == nil {
			return Failure
		}
		return r.tick(n.child)
	}
	if n.child != nil {
		r.halt(n.child)
	}
	r.open = append(r.open, n.slot.name)
	s := r.tickInside(n.slot, t)
	r.open = r.open[:len(r.open)-1]
	return s
}

func (r *Runner) tickInside(h *hole, t *Tree) Status {
	outer := r.cursor
	if outer.slots == nil {
		outer.slots = &slots{}
	}
	if len(outer.slots.inner) == 0 {
		outer.slots.inner = make([]Cursor, len(outer.version.slots))
	}
	in := &outer.slots.inner[h.index]
	if in.Tree() != t || in.version != t.current() {
		in.Reset(t, nil)
	}
	in.status = visible(r.tick(&r.enter(in).nodes[0]))
	r.enter(outer)
	return in.status
}

// haltUnless aborts what runs in a hole, unless it is the newest version of t.
func (r *Runner) haltUnless(h *hole, t *Tree) {
	if in := r.cursor.inside(h); in != nil && (in.Tree() != t || in.version != t.current()) {
		r.haltInside(h)
	}
}

func (r *Runner) haltInside(h *hole) {
	outer := r.cursor
	if in := outer.inside(h); in != nil {
		r.Abort(in)
		r.enter(outer)
	}
}
