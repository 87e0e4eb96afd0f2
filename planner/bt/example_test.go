package bt_test

import (
	"fmt"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func Example() {
	var schema blackboard.Schema
	hp, _ := blackboard.Declare[float64](&schema, "hp")
	library := bt.NewLibrary[string](&schema)
	say := func(verb string) bt.Node {
		return library.Task(verb, func(name string) bt.Status {
			fmt.Println(name, verb)
			return bt.Running
		})
	}
	tree, err := library.Compile("guard", bt.Selector(
		bt.If("hp < 30").Aborts(bt.Both).Then(say("flees")),
		say("patrols"),
	))
	if err != nil {
		panic(err)
	}

	var cursor bt.Cursor
	cursor.Reset(tree)
	runner := bt.Runner[string]{Agent: "Ada", Board: new(blackboard.Board), Rand: new(bt.Rand)}
	for _, health := range []float64{100, 20} {
		hp.Set(runner.Board, health)
		runner.Tick(&cursor)
	}
	// Output:
	// Ada patrols
	// Ada flees
}
