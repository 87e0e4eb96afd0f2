package army_test

import (
	"fmt"
	"log"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander/army"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

// Twelve march on a hill, and find the three who stand there.
func Example() {
	grid, err := nav.NewGrid(60, 30, nav.Layout{})
	if err != nil {
		log.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 1})
	if err != nil {
		log.Fatal(err)
	}
	world := noumiso.NewWorld(ai)
	for team, count := range []int{12, 3} {
		soldier := noumiso.Kind{Agent: noumiso.Agent{Team: uint8(team)}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 12}}, With: components.HasRoute}
		for i := range count {
			ai.Arm(world.Spawn(soldier, noumiso.Vec{X: float64(5 + 45*team), Y: float64(10 + i)}), noumiso.Weapon{})
		}
	}
	ai.OnStrike(func(_, foe noumiso.Entity) { world.Remove(foe) })
	red, err := army.New(ai, army.Options{Team: 0, Places: []battle.Place{{At: noumiso.Vec{X: 50, Y: 12}, Radius: 3}}})
	if err != nil {
		log.Fatal(err)
	}

	ai.Steps(60)
	fmt.Println(red.Report().Summary)
	ai.Steps(1200)
	left := 0
	for range ai.Agents().Team(1) {
		left++
	}
	fmt.Println(left, "enemies are left.")
	// Output:
	// It has 12 units of strength 12, and knows of 0 enemies of strength 0.
	// 0 enemies are left.
}
