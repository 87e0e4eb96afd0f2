package bt

// decorate ticks the decorators that need no function of their own.
func (r *Runner[A]) decorate(n *node[A], resumed bool) Status {
	if s := r.intercept(n, resumed); s != Idle {
		return s
	}
	if n.child == nil { // a Chance alone
		return Success
	}
	s := r.tick(n.child)
	switch {
	case s == Running && n.op == opTimeLimit:
		r.awaitTimer(n)
	case s == Running && n.op == opWhile:
		r.watch |= n.watch
	case n.op == opKeepRunning && (s == Success || s == skipped):
		return r.yield()
	case s == Success || s == Failure:
		return r.conclude(n, s)
	}
	return s
}

// intercept returns a decorator's result if its child is not to be ticked, and otherwise Idle.
func (r *Runner[A]) intercept(n *node[A], resumed bool) Status {
	switch n.op {
	case opGate:
		if !r.runs(n.child) && !n.holds(r.Board) {
			return r.watching(n, n.status)
		}
	case opWhile:
		if !n.holds(r.Board) {
			r.halt(n.child)
			return skipped
		}
	case opRunOnce:
		return Status(r.words[n.mem])
	case opDelay:
		if r.wait(n, resumed) == Running {
			return Running
		}
	case opCooldown:
		if !resumed && !r.expired(n) {
			return Failure
		}
	case opTimeLimit:
		if !resumed {
			r.startTimer(n)
		} else if r.expired(n) {
			r.halt(n.child)
			return Failure
		}
	case opChance:
		if !resumed && !(r.Rand.Float64() < n.number.Get(r.Board)) {
			return Failure
		}
	}
	return Idle
}

// conclude returns a decorator's result once its child has succeeded or failed.
func (r *Runner[A]) conclude(n *node[A], s Status) Status {
	switch n.op {
	case opInvert:
		return Succeed(s == Failure)
	case opForce:
		return n.status
	case opAfter:
		if n.status == Idle || n.status == s {
			n.script(r.Board)
		}
	case opRunOnce:
		r.words[n.mem] = uint64(max(s, n.status))
	case opCooldown:
		r.startTimer(n)
	}
	return s
}

// loop is Repeat and Retry. A round that starts and ends in one tick also ends the tick, so the work of a tick is
// at most the tree's size times its depth.
func (r *Runner[A]) loop(n *node[A], resumed bool) Status {
	done := &r.words[n.mem]
	if !resumed {
		*done = 0
	}
	count := n.number.Get(r.Board)
	for count < 0 || float64(*done) < count {
		fresh := !r.runs(n.child)
		if s := r.tick(n.child); s != n.status {
			return r.watching(n, s)
		}
		if *done++; fresh && (count < 0 || float64(*done) < count) {
			return r.yield()
		}
	}
	r.halt(n.child) // a count that comes from a key may have dropped in mid-round
	return n.status
}
