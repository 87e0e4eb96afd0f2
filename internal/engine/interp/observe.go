package interp

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// An observer's first word is the time of its next poll above its last result.
// If it reacts to values, its second is a digest of them.

// verdict is the result of a test without children, which may have taken the place of an Inverter.
func (n *Node) verdict(holds bool) Status {
	if holds {
		return n.Status
	}
	return Success + Failure - n.Status
}

func (r *Runner) test(n *Node) bool {
	if n.Holds != nil {
		return n.Holds(r.Board)
	}
	r.called = n
	return n.Test(r.agent)
}

// look tests an observer and remembers what it saw. news is true if that differs from last time.
func (r *Runner) look(n *Node) (holds, news bool) {
	holds = r.test(n)
	var seen uint64
	if holds {
		seen = 1
	}
	news = seen != r.words[n.mem]&1
	if n.Poll > 0 {
		seen |= uint64(r.Now.Add(n.Poll)) << 1
	}
	r.words[n.mem] = seen
	if n.OnValue {
		values := digest(n.Reads, r.Board)
		news = news || values != r.words[n.mem+1]
		r.words[n.mem+1] = values
	}
	return holds, news
}

func digest(keys []blackboard.Slot, b *blackboard.Board) (hash uint64) {
	for _, key := range keys {
		hash = boards.Slot(key).Digest(b, hash)
	}
	return hash
}

func (r *Runner) nextPoll(n *Node) Time {
	if n.Poll == 0 {
		return Never
	}
	return Time(r.words[n.mem] >> 1)
}

// stale reports whether an observer must look again.
func (r *Runner) stale(n *Node) bool { return r.changed&n.Watch != 0 || r.Now >= r.nextPoll(n) }

func (r *Runner) guard(n *Node, resumed bool) Status {
	switch {
	case !n.AbortsSelf:
		if !resumed && !r.test(n) {
			return Failure
		}
		return r.tick(n.child)
	case !resumed || r.stale(n):
		holds, news := r.look(n)
		if resumed && news {
			r.interrupt(n, n.child)
		}
		if !holds {
			return Failure
		}
	}
	s := r.tick(n.child)
	if s == Running {
		r.watch |= n.Watch
		r.WakeAt = min(r.WakeAt, r.nextPoll(n))
	}
	return s
}

// preempt returns the branch of a Selector that should run: the leftmost whose observer has fired, once the
// current one is aborted, or else the current one.
func (r *Runner) preempt(selector, current *Node) *Node {
	for c := selector.child; c != current; c = c.next {
		var fired *Node
		for _, o := range c.observers {
			if r.stale(o) && r.fires(o) {
				fired = o
			}
		}
		if fired != nil && r.admits(c) {
			r.interrupt(fired, current)
			return c
		}
	}
	return current
}

// fires looks at an observer whose branch is not running. It fires if it has come to hold, or holds and has had a new stimulus.
func (r *Runner) fires(o *Node) bool {
	looked := r.nextPoll(o) - o.Poll
	r.learnt = 0
	holds, news := r.look(o)
	return holds && (news || r.changed&r.renewed&o.Watch != 0 || r.learnt > looked)
}

// Learnt lets a polled condition say when the newest stimulus that makes it hold came.
func (r *Runner) Learnt(when Time) { r.learnt = when }

// admits reports whether the decorators that head a branch would let it start, so that an abort is not in vain.
func (r *Runner) admits(branch *Node) bool {
	for n := branch; n != nil && n.Op.Decorates(); n = n.child {
		open := true
		switch n.Op {
		case OpGuard, OpGate, OpWhile:
			open = r.test(n)
		case OpCooldown:
			open = r.expired(n)
		case OpRunOnce:
			open = r.words[n.mem] == 0
		}
		if !open {
			return false
		}
	}
	return true
}

func (r *Runner) awaitPolls(selector, current *Node) {
	for c := selector.child; c != current; c = c.next {
		for _, o := range c.observers {
			r.WakeAt = min(r.WakeAt, r.nextPoll(o))
		}
	}
}
