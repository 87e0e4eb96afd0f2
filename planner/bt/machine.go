package bt

import (
	"cmp"
	"math"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// StateMachine runs a hierarchical state machine. Its children are as a [State]'s, so a [Transition] among them
// applies in every state. It runs until it is aborted, or a state with the port "ends" has done its steps.
func StateMachine(children ...Node) Node { return Builtin("StateMachine").Then(children...) }

// State is a state of a [StateMachine]. Its children are its transitions, the states inside it, of which the first
// is where a stay begins, and steps, which run once as a Sequence and are aborted when the state is left.
func State(name string, children ...Node) Node {
	return Builtin("State").With("name", name).Then(children...)
}

// Transition leaves the [State] above it for another, once all of its ports "if", "on", "after" and "when" that are
// given, and all the conditions that are its children, hold.
func Transition(to string) Node { return Builtin("Transition").With("to", to) }

var stepResults = []string{"Always", "Success", "Failure", "Done"}

func (l *library) defineMachines() {
	l.builtin("StateMachine", RoleComposite, "Runs a hierarchical state machine of the States below it, starting in the first.",
		func(_ *Ports, n *interp.Node) { n.Op, n.Part = interp.OpMachine, &interp.ChartPart{} })
	l.builtin("State", RoleComposite, "Defines a state of a StateMachine. Its children are Transitions, inner States, and steps that run as a Sequence.",
		func(p *Ports, n *interp.Node) {
			n.Op, p.least = interp.OpState, 0
			n.Part = &interp.ChartPart{Name: p.Text("name", Required, "The name that transitions use for this state.")}
			ends := p.Choice("ends", []string{"Never", "Success", "Failure"}, "The result that the machine ends with once the steps are done.")
			n.Status = [...]Status{Idle, Success, Failure}[ends]
			n.Script = p.script(Port{Name: "exit", Type: PortScript, Doc: "Assignments to run on leaving the state."})
		})
	l.builtin("Transition", RoleComposite, "Leaves its State for another once all of its ports, and the conditions below it, are satisfied.", buildTransition)
}

func buildTransition(p *Ports, n *interp.Node) {
	n.Op, p.least = interp.OpTransition, 0
	n.Part = &interp.ChartPart{Name: p.Text("to", Required, "The state to go to.")}
	n.Part.Unchecked = strings.Contains(n.Part.Name, unbound)
	n.Holds = p.condition(Port{Name: "if", Type: PortCondition, Doc: "An expression."})
	n.Part.On.Slot = p.slot(Port{Name: "on", Type: PortKey, Key: blackboard.TypeEvent, Doc: "An event."})
	after, fixed := p.between(0, math.Inf(1), newPort(PortNumber, "after", "0", "How many seconds the state must have been active. It must be a constant.")).Fixed()
	n.Part.After = after
	if !fixed && !p.unsound {
		p.refuseAt(p.declared("after").at, `port "after" must be a constant; to wait for a key's time, use a Wait step and "when: Done"`)
	}
	n.Part.When = p.Choice("when", stepResults, "How the state's steps must have ended.")
}

// partAt is where a mistake in a machine, a state or a transition is reported.
func (p *Ports) partAt() Position {
	if to := p.declared("to"); to != nil {
		return cmp.Or(to.at, p.node.at)
	}
	return p.node.at
}

func (c *compiler) refusePart(node int, message string) {
	fault := c.parts[node]
	fault.Message = message
	c.refuse(fault)
}
