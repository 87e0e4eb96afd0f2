package nav_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// gapToTile returns the distance from a segment to a tile, by ternary search, since it is convex along the segment.
func gapToTile(a, b geom.Vec, t nav.Tile) float64 {
	gap := func(k float64) float64 {
		p := a.Add(b.Sub(a).Scale(k)).Sub(geom.Vec{X: float64(t.X), Y: float64(t.Y)})
		return geom.Vec{X: max(-p.X, p.X-1, 0), Y: max(-p.Y, p.Y-1, 0)}.Len()
	}
	lo, hi := 0.0, 1.0
	for range 70 {
		if third := (hi - lo) / 3; gap(lo+third) < gap(hi-third) {
			hi -= third
		} else {
			lo += third
		}
	}
	return gap(lo)
}

// gapToWalls returns the distance from a segment to the nearest blocked tile, or 1 if that is less.
func gapToWalls(a, b geom.Vec, blocked func(nav.Tile) bool) float64 {
	gap, normal := 1.0, geom.Vec{X: a.Y - b.Y, Y: b.X - a.X}.Unit()
	for y := int(min(a.Y, b.Y)) - 1; y <= int(max(a.Y, b.Y))+1 && gap > 0; y++ {
		for x := int(min(a.X, b.X)) - 1; x <= int(max(a.X, b.X))+1; x++ {
			t := nav.Tile{X: x, Y: y}
			if math.Abs(normal.Dot(geom.Vec{X: float64(x), Y: float64(y)}.Sub(a))) < 3 && blocked(t) {
				gap = min(gap, gapToTile(a, b, t))
			}
		}
	}
	return gap
}

// eachSegment yields short, long, level and zero-length segments, half of them between tile centres.
func eachSegment(t *testing.T, check func(g *nav.Grid, r *rng.Stream, a, b geom.Vec)) {
	for seed := range uint64(30) {
		r := rng.New(seed, 1)
		reach := []float64{2, 12, 150}[seed%3]
		g := grids.Scattered(t, &r, 40+r.IntN(150), 40+r.IntN(150), 2, 0.5/(reach+1))
		for range 50 {
			g.SetOpaque(grids.AnyTile(g, &r), r.IntN(2) == 0)
		}
		for n := 0; n < 700; {
			a := g.Center(grids.AnyTile(g, &r)).Add(geom.Vec{X: r.Between(-0.5, 0.5), Y: r.Between(-0.5, 0.5)})
			squash := func() float64 { return []float64{1, 1, 1, 0.02, 1e-5, 0}[r.IntN(6)] }
			b := a.Add(geom.Vec{X: r.Between(-reach, reach) * squash(), Y: r.Between(-reach, reach) * squash()})
			if !g.Bounds().Contains(b) {
				continue
			}
			if n++; n%2 == 0 {
				a, b = g.Center(g.TileAt(a)), g.Center(g.TileAt(b))
			}
			check(g, &r, a, b)
		}
	}
}

func TestVisibleMatchesGeometry(t *testing.T) {
	eachSegment(t, func(g *nav.Grid, _ *rng.Stream, a, b geom.Vec) {
		gap := gapToWalls(a, b, g.Opaque)
		if want := gap > 1e-7; g.Visible(a, b) != want || g.Visible(b, a) != want {
			t.Fatalf("%v to %v passes %v from a wall, but Visible is %v, and %v back", a, b, gap, g.Visible(a, b), g.Visible(b, a))
		}
	})
}

func TestClearMatchesGeometry(t *testing.T) {
	eachSegment(t, func(g *nav.Grid, r *rng.Stream, a, b geom.Vec) {
		gap := gapToWalls(a, b, func(t nav.Tile) bool { return !g.Walkable(t) })
		for _, radius := range []float64{0, r.Between(0.01, 0.5), 0.5, 3, gap + 1e-3, gap + 1.01e-3} {
			want := gap > 1e-7 && gap > min(radius, 0.5)-1.001e-3
			if g.Clear(a, b, radius) != want || g.Clear(b, a, radius) != want {
				t.Fatalf("%v to %v passes %v from a wall, so Clear at radius %v should be %v", a, b, gap, radius, want)
			}
		}
	})
}

