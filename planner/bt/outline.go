package bt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// portsMachinery has the methods of [Ports] that only built-in nodes need. They reach it with [hidden.Of].
type portsMachinery Ports

type portsView = hidden.View[*portsMachinery]

// ParallelSafe reports whether the node was defined with the option of that name.
func (p *portsMachinery) ParallelSafe() bool { return p.parallelSafe }

// Outline returns the node's outline, so that it can name itself in reports. The compiler fills it in once the ports are read.
func (p *portsMachinery) Outline() *trace.Node {
	p.shown = new(trace.Node)
	return p.shown
}

// plain returns a port's text without the braces that a key's name may have.
func (r *reading) plain() string {
	if r.Type == PortKey || r.Type == PortPlace {
		return unbrace(r.text)
	}
	return r.text
}

// identity returns the name that pins the node, or "".
func (n Node) identity() string {
	for _, s := range n.ports {
		if sameName(s.name, labelPort) {
			return strings.TrimSpace(s.text)
		}
	}
	return strings.TrimSpace(n.label)
}

// describe adds a node, whose ports have been read, to the outline.
func (c *compiler) describe(n saved.Node, source saved.Source, readings []*reading) {
	for _, r := range readings {
		port := saved.Port{Name: r.Name, Text: r.plain()}
		source.Ports = append(source.Ports, port)
		if r.given && !sameName(r.Name, labelPort) {
			n.Ports = append(n.Ports, port)
		}
	}
	c.outline.Nodes, c.outline.Sources = append(c.outline.Nodes, n), append(c.outline.Sources, source)
}

// describeBuilt is describe for a node of a kind.
func (c *compiler) describeBuilt(p *Ports, k *kind, n *interp.Node, readings []*reading) {
	node := saved.Node{Kind: k.name, Name: cmp.Or(c.callName, p.node.identity())}
	source := saved.Source{Spelling: c.library.spell(k, k.name), Builtin: k.builtin, Children: len(p.node.children)}
	switch {
	case k.role == RoleCondition:
		source.Role = saved.Condition
	case k.role == RoleService:
		source.Role = saved.Service
	case n.Op == interp.OpTask:
		source.Role = saved.PlainTask
	case n.Op == interp.OpFullTask:
		source.Role, source.Words, node.Memory = saved.FullTask, int(n.Size)-1, n.Hooks.Fields
	case n.Op == interp.OpHost:
		source.Role, source.Lanes = saved.Host, n.Host.Lanes
	}
	c.callName = ""
	c.describe(node, source, readings)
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
	n.Readings = p.agents.readings
	for _, key := range keys {
		if !key.IsZero() && !slices.Contains(n.Keys, key) {
			n.Keys = append(n.Keys, key)
		}
	}
	return n
}

// written returns the definition of a tree that was built in Go and takes no arguments. It is for the inspector.
func (l *library) written(name string) (trace.Written, bool) {
	d := l.definitions[name]
	if d == nil || d.At.File != "" || d.Params != nil {
		return trace.Written{}, false
	}
	return l.writtenNode(d.Root), true
}

func (l *library) writtenNode(n Node) trace.Written {
	w := trace.Written{Kind: n.kind, Label: n.label, Description: n.description}
	if k, _ := (&loader{library: l, definitions: l.definitions}).resolve(Use(n.name())); k != nil && k.builtin {
		w.Kind = n.name()
	}
	for _, s := range n.ports {
		w.Ports = append(w.Ports, [2]string{s.name, s.text})
	}
	for _, c := range n.children {
		w.Children = append(w.Children, l.writtenNode(c))
	}
	return w
}

// canonical returns the present name of a kind that a game may have renamed, keeping the old name as an alias.
func (l *library) canonical(kind string) string {
	if k := l.kinds[fold(kind)]; k != nil {
		return k.name
	}
	return kind
}
