package noumiso_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestABuriedAgentStaysInItsRoom(t *testing.T) {
	const low, side = 10, 14 // of the room's floor
	for seed := range uint64(150) {
		r := rng.New(seed, 0)
		grid, thick := grids.Blank(t, 34, 34), 1+r.IntN(3)
		grids.FillWalls(grid, nav.Tile{X: low - thick, Y: low - thick}, side+2*thick, side+2*thick)
		for i := range side * side {
			grid.SetWall(nav.Tile{X: low + i%side, Y: low + i/side}, false)
		}
		ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 1, Step: 1. / 30})
		if err != nil {
			t.Fatal(err)
		}
		// The building stands against a wall, or in a corner.
		width, height := 1+r.IntN(9), 1+r.IntN(9)
		along := func(size int) int { return low + []int{0, side - size, r.IntN(side - size)}[r.IntN(3)] }
		corner := nav.Tile{X: along(width), Y: along(height)}
		start := noumiso.Vec{X: float64(corner.X) + r.Between(0.4, float64(width)-0.4), Y: float64(corner.Y) + r.Between(0.4, float64(height)-0.4)}
		world := noumiso.NewWorld(ai)
		e := world.Spawn(noumiso.Kind{With: components.HasRoute}, start)
		ai.Steps(2)
		grids.FillWalls(grid, corner, width, height)
		if seed%2 == 0 {
			world.Get(e).Route.Go(nav.Order{Goal: noumiso.Vec{X: 1, Y: 1}})
		}
		ai.Steps(120)
		if end := grid.TileAt(world.Position(e)); !grid.Walkable(end) || min(end.X, end.Y) < low || max(end.X, end.Y) >= low+side {
			t.Errorf("seed %d: from %.1f under %d by %d at %v, it has come to %v", seed, start, width, height, corner, end)
		}
		ai.Close()
	}
}
