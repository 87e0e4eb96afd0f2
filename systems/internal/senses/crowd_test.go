package senses_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// Those beyond the first slots take their turns in runs, whenever they have joined.
func TestACrowdLooksAndIsServedEvenlyAndAtItsRate(t *testing.T) {
	const agents, frames = 5000, 60
	defs, served := noumiso.NewDefinitions(), 0
	calls := noumiso.Key[int](defs, "calls")
	count := defs.Service("Count", func(a *noumiso.Actor) {
		calls.Set(a.Blackboard(), calls.Get(a.Blackboard())+1)
		served++
	})
	kind := noumiso.Kind{
		Tree:    must(defs.Tree("idle", count.Every(0.25, 0).Then(bt.Wait(999)))),
		Sensors: noumiso.Sensors{Sight: sensors.Sight{Range: 2}},
	}
	ai := must(noumiso.New(defs, noumiso.Config{Grid: open(100, 100), Workers: 1}))
	defer ai.Close()
	world := noumiso.NewWorld(ai)
	for i := range agents {
		world.Spawn(kind, mid(i%100, i/100))
		if i%777 == 0 {
			ai.Step()
		}
	}
	ai.Steps(20)
	for e := range ai.Agents().All() {
		calls.Set(world.Get(e).Blackboard, 0)
	}
	first := ai.Counters().Looks
	for range frames {
		before := ai.Counters().Looks
		served = 0
		ai.Step()
		if looks := ai.Counters().Looks - before; looks > agents/6*3/2 || served > agents/15*3/2 {
			t.Fatalf("one frame has %d looks and %d services", looks, served)
		}
	}
	equal(t, "looks in a second", ai.Counters().Looks-first, 10*agents)
	for e := range ai.Agents().All() {
		if got := calls.Get(world.Get(e).Blackboard); got != 4 {
			t.Fatalf("%v was served %d times in a second", e, got)
		}
	}
}
