package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/raster"
)

// SetHeights sets the height of t's floor, and how far an obstacle on it rises above that floor, in the game's units.
// Both start at 0 and are kept as float32s. NaN and a negative obstacle count as 0. A tile off the grid is ignored.
// Heights matter only to [Grid.VisibleOver], and to fliers with altitude.
func (g *Grid) SetHeights(t Tile, floor, obstacle float64) {
	if !g.Contains(t) {
		return
	}
	changed := setPlane(&g.floors, g, t, packHeight(floor))
	if setPlane(&g.obstacles, g, t, packHeight(max(obstacle, 0))) || changed {
		g.edits.note(t)
	}
}

func packHeight(h float64) uint32 {
	if math.IsNaN(h) || float32(h) == 0 {
		return 0
	}
	return math.Float32bits(float32(min(max(h, -math.MaxFloat32), math.MaxFloat32)))
}

// Heights returns what [Grid.SetHeights] has set. Off the grid both are 0.
func (g *Grid) Heights(t Tile) (floor, obstacle float64) {
	g, t = g.original(t)
	if !g.Contains(t) {
		return 0, 0
	}
	return float64(math.Float32frombits(planeAt(&g.floors, t))), float64(math.Float32frombits(planeAt(&g.obstacles, t)))
}

// HasHeights reports whether any tile has a floor or an obstacle other than 0.
func (g *Grid) HasHeights() bool {
	g = hidden.Of(g).Inner()
	return g.floors.used|g.obstacles.used != 0
}

// VisibleOver is [Grid.Visible] for a segment whose ends have heights. Those are measured from 0, not from the floor
// beneath. A tile stops the segment if it dips below the top of the tile's obstacle, or below its floor. An opaque
// tile with no obstacle height is endlessly tall; with one it is a low wall. An opaque fence is endlessly tall.
func (g *Grid) VisibleOver(a geom.Vec, heightA float64, b geom.Vec, heightB float64) bool {
	if g.tileSight {
		return g.visibleByTiles(a, b)
	}
	if !g.HasHeights() {
		return heightA >= 0 && heightB >= 0 && g.Visible(a, b)
	}
	if g.layout.OpenOutside {
		return g.overOutside(a, heightA, b, heightB)
	}
	a, b = g.ToTiles(a), g.ToTiles(b)
	return g.covers(a) && g.covers(b) && !math.IsNaN(heightA) && !math.IsNaN(heightB) && g.traceOver(a, heightA, b, heightB) &&
		!g.screened(a, b)
}

// traceOver is VisibleOver in tile space, for ends that are on the grid.
func (g *Grid) traceOver(a geom.Vec, heightA float64, b geom.Vec, heightB float64) bool {
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b, heightA, heightB = b, a, heightB, heightA
	}
	// Measuring from the lower end keeps that end exact, so a point on the floor is never under it.
	low, rise := min(heightA, heightB), math.Abs(heightB-heightA)
	return raster.Cross(a, b, func(x, y int, enter, leave float64) bool {
		t := Tile{x, y}
		floor, obstacle := g.Heights(t)
		if obstacle == 0 && !g.transparent.Get(t.X, t.Y) {
			return false
		}
		if heightB < heightA {
			enter = 1 - leave
		}
		return low >= floor+obstacle || low+float64(rise*enter) >= floor+obstacle
	})
}
