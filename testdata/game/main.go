// Game is a small one, whose generic instantiations a test counts.
package main

import (
	"log"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

func main() {
	defs := noumiso.NewDefinitions()
	spot, steps := noumiso.Key[noumiso.Vec](defs, "spot"), noumiso.Key[int](defs, "steps")
	count := defs.Task("Count", func(a *noumiso.Actor) bt.Status {
		steps.Set(a.Blackboard(), steps.Get(a.Blackboard())+1)
		return bt.Success
	})
	tree, err := defs.Tree("wander", bt.Sequence(queries.Best(spot, queries.Grid(8, 1)), noumiso.MoveTo(spot, 1), count))
	check(err)
	grid, err := nav.NewGrid(16, 16, nav.Layout{})
	check(err)
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid})
	check(err)
	world := noumiso.NewWorld(ai)
	e := world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{X: 8, Y: 8})
	ai.Steps(60)
	log.Print(steps.Get(world.Get(e).Blackboard))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
