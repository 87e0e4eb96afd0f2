package town_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
)

func newScene(t *testing.T, o town.Options) (*town.Scene, *noumiso.World) {
	t.Helper()
	s, world, err := town.NewEmbedded(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.AI.Close)
	return s, world
}

func TestWorkersChangeNothing(t *testing.T) {
	ends := map[bool]uint64{}
	var crowd []noumiso.Vec
	for _, serial := range []bool{false, true} {
		for _, workers := range []int{1, 2, 5} {
			// Enough agents for each worker to get a share.
			s, world := newScene(t, town.Options{Agents: 1300, Serial: serial, Config: noumiso.Config{Workers: workers}})
			s.AI.Steps(60)
			if workers == 1 {
				ends[serial] = s.AI.Hash()
			} else if s.AI.Hash() != ends[serial] {
				t.Errorf("serial %v: the hash with %d workers differs from that with 1", serial, workers)
			}
			i := 0
			for e := range s.AI.Agents().All() {
				if i == len(crowd) {
					crowd = append(crowd, world.Position(e))
				} else if world.Position(e) != crowd[i] {
					t.Fatalf("serial %v, %d workers: %v is elsewhere", serial, workers, e)
				}
				i++
			}
		}
	}
}

func TestGuardsDoTheirJob(t *testing.T) {
	s, world := newScene(t, town.Options{Agents: 200, Config: noumiso.Config{Seed: 1, Workers: 1}})
	grid, agents := s.AI.Grid(), s.AI.Agents()
	vec := func(name string, e noumiso.Entity) noumiso.Vec {
		return noumiso.Key[noumiso.Vec](s.Definitions, name).Get(world.Get(e).Blackboard)
	}
	rival := noumiso.Key[noumiso.Entity](s.Definitions, "rival")
	var moving, closing [town.Fleeing + 1]int
	hidden := 0
	for range 900 {
		s.AI.Step()
		for e := range agents.All() {
			at, c := world.Position(e), world.Get(e)
			if !grid.Walkable(grid.TileAt(at)) {
				t.Fatalf("frame %d: %v is in a wall at %v", s.AI.Frame(), e, at)
			}
			activity, goal := s.Activity(c.Blackboard), vec("goal", e)
			switch activity {
			case town.Investigating:
				goal = vec("lead", e)
			case town.Chasing:
				goal = world.Position(rival.Get(c.Blackboard))
			case town.TakingCover:
				if c.Route.Progress() == nav.Arrived && !grid.Visible(vec("hurtFrom", e), goal) {
					hidden++
				}
			}
			if c.Route.Progress() == nav.Moving {
				if moving[activity]++; agents.Velocity(e).Dot(goal.Sub(at)) > 0 {
					closing[activity]++
				}
			}
		}
	}
	for activity, entry := range town.Legend() {
		if moving[activity] == 0 || closing[activity] < moving[activity]*3/4 {
			t.Errorf("%s: %d of %d strides led towards the goal", entry.Label, closing[activity], moving[activity])
		}
	}
	if hidden == 0 {
		t.Error("no guard reached cover")
	}
	c := s.AI.Counters()
	if min(c.Looks, c.Sightings, c.Noises, c.NoisesHeard, c.Ticks, c.Aborts, c.Queries, c.Paths, c.Arrivals) == 0 || c.Stuck > c.Arrivals/10 {
		t.Errorf("counters: %+v", c)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, serial := range []bool{false, true} {
		s, _ := newScene(t, town.Options{Agents: 600, Serial: serial, Config: noumiso.Config{Workers: 2}})
		s.AI.Steps(120)
		if n := allocs.Count(func() { s.AI.Steps(100) }); n != 0 {
			t.Errorf("serial %v: 100 frames made %v allocations", serial, n)
		}
	}
}
