package bt

import (
	"cmp"
	"strings"

	"github.com/noumiso/noumiso/internal/saved"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/fsm"
)

// layout is what saving needs to know of a compiled node, whatever the type of agent.
type layout struct {
	op        op
	status    Status
	mem, size int32
	// children is empty where none of them can be left running.
	children    []int
	parent      int
	watch       blackboard.Mask
	reads       []blackboard.Slot
	seconds     Number
	onValue     bool
	watchesSelf bool // it aborts its own branch
	gathers     bool
	events      []blackboard.Event // of a machine, in the order of its words
	state       fsm.ID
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

// describeAll completes the outline of a program that has been laid out.
func (p *program[A]) describeAll(o *saved.Compiled) []layout {
	all := make([]layout, len(p.nodes))
	o.Nodes[0].Parent, all[0].parent = -1, -1
	for i := range p.nodes {
		n, l := &p.nodes[i], &all[i]
		l.op, l.status, l.mem, l.size, l.watch, l.reads, l.onValue = n.op, n.status, n.mem, n.size, n.watch, n.reads, n.onValue
		l.watchesSelf = n.abort&Self != 0
		l.seconds, l.gathers = n.number, n.hooks != nil && n.hooks.gather != nil
		for c := i + 1; c < int(n.end); c = int(p.nodes[c].end) {
			o.Nodes[c].Parent, all[c].parent = i, i
			if n.child != nil && !l.gathers && n.op != opTransition {
				l.children = append(l.children, c)
			}
		}
		if n.chart != nil {
			l.events = n.chart.events
			for id, path := range n.chart.paths[1:] {
				all[path[len(path)-1].index].state = fsm.ID(id + 1)
			}
		}
	}
	o.Digest = saved.DigestOf(o.Nodes)
	return all
}

// describe adds a node, whose ports have been read, to the outline.
func (c *compiler[A]) describe(n saved.Node, source saved.Source, readings []*reading) {
	for _, r := range readings {
		port := saved.Port{Name: r.Name, Text: r.plain()}
		if source.Ports = append(source.Ports, port); r.given && !sameName(r.Name, labelPort) {
			n.Ports = append(n.Ports, port)
		}
	}
	c.outline.Nodes, c.outline.Sources = append(c.outline.Nodes, n), append(c.outline.Sources, source)
}

// describeBuilt is describe for a node of a kind.
func (c *compiler[A]) describeBuilt(p *Ports, k *kind[A], n *node[A], readings []*reading) {
	node := saved.Node{Kind: k.name, Name: cmp.Or(c.callName, p.node.identity())}
	source := saved.Source{Spelling: c.library.spell(k, k.name), Builtin: k.builtin, Children: len(p.node.children)}
	switch {
	case k.role == RoleCondition:
		source.Role = saved.Condition
	case k.role == RoleService:
		source.Role = saved.Service
	case n.op == opTask:
		source.Role = saved.PlainTask
	case n.op == opFullTask:
		source.Role, source.Words, node.Memory = saved.FullTask, int(n.size)-1, n.hooks.fields
	case n.op == opHost:
		source.Role, source.Lanes = saved.Host, n.host.Lanes
	}
	c.callName = ""
	c.describe(node, source, readings)
}
