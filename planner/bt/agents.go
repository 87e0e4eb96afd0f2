package bt

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

// agentReads is what the expressions in a node's ports read of agents.
type agentReads struct {
	used     bool
	readings []trace.Reading
	known    []predicate // whether the agents of each numeric port are there
}

func (a *agentReads) add(e expression.Agents) {
	a.used, a.readings = a.used || e.Used, append(a.readings, e.Readings...)
}

// mark has a node that reads agents look again at intervals, since they move without writing any key.
func (a *agentReads) mark(n *interp.Node) {
	if a.used {
		n.ReadsAgents, n.Poll = true, min(cmp.Or(n.Poll, boards.AgentPoll), boards.AgentPoll)
	}
}

// addAgentGate puts a precondition above the node that is being built, if a numeric port of that needs an agent.
func (c *compiler) addAgentGate(p *Ports, shown trace.Node) {
	known := p.agents.known
	if len(known) == 0 {
		return
	}
	shown.Kind, shown.Label, shown.Ports, shown.Role = "_failureIf", "", "an agent is missing", trace.Role(RoleDecorator)
	c.describe(saved.Node{Kind: shown.Kind}, saved.Source{}, nil)
	gate := interp.Node{Op: interp.OpGate, Status: Failure, Shown: &shown, Holds: func(b *blackboard.Board) bool {
		return !slices.ContainsFunc(known, func(there predicate) bool { return !there(b) })
	}}
	c.nodes = append(c.nodes, gate)
}

// setScript gives an OpScript its work. One that a missing agent can stop runs as the node's test, so that it fails then.
func setScript(n *interp.Node, s expression.Script) {
	n.Script = s.Run
	if s.Try != nil {
		n.Holds, n.Script = s.Try, func(*blackboard.Board) {}
	}
}
