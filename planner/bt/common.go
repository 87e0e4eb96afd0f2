package bt

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// common is a port that every node has. One that is given compiles to a decorator around the node.
type common struct {
	name string
	op   interp.Op
	// status is what a precondition returns in the node's place, or which result runs a script (Idle for either).
	status Status
	doc    string
}

// commons is in order from the outermost decorator in.
var commons = [...]common{
	{"_post", interp.OpAfter, Idle, "Runs when the node succeeds or fails, after _onSuccess or _onFailure."},
	{"_onSuccess", interp.OpAfter, Success, "Runs when the node succeeds."},
	{"_onFailure", interp.OpAfter, Failure, "Runs when the node fails."},
	{"_failureIf", interp.OpGate, Failure, "If this holds on entry, the node fails without running."},
	{"_successIf", interp.OpGate, Success, "If this holds on entry, the node succeeds without running."},
	{"_skipIf", interp.OpGate, interp.Skipped, "If this holds on entry, the node is skipped."},
	{"_while", interp.OpWhile, interp.Skipped, "The node is skipped unless this holds, and aborted when it stops holding."},
	{"_onHalted", interp.OpOnHalt, Idle, "Runs when the node is aborted."},
}

func (c common) port() Port {
	if c.op == interp.OpGate || c.op == interp.OpWhile {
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

func wrappers(p *Ports) (nodes []interp.Node) {
	if !slices.ContainsFunc(p.node.ports, func(s setting) bool { return strings.Contains(s.name, "_") }) {
		return nil
	}
	for _, c := range commons {
		if !slices.ContainsFunc(p.node.ports, func(s setting) bool { return sameName(s.name, c.name) }) {
			continue
		}
		n := interp.Node{Op: c.op, Status: c.status}
		port := c.port()
		if !p.declare(port).given {
			continue
		}
		switch c.op {
		case interp.OpGate:
			holds := p.condition(port)
			n.Holds = func(b *blackboard.Board) bool { return !holds(b) }
		case interp.OpWhile:
			n.Holds = p.condition(port)
		default:
			n.Script = p.script(port)
		}
		shown := p.outline(c.name, RoleDecorator, []*reading{p.declare(port)}, p.reads)
		n.Watch, n.Shown = p.takeReads(), &shown
		p.agents.mark(&n)
		p.agents = agentReads{}
		nodes = append(nodes, n)
	}
	return nodes
}
