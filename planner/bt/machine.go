package bt

import (
	"unsafe"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/fsm"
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

// chart is what a StateMachine knows.
type chart[A any] struct {
	*fsm.Machine[*Runner[A]]
	// paths has, by ID, the nodes from the machine's own down to the state's.
	paths  [][]*node[A]
	events []blackboard.Event // by fsm.Event, less one
}

// machineMemory heads a StateMachine's words. The rest are how often each event had been raised at the last tick.
type machineMemory struct {
	cursor fsm.Cursor
	steps  [fsm.MaxDepth + 1]Status // the result of each active state's steps, by depth; Idle before they start
}

const machineWords = int32(unsafe.Sizeof(machineMemory{}) / 8)

func machineMemoryOf(words []uint64) *machineMemory {
	return (*machineMemory)(unsafe.Pointer(&words[0]))
}

func (r *Runner[A]) machineMemory(n *node[A]) *machineMemory { return machineMemoryOf(r.memory(n)) }

func (r *Runner[A]) machine(n *node[A], resumed bool) Status {
	if !resumed {
		clear(r.memory(n))
	}
	m, now, seen := r.machineMemory(n), r.Now.Seconds(), r.memory(n)[machineWords:]
	for i, e := range n.chart.events {
		if count := e.Count(r.Board); count != seen[i] {
			if seen[i] = count; resumed {
				m.cursor.Raise(fsm.Event(i + 1))
			}
		}
	}
	moved := n.chart.Update(&m.cursor, r, now)
	s, ended := r.runStates(n, m)
	// What follows on finished steps starts in the same tick, so that a walker does not stall between states.
	if s == Running && ended && !moved && n.chart.Update(&m.cursor, r, now) {
		moved = true
		s, _ = r.runStates(n, m)
	}
	switch {
	case s != Running:
		r.haltChildren(n)
		return s
	case moved:
		return r.yield()
	}
	for _, state := range n.chart.paths[m.cursor.State()] {
		if r.watch |= state.watch; state.poll > 0 {
			r.WakeAt = min(r.WakeAt, r.Now.Add(state.poll))
		}
	}
	r.WakeAt = min(r.WakeAt, clock.Seconds(n.chart.NextTimer(&m.cursor, now)))
	return Running
}

// runStates ticks the steps of the active states, from the outermost in, and reports whether any have just ended.
func (r *Runner[A]) runStates(n *node[A], m *machineMemory) (result Status, ended bool) {
	for depth, state := range n.chart.paths[m.cursor.State()] {
		if s := &m.steps[depth]; *s == Idle || *s == Running {
			*s = r.steps(state, *s == Running)
			ended = ended || *s != Running
		}
		if state.status != Idle && m.steps[depth] != Running {
			return state.status, ended
		}
	}
	return Running, ended
}

func (o op) isStep() bool { return o != opState && o != opTransition }

func (r *Runner[A]) steps(state *node[A], resumed bool) Status {
	if resumed && r.marked() && r.cursor.passed().has(int(state.index)) {
		return r.outOfOrder(state)
	}
	for c := state.child; c != nil; c = c.next {
		if resumed = resumed && (!c.op.isStep() || !r.runs(c)); resumed || !c.op.isStep() {
			continue
		}
		if s := r.tick(c); s == Running || s == Failure {
			return s
		}
	}
	return Success
}

// haltInnerStates comes before aborting a state's own steps, whatever their order as written.
func (r *Runner[A]) haltInnerStates(n *node[A]) {
	for c := n.child; c != nil; c = c.next {
		if c.op == opState {
			r.halt(c)
		}
	}
}

// stackStates places the words of a state's children: its steps run beside whichever state is active inside it.
func (n *node[A]) stackStates(base int32) (top int32) {
	top = base
	for _, steps := range [...]bool{true, false} {
		base = top
		for c := n.child; c != nil; c = c.next {
			if c.op.isStep() == steps {
				top = max(top, c.stack(base))
			}
		}
	}
	return top
}
