package draw_test

import (
	"image/color"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
)

func TestThoseWhoStandAreCongestionAndThoseWhoMarchAreNot(t *testing.T) {
	const tile, pixels = 16, 10
	g, err := nav.NewGrid(40, 20, nav.Layout{TileSize: tile})
	if err != nil {
		t.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: g, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer ai.Close()
	w := noumiso.NewWorld(ai)
	for i := range 25 {
		w.Spawn(noumiso.Kind{}, g.Center(nav.Tile{X: i % 5, Y: i / 5}))
		at := g.Center(nav.Tile{X: i % 5, Y: 12 + i/5})
		w.Get(w.Spawn(noumiso.Kind{With: components.HasRoute}, at)).Route.Go(nav.Order{Goal: at.Add(noumiso.Vec{X: 30 * tile})})
	}
	w.Spawn(noumiso.Kind{}, g.Center(nav.Tile{X: 30, Y: 3}))
	w.Spawn(noumiso.Kind{}, noumiso.Vec{X: -1000, Y: 1e6})
	ai.Steps(180)

	p := draw.NewPicture(g.Bounds(), 40*pixels, color.NRGBA{A: 255})
	draw.Congestion(p, ai, color.NRGBA{R: 255, A: 255})
	shade := func(x, y int) uint8 { return p.Image().RGBAAt(x*pixels+pixels/2, y*pixels+pixels/2).R }
	if middle, rim := shade(2, 2), shade(5, 2); middle != 255 || rim == 0 || rim >= middle {
		t.Errorf("those who stand are shaded %d in the middle, and %d just outside", middle, rim)
	}
	for i := range 40 * 20 {
		if x, y := i%40, i/40; (x > 6 || y > 6) && shade(x, y) != 0 {
			t.Fatalf("tile (%d, %d) is shaded", x, y)
		}
	}
}
