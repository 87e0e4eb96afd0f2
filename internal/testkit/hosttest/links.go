package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Links sends units over a wall by a ladder that holds one, whose climb the game starts. The game removes the first on it, fails
// the second and takes the third's Route away. The rest must arrive. It returns each frame's hash, which is the same for all hosts.
func Links(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	const count = 7
	grid, err := nav.NewGrid(30, 2*count, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	for y := range 2 * count {
		grid.SetWall(nav.Tile{X: 15, Y: y}, true)
	}
	ladder := nav.Link{From: nav.Tile{X: 14, Y: count}, To: nav.Tile{X: 16, Y: count}, Action: "climb", Duration: 0.5, Capacity: 1}
	if _, err := grid.AddLink(ladder); err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host, units := newHost(ai), []noumiso.Entity(nil)
	for i := range count {
		e := host.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: 8, Y: float64(2*i + 1)})
		host.Get(e).Route.Go(nav.Order{Goal: noumiso.Vec{X: 25, Y: float64(2*i + 1)}})
		units = append(units, e)
	}
	var climbers []noumiso.Entity
	for range 900 {
		ai.Step()
		hashes = append(hashes, ai.Hash())
		for _, e := range units {
			if c, _ := ai.Crossing(e); c.Stage != nav.Acting {
				continue
			}
			climbers = append(climbers, e)
			switch len(climbers) {
			case 1:
				host.Remove(e)
			case 2:
				ai.FailCrossing(e)
			case 3:
				ai.FinishCrossing(e)
				host.Drop(e, components.HasRoute)
			default:
				ai.FinishCrossing(e)
			}
		}
	}
	if len(climbers) != count {
		tb.Fatalf("%d of %d have come to the ladder", len(climbers), count)
	}
	if failure := host.Get(climbers[1]).Route.Failure(); failure.Cause != nav.LinkFailed {
		tb.Errorf("the one whose climb has failed says: %v", failure)
	}
	if at := host.Position(climbers[2]); at.X < 16 {
		tb.Errorf("the one that lost its Route on the ladder is at %v", at)
	}
	for _, e := range climbers[3:] {
		if at, progress := host.Position(e), host.Get(e).Route.Progress(); at.X < 24 || progress != nav.Arrived {
			tb.Errorf("%v is %v at %v", e, progress, at)
		}
	}
	return hashes
}
