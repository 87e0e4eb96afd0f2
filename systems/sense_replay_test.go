package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// newUproar returns a crowd that uses every sense, with more looks than the budget allows.
func newUproar(t *testing.T, workers, agents int) *rig {
	r := newRigWith(t, noumiso.Config{Workers: workers, Seed: 3, LookBudget: 3000}, nav.Layout{})
	r.Relations().Set(0, 2, sensors.Neutral)
	smell := r.defs.Sense("Smell", func(a *actor, _ noumiso.Stimulus) float64 { return a.Rand().Between(-1, 1) })
	r.defs.OnSensed(smell|sensors.Told, noumiso.SenseKeys{At: r.goal, UntilForgotten: true})
	tree := r.tree(r.do("Fidget", func(a *actor) {
		a.Intent().Move = xy(a.Rand().Between(-1, 1), a.Rand().Between(-1, 1))
		if a.Rand().IntN(9) == 0 {
			a.MakeNoise(5)
			a.Emit(noumiso.Stimulus{Sense: smell, Position: a.Position(), Radius: 3, Delay: 0.4})
			a.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Source: a.Entity(), Target: r.target.Get(a.Blackboard()), Delay: 0.1})
			a.Forget(sensors.Filter{Senses: sensors.Seen})
		}
	}, bt.ParallelSafe()), bt.Wait(0.1))
	random := rng.New(1, 1)
	for i := range agents {
		c := r.senses()
		c.Sight = sensors.Sight{Range: 3, LoseRange: 4, Cone: 2, Notice: float64(i%2) / 5}
		c.Hearing.Muffling, c.Touch.Range, c.Receives = 2, 0.5, sensors.AnySense
		c.Reports = sensors.Reports{Range: 1, Delay: 0.3, Interval: 0.5}
		c.Retention = sensors.Retention{Records: 6, Span: 0.5, Reaction: float64(i%5) / 20}
		r.Spawn(kind{Agent: components.Agent{Team: uint8(i % 3), Radius: 0.1}, Sensors: c, Tree: tree}, xy(random.Between(0, 17), random.Between(0, 10)))
	}
	return r
}

func TestSensingIsAlikeOnAnyWorkers(t *testing.T) {
	one := newUproar(t, 1, 300)
	one.run(40)
	n := one.Counters()
	equal(t, "it is busy", min(n.Sightings, n.NoisesHeard, n.LooksPutOff, n.Deliveries-n.NoisesHeard) > 100, true)
	for _, workers := range []int{2, 5} {
		r := newUproar(t, workers, 300)
		r.run(40)
		equal(t, fmt.Sprint("hash on ", workers), r.Hash(), one.Hash())
		equal(t, fmt.Sprint("events on ", workers), slices.Equal(r.events, one.events), true)
	}
}

func TestStimuliInFlightSurviveARestore(t *testing.T) {
	r, other := newUproar(t, 1, 150), newUproar(t, 2, 0)
	var s systems.Snapshot
	for range 3 {
		r.run(17)
		r.Save(&s)
		r.must(other.Restore(&s))
		r.events, other.events = nil, nil
		r.run(26)
		other.run(26)
		equal(t, "hash", other.Hash(), r.Hash())
		equal(t, "events", slices.Equal(r.events, other.events), true)
	}
}

func TestSensingDoesNotAllocate(t *testing.T) {
	r := newUproar(t, 2, 150)
	r.run(90)
	equal(t, "allocations", allocs.Count(func() {
		for range 20 {
			r.Step()
		}
	}), 0)
}

func TestDeliveriesEqualBruteForce(t *testing.T) {
	for seed := range uint64(8) {
		random, r := rng.New(seed, 0), newRigWith(t, noumiso.Config{Workers: 1 + int(seed%3)}, nav.Layout{})
		anywhere := func() vec { return xy(random.Between(0, 20), random.Between(0, 10)) }
		var agents []entity
		for range []int{1, 30, 200, 1200}[seed%4] {
			agents = append(agents, r.Spawn(kind{Sensors: components.Sensors{Hearing: sensors.Hearing{Range: random.Between(-1, 8)}}}, anywhere()))
		}
		var noises []sensors.Noise
		for range 100 {
			noises = append(noises, sensors.Noise{Position: anywhere(), Radius: random.Between(0, 8), Source: agents[random.IntN(len(agents))]})
			r.MakeNoise(noises[len(noises)-1])
		}
		var want []systems.Event
		for _, e := range agents {
			for _, n := range noises {
				if n.Source != e && r.Position(e).Dist(n.Position) <= min(n.Radius, r.Get(e).Sensors.Hearing.Range) {
					want = append(want, systems.Event{Kind: systems.Sensed, Who: e, Other: n.Source, Sense: sensors.Heard})
				}
			}
		}
		r.run(1)
		got := slices.DeleteFunc(r.events, func(e systems.Event) bool { return e.Kind != systems.Sensed })
		equal(t, fmt.Sprint("seed ", seed), slices.Equal(got, want), true)
	}
}
