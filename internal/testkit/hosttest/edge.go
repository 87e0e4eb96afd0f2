package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Chase has a pack chase a runner through an endless world, whose small grid slides along with the runner and leaves the
// slowest outside. It rolls back over some slides once. It returns each frame's hash, which is the same for all hosts.
func Chase(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	const side, frames = 24, 1500
	grid, err := nav.NewGrid(side, side, nav.Layout{OpenOutside: true})
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host, pack := newHost(ai), []noumiso.Entity(nil)
	runner := host.Spawn(noumiso.Kind{Agent: noumiso.Agent{Speed: 10}, With: components.HasRoute}, noumiso.Vec{X: 12, Y: 12})
	host.Get(runner).Route.Go(nav.Order{Goal: noumiso.Vec{X: 100, Y: 12}})
	for i := range 6 {
		e := host.Spawn(noumiso.Kind{Agent: noumiso.Agent{Speed: float64(5 + i)}, With: components.HasRoute}, noumiso.Vec{X: -5, Y: float64(4 * i)})
		host.Get(e).Route.Go(nav.Order{Target: runner, Within: 3})
		pack = append(pack, e)
	}
	fences := func(t nav.Tile) { grid.SetWall(t, int(grid.Center(t).X)%16 == 0 && t.Y > 6 && t.Y < 18) }
	run := func(until int) {
		for ai.Frame() < until {
			if origin := grid.Bounds().Min; host.Position(runner).X > origin.X+16 {
				if err := ai.MoveGrid(origin.Add(noumiso.Vec{X: 8}), side, side, fences); err != nil {
					tb.Fatal(err)
				}
			}
			ai.Step()
			hashes = append(hashes, ai.Hash())
		}
	}
	var early noumiso.Snapshot
	run(100)
	ai.Save(&early)
	run(300)
	if err := ai.Restore(&early); err != nil {
		tb.Fatal(err)
	}
	run(frames)
	if hashes[299] != hashes[499] {
		tb.Error("the run differs after a rollback")
	}
	for i, e := range pack {
		if at := host.Position(e); at.X < 90 || host.Get(e).Route.Progress() != nav.Arrived {
			tb.Errorf("chaser %d is %v at %v", i, host.Get(e).Route.Progress(), at)
		}
	}
	return hashes
}
