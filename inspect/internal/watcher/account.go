package watcher

import (
	"fmt"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/bt"
)

const (
	unseen  = "It has not run since watching began."
	removed = "Aborted, since the agent was removed."
)

// survey is one tree of the watched agent, as it stands.
type survey struct {
	*Watcher
	trace.Place
	// step and state are each node's first running child of that sort.
	step, state map[int]spot
}

// list appends the nodes of a tree, and of its guests. The obstacle is what has kept their host from its parent's latest run.
func (w *Watcher) list(m *Moment, place trace.Place, host int, obstacle string) {
	v := survey{w, place, map[int]spot{}, map[int]spot{}}
	for i, n := range place.Tree.Nodes {
		switch s := (spot{place.Tree, i}); {
		case !place.Running[i]:
		case s.op() == interp.OpState:
			v.state[n.Parent] = s
		case !v.step[n.Parent].exists():
			v.step[n.Parent] = s
		}
	}
	listed, obstacles := make([]int, len(place.Tree.Nodes)), make([]string, len(place.Tree.Nodes))
	for i, n := range place.Tree.Nodes {
		s := spot{place.Tree, i}
		node := Node{
			ID: s.id(), Parent: host, Kind: n.Kind, Label: n.Label, Ports: n.Ports, Role: s.role(), At: bt.Position{File: n.File, Line: n.Line},
			Subtree: n.Subtree, Breakpoint: w.breaks[s.id()],
		}
		obstacles[i] = obstacle
		if n.Parent >= 0 {
			node.Parent, obstacles[i] = listed[n.Parent], obstacles[n.Parent]
		}
		if obstacles[i] == "" && !place.Running[i] {
			obstacles[i] = v.obstacle(s)
		}
		node.Status, node.Stale, node.Why = v.account(s, obstacles[i])
		listed[i], m.Nodes = len(m.Nodes), append(m.Nodes, node)
		for _, guest := range place.Guests[i] {
			w.list(m, guest, listed[i], obstacles[i])
		}
	}
}

// account says how a node stands, and why. With an obstacle, it has had no part in the latest run of some node above it.
func (v survey) account(s spot, obstacle string) (status Status, stale bool, why string) {
	switch o := v.outcomes[s]; {
	case v.Running[s.index]:
		why = "Running"
		if o != nil && o.status == Running {
			why += fmt.Sprintf(" since %.2f s", o.time)
		}
		why += v.readings(s)
		if s.op() == interp.OpHost {
			why += v.planned()
		}
		return Running, false, why
	case !o.hasEnded():
		return Idle, false, obstacle
	case obstacle != "":
		return o.status, true, fmt.Sprintf("%s\nEarlier, at %.2f s: %s", obstacle, o.time, o.why)
	default:
		return o.status, false, fmt.Sprintf("At %.2f s: %s%s", o.time, o.why, v.retest(s, o))
	}
}

func (o *outcome) hasEnded() bool { return o != nil && o.status > Running }

// retest adds a line about a condition that has failed, and that its running Selector does not look at again.
func (v survey) retest(s spot, o *outcome) string {
	above := s.node().Parent
	if s.role() != bt.RoleCondition || o.status != Failed || o.last.exists() || s.node().Observes ||
		above < 0 || (spot{s.tree, above}).op() != interp.OpSelector || v.step[above].index < s.index {
		return ""
	}
	return fmt.Sprintf("\nIt is not tested again while %v runs, since it does not abort lower priorities.", v.step[above])
}

// obstacle says what has kept a node that is not running from its parent's latest run, or returns "" if nothing has.
func (v survey) obstacle(s spot) string {
	o := v.outcomes[s]
	if s.index == 0 {
		if o.hasEnded() {
			return ""
		}
		return unseen
	}
	above, run := spot{s.tree, s.node().Parent}, new(outcome)
	if known := v.outcomes[above]; known != nil {
		run = known
	}
	switch {
	case o.hasEnded() && o.seen > run.began:
		return ""
	case v.Running[above.index]:
		return v.heldBack(s, above, run)
	}
	return v.leftOut(s, above, run)
}

