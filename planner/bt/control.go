package bt

func (r *Runner[A]) sequence(i int32, n *node[A], resumed bool) Status {
	c := i + 1
	if resumed {
		c = r.running().runningChild(i)
	}
	for ; c < n.end; c = r.nodes[c].end {
		if s := r.tick(c); s != Success {
			return s
		}
	}
	return Success
}

func (r *Runner[A]) selector(i int32, n *node[A], resumed bool) Status {
	c := i + 1
	if resumed {
		c = r.running().runningChild(i)
		if branch := &r.nodes[c]; r.changed&branch.rivalsRead != 0 || branch.rivalsPoll {
			c = r.preempt(i, c)
		}
	}
	for c < n.end {
		branch := &r.nodes[c]
		switch r.tick(c) {
		case Success:
			return Success
		case Running:
			r.watchRivals(i, c, branch)
			return Running
		}
		for _, o := range branch.observers {
			r.look(&r.nodes[o])
		}
		c = branch.end
	}
	return Failure
}

func (r *Runner[A]) repeat(i int32, n *node[A], resumed bool) Status {
	done := &r.words[n.mem]
	if !resumed {
		*done = 0
	}
	count := n.number.Get(r.Board)
	for count < 0 || float64(*done) < count {
		fresh := !r.running().has(i + 1)
		if s := r.tick(i + 1); s != Success {
			return s
		}
		if *done++; fresh && (count < 0 || float64(*done) < count) {
			r.WakeAt = 0
			return Running
		}
	}
	r.halt(i + 1) // a count that comes from a key may have dropped in mid-round
	return Success
}
