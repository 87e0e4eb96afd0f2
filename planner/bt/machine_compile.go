package bt

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/fsm"
)

// chartPart is what a state or a transition says, until its machine is put together.
type chartPart struct {
	name  string // a state's own, or a transition's target
	on    blackboard.Event
	after float64
	when  int // an index into stepResults
	// fault is a mistake here, but for its message.
	fault Error
}

var stepResults = []string{"Always", "Success", "Failure", "Done"}

func (l *Library[A]) defineMachines() {
	l.builtin("StateMachine", RoleComposite, "Runs the States below it, of which the first is where it starts.",
		func(p *Ports, n *node[A]) { n.op, n.part = opMachine, &chartPart{fault: Error{At: p.node.at}} })
	l.builtin("State", RoleComposite, "Holds Transitions, further States, and steps that run as a Sequence.",
		func(p *Ports, n *node[A]) {
			n.op, p.least = opState, 0
			n.part = &chartPart{name: p.Text("name", Required, "What transitions call it."), fault: Error{At: p.node.at}}
			ends := p.Choice("ends", []string{"Never", "Success", "Failure"}, "The result that the machine ends with once the steps are done.")
			n.status = [...]Status{Idle, Success, Failure}[ends]
			n.script = p.script(Port{Name: "exit", Type: PortScript, Doc: "Assignments to run on leaving the state."})
		})
	l.builtin("Transition", RoleComposite, "Leaves its State once all its ports, and the conditions below it, hold.", buildTransition[A])
}

func buildTransition[A any](p *Ports, n *node[A]) {
	n.op, p.least = opTransition, 0
	n.part = &chartPart{name: p.Text("to", Required, "The state to go to.")}
	n.part.fault.At = cmp.Or(p.declared("to").at, p.node.at)
	n.holds = p.condition(Port{Name: "if", Type: PortCondition, Doc: "An expression."})
	n.part.on.Slot = p.slot(Port{Name: "on", Type: PortKey, Key: blackboard.TypeEvent, Doc: "An event."})
	after, fixed := p.between(0, math.Inf(1), newPort(PortNumber, "after", "0", "Seconds in the state; a constant.")).Fixed()
	if n.part.after = after; !fixed && !p.unsound {
		p.refuseAt(p.declared("after").at, `port "after" must be a constant; to wait for a key's time, use a Wait step and "when: Done"`)
	}
	n.part.when = p.Choice("when", stepResults, "How the state's steps must have ended.")
}

// assembler turns the nodes of one StateMachine into a machine.
type assembler[A any] struct {
	*compiler[A]
	head  *node[A]
	ids   map[string]fsm.ID
	sound bool
}

// assembleMachines checks where states and transitions stand, and puts each machine together.
func (c *compiler[A]) assembleMachines() {
	var above []*node[A]
	for i := range c.nodes {
		n := &c.nodes[i]
		for n.index = uint32(i); len(above) > 0 && int(above[len(above)-1].end) <= i; {
			above = above[:len(above)-1]
		}
		placed := len(above) == 0 && c.job.detached
		if len(above) > 0 {
			placed = above[len(above)-1].op == opState || above[len(above)-1].op == opMachine
		}
		if !n.op.isStep() && !placed {
			c.refusePart(n, "a State or a Transition must stand directly below a State or a StateMachine, and takes no port such as _while")
		}
		above = append(above, n)
	}
	for i := range c.nodes {
		if n := &c.nodes[i]; n.op == opMachine {
			(&assembler[A]{compiler: c, head: n, ids: map[string]fsm.ID{}, sound: true}).assemble()
		}
	}
}

func (c *compiler[A]) refusePart(n *node[A], message string) {
	fault := n.part.fault
	fault.Message = message
	c.refuse(fault)
}

// below returns the children of a node, which is not yet linked to them.
func (c *compiler[A]) below(n *node[A]) (children []*node[A]) {
	for i := int32(n.index) + 1; i < n.end; i = c.nodes[i].end {
		children = append(children, &c.nodes[i])
	}
	return children
}

func (a *assembler[A]) fail(n *node[A], message string) {
	a.sound = false
	a.refusePart(n, message)
}

