package interp

import "math"

// choose runs the children of a random or utility composite, each at most once.
// Its first word is whether it has acted, and the rest are the children that have been tried.
func (r *Runner) choose(n *Node, resumed bool) Status {
	m := r.memory(n)
	tried := childSet(m[1:])
	var c *Node
	if !resumed {
		clear(m)
	} else {
		c = r.runningChild(n)
	}
	if c != nil && n.Op == OpUtility && (r.changed&n.Watch != 0 || n.Poll > 0) {
		c = r.challenge(n, c, tried)
	}
	for ; ; c = nil {
		switch {
		case c != nil:
		case n.Op == OpUtility:
			c, _ = r.best(n, tried)
		default:
			c = r.draw(n, tried)
		}
		if c == nil {
			return unlessSkipped(n.Status, m[0] != 0 || !tried.full(n.children))
		}
		switch s := r.tick(c); s {
		case n.Status:
			m[0] = 1
		case Skipped:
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
func (r *Runner) score(branch *Node) float64 {
	const most = 1e300 // so that a sum is finite too
	product := 1.0
	for n := branch; n != nil && n.Op.Decorates(); n = n.child {
		if n.Op == OpScore {
			product *= n.Number.Get(r.Board)
		}
	}
	if math.IsNaN(product) {
		return 0
	}
	return max(-most, min(product, most))
}

// best returns the leftmost of the highest branches that could start or are running, or nil.
func (r *Runner) best(n *Node, tried childSet) (best *Node, score float64) {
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
func (r *Runner) challenge(n, current *Node, tried childSet) *Node {
	best, score := r.best(n, tried)
	if best == current || !(score > r.score(current)+n.Number.Get(r.Board)) {
		return current
	}
	r.interrupt(best, current)
	return best
}

// draw picks an untried branch in proportion to its score, or returns nil if none is above zero.
func (r *Runner) draw(n *Node, tried childSet) (drawn *Node) {
	// Each branch takes over with its share of the total so far, which needs only one pass.
	var total float64
	for k, c := 0, n.child; c != nil; k, c = k+1, c.next {
		if tried.has(k) {
			continue
		}
		if s := r.score(c); s > 0 {
			total += s
			if drawn == nil || r.Rand.Float64()*total < s {
				drawn = c
			}
		}
	}
	return drawn
}
