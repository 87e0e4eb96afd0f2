package nav_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

// twin returns a copy of the terrain's grid on which nothing has been built.
func (w *terrain) twin(t *testing.T) *nav.Grid {
	t.Helper()
	g := w.blankTwin()
	if err := restoreGrid(g, savedGrid(w.Grid)); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestALayerBuiltInStepsAmidEditsIsRight(t *testing.T) {
	for seed := range seedCount(12) {
		w := newTerrain(t, seed, 150, 250)
		m := w.anyMover()
		grids.ScatterFences(w.Grid, &w.r, int(seed%2)*40, 20)
		for _, prepare := range []func(*nav.Layer, int) (int, bool){
			func(l *nav.Layer, step int) (int, bool) { return hidden.Of(l).PrepareRegions(step) },
			func(l *nav.Layer, step int) (int, bool) { return hidden.Of(l).PrepareSearch(step) },
		} {
			for step, last := 0, false; !last; step++ {
				w.edit()
				w.edit()
				grids.ScatterFences(w.Grid, &w.r, int(seed%2), 20)
				built := w.twin(t).Layer(m)
				built.Prepare()
				if tile := w.anyTile(); w.Layer(m).Run(tile) != built.Run(tile) || w.Layer(m).RunDown(tile) != built.RunDown(tile) {
					t.Fatalf("seed %d, step %d: tiles from %v are wrongly open or closed", seed, step, tile)
				}
				var units int
				units, last = prepare(w.Layer(m), step)
				if want, _ := prepare(built, step); units != want {
					t.Fatalf("seed %d: step %d is worth %d units, but %d on a layer that is built already", seed, step, units, want)
				}
			}
		}
		from := w.anyTile()
		whole := w.twin(t)
		for range 20 {
			r := nav.Request{From: from, To: w.anyTile(), Mover: m, Method: nav.JumpPoint}
			var got, want nav.Search
			got.Begin(w.Grid, r)
			want.Begin(whole, r)
			if w.Layer(m).Connected(from, r.To) != whole.Layer(m).Connected(from, r.To) ||
				got.Work(math.MaxInt) != want.Work(math.MaxInt) || got.Status() != want.Status() {
				t.Fatalf("seed %d: the way from %v to %v is wrong", seed, from, r.To)
			}
		}
	}
}

func TestNearestConnectedEqualsBruteForce(t *testing.T) {
	cutOff := 0
	for seed := range seedCount(16) {
		w := newTerrain(t, seed, 260, 250)
		width, height := w.Size()
		for y := range height {
			w.SetWall(nav.Tile{X: (width + y) / 3, Y: y}, true)
		}
		l := w.Layer(w.anyMover())
		for range 6 {
			from, goal := w.anyTile(), w.anyTile()
			if !l.Open(from) {
				continue
			}
			away := func(c nav.Tile) int { return (c.X-goal.X)*(c.X-goal.X) + (c.Y-goal.Y)*(c.Y-goal.Y) }
			least := away(from)
			eachTile(w.Grid, func(c nav.Tile) {
				if away(c) < least && l.Connected(from, c) {
					least = away(c)
				}
			})
			if got := l.NearestConnected(from, goal); away(got) != least || !l.Connected(from, got) {
				t.Fatalf("seed %d: from %v, %v is not the nearest to %v", seed, from, got, goal)
			}
			cutOff += min(least, 1)
		}
	}
	if cutOff < 10 {
		t.Errorf("only %d goals were out of reach", cutOff)
	}
}
