// Package grids makes maps for the tests of paths and routes.
package grids

import (
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// Drawn reads a grid from a picture.
func Drawn(tb testing.TB, rows string) *nav.Grid {
	tb.Helper()
	g, err := mapfile.Picture(rows, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// Blank returns a grid with no walls.
func Blank(tb testing.TB, width, height int) *nav.Grid {
	tb.Helper()
	g, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// AnyTile picks a tile at random.
func AnyTile(g *nav.Grid, r *rng.Stream) nav.Tile {
	width, height := g.Size()
	return nav.Tile{X: r.IntN(width), Y: r.IntN(height)}
}

// FillWalls builds a rectangle of wall.
func FillWalls(g *nav.Grid, corner nav.Tile, width, height int) {
	for i := range width * height {
		g.SetWall(nav.Tile{X: corner.X + i%width, Y: corner.Y + i/width}, true)
	}
}

// Scattered drops rectangles of up to side tiles a side, whose areas add up to a share of the grid's.
func Scattered(tb testing.TB, r *rng.Stream, width, height, side int, share float64) *nav.Grid {
	tb.Helper()
	g := Blank(tb, width, height)
	for area := 0; float64(area) < share*float64(width*height); {
		w, h := 1+r.IntN(side), 1+r.IntN(side)
		FillWalls(g, AnyTile(g, r), w, h)
		area += w * h
	}
	return g
}

// Town has a building of 4 to 16 tiles a side on each lot, which covers about 31% of it.
func Town(tb testing.TB, side int) *nav.Grid {
	tb.Helper()
	const lot = 18
	g, r := Blank(tb, side, side), rng.New(1, 0)
	for y := 0; y < side; y += lot {
		for x := 0; x < side; x += lot {
			w, h := 4+r.IntN(13), 4+r.IntN(13)
			FillWalls(g, nav.Tile{X: x + r.IntN(lot-w), Y: y + r.IntN(lot-h)}, w, h)
		}
	}
	return g
}

// Query is a path to find, with its length if that is known.
type Query struct {
	From, To nav.Tile
	Length   float64
}

// NearbyQueries returns connected pairs whose distance across or down is from least to most.
func NearbyQueries(g *nav.Grid, n, least, most int) (queries []Query) {
	for r := rng.New(2, 0); len(queries) < n; {
		from, dx, dy := AnyTile(g, &r), r.IntN(2*most+1)-most, r.IntN(2*most+1)-most
		if to := (nav.Tile{X: from.X + dx, Y: from.Y + dy}); max(dx, -dx, dy, -dy) >= least && g.Connected(from, to) {
			queries = append(queries, Query{From: from, To: to})
		}
	}
	return queries
}
