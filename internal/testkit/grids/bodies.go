package grids

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// This file answers for wide bodies by brute force, on grids whose tiles are 1 across.

// Rooms returns a square map of rooms with a few pillars. Most doors are of one width, and the rest within a tile of it.
func Rooms(tb testing.TB, r *rng.Stream, size, door int) *nav.Grid {
	tb.Helper()
	g, pitch := Blank(tb, size, size), 2*door+6+r.IntN(4)
	for line := pitch; line < size; line += pitch {
		for start := 0; start < size; start += pitch {
			for turned := range 2 {
				width, thick := door+[]int{0, 0, 0, -1, -1, 1}[r.IntN(6)], 1+r.IntN(2)
				first := 2 + r.IntN(pitch-width-1)
				for i := range pitch * thick {
					along, t := i%pitch, [2]int{line + i/pitch, start + i%pitch}
					if along < first || along >= first+width {
						g.SetWall(nav.Tile{X: t[turned], Y: t[1-turned]}, true)
					}
				}
			}
		}
	}
	for range size * size / (pitch * pitch) {
		g.SetWall(AnyTile(g, r), true)
	}
	return g
}

// AnyRoomFor returns the middle of a random square of floor, so many tiles a side. There must be one.
func AnyRoomFor(g *nav.Grid, r *rng.Stream, side int) geom.Vec {
	for {
		if t := AnyTile(g, r); squareFits(g, t, side) {
			return geom.Vec{X: float64(2*t.X + side), Y: float64(2*t.Y + side)}.Scale(0.5)
		}
	}
}

func squareFits(g *nav.Grid, corner nav.Tile, side int) bool {
	for i := range side * side {
		if !g.Walkable(nav.Tile{X: corner.X + i%side, Y: corner.Y + i/side}) {
			return false
		}
	}
	return true
}

// SquarePasses reports whether a square of tiles can slide between two of the points that [AnyRoomFor] gives.
func SquarePasses(g *nav.Grid, side int, from, to geom.Vec) bool {
	corner := func(p geom.Vec) nav.Tile { return nav.Tile{X: (int(2*p.X) - side) / 2, Y: (int(2*p.Y) - side) / 2} }
	return joined(corner(from), corner(to), func(t nav.Tile) bool { return squareFits(g, t, side) })
}

// DiscMayPass is false only if a disc cannot slide between two points. It tries one that is a little smaller, at every
// quarter of a tile.
func DiscMayPass(g *nav.Grid, radius float64, from, to geom.Vec) bool {
	const fine, slack = 4, 0.18 // no point is farther than that from the lattice
	nearest := func(p geom.Vec) nav.Tile {
		return nav.Tile{X: int(math.Round(fine * p.X)), Y: int(math.Round(fine * p.Y))}
	}
	radius = max(radius-slack, 1e-9)
	return joined(nearest(from), nearest(to), func(t nav.Tile) bool {
		return WallGap(g, geom.Vec{X: float64(t.X) / fine, Y: float64(t.Y) / fine}, radius) >= radius
	})
}

// WallGap returns the distance from a point to the nearest wall, or most if that is less.
func WallGap(g *nav.Grid, p geom.Vec, most float64) float64 {
	least := most
	for y := math.Floor(p.Y - most); y <= p.Y+most; y++ {
		for x := math.Floor(p.X - most); x <= p.X+most; x++ {
			if !g.Walkable(nav.Tile{X: int(x), Y: int(y)}) {
				least = min(least, geom.Vec{X: max(x-p.X, p.X-x-1, 0), Y: max(y-p.Y, p.Y-y-1, 0)}.Len())
			}
		}
	}
	return least
}

// joined reports whether straight steps over open points lead from one to another.
func joined(from, to nav.Tile, open func(nav.Tile) bool) bool {
	seen := map[nav.Tile]bool{from: true}
	for left := []nav.Tile{from}; len(left) > 0; left = left[1:] {
		t := left[0]
		if !open(t) {
			continue
		}
		if t == to {
			return true
		}
		for _, next := range [...]nav.Tile{{X: t.X + 1, Y: t.Y}, {X: t.X - 1, Y: t.Y}, {X: t.X, Y: t.Y + 1}, {X: t.X, Y: t.Y - 1}} {
			if !seen[next] {
				seen[next], left = true, append(left, next)
			}
		}
	}
	return false
}
