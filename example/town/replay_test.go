package town_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// starved has a budget that leaves searches and queries half done at the end of most frames.
var starved = town.Options{Agents: 100, Config: noumiso.Config{Seed: 3, Workers: 1, Budget: 700}}

// play runs a frame and then makes a change that depends only on the frame's number.
func play(s *town.Scene, world *noumiso.World) {
	s.Definitions.OnWarning(func(error) {}) // it takes away components that the trees need
	s.AI.Step()
	random, grid := bt.Rand(s.AI.Frame()), s.AI.Grid()
	side, _ := grid.Size()
	all := slices.Collect(s.AI.Agents().All())
	e, tile := all[random.IntN(len(all))], nav.Tile{X: random.IntN(side), Y: random.IntN(side)}
	switch random.IntN(9) {
	case 0:
		world.Spawn(s.Intruder, grid.Center(tile))
	case 1:
		world.Remove(e)
	case 2:
		world.Drop(e, 1<<random.IntN(7))
	case 3:
		world.Add(e, components.HasTreeCursor).TreeCursor.Run(s.Intruder.Tree)
	case 4:
		world.Add(e, components.HasRoute).Route.Go(nav.Order{Goal: grid.Center(tile)})
	case 5:
		world.Place(e, grid.Center(tile))
	case 6:
		s.AI.MakeNoise(sensors.Noise{Position: grid.Center(tile), Radius: 9})
	case 7:
		grid.SetWall(tile, grid.Walkable(tile))
	}
}

func TestARestoreAtAnyTickReproducesTheRun(t *testing.T) {
	const ticks, ahead = 150, 4
	s, world := newScene(t, starved)
	saves, hashes := make([]noumiso.Snapshot, ticks+1), make([]uint64, ticks+1)
	halfDone := 0
	for tick := range saves {
		if tick > 0 {
			play(s, world)
		}
		s.AI.Save(&saves[tick])
		hashes[tick] = s.AI.Hash()
		if s.AI.Queues().Queries.Backlog > 0 && s.AI.Queues().Searches.Backlog > 0 {
			halfDone++
		}
	}
	if halfDone < ticks/5 {
		t.Errorf("only %d ticks ended with both queries and searches under way", halfDone)
	}

	replay := func(name string, s *town.Scene, world *noumiso.World, from, to int) {
		if err := s.AI.Restore(&saves[from]); err != nil {
			t.Fatal(err)
		}
		for range to - from {
			play(s, world)
		}
		if s.AI.Hash() != hashes[to] {
			t.Fatalf("%s AI, restored at tick %d, differs by tick %d", name, from, to)
		}
	}
	for i := range effort.Pick(40, ticks) {
		tick := i * 37 % ticks // back and forth
		end := min(tick+ahead, ticks)
		if tick%30 == 0 {
			end = ticks
		}
		replay("the same", s, world, tick, end)
		fresh, err := town.New(starved)
		if err != nil {
			t.Fatal(err)
		}
		replay("a fresh", fresh, noumiso.NewWorld(fresh.AI), tick, end)
	}

	unwatched, unwatchedWorld := newScene(t, starved)
	for range ticks {
		play(unwatched, unwatchedWorld)
	}
	if unwatched.AI.Hash() != hashes[ticks] {
		t.Error("saving and hashing changed the run")
	}
}
