package nav_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

const movingAI = "../../shared/data/movingai"

func drawnGrid(tb testing.TB, rows string) *nav.Grid {
	tb.Helper()
	g, err := mapfile.Picture(rows, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func blankGrid(tb testing.TB, width, height int) *nav.Grid {
	tb.Helper()
	g, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func anyTile(g *nav.Grid, r *rng.Stream) nav.Tile {
	width, height := g.Size()
	return nav.Tile{X: r.IntN(width), Y: r.IntN(height)}
}

func fillWalls(g *nav.Grid, corner nav.Tile, width, height int) {
	for i := range width * height {
		g.SetWall(nav.Tile{X: corner.X + i%width, Y: corner.Y + i/width}, true)
	}
}

// scatteredGrid drops rectangles of up to side tiles a side, whose areas add up to a share of the grid's.
func scatteredGrid(tb testing.TB, r *rng.Stream, width, height, side int, share float64) *nav.Grid {
	tb.Helper()
	g := blankGrid(tb, width, height)
	for area := 0; float64(area) < share*float64(width*height); {
		w, h := 1+r.IntN(side), 1+r.IntN(side)
		fillWalls(g, anyTile(g, r), w, h)
		area += w * h
	}
	return g
}

// townGrid has a building of 4 to 16 tiles a side on each lot, which covers about 31% of it.
func townGrid(tb testing.TB, side int) *nav.Grid {
	tb.Helper()
	const lot = 18
	g, r := blankGrid(tb, side, side), rng.New(1, 0)
	for y := 0; y < side; y += lot {
		for x := 0; x < side; x += lot {
			w, h := 4+r.IntN(13), 4+r.IntN(13)
			fillWalls(g, nav.Tile{X: x + r.IntN(lot-w), Y: y + r.IntN(lot-h)}, w, h)
		}
	}
	return g
}

type pathQuery struct {
	from, to nav.Tile
	length   float64
}

// nearbyQueries returns connected pairs whose distance across or down is from least to most.
func nearbyQueries(g *nav.Grid, n, least, most int) (queries []pathQuery) {
	for r := rng.New(2, 0); len(queries) < n; {
		from, dx, dy := anyTile(g, &r), r.IntN(2*most+1)-most, r.IntN(2*most+1)-most
		if to := (nav.Tile{X: from.X + dx, Y: from.Y + dy}); max(dx, -dx, dy, -dy) >= least && g.Connected(from, to) {
			queries = append(queries, pathQuery{from: from, to: to})
		}
	}
	return queries
}

// publishedQueries returns a Moving AI map and at most n of its queries, evenly spread.
func publishedQueries(tb testing.TB, name string, n int) (*nav.Grid, []pathQuery) {
	tb.Helper()
	scenario, err := os.ReadFile(movingAI + "/" + name + ".map.scen")
	if err != nil {
		tb.Skipf("the Moving AI benchmarks are not beside the repository: %v", err)
	}
	g, err := mapfile.Load(os.DirFS(movingAI), name+".map", nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(scenario)), "\n")[1:]
	queries := make([]pathQuery, min(n, len(lines)))
	for i := range queries {
		q, fields := &queries[i], strings.Fields(lines[i*len(lines)/len(queries)])
		if _, err := fmt.Sscan(strings.Join(fields[4:], " "), &q.from.X, &q.from.Y, &q.to.X, &q.to.Y, &q.length); err != nil {
			tb.Fatal(err)
		}
	}
	return g, queries
}

// seedCount returns n, or a third of it in a short run.
func seedCount(n uint64) uint64 {
	if testing.Short() {
		return n / 3
	}
	return n
}
