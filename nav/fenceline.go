package nav

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
)

// touch is graze in tiles.
const touch = float64(graze) / oneTile

// Crosses reports whether a fence stops a disc that slides from a to b, as [Layer.Clear] judges it. It ignores walls.
// All is in tile space.
func (l *Layer) Crosses(a, b geom.Vec, radius float64) bool {
	return l.grid.fenced && l.grid.narrow[l.class].freshBarriers().meets(l.grid, a, b, radius)
}

// screened reports whether an opaque fence lies on a segment in tile space.
func (g *Grid) screened(a, b geom.Vec) bool { return g.fenced && g.meetsScreen(a, b) }

func (g *Grid) meetsScreen(a, b geom.Vec) bool {
	if b.X < a.X || b.X == a.X && b.Y < a.Y { // so that rounding is symmetric
		a, b = b, a
	}
	return g.screens().meets(g, a, b, 0)
}

// meets reports whether a barrier stops a disc. It tries those in the strip that the disc sweeps, row by row.
func (b *barriers) meets(g *Grid, from, to geom.Vec, radius float64) bool {
	way := to.Sub(from)
	if !way.IsFinite() || math.IsNaN(radius) {
		return false
	}
	radius = min(max(radius-skin, 0), MaxRadius)
	// An edge has the place of the tile before it, so a place within reach has its far side within that.
	reach := radius + 2*touch
	left, right := ordered(from.X, to.X)
	high, low := ordered(from.Y, to.Y)
	top, bottom := placeUnder(high-reach-1, g.height), placeUnder(low+reach, g.height)
	box := Area{Tile{placeUnder(left-reach-1, g.width), top}, Tile{placeUnder(right+reach, g.width), bottom}}
	if !b.mayBeIn(box) {
		return false
	}
	level, slope := math.Abs(way.Y) < 1, way.X/way.Y
	for y := top; y <= bottom; y++ {
		lo, hi := left, right
		if !level {
			enter, leave := from.X+float64((float64(y)-reach-from.Y)*slope), from.X+float64((float64(y+1)+reach-from.Y)*slope)
			lo, hi = ordered(enter, leave)
		}
		for x, last := max(placeUnder(lo-reach-1, g.width), box.Min.X), min(placeUnder(hi+reach, g.width), box.Max.X); x <= last; x += 64 {
			for places := b.any.Run(x, y) & bitboard.Low(last-x+1); places != 0; places &= places - 1 {
				if b.stopsAt(Tile{x + bits.TrailingZeros64(places), y}, from, to, radius) {
					return true
				}
			}
		}
	}
	return false
}

// ordered and placeUnder do without min and max, which take care over NaNs at some cost.
func ordered(a, b float64) (less, more float64) {
	if b < a {
		return b, a
	}
	return a, b
}

// placeUnder returns the column or row under a coordinate, drawn in to the places that edges have.
func placeUnder(v float64, tiles int) int {
	switch {
	case v >= float64(tiles):
		return tiles - 1
	case v >= 0:
		return int(v)
	}
	return -1
}

// mayBeIn is a quick test that an area may hold the place of an edge that stops.
func (b *barriers) mayBeIn(a Area) bool {
	a = a.moved(Tile{1, 1})
	first, cells := uint(a.Min.X)/cellSide, uint(a.Max.X)/cellSide-uint(a.Min.X)/cellSide+1
	for y := uint(a.Min.Y) / cellSide; y <= uint(a.Max.Y)/cellSide; y++ {
		if b.rough.Run(int(first), int(y))&bitboard.Low(int(cells)) != 0 {
			return true
		}
	}
	return cells > 64
}

// stopsAt tries the two edges of a place.
func (b *barriers) stopsAt(t Tile, from, to geom.Vec, radius float64) bool {
	stops := b.edges(t)
	a, z := from.Sub(geom.Vec{X: float64(t.X), Y: float64(t.Y)}), to.Sub(geom.Vec{X: float64(t.X), Y: float64(t.Y)})
	return stops&0b0101 != 0 && hitsEdge(geom.Vec{X: a.X - 1, Y: a.Y}, geom.Vec{X: z.X - 1, Y: z.Y}, radius, stops&1 != 0, stops&4 != 0) ||
		stops&0b1010 != 0 && hitsEdge(geom.Vec{X: a.Y - 1, Y: a.X}, geom.Vec{X: z.Y - 1, Y: z.X}, radius, stops&2 != 0, stops&8 != 0)
}

// hitsEdge reports whether the edge from (0, 0) to (0, 1) stops a disc, given whether it stops those going towards +X and -X.
func hitsEdge(a, b geom.Vec, radius float64, plus, minus bool) bool {
	// A one-way fence lets by only those who go its way and end beyond its line.
	if b.X > a.X && b.X >= 0 && !plus || b.X < a.X && b.X <= 0 && !minus {
		return false
	}
	crossing := func() float64 { return a.Y + float64((b.Y-a.Y)*(a.X/(a.X-b.X))) }
	if radius == 0 { // a point is stopped on the tiles that a ray counts
		return a.X < 0 != (b.X < 0) && max(a.Y, b.Y) >= 0 && min(a.Y, b.Y) < 1 && math.Abs(crossing()-0.5) <= 0.5+touch
	}
	if a.X != b.X && min(a.X, b.X) <= 0 && max(a.X, b.X) >= 0 && math.Abs(crossing()-0.5) < 0.5+radius {
		return true
	}
	if plus != minus {
		radius = min(radius, 0.5-skin)
	}
	start, end := geom.Vec{}, geom.Vec{Y: 1}
	return min(a.X, b.X) < radius && max(a.X, b.X) > -radius &&
		min(gapSq(a, start, end), gapSq(b, start, end), gapSq(start, a, b), gapSq(end, a, b)) < radius*radius
}

// gapSq returns the square of the distance from p to a segment.
func gapSq(p, a, b geom.Vec) float64 {
	p, b = p.Sub(a), b.Sub(a)
	if along := p.Dot(b); along > 0 {
		p = p.Sub(b.Scale(min(along/b.LenSq(), 1)))
	}
	return p.LenSq()
}
