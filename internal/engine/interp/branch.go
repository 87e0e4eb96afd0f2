package interp

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
)

// branch returns the child that follows from the result of a test, which is the first child. It may be nil.
func (n *Node) branch(test Status) *Node {
	switch test {
	case Success:
		return n.child.next
	case Failure:
		return n.child.next.next
	}
	return nil
}

func (r *Runner) ifThenElse(n *Node, resumed bool) Status {
	if resumed && !r.runs(n.child) {
		return r.tick(r.runningChild(n))
	}
	s := r.tick(n.child)
	if c := n.branch(s); c != nil {
		return r.tick(c)
	}
	return s
}

// whileDoElse does not tick its branch while its test runs. Its words keep the changes and the signal that the
// branch misses meanwhile.
func (r *Runner) whileDoElse(n *Node, resumed bool) Status {
	missed := r.memory(n)
	if !resumed {
		clear(missed)
	}
	s := r.tick(n.child)
	if s == Running {
		missed[0] |= uint64(r.changed)
		missed[1] |= bit(r.signalled)
		return r.yield()
	}
	chosen := n.branch(s)
	for c := n.child.next; c != nil; c = c.next {
		if c != chosen {
			r.halt(c)
		}
	}
	if chosen == nil {
		return s
	}
	changed, signalled := r.changed, r.signalled
	r.changed, r.signalled = changed|boards.Mask(missed[0]), signalled || missed[1] != 0
	s = r.tick(chosen)
	r.changed, r.signalled = changed, signalled
	clear(missed)
	if s == Running {
		return r.yield()
	}
	return s
}

func (r *Runner) switchCase(n *Node, resumed bool) Status {
	c := n.child
	for _, matches := range n.Cases {
		if matches(r.Board) {
			break
		}
		c = c.next
	}
	if resumed && (c == nil || !r.runs(c)) {
		r.haltChildren(n)
	}
	if c == nil {
		return Failure
	}
	return r.watching(n, r.tick(c))
}

// watching returns s, and if that is Running has the node ticked again when what its ports read may have changed.
func (r *Runner) watching(n *Node, s Status) Status {
	if s == Running {
		r.watch |= n.Watch
		if n.Poll > 0 {
			r.WakeAt = min(r.WakeAt, r.Now.Add(n.Poll))
		}
	}
	return s
}
