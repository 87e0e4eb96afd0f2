package interp

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
)

// Host is a leaf that runs other trees, its guests, side by side and as it sees fit. It is for planners.
//
// While it runs it is called on every tick of its tree, and it asks for ticks with [Runner.Await]. The guests' cursors
// are a part of the tree's own, so their sleep, services and saving work as a slot's do.
type Host struct {
	// Lanes is how many guests can run at once.
	Lanes int
	// Guest returns the ith of the trees that it may run, or nil after the last.
	Guest func(i int) *Tree
	// Tick has a word of memory, which is zero at the start. When it ends, guests that still run are aborted.
	Tick func(a Agent, memory *uint64) Status
	// Abort follows the aborting of the guests, when the leaf is interrupted.
	Abort func(a Agent, memory uint64)
}

// SetHost makes the node a host.
func (n *Node) SetHost(h Host) { n.Op, n.Size, n.Host = OpHost, 1, &hosting{h, make([]hole, h.Lanes)} }

type hosting struct {
	Host
	lanes []hole
}

// hostsSafely reports whether the guests of a version's hosts are parallel-safe. One that has hosts itself is not.
func (v *version) hostsSafely() bool {
	for _, guest := range v.guests {
		for i := 0; guest(i) != nil; i++ {
			if g := guest(i).current(); !g.parallelSafe || g.guests != nil {
				return false
			}
		}
	}
	return true
}

func (r *Runner) host(n *Node, resumed bool) Status {
	outer, memory := r.hosting, &r.words[n.mem]
	r.hosting = n.Host
	if !resumed {
		*memory = 0
	}
	s := n.Host.Tick(r.agent, memory)
	r.hosting = outer
	if s == Running {
		return s
	}
	r.haltGuests(n.Host)
	return Succeed(s == Success)
}

func (r *Runner) haltGuests(h *hosting) {
	for i := range h.lanes {
		r.haltInside(&h.lanes[i])
	}
}

// RunGuest ticks a tree in a lane of the calling [Host], after aborting any other that runs there.
func (r *Runner) RunGuest(lane int, t *Tree) Status {
	h := &r.hosting.lanes[lane]
	r.haltUnless(h, t)
	return r.tickInside(h, t)
}

// AbortGuest aborts what runs in a lane of the calling [Host], if anything does.
func (r *Runner) AbortGuest(lane int) { r.haltInside(&r.hosting.lanes[lane]) }

// Await has the calling [Host] ticked again when one of the keys changes. It reports whether one has since the last tick.
func (r *Runner) Await(keys boards.Mask) (changed bool) {
	r.watch |= keys
	return r.changed&keys != 0
}

// Hosted reports whether the calling task is in a guest of a [Host].
func (r *Runner) Hosted() bool { return r.hosting != nil }
