package table

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Action is something that a game's node has put off. The three kinds share a queue, since a node may rely on their order.
type Action struct {
	call  func(*Worker) // nil unless it is a call
	told  Entity        // nobody unless it is a tell
	write blackboard.Write
	to    geom.Vec
}

// Tell writes a key of another agent when the system ends.
func (w *Worker) Tell(e Entity, write blackboard.Write) {
	if e != 0 {
		Put(&w.Actions, w, w.Self, Action{told: e, write: write})
	}
}

// WarpLater teleports the agent then.
func (w *Worker) WarpLater(to geom.Vec) { Put(&w.Actions, w, w.Self, Action{to: to}) }

// Later calls f then, on the goroutine that runs the frame.
func (w *Worker) Later(f func(*Worker)) { w.LaterFor(w.Self, f) }

// LaterFor is Later for a system whose workers do not become its agents.
func (w *Worker) LaterFor(e Entity, f func(*Worker)) { Put(&w.Actions, w, e, Action{call: f}) }

// Apply carries out the actions, and reports whether there were any.
func (t *Table) Apply() bool {
	actions := Drain(&t.Actions)
	for i := range actions {
		t.act(actions[i].Who, &actions[i].Value)
	}
	return len(actions) > 0
}

func (t *Table) act(who Entity, a *Action) {
	switch {
	case a.told != 0:
		if t.Alive(a.told) && t.Board[a.told.Slot()] != nil {
			a.write.Apply(t.Board[a.told.Slot()])
		}
	case !t.Alive(who):
	case a.call != nil:
		w := t.Serial()
		w.Become(who)
		a.call(w)
		w.Retire()
	default:
		t.Warp(who.Slot(), a.to)
		if r := t.Route(who.Slot()); r != nil {
			r.Replan()
		}
	}
}
