package crowd_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/crowd"
)

// Two agents walk straight at each other, and pass.
func Example() {
	grid, err := nav.NewGrid(10, 5, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	west, east := crowd.Vec{X: 1.5, Y: 2.5}, crowd.Vec{X: 8.5, Y: 2.5}
	agents := []crowd.Agent{
		{Position: west, Radius: 0.4, Speed: 4},
		{Position: east, Radius: 0.4, Speed: 4},
	}
	goals := []crowd.Vec{east, west}

	walkers := crowd.New(grid, nil)
	nearest := 7.0
	for range 300 {
		for i := range agents {
			// In a game, a route or a flow field says which way. Step holds it to the top speed.
			a := &agents[i]
			a.Want = crowd.Vec{X: 2 * (goals[i].X - a.Position.X), Y: 2 * (goals[i].Y - a.Position.Y)}
		}
		walkers.Step(agents, 1.0/60)
		dx, dy := agents[0].Position.X-agents[1].Position.X, agents[0].Position.Y-agents[1].Position.Y
		nearest = min(nearest, geom.Vec{X: float64(dx), Y: float64(dy)}.Len())
	}
	fmt.Printf("at %.1f and %.1f\n", agents[0].Position, agents[1].Position)
	fmt.Printf("never nearer than %.1f, between centres\n", nearest)
	// Output:
	// at {8.5 2.5} and {1.5 2.5}
	// never nearer than 0.8, between centres
}
