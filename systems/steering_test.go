package systems_test

import (
	"testing"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

func TestALongMoveCountsAsOne(t *testing.T) {
	walk := func(length float64) vec {
		r := newRig(t)
		e := r.Spawn(gamepad, xy(8.5, 0.5))
		r.Get(e).Intent.Move = xy(0.8, 0.6).Scale(length) // into the wall, and along it
		r.run(60)
		return r.Position(e)
	}
	for _, length := range []float64{2, 1e3, 1e30, 1e100} {
		near(t, "end", walk(length), walk(1), 0.001)
	}
}

func TestTheGameCanMoveAnAgent(t *testing.T) {
	for _, steps := range []int{1, 3} {
		r := newRig(t)
		e := r.Spawn(walker, west)
		c := r.Get(e)
		c.Agent.GameMoves = true
		c.Route.Go(nav.Order{Goal: east})
		var moved vec
		for c.Route.Progress().Active() {
			at := r.Position(e)
			r.Steps(steps)
			equal(t, "position after a frame", r.Position(e), at)
			near(t, "measured velocity", r.Agents().Velocity(e), moved, 1e-9)
			moved = c.Intent.Velocity
			r.Place(e, at.Add(moved.Scale(float64(steps)/60)))
		}
		equal(t, "progress", c.Route.Progress(), nav.Arrived)
		near(t, "end", r.Position(e), east, 0.26)
	}
}

func TestABodysVelocityIsMeasuredOrGiven(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(kind{}, west)
	after := func(what string, want vec) {
		t.Helper()
		r.run(1)
		near(t, what, r.Agents().Velocity(e), want, 1e-9)
	}
	after("spawning", vec{})
	r.Place(e, west.Add(xy(0, 0.1)))
	after("a step", xy(0, 6))
	equal(t, "facing", r.Agents().Facing(e), xy(0, 1))
	r.Place(e, east)
	after("a teleport", vec{})
	r.Agents().SetVelocity(e, xy(1, 2))
	after("Pace", xy(1, 2))
	after("standing", vec{})
	equal(t, "position", r.Position(e), east)
}

func TestAimOutranksTheHostWhichOutranksTravel(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(gamepad, west)
	intent := r.Get(e).Intent
	faces := func(what string, want vec) {
		t.Helper()
		r.run(1)
		equal(t, what, r.Agents().Facing(e), want)
	}
	faces("at first", xy(1, 0))
	intent.Move = xy(0, 0.5)
	faces("walking", xy(0, 1))
	r.Agents().Face(e, xy(-3, 0))
	faces("turned by the host", xy(-1, 0))
	intent.Aim = xy(0, -9)
	faces("aiming", xy(0, -1))
	r.Agents().Face(e, xy(-3, 0))
	faces("aiming and turned", xy(0, -1))
	intent.Aim = vec{}
	r.run(1)
	r.Agents().Face(e, xy(-3, 0))
	faces("turned after aiming", xy(-1, 0))
}

func TestAddingWhatAnAgentHasDoesNotHoldItUp(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(walker, west)
	r.Get(e).Route.Go(nav.Order{Goal: east})
	r.thinker(xy(0.5, 9.5), r.do("Ensure", func(*actor) { r.Add(e, walker.With) }))
	r.run(300)
	equal(t, "arrivals", r.happened(systems.Arrived, e, 0), 1)
}
