package noumiso_test

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

const courtyard = `
	................
	................
	......###.......
	......###.......
	................
	................`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A guard patrols until it sees a thief, gives chase, and takes cover once it is hurt.
func Example() {
	defs := noumiso.NewDefinitions()
	hp := noumiso.Key[float64](defs, "hp").Default(100)
	enemy, spot := noumiso.Key[noumiso.Entity](defs, "enemy"), noumiso.Key[noumiso.Vec](defs, "spot")
	threat := noumiso.Key[noumiso.Vec](defs, "threat")
	say := func(word string) bt.Node {
		return defs.Task(word, func(*noumiso.Actor) bt.Status { fmt.Println(word); return bt.Success })
	}
	stroll := queries.Best(spot, queries.Grid(6, 1), queries.Far(queries.Self, 9))
	cover := queries.Best(spot, queries.Grid(8, 1), queries.HiddenFrom(threat), queries.Far(threat, 20))

	// The branches are in order of priority, and a change to a key interrupts the lower ones.
	tree := must(defs.Tree("guard", bt.Selector(
		bt.If("hp < 50").Aborts(bt.LowerPriority).Then(say("Hiding"), cover, noumiso.MoveTo(spot, 0), bt.Wait(9)),
		bt.If("enemy").Aborts(bt.Both).Then(say("Chasing"), noumiso.MoveTo(enemy, 1), bt.Wait(9)),
		bt.Sequence(say("Patrolling"), bt.Repeat(bt.Forever, stroll, noumiso.MoveTo(spot, 1))),
	)))
	eyes := components.Sensors{Sight: sensors.Sight{Range: 8}, Seen: enemy, SeenAt: threat}

	grid := must(mapfile.Picture(courtyard, nav.Layout{}))
	ai := must(noumiso.New(defs, noumiso.Config{Grid: grid}))
	world := noumiso.NewWorld(ai)
	guard := world.Spawn(noumiso.Kind{Tree: tree, Sensors: eyes}, noumiso.Vec{X: 1.5, Y: 0.5})
	thief := world.Spawn(noumiso.Kind{Agent: components.Agent{Team: 1}}, noumiso.Vec{X: 12.5, Y: 5.5})

	ai.Steps(300) // a game calls Step once a frame
	fmt.Println("caught up:", world.Position(guard).Dist(world.Position(thief)) <= 1)
	hp.Set(world.Get(guard).Blackboard, 20)
	ai.Steps(300)
	fmt.Println("in sight:", grid.Visible(world.Position(thief), world.Position(guard)))
	// Output:
	// Patrolling
	// Chasing
	// caught up: true
	// Hiding
	// in sight: false
}

// An agent needs no tree to walk: the game can give the orders, here in pixels, and hear how they end.
func ExampleWorld() {
	grid := must(mapfile.Picture(courtyard, nav.Layout{TileSize: 32}))
	ai := must(noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid}))
	ai.Report(systems.Arrived)
	world := noumiso.NewWorld(ai)

	unit := world.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: 48, Y: 80})
	world.Get(unit).Route.Go(nav.Order{Goal: noumiso.Vec{X: 400, Y: 80}})
	ai.Steps(300)
	for _, event := range ai.Events() {
		fmt.Println(event.Who, "is on tile", grid.TileAt(world.Position(event.Who)))
	}
	// Output: agent 1 is on tile {12 2}
}

// A task can have memory, sleep, and clean up when it is interrupted.
func ExampleDefineTask() {
	defs := noumiso.NewDefinitions()
	burst := noumiso.DefineTask(defs, "Burst", func(*bt.Ports) bt.Task[*noumiso.Actor, int] {
		return bt.Task[*noumiso.Actor, int]{
			Tick: func(a *noumiso.Actor, shots *int) bt.Status {
				*shots++
				fmt.Printf("bang at %.1f s\n", a.Now())
				a.Sleep(0.5)
				return bt.Running
			},
			Abort: func(_ *noumiso.Actor, shots *int) { fmt.Println("stopped after", *shots) },
		}
	})
	ai := must(noumiso.New(defs, noumiso.Config{Grid: must(mapfile.Picture(courtyard, nav.Layout{}))}))
	world := noumiso.NewWorld(ai)

	turret := world.Spawn(noumiso.Kind{Tree: must(defs.Tree("turret", burst))}, noumiso.Vec{X: 1, Y: 1})
	ai.Steps(70)
	world.Remove(turret)
	ai.Step()
	// Output:
	// bang at 0.0 s
	// bang at 0.5 s
	// bang at 1.0 s
	// stopped after 3
}

// A snapshot rewinds a world, and the same input then gives the same bits.
func ExampleSnapshot() {
	ai := must(noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: must(mapfile.Picture(courtyard, nav.Layout{}))}))
	world := noumiso.NewWorld(ai)
	unit := world.Spawn(noumiso.Kind{With: components.HasRoute}, noumiso.Vec{X: 1.5, Y: 2.5})
	world.Get(unit).Route.Go(nav.Order{Goal: noumiso.Vec{X: 14.5, Y: 2.5}})

	var saved noumiso.Snapshot
	ai.Save(&saved)
	ai.Steps(100)
	first := ai.Hash()
	world.Remove(unit)

	fmt.Println("error:", ai.Restore(&saved))
	ai.Steps(100)
	fmt.Println("the same:", ai.Hash() == first)
	// Output:
	// error: <nil>
	// the same: true
}
