package town

import (
	"math"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

const (
	density    = 0.1 // agents for each walkable tile
	builtShare = 0.3
	street     = 3 // the least gap between buildings
)

// Generate returns a square town with room for so many agents. Buildings of 4 to 16 tiles a side cover 30% of it.
func Generate(agents int, seed uint64) (*nav.Grid, error) {
	side := max(24, int(math.Round(math.Sqrt(float64(agents)/density/(1-builtShare)))))
	grid, err := nav.NewGrid(side, side, nav.Layout{})
	if err != nil {
		return nil, err
	}
	random := bt.Rand(seed)
	left := int(builtShare * float64(side*side))
	for tries := 10 * side * side; left > 0 && tries > 0; tries-- {
		width, height := 4+random.IntN(13), 4+random.IntN(13)
		x, y := random.IntN(side-width+1), random.IntN(side-height+1)
		if width*height > left+side*side/25 || !isOpen(grid, x-street, y-street, width+2*street, height+2*street) ||
			isAlley(x) || isAlley(y) || isAlley(side-x-width) || isAlley(side-y-height) {
			continue
		}
		for i := range width * height {
			grid.SetWall(nav.Tile{X: x + i%width, Y: y + i/width}, true)
		}
		left -= width * height
	}
	return grid, nil
}

// Room returns how many agents would make a map as busy as a generated town.
func Room(grid *nav.Grid) int { return int(math.Ceil(float64(floorOf(grid)) * density)) }

func floorOf(grid *nav.Grid) (tiles int) {
	width, height := grid.Size()
	for i := range width * height {
		if grid.Walkable(nav.Tile{X: i % width, Y: i / width}) {
			tiles++
		}
	}
	return tiles
}

// isAlley reports whether a gap between a building and the town's edge is too narrow for a street.
func isAlley(gap int) bool { return gap > 0 && gap < street }

func isOpen(grid *nav.Grid, x, y, width, height int) bool {
	for i := range width * height {
		if t := (nav.Tile{X: x + i%width, Y: y + i/width}); grid.Contains(t) && !grid.Walkable(t) {
			return false
		}
	}
	return true
}
