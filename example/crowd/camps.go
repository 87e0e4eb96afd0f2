package crowd

import (
	"slices"

	"github.com/noumiso/noumiso/nav"
)

// marks has a flag for each tile of a grid, by row and column.
type marks [][]bool

func newMarks(grid *nav.Grid) marks {
	across, down := grid.Size()
	m := make(marks, down)
	for y := range m {
		m[y] = make([]bool, across)
	}
	return m
}

// flood marks and returns the tiles that can be walked to from one and have no mark yet, nearest first.
func flood(grid *nav.Grid, from nav.Tile, seen marks) (tiles []nav.Tile) {
	visit := func(x, y int) {
		if t := (nav.Tile{X: x, Y: y}); y >= 0 && y < len(seen) && x >= 0 && x < len(seen[y]) && !seen[y][x] && grid.Walkable(t) {
			seen[y][x], tiles = true, append(tiles, t)
		}
	}
	visit(from.X, from.Y)
	for i := 0; i < len(tiles); i++ { //nolint:intrange // the list grows meanwhile
		t := tiles[i]
		visit(t.X+1, t.Y)
		visit(t.X-1, t.Y)
		visit(t.X, t.Y+1)
		visit(t.X, t.Y-1)
	}
	return tiles
}

// mainland returns the tiles of a map's largest area.
func mainland(grid *nav.Grid) (largest []nav.Tile) {
	seen := newMarks(grid)
	for y := range seen {
		for x := range seen[y] {
			if area := flood(grid, nav.Tile{X: x, Y: y}, seen); len(area) > len(largest) {
				largest = area
			}
		}
	}
	return largest
}

// camps returns a tile near each end of an area, with as much open ground round it as can be had there.
func camps(grid *nav.Grid, area []nav.Tile) (first, second nav.Tile) {
	outwards := flood(grid, area[len(area)-1], newMarks(grid))
	first = roomiest(grid, outwards)
	return first, roomiest(grid, flood(grid, first, newMarks(grid)))
}

// roomiest returns the last tile with the most open ground round it, of the last quarter of some tiles.
func roomiest(grid *nav.Grid, tiles []nav.Tile) nav.Tile {
	const ample = 20
	best, most := tiles[len(tiles)-1], 0
	for _, t := range slices.Backward(tiles[len(tiles)*3/4:]) {
		for most < ample && isOpen(grid, t, most+1) {
			best, most = t, most+1
		}
	}
	return best
}

// isOpen reports whether there is no wall within some rows and columns of a tile.
func isOpen(grid *nav.Grid, t nav.Tile, reach int) bool {
	for y := t.Y - reach; y <= t.Y+reach; y++ {
		for x := t.X - reach; x <= t.X+reach; x++ {
			if !grid.Walkable(nav.Tile{X: x, Y: y}) {
				return false
			}
		}
	}
	return true
}
