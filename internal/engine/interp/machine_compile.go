package interp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/fsm"
)

// ChartPart is what a state or a transition says, until its machine is put together.
type ChartPart struct {
	Name  string // a state's own, or a transition's target
	On    blackboard.Event
	After float64
	When  int // how the steps must have ended: 0 in any way or not yet, 1 in success, 2 in failure, 3 in either
	// Unchecked is true if the target is an argument of a subtree that no tree uses.
	Unchecked bool
}

// assembler turns the nodes of one StateMachine into a machine.
type assembler struct {
	nodes  []Node
	refuse func(node int, message string)
	head   *Node
	ids    map[string]fsm.ID
	sound  bool
}

// AssembleMachines checks where states and transitions stand, and puts each machine together.
// detached says that what lies above the root is unknown.
func AssembleMachines(nodes []Node, detached bool, refuse func(node int, message string)) {
	var above []*Node
	for i := range nodes {
		n := &nodes[i]
		n.index = uint32(i)
		for len(above) > 0 && int(above[len(above)-1].End) <= i {
			above = above[:len(above)-1]
		}
		placed := len(above) == 0 && detached
		if len(above) > 0 {
			placed = above[len(above)-1].Op == OpState || above[len(above)-1].Op == OpMachine
		}
		if !n.Op.isStep() && !placed {
			refuse(i, "a State or a Transition must stand directly below a State or a StateMachine, and takes no port such as _while")
		}
		above = append(above, n)
	}
	for i := range nodes {
		if n := &nodes[i]; n.Op == OpMachine {
			(&assembler{nodes: nodes, refuse: refuse, head: n, ids: map[string]fsm.ID{}, sound: true}).assemble()
		}
	}
}

// below returns the children of a node, which is not yet linked to them.
func (a *assembler) below(n *Node) (children []*Node) {
	for i := int32(n.index) + 1; i < n.End; i = a.nodes[i].End {
		children = append(children, &a.nodes[i])
	}
	return children
}

func (a *assembler) fail(n *Node, message string) {
	a.sound = false
	a.refuse(int(n.index), message)
}

func (a *assembler) assemble() {
	ch := &chart{paths: [][]*Node{nil}}
	a.head.chart = ch
	a.number([]*Node{a.head})
	if len(ch.paths) == 1 {
		a.fail(a.head, "StateMachine needs a State")
	}
	if !a.sound {
		return
	}
	root := a.describe(a.head, 0)
	a.head.Size = machineWords + int32(len(ch.events))
	if a.sound {
		var err error
		ch.machine, err = fsm.New(root)
		if err != nil {
			a.fail(a.head, err.Error())
		}
	}
}

// number gives an ID to every state inside the last node of a path.
func (a *assembler) number(path []*Node) {
	ch := a.head.chart
	for _, n := range a.below(path[len(path)-1]) {
		switch {
		case n.Op != OpState:
		case len(path) > fsm.MaxDepth:
			a.fail(n, fmt.Sprintf("states nest at most %d deep; put a StateMachine among the steps to go deeper", fsm.MaxDepth))
		case a.ids[n.Part.Name] != 0 && n.Part.Name != "":
			a.fail(n, fmt.Sprintf("this machine has another state called %q", n.Part.Name))
		default:
			inner := append(slices.Clip(path), n)
			a.ids[n.Part.Name], ch.paths = fsm.ID(len(ch.paths)), append(ch.paths, inner)
			a.number(inner)
		}
	}
}

func (a *assembler) describe(n *Node, depth int) (s fsm.State[*Runner]) {
	if head := a.head; n != head {
		s.ID, s.Name = a.ids[n.Part.Name], n.Part.Name
		s.Enter = func(r *Runner) {
			r.words[n.index/64] |= 1 << (n.index % 64)
			r.machineMemory(head).steps[depth] = Idle
			if r.Tracer != nil {
				r.traceEntry(n)
			}
		}
		s.Exit = func(r *Runner) { r.halt(n) }
	}
	for _, c := range a.below(n) {
		switch c.Op {
		case OpState:
			s.States = append(s.States, a.describe(c, depth+1))
		case OpTransition:
			s.Transitions = append(s.Transitions, a.transition(n, c, depth))
		}
	}
	return s
}

func (a *assembler) transition(state, n *Node, depth int) fsm.Transition[*Runner] {
	part, head, tests := n.Part, a.head, a.below(n)
	if a.ids[part.Name] == 0 && part.Name != "" && !part.Unchecked {
		a.fail(n, fmt.Sprintf("unknown state %q%s", part.Name, suggest.Hint(part.Name, slices.Sorted(maps.Keys(a.ids)))))
	}
	a.sound = a.sound && a.ids[part.Name] != 0
	state.Watch |= n.Watch
	if n.Poll > 0 {
		state.Poll = min(cmp.Or(state.Poll, n.Poll), n.Poll)
	}
	for _, test := range tests {
		switch {
		case test.Op != OpTest && test.Op != OpHolds:
			a.fail(n, "only conditions without children may stand below a Transition")
		case test.Op == OpTest && test.Watch == 0 && test.Poll == 0:
			a.fail(n, "a condition below a Transition must read a key; define it with bt.Reads or bt.Polled")
		case test.Poll > 0:
			state.Poll = min(cmp.Or(state.Poll, test.Poll), test.Poll)
		}
		state.Watch |= test.Watch
	}
	moved := func(r *Runner) {
		if r.Tracer != nil {
			r.Tracer.Moved(r.cursor.version.outline(), int(n.index))
		}
	}
	return fsm.Transition[*Runner]{To: a.ids[part.Name], On: a.event(n), After: part.After, Do: moved, If: func(r *Runner) bool {
		s := r.machineMemory(head).steps[depth]
		ended := [...]bool{true, s == Success, s == Failure, s == Success || s == Failure}[part.When]
		if ended && r.Tracer != nil {
			return r.traceTests(n, tests)
		}
		fails := func(test *Node) bool { return !r.test(test) }
		return ended && (n.Holds == nil || n.Holds(r.Board)) && !slices.ContainsFunc(tests, fails)
	}}
}

func (a *assembler) event(n *Node) fsm.Event {
	ch := a.head.chart
	switch {
	case n.Part.On.IsZero():
		return 0
	case slices.Contains(ch.events, n.Part.On):
	case len(ch.events) == fsm.MaxEvents:
		a.fail(n, fmt.Sprintf("a machine has at most %d events", fsm.MaxEvents))
	default:
		ch.events = append(ch.events, n.Part.On)
	}
	return fsm.Event(slices.Index(ch.events, n.Part.On) + 1)
}
