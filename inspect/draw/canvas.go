// Package draw is debug drawing: a small [Canvas] that any renderer can implement, a software renderer for it
// in [Picture], and animations of pictures in [GIF].
package draw

import (
	"image/color"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Canvas is what debug drawing needs of a renderer. Coordinates are in the game's units, and each colour is
// blended over what is there. A hairline is one pixel wide at any zoom.
type Canvas interface {
	// Rect fills a box.
	Rect(r geom.Rect, c color.NRGBA)
	// Disc fills a circle.
	Disc(center geom.Vec, radius float64, c color.NRGBA)
	// Ring draws a circle as a hairline.
	Ring(center geom.Vec, radius float64, c color.NRGBA)
	// Line draws a hairline from a to b.
	Line(a, b geom.Vec, c color.NRGBA)
	// Polygon fills an outline that may be concave and wind either way, but does not cross itself.
	// It must not keep or change points.
	Polygon(points []geom.Vec, c color.NRGBA)
}

// Labeller is a [Canvas] that can also write.
type Labeller interface {
	// Label writes a line of text with its top left corner at a point.
	Label(at geom.Vec, text string, c color.NRGBA)
}

// Walls draws the tiles of g that are not walkable, as one box for each run of them along a row, and then its [Fences]
// and [Footings] in a lighter shade.
func Walls(c Canvas, g *nav.Grid, color color.NRGBA) {
	width, height := g.Size()
	corner := func(x, y int) geom.Vec { return g.FromTiles(geom.Vec{X: float64(x), Y: float64(y)}) }
	for y := range height {
		// skip returns the first column from x on whose walkable bit differs from flip's.
		skip := func(x int, flip uint64) int {
			for n := 64; n == 64 && x < width; x += n {
				n = bits.TrailingZeros64(g.Layer(nav.Mover{}).Run(nav.Tile{X: x, Y: y}) ^ flip)
			}
			return min(x, width)
		}
		const open, closed = ^uint64(0), 0
		for x := skip(0, open); x < width; {
			end := skip(x, closed)
			c.Rect(geom.Rect{Min: corner(x, y), Max: corner(end, y+1)}, color)
			x = skip(end, open)
		}
	}
	lighter := func(v uint8) uint8 { return v + (255-v)/3 } // or a thin bar would be lost on a dark floor
	color.R, color.G, color.B = lighter(color.R), lighter(color.G), lighter(color.B)
	Fences(c, g, color)
	Footings(c, g, color)
}
