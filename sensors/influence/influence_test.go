package influence_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors/influence"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func Example() {
	grid := must(nav.NewGrid(40, 20, nav.Layout{}))
	ours, theirs := must(influence.New(grid, influence.Options{})), must(influence.New(grid, influence.Options{}))
	ours.Spread(geom.Vec{X: 10.5, Y: 5.5}, 12, 1)
	theirs.Spread(geom.Vec{X: 20.5, Y: 5.5}, 12, 1)
	ours.Multiply(theirs) // high only where both are: the front
	front, _ := ours.HotPoints(nil, influence.Peaks{Count: 3})
	fmt.Printf("%.2f\n", front)
	// Output: [{{15.50 5.50} 0.34}]
}

func tiles(g *nav.Grid) (all []nav.Tile) {
	w, h := g.Size()
	for i := range w * h {
		all = append(all, nav.Tile{X: i % w, Y: i / w})
	}
	return all
}

// walks relaxes every step until nothing changes.
func walks(g *nav.Grid, from nav.Tile) map[nav.Tile]float64 {
	distance := map[nav.Tile]float64{from: 0}
	for changed := true; changed; {
		changed = false
		for a, d := range distance {
			for i := range 9 {
				b, step := nav.Tile{X: a.X + i%3 - 1, Y: a.Y + i/3 - 1}, 1.0
				if b.X != a.X && b.Y != a.Y {
					if step = 1.4; !g.Walkable(nav.Tile{X: a.X, Y: b.Y}) || !g.Walkable(nav.Tile{X: b.X, Y: a.Y}) {
						continue
					}
				}
				if g.Layer(nav.Mover{}).Fenced(a, b) {
					continue
				}
				if old, ok := distance[b]; g.Walkable(b) && (!ok || d+step < old-1e-9) {
					distance[b], changed = d+step, true
				}
			}
		}
	}
	return distance
}

func TestStampAndSpreadMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side, random := rapid.IntRange(1, 18), rng.New(rapid.Uint64().Draw(t, "seed"), 0)
		g := must(nav.NewGrid(side.Draw(t, "width"), side.Draw(t, "height"), nav.Layout{TileSize: 8, Origin: geom.Vec{X: -20, Y: 3}}))
		for _, tile := range tiles(g) {
			g.SetWall(tile, random.IntN(4) == 0)
		}
		grids.ScatterFences(g, &random, random.IntN(2)*12, 5)
		cell, source, reach := rapid.IntRange(1, 4).Draw(t, "cell"), rapid.SampledFrom(tiles(g)).Draw(t, "source"), random.Between(0.3, 20)
		spread, stamp := must(influence.New(g, influence.Options{Cell: cell})), must(influence.New(g, influence.Options{Cell: cell}))
		spread.Spread(g.Center(source), 8*reach, -3)
		stamp.Stamp(g.Center(source), 8*reach, 2)

		distance := walks(g, source)
		for _, tile := range tiles(g) {
			nearest, sum, count, own := math.Inf(1), geom.Vec{}, 0.0, false
			for _, mate := range tiles(g) {
				if mate.X/cell == tile.X/cell && mate.Y/cell == tile.Y/cell {
					if d, ok := distance[mate]; ok {
						nearest = min(nearest, d)
					}
					sum, count, own = sum.Add(g.Center(mate)), count+1, own || mate == source
				}
			}
			want := 2 * max(0, 1-sum.Scale(1/count).Dist(g.Center(source))/8/reach)
			if own {
				want = 2
			}
			if got := stamp.At(g.Center(tile)); math.Abs(got-want) > 1e-5 {
				t.Fatalf("stamp at %v is %v, want %v", tile, got, want)
			}
			if got, want := spread.At(g.Center(tile)), -3*max(0, 1-nearest/reach); math.Abs(got-want) > 1e-5 {
				t.Fatalf("spread at %v is %v, want %v", tile, got, want)
			}
		}
	})
}

func field() *influence.Map {
	return must(influence.New(must(nav.NewGrid(201, 99, nav.Layout{})), influence.Options{Cell: 1}))
}

func TestHotPointsAreTheHighestThatLieApart(t *testing.T) {
	m, peak := field(), func(x, y, v float64) influence.Point { return influence.Point{At: geom.Vec{X: x, Y: y}, Value: v} }
	peaks := []influence.Point{peak(200.5, 98.5, 9), peak(20.5, 20.5, 5), peak(26.5, 20.5, 4), peak(0.5, 0.5, 3), peak(80.5, 9.5, 1)}
	for _, p := range peaks {
		m.Stamp(p.At, 3, p.Value)
	}
	for want, ask := range map[string]influence.Peaks{
		fmt.Sprint(peaks):     {Count: 9},
		fmt.Sprint(peaks[:2]): {Count: 2},
		fmt.Sprint([]influence.Point{peaks[0], peaks[1], peaks[3]}): {Count: 9, Apart: 7, Above: 1},
	} {
		if got, _ := m.HotPoints(nil, ask); fmt.Sprint(got) != want {
			t.Errorf("%+v gives %v, want %v", ask, got, want)
		}
	}
}

func TestDecayCombineAndRestore(t *testing.T) {
	a, b, at := field(), field(), geom.Vec{X: 200.5, Y: 98.5}
	a.Stamp(at, 0, 8)
	for range 20 {
		a.Decay(0.2, 2)
	}
	b.Stamp(at, 0, 1)
	b.Add(a, -3)
	saved := wire.Writer(nil)
	b.Code(&saved)
	restored := wire.Reader(saved.Bytes())
	if a.Code(&restored); math.Abs(a.At(at)+5) > 1e-4 || restored.Err() != nil {
		t.Errorf("1 − 3·8/4 came to %v (%v)", a.At(at), restored.Err())
	}
	var room [4]influence.Point
	if n := testing.AllocsPerRun(3, func() {
		a.Spread(at, 30, 1)
		a.Decay(1, 1)
		a.HotPoints(room[:0], influence.Peaks{Count: 4})
		a.Clear()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestBadInputLeavesTheMapFinite(t *testing.T) {
	m, odd := field(), []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1, 0, 5}
	for _, x := range odd {
		for _, y := range odd {
			m.Stamp(geom.Vec{X: x, Y: 5}, y, x)
			m.Spread(geom.Vec{X: 5, Y: x}, y, y)
			m.Add(m, x)
			m.Multiply(m)
			if v := m.At(geom.Vec{X: 5, Y: 5}); v-v != 0 || m.At(geom.Vec{X: x, Y: -1}) != 0 {
				t.Fatalf("after %v and %v the map holds %v", x, y, v)
			}
			m.Decay(x, y)
		}
	}
	if _, err := influence.New(must(nav.NewGrid(3000, 1, nav.Layout{})), influence.Options{Cell: 2}); err == nil || !strings.Contains(err.Error(), "needs 3") {
		t.Errorf("too many cells: %v", err)
	}
}
