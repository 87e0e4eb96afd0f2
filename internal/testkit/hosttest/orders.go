package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Errands queues orders for a walker, one of which waits for a gate, and changes its components meanwhile. It returns each
// frame's hash, which is the same for all hosts.
func Errands(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	grid, err := nav.NewGrid(20, 9, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	for y := range 9 {
		grid.SetWall(nav.Tile{X: 10, Y: y}, true)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host := newHost(ai)
	e := host.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: 1, Y: 1})
	expect := func(frames int, progress nav.Progress, at noumiso.Vec, queued int) {
		tb.Helper()
		for range frames {
			ai.Step()
			hashes = append(hashes, ai.Hash())
		}
		route := host.Get(e).Route
		if left := len(route.AppendQueued(nil)); route.Progress() != progress || host.Position(e).Dist(at) > 0.3 || left != queued {
			tb.Errorf("it is %v at %v with %d queued; want %v at %v with %d", route.Progress(), host.Position(e), left, progress, at, queued)
		}
	}
	first, beyond, last := noumiso.Vec{X: 5, Y: 7}, noumiso.Vec{X: 15, Y: 4}, noumiso.Vec{X: 18, Y: 1}
	host.Get(e).Route.Go(nav.Order{Goal: first, Queued: true})
	host.Get(e).Route.Go(nav.Order{Goal: beyond, Queued: true, Wait: true})
	expect(200, nav.Waiting, first, 0)
	host.Get(e).Route.Go(nav.Order{Goal: last, Queued: true})
	host.Add(e, components.HasBlackboard)
	expect(30, nav.Waiting, first, 1)
	grid.SetWall(nav.Tile{X: 10, Y: 4}, false)
	expect(300, nav.Arrived, last, 0)
	return hashes
}
