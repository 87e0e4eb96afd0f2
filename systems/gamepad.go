package systems

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/bt"
)

// Hold works the agent's gamepad for this frame only: it adds the buttons, and sets Move and Aim unless they are
// zero. The tree's next tick lets go of them first. So a task that calls Hold on each tick has nothing to undo
// when it is aborted, and cannot undo what another task holds.
func (a *Actor) Hold(in components.Intent) {
	t, slot, r := &a.ai.table, a.entity.Slot(), a.row()
	t.flags[slot] |= holding
	t.wake.At[slot] = 0
	r.held |= in.Buttons
	r.Intent.Buttons |= in.Buttons
	if in.Move != (geom.Vec{}) {
		t.flags[slot] |= holdsMove
		r.Intent.Move = in.Move
	}
	if in.Aim != (geom.Vec{}) {
		t.flags[slot] |= holdsAim
		r.Intent.Aim = in.Aim
	}
	if t.flags[slot]&(holdsMove|holdsAim) != 0 {
		t.rouse(slot) // or it might be let go before the agent's turn
	}
}

func (t *Table) releaseHold(slot int) {
	r, f := &t.rows[slot], t.flags[slot]
	r.Intent.Buttons &^= r.held
	if f&holdsMove != 0 {
		r.Intent.Move = geom.Vec{}
	}
	if f&holdsAim != 0 {
		r.Intent.Aim = geom.Vec{}
	}
	t.flags[slot], r.held = f&^(holding|holdsMove|holdsAim|blends), 0
}

const lastButton = 63

func buildAim(p *bt.Ports) bt.Task[*Actor, clock.Time] {
	return holdFor(p, p.Place("at", bt.Required, "A point or an agent."), func(*Actor) (uint64, bool) { return 0, true })
}

func buildPress(p *bt.Ports) bt.Task[*Actor, clock.Time] {
	button := p.AtLeast(0, "button", bt.Required, "Which bit of the Intent's Buttons, from 0 to 63.")
	if n, fixed := button.Fixed(); fixed && (n > lastButton || n != float64(int(n))) {
		p.Refuse(fmt.Sprintf("port \"button\": %v is not a whole number from 0 to %d", n, lastButton))
	}
	return holdFor(p, p.Place("aim", "self", "A point or an agent to aim at meanwhile."), func(a *Actor) (uint64, bool) {
		if n := button.Get(a.Blackboard()); n >= 0 && n <= lastButton {
			return 1 << int(n), true
		}
		return 0, false
	})
}

// holdFor returns a task whose memory is when it ends.
func holdFor(p *bt.Ports, aim bt.Place, buttons func(*Actor) (uint64, bool)) bt.Task[*Actor, clock.Time] {
	seconds := p.AtLeast(0, "seconds", "0", "How long; 0 is one frame.")
	tick := func(a *Actor, until *clock.Time) bt.Status {
		at, found := a.Resolve(aim)
		pressed, ok := buttons(a)
		if !found || !ok {
			return bt.Failure
		}
		a.Hold(components.Intent{Aim: at.Sub(a.Position()).Unit(), Buttons: pressed})
		if clock.Seconds(a.Now()+a.ai.dt) >= *until {
			return bt.Success
		}
		return bt.Running
	}
	start := func(a *Actor, until *clock.Time) bt.Status {
		*until = a.ai.now.Add(clock.Seconds(seconds.Get(a.Blackboard())))
		return tick(a, until)
	}
	return bt.Task[*Actor, clock.Time]{Start: start, Tick: tick}
}

func defineGamepad(v *vocabulary) {
	bt.DefineTask(v.library, "Aim", buildAim, bt.ParallelSafe(),
		bt.Doc("Holds the Intent's aim on a place for a time. Fails if the place is unset or gone."))
	bt.DefineTask(v.library, "Press", buildPress, bt.ParallelSafe(),
		bt.Doc("Holds one of the Intent's buttons for a time, aiming at a place if it is given one."))
}
