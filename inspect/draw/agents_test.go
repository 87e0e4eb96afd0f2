package draw_test

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/sensors"
)

func TestAgentsAreDrawnAsTheyAre(t *testing.T) {
	grid, err := mapfile.Picture("........\n........\n....#...\n........\n........", nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	world, at, goal := noumiso.NewWorld(ai), geom.Vec{X: 2.5, Y: 2.5}, geom.Vec{X: 6.5, Y: 2.5}
	eyes := components.Sensors{Sight: sensors.Sight{Range: 5, Cone: math.Pi / 2}}
	e := world.Spawn(noumiso.Kind{Agent: components.Agent{Speed: -1}, Sensors: eyes, With: components.HasRoute}, at)
	world.Get(e).Route.Go(nav.Order{Goal: goal})
	ai.Agents().Face(e, geom.Vec{X: 1})
	ai.Steps(2)

	const perTile = 20
	black, white := color.NRGBA{A: 0xff}, color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	type drawer func(draw.Canvas, *noumiso.AI, noumiso.Entity, color.NRGBA)
	// inked reports whether anything is drawn within a tenth of a tile of each point.
	inked := func(d drawer, points ...geom.Vec) (ink []bool) {
		picture := draw.NewPicture(grid.Bounds(), 8*perTile, black)
		d(picture, ai, e, white)
		for _, p := range points {
			found := false
			for i := range 25 {
				r, _, _, _ := picture.Image().At(int(p.X*perTile)+i%5-2, int(p.Y*perTile)+i/5-2).RGBA()
				found = found || r > 0
			}
			ink = append(ink, found)
		}
		return ink
	}
	check := func(what string, got []bool, want ...bool) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	ahead, behind, rim := geom.Vec{X: 3.15, Y: 2.5}, geom.Vec{X: 1.85, Y: 2.5}, geom.Vec{X: 7, Y: 2.5}
	check("the body, ahead and behind", inked(draw.Agent, at, ahead, behind), true, true, false)
	check("sight ahead, behind and past the wall", inked(draw.Sight, ahead, behind, goal), true, false, false)
	check("the route's start, its ring and the wall", inked(draw.Route, at, rim, geom.Vec{X: 4.5, Y: 2.5}), true, true, false)

	world.Place(e, geom.Vec{X: math.NaN()})
	check("a body that is nowhere", append(inked(draw.Agent, at), inked(draw.Sight, ahead)...), false, false)
	world.Remove(e)
	for _, d := range []drawer{draw.Agent, draw.Sight, draw.Route} {
		check("a removed agent", inked(d, at, geom.Vec{}), false, false)
	}
}
