package interp

// decorate ticks the decorators that need no function of their own.
func (r *Runner) decorate(n *Node, resumed bool) Status {
	if s := r.intercept(n, resumed); s != Idle {
		return s
	}
	if n.child == nil { // a Chance alone
		return Success
	}
	s := r.tick(n.child)
	switch {
	case s == Running && n.Op == OpTimeLimit:
		r.awaitTimer(n)
	case s == Running && n.Op == OpWhile:
		return r.watching(n, s)
	case n.Op == OpKeepRunning && (s == Success || s == Skipped):
		return r.yield()
	case s == Success || s == Failure:
		return r.conclude(n, s)
	}
	return s
}

// intercept returns a decorator's result if its child is not to be ticked, and otherwise Idle.
func (r *Runner) intercept(n *Node, resumed bool) Status {
	switch n.Op {
	case OpGate:
		if !r.runs(n.child) && !n.Holds(r.Board) {
			return r.watching(n, n.Status)
		}
	case OpWhile:
		if !n.Holds(r.Board) {
			r.halt(n.child)
			return Skipped
		}
	case OpBeside:
		if !r.test(n) {
			r.halt(n.child)
			return Failure
		}
	case OpRunOnce:
		return Status(r.words[n.mem])
	case OpDelay:
		if r.wait(n, resumed) == Running {
			return Running
		}
	case OpCooldown:
		if !resumed && !r.expired(n) {
			return Failure
		}
	case OpTimeLimit:
		if !resumed {
			r.startTimer(n)
		} else if r.expired(n) {
			r.halt(n.child)
			return Failure
		}
	case OpChance:
		if !resumed && !(r.Rand.Float64() < n.Number.Get(r.Board)) {
			return Failure
		}
	}
	return Idle
}

// conclude returns a decorator's result once its child has succeeded or failed.
func (r *Runner) conclude(n *Node, s Status) Status {
	switch n.Op {
	case OpInvert:
		return Succeed(s == Failure)
	case OpForce:
		return n.Status
	case OpAfter:
		if n.Status == Idle || n.Status == s {
			n.Script(r.Board)
		}
	case OpRunOnce:
		r.words[n.mem] = uint64(max(s, n.Status))
	case OpCooldown:
		r.startTimer(n)
	}
	return s
}

// loop is Repeat and Retry. A round that starts and ends in one tick also ends the tick, so the work of a tick is
// at most the tree's size times its depth.
func (r *Runner) loop(n *Node, resumed bool) Status {
	done := &r.words[n.mem]
	if !resumed {
		*done = 0
	}
	count := n.Number.Get(r.Board)
	for count < 0 || float64(*done) < count {
		fresh := !r.runs(n.child)
		if s := r.tick(n.child); s != n.Status {
			return r.watching(n, s)
		}
		*done++
		if fresh && (count < 0 || float64(*done) < count) {
			return r.yield()
		}
	}
	r.halt(n.child) // a count that comes from a key may have dropped in mid-round
	return n.Status
}
