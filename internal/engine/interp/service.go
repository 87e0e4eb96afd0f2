package interp

import "github.com/noumiso/noumiso/internal/clock"

// Serve calls the services of the running branches that are due.
func (r *Runner) Serve(c *Cursor) {
	r.ServeAt = Never
	if c.version != nil {
		r.serve(c)
	}
}

func (r *Runner) serve(c *Cursor) {
	v := r.enter(c)
	for _, n := range v.services {
		if !r.runs(n) || c.isUnstarted(int(n.index)) {
			continue
		}
		due := Time(r.words[n.mem])
		if r.Now >= due {
			r.called = n
			n.Serve(r.agent)
			// Counting from the deadline keeps the rate exact whatever the step.
			due = max(due.Add(r.duration(n)), r.Now)
			r.words[n.mem] = uint64(due)
		}
		r.ServeAt = min(r.ServeAt, due)
	}
	for _, h := range v.holes {
		if in := c.inside(h); in != nil {
			r.serve(in)
		}
	}
}

func (r *Runner) service(n *Node, resumed bool) Status {
	if !resumed {
		r.called = n
		n.Serve(r.agent)
		// A random first interval spreads out agents that enter the branch together, and so do their beats.
		interval := n.Number.Get(r.Board)
		due := r.Now.Add(clock.Seconds(r.Rand.Between(0, interval)))
		if r.Beat != 0 {
			due = r.Beat.Next(r.Now, clock.Seconds(interval))
		}
		r.words[n.mem] = uint64(due)
		r.ServeAt = min(r.ServeAt, due)
	}
	return r.tick(n.child)
}

// A timer is a node's first word: when it ends.

func (r *Runner) startTimer(n *Node)   { r.words[n.mem] = uint64(r.Now.Add(r.duration(n))) }
func (r *Runner) expired(n *Node) bool { return r.Now >= Time(r.words[n.mem]) }
func (r *Runner) awaitTimer(n *Node)   { r.WakeAt = min(r.WakeAt, Time(r.words[n.mem])) }

// duration draws a node's seconds, give or take its deviation.
func (r *Runner) duration(n *Node) Time {
	seconds := n.Number.Get(r.Board)
	if d := n.Deviation.Get(r.Board); d > 0 {
		seconds += r.Rand.Between(-d, d)
	}
	return clock.Seconds(seconds)
}
