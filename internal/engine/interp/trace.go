package interp

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/trace"
)

// traced is tick with a tracer.
func (r *Runner) traced(n *Node) Status {
	outline, first, last := r.cursor.version.outline(), int(n.index), int(n.index)
	if n.child == nil { // a test may have taken the place of the Inverters above it
		last = int(n.End) - 1
	}
	for i := first; i <= last; i++ {
		r.Tracer.Entering(outline, i, !r.runs(n))
	}
	r.tracing = n
	s := r.tick(n)
	r.tracing = nil
	for i := last; i > first; i-- {
		r.Tracer.Ticked(outline, i, trace.Status(Succeed(s == Success == ((i-first)%2 == 0))))
	}
	r.Tracer.Ticked(outline, first, trace.Status(s))
	return s
}

// traceEntry shows the tracer a state that has been entered.
func (r *Runner) traceEntry(state *Node) {
	r.Tracer.Entering(r.cursor.version.outline(), int(state.index), true)
	r.Tracer.Ticked(r.cursor.version.outline(), int(state.index), trace.Status(Running))
}

// traceTests reports whether a transition's conditions hold, and shows them to the tracer.
func (r *Runner) traceTests(transition *Node, tests []*Node) bool {
	outline := r.cursor.version.outline()
	r.Tracer.Entering(outline, int(transition.index), true)
	fails := func(test *Node) bool { return r.tick(test) != Success }
	holds := (transition.Holds == nil || transition.Holds(r.Board)) && !slices.ContainsFunc(tests, fails)
	r.Tracer.Ticked(outline, int(transition.index), trace.Status(Succeed(holds)))
	return holds
}

// awaits says what a transition needs besides its conditions.
func (p *ChartPart) awaits() (needs []string) {
	if !p.On.IsZero() {
		needs = append(needs, "the event "+p.On.Name())
	}
	if p.After > 0 {
		needs = append(needs, fmt.Sprint(p.After, " s in the state"))
	}
	if p.When != 0 {
		needs = append(needs, "the steps to have "+[...]string{1: "succeeded", "failed", "ended"}[p.When])
	}
	return needs
}

// Salvage follows a panic in a tick. It aborts what it can, and has the tree start again.
func (r *Runner) Salvage(c *Cursor, cause any) {
	r.early, r.hosting, r.tracing = Idle, nil, nil
	if r.Tracer != nil {
		r.Tracer.Panicked(cause)
	}
	if c.version == nil {
		return
	}
	defer func() {
		_ = recover() // an Abort hook may panic for the same reason
		c.restart(c.version, r.Words)
	}()
	r.Abort(c)
}

// interrupt aborts a branch on the word of an observer.
func (r *Runner) interrupt(observer, branch *Node) {
	r.Aborts++
	if r.Tracer != nil {
		r.Tracer.Fired(r.cursor.version.outline(), int(observer.index), r.changed)
	}
	r.halt(branch)
}

// Place returns where the cursor is.
func (c *Cursor) Place() trace.Place {
	if c.version == nil {
		return trace.Place{}
	}
	p := trace.Place{Tree: c.version.outline(), Guests: map[int][]trace.Place{}}
	for i := range p.Tree.Nodes {
		p.Running = append(p.Running, c.words()[i/64]>>(i%64)&1 != 0)
	}
	for i := 0; c.slots != nil && i < len(c.slots.inner); i++ {
		if in, host := &c.slots.inner[i], c.version.hosts[i]; in.version != nil {
			p.Guests[host] = append(p.Guests[host], in.Place())
		}
	}
	return p
}
