package systems_test

import (
	"testing"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

var levels = []components.Detail{components.Full, components.Reduced, components.Reduced + 1}

func TestADistantWatcherThatTheGameMovesFacesItsWay(t *testing.T) {
	for _, level := range levels {
		r := newDistantRig(t)
		eyes := r.senses()
		eyes.Sight.Cone = 1.5
		e, foe := r.Spawn(kind{Agent: components.Agent{Detail: level}, Sensors: eyes}, xy(9, 8)), r.Spawn(enemy, xy(1, 8))
		r.Steps(10)
		for i := range 180 {
			r.Place(e, xy(9-float64(i)/60, 8))
			r.Step()
		}
		if facing := r.Agents().Facing(e); facing.X > -0.9 || r.target.Get(r.board(e)) != foe {
			t.Errorf("at level %d it walks west, faces %v and sees %v", level, facing, r.target.Get(r.board(e)))
		}
	}
}

func TestAnAimOfOneFrameCountsAtEveryLevel(t *testing.T) {
	for _, level := range levels {
		for wait := range 12 {
			r := newDistantRig(t)
			glance := r.do("Glance", func(a *actor) { a.Hold(components.Intent{Aim: xy(0, 1)}) })
			e := r.Spawn(kind{Agent: components.Agent{Detail: level}, Tree: r.tree(bt.Wait(0.5+float64(wait)/60), glance, bt.Wait(99))}, xy(5, 8))
			if r.Steps(120); r.Agents().Facing(e).Y < 0.9 {
				t.Errorf("at level %d, the aim in frame %d is lost", level, 30+wait)
			}
		}
	}
}

func TestADistantWalkerThatTheGameNudgesKeepsItsPath(t *testing.T) {
	for _, level := range levels {
		r, k := newDistantRig(t), walker
		k.Agent = components.Agent{Detail: level, Speed: 1}
		e := r.Spawn(k, west)
		r.Steps(10)
		r.Get(e).Route.Go(nav.Order{Goal: east})
		for r.Step(); r.Get(e).Route.Progress().Active() && r.Now() < 100; r.Step() {
			r.Place(e, r.Position(e).Add(xy(0, 1e-5)))
		}
		if c := r.Counters(); c.Arrivals != 1 || c.Paths > 1 {
			t.Errorf("at level %d: %d arrivals after %d searches", level, c.Arrivals, c.Paths)
		}
	}
}

func TestFastWalkersArriveAtEveryLevel(t *testing.T) {
	for seed := range effort.Pick(60, 240) {
		r, k, random := newDistantRig(t), walker, bt.Rand(seed+1)
		grid := r.Grid()
		for range 60 {
			grid.SetWall(grid.TileAt(somewhere(&random)), true)
		}
		from, to := grid.TileAt(somewhere(&random)), grid.TileAt(somewhere(&random))
		if !grid.Connected(from, to) {
			continue
		}
		k.Agent = components.Agent{Detail: levels[1+seed%2], Speed: float64(4 + seed%17)}
		e := r.Spawn(k, grid.Center(from))
		r.Steps(9)
		r.Get(e).Route.Go(nav.Order{Goal: grid.Center(to)})
		for r.Step(); r.Get(e).Route.Progress().Active() && r.Now() < 30; r.Step() {
			if p := r.Position(e); !grid.Clear(p, p, 0.36) {
				t.Fatalf("seed %d: it is in a wall at %v", seed, p)
			}
		}
		if got := r.Get(e).Route.Progress(); got != nav.Arrived {
			t.Errorf("seed %d: %+v ends %v", seed, k.Agent, got)
		}
	}
}

func TestDamageHoldsAnyAgentAtFullDetail(t *testing.T) {
	r := newDistantRig(t)
	r.SetFocus(east)
	near, numb := r.Spawn(kind{Sensors: components.Sensors{Receives: sensors.Hurt}}, east), r.Spawn(walker, west)
	r.Steps(10)
	r.Emit(sensors.Stimulus{Sense: sensors.Hurt, Target: near})
	r.Emit(sensors.Stimulus{Sense: sensors.Hurt, Target: numb})
	r.Step()
	r.SetFocus(xy(-50, 0))
	if r.Steps(60); r.Detail(near) != components.Full || r.Detail(numb) != components.Full {
		t.Errorf("a second later they are at %d and %d", r.Detail(near), r.Detail(numb))
	}
}
