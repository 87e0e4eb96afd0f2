package nav

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/raster"
)

// Range is the places that are near a point and have it in sight, in the game's units. The zero value holds none.
//
// The point is in sight if nothing opaque lies between, or nothing that stops the mover's class. Its own tile hides
// nothing. If that tile is a wall, neither does the unbroken run of walls that ends there, up to 32 tiles from it. So the
// middle of a solid building is in sight from all around, unless a separate wall hides it.
type Range struct {
	Center geom.Vec
	Radius float64
}

// Holds reports whether a mover of a layer is in range at p.
func (r Range) Holds(l *Layer, p geom.Vec) bool {
	g := l.grid
	if !(r.Radius > 0 && p.Dist(r.Center) <= r.Radius) {
		return false
	}
	from, to := g.ToTiles(p), g.ToTiles(r.Center)
	return g.covers(from) && g.covers(to) && (g.faces(l.Mover().Class, from, to) || l.Clear(from, to, 0))
}

// Place returns where a mover is in range, at the [Layer.Center] of an open tile or a step from there, or false.
func (r Range) Place(g *Grid, m Mover, t Tile) (geom.Vec, bool) {
	const step, margin = 0.75, 1. / 64 // in tiles; the margin keeps rounding from leaving it just outside
	l := g.Layer(m)
	center := l.Center(t)
	way := r.Center.Sub(center)
	excess := float64((way.Len()-r.Radius)*g.perUnit) + margin
	if !(excess <= step) || !l.Open(t) {
		return center, false
	}
	if excess > 0 {
		p := center.Add(way.Unit().Scale(excess * g.layout.TileSize))
		if r.Holds(l, p) && g.ClearFor(m, center, p) {
			return p, true
		}
	}
	return center, r.Holds(l, center)
}

// facade returns the tile at which a segment in tile space enters the run of walls that it ends in, or else its last tile.
func (g *Grid) facade(class Class, from, to geom.Vec) Tile {
	const thickest = 32 // bounds the work of one line
	end := Tile{int(to.X), int(to.Y)}
	outer := end
	raster.Cross(to, from, func(x, y int, _, _ float64) bool {
		t := Tile{x, y}
		if max(x-end.X, end.X-x, y-end.Y, end.Y-y) > thickest || !g.Opaque(t) || g.Passable(t).Has(class) {
			return false
		}
		outer = t
		return true
	})
	return outer
}

// faces is Visible in tile space, up to where the segment enters its facade.
func (g *Grid) faces(class Class, from, to geom.Vec) bool {
	const short = 1. / 256
	last, way := Tile{int(to.X), int(to.Y)}, to.Sub(from)
	if !g.Opaque(last) {
		return g.sees(from, to)
	}
	last = g.facade(class, from, to)
	entry := func(from, way float64, tile int) float64 {
		if int(from) == tile {
			return 0
		}
		return min((float64(tile)-from)/way, (float64(tile+1)-from)/way)
	}
	x, y, length := entry(from.X, way.X, last.X), entry(from.Y, way.Y, last.Y), way.Len()
	share := max(x, y) - short/length
	if !(share > 0) {
		return true
	}
	before := from.Add(way.Scale(share))
	// As elsewhere, sight does not slip between diagonal neighbours.
	if t := (Tile{int(before.X), int(before.Y)}); t.X != last.X && t.Y != last.Y && g.Opaque(Tile{t.X, last.Y}) && g.Opaque(Tile{last.X, t.Y}) {
		return false
	}
	return g.sees(from, before)
}

// inRange reports whether the request's Range lets the path end on a tile.
func (s *Search) inRange(t Tile) bool {
	r := &s.request
	if !(r.Range.Radius > 0) {
		return false
	}
	s.work += neighbourWork
	_, ok := r.Range.Place(s.layer.grid, r.Mover, t)
	return ok
}

// spread returns the most that it could cost to walk, on open ground, from any tile in range to the target.
func (s *Search) spread() int64 {
	r, g := s.request.Range, s.layer.grid
	if !(r.Radius > 0 && r.Center.IsFinite()) {
		return 0
	}
	stretch := 1.09 // of a walk in eight directions, at its worst angle
	if g.layout.FourWay {
		stretch = math.Sqrt2
	}
	tiles := float64((r.Radius+r.Center.Dist(s.layer.Center(s.target)))*g.perUnit) + 1
	return int64(min(tiles, 2*MaxSide) * stretch * plainCost)
}
