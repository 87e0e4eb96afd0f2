package bt

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// traced is tick with a tracer.
func (r *Runner[A]) traced(n *node[A]) Status {
	outline, began := r.cursor.version.outline.Load(), !r.runs(n)
	r.tracing = n
	s := r.tick(n)
	r.tracing = nil
	if n.child == nil { // a test may have taken the place of the Inverters above it
		for i := int(n.end) - 1; i > int(n.index); i-- {
			r.Tracer.Ticked(outline, i, trace.Status(Succeed(s == Success == ((i-int(n.index))%2 == 0))), true)
		}
	}
	r.Tracer.Ticked(outline, int(n.index), trace.Status(s), began)
	return s
}

// interrupt aborts a branch on the word of an observer.
func (r *Runner[A]) interrupt(observer, branch *node[A]) {
	if r.Aborts++; r.Tracer != nil {
		r.Tracer.Fired(r.cursor.version.outline.Load(), int(observer.index), r.changed)
	}
	r.halt(branch)
}

// outline describes a node whose ports have been read.
func (p *Ports) outline(kind string, role Role, readings []*reading, keys []blackboard.Slot) trace.Node {
	var ports []string
	for i, r := range readings {
		switch {
		case !r.given:
		case i == 0:
			ports = append(ports, unbrace(r.text))
		default:
			ports = append(ports, r.Name+": "+unbrace(r.text))
		}
	}
	n := trace.Node{Kind: kind, Ports: strings.Join(ports, ", "), Role: trace.Role(role), File: p.node.at.File, Line: p.node.at.Line}
	for _, key := range keys {
		if !key.IsZero() && !slices.Contains(n.Keys, key) {
			n.Keys = append(n.Keys, key)
		}
	}
	return n
}

// outline joins the nodes' descriptions.
func (p *program[A]) outline(name string, fingerprint uint64) *trace.Tree {
	t := &trace.Tree{Name: name, Fingerprint: fingerprint, Nodes: make([]trace.Node, len(p.nodes))}
	for i := range p.nodes {
		t.Nodes[i], p.nodes[i].shown = *p.nodes[i].shown, nil
	}
	t.Nodes[0].Parent = -1
	for i := range p.nodes {
		for c := int32(i + 1); c < p.nodes[i].end; c = p.nodes[c].end {
			t.Nodes[c].Parent = i
		}
	}
	return t
}

// Place returns where the cursor is. It is for the inspector.
func (c *Cursor) Place() trace.Place {
	if c.version == nil {
		return trace.Place{}
	}
	p := trace.Place{Tree: c.version.outline.Load(), Guests: map[int][]trace.Place{}}
	for i := range p.Tree.Nodes {
		p.Running = append(p.Running, c.words[i/64]>>(i%64)&1 != 0)
	}
	for i := 0; c.slots != nil && i < len(c.slots.inner); i++ {
		if in, host := &c.slots.inner[i], c.version.hosts[i]; in.version != nil {
			p.Guests[host] = append(p.Guests[host], in.Place())
		}
	}
	return p
}

// Written returns the definition of a tree that was built in Go and takes no arguments. It is for the inspector.
func (l *Library[A]) Written(name string) (trace.Written, bool) {
	d := l.definitions[name]
	if d == nil || d.At.File != "" || d.Params != nil {
		return trace.Written{}, false
	}
	return l.written(d.Root), true
}

func (l *Library[A]) written(n Node) trace.Written {
	w := trace.Written{Kind: n.kind, Label: n.label, Description: n.description}
	if k, _ := (&loader[A]{library: l, definitions: l.definitions}).resolve(Use(n.name())); k != nil && k.builtin {
		w.Kind = n.name()
	}
	for _, s := range n.ports {
		w.Ports = append(w.Ports, [2]string{s.name, s.text})
	}
	for _, c := range n.children {
		w.Children = append(w.Children, l.written(c))
	}
	return w
}
