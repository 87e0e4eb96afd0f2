package interp

// A composite whose children were all skipped is skipped itself. A Sequence or a Selector has a word to remember
// that across ticks only if something below it can be skipped.

func (r *Runner) acted(n *Node, resumed bool) bool {
	return n.Size == 0 || resumed && r.words[n.mem] != 0
}

func (r *Runner) noteActed(n *Node, acted bool) {
	if n.Size != 0 {
		r.words[n.mem] = bit(acted)
	}
}

func unlessSkipped(s Status, acted bool) Status {
	if acted {
		return s
	}
	return Skipped
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func (r *Runner) sequence(n *Node, resumed bool) Status {
	c, acted := n.child, r.acted(n, resumed)
	if resumed {
		c = r.runningChild(n)
	}
	for ; c != nil; c = c.next {
		switch r.tick(c) {
		case Running:
			r.noteActed(n, acted)
			return Running
		case Failure:
			return Failure
		case Success:
			acted = true
		}
	}
	return unlessSkipped(Success, acted)
}

func (r *Runner) selector(n *Node, resumed bool) Status {
	c, acted := n.child, r.acted(n, resumed)
	if resumed {
		c = r.runningChild(n)
		if r.changed&c.rivalsRead != 0 || c.rivalsPoll {
			c = r.preempt(n, c)
		}
	}
	for ; c != nil; c = c.next {
		switch r.tick(c) {
		case Running:
			r.noteActed(n, acted)
			r.watch |= c.rivalsRead
			if c.rivalsPoll {
				r.awaitPolls(n, c)
			}
			return Running
		case Success:
			return Success
		case Failure:
			acted = true
		}
		for _, o := range c.observers {
			r.look(o)
		}
	}
	return unlessSkipped(Failure, acted)
}

// reactive ticks the children of n from c on. It does for tests, and for its own kind, what tick would, since a
// polling tree is made of little else.
func (r *Runner) reactive(n, c *Node, resumed bool) Status {
	result := unlessSkipped(n.Status, c != n.child)
	for ; c != nil; c = c.next {
		var s Status
		switch {
		case r.Tracer != nil:
			s = r.tick(c)
		case c.Op == OpTest:
			r.called = c
			s = c.verdict(c.Test(r.agent))
		case c.Op == OpReactive:
			first, was := c.child, r.runs(c)
			if !was && first.Op == OpTest {
				r.called = first
				s = first.verdict(first.Test(r.agent))
				if s != c.Status {
					break
				}
				first = first.next
			}
			s = r.reactive(c, first, was)
			if (s == Running) != was {
				r.words[c.index/64] ^= 1 << (c.index % 64)
			}
		default:
			s = r.tick(c)
		}
		if s == n.Status {
			result = s
		} else if s != Skipped {
			for later := c.next; resumed && later != nil; later = later.next {
				r.halt(later)
			}
			if s == Running {
				r.WakeAt = 0
			}
			return s
		}
	}
	return result
}

// remember is SequenceWithMemory. Its words are the index of the child to go on from, and whether it has acted.
func (r *Runner) remember(n *Node, resumed bool) Status {
	m, c := r.memory(n), n.child
	if m[0] != 0 {
		c = &r.version.nodes[m[0]]
	}
	if !resumed {
		m[1] = bit(c != n.child)
	}
	for ; c != nil; c = c.next {
		m[0] = uint64(c.index)
		fresh := !r.runs(c)
		switch s := r.tick(c); s {
		case Running, Failure:
			return s
		case Success:
			m[1] = 1
			if fresh && c.next != nil {
				m[0] = uint64(c.next.index)
				return r.yield()
			}
		}
	}
	m[0] = 0
	return unlessSkipped(Success, m[1] != 0)
}

// yield ends this tick of a node that wants the next one.
func (r *Runner) yield() Status {
	r.WakeAt = 0
	return Running
}
