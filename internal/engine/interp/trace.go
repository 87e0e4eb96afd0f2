package interp

import (
	"github.com/noumiso/noumiso/internal/engine/trace"
)

// traced is tick with a tracer.
func (r *Runner) traced(n *Node) Status {
	outline, began := r.cursor.version.outline(), !r.runs(n)
	r.tracing = n
	s := r.tick(n)
	r.tracing = nil
	if n.child == nil { // a test may have taken the place of the Inverters above it
		for i := int(n.End) - 1; i > int(n.index); i-- {
			r.Tracer.Ticked(outline, i, trace.Status(Succeed(s == Success == ((i-int(n.index))%2 == 0))), true)
		}
	}
	r.Tracer.Ticked(outline, int(n.index), trace.Status(s), began)
	return s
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
