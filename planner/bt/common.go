package bt

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// common is a port that every node has. One that is given compiles to a decorator around the node.
type common struct {
	name string
	op   op
	// status is what a precondition returns in the node's place, or which result runs a script (Idle for either).
	status Status
	doc    string
}

// commons is in order from the outermost decorator in.
var commons = [...]common{
	{"_post", opAfter, Idle, "Runs when the node succeeds or fails, after _onSuccess or _onFailure."},
	{"_onSuccess", opAfter, Success, "Runs when the node succeeds."},
	{"_onFailure", opAfter, Failure, "Runs when the node fails."},
	{"_failureIf", opGate, Failure, "If this holds on entry, the node fails without running."},
	{"_successIf", opGate, Success, "If this holds on entry, the node succeeds without running."},
	{"_skipIf", opGate, skipped, "If this holds on entry, the node is skipped."},
	{"_while", opWhile, skipped, "The node is skipped unless this holds, and aborted when it stops holding."},
	{"_onHalted", opOnHalt, Idle, "Runs when the node is aborted."},
}

func (c common) port() Port {
	if c.op == opGate || c.op == opWhile {
		return Port{Name: c.name, Type: PortCondition, Doc: c.doc}
	}
	return Port{Name: c.name, Type: PortScript, Doc: c.doc}
}

// CommonPorts describes the pre- and post-conditions, which every node takes besides the ports of its [Kind].
func CommonPorts() []Port {
	ports := make([]Port, len(commons))
	for i, c := range commons {
		ports[i] = c.port()
	}
	return ports
}

func wrappers[A any](p *Ports) (nodes []node[A]) {
	if !slices.ContainsFunc(p.node.ports, func(s setting) bool { return strings.Contains(s.name, "_") }) {
		return nil
	}
	for _, c := range commons {
		if !slices.ContainsFunc(p.node.ports, func(s setting) bool { return sameName(s.name, c.name) }) {
			continue
		}
		n := node[A]{op: c.op, status: c.status}
		port := c.port()
		if !p.declare(port).given {
			continue
		}
		switch c.op {
		case opGate:
			holds := p.condition(port)
			n.holds = func(b *blackboard.Board) bool { return !holds(b) }
		case opWhile:
			n.holds = p.condition(port)
		default:
			n.script = p.script(port)
		}
		shown := p.outline(c.name, RoleDecorator, []*reading{p.declare(port)}, p.reads)
		n.watch, n.shown = p.takeReads(), &shown
		nodes = append(nodes, n)
	}
	return nodes
}
