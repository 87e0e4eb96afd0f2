package systems_test

import (
	"testing"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

func copyOf(s components.Set) components.Set {
	c := components.Set{}.Only(s.Parts())
	*c.Agent, *c.Intent, *c.Blackboard, *c.Sensors = *s.Agent, *s.Intent, *s.Blackboard, *s.Sensors
	*c.TreeCursor, *c.Route, *c.QueryBuffer = *s.TreeCursor, *s.Route, *s.QueryBuffer
	return c
}

func TestComponentsKeptFromARemovedAgentNeverReachTheHeirOfItsSlot(t *testing.T) {
	play := func(meddle, fetchHeir bool) uint64 {
		r := newRig(t)
		k := r.busybody()
		stale := r.Spawn(k, west)
		r.Spawn(enemy, xy(1.5, 0.5))
		r.run(20)
		pointers := r.Get(stale)
		copies := copyOf(pointers)
		r.Remove(stale)
		r.run(1)
		heir := r.Spawn(k, west)
		equal(t, "slot", heir.Slot(), stale.Slot())
		if fetchHeir {
			r.Get(heir)
		}
		r.run(20)
		for _, kept := range []components.Set{pointers, copies} {
			equal(t, "a kept memory", len(kept.Sensors.Records()), 0)
			equal(t, "a kept cursor", kept.TreeCursor.Status(), bt.Idle)
			equal(t, "a kept route", kept.Route.Progress(), nav.Idle)
			equal(t, "a kept answer", len(kept.QueryBuffer.Items()), 0)
			if meddle {
				kept.Agent.Speed, kept.Intent.Move, kept.Sensors.Sight.Range = 1, xy(0, 1), 0
				r.count.Set(kept.Blackboard, -1)
				kept.Sensors.Forget()
				kept.TreeCursor.Run(nil)
				kept.Route.Go(nav.Order{Goal: east})
				*kept.QueryBuffer = components.QueryBuffer{}
			}
		}
		r.run(2)
		own := r.Get(heir)
		if len(own.Sensors.Records()) == 0 || own.TreeCursor.Status() != bt.Running || !own.Route.Progress().Active() || len(own.QueryBuffer.Items()) == 0 {
			t.Error("the heir has nothing that could have shown through")
		}
		return r.Hash()
	}
	for _, fetchHeir := range []bool{false, true} {
		equal(t, "the hash after writing to what was kept", play(true, fetchHeir), play(false, fetchHeir))
	}
}
