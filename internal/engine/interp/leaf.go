package interp

import (
	"unsafe"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// A task's first word is its sleep. Its own memory follows.

func (r *Runner) wait(n *Node, resumed bool) Status {
	if !resumed {
		r.startTimer(n)
	}
	if r.expired(n) {
		return Success
	}
	r.awaitTimer(n)
	return Running
}

func (r *Runner) waitFor(n *Node, done bool) Status {
	if done {
		return Success
	}
	return r.watching(n, Running)
}

func (r *Runner) waitForEvent(n *Node, resumed bool) Status {
	count := blackboard.Event{Slot: n.Reads[0]}.Count(r.Board)
	if !resumed {
		r.words[n.mem] = count
	}
	return r.waitFor(n, count != r.words[n.mem])
}

func (r *Runner) task(n *Node, resumed bool) Status {
	if resumed && r.words[n.mem] != 0 && r.sleepsOn(n) {
		return Running
	}
	r.sleep, r.called = 0, n
	return r.settle(n, n.Call(r.agent))
}

func (r *Runner) fullTask(n *Node, resumed bool) Status {
	h, memory := n.Hooks, r.words[n.mem+1:n.mem+n.Size]
	step := h.Tick
	if !resumed {
		if h.Gather != nil && !r.gather(n) {
			return Failure
		}
		clear(memory)
		step = h.Start
	} else if r.words[n.mem] != 0 && r.sleepsOn(n) {
		return Running
	}
	r.sleep, r.called = 0, n
	s := r.settle(n, step(r.agent, address(memory)))
	if s != Running {
		if h.Finish != nil {
			h.Finish(r.agent, address(memory), s)
		}
		clear(memory)
	}
	for k, mask := range h.mask {
		memory[k] &= mask
	}
	return s
}

func (r *Runner) gather(n *Node) bool {
	r.called = n
	n.Hooks.Gather(r.agent)
	s := r.tick(n.child)
	r.halt(n.child)
	if visible(s) != Success && n.Hooks.Abandon != nil {
		n.Hooks.Abandon(r.agent)
	}
	return visible(s) == Success
}

func (r *Runner) abortTask(n *Node) {
	memory := r.words[n.mem+1 : n.mem+n.Size]
	r.called = n
	if n.Hooks.Abort != nil {
		n.Hooks.Abort(r.agent, address(memory))
	}
	clear(memory)
}

// settle records how a task that has just been called means to go on.
func (r *Runner) settle(n *Node, s Status) Status {
	if s != Running {
		return Succeed(s == Success)
	}
	r.words[n.mem] = uint64(r.sleep)
	if r.sleep == 0 {
		r.WakeAt = 0
	} else {
		r.await(r.sleep)
	}
	return Running
}

func address(memory []uint64) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(memory)) }
