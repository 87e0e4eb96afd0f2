package bt

import "math"

// choose runs the children of a random or utility composite, each at most once.
// Its first word is whether it has acted, and the rest are the children that have been tried.
func (r *Runner[A]) choose(n *node[A], resumed bool) Status {
	m := r.memory(n)
	tried := childSet(m[1:])
	var c *node[A]
	if !resumed {
		clear(m)
	} else if c = r.runningChild(n); c != nil && n.op == opUtility && r.changed&n.watch != 0 {
		c = r.challenge(n, c, tried)
	}
	for ; ; c = nil {
		switch {
		case c != nil:
		case n.op == opUtility:
			c, _ = r.best(n, tried)
		default:
			c = r.draw(n, tried)
		}
		if c == nil {
			return unlessSkipped(n.status, m[0] != 0 || !tried.full(n.children))
		}
		switch s := r.tick(c); s {
		case n.status:
			m[0] = 1
		case skipped:
		default:
			return r.watching(n, s)
		}
		k := 0
		for earlier := n.child; earlier != c; earlier = earlier.next {
			k++
		}
		tried.add(k)
	}
}

func (s childSet) full(children int32) bool {
	for k := range int(children) {
		if !s.has(k) {
			return false
		}
	}
	return true
}

// score multiplies the scores that head a branch. The result is finite.
func (r *Runner[A]) score(branch *node[A]) float64 {
	const most = 1e300 // so that a sum is finite too
	product := 1.0
	for n := branch; n != nil && n.op.decorates(); n = n.child {
		if n.op == opScore {
			product *= n.number.Get(r.Board)
		}
	}
	if math.IsNaN(product) {
		return 0
	}
	return max(-most, min(product, most))
}

// best returns the leftmost of the highest branches that could start or are running, or nil.
func (r *Runner[A]) best(n *node[A], tried childSet) (best *node[A], score float64) {
	for k, c := 0, n.child; c != nil; k, c = k+1, c.next {
		if tried.has(k) {
			continue
		}
		if s := r.score(c); (best == nil || s > score) && (r.runs(c) || r.admits(c)) {
			best, score = c, s
		}
	}
	return best, score
}

// challenge returns the branch that should run, having aborted the current one if that is another.
func (r *Runner[A]) challenge(n, current *node[A], tried childSet) *node[A] {
	best, score := r.best(n, tried)
	if best == current || !(score > r.score(current)+n.number.Get(r.Board)) {
		return current
	}
	r.interrupt(best, current)
	return best
}

// draw picks an untried branch in proportion to its score, or returns nil if none is above zero.
func (r *Runner[A]) draw(n *node[A], tried childSet) (drawn *node[A]) {
	// Each branch takes over with its share of the total so far, which needs only one pass.
	var total float64
	for k, c := 0, n.child; c != nil; k, c = k+1, c.next {
		if tried.has(k) {
			continue
		}
		if s := r.score(c); s > 0 {
			if total += s; drawn == nil || r.Rand.Float64()*total < s {
				drawn = c
			}
		}
	}
	return drawn
}
