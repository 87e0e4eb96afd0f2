package interp

// childSet has a bit for each child of a node, by its place among them.
type childSet []uint64

func (s childSet) has(k int) bool { return s[k/64]>>(k%64)&1 != 0 }
func (s childSet) add(k int)      { s[k/64] |= 1 << (k % 64) }
func (s childSet) remove(k int)   { s[k/64] &^= 1 << (k % 64) }

// tally is the memory of a Parallel: its counts in the first word, and then which children have ended.
type tally []uint64

func (t tally) successes() float64 { return float64(uint32(t[0])) }
func (t tally) failures() float64  { return float64(t[0] >> 32) }

func (r *Runner) tally(n *Node, resumed bool) tally {
	if !resumed {
		clear(r.memory(n))
	}
	return r.memory(n)
}

// advance ticks child k of a Parallel unless it has ended, and returns 1 if it was skipped.
// A skipped child has not ended: it gets another chance on each tick.
func (r *Runner) advance(t tally, c *Node, k int) (skips float64) {
	if childSet(t[1:]).has(k) {
		return 0
	}
	switch r.tick(c) {
	case Running:
		return 0
	case Skipped:
		return 1
	case Success:
		t[0]++
	case Failure:
		t[0] += 1 << 32
	}
	childSet(t[1:]).add(k)
	return 0
}

// outOf resolves a threshold that is negative, and so counts back from all the children.
func outOf(all, threshold float64) float64 {
	if threshold >= 0 {
		return threshold
	}
	threshold += all + 1
	if threshold > 0 {
		return threshold
	}
	return 0
}

func (r *Runner) parallel(n *Node, resumed bool) Status {
	t, all, written := r.tally(n, resumed), float64(n.children), n.Number.Get(r.Board)
	needed, fatal := outOf(all, written), outOf(all, n.Deviation.Get(r.Board))
	var skips float64
	for k, c := 0, n.child; c != nil; k, c = k+1, c.next {
		skips += r.advance(t, c, k)
		won := t.successes() >= needed || written < 0 && t.successes()+skips >= needed
		if won || t.failures() >= fatal || all-t.failures() < needed {
			r.haltChildren(n)
			return Succeed(won)
		}
	}
	switch skips {
	case 0:
		return r.watching(n, Running)
	case all:
		return Skipped
	}
	return r.yield()
}

func (r *Runner) parallelAll(n *Node, resumed bool) Status {
	t, all := r.tally(n, resumed), float64(n.children)
	var skips float64
	for k, c := 0, n.child; c != nil; k, c = k+1, c.next {
		skips += r.advance(t, c, k)
	}
	switch {
	case skips == all:
		return Skipped
	case t.successes()+t.failures()+skips == all:
		return Succeed(t.failures() < outOf(all, n.Number.Get(r.Board)))
	case skips > 0:
		return r.yield()
	}
	return Running
}

// background is SimpleParallel. Its word is the main child's last result.
func (r *Runner) background(n *Node, resumed bool) Status {
	main, back := n.child, n.child.next
	if !resumed || r.runs(main) {
		r.words[n.mem] = uint64(r.tick(main))
	}
	s := Status(r.words[n.mem])
	switch {
	case s != Running && (!n.Patient || !r.runs(back)):
		r.halt(back)
		return s
	case r.tick(back) == Running:
		return Running
	case s == Running:
		return r.yield()
	}
	return s
}
