package draw

import (
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Heights shades each tile by the top of its floor or its obstacle, from nothing at 0 to the whole colour at tallest.
func Heights(c Canvas, g *nav.Grid, tallest float64, color color.NRGBA) {
	width, height := g.Size()
	top := func(x, y int) float64 {
		floor, obstacle := g.Heights(nav.Tile{X: x, Y: y})
		return floor + obstacle
	}
	corner := func(x, y int) geom.Vec { return g.FromTiles(geom.Vec{X: float64(x), Y: float64(y)}) }
	for y := 0; y < height && g.HasHeights(); y++ {
		for x, end := 0, 0; x < width; x = end {
			for end < width && top(end, y) == top(x, y) {
				end++
			}
			if share := top(x, y) / tallest; share > 0 {
				shade := color
				shade.A = uint8(min(share, 1) * float64(color.A))
				c.Rect(geom.Rect{Min: corner(x, y), Max: corner(end, y+1)}, shade)
			}
		}
	}
}
