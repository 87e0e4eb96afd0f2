package crowd

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// restFrames is how often the army is looked at, to see whether it has come to rest.
const restFrames = 120

// Army marches to and fro between the two ends of any map. All of its state is in the AI.
type Army struct {
	AI    *noumiso.AI
	World *noumiso.World
	// Camps are the two ends. It starts at the first.
	Camps [2]geom.Vec
}

// Room returns how many soldiers fit on a map.
func Room(grid *nav.Grid) int { return len(mainland(grid)) / 2 }

// NewArmy musters so many soldiers on config.Grid. The seed scatters them a little.
func NewArmy(config noumiso.Config, soldiers int) (*Army, error) {
	grid := config.Grid
	land := mainland(grid)
	if len(land) == 0 || soldiers < 0 || soldiers > len(land)/2 {
		return nil, fmt.Errorf("the map's largest area has %d walkable tiles, and so room for 0 to %d soldiers, not %d", len(land), len(land)/2, soldiers)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		return nil, err
	}
	first, second := camps(grid, land)
	a := &Army{AI: ai, World: noumiso.NewWorld(ai), Camps: [2]geom.Vec{grid.Center(first), grid.Center(second)}}
	random := bt.NewRand(config.Seed, 0)
	for _, t := range flood(grid, first, newMarks(grid))[:soldiers] {
		aside := geom.Vec{X: random.Between(-0.1, 0.1), Y: random.Between(-0.1, 0.1)}
		a.World.Spawn(noumiso.Kind{With: components.HasRoute}, grid.Center(t).Add(aside.Scale(grid.TileSize())))
	}
	return a, nil
}

// Step runs one frame. Once all have come to rest, one call sends them to the other camp.
func (a *Army) Step() {
	if a.AI.Frame()%restFrames == 0 && a.AI.Agents().Len() > 0 && a.Marching() == 0 {
		all, goal := slices.Collect(a.AI.Agents().All()), a.Camps[1]
		if a.nearer(all, a.Camps[1], a.Camps[0]) > len(all)/2 {
			goal = a.Camps[0]
		}
		a.AI.Send(all, nav.Order{Goal: goal})
	}
	a.AI.Step()
}

// nearer counts those who are nearer to one point than to another.
func (a *Army) nearer(soldiers []noumiso.Entity, one, other geom.Vec) (n int) {
	for _, e := range soldiers {
		if at := a.World.Position(e); at.Dist(one) < at.Dist(other) {
			n++
		}
	}
	return n
}

// Marching returns how many are on their way.
func (a *Army) Marching() (n int) {
	for e := range a.AI.Agents().All() {
		if a.World.Get(e).Route.Progress().Active() {
			n++
		}
	}
	return n
}
