package nav_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestVisibleOverFlatGroundIsVisible(t *testing.T) {
	eachSegment(t, func(g *nav.Grid, r *rng.Stream, a, b geom.Vec) {
		g.SetHeights(nav.Tile{}, -1, 0)
		if g.VisibleOver(a, 0, b, r.Between(0, 9)) != g.Visible(a, b) {
			t.Fatalf("from %v to %v it should be %v", a, b, g.Visible(a, b))
		}
	})
}

func TestVisibleOverMatchesGeometry(t *testing.T) {
	seen := 0
	for seed := range uint64(10) {
		r := rng.New(seed, 11)
		g := grids.Scattered(t, &r, 20, 20, 2, 0.03)
		for range 150 {
			g.SetHeights(grids.AnyTile(g, &r), r.Between(-2, 2), r.Between(-3, 3))
		}
		for range 300 {
			a, b := geom.Vec{X: r.Between(0, 20), Y: r.Between(0, 20)}, geom.Vec{X: r.Between(0, 20), Y: r.Between(0, 20)}
			ha, hb, want := r.Between(-1, 6), r.Between(-1, 6), true
			eachTile(g, func(c nav.Tile) { // clip the segment to each tile
				x0, x1 := (float64(c.X)-a.X)/(b.X-a.X), (float64(c.X+1)-a.X)/(b.X-a.X)
				y0, y1 := (float64(c.Y)-a.Y)/(b.Y-a.Y), (float64(c.Y+1)-a.Y)/(b.Y-a.Y)
				enter, leave := max(min(x0, x1), min(y0, y1), 0), min(max(x0, x1), max(y0, y1), 1)
				floor, obstacle := g.Heights(c)
				if enter <= leave && (g.Opaque(c) && obstacle == 0 || ha+min(enter*(hb-ha), leave*(hb-ha)) < floor+obstacle) {
					want = false
				}
			})
			if g.VisibleOver(a, ha, b, hb) != want || g.VisibleOver(b, hb, a, ha) != want {
				t.Fatalf("seed %d: from %v at %v to %v at %v it should be %v", seed, a, ha, b, hb, want)
			}
			if want {
				seen++
			}
			if g.VisibleOver(a, math.NaN(), b, hb) {
				t.Fatal("a height of NaN sees")
			}
		}
	}
	if seen < 300 {
		t.Errorf("only %d segments were free", seen)
	}
}
