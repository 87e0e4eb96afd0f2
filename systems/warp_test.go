package systems_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// throng returns a world with too many agents for a warp to have the index built again. They stand east of x = 60.
func (r *rig) throng() (*noumiso.AI, *noumiso.World) {
	ai, world := r.plain(160, 100)
	for i := range 2100 {
		world.Spawn(gamepad, xy(float64(60+i%50*2), float64(5+i/50*2)))
	}
	return ai, world
}

func TestAnAgentThatWarpsInALargeCrowdStandsForAFrameAndThenTakesPart(t *testing.T) {
	r := newRig(t)
	from, to, armed := xy(5.5, 5.5), xy(30.5, 80.5), false
	tree := r.tree(r.do("Jump", func(a *actor) {
		if armed {
			armed = false
			a.Warp(to)
		}
	}))
	ai, world := r.throng()
	e := world.Spawn(kind{Agent: components.Agent{Team: 1}, Tree: tree}, from)
	eyes := components.Sensors{Sight: sensors.Sight{Range: 4, Interval: 0.001}, Seen: r.target}
	left, met := world.Spawn(kind{Sensors: eyes}, from.Add(xy(0, 2))), world.Spawn(kind{Sensors: eyes}, to.Add(xy(0, 2)))
	sees := func(who entity) bool { return r.target.Get(world.Get(who).Blackboard) == e }
	world.Get(e).Intent.Move = xy(1, 0)
	ai.Steps(3)
	equal(t, "seen where it starts", sees(left), true)

	armed = true
	ai.Step()
	equal(t, "its place in the frame of the warp", world.Position(e), to)
	ai.Step()
	near(t, "its place a frame later", world.Position(e), to.Add(xy(4.0/60, 0)), 1e-6)
	ai.Step()
	equal(t, "seen where it was", sees(left), false)
	equal(t, "seen where it is", sees(met), true)
}

func TestAnAgentThatWarpsInEveryFrameOfALargeCrowdStillWalks(t *testing.T) {
	r := newRig(t)
	tree := r.tree(r.defs.Task("Drift", func(a *actor) bt.Status {
		a.Warp(a.Position().Add(xy(0, 1)))
		return bt.Running
	}))
	ai, world := r.throng()
	e := world.Spawn(kind{Tree: tree}, xy(5.5, 5.5))
	world.Get(e).Intent.Move = xy(1, 0)
	ai.Steps(31)
	near(t, "after all but the first frame's walk", world.Position(e), xy(7.5, 36.5), 1e-4)
}
