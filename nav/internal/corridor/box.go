// Package corridor searches a map that is cut into open rectangles, and pulls a path taut through those it chooses.
// It is what zone search and quadtree search have in common.
//
// Paths stay within the hull of the centres of open tiles. A point between four neighbouring centres is no nearer to
// any wall than the nearest of them, so a disc that fits on each tile fits all along the way, whatever its radius.
package corridor

import (
	"math"

	"github.com/noumiso/noumiso/nav"
)

// Point is a tile, in a quarter of the space.
type Point struct{ X, Y int16 }

// At converts a tile that is on a grid.
func At(t nav.Tile) Point { return Point{int16(t.X), int16(t.Y)} }

// Tile is the inverse of [At].
func (p Point) Tile() nav.Tile { return nav.Tile{X: int(p.X), Y: int(p.Y)} }

// Scale is how many units of length make a tile. The cost of a link is a whole number of them.
const Scale = 16

// Dist returns the distance between two centres. It rounds up, so a sum is never less than the way that it measures.
func Dist(a, b Point) int {
	const nearlyOne = 1 - 1e-7 // no root of a whole number in range is so little above another
	return int(math.Sqrt(float64(distSq(a, b))*(Scale*Scale)) + nearlyOne)
}

func distSq(a, b Point) int {
	dx, dy := int(a.X-b.X), int(a.Y-b.Y)
	return dx*dx + dy*dy
}

// Box is the tiles from Min to Max, both included.
type Box struct{ Min, Max Point }

func (p Point) box() Box { return Box{p, p} }

// BoxOf converts an area that is on a grid.
func BoxOf(a nav.Area) Box { return Box{At(a.Min), At(a.Max)} }

// Area is the inverse of [BoxOf].
func (b Box) Area() nav.Area { return nav.Area{Min: b.Min.Tile(), Max: b.Max.Tile()} }

// span returns the number of steps from corner to corner.
func (b Box) span() int { return int(b.Max.X - b.Min.X + b.Max.Y - b.Min.Y) }

// Contains reports whether p is one of the tiles.
func (b Box) Contains(p Point) bool { return b.Nearest(p) == p }

// Nearest returns the tile of b that is nearest to p.
func (b Box) Nearest(p Point) Point {
	return Point{min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y)}
}

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}, Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}}
}

// Grown returns b with n more tiles on every side.
func (b Box) Grown(n int16) Box {
	return Box{Point{b.Min.X - n, b.Min.Y - n}, Point{b.Max.X + n, b.Max.Y + n}}
}

// Facing returns the tiles of b that are nearest to c. If the two share an edge, that is b's side of their portal.
func (b Box) Facing(c Box) Box { return Box{b.Nearest(c.Min), b.Nearest(c.Max)} }

// Adjoins reports whether b and c share part of an edge, and no tile.
func (b Box) Adjoins(c Box) bool {
	dx, dy := max(b.Min.X-c.Max.X, c.Min.X-b.Max.X), max(b.Min.Y-c.Max.Y, c.Min.Y-b.Max.Y)
	return dx == 1 && dy <= 0 || dy == 1 && dx <= 0
}

// Toward returns the tile of a row or column that is nearest to the shortest way between two that touches its line.
func (b Box) Toward(from, to Point) Point {
	switch {
	case b.Min.Y != b.Max.Y:
		return b.Nearest(Point{b.Min.X, between(from.Y, to.Y, from.X-b.Min.X, to.X-b.Min.X)})
	case b.Min.X != b.Max.X:
		return b.Nearest(Point{between(from.X, to.X, from.Y-b.Min.Y, to.Y-b.Min.Y), b.Min.Y})
	}
	return b.Min
}

// between divides the way from a to b in the ratio of two distances.
func between(a, b, before, after int16) int16 {
	m, n := int32(max(before, -before)), int32(max(after, -after))
	return a + int16(int32(b-a)*m/max(m+n, 1))
}
