package bt

import "github.com/noumiso/noumiso/internal/clock"

// Serve calls the services of the running branches that are due.
func (r *Runner[A]) Serve(c *Cursor) {
	r.ServeAt = Never
	if c.tree == nil {
		return
	}
	for _, i := range r.enter(c).services {
		if !r.running().has(i) {
			continue
		}
		n := &r.nodes[i]
		due := Time(r.words[n.mem])
		if r.Now >= due {
			n.serve(r.Agent)
			// Counting from the deadline keeps the rate exact whatever the step.
			due = max(due.Add(r.duration(n)), r.Now)
			r.words[n.mem] = uint64(due)
		}
		r.ServeAt = min(r.ServeAt, due)
	}
}

func (r *Runner[A]) service(i int32, n *node[A], resumed bool) Status {
	if !resumed {
		n.serve(r.Agent)
		// A random first interval spreads out agents that enter the branch together.
		due := r.Now.Add(clock.Seconds(r.Rand.Between(0, n.number.Get(r.Board))))
		r.words[n.mem] = uint64(due)
		r.ServeAt = min(r.ServeAt, due)
	}
	return r.tick(i + 1)
}

// duration draws a node's seconds, give or take its deviation.
func (r *Runner[A]) duration(n *node[A]) Time {
	seconds := n.number.Get(r.Board)
	if d := n.deviation.Get(r.Board); d > 0 {
		seconds += r.Rand.Between(-d, d)
	}
	return clock.Seconds(seconds)
}
