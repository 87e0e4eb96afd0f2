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
	within := func(v float64, tiles int) int { return int(min(max(v+1, 0), float64(tiles))) - 1 }
	left, right := min(from.X, to.X), max(from.X, to.X)
	top, bottom := within(min(from.Y, to.Y)-reach-1, g.height), within(max(from.Y, to.Y)+reach, g.height)
	level, slope := math.Abs(way.Y) < 1, way.X/way.Y
	for y := top; y <= bottom; y++ {
		lo, hi := left, right
		if !level {
			enter, leave := from.X+float64((float64(y)-reach-from.Y)*slope), from.X+float64((float64(y+1)+reach-from.Y)*slope)
			lo, hi = max(min(enter, leave), left), min(max(enter, leave), right)
		}
		for x, last := within(lo-reach-1, g.width), within(hi+reach, g.width); x <= last; x += 64 {
			for places := b.any.Run(x, y) & bitboard.Low(last-x+1); places != 0; places &= places - 1 {
				if b.stopsAt(Tile{x + bits.TrailingZeros64(places), y}, from, to, radius) {
					return true
				}
			}
		}
	}
	return false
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