func inOrder(op interp.Op) bool {
	return op == interp.OpSequence || op == interp.OpSelector || op == interp.OpReactive || op == interp.OpRemember ||
		op == interp.OpMachine || op == interp.OpState
}

// heldBack is the obstacle of a node whose parent is running.
func (v survey) heldBack(s, above spot, run *outcome) string {
	active := v.step[above.index]
	switch op := above.op(); {
	case s.op() == interp.OpState:
		return fmt.Sprintf("Not entered: %v is in %v.", above, v.state[above.index])
	case s.op() == interp.OpTransition && len(s.node().Awaits) > 0:
		return "Not taken: it needs " + strings.Join(s.node().Awaits, ", and ") + "."
	case s.op() == interp.OpTransition:
		return "Not taken: it has yet to be tested."
	case inOrder(op) && active.exists() && active.index < s.index:
		return fmt.Sprintf("Not reached: %v is running the earlier %v.", above, active)
	case inOrder(op) && active.exists() && run.began == 0:
		return fmt.Sprintf("%v went past %v before watching began%s", above, s, strings.Replace(v.readings(s), ":", ". Now", 1))
	case op == interp.OpRemember && run.last.exists() && run.last.index < s.index:
		return fmt.Sprintf("Not reached: %v goes on from %v in its next tick.", above, run.last)
	case (op == interp.OpIfThenElse || op == interp.OpWhileDoElse) && active == above.firstChild():
		return fmt.Sprintf("Not reached: %v is running the earlier %v.", above, active)
	case op == interp.OpSwitch && active.exists():
		return fmt.Sprintf("Not chosen: %v is running %v%s", above, active, v.readings(above))
	case (op == interp.OpRandom || op == interp.OpUtility) && active.exists() && run.began != 0:
		return fmt.Sprintf("Not chosen: %v is running %v%s", above, active, strings.Replace(v.readings(s), ":", ". Now", 1))
	case op == interp.OpDelay:
		return fmt.Sprintf("Not reached: %v is still waiting.", above)
	case op == interp.OpGate:
		return fmt.Sprintf("Not reached: %v does not hold%s", above, v.readings(above))
	case op == interp.OpSlot:
		return fmt.Sprintf("Not reached: %v is filled.", above)
	}
	return v.leftOut(s, above, run)
}

// leftOut is the obstacle of a node that will have no part in its parent's latest run.
func (v survey) leftOut(s, above spot, run *outcome) string {
	op, test := above.op(), v.outcomes[above.firstChild()]
	chart := op == interp.OpMachine || op == interp.OpState
	step := s.op() != interp.OpState && s.op() != interp.OpTransition
	switch passed := inOrder(op) && step && run.last.exists() && run.last.index < s.index; {
	case run.began == 0 && !passed:
		return unseen
	case chart && step && run.causes[Failed] != "":
		return fmt.Sprintf("Not reached: an earlier step of %v failed. %s", above, run.causes[Failed])
	case op == interp.OpRemember && run.first.index > s.index:
		return fmt.Sprintf("Not run again: %v remembers that it has gone past this.", above)
	case (op == interp.OpIfThenElse || op == interp.OpWhileDoElse) && test.hasEnded() && test.status != Aborted:
		return fmt.Sprintf("Not chosen by %v. %s", above, test.cause)
	case (op == interp.OpSwitch || op == interp.OpRandom || op == interp.OpUtility) && run.last.exists():
		return fmt.Sprintf("Not chosen: %v ran %v.", above, run.last)
	case !run.hasEnded():
		return fmt.Sprintf("It has not run since %v began.", above)
	case run.status == Aborted:
		return fmt.Sprintf("Not reached before %v was aborted. %s", above, run.why)
	}
	return "Not reached. " + run.why
}
