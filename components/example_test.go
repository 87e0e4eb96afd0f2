package components_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// A player fills an Intent, and a route fills the same one for an AI.
func Example() {
	grid, err := nav.NewGrid(20, 10, nav.Layout{TileSize: 16})
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid})
	if err != nil {
		log.Fatal(err)
	}
	world := noumiso.NewWorld(ai)

	knight := components.Kind{
		Agent: components.Agent{Radius: 6, Speed: 60},
		With:  components.HasIntent | components.HasRoute,
	}
	player := world.Spawn(knight, geom.Vec{X: 24, Y: 24})
	squire := world.Spawn(knight, geom.Vec{X: 24, Y: 120})
	world.Get(player).Intent.Move = geom.Vec{X: 0.5} // the stick, half way over
	world.Get(squire).Route.Go(nav.Order{Goal: geom.Vec{X: 280, Y: 120}})

	ai.Steps(60)
	fmt.Printf("player: %.0f a second\n", world.Get(player).Intent.Velocity.Len())
	fmt.Printf("squire: %.0f a second, %v\n", world.Get(squire).Intent.Velocity.Len(), world.Get(squire).Route.Progress())
	// Output:
	// player: 30 a second
	// squire: 60 a second, moving
}
