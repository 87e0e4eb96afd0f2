package nav_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

// These are failures that users of other pathfinders report.

func searched(g *nav.Grid, r nav.Request) (s *nav.Search, units int) {
	s = new(nav.Search)
	s.Begin(g, r)
	return s, s.Work(math.MaxInt)
}

func TestWideMoverClipsNoCorner(t *testing.T) {
	g := grids.Drawn(t, `
		.............
		.............
		.............
		.....###.....
		.....###.....
		.............
		.....###.....`)
	r := nav.Request{From: nav.Tile{X: 1, Y: 5}, To: nav.Tile{X: 11, Y: 5}, Mover: nav.Mover{Radius: 1.4}}
	s, _ := searched(g, r)
	path, legs := g.Smooth(s.AppendPath(nil), r.Mover.Radius), g.SmoothLegs(s.AppendLegs(nil), r)
	if len(path) < 4 || len(path) != len(legs) {
		t.Fatalf("%v, smoothed to %v and to %v", s.Status(), path, legs)
	}
	for i, to := range path[1:] {
		for k := range 6 {
			wall := nav.Tile{X: 5 + k%3, Y: 3 + k/3}
			if gap := gapToTile(g.Center(path[i]), g.Center(to), wall); gap < 1.398 || legs[i+1].To != to {
				t.Errorf("%v passes %v from %v, or differs from %v", path, gap, wall, legs)
			}
		}
	}
}

func TestDiagonalsPayForTheirLength(t *testing.T) {
	for _, c := range []struct{ mud, want float64 }{{1.25, 2.25 * math.Sqrt2}, {1.5, 2 + math.Sqrt2}} {
		g := grids.Blank(t, 3, 3)
		g.SetCost(nav.Tile{X: 1, Y: 1}, nav.Walking, c.mud)
		if s, _ := searched(g, nav.Request{To: nav.Tile{X: 2, Y: 2}}); math.Abs(s.Cost()-c.want) > 1e-6 {
			t.Errorf("past mud of %v, %v costs %v, want %v", c.mud, s.AppendPath(nil), s.Cost(), c.want)
		}
	}
}

func TestLastRowsOfAnOddSizeAreReachable(t *testing.T) {
	for _, side := range []int{63, 64, 65, 127, 129} {
		g, last := grids.Blank(t, side, side), side-1
		grids.FillWalls(g, nav.Tile{X: 1}, last, last) // leaves the first column and the last row
		for _, method := range []nav.Method{nav.JumpPoint, nav.AStar} {
			if s, _ := searched(g, nav.Request{To: nav.Tile{X: last, Y: last}, Method: method}); s.Length() != float64(2*last) {
				t.Errorf("side %d, method %d: %v by %v", side, method, s.Status(), s.AppendPath(nil))
			}
		}
	}
}

func TestSplitMapIsUnreachableWithoutSearching(t *testing.T) {
	g := grids.Blank(t, 300, 300)
	r := nav.Request{From: nav.Tile{X: 5, Y: 5}, To: nav.Tile{X: 290, Y: 290}, Method: nav.AStar}
	grids.FillWalls(g, nav.Tile{X: 150, Y: 1}, 1, 299)
	check := func(what string, want nav.Status) {
		t.Helper()
		if s, units := searched(g, r); s.Status() != want || want == nav.Unreachable && (units > 0 || s.AppendPath(nil) != nil) {
			t.Errorf("%s: %v after %d units, want %v", what, s.Status(), units, want)
		}
	}
	check("through a gap", nav.Found)
	r.Mover.Radius = 1
	check("too wide for the gap", nav.Unreachable)
	r.Mover.Radius = 0
	g.SetPassable(nav.Tile{X: 150}, nav.Only(nav.Swimming))
	check("the gap flooded", nav.Unreachable)
	r.Partial = true
	check("a trail on request", nav.Partial)
}