func (a *assembler[A]) assemble() {
	ch := &chart[A]{paths: [][]*node[A]{nil}}
	a.head.chart = ch
	if a.number([]*node[A]{a.head}); len(ch.paths) == 1 {
		a.fail(a.head, "StateMachine needs a State")
	}
	if !a.sound {
		return
	}
	root := a.describe(a.head, 0)
	if a.head.size = machineWords + int32(len(ch.events)); a.sound {
		var err error
		if ch.Machine, err = fsm.New(root); err != nil {
			a.fail(a.head, err.Error())
		}
	}
}

// number gives an ID to every state inside the last node of a path.
func (a *assembler[A]) number(path []*node[A]) {
	ch := a.head.chart
	for _, n := range a.below(path[len(path)-1]) {
		switch {
		case n.op != opState:
		case len(path) > fsm.MaxDepth:
			a.fail(n, fmt.Sprintf("states nest at most %d deep; put a StateMachine among the steps to go deeper", fsm.MaxDepth))
		case a.ids[n.part.name] != 0 && n.part.name != "":
			a.fail(n, fmt.Sprintf("this machine has another state called %q", n.part.name))
		default:
			inner := append(slices.Clip(path), n)
			a.ids[n.part.name], ch.paths = fsm.ID(len(ch.paths)), append(ch.paths, inner)
			a.number(inner)
		}
	}
}

func (a *assembler[A]) describe(n *node[A], depth int) (s fsm.State[*Runner[A]]) {
	if head := a.head; n != head {
		s.ID, s.Name = a.ids[n.part.name], n.part.name
		s.Enter = func(r *Runner[A]) {
			r.words[n.index/64] |= 1 << (n.index % 64)
			r.machineMemory(head).steps[depth] = Idle
		}
		s.Exit = func(r *Runner[A]) { r.halt(n) }
	}
	for _, c := range a.below(n) {
		switch c.op {
		case opState:
			s.States = append(s.States, a.describe(c, depth+1))
		case opTransition:
			s.Transitions = append(s.Transitions, a.transition(n, c, depth))
		}
	}
	return s
}

func (a *assembler[A]) transition(state, n *node[A], depth int) fsm.Transition[*Runner[A]] {
	part, head, tests := n.part, a.head, a.below(n)
	if a.ids[part.name] == 0 && part.name != "" && !strings.Contains(part.name, unbound) {
		a.fail(n, fmt.Sprintf("unknown state %q%s", part.name, suggest.Hint(part.name, slices.Sorted(maps.Keys(a.ids)))))
	}
	a.sound = a.sound && a.ids[part.name] != 0
	state.watch |= n.watch
	for _, test := range tests {
		switch {
		case test.op != opTest && test.op != opHolds:
			a.fail(n, "only conditions without children may stand below a Transition")
		case test.op == opTest && test.watch == 0 && test.poll == 0:
			a.fail(n, "a condition below a Transition must read a key; define it with bt.Reads or bt.Polled")
		case test.poll > 0:
			state.poll = min(cmp.Or(state.poll, test.poll), test.poll)
		}
		state.watch |= test.watch
	}
	return fsm.Transition[*Runner[A]]{To: a.ids[part.name], On: a.event(n), After: part.after, If: func(r *Runner[A]) bool {
		s := r.machineMemory(head).steps[depth]
		ended := [...]bool{true, s == Success, s == Failure, s == Success || s == Failure}[part.when]
		fails := func(test *node[A]) bool { return !r.test(test) }
		return ended && (n.holds == nil || n.holds(r.Board)) && !slices.ContainsFunc(tests, fails)
	}}
}

func (a *assembler[A]) event(n *node[A]) fsm.Event {
	ch := a.head.chart
	switch {
	case n.part.on.IsZero():
		return 0
	case slices.Contains(ch.events, n.part.on):
	case len(ch.events) == fsm.MaxEvents:
		a.fail(n, fmt.Sprintf("a machine has at most %d events", fsm.MaxEvents))
	default:
		ch.events = append(ch.events, n.part.on)
	}
	return fsm.Event(slices.Index(ch.events, n.part.on) + 1)
}
