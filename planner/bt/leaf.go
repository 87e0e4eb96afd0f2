package bt

import "github.com/noumiso/noumiso/planner/blackboard"

// A task's first word is its sleep. Its own memory follows.

func (r *Runner[A]) wait(n *node[A], resumed bool) Status {
	if !resumed {
		r.startTimer(n)
	}
	if r.expired(n) {
		return Success
	}
	r.awaitTimer(n)
	return Running
}

func (r *Runner[A]) waitFor(n *node[A], done bool) Status {
	if done {
		return Success
	}
	r.watch |= n.watch
	return Running
}

func (r *Runner[A]) waitForEvent(n *node[A], resumed bool) Status {
	count := blackboard.Event{Slot: n.reads[0]}.Count(r.Board)
	if !resumed {
		r.words[n.mem] = count
	}
	return r.waitFor(n, count != r.words[n.mem])
}

func (r *Runner[A]) task(n *node[A], resumed bool) Status {
	if resumed && r.words[n.mem] != 0 && r.sleepsOn(n) {
		return Running
	}
	r.sleep, r.called = 0, n
	return r.settle(n, n.call(r.Agent))
}

func (r *Runner[A]) fullTask(n *node[A], resumed bool) Status {
	h, memory := n.hooks, r.words[n.mem+1:n.mem+n.size]
	step := h.tick
	if !resumed {
		if h.gather != nil && !r.gather(n) {
			return Failure
		}
		clear(memory)
		step = h.start
	} else if r.words[n.mem] != 0 && r.sleepsOn(n) {
		return Running
	}
	r.sleep, r.called = 0, n
	s := r.settle(n, step(r.Agent, memory))
	if s != Running {
		if h.finish != nil {
			h.finish(r.Agent, memory, s)
		}
		clear(memory)
	}
	for k, mask := range h.mask {
		memory[k] &= mask
	}
	return s
}

func (r *Runner[A]) gather(n *node[A]) bool {
	r.called = n
	n.hooks.gather(r.Agent)
	s := r.tick(n.child)
	if r.halt(n.child); visible(s) != Success && n.hooks.abandon != nil {
		n.hooks.abandon(r.Agent)
	}
	return visible(s) == Success
}

func (r *Runner[A]) abortTask(n *node[A]) {
	memory := r.words[n.mem+1 : n.mem+n.size]
	if r.called = n; n.hooks.abort != nil {
		n.hooks.abort(r.Agent, memory)
	}
	clear(memory)
}

// settle records how a task that has just been called means to go on.
func (r *Runner[A]) settle(n *node[A], s Status) Status {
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
