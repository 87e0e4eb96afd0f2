package nav_test

import (
	"bytes"
	"container/heap"
	"flag"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

var fencedMaps = flag.Uint64("fenced", 12, "how many random maps each test of fences tries")

var sides = [4]nav.Tile{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

func beside(t, way nav.Tile) nav.Tile { return nav.Tile{X: t.X + way.X, Y: t.Y + way.Y} }

// eachFenced visits long, thin maps that span two blocks, each as it is made and after some edits.
func eachFenced(t *testing.T, visit func(g *nav.Grid, r *rng.Stream, m nav.Mover) (afterEdits func())) {
	for seed := range *fencedMaps {
		r := rng.New(seed, 0)
		width, height := 66+r.IntN(20), 10+r.IntN(14)
		if seed%24 >= 12 {
			height += 60
		}
		if r.IntN(2) == 0 {
			width, height = height, width
		}
		g := grids.Scattered(t, &r, width, height, 3, float64(r.IntN(3))*0.03)
		m := nav.Mover{Class: nav.Class(r.IntN(2)), Radius: [...]float64{0, 0.4, 0.5, 0.9, 1.5, 1.8}[seed%6]}
		grids.ScatterFences(g, &r, int(float64(width*height)/(8+float64(r.IntN(60)))/max(1, 4*m.Radius*m.Radius)), 1+r.IntN(14))
		check := visit(g, &r, m)
		for range 3 {
			check()
			grids.ScatterFences(g, &r, 4, 12)
			g.SetWall(grids.AnyTile(g, &r), r.IntN(2) == 0)
		}
		for ends := range g.Fences() {
			g.SetFence(ends[0], ends[1], nav.Fence{})
		}
		if check(); t.Failed() {
			t.Fatalf("on seed %d, for %+v", seed, m)
		}
	}
}

// mayPass is the rule of steps for a narrow mover, from the fences as they were set.
func mayPass(g *nav.Grid, c nav.Class, a, b nav.Tile) bool {
	if across, down := (nav.Tile{X: b.X, Y: a.Y}), (nav.Tile{X: a.X, Y: b.Y}); a.X != b.X && a.Y != b.Y {
		return mayPass(g, c, a, across) && mayPass(g, c, across, b) && mayPass(g, c, a, down) && mayPass(g, c, down, b)
	}
	return a != b && g.Passable(a).Has(c) && g.Passable(b).Has(c) && !g.Fence(a, b).Forward.Has(c)
}

// distancesTo is Dijkstra's algorithm, backwards from a goal. A tile with no way to it is left out.
func distancesTo(goal nav.Tile, may func(a, b nav.Tile) bool) map[nav.Tile]float64 {
	dist, open := map[nav.Tile]float64{goal: 0}, visits{{goal, 0}}
	for len(open) > 0 {
		v := heap.Pop(&open).(visit)
		for i := range 9 {
			t, d := beside(v.tile, nav.Tile{X: i%3 - 1, Y: i/3 - 1}), v.dist+math.Hypot(float64(i%3-1), float64(i/3-1))
			if old, known := dist[t]; (!known || d < old-1e-9) && may(t, v.tile) {
				dist[t] = d
				heap.Push(&open, visit{t, d})
			}
		}
	}
	return dist
}

func TestAFenceReadsBackFromBothSides(t *testing.T) {
	g := grids.Blank(t, 3, 3)
	ledge := nav.Fence{Back: nav.Only(nav.Walking), Opaque: true}
	for _, a := range []nav.Tile{{X: 0, Y: 0}, {X: 1, Y: 1}, {X: 2, Y: 2}} {
		for _, way := range sides {
			b := beside(a, way)
			g.SetFence(a, b, ledge)
			if g.Fence(a, b) != ledge || g.Fence(b, a) != (nav.Fence{Forward: ledge.Back, Opaque: true}) || !g.HasFences() {
				t.Errorf("between %v and %v: %v, and back %v", a, b, g.Fence(a, b), g.Fence(b, a))
			}
			if l := g.Layer(nav.Mover{}); l.CanStep(a, b) != g.Contains(b) || l.CanStep(b, a) {
				t.Errorf("the ledge from %v to %v is not one-way", a, b)
			}
			if g.SetFence(b, a, nav.Fence{}); g.HasFences() {
				t.Errorf("the fence between %v and %v stays", a, b)
			}
		}
	}
	defer func() {
		if got := recover(); got != "nav: tiles {0 0} and {1 1} share no side, so no fence can be between them" {
			t.Errorf("a fence across a corner: %v", got)
		}
	}()
	g.SetFence(nav.Tile{}, nav.Tile{X: 1, Y: 1}, ledge)
}

func TestLayersHeedFences(t *testing.T) {
	eachFenced(t, func(g *nav.Grid, r *rng.Stream, m nav.Mover) func() {
		return func() {
			l, edges := g.Layer(m), grids.Edges(g)
			for range 150 {
				a := grids.AnyTile(g, r)
				at := l.Center(a)
				room := 2.0
				for i := range 49 {
					if t := beside(a, nav.Tile{X: i%7 - 3, Y: i/7 - 3}); !g.Passable(t).Has(m.Class) {
						room = min(room, gapToTile(at, at, t))
					}
				}
				for _, e := range edges {
					if e.Solid(m.Class) {
						room = min(room, e.Gap(at))
					}
				}
				if math.Abs(min(l.Clearance(a), 1.8)-min(room, 1.8)) > 1e-9 || l.Open(a) != (room > 0 && room >= m.Radius) {
					t.Fatalf("%v has room %v, but a clearance of %v, and is open: %v", a, room, l.Clearance(a), l.Open(a))
				}
				for i := range 9 {
					b := beside(a, nav.Tile{X: i%3 - 1, Y: i/3 - 1})
					if may := l.CanStep(a, b); m.Radius <= 0.5 && may != mayPass(g, m.Class, a, b) || may && !g.ClearFor(m, at, l.Center(b)) {
						t.Fatalf("it can step from %v to %v: %v", a, b, may)
					}
				}
			}
		}
	})
}

func TestEveryPlannerHeedsFences(t *testing.T) {
	eachFenced(t, func(g *nav.Grid, r *rng.Stream, m nav.Mover) func() {
		l, all, goal := g.Layer(m), planners(g), grids.AnyTile(g, r)
		goal, _ = l.Nearest(g.Center(goal), 100)
		return func() {
			dist, edges := distancesTo(goal, l.CanStep), grids.Edges(g)
			for range 12 {
				request := nav.Request{From: grids.AnyTile(g, r), To: goal, Mover: m}
				want, found := dist[request.From]
				if found = found && l.Open(goal); l.Connected(request.From, goal) != found {
					t.Fatalf("%+v: there is a way: %v", request, found)
				}
				for _, request.Method = range []nav.Method{nav.AStar, nav.JumpPoint} {
					if s, _ := searched(g, request); found != (s.Status() == nav.Found) || found && math.Abs(s.Cost()-want) > 1e-6 {
						t.Fatalf("%+v: %v at %v, but the best is %v", request, s.Status(), s.Cost(), want)
					}
				}
				for _, name := range slices.Sorted(maps.Keys(all)) {
					all[name].begin(request)
					path := all[name].finish()
					if !found && len(path) == 0 {
						continue
					}
					checkSweep(t, name, g, request, path)
					length := 0.0
					for i, leg := range path[1:] {
						a, b := l.Center(path[i].To), l.Center(leg.To)
						length += a.Dist(b)
						if !g.ClearFor(m, a, b) || slices.ContainsFunc(edges, func(e grids.Edge) bool { return e.Stops(m.Class, a, b) }) {
							t.Fatalf("%s, %+v: a fence is between %v and %v", name, request, a, b)
						}
					}
					if name == "field" && math.Abs(length-want) > want*1e-3 || length > 1.5*want+4 {
						t.Fatalf("%s, %+v: the way is %v long, but the best is %v", name, request, length, want)
					}
				}
			}
		}
	})
}

func TestSearchesUnderWayHeedNewFences(t *testing.T) {
	for seed := range *fencedMaps {
		g, r := grids.Blank(t, 70, 30), rng.New(seed, 0)
		grids.ScatterFences(g, &r, 80, 6)
		all, request := planners(g), nav.Request{From: nav.Tile{X: 2, Y: 15}, To: nav.Tile{X: 67, Y: 15}}
		for _, name := range slices.Sorted(maps.Keys(all)) {
			all[name].begin(request)
			for i := 0; !all[name].work(60); i++ {
				if i < 20 && i%2 == 0 {
					grids.ScatterFences(g, &r, 1, 10)
				}
			}
			path := all[name].legs()
			if len(path) > 0 != g.Connected(request.From, request.To) {
				t.Fatalf("seed %d, %s: the path is %v", seed, name, path)
			}
			for i := 1; i < len(path); i++ {
				if !g.Clear(g.Center(path[i-1].To), g.Center(path[i].To), 0) {
					t.Fatalf("seed %d, %s: a fence is on leg %d of %v", seed, name, i, path)
				}
			}
		}
	}
}

func TestLinesHeedFences(t *testing.T) {
	eachFenced(t, func(g *nav.Grid, r *rng.Stream, m nav.Mover) func() {
		return func() {
			bare, _ := savedmap.Import(savedmap.Export(g))
			for ends := range bare.Fences() {
				bare.SetFence(ends[0], ends[1], nav.Fence{})
			}
			edges := grids.Edges(g)
			for i := range 100 {
				a, b := g.Center(grids.AnyTile(g, r)), geom.Vec{X: float64(r.IntN(15) - 7), Y: float64(r.IntN(15) - 7)}
				if b = a.Add(b); i%2 == 0 { // the others pass through corners
					a, b = a.Add(geom.Vec{X: r.Float64() - 0.5, Y: r.Float64() - 0.5}), b.Add(geom.Vec{X: r.Float64() - 0.5})
				}
				hidden := slices.ContainsFunc(edges, func(e grids.Edge) bool { return e.Opaque && e.Cuts(a, b) })
				if want := bare.Visible(a, b) && !hidden; g.Visible(a, b) != want || g.Visible(b, a) != want {
					t.Fatalf("%v sees %v: %v", a, b, want)
				}
				least := math.Inf(1) // of the gaps between the disc and what stops it
				for _, e := range edges {
					onward, beyond := b.Sub(a).Dot(e.Normal), b.Sub(e.From).Dot(e.Normal)
					switch {
					case e.Stops(m.Class, a, b):
						least = -1
					case e.Gap(a) > 13:
					case e.Solid(m.Class), m.Radius <= 0.5 && (e.Forward.Has(m.Class) && max(onward, beyond) >= 0 || e.Back.Has(m.Class) && min(onward, beyond) <= 0):
						for step := range 201 {
							least = min(least, e.Gap(a.Add(b.Sub(a).Scale(float64(step)/200)))-m.Radius)
						}
					case m.Radius > 0.5 && (e.Forward | e.Back).Has(m.Class):
						least = min(least, 0) // either answer may be right
					}
				}
				if got := g.ClearFor(m, a, b); got && least < -2e-3 || !got && least > 0.03 && bare.ClearFor(m, a, b) {
					t.Fatalf("from %v to %v it has %v to spare, and is clear: %v", a, b, least, got)
				}
			}
		}
	})
}

func TestWideMoverNeedsAGapOfItsWidthInAnyFence(t *testing.T) {
	for gap := 1; gap <= 6; gap++ {
		for _, f := range []nav.Fence{grids.Railing, grids.Ledge} {
			g := grids.Blank(t, 30, 30)
			grids.FenceAlong(g, 15, 0, 15, 10, f)
			grids.FenceAlong(g, 15, 10+gap, 15, 30, f)
			for _, spare := range []float64{0.5, 0, -0.05} {
				l, left, right := g.Layer(nav.Mover{Radius: (float64(gap) - spare) / 2}), nav.Tile{X: 6, Y: 20}, nav.Tile{X: 22, Y: 20}
				if up, down := l.Connected(right, left), l.Connected(left, right); up != (spare >= 0) || down != (up || f == grids.Ledge) {
					t.Errorf("a gap of %d in %+v, with %v to spare, lets it up: %v, and down: %v", gap, f, spare, up, down)
				}
			}
		}
	}
}

func TestEveryEdgeMayBeOneWay(t *testing.T) {
	const side = 120 // more regions than have a table
	g := grids.Blank(t, side, side)
	for i := range side {
		grids.FenceAlong(g, i, 0, i, side, grids.Ledge)
		grids.FenceAlong(g, 0, i, side, i, grids.Ledge)
	}
	r := rng.New(1, 0)
	for range 20 {
		if a, b := grids.AnyTile(g, &r), grids.AnyTile(g, &r); g.Connected(a, b) != (a.X <= b.X && a.Y <= b.Y) {
			t.Errorf("%v leads to %v: %v", a, b, g.Connected(a, b))
		}
	}
}

func TestFencesAreSavedAndRestoredAsEdits(t *testing.T) {
	g, r := grids.Blank(t, 70, 20), rng.New(1, 0)
	bare, left, right := savedGrid(g), nav.Tile{X: 63, Y: 3}, nav.Tile{X: 64, Y: 3}
	grids.ScatterFences(g, &r, 40, 8)
	grids.FenceAlong(g, 64, 0, 64, 20, grids.Screen)
	fenced, edges := savedGrid(g), grids.Edges(g)
	imported, err := savedmap.Import(savedmap.Export(g))
	if err != nil || !bytes.Equal(savedGrid(imported), fenced) {
		t.Errorf("an imported grid differs: %v", err)
	}
	for _, saved := range [][]byte{bare, fenced, bare, fenced} {
		if err := restoreGrid(g, saved); err != nil || !bytes.Equal(savedGrid(g), saved) {
			t.Fatalf("a restored grid differs: %v", err)
		}
		if open := len(saved) == len(bare); g.Connected(left, right) != open || g.Visible(g.Center(left), g.Center(right)) != open {
			t.Errorf("after restoring, the way should be open: %v", open)
		}
	}
	if restoreGrid(g, fenced[:len(fenced)-400]) == nil || !slices.Equal(grids.Edges(g), edges) {
		t.Error("a save that is cut short was taken on")
	}
}

func TestFencesFollowAMoveAndReachTheOutside(t *testing.T) {
	g := placed(t, 0, 0, 10, 10, true)
	for _, line := range [][4]int{{0, 0, 10, 0}, {0, 10, 10, 10}, {0, 0, 0, 10}, {10, 0, 10, 10}} {
		grids.FenceAlong(g, line[0], line[1], line[2], line[3], grids.Screen)
	}
	middle := g.Center(nav.Tile{X: 5, Y: 5})
	check := func(open bool) {
		t.Helper()
		for _, way := range sides {
			out, apron := middle.Add(geom.Vec{X: float64(way.X), Y: float64(way.Y)}.Scale(20*g.TileSize())), g.Apron()
			if g.Visible(middle, out) || g.Clear(out, middle, 0.3) || apron.Connected(apron.TileAt(middle), apron.TileAt(out)) != open {
				t.Errorf("the pen is wrong towards %v", way)
			}
		}
	}
	check(false)
	if err := g.Move(g.FromTiles(geom.Vec{X: -3, Y: -2}), 13, 20, nil); err != nil {
		t.Fatal(err)
	}
	check(false)
	g.SetFence(nav.Tile{X: 12, Y: 2}, nav.Tile{X: 13, Y: 2}, nav.Fence{})
	check(true)
}