func TestRaysNeverSlipBetweenCorners(t *testing.T) {
	// Every segment between points of a half-tile lattice, which meet corners and edges exactly.
	for _, rows := range []string{"#...\n.#..\n..#.\n...#", "...#\n..#.\n.#..\n#..."} {
		g := grids.Drawn(t, rows)
		for i := range 64 * 64 {
			a := geom.Vec{X: float64(i & 7), Y: float64(i >> 3 & 7)}.Scale(0.5)
			b := geom.Vec{X: float64(i >> 6 & 7), Y: float64(i >> 9)}.Scale(0.5)
			seen := g.Visible(a, b)
			if seen != g.Visible(b, a) || (seen || g.Clear(a, b, 0) || g.Clear(a, b, 0.01)) && !g.Connected(g.TileAt(a), g.TileAt(b)) {
				t.Fatalf("%v to %v is asymmetric, or crosses the wall of\n%s", a, b, rows)
			}
		}
	}
}

func TestRaysUseTheGamesUnits(t *testing.T) {
	g, err := mapfile.Picture(`
		#####
		.....
		.....`, nav.Layout{TileSize: 10, Origin: geom.Vec{X: -20, Y: 100}})
	if err != nil {
		t.Fatal(err)
	}
	resting := geom.Vec{X: -10, Y: 113.99}
	for _, c := range []struct {
		to            geom.Vec
		visible, free bool
	}{
		{geom.Vec{X: 20, Y: 113.99}, true, true},
		{geom.Vec{X: 20, Y: 125}, true, true},
		{geom.Vec{X: 20, Y: 113.9}, true, false},
		{geom.Vec{X: 27, Y: 120}, true, false},
		{geom.Vec{X: 20, Y: 109}, false, false},
		{geom.Vec{X: 30, Y: 120}, false, false},
		{geom.Vec{X: math.Inf(-1), Y: 120}, false, false},
		{geom.Vec{X: 0, Y: math.NaN()}, false, false},
	} {
		if visible, free := g.Visible(resting, c.to), g.Clear(resting, c.to, 4); visible != c.visible || free != c.free {
			t.Errorf("%+v: Visible is %v and Clear %v", c, visible, free)
		}
	}
	if g.Clear(resting, resting, math.NaN()) {
		t.Error("a NaN radius is clear")
	}
}

func TestSmoothCutsCornersButClipsNone(t *testing.T) {
	g := grids.Drawn(t, `
		.......
		.......
		..###..`)
	path := []nav.Tile{{0, 2}, {1, 1}, {2, 0}, {4, 0}, {5, 1}, {6, 2}}
	if got, want := g.Smooth(path, 0.5), []nav.Tile{{0, 2}, {2, 0}, {5, 1}, {6, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}

	g = grids.Town(t, 200)
	var s nav.Search
	before, after := 0.0, 0.0
	for _, q := range grids.NearbyQueries(g, 150, 0, 80) {
		s.Begin(g, nav.Request{From: q.From, To: q.To})
		s.Work(math.MaxInt)
		path := g.Smooth(s.AppendPath(nil), 0.45)
		if path[0] != q.From || slices.Index(path, q.To) != len(path)-1 {
			t.Fatalf("%v: the ends of %v moved", q, path)
		}
		before += s.Length()
		for i, to := range path[1:] {
			a, b := g.Center(path[i]), g.Center(to)
			if gap := gapToWalls(a, b, g.Opaque); gap < 0.448 {
				t.Fatalf("%v to %v passes %v from a wall", a, b, gap)
			}
			after += a.Dist(b)
		}
	}
	if after > 0.98*before {
		t.Errorf("smoothing took %v tiles to %v", before, after)
	}
}

func BenchmarkRays(b *testing.B) {
	r := rng.New(1, 0)
	g := grids.Scattered(b, &r, 512, 512, 1, 0.05)
	rays := make([][2]geom.Vec, 0, 1<<16) // too many for the branch predictor to learn
	for len(rays) < cap(rays) {
		from, offset := geom.Vec{X: r.Between(16, 496), Y: r.Between(16, 496)}, geom.Vec{X: r.Between(-16, 16), Y: r.Between(-16, 16)}
		if to := from.Add(offset); offset.Len() <= 16 && g.Walkable(g.TileAt(from)) && g.Walkable(g.TileAt(to)) {
			rays = append(rays, [2]geom.Vec{from, to})
		}
	}
	b.Run("Visible", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			g.Visible(rays[uint16(i)][0], rays[uint16(i)][1])
		}
	})
	b.Run("Clear", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			g.Clear(rays[uint16(i)][0], rays[uint16(i)][1], 0.4)
		}
	})
}
