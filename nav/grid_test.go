package nav_test

import (
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

func floodFill(g *nav.Grid, t nav.Tile, filled map[nav.Tile]bool) map[nav.Tile]bool {
	if g.Walkable(t) && !filled[t] {
		filled[t] = true
		for _, d := range [...]nav.Tile{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			floodFill(g, nav.Tile{X: t.X + d.X, Y: t.Y + d.Y}, filled)
		}
	}
	return filled
}

// eachTile includes a ring of tiles off the grid.
func eachTile(g *nav.Grid, visit func(nav.Tile)) {
	width, height := g.Size()
	for i := range (width + 2) * (height + 2) {
		visit(nav.Tile{X: i%(width+2) - 1, Y: i/(width+2) - 1})
	}
}

func TestConnectedMatchesFloodFill(t *testing.T) {
	for seed := range uint64(40) {
		r := rng.New(seed, 2)
		g := grids.Scattered(t, &r, []int{1, 63, 64, 65, 128, 150}[seed%6], 1+r.IntN(40), 1+r.IntN(3), r.Between(0.2, 0.7))
		for range 5 {
			from := grids.AnyTile(g, &r)
			filled := floodFill(g, from, map[nav.Tile]bool{})
			var readers sync.WaitGroup
			for range 3 {
				readers.Go(func() {
					eachTile(g, func(to nav.Tile) {
						if g.Connected(from, to) != filled[to] {
							t.Errorf("seed %d: Connected(%v, %v) should be %v", seed, from, to, filled[to])
						}
					})
				})
			}
			readers.Wait()
			for range 10 {
				g.SetWalkable(grids.AnyTile(g, &r), r.IntN(2) == 0)
			}
		}
	}
}

func TestNearestWalkableMatchesBruteForce(t *testing.T) {
	for seed := range uint64(30) {
		r := rng.New(seed, 3)
		width, height := 1+r.IntN(150), 1+r.IntN(20)
		g := grids.Blank(t, width, height)
		grids.FillWalls(g, nav.Tile{}, width, height)
		for range r.IntN(40) {
			g.SetWall(grids.AnyTile(g, &r), false)
		}
		for range 100 {
			p := geom.Vec{X: float64(r.IntN(2*width+16) - 8), Y: float64(r.IntN(2*height+16) - 8)}.Scale(0.5)
			within := []int{-1, 0, 1, 3, 70, math.MaxInt}[r.IntN(6)]
			want, least := nav.Tile{X: -1, Y: -1}, math.Inf(1)
			eachTile(g, func(c nav.Tile) {
				dx, dy, dist := c.X-int(math.Floor(p.X)), c.Y-int(math.Floor(p.Y)), g.Center(c).Sub(p).LenSq()
				if g.Walkable(c) && max(dx, -dx, dy, -dy) <= within && (dist < least || dx == 0 && dy == 0) {
					want, least = c, dist
				}
			})
			if got, ok := g.NearestWalkable(p, within); got != want || ok != (want.X >= 0) {
				t.Fatalf("seed %d: within %d of %v is %v, %v; want %v", seed, within, p, got, ok, want)
			}
		}
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), -1e300} {
		if got, ok := grids.Blank(t, 2, 2).NearestWalkable(geom.Vec{X: x}, math.MaxInt); ok {
			t.Errorf("%v is near %v", got, x)
		}
	}
}

func TestVersionFollowsWalkability(t *testing.T) {
	g := grids.Drawn(t, ".#")
	before := g.Version()
	g.SetWall(nav.Tile{X: 1}, true)
	g.SetWall(nav.Tile{X: 2}, false)
	g.SetOpaque(nav.Tile{}, true)
	if g.Version() != before {
		t.Error("the version changed though walkability did not")
	}
	if g.SetWalkable(nav.Tile{}, false); g.Version() == before {
		t.Error("an edit kept the version")
	}
}

