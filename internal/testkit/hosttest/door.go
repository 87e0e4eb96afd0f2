package hosttest

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Door has two crowds trade sides through a door of one tile, and all must arrive. Then a sentry stands in the door, and a
// walker must fail and name it, and pass once it is removed. It returns each frame's hash, which is the same for all hosts.
func Door(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	const width, height, each = 41, 21, 16
	door, west, east := nav.Tile{X: 20, Y: 10}, noumiso.Vec{X: 5, Y: 10.5}, noumiso.Vec{X: 36, Y: 10.5}
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	for y := range height {
		grid.SetWall(nav.Tile{X: door.X, Y: y}, y != door.Y)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host := newHost(ai)
	active := func(e noumiso.Entity) bool { return host.Get(e).Route.Progress().Active() }
	walk := func(want nav.Progress, walkers ...noumiso.Entity) {
		for deadline := ai.Now() + 90; ai.Now() < deadline && slices.ContainsFunc(walkers, active); {
			ai.Step()
			hashes = append(hashes, ai.Hash())
		}
		for _, e := range walkers {
			if r := host.Get(e).Route; r.Progress() != want || want == nav.Arrived && r.Failure() != (nav.Failure{}) {
				tb.Errorf("%v is %v at %v, with %v; want %v", e, r.Progress(), host.Position(e), r.Failure(), want)
			}
		}
	}
	send := func(from, to noumiso.Vec) noumiso.Entity {
		e := host.Spawn(noumiso.Kind{With: components.HasRoute}, from)
		host.Get(e).Route.Go(nav.Order{Goal: to})
		return e
	}

	var crowds []noumiso.Entity
	for i := range each {
		place := noumiso.Vec{X: float64(7 + i%4), Y: float64(i/4 - 2)}
		crowds = append(crowds, send(west.Add(place), east), send(east.Sub(place), west))
	}
	walk(nav.Arrived, crowds...)

	sentry := host.Spawn(noumiso.Kind{Agent: noumiso.Agent{HoldPosition: true}}, grid.Center(door))
	beyond := noumiso.Vec{X: 26, Y: 4}
	walker := send(noumiso.Vec{X: 14, Y: 4}, beyond)
	walk(nav.Stuck, walker)
	if got, want := host.Get(walker).Route.Failure(), (nav.Failure{Cause: nav.Blocked, Blocker: sentry, Tile: door}); got != want {
		tb.Errorf("the walker says that %v; want that %v", got, want)
	}
	host.Remove(sentry)
	host.Get(walker).Route.Go(nav.Order{Goal: beyond})
	walk(nav.Arrived, walker)
	return hashes
}
