package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Flight has two bats cross a wall that no walker can. One is removed, and brought back by a rollback. It returns each
// frame's hash, which is the same for all hosts.
func Flight(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	grid, _ := nav.NewGrid(24, 8, nav.Layout{})
	for y := range 8 {
		grid.SetWall(nav.Tile{X: 10, Y: y}, true)
		grid.SetHeights(nav.Tile{X: 10, Y: y}, 0, 4)
	}
	defs := noumiso.NewDefinitions()
	bat := noumiso.Kind{Agent: noumiso.Agent{Movement: defs.Flying("bat", noumiso.Flight{})}, With: components.HasRoute}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host := newHost(ai)
	low, high := host.Spawn(bat, noumiso.Vec{X: 2, Y: 2}), host.Spawn(bat, noumiso.Vec{X: 2, Y: 5})
	if !ai.SetAltitude(low, 0) || !ai.FlyAt(high, 6) {
		tb.Fatal("a bat that has just been spawned is no flier")
	}
	host.Get(low).Route.Go(nav.Order{Goal: noumiso.Vec{X: 20, Y: 2}})
	host.Get(high).Route.Go(nav.Order{Goal: noumiso.Vec{X: 20, Y: 5}})
	run := func(frames int) {
		for range frames {
			ai.Step()
			hashes = append(hashes, ai.Hash())
		}
	}
	var saved noumiso.Snapshot
	run(100)
	ai.Save(&saved)
	run(20)
	host.Remove(high)
	run(20)
	if err := ai.Restore(&saved); err != nil {
		tb.Fatal(err)
	}
	run(250)
	if hashes[119] != hashes[159] {
		tb.Error("the run differs after a rollback")
	}
	for e, want := range map[noumiso.Entity]float64{low: 2, high: 6} {
		if at := host.Position(e); !(at.X > 19.7 && ai.Altitude(e) > want-0.25 && ai.Altitude(e) < want+0.25) {
			tb.Errorf("%v is at %v, at an altitude of %v", e, at, ai.Altitude(e))
		}
	}
	return hashes
}
