package draw

import (
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Fences draws each fence of g as a bar, which is thicker if it blocks sight and paler if walkers can cross it both ways.
// One that they can cross only one way has a tooth that points that way.
func Fences(c Canvas, g *nav.Grid, color color.NRGBA) {
	var tooth []geom.Vec
	for ends, f := range g.Fences() {
		a, b := g.Center(ends[0]), g.Center(ends[1])
		middle, across, shade := a.Add(b).Scale(0.5), b.Sub(a), color
		forward, back, half := f.Forward.Has(nav.Walking), f.Back.Has(nav.Walking), 0.05
		if f.Opaque {
			half = 0.11
		}
		if !forward && !back {
			shade.A /= 2
		}
		corner := across.Perp().Scale(0.5 + half).Add(across.Scale(half))
		corner = geom.Vec{X: max(corner.X, -corner.X), Y: max(corner.Y, -corner.Y)}
		c.Rect(geom.Rect{Min: middle.Sub(corner), Max: middle.Add(corner)}, shade)
		if forward == back {
			continue
		}
		if forward {
			across = across.Scale(-1)
		}
		side := across.Perp().Scale(0.2)
		tooth = append(tooth[:0], middle.Add(side), middle.Add(across.Scale(0.35)), middle.Sub(side))
		c.Polygon(tooth, shade)
	}
}
