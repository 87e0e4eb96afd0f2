package nav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/zones"
)

func placed(tb testing.TB, left, top, width, height int, open bool) *nav.Grid {
	g, err := nav.NewGrid(width, height, nav.Layout{TileSize: 2, Origin: geom.Vec{X: float64(2 * left), Y: float64(2 * top)}, OpenOutside: open})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// furnish sets up a tile by its place in the world, so that every grid has it alike.
func furnish(g *nav.Grid, t nav.Tile, seed uint64) {
	at := g.Center(t)
	switch rand.New(rand.NewPCG(seed, math.Float64bits(at.X)>>20^math.Float64bits(at.Y))).IntN(150) {
	case 0:
		g.SetWall(t, true)
	case 1:
		g.SetPassable(t, nav.Only(nav.Swimming))
	case 2:
		g.SetCost(t, nav.Flying, 3)
	case 3:
		g.SetHeights(t, 1, 2)
	case 4:
		g.Hold(t)
	}
}

func eachTileOf(g *nav.Grid, visit func(nav.Tile)) {
	width, height := g.Size()
	for i := range width * height {
		visit(nav.Tile{X: i % width, Y: i / width})
	}
}

func TestAnOpenOutsideIsAsFloor(t *testing.T) {
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		small, large := placed(t, 0, 0, 20+random.IntN(60), 20+random.IntN(60), true), placed(t, -150, -150, 400, 400, false)
		for round := range uint64(3) { // the later ones are edits
			eachTileOf(small, func(tile nav.Tile) {
				furnish(small, tile, 3*seed+round)
				furnish(large, large.TileAt(small.Center(tile)), 3*seed+round)
			})
			point := func() geom.Vec {
				return geom.Vec{X: random.Float64() - 0.4, Y: random.Float64() - 0.4}.Scale(float64(100 + 300*random.IntN(2)))
			}
			for range 1000 {
				a, b := point(), point()
				m, low, high := nav.Mover{Class: nav.Class(random.IntN(3)), Radius: 30 * math.Pow(random.Float64(), 6)}, 4*random.Float64(), 4*random.Float64()
				lines := func(g *nav.Grid) [4]bool {
					return [...]bool{g.Visible(a, b), g.VisibleOver(a, low, b, high), g.Clear(a, b, m.Radius), g.ClearFor(m, a, b)}
				}
				if want := lines(large); lines(small) != want || lines(small.Apron()) != want {
					t.Fatalf("seed %d, %+v from %v to %v: %v and on the apron %v, want %v", seed, m, a, b, lines(small), lines(small.Apron()), want)
				}
			}
			apron := small.Apron()
			eachTileOf(apron, func(own nav.Tile) {
				tile := large.TileAt(apron.Center(own))
				if apron.Passable(own) != large.Passable(tile) || apron.Cost(own, nav.Flying) != large.Cost(tile, nav.Flying) ||
					apron.Held(own) != large.Held(tile) || apron.Opaque(own) != large.Opaque(tile) {
					t.Fatalf("seed %d: the apron's %v differs", seed, own)
				}
			})
		}
		for _, broken := range []geom.Vec{{X: math.NaN()}, {Y: math.Inf(1)}} {
			if from := (geom.Vec{X: -9}); small.Visible(from, broken) || small.Clear(from, broken, 1) || small.VisibleOver(broken, 9, from, 9) {
				t.Errorf("there is a line to %v", broken)
			}
		}
	}
}

func TestAMovedGridIsAsOneMadeThere(t *testing.T) {
	for seed := range uint64(10) {
		random, open := rand.New(rand.NewPCG(seed, 1)), seed%2 == 0
		g, wide := placed(t, 0, 0, 70, 70, open), nav.Mover{Radius: 2}
		eachTileOf(g, func(tile nav.Tile) { furnish(g, tile, seed) })
		layer, zoned := g.Layer(wide), zones.New(g)
		for range 6 {
			zoned.Prepare(wide)
			want := placed(t, random.IntN(160)-80, random.IntN(160)-80, 1+random.IntN(150), 1+random.IntN(150), open)
			eachTileOf(want, func(tile nav.Tile) { furnish(want, tile, seed) })
			width, height := want.Size()
			before := g.Bounds()
			err := g.Move(want.Bounds().Min, width, height, func(tile nav.Tile) {
				if at := g.Center(tile); at.X > before.Min.X && at.X < before.Max.X && at.Y > before.Min.Y && at.Y < before.Max.Y {
					t.Fatalf("seed %d: %v is not new", seed, tile)
				}
				furnish(g, tile, seed)
			})
			if err != nil || g.Bounds() != want.Bounds() || !slices.Equal(wire.Encode(g), wire.Encode(want)) ||
				!slices.Equal(wire.Encode(g.Apron()), wire.Encode(want.Apron())) {
				t.Fatalf("seed %d: the grid differs after a move from %v to %v: %v", seed, before, want.Bounds(), err)
			}
			if layer != g.Layer(wide) || !slices.Equal(zoned.AppendZones(nil, wide), zones.New(want).AppendZones(nil, wide)) {
				t.Fatalf("seed %d: the layer or its zones differ", seed)
			}
		}
	}
}

func TestLinksMoveWithTheirTiles(t *testing.T) {
	g := placed(t, 0, 0, 20, 20, true)
	lost, _ := g.AddLink(nav.Link{From: nav.Tile{X: 1, Y: 1}, To: nav.Tile{X: 15, Y: 1}})
	kept, _ := g.AddLink(nav.Link{From: nav.Tile{X: 9, Y: 2}, To: nav.Tile{X: 15, Y: 3}})
	if err := g.Move(geom.Vec{X: 10, Y: -2}, 20, 20, nil); err != nil {
		t.Fatal(err)
	}
	if _, ok := g.Link(lost); ok {
		t.Error("a link with an end off the grid is kept")
	}
	if l, _ := g.Link(kept); l.From != (nav.Tile{X: 4, Y: 3}) || l.To != (nav.Tile{X: 10, Y: 4}) {
		t.Errorf("the other is %+v", l)
	}
	if l, _ := g.Apron().Link(kept); g.Apron().Center(l.To) != (geom.Vec{X: 31, Y: 7}) {
		t.Errorf("on the apron it is %+v", l)
	}
}

func TestABadMoveChangesNothing(t *testing.T) {
	g := placed(t, 0, 0, 20, 20, true)
	bounds, version := g.Bounds(), g.Version()
	for want, err := range map[string]error{
		"whole tiles": g.Move(geom.Vec{X: 1}, 20, 20, nil),
		"less than":   g.Move(geom.Vec{X: 1e30}, 20, 20, nil),
		"finite":      g.Move(geom.Vec{X: math.NaN()}, 20, 20, nil),
		"0×20":        g.Move(geom.Vec{}, 0, 20, nil),
		"1 to 8112":   g.Move(geom.Vec{}, nav.MaxSide, 20, nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
	if g.Bounds() != bounds || g.Version() != version {
		t.Error("the grid has changed")
	}
}
