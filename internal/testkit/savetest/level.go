package savetest

import (
	"iter"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

func vec(x, y float64) noumiso.Vec { return noumiso.Vec{X: x, Y: y} }

func tile(x, y int) nav.Tile { return nav.Tile{X: x, Y: y} }

// center returns the middle of a tile.
func (g *Game) center(x, y int) noumiso.Vec { return g.AI.Grid().Center(tile(x, y)) }

// area yields the tiles of a rectangle, both corners included.
func area(x0, y0, x1, y1 int) iter.Seq[nav.Tile] {
	return func(yield func(nav.Tile) bool) {
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				if !yield(tile(x, y)) {
					return
				}
			}
		}
	}
}

func wall(grid *nav.Grid, x0, y0, x1, y1 int) {
	for t := range area(x0, y0, x1, y1) {
		grid.SetWall(t, true)
	}
}

func openGrid(width, height int) *nav.Grid { return must(nav.NewGrid(width, height, nav.Layout{})) }
