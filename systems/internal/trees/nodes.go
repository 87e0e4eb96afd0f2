package trees

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const lastButton = 63

// DefineNodes defines those that hold the gamepad.
func DefineNodes(v *table.Vocabulary) {
	bt.DefineTask(v.Nodes, "Aim", buildAim, bt.ParallelSafe(),
		bt.Doc("Holds the Intent's aim on a place for a time. Fails if the place is unset or gone."))
	bt.DefineTask(v.Nodes, "Press", buildPress, bt.ParallelSafe(),
		bt.Doc("Holds one of the Intent's buttons for a time, aiming at a place if it is given one."))
}

func buildAim(p *bt.Ports) bt.Task[*table.Worker, clock.Time] {
	return holdFor(p, p.Place("at", bt.Required, "A point or an agent."), func(*table.Worker) (uint64, bool) { return 0, true })
}

func buildPress(p *bt.Ports) bt.Task[*table.Worker, clock.Time] {
	button := p.AtLeast(0, "button", bt.Required, "Which bit of the Intent's Buttons, from 0 to 63.")
	if n, fixed := button.Fixed(); fixed && (n > lastButton || n != float64(int(n))) {
		p.Refuse(fmt.Sprintf("port \"button\": %v is not a whole number from 0 to %d", n, lastButton))
	}
	return holdFor(p, p.Place("aim", "self", "A point or an agent to aim at meanwhile."), func(w *table.Worker) (uint64, bool) {
		if n := button.Get(w.Blackboard()); n >= 0 && n <= lastButton {
			return 1 << int(n), true
		}
		return 0, false
	})
}

// holdFor returns a task whose memory is when it ends.
func holdFor(p *bt.Ports, aim bt.Place, buttons func(*table.Worker) (uint64, bool)) bt.Task[*table.Worker, clock.Time] {
	seconds := p.AtLeast(0, "seconds", "0", "How long; 0 is one frame.")
	tick := func(w *table.Worker, until *clock.Time) bt.Status {
		at, found := w.Resolve(aim)
		pressed, ok := buttons(w)
		if !found || !ok {
			return bt.Failure
		}
		w.Hold(w.Slot, components.Intent{Aim: at.Sub(w.Here()).Unit(), Buttons: pressed})
		if clock.Seconds(w.Seconds+w.Delta) >= *until {
			return bt.Success
		}
		return bt.Running
	}
	start := func(w *table.Worker, until *clock.Time) bt.Status {
		*until = w.Now.Add(clock.Seconds(seconds.Get(w.Blackboard())))
		return tick(w, until)
	}
	return bt.Task[*table.Worker, clock.Time]{Start: start, Tick: tick}
}
