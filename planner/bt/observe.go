package bt

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// observe makes a condition a test, or if it has children a guard.
func (n *node[A]) observe(p *Ports, t traits) {
	n.op, n.poll, n.reads = opGuard, t.poll, slices.Concat(p.reads, t.reads)
	n.abort = Abort(p.Choice("abort", abortNames, "Which running branches a change interrupts."))
	n.onValue = p.Choice("notify", []string{"result", "value"}, "What counts as a change.") == 1
	for _, key := range n.reads {
		n.watch |= key.Mask()
	}
	if len(p.node.children) == 0 {
		n.op, n.status = opTest, Success
		if n.test == nil {
			n.op = opHolds
		}
	}
	at := p.declared("abort").at
	switch {
	case n.abort == None:
		return
	case n.op != opGuard:
		p.refuseAt(at, "only a condition with children can abort; put its branch below it")
	case n.abort&LowerPriority != 0 && p.under != opSelector && p.under != opUnknown:
		p.refuseAt(at, fmt.Sprintf("abort %v needs the condition to head a branch of a Selector; here only None and Self are legal", n.abort))
	case !p.unsound && n.test != nil && n.watch == 0 && n.poll == 0:
		p.refuseAt(at, "an observed condition must read a key; define it with bt.Reads or bt.Polled")
	}
	n.size = 1
	if n.onValue {
		n.size = 2
	}
}

// An observer's first word is the time of its next poll above its last result.
// If it reacts to values, its second is a digest of them.

// verdict is the result of a test without children, which may have taken the place of an Inverter.
func (n *node[A]) verdict(holds bool) Status {
	if holds {
		return n.status
	}
	return Success + Failure - n.status
}

func (r *Runner[A]) test(n *node[A]) bool {
	if n.holds != nil {
		return n.holds(r.Board)
	}
	r.called = n
	return n.test(r.Agent)
}

// look tests an observer and remembers what it saw. news is true if that differs from last time.
func (r *Runner[A]) look(n *node[A]) (holds, news bool) {
	holds = r.test(n)
	var seen uint64
	if holds {
		seen = 1
	}
	news = seen != r.words[n.mem]&1
	if n.poll > 0 {
		seen |= uint64(r.Now.Add(n.poll)) << 1
	}
	r.words[n.mem] = seen
	if n.onValue {
		values := digest(n.reads, r.Board)
		news = news || values != r.words[n.mem+1]
		r.words[n.mem+1] = values
	}
	return holds, news
}

func digest(keys []blackboard.Slot, b *blackboard.Board) (hash uint64) {
	for _, key := range keys {
		hash = key.Digest(b, hash)
	}
	return hash
}

func (r *Runner[A]) nextPoll(n *node[A]) Time {
	if n.poll == 0 {
		return Never
	}
	return Time(r.words[n.mem] >> 1)
}

// stale reports whether an observer must look again.
func (r *Runner[A]) stale(n *node[A]) bool { return r.changed&n.watch != 0 || r.Now >= r.nextPoll(n) }

func (r *Runner[A]) guard(n *node[A], resumed bool) Status {
	switch {
	case n.abort&Self == 0:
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
		r.watch |= n.watch
		r.WakeAt = min(r.WakeAt, r.nextPoll(n))
	}
	return s
}

// preempt returns the branch of a Selector that should run: the leftmost whose observer has fired, once the
// current one is aborted, or else the current one.
func (r *Runner[A]) preempt(selector, current *node[A]) *node[A] {
	for c := selector.child; c != current; c = c.next {
		var fired *node[A]
		for _, o := range c.observers {
			if !r.stale(o) {
				continue
			}
			if holds, news := r.look(o); holds && news {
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

// admits reports whether the decorators that head a branch would let it start, so that an abort is not in vain.
func (r *Runner[A]) admits(branch *node[A]) bool {
	for n := branch; n != nil && n.op.decorates(); n = n.child {
		open := true
		switch n.op {
		case opGuard, opGate, opWhile:
			open = r.test(n)
		case opCooldown:
			open = r.expired(n)
		case opRunOnce:
			open = r.words[n.mem] == 0
		}
		if !open {
			return false
		}
	}
	return true
}

func (r *Runner[A]) awaitPolls(selector, current *node[A]) {
	for c := selector.child; c != current; c = c.next {
		for _, o := range c.observers {
			r.WakeAt = min(r.WakeAt, r.nextPoll(o))
		}
	}
}
