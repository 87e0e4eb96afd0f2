package hosttest

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Frost changes the speed of a walker that was spawned with the default, in each of the ways that a game can.
// It returns the hash after each change, which is the same for all hosts.
func Frost(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	const tile, usual = 10, 40
	grid, err := nav.NewGrid(60, 5, nav.Layout{TileSize: tile})
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host := newHost(ai)
	e := host.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: 5, Y: 25})
	host.Get(e).Route.Go(nav.Order{Goal: noumiso.Vec{X: 590, Y: 25}})
	expect := func(what string, seconds int, speed float64) {
		from := host.Position(e)
		ai.Steps(60 * seconds)
		got, set := host.Position(e).Dist(from)/float64(seconds), host.Get(e)
		if math.Abs(got-speed) > 0.01 || set.Agent.Speed != speed || set.Agent.Radius != 0.4*tile || set.Route.Progress() != nav.Moving {
			tb.Errorf("%s: it is %v at a speed of %v, with %+v; want %v", what, set.Route.Progress(), got, *set.Agent, speed)
		}
		hashes = append(hashes, ai.Hash())
	}
	host.Get(e).Agent.Speed *= 0.5
	expect("halved as it spawns", 1, usual/2)
	host.Get(e).Agent.Speed = 0
	expect("stopped", 10, 0)
	stopped := *host.Get(e).Agent
	*host.Get(e).Agent = components.Agent{}
	expect("overwritten", 1, usual)
	host.Replace(e, components.Set{Agent: &stopped})
	expect("given a copy of a stopped one", 1, 0)
	host.Replace(e, components.Set{Agent: &components.Agent{}})
	expect("replaced", 1, usual)
	*host.Get(e).Agent = components.Agent{Radius: 0.4 * tile, Speed: 7}
	expect("overwritten with no zero", 1, 7)
	var saved noumiso.Snapshot
	host.Get(e).Agent.Speed = 0
	ai.Save(&saved)
	host.Get(e).Agent.Speed = usual
	if err := ai.Restore(&saved); err != nil {
		tb.Fatal(err)
	}
	expect("restored", 1, 0)
	return hashes
}
