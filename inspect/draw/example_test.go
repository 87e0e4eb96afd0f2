package draw_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// A Picture needs no window, so a test or a server can draw a level. In a game, implement Canvas on its renderer.
func Example() {
	grid, err := mapfile.Picture(`
		...#....
		...#....
		........`, nav.Layout{TileSize: 16})
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid})
	if err != nil {
		log.Fatal(err)
	}
	world := noumiso.NewWorld(ai)
	unit := world.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: 8, Y: 8})
	world.Get(unit).Route.Go(nav.Order{Goal: noumiso.Vec{X: 120, Y: 8}})
	ai.Steps(2)

	grey, green := color.NRGBA{R: 128, G: 128, B: 128, A: 255}, color.NRGBA{G: 255, A: 255}
	picture := draw.NewPicture(grid.Bounds(), 128, color.NRGBA{A: 255}) // a pixel to each unit
	draw.Walls(picture, grid, grey)
	draw.Route(picture, ai, unit, green)
	draw.Agent(picture, ai, unit, green)

	frame := picture.Image() // ready for png.Encode
	fmt.Println("size:", frame.Bounds().Size())
	fmt.Println("floor:", frame.At(8, 40))
	fmt.Println("wall:", frame.At(56, 8))
	fmt.Println("agent:", frame.At(8, 8))
	// Output:
	// size: (128,48)
	// floor: {0 0 0 255}
	// wall: {128 128 128 255}
	// agent: {0 255 0 255}
}
