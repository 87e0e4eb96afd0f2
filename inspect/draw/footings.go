package draw

import (
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Footings draws the ladders, one-way platforms and ramps of g.
func Footings(c Canvas, g *nav.Grid, color color.NRGBA) {
	width, height := g.Size()
	for i := 0; g.HasFootings() && i < width*height; i++ {
		t := nav.Tile{X: i % width, Y: i / width}
		bar := func(left, top, right, bottom float64) {
			corner := geom.Vec{X: float64(t.X), Y: float64(t.Y)}
			c.Rect(geom.Rect{Min: g.FromTiles(corner.Add(geom.Vec{X: left, Y: top})), Max: g.FromTiles(corner.Add(geom.Vec{X: right, Y: bottom}))}, color)
		}
		if g.Footing(t)&nav.Platform != 0 {
			bar(0, 0, 1, 0.25)
		}
		if g.Footing(t)&nav.Ramp != 0 {
			bar(0, 0.5, 1, 1)
		}
		if g.Footing(t)&nav.Ladder != 0 {
			bar(0.125, 0, 0.25, 1)
			bar(0.75, 0, 0.875, 1)
			bar(0.25, 0, 0.75, 0.125)
			bar(0.25, 0.5, 0.75, 0.625)
		}
	}
}
