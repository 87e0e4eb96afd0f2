package interp

import (
	"unsafe"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/fsm"
)

// chart is what a StateMachine knows.
type chart struct {
	// This is an *fsm.Machine, behind an interface so that its methods are not compiled again wherever a tree is named.
	machine interface {
		Update(c *fsm.Cursor, r *Runner, now float64) (moved bool)
		NextTimer(c *fsm.Cursor, now float64) float64
	}
	// paths has, by ID, the nodes from the machine's own down to the state's.
	paths  [][]*Node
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

func (r *Runner) machineMemory(n *Node) *machineMemory { return machineMemoryOf(r.memory(n)) }

func (r *Runner) machine(n *Node, resumed bool) Status {
	if !resumed {
		clear(r.memory(n))
	}
	m, now, seen := r.machineMemory(n), r.Now.Seconds(), r.memory(n)[machineWords:]
	for i, e := range n.chart.events {
		if count := e.Count(r.Board); count != seen[i] {
			seen[i] = count
			if resumed {
				m.cursor.Raise(fsm.Event(i + 1))
			}
		}
	}
	moved := n.chart.machine.Update(&m.cursor, r, now)
	s, ended := r.runStates(n, m)
	// What follows on finished steps starts in the same tick, so that a walker does not stall between states.
	if s == Running && ended && !moved && n.chart.machine.Update(&m.cursor, r, now) {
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
		r.watch |= state.Watch
		if state.Poll > 0 {
			r.WakeAt = min(r.WakeAt, r.Now.Add(state.Poll))
		}
	}
	r.WakeAt = min(r.WakeAt, clock.Seconds(n.chart.machine.NextTimer(&m.cursor, now)))
	return Running
}

// runStates ticks the steps of the active states, from the outermost in, and reports whether any have just ended.
func (r *Runner) runStates(n *Node, m *machineMemory) (result Status, ended bool) {
	for depth, state := range n.chart.paths[m.cursor.State()] {
		if s := &m.steps[depth]; *s == Idle || *s == Running {
			*s = r.steps(state, *s == Running)
			ended = ended || *s != Running
		}
		if state.Status != Idle && m.steps[depth] != Running {
			return state.Status, ended
		}
	}
	return Running, ended
}

func (o Op) isStep() bool { return o != OpState && o != OpTransition }

func (r *Runner) steps(state *Node, resumed bool) Status {
	if resumed && r.marked() && r.cursor.passed().has(int(state.index)) {
		return r.outOfOrder(state)
	}
	for c := state.child; c != nil; c = c.next {
		resumed = resumed && (!c.Op.isStep() || !r.runs(c))
		if resumed || !c.Op.isStep() {
			continue
		}
		if s := r.tick(c); s == Running || s == Failure {
			return s
		}
	}
	return Success
}

// haltInnerStates comes before aborting a state's own steps, whatever their order as written.
func (r *Runner) haltInnerStates(n *Node) {
	for c := n.child; c != nil; c = c.next {
		if c.Op == OpState {
			r.halt(c)
		}
	}
}

// stackStates places the words of a state's children: its steps run beside whichever state is active inside it.
func (n *Node) stackStates(base int32) (top int32) {
	top = base
	for _, steps := range [...]bool{true, false} {
		base = top
		for c := n.child; c != nil; c = c.next {
			if c.Op.isStep() == steps {
				top = max(top, c.stack(base))
			}
		}
	}
	return top
}
