package noumiso_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

// One walker takes 25 seconds to go straight there.
func TestAWideLineKeepsUpItsPace(t *testing.T) {
	for name, c := range map[string]struct {
		members, height, wall int
		seconds               float64
	}{
		"wider than the field":    {members: 100, height: 90, seconds: 45},
		"wheeling round a corner": {members: 44, height: 300, wall: 190, seconds: 90},
	} {
		grid := grids.Blank(t, 300, c.height)
		grids.FillWalls(grid, nav.Tile{X: 150, Y: c.height - c.wall}, 2, c.wall)
		ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 1, Step: 0.1})
		if err != nil {
			t.Fatal(err)
		}
		world, start := noumiso.NewWorld(ai), noumiso.Vec{X: 100, Y: float64(c.height / 2)}
		squad, members := world.Get(world.Spawn(components.VirtualLeader(), start)).Squad, make([]noumiso.Entity, c.members)
		for i := range members {
			members[i] = world.Spawn(noumiso.Kind{With: components.HasRoute}, start.Add(noumiso.Vec{Y: 0.85 * float64(i-c.members/2)}))
		}
		if err := squad.Enlist(members...); err != nil {
			t.Fatal(err)
		}
		squad.Go(start.Add(noumiso.Vec{X: 100}))
		ai.Steps(int(10 * c.seconds))
		if squad.Progress() != nav.Arrived {
			t.Errorf("%s: it is still %v after %v seconds", name, squad.Progress(), c.seconds)
		}
		ai.Close()
	}
}
