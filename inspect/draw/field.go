package draw

import (
	"image/color"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
)

// Field draws, on each tile that a flow field has reached, a dot and a stroke along the way on. Goals get a ring,
// and the links that it takes a line. A nil field draws nothing.
func Field(c Canvas, f *flow.Field, color color.NRGBA) {
	if f == nil {
		return
	}
	g := f.Layer().Grid()
	width, height := g.Size()
	for i := range width * height {
		t := nav.Tile{X: i % width, Y: i / width}
		leg, status := f.Step(t)
		switch from, to := f.Layer().Center(t), f.Layer().Center(leg.To); {
		case status != nav.Found:
		case leg.To == t:
			c.Ring(from, g.TileSize()/2, color)
		case leg.Link != 0:
			c.Line(from, to, color)
		default:
			c.Disc(from, g.TileSize()/10, color)
			c.Line(from, from.Add(to.Sub(from).Unit().Scale(0.6*g.TileSize())), color)
		}
	}
}
