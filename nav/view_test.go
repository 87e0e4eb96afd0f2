package nav_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func ExampleFieldOfView() {
	grid, _ := mapfile.Picture(`
		#########
		#.......#
		#..#....#
		#.......#
		#########`, nav.Layout{})
	var view nav.FieldOfView
	view.Look(grid, nav.Tile{X: 1, Y: 2}, 10)
	for y := range 5 {
		for x := range 9 {
			switch t := (nav.Tile{X: x, Y: y}); {
			case !view.Has(t):
				fmt.Print("?")
			case grid.Opaque(t):
				fmt.Print("#")
			default:
				fmt.Print(".")
			}
		}
		fmt.Println()
	}
	// Output:
	// #########
	// #.....???
	// #..#?????
	// #.....???
	// #########
}

// inLine is the rule of InView in floating point, for a grid with no fences.
func inLine(g *nav.Grid, a, b nav.Tile) bool {
	steps := max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y)
	for i := 1; i < steps; i++ {
		p := g.Center(a).Add(g.Center(b).Sub(g.Center(a)).Scale(float64(i) / float64(steps)))
		nudge := geom.Vec{X: 1e-7, Y: 1e-7}
		if g.Opaque(g.TileAt(p.Add(nudge))) && g.Opaque(g.TileAt(p.Sub(nudge))) {
			return false
		}
	}
	return true
}

func TestAFieldOfViewIsSymmetricAndAgreesWithSight(t *testing.T) {
	const width, height = 31, 23
	var view nav.FieldOfView
	for seed := range uint64(40) {
		r, fenced := rng.New(seed, 0), seed%2 == 1
		g := grids.Scattered(t, &r, width, height, 1+r.IntN(3), 0.3*r.Float64())
		hidden.Of(g).SeeByTiles()
		for range 20 {
			at := grids.AnyTile(g, &r)
			if g.SetOpaque(at, true); fenced { // smoke, unless it is a wall
				g.SetFence(at, nav.Tile{X: at.X + 1, Y: at.Y}, nav.Fence{Opaque: true})
				g.SetFence(nav.Tile{X: at.Y, Y: at.X}, nav.Tile{X: at.Y, Y: at.X + 1}, nav.Fence{Opaque: true})
			}
		}
		for range 8 {
			eye, radius := grids.AnyTile(g, &r), float64(1+r.IntN(30))
			view.Look(g, eye, radius)
			var listed []nav.Tile
			for i := range width * height {
				at := nav.Tile{X: i % width, Y: i / width}
				sees := g.InView(eye, at)
				if sees != g.InView(at, eye) || sees != g.Visible(g.Center(eye), g.Center(at)) || !fenced && sees != inLine(g, eye, at) {
					t.Fatalf("seed %d: the answers for %v and %v differ", seed, eye, at)
				}
				want := sees && g.Center(eye).Dist(g.Center(at)) <= radius
				if view.Has(at) != want && (want || g.Walkable(at)) {
					t.Fatalf("seed %d: the view from %v has %v: %v", seed, eye, at, !want)
				}
				if view.Has(at) {
					listed = append(listed, at)
				}
			}
			if !slices.Equal(listed, view.AppendTiles(nil)) {
				t.Fatalf("seed %d: the view from %v lists other tiles than it has", seed, eye)
			}
		}
	}
}

func TestARoomShowsAllItsWallsAndNothingBeyond(t *testing.T) {
	room := nav.Area{Min: nav.Tile{X: 3, Y: 4}, Max: nav.Tile{X: 15, Y: 9}}
	inside := func(t nav.Tile, rim int) bool {
		return t.X >= room.Min.X-rim && t.X <= room.Max.X+rim && t.Y >= room.Min.Y-rim && t.Y <= room.Max.Y+rim
	}
	for rim, name := range []string{"fences", "walls"} {
		g := grids.Blank(t, 20, 14)
		for i := range 20 * 14 {
			at := nav.Tile{X: i % 20, Y: i / 20}
			g.SetWall(at, inside(at, rim) && !inside(at, 0))
			for _, next := range []nav.Tile{{X: at.X + 1, Y: at.Y}, {X: at.X, Y: at.Y + 1}} {
				g.SetFence(at, next, nav.Fence{Opaque: rim == 0 && inside(at, 0) != inside(next, 0)})
			}
		}
		var view nav.FieldOfView
		for i := range 20 * 14 {
			if eye := (nav.Tile{X: i % 20, Y: i / 20}); inside(eye, 0) {
				view.Look(g, eye, math.Inf(1))
				seen := view.AppendTiles(nil)
				if len(seen) != (13+2*rim)*(6+2*rim) || slices.ContainsFunc(seen, func(t nav.Tile) bool { return !inside(t, rim) }) {
					t.Fatalf("from %v in a room of %s, %d tiles are in view", eye, name, len(seen))
				}
			}
		}
	}
}

func TestAFieldOfViewOfNothing(t *testing.T) {
	g := grids.Blank(t, 9, 9)
	var view nav.FieldOfView
	for _, look := range []func(){
		func() {},
		func() { view.Look(g, nav.Tile{X: -1}, 5) },
		func() { view.Look(g, nav.Tile{}, math.NaN()) },
		func() { view.Look(g, nav.Tile{}, -1) },
	} {
		if look(); view.Has(nav.Tile{}) || len(view.AppendTiles(nil)) > 0 {
			t.Error("something is in view")
		}
	}
	if n := allocs.Count(func() { view.Look(g, nav.Tile{X: 4, Y: 4}, 8) }); n > 0 {
		t.Errorf("a second look allocates %d times", n)
	}
}
