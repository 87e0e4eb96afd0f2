package watch_test

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func Example() {
	defs := noumiso.NewDefinitions()
	hp := noumiso.Key[float64](defs, "hp")
	hp.Default(80)
	tree := must(defs.Tree("guard", bt.Selector(
		bt.If("hp < 50").Aborts(bt.Both).Then(bt.Wait(9).Label("hide")),
		bt.Wait(9).Label("patrol"),
	)))
	ai := must(noumiso.New(defs, noumiso.Config{Grid: must(nav.NewGrid(8, 8, nav.Layout{}))}))
	world := noumiso.NewWorld(ai)
	guard := world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{X: 4, Y: 4})

	w := must(watch.New(ai))
	defer w.Close()
	w.Watch(guard)
	ai.Step()
	fmt.Println(w.Why("hide"))
	hp.Set(world.Get(guard).Blackboard, 20)
	ai.Step()
	fmt.Println(w.Why("patrol"))
	// Output:
	// Not reached. `If hp < 50, abort: Both` did not hold: hp = 80.
	// At 0.03 s: Aborted by the observer `If hp < 50, abort: Both`: hp changed from 80 to 20.
}