func savedGrid(g *nav.Grid) []byte {
	c := wire.Writer(nil)
	g.Code(&c)
	return c.Bytes()
}

func restoreGrid(g *nav.Grid, saved []byte) error {
	c := wire.Reader(saved)
	g.Code(&c)
	return c.Err()
}

func TestGridIsRestored(t *testing.T) {
	for seed := range uint64(10) {
		r := rng.New(seed, 4)
		width, height := 1+r.IntN(140), 1+r.IntN(140)
		g, restored := grids.Scattered(t, &r, width, height, 4, 0.2), grids.Scattered(t, &r, width, height, 4, 0.4)
		for range seed % 2 * 30 {
			g.SetOpaque(grids.AnyTile(g, &r), r.IntN(2) == 0)
		}
		from := grids.AnyTile(g, &r)
		restored.Connected(grids.AnyTile(g, &r), from)
		if err := restoreGrid(restored, savedGrid(g)); err != nil {
			t.Fatal(err)
		}
		eachTile(g, func(c nav.Tile) {
			a, b := g.Center(c), g.Center(nav.Tile{X: c.X, Y: c.Y + 2})
			if g.Walkable(c) != restored.Walkable(c) || g.Opaque(c) != restored.Opaque(c) ||
				g.Connected(from, c) != restored.Connected(from, c) ||
				g.Visible(a, b) != restored.Visible(a, b) || g.Clear(a, b, 0.4) != restored.Clear(a, b, 0.4) {
				t.Fatalf("seed %d: the grids differ at %v", seed, c)
			}
		})
		version := restored.Version()
		if err := restoreGrid(restored, savedGrid(g)); err != nil || restored.Version() != version {
			t.Errorf("restoring the same tiles changed the version, or failed: %v", err)
		}
	}
}

func TestGridRefusesAnotherSizeOrPartOfItself(t *testing.T) {
	saved, g := savedGrid(grids.Drawn(t, "#.\n.#")), grids.Blank(t, 2, 2)
	if err := restoreGrid(grids.Blank(t, 3, 2), saved); err == nil || !strings.Contains(err.Error(), "2×2 tiles, but this one is 3×2") {
		t.Errorf("another size gives %v", err)
	}
	for n := range saved {
		if restoreGrid(g, saved[:n]) == nil || !g.Walkable(nav.Tile{}) {
			t.Errorf("%d of %d bytes were accepted, or changed the grid", n, len(saved))
		}
	}
}

func TestWarmGridDoesNotAllocate(t *testing.T) {
	g, r := grids.Town(t, 128), rng.New(5, 0)
	saved, q := savedGrid(g), grids.NearbyQueries(g, 1, 20, 40)[0]
	if allocs := testing.AllocsPerRun(20, func() {
		g.SetWall(grids.AnyTile(g, &r), true)
		g.Connected(q.From, q.To)
		g.Visible(g.Center(q.From), g.Center(q.To))
		g.Clear(g.Center(q.From), g.Center(q.To), 0.4)
		g.NearestWalkable(g.Center(grids.AnyTile(g, &r)), 9)
		if err := restoreGrid(g, saved); err != nil {
			t.Error(err)
		}
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkGrid1024(b *testing.B) {
	g := grids.Town(b, 1024)
	saved, q := savedGrid(g), grids.NearbyQueries(g, 2, 20, 40)
	var err error
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"new", func() { grids.Blank(b, 1024, 1024) }},
		{"save", func() { c := wire.Writer(saved[:0]); g.Code(&c) }},
		{"restore same", func() { err = restoreGrid(g, saved) }},
		{"restore new", func() { err = restoreGrid(grids.Blank(b, 1024, 1024), saved) }},
		{"connected", func() { g.Connected(q[0].From, q[0].To) }},
		{"edit and relabel", func() { g.SetWall(q[1].From, g.Walkable(q[1].From)); g.Connected(q[0].From, q[0].To) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
		})
	}
	if err != nil {
		b.Fatal(err)
	}
}
