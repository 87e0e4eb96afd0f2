package bt

// An observer's first word is the time of its next poll above its last result.
// If it reacts to values, its second is a digest of them.

func (r *Runner[A]) test(n *node[A]) bool {
	if n.holds != nil {
		return n.holds(r.Board)
	}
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
		var digest uint64
		for _, key := range n.reads {
			digest = key.Digest(r.Board, digest)
		}
		news = news || digest != r.words[n.mem+1]
		r.words[n.mem+1] = digest
	}
	return holds, news
}

func (r *Runner[A]) nextPoll(n *node[A]) Time {
	if n.poll == 0 {
		return Never
	}
	return Time(r.words[n.mem] >> 1)
}

// stale reports whether an observer must look again.
func (r *Runner[A]) stale(n *node[A]) bool { return r.changed&n.watch != 0 || r.Now >= r.nextPoll(n) }

func (r *Runner[A]) guard(i int32, n *node[A], resumed bool) Status {
	switch {
	case n.abort&Self == 0:
		if !resumed && !r.test(n) {
			return Failure
		}
		return r.tick(i + 1)
	case !resumed || r.stale(n):
		holds, news := r.look(n)
		if resumed && news {
			r.Aborts++
			r.halt(i + 1)
		}
		if !holds {
			return Failure
		}
	}
	s := r.tick(i + 1)
	if s == Running {
		r.watch |= n.watch
		r.WakeAt = min(r.WakeAt, r.nextPoll(n))
	}
	return s
}

// preempt returns the branch of a Selector that should run: the leftmost whose observer has fired, once the
// current one is aborted, or else the current one.
func (r *Runner[A]) preempt(selector, current int32) int32 {
	for c := selector + 1; c < current; c = r.nodes[c].end {
		fired := false
		for _, o := range r.nodes[c].observers {
			if n := &r.nodes[o]; r.stale(n) {
				holds, news := r.look(n)
				fired = fired || holds && news
			}
		}
		if fired && r.admits(c) {
			r.Aborts++
			r.halt(current)
			return c
		}
	}
	return current
}

// admits reports whether all the conditions that head a branch hold, so that an abort would not be in vain.
func (r *Runner[A]) admits(branch int32) bool {
	for i := branch; r.nodes[i].decorates(); i++ {
		if n := &r.nodes[i]; n.op == opGuard && !r.test(n) {
			return false
		}
	}
	return true
}

func (r *Runner[A]) watchRivals(selector, current int32, branch *node[A]) {
	r.watch |= branch.rivalsRead
	if !branch.rivalsPoll {
		return
	}
	for c := selector + 1; c < current; c = r.nodes[c].end {
		for _, o := range r.nodes[c].observers {
			r.WakeAt = min(r.WakeAt, r.nextPoll(&r.nodes[o]))
		}
	}
}
