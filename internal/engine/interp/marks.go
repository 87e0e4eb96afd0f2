package interp

import (
	"slices"

	"github.com/noumiso/noumiso/internal/slab"
)

// A load after a patch can leave a cursor in a state that no tick would. Two sets of nodes then follow its other words.

// unstarted is the running nodes that have yet to start: their parents must go on with them, but their state is lost.
func (c *Cursor) unstarted() childSet { return c.words()[c.version.words:] }

// passed is the steps that are done with, although they now come later. A running sequence or state is in it if it
// must heed that, and an unstarted node if it succeeds without starting.
func (c *Cursor) passed() childSet { return c.words()[c.version.words+c.setWords():] }

func (c *Cursor) marked() bool           { return int(c.count) > c.version.words }
func (c *Cursor) isUnstarted(i int) bool { return c.marked() && c.unstarted().has(i) }
func (c *Cursor) isPassed(i int) bool    { return c.marked() && c.passed().has(i) }

func (c *Cursor) addMarks(pool *slab.Words) {
	c.setMemory(pool.Resize(c.room(), int(c.count)+2*c.setWords()))
}

func (c *Cursor) dropEmptyMarks() {
	if slices.Max(c.unstarted()) == 0 {
		c.count = uint32(c.version.words)
	}
}

func (r *Runner) marked() bool { return len(r.words) > r.version.words }

// heedMarks is for a running node. It returns Idle if that is to be ticked as usual.
func (r *Runner) heedMarks(n *Node) (s Status) {
	i := int(n.index)
	switch passed := r.cursor.passed().has(i); {
	case r.cursor.unstarted().has(i):
		r.unmark(n)
		if passed {
			s = Success
		}
	case passed && n.Op == OpSequence:
		s = r.outOfOrder(n)
		if s == Running {
			return s
		}
	default:
		return Idle
	}
	r.cursor.running().remove(i)
	return s
}

// unmark takes the marks off a node and its steps, and reports whether it was unstarted.
func (r *Runner) unmark(n *Node) bool {
	unstarted, passed := r.cursor.unstarted(), r.cursor.passed()
	for c := n.child; c != nil; c = c.next {
		if !r.runs(c) {
			passed.remove(int(c.index))
		}
	}
	was := unstarted.has(int(n.index))
	unstarted.remove(int(n.index))
	passed.remove(int(n.index))
	return was
}

// outOfOrder finishes the running step of a sequence or a state, and then those that are not passed.
func (r *Runner) outOfOrder(n *Node) Status {
	passed := r.cursor.passed()
	for _, running := range [...]bool{true, false} {
		for c := n.child; c != nil; c = c.next {
			if !c.Op.isStep() || r.runs(c) != running || !running && passed.has(int(c.index)) {
				continue
			}
			switch r.tick(c) {
			case Running:
				return Running
			case Failure:
				r.unmark(n)
				return Failure
			}
			passed.add(int(c.index))
		}
	}
	r.unmark(n)
	return Success
}
