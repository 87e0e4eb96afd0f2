package tilemath

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Eye is one end of a line of sight, in the game's units.
type Eye struct {
	At geom.Vec
	// Height is above the floor.
	Height float64
	// Radius is that of the body that stands there, or NoBody.
	Radius float64
}

// NoBody is the Radius of a mere point, which a wall on that point hides.
const NoBody = -1

// oneTile is the greatest radius, in tiles, of a building that is only the tile under its centre. Shadows count on that
// for the index's small bodies.
const oneTile = 0.75

// InWall reports whether a point is on a tile that is both opaque and solid. Smoke is not, and hides those who stand in it.
func InWall(g *nav.Grid, p geom.Vec) bool {
	t := g.TileAt(p)
	return t.X >= 0 && g.Opaque(t) && g.Passable(t)&nav.Only(nav.Walking, nav.Swimming) == 0
}

// VisibleFromWalls is a second try at a line that the grid finds blocked. A body in a wall, such as a tower, is taken to be
// the tiles that it covers, so those do not block the line. It is false unless there is such a body at either end.
func VisibleFromWalls(g *nav.Grid, a, b Eye) bool {
	first, last := a.indoors(g, b.At), b.indoors(g, a.At)
	switch {
	case first == 0 && last == 0 || hidden.Of(g).SeesByTiles():
		return false
	case first+last > 1: // an end is in the other's building, or two buildings touch
		return g.Contains(g.TileAt(a.At)) && g.Contains(g.TileAt(b.At))
	}
	way := b.At.Sub(a.At)
	from, to := a.At.Add(way.Scale(first)), b.At.Sub(way.Scale(last))
	if !g.HasHeights() {
		return g.Visible(from, to)
	}
	low, high := a.Level(g), b.Level(g)
	return g.VisibleOver(from, low+float64((high-low)*first), to, high-float64((high-low)*last))
}

// Level returns the height of the eye above 0, as [nav.Grid.VisibleOver] takes it.
func (e *Eye) Level(g *nav.Grid) float64 {
	floor, _ := g.Heights(g.TileAt(e.At))
	return floor + e.Height
}

// indoors returns the share of the way to a point after which the line has left the body's own building, or 0 if it has none.
// A wide body's building is the square of tiles whose centres are within its radius along each axis.
func (e *Eye) indoors(g *nav.Grid, to geom.Vec) float64 {
	const beyond = 1e-6 // tiles: more than a ray's rounding
	if !(e.Radius >= 0) || !InWall(g, e.At) {
		return 0
	}
	at, radius := g.ToTiles(e.At), min(e.Radius/g.TileSize(), nav.MaxRadius)
	leave := func(at, to float64) float64 {
		low, high := math.Floor(at), math.Floor(at)+1
		if radius > oneTile {
			low, high = math.Ceil(at-radius-0.5), math.Floor(at+radius+0.5)
		}
		if to < at {
			return (at - low + beyond) / (at - to)
		}
		return (high - at + beyond) / (to - at)
	}
	to = g.ToTiles(to)
	return min(leave(at.X, to.X), leave(at.Y, to.Y))
}
