package bt

import (
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Host is a leaf that runs other trees, its guests, side by side and as it sees fit. It is for planners.
//
// While it runs it is called on every tick of its tree, and it asks for ticks with [Runner.Await]. The guests' cursors
// are a part of the tree's own, so their sleep, services and saving work as a slot's do.
type Host[A any] struct {
	// Lanes is how many guests can run at once.
	Lanes int
	// Guests returns every tree that it may run.
	Guests func() []*Tree
	// Tick has a word of memory, which is zero at the start. When it ends, guests that still run are aborted.
	Tick func(a A, memory *uint64) Status
	// Abort follows the aborting of the guests, when the leaf is interrupted.
	Abort func(a A, memory uint64)
}

// DefineHost defines a [Host]. build runs for each use in a tree.
func (l *Library[A]) DefineHost(name string, build func(*Ports) Host[A], options ...Option) Node {
	return l.define(name, RoleTask, options, func(p *Ports, n *node[A]) {
		host := build(p)
		n.op, n.size, n.host = opHost, 1, &hosting[A]{host, make([]hole, host.Lanes)}
	})
}

type hosting[A any] struct {
	Host[A]
	lanes []hole
}

// hostsSafely reports whether the guests of a version's hosts are parallel-safe. One that has hosts itself is not.
func (v *version) hostsSafely() bool {
	for _, guests := range v.guests {
		if slices.ContainsFunc(guests(), func(t *Tree) bool { g := t.current.Load(); return !g.parallelSafe || g.guests != nil }) {
			return false
		}
	}
	return true
}

func (r *Runner[A]) host(n *node[A], resumed bool) Status {
	outer, memory := r.hosting, &r.words[n.mem]
	if r.hosting = n.host; !resumed {
		*memory = 0
	}
	s := n.host.Tick(r.Agent, memory)
	if r.hosting = outer; s == Running {
		return s
	}
	r.haltGuests(n.host)
	return Succeed(s == Success)
}

func (r *Runner[A]) haltGuests(h *hosting[A]) {
	for i := range h.lanes {
		r.haltInside(&h.lanes[i])
	}
}

// RunGuest ticks a tree in a lane of the calling [Host], after aborting any other that runs there.
func (r *Runner[A]) RunGuest(lane int, t *Tree) Status {
	h := &r.hosting.lanes[lane]
	r.haltUnless(h, t)
	return r.tickInside(h, t)
}

// AbortGuest aborts what runs in a lane of the calling [Host], if anything does.
func (r *Runner[A]) AbortGuest(lane int) { r.haltInside(&r.hosting.lanes[lane]) }

// Await has the calling [Host] ticked again when one of the keys changes. It reports whether one has since the last tick.
func (r *Runner[A]) Await(keys blackboard.Mask) (changed bool) {
	r.watch |= keys
	return r.changed&keys != 0
}
