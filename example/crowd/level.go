package crowd

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// The town fills the north. Below it, from west to east, are a yard with a gate, an arena and a river.
const (
	width, height = 150, 100
	townDepth     = 54
	gateX         = 30
	arenaX        = 60
	banksX        = 90
	riverX        = 108
	riverWidth    = 24
	margin        = 10 // of open ground at each end of the town
	block         = 13
)

func newLevel(seed uint64) (*nav.Grid, error) {
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		return nil, err
	}
	fill := func(x, y, across, down int, with nav.Classes) {
		for i := range across * down {
			tile := nav.Tile{X: x + i%across, Y: y + i/across}
			grid.SetPassable(tile, with)
			grid.SetOpaque(tile, with == 0)
		}
	}
	land, random := nav.Only(nav.Walking, nav.Flying), bt.Rand(seed)
	fill(0, 0, width, height, land)
	for x := margin; x+block <= width-margin; x += block {
		for y := 2 + x%2*block/2; y+8 <= townDepth; y += block {
			fill(x+random.IntN(3), y+random.IntN(3), 4+random.IntN(3), 4+random.IntN(3), 0)
		}
	}
	fill(riverX, townDepth, riverWidth, height-townDepth, nav.Only(nav.Swimming, nav.Flying))
	fill(0, townDepth, width, 1, 0)
	for _, x := range [...]int{gateX, arenaX, banksX} {
		fill(x-1, townDepth, 2, height-townDepth, 0)
	}
	fill(gateX-1, 75, 2, 4, land)
	return grid, nil
}

// IsTown reports whether a grid is the level that [New] makes from a seed.
func IsTown(grid *nav.Grid, seed uint64) bool {
	town, err := newLevel(seed)
	if across, down := grid.Size(); err != nil || across != width || down != height {
		return false
	}
	for i := range width * height {
		if t := (nav.Tile{X: i % width, Y: i / width}); grid.Passable(t) != town.Passable(t) {
			return false
		}
	}
	return true
}

// edge returns the points down one end of the town.
func edge(x float64) (points []geom.Vec) {
	for y := range townDepth {
		points = append(points, geom.Vec{X: x, Y: float64(y) + 0.5})
	}
	return points
}
